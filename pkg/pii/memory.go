package pii

import (
	"slices"

	"docsluice/pkg/pii/internal/lexicon"
)

// memory holds what was found anywhere in a session, so that a name or number
// that context gave away once is also masked where it has no context.
type memory struct {
	// values holds each remembered spelling, and each beginning of one.
	values map[lexicon.Key]remembered
	// openings tells at a glance that nothing starts with a character.
	openings [1 << 12]bool
	// companyWords are the words of companies' names and mail domains, such as "acme".
	companyWords map[lexicon.Key]bool
	doubtful     [][]rune
}

type remembered struct {
	kind Kind // empty for a mere beginning
	// partial is set on one word of a name, which stays inside a company's name.
	partial bool
	// capital is set on a name that is also a word, such as Brown.
	capital bool
}

// findings are the marks of one passage, between the two passes.
type findings struct{ marks, companies []mark }

// longestRemembered bounds the work at each position of the text.
const longestRemembered = 64

// learn remembers what the scanner has marked.
func (m *memory) learn(s *scanner) findings {
	for _, company := range s.companies {
		m.learnCompany(s, company)
	}
	for _, found := range s.marks {
		text := s.text[found.start:found.end]
		switch {
		case found.doubtful:
			m.doubtful = append(m.doubtful, slices.Clone(text))
		case found.kind == Person:
			m.learnName(s, found)
		case found.kind == Amount:
			m.learnFigure(s, found)
		case found.kind == Email && slices.Contains(text, '@'):
			m.learnCompany(s, mark{start: found.start + slices.Index(text, '@') + 1, end: found.end})
		case len(text) >= 6:
			m.add(text, remembered{kind: found.kind})
		}
	}
	return findings{slices.Clone(s.marks), slices.Clone(s.companies)}
}

func (m *memory) learnCompany(s *scanner, name mark) {
	if m.companyWords == nil {
		m.companyWords = map[lexicon.Key]bool{}
	}
	s.eachWord(name, func(start, end int) { m.companyWords[lexicon.KeyOf(s.text[start:end])] = true })
}

func (m *memory) learnName(s *scanner, name mark) {
	text := s.text[name.start:name.end]
	if isHan(text[0]) {
		m.learnChineseName(text)
		return
	}
	if slices.ContainsFunc(text, func(r rune) bool { return !isLetter(r) }) {
		m.add(text, remembered{kind: Person})
	}
	s.eachWord(name, func(start, end int) {
		word := s.text[start:end]
		use := lexicon.English(word)
		grammatical := use == lexicon.Ordinary && len(word) <= 3 || particles.Has(word) || notAlone.Has(word)
		if len(word) > 1 && !grammatical {
			m.add(word, remembered{kind: Person, partial: true, capital: use.Is(lexicon.Ordinary|lexicon.Rare) || len(word) <= 3})
		}
	})
}

// notAlone are names that, by themselves, are nearly always something else.
var notAlone = lexicon.NewSet(`will may march april june august jan jun mai he an you`)

func (m *memory) learnChineseName(name []rune) {
	if len(name) < 2 {
		return
	}
	m.add(name, remembered{kind: Person})
	// Colleagues drop the surname, and a foreign name is cut at its dots.
	if len(name) == 3 && lexicon.LoadCharacters().Cost(name[0], lexicon.AsSurname) > 0 && !isChineseWord(name[1:]) {
		m.add(name[1:], remembered{kind: Person, partial: true})
	}
	for dot := slices.Index(name, '·'); dot >= 0; dot = slices.Index(name, '·') {
		m.learnChineseName(name[:dot])
		name = name[dot+1:]
		if !slices.Contains(name, '·') {
			m.learnChineseName(name)
		}
	}
}

// learnFigure remembers an amount's figure if it is too particular to be anything else.
func (m *memory) learnFigure(s *scanner, amount mark) {
	start := amount.start
	for start < amount.end && !isDigit(s.text[start]) {
		start++
	}
	end := min(amount.end, s.skip(start, func(r rune) bool { return isDigit(r) || r == ',' || r == '.' }))
	if end-start >= 6 && s.count(start, end, isDigit) < end-start {
		m.add(s.text[start:end], remembered{kind: Amount})
	}
}

func (s *scanner) eachWord(within mark, visit func(start, end int)) {
	for i := within.start; i < within.end; i++ {
		start := i
		if i = min(s.skip(i, isLetter), within.end); i > start {
			visit(start, i)
		}
	}
}

func (m *memory) add(text []rune, value remembered) {
	if len(text) > longestRemembered || slices.Contains(text, '\t') {
		return
	}
	if m.values == nil {
		m.values = map[lexicon.Key]remembered{}
	}
	m.openings[int(text[0])%len(m.openings)] = true
	var key lexicon.Key
	for _, r := range text {
		key = key.Add(r)
		if _, known := m.values[key]; !known {
			m.values[key] = remembered{}
		}
	}
	if old := m.values[key]; old.kind == "" || old.partial {
		m.values[key] = value
	}
}

// settle decides about the doubtful names, now that every company is known.
func (m *memory) settle() {
	for _, word := range m.doubtful {
		if !m.companyWords[lexicon.KeyOf(word)] && !notAlone.Has(word) {
			m.add(word, remembered{kind: Person, partial: true, capital: true})
		}
	}
	m.doubtful = nil
}

// recall marks, in the scanner's text, its own findings and all that is remembered.
func (m *memory) recall(s *scanner, own findings) {
	m.settle()
	for _, company := range own.companies {
		s.set(company.start, company.end, kept)
	}
	for _, found := range own.marks {
		if !found.doubtful || !m.companyWords[lexicon.KeyOf(s.text[found.start:found.end])] {
			s.claim(found.start, found.end, found.kind)
		}
	}
	for i, r := range s.text {
		if m.openings[int(r)%len(m.openings)] && !s.is(i, taken) && !s.continues(i) {
			m.recallAt(s, i)
		}
	}
}

// recallAt marks the longest remembered spelling that starts at start.
func (m *memory) recallAt(s *scanner, start int) {
	var key lexicon.Key
	var best mark
	for i := start; i < len(s.text) && !s.is(i, taken); i++ {
		key = key.Add(s.text[i])
		value, known := m.values[key]
		if !known {
			break
		}
		switch {
		case value.kind == "" || s.continues(i+1):
		case value.partial && s.is(start, kept), value.capital && !s.is(start, upper):
		case value.kind == Amount && s.unitAt(i+1):
		default:
			best = mark{start: start, end: i + 1, kind: value.kind}
		}
	}
	s.claim(best.start, best.end, best.kind)
}

// continues reports whether position i is in the middle of a word or figure.
func (s *scanner) continues(i int) bool {
	before, after := s.at(i-1), s.at(i)
	return isLetter(before) && isLetter(after) || isDigit(before) && isDigit(after) ||
		isDigit(before) && oneOf(after, ",.") && isDigit(s.at(i+1)) && s.skip(i+1, isDigit) <= i+4 ||
		isDigit(after) && oneOf(before, ",.") && isDigit(s.at(i-2)) && s.skip(i, isDigit) <= i+3
}
