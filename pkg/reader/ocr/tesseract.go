package ocr

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"docsluice/pkg/document"
)

// Tesseract's names for the languages.
const (
	simplified  = "chi_sim"
	traditional = "chi_tra"
	english     = "eng"
)

// Languages returns the languages that Tesseract has, of those that are used,
// and the Debian packages that would supply what is missing.
func Languages() (present, missingPackages []string) {
	out, err := exec.Command("tesseract", "--list-langs").Output()
	if err != nil {
		missingPackages = append(missingPackages, "tesseract-ocr")
	}
	for _, language := range []string{simplified, traditional, english} {
		if slices.Contains(strings.Fields(string(out)), language) {
			present = append(present, language)
		} else {
			missingPackages = append(missingPackages, "tesseract-ocr-"+strings.ReplaceAll(language, "_", "-"))
		}
	}
	return present, missingPackages
}

// complete remembers only success, so that installing a package takes effect
// without a restart.
var complete atomic.Bool

func installed() error {
	if _, err := exec.LookPath("tesseract"); err == nil && complete.Load() {
		return nil
	}
	if _, missing := Languages(); len(missing) > 0 {
		return document.Unread{
			Cause:  document.CauseProgram,
			Detail: "A scan or picture needs OCR, which is not fully installed. Install the Debian packages " + strings.Join(missing, " ") + ".",
		}
	}
	complete.Store(true)
	return nil
}

// tesseract reads a picture in one language. It is handed bare pixels, so that
// no hostile file reaches its own decoders.
func tesseract(ctx context.Context, img *image.Gray, language string) ([]line, error) {
	const oneBlock = "6" // the automatic layout drops the cells of tables
	cmd := exec.CommandContext(ctx, "tesseract", "stdin", "stdout", "-l", language, "--psm", oneBlock, "--dpi", "300",
		"-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0")
	// Its threads cost more than they gain, and deliveries run side by side.
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	header := fmt.Sprintf("P5 %d %d 255\n", img.Rect.Dx(), img.Rect.Dy())
	cmd.Stdin = io.MultiReader(strings.NewReader(header), bytes.NewReader(img.Pix))
	cmd.Stderr = io.Discard
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, document.Unread{Cause: document.CauseCrash, Detail: fmt.Sprintf("OCR failed on a picture (%v).", err)}
	}
	return parseTSV(string(out)), nil
}

func parseTSV(tsv string) []line {
	const levelLine, levelWord = "4", "5"
	var lines []line
	for row := range strings.Lines(tsv) {
		fields := strings.Split(strings.TrimRight(row, "\r\n"), "\t")
		if len(fields) < 12 {
			continue
		}
		var n [5]float64 // left, top, width, height, confidence
		for i := range n {
			n[i], _ = strconv.ParseFloat(fields[6+i], 64) // only the heading has no numbers
		}
		box := image.Rect(int(n[0]), int(n[1]), int(n[0]+n[2]), int(n[1]+n[3]))
		switch text := strings.TrimSpace(fields[11]); {
		case fields[0] == levelLine:
			lines = append(lines, line{box: box})
		case fields[0] == levelWord && text != "" && len(lines) > 0:
			last := &lines[len(lines)-1]
			last.words = append(last.words, word{text, box, n[4]})
		}
	}
	return slices.DeleteFunc(lines, func(l line) bool { return len(l.words) == 0 })
}
