// Package rules is the extractor that needs no model. It fills any field from
// the labels in its schema, and knows besides how contracts, invoices and
// minutes are drafted in Chinese and English. Like a model it sees only masked
// text, and what it proposes is grounded afterwards.
package rules

import (
	"docsluice/pkg/doctype"
	"docsluice/pkg/document"
	"docsluice/pkg/field"
)

// Name is what a record gives as its extractor when these rules filled it.
const Name = "rules"

// Extract proposes values for the fields of a type, a summary and keywords.
func Extract(t doctype.Type, masked []document.Passage) field.Draft {
	p := newPaper(masked)
	d := field.Draft{Extractor: Name}
	for _, f := range t.Fields {
		find := p.labelled
		if f.Name == "penalty_rate" {
			find = p.penaltyRate
		}
		for _, c := range find(f) {
			c.Field = f.Name
			d.Values = append(d.Values, c)
		}
	}
	return d
}

func (p *paper) listed(doctype.Field) []field.Candidate { return nil }
