package text

import (
	"context"
	"slices"
	"strings"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/markup"
)

func looksMarkdown(head string) bool {
	if strings.HasPrefix(head, "#!") {
		return false
	}
	lines := strings.Split(head, "\n")
	for i, line := range lines {
		apart := (i == 0 || lines[i-1] == "") && (i+1 == len(lines) || lines[i+1] == "" || strings.HasPrefix(line, "##"))
		if heading(line) != "" && apart || strings.HasPrefix(line, "```") || hasHTML(line) ||
			isRule(line) && strings.Contains(line, "|") {
			return true
		}
	}
	return false
}

// heading returns the text of a "# heading" line, or "".
func heading(line string) string {
	title := strings.TrimLeft(line, "#")
	if level := len(line) - len(title); level < 1 || level > 6 || !strings.HasPrefix(title, " ") {
		return ""
	}
	return strings.Trim(title, "# ")
}

// hasHTML reports whether a line has HTML that makes a table or can hide text.
func hasHTML(line string) bool {
	return strings.Contains(line, "<") && slices.ContainsFunc(
		[]string{"<!--", "<table", "<span style", "<div style", "<p style", "<font ", " hidden>"},
		func(tag string) bool { return strings.Contains(line, tag) })
}

// markup writes the Markdown construct at the first line, if there is one, and
// returns how many lines it took.
func (p *page) markup(ctx context.Context, lines []string) (int, error) {
	switch line := lines[0]; {
	case !p.fenced && (line == "```csv" || line == "```tsv"):
		p.fenced = true
		n, err := p.fencedTable(ctx, fence(lines))
		return 1 + n, err
	case strings.HasPrefix(line, "```"):
		p.fenced = !p.fenced
		p.w.Paragraph(strings.Trim(line, "`"), document.HiddenRaw)
	case p.fenced:
		return 0, nil
	case hasHTML(line) && !strings.HasPrefix(line, "|"):
		n := p.htmlLines(lines)
		return n, markup.WriteHTML(ctx, p.w.Aside(""), strings.Join(lines[:n], "\n"), p.out)
	case strings.HasPrefix(line, "[//]:") || strings.HasPrefix(line, "[comment]:"):
		p.w.Paragraph(line, document.HiddenStyle)
	case heading(line) != "":
		p.w.Write(p.plain(heading(line)), "")
		p.w.EndAs(document.ZoneTitle)
	default:
		return 0, nil
	}
	return 1, nil
}

// fence returns the lines of the code block that the first line opens.
func fence(lines []string) []string {
	block := lines[1:]
	if end := slices.IndexFunc(block, func(line string) bool { return strings.HasPrefix(line, "```") }); end >= 0 {
		return block[:end]
	}
	return block
}

// fencedTable writes a code block of CSV as rows, and returns how many lines it took.
func (p *page) fencedTable(ctx context.Context, block []string) (int, error) {
	s := strings.Join(block, "\n")
	if comma := delimiter(s[:min(len(s), HeadBytes)]); comma != 0 {
		return len(block), writeCSV(ctx, p.w.Aside(""), s, comma)
	}
	return 0, nil
}

// htmlLines returns how many lines it takes to close what the first one opens.
func (p *page) htmlLines(lines []string) int {
	open := 0
	for i := 0; i < len(lines) && !p.unclosed; i++ {
		line := lines[i]
		for _, pair := range [][2]string{{"<!--", "-->"}, {"<table", "</table"}, {"<div", "</div"}, {"<span", "</span"}} {
			open += strings.Count(line, pair[0]) - strings.Count(line, pair[1])
		}
		if open <= 0 {
			return i + 1
		}
	}
	p.unclosed = true
	return 1
}

// plain removes the marks of bold type, which would part a label from its colon.
func (p *page) plain(s string) string {
	if !p.markdown || p.fenced || strings.Count(s, "**")%2 != 0 || strings.Contains(s, "****") {
		return s
	}
	return strings.ReplaceAll(s, "**", "")
}
