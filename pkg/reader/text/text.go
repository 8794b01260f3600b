// Package text reads plain text.
package text

import (
	"context"

	"docsluice/pkg/reader/charset"
	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/sink"
)

// Read reads plain text.
func Read(_ context.Context, data []byte, out sink.Sink) error {
	s, err := charset.Decode(data, "")
	flow.New(out.Add).Paragraph(s, "")
	return err
}
