//go:build race

package confine

// canCapMemory is false because the race detector's shadow memory alone is past any cap.
const canCapMemory = false
