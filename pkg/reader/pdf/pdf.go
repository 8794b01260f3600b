// Package pdf reads one family of formats.
package pdf

import (
	"context"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/sink"
)

// Read holds every file until the reader lands.
func Read(context.Context, []byte, sink.Sink) error {
	return document.Unread{Cause: document.CauseFormat, Detail: "This format is not read yet."}
}
