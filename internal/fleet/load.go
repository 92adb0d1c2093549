// Package fleet models many clients that share one retry policy: a herd that
// fails together, steady traffic through an outage, and a race for one row.
// Times are milliseconds and rates are per second. The package is pure.
package fleet

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// Columns is the most values that a Load keeps for drawing.
const Columns = 240

// Load is a rate over time, measured in buckets of equal width from time 0.
type Load struct {
	Peak, PeakAt float64 // the highest bucket, and when it starts
	// Rates has the highest bucket in each of a row of columns Width wide.
	Rates []float64
	Width float64
}

// Unbounded reports whether there are endless calls in a finite time, and so no rates.
func (l Load) Unbounded() bool { return len(l.Rates) == 0 }

// Span is how much time the columns cover.
func (l Load) Span() float64 { return float64(len(l.Rates)) * l.Width }

// At is the rate in the column that holds a time, or in the last.
func (l Load) At(t float64) float64 {
	if l.Unbounded() {
		return 0
	}
	return l.Rates[int(min(t/l.Width, float64(len(l.Rates)-1)))]
}

func (l *Load) holdTo(most float64) {
	l.Peak = min(l.Peak, most)
	for i, rate := range l.Rates {
		l.Rates[i] = min(rate, most)
	}
}

// measure reads a load off total, the count of events before a time. It looks
// at a bucket in every column up to span, and at those around the landmarks.
func measure(total func(float64) float64, bucket, span float64, landmarks []float64, pace backoff.Pace) Load {
	perColumn := math.Ceil(max(span/bucket, 1) / Columns)
	load := Load{Width: perColumn * bucket}
	load.Rates = make([]float64, min(Columns, int(math.Ceil(max(span/load.Width, 1)))))
	seen := map[float64]bool{}
	look := func(index float64) {
		if index < 0 || index > 1e11 || seen[index] { // further out, a bucket is lost in rounding
			return
		}
		seen[index] = true
		rate := max(0, total((index+1)*bucket)-total(index*bucket)) * 1000 / bucket
		if column := int(index / perColumn); column < len(load.Rates) {
			load.Rates[column] = max(load.Rates[column], rate)
		}
		if rate > load.Peak*(1+1e-9) {
			load.Peak, load.PeakAt = rate, index*bucket
		}
		pace.Report(min(1, float64(len(seen))/float64(Columns+2*len(landmarks))))
	}
	for column := range load.Rates {
		look(float64(column) * perColumn)
		look(float64(column)*perColumn + math.Floor(perColumn/2))
	}
	for _, t := range landmarks {
		look(math.Floor(t/bucket + 1e-9))
		look(math.Floor(t/bucket+1e-9) + 1)
	}
	for reach := math.Ceil(load.PeakAt/bucket/4) + 1; reach >= 1; reach = math.Floor(reach / 1.5) {
		peak := math.Round(load.PeakAt / bucket)
		look(peak - reach)
		look(peak + reach)
	}
	return load
}

// roundWidth is the longest round time that is at most ms.
func roundWidth(ms float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(ms)+1e-9))
	for _, unit := range [...]float64{units.Minute, units.Hour, units.Day} {
		if ms >= unit {
			power = unit * math.Pow(10, math.Floor(math.Log10(ms/unit)+1e-9))
		}
	}
	for _, lead := range [...]float64{5, 2} {
		if lead*power <= ms*(1+1e-9) {
			return lead * power
		}
	}
	return power
}

// WithoutJitter is p with every wait at its plain value.
func WithoutJitter(p backoff.Policy) backoff.Policy {
	if p.Jitter.Kind != backoff.Uniform {
		p = backoff.NewSchedule(p).Policy()
	}
	p.Jitter = backoff.Jitter{}
	return p
}
