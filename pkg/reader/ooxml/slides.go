package ooxml

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/xmltree"
)

// maxLayers caps the shapes of a slide that are compared with each other.
const maxLayers = 2000

// deck is what the slides of a presentation share.
type deck struct {
	*pack
	page      box
	templates map[string]*template
}

// template is a layout or a master.
type template struct {
	root  *xmltree.Node
	base  *template
	theme theme
}

// presentation writes a PowerPoint file.
func (p *pack) presentation(ctx context.Context, name string, root *xmltree.Node) {
	slides := slices.Collect(root.Child("sldIdLst").All("sldId"))
	if p.out.Pages(len(slides)) != nil {
		return
	}
	size := root.Child("sldSz")
	d := &deck{pack: p, page: box{0, 0, size.Float("cx"), size.Float("cy")}, templates: map[string]*template{}}
	links := p.links(ctx, name)
	for i, n := range slides {
		w := p.w.Aside("")
		w.Place.Page = i + 1
		d.slide(ctx, w, links.of(n).target)
	}
}

func (d *deck) slide(ctx context.Context, w *flow.Writer, name string) {
	if d.read[d.byName[name]] {
		return
	}
	root, links := d.tree(ctx, name), d.links(ctx, name)
	if root == nil {
		d.note(errors.New("a slide is missing"))
		return
	}
	if show := root.Attr("show"); show == "0" || show == "false" {
		w.Hidden = document.HiddenSheet
	}
	slide := &template{root: root, theme: d.theme}
	if slide.base = d.template(ctx, links.target("slideLayout"), "slideMaster"); slide.base != nil {
		slide.theme = slide.base.theme
	}
	slide.theme = slide.theme.mapped(root.Child("clrMapOvr", "overrideClrMapping"))
	uses := d.shapes(w, slide)
	if notes := d.tree(ctx, links.target("notesSlide")); notes != nil {
		for shape := range notes.Find("sp") {
			if shape.First("fld").Attr("type") != "slidenum" {
				(&canvas{w: w.Aside(document.ZoneNotes), theme: d.theme}).draw(shape, flow.Mixed)
			}
		}
		for table := range notes.Find("graphicFrame") {
			(&canvas{w: w.Aside(document.ZoneNotes), theme: d.theme}).draw(table, flow.Mixed)
		}
	}
	d.follow(ctx, w, links, uses)
}

// template returns a layout or master, and writes its text when first asked.
// Its placeholders only prompt the author, but its other shapes are on every slide.
func (d *deck) template(ctx context.Context, name, baseKind string) *template {
	if t, ok := d.templates[name]; ok || d.byName[name] == nil {
		return t
	}
	t := &template{root: d.tree(ctx, name), theme: d.theme}
	d.templates[name] = t
	links := d.links(ctx, name)
	if baseKind == "" {
		t.theme = parseTheme(d.tree(ctx, links.target("theme"))).mapped(t.root.Child("clrMap"))
	} else if base := d.template(ctx, links.target(baseKind), ""); base != nil && base.base == nil && base != t {
		t.base, t.theme = base, base.theme.mapped(t.root.Child("clrMapOvr", "overrideClrMapping"))
	}
	c := &canvas{w: d.w.Aside(document.ZoneFooter), theme: t.theme}
	for shape := range t.shapes() {
		if placeholder(shape) != nil {
			c.hidden(document.HiddenRaw).draw(shape, flow.Mixed)
		} else {
			c.draw(shape, flow.Mixed)
		}
	}
	d.follow(ctx, d.w, links, d.uses(t.root))
	return t
}

func (t *template) shapes() iter.Seq[*xmltree.Node] {
	return t.root.Child("cSld", "spTree").All("*")
}

func placeholder(shape *xmltree.Node) *xmltree.Node {
	for properties := range shape.All("*") {
		return properties.Child("nvPr", "ph")
	}
	return nil
}

// shapes writes a slide's shapes, each against what lies behind and before it,
// and returns the links that they use.
func (d *deck) shapes(w *flow.Writer, slide *template) flow.Placed {
	uses := d.uses(slide.root.Child("cSld", "bg"))
	layers := slide.layers()
	for i, l := range layers {
		if l.owner != slide {
			continue
		}
		c := &canvas{w: w.Aside(placeholderZones[placeholder(l.shape).Attr("type")]), theme: slide.theme, inherited: slide.textStyles(l.shape)}
		ground := flow.Mixed
		if len(layers) <= maxLayers {
			ground = groundUnder(l, layers[:i], slide.paper())
			if slices.ContainsFunc(layers[i+1:], l.isCoveredBy) && slide.root.First("bldLst") == nil { // else they take turns
				c = c.hidden(document.HiddenCovered)
			}
		}
		if l.known() && d.page.known() && !l.overlaps(d.page) {
			c = c.hidden(document.HiddenOffPage)
		}
		c.draw(l.shape, cmp.Or(l.fill, ground))
		d.noteUses(uses, l.shape, c.w.Hidden)
	}
	return uses
}

var placeholderZones = map[string]document.Zone{
	"title": document.ZoneTitle, "ctrTitle": document.ZoneTitle, "hdr": document.ZoneHeader,
	"ftr": document.ZoneFooter, "dt": document.ZoneFooter, "sldNum": document.ZoneFooter,
}
