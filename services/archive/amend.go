package archive

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"docsluice/pkg/bus"
	"docsluice/pkg/compliance"
	"docsluice/pkg/record"
	"docsluice/pkg/role"
	"docsluice/pkg/share"
	"docsluice/pkg/stage"
)

var errNotDispatch = errors.New("only dispatch may change the archive")

// amend puts a person's value in place of an extracted one.
func (a *Archive) amend(_ context.Context, caller role.Role, req stage.AmendRequest) (record.Document, error) {
	if caller != role.Dispatch {
		return record.Document{}, errNotDispatch
	}
	r, err := a.share.Record(req.Record)
	if errors.Is(err, fs.ErrNotExist) {
		return record.Document{}, errors.New("its record is no longer in the share")
	}
	if err != nil {
		return record.Document{}, explain(err)
	}
	i := slices.IndexFunc(r.Documents, func(d record.Document) bool { return d.Part == req.Correction.Part })
	if i < 0 {
		return record.Document{}, fmt.Errorf("it has no document %d", req.Correction.Part)
	}
	d := &r.Documents[i]
	if err := a.dropInvoiceMark(r, *d); err != nil {
		return *d, explain(err)
	}
	correct(&d.Extraction, req)
	if err := a.checkInvoice(r, d); err != nil {
		return *d, explain(err)
	}
	if err := a.share.Amend(r); err != nil {
		return *d, explain(err)
	}
	return *d, explain(a.markStale(r.Path))
}

func correct(e *record.Extraction, req stage.AmendRequest) {
	name := req.Correction.Field
	e.NotStated = slices.DeleteFunc(e.NotStated, func(n string) bool { return n == name })
	// The person has settled what was said about this field.
	e.Findings = slices.DeleteFunc(e.Findings, func(f record.Finding) bool {
		return f.Field == name || f.Code == compliance.DuplicateInvoice
	})
	if req.Correction.Value == nil {
		delete(e.Fields, name)
		e.NotStated = append(e.NotStated, name)
		return
	}
	if e.Fields == nil {
		e.Fields = map[string]record.Field{}
	}
	old := e.Fields[name]
	e.Fields[name] = record.Field{Value: *req.Correction.Value, Quote: old.Quote, Place: old.Place, CorrectedBy: req.By}
}

// erase removes a delivery's files, and its record last, so that a second
// attempt can finish what the first began.
func (a *Archive) erase(_ context.Context, caller role.Role, filed stage.Filed) (none bus.None, err error) {
	if caller != role.Dispatch {
		return none, errNotDispatch
	}
	if err := a.mounted(); err != nil {
		return none, err
	}
	// A record that is gone or garbled must not keep the other files alive.
	r, _ := a.share.Record(filed.Record)
	for _, d := range r.Documents {
		if err := a.dropInvoiceMark(r, d); err != nil {
			return none, explain(err)
		}
	}
	if err := a.share.Remove(append(filed.Documents, share.TextPath(filed.Record), filed.Record)...); err != nil {
		return none, explain(err)
	}
	return none, explain(a.markStale(filed.Record))
}

func (a *Archive) present(_ context.Context, _ role.Role, filed stage.Filed) (bool, error) {
	if err := a.mounted(); err != nil {
		return false, err
	}
	for _, name := range append(filed.Documents, filed.Record) {
		if there, err := a.share.Has(name); !there {
			return false, explain(err)
		}
	}
	return true, nil
}
