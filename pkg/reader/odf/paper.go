package odf

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/inline"
	"docsluice/pkg/reader/sheet"
	"docsluice/pkg/reader/sink"
	"docsluice/pkg/reader/xmltree"
)

const (
	// maxRepeat caps the copies of a repeated row or cell; more say nothing new.
	maxRepeat  = 50
	maxParents = 20
)

// paper is an open document.
type paper struct {
	out    sink.Sink
	styles map[string]*xmltree.Node
	// pictures holds the entries that are placed on a page, objects too.
	pictures flow.Placed
}

func newPaper(out sink.Sink) *paper {
	return &paper{out: out, styles: map[string]*xmltree.Node{}, pictures: flow.Placed{}}
}

// setting is what an element inherits from those around it.
type setting struct {
	w      *flow.Writer
	look   flow.Look
	hidden document.Hiding
	// prose is set inside a paragraph, and workbook inside a spreadsheet.
	prose, workbook bool
}

// copies returns how often a repeated row or cell is written. Only sheets
// repeat what has content; in nested tables the copies would multiply.
func (in setting) copies(repeat int) int {
	if !in.workbook {
		return 1
	}
	return min(repeat, maxRepeat)
}

func (d *paper) learn(root *xmltree.Node) {
	for style := range root.Find("style") {
		d.styles[style.Attr("name")] = style
	}
}

func (d *paper) write(ctx context.Context, w *flow.Writer, root *xmltree.Node) {
	d.learn(root)
	w = w.Aside("")
	d.children(ctx, root, setting{w: w})
	w.Close()
}

// styled applies a named style.
func (d *paper) styled(in setting, name string) setting {
	var look flow.Look
	for i := 0; d.styles[name] != nil && i < maxParents; i, name = i+1, d.styles[name].Attr("parent-style-name") {
		for p := range d.styles[name].All("*") {
			points, _ := strconv.ParseFloat(strings.TrimSuffix(p.Attr("font-size"), "pt"), 64)
			look = look.Over(flow.Look{Points: points, Ink: flow.Hex(p.Attr("color")), Ground: flow.Hex(p.Attr("background-color"))})
			if p.Attr("display") == "none" {
				in.hidden = cmp.Or(in.hidden, document.HiddenStyle)
			} else if p.Attr("display") == "false" || p.Attr("visibility") == "hidden" {
				in.hidden = cmp.Or(in.hidden, document.HiddenSheet)
			}
		}
	}
	in.look = look.Over(in.look)
	return in
}

func (d *paper) children(ctx context.Context, n *xmltree.Node, in setting) {
	for _, child := range n.Children {
		switch {
		case ctx.Err() != nil:
			return
		case child.IsElement():
			d.element(ctx, child, d.styled(in, child.Attr("style-name")))
		case in.prose && child.Name == "":
			in.w.Write(strings.ReplaceAll(child.Data, "\n", " "), cmp.Or(in.hidden, in.look.Hiding()))
		default:
			text, _ := inline.Extract(ctx, child.Data, d.out.Hiding(in.hidden)) // a limit cancels ctx too
			in.w.Aside("").Paragraph(text, document.HiddenRaw)
		}
	}
}

var zones = map[string]document.Zone{
	"annotation": document.ZoneComment, "note-body": document.ZoneFootnote, "notes": document.ZoneNotes,
	"frame": document.ZoneTextBox, "custom-shape": document.ZoneTextBox, "shapes": document.ZoneTextBox,
	"header": document.ZoneHeader, "header-left": document.ZoneHeader, "header-first": document.ZoneHeader,
	"footer": document.ZoneFooter, "footer-left": document.ZoneFooter, "footer-first": document.ZoneFooter,
}

func (d *paper) element(ctx context.Context, n *xmltree.Node, in setting) {
	if zone, ok := zones[n.Name]; ok {
		in.w, in.prose, in.workbook = in.w.Aside(cmp.Or(in.w.Place.Zone, zone)), false, false
		if zone == document.ZoneTextBox {
			in.look.Ground = flow.Mixed
		}
		defer in.w.Close()
	}
	switch n.Name {
	case "font-face-decls", "automatic-styles", "styles", "settings":
		return
	case "image", "object":
		d.pictures.Note(strings.TrimPrefix(n.Attr("href"), "./"), cmp.Or(in.w.Hidden, in.hidden))
	case "spreadsheet":
		in.workbook = true
	case "page":
		in.w.Place.Page++
		_ = d.out.Pages(in.w.Place.Page) // a limit cancels ctx too
	case "p":
		in.prose = true
		defer in.w.End()
	case "h":
		in.prose = true
		defer in.w.EndAs(document.ZoneTitle)
	case "s", "tab":
		in.w.Write(" ", in.hidden)
	case "line-break":
		in.w.Write("\n", in.hidden)
	case "deletion":
		in.hidden = document.HiddenDeleted
	case "hidden-text":
		in.hidden = document.HiddenStyle
		in.w.Write(n.Attr("string-value"), in.hidden)
	case "section":
		if n.Attr("display") == "none" || n.Attr("display") == "condition" {
			in.hidden = document.HiddenStyle
		}
	case "table":
		d.table(ctx, n, in)
		return
	}
	d.children(ctx, n, in)
}

// column is how the cells of a column look unless they say otherwise.
type column struct {
	style  string
	hidden bool
}

func (d *paper) table(ctx context.Context, n *xmltree.Node, in setting) {
	if in.workbook {
		in.w = in.w.Aside("")
		in.w.Place.Sheet = n.Attr("name")
		defer in.w.Aside(document.ZoneProperties).Paragraph(n.Attr("name"), document.HiddenRaw)
	}
	var columns []column
	for c := range n.Find("table-column") {
		for range min(max(c.Int("number-columns-repeated"), 1), sheet.MaxColumns-len(columns)) {
			columns = append(columns, column{c.Attr("default-cell-style-name"), c.Attr("visibility") != "" && c.Attr("visibility") != "visible"})
		}
	}
	for shapes := range n.All("shapes") {
		d.element(ctx, shapes, in)
	}
	in.w.BeginTable()
	index := 0
	for row := range n.Find("table-row") {
		repeat := max(row.Int("number-rows-repeated"), 1)
		for i := range in.copies(repeat) {
			if in.workbook {
				in.w.Place.Cell = sheet.Reference(index+i, 0)
			}
			d.row(ctx, row, columns, in)
		}
		index += repeat
	}
	in.w.EndTable()
}

func (d *paper) row(ctx context.Context, row *xmltree.Node, columns []column, in setting) {
	if visibility := row.Attr("visibility"); visibility != "" && visibility != "visible" {
		in.hidden = cmp.Or(in.hidden, document.HiddenCells)
	}
	index, blanks := 0, 0
	for cell := range row.All("*") {
		repeat := max(cell.Int("number-columns-repeated"), 1)
		if len(cell.Children) == 0 && cell.Attr("formula")+cell.Attr("value") == "" {
			index, blanks = index+repeat, blanks+repeat // those at the end of a row are dropped
			continue
		}
		if blanks > 0 {
			in.w.EndCell(blanks)
		}
		for i := range in.copies(repeat) {
			var c column
			if index+i < len(columns) {
				c = columns[index+i]
			}
			d.cell(ctx, cell, c, in)
		}
		index, blanks = index+repeat, 0
	}
	in.w.EndRow()
}

func (d *paper) cell(ctx context.Context, n *xmltree.Node, c column, in setting) {
	in = d.styled(in, cmp.Or(n.Attr("style-name"), c.style))
	in.workbook = false
	if c.hidden || n.Name == "covered-table-cell" {
		in.hidden = cmp.Or(in.hidden, document.HiddenCells)
	}
	d.children(ctx, n, in)
	if value, shown := n.Attr("value"), n.Child("p").Text(); shown == "" {
		in.w.Write(value, document.HiddenCells)
	} else if !strings.Contains(strings.ReplaceAll(shown, ",", ""), value) {
		in.w.Write(value+" ", document.HiddenRaw)
	}
	in.w.Write(strings.TrimPrefix(n.Attr("formula"), "of:"), document.HiddenRaw)
	in.w.EndCell(1)
}
