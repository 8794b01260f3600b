package doc

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/le"
)

// The property modifiers that bear on what is seen and what is a table.
const (
	sprmDeleted      = 0x0800
	sprmVanish       = 0x083C
	sprmHighlight    = 0x2A0C
	sprmInkIndex     = 0x2A42
	sprmSize         = 0x4A43
	sprmStyle        = 0x4A30
	sprmInk          = 0x6870
	sprmShade        = 0xCA71
	sprmShadeOld     = 0x4866
	sprmParaShade    = 0xC64D
	sprmParaShadeOld = 0x442D
	sprmInTable      = 0x2416
	sprmRowEnd       = 0x2417
	sprmInnerCellEnd = 0x244B
	sprmInnerRowEnd  = 0x244C
	sprmDepth        = 0x6649
	sprmHuge         = 0x6646
	sprmDefineTable  = 0xD608
	sprmCellsOld     = 0xD609
	sprmCells        = 0xD612
	sprmCellsRaw     = 0xD670
)

const (
	pageSize = 512
	maxDepth = 64 // of tables, and of styles based on each other
)

// modifiers yields each modifier in a list with its operand.
func modifiers(list le.Bytes) iter.Seq2[int, le.Bytes] {
	return func(yield func(int, le.Bytes) bool) {
		for len(list) > 2 {
			code, at := list.U16(0), 2
			size := [8]int{1, 1, 2, 4, 2, 2, 0, 3}[code>>13]
			if code == sprmDefineTable {
				at, size = 4, max(list.U16(2)-1, 0)
			} else if size == 0 {
				at, size = 3, list.U8(2)
			}
			if !yield(code, list.Slice(at, size)) {
				return
			}
			list = list.From(at + size)
		}
	}
}

// run is the formatting of the text up to an offset in the main stream.
type run struct {
	start, end int
	style      int
	modifiers  le.Bytes
	// shaded marks a paragraph in a table row that has coloured cells.
	shaded bool
}

// find returns the run that holds an offset, or an empty one.
func find(runs []run, offset int) run {
	i := sort.Search(len(runs), func(i int) bool { return runs[i].end > offset })
	if i == len(runs) || runs[i].start > offset {
		return run{start: offset, end: offset + 1}
	}
	return runs[i]
}

// readRuns reads the pages of formatting that a field points to. Each entry of
// a page is that wide, and starts with the place of what decode is given.
func (f *file) readRuns(field, width int, decode func(*run, le.Bytes)) (runs []run) {
	table := f.structure(field)
	pages := (len(table) - 4) / 8
	for i := range min(pages, len(f.main)/pageSize) {
		page := f.main.Slice(table.U32(4*(pages+1+i))&0x3FFFFF*pageSize, pageSize)
		count := page.U8(pageSize - 1)
		for j := range count {
			r := run{start: page.U32(4 * j), end: page.U32(4*j + 4)}
			if at := 2 * page.U8(4*(count+1)+width*j); at > 0 {
				decode(&r, page.From(at))
			}
			runs = append(runs, r)
		}
	}
	slices.SortStableFunc(runs, func(a, b run) int { return a.end - b.end })
	return runs
}

func (f *file) readCharacterRuns() []run {
	return f.readRuns(fibCharacters, 1, func(r *run, b le.Bytes) { r.modifiers = b.Slice(1, b.U8(0)) })
}

func (f *file) readParagraphRuns() []run {
	runs := f.readRuns(fibParagraphs, 13, func(r *run, b le.Bytes) {
		if b.U8(0) == 0 {
			b = b.Slice(2, 2*b.U8(1))
		} else {
			b = b.Slice(1, 2*b.U8(0)-1)
		}
		r.style, r.modifiers = b.U16(0), b.From(2)
		if r.modifiers.U16(0) == sprmHuge { // the real list is in the data stream
			at := r.modifiers.U32(2)
			r.modifiers = f.data.Slice(at+2, f.data.U16(at))
		}
	})
	// A row's cells are described by the mark at its end.
	shaded := false
	for i, r := range slices.Backward(runs) {
		if place := placeOf(r); place.rowEnd {
			shaded = place.shaded
		}
		runs[i].shaded = shaded
	}
	return runs
}

// place is where a paragraph stands in a table.
type place struct {
	depth           int
	cellEnd, rowEnd bool
	shaded          bool
}

func placeOf(paragraph run) (p place) {
	for code, operand := range modifiers(paragraph.modifiers) {
		switch code {
		case sprmInTable:
			p.depth = max(p.depth, min(operand.U8(0), 1))
		case sprmDepth:
			p.depth = min(operand.U32(0), maxDepth)
		case sprmInnerCellEnd:
			p.cellEnd = operand.U8(0) != 0
		case sprmRowEnd, sprmInnerRowEnd:
			p.rowEnd = operand.U8(0) != 0
		case sprmCells, sprmCellsRaw:
			for cell := range slices.Chunk(operand, 10) {
				p.shaded = p.shaded || cmp.Or(shade(cell), flow.White) != flow.White
			}
		case sprmCellsOld:
			for cell := range slices.Chunk(operand, 2) {
				p.shaded = p.shaded || cmp.Or(oldShade(cell), flow.White) != flow.White
			}
		}
	}
	return p
}

// appearance is what decides whether text is seen.
type appearance struct {
	look            flow.Look
	vanish, deleted bool
}

func (a appearance) hiding() document.Hiding {
	switch {
	case a.deleted:
		return document.HiddenDeleted
	case a.vanish:
		return document.HiddenStyle
	}
	return a.look.Hiding()
}

// modify applies a list of modifiers.
func (a appearance) modify(list le.Bytes) appearance {
	const opposite, same = 0x81, 0x80 // of the style's value
	for code, operand := range modifiers(list) {
		switch value := operand.U8(0); code {
		case sprmDeleted:
			a.deleted = value&1 != 0
		case sprmVanish:
			a.vanish = value == 1 || value == opposite && !a.vanish || value == same && a.vanish
		case sprmSize:
			a.look.Points = float64(operand.U16(0)) / 2
		case sprmInkIndex:
			a.look.Ink = indexed(value)
		case sprmInk:
			a.look.Ink = colour(operand)
		case sprmHighlight:
			a.look.Ground = cmp.Or(indexed(value), a.look.Ground)
		case sprmShade, sprmParaShade:
			a.look.Ground = cmp.Or(shade(operand), a.look.Ground)
		case sprmShadeOld, sprmParaShadeOld:
			a.look.Ground = cmp.Or(oldShade(operand), a.look.Ground)
		}
	}
	return a
}

// indexed returns one of Word's 16 colours, of which two can hide text.
func indexed(i int) flow.Colour {
	switch i {
	case 0:
		return 0
	case 1:
		return flow.Black
	case 8:
		return flow.White
	}
	return flow.Mixed
}

func colour(b le.Bytes) flow.Colour {
	if automatic := len(b) < 4 || b[3] != 0; automatic {
		return 0
	}
	return flow.RGB(b[0], b[1], b[2])
}

func shade(b le.Bytes) flow.Colour {
	if pattern := b.U16(8); pattern != 0 && pattern != 0xFFFF {
		return flow.Mixed
	}
	return colour(b.From(4))
}

func oldShade(b le.Bytes) flow.Colour {
	switch packed := b.U16(0); {
	case packed == 0xFFFF:
		return 0
	case packed>>10 != 0:
		return flow.Mixed
	default:
		return indexed(packed >> 5 & 0x1F)
	}
}
