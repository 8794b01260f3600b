package ooxml

import (
	"cmp"
	"strconv"
	"strings"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/xmltree"
)

// canvas writes the text of DrawingML: slides, shapes on sheets, and diagrams.
type canvas struct {
	w     *flow.Writer
	theme theme
	// inherited holds the lists of styles behind the text in hand, the nearest first.
	inherited []*xmltree.Node
}

// draw writes all the text under n, which lies on that ground.
func (c *canvas) draw(n *xmltree.Node, ground flow.Colour) {
	switch n.Name {
	case "p":
		c.paragraph(n, ground)
		return
	case "AlternateContent":
		c.alternatives(n, ground)
		return
	case "cNvPr":
		c.w.Aside("").Paragraph(n.Attr("title")+"\n"+n.Attr("descr"), document.HiddenRaw)
	case "sp", "grpSp", "graphicFrame":
		ground = cmp.Or(c.theme.shapeFill(n), ground)
		if isHiddenShape(n) {
			c = c.hidden(document.HiddenStyle)
		}
		c = &canvas{w: c.w, theme: c.theme, inherited: append(ownStyles(n), c.inherited...)}
	case "tbl":
		if n.Child("tblPr", "tableStyleId") != nil {
			ground = flow.Mixed
		}
		c.w.BeginTable()
		defer c.w.EndTable()
	case "tr":
		defer c.w.EndRow()
	case "tc": // merged cells keep their neighbours, so each is one column
		ground = cmp.Or(c.theme.fill(n.Child("tcPr")), ground)
		defer c.w.EndCell(1)
	}
	for child := range n.All("*") {
		c.draw(child, ground)
	}
}

// hidden returns a canvas on which everything is hidden.
func (c *canvas) hidden(how document.Hiding) *canvas {
	w := c.w.Aside(c.w.Place.Zone)
	w.Hidden = cmp.Or(w.Hidden, how)
	return &canvas{w: w, theme: c.theme, inherited: c.inherited}
}

func (c *canvas) alternatives(n *xmltree.Node, ground flow.Colour) {
	shown, others := alternatives(n)
	if shown != nil {
		c.draw(shown, ground)
	}
	for _, other := range others {
		c.hidden(document.HiddenRaw).draw(other, ground)
	}
}

// alternatives returns the form of some content that Office shows, and those
// of the forms for older versions that say something else.
func alternatives(n *xmltree.Node) (shown *xmltree.Node, others []*xmltree.Node) {
	words := func(n *xmltree.Node) string {
		var b strings.Builder
		for t := range n.Find("t") {
			b.WriteString(strings.Join(strings.Fields(t.Text()), ""))
		}
		for art := range n.Find("textpath") {
			b.WriteString(strings.Join(strings.Fields(art.Attr("string")), ""))
		}
		return b.String()
	}
	for form := range n.All("*") {
		if shown == nil {
			shown = form
		} else if text := words(form); text != "" && text != words(shown) {
			others = append(others, form)
		}
	}
	return shown, others
}

func (c *canvas) paragraph(p *xmltree.Node, ground flow.Colour) {
	base := c.look(p.Child("pPr").Int("lvl"))
	base.Ground = ground
	for run := range p.All("*") {
		if run.Name == "br" {
			c.w.Write("\n", "")
			continue
		}
		if run.Name == "AlternateContent" { // an equation
			run = run.Child("Choice")
		}
		for t := range run.Find("t") {
			c.w.Write(t.Text(), c.hiding(run.Child("rPr"), base))
		}
	}
	c.w.End()
}

// look returns the size and colour that paragraphs of an outline level inherit.
func (c *canvas) look(level int) (look flow.Look) {
	name := "lvl" + strconv.Itoa(level+1) + "pPr"
	for _, list := range c.inherited {
		if list != nil && list.Name == "fontRef" {
			look.Ink = cmp.Or(look.Ink, c.theme.colour(list))
		}
		look = look.Over(c.font(list.Child(name, "defRPr")))
	}
	return look
}

func (c *canvas) font(properties *xmltree.Node) flow.Look {
	look := flow.Look{Points: properties.Float("sz") / 100, Ink: c.theme.fill(properties), Ground: c.theme.colour(properties.Child("highlight"))}
	// Outlined letters show in any colour, and links have one of their own.
	if c.theme.fill(properties.Child("ln")) != 0 || look.Ink == 0 && properties.Child("hlinkClick") != nil {
		look.Ink = flow.Mixed
	}
	return look
}

func (c *canvas) hiding(properties *xmltree.Node, base flow.Look) document.Hiding {
	look := c.font(properties).Over(base)
	if c.theme.fill(properties.Child("ln")) != 0 {
		return look.Hiding()
	}
	if alpha := properties.Child("solidFill").First("alpha"); properties.Child("noFill") != nil || alpha != nil && alpha.Int("val") < whole/20 {
		return document.HiddenColour
	}
	return look.Hiding()
}
