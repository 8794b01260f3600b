package ooxml

import (
	"cmp"
	"slices"

	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/xmltree"
)

// box is a rectangle on a slide.
type box struct{ left, top, right, bottom float64 }

func (b box) known() bool { return b != box{} }

func (b box) overlaps(o box) bool {
	return b.left < o.right && o.left <= b.right && b.top < o.bottom && o.top <= b.bottom
}

func (b box) contains(o box) bool {
	return b.left <= o.left && b.top <= o.top && b.right >= o.right && b.bottom >= o.bottom
}

// layer is a shape as it lies on a slide.
type layer struct {
	box
	shape *xmltree.Node
	owner *template
	fill  flow.Colour
}

// layers returns all that is drawn on a slide, from the back.
func (t *template) layers() (layers []layer) {
	if t.base != nil {
		layers = slices.DeleteFunc(t.base.layers(), func(l layer) bool { return placeholder(l.shape) != nil })
	}
	for shape := range t.shapes() {
		l := layer{shape: shape, owner: t}
		for s, from := shape, t; s != nil; s, from = from.base.match(placeholder(s)), from.base {
			l.box, l.fill = cmp.Or(l.box, frame(s)), cmp.Or(l.fill, t.theme.shapeFill(s))
		}
		if shape.Name == "grpSp" && (shape.First("pic") != nil || hasFilledShape(shape, t.theme)) {
			l.fill = flow.Mixed
		}
		if shape.Name != "nvGrpSpPr" && shape.Name != "grpSpPr" {
			layers = append(layers, l)
		}
	}
	return layers
}

func hasFilledShape(group *xmltree.Node, t theme) bool {
	for shape := range group.Find("sp") {
		if t.shapeFill(shape) != 0 {
			return true
		}
	}
	return false
}

// match returns the shape that a placeholder inherits its place and fill from.
func (t *template) match(wanted *xmltree.Node) *xmltree.Node {
	if t == nil || wanted == nil {
		return nil
	}
	identity := func(p *xmltree.Node) string { return p.Attr("idx") }
	if t.root != nil && t.root.Name == "sldMaster" {
		identity = role
	}
	for shape := range t.shapes() {
		if p := placeholder(shape); p != nil && identity(p) == identity(wanted) {
			return shape
		}
	}
	return nil
}

// role returns the type of the master's placeholder that stands behind another.
func role(placeholder *xmltree.Node) string {
	switch kind := placeholder.Attr("type"); kind {
	case "title", "ctrTitle":
		return "title"
	case "dt", "ftr", "hdr", "sldNum":
		return kind
	}
	return "body"
}

// textStyles returns the lists of styles that a shape's text inherits from the
// layout and the master, the nearest first.
func (t *template) textStyles(shape *xmltree.Node) (lists []*xmltree.Node) {
	if shape.Name != "sp" {
		return nil
	}
	wanted, master, name := placeholder(shape), t, "otherStyle"
	for ; master.base != nil; master = master.base {
		if found := master.base.match(wanted); found != nil {
			lists, wanted = append(lists, ownStyles(found)...), placeholder(found)
		}
	}
	if kind := role(wanted); wanted != nil && (kind == "title" || kind == "body") {
		name = kind + "Style"
	}
	return append(lists, master.root.Child("txStyles", name))
}

// ownStyles returns what a shape says about all of its text.
func ownStyles(shape *xmltree.Node) []*xmltree.Node {
	return []*xmltree.Node{shape.Child("txBody", "lstStyle"), shape.Child("style", "fontRef")}
}

func frame(shape *xmltree.Node) box {
	transform := cmp.Or(shape.Child("spPr", "xfrm"), shape.Child("grpSpPr", "xfrm"), shape.Child("xfrm"))
	x, y, size := transform.Child("off").Float("x"), transform.Child("off").Float("y"), transform.Child("ext")
	return box{x, y, x + size.Float("cx"), y + size.Float("cy")}
}

// paper returns the colour of a slide's background.
func (t *template) paper() flow.Colour {
	const plainStyle = 1001 // the first of a theme's backgrounds, which is one colour
	for from := t; from != nil; from = from.base {
		if background := from.root.Child("cSld", "bg"); background != nil {
			if styled := background.Child("bgRef"); styled.Int("idx") == plainStyle {
				return t.theme.colour(styled)
			}
			return cmp.Or(t.theme.fill(background.Child("bgPr")), flow.Mixed)
		}
	}
	return flow.White
}

// groundUnder returns the colour that shows behind a layer.
func groundUnder(l layer, behind []layer, paper flow.Colour) flow.Colour {
	for _, b := range slices.Backward(behind) {
		switch {
		case b.fill == 0 && b.shape.Name != "graphicFrame":
		case l.known() && b.contains(l.box):
			return cmp.Or(b.fill, flow.Mixed)
		case !l.known() || b.overlaps(l.box):
			return flow.Mixed
		}
	}
	return paper
}

// isCoveredBy reports whether a plain rectangle in front hides all of l.
func (l layer) isCoveredBy(front layer) bool {
	return l.known() && front.fill != 0 && front.fill != flow.Mixed && front.contains(l.box) &&
		front.shape.Child("spPr", "prstGeom").Attr("prst") == "rect"
}
