package pdf_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/ocr/ocrtest"
)

// across is where a picture of ocrtest.Letter goes: half a point to the pixel.
const across = "380 0 0 112 50 400"

func wantRecognised(t *testing.T, passages []document.Passage, text string) {
	t.Helper()
	if !slices.ContainsFunc(passages, func(p document.Passage) bool { return p.OCR && !p.IsHidden() && strings.Contains(p.Text, text) }) {
		t.Errorf("%q was not recognised: %+v", text, passages)
	}
}

func TestPicturesAreRead(t *testing.T) {
	ocrtest.Need(t)
	letter := ocrtest.Draw(t, ocrtest.Letter...)
	for name, draw := range map[string]func(*builder) string{
		"pasted":      func(b *builder) string { return show(50, 700, "See below.") + b.picture(letter, across) },
		"thumbnail":   func(b *builder) string { return show(50, 700, "See below.") + b.picture(letter, "38 0 0 11.2 50 400") },
		"upside down": func(b *builder) string { return b.picture(letter, "-380 0 0 -112 450 400") },
		"in strips": func(b *builder) (content string) {
			for y := 0; y < letter.Rect.Dy(); y += 4 {
				strip := &image.Gray{Pix: letter.Pix[y*760 : (y+4)*760], Rect: image.Rect(0, 0, 760, 4)}
				content += b.picture(strip, fmt.Sprintf("380 0 0 2 50 %d", 500-y/2))
			}
			return content
		},
		"outlines": func(*builder) string { return show(50, 700, "See below.") + outlines(t, ocrtest.Letter[0]) },
	} {
		t.Run(name, func(t *testing.T) {
			b := new(builder).page(show(50, 700, "An ordinary page"), "")
			passages := readAll(t, b.page(draw(b), ""))
			wantRecognised(t, passages, "salary for March")
			if page := find(t, passages, "salary").Place.Page; page != 2 {
				t.Errorf("on page %d", page)
			}
		})
	}
}

func outlines(t *testing.T, line string) string {
	var path strings.Builder
	for _, s := range ocrtest.Outline(t, line) {
		switch a := s.Args; s.Op {
		case sfnt.SegmentOpMoveTo:
			fmt.Fprintf(&path, "%d %d m ", a[0].X, a[0].Y)
		case sfnt.SegmentOpLineTo:
			fmt.Fprintf(&path, "%d %d l ", a[0].X, a[0].Y)
		default:
			fmt.Fprintf(&path, "%d %d %d %d y ", a[0].X, a[0].Y, a[1].X, a[1].Y)
		}
	}
	return "0.007 0 0 -0.007 50 400 cm " + path.String() + "f"
}

func TestCroppedPictureIsHiddenText(t *testing.T) {
	ocrtest.Need(t)
	b := new(builder)
	passages := readAll(t, b.page("50 468 380 44 re W n"+b.picture(ocrtest.Draw(t, ocrtest.Letter...), across), ""))
	wantRecognised(t, passages, "salary for March")
	if !find(t, passages, "keep this letter").IsHidden() {
		t.Errorf("%+v", passages)
	}
}

func TestTextLayerIsCheckedAgainstTheScan(t *testing.T) {
	ocrtest.Need(t)
	scan := func(img *image.Gray, layer string) *builder {
		b := new(builder)
		return b.page(b.picture(img, across)+"3 Tr"+show(70, 480, layer), "")
	}
	letter := ocrtest.Draw(t, ocrtest.Letter...)
	for layer, want := range map[string]document.Hiding{ocrtest.Letter[0]: document.HiddenRaw, "Minutes of the garden club": document.HiddenStyle} {
		passages := readAll(t, scan(letter, layer))
		wantRecognised(t, passages, "salary for March")
		if last := passages[len(passages)-1]; last.Text != layer || last.Hidden != want {
			t.Errorf("the layer came out as %+v, want it %s", last, want)
		}
	}
	wantHeld(t, read(t, scan(ocrtest.Blur(letter), ocrtest.Letter[0]).bytes())[0], document.CauseOCR)
}

func TestScanWithoutTesseractIsHeld(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	b := new(builder)
	wantHeld(t, read(t, b.page(b.picture(ocrtest.Draw(t, ocrtest.Letter...), across), "").bytes())[0], document.CauseProgram)
}

// unmapped returns a page whose font has glyph numbers and no way back to characters.
func unmapped(t *testing.T, embed bool, state string) *builder {
	f, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	var glyphs strings.Builder
	for _, r := range ocrtest.Letter[0] {
		glyph, _ := f.GlyphIndex(nil, r)
		fmt.Fprintf(&glyphs, "%04x", glyph)
	}
	b, program := new(builder), ""
	if embed {
		program = "/FontFile2 " + b.add("", goregular.TTF)
	}
	b.fonts = "/U<</Type/Font/Subtype/Type0/BaseFont/X/Encoding/Identity-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/X/DW 600" +
		"/CIDToGIDMap/Identity/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/FontDescriptor<</Flags 4" + program + ">>>>]>>"
	return b.page(show(50, 700, "A heading")+state+" BT /U 14 Tf 50 600 Td <"+glyphs.String()+"> Tj ET", "")
}

func TestUnmappedTextIsRecognisedOrHeld(t *testing.T) {
	wantHeld(t, read(t, unmapped(t, false, "").bytes())[0], document.CauseEncoding)
	wantHeld(t, read(t, unmapped(t, true, "1 g").bytes())[0], document.CauseEncoding)

	ocrtest.Need(t)
	passages := readAll(t, unmapped(t, true, ""))
	wantRecognised(t, passages, "salary")
	for _, p := range passages {
		if !p.IsHidden() && !p.OCR && p.Text != "A heading" {
			t.Errorf("glyph numbers passed as text: %q", p.Text)
		}
	}
}
