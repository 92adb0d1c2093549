package backoff

import (
	"slices"

	"backoffplanner/internal/dist"
)

// maxSorted is the most waits for which Jitter.Sorted is modelled. Past it the
// waits are taken in the order drawn, which leaves their sum as it is.
const maxSorted = 100

// addSorted lists waits that are drawn first and slept shortest first.
func (s *Schedule) addSorted() {
	draws := make([]dist.Mix, s.waits)
	mins, maxes := make([]float64, s.waits), make([]float64, s.waits)
	sum := 0.0
	for i := range draws {
		draws[i] = s.draw(float64(i + 1))
		mins[i], maxes[i], sum = draws[i].Min(), draws[i].Max(), sum+draws[i].Mean()
	}
	inOrder := true
	for i := 1; i < s.waits; i++ {
		inOrder = inOrder && maxes[i-1] <= mins[i]
	}
	if inOrder || sum > 1e300 {
		s.addIndependent()
		return
	}
	s.sorted = true
	slices.Sort(mins)
	slices.Sort(maxes)
	means := sortedMeans(draws, slices.Compact(slices.Sorted(slices.Values(slices.Concat(mins, maxes)))))
	for i, mean := range means {
		wait := Range{mins[i], min(max(mean, mins[i]), maxes[i]), maxes[i]}
		s.add(block{first: i + 1, last: i + 1, wait: moments{Range: wait, widest: wait.Max - wait.Min}})
	}
	s.blocks[len(s.blocks)-1].total.Mean = sum // sorting cannot change it
}

// sortedMeans integrates, for each k, the chance that the k-th shortest draw is
// above x. Between knots that chance is smooth.
func sortedMeans(draws []dist.Mix, knots []float64) []float64 {
	means := slices.Repeat([]float64{knots[0]}, len(draws))
	points := max(2, 400/len(knots))
	exactly := make([]float64, len(draws)+1) // the chance that so many draws are at most x
	for i, hi := range knots[1:] {
		width := (hi - knots[i]) / float64(points)
		for point := range points {
			x := knots[i] + (float64(point)+0.5)*width
			clear(exactly)
			exactly[0] = 1
			for d := range draws {
				above := draws[d].Above(x)
				for count := d + 1; count > 0; count-- {
					exactly[count] = exactly[count]*above + exactly[count-1]*(1-above)
				}
				exactly[0] *= above
			}
			fewer := 0.0
			for k := range means {
				fewer += exactly[k]
				means[k] += fewer * width
			}
		}
	}
	return means
}
