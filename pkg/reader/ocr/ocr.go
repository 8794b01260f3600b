// Package ocr recognises Chinese and English text in pictures with Tesseract.
//
// Tesseract says nothing about what it skips, so the package looks for lines of
// writing by itself and reports a picture as unread when too few of them were
// recognised. A logo, a seal or a photograph has next to none, and passes.
package ocr

import (
	"context"
	"image"
	"slices"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/layout"
)

// ErrDoubtful says that a picture shows writing that could not be recognised.
var ErrDoubtful = document.Unread{
	Cause:  document.CauseOCR,
	Detail: "A scan or picture shows writing that could not be recognised with confidence; it may be blurred or handwritten. Ask for a sharper scan or the original file.",
}

// Reading is what was recognised in a picture.
type Reading struct {
	// Runs are in the pixels of Bounds: those of the picture, turned upright.
	Runs   []layout.Run
	Bounds layout.Box
	// Turned says that the picture lay on its side or its head.
	Turned bool
}

// On returns the runs as they stand on a page, given the map from pixels to it.
func (r Reading) On(toPage layout.Matrix) []layout.Run {
	_, scale := toPage.Scale()
	runs := slices.Clone(r.Runs)
	for i := range runs {
		runs[i].Box = toPage.Bounds(runs[i].Box)
		runs[i].Size *= scale
	}
	return runs
}

// Reader reads the pictures of one file. Its zero value is ready.
type Reader struct {
	// first is the language of the last picture, which the next one likely shares.
	first string
}

type skipKey struct{}

// Skip returns a context under which pictures read as empty, for a caller that
// wants only to find the parts of a delivery.
func Skip(ctx context.Context) context.Context { return context.WithValue(ctx, skipKey{}, true) }

// TooSmall reports whether a picture of this size has no room for a few words.
func TooSmall(width, height int) bool {
	return min(width, height) < 12 || max(width, height) < 100
}

// Read recognises the text in a picture, which it may change. A picture that
// stands for a whole page must be blank, a photograph, or readable. Beside an
// error, which is a [document.Unread] unless ctx has ended, it returns what it
// could make out.
func (r *Reader) Read(ctx context.Context, img *image.Gray, page bool) (Reading, error) {
	size := img.Rect.Size()
	reading := Reading{Bounds: layout.Box{Right: float64(size.X), Bottom: float64(size.Y)}}
	if TooSmall(size.X, size.Y) || ctx.Value(skipKey{}) != nil {
		return reading, nil
	}
	s := prepare(img)
	if s.blank() {
		return reading, nil
	}
	if err := installed(); err != nil {
		if !page && !s.hasText() {
			return reading, nil
		}
		return reading, err
	}
	s, lines, err := r.recognise(ctx, s)
	if err != nil {
		return reading, err
	}
	if reading.Turned = s.turns != 0; s.turns%2 == 1 {
		reading.Bounds = layout.Box{Right: float64(size.Y), Bottom: float64(size.X)}
	}
	reading.Runs = runs(lines, reading.Bounds.Width()/float64(s.Rect.Dx()))
	if s.doubtful(lines, page) {
		return reading, ErrDoubtful
	}
	return reading, nil
}

// recognise finds the way up and the languages. Tesseract reads a page better,
// and faster, in one language at a time than in all at once.
func (r *Reader) recognise(ctx context.Context, s sheet) (sheet, []line, error) {
	if r.first == english {
		lines, err := tesseract(ctx, s.Gray, english)
		if err != nil || len(lines) > 0 && !slices.ContainsFunc(lines, line.poor) && !s.doubtful(lines, false) {
			return s, lines, err
		}
	}
	// The Chinese models read Latin letters too, if less well.
	s, lines, err := upright(ctx, s)
	if err != nil {
		return s, nil, err
	}
	r.first = simplified
	if han, confidence := hanConfidence(lines); han >= 4 && confidence < 88 {
		other, err := tesseract(ctx, s.Gray, traditional)
		if err != nil {
			return s, nil, err
		}
		if _, c := hanConfidence(other); c > confidence {
			lines = other
		}
	}
	if !slices.ContainsFunc(lines, line.latin) {
		return s, lines, nil
	}
	latin, err := tesseract(ctx, s.Gray, english)
	chinese := slices.DeleteFunc(lines, func(l line) bool { return !l.chinese() })
	if len(chinese) == 0 {
		r.first = english
	}
	latin = slices.DeleteFunc(latin, func(l line) bool { return slices.ContainsFunc(chinese, l.overlaps) })
	return s, append(chinese, latin...), err
}

// upright reads the sheet as it lies and, if that goes badly, in other ways.
func upright(ctx context.Context, s sheet) (sheet, []line, error) {
	best, err := tesseract(ctx, s.Gray, simplified)
	if err != nil {
		return s, nil, err
	}
	chosen := s
	for _, turns := range []int{2, 1, 3} {
		if len(s.writing) == 0 || sureShare(best) > 0.7 || turns != 2 && !s.hasText() {
			break
		}
		turned := s.turn(turns)
		if amount(turned.writing) < amount(s.writing)/3 {
			continue
		}
		lines, err := tesseract(ctx, turned.Gray, simplified)
		if err != nil {
			return s, nil, err
		}
		if sureWidth(lines) > 1.2*sureWidth(best) {
			chosen, best = turned, lines
		}
	}
	return chosen, best, nil
}

// Amounts of writing, in squares as high as their line: a Chinese character, or
// about two letters.
const (
	fewWords  = 24
	someLines = 100
)

// hasText reports whether there is more writing than a logo or a seal has.
func (s sheet) hasText() bool { return len(s.writing) >= 2 && amount(s.writing) >= fewWords }

// doubtful reports whether too much of the writing escaped recognition.
func (s sheet) doubtful(lines []line, page bool) bool {
	var sure []image.Rectangle
	for _, l := range lines {
		sure = append(sure, l.sureBoxes()...)
	}
	var missed []image.Rectangle
	for _, box := range s.writing {
		covered := 0
		for _, word := range sure {
			covered += word.Intersect(box).Dx()
		}
		if 2*covered < box.Dx() {
			missed = append(missed, box)
		}
	}
	lost, all := amount(missed), amount(s.writing)
	switch {
	case len(missed) >= 2 && lost >= fewWords && lost > 0.4*all, lost >= someLines && lost > 0.15*all:
		return true
	case page && s.paper && s.ink > 0.003:
		return sureShare(lines) < 0.4 || len(sure) < 2
	}
	return false
}
