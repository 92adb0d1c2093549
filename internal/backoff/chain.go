package backoff

import (
	"math"
	"math/rand/v2"
)

// A chain is what each settled wait adds to the second and third cumulant of a
// long total, its pull on its neighbours included.
type chain struct{ variance, third float64 }

func (s *Schedule) chain() *chain {
	if s.settledChain == nil {
		s.settledChain = &chain{}
		if p := &s.policy; p.Jitter.Kind == Decorrelated && p.Cap > p.Initial && p.Initial > 0 {
			*s.settledChain = measureChain(p.Initial, p.Cap, s.Wait(s.waits).Mean)
		}
	}
	return s.settledChain
}

// measureChain uses the cycles between visits to the cap, which are independent.
func measureChain(initial, ceiling, mean float64) chain {
	const steps = 1 << 17
	random, wait := rand.NewPCG(3, 4), ceiling
	var excess, length, squares, cubes, products float64
	for range steps {
		wait = decorrelate(initial, ceiling, wait, fraction(random.Uint64()))
		if excess, length = excess+wait-mean, length+1; wait == ceiling {
			squares, cubes, products = squares+excess*excess, cubes+excess*excess*excess, products+excess*length
			excess, length = 0, 0
		}
	}
	variance := squares / steps
	return chain{variance, (cubes - 3*variance*products) / steps}
}

// noise turns u in [0, 1) into how far a sum of count waits is from its mean: a
// normal draw, corrected for skew.
func (c *chain) noise(count, u float64) float64 {
	if c.variance == 0 {
		return 0
	}
	z := math.Sqrt2 * math.Erfinv((2*u-1)*(1-1e-9))
	return math.Sqrt(count*c.variance)*z + c.third/c.variance*(z*z-1)/6
}
