package doc

import (
	"context"
	"strings"
	"unicode/utf16"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
)

// Characters with a meaning of their own.
const (
	markCell       = 0x07
	markLine       = 0x0B
	markPage       = 0x0C
	markParagraph  = 0x0D
	markColumn     = 0x0E
	markFieldStart = 0x13
	markFieldValue = 0x14
	markFieldEnd   = 0x15
	markPicture    = 0x01
	markDrawing    = 0x08
	markHyphen     = 0x1E
)

// story gathers a paragraph at a time, because only the mark at a paragraph's
// end tells how it looks and whether it is in a table.
type story struct {
	*file
	w         *flow.Writer
	stretches []stretch
	// fields says, for each open field, whether its code is still being spelt;
	// codes counts those for which it is.
	fields []bool
	codes  int
}

// stretch is text in one format.
type stretch struct {
	format run
	code   bool
	units  []uint16
}

func (f *file) writeStory(ctx context.Context, w *flow.Writer, start, stop int) {
	s := &story{file: f, w: w}
	for offset, unit := range f.text(start, stop) {
		switch unit {
		case markParagraph, markCell:
			if s.endParagraph(find(f.paragraphs, offset), unit == markCell); ctx.Err() != nil {
				return
			}
		case markFieldStart, markFieldValue, markFieldEnd:
			s.field(unit)
		case markLine, markPage, markColumn:
			s.add(offset, '\n')
		case markPicture, markDrawing:
			if hidden := s.appearanceOf(find(f.characters, offset), appearance{}).hiding(); hidden == document.HiddenStyle || hidden == document.HiddenDeleted {
				f.hiddenArt = hidden
			}
		case markHyphen:
			s.add(offset, '-')
		default:
			if unit >= ' ' || unit == '\t' { // the rest anchor notes
				s.add(offset, unit)
			}
		}
	}
	s.endParagraph(run{}, false)
	w.Close()
}

func (s *story) field(mark uint16) {
	last := len(s.fields) - 1
	switch {
	case mark == markFieldStart:
		s.fields, s.codes = append(s.fields, true), s.codes+1
	case last < 0:
	default:
		if s.fields[last] {
			s.fields[last], s.codes = false, s.codes-1
		}
		if mark == markFieldEnd {
			s.fields = s.fields[:last]
		}
	}
}

func (s *story) add(offset int, unit uint16) {
	code := s.codes > 0
	if n := len(s.stretches); n > 0 {
		if last := &s.stretches[n-1]; last.code == code && offset >= last.format.start && offset < last.format.end {
			last.units = append(last.units, unit)
			return
		}
	}
	s.stretches = append(s.stretches, stretch{format: find(s.characters, offset), code: code, units: []uint16{unit}})
}

func (s *story) endParagraph(format run, cellEnd bool) {
	place := placeOf(format)
	if cellEnd {
		place.depth = max(place.depth, 1)
	}
	for s.w.Depth() > place.depth {
		s.w.EndTable()
	}
	for s.w.Depth() < place.depth {
		s.w.BeginTable()
	}
	var base appearance
	if place.depth > 0 && format.shaded || s.w.Place.Zone == document.ZoneTextBox {
		base.look.Ground = flow.Mixed
	}
	base, heading := s.styled(base, format.style)
	large := s.writeStretches(base.modify(format.modifiers))
	switch {
	case place.rowEnd:
		s.w.EndRow()
	case cellEnd || place.cellEnd:
		s.w.EndCell(1)
	case heading || large:
		s.w.EndAs(document.ZoneTitle)
	default:
		s.w.End()
	}
}

// writeStretches reports whether all the text was as large as a title.
func (s *story) writeStretches(paragraph appearance) (large bool) {
	large = true
	for _, stretch := range s.stretches {
		text, a := string(utf16.Decode(stretch.units)), s.appearanceOf(stretch.format, paragraph)
		if stretch.code {
			s.w.Write(text, document.HiddenRaw)
			continue
		}
		s.w.Write(text, a.hiding())
		large = large && (a.look.Points >= flow.TitlePoints || strings.TrimSpace(text) == "")
	}
	s.stretches = s.stretches[:0]
	return large
}
