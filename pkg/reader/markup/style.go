package markup

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
)

const (
	basePoints = 12
	// farPoints is an offset that puts text beyond any window.
	farPoints = 600
)

// style is as much of an element's computed style as decides whether its text is seen.
type style struct {
	look flow.Look
	// gone cannot be undone by a descendant; invisible and clear can.
	gone      document.Hiding
	invisible bool
	clear     bool
	pre       bool
}

// removal says how an element is hidden as a whole, pictures and all.
func (s style) removal() document.Hiding {
	if s.invisible {
		return cmp.Or(s.gone, document.HiddenStyle)
	}
	return s.gone
}

// hiding says how an element's text is hidden.
func (s style) hiding() document.Hiding {
	if s.clear {
		return cmp.Or(s.removal(), document.HiddenColour)
	}
	return cmp.Or(s.removal(), s.look.Hiding())
}

// with returns the style of n, whose parent has the style s.
func (s style) with(n *html.Node, sheet styleSheet) style {
	css := presentation(n)
	sheet.apply(n, css)
	css.parse(attribute(n, "style"))
	if len(css) == 0 {
		return s
	}
	s.gone = cmp.Or(s.gone, css.removal())
	if value := css.get("visibility"); value != "" {
		s.invisible = value == "hidden" || value == "collapse"
	}
	if value := css.get("white-space"); value != "" {
		s.pre = strings.HasPrefix(value, "pre")
	}
	size := cmp.Or(s.look.Points, basePoints)
	if value := cmp.Or(css.get("font-size"), fontSize(css.get("font"))); value != "" {
		if points, ok := length(value, size); ok {
			s.look.Points = max(points, 0.01)
		} else if value != "inherit" {
			s.look.Points = basePoints
		}
	}
	if value := css.get("color"); value != "" && value != "inherit" {
		s.look.Ink, s.clear = colour(value)
	}
	s.look.Ground = cmp.Or(css.ground(), s.look.Ground)
	return s
}

// presentation returns what an element's name and attributes say about its style.
func presentation(n *html.Node) declarations {
	css := declarations{}
	switch {
	case n.DataAtom == atom.Pre, n.DataAtom == atom.Textarea:
		css.set("white-space", "pre")
	case n.DataAtom == atom.Img: // it never spills out of its box
		css.set("overflow", "hidden")
	case n.DataAtom == atom.Template, n.Data == "xml", n.DataAtom == atom.Input && attribute(n, "type") == "hidden":
		css.set("display", "none")
	}
	for _, a := range n.Attr {
		switch a.Key {
		case "width", "height":
			if n.DataAtom == atom.Img {
				css.set(a.Key, a.Val)
			}
		case "hidden":
			css.set("display", "none")
		case "color", "text":
			css.set("color", a.Val)
		case "bgcolor":
			css.set("background-color", a.Val)
		case "background":
			css.set("background-image", "url()")
		}
	}
	return css
}

// removal says how the declarations take an element out of sight, if they do.
func (css declarations) removal() document.Hiding {
	within := func(limit float64, properties ...string) bool {
		for _, property := range properties {
			if points, ok := length(css.get(property), basePoints); ok && points <= limit {
				return true
			}
		}
		return false
	}
	opacity, err := strconv.ParseFloat(css.get("opacity"), 64)
	clipped := strings.Contains(css.get("overflow")+css.get("overflow-x")+css.get("overflow-y"), "hidden")
	switch {
	case css.get("display") == "none", css.get("mso-hide") == "all", err == nil && opacity < 0.05,
		clipped && within(1, "height", "max-height", "width", "max-width"),
		strings.HasPrefix(css.get("clip"), "rect(0"), strings.Contains(css.get("transform"), "scale(0)"):
		return document.HiddenStyle
	case within(-farPoints, "left", "top", "right", "text-indent", "margin-left", "margin-top"):
		return document.HiddenOffPage
	}
	return ""
}

func (css declarations) ground() flow.Colour {
	all := css.get("background-image") + css.get("background")
	if strings.Contains(all, "url(") || strings.Contains(all, "gradient(") {
		return flow.Mixed
	}
	value := cmp.Or(css.get("background-color"), css.get("background"))
	for _, word := range append([]string{value}, strings.Fields(value)...) {
		if c, transparent := colour(word); c != 0 && !transparent {
			return c
		}
	}
	return 0
}

// colour reads a CSS colour.
func colour(value string) (c flow.Colour, transparent bool) {
	if named, ok := colornames.Map[value]; ok {
		return flow.RGB(named.R, named.G, named.B), false
	}
	if function, arguments, ok := strings.Cut(value, "("); ok {
		return functionalColour(function, arguments)
	}
	hex := strings.TrimPrefix(value, "#")
	if len(hex) == 3 {
		hex = string([]byte{hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]})
	}
	return flow.Hex(hex[:min(len(hex), 6)]), value == "transparent" || len(hex) == 8 && hex[6] == '0'
}

func functionalColour(function, arguments string) (c flow.Colour, transparent bool) {
	channels := [4]float64{3: 1}
	words := strings.FieldsFunc(arguments, func(r rune) bool { return strings.ContainsRune(", /)", r) })
	for i, word := range words[:min(len(words), 4)] {
		number, percent := strings.CutSuffix(word, "%")
		channels[i], _ = strconv.ParseFloat(number, 64)
		if percent {
			channels[i] *= [4]float64{2.55, 2.55, 2.55, 0.01}[i]
		}
	}
	channel := func(i int) uint8 { return uint8(min(max(channels[i], 0), 255)) }
	switch transparent = channels[3] < 0.05; {
	case strings.HasPrefix(function, "rgb"):
		return flow.RGB(channel(0), channel(1), channel(2)), transparent
	case strings.HasPrefix(function, "hsl") && channel(2) > 245:
		return flow.White, transparent
	}
	return flow.Mixed, transparent
}

// fontSize picks the size out of the font shorthand.
func fontSize(font string) string {
	for word := range strings.FieldsSeq(font) {
		size, _, _ := strings.Cut(word, "/")
		if _, ok := length(size, basePoints); ok && (size == "0" || strings.Trim(size, "0123456789") != "") {
			return size
		}
	}
	return ""
}

// length reads a CSS length, in points.
func length(value string, fontPoints float64) (float64, bool) {
	number := strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%")
	if number == "" {
		return 0, false
	}
	n, err := strconv.ParseFloat(number, 64)
	switch value[len(number):] {
	case "px", "":
		n *= 0.75
	case "em":
		n *= fontPoints
	case "%":
		n *= fontPoints / 100
	case "pt":
	case "in", "cm":
		n *= 72
	default:
		n *= basePoints
	}
	return n, err == nil
}
