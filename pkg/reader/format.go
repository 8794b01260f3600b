package reader

import (
	"bytes"
	"context"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/archive"
	"docsluice/pkg/reader/charset"
	"docsluice/pkg/reader/sink"
	"docsluice/pkg/reader/text"
)

// format is a kind of file and the way to read it.
type format struct {
	name    string
	read    sink.Func
	kind    document.Kind
	picture bool
}

func detect(data []byte) format {
	switch {
	case bytes.HasPrefix(data, []byte("PK")):
		return format{name: "zip", read: archive.ReadZIP, kind: document.KindContainer}
	case charset.IsText(data):
		return format{name: "txt", read: text.Read}
	}
	return format{read: func(context.Context, []byte, sink.Sink) error { return unknownFormat("") }}
}

func unknownFormat(string) error {
	return document.Unread{Cause: document.CauseFormat, Detail: "The file is of a format that cannot be read."}
}
