package ooxml

import (
	"cmp"
	"context"
	"strconv"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/inline"
	"docsluice/pkg/reader/sink"
	"docsluice/pkg/reader/xmltree"
)

// document writes a Word file.
func (p *pack) document(ctx context.Context, name string, root *xmltree.Node) {
	links := p.links(ctx, name)
	p.styles = parseWordStyles(p.tree(ctx, links.target("styles")))
	var paper flow.Colour
	if background := root.Child("background"); background.Child("background") != nil {
		paper = flow.Mixed
	} else {
		paper = flow.Hex(background.Attr("color"))
	}
	w := p.w.Aside("")
	w.Numbered = true
	p.story(ctx, w, root, paper)
	p.follow(ctx, p.w, links, p.uses(root))
}

// WriteWordXML writes a Word document that was saved as one XML file.
func WriteWordXML(ctx context.Context, w *flow.Writer, root *xmltree.Node, out sink.Sink) error {
	p := &pack{out: out, w: w, theme: parseTheme(root), styles: parseWordStyles(root.First("styles"))}
	p.story(ctx, w, root, 0)
	return context.Cause(ctx)
}

func (p *pack) story(ctx context.Context, w *flow.Writer, root *xmltree.Node, paper flow.Colour) {
	s := &story{pack: p, w: w}
	s.children(ctx, root, setting{run: runStyle{look: flow.Look{Ground: paper}}.over(p.styles.defaults)})
	w.Close()
}

// story writes a stretch of WordprocessingML: the body, a header, a text box.
type story struct {
	*pack
	w *flow.Writer
	// points is the smallest size of the paragraph in hand's text.
	points float64
}

// setting is what an element inherits from those around it.
type setting struct {
	run    runStyle
	hidden document.Hiding
	// box is what lies behind a text box.
	box flow.Colour
}

func (s setting) hiding() document.Hiding {
	if s.run.vanish == on {
		return cmp.Or(s.hidden, document.HiddenStyle)
	}
	return cmp.Or(s.hidden, s.run.look.Hiding())
}

func (s *story) children(ctx context.Context, n *xmltree.Node, in setting) {
	for _, child := range n.Children {
		if child.IsElement() && ctx.Err() == nil {
			s.element(ctx, child, in)
		} else if text, err := inline.Extract(ctx, child.Data, s.out.Hiding(in.hidden)); err == nil {
			s.w.Aside("").Paragraph(text, document.HiddenRaw) // stray text, which Word ignores
		}
	}
}

func (s *story) element(ctx context.Context, n *xmltree.Node, in setting) {
	switch n.Name {
	case "pPr", "rPr", "tblPr", "tcPr", "posOffset", "align", "pctWidth", "pctHeight", "pctPosHOffset", "pctPosVOffset", "fldData":
	case "p":
		s.paragraph(ctx, n, in)
	case "r":
		in.run = s.styles.run(n.Child("rPr")).over(in.run)
		s.children(ctx, n, in)
	case "del", "moveFrom":
		in.hidden = document.HiddenDeleted
		s.children(ctx, n, in)
	case "tbl", "tr", "tc":
		s.tabular(ctx, n, in)
	case "AlternateContent":
		shown, others := alternatives(n)
		if shown != nil {
			s.children(ctx, shown, in)
		}
		for _, other := range others {
			in.hidden = document.HiddenRaw
			s.children(ctx, other, in)
		}
	case "txbxContent":
		in.run = runStyle{look: flow.Look{Ground: cmp.Or(in.box, in.run.look.Ground)}, vanish: in.run.vanish}.over(s.styles.defaults)
		box := &story{pack: s.pack, w: s.w.Aside(cmp.Or(s.w.Place.Zone, document.ZoneTextBox))}
		box.children(ctx, n, in)
		box.w.Close()
	default:
		if !s.character(n, in) {
			s.children(ctx, n, s.shape(n, in))
		}
	}
}

// character writes an element that stands for text, and reports whether n is one.
func (s *story) character(n *xmltree.Node, in setting) bool {
	switch n.Name {
	case "t":
		s.w.Write(n.Text(), in.hiding())
		if points := cmp.Or(in.run.look.Points, 1); s.points == 0 || points < s.points {
			s.points = points
		}
	case "delText":
		s.w.Write(n.Text(), document.HiddenDeleted)
	case "instrText", "delInstrText":
		s.w.Write(n.Text(), document.HiddenRaw)
	case "tab", "ptab":
		s.w.Write("\t", in.hidden)
	case "br", "cr":
		s.w.Write("\n", in.hidden)
	case "noBreakHyphen":
		s.w.Write("-", in.hiding())
	case "sym":
		if code, err := strconv.ParseUint(n.Attr("char"), 16, 16); err == nil && code < 0xE000 {
			s.w.Write(string(rune(code)), in.hiding())
		}
	case "ddList":
		s.dropDown(n, in)
	default:
		return false
	}
	return true
}

func (s *story) dropDown(list *xmltree.Node, in setting) {
	chosen := list.Child("result").Int("val")
	for entry := range list.All("listEntry") {
		if chosen == 0 {
			s.w.Write(entry.Attr("val"), in.hiding())
		} else {
			s.w.Write(entry.Attr("val")+" ", document.HiddenRaw)
		}
		chosen--
	}
}

// shape writes the text that drawings and fields keep in attributes, and
// returns the setting of what is inside n.
func (s *story) shape(n *xmltree.Node, in setting) setting {
	if isHiddenShape(n) {
		in.hidden = cmp.Or(in.hidden, document.HiddenStyle)
	}
	switch n.Name {
	case "textpath":
		s.w.Aside(document.ZoneStamp).Paragraph(n.Attr("string"), in.hidden)
	case "docPr", "fldSimple", "listItem":
		s.w.Aside("").Paragraph(n.Attr("title")+"\n"+n.Attr("descr")+n.Attr("instr")+n.Attr("displayText"), document.HiddenRaw)
	case "wsp":
		in.box = cmp.Or(s.theme.shapeFill(n), in.box)
	case "shape", "rect", "roundrect", "oval":
		if fill := n.Attr("fillcolor"); fill != "" && n.Attr("filled") != "f" {
			in.box = cmp.Or(flow.Hex(fill[:min(len(fill), len("#RRGGBB"))]), flow.Mixed)
		}
	}
	return in
}

func (s *story) paragraph(ctx context.Context, n *xmltree.Node, in setting) {
	properties := n.Child("pPr")
	style := s.styles.named(cmp.Or(properties.Child("pStyle").Attr("val"), s.styles.normal))
	in.run = style.run.over(in.run)
	in.run.look.Ground = cmp.Or(shading(properties), in.run.look.Ground)
	if s.hasBackdrop(n) {
		in.run.look.Ground = flow.Mixed
	}
	s.points = 0
	s.children(ctx, n, in)
	if style.heading || s.points >= flow.TitlePoints || isOutlined(properties) {
		s.w.EndAs(document.ZoneTitle)
	} else {
		s.w.End()
	}
}

// hasBackdrop reports whether a paragraph anchors a picture or a coloured
// shape, which its text may stand on.
func (s *story) hasBackdrop(p *xmltree.Node) bool {
	for anchor := range p.Find("anchor") {
		for shape := range anchor.Find("wsp") {
			if fill := s.theme.shapeFill(shape); fill != 0 && fill != flow.White {
				return true
			}
		}
		if anchor.First("pic") != nil {
			return true
		}
	}
	return p.First("pict").Child("group") != nil
}

func (s *story) tabular(ctx context.Context, n *xmltree.Node, in setting) {
	ground := &in.run.look.Ground
	switch properties := n.Child(n.Name + "Pr"); n.Name {
	case "tbl":
		*ground = cmp.Or(shading(properties), s.styles.named(properties.Child("tblStyle").Attr("val")).bands, *ground)
		s.w.BeginTable()
		defer s.w.EndTable()
	case "tr":
		if properties.Child("del") != nil {
			in.hidden = document.HiddenDeleted
		}
		if skipped := properties.Child("gridBefore").Int("val"); skipped > 0 {
			s.w.EndCell(skipped)
		}
		defer s.w.EndRow()
	case "tc":
		*ground = cmp.Or(shading(properties), *ground)
		defer s.w.EndCell(properties.Child("gridSpan").Int("val"))
	}
	s.children(ctx, n, in)
}
