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
func (a *Archive) erase(_ context.Context, caller role.Role, req stage.EraseRequest) (bus.None, error) {
	if caller != role.Dispatch {
		return bus.None{}, errNotDispatch
	}
	r, err := a.share.Record(req.Record)
	switch {
	case err == nil:
		err = a.remove(r)
	case errors.Is(err, fs.ErrNotExist):
		// A share that isn't mounted looks the same, and must not pass for erased.
		err = a.hasAreaOf(req.Record)
	}
	if err == nil {
		err = a.markStale(req.Record)
	}
	return bus.None{}, explain(err)
}

func (a *Archive) remove(r record.Record) error {
	names := []string{r.Original}
	if r.Text != "" {
		names = append(names, r.Text)
	}
	for _, d := range r.Documents {
		if err := a.dropInvoiceMark(r, d); err != nil {
			return err
		}
		names = append(names, d.Path)
	}
	return a.share.Remove(append(names, r.Path)...)
}

func (a *Archive) hasAreaOf(name string) error {
	folder, err := a.share.Open(share.AreaOf(name))
	if err != nil {
		return err
	}
	return folder.Close()
}
