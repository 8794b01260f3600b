// Package extract is the stage that proposes each document's fields. It sees
// masked text only.
package extract

import (
	"context"

	"docsluice/pkg/bus"
	"docsluice/pkg/doctype"
	"docsluice/pkg/field"
	"docsluice/pkg/rules"
	"docsluice/pkg/session"
	"docsluice/pkg/stage"
)

// Register serves the stage.
func Register(server *bus.Server, types *doctype.Set, slots int) {
	stage.Extract.Handle(server, slots, func(ctx context.Context, s session.Session, req stage.ExtractRequest) (stage.Digest, error) {
		masked, err := stage.Masked.Get(ctx, s)
		if err != nil {
			return stage.Digest{}, err
		}
		drafts := map[int]field.Draft{}
		for _, paper := range req.Documents {
			docType, _ := types.Get(paper.Type)
			drafts[paper.Part] = rules.Extract(docType, masked.Parts[paper.Part].Plain())
		}
		return stage.Digest{}.Count("documents", len(drafts)), stage.Fields.Set(ctx, s, drafts)
	})
}
