package backoff

import (
	"iter"
	"math"
)

const (
	// Across a gentle block g changes by at most this factor, which keeps the
	// three-point rule within 1e-12.
	gentleRatio = 1.1
	// Shorter runs are listed wait by wait.
	minGentle = 8
)

func (s *Schedule) momentsAt(n float64) moments {
	wait := s.draw(n)
	deviation := wait.Deviation()
	return moments{Range{wait.Min(), wait.Mean(), wait.Max()}, deviation * deviation, wait.Width()}
}

// addIndependent divides the waits into blocks, each as long as it can be.
func (s *Schedule) addIndependent() {
	if s.waits == 0 {
		return
	}
	final := s.momentsAt(float64(s.waits))
	length := minGentle
	for first := 1; first <= s.waits; {
		b := block{first: first, last: first, wait: s.momentsAt(float64(first))}
		// From the second wait, or the end of a list, waits only rise or only fall.
		switch {
		case first == 1 || s.policy.Growth == List && first < len(s.policy.Waits):
		case b.wait.Range == final.Range || s.wellPastLimit():
			b.last = s.waits
		case length > 1 || first%minGentle == 0: // after a failure, not at every wait
			length = s.stretch(&b, length)
		}
		s.add(b)
		first = b.last + 1
	}
}

// wellPastLimit reports whether many blocks have gone far beyond what any run
// reaches. Later waits then only have to be there.
func (s *Schedule) wellPastLimit() bool {
	const fewest = 128
	count := len(s.blocks)
	return s.policy.Limit > 0 && count > fewest && s.blocks[count-3].total.Min > 2*s.policy.Limit
}

// stretch makes b as long as it can be, trying twice the previous length first.
func (s *Schedule) stretch(b *block, previous int) (length int) {
	for length = min(max(2*previous, minGentle), s.waits-b.first+1); length >= minGentle; length /= 2 {
		last := b.first + length - 1
		if s.gentle(b.first, last) {
			b.last, b.gentle = last, true
			return length
		}
		if s.policy.Quantum > 0 && s.momentsAt(float64(last)).Range == b.wait.Range {
			b.last = last
			return length
		}
	}
	return 1
}

// gentle reports whether waits first to last lie on one smooth curve.
func (s *Schedule) gentle(first, last int) bool {
	p := &s.policy
	from, to := s.grown(float64(first)), s.grown(float64(last))
	if max(from, to) > gentleRatio*min(from, to) || float64(last) > 2*float64(first) && p.Jitter.ExtraPerRetry > 0 {
		return false
	}
	grain := p.Quantum
	if p.Jitter.Stepped {
		grain = max(grain, p.Initial)
	}
	if from < grain*1e11 && first <= MaxAttempts {
		return false
	}
	return p.regime(from, first) == p.regime(to, last)
}

// regime tells on which side of each kink the wait around g lies.
func (p *Policy) regime(g float64, n int) (sides [12]bool) {
	around := g
	if p.Clamp != ClampAfter {
		around = max(p.Floor, min(p.capOrInf(), g))
	}
	lo, hi := p.jitterRange(around, float64(n))
	for i, kink := range [...]float64{p.Floor, p.Cap, p.RetryAfter, p.RetryAfter - p.RetryAfterSlack} {
		sides[3*i], sides[3*i+1], sides[3*i+2] = g > kink, lo > kink, hi > kink
	}
	return sides
}

// add appends b, joining it to an equal block before it.
func (s *Schedule) add(b block) {
	before := s.lead
	if count := len(s.blocks); count > 0 {
		if previous := &s.blocks[count-1]; !b.gentle && !previous.gentle && previous.wait == b.wait {
			b.first, s.blocks = previous.first, s.blocks[:count-1]
		}
	}
	if count := len(s.blocks); count > 0 {
		before = s.blocks[count-1].total
	}
	b.total = s.through(before, &b, b.last)
	s.blocks = append(s.blocks, b)
}

// through adds b's waits up to n to the total before it.
func (s *Schedule) through(before moments, b *block, n int) moments {
	if !b.gentle {
		return before.plus(b.wait, float64(n-b.first+1))
	}
	for at, weight := range b.samples(n) {
		before = before.plus(s.momentsAt(at), weight)
	}
	return before
}

// samples yields a few waits, with weights, that stand for b's waits up to n.
// For a gentle block they are the three-point Gauss rule for a discrete sum,
// which is exact for polynomials up to degree five.
func (b *block) samples(n int) iter.Seq2[float64, float64] {
	return func(yield func(at, weight float64) bool) {
		first, count := float64(b.first), float64(n-b.first+1)
		switch {
		case !b.gentle:
			yield(first, count)
		case count < minGentle:
			for i := 0.0; i < count && yield(first+i, 1); {
				i++
			}
		default:
			middle, offsetSquared := first+(count-1)/2, (3*count*count-7)/20
			offset, side := math.Sqrt(offsetSquared), count*(count*count-1)/(24*offsetSquared)
			_ = yield(middle-offset, side) && yield(middle, count-2*side) && yield(middle+offset, side)
		}
	}
}

// corners yields the waits in [from, to] at which a block starts or ends. Any
// extreme of the waits in that range is at one of them.
func (s *Schedule) corners(from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for first, last := range s.spans(from, to) {
			if !yield(first) || last > first && !yield(last) {
				return
			}
		}
	}
}

// spans yields the first and last wait of each block's share of [from, to].
func (s *Schedule) spans(from, to int) iter.Seq2[int, int] {
	return func(yield func(first, last int) bool) {
		if from = max(from, 1); from > min(to, s.waits) {
			return
		}
		for _, b := range s.blocks[s.blockOf(from):] {
			if b.first > to || !yield(max(b.first, from), min(b.last, to)) {
				return
			}
		}
	}
}

// firstWait is the first of waits 1 to last that passes test, or 0. Within a
// block, test may change only from false to true or back, once.
func (s *Schedule) firstWait(last int, test func(n int) bool) int {
	for first, end := range s.spans(1, last) {
		if test(first) {
			return first
		}
		if end > first && test(end) {
			return firstFrom(first, end, test)
		}
	}
	return 0
}
