package console

import (
	"fmt"
	"testing"

	"docsluice/pkg/document"
	"docsluice/services/review"
)

func TestRunsOfARow(t *testing.T) {
	row := review.Passage{
		Passage: document.Passage{Text: "a [PHONE_1] b\t\tc\u202ed\U000E0068", Table: 1},
		Marks:   []review.Mark{{Start: 2, End: 12}, {Start: 11, End: 16}},
	}
	const want = "[[{a  false false} {[PHONE_1] true true} {  true false} {b true false}] [] [{c true false} {\ufffddh false false}]]"
	if got := fmt.Sprint(cellsOf(row, true)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnlyRoutineHidingIsFoldedAway(t *testing.T) {
	raw := review.Passage{Passage: document.Passage{Hidden: document.HiddenRaw}}
	flagged, white := raw, raw
	flagged.Marks, white.Hidden = []review.Mark{{}}, document.HiddenColour
	var got string
	for _, b := range blocksOf([]review.Passage{raw, raw, flagged, white, raw}) {
		got += fmt.Sprint(len(b.Lines), b.Routine, ";")
	}
	if want := "2 true;1 false;1 false;1 true;"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
