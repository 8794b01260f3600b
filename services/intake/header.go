package intake

import (
	"mime"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"sync"

	htmlcharset "golang.org/x/net/html/charset"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/charset"
)

// maxSubjectRunes keeps an entry small.
const maxSubjectRunes = 500

var words = &mime.WordDecoder{CharsetReader: htmlcharset.NewReaderLabel}

// parseHeader reads what the allow-lists need. From stays empty unless the
// mail names exactly one sender: with two, the receiving server may have
// checked the other.
func parseHeader(raw []byte) document.Mail {
	fields := headerFields(string(raw))
	var m document.Mail
	if senders := slices.Compact(addresses(fields["from"])); len(senders) == 1 {
		m.From = senders[0]
	}
	m.Recipients = addresses(slices.Concat(fields["to"], fields["cc"], fields["delivered-to"], fields["x-original-to"]))
	if subjects := fields["subject"]; len(subjects) > 0 {
		m.Subject = charset.Name(subjects[0])
		if decoded, err := words.DecodeHeader(m.Subject); err == nil {
			m.Subject = decoded
		}
		runes := []rune(m.Subject)
		m.Subject = string(runes[:min(len(runes), maxSubjectRunes)])
	}
	return m
}

// headerFields unfolds a header. net/mail gives up on all of it at the first
// malformed line, which would turn a colleague's mail away.
func headerFields(header string) map[string][]string {
	header, _, _ = strings.Cut(strings.ReplaceAll(header, "\r\n", "\n"), "\n\n")
	fields := map[string][]string{}
	for line := range strings.Lines(strings.NewReplacer("\n ", " ", "\n\t", " ").Replace(header)) {
		if name, value, ok := strings.Cut(line, ":"); ok {
			name = strings.ToLower(strings.TrimSpace(name))
			fields[name] = append(fields[name], strings.TrimSpace(value))
		}
	}
	return fields
}

var addressForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[^\s<>()\[\],;:"@\x{FFFD}]+@[^\s<>()\[\],;:"\x{FFFD}]+`)
})

// addresses returns bare addresses in lower case. Of a list that breaks the
// grammar, with semicolons or an unquoted comma, it returns all that look like one.
func addresses(lists []string) []string {
	var found []string
	parser := mail.AddressParser{WordDecoder: words}
	for _, list := range lists {
		list = strings.ToValidUTF8(list, "\uFFFD") // display names do not matter here
		parsed, err := parser.ParseList(list)
		if err != nil {
			found = append(found, addressForm().FindAllString(strings.ToLower(list), -1)...)
		}
		for _, address := range parsed {
			found = append(found, strings.ToLower(address.Address))
		}
	}
	return found
}
