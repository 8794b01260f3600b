// Package archive is the stage that files a delivery, and the share's only
// writer. It restores the real values, grounds and checks them, and keeps the
// registers in step with the records.
package archive

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"docsluice/pkg/bus"
	"docsluice/pkg/checkup"
	"docsluice/pkg/compliance"
	"docsluice/pkg/doctype"
	"docsluice/pkg/document"
	"docsluice/pkg/fault"
	"docsluice/pkg/field"
	"docsluice/pkg/masking"
	"docsluice/pkg/record"
	"docsluice/pkg/role"
	"docsluice/pkg/session"
	"docsluice/pkg/share"
	"docsluice/pkg/stage"
)

// Archive is one archive worker.
type Archive struct {
	dir   string
	share share.Writer
	types *doctype.Set
	log   *slog.Logger
}

// New returns the worker of the share in dir. With group, the folder's group
// may read what is otherwise closed to other users.
func New(dir string, group bool, types *doctype.Set, log *slog.Logger) *Archive {
	a := &Archive{dir: dir, share: share.NewWriter(dir, group), types: types, log: log}
	if err := a.share.Prepare(); err != nil {
		log.Warn(fault.Loggable(explain(err)))
	}
	return a
}

// Register serves the stage, corrections and erasures.
func (a *Archive) Register(server *bus.Server, slots int) {
	stage.Archive.Handle(server, slots, a.file)
	stage.Amend.Handle(server, 1, a.amend)
	stage.Erase.Handle(server, 1, a.erase)
	stage.Present.Handle(server, slots, a.present)
	checkup.Serve(server, role.Archive, a.examine)
}

func (a *Archive) file(ctx context.Context, s session.Session, _ bus.None) (stage.Digest, error) {
	filing, err := stage.Manifest.Get(ctx, s)
	if err == nil && filing.InUse {
		err = a.mounted()
	}
	if err != nil {
		return stage.Digest{}, err
	}
	r, filed := share.Place(filing.Record), false
	if filing.Again {
		r, filed, err = a.share.Find(r)
	}
	if err == nil && !filed {
		r, err = a.add(ctx, s, r)
	}
	if err == nil {
		err = a.markStale(r.Path)
	}
	if err != nil {
		return stage.Digest{}, explain(err)
	}
	return stage.Digest{SHA256: r.SHA256}.Count("documents", len(r.Documents)), stage.Record.Set(ctx, s, r)
}

func (a *Archive) add(ctx context.Context, s session.Session, r record.Record) (record.Record, error) {
	files, err := originals(ctx, s, r)
	if err != nil {
		return r, err
	}
	if !r.Restricted {
		text, err := a.describe(ctx, s, r)
		if err != nil {
			return r, err
		}
		data, err := json.Marshal(text)
		if err != nil {
			return r, err
		}
		files = append(files, share.File{Path: r.Text, Data: data})
	}
	return a.share.Add(r, files)
}

// originals returns the delivery's own bytes and those of each document in it.
func originals(ctx context.Context, s session.Session, r record.Record) ([]share.File, error) {
	original, err := stage.Original.Get(ctx, s)
	files := []share.File{{Path: r.Original, Data: original.Data}}
	if err != nil || len(r.Documents) == 1 {
		return files, err
	}
	parts, err := stage.Parts.Get(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, d := range r.Documents {
		if d.Part != 0 {
			files = append(files, share.File{Path: d.Path, Data: parts[d.Part]})
		}
	}
	return files, nil
}

// describe fills in the extractions of r's documents and returns their text.
func (a *Archive) describe(ctx context.Context, s session.Session, r record.Record) (record.Text, error) {
	text := record.Text{Format: record.FormatVersion, Trace: r.Trace}
	visible, err := stage.Visible.Get(ctx, s)
	if err != nil {
		return text, err
	}
	drafts, err := stage.Fields.Get(ctx, s)
	if err != nil {
		return text, err
	}
	vault, err := stage.Vault.Get(ctx, s)
	if err != nil {
		return text, err
	}
	for i := range r.Documents {
		d := &r.Documents[i]
		docType, _ := a.types.Get(d.Type)
		d.Extraction = Ground(docType, drafts[d.Part], vault, visible.Parts[d.Part].Passages)
		if err := a.checkInvoice(r, d); err != nil {
			return text, err
		}
		text.Documents = append(text.Documents, record.DocumentText{Part: d.Part, Passages: textOf(visible, d.Part)})
	}
	return text, nil
}

// Ground turns a masked draft into real values that the document bears out, and
// runs the compliance checks on them.
func Ground(t doctype.Type, draft field.Draft, vault masking.Vault, visible []document.Passage) record.Extraction {
	e := field.Ground(t, draft, vault.Restore, visible)
	e.Findings = append(e.Findings, compliance.Check(t, e, visible)...)
	return e
}

// textOf returns a document's passages, then those of the pictures and objects
// embedded in it.
func textOf(visible document.Content, part int) []document.Passage {
	passages := slices.Clip(visible.Parts[part].Passages)
	for i := part + 1; i < len(visible.Parts); i++ {
		if p := visible.Parts[i]; p.Parent == part && p.Kind == document.KindEmbedded {
			passages = append(passages, textOf(visible, i)...)
		}
	}
	return passages
}

// mounted makes work wait when a share that was in use is not there. What was
// filed in its empty mount point would vanish when it came back.
func (a *Archive) mounted() error {
	there, err := a.share.Has(share.Own)
	if err == nil && !there {
		return fault.Wait("the archive share is empty, though it has been filed in; mount it or, to start a new one, create the folder "+
			filepath.Join(a.dir, share.Own), nil)
	}
	return explain(err)
}

// explain makes work wait when the trouble is the share's and not the delivery's.
func explain(err error) error {
	_, onPath := errors.AsType[*fs.PathError](err)
	_, onLink := errors.AsType[*os.LinkError](err)
	if onPath || onLink {
		return fault.Wait("the archive share cannot be written; check its space, its permissions and that it is mounted", err)
	}
	return err
}
