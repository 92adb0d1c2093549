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

// spreadDraws is how many draws of a run a Spread spreads.
const spreadDraws = 48

var dimensions = sync.OnceValue(func() *[512]dimension {
	var all [512]dimension
	offsets, found := rand.NewPCG(1, 2), 0
	for n := 2; found < len(all); n++ {
		prime := true
		for factor := 2; prime && factor*factor <= n; factor++ {
			prime = n%factor != 0
		}
		if prime {
			_, part := math.Modf(math.Sqrt(float64(n)))
			all[found] = dimension{uint64(part * (1 << 64)), offsets.Uint64()}
			found++
		}
	}
	return &all
})

// dimensionOf is that of any draw. Past the table, its steps return as odd multiples.
func dimensionOf(draw int) dimension {
	all := dimensions()
	d := all[draw%len(all)]
	return dimension{d.step * uint64(1+2*7919*(draw/len(all))), d.offset}
}

func (d dimension) at(run uint64) float64 {
	bits := run*d.step + d.offset
	return fraction(bits<<1 ^ uint64(int64(bits)>>63))
}

func fraction(bits uint64) float64 { return float64(int64(bits>>11)) * (1.0 / (1 << 53)) }

// Seek makes the next draw the given one, from 0, of the given run.
func (s *Spread) Seek(run, draw int) { s.run, s.draw = uint64(run), draw }

// Source returns the function that makes the draws.
func (s *Spread) Source() Source {
	dims := dimensions()
	return func() float64 {
		if s.draw++; s.draw <= spreadDraws {
			return dims[s.draw-1].at(s.run)
		}
		return fraction(s.rest.Uint64())
	}
}
