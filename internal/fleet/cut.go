package fleet

import (
	"crypto/sha256"
	"iter"

	"wrought.dev/wrought/schemas"
)

// A slice's length balances the cost of an evaluation against its memory, and CUE's quadratic structs.
const (
	shortestSlice = 24
	longestSlice  = 64
	// One name in so many ends a slice that is long enough.
	cutRarity = 16
)

// cut splits sorted names at places that the names themselves pick. A new
// machine then moves few others to another slice, and the cache knows the rest.
func cut(names []schemas.ObjectName) iter.Seq[[]schemas.ObjectName] {
	return func(yield func([]schemas.ObjectName) bool) {
		start := 0
		for i, name := range names {
			length := i + 1 - start
			if i == len(names)-1 || length == longestSlice || length >= shortestSlice && sha256.Sum256([]byte(name))[0]%cutRarity == 0 {
				if !yield(names[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
	}
}
