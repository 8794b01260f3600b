package markup

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/sheet"
	"docsluice/pkg/reader/sink"
	"docsluice/pkg/reader/xmltree"
)

// WriteSpreadsheet writes an Excel 2003 XML workbook, which many systems export as ".xls".
func WriteSpreadsheet(ctx context.Context, w *flow.Writer, root *xmltree.Node, out sink.Sink) error {
	styles := map[string]sheet.Style{}
	for n := range root.Child("Styles").All("Style") {
		look := flow.Look{
			Points: n.Child("Font").Float("Size"),
			Ink:    flow.Hex(n.Child("Font").Attr("Color")),
			Ground: flow.Hex(n.Child("Interior").Attr("Color")),
		}
		style := sheet.Style{Look: look.Over(styles[n.Attr("Parent")].Look)}
		if code := n.Child("NumberFormat").Attr("Format"); strings.ContainsAny(code, "0#;") { // the others are names
			style.Format = sheet.ParseFormat(code)
		}
		styles[n.Attr("ID")] = style
	}
	rest := &xmltree.Node{}
	for n := range root.All("*") {
		if n.Name == "Worksheet" {
			writeWorksheet(w, n, styles)
		} else if n.Name != "Styles" && n.Name != "ExcelWorkbook" {
			rest.Children = append(rest.Children, n)
		}
	}
	raw := w.Aside(document.ZoneProperties)
	raw.Hidden = document.HiddenRaw
	return WriteXML(ctx, raw, rest, out)
}

func writeWorksheet(w *flow.Writer, n *xmltree.Node, styles map[string]sheet.Style) {
	options := n.Child("WorksheetOptions")
	s := sheet.New(w, n.Attr("Name"), strings.Contains(options.Child("Visible").Text(), "Hidden"))
	defer s.Close()
	for table := range n.All("Table") {
		column := 0
		for c := range table.All("Column") {
			column = cmp.Or(c.Int("Index"), column+1)
			if c.Bool("Hidden") {
				s.HideColumns(column-1, column-1+c.Int("Span"))
			}
			column += c.Int("Span")
		}
		number := 0
		for row := range table.All("Row") {
			number = cmp.Or(row.Int("Index"), number+1)
			s.Row(number-1, row.Bool("Hidden"), worksheetCells(s, row, number-1, styles))
		}
	}
	s.Margin(document.ZoneHeader, options.First("Header").Attr("Data"))
	s.Margin(document.ZoneFooter, options.First("Footer").Attr("Data"))
}

func worksheetCells(s *sheet.Sheet, row *xmltree.Node, index int, styles map[string]sheet.Style) (cells []sheet.Cell) {
	column := 0
	for c := range row.All("Cell") {
		column = cmp.Or(c.Int("Index"), column+1)
		cell := sheet.Cell{Column: column - 1, Style: styles[cmp.Or(c.Attr("StyleID"), row.Attr("StyleID"))], Formula: c.Attr("Formula")}
		data := c.Child("Data")
		if number, err := strconv.ParseFloat(data.Text(), 64); err == nil && data.Attr("Type") == "Number" {
			cell.SetNumber(number, data.Text())
		} else {
			cell.Text = sheet.Plain(strings.TrimSuffix(data.Text(), "T00:00:00.000"))
		}
		s.Note(sheet.Reference(index, column-1), c.Child("Comment").Text())
		cells = append(cells, cell)
		column += c.Int("MergeAcross")
	}
	return cells
}
