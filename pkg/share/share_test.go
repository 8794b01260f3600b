package share_test

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"docsluice/pkg/delivery"
	"docsluice/pkg/record"
	"docsluice/pkg/share"
	"docsluice/pkg/verdict"
)

func placed(name string) record.Record {
	return share.Place(record.Record{
		Format: record.FormatVersion, Trace: "0123456789abcdef0123456789abcdef", File: name, Level: verdict.Confidential,
		Received:  time.Date(2027, 3, 4, 0, 0, 0, 0, time.UTC),
		Documents: []record.Document{{Name: name, Type: "contract"}},
	})
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{
		"采购合同.PDF":             "采购合同_0123456789ab.PDF",
		"../../etc/passwd":     "passwd_0123456789ab",
		`..\..\CON.txt`:        "CON_0123456789ab.txt",
		"a:b*c?\n d. .docx":    "a_b_c_ d_0123456789ab.docx",
		"invoice\u202efdp.exe": "invoicefdp_0123456789ab.exe",
		"..":                   "untitled_0123456789ab",
		"x.record.json":        "x.record_0123456789ab.json",
	} {
		if got := placed(name).Original; got != "confidential/contract/2027/2027-03-04_"+want {
			t.Errorf("%q became %q", name, got)
		}
	}
	for _, letter := range []string{"a", "合", "𠮷", "\xff"} {
		name := placed(strings.Repeat(letter, 400) + ".xlsx").Path
		if len(path.Base(name)) > 255 || len(utf16.Encode([]rune(name))) > 180 || !utf8.ValidString(name) {
			t.Errorf("too long, or cut inside a character: %q", name)
		}
	}
}

func TestAddNeverOverwrites(t *testing.T) {
	w := share.NewWriter(t.TempDir(), false)
	r := placed("a.txt")
	files := []share.File{{Path: r.Original, Data: []byte("one")}}
	r.Approval = "first"
	if _, err := w.Add(r, files); err != nil {
		t.Fatal(err)
	}
	r.Approval = "second"
	if got, err := w.Add(r, files); err != nil || got.Approval != "first" {
		t.Errorf("a second session got %q, %v", got.Approval, err)
	}
	if _, err := w.Add(r, []share.File{{Path: r.Original, Data: []byte("two")}}); !errors.Is(err, share.ErrTaken) {
		t.Errorf("other bytes under the name: %v", err)
	}

	r.Level, r.Documents[0].Type = verdict.Internal, "minutes"
	if got, found, err := w.Find(share.Place(r)); !found || got.Level != verdict.Confidential {
		t.Errorf("under another verdict it was not found: %v", err)
	}
	r.Trace = delivery.NewTrace("other")
	if _, found, err := w.Find(share.Place(r)); found || err != nil {
		t.Errorf("found another delivery's record: %v", err)
	}
	if names, err := w.RecordPaths("confidential", "2027-03"); len(names) != 1 {
		t.Errorf("listed %v, %v", names, err)
	}
}

func TestWritesStayInTheShare(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(dir, "confidential")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	r := placed("a.txt")
	_, err := share.NewWriter(dir, false).Add(r, []share.File{{Path: r.Original}})
	if left, _ := os.ReadDir(outside); err == nil || len(left) > 0 {
		t.Errorf("wrote %v outside: %v", left, err)
	}
}

func TestNewerRecordIsRefused(t *testing.T) {
	w := share.NewWriter(t.TempDir(), false)
	r := placed("a.txt")
	r.Format++
	if _, err := w.Add(r, nil); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Record(r.Path); !errors.Is(err, share.ErrNewerFormat) {
		t.Errorf("got %v", err)
	}
}
