// Package masking replaces personal data and amounts with placeholders such as
// [PHONE_1], and keeps the real values in a Vault. Its Text type is the proof
// that this was done: code that talks to a model accepts nothing else.
package masking

import (
	"docsluice/pkg/document"
	"docsluice/pkg/pii"
)

// Content is the masked form of a delivery. Its parts and passages have the
// same indexes as those of the visible content that it was made from.
type Content struct {
	Parts []Part `json:"parts"`
}

// Part is the masked form of a document.Part.
type Part struct {
	Name     Text      `json:"name"`
	Passages []Passage `json:"passages,omitempty"`
}

// Passage is the masked form of a document.Passage. The sheet name in its
// Place is masked too.
type Passage struct {
	Text  Text           `json:"text"`
	Place document.Place `json:"place,omitzero"`
	Table int            `json:"table,omitempty"`
	OCR   bool           `json:"ocr,omitempty"`
}

// Plain returns the masked text as ordinary passages.
func (p Part) Plain() []document.Passage {
	plain := make([]document.Passage, len(p.Passages))
	for i, passage := range p.Passages {
		plain[i] = document.Passage{Text: passage.Text.s, Place: passage.Place, Table: passage.Table, OCR: passage.OCR}
	}
	return plain
}

// Mask masks the names, sheet names and passages of a delivery under one
// numbering. What is found in one place is masked in all of them.
func Mask(visible document.Content) (Content, Vault) {
	all, sheets := flatten(visible)
	texts, vault := mask(all)

	masked := Content{Parts: make([]Part, len(visible.Parts))}
	next := 0
	for i, part := range visible.Parts {
		masked.Parts[i].Name = texts[next]
		next++
		for _, passage := range part.Passages {
			place := passage.Place
			if place.Sheet != "" {
				place.Sheet = texts[sheets[place.Sheet]].s
			}
			masked.Parts[i].Passages = append(masked.Parts[i].Passages,
				Passage{Text: texts[next], Place: place, Table: passage.Table, OCR: passage.OCR})
			next++
		}
	}
	return masked, vault
}

// flatten lists each part's name and passages, then the sheet names, and says
// where in the list each sheet name stands. Tables are renumbered so that no
// two parts share a number.
func flatten(content document.Content) (all []document.Passage, sheets map[string]int) {
	tables := map[[2]int]int{}
	for i, part := range content.Parts {
		all = append(all, document.Passage{Text: part.Name})
		for _, passage := range part.Passages {
			if passage.IsRow() {
				key := [2]int{i, passage.Table}
				if tables[key] == 0 {
					tables[key] = len(tables) + 1
				}
				passage.Table = tables[key]
			}
			all = append(all, passage)
		}
	}
	sheets = map[string]int{}
	for _, passage := range all {
		sheet := passage.Place.Sheet
		if _, listed := sheets[sheet]; sheet != "" && !listed {
			sheets[sheet] = len(all)
			all = append(all, document.Passage{Text: sheet})
		}
	}
	return all, sheets
}

// Strings masks several texts under one numbering.
func Strings(texts ...string) ([]Text, Vault) {
	passages := make([]document.Passage, len(texts))
	for i, text := range texts {
		passages[i].Text = text
	}
	return mask(passages)
}

// Spans returns exactly what Strings(text) replaces.
func Spans(text string) []pii.Span {
	return withLookalikes(text, pii.Find(text))
}

func mask(passages []document.Passage) ([]Text, Vault) {
	numbers := newNumbering()
	texts := make([]Text, len(passages))
	for i, spans := range pii.FindAll(passages) {
		text := passages[i].Text
		texts[i] = Text{replace(text, withLookalikes(text, spans), numbers.placeholder)}
	}
	return texts, numbers.vault
}
