package ofd

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/layout"
)

// tinySize is the largest type, in millimetres, that nobody reads.
const tinySize = 0.88

// text is a text object.
type text struct {
	runs  []layout.Run
	paint paint
	// above counts the shapes that were drawn before it.
	above int
}

func (p *page) drawText(n *node, s state) {
	const ascent, usualSize = 0.85, 3.5
	size := number(n.attr("Size"), usualSize)
	_, across := s.matrix.Scale()
	style := layout.Style{Size: size * across, Direction: s.matrix.Direction(), Hidden: s.hidden, Zone: s.zone}
	t := text{paint: p.paintOf(n, s, "FillColor"), above: len(p.shapes)}
	if n.attr("Fill") == "false" {
		if t.paint = p.paintOf(n, s, "StrokeColor"); n.attr("Stroke") != "true" {
			t.paint.opacity = 0
		}
	}
	var (
		b    layout.Builder
		x, y float64
	)
	for code := range n.all("TextCode") {
		x, y = number(code.attr("X"), x), number(code.attr("Y"), y)
		dx, dy := steps{fields: strings.Fields(code.attr("DeltaX"))}, steps{fields: strings.Fields(code.attr("DeltaY"))}
		vertical := len(dx.fields) == 0 && len(dy.fields) > 0 && code.attr("DeltaY") != "0"
		for _, r := range unescape(code.Text) {
			if r == '¤' || unicode.Is(unicode.Co, r) && r < 0xF000 { // above it are the bullets of symbol fonts
				p.unmapped++
			}
			width := size * number(n.attr("HScale"), 1)
			if r < 0x2000 {
				width /= 2
			}
			step := dx.next(width)
			if vertical {
				step = 0
			}
			// The font's own widths are unknown, so a step that could be one is taken for it.
			if step > 0 && step < 1.1*size {
				width = step
			}
			b.Add(r, s.matrix.Bounds(layout.Box{Left: x, Top: y - ascent*size, Right: x + width, Bottom: y + (1-ascent)*size}), style)
			x, y = x+step, y+dy.next(0)
		}
	}
	t.runs = b.Runs()
	p.texts = append(p.texts, t)
}

// unescape drops the line breaks of a pretty-printed file and resolves \0xXXXX.
func unescape(s string) string {
	if strings.Contains(s, "\n") {
		s = strings.TrimSpace(s)
	}
	pieces := strings.Split(s, `\0x`)
	for i, piece := range pieces[1:] {
		if code, err := strconv.ParseUint(piece[:min(4, len(piece))], 16, 16); err == nil && len(piece) >= 4 {
			pieces[i+1] = string(rune(code)) + piece[4:]
		} else {
			pieces[i+1] = `\0x` + piece
		}
	}
	return strings.Join(pieces, "")
}

// steps reads a list of distances in which "g 3 1.5" stands for 1.5 three times.
type steps struct {
	fields  []string
	repeats float64
	last    float64
	begun   bool
}

// next returns the next distance. The last one goes on when the list ends.
func (s *steps) next(usual float64) float64 {
	switch {
	case s.repeats >= 1:
		s.repeats--
	case len(s.fields) >= 3 && s.fields[0] == "g":
		s.repeats, s.last, s.fields = number(s.fields[1], 1)-1, number(s.fields[2], usual), s.fields[3:]
	case len(s.fields) > 0:
		s.last, s.fields = number(s.fields[0], usual), s.fields[1:]
	case !s.begun:
		return usual
	}
	s.begun = true
	return s.last
}

// paint is a colour with channels from 0 to 1. A pattern or a shading is not known.
type paint struct {
	rgb     [3]float64
	opacity float64
	known   bool
}

// paintOf returns an object's fill or stroke colour, its own or its style's.
func (p *page) paintOf(n *node, s state, name string) paint {
	const maxRelatives = 8
	colour := n.child(name)
	for i, style := 0, s.style; colour == nil && style != nil && i < maxRelatives; i++ {
		colour, style = style.child(name), p.resources[style.attr("Relative")]
	}
	var v []float64
	for field := range strings.FieldsSeq(colour.attr("Value")) {
		if hex, err := strconv.ParseUint(strings.TrimPrefix(field, "#"), 16, 8); err == nil && field[0] == '#' {
			v = append(v, float64(hex)/255)
		} else {
			v = append(v, number(field, 0)/255)
		}
	}
	c := paint{opacity: number(n.attr("Alpha"), 255) / 255 * number(colour.attr("Alpha"), 255) / 255, known: len(v) > 0}
	for i := range c.rgb {
		switch len(v) {
		case 1, 3:
			c.rgb[i] = v[i%len(v)]
		case 4:
			c.rgb[i] = (1 - v[i]) * (1 - v[3])
		}
	}
	return c
}

// hiding says how a run is kept from sight, if it is.
func (p *page) hiding(run layout.Run, t text) document.Hiding {
	const mostShapes = 2000 // that are looked at, to stay linear
	if run.Size <= tinySize {
		return document.HiddenTiny
	}
	if run.Box.Intersect(p.bounds).Empty() {
		return document.HiddenOffPage
	}
	ground := shape{paint: paint{rgb: [3]float64{1, 1, 1}}, solid: true}
	for i := max(0, len(p.shapes)-mostShapes); i < len(p.shapes); i++ {
		switch s := p.shapes[i]; {
		case s.box.Intersect(run.Box).Area() < 0.8*run.Box.Area():
		case i < t.above:
			ground = s
		case s.solid:
			return document.HiddenCovered
		}
	}
	contrast := 1.0
	if ground.solid {
		contrast = 0
		for i, channel := range t.paint.rgb {
			contrast = max(contrast, math.Abs(channel-ground.paint.rgb[i]))
		}
	}
	if contrast*t.paint.opacity < 0.06 {
		return document.HiddenColour
	}
	return ""
}
