package text

import (
	"strings"
)

// minRows is how many lines it takes before spaces or commas are believed to be columns.
const minRows = 3

// columns returns the rows of the table that starts at the first line, a row a
// line, or nil. A ruled line is an empty row.
func columns(lines []string) [][]string {
	if rows := cutAll(lines, cutPipes, false); len(rows) >= 2 {
		return rows
	}
	if rows := cutAll(lines, cutTabs, false); len(rows) >= 2 || len(rows) == 1 && len(rows[0]) > 2 {
		return rows
	}
	for _, cut := range []func(string) []string{cutSpaces, cutAt(","), cutAt(";")} {
		if rows := cutAll(lines, cut, true); len(rows) >= minRows {
			return rows
		}
	}
	return nil
}

// cutAll cuts lines for as long as they have several cells and, if even is
// set, the same number of them.
func cutAll(lines []string, cut func(string) []string, even bool) (rows [][]string) {
	for _, line := range lines {
		if len(rows) > 0 && isRule(line) {
			rows = append(rows, nil)
			continue
		}
		cells := cut(line)
		if len(cells) < 2 || even && len(rows) > 0 && len(cells) != len(rows[0]) {
			break
		}
		rows = append(rows, cells)
	}
	return rows
}

func isRule(line string) bool {
	return strings.ContainsAny(line, "-─=") && strings.Trim(line, "-=:+| \t─┼├┤┬┴┌┐└┘") == ""
}

func cutPipes(line string) []string {
	if !strings.ContainsAny(line, "|│") || strings.Contains(line, " || ") && !strings.HasPrefix(line, "|") {
		return nil
	}
	line = strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(line), `\|`, "\x00"), "│", "|")
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "\x00", "|")
	}
	return cells
}

// cutTabs takes no account of tabs that only indent.
func cutTabs(line string) []string {
	if !strings.Contains(strings.TrimSpace(line), "\t") {
		return nil
	}
	return strings.Split(line, "\t")
}

// cutSpaces cuts a line whose columns are aligned with spaces.
func cutSpaces(line string) (cells []string) {
	line = strings.ReplaceAll(strings.TrimSpace(line), "\u3000", "  ")
	if strings.Count(line, "  ") < 2 {
		return nil
	}
	for cell := range strings.SplitSeq(line, "  ") {
		if cell != "" {
			cells = append(cells, cell)
		}
	}
	return shortCells(line, cells)
}

// cutAt cuts a line of CSV that was pasted among other text.
func cutAt(comma string) func(string) []string {
	return func(line string) []string {
		if strings.Count(line, comma) < 2 || punctuates(line, rune(comma[0])) {
			return nil
		}
		return shortCells(line, strings.Split(line, comma))
	}
}

// shortCells returns the cells unless they look like prose or source code.
func shortCells(line string, cells []string) []string {
	if len(cells) < 3 || len(strings.Join(cells, "")) > len(cells)*shortCell || strings.ContainsAny(line, "{}=`\"") {
		return nil
	}
	return cells
}
