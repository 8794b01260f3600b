package evidence

import (
	"path"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"docsluice/pkg/document"
	"docsluice/pkg/fold"
	"docsluice/pkg/precheck/trie"
)

// Page is one part laid out as folded text, a line a passage, with the places
// of every term. It is not safe for concurrent use.
type Page struct {
	lexicon *Lexicon
	text    string
	lines   []line
	stops   []int   // where sentences end
	hits    [][]Hit // by term: in order, and none inside another
	// byLine holds the hits of computed terms, for the lines asked about so far.
	byLine     [len(computed)][][]Hit
	placed     [][]Hit // by atom: the hits that stand as it asks, once known
	lastLine   int     // what lineIndex last returned
	cellIsName map[string]bool
	memos      []memo // by clause
	// mapped is the way back to the original of the line mappedLine.
	mapped     fold.Text
	mappedLine *line
}

// Hit is a stretch of the page's folded text.
type Hit struct {
	Start, End int
	// sort is equal for hits that are the same piece of evidence.
	sort int
	// chance is how likely the gist of a sentence is what its term says.
	chance float32
}

// The zones of the lines that are not passages.
const (
	zoneFileName  document.Zone = "file name"
	zoneSheetName document.Zone = "sheet name"
)

type line struct {
	*document.Passage
	index      int // of the passage, or -1
	start, end int
	top        bool // among the first lines of the part or of a sheet
	row        bool // a table row below any header, or a line set out as one
	header     Hit  // the header that the row stands under, if any
}

// Read lays a part out and finds every term in it.
func (l *Lexicon) Read(part document.Part) *Page {
	p := &Page{lexicon: l, cellIsName: map[string]bool{}, hits: make([][]Hit, len(l.terms)), memos: make([]memo, l.clauses)}
	p.placed = make([][]Hit, len(l.atoms))
	p.layOut(part)
	p.scan()
	p.findTables()
	p.findGists()
	return p
}

func (p *Page) layOut(part document.Part) {
	const topLines = 8
	var text strings.Builder
	p.lines = make([]line, 0, len(part.Passages)+2)
	add := func(passage *document.Passage, index int, top bool) {
		if n := len(p.lines); n > 0 {
			text.WriteByte(lineBreak(p.lines[n-1].Passage, passage))
		}
		start := text.Len()
		text.WriteString(fold.String(passage.Text))
		p.lines = append(p.lines, line{Passage: passage, index: index, start: start, end: text.Len(), top: top})
	}
	add(&document.Passage{Text: path.Base("/" + part.Name), Place: document.Place{Zone: zoneFileName}}, -1, true)
	sheet, seen := "", 0
	for i := range part.Passages {
		passage := &part.Passages[i]
		if name := passage.Place.Sheet; name != "" && name != sheet {
			sheet, seen = name, 0
			add(&document.Passage{Text: name, Place: document.Place{Zone: zoneSheetName}, Hidden: passage.Hidden}, -1, true)
		}
		zone := passage.Place.Zone
		inFlow := zone == "" || zone == document.ZoneTitle || zone == document.ZoneTextBox
		add(passage, i, inFlow && seen < topLines || zone == document.ZoneSubject)
		if inFlow {
			seen++
		}
	}
	p.text = text.String()
}

// lineBreak returns a carriage return where a sentence seems to run on from
// one passage into the next, as in hard-wrapped mail, and else a line feed.
func lineBreak(a, b *document.Passage) byte {
	const fullLine = 56
	if len(a.Text) < fullLine || a.IsRow() || b.IsRow() || a.Place.Zone != b.Place.Zone || a.Hidden != b.Hidden {
		return '\n'
	}
	last, _ := utf8.DecodeLastRuneInString(a.Text)
	first, _ := utf8.DecodeRuneInString(b.Text)
	if (unicode.IsLetter(last) || last == ',' || last == '，') && (unicode.IsLower(first) || b.OCR && unicode.Is(unicode.Han, first)) {
		return '\r'
	}
	return '\n'
}

func (p *Page) scan() {
	cancelled := map[term][]Hit{}
	p.stops = p.lexicon.phrases.Scan(p.text, func(m trie.Match) {
		hit := Hit{Start: m.Start, End: m.End, sort: m.Label}
		if e := p.lexicon.entries[m.Label]; e.except {
			cancelled[e.term] = appendOutermost(cancelled[e.term], hit)
		} else {
			p.hits[e.term] = appendOutermost(p.hits[e.term], hit)
		}
	})
	for t, spans := range cancelled {
		p.hits[t] = slices.DeleteFunc(p.hits[t], func(h Hit) bool { return len(overlapping(spans, h.Start, h.End)) > 0 })
	}
}

// appendOutermost adds a hit that starts no earlier than the others, so that
// none lies inside another.
func appendOutermost(hits []Hit, h Hit) []Hit {
	if n := len(hits); n > 0 {
		if h.End <= hits[n-1].End {
			return hits
		}
		if h.Start == hits[n-1].Start {
			hits = hits[:n-1]
		}
	}
	return append(hits, h)
}

// overlapping returns those of the ordered hits that reach into [start, end).
func overlapping(hits []Hit, start, end int) []Hit {
	hits = hits[sort.Search(len(hits), func(i int) bool { return hits[i].End > start }):]
	return hits[:sort.Search(len(hits), func(i int) bool { return hits[i].Start >= end })]
}

// named returns the hits in [start, end) of a term that the code itself knows.
func (p *Page) named(name string, start, end int) []Hit {
	return overlapping(p.hits[p.lexicon.terms[name]], start, end)
}

// lineIndex first tries the line of the last call, and the next, since most
// questions move through the text in order.
func (p *Page) lineIndex(offset int) int {
	for i := p.lastLine; i < min(p.lastLine+2, len(p.lines)); i++ {
		if p.lines[i].start <= offset && offset <= p.lines[i].end {
			p.lastLine = i
			return i
		}
	}
	p.lastLine = max(sort.Search(len(p.lines), func(i int) bool { return p.lines[i].start > offset })-1, 0)
	return p.lastLine
}

func (p *Page) lineOf(h Hit) *line { return &p.lines[p.lineIndex(h.Start)] }

// Text returns the folded text, of which every [Hit] is a stretch.
func (p *Page) Text() string { return p.text }

// Passage returns the index of the passage in which a hit starts, or -1 for
// the name of the file or of a sheet.
func (p *Page) Passage(h Hit) int { return p.lineOf(h).index }

// Span returns the bytes that a hit covers in its passage's original text.
func (p *Page) Span(h Hit) (start, end int) {
	l := p.lineOf(h)
	if p.mappedLine != l {
		p.mapped, p.mappedLine = fold.Map(l.Text), l
	}
	return p.mapped.Span(h.Start-l.start, h.End-l.start)
}
