package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"
)

// imports calls check for each import of each Go file that isn't a test.
func imports(t *testing.T, check func(folder, imported string)) {
	t.Helper()
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			check(path.Dir(name), imported)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// serviceOf returns the service to which a folder or import path belongs, or "".
func serviceOf(name string) string {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(name, "docsluice/"), "services/")
	if !ok {
		return ""
	}
	service, _, _ := strings.Cut(rest, "/")
	return service
}

func TestOnlyTheCommandLineWiresServices(t *testing.T) {
	imports(t, func(folder, imported string) {
		from, to := serviceOf(folder), serviceOf(imported)
		if to != "" && from != to && from != "cli" && (folder != "." || to != "cli") {
			t.Errorf("%s imports %s", folder, imported)
		}
	})
}

func TestNothingSendsMailOrNeedsCgo(t *testing.T) {
	imports(t, func(folder, imported string) {
		if imported == "C" || strings.Contains(imported, "smtp") {
			t.Errorf("%s imports %s", folder, imported)
		}
	})
}

func TestStageWorkersSpeakNoHTTP(t *testing.T) {
	imports(t, func(folder, imported string) {
		switch serviceOf(folder) {
		case "parse", "precheck", "mask", "extract", "archive", "dispatch":
			if imported == "net" || imported == "net/http" {
				t.Errorf("%s imports %s; calls out go through egress", folder, imported)
			}
		}
	})
}
