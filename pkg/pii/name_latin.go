package pii

import "docsluice/pkg/pii/internal/lexicon"

// A name in Latin letters is a stretch of words that could each be part of one.
// Each word and each cue around the stretch adds points; enough points make a name.
const (
	enough      = 4
	longestName = 6 // words
)

var (
	honorifics = lexicon.NewSet(`mr mrs ms miss mx dr prof professor doctor sir dame madam madame mme herr frau rev judge justice president senator
		governor minister secretary mayor captain colonel sergeant officer lord lady king queen prince princess sheikh imam prophet uncle aunt coach nurse`)
	// nameLabels all but promise that a name follows.
	nameLabels = lexicon.NewSet(`name: name_is name's named name? surname: attn attn: attn. attention: /s/ by: contact: signed: signature: signed_by prepared_by approved_by reviewed_by
		checked_by submitted_by written_by directed_by represented_by witness: author: owner: employee: patient: applicant: candidate: attendees: present: apologies: chair: from: to: cc:
		dear call_me calls_me known_as regards, sincerely, thanks, cheers, best, faithfully, @ 姓名: 联系人: 负责人:`)
	cuesBefore = lexicon.NewSet(`hi hello hey thanks thank thank_you by with ask asked tell told call called email contact meet met cc ping welcome i'm i_am this_is said says starring featuring
		manager director ceo cfo cto chairman colleague assistant engineer accountant attorney lawyer counsel adviser advisor analyst spokesman leader chief head founder author writer
		singer songwriter player actor producer wife husband son daughter brother sister mother father friend partner kid child boss employee patient customer action: name`)
	cuesAfter = lexicon.NewSet(`said says told asked wrote writes added replied explained noted agreed confirmed reported presented joined signed approved thinks wants knows lives lived works worked
		who was_born died began spent shouted called sent has had will_send to_send to_review to_follow to_confirm to_update to_prepare to_check and_i and_his and_her 's jr sr phd md esq`)
	pronouns = lexicon.NewSet(`he she him his her himself herself`)
	// placeCues come before places and things more than before people.
	placeCues = lexicon.NewSet(`in at the a an near into our your their its on via using new san los las santa saint st. fort port lake mount north south east west`)
	particles = lexicon.NewSet(`van von der den de del della di da dos du la le bin ibn binti al el ter ten y`)
	// companyWords end the name of a company, an institution or a place.
	companyWords = lexicon.NewSet(`inc incorporated ltd limited llc llp lp plc corp corporation co company gmbh ag sa bv nv pty pte sarl srl spa ab oy kg group holdings holding partners associates
		sons brothers bank capital investments securities advisors management realty resources products brands research ventures fund trust insurance financial technologies technology tech systems solutions services software labs laboratories industries industrial international global
		enterprises logistics trading consulting engineering electronics electric manufacturing equipment machinery instruments materials pharmaceuticals pharma energy media networks communications
		motors airlines foods supply supplies freight shipping construction properties studio studios university college school institute academy hospital clinic foundation association society
		hotel center centre airport station county city street road avenue boulevard square plaza tower building river valley island islands bay beach act award prize`)
	jurisdictions = lexicon.NewSet(`state_of commonwealth_of laws_of province_of county_of city_of district_of courts_of`)
	legalForms    = lexicon.NewSet(`inc incorporated ltd limited llc llp lp l.p. l.l.c. plc corp corporation co gmbh ag s.a. n.v. b.v.`)
)

func (s *scanner) latinNames() {
	s.readWords()
	s.latinCompanies()
	for i := 0; i < len(s.words); {
		i += max(1, s.nameFrom(i))
	}
}

// joined reports whether word i follows the one before it as the words of a name do.
func (s *scanner) joined(i int) bool {
	if i <= 0 || i >= len(s.words) {
		return false
	}
	previous, start := s.words[i-1], s.words[i].start
	switch start - previous.end {
	case 0:
		return true
	case 1:
		return oneOf(s.text[start-1], " -_.") && !s.is(start-1, wide)
	case 2:
		return previous.len() == 1 && s.has(previous.end, ". ")
	}
	return false
}

// latinCompanies flags the capitalised words that lead up to Ltd, Bank or the like,
// and the place in "the State of Washington".
func (s *scanner) latinCompanies() {
	const mostWords = 6
	for i, w := range s.words {
		if w.shape != lowerCase && jurisdictions.Before(s.text, w.start-1) > 0 {
			s.set(w.start, w.end, kept)
			s.companies = append(s.companies, mark{start: w.start, end: w.end})
		}
		if w.shape == lowerCase && legalForms.At(s.text, w.start) == 0 || !companyWords.Has(s.letters(w)) && legalForms.At(s.text, w.start) == 0 {
			continue
		}
		first := i
		for first > 0 && i-first < mostWords && s.words[first-1].shape != lowerCase && s.joinedInCompany(first) {
			first--
		}
		// In "Jane Doe Acme Ltd" and "Mr Doe Acme Ltd", the person comes first.
		if honorifics.Has(s.letters(s.words[first])) && i-first > 2 {
			first += 2
		} else if i-first >= 3 && s.words[first].use.Is(lexicon.Given) && s.points(s.words[first])+s.points(s.words[first+1]) > enough+2 && !s.words[first+2].isWord() {
			first += 2
		}
		if first < i {
			s.set(s.words[first].start, w.end, kept)
			s.companies = append(s.companies, mark{start: s.words[first].start, end: w.end})
		}
	}
}

func (s *scanner) joinedInCompany(i int) bool {
	between := s.words[i-1].end
	switch s.words[i].start - between {
	case 1:
		return oneOf(s.text[between], " -&") && !s.is(between, wide)
	case 2:
		return s.has(between, ", ") && legalForms.At(s.text, s.words[i].start) > 0 || s.has(between, " (") || s.has(between, ") ") || s.joined(i)
	}
	return s.words[i].start-between == 3 && s.has(between, " & ")
}

// points says how much a word by itself looks like a name.
func (s *scanner) points(w word) int {
	frequent := w.use.Is(lexicon.Frequent)
	switch {
	case w.len() == 1:
		return 1
	case w.use == 0 && s.isCoined(w):
		return 0
	case w.use == 0 && s.foreignScript(w), w.use == 0 && w.shape == allCapitals && w.len() <= 4:
		return 1
	case w.use == 0 && (s.soundsLikeName(w) || s.isJoinedPinyinName(w)):
		return enough
	case w.use == 0:
		return 2
	case !w.isName():
		return 0
	case w.use.Is(lexicon.Ordinary) && w.use.Is(lexicon.Popular):
		return 2
	case w.use.Is(lexicon.Ordinary):
		return 1
	case w.use.Is(lexicon.Place) && !w.use.Is(lexicon.Popular), w.use.Is(lexicon.Rare) && !frequent, w.len() == 2 && !frequent:
		return 2
	case w.use.Is(lexicon.Popular):
		return enough + 1
	}
	return enough
}

// nameFrom marks the name that starts with word i, if one does, and returns
// how many words it has.
func (s *scanner) nameFrom(i int) int {
	first := s.words[i]
	if s.is(first.start, kept) || first.use == lexicon.Ordinary && first.shape == lowerCase {
		return 0
	}
	before := s.cueBefore(first)
	if honorifics.Has(s.letters(first)) && s.words[min(i+1, len(s.words)-1)].start <= first.end+2 && before < enough {
		return 0
	}
	n, points := s.stretch(i, before)
	if n == 0 {
		return 0
	}
	last := s.words[i+n-1]
	if s.inCode(first.start, last.end, n) {
		return 0
	}
	if n == 1 && s.isInverted(i) {
		n, points = 2, enough
	} else if n == 1 {
		points = s.pointsAlone(i, points, before)
	}
	if points+before+s.cueAfter(i+n-1) < enough {
		return 0
	}
	if s.claim(first.start, s.words[i+n-1].end, Person) {
		s.marks[len(s.marks)-1].doubtful = n == 1 && before < enough
	}
	return n
}

// stretch returns how many words from i on could make a name, and their points.
func (s *scanner) stretch(i, before int) (n, points int) {
	if s.joined(i+1) && !s.is(s.words[i+1].start, kept) && s.isPinyinName(s.words[i], s.words[i+1]) {
		n, points = 2, enough+2
	} else if s.opens(i, before) {
		n, points = 1, s.points(s.words[i])
	} else {
		return 0, 0
	}
	for tried := n; tried < longestName && s.joined(i+tried) && s.extends(i, i+tried, points+before); tried++ {
		w := s.words[i+tried]
		if w.len() > 1 && (w.shape != lowerCase || !particles.Has(s.letters(w))) {
			points += max(1, s.points(w)) + tried - n
			n = tried + 1
		}
	}
	if n == 1 && s.words[i].len() == 1 {
		return 0, 0
	}
	if first := s.words[i]; n > 1 && first.shape == lowerCase && !first.use.Is(lexicon.Given) && !s.soundsLikeName(s.words[i+n-1]) && !s.isPinyinName(first, s.words[i+1]) {
		points = min(points, enough-1)
	} else if n > 1 && first.use.Is(lexicon.Popular) && s.words[i+n-1].use.Is(lexicon.Surname) {
		points++
	} else if n == 2 && first.shape == capitalised && first.use.Is(lexicon.Given) && s.words[i+1].use.Is(lexicon.Frequent) {
		points += 2
	}
	return n, points
}

// opens reports whether word i could be the first of a name.
func (s *scanner) opens(i, before int) bool {
	w := s.words[i]
	switch {
	case w.len() == 1:
		return w.shape == initial && s.at(w.end) == '.' && s.at(w.start-1) != '.' && !s.numbersASection(w)
	case w.shape == lowerCase:
		return !w.use.Is(lexicon.Ordinary) && (w.isName() || w.use == 0) || w.use.Is(lexicon.Frequent) && s.joined(i+1) && s.points(s.words[i+1]) >= enough && s.words[i+1].use.Is(lexicon.Surname)
	case before > enough: // after Mr, any capitalised word will do
		return !companyWords.Has(s.letters(w)) && !honorifics.Has(s.letters(w)) && !smallWords.Has(s.letters(w)) || pinyinSurnames.Has(s.letters(w))
	}
	return s.points(w) > 0 || before == enough && !w.use.Is(lexicon.Ordinary|lexicon.Proper|lexicon.Rare)
}

var sectionWords = lexicon.NewSet(`exhibit schedule annex appendix section part party plan class type grade series option attachment vitamin`)

// numbersASection reports whether a letter numbers an item, as in "A. Definitions".
func (s *scanner) numbersASection(w word) bool {
	return sectionWords.Before(s.text, s.backOver(w.start, " ")) > 0
}

// extends reports whether word j could go on the name that starts with word i
// and has gathered so many points.
func (s *scanner) extends(i, j, points int) bool {
	first, previous, w := s.words[i], s.words[j-1], s.words[j]
	letters := s.letters(w)
	switch {
	case s.is(w.start, kept), s.at(w.end) == ':' && w.isWord():
		return false
	case s.at(w.start-1) == '.' && previous.len() > 1 && (first.shape != lowerCase || !w.isName() || w.len() <= 3):
		return false
	case w.len() == 1:
		return w.shape == initial || first.shape == lowerCase
	case particles.Has(letters):
		return true
	case w.shape == lowerCase && first.shape != lowerCase:
		return s.at(w.start-1) == '-' && isPinyin(letters) && !w.isWord() // Xiao-ming
	case w.shape == lowerCase:
		return !w.isWord() && (w.isName() || w.use == 0 && w.len() > 3) ||
			w.use.Is(lexicon.Surname) && w.use.Is(lexicon.Frequent) && first.use.Is(lexicon.Frequent) && !first.use.Is(lexicon.Ordinary) && j-i <= 2
	case w.use == 0:
		return (w.shape != allCapitals || w.len() > 3 || first.shape == allCapitals) && (w.len() == 2 || !s.isCoined(w))
	case w.isName():
		return !w.use.Is(lexicon.Ordinary) || w.use.Is(lexicon.Surname|lexicon.Frequent) || j == i+1 && points >= enough
	case w.use.Is(lexicon.Ordinary):
		// An everyday word is a surname only between a sure given name and the end.
		sure := previous.use.Is(lexicon.Given) && !previous.isWord() && j == i+1 || previous.len() == 1 && j > i+1
		return sure && w.shape == first.shape && !notSurnames.Has(letters) && !smallWords.Has(letters) && (!s.joined(j+1) || s.words[j+1].shape == lowerCase) && w.shape != allCapitals
	}
	return points >= enough && (j == i+1 || previous.len() == 1 || particles.Has(s.letters(previous))) && !notSurnames.Has(letters) && !w.use.Is(lexicon.Proper)
}

// notSurnames are capitalised words that often follow a given name.
var notSurnames = lexicon.NewSet(`the and for from with is was has will said please thanks resume contract agreement invoice report review offer letter notes minutes
	manager director president engineer sales finance phone email mobile tel title address subject sent signed draft final copy team office street road room suite apt`)

// inCode reports whether a stretch is part of a URL, a path or an identifier.
func (s *scanner) inCode(start, end, words int) bool {
	before, after := s.at(start-1), s.at(end)
	if s.is(start-1, taken) || s.is(end, taken) {
		return false
	}
	return words == 1 && (isDigit(before) || isDigit(after) || oneOf(after, "=") || before == '.' && isAlnum(s.at(start-2)) && !s.is(start, upper) || after == '\'' && s.at(end+1) == 't') ||
		after == '.' && topDomains.At(s.text, end+1) > 0
}

// pointsAlone corrects the points of a name of one word, word i.
func (s *scanner) pointsAlone(i, points, before int) int {
	w := s.words[i]
	if before > enough {
		return points
	}
	switch w.shape {
	case lowerCase:
		amidChinese := isHan(s.at(w.start-1)) || isHan(s.at(w.end))
		if !w.use.Is(lexicon.Given) && !s.isJoinedPinyinName(w) && !amidChinese || w.isWord() || w.len() <= 3 {
			return min(points, 1) - 1
		}
		if !w.use.Is(lexicon.Popular) && !amidChinese {
			points--
		}
	case allCapitals:
		if points--; w.len() <= 3 || w.isWord() {
			points -= 2
		}
	}
	if w.isWord() && w.use.Is(lexicon.Popular) && !s.opensSentence(w.start) && !notAlone.Has(s.letters(w)) {
		points += 2
	}
	// One word of a longer title, such as "Bill of Lading" or "Grace Period".
	if s.joined(i+1) && s.words[i+1].shape != lowerCase && s.words[i+1].len() > 1 || s.joined(i) && s.words[i-1].shape != lowerCase && !s.opensSentence(s.words[i-1].start) && before == 0 && w.isWord() || w.isWord() && s.has(w.end, " of ") {
		if points--; w.isWord() {
			points -= 2
		}
	}
	if placeCues.Before(s.text, s.backOver(w.start, " ")) > 0 && (w.isWord() || w.use.Is(lexicon.Place) || !w.isName() && !s.soundsLikeName(w)) {
		points -= 2
	}
	if notAlone.Has(s.letters(w)) || s.at(w.start-1) == '"' && s.at(s.backOver(w.start-1, " ")-1) == '(' {
		points -= 2 // a month, or a defined term
	}
	return points
}

func (s *scanner) opensSentence(i int) bool {
	r := s.at(s.backOver(s.backOver(i, `"(`), " ") - 1)
	return !isLetter(r) && r != ',' && !isHan(r)
}

// cueBefore returns the points for what stands before a word: more than enough
// for a title such as Mr, enough for a label, and less for a hint.
func (s *scanner) cueBefore(w word) int {
	i := s.backOver(s.backOver(s.backOver(w.start, " "), "\n"), " ")
	title := s.backOver(i, ".")
	if n := honorifics.Before(s.text, title); n > 0 && s.at(i) != '\n' {
		switch short := n <= 4 && s.at(title-1) != 'g' && s.at(title-1) != 'd'; {
		case short && (w.shape != lowerCase || !w.isWord()) && (s.at(title-1) != 's' || n != 2 || !s.is(title-1, upper) || w.shape == allCapitals):
			return enough + 1
		case title == i && w.shape != lowerCase && (w.isName() || !w.isWord()):
			return enough - 1
		}
	}
	switch {
	case (nameLabels.Before(s.text, i) > 0 || i == 0 && s.nameIsDue) && !w.use.Is(lexicon.Place):
		if w.shape == lowerCase || w.isWord() && !w.use.Is(lexicon.Frequent) {
			return 2
		}
		return enough - 1
	case cuesBefore.Before(s.text, s.backOver(i, ",")) > 0, s.listedAfterName(i):
		return 2
	}
	return 0
}

var listJoints = lexicon.NewSet(`, ; 、 / & and or ,_and`)

func (s *scanner) listedAfterName(i int) bool {
	n := listJoints.Before(s.text, i)
	return n > 0 && s.afterName(s.backOver(i-n, " "))
}

// cueAfter returns the points for what follows word i.
func (s *scanner) cueAfter(i int) int {
	const pronounReach = 12 // words
	w := s.words[i]
	next := s.over(s.over(w.end, ","), " ")
	if w.shape == lowerCase {
		return 0
	}
	if cuesAfter.At(s.text, next) > 0 && (!w.isWord() || w.use.Is(lexicon.Frequent)) || s.is(s.over(next, "<("), taken) && !w.isWord() {
		return 2
	}
	if w.isWord() || w.use.Is(lexicon.Place) {
		return 0
	}
	if n := listJoints.At(s.text, s.over(w.end, " ")); n > 0 && i+1 < len(s.words) {
		j := i + 1
		if s.words[j].shape == lowerCase && j+1 < len(s.words) {
			j++
		}
		if other := s.words[j]; other.start-w.end <= n+2 && other.shape == w.shape && s.points(other) >= enough {
			return 2
		}
	}
	for _, later := range s.words[i+1 : min(len(s.words), i+1+pronounReach)] {
		if pronouns.Has(s.letters(later)) {
			return 2
		}
	}
	return 0
}

// isInverted reports whether word i and the next fill a cell as "Smith, John" does.
func (s *scanner) isInverted(i int) bool {
	if i+1 == len(s.words) {
		return false
	}
	surname, given := s.words[i], s.words[i+1]
	return given.start == surname.end+2 && s.has(surname.end, ", ") && given.use.Is(lexicon.Given) && !given.use.Is(lexicon.Place) &&
		(!surname.isWord() || surname.use.Is(lexicon.Surname)) &&
		isBreak(s.at(s.backOver(surname.start, " ")-1)) && isBreak(s.at(s.over(given.end, " ")))
}
