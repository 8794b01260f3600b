package ooxml

import (
	"cmp"
	"maps"

	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/xmltree"
)

// whole is 100% in DrawingML.
const whole = 100000

// theme holds the named colours of a file.
type theme map[string]flow.Colour

func parseTheme(root *xmltree.Node) theme {
	t := theme{"lt1": flow.White, "dk1": flow.Black}
	for n := range root.First("clrScheme").All("*") {
		t[n.Name] = theme{}.colour(n)
	}
	t["bg1"], t["tx1"], t["bg2"], t["tx2"] = t["lt1"], t["dk1"], t["lt2"], t["dk2"]
	return t
}

// mapped returns the theme as a slide's colour map renames it.
func (t theme) mapped(colourMap *xmltree.Node) theme {
	if colourMap == nil {
		return t
	}
	mapped := maps.Clone(t)
	for _, a := range colourMap.Attrs {
		mapped[a.Name.Local] = t[a.Value]
	}
	return mapped
}

// colour returns the colour that n holds.
func (t theme) colour(n *xmltree.Node) flow.Colour {
	for c := range n.All("*") {
		value := c.Attr("val")
		colour := flow.Mixed
		switch {
		case c.Name == "srgbClr":
			colour = flow.Hex(value)
		case c.Name == "schemeClr":
			colour = cmp.Or(t[value], flow.Mixed)
		case c.Name == "sysClr":
			colour = flow.Hex(c.Attr("lastClr"))
		case value == "white":
			colour = flow.White
		case value == "black":
			colour = flow.Black
		}
		if lighter := c.Child("lumOff"); lighter != nil {
			return colour.Tint(lighter.Float("val") / whole)
		} else if darker := cmp.Or(c.Child("lumMod"), c.Child("shade")); darker != nil {
			return colour.Tint(darker.Float("val")/whole - 1)
		} else if c.Child("tint") != nil || c.Child("alpha") != nil {
			return flow.Mixed
		}
		return colour
	}
	return 0
}

// fill returns the colour of the fill among these properties, or 0 if there is none.
func (t theme) fill(properties *xmltree.Node) flow.Colour {
	for n := range properties.All("*") {
		switch n.Name {
		case "solidFill":
			return t.colour(n)
		case "gradFill", "blipFill", "pattFill", "grpFill":
			return flow.Mixed
		}
	}
	return 0
}

// shapeFill returns the colour of a shape or picture, or 0 if it is see-through.
func (t theme) shapeFill(shape *xmltree.Node) flow.Colour {
	properties := shape.Child("spPr")
	switch styled := shape.Child("style", "fillRef"); {
	case shape.Name == "pic":
		return flow.Mixed
	case properties.Child("noFill") != nil:
		return 0
	case styled.Int("idx") > 0:
		return cmp.Or(t.fill(properties), t.colour(styled))
	}
	return t.fill(properties)
}
