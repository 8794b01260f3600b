// Package pii finds personal data and amounts of money in Chinese and English text.
package pii

import (
	"regexp"
	"sync"

	"docsluice/pkg/document"
)

// Kind says what a span holds. It is the word in the span's placeholder.
type Kind string

// The kinds.
const (
	Person     Kind = "PERSON"
	Address    Kind = "ADDRESS"
	Phone      Kind = "PHONE"
	Email      Kind = "EMAIL"
	NationalID Kind = "NATIONAL_ID" // resident IDs, passports and social security numbers
	BankCard   Kind = "BANK_CARD"   // cards and account numbers
	IBAN       Kind = "IBAN"
	IP         Kind = "IP"
	Plate      Kind = "PLATE"
	Secret     Kind = "SECRET" // keys, tokens and passwords
	Amount     Kind = "AMOUNT" // with its currency sign or word
)

// Valid reports whether k is one of the kinds.
func (k Kind) Valid() bool {
	switch k {
	case Person, Address, Phone, Email, NationalID, BankCard, IBAN, IP, Plate, Secret, Amount:
		return true
	}
	return false
}

// Span is a stretch of a text, in byte offsets.
type Span struct {
	Start, End int
	Kind       Kind
}

var first = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\w.+-]+@[\w-]+(?:\.[\w-]+)+)|(\b1[3-9]\d{9}\b)|(\b\d{17}[\dXx]\b)|([¥$]\d[\d,]*(?:\.\d+)?|\d[\d,.]*万?元)`)
})

// Find returns everything that is to be masked, sorted and without overlaps.
func Find(text string) []Span {
	var spans []Span
	for _, m := range first().FindAllStringSubmatchIndex(text, -1) {
		for i, kind := range []Kind{Email, Phone, NationalID, Amount} {
			if m[2+2*i] >= 0 {
				spans = append(spans, Span{m[0], m[1], kind})
			}
		}
	}
	return spans
}

// FindAll is Find for the passages of one session.
func FindAll(passages []document.Passage) [][]Span {
	all := make([][]Span, len(passages))
	for i, p := range passages {
		all[i] = Find(p.Text)
	}
	return all
}

// Identifiers returns what is certain without context.
func Identifiers(text string) []Span {
	var spans []Span
	for _, s := range Find(text) {
		if s.Kind != Amount {
			spans = append(spans, s)
		}
	}
	return spans
}

var firstName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[王李张刘陈杨黄赵吴周]\p{Han}{1,2}|[A-Z][a-z]+ [A-Z][a-z]+)$`)
})

// Names returns the names of people.
func Names(text string) []Span {
	if IsName(text) {
		return []Span{{0, len(text), Person}}
	}
	return nil
}

// IsName reports whether a table cell holds a person's name and nothing else.
func IsName(cell string) bool { return firstName().MatchString(cell) }
