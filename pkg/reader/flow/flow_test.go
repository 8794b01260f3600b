package flow_test

import (
	"testing"

	"docsluice/pkg/document"
	"docsluice/pkg/reader/flow"
	"docsluice/pkg/reader/sink/sinktest"
)

func TestVisibleTextClosesUpAroundHiddenText(t *testing.T) {
	out := &sinktest.Sink{}
	w := flow.New(out.Add)
	for _, run := range []flow.Run{{"工", ""}, {"x", document.HiddenStyle}, {"资", ""}, {" ", document.HiddenColour}, {"表", ""}, {"y", document.HiddenStyle}} {
		w.Write(run.Text, run.Hidden)
	}
	w.Close()
	out.Want(t, "工资 表", "[style] x y")
}

func TestLinesLaidOutWithTabsAreRows(t *testing.T) {
	out := &sinktest.Sink{}
	flow.New(out.Add).Paragraph("1.\tScope\nName\t\tTeam\tPay\nAda\tOps\t900", "")
	out.Want(t, "1. Scope", "|Name|Team|Pay|", "|Ada|Ops|900|")
	if out.Passages[1].Table != out.Passages[2].Table {
		t.Error("the rows are in different tables")
	}
}

func TestLooks(t *testing.T) {
	for look, want := range map[flow.Look]document.Hiding{
		{}:                                       "",
		{Points: 1}:                              document.HiddenTiny,
		{Points: 6, Ink: flow.Hex("C0C0C0")}:     "",
		{Ink: flow.Hex("FEFEFE")}:                document.HiddenColour,
		{Ink: flow.White, Ground: flow.Black}:    "",
		{Ink: flow.White, Ground: flow.Mixed}:    "",
		{Ink: flow.Black, Ground: flow.Black}:    document.HiddenColour,
		{Ink: flow.White.Tint(-0.5), Points: 11}: "",
	} {
		if got := look.Hiding(); got != want {
			t.Errorf("%+v is hidden as %q, want %q", look, got, want)
		}
	}
}
