package pdf

import (
	"bytes"

	structure "github.com/ledongthuc/pdf"

	"docsluice/pkg/reader/pdf/pdfium"
)

// mayHaveLayers reports whether the file can switch content off, which PDFium's
// API doesn't tell. The second parser is strict and brittle, so that whatever
// it cannot open counts as having layers.
func mayHaveLayers(data []byte) (may bool) {
	defer func() { may = recover() != nil || may }()
	r, err := structure.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return true
	}
	root := r.Trailer().Key("Root")
	return root.IsNull() || !root.Key("OCProperties").IsNull()
}

// cutShort reports whether the end of the file is missing. PDFium makes do with
// the objects that are left, and shows a page whose content is gone as blank.
func cutShort(data []byte, doc *pdfium.Document) bool {
	last := bytes.LastIndex(data, []byte("%%EOF"))
	if last >= 0 && !bytes.Contains(data[last:], []byte(" obj")) {
		return false
	}
	// A sloppy writer may leave out only the closing mark.
	return !doc.Intact() && !bytes.Contains(data[max(0, len(data)-1024):], []byte("trailer"))
}
