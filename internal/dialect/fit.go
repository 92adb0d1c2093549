package dialect

import (
	"cmp"
	"math"
	"sort"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// fit is a policy restated as capped exponential growth, on its way to becoming
// a library's settings. A wait around d lies in [low×d, high×d + extra].
type fit struct {
	library  *Library
	source   backoff.Policy
	settings Settings

	attempts, limit          float64
	initial, multiplier, cap float64
	low, high, extra         float64

	waits     int     // how many the source can reach, and at least 1
	longest   float64 // the most that one of them can be
	capBites  bool
	capsDraws bool // the library applies its cap after jitter
}

// horizon is how many waits a curve is fitted to.
const horizon = 100

func newFit(l *Library, p backoff.Policy) *fit {
	p.RetryAfter, p.RetryAfterSlack = 0, 0
	schedule := backoff.NewSchedule(p)
	bounds := schedule.Bounds()
	f := &fit{
		library: l, source: p, settings: Settings{},
		attempts: backoff.Count(p.Attempts), limit: cmp.Or(p.Limit, endless),
		waits: max(1, bounds.Attempts-1),
	}
	if p.Limit > 0 && l.paramFor(RoleLimit) == nil || p.CapEnds {
		typical := typicalAttempts(schedule, bounds)
		f.attempts, f.waits = backoff.Count(typical), max(1, typical-1)
	} else if bounds.Attempts < p.Attempts {
		f.waits = bounds.Attempts // the wait that the limit refuses or cuts still decides the run
	}
	if p.Jitter.Extra == p.Quantum { // it only lets rounding down reach the top of the range
		p.Jitter.Extra = 0
	}
	p.Quantum, p.CapEnds, p.Jitter.Sorted = 0, false, false
	p.Attempts = max(p.Attempts, 4) // fitCurve looks at three waits
	f.restate(p)
	return f
}

// typicalAttempts is the count that stands in for the other ways of ending a loop.
func typicalAttempts(schedule *backoff.Schedule, bounds backoff.Bounds) int {
	if bounds.Attempts == bounds.AttemptsMin {
		return bounds.Attempts
	}
	return 1 + sort.Search(min(bounds.Attempts, backoff.MaxAttempts)-1, func(n int) bool {
		return schedule.Total(n+1).Mean > schedule.Policy().Limit
	})
}

func (f *fit) restate(p backoff.Policy) {
	drawn := backoff.NewSchedule(p)
	f.longest = max(drawn.Wait(1).Max, drawn.Wait(f.waits).Max)
	f.initial, f.multiplier, f.cap = p.Initial, p.Multiplier, cmp.Or(p.Cap, endless)
	f.low, f.high = max(0, 1-p.Jitter.Below), 1+p.Jitter.Above
	f.extra = p.Jitter.Extra + p.Jitter.ExtraPerRetry*float64(min(f.waits, horizon)+1)/2

	uncapped := p
	uncapped.Cap, uncapped.Floor = 0, 0
	if p.Clamp != backoff.ClampAfter && p.Clamp != backoff.ClampRange {
		uncapped.Jitter = backoff.Jitter{Kind: p.Jitter.Kind}
	}
	free := backoff.NewSchedule(uncapped)
	f.capBites = max(free.Wait(1).Max, free.Wait(f.waits).Max) > f.cap

	switch {
	case p.Jitter.Kind != backoff.Uniform:
		f.low, f.high, f.extra = 0, 1, 0 // each wait can be short, as with full jitter
		f.fitCurve(func(n int) float64 { return 2 * drawn.Wait(n).Mean })
	case p.Growth != backoff.Exponential:
		p.Jitter = backoff.Jitter{}
		plain := backoff.NewSchedule(p)
		f.fitCurve(func(n int) float64 { return plain.Wait(n).Max })
	case f.longest == 0:
		f.initial, f.low, f.high, f.extra = 0, 1, 1, 0
	}
}

// fitCurve finds the growth that gives these waits or, failing that, their first, longest and total.
func (f *fit) fitCurve(wait func(n int) float64) {
	total, top := 0.0, 0.0
	for n := 1; n <= min(f.waits, horizon); n++ {
		w := wait(n)
		total, top = total+w, max(top, w)
	}
	if f.source.Growth == backoff.List { // its longest wait need not be at either end
		f.longest = max(f.longest, min(f.cap, top*f.high+f.extra))
	}
	switch {
	case wait(1) > 0:
		f.initial, f.multiplier = wait(1), wait(2)/wait(1)
	case wait(2) > 0 && f.waits > 1:
		f.multiplier = max(2, wait(3)/wait(2))
		f.initial = wait(2) / f.multiplier
		total += f.initial
	default:
		f.initial, f.multiplier = total/float64(min(f.waits, horizon)), 1
	}
	if f.capBites || backoff.Above(f.top(), top) {
		f.cap, f.capBites = top, true
	}
	f.matchTotal(total)
}

// matchTotal sets the multiplier so that the waits add up to total.
func (f *fit) matchTotal(total float64) {
	if math.Abs(f.total()-total) <= total*1e-9 {
		return
	}
	low, high := 0.0, float64(backoff.MaxMultiplier)
	for range 50 {
		if f.multiplier = (low + high) / 2; f.total() < total {
			low = f.multiplier
		} else {
			high = f.multiplier
		}
	}
	f.multiplier = units.Significant(high, 5)
}

func (f *fit) total() float64 {
	total, wait := 0.0, f.initial
	for range min(f.waits, horizon) {
		total, wait = total+min(f.cap, wait), wait*f.multiplier
	}
	return total
}

// top is the longest wait before cap and jitter.
func (f *fit) top() float64 {
	if f.initial == 0 {
		return 0
	}
	return f.initial * math.Pow(max(1, f.multiplier), float64(f.waits-1))
}

func (f *fit) jittered() bool { return f.low != f.high || f.extra > 0 }

// steady says whether every wait has the same range.
func (f *fit) steady() bool {
	return f.multiplier == 1 || f.waits == 1 || f.initial == 0 ||
		f.multiplier > 1 && f.cap <= f.initial && f.source.First == backoff.FirstNormal
}

// flatten restates steady waits as a constant, and says whether they were steady.
func (f *fit) flatten() bool {
	if !f.steady() {
		return false
	}
	if f.source.Clamp == backoff.ClampAfter && f.initial*f.low >= f.cap {
		f.low, f.high, f.extra = 1, 1, 0
	}
	if f.source.First != backoff.FirstUncapped {
		f.initial = min(f.initial, f.cap)
	}
	f.multiplier = 1
	return true
}

// isLinear says whether the source grows linearly, and if so undoes the fitted curve.
func (f *fit) isLinear() bool {
	linear := f.source.Growth == backoff.Linear && f.source.Jitter.Kind == backoff.Uniform
	if linear {
		f.initial, f.cap, f.capBites = f.source.Initial, cmp.Or(f.source.Cap, endless), true
	}
	return linear
}

// ratio is the shortest draw over the longest, with any added jitter restated as a share.
func (f *fit) ratio() float64 {
	switch {
	case f.extra > 0 && f.initial == 0:
		f.initial, f.multiplier, f.low, f.high = f.extra, 1, 0, 1
	case f.extra > 0:
		f.high += f.extra * float64(min(f.waits, horizon)) / f.total()
	}
	f.extra = 0
	return f.low / f.high
}

// drawFrom rescales the waits for a library that draws from [low×d, high×d], if
// that reproduces the source's range. Otherwise d stays as the source has it.
func (f *fit) drawFrom(low, high float64) {
	if math.Abs(f.ratio()-low/high) > 1e-9 {
		return
	}
	f.initial *= f.high / high
	if f.capBites && f.source.Clamp == backoff.ClampBefore && !f.capsDraws {
		f.cap *= f.high / high
	}
	f.low, f.high = low, high
}

// spread returns j for a library that draws from d×[1−j, 1+j].
func (f *fit) spread() float64 {
	ratio := f.ratio()
	spread := (1 - ratio) / (1 + ratio)
	f.drawFrom(1-spread, 1+spread)
	return spread
}

// addend returns x for a library that draws from [d, d+x] and then applies its cap.
func (f *fit) addend() float64 {
	f.capsDraws = true
	addend := f.extra + min(f.initial, f.cap)*(f.high-f.low)
	if f.steady() {
		f.initial *= f.low
	}
	return addend
}

// capFirstWait adapts the fit to a library whose first wait ignores its cap.
func (f *fit) capFirstWait() {
	if first := f.source.First; first != backoff.FirstUncapped && first != backoff.FirstExact || f.multiplier < 1 && f.initial*f.multiplier > f.cap {
		f.initial = min(f.initial, f.cap)
	}
	if f.multiplier == 0 {
		f.multiplier, f.cap, f.capBites = 1, 0, true
	}
}
