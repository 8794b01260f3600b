package ooxml

import (
	"cmp"
	"strings"

	"golang.org/x/image/colornames"

	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/xmltree"
)

// maxBasedOn is longer than any real chain of styles, and ends those that loop.
const maxBasedOn = 20

// toggle is a property that a style may leave unset.
type toggle int8

const (
	on toggle = iota + 1
	off
)

// runStyle is what decides whether a run is seen.
type runStyle struct {
	look   flow.Look
	vanish toggle
}

func (r runStyle) over(base runStyle) runStyle {
	return runStyle{look: r.look.Over(base.look), vanish: cmp.Or(r.vanish, base.vanish)}
}

// wordStyle is a named style, with all that it inherits.
type wordStyle struct {
	run     runStyle
	heading bool
	// bands is Mixed for a table style that shades some cells.
	bands flow.Colour
}

type wordStyles struct {
	defaults runStyle
	normal   string
	byID     map[string]wordStyle
}

func parseWordStyles(root *xmltree.Node) wordStyles {
	styles := wordStyles{defaults: parseRun(root.Child("docDefaults", "rPrDefault", "rPr")), byID: map[string]wordStyle{}}
	nodes := map[string]*xmltree.Node{}
	for n := range root.All("style") {
		nodes[n.Attr("styleId")] = n
		if n.Attr("type") == "paragraph" && n.Bool("default") {
			styles.normal = n.Attr("styleId")
		}
	}
	for id, n := range nodes {
		var style wordStyle
		for i := 0; n != nil && i < maxBasedOn; i, n = i+1, nodes[n.Child("basedOn").Attr("val")] {
			name := strings.ToLower(n.Child("name").Attr("val"))
			style.heading = style.heading || name == "title" || strings.HasPrefix(name, "heading ")
			style.run = style.run.over(parseRun(n.Child("rPr")))
			style.run.look.Ground = cmp.Or(style.run.look.Ground, shading(n.Child("pPr")))
			for cell := range n.Find("tcPr") {
				if fill := shading(cell); fill != 0 && fill != flow.White {
					style.bands = flow.Mixed
				}
			}
		}
		styles.byID[id] = style
	}
	return styles
}

func (s wordStyles) named(id string) wordStyle { return s.byID[id] }

// run returns the style that a run's properties give it.
func (s wordStyles) run(properties *xmltree.Node) runStyle {
	return parseRun(properties).over(s.named(properties.Child("rStyle").Attr("val")).run)
}

func parseRun(properties *xmltree.Node) (r runStyle) {
	r.look.Ground = shading(properties)
	for n := range properties.All("*") {
		switch value := n.Attr("val"); n.Name {
		case "sz":
			r.look.Points = n.Float("val") / 2
		case "color":
			r.look.Ink = cmp.Or(flow.Hex(value), flow.Mixed)
		case "highlight":
			if c, ok := colornames.Map[strings.ToLower(value)]; ok {
				r.look.Ground = flow.RGB(c.R, c.G, c.B)
			}
		case "vanish":
			if r.vanish = on; value == "0" || value == "false" || value == "off" {
				r.vanish = off
			}
		}
	}
	return r
}

// shading returns the ground that these properties set.
func shading(properties *xmltree.Node) flow.Colour {
	switch shade := properties.Child("shd"); shade.Attr("val") {
	case "nil":
		return 0
	case "", "clear":
		return flow.Hex(shade.Attr("fill"))
	case "solid":
		return cmp.Or(flow.Hex(shade.Attr("color")), flow.Black)
	}
	return flow.Mixed
}

// isOutlined reports whether a paragraph is in the document's outline.
func isOutlined(properties *xmltree.Node) bool {
	const bodyLevel = 9
	level := properties.Child("outlineLvl")
	return level != nil && level.Int("val") < bodyLevel
}
