package share

import (
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"docsluice/pkg/record"
	"docsluice/pkg/verdict"
)

// Restricted is the folder of what a reviewer filed with no model and no index.
const Restricted = "restricted"

const (
	recordSuffix = ".record.json"
	textSuffix   = ".text.json"
	// A title of this size keeps a name under Linux's 255 bytes, and a whole
	// path well under Windows' 260 characters.
	maxTitleRunes = 70
	maxTitleBytes = 180
)

var extensionForm = regexp.MustCompile(`\.[A-Za-z0-9_]{1,12}$`)

// Areas lists the top folders of the share.
func Areas() []string {
	return []string{string(verdict.Public), string(verdict.Internal), string(verdict.Confidential), Restricted}
}

// Place gives the record and its documents their paths, of the form
// <level>/<type>/<year>/<day>_<title>_<trace><extension>. They depend only on
// the delivery and its verdict, so a second session picks the same ones.
func Place(r record.Record) record.Record {
	area := string(r.Level)
	if r.Restricted {
		area = Restricted
	}
	folder := func(docType string) string { return path.Join(area, clean(docType), r.Received.Format("2006")) }

	stem, extension := name(r, r.File, 0)
	stem = path.Join(folder(mainType(r)), stem)
	r.Original, r.Path, r.Text = stem+extension, stem+recordSuffix, stem+textSuffix
	if r.Restricted {
		r.Text = ""
	}
	r.Documents = append([]record.Document{}, r.Documents...)
	for i, d := range r.Documents {
		r.Documents[i].Path = r.Original
		if d.Part != 0 {
			stem, extension := name(r, d.Name, d.Part)
			r.Documents[i].Path = path.Join(folder(d.Type), stem+extension)
		}
	}
	return r
}

// TextPath returns the path of the text beside a record.
func TextPath(recordPath string) string {
	return strings.TrimSuffix(recordPath, recordSuffix) + textSuffix
}

// mainType is the type under which a mail or ZIP stands: that of its first
// paper of a known type.
func mainType(r record.Record) string {
	for _, d := range r.Documents {
		if d.Type != verdict.TypeOther {
			return d.Type
		}
	}
	return verdict.TypeOther
}

// name starts with the day, so that it sorts well and can never be a dot file,
// an option or one of Windows' device names.
func name(r record.Record, given string, part int) (stem, extension string) {
	given = given[strings.LastIndexAny(given, `/\`)+1:]
	extension = extensionForm.FindString(given)
	stem = r.Received.Format("2006-01-02") + "_" + clean(strings.TrimSuffix(given, extension)) + "_" + r.Trace.Short()
	if part != 0 {
		stem += "-" + strconv.Itoa(part)
	}
	return stem, extension
}

// clean makes text safe as a piece of a file name on Linux and Windows.
func clean(text string) string {
	var b strings.Builder
	runes := 0
	for _, r := range strings.Join(strings.Fields(text), " ") {
		switch {
		case r == utf8.RuneError, strings.ContainsRune(`<>:"/\|?*#%`, r):
			r = '_'
		case !unicode.IsGraphic(r): // controls, and marks that reverse how a name is shown
			continue
		}
		if runes++; runes > maxTitleRunes || b.Len()+utf8.RuneLen(r) > maxTitleBytes {
			break
		}
		b.WriteRune(r)
	}
	if title := strings.Trim(b.String(), " ."); title != "" {
		return title
	}
	return "untitled"
}
