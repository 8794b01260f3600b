package ooxml

import (
	"cmp"
	"slices"

	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/sheet"
	"docsluice/pkg/reader/xmltree"
)

// themeOrder names the theme's colours in the order in which Excel numbers them.
var themeOrder = []string{"lt1", "dk1", "lt2", "dk2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6"}

// cellStyles holds the styles that cells refer to by number.
type cellStyles struct {
	list []sheet.Style
	// conditional holds, by number, the conditional styles that hide text.
	conditional map[int]flow.Look
	palette     sheet.Palette
	colours     theme
}

func parseCellStyles(root *xmltree.Node, t theme) cellStyles {
	s := cellStyles{palette: sheet.DefaultPalette(), colours: t}
	for i, n := range slices.Collect(root.Child("colors", "indexedColors").All("*")) {
		if i < len(s.palette) {
			s.palette[i] = flow.Hex(n.Attr("rgb"))
		}
	}
	formats := map[int]sheet.Format{}
	for n := range root.Child("numFmts").All("numFmt") {
		formats[n.Int("numFmtId")] = sheet.ParseFormat(n.Attr("formatCode"))
	}
	fonts, fills := slices.Collect(root.Child("fonts").All("*")), slices.Collect(root.Child("fills").All("*"))
	for n := range root.Child("cellXfs").All("*") {
		id := n.Int("numFmtId")
		if _, ok := formats[id]; !ok {
			formats[id] = sheet.BuiltinFormat(id)
		}
		look := s.font(at(fonts, n.Int("fontId")))
		look.Ink, look.Ground = cmp.Or(look.Ink, flow.Black), s.fill(at(fills, n.Int("fillId")))
		s.list = append(s.list, sheet.Style{Format: formats[id], Look: look})
	}
	s.conditional = s.parseConditional(root.Child("dxfs"))
	return s
}

// at returns the item at an index that came from a file, or the zero value.
func at[T any](list []T, i int) (item T) {
	if i >= 0 && i < len(list) {
		item = list[i]
	}
	return item
}

func (s cellStyles) style(i int) sheet.Style { return at(s.list, i) }

func (s cellStyles) font(n *xmltree.Node) flow.Look {
	return flow.Look{Points: n.Child("sz").Float("val"), Ink: s.colour(n.Child("color"))}
}

func (s cellStyles) fill(n *xmltree.Node) flow.Colour {
	switch pattern := n.Child("patternFill"); {
	case pattern.Attr("patternType") == "solid":
		return cmp.Or(s.colour(pattern.Child("fgColor")), flow.Mixed)
	case n.Child("gradientFill") == nil && cmp.Or(pattern.Attr("patternType"), "none") == "none":
		return 0
	}
	return flow.Mixed
}

func (s cellStyles) colour(n *xmltree.Node) flow.Colour {
	colour := flow.Hex(n.Attr("rgb"))
	if n.Attr("theme") != "" {
		colour = cmp.Or(s.colours[at(themeOrder, n.Int("theme"))], flow.Mixed)
	} else if n.Attr("indexed") != "" {
		colour = cmp.Or(colour, s.palette.At(n.Int("indexed")))
	}
	return colour.Tint(n.Float("tint"))
}
