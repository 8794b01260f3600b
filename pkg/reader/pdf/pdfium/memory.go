package pdfium

import (
	"errors"

	"github.com/tetratelabs/wazero/experimental"
)

// MaxMemory is the most that one file may take inside PDFium, in bytes.
const MaxMemory = 1 << 30

// ErrMemory is what a method panics with when a file needs more than [MaxMemory].
var ErrMemory = errors.New("PDFium is out of memory")

// memory is the module's memory. Refused more, PDFium would carry on with half a
// stream and say nothing, so the call that asks is ended instead.
type memory struct{ bytes []byte }

func newMemory(_, _ uint64) experimental.LinearMemory { return new(memory) }

func (m *memory) Reallocate(size uint64) []byte {
	if size > MaxMemory {
		panic(ErrMemory)
	}
	if size > uint64(cap(m.bytes)) {
		room := uint64(32 << 20)
		for room < size {
			room *= 2
		}
		m.bytes = append(make([]byte, 0, room), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (m *memory) Free() { m.bytes = nil }
