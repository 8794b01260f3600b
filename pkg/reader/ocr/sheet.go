package ocr

import (
	"image"
	"math"
	"slices"
)

// sheet is a picture made ready for Tesseract: dark on white, straight, without
// the rules of tables, and with its type at a size that the models know.
type sheet struct {
	*image.Gray
	// writing holds the boxes of what looks like lines of text.
	writing []image.Rectangle
	// ink is the share of the pixels that are dark.
	ink float64
	// paper says that most of the picture is an even background.
	paper bool
	// turns counts the quarter turns clockwise from how the picture lay.
	turns int
}

const (
	// MaxPixels is the largest picture that is recognised without shrinking it.
	MaxPixels = 24 << 20
	maxSide   = 30000 // Tesseract's coordinates have 16 bits
)

func prepare(img *image.Gray) sheet {
	img = &image.Gray{Pix: img.Pix, Stride: img.Stride, Rect: image.Rectangle{Max: img.Rect.Size()}}
	img = resize(img, min(1, room(img)))
	// Twice, for a light page on a dark desk.
	if lightenPanels(img) {
		lightenPanels(img)
	}
	evenOut(img)
	s := survey(img, 0)
	if s.blank() {
		return s
	}
	s = straighten(s)
	if side := straighten(s.turn(1)); amount(side.writing) > 1.5*amount(s.writing) {
		s = side
	}
	if len(s.writing) == 0 {
		return s
	}
	const least, best, most = 22, 32, 64 // heights of a line in pixels
	if h := lineHeight(s.writing); h < least || h > most {
		s = s.with(resize(s.Gray, min(best/h, 4, room(s.Gray))), 0)
	}
	return s
}

// room returns the largest factor by which a picture may be scaled.
func room(img *image.Gray) float64 {
	w, h := float64(img.Rect.Dx()), float64(img.Rect.Dy())
	return min(math.Sqrt(MaxPixels/(w*h)), maxSide/max(w, h))
}

func (s sheet) with(img *image.Gray, turns int) sheet { return survey(img, (s.turns+turns)%4) }

func (s sheet) turn(turns int) sheet { return s.with(quarterTurns(s.Gray, turns), turns) }

func (s sheet) blank() bool { return s.ink*float64(len(s.Pix)) < 40 }

// survey erases the rules in a picture and finds its writing.
func survey(img *image.Gray, turns int) sheet {
	s := sheet{Gray: img, turns: turns}
	shades := histogram(img, img.Rect)
	dark := uint8(255 - max(28, (255-int(shades.percentile(0.001)))*3/10))
	s.paper = shades.percentile(0.3) > 235
	size := glyphSize(blobs(img, dark, 0))
	eraseRules(img, dark, max(7*size, 40))
	area := 0
	for _, b := range blobs(img, dark, size) {
		area += b.area
		h := b.Dy()
		if h >= max(4, size/2) && h <= 4*size && b.Dx() >= 2*h && standsClear(img, b.Rectangle) {
			s.writing = append(s.writing, b.Rectangle)
		}
	}
	s.ink = float64(area) / float64(len(img.Pix))
	return s
}

// glyphSize returns the size of the larger marks, which in text are letters.
func glyphSize(marks []blob) int {
	var sizes []int
	for _, b := range marks {
		if side := min(b.Dx(), b.Dy()); side >= 4 {
			sizes = append(sizes, min(max(b.Dx(), b.Dy()), side*3/2))
		}
	}
	if len(sizes) == 0 {
		return 8
	}
	slices.Sort(sizes)
	return sizes[len(sizes)*3/4]
}

// standsClear reports whether there is paper above and below a box, as there is
// around a line of text and is not in the grain of a photograph.
func standsClear(img *image.Gray, box image.Rectangle) bool {
	d := max(1, box.Dy()/6)
	above := image.Rect(box.Min.X, box.Min.Y-2*d, box.Max.X, box.Min.Y-d)
	below := image.Rect(box.Min.X, box.Max.Y+d, box.Max.X, box.Max.Y+2*d)
	inside := 255 - histogram(img, box).mean()
	around := 255 - (histogram(img, above).mean()+histogram(img, below).mean())/2
	return around < inside/3
}

// amount measures writing in squares as high as their line.
func amount(writing []image.Rectangle) (total float64) {
	for _, box := range writing {
		total += float64(box.Dx()) / float64(box.Dy())
	}
	return total
}

func lineHeight(writing []image.Rectangle) float64 {
	sorted := slices.SortedFunc(slices.Values(writing), func(a, b image.Rectangle) int { return a.Dy() - b.Dy() })
	left := amount(writing) / 2
	for i, box := range sorted {
		if left -= amount(sorted[i : i+1]); left <= 0 {
			return float64(box.Dy())
		}
	}
	return 0
}

// straighten turns a crooked sheet by the angle at which its ink lines up best.
func straighten(s sheet) sheet {
	const steepest, step, most = 0.14, 0.0025, 20000 // slopes, and points looked at
	var points []image.Point
	every := max(1, int(s.ink*float64(len(s.Pix)))/most) | 1
	for i := 0; i < len(s.Pix); i += every {
		if s.Pix[i] < 190 {
			points = append(points, image.Pt(i%s.Stride, i/s.Stride))
		}
	}
	margin := int(steepest*float64(s.Stride)) + 2
	rows := make([]int, (s.Rect.Dy()+2*margin)/2+1)
	sharpness := func(slope float64) (sum int) {
		clear(rows)
		for _, p := range points {
			rows[(p.Y+margin-int(slope*float64(p.X)))/2]++
		}
		for _, n := range rows {
			sum += n * n
		}
		return sum
	}
	best, sharpest := 0.0, sharpness(0)*21/20
	for slope := -steepest; slope <= steepest; slope += step {
		if n := sharpness(slope); n > sharpest {
			best, sharpest = slope, n
		}
	}
	if best == 0 {
		return s
	}
	return s.with(rotate(s.Gray, math.Atan(best)), 0)
}
