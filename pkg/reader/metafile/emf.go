package metafile

import (
	"slices"

	"docsluice/pkg/reader/charset"
	"docsluice/pkg/reader/le"
)

// Records of [MS-EMF].
const (
	emfPolyBezier     = 2
	emfPolygon        = 3
	emfPolyPolygon    = 8
	emfEOF            = 14
	emfMoveTo         = 27
	emfFillPath       = 62
	emfComment        = 70
	emfBitBlt         = 76
	emfStretchBlt     = 77
	emfMaskBlt        = 78
	emfPlgBlt         = 79
	emfSetDIBits      = 80
	emfStretchDIBits  = 81
	emfTextA          = 83
	emfTextW          = 84
	emfPolygon16      = 86
	emfPolyPolygon16  = 91
	emfPolyTextA      = 96
	emfPolyTextW      = 97
	emfSmallText      = 108
	emfAlphaBlend     = 114
	emfTransparentBlt = 116

	// Options of text.
	textGlyphs = 0x0010
	textNoRect = 0x0100
	textSmall  = 0x0200
	textPairs  = 0x2000
)

// Records of [MS-EMFPLUS], which travel in comments.
const (
	plusHeader       = 0x4001
	plusObject       = 0x4008
	plusFillPath     = 0x4014
	plusString       = 0x401C
	plusDriverString = 0x4036
)

func (p *picture) readEMF(data le.Bytes) error {
	plusOnly := false
	for len(data) > 0 {
		size := data.U32(4)
		if size < 8 || size > len(data) {
			return errCutShort
		}
		r := data[:size]
		switch data = data[size:]; {
		case r.U32(0) == emfEOF:
			return nil
		case r.U32(0) == emfComment && string(r.Slice(12, 4)) == "EMF+":
			plusOnly = p.readPlus(r.From(16), plusOnly)
		default:
			p.emfRecord(r)
		}
	}
	return nil
}

func (p *picture) emfRecord(r le.Bytes) {
	switch kind := r.U32(0); kind {
	case emfMoveTo:
		p.x, p.y = r.I32(8), r.I32(12)
	case emfTextA, emfTextW:
		p.emfText(r, kind == emfTextW)
	case emfSmallText:
		p.emfSmallText(r)
	case emfPolyTextA, emfPolyTextW:
		p.illegible = true
	case emfSetDIBits, emfStretchDIBits:
		p.emfBitmap(r, 48)
	case emfBitBlt, emfStretchBlt, emfMaskBlt, emfAlphaBlend, emfTransparentBlt:
		p.emfBitmap(r, 84)
	case emfPlgBlt:
		p.emfBitmap(r, 96)
	case emfPolyBezier, emfPolygon, emfPolyPolygon, emfPolygon16, emfPolyPolygon16, emfFillPath:
		p.outlines++
	}
}

func (p *picture) emfText(r le.Bytes, wide bool) {
	count, at, options := r.U32(44), r.U32(48), r.U32(52)
	if options&textGlyphs != 0 {
		// Word draws its spaces and paragraph marks this way, one at a time.
		p.illegible = p.illegible || count > 1
		p.outlines++
		return
	}
	step, width := 4, 0
	if options&textPairs != 0 {
		step = 8
	}
	if advances := r.U32(72); advances > 0 {
		for advance := range slices.Chunk(r.Slice(advances, step*count), step) {
			width += advance.I32(0)
		}
	}
	if wide {
		p.addText(r.I32(36), r.I32(40), width, charset.UTF16(r.Slice(at, 2*count)))
	} else {
		p.addText(r.I32(36), r.I32(40), width, charset.Name(string(r.Slice(at, count))))
	}
}

func (p *picture) emfSmallText(r le.Bytes) {
	count, options, at := r.U32(16), r.U32(20), 52
	if options&textNoRect != 0 {
		at = 36
	}
	switch {
	case options&textGlyphs != 0:
		p.illegible = true
	case options&textSmall != 0:
		p.addText(r.I32(8), r.I32(12), 0, charset.As(r.Slice(at, count), "latin1"))
	default:
		p.addText(r.I32(8), r.I32(12), 0, charset.UTF16(r.Slice(at, 2*count)))
	}
}

// emfBitmap adds the bitmap whose header and pixels a record points to at that offset.
func (p *picture) emfBitmap(r le.Bytes, at int) {
	if header := r.Slice(r.U32(at), r.U32(at+4)); len(header) > 0 {
		p.addBitmap(slices.Concat(header, r.Slice(r.U32(at+8), r.U32(at+12))))
	}
}

// readPlus reads a run of EMF+ records. They count only in a file that does not
// draw everything the old way too; it returns whether this is one.
func (p *picture) readPlus(data le.Bytes, plusOnly bool) bool {
	const dual, objectImage, continued, lookedUp = 1, 5, 0x8000, 1
	for ; data.U32(4) >= 12; data = data.From(data.U32(4)) {
		kind, flags, body := data.U16(0), data.U16(2), data.Slice(12, data.U32(4)-12)
		switch {
		case kind == plusHeader:
			plusOnly = flags&dual == 0
		case !plusOnly:
		case kind == plusFillPath:
			p.outlines++
		case kind == plusString:
			p.addText(int(body.F32(12)), int(body.F32(16)), 0, charset.UTF16(body.Slice(28, 2*body.U32(8))))
		case kind == plusDriverString && body.U32(4)&lookedUp != 0:
			at := 16 + 2*body.U32(12)
			p.addText(int(body.F32(at)), int(body.F32(at+4)), 0, charset.UTF16(body.Slice(16, at-16)))
		case kind == plusDriverString:
			p.illegible = true
		case kind == plusObject && flags>>8&0x7F == objectImage:
			if isFile := body.U32(4) == 1 && body.U32(24) == 1; isFile && flags&continued == 0 {
				p.bitmaps = append(p.bitmaps, body.From(28))
			} else {
				p.illegible = true
			}
		}
	}
	return plusOnly
}
