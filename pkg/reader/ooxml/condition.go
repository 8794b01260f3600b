package ooxml

import (
	"archive/zip"
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/sheet"
	"docsluice/pkg/reader/xmltree"
)

// parseConditional returns those of the conditional styles that hide the text of a plain cell.
func (s cellStyles) parseConditional(list *xmltree.Node) map[int]flow.Look {
	hiding := map[int]flow.Look{}
	for i, n := range slices.Collect(list.All("dxf")) {
		look := flow.Look{Ink: s.colour(n.Child("font", "color")), Ground: s.colour(n.Child("fill", "patternFill", "bgColor"))}
		if code := n.Child("numFmt").Attr("formatCode"); code != "" && strings.Trim(code, `;" `) == "" {
			hiding[i] = flow.Look{Ink: flow.White, Ground: flow.White}
		} else if look.Over(flow.Look{Ink: flow.Black}).Hiding() != "" {
			hiding[i] = look
		}
	}
	return hiding
}

// rule is a conditional format that hides text in a range of cells.
type rule struct {
	top, left, bottom, right int
	look                     flow.Look
	condition                *xmltree.Node
}

type rules []rule

// rules returns a sheet's rules. They stand after its rows, so this costs a
// second reading, which workbooks without a style that hides are spared.
func (b *book) rules(ctx context.Context, f *zip.File) (found rules) {
	if len(b.conditional) == 0 {
		return nil
	}
	root := b.stream(ctx, f, func(n *xmltree.Node) bool { return n.Name == "row" })
	for format := range root.All("conditionalFormatting") {
		for condition := range format.All("cfRule") {
			look, hides := b.conditional[condition.Int("dxfId")]
			if !hides || condition.Attr("dxfId") == "" {
				continue
			}
			for area := range strings.FieldsSeq(strings.ReplaceAll(format.Attr("sqref"), "$", "")) {
				first, last, _ := strings.Cut(area, ":")
				last = cmp.Or(last, first)
				found = append(found, rule{rowOf(first), sheet.Column(first), rowOf(last), sheet.Column(last), look, condition})
			}
		}
	}
	return found
}

func rowOf(reference string) int {
	number, _ := strconv.Atoi(strings.TrimLeft(reference, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	return number - 1
}

// apply restyles the cells of a row, which counts from 0.
func (all rules) apply(row int, cells []sheet.Cell) {
	for _, r := range all {
		if row < r.top || r.bottom >= 0 && row > r.bottom { // B:B has no rows
			continue
		}
		for i, cell := range cells {
			if cell.Column >= r.left && (r.right < 0 || cell.Column <= r.right) && r.holds(cell) {
				cells[i].Style.Look = r.look.Over(cell.Style.Look)
			}
		}
	}
}

// holds reports whether the condition is certain to be met without calculating a formula.
func (r rule) holds(cell sheet.Cell) bool {
	formula := strings.ToUpper(strings.ReplaceAll(r.condition.Child("formula").Text(), " ", ""))
	bound, err := strconv.ParseFloat(formula, 64)
	switch r.condition.Attr("type") {
	case "notContainsBlanks", "notContainsErrors":
		return true
	case "expression":
		left, right, equation := strings.Cut(formula, "=")
		return strings.TrimSuffix(formula, "()") == "TRUE" || err == nil && bound != 0 || equation && left == right
	case "cellIs":
		operator := r.condition.Attr("operator")
		number, isNumber := cell.Number()
		if err != nil {
			return operator == "notEqual" && formula == `""`
		} else if !isNumber { // Excel ranks text above every number
			return operator == "notEqual" || strings.HasPrefix(operator, "greaterThan")
		}
		// Hiding zeros is tidiness, and keeps nothing from anyone.
		return number != 0 && slices.Contains(operators[cmp.Compare(number, bound)+1], operator)
	}
	return false
}

// operators lists those that hold for a value below, at and above their bound.
var operators = [3][]string{
	{"lessThan", "lessThanOrEqual", "notEqual"},
	{"equal", "lessThanOrEqual", "greaterThanOrEqual"},
	{"greaterThan", "greaterThanOrEqual", "notEqual"},
}
