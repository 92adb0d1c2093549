package backoff

import (
	"math"

	"backoffplanner/internal/dist"
)

// longTailed reports whether the total of decorrelated waits has a tail that
// sampling would need millions of runs to pin down. Such a total is smooth on a
// logarithmic scale, so decorrelatedTotal can work it out instead.
func (s *Schedule) longTailed(pace Pace) bool {
	const mostWaits, pilotRuns, longTail = 100, 1000, 3
	if s.policy.Jitter.Kind != Decorrelated || s.waits > mostWaits || !s.Random() {
		return false
	}
	pilot := s.sample(trial{horizon: math.Inf(1), runs: pilotRuns}, pace).time
	return pilot.Quantile(0.99) > longTail*pilot.Quantile(0.5)
}

// decorrelatedTotal combines a coarse and a fine grid so that their errors, which
// go with the square of the spacing, cancel.
func (s *Schedule) decorrelatedTotal(pace Pace) dist.Dist {
	const reach = 1e4 // under 1/reach of the totals lie beyond reach × the mean
	total := s.Total(s.waits)
	last := min(total.Max, reach*total.Mean)
	coarse, fine := s.decorrelatedCDF(last, 1, pace.Part(0, 2)), s.decorrelatedCDF(last, 2, pace.Part(1, 2))
	return dist.FromCDF(total.Min, last, func(t float64) float64 { return min(max((4*fine(t)-coarse(t))/3, 0), 1) })
}

// decorrelatedCDF steps the chance that the remaining waits add up to at most x
// after a wait of w. Both lie on one geometric grid, in units of Initial.
func (s *Schedule) decorrelatedCDF(last float64, fineness int, pace Pace) func(float64) float64 {
	const nodesPerFold = 16
	unit := s.policy.Initial
	end := math.Log(last / unit)
	ceiling := min(math.Log(s.policy.capOrInf()/unit), end+1) // a wait past the end is as good as any longer one
	top := fineness * int(math.Ceil(ceiling*nodesPerFold))
	step := ceiling / float64(top)
	nodes := make([]float64, max(int(end/step)+2, top+1))
	back := make([]float64, len(nodes)) // by how many nodes x falls when a wait i nodes below it is taken off
	for i := range nodes {
		nodes[i], back[i] = math.Exp(float64(i)*step), -math.Log(-math.Expm1(-float64(i)*step))/step
	}

	width := top + 1
	within := make([]float64, len(nodes)*width) // by x, then w
	heights, areas := make([]float64, width), make([]float64, width)
	tripling := int(math.Log(3) / step)
	for left := 1; left <= s.waits; left++ {
		for x := len(nodes) - 1; x >= 0; x-- { // downward, since each row reads only those up to itself
			for u := range heights {
				heights[u] = 0
				if left == 1 && u <= x {
					heights[u] = 1
				} else if at := float64(x) - back[max(x-u, 0)]; at >= 0 && left > 1 {
					heights[u] = between(within[u:], width, at, x)
				}
				if u > 0 {
					areas[u] = areas[u-1]
				}
				if u > 0 && u <= x {
					areas[u] += (nodes[u] - nodes[u-1]) * (heights[u] + heights[u-1]) / 2
				}
			}
			for w := range width {
				u := min(w+tripling, top)
				rest := heights[u]
				if u == x && u < top {
					rest = 0
				}
				within[x*width+w] = (areas[u] + (3*nodes[w]-nodes[u])*rest) / (3*nodes[w] - 1)
			}
			pace.Report(float64(left-1) / float64(s.waits))
		}
	}
	return func(t float64) float64 {
		return between(within, width, math.Log(t/unit)/step, len(nodes)-1)
	}
}

// between reads a column of a table at a fractional row, on the parabola through
// the nearest three of rows 0 to last. A straight line would blur it at every step.
func between(column []float64, width int, row float64, last int) float64 {
	if last < 2 {
		return column[int(row)*width]
	}
	middle := min(max(int(row+0.5), 1), last-1)
	before, at, after, t := column[(middle-1)*width], column[middle*width], column[(middle+1)*width], row-float64(middle)
	return at + t*(after-before+t*(after-2*at+before))/2
}
