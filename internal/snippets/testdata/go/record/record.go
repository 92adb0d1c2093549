// Package record times retry loops whose attempts fail at once.
package record

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

// Run is one loop, in milliseconds from its start.
type Run struct {
	Starts       []float64
	End, Timeout float64
}

// Millis converts a duration.
func Millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// Attempt records a call. Only the tenth succeeds.
func (r *Run) Attempt(at time.Duration) error {
	if r.Starts = append(r.Starts, Millis(at)); len(r.Starts) < 10 {
		return errors.New("failed")
	}
	return nil
}

// Many runs loop many times on a fake clock.
func Many(t *testing.T, loop func(attempt func() error)) []Run {
	runs := make([]Run, 1000)
	for i := range runs {
		synctest.Test(t, func(*testing.T) {
			start := time.Now()
			loop(func() error { return runs[i].Attempt(time.Since(start)) })
			runs[i].End = Millis(time.Since(start))
		})
	}
	return runs
}
