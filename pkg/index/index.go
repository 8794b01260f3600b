// Package index finds archived deliveries by their words, in Bleve's scorch
// engine. It holds no text: a term is a keyed hash, kept without position or
// frequency, and the path of each record is encrypted. Each level has postings
// of its own, as have HR papers, so a search never opens those above the
// asker's clearance, and they can't even sway its ranking.
package index

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/blevesearch/bleve/v2/analysis"
	bleve "github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	engine "github.com/blevesearch/bleve_index_api"

	"docsluice/pkg/delivery"
	"docsluice/pkg/index/term"
	"docsluice/pkg/record"
	"docsluice/pkg/verdict"
)

const (
	// layout changes whenever the same text would give other terms.
	layout = "2"
	// everything is a term of every delivery; no text can produce it.
	everything = "\x00"
	// sealedField is the one stored field.
	sealedField = "sealed"
)

var (
	layoutKey = []byte("layout")
	cursorKey = []byte("cursor")
)

// Index is safe for concurrent use, by one process at a time.
type Index struct {
	engine *scorch.Scorch
	queue  *engine.AnalysisQueue
	keys   keys
}

// Entry is an archived delivery as the index takes it.
type Entry struct {
	Record record.Record
	Text   record.Text
	// Facets are further terms, by which fields are sought.
	Facets []string
	// Stamp tells this version of the record from later ones.
	Stamp string
}

// Hit is a delivery in the index.
type Hit struct {
	Trace delivery.Trace `json:"-"`
	// Path is that of the record.
	Path  string `json:"p"`
	Stamp string `json:"s"`
}

// Open opens the index in dir, or one in memory if dir is empty. The folder is
// the index's alone: one that was made with another key or by another version
// is emptied, since all of it can be had again from the share.
func Open(dir string, key []byte) (*Index, error) {
	k, err := deriveKeys(key)
	if err != nil {
		return nil, err
	}
	x := &Index{keys: k}
	if err := x.start(dir); err != nil {
		return nil, err
	}
	want := k.hasher().sum(everything + layout)
	got, err := x.internal(layoutKey)
	if err == nil && got != nil && !bytes.Equal(got, want) {
		if err := errors.Join(x.Close(), os.RemoveAll(dir)); err != nil {
			return nil, fmt.Errorf("drop the outdated index: %w", err)
		}
		return Open(dir, key)
	}
	if err == nil && got == nil {
		err = x.engine.SetInternal(layoutKey, want)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open the index: %w", err), x.Close())
	}
	return x, nil
}

func (x *Index) start(dir string) error {
	x.queue = engine.NewAnalysisQueue(1)
	e, err := scorch.NewScorch(scorch.Name, map[string]any{"path": dir, "bolt_timeout": "5s"}, x.queue)
	if err == nil {
		err = e.Open()
	}
	if err != nil {
		x.queue.Close()
		return fmt.Errorf("open the index: %w", err)
	}
	x.engine = e.(*scorch.Scorch)
	return nil
}

// Close releases the index.
func (x *Index) Close() error {
	defer x.queue.Close()
	return x.engine.Close()
}

// Put adds deliveries, or replaces them. A restricted one is removed instead.
func (x *Index) Put(entries ...Entry) error {
	batch := engine.NewBatch()
	for _, e := range entries {
		if !(Clearance{Level: verdict.Confidential, HR: true}).Covers(e.Record) {
			batch.Delete(string(e.Record.Trace))
			continue
		}
		hit, err := json.Marshal(Hit{Path: e.Record.Path, Stamp: e.Stamp})
		if err != nil {
			return err
		}
		id := string(e.Record.Trace)
		doc := bleve.NewDocument(id)
		doc.AddField(bleve.NewTextFieldCustom(Needed(e.Record).field(), nil, nil, engine.IndexField, x.tokens(e)))
		doc.AddField(bleve.NewTextFieldWithIndexingOptions(sealedField, nil, x.keys.seal.Seal(nil, nil, hit, []byte(id)), engine.StoreField))
		batch.Update(doc)
	}
	return x.engine.Batch(batch)
}

// hashed is an analyser whose work is already done: the engine never sees text.
type hashed analysis.TokenStream

func (h hashed) Analyze([]byte) analysis.TokenStream { return analysis.TokenStream(h) }

func (x *Index) tokens(e Entry) hashed {
	var texts []string
	for _, d := range e.Record.Documents {
		texts = append(texts, d.Name)
	}
	for _, d := range e.Text.Documents {
		for _, p := range d.Passages {
			if !p.IsHidden() {
				texts = append(texts, p.Text)
			}
		}
	}
	terms := append(append(term.Of(texts...), everything), e.Facets...)
	tokens, stream, h := make([]analysis.Token, len(terms)), make(hashed, len(terms)), x.keys.hasher()
	for i, t := range terms {
		tokens[i].Term = h.sum(t)
		stream[i] = &tokens[i]
	}
	return stream
}

// Delete removes deliveries from all searches at once. Their hashes stay in the
// files until these are merged, which [Index.Compact] does now.
func (x *Index) Delete(traces ...delivery.Trace) error {
	batch := engine.NewBatch()
	for _, trace := range traces {
		batch.Delete(string(trace))
	}
	return x.engine.Batch(batch)
}

// Compact rewrites the files of an index on disk without what was deleted.
func (x *Index) Compact(ctx context.Context) error { return x.engine.ForceMerge(ctx, nil) }

// Cursor returns what [Index.SetCursor] last stored, or nothing.
func (x *Index) Cursor() ([]byte, error) { return x.internal(cursorKey) }

// SetCursor stores how far the index has followed the archive.
func (x *Index) SetCursor(cursor []byte) error { return x.engine.SetInternal(cursorKey, cursor) }

func (x *Index) internal(key []byte) ([]byte, error) {
	reader, err := x.engine.Reader()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return reader.GetInternal(key)
}

// All returns every delivery in the index, for comparing it with the share.
func (x *Index) All() ([]Hit, error) {
	reader, err := x.engine.Reader()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	ids, err := reader.DocIDReaderAll()
	if err != nil {
		return nil, err
	}
	defer ids.Close()
	var hits []Hit
	for {
		id, err := ids.Next()
		if id == nil || err != nil {
			return hits, err
		}
		hit, err := x.hit(reader, id)
		if err != nil {
			return nil, err
		}
		hits = append(hits, hit)
	}
}

func (x *Index) hit(reader engine.IndexReader, internal engine.IndexInternalID) (Hit, error) {
	id, err := reader.ExternalID(internal)
	if err != nil {
		return Hit{}, err
	}
	doc, err := reader.Document(id)
	if err != nil {
		return Hit{}, err
	}
	var sealed []byte
	doc.VisitFields(func(f engine.Field) {
		if f.Name() == sealedField {
			sealed = f.Value()
		}
	})
	plain, err := x.keys.seal.Open(nil, nil, sealed, []byte(id))
	if err != nil {
		return Hit{}, fmt.Errorf("the index is damaged; rebuild it: %w", err)
	}
	hit := Hit{Trace: delivery.Trace(id)}
	return hit, json.Unmarshal(plain, &hit)
}
