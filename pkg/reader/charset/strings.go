package charset

import (
	"strings"
	"unicode"
)

// minString is the shortest run of characters, in bytes, that is taken for text.
const minString = 8

// Strings returns, a line each, the stretches of a binary file that read as
// text. It is for files that are no documents, to make sure that they hide none.
func Strings(data []byte) string {
	var b strings.Builder
	keep := func(text string, legible func(rune) bool) {
		for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !legible(r) }) {
			if len(run) >= minString && strings.ContainsFunc(run, unicode.IsLetter) {
				b.WriteString(run)
				b.WriteByte('\n')
			}
		}
	}
	keep(string(data), func(r rune) bool { return r != unicode.ReplacementChar && (unicode.IsPrint(r) || r == '\t') })
	// Most pairs of random bytes are a Han character, so only ASCII counts here.
	for start := range min(len(data), 2) {
		keep(UTF16(data[start:]), func(r rune) bool { return r >= ' ' && r <= '~' })
	}
	return b.String()
}
