// Package types holds the document types that ship with the product, one JSON
// Schema a type. Package doctype reads them.
package types

import "embed"

// Files are the schemas, each named after its type.
//
//go:embed *.json
var Files embed.FS
