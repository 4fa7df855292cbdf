// Package recent has the map behind the caches of a long-running process. Their owner calls Age, repeats the
// work that still matters, and calls Sweep, which drops whatever that work did not ask for.
package recent

import (
	"iter"
	"maps"
)

// Map is not safe for concurrent use, not even Get. Its zero value is empty.
type Map[K comparable, V any] struct {
	// Two maps, and no marks in one, because a Go map never gives back the room of deleted keys.
	used, aged map[K]V
}

// Get returns a key's value, or the zero value, and counts as a use.
func (m *Map[K, V]) Get(key K) V {
	value, ok := m.used[key]
	if !ok {
		value, ok = m.aged[key]
		if ok {
			m.Set(key, value)
		}
	}
	return value
}

// Set stores a value, and counts as a use.
func (m *Map[K, V]) Set(key K, value V) {
	if m.used == nil {
		m.used = map[K]V{}
	}
	m.used[key] = value
	delete(m.aged, key)
}

// Delete removes a key.
func (m *Map[K, V]) Delete(key K) {
	delete(m.used, key)
	delete(m.aged, key)
}

// Len counts the keys.
func (m *Map[K, V]) Len() int { return len(m.used) + len(m.aged) }

// All yields every key and value, which is no use of them.
func (m *Map[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for _, part := range []map[K]V{m.used, m.aged} {
			for key, value := range part {
				if !yield(key, value) {
					return
				}
			}
		}
	}
}

// Age makes every key count as unused.
func (m *Map[K, V]) Age() { m.used, m.aged = nil, maps.Collect(m.All()) }

// Sweep removes and returns what has not been used since Age.
func (m *Map[K, V]) Sweep() (removed map[K]V) {
	removed, m.aged = m.aged, nil
	return removed
}
