package backoff_test

import (
	"math"
	"testing"

	"backoffplanner/internal/backoff"
)

func TestStack(t *testing.T) {
	loop := func(attempts int, initial, timeout float64) backoff.Policy {
		return backoff.Policy{Attempts: attempts, Initial: initial, Multiplier: 2, Timeout: timeout}
	}
	inf := math.Inf(1)
	tests := []struct {
		name                            string
		layers                          []backoff.Policy
		calls, cancelled, elapsed, hung float64
		outlives                        bool
	}{
		{"a wrapper around an SDK", []backoff.Policy{loop(4, 1000, 0), loop(3, 500, 10_000)}, 12, 12, 133_000, 133_000, false},
		{"inner calls at 0 and 1 s, but not 3 s", []backoff.Policy{loop(2, 1000, 2000), loop(3, 1000, 1000)}, 6, 4, 5000, 5000, true},
		{"exactly as long as the timeout", []backoff.Policy{loop(2, 0, 3000), loop(2, 1000, 1000)}, 4, 4, 6000, 6000, false},
		{"no inner timeout", []backoff.Policy{loop(2, 0, 5000), loop(2, 100, 0)}, 4, 4, 200, 10_000, false},
		{"the middle loop is cut in its second attempt", []backoff.Policy{loop(1, 0, 550), loop(3, 100, 0), loop(3, 100, 0)}, 9, 5, 550, 550, true},
		{"an endless inner loop", []backoff.Policy{loop(2, 0, 700), loop(backoff.Unlimited, 100, 0)}, inf, 8, 1400, 1400, true},
	}
	for _, test := range tests {
		s := backoff.NewStack(test.layers)
		if s.Layers[len(s.Layers)-1].Calls != test.calls || s.CancelledCalls != test.cancelled || s.Layers[0].Elapsed != test.elapsed ||
			s.HungElapsed != test.hung || s.Layers[1].Outlives != test.outlives {
			t.Errorf("%s: got %+v", test.name, s)
		}
	}
}
