package intake

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"docsluice/pkg/document"
)

func TestSenderOfAHeader(t *testing.T) {
	for header, want := range map[string]string{
		"From: Li <Li@Example.com>":                       "li@example.com",
		"FROM : =?gb2312?B?wO7LxA==?=\r\n <li@a.example>": "li@a.example",
		"From: =?x-odd?B?wO7LxA==?= <li@a.example>":       "li@a.example",
		"From: \"\xc0\xee\x81\\\" <li@a.example>":         "li@a.example",
		"junk\r\nFrom: Li, Si <li@a.example>":             "li@a.example",
		"From: li@a.example <li@a.example>":               "li@a.example",
		`From: "li@a.example" <x@b.example>`:              "x@b.example",
		"From: <li@a.example> <x@b.example>":              "",
		"From: li@a.example\r\nFrom: x@b.example":         "",
		"To: a@a.example\r\n\r\nFrom: li@a.example":       "",
	} {
		if got := parseHeader([]byte(header)).From; got != want {
			t.Errorf("%q: got %q, want %q", header, got, want)
		}
	}
}

func TestRecipientsAndSubject(t *testing.T) {
	got := parseHeader([]byte("To: a@x.example; B@x.example\nCc: nobody:;\nDelivered-To: c@x.example\nSubject: =?GBK?B?us/NrA==?=\n"))
	want := document.Mail{Recipients: []string{"a@x.example", "b@x.example", "c@x.example"}, Subject: "合同"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzMailName(f *testing.F) {
	f.Add("Subject: ../..\\x: =?utf-8?q?=00=ff?=")
	f.Add("Subject: " + strings.Repeat("😀", 300))
	f.Add("")
	f.Fuzz(func(t *testing.T, header string) {
		name := mailName(parseHeader([]byte(header)).Subject)
		if !utf8.ValidString(name) || len(name) > 255 || name[0] == '.' || strings.ContainsAny(name, "/\\\x00\n") {
			t.Errorf("name %q", name)
		}
	})
}
