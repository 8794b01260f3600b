package catalogue

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"docsluice/pkg/outcome"
)

func heap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// BenchmarkLists asks a catalogue of 100,000 deliveries, a tenth of them held.
func BenchmarkLists(b *testing.B) {
	const n = 100_000
	before, c := heap(), of()
	for i := range n {
		o := held(fmt.Sprintf("冷库设备维护保养合同-%d.docx", i), (n-i)/100)
		o.Subject, o.Sender = fmt.Sprintf("Re: signed agreement for order %d", i), fmt.Sprintf("sales%d@example.org", i%2000)
		if i%10 != 0 {
			o.Route = outcome.Archive
		}
		c.put(o, uint64(i+1))
	}
	size := heap() - before
	for name, ask := range map[string]func(){
		"queue":    func() { c.List(Query{Route: outcome.Quarantine, OldestFirst: true}, Content) },
		"archive":  func() { c.List(Query{Route: outcome.Archive, Type: "quote", Page: 900}, Content) },
		"search":   func() { c.List(Query{Text: "保养 77321"}, Content) },
		"overview": func() { c.Totals(time.Now()); c.Days(noon, 30) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ask()
			}
			b.ReportMetric(size, "heap-MB")
		})
	}
}
