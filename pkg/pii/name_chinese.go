package pii

import (
	"slices"

	"docsluice/pkg/pii/internal/lexicon"
)

// Chinese has no spaces, so a name is found by cutting the text into its
// likeliest words. Each dictionary word costs what its frequency says; a name
// costs what its characters say, less what the words around it vouch for. The
// cheapest cut wins. Costs are in quarters of a natural logarithm.
const (
	unknownCharacter = 64 // a character that is no word
	unknownGiven     = 50 // a character not seen in given names
	nameOfTwo        = 21 // that a name comes next, and has two characters
	nameOfThree      = 16
	compoundSurname  = 30
	foreignName      = 26
	nextSyllable     = 2
	likelyGiven      = 32 // the most that a usual character of a given name costs
	acrossGap        = 12 // a word with a space inside it
	longestWord      = 8
	longestForeign   = 9
)

// token is a word of the cheapest cut.
type token struct {
	start, end int
	class      lexicon.Class
}

// step is the cheapest way to reach a position: its cost, and its last word.
type step struct {
	cost   lexicon.Cost
	length uint8
	class  lexicon.Class
}

var compoundSurnames = lexicon.NewSet(`欧阳 司马 上官 诸葛 东方 皇甫 尉迟 公孙 令狐 慕容 司徒 长孙 宇文 夏侯 轩辕 端木 独孤 南宫 西门 呼延 闻人 司空 申屠 澹台 公冶 太史 淳于 单于 赫连 钟离 濮阳 完颜 拓跋 万俟 百里 东郭 左丘
	佐藤 铃木 高桥 田中 渡边 伊藤 山本 中村 小林 加藤 吉田 山田 山口 松本 井上 木村 斋藤 山崎 池田 桥本 石川 前田 藤田 藤原 冈田 后藤 村上 近藤 坂本 远藤 青木 福田 德川 织田 丰臣 武田 宫崎 安倍`)

func (s *scanner) chineseNames() {
	for i := 0; i < len(s.text); i++ {
		start := i
		for isHan(s.at(i)) && !s.is(i, taken) {
			i++
		}
		if i-start >= 2 && !s.listedName(start, i) {
			s.cut(start, i)
			s.markTokens()
		}
	}
	s.dottedNames()
}

// listedName marks a short run that stands where only a name would, after a
// label or in a list of names, even if it is also a word, as 高峰 is.
func (s *scanner) listedName(start, end int) bool {
	text := s.text[start:end]
	if len(text) > 3 || s.at(end) == ':' || lexicon.LoadCharacters().Cost(text[0], lexicon.AsSurname) == 0 || chineseTitles.Has(text[1:]) {
		return false
	}
	before := s.backOver(start, " ")
	listed := s.at(before-1) == '、' && s.afterName(before-1) && (len(text) == 2 || s.at(end) == '、')
	labelled := oneOf(s.at(before-1), ":\t") && chineseLabels.Before(s.text, s.backOver(before-1, " ")) > 0
	return (listed || labelled) && !oneOf(text[len(text)-1], neverInNames) && fitsChineseName(text) && s.claim(start, end, Person)
}

// cut fills s.tokens with the cheapest cut of a run of Chinese characters.
func (s *scanner) cut(start, end int) {
	s.lattice = slices.Grow(s.lattice[:0], end-start+1)[:end-start+1]
	clear(s.lattice)
	run := cutter{s, start, end, lexicon.LoadChinese(), lexicon.LoadCharacters()}
	for i := start; i < end; i++ {
		run.offerWords(i)
		run.offerNames(i)
		run.offerForeignNames(i)
	}
	s.tokens = s.tokens[:0]
	for i := end; i > start; {
		last := s.lattice[i-start]
		s.tokens = append(s.tokens, token{i - int(last.length), i, last.class})
		i -= int(last.length)
	}
	slices.Reverse(s.tokens)
}

// cutter offers the lattice each word that could start at a position.
type cutter struct {
	*scanner
	start, end int
	dictionary lexicon.Chinese
	characters *lexicon.Characters
}

func (c cutter) offer(from, to int, cost lexicon.Cost, class lexicon.Class) {
	for i := from + 1; i < to; i++ {
		if c.is(i, afterGap) && (!c.spacedOut(i-1) || !c.spacedOut(i)) {
			cost += acrossGap
		}
	}
	cost += c.lattice[from-c.start].cost
	if best := &c.lattice[to-c.start]; best.length == 0 || cost < best.cost {
		*best = step{cost, uint8(to - from), class}
	}
}

// spacedOut reports whether the character at i stands alone, as OCR leaves
// them, and as clerks pad a short name.
func (s *scanner) spacedOut(i int) bool { return s.edgeAt(i) && s.edgeAt(i+1) }

// edgeAt reports whether a run of Chinese characters starts or ends at i.
func (s *scanner) edgeAt(i int) bool {
	return s.is(i, afterGap) || !isHan(s.at(i-1)) || !isHan(s.at(i))
}

func (c cutter) offerWords(from int) {
	var key lexicon.Key
	for to := from + 1; to <= min(c.end, from+longestWord); to++ {
		key = key.Add(c.text[to-1])
		cost, class, more := c.dictionary.Word(key)
		switch {
		case class == lexicon.Name:
			c.offerName(from, to, cost)
		case cost > 0 && c.isNameHere(from, to):
			c.offer(from, to, cost, lexicon.Name)
		case cost > 0:
			c.offer(from, to, cost, class)
		case to == from+1:
			c.offer(from, to, unknownCharacter, lexicon.Noun)
		}
		if !more {
			break
		}
	}
}

// isNameHere reports whether a word that could be a name, such as 白雪, has a
// form of address after it.
func (c cutter) isNameHere(from, to int) bool {
	return to-from == 2 && formsOfAddress.At(c.text, to) > 0 && c.characters.Cost(c.text[from], lexicon.AsSurname) > 0 &&
		c.givenCost(from+1, lexicon.AsLast) <= likelyGiven-2 && !notTitled.Has(c.text[from:to])
}

func (c cutter) offerName(from, to int, cost lexicon.Cost) {
	c.offer(from, to, cost-c.support(from, to), lexicon.Name)
}

func (c cutter) offerNames(from int) {
	if cost := c.characters.Cost(c.text[from], lexicon.AsSurname); cost > 0 {
		c.offerGivenNames(from, from+1, cost)
	}
	if compoundSurnames.At(c.text, from) == 2 {
		c.offerGivenNames(from, from+2, compoundSurname)
	}
}

func (c cutter) offerGivenNames(from, given int, surname lexicon.Cost) {
	if given >= c.end || oneOf(c.text[given], neverInNames) {
		return
	}
	c.offerName(from, given+1, surname+nameOfTwo+c.givenCost(given, lexicon.AsLast))
	if given+1 < c.end && !oneOf(c.text[given+1], neverInNames) {
		cost := c.givenCost(given, lexicon.AsMiddle) + c.givenCost(given+1, lexicon.AsLast)
		if c.text[given] == c.text[given+1] { // 婷婷
			cost = min(cost, c.givenCost(given, lexicon.AsLast)+16)
		}
		if known := c.dictionary.GivenName(c.text[given : given+2]); known > 0 {
			cost = min(cost, known)
		}
		c.offerName(from, given+2, surname+nameOfThree+cost)
	}
}

const neverInNames = "的了是在说与及或等被把将对给让也就们去这那吗呢吧请已"

func (c cutter) givenCost(i int, role lexicon.Role) lexicon.Cost {
	if cost := c.characters.Cost(c.text[i], role); cost > 0 {
		return min(cost, unknownGiven)
	}
	return unknownGiven
}

func (c cutter) offerForeignNames(from int) {
	cost := lexicon.Cost(foreignName)
	for to := from + 1; to <= min(c.end, from+longestForeign); to++ {
		syllable := c.characters.Cost(c.text[to-1], lexicon.AsSound)
		if syllable == 0 {
			return
		}
		if cost += syllable + nextSyllable; to-from >= 2 {
			c.offerName(from, to, cost)
		}
	}
}

// markTokens marks the names in the cut, except where they name a company or a place.
func (s *scanner) markTokens() {
	for i, t := range s.tokens {
		switch {
		case t.class != lexicon.Name:
			s.surnameWithTitle(t)
		case s.opensCompany(i):
			s.companies = append(s.companies, mark{start: t.start, end: t.end})
		case i+1 < len(s.tokens) && !s.is(t.end, afterGap) && chineseTitles.At(s.text, t.end) == 0 && placeEndings.Has(s.text[t.end:s.tokens[i+1].end]):
		case chineseTitles.Has(s.text[s.surnameEnd(t.start):t.end]):
			s.claim(t.start, s.surnameEnd(t.start), Person)
		default:
			s.claim(t.start, t.end+regnalNumbers.At(s.text, t.end), Person)
		}
	}
}

func (s *scanner) surnameEnd(start int) int {
	return start + max(1, compoundSurnames.At(s.text, start))
}

// surnameWithTitle marks the surname in 王总, 欧阳老师 and 老李.
func (s *scanner) surnameWithTitle(t token) {
	const commonSurname = 25
	start, end := t.start, s.surnameEnd(t.start)
	surname := lexicon.LoadCharacters().Cost(s.text[start], lexicon.AsSurname)
	if n := chineseTitles.At(s.text, end); n > 0 && t.end <= end+n && (surname > 0 || end-start == 2) && t.class != lexicon.Function {
		if n == 1 && !s.cutAt(end+1) && (surname > commonSurname || !oneOf(s.at(end+1), "和会")) || notTitled.At(s.text, start) > 0 || t.end == end && t.class == lexicon.Verb && surname > commonSurname {
			return
		}
		if word := s.text[start : end+n]; n > 1 || surname <= commonSurname || !isChineseWord(word) {
			s.claim(start, end, Person)
		}
		return
	}
	if familiarPrefixes.At(s.text, start) > 0 && t.end <= start+2 && s.cutAt(start+2) && notTitled.At(s.text, start) == 0 {
		if cost := lexicon.LoadCharacters().Cost(s.at(start+1), lexicon.AsSurname); cost > 0 && cost < commonSurname-2 {
			s.claim(start+1, start+2, Person)
		}
	}
}

// cutAt reports whether a word of the cut ends at i.
func (s *scanner) cutAt(i int) bool {
	_, found := slices.BinarySearchFunc(s.tokens, i, func(t token, i int) int { return t.end - i })
	return found
}

// opensCompany reports whether only words of trade stand between token i and
// an ending such as 有限公司.
func (s *scanner) opensCompany(i int) bool {
	const mostWords = 5
	if s.has(s.tokens[i].end, "(") { // 某某（苏州）有限公司
		closed := s.skip(s.tokens[i].end+1, isHan)
		return s.at(closed) == ')' && closed-s.tokens[i].end <= 4 && (companyEndings.At(s.text, closed+1) > 0 || trades.At(s.text, closed+1) > 0)
	}
	for n, t := range s.tokens[i+1 : min(len(s.tokens), i+1+mostWords)] {
		switch {
		case s.is(t.start, afterGap) && !s.spacedOut(t.start), personAfter.At(s.text, t.start) > 0:
			return false
		case companyEndings.At(s.text, t.start) > 0:
			return companyParts.At(s.text, t.start) == 0
		case n == 0 && trades.At(s.text, t.start) > 0 && !s.edgeAt(t.start) && chineseRolesBefore.Before(s.text, s.tokens[i].start) == 0:
			return true
		case t.class != lexicon.Noun && trades.At(s.text, t.start) == 0:
			return false
		}
	}
	return false
}

// dottedNames joins the parts of names such as 玛丽·居里 and 阿依古丽·买买提,
// also where only one part was recognised.
func (s *scanner) dottedNames() {
	for i := range s.marks {
		m := &s.marks[i]
		if m.kind != Person || m.end == m.start {
			continue
		}
		for s.at(m.start-1) == '·' && s.foreignPart(m.start-2, -1) > 0 {
			m.start -= 1 + s.foreignPart(m.start-2, -1)
		}
		for s.at(m.end) == '·' && s.foreignPart(m.end+1, 1) > 0 {
			m.end += 1 + s.foreignPart(m.end+1, 1)
		}
		s.set(m.start, m.end, taken)
	}
	joined := s.marks[:0]
	for _, m := range s.marks {
		if n := len(joined) - 1; n >= 0 && m.kind == Person && joined[n].kind == Person && joined[n].end == m.start-1 && s.at(m.start-1) == '·' {
			joined[n].end = m.end
			s.set(m.start-1, m.start, taken)
		} else {
			joined = append(joined, m)
		}
	}
	s.marks = joined
}

// foreignPart returns how many unmarked characters, from i in a direction, could be part of a name.
func (s *scanner) foreignPart(i, direction int) int {
	n := 0
	for ; n < longestForeign && isHan(s.at(i)) && !s.is(i, taken); n, i = n+1, i+direction {
		// Any two characters will do for a part, and a third at the end of the run.
		short := (n < 2 && direction > 0 || n < 3 && !isHan(s.at(i+direction*(3-n)))) && !oneOf(s.text[i], neverInNames)
		if lexicon.LoadCharacters().Cost(s.text[i], lexicon.AsSound) == 0 && !short {
			break
		}
	}
	return n
}

// isChineseWord reports whether text is a word that is in fair use, other than a name.
func isChineseWord(text []rune) bool {
	const rare = 58
	cost, class, _ := lexicon.LoadChinese().Word(lexicon.KeyOf(text))
	return cost > 0 && cost < rare && class != lexicon.Name
}

// fitsChineseName judges a cell under a name header.
func fitsChineseName(text []rune) bool {
	if len(text) < 2 || len(text) > 4 || notNames.At(text, 0) > 0 || notNames.Before(text, len(text)) > 0 {
		return false
	}
	characters := lexicon.LoadCharacters()
	surname := characters.Cost(text[0], lexicon.AsSurname)
	if len(text) == 4 {
		return compoundSurnames.At(text, 0) > 0 || !isChineseWord(text[:2]) && !isChineseWord(text[2:]) && !isChineseWord(text)
	}
	last := characters.Cost(text[len(text)-1], lexicon.AsLast)
	return !isChineseWord(text) || surname > 0 && last > 0 && last <= likelyGiven
}
