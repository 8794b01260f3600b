// Package retention erases archived deliveries when the period that an admin
// set for their type has passed. With no period set, nothing expires.
package retention

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"docsluice/pkg/audit"
	"docsluice/pkg/doctype"
	"docsluice/pkg/outcome"
	"docsluice/pkg/role"
	"docsluice/pkg/settings"
	"docsluice/pkg/store"
	"docsluice/pkg/verdict"
	"docsluice/services/review"
	"docsluice/services/review/catalogue"
	"docsluice/services/review/problem"
)

const (
	// Grace is how long a new period waits before it erases anything, so that a
	// slip of the finger can be taken back.
	Grace   = settings.Day
	maxDays = 36500
)

// Period is how long one type of document stays in the archive.
type Period struct {
	Type string `json:"type"`
	// Days is 0 for ever.
	Days int       `json:"days"`
	By   string    `json:"set_by,omitempty"`
	Set  time.Time `json:"set,omitzero"`
}

// Schedule is the periods of one installation.
type Schedule struct {
	periods store.Table[Period]
	trail   *audit.Trail
	types   []string
}

// New returns the schedule in s.
func New(s *store.Store, trail *audit.Trail, custom *doctype.Set) *Schedule {
	types := []string{
		verdict.TypeContract, verdict.TypeInvoice, verdict.TypeQuote, verdict.TypeMinutes, verdict.TypeManual,
		verdict.TypeResume, verdict.TypePayroll, verdict.TypeHR, verdict.TypeHealth, verdict.TypeOther,
	}
	for _, name := range custom.Names() {
		if !slices.Contains(types, name) {
			types = append(types, name)
		}
	}
	return &Schedule{periods: store.NewTable[Period](s, role.Accounts, "retention"), trail: trail, types: types}
}

// Types lists every type that can be archived.
func (s *Schedule) Types() []string { return s.types }

// Periods returns a period for every type.
func (s *Schedule) Periods(ctx context.Context) ([]Period, error) {
	periods := make([]Period, len(s.types))
	for i, name := range s.types {
		row, err := s.periods.Get(ctx, name)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		periods[i] = row.Value
		periods[i].Type = name
	}
	return periods, nil
}

// Set changes a type's period, on record and with an alert.
func (s *Schedule) Set(ctx context.Context, by, docType string, days int) (Period, error) {
	switch {
	case !slices.Contains(s.types, docType):
		return Period{}, problem.Missing("There is no such type. The types are: %s.", strings.Join(s.types, ", "))
	case days < 0 || days > maxDays:
		return Period{}, problem.Invalid("Give a number of days up to %d, or 0 to keep it for ever.", maxDays)
	}
	event := audit.Event{Actor: by, Action: "set_retention", Result: "ok", Facts: map[string]string{"type": docType, "days": strconv.Itoa(days)}}
	if err := s.trail.Record(ctx, event); err != nil {
		return Period{}, err
	}
	p := Period{Type: docType, Days: days, By: by, Set: time.Now()}
	if _, err := s.periods.Put(ctx, docType, p); err != nil {
		return Period{}, err
	}
	detail := fmt.Sprintf("Archived documents of the type %s now expire after %d days.", docType, days)
	if days == 0 {
		detail = fmt.Sprintf("Archived documents of the type %s no longer expire.", docType)
	}
	s.trail.Raise(ctx, audit.Alert{Kind: audit.PolicyChanged, Detail: detail})
	return p, nil
}

// Due lists the deliveries that have expired by then. One with papers of several
// types stays until the longest of their periods has passed.
func Due(cards *catalogue.Catalogue, periods []Period, then time.Time) []catalogue.Filed {
	inForce := map[string]int{}
	for _, p := range periods {
		if p.Days > 0 && !then.Before(p.Set.Add(Grace)) {
			inForce[p.Type] = p.Days
		}
	}
	if len(inForce) == 0 {
		return nil
	}
	return cards.Filed(func(f catalogue.Filed) bool {
		keeps := func(docType string) bool {
			return inForce[docType] == 0 || then.Before(f.Since.AddDate(0, 0, inForce[docType]))
		}
		return len(f.Types) > 0 && !slices.ContainsFunc(f.Types, keeps)
	})
}

// Expire queues the erasure of what is due by now. Dispatch carries it out as it
// does an admin's, so it reaches the share, the index and the guard alike.
func (s *Schedule) Expire(ctx context.Context, cards *catalogue.Catalogue, desk *review.Desk, now time.Time) error {
	periods, err := s.Periods(ctx)
	if err != nil {
		return err
	}
	for _, f := range Due(cards, periods, now) {
		decision, err := desk.Decide(ctx, outcome.Decision{
			Trace: f.Trace, Revision: f.Revision, Action: outcome.Erase,
			By: "retention period", Reason: "The retention period of its type has passed.",
		}, "")
		if err == nil {
			// One at a time, so that people's decisions don't queue behind thousands.
			_, err = desk.Await(ctx, decision, time.Minute)
		}
		if errors.Is(err, review.ErrPending) || err != nil && decision.ID == "" && !errors.Is(err, review.ErrDecided) {
			return err
		}
	}
	return nil
}
