package mosaic

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

//go:embed words/*.txt
var wordFiles embed.FS

// class is the set of lists that a word is on. The word files explain each.
type class uint16

const (
	everyday class = 1 << iota
	known
	common
	trade
	legal
	site
	toward
	deal
	lead
	verb
	particle
	brand
	vast
	gazetted

	// anyWord holds the classes of what is a word of the language.
	anyWord = everyday | known | common | trade | legal | site
)

func (c class) is(any class) bool { return c&any != 0 }

type lexicon struct {
	classes map[string]class
	// places gives the first spelling of each place in the gazetteer.
	places map[string]string
}

var words = sync.OnceValue(func() lexicon {
	l := lexicon{classes: make(map[string]class, 120_000), places: map[string]string{}}
	names, _ := fs.Glob(wordFiles, "words/*.txt") // the pattern is constant
	for _, name := range names {
		data, _ := wordFiles.ReadFile(name) // Glob has just listed it
		l.load(string(data))
	}
	return l
})

func (l lexicon) load(file string) {
	lists := map[string]class{
		"[everyday]": everyday, "[known]": known, "[common]": common, "[trade]": trade, "[legal]": legal,
		"[site]": site, "[toward]": toward, "[deal]": deal, "[lead]": lead, "[verb]": verb,
		"[particle]": particle, "[brand]": brand, "[vast]": vast, "[place]": gazetted,
	}
	var list class
	for line := range strings.Lines(file) {
		switch line[0] {
		case '#':
		case '[':
			list = lists[strings.TrimSpace(line)]
		default:
			for entry := range strings.FieldsSeq(line) {
				first, _, _ := strings.Cut(entry, "=")
				for word := range strings.SplitSeq(entry, "=") {
					l.classes[word] |= list
					if list == gazetted {
						l.places[word] = first
					}
				}
			}
		}
	}
}

// nameKey returns the key of a folded name, which is the same for all the
// spellings of a place.
func (l lexicon) nameKey(name string) string {
	if first, ok := l.places[name]; ok {
		return first
	}
	return name
}
