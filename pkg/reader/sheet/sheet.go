// Package sheet turns the cells of a spreadsheet into rows of text, in the same
// way for every workbook format.
package sheet

import (
	"cmp"
	"strconv"
	"strings"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
)

// MaxColumns is the width of the widest sheet.
const MaxColumns = 16384

// Style is what a cell's style does to its value.
type Style struct {
	Format Format
	Look   flow.Look
}

// Span is a stretch of a cell's text that may have a font of its own.
type Span struct {
	Text string
	Look flow.Look
}

// Plain returns text in the font of its cell.
func Plain(text string) []Span { return []Span{{Text: text}} }

// Cell is a cell that holds text, a number, a formula, or a formula with its result.
type Cell struct {
	// Column counts from 0.
	Column  int
	Style   Style
	Text    []Span
	Formula string

	number float64
	digits string
}

// SetNumber gives the cell a number, and its spelling if the file has one.
func (c *Cell) SetNumber(n float64, written string) { c.number, c.digits = n, Spell(n, written) }

// Number returns the cell's number, if it has one.
func (c *Cell) Number() (float64, bool) { return c.number, c.digits != "" }

// Sheet writes the rows of one sheet as one table.
type Sheet struct {
	// Epoch1904 is set in workbooks whose dates count from 1904.
	Epoch1904 bool

	w      *flow.Writer
	table  int
	hidden []bool // by column
	row    [][]flow.Run
}

// New starts a sheet.
func New(w *flow.Writer, name string, hidden bool) *Sheet {
	w = w.Aside("")
	w.Place = document.Place{Sheet: name}
	if hidden {
		w.Hidden = cmp.Or(w.Hidden, document.HiddenSheet)
	}
	return &Sheet{w: w, table: w.NewTable()}
}

// Aside returns a writer for what is on the sheet but in no cell.
func (s *Sheet) Aside(zone document.Zone) *flow.Writer {
	w := s.w.Aside(zone)
	w.Place.Cell = ""
	return w
}

// Close writes the sheet's name, which no row holds.
func (s *Sheet) Close() {
	s.Aside(document.ZoneProperties).Paragraph(s.w.Place.Sheet, document.HiddenRaw)
}

// HideColumns hides the columns from first to last, counted from 0.
func (s *Sheet) HideColumns(first, last int) {
	if s.hidden == nil {
		s.hidden = make([]bool, MaxColumns)
	}
	for column := max(first, 0); column <= min(last, MaxColumns-1); column++ {
		s.hidden[column] = true
	}
}

// Row writes the row with that index, counted from 0.
func (s *Sheet) Row(index int, hidden bool, cells []Cell) {
	s.row = s.row[:0]
	for _, cell := range cells {
		column := min(max(cell.Column, 0), MaxColumns-1)
		runs := s.runs(cell, hidden || s.hidden != nil && s.hidden[column])
		if len(runs) == 0 {
			continue
		}
		for len(s.row) <= column {
			s.row = append(s.row, nil)
		}
		if s.row[column] != nil {
			runs = append(append(s.row[column], flow.Run{Text: " "}), runs...)
		}
		s.row[column] = runs
	}
	if len(s.row) > 0 {
		s.w.Place.Cell = Reference(index, 0)
		s.w.Row(s.table, s.row)
	}
}

// runs returns what a cell shows, and what lies behind that.
func (s *Sheet) runs(cell Cell, hidden bool) (runs []flow.Run) {
	add := func(text string, look flow.Look, blank bool) {
		hiding := look.Over(cell.Style.Look).Hiding()
		if hidden || blank {
			hiding = document.HiddenCells
		}
		if text != "" {
			runs = append(runs, flow.Run{Text: text, Hidden: hiding})
		}
	}
	raw := ""
	if cell.digits != "" {
		shown := cell.Style.Format.show(cell.number, cell.digits, s.Epoch1904)
		add(cmp.Or(shown.text, cell.digits), flow.Look{Ink: shown.ink}, shown.text == "" && cell.number != 0)
		if shown.lossy {
			raw = cell.digits
		}
	}
	for _, span := range cell.Text {
		add(span.Text, span.Look, cell.Style.Format.hidesText())
	}
	if cell.Formula != "" {
		raw += " =" + strings.TrimPrefix(cell.Formula, "=")
	}
	if raw != "" {
		runs = append(runs, flow.Run{Text: raw, Hidden: document.HiddenRaw})
	}
	return runs
}

// Note writes the comment on a cell.
func (s *Sheet) Note(reference, text string) {
	if text != "" {
		w := s.Aside(document.ZoneComment)
		w.Place.Cell = reference
		w.Paragraph(text, "")
	}
}

// Margin writes a page header or footer, without its formatting codes.
func (s *Sheet) Margin(zone document.Zone, coded string) {
	var b strings.Builder
	for coded != "" {
		before, code, _ := strings.Cut(coded, "&")
		b.WriteString(before)
		switch coded = code[min(len(code), 1):]; {
		case code == "":
		case code[0] == '&' || code[0] >= 0x80:
			b.WriteByte(code[0])
		case code[0] == '"':
			_, coded, _ = strings.Cut(coded, `"`)
		case code[0] == 'K': // a colour
			coded = coded[min(len(coded), 6):]
		case code[0] >= '0' && code[0] <= '9': // a size
			if coded != "" && coded[0] >= '0' && coded[0] <= '9' {
				coded = coded[1:]
			}
		case strings.IndexByte("LCR", code[0]) >= 0:
			b.WriteByte('\n')
		}
	}
	s.Aside(zone).Paragraph(b.String(), "")
}

// Reference returns a cell's name, such as B7, from indexes that count from 0.
func Reference(row, column int) string {
	name := ""
	for column++; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name + strconv.Itoa(row+1)
}

// Column returns the index of the column in a cell's name, or -1.
func Column(reference string) int {
	column := 0
	for _, c := range []byte(reference) {
		if c &^= 0x20; c < 'A' || c > 'Z' || column > MaxColumns {
			break
		}
		column = column*26 + int(c-'A') + 1
	}
	return column - 1
}

// Boolean returns the text of a cell that is true or false.
func Boolean(value bool) []Span { return Plain(strings.ToUpper(strconv.FormatBool(value))) }
