package fleet_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/fleet"
)

func near(got, want, relative float64) bool {
	return got == want || math.Abs(got-want) <= relative*math.Abs(want)
}

func herdPeak(p backoff.Policy, bucket float64) float64 {
	s := backoff.NewSchedule(p)
	return fleet.NewHerd(s, 10_000, bucket).Retries(s, nil).Peak
}

func TestHerdPeaks(t *testing.T) {
	full := backoff.FullJitter()
	tests := []struct {
		name   string
		policy backoff.Policy
		bucket float64
		want   float64
	}{
		{"in step", backoff.Policy{Attempts: 4, Initial: 1000, Multiplier: 2}, 100, 100_000},
		{"spread out", backoff.Policy{Attempts: 3, Initial: 1000, Multiplier: 2, Jitter: full}, 100, 14_750},
		{"a narrow bucket", backoff.Policy{Attempts: 3, Initial: 1000, Multiplier: 2, Jitter: full}, 0.01, 15_000},
		{"no retries", backoff.Policy{Attempts: 1, Initial: 1000, Multiplier: 2}, 100, 0},
		{"a thousand in each bucket", backoff.Policy{Attempts: 100_000, Initial: 2, Multiplier: 1, Jitter: full}, 1000, 1e7},
		{"a late burst", backoff.Policy{Attempts: 300, Growth: backoff.List, Waits: []float64{1000, 8.64e7, 0}}, 1000, 2_980_000},
		{"trimmed to the limit", backoff.Policy{Attempts: backoff.Unlimited, Initial: 1000, Multiplier: 2, Jitter: full, Limit: 60_000, Stop: backoff.Trim}, 100, 100_000},
		{"endless at once", backoff.Policy{Attempts: backoff.Unlimited, Multiplier: 2}, 100, math.Inf(1)},
	}
	for _, test := range tests {
		if got := herdPeak(test.policy, test.bucket); !near(got, test.want, 0.002) {
			t.Errorf("%s: peak %v, want %v", test.name, got, test.want)
		}
	}
}

func TestDecorrelatedHerdAgreesWithCountingClients(t *testing.T) {
	const clients, bucket = 400_000, 50
	random, counts, peak := rand.New(rand.NewPCG(1, 1)), map[int]float64{}, 0.0
	for range clients {
		for n, at, wait := 0, 0.0, 200.0; n < 8; n++ {
			wait = min(3000, 200+random.Float64()*(3*wait-200))
			at += wait
			counts[int(at/bucket)]++
			peak = max(peak, counts[int(at/bucket)])
		}
	}
	got := herdPeak(backoff.Policy{Attempts: 9, Initial: 200, Cap: 3000, Jitter: backoff.Jitter{Kind: backoff.Decorrelated}}, bucket)
	if want := peak / clients * 10_000 * 1000 / bucket; !near(got, want, 0.015) {
		t.Errorf("peak %v, want %v", got, want)
	}
}
