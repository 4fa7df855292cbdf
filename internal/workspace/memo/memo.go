// Package memo keeps what is worked out from an immutable value with that value, so that both go together.
package memo

import "sync"

// Set holds one result of each type. Its zero value is empty, and it is safe for concurrent use.
type Set struct{ results sync.Map }

// Get returns the set's result of type T, computing it the first time.
func Get[T any](set *Set, compute func() T) T {
	result, ok := set.results.Load((*T)(nil))
	if !ok {
		result, _ = set.results.LoadOrStore((*T)(nil), compute())
	}
	return result.(T)
}
