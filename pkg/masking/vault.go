package masking

import (
	"slices"
	"strconv"
	"strings"

	"docsluice/pkg/pii"
)

// Vault maps each placeholder, such as "[PHONE_1]", to the text it stands for.
type Vault map[string]string

// Restore puts the real values back. It makes one pass, so a value that itself
// looks like a placeholder stays as it is, and so does an unknown placeholder.
func (v Vault) Restore(s string) string {
	return replace(s, Placeholders(s), func(placeholder string, _ pii.Kind) string {
		if value, ok := v[placeholder]; ok {
			return value
		}
		return placeholder
	})
}

// maxPlaceholder is more bytes than any placeholder has.
const maxPlaceholder = 32

// Placeholders returns the placeholders in s, in order.
func Placeholders(s string) []pii.Span {
	var spans []pii.Span
	for start := 0; ; start++ {
		skip := strings.IndexByte(s[start:], '[')
		if skip < 0 {
			return spans
		}
		start += skip
		inside, _, closed := strings.Cut(s[start+1:min(len(s), start+maxPlaceholder)], "]")
		name, numbered := strings.CutSuffix(strings.TrimRight(inside, "0123456789"), "_")
		if closed && numbered && len(inside) > len(name)+1 && pii.Kind(name).Valid() {
			spans = append(spans, pii.Span{Start: start, End: start + len(inside) + 2, Kind: pii.Kind(name)})
		}
	}
}

// withLookalikes adds to spans whatever already looks like a placeholder. Such
// text goes into the vault like any value, so it restores to itself and cannot
// pull another value out.
func withLookalikes(text string, spans []pii.Span) []pii.Span {
	found := len(spans)
	next := 0
	for _, lookalike := range Placeholders(text) {
		for next < found && spans[next].End <= lookalike.Start {
			next++
		}
		// One that a span overlaps is broken up already.
		if next == found || spans[next].Start >= lookalike.End {
			spans = append(spans, lookalike)
		}
	}
	if len(spans) > found {
		slices.SortFunc(spans, func(a, b pii.Span) int { return a.Start - b.Start })
	}
	return spans
}

// replace swaps each span of s for what with returns.
func replace(s string, spans []pii.Span, with func(old string, kind pii.Kind) string) string {
	if len(spans) == 0 {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	done := 0
	for _, span := range spans {
		b.WriteString(s[done:span.Start])
		b.WriteString(with(s[span.Start:span.End], span.Kind))
		done = span.End
	}
	b.WriteString(s[done:])
	return b.String()
}

// numbering gives each spelling one placeholder.
type numbering struct {
	vault   Vault
	byValue map[string]string
	counts  map[pii.Kind]int
}

func newNumbering() *numbering {
	return &numbering{vault: Vault{}, byValue: map[string]string{}, counts: map[pii.Kind]int{}}
}

func (n *numbering) placeholder(value string, kind pii.Kind) string {
	placeholder, ok := n.byValue[value]
	if !ok {
		n.counts[kind]++
		placeholder = "[" + string(kind) + "_" + strconv.Itoa(n.counts[kind]) + "]"
		n.byValue[value] = placeholder
		n.vault[placeholder] = value
	}
	return placeholder
}
