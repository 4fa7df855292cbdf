// Package batch does work in parallel and hands over the results in order.
package batch

import (
	"iter"
	"runtime"
	"sync"
)

// lead is how many results each worker may be ahead of the consumer. It bounds memory, and keeps
// the workers busy behind one slow item.
const lead = 16

// Map yields work(item) for each item, in the items' order. It reads items on a goroutine of its
// own. When the loop over it ends, early or not, no work is still running.
func Map[In, Out any](items iter.Seq[In], work func(In) Out) iter.Seq[Out] {
	type job struct {
		item   In
		result chan Out
	}
	return func(yield func(Out) bool) {
		workers := runtime.GOMAXPROCS(0)
		jobs, results := make(chan job, workers*lead), make(chan chan Out, workers*lead)
		stop := make(chan struct{})
		var running sync.WaitGroup
		defer running.Wait()
		defer close(stop)

		running.Go(func() {
			defer close(jobs)
			defer close(results)
			for item := range items {
				result := make(chan Out, 1)
				select {
				case results <- result:
					jobs <- job{item, result}
				case <-stop:
					return
				}
			}
		})
		for range workers {
			running.Go(func() {
				for job := range jobs {
					select {
					case <-stop:
					default:
						job.result <- work(job.item)
					}
				}
			})
		}
		for result := range results {
			if !yield(<-result) {
				return
			}
		}
	}
}
