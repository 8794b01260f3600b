package inbound

import (
	"slices"
	"strings"

	"docsluice/pkg/document"
)

// FailsDMARC reports whether the receiving server says that the mail fails
// DMARC, which means that its From header is probably forged.
//
// Servers add headers at the top, so a sender can only write those further
// down, and no pass ever cancels a failure above it. A failure below a pass
// is an earlier hop's and is disregarded, unless the same server signed both.
func FailsDMARC(m document.Mail) bool {
	var passedBy []string
	for _, header := range m.AuthResults {
		server, results := dmarcResults(header)
		if slices.Contains(results, "fail") && (passedBy == nil || passedBy[0] == server) {
			return true
		}
		if slices.Contains(results, "pass") {
			passedBy = append(passedBy, server)
		}
	}
	return false
}

// dmarcResults reads an Authentication-Results header. It is more lenient than
// RFC 8601, because a header that a strict parser rejects would count as no
// failure. Microsoft's has no server name, for one.
func dmarcResults(header string) (server string, results []string) {
	for i, clause := range strings.Split(withoutRemarks(strings.ToLower(header)), ";") {
		method, value, isResult := strings.Cut(clause, "=")
		if !isResult {
			if i == 0 {
				server = firstWord(clause)
			}
			continue
		}
		method, _, _ = strings.Cut(method, "/") // a version may follow
		if strings.TrimSpace(method) == "dmarc" {
			results = append(results, firstWord(value))
		}
	}
	return server, results
}

func firstWord(s string) string {
	for word := range strings.FieldsSeq(strings.ReplaceAll(s, "(", " ")) {
		return word
	}
	return ""
}

// withoutRemarks blanks comments and quoted strings, where servers repeat what
// the sender told them. If one is never closed it could swallow the verdict,
// so the header is then read as it stands.
func withoutRemarks(header string) string {
	var b strings.Builder
	depth, quoted, escaped := 0, false, false
	for _, r := range header {
		switch {
		case escaped:
			escaped = false
		case r == '\\' && (quoted || depth > 0):
			escaped = true
		case r == '"' && depth == 0:
			quoted = !quoted
		case quoted:
		case r == '(':
			depth++
		case r == ')' && depth > 0:
			depth--
			b.WriteByte(' ')
		case depth == 0:
			b.WriteRune(r)
		}
	}
	if quoted || depth > 0 {
		return header
	}
	return b.String()
}
