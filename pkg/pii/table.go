package pii

import (
	"slices"
	"unicode"

	"docsluice/pkg/pii/internal/lexicon"
)

// cell is a cell of a table row, without the spaces, quotes or stars around it.
type cell struct {
	start, end int
	header     label // what its column holds
	beside     label // what an earlier cell of its row says it holds
}

// headers holds the latest header row of each table. Table 0 is whatever rows
// stand in plain text, parted by tabs, bars, commas or semicolons.
type headers map[int][]label

// readTable finds the cells of the loaded text and gives each its label.
func (s *scanner) readTable(tables *headers, table int) {
	for start := 0; start <= len(s.text); start++ {
		end := len(s.text)
		if table == 0 {
			end = s.skip(start, func(r rune) bool { return r != '\n' })
		}
		if table == 0 && (*tables)[0] != nil {
			end = s.quotedRowEnd(start, end)
		}
		first := len(s.cells)
		if table == 0 && s.over(start, " ") >= end { // a blank line does not end a table
			start = end
			continue
		}
		separator := '\t'
		if table == 0 {
			separator = s.separatorOf(start, end)
		}
		s.splitRow(start, end, separator)
		row := s.cells[first:]
		if above := (*tables)[0]; table == 0 && (len(row) == 1 || oneOf(separator, ",;") && !s.isCommaRow(row, above)) {
			s.cells = s.cells[:first]
			delete(*tables, 0)
		} else if labels := s.labelRow(row, (*tables)[table]); labels != nil {
			if *tables == nil {
				*tables = headers{}
			}
			(*tables)[table] = labels
		}
		start = end
	}
}

// quotedRowEnd returns the end of a row of CSV whose first line ends at end:
// later, if a quoted cell holds line breaks.
func (s *scanner) quotedRowEnd(start, end int) int {
	const longestCell = 400
	if s.count(start, end, func(r rune) bool { return r == '"' })%2 == 0 {
		return end
	}
	n := slices.Index(s.text[end:min(len(s.text), end+longestCell)], '"')
	if after := s.at(end + n + 1); n < 0 || !isBreak(after) && !oneOf(after, ",;") {
		return end
	}
	return s.skip(end+n, func(r rune) bool { return r != '\n' })
}

// separatorOf returns what would part the cells of a line of plain text.
func (s *scanner) separatorOf(start, end int) rune {
	for _, separator := range "\t|" {
		if slices.Contains(s.text[start:end], separator) {
			return separator
		}
	}
	if s.count(start, end, func(r rune) bool { return r == ';' }) >= 2 {
		return ';'
	}
	return ','
}

// isCommaRow tells pasted CSV from prose: it has as many cells as the header
// above it, or it is short words of which one is a label and nothing more.
func (s *scanner) isCommaRow(row []cell, above []label) bool {
	const longestHeading = 20
	if len(row) == len(above) {
		return true
	}
	labelled := false
	for _, c := range row {
		if c.end-c.start > longestHeading || s.count(c.start, c.end, isDigit) > 0 {
			return false
		}
		_, n := s.labelEndingAt(c.end)
		labelled = labelled || n > 0 && n == c.end-c.start
	}
	return labelled
}

func (s *scanner) splitRow(start, end int, separator rune) {
	wrapping := func(r rune) bool { return r == ' ' || r == '"' || r == '*' }
	quoted := false
	for i := start; i <= end; i++ {
		if i == end || s.text[i] == separator && !quoted {
			from := min(s.skip(start, wrapping), i)
			s.cells = append(s.cells, cell{start: from, end: max(from, s.skipBack(i, wrapping))})
			start = i + 1
		} else if s.text[i] == '"' && separator != '\t' {
			quoted = !quoted
		}
	}
}

// labelRow labels the cells of a row. If the row is itself a header, it returns
// the labels for the rows below.
func (s *scanner) labelRow(row []cell, above []label) []label {
	own := make([]label, len(row))
	labels, values, filled := 0, 0, 0
	for i, c := range row {
		if c.start == c.end {
			continue
		}
		filled++
		if own[i] = s.cellLabel(c); own[i] != noLabel {
			labels++
		} else if s.isFigureCell(c) && !s.isPeriod(c) || i > 0 && own[i-1] == nameLabel && s.isLikelyName(c) {
			values++
		}
	}
	// Under a header, a row is a new header only if it is mostly labels: a cell
	// such as "Service fee" is no reason to forget the old one.
	if labels > 0 && values == 0 && (above == nil || labels >= 2 && labels*2 >= filled) {
		return own
	}
	beside := noLabel
	for i := range row {
		if i < len(above) {
			row[i].header = above[i]
		}
		row[i].beside = beside
		if own[i] != noLabel || beside != moneyLabel { // a total's label speaks for its whole row
			beside = own[i]
		}
	}
	return nil
}

var (
	// thingWords turn "name" into the name of something else.
	thingWords = lexicon.NewSet(`product item company file project part service vendor supplier bank host field task sheet model brand document
		business department course event server device column table package plan trade entity`)
	currencyHeaders = lexicon.NewSet(currencyCodes + `$ ¥ € £ 元) 万元 美元`)
	// moneyEndings end many headers of money columns: 安装费, 应收款, 到岸价.
	moneyEndings = "费款价额薪奖"
)

// cellLabel returns what a short cell would say as a header. The last label in
// it decides, so "Tax rate" is a rate and "Invoice total" is money.
func (s *scanner) cellLabel(c cell) label {
	const longest = 40
	if c.end-c.start > longest || s.count(c.start, c.end, isHan) > longest/3 || s.count(c.start, c.end, isDigit) > 4 {
		return noLabel
	}
	for i := c.end; i > c.start; i-- {
		l, n := s.labelEndingAt(i)
		rest := s.at(s.over(i, " "))
		switch {
		case l == nameLabel && (i < c.end && !oneOf(rest, "(:/*") || thingWords.Before(s.text, s.backOver(i-n, " _")) > 0):
			return noLabel
		case l != noLabel && (l != measureLabel || s.text[i-1] != '%' || i-1 == c.start || !isDigit(s.text[i-2])):
			return l
		case currencyHeaders.Before(s.text, i) > 0 && s.count(c.start, c.end, isDigit) == 0, oneOf(s.text[i-1], moneyEndings) && !isHan(rest):
			return moneyLabel
		}
	}
	return noLabel
}

func (s *scanner) isFigureCell(c cell) bool {
	inFigure := func(r rune) bool { return isDigit(r) || oneOf(r, ",.' -+()") }
	if e := s.skipBack(c.end, isDigit) - len("e+"); e > c.start && s.has(e, "e+") { // as a narrow column shows a large sum
		c.end = e
	}
	return s.count(c.start, c.end, inFigure) == c.end-c.start && s.count(c.start, c.end, isDigit) > 0
}

// isPeriod reports whether a cell is a year, which may head a column.
func (s *scanner) isPeriod(c cell) bool { return c.end-c.start == 4 && s.has(c.start, "20") }

// headerAt returns the label of the column in which position i stands.
func (s *scanner) headerAt(i int) label {
	n, _ := slices.BinarySearchFunc(s.cells, i, func(c cell, i int) int { return c.end - 1 - i })
	if n < len(s.cells) && s.cells[n].start <= i {
		return s.cells[n].header
	}
	return noLabel
}

// columns marks whole cells by what their header, or the cell before, says.
func (s *scanner) columns() {
	for _, c := range s.cells {
		l := c.header
		if l == noLabel && !oneOf(s.at(s.backOver(c.start, " ")-1), ",;") {
			l = c.beside
		}
		if c.start == c.end || s.any(c.start, c.end, taken) {
			continue
		}
		switch {
		case l == moneyLabel && s.isFigureCell(c) && !s.isDateCell(c):
			s.claim(c.start, c.end, Amount)
		case l == nameLabel && s.fitsNameColumn(c):
			s.claim(c.start, c.end, Person)
		case c.header == nameLabel:
			s.namesInCell(c)
		case l == addressLabel && c.end-c.start >= 6 && s.cellLabel(c) == noLabel && s.count(c.start, c.end, isDigit) > 0 && !s.has(c.start, "0x"):
			s.claim(c.start, c.end, Address)
		case c.header == secretLabel && c.end-c.start >= 4 && s.count(c.start, c.end, isPasswordChar) == c.end-c.start:
			s.claim(c.start, c.end, Secret)
		}
	}
}

// namesInCell marks the names in a cell such as 高兴（销售） or 高兴、平安.
func (s *scanner) namesInCell(c cell) {
	for start := c.start; start < c.end; {
		end := min(s.skip(start, isHan), c.end)
		if !fitsChineseName(s.text[start:end]) || !s.claim(start, end, Person) || !oneOf(s.at(end), "、/,") {
			return
		}
		start = s.over(end+1, " ")
	}
}

func (s *scanner) isDateCell(c cell) bool {
	if s.count(c.start+1, c.end, func(r rune) bool { return r == '-' }) > 0 {
		return true
	}
	first := s.skip(c.start, isDigit) // 16.09.2018, unlike 1.200.000
	second := s.skip(first+1, isDigit)
	return s.at(first) == '.' && s.at(second) == '.' && second-first <= 3
}

// isLikelyName reports whether a cell would pass for a name without any header.
func (s *scanner) isLikelyName(c cell) bool {
	return IsName(s.source[s.offset[c.start]:s.span(mark{start: c.start, end: c.end}).End])
}

// fitsNameColumn is lenient: under a name header, anything short that is not
// made of ordinary words is a name.
func (s *scanner) fitsNameColumn(c cell) bool {
	text := s.text[c.start:c.end]
	if s.count(c.start, c.end, isHan) == len(text) {
		return fitsChineseName(text)
	}
	unlisted := func(r rune) bool { return unicode.Is(unicode.Lo, r) && !isHan(r) } // kana, Hangul, Arabic, Thai
	if len(text) <= 30 && slices.ContainsFunc(text, unlisted) {
		return true
	}
	inName := func(r rune) bool { return isLetter(r) || oneOf(r, " .,'-") }
	if len(text) > 40 || s.count(c.start, c.end, inName) < len(text) {
		return false
	}
	words, names, others := 0, 0, 0
	for i := c.start; i < c.end; i++ {
		start := i
		if i = s.skip(i, isLetter); i-start < 2 {
			continue
		}
		words++
		switch use := lexicon.English(s.text[start:i]); {
		case companyWords.Has(s.text[start:i]):
			return false
		case use.Is(lexicon.Given|lexicon.Surname) && (use.Is(lexicon.Frequent) || !use.Is(lexicon.Ordinary)), use == 0, pinyinSurnames.Has(s.text[start:i]):
			names++
		case use.Is(lexicon.Ordinary | lexicon.Proper):
			others++
		}
	}
	return words <= 5 && names > 0 && names >= others
}
