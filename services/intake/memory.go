package intake

import (
	"maps"
	"sync"
	"time"

	"docsluice/pkg/delivery"
)

// maxSightings bounds the memory that a backlog costs. Files beyond it get
// their turn in a later sweep, or when their timestamps show them to be old.
const maxSightings = 10_000

// sighting is what is known of one state of a file that is still in the
// mailbox. A file that changes has a new trace, and so starts afresh.
type sighting struct {
	first     time.Time
	submitted bool // only its removal is outstanding
	failure   error
	retry     time.Time
	// newcomer is set if the file was not there, in this state, one sweep
	// earlier: it is fresh, whatever a share's clock wrote on it.
	newcomer bool
	sweep    int
}

// memory carries sightings from one sweep to the next.
type memory struct {
	mu        sync.Mutex
	sightings map[delivery.Trace]sighting
	sweep     int
	submitted int  // sightings of submitted files, as of the last sweep
	overflow  bool // this sweep saw more than it could keep
	complete  bool // the last sweep kept all that it left behind
}

// recall returns the file's sighting, which is new if it has none.
func (m *memory) recall(trace delivery.Trace) sighting {
	m.mu.Lock()
	defer m.mu.Unlock()
	if s, ok := m.sightings[trace]; ok {
		return s
	}
	return sighting{first: time.Now(), newcomer: m.complete}
}

// keep saves a sighting for the next sweep. One of a submitted file is kept
// past the bound, or the file would be submitted over and over.
func (m *memory) keep(trace delivery.Trace, s sighting) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, known := m.sightings[trace]; !known && !s.submitted && len(m.sightings) >= maxSightings+m.submitted {
		m.overflow = true
		return
	}
	if m.sightings == nil {
		m.sightings = map[delivery.Trace]sighting{}
	}
	s.sweep = m.sweep
	m.sightings[trace] = s
}

func (m *memory) forget(trace delivery.Trace) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.sightings, trace)
}

// endSweep forgets the files that are gone, which only a whole sweep can tell.
func (m *memory) endSweep(whole bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if whole {
		maps.DeleteFunc(m.sightings, func(_ delivery.Trace, s sighting) bool { return s.sweep != m.sweep })
	}
	m.submitted = 0
	for _, s := range m.sightings {
		if s.submitted {
			m.submitted++
		}
	}
	m.complete, m.overflow = whole && !m.overflow, false
	m.sweep++
}

// startOver makes failed files due at once, and allows for the time in which
// nobody was looking.
func (m *memory) startOver() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.complete = false
	for trace, s := range m.sightings {
		s.retry = time.Time{}
		m.sightings[trace] = s
	}
}

// unremoved returns how many files are queued but still in the mailbox.
func (m *memory) unremoved() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.submitted
}
