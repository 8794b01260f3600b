package evidence

import (
	"slices"
	"strings"

	"docsluice/pkg/ask/prose"
	"docsluice/pkg/index/term"
)

// SameThing reports whether two statements speak of one thing in one period.
func (s Statement) SameThing(other Statement) bool {
	if s.scope.differs(other.scope) || s.scope.narrowed != other.scope.narrowed {
		return false
	}
	// A document that gives two values mostly means two things, unless it uses
	// the same words for both.
	return s.Document != other.Document || slices.Equal(s.rest, other.rest) && s.Sentence.Header == nil
}

// Contradicts reports whether two statements can't both be true.
func (s Statement) Contradicts(other Statement) bool {
	switch {
	case !s.SameThing(other):
		return false
	case len(s.Values) == 0 || len(other.Values) == 0:
		return len(s.Values) == len(other.Values) && s.Negative != other.Negative
	case !s.Values[0].Comparable(other.Values[0]) || s.Negative && other.Negative:
		return false
	}
	return agree(s.Values, other.Values) == (s.Negative != other.Negative)
}

// Supports reports whether two statements give the same answer.
func (s Statement) Supports(other Statement) bool {
	if !s.SameThing(other) || s.Negative != other.Negative {
		return false
	}
	if len(s.Values) > 0 || len(other.Values) > 0 {
		return agree(s.Values, other.Values)
	}
	return s.yesNo || likeness(s.rest, other.rest) >= 0.5
}

// Copies reports whether two statements are one text: the same sentence, lightly
// edited at most, or the same answer in documents that are mostly the same.
func (s Statement) Copies(other Statement) bool {
	if s.Negative != other.Negative || len(s.Values) > 0 && len(other.Values) > 0 && !agree(s.Values, other.Values) || s.scope.differs(other.scope) {
		return false
	}
	a, b := shingles(s.Sentence), shingles(other.Sentence)
	// Two honest writers may hit on nearly the same short sentence. What gives a
	// copy away is the words that the question didn't call for.
	if slices.Equal(a, b) || likeness(a, b) >= 0.75 && min(len(s.rest), len(other.rest)) >= 1 && likeness(s.rest, other.rest) >= 0.5 || min(len(s.rest), len(other.rest)) >= 3 && likeness(s.rest, other.rest) >= 0.75 {
		return true
	}
	a, b = shingles(s.around()...), shingles(other.around()...)
	return min(len(a), len(b)) >= 15 && likeness(a, b) >= 0.6
}

// around returns the statement's sentence with its neighbours.
func (s Statement) around() []*prose.Sentence {
	return s.Document.Sentences[max(0, s.Sentence.Index-2):min(s.Sentence.Index+3, len(s.Document.Sentences))]
}

// shingles returns each two neighbouring words or Chinese characters.
func shingles(sentences ...*prose.Sentence) (all []string) {
	for _, s := range sentences {
		before := ""
		for _, w := range s.Words() {
			pieces := []string{w.Key}
			if w.Han {
				pieces = strings.Split(w.Text, "")
			}
			for _, piece := range pieces {
				all, before = append(all, before+" "+piece), piece
			}
		}
	}
	return all
}

// likeness returns the share of the shorter list that is in the longer.
func likeness(a, b []string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	shared := 0
	for _, x := range a {
		if slices.Contains(b, x) {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(a)))
}

// Terms returns the index terms of the statement's sentence, by which its copies
// can be left out of a search.
func (s Statement) Terms() []string { return term.Of(s.Sentence.Written) }
