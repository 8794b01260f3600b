package xls

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/le"
	"docsluice/pkg/reader/ole"
	"docsluice/pkg/reader/sheet"
)

// worksheet gathers a sheet. Its cells may come in any order, and stay
// undecoded until their row is written.
type worksheet struct {
	*book
	sheet      *sheet.Sheet
	cells      []cellRecord
	hiddenRows map[int]bool
	// hidden and hiddenShape say how the sheet and the shape in hand are hidden.
	hidden, hiddenShape document.Hiding
	results             map[int]string // of formulas that give text, by index in cells
	boxes               []box
	notes               map[int]string // the cell of each comment, by its object's number
	object              int            // the number of the latest object
}

// cellRecord is the place of a cell's record in the stream.
type cellRecord struct {
	row           uint16
	offset, index int32
}

// box is the text of a comment or a text box.
type box struct {
	object int
	text   string
	hidden document.Hiding
}

func (b *book) writeSheet(ctx context.Context, t tab) error {
	ws := &worksheet{
		book: b, sheet: sheet.New(b.w, t.name, t.hidden),
		hiddenRows: map[int]bool{}, results: map[int]string{}, notes: map[int]string{},
	}
	if t.hidden {
		ws.hidden = document.HiddenSheet
	}
	ws.sheet.Epoch1904 = b.epoch1904
	defer ws.sheet.Close()
	depth := 1 // charts nest inside a sheet
	for depth > 0 {
		r, ok := b.next()
		switch {
		case !ok:
			return errors.Join(ws.write(ctx), errCutShort)
		case r.kind == recBOF:
			depth++
		case r.kind == recEOF:
			depth--
		case depth > 1:
			ws.chart(r)
		default:
			ws.record(r)
		}
	}
	return ws.write(ctx)
}

func (ws *worksheet) record(r record) {
	const zeroHeight, minTwips, minWidth = 0x20, 40, 128
	switch r.kind {
	case recLabelSST, recLabel, recRString, recNumber, recRK, recMulRK, recBoolErr, recFormula:
		ws.cells = append(ws.cells, cellRecord{uint16(r.body.U16(0)), int32(r.offset), int32(len(ws.cells))})
	case recString:
		ws.results[len(ws.cells)-1] = ws.text(r, 0, 2)
	case recRow:
		if height := r.body.U16(6); r.body.U16(12)&zeroHeight != 0 || height > 0 && height < minTwips {
			ws.hiddenRows[r.body.U16(0)] = true
		}
	case recColInfo:
		if r.body.U16(8)&1 != 0 || r.body.U16(4) < minWidth {
			ws.sheet.HideColumns(r.body.U16(0), r.body.U16(2))
		}
	case recHeader:
		ws.sheet.Margin(document.ZoneHeader, ws.margin(r))
	case recFooter:
		ws.sheet.Margin(document.ZoneFooter, ws.margin(r))
	case recHeaderFooter: // those of even pages and of the first page
		c := r.cursor(38)
		for i, zone := range []document.Zone{document.ZoneHeader, document.ZoneFooter, document.ZoneHeader, document.ZoneFooter} {
			if r.body.U16(30+2*i) > 0 {
				ws.sheet.Margin(zone, c.text(c.take(2).U16(0)))
			}
		}
	case recNote:
		if reference := sheet.Reference(r.body.U16(0), r.body.U16(2)); ws.unicode {
			ws.notes[r.body.U16(6)] = reference
		} else {
			ws.sheet.Note(reference, ws.text(r, 4, 2))
		}
	default:
		ws.drawing(r)
	}
}

func (ws *worksheet) margin(r record) string {
	if ws.unicode {
		return ws.text(r, 0, 2)
	}
	return ws.text(r, 0, 1)
}

func (ws *worksheet) drawing(r record) {
	switch r.kind {
	case recDrawing:
		if hidden, found := ole.LastShape(r.joined()); found {
			ws.hiddenShape = hidden
		}
		ws.aside(ws.sheet.Aside(""), r)
	case recObj:
		const picture = 8
		if ws.object = r.body.U16(6); r.body.U16(4) == picture {
			ws.hiddenArt = cmp.Or(ws.hiddenArt, ws.hidden, ws.hiddenShape)
		}
	case recTxO: // its text is all in its continuations
		c := &cursor{more: r.more}
		ws.boxes = append(ws.boxes, box{ws.object, c.text(r.body.U16(10)), ws.hiddenShape})
	case recSeriesText:
		ws.sheet.Aside(document.ZoneTextBox).Paragraph(ws.text(r, 2, 1), "")
	default:
		ws.aside(ws.sheet.Aside(""), r)
	}
}

// chart handles a record of a chart, whose cells are a copy of its data.
func (ws *worksheet) chart(r record) {
	switch r.kind {
	case recLabel:
		ws.sheet.Aside(document.ZoneTextBox).Paragraph(ws.text(r, 6, 2), document.HiddenRaw)
	case recNumber:
		ws.sheet.Aside(document.ZoneTextBox).Paragraph(sheet.Spell(r.body.F64(6), ""), document.HiddenRaw)
	default:
		ws.drawing(r)
	}
}

func (ws *worksheet) write(ctx context.Context) error {
	slices.SortStableFunc(ws.cells, func(a, b cellRecord) int { return int(a.row) - int(b.row) })
	var row []sheet.Cell
	for i, c := range ws.cells {
		r, _ := (&stream{data: ws.data, at: int(c.offset)}).next()
		if r.kind == recLabelSST && r.body.U32(6) >= len(ws.strings) {
			return errors.New("the text of a cell is missing")
		}
		row = ws.appendCells(row, r, ws.results[int(c.index)])
		if i+1 == len(ws.cells) || ws.cells[i+1].row != c.row {
			ws.sheet.Row(int(c.row), ws.hiddenRows[int(c.row)], row)
			if row = row[:0]; ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
	}
	for _, box := range ws.boxes {
		if reference, ok := ws.notes[box.object]; ok {
			ws.sheet.Note(reference, box.text)
		} else {
			ws.sheet.Aside(document.ZoneTextBox).Paragraph(box.text, box.hidden)
		}
	}
	return nil
}

func (ws *worksheet) appendCells(row []sheet.Cell, r record, result string) []sheet.Cell {
	cell := sheet.Cell{Column: r.body.U16(2), Style: at(ws.styles, r.body.U16(4))}
	switch value := r.body.From(6); r.kind {
	case recLabelSST:
		cell.Text, ws.used[value.U32(0)] = ws.strings[value.U32(0)], true
	case recLabel, recRString:
		cell.Text = sheet.Plain(ws.text(r, 6, 2))
	case recNumber:
		cell.SetNumber(value.F64(0), "")
	case recBoolErr:
		if isError := value.U8(1) != 0; !isError {
			cell.Text = sheet.Boolean(value.U8(0) != 0)
		}
	case recRK, recMulRK:
		for item := r.body.From(4); len(item) >= 6; item, cell.Column = item[6:], cell.Column+1 {
			cell.Style = at(ws.styles, item.U16(0))
			cell.SetNumber(packedNumber(item.From(2)), "")
			row = append(row, cell)
		}
		return row
	case recFormula:
		const notNumber, kindBoolean = 0xFFFF, 1
		if cell.Text = sheet.Plain(result); value.U16(6) != notNumber {
			cell.SetNumber(value.F64(0), "")
		} else if value.U8(0) == kindBoolean {
			cell.Text = sheet.Boolean(value.U8(2) != 0)
		}
		if ws.unicode {
			cell.Formula = quotedIn(r.body.Slice(22, r.body.U16(20)))
		}
	}
	return append(row, cell)
}

// packedNumber reads the 30-bit form of a number.
func packedNumber(b le.Bytes) float64 {
	const hundredths, integer = 1, 2
	n := math.Float64frombits(uint64(b.U32(0)&^3) << 32)
	if b.U8(0)&integer != 0 {
		n = float64(b.I32(0) >> 2)
	}
	if b.U8(0)&hundredths != 0 {
		n /= 100
	}
	return n
}

// operandSizes gives the bytes that follow a formula's tokens. Those from 0x20
// on come in three classes that share a size.
var operandSizes = [0x40]int{
	0x01: 4, 0x02: 4, 0x19: 3, 0x1C: 1, 0x1D: 1, 0x1E: 2, 0x1F: 8, 0x20: 7, 0x21: 2, 0x22: 3, 0x23: 4, 0x24: 4, 0x25: 8,
	0x26: 6, 0x27: 6, 0x28: 6, 0x29: 2, 0x2A: 4, 0x2B: 8, 0x2C: 4, 0x2D: 8, 0x39: 6, 0x3A: 6, 0x3B: 10, 0x3C: 6, 0x3D: 10,
}

// quotedIn returns the strings in a compiled formula, which are all that it
// can say beyond its result.
func quotedIn(tokens le.Bytes) string {
	const tokenString, tokenAttribute, choose = 0x17, 0x19, 0x04
	var quoted []string
	for c := (&cursor{rest: tokens}); !c.done(); {
		token := c.take(1).U8(0)
		if token >= 0x20 {
			token = token&0x1F | 0x20
		}
		operand := c.take(operandSizes[token])
		if token == tokenAttribute && operand.U8(0)&choose != 0 {
			c.take(2 * (operand.U16(1) + 1))
		} else if token == tokenString {
			quoted = append(quoted, strconv.Quote(c.text(c.take(1).U8(0))))
		}
	}
	return strings.Join(quoted, ", ")
}
