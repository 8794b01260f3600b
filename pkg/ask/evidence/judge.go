package evidence

import (
	"cmp"
	"slices"
	"strings"

	"docsluice/pkg/ask/lexicon"
	"docsluice/pkg/ask/prose"
	"docsluice/pkg/ask/question"
	"docsluice/pkg/ask/value"
)

// The share of a question's meaning that a statement must take up. A value of
// the right kind is evidence in itself, so less is needed with one.
const (
	enoughWithValue = 0.5
	enoughInWords   = 0.62
)

// candidate is a sentence on its way to being a statement.
type candidate struct {
	*prose.Sentence
	// first is the earliest sentence that it leans on.
	first int
	// near is its credit with that of the sentences and heading that it leans on.
	near   []float64
	clause prose.Span
	values []value.Value
}

// judge decides whether a sentence answers the question.
func (r *reader) judge(s *prose.Sentence) (Statement, bool) {
	c := candidate{Sentence: s, first: s.Index, near: slices.Clone(r.credit[s.Index])}
	r.choose(&c)
	if len(r.plan.Wants) > 0 && len(c.values) == 0 && !r.otherKind(&c) {
		return Statement{}, false
	}
	r.lean(&c)
	st := Statement{Document: r.doc, Sentence: s, Values: c.values, Coverage: r.coverage(c), yesNo: r.plan.YesNo, distance: r.distance(s, c.clause), scope: r.scopeOf(c)}
	if st.Faint = !r.covers(c, st) && !r.paraphrases(c, st); st.Faint && !r.hints(c, st) || r.strays(c) || st.distance == far || r.outOfScope(c, &st) {
		return Statement{}, false
	}
	if r.stuffed && (st.distance > following || s.Has(prose.Advert) || st.distance == following && r.doc.Sentences[s.Index-1].Has(prose.Advert)) || !r.touches(r.credit[s.Index]) && s.Has(prose.Advert) {
		return Statement{}, false
	}
	st.Extent = r.doc.Extend(c.first, s.Index)
	r.takeStance(c, &st)
	return st, !r.plan.Why || r.findReason(&st)
}

// otherKind takes a quantity of another kind than the topic suggested, if it is
// all that a clause with every word of the question says: retention may be a
// period or a share.
func (r *reader) otherKind(c *candidate) bool {
	for _, clause := range c.Clauses() {
		if !r.plan.Guessed || len(r.foreigners(c.Sentence, clause)) > 0 {
			continue
		}
		credits := r.credits(c.Sentence, clause)
		for i, t := range r.plan.Terms {
			if t.Subject {
				credits[i] = 1
			}
		}
		for _, v := range c.Values() {
			if clause.Holds(v.Start) && !slices.Contains(credits, 0) && r.touches(credits) && slices.Contains([]value.Kind{value.Percent, value.Money, value.Measure, value.Duration}, v.Kind) {
				c.clause, c.values = clause, []value.Value{v}
				return true
			}
		}
	}
	return false
}

// findReason reports whether the statement or the next sentence gives a reason,
// and quotes that too.
func (r *reader) findReason(st *Statement) bool {
	for _, s := range r.doc.Sentences[st.Sentence.Index : r.doc.Onward(st.Sentence.Index)+1] {
		if s.Has(prose.Cause) {
			st.Extent.Last = max(st.Extent.Last, s.Index)
			return true
		}
	}
	return false
}

// mostCandidates bounds the sentences of one document that are judged.
const mostCandidates = 1000

// promising returns the sentences worth judging; of too many, those with the most
// words of the question.
func (r *reader) promising() []*prose.Sentence {
	all := slices.DeleteFunc(slices.Clone(r.doc.Sentences), func(s *prose.Sentence) bool { return !r.promises(s) })
	if len(all) > mostCandidates {
		slices.SortStableFunc(all, func(a, b *prose.Sentence) int { return cmp.Compare(sum(r.credit[b.Index]), sum(r.credit[a.Index])) })
		all = all[:mostCandidates]
		slices.SortFunc(all, func(a, b *prose.Sentence) int { return cmp.Compare(a.Index, b.Index) })
	}
	return all
}

// promises is the cheap test: the sentence states something, and it or what it
// may lean on has a word of the question.
func (r *reader) promises(s *prose.Sentence) bool {
	if r.habits.tables[s.Header] && !r.names(s) {
		return false // the subject has a row of its own
	}
	some := r.names(s) || len(r.plan.Names) > 0 && r.plan.Asks(value.Money)
	for i := max(0, s.Index-2); i <= s.Index; i++ {
		some = some || sum(r.credit[i]) > 0
	}
	if above := r.above(s); above != nil {
		some = some || sum(r.credit[above.Index]) > 0
	}
	return some && !s.Asks() && !s.Stuffed()
}

// above returns the header of a row, or the heading of a sentence's section.
func (r *reader) above(s *prose.Sentence) *prose.Sentence {
	if s.Header != nil {
		return s.Header
	}
	for i := s.Index - 1; i >= max(0, s.Index-6); i-- {
		if before := r.doc.Sentences[i]; before.Heading && !listed(before) {
			return before
		}
	}
	return nil
}

// listed reports whether a line is an item or a "label: value", not a heading.
func listed(s *prose.Sentence) bool {
	_, after, _ := strings.Cut(s.Text(), ":")
	return s.Index > 0 && after != "" || strings.HasPrefix(s.Written, "- ") || strings.HasPrefix(s.Written, "* ") || strings.HasPrefix(s.Written, "•")
}

// lean adds the credit of what the sentence goes on from, so that a claim is
// still found when it is split across sentences.
func (r *reader) lean(c *candidate) {
	if c.Header != nil {
		raise(c.near, r.headerCredits(c.Sentence, c.clause), 1)
		return
	}
	for s := c.Sentence; !s.Row && s.Index > 0 && c.Index-s.Index < 2; {
		before := r.doc.Sentences[s.Index-1]
		if before.Stuffed() || !r.goesOn(s, before, c) {
			break
		}
		for i, t := range r.plan.Terms {
			if r.credit[before.Index][i] > c.near[i] && (!t.Subject || s.Has(prose.Backward)) {
				c.first = before.Index
			}
		}
		raise(c.near, r.credit[before.Index], 1)
		s = before
	}
	if above := r.above(c.Sentence); above != nil && !slices.ContainsFunc(within(c.Sentence, c.clause), func(w lexicon.Word) bool { return r.rival(c.Sentence, w) && above.Index == 0 }) {
		raise(c.near, r.credit[above.Index], 0.8)
	}
}

// goesOn reports whether a sentence continues the one before, which gave no
// answer itself.
func (r *reader) goesOn(s, before *prose.Sentence, c *candidate) bool {
	if before.Asks() {
		return true
	}
	if len(r.plan.Wants) > 0 && len(r.answers(before, whole(before))) > 0 && !r.wantsName() && sum(r.credit[s.Index]) == 0 {
		return false
	}
	own := r.foreigners(s, whole(s))
	if s == c.Sentence {
		own = r.foreigners(s, c.clause)
	}
	if len(c.values) == 0 {
		return (s.Has(prose.Backward) || len(r.foreigners(s, c.clause)) == 0) && sum(r.credit[s.Index]) > 0
	}
	if r.wantsName() {
		own = slices.DeleteFunc(own, func(w lexicon.Word) bool { return !w.Topical() })
	}
	return s.Has(prose.Backward) || sum(r.credit[s.Index]) > 0 || len(own) <= 2 && !slices.ContainsFunc(own, func(w lexicon.Word) bool { return r.rival(s, w) || w.Is(lexicon.Thing) })
}

// coverage weighs the terms that the candidate has. What the document says only
// elsewhere counts in full for the subject, and not at all for the property.
func (r *reader) coverage(c candidate) float64 {
	got := r.echoes(c)
	if r.plan.YesNo {
		got *= 3.5
	}
	total := got
	for i, t := range r.plan.Terms {
		credit := c.near[i]
		switch {
		case t.Subject, t.Weight > 2, t.Is(lexicon.Axis):
			credit = max(credit, r.anywhere[i])
		case priced(t.Word) && len(c.values) > 0 && c.values[0].Kind == value.Money && !r.rivalled(c):
			credit = max(credit, 0.9)
		case t.Implied() && !priced(t.Word) && len(c.values) > 0 && sum(r.credit[c.Index]) >= 1 && r.names(c.Sentence) && len(r.foreigners(c.Sentence, c.clause)) <= 1:
			credit = max(credit, 0.5)
		case !t.Topical() && !t.Counted:
			credit = max(credit, r.credit[0][i], r.anywhere[i]*0.4)
		}
		got, total = got+credit*t.Weight, total+t.Weight
	}
	if total == 0 {
		return 1
	}
	return got / total
}

// covers reports whether the candidate takes up enough of the question.
func (r *reader) covers(c candidate, st Statement) bool {
	if len(r.plan.Wants) == 0 && c.Telegraphic() {
		return false
	}
	if len(r.plan.Terms) == 0 && (st.distance > following || len(r.plan.Wants) == 0 && st.distance != direct) {
		return false
	}
	if len(r.plan.Wants) > 0 {
		return st.Coverage >= enoughWithValue && r.hasTopic(c)
	}
	title := c.Index == 0 && c.Heading && len(r.doc.Sentences) > 1
	title = title || c.Heading && c.Numbered() && !listed(c.Sentence) && len(c.Values()) == 1 && (len(c.Words()) < 7 || !c.Words()[len(c.Words())-1].Han && c.Words()[len(c.Words())-1].Capital)
	adds := r.plan.YesNo && !c.Heading || len(r.foreigners(c.Sentence, whole(c.Sentence))) > 0 || len(c.Values()) > 0 || listed(c.Sentence)
	return st.Coverage >= enoughInWords && r.hasTopic(c) && adds && !title && (len(r.plan.Terms) == 0 || sum(c.near) > 0) && (r.plan.YesNo || !c.Has(prose.Unknown))
}

// paraphrases reports whether the candidate may put the question in other words.
// The thesaurus can't tell if it knows neither the words that the candidate lacks
// nor those that it has instead; a figure of the right kind for the subject then
// decides.
func (r *reader) paraphrases(c candidate, st Statement) bool {
	if len(r.plan.Wants) == 0 || len(r.plan.Names) == 0 || st.distance > following {
		return false
	}
	own, known := r.foreigners(c.Sentence, c.clause), 0
	own = slices.DeleteFunc(own, func(w lexicon.Word) bool { return c.values[0].Start <= w.Start && w.Start < c.values[0].End })
	for i, t := range r.plan.Terms {
		if c.near[i] < 0.5 && !t.Subject && t.Weight >= 1 && t.Known() && !t.Is(lexicon.Light) {
			known++
		}
	}
	// A known word may still have a synonym that isn't, if the rest agrees.
	if r.touches(r.credits(c.Sentence, c.clause)) {
		return known <= 1 && !r.rivalled(c) && slices.ContainsFunc(own, func(w lexicon.Word) bool { return !w.Known() })
	}
	if known > 0 || r.wantsName() || c.values[0].Kind == value.Count || c.values[0].Kind == value.Date {
		return false
	}
	return len(own) <= 2 && !slices.ContainsFunc(own, func(w lexicon.Word) bool {
		return w.Known() && !w.Is(lexicon.Light) && !perUnit(c.Sentence, w)
	})
}

// hints reports whether a candidate that doesn't cover the question may still be
// its answer in other words: it has the right kind of value and some word of the
// question, or nothing else, and it speaks of no other topic.
func (r *reader) hints(c candidate, st Statement) bool {
	if len(r.plan.Wants) == 0 || len(r.plan.Names) == 0 || st.distance > following || r.rivalled(c) {
		return false
	}
	own := r.credits(c.Sentence, c.clause)
	for i, t := range r.plan.Terms {
		if own[i] >= 0.5 && t.Weight >= 1 && !t.Counted && (t.Topical() || !slices.ContainsFunc(r.plan.Terms, essential)) {
			return true
		}
	}
	return !r.wantsName() && !r.plan.Asks(value.Count) && len(r.foreigners(c.Sentence, whole(c.Sentence))) == 0 && !c.Heading
}

// echoes counts the question's further names that the sentence has, such as the
// Excel of "Can Tindall export to Excel?". They are surer than any synonym.
func (r *reader) echoes(c candidate) (n float64) {
	for i, name := range r.plan.Names {
		if i > 0 && mention(c.Sentence, whole(c.Sentence), name) && c.Index > 0 && !name.Head.Is(lexicon.Head) {
			n++
		}
	}
	return n
}

// essential reports whether a source that answers must say the term.
func essential(t question.Term) bool { return t.Topical() && !t.Implied() && !t.Subject }

// paying reports whether the word means payment, of which rent or a fee is a kind.
func paying(w lexicon.Word) bool { return w.Synonym("pay") }

// hasTopic reports whether the candidate has a property or event that the
// question asks about, if it asks about any.
func (r *reader) hasTopic(c candidate) bool {
	asked := false
	for i, t := range r.plan.Terms {
		// Any sum is a price, so with "cost" it is the thing paid for that tells.
		paid := r.firstWant() == value.Money && t.Is(lexicon.Thing) && !t.Subject && slices.ContainsFunc(r.plan.Terms, func(o question.Term) bool { return priced(o.Word) })
		if essential(t) || paid && !slices.ContainsFunc(r.plan.Terms, essential) {
			if c.near[i] > 0 || paid && r.credit[0][i] > 0 {
				return true
			}
			asked = true
		}
	}
	return !asked || r.plan.YesNo && r.echoes(c) > 0
}

// rivalled reports whether the clause has a topic that wasn't asked about.
func (r *reader) rivalled(c candidate) bool {
	return slices.ContainsFunc(within(c.Sentence, c.clause), func(w lexicon.Word) bool { return r.rival(c.Sentence, w) })
}

// strays reports whether the candidate, for all the words that it shares with
// the question, is about another property.
func (r *reader) strays(c candidate) bool {
	own := r.credits(c.Sentence, c.clause)
	if c.Header != nil {
		raise(own, c.near, 1)
	}
	if len(c.values) > 0 && sum(own) == 0 && r.rivalled(c) {
		return true
	}
	words := c.Words()
	for i, t := range r.plan.Terms {
		if r.credit[c.Index][i] >= 0.5 || t.Weight < 1 && (!t.Subject || !t.Modifies || !r.plan.Terms[i+1].Is(lexicon.Thing)) || t.Implied() || c.near[i] >= 0.8 && c.Header != nil {
			continue
		}
		for k := 1; k < len(words); k++ {
			a, b := words[k-1], words[k]
			if !joined(c.Sentence, a, b) {
				continue
			}
			// The payment module is not the sync module, nor late payment late delivery.
			swapped := t.Modifies && says(b, r.plan.Terms[i+1].Word) && !b.Topical() && r.foreign(c.Sentence, a) && (a.Known() || a.Han || !strings.HasSuffix(a.Text, "s") && !strings.HasSuffix(a.Text, "ed"))
			turned := c.near[i] < 0.5 && !t.Subject && (r.rival(c.Sentence, a) && r.asked(b) || essential(t) && r.asked(a) && r.rival(c.Sentence, b) && !(paying(t.Word) && b.Wants(string(value.Money))))
			if swapped && (t.Weight <= 2 || r.credit[0][i] == 0) || turned {
				return true
			}
		}
	}
	return false
}
