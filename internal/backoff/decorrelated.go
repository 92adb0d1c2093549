package backoff

import "math"

// decorrelate turns u in [0, 1) into the wait that follows previous.
func decorrelate(initial, ceiling, previous, u float64) float64 {
	wait := initial + u*(3*previous-initial)
	if wait > ceiling {
		return ceiling
	}
	return wait
}

// addDecorrelated lists waits until they settle. The shortest run draws Initial
// every time and the longest triples every time.
func (s *Schedule) addDecorrelated() {
	p := &s.policy
	ceiling := p.capOrInf()
	least := min(p.Initial, ceiling)
	wait := Range{least, least, least}
	means := newDecorrelatedMeans(least, ceiling)
	for n := 1; n <= s.waits; n++ {
		next := Range{least, (least + 3*wait.Mean) / 2, min(ceiling, 3*wait.Max)}
		if means != nil {
			if mean := means.next(); 3*wait.Max > ceiling {
				next.Mean = mean
			}
		}
		next.Mean = min(next.Mean, next.Max)
		b := block{first: n, last: n, wait: moments{Range: next, widest: next.Max - least}}
		if next.Max == wait.Max && (next.Mean == wait.Mean || math.Abs(next.Mean-wait.Mean) < 1e-7*next.Mean) {
			b.last = s.waits
		}
		s.add(b)
		n, wait = b.last, next
	}
}

// decorrelatedMeans steps v(w), the expected wait some steps after a wait of w,
// on a grid of w where tripling moves a whole number of nodes.
type decorrelatedMeans struct {
	nodes, values, areas []float64 // nodes ascend from Initial to the cap
	perTripling          int
}

func newDecorrelatedMeans(initial, ceiling float64) *decorrelatedMeans {
	if initial == 0 || math.IsInf(ceiling, 1) {
		return nil
	}
	triplings := math.Log(ceiling/initial) / math.Log(3)
	m := &decorrelatedMeans{perTripling: int(min(max(600/triplings, 32), 128))}
	above := int(math.Ceil(triplings*float64(m.perTripling) - 1e-9))
	m.nodes = make([]float64, above+1)
	shrink := math.Pow(3, -1/float64(m.perTripling))
	for i, w := above, ceiling; i > 0; i, w = i-1, w*shrink {
		m.nodes[i] = w
	}
	m.nodes[0] = initial
	m.values, m.areas = append([]float64(nil), m.nodes...), make([]float64, len(m.nodes))
	return m
}

// next returns the mean of the following wait.
func (m *decorrelatedMeans) next() float64 {
	top := len(m.nodes) - 1
	for i := 1; i <= top; i++ {
		m.areas[i] = m.areas[i-1] + (m.nodes[i]-m.nodes[i-1])*(m.values[i]+m.values[i-1])/2
	}
	for i, w := range m.nodes { // each new value reads only old ones above it
		j := min(i+m.perTripling, top)
		m.values[i] = (m.areas[j] + (3*w-m.nodes[j])*m.values[j]) / (3*w - m.nodes[0])
	}
	return m.values[0]
}

// longestWait is the most that wait n can be when the earlier waits add up to
// no more than budget.
func (s *Schedule) longestWait(n int, budget float64) float64 {
	longest := s.Wait(n).Max
	if s.policy.Jitter.Kind != Decorrelated || n == 1 {
		return longest
	}
	// The cheapest way to a long wait n−1 is least waits, then m that triple.
	least, weights := s.Wait(1).Min, 0.0
	for m, share := 1, 1.0; m < min(n, 64); m, share = m+1, share/3 {
		weights += share
		longest = min(longest, 3*(budget-float64(n-1-m)*least)/weights)
	}
	return max(longest, least)
}
