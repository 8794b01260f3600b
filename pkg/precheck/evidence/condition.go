package evidence

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// Condition is a question about the surroundings of a word, written as in
//
//	pay + sum/60 + name|he/200 - budget
//
// The first clause is the anchor: the places that the condition is asked
// about. Each further clause must be there (+) or must not (-). A clause is
//
//	term@place|term*count/reach
//
// where "|" offers alternatives, "@" says how a term must stand (see places)
// and "*" asks for that many different entries. The reach is /sentence, which
// is the default, /line, /header (of the anchor's table), /part, or a number of
// bytes: /80 on either side, <80 before, >80 after. Bytes suit both languages,
// as a Han character has three and says about as much as three letters.
type Condition struct {
	anchor  clause
	clauses []clause
}

type clause struct {
	id     int
	atoms  []atom
	count  int
	absent bool
	reach  func(p *Page, anchor Hit) (start, end int)
}

type atom struct {
	term   term
	places []place
}

// Parse compiles a condition over the terms defined so far. It must come
// before the first [Lexicon.Read].
func (l *Lexicon) Parse(text string) (Condition, error) {
	var c Condition
	fields := strings.Fields("+ " + text)
	for pair := range slices.Chunk(fields, 2) {
		if len(pair) < 2 || pair[0] != "+" && pair[0] != "-" {
			return c, fmt.Errorf("%q: clauses must be joined by + or -", text)
		}
		next, err := l.parseClause(pair[1])
		if err != nil {
			return c, fmt.Errorf("%q: %w", text, err)
		}
		next.absent = pair[0] == "-"
		c.clauses = append(c.clauses, next)
	}
	c.anchor, c.clauses = c.clauses[0], c.clauses[1:]
	return c, nil
}

func (l *Lexicon) parseClause(text string) (c clause, err error) {
	c = clause{id: l.clauses, count: 1, reach: (*Page).sentence}
	l.clauses++
	if at := strings.IndexAny(text, "/<>"); at >= 0 {
		if c.reach, err = parseReach(text[at], text[at+1:]); err != nil {
			return c, err
		}
		text = text[:at]
	}
	text, count, counted := strings.Cut(text, "*")
	if counted {
		if c.count, err = strconv.Atoi(count); err != nil {
			return c, fmt.Errorf("%q is not a count", count)
		}
	}
	for choice := range strings.SplitSeq(text, "|") {
		names := strings.Split(choice, "@")
		t, ok := l.terms[names[0]]
		if !ok {
			return c, fmt.Errorf("there is no term %q", names[0])
		}
		a := atom{term: t}
		for _, name := range names[1:] {
			if places[name] == nil {
				return c, fmt.Errorf("there is no place %q", name)
			}
			a.places = append(a.places, places[name])
		}
		c.atoms = append(c.atoms, a)
	}
	return c, nil
}

func parseReach(side byte, text string) (func(*Page, Hit) (int, int), error) {
	switch text {
	case "sentence":
		return (*Page).sentence, nil
	case "line":
		return func(p *Page, h Hit) (int, int) { l := p.lineOf(h); return l.start, l.end }, nil
	case "header":
		return func(p *Page, h Hit) (int, int) { l := p.lineOf(h); return l.header.Start, l.header.End }, nil
	case "part":
		return func(p *Page, _ Hit) (int, int) { return 0, len(p.text) }, nil
	}
	n, err := strconv.Atoi(text)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%q is not a reach", text)
	case side == '<':
		return func(_ *Page, h Hit) (int, int) { return h.Start - n, h.Start }, nil
	case side == '>':
		return func(_ *Page, h Hit) (int, int) { return h.End, h.End + n }, nil
	}
	return func(_ *Page, h Hit) (int, int) { return h.Start - n, h.End + n }, nil
}

// sentence returns the sentence around a hit, cut short if it is endless.
func (p *Page) sentence(h Hit) (start, end int) {
	const furthest = 300
	start, end = h.Start-furthest, h.End+furthest
	if i := sort.SearchInts(p.stops, h.Start); i > 0 {
		start = max(start, p.stops[i-1]+1)
	}
	if i := sort.SearchInts(p.stops, h.End); i < len(p.stops) {
		end = min(end, p.stops[i])
	}
	return start, end
}

// Find yields the anchors at which the condition holds.
func (p *Page) Find(c Condition) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		for _, a := range c.anchor.atoms {
			if !p.each(a, 0, len(p.text), func(h Hit) bool { return !p.around(c, h) || yield(h) }) {
				return
			}
		}
	}
}

// Holds reports whether the condition holds with h in place of its anchor. Of
// the anchor's clause, which is written "it", only the places apply.
func (p *Page) Holds(c Condition, h Hit) bool {
	return p.stands(c.anchor.atoms[0], h) && p.around(c, h)
}

// Count returns at how many different entries the condition holds, up to limit.
func (p *Page) Count(c Condition, limit int) int {
	var sorts []int
	for h := range p.Find(c) {
		if len(sorts) < limit && !slices.Contains(sorts, h.sort) {
			sorts = append(sorts, h.sort)
		}
	}
	return len(sorts)
}

// memo is a clause's last answer. It keeps the wide reaches linear: all the
// anchors of a line, a table or a part ask about the same stretch.
type memo struct {
	start, end int
	present    bool
}

func (p *Page) around(c Condition, anchor Hit) bool {
	for i := range c.clauses {
		cl := &c.clauses[i]
		start, end := cl.reach(p, anchor)
		m := &p.memos[cl.id]
		if m.start != start || m.end != end {
			*m = memo{start, end, p.present(cl, start, end)}
		}
		if m.present == cl.absent {
			return false
		}
	}
	return true
}

func (p *Page) present(c *clause, start, end int) bool {
	sorts := make([]int, 0, 16)
	for _, a := range c.atoms {
		p.each(a, start, end, func(h Hit) bool {
			if !slices.Contains(sorts, h.sort) {
				sorts = append(sorts, h.sort)
			}
			return len(sorts) < c.count
		})
		if len(sorts) >= c.count {
			return true
		}
	}
	return false
}

// each visits the atom's hits in [start, end) until visit returns false, and
// reports whether it never did.
func (p *Page) each(a atom, start, end int, visit func(Hit) bool) bool {
	all := func(hits []Hit) bool {
		for _, h := range overlapping(hits, start, end) {
			if p.stands(a, h) && !visit(h) {
				return false
			}
		}
		return true
	}
	if int(a.term) >= len(computed) {
		return all(p.hits[a.term])
	}
	for i := p.lineIndex(start); i < len(p.lines) && p.lines[i].start < end; i++ {
		if !all(p.compute(a.term, i)) {
			return false
		}
	}
	return true
}

func (p *Page) stands(a atom, h Hit) bool {
	for _, is := range a.places {
		if !is(p, p.lineOf(h), h) {
			return false
		}
	}
	return true
}
