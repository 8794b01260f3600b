package rtf

import (
	"cmp"
	"strings"
	"unicode/utf16"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/charset"
	"docsluice/pkg/reader/flow"
)

// role is what the text of a group is.
type role int

const (
	roleText role = iota
	roleNone      // definitions, and copies for older readers
	roleFonts
	roleColours
	roleBlob
	roleTag
	rolePropertyName
	rolePropertyValue
)

const (
	maxTables = 64
	western   = "windows-1252"
)

var roles = map[string]role{
	"fonttbl": roleFonts, "colortbl": roleColours, "htmltag": roleTag, "sn": rolePropertyName, "sv": rolePropertyValue,
	"stylesheet": roleNone, "listtable": roleNone, "listoverridetable": roleNone, "latentstyles": roleNone,
	"themedata": roleNone, "colorschememapping": roleNone, "datastore": roleNone, "datafield": roleNone,
	"xmlnstbl": roleNone, "mhtmltag": roleNone, "nonshppict": roleNone, "shprslt": roleNone, "nonesttables": roleNone,
	"blipuid": roleNone, "pntxta": roleNone, "pntxtb": roleNone, "fchars": roleNone, "lchars": roleNone,
	"pgdsctbl": roleNone, "revtbl": roleNone, "generator": roleNone, "panose": roleNone, "falt": roleNone, "wgrffmtfilter": roleNone, "bkmkstart": roleNone, "bkmkend": roleNone,
}

var zones = map[string]document.Zone{
	"header": document.ZoneHeader, "headerl": document.ZoneHeader, "headerr": document.ZoneHeader, "headerf": document.ZoneHeader,
	"footer": document.ZoneFooter, "footerl": document.ZoneFooter, "footerr": document.ZoneFooter, "footerf": document.ZoneFooter,
	"footnote": document.ZoneFootnote, "annotation": document.ZoneComment,
	"shptxt": document.ZoneTextBox, "dptxbxtext": document.ZoneTextBox,
}

var characters = map[string]uint16{
	"tab": '\t', "line": '\n', "emdash": '—', "endash": '–', "bullet": '•', "emspace": ' ', "enspace": ' ',
	"lquote": '‘', "rquote": '’', "ldblquote": '“', "rdblquote": '”',
}

// word acts on a control word.
func (p *parser) word(name string, n int) {
	optional := p.optional
	p.optional = false
	switch {
	case name == "u":
		p.addUnit(uint16(n))
		p.skip = p.fallback
	case name == "uc": // it may stand between the halves of one character
		p.fallback = n
	case name == "bin":
		n = min(max(n, 0), len(p.rest))
		if p.role == roleBlob {
			p.blob.data = append(p.blob.data, p.rest[:n]...)
		}
		p.rest = p.rest[n:]
	case p.role == roleNone:
	case characters[name] != 0:
		p.addUnit(characters[name])
	default:
		p.flush()
		if !p.destination(name) && !p.definition(name, n) && !p.format(name, n) && !p.structure(name, n) && optional {
			p.w, p.role, p.raw = p.w.Aside(""), roleText, true
		}
	}
}

// destination handles the words that say what a group holds.
func (p *parser) destination(name string) bool {
	if role, ok := roles[name]; ok {
		p.role = role
		return true
	}
	if zone, ok := zones[name]; ok {
		p.w, p.role, p.depth = p.w.Aside(zone), roleText, 0
		return true
	}
	switch name {
	case "pict", "objdata":
		p.role, p.blob = roleBlob, &blob{object: name == "objdata"}
	case "dibitmap":
		if p.blob != nil {
			p.blob.bitmap = true
		}
	case "info":
		p.w, p.raw = p.w.Aside(document.ZoneProperties), true
	case "title", "subject", "author", "operator", "keywords", "doccomm", "company", "category", "manager":
		p.addUnit('\n')
	case "fldinst":
		p.raw = true
	case "shppict", "shpinst", "picprop", "nesttableprops", "ud", "do", "fldrslt": // optional, but shown
	default:
		return false
	}
	return true
}

// definition handles the words that set up character sets and colours.
func (p *parser) definition(name string, n int) bool {
	switch name {
	case "ansicpg":
		p.label = charset.CodePage(n)
	case "deff":
		p.defaultFont, p.font = n, n
	case "f":
		p.font = n
	case "fcharset":
		p.fonts[p.font] = charset.OfFont(n)
	case "cpg":
		p.fonts[p.font] = charset.CodePage(n)
	case "red", "green", "blue":
		p.colour = append(p.colour, uint8(n))
	case "fromhtml":
		p.page = cmp.Or(p.page, &strings.Builder{})
	case "htmlrtf":
		p.scaffold = n != 0
	default:
		return false
	}
	return true
}

// format handles the words that decide whether text is seen.
func (p *parser) format(name string, n int) bool {
	var colour flow.Colour
	if n >= 0 && n < len(p.colours) {
		colour = p.colours[n]
	}
	switch name {
	case "plain":
		p.look, p.vanish, p.deleted, p.font = flow.Look{}, false, false, p.defaultFont
	case "v":
		p.vanish = n != 0
	case "deleted":
		p.deleted = n != 0
	case "fs":
		p.look.Points = float64(n) / 2
	case "cf":
		p.look.Ink = colour
	case "highlight", "chcbpat":
		if p.look.Ground = colour; n == 0 {
			p.look.Ground = 0
		}
	case "cbpat":
		p.shade = colour
	case "clcbpat":
		p.shadedRow = p.shadedRow || colour != 0 && colour != flow.White
	default:
		return false
	}
	return true
}

// structure handles paragraphs and tables.
func (p *parser) structure(name string, n int) bool {
	switch name {
	case "pard":
		p.depth, p.shade, p.heading = 0, 0, false
	case "outlinelevel":
		p.heading = n < 9
	case "intbl":
		p.depth = max(p.depth, 1)
	case "itap":
		p.depth = min(max(n, 0), maxTables)
	case "trowd":
		p.inRow, p.shadedRow = true, false
	case "par", "sect", "page":
		p.endParagraph()
	case "cell", "nestcell":
		p.enterTables(1)
		p.w.EndCell(1)
	case "row", "nestrow":
		p.inRow = false
		p.w.EndRow()
	default:
		return false
	}
	return true
}

func (p *parser) endParagraph() {
	switch {
	case p.page != nil:
		p.write("\n")
	case p.heading:
		p.w.EndAs(document.ZoneTitle)
	default:
		p.w.End()
	}
}

// enterTables opens or closes tables to match the paragraph in hand.
func (p *parser) enterTables(atLeast int) {
	depth := max(p.depth, atLeast)
	if p.inRow && p.w.Place.Zone == "" {
		depth = max(depth, 1)
	}
	for p.w.Depth() > depth {
		p.w.EndTable()
	}
	for p.w.Depth() < depth {
		p.w.BeginTable()
	}
}

func (p *parser) addByte(c byte) {
	switch {
	case p.skip > 0:
		p.skip--
	case p.role == roleBlob:
		p.blob.addDigit(c)
	case p.role == roleColours && c == ';':
		var colour flow.Colour
		if len(p.colour) == 3 {
			colour = flow.RGB(p.colour[0], p.colour[1], p.colour[2])
		}
		p.colours, p.colour = append(p.colours, colour), nil
	case p.role != roleNone:
		if len(p.units) > 0 {
			p.flush()
		}
		p.bytes = append(p.bytes, c)
	}
}

func (p *parser) addUnit(unit uint16) {
	if len(p.bytes) > 0 {
		p.flush()
	}
	p.units = append(p.units, unit)
}

// flush writes the text that is waiting.
func (p *parser) flush() {
	if len(p.bytes) > 0 {
		if label := cmp.Or(p.fonts[p.font], p.label, western); label == western {
			text, _ := charset.Decode(p.bytes, label) // programs claim it whatever they write
			p.write(text)
		} else {
			p.write(charset.As(p.bytes, label))
		}
	} else if len(p.units) > 0 {
		p.write(string(utf16.Decode(p.units)))
	}
	p.bytes, p.units = p.bytes[:0], p.units[:0]
}

func (p *parser) write(text string) {
	switch {
	case p.role == rolePropertyName:
		p.property = text
	case p.role == rolePropertyValue && p.property == "gtextUNICODE":
		p.w.Aside(document.ZoneStamp).Paragraph(text, "")
	case p.role != roleText && p.role != roleTag:
	case p.raw:
		p.w.Write(text, document.HiddenRaw)
	case p.page == nil:
		p.enterTables(0)
		p.w.Write(text, p.hiding(p.shadedRow))
	case p.role == roleTag || !p.scaffold:
		p.page.WriteString(text)
	}
}
