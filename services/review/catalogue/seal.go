package catalogue

import (
	"docsluice/pkg/outcome"
	"docsluice/pkg/verdict"
)

// Seals is a set of reasons to keep a delivery's content from people. Someone
// sees the content only if they may break every seal on it.
type Seals uint8

// The seals.
const (
	// Content is on every delivery: even a file name is content.
	Content Seals = 1 << iota
	// HR is on what was ever held as HR-class.
	HR
	// Unchecked is on what the precheck has not seen in full, which may
	// therefore be a salary sheet: what is unread, ignored or restricted.
	Unchecked
	// Secret is on what was refused as secret, or would be if it were not ignored.
	Secret
	// Erased is on what is gone, except for an admin's reason.
	Erased
)

// SealsOf returns the seals on an outcome. A duplicate has those of the first
// delivery of its bytes as well.
func SealsOf(o outcome.Outcome) Seals {
	seals := Content
	if o.HR || o.Has(verdict.ClassHR) {
		seals |= HR
	}
	if o.Has(verdict.ClassUnread) || o.Restricted || o.Route == outcome.Ignore {
		seals |= Unchecked
	}
	switch {
	case o.Erased():
		seals |= Erased
	case o.Route == outcome.Refuse && !o.Rejected() && o.DuplicateOf == "",
		o.Route == outcome.Ignore && o.Has(verdict.ClassSecret):
		seals |= Secret
	}
	return seals
}

// word names the seal that best explains to a person why they are kept out.
func (s Seals) word() string {
	switch {
	case s&Erased != 0:
		return "erased"
	case s&HR != 0:
		return "hr"
	case s&Secret != 0:
		return "secret"
	case s&Unchecked != 0:
		return "unchecked"
	case s != 0:
		return "content"
	}
	return ""
}
