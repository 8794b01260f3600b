package intake

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"regexp"
	"sync"
)

// window covers a mail's headers, and a ZIP's end record with the longest comment.
const window = 1<<16 + 22

// padding is what programs leave after a format's end.
const padding = "\x00\t\r\n "

// looksWhole reports whether a file ends as its format demands. A format
// without an end marker counts as whole. The answer only decides how long
// intake waits: whether a file is sound is for the parser to say.
func looksWhole(file io.ReaderAt, size int64) (bool, error) {
	head, err := readWindow(file, 0, size)
	if err != nil {
		return false, err
	}
	tail := head
	if size > window {
		if tail, err = readWindow(file, size-window, size); err != nil {
			return false, err
		}
	}
	return endsWell(head, tail, size), nil
}

func readWindow(file io.ReaderAt, offset, size int64) ([]byte, error) {
	data := make([]byte, min(size, window))
	n, err := file.ReadAt(data, offset)
	if errors.Is(err, io.EOF) {
		err = nil // it shrank, which the reader for the queue will notice
	}
	return data[:n], err
}

func endsWell(head, tail []byte, size int64) bool {
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	end := bytes.TrimRight(tail, padding)
	switch {
	case len(bytes.TrimRight(tail, "\x00")) == 0: // empty, or its space is only reserved
		return false
	case starts("%PDF-"):
		// An earlier revision ends with the same marker, but objects follow it.
		i := bytes.LastIndex(tail, []byte("%%EOF"))
		return i >= 0 && !bytes.Contains(tail[i:], []byte(" obj"))
	case starts("PK\x03\x04"):
		return hasZIPEnd(tail)
	case starts("\x89PNG"):
		return bytes.Contains(tail, []byte("IEND\xae\x42\x60\x82"))
	case starts("\xff\xd8\xff"):
		return bytes.HasSuffix(end, []byte("\xff\xd9"))
	case starts("GIF87a"), starts("GIF89a"):
		return bytes.HasSuffix(end, []byte("\x00;"))
	case len(head) < 10:
		return true
	case starts("II*\x00"):
		return pointsInside(binary.LittleEndian.Uint32(head[4:]), size)
	case starts("MM\x00*"):
		return pointsInside(binary.BigEndian.Uint32(head[4:]), size)
	case starts("RIFF"):
		return int64(binary.LittleEndian.Uint32(head[4:]))+8 <= size
	case starts("BM") && binary.LittleEndian.Uint32(head[6:]) == 0:
		return int64(binary.LittleEndian.Uint32(head[2:])) <= size
	}
	return hasLastBoundary(head, tail)
}

// pointsInside checks the offset of a TIFF's directory, which most writers
// put at the end.
func pointsInside(offset uint32, size int64) bool { return offset != 0 && int64(offset) < size }

// hasZIPEnd looks for an end record with only its comment after it: that of a
// ZIP stored inside this one does not count.
func hasZIPEnd(tail []byte) bool {
	const recordSize = 22
	i := bytes.LastIndex(tail, []byte("PK\x05\x06"))
	if i < 0 || len(tail)-i < recordSize {
		return false
	}
	end := i + recordSize + int(binary.LittleEndian.Uint16(tail[i+recordSize-2:]))
	return end <= len(tail) && len(bytes.TrimRight(tail[end:], padding)) == 0
}

var boundaryForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)^content-type:\s*multipart/(?:.|\n[ \t])*?boundary=(?:"([^"]+)"|([^\s;]+))`)
})

// hasLastBoundary is false for a multipart mail that is cut off, where the
// missing attachment could be the one that holds it.
func hasLastBoundary(head, tail []byte) bool {
	header, _, _ := bytes.Cut(head, []byte("\n\r\n"))
	header, _, _ = bytes.Cut(header, []byte("\n\n"))
	if !bytes.Contains(header, []byte("ultipart/")) {
		return true
	}
	m := boundaryForm().FindSubmatch(header)
	return m == nil || bytes.Contains(tail, []byte("--"+string(m[1])+string(m[2])+"--"))
}
