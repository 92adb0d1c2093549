package backoff

import (
	"math"
	"sort"

	"backoffplanner/internal/dist"
)

// Schedule answers questions about a policy's waits without listing them. It
// holds them in blocks, so 100,000 attempts cost about the same as 25. It
// remembers costly answers, so it is not safe for concurrent use.
type Schedule struct {
	policy   Policy
	attempts int // the most that the count and the cap allow
	waits    int // attempts − 1, or attempts when a last sleep is wasted
	blocks   []block
	lead     moments // of wait 0
	curved   int     // the waits of Curve jitter that are drawn; later ones are the cap
	cutSteps []float64

	sorted bool // sorting the waits can change their order

	draws        []dist.Mix   // of the first waits, for Run
	lastDraw     *dist.Mix    // of the waits in the last block, for Run
	settledChain *chain       // see chain
	allWaitsDist dist.Mixture // see allWaits
}

// A block is a run of waits that are equal or lie on a gentle curve.
type block struct {
	first, last int
	gentle      bool
	wait        moments // of each wait, unless gentle
	total       moments // of all waits up to last
}

type moments struct {
	Range
	variance float64
	widest   float64 // the widest range of any one wait
}

// plus adds count times w. None of an infinite time is 0.
func (m moments) plus(w moments, count float64) moments {
	if count == 0 {
		return m
	}
	return moments{
		Range{m.Min + count*w.Min, m.Mean + count*w.Mean, m.Max + count*w.Max},
		m.variance + count*w.variance, max(m.widest, w.widest),
	}
}

// NewSchedule prepares a policy whose fields are within their documented ranges.
func NewSchedule(p Policy) *Schedule {
	if p.hinted() {
		p.Jitter, p.Quantum = Jitter{}, 0
	}
	if p.Jitter.Kind != Uniform {
		p.Growth, p.Multiplier, p.Quantum, p.CapEnds, p.WaitsFirst = Exponential, 2, 0, false, false
		p.Jitter = Jitter{Kind: p.Jitter.Kind}
	}
	s := &Schedule{policy: p, attempts: p.Attempts, waits: p.Attempts - 1}
	if p.Rounding == RoundEachStep && p.Quantum > 0 && p.Growth == Exponential {
		s.cutSteps = cutEachStep(&p, s.waits+1)
	}
	if p.WaitsFirst {
		s.lead = s.momentsAt(0)
	}
	if p.CapEnds && p.Cap > 0 {
		s.endAtCap()
	}
	switch p.Jitter.Kind {
	case Decorrelated:
		s.addDecorrelated()
	case Curve:
		s.addCurve()
	case Uniform:
		if p.Jitter.Sorted && !p.WaitsFirst && s.waits <= maxSorted {
			s.addSorted()
		} else {
			s.addIndependent()
		}
	}
	return s
}

func (s *Schedule) endAtCap() {
	passes := func(n int) bool { return Above(s.grown(float64(n+1)), s.policy.Cap) }
	n := 1
	for n <= s.waits && n < max(2, len(s.policy.Waits)) && !passes(n) {
		n++
	}
	if !passes(n) {
		n = firstFrom(n, s.waits+1, passes)
	}
	if n <= s.waits {
		s.attempts, s.waits = n, n
	}
}

// firstFrom is the least n in [from, to) for which a rising test holds, or to.
func firstFrom(from, to int, holds func(int) bool) int {
	for reach := 1; from < to; reach *= 4 { // answers are mostly small
		end := min(from+reach, to)
		if holds(end - 1) {
			return from + sort.Search(end-1-from, func(i int) bool { return holds(from + i) })
		}
		from = end
	}
	return to
}

// Policy is the policy that s was made from, less the fields that have no effect.
func (s *Schedule) Policy() Policy { return s.policy }

// Independent reports whether each wait is drawn without regard to the others.
func (s *Schedule) Independent() bool { return s.policy.Jitter.Kind == Uniform && !s.sorted }

// Random reports whether any wait is left to chance.
func (s *Schedule) Random() bool { return s.moments(s.waits).widest > 0 }

func (s *Schedule) blockOf(n int) int {
	return min(len(s.blocks)-1, sort.Search(len(s.blocks), func(i int) bool { return s.blocks[i].last >= n }))
}

// Wait is the range of wait n, for n from 1, before any limit cuts it.
func (s *Schedule) Wait(n int) Range {
	if len(s.blocks) == 0 {
		return Range{}
	}
	b := &s.blocks[s.blockOf(n)]
	if b.gentle {
		return s.momentsAt(float64(n)).Range
	}
	return b.wait.Range
}

// Total is the range of the waits up to n together, before any limit cuts them.
func (s *Schedule) Total(n int) Range { return s.moments(n).Range }

func (s *Schedule) moments(n int) moments {
	if n <= 0 || len(s.blocks) == 0 {
		return s.lead
	}
	if endless(n) {
		return s.endlessTotal()
	}
	i := s.blockOf(n)
	b := &s.blocks[i]
	if n >= b.last {
		return b.total
	}
	before := s.lead
	if i > 0 {
		before = s.blocks[i-1].total
	}
	return s.through(before, b, n)
}

// endless reports whether a count stands for "without end".
func endless(n int) bool { return n > Unlimited-8 }

func (s *Schedule) endlessTotal() moments {
	last := &s.blocks[len(s.blocks)-1]
	total, wait := last.total, s.Wait(last.last)
	forever := func(sum, each float64) float64 {
		if each > 0 {
			return math.Inf(1)
		}
		return sum
	}
	total.Range = Range{forever(total.Min, wait.Min), forever(total.Mean, wait.Mean), forever(total.Max, wait.Max)}
	return total
}

// times is count × each, where an endless count is infinite.
func times(count int, each float64) float64 {
	switch {
	case count <= 0 || each == 0:
		return 0
	case endless(count):
		return math.Inf(1)
	}
	return float64(count) * each
}

// Count is an attempt count as a number, with Unlimited as +Inf.
func Count(attempts int) float64 { return times(attempts, 1) }
