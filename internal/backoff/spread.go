package backoff

import (
	"math"
	"math/rand/v2"
	"sync"
)

// Spread gives each of many runs its draws so that together they cover the
// possibilities more evenly than chance would: draw d of run i is the fraction
// of i×√(d-th prime) plus a seeded offset, folded. Late draws are plain random.
type Spread struct {
	run  uint64
	draw int
	rest rand.PCG
}

type dimension struct{ step, offset uint64 }

var dimensions = sync.OnceValue(func() (all [48]dimension) {
	offsets, found := rand.NewPCG(1, 2), 0
	for n := 2; found < len(all); n++ {
		prime := true
		for factor := 2; factor*factor <= n; factor++ {
			prime = prime && n%factor != 0
		}
		if prime {
			_, fraction := math.Modf(math.Sqrt(float64(n)))
			all[found] = dimension{uint64(fraction * (1 << 64)), offsets.Uint64()}
			found++
		}
	}
	return all
})

// Seek makes the next draw the given one, from 0, of the given run.
func (s *Spread) Seek(run, draw int) { s.run, s.draw = uint64(run), draw }

// Source returns the function that makes the draws.
func (s *Spread) Source() Source {
	dims := dimensions()
	return func() float64 {
		var bits uint64
		if s.draw < len(dims) {
			bits = s.run*dims[s.draw].step + dims[s.draw].offset
			bits = bits<<1 ^ uint64(int64(bits)>>63)
		} else {
			bits = s.rest.Uint64()
		}
		s.draw++
		return float64(int64(bits>>11)) / (1 << 53)
	}
}
