// Package xslices has the two functions that package slices leaves out.
package xslices

// Map returns the result of f for each item, in order.
func Map[T, V any](items []T, f func(T) V) []V {
	results := make([]V, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// Filter returns, in a new slice, the items that keep admits.
func Filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
