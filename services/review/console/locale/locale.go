// Package locale says the console's sentences in English or Chinese. A sentence
// is written in English where it is used, and zh.yaml translates it. The fixed
// words of the pipeline, such as routes and levels, are in words.yaml.
package locale

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/language"

	"docsluice/pkg/document"
)

// Language is a language's tag, as HTML wants it.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh-CN"
)

var (
	//go:embed zh.yaml
	zhFile []byte
	//go:embed words.yaml
	wordsFile []byte

	sentences = sync.OnceValue(func() map[string]string { return load[map[string]string](zhFile) })
	// words holds, by group and key, the English and the Chinese.
	words = sync.OnceValue(func() map[string]map[string][2]string { return load[map[string]map[string][2]string](wordsFile) })
)

func load[T any](file []byte) (into T) {
	if err := yaml.Unmarshal(file, &into); err != nil {
		panic(err) // the file is part of the program
	}
	return into
}

// Choose returns the best language for a tag or an Accept-Language header.
func Choose(wishes string) Language {
	tags, _, _ := language.ParseAcceptLanguage(wishes)
	for _, tag := range tags {
		switch base, _ := tag.Base(); base.String() {
		case "zh":
			return Chinese
		case "en":
			return English
		}
	}
	return English
}

// Either picks between two wordings. A missing Chinese one gives the English.
func (l Language) Either(english, chinese string) string {
	if l == Chinese {
		return cmp.Or(chinese, english)
	}
	return english
}

// Say translates a sentence and fills it in as [fmt.Sprintf] does.
func (l Language) Say(english string, args ...any) string {
	format := l.Either(english, sentences()[english])
	if len(args) == 0 {
		return format
	}
	return fmt.Sprintf(format, args...)
}

// Word returns what people call a fixed word of a group. One that it doesn't
// know, such as an admin's own type, comes back as it is.
func (l Language) Word(group, key string) (word string, known bool) {
	pair, known := words()[group][key]
	if !known {
		return key, false
	}
	return l.Either(pair[0], pair[1]), true
}

// Keys lists the fixed words of a group.
func Keys(group string) []string { return slices.Sorted(maps.Keys(words()[group])) }

// Age says how long ago something was, in one unit.
func (l Language) Age(then time.Time) string {
	switch age := time.Since(then); {
	case age < time.Minute:
		return l.Say("under 1 min")
	case age < 2*time.Hour:
		return l.Say("%d min", int(age.Minutes()))
	case age < 48*time.Hour:
		return l.Say("%d hours", int(age.Hours()))
	default:
		return l.Say("%d days", int(age.Hours()/24))
	}
}

// Place says where a passage stands.
func (l Language) Place(p document.Place) string {
	var parts []string
	if p.Page > 0 {
		parts = append(parts, l.Say("page %d", p.Page))
	}
	if p.Cell != "" {
		parts = append(parts, strings.TrimSpace(p.Sheet+" "+p.Cell))
	} else if p.Sheet != "" {
		parts = append(parts, l.Say("sheet “%s”", p.Sheet))
	}
	if p.Line > 0 {
		parts = append(parts, l.Say("line %d", p.Line))
	}
	if p.Zone != "" {
		zone, _ := l.Word("zone", string(p.Zone))
		parts = append(parts, zone)
	}
	return strings.Join(parts, l.Either(", ", "，"))
}

// Size says a number of bytes in a unit that suits it.
func Size(bytes int64) string {
	switch {
	case bytes < 1<<10:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1<<20:
		return fmt.Sprintf("%.0f KB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
}
