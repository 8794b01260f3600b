package markup

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"docsluice/pkg/document"
)

// maxMatches bounds rules times elements, which is what matching costs.
const maxMatches = 300_000_000

// declarations holds the CSS properties that bear on whether text is seen.
type declarations map[string]declaration

type declaration struct {
	value     string
	important bool
}

func (css declarations) get(property string) string { return css[property].value }

func (css declarations) set(property, value string) {
	value, _, important := strings.Cut(strings.ToLower(value), "!")
	if important || !css[property].important {
		css[property] = declaration{strings.TrimSpace(value), important}
	}
}

func (css declarations) parse(block string) {
	for pair := range strings.SplitSeq(uncomment(block), ";") {
		property, value, _ := strings.Cut(pair, ":")
		switch property = strings.ToLower(strings.TrimSpace(property)); property {
		case "display", "visibility", "opacity", "mso-hide", "clip", "transform", "white-space",
			"color", "background", "background-color", "background-image", "font", "font-size",
			"overflow", "overflow-x", "overflow-y", "height", "max-height", "width", "max-width",
			"left", "top", "right", "text-indent", "margin-left", "margin-top":
			css.set(property, value)
		}
	}
}

func uncomment(source string) string {
	var b strings.Builder
	for source != "" {
		before, after, _ := strings.Cut(source, "/*")
		b.WriteString(before)
		_, source, _ = strings.Cut(after, "*/")
	}
	return b.String()
}

// styleSheet holds a page's rules, the weakest first.
type styleSheet []rule

type rule struct {
	selector cascadia.Sel
	block    string
}

func (sheet styleSheet) apply(n *html.Node, css declarations) {
	for _, r := range sheet {
		if r.selector.Match(n) {
			css.parse(r.block)
		}
	}
}

func parseSheets(root *html.Node) (styleSheet, error) {
	var sheet styleSheet
	elements := 0
	for n := range root.Descendants() {
		elements++
		if n.DataAtom == atom.Style && n.FirstChild != nil && onScreen(attribute(n, "media")) {
			sheet = append(sheet, parseRules(n.FirstChild.Data)...)
		}
	}
	if int64(len(sheet))*int64(elements) > maxMatches {
		return nil, document.Unread{Cause: document.CauseLimit, Detail: "The page has too many styles to tell what it shows; ask for it as a PDF."}
	}
	slices.SortStableFunc(sheet, func(a, b rule) int {
		x, y := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(x[:], y[:])
	})
	return sheet, nil
}

// onScreen reports whether a media query holds for a desktop window.
func onScreen(query string) bool {
	return !slices.ContainsFunc([]string{"print", "max-", "prefers-"}, func(s string) bool { return strings.Contains(query, s) })
}

func parseRules(source string) (rules []rule) {
	source = strings.NewReplacer("<!--", "", "-->", "").Replace(uncomment(source))
	skipped := 0 // depth inside an at-rule that does not apply
	for {
		at := strings.IndexAny(source, "{}")
		if at < 0 {
			return rules
		}
		prelude := strings.TrimSpace(source[strings.LastIndexByte(source[:at], ';')+1 : at])
		closing := source[at] == '}'
		source = source[at+1:]
		switch {
		case closing:
			skipped = max(skipped-1, 0)
		case skipped > 0, strings.HasPrefix(prelude, "@") && (!strings.HasPrefix(prelude, "@media") || !onScreen(prelude)):
			skipped++
		case !strings.HasPrefix(prelude, "@"):
			var block string
			block, source, _ = strings.Cut(source, "}")
			rules = appendRules(rules, prelude, block)
		}
	}
}

func appendRules(rules []rule, selectors, block string) []rule {
	css := declarations{}
	if css.parse(block); len(css) == 0 {
		return rules
	}
	group, _ := cascadia.ParseGroup(selectors) // a browser too drops a rule that it cannot parse
	for _, selector := range group {
		rules = append(rules, rule{selector, block})
	}
	return rules
}
