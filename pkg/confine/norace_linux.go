//go:build !race

package confine

const canCapMemory = true
