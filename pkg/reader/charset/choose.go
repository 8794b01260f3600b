package charset

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// choose returns the encoding of data.
func choose(data []byte, label string) encoding.Encoding {
	label = strings.ToLower(label)
	if declared, err := htmlindex.Get(label); err == nil && (!utf8.Valid(data) || strings.Contains(label, "2022")) {
		return declared
	}
	if utf8.Valid(data) {
		return unicode.UTF8
	}
	guesses, _ := chardet.NewTextDetector().DetectAll(bytes.Clone(data[:min(len(data), 8<<10)]))
	for guess := range slices.Values(guesses) {
		if e, err := htmlindex.Get(strings.Replace(guess.Charset, "GB-", "GB", 1)); err == nil {
			return e
		}
	}
	return unicode.UTF8
}
