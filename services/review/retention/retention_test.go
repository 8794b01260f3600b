package retention_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"docsluice/pkg/bus/bustest"
	"docsluice/pkg/delivery"
	"docsluice/pkg/doctype"
	"docsluice/pkg/outcome"
	"docsluice/pkg/record"
	"docsluice/pkg/role"
	"docsluice/pkg/share"
	"docsluice/pkg/store"
	"docsluice/pkg/verdict"
	"docsluice/services/review"
	"docsluice/services/review/catalogue"
	"docsluice/services/review/retention"
)

func TestOnlyWhatHasOutlivedEveryPeriodIsErased(t *testing.T) {
	b, ctx := bustest.Start(t), t.Context()
	st, trail, dispatch := b.Store(role.Review), b.Trail(role.Review), b.Store(role.Dispatch)
	names := map[delivery.Trace]string{}
	file := func(name string, daysAgo int, change func(*outcome.Outcome), types ...string) {
		o := outcome.Outcome{Entry: delivery.Entry{Trace: delivery.NewTrace(name)}, Route: outcome.Archive, Routed: time.Now().AddDate(0, 0, -daysAgo)}
		for i, docType := range types {
			o.Documents = append(o.Documents, record.Document{Part: i, Type: docType})
		}
		if names[o.Trace] = name; change != nil {
			change(&o)
		}
		if _, err := dispatch.Outcomes().Put(ctx, string(o.Trace), o); err != nil {
			t.Fatal(err)
		}
	}
	file("old", 40, nil, "quote")
	file("old again", 1, func(o *outcome.Outcome) { o.DuplicateOf = delivery.NewTrace("old") })
	file("old in a mail", 40, nil, "other", "quote")
	file("young", 20, nil, "quote")
	file("beside a contract", 40, nil, "quote", "contract")
	file("held", 40, func(o *outcome.Outcome) { o.Route = outcome.Quarantine }, "quote")
	file("unread", 400, func(o *outcome.Outcome) { o.Findings = []verdict.Finding{{Class: verdict.ClassUnread}} }, "other")

	cards := catalogue.New(st)
	go cards.Follow(ctx, bustest.Log())
	if whole, err := cards.CatchUp(ctx, time.Minute); !whole {
		t.Fatal(err)
	}
	// This stands in for dispatch, whose erasing has tests of its own.
	erased := make(chan string, len(names))
	go dispatch.Decisions().Work(ctx, 1, bustest.Log(), func(ctx context.Context, job store.Job[outcome.Decision]) error {
		d := job.Value
		erased <- string(d.Action) + " " + names[d.Trace]
		_, err := dispatch.Outcomes().Put(ctx, string(d.Trace), outcome.Outcome{Entry: delivery.Entry{Trace: d.Trace}, Route: outcome.Refuse, Decisions: []outcome.Decision{d}})
		return err
	})
	types, _ := doctype.Load(t.TempDir())
	schedule, desk := retention.New(st, trail, types), review.NewDesk(nil, nil, st, trail, share.New(t.TempDir())).With(cards)
	expire := func(when string, after time.Duration, want ...string) {
		err := schedule.Expire(ctx, cards, desk, time.Now().Add(after))
		var got []string
		for len(erased) > 0 {
			got = append(got, <-erased)
		}
		if slices.Sort(got); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q (%v), want %q", when, got, err, want)
		}
	}
	expire("with no period", 100*365*24*time.Hour)
	for docType, days := range map[string]int{"quote": 30, "other": 300} {
		if _, err := schedule.Set(ctx, "test", docType, days); err != nil {
			t.Fatal(err)
		}
	}
	expire("within the day of grace", time.Hour)
	expire("after it", retention.Grace+time.Hour, "erase old", "erase old again", "erase old in a mail")
}
