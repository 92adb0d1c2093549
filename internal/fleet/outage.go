package fleet

import (
	"math"
	"sort"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// Outage is steady traffic to a server that is down from time 0 for Length and
// then serves Capacity calls per second. Rejections are instant and free.
type Outage struct {
	Rate, Capacity float64
	Length         float64
	// Budget is the retries allowed, as a share of Rate; +Inf for no budget.
	Budget float64
	Bucket float64
}

// Aftermath is what an outage does to the traffic.
type Aftermath struct {
	Offered, Served Load
	// Recovery runs from the outage's end to the last rejection; +Inf if there is no last.
	Recovery float64
	// The requests that arrived in the time simulated, and what became of them.
	Requests, Succeeded, GaveUp, Waiting float64
}

// DefaultBucket is a round width that suits an outage of the given length.
func DefaultBucket(length float64) float64 {
	if length >= 10*units.Second && length <= 10*units.Minute {
		return units.Second
	}
	return roundWidth(max(length/20, 1))
}

// Simulate follows the traffic as a fluid. The result is the same every time.
func (o Outage) Simulate(s *backoff.Schedule, pace backoff.Pace) Aftermath {
	if unbounded(s) && math.IsInf(o.Budget, 1) {
		return Aftermath{Offered: Load{Peak: math.Inf(1)}}
	}
	bounds := s.Bounds()
	retries := o.Budget > 0 && bounds.Attempts > 1
	never := o.Rate > o.Capacity || o.Rate == o.Capacity && retries
	until := math.Inf(1)
	if never {
		if until = max(4*o.Length, o.Length+3*bounds.WaitMax); until > units.MaxDuration {
			until = 4 * o.Length
		}
	}
	// A rough pass finds how long the steps after the outage must be, and how many
	// parcels the budget then allows.
	var f *flow
	stretch := 1.0
	for ; stretch < longestStretch; stretch *= 4 {
		if f = newFlow(o, s, stretch, roughParcels); f.run(until, 1, pace.Part(0, 4)) {
			break
		}
	}
	if stretch >= longestStretch {
		never = true
	} else {
		parcels := min(max(roughParcels*eventBudget/(f.events+1), 2*roughParcels), mostParcels)
		if !s.Random() {
			parcels = min(parcels, 4*roughParcels)
		}
		f = newFlow(o, s, stretch, parcels)
		f.run(until, 8, pace)
	}
	result := f.Aftermath
	result.GaveUp = max(0, result.GaveUp)
	if never {
		result.Recovery = math.Inf(1)
	}
	span := min(until, 1.15*max(min(f.start(len(f.offered)), 20*o.Length), o.Length+f.Recovery))
	result.Offered = measure(f.cumulative(f.offered), o.Bucket, span, f.landmarks(f.offered), nil)
	result.Offered.holdTo(o.Rate * backoff.Count(bounds.Attempts)) // which the parcels' grain can pass by a hair
	result.Served = measure(f.cumulative(f.served), o.Bucket, span, f.landmarks(f.served), nil)
	if o.Rate > o.Capacity && bounds.AttemptsMin == backoff.Unlimited && math.IsInf(o.Budget, 1) {
		result.Offered.Peak = math.Inf(1) // the backlog only grows
	}
	return result
}

// cumulative turns calls per step into calls before a time. After the last step
// the rate is back to normal, or stays as it was if the server never recovers.
func (f *flow) cumulative(perStep []float64) func(float64) float64 {
	last := len(perStep)
	totals := make([]float64, last+1)
	for i, calls := range perStep {
		totals[i+1] = totals[i] + calls
	}
	after := f.Rate / 1000
	if f.Rate >= f.Capacity {
		after = perStep[last-1] / (f.start(last) - f.start(last-1))
	}
	return func(t float64) float64 {
		i := f.stepAt(t)
		if i >= last {
			return totals[last] + after*(t-f.start(last))
		}
		return totals[i] + perStep[i]*(t-f.start(i))/(f.start(i+1)-f.start(i))
	}
}

// landmarks lists the starts of the busiest steps.
func (f *flow) landmarks(perStep []float64) []float64 {
	steps := make([]int, len(perStep))
	for i := range steps {
		steps[i] = i
	}
	rate := func(i int) float64 { return perStep[i] / (f.start(i+1) - f.start(i)) }
	sort.SliceStable(steps, func(a, b int) bool { return rate(steps[a]) > rate(steps[b]) })
	times := make([]float64, min(len(steps), 1000))
	for i := range times {
		times[i] = f.start(steps[i])
	}
	return times
}
