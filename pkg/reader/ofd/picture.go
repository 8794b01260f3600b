package ofd

import (
	"context"
	"image"
	"strings"

	"golang.org/x/image/vector"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/layout"
	"docsluice/pkg/reader/ocr"
	"docsluice/pkg/reader/picture"
	"docsluice/pkg/reader/sink"
)

// readPictures reads the page's pictures as its own text, each only once a file.
func (p *page) readPictures(ctx context.Context) error {
	for _, resource := range p.pictures {
		if resource == nil {
			continue
		}
		entry, _ := p.find(resource.dir, resource.child("MediaFile").text())
		if entry == nil || p.used[entry] {
			continue
		}
		data, err := p.bytes(entry)
		if err != nil {
			return err
		}
		if isCode(data) {
			continue
		}
		if err := picture.Read(ctx, data, onPage{p.out, p}); err != nil {
			return err
		}
	}
	return nil
}

// onPage puts what is read from a picture on the page that shows it.
type onPage struct {
	sink.Sink
	page *page
}

func (o onPage) Add(passage document.Passage) {
	const tablesApart = 1 << 16 // from those of the pages, and of other pictures
	if passage.Place.Page = o.page.number; passage.IsRow() {
		passage.Table += tablesApart * len(o.page.used)
	}
	o.Sink.Add(passage)
}

func (o onPage) Unread(why document.Unread) { o.page.unread(why) }

func (o onPage) Pages(n int) error { return o.Sink.Pages(max(n, o.page.total)) }

// outline is a filled path with curves or many corners, as a glyph has.
type outline struct {
	data   string
	matrix layout.Matrix
}

// readOutlines recognises text that was converted to paths, if the page has
// enough of them for a few words.
func (p *page) readOutlines(ctx context.Context, textless bool) ([]layout.Run, error) {
	const leastBytes, longerSide = 4000, 2600
	size := 0
	for _, o := range p.outlines {
		size += len(o.data)
	}
	if size < leastBytes || p.bounds.Empty() {
		return nil, nil
	}
	scale := longerSide / max(p.bounds.Width(), p.bounds.Height())
	canvas := image.Rect(0, 0, int(p.bounds.Width()*scale)+1, int(p.bounds.Height()*scale)+1)
	toPixels := layout.Matrix{A: scale, D: scale, E: -p.bounds.Left * scale, F: -p.bounds.Top * scale}
	r := vector.NewRasterizer(canvas.Dx(), canvas.Dy())
	for _, o := range p.outlines {
		trace(r, o.data, o.matrix.Then(toPixels))
	}
	ink := image.NewAlpha(canvas)
	r.Draw(ink, canvas, image.Opaque, image.Point{})
	for i, a := range ink.Pix {
		ink.Pix[i] = ^a
	}
	reading, err := ocr.Read(ctx, &image.Gray{Pix: ink.Pix, Stride: ink.Stride, Rect: canvas}, textless)
	toPage := layout.Matrix{A: 1 / scale, D: 1 / scale, E: p.bounds.Left, F: p.bounds.Top}
	return reading.On(toPage), err
}

// trace follows a path's commands. An arc is taken for a straight line.
func trace(r *vector.Rasterizer, data string, m layout.Matrix) {
	operands := map[string]int{"S": 2, "M": 2, "L": 2, "Q": 4, "B": 6, "A": 7}
	size := r.Size()
	for fields := strings.Fields(data); len(fields) > 0; {
		command, n := fields[0], operands[fields[0]]
		if fields = fields[1:]; n == 0 || n > len(fields) {
			continue
		}
		var v []float32
		for i := n % 2; i < n; i += 2 {
			x, y := m.Apply(number(fields[i], 0), number(fields[i+1], 0))
			v = append(v, clamp(x, size.X), clamp(y, size.Y))
		}
		switch fields = fields[n:]; command {
		case "S", "M":
			r.ClosePath()
			r.MoveTo(v[0], v[1])
		case "Q":
			r.QuadTo(v[0], v[1], v[2], v[3])
		case "B":
			r.CubeTo(v[0], v[1], v[2], v[3], v[4], v[5])
		default:
			r.LineTo(v[len(v)-2], v[len(v)-1])
		}
	}
	r.ClosePath()
}

// clamp keeps a point on the canvas, since the rasterizer walks all the way to it.
func clamp(v float64, size int) float32 {
	if v > 0 {
		return float32(min(v, float64(size)))
	}
	return 0
}
