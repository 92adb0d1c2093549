package chart

import (
	"math"
	"strings"

	"backoffplanner/internal/units"
)

// Scale maps values from Start to End onto shares from 0 to 1: left to right,
// or top to bottom.
type Scale struct {
	Start, End float64
	Ticks      []Tick
}

// Tick is a label at a share of its axis.
type Tick struct {
	At    float64
	Label string
}

// At is where a value falls, held within the axis.
func (s Scale) At(value float64) float64 {
	share := (value - s.Start) / (s.End - s.Start)
	switch {
	case share > 1:
		return 1
	case share > 0:
		return share
	}
	return 0
}

// Holds reports whether a value is on the axis.
func (s Scale) Holds(value float64) bool {
	return value >= min(s.Start, s.End) && value <= max(s.Start, s.End)
}

// Tick adds a label.
func (s *Scale) Tick(value float64, label string) {
	s.Ticks = append(s.Ticks, Tick{s.At(value), label})
}

var clockSteps = []float64{
	units.Second, 2 * units.Second, 5 * units.Second, 10 * units.Second, 15 * units.Second, 30 * units.Second,
	units.Minute, 2 * units.Minute, 5 * units.Minute, 10 * units.Minute, 15 * units.Minute, 30 * units.Minute,
	units.Hour, 2 * units.Hour, 3 * units.Hour, 6 * units.Hour, 12 * units.Hour,
	units.Day, 2 * units.Day, 5 * units.Day, 10 * units.Day, 20 * units.Day, 50 * units.Day, 100 * units.Day, 200 * units.Day,
}

// roundUp is the least of 1, 2 or 5 times a power of ten that is at least x.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, lead := range [...]float64{1, 2, 5} {
		if lead*power >= x {
			return lead * power
		}
	}
	return 10 * power
}

func timeStep(least float64) float64 {
	if least < units.Second {
		return roundUp(least)
	}
	for _, step := range clockSteps {
		if step >= least {
			return step
		}
	}
	return max(1, roundUp(least/units.Year)) * units.Year
}

// Time is an axis of milliseconds. On a phone there is room for every other label.
func Time(lo, hi float64) Scale {
	const lettersAcross = 76
	if hi = min(hi, units.MaxDuration); hi-lo <= hi*1e-9 {
		lo, hi = 0, max(hi, 1)
	}
	for step := timeStep((hi - lo) / 9); ; step = timeStep(step * 1.1) {
		s, longest := Scale{Start: lo, End: hi}, 0
		for i := math.Ceil(lo / step); i*step <= hi; i++ {
			s.Tick(i*step, units.PreciseDuration(units.Tidy(i*step)))
			longest = max(longest, len(s.Ticks[len(s.Ticks)-1].Label))
		}
		if len(s.Ticks) <= 2 || float64(longest+2) <= lettersAcross*step/(hi-lo) {
			return s
		}
	}
}

// Rising is a vertical axis from 0 up to a round value of at least most. Its
// ticks are no closer than leastStep.
func Rising(most, leastStep float64, label func(float64) string) Scale {
	if !(most > 0) {
		most = 1
	}
	step := max(roundUp(most/4), leastStep)
	count := math.Ceil(most/step - 1e-6)
	s := Scale{Start: max(count, 1) * step}
	for i := 0.0; i <= count; i++ {
		s.Tick(i*step, label(units.Tidy(i*step)))
	}
	return s
}

// Compact writes a count in few letters: 250, 20k, 1.5M.
func Compact(x float64) string {
	if x < 10_000 || math.IsInf(x, 1) {
		return strings.Replace(units.Count(x), units.Endless().Name, "∞", 1)
	}
	for _, suffix := range [...]string{"", "k", "M", "G", "T"} {
		if x < 1000 {
			return units.Count(units.Significant(x, 3)) + suffix
		}
		x /= 1000
	}
	return units.Count(x * 1e15)
}
