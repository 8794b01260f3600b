package flow

import (
	"cmp"
	"strconv"
	"strings"

	"docsluice/pkg/document"
)

// Colour is the colour of text or of what lies behind it. The zero value is
// "not set", so that [cmp.Or] picks the innermost of a cascade of styles.
type Colour uint32

// Colours with a meaning of their own.
const (
	Black = opaque
	White = opaque | 0xFFFFFF
	// Mixed is a picture, a gradient or an automatic colour: text is taken to
	// be legible in it and on it.
	Mixed Colour = 1 << 25

	opaque Colour = 1 << 24
)

const (
	// TitlePoints is the size from which a paragraph is a heading, whatever its style.
	TitlePoints = 16
	// tinyPoints is the size below which print cannot be read.
	tinyPoints = 4
	// faint is the difference in every channel below which ink is lost on its ground.
	faint = 24
)

// RGB returns the colour with these channels.
func RGB(r, g, b uint8) Colour { return opaque | Colour(r)<<16 | Colour(g)<<8 | Colour(b) }

// Hex reads RRGGBB, with or without a leading # or alpha channel. Anything
// else is no colour.
func Hex(s string) Colour {
	s = strings.TrimPrefix(s, "#")
	n, err := strconv.ParseUint(s, 16, 32)
	if err != nil || len(s) != 6 && len(s) != 8 {
		return 0
	}
	return opaque | Colour(n&0xFFFFFF)
}

// Tint moves c towards white, or for a negative share towards black.
func (c Colour) Tint(share float64) Colour {
	if c&opaque == 0 {
		return c
	}
	move := func(channel Colour) uint8 {
		v := float64(channel & 0xFF)
		if share < 0 {
			return uint8(v * (1 + max(share, -1)))
		}
		return uint8(v + (255-v)*min(share, 1))
	}
	return RGB(move(c>>16), move(c>>8), move(c))
}

// Look is how a run of text is drawn. What is not set is zero.
type Look struct {
	Points      float64
	Ink, Ground Colour
}

// Over fills in what l leaves unset from the style beneath it.
func (l Look) Over(base Look) Look {
	return Look{Points: cmp.Or(l.Points, base.Points), Ink: cmp.Or(l.Ink, base.Ink), Ground: cmp.Or(l.Ground, base.Ground)}
}

// Hiding says whether text that looks like this is kept from sight, on white
// paper unless a ground is set.
func (l Look) Hiding() document.Hiding {
	if l.Points > 0 && l.Points < tinyPoints {
		return document.HiddenTiny
	}
	ground := cmp.Or(l.Ground, White)
	if l.Ink&ground&opaque == 0 {
		return ""
	}
	for shift := 0; shift < 24; shift += 8 {
		a, b := l.Ink>>shift&0xFF, ground>>shift&0xFF
		if max(a, b)-min(a, b) >= faint {
			return ""
		}
	}
	return document.HiddenColour
}
