package doc

import (
	"errors"
	"iter"
	"sort"

	"golang.org/x/text/encoding/charmap"
)

// piece is a stretch of the text that is stored in one place.
type piece struct {
	start, end int // positions in the text
	offset     int // in the main stream
	width      int // bytes a character
}

// readPieces reads the table that puts the text in order.
func (f *file) readPieces() ([]piece, error) {
	const narrow = 1 << 30
	table := f.structure(fibPieces)
	for table.U8(0) == 1 { // formatting left by fast saves
		table = table.From(3 + table.U16(1))
	}
	table = table.Slice(5, table.U32(1))
	count := (len(table) - 4) / 12
	if count < 1 {
		return nil, errors.New("its text is missing")
	}
	pieces := make([]piece, count)
	for i := range pieces {
		p := piece{start: table.U32(4 * i), end: table.U32(4*i + 4), offset: table.U32(4*(count+1) + 8*i + 2), width: 2}
		if p.offset&narrow != 0 {
			p.offset, p.width = p.offset&^narrow/2, 1
		}
		if p.end > len(f.main) || !f.main.Has(p.offset, (p.end-p.start)*p.width) {
			return nil, errors.New("its text is cut short")
		}
		pieces[i] = p
	}
	return pieces, nil
}

// text yields the UTF-16 units between two positions, each after its offset in
// the main stream, by which its formatting is found.
func (f *file) text(start, stop int) iter.Seq2[int, uint16] {
	return func(yield func(int, uint16) bool) {
		first := sort.Search(len(f.pieces), func(i int) bool { return f.pieces[i].end > start })
		for _, p := range f.pieces[first:] {
			if p.start >= stop {
				return
			}
			for at := max(start, p.start); at < min(stop, p.end); at++ {
				offset := p.offset + (at-p.start)*p.width
				unit := uint16(f.main.U16(offset))
				if p.width == 1 {
					unit = uint16(charmap.Windows1252.DecodeByte(byte(unit)))
				}
				if !yield(offset, unit) {
					return
				}
			}
		}
	}
}
