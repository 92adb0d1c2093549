package dist

import (
	"math"
	"math/cmplx"
)

// maxHarmonics keeps the error near 1e-4 even where the density jumps.
const maxHarmonics = 2048

// invert finds the distribution of the terms' sum as a Fourier series over the
// range it can reach. The atom where every term takes its likeliest value is
// kept out of the series.
func invert(terms []Term, pause func()) Dist {
	var least, mean, most, deviation, widest float64
	peak := atom{p: 1}
	for i := range terms {
		t, heaviest := &terms[i], terms[i].HeaviestAtom()
		least, mean, most = least+t.Count*t.Min(), mean+t.Count*t.Mean(), most+t.Count*t.Max()
		deviation, widest = math.Hypot(deviation, t.deviation()), max(widest, t.Width())
		peak = atom{peak.x + t.Count*heaviest.Lo, peak.p * math.Pow(heaviest.P, t.Count)}
	}
	reach := Reach(deviation, widest)
	lo, hi := max(least, mean-reach), min(most, mean+reach)
	if hi-lo <= slack*hi {
		return At(mean, 1)
	}
	harmonics, step := maxHarmonics, commonStep(terms)
	if step > 0 { // an odd number of whole steps makes the series exact half-way between them
		half := math.Ceil((hi-lo)/step/2) + 1
		lo = (math.Floor(lo/step) - 0.5) * step
		hi, harmonics = lo+(2*half+1)*step, int(min(half, maxHarmonics))
	}

	factors := newFactors(terms)
	var series []complex128
	for k, quiet := 1, 0; k <= harmonics && quiet < 4; k++ {
		t := 2 * math.Pi * float64(k) / (hi - lo)
		c := factors.at(t)*cmplx.Rect(1, t*(mean-lo)) - cmplx.Rect(peak.p, t*(peak.x-lo))
		c *= complex(1/(math.Pi*float64(k)*sinc(t*step/2)), 0)
		if quiet++; cmplx.Abs(c) > 1e-9 {
			quiet = 0
		}
		series = append(series, c)
		pause()
	}

	sum := At(peak.x, peak.p)
	sum.step = step
	sum.smooth = fit(func(x float64) float64 {
		share := (x - lo) / (hi - lo)
		y, turn, phase := (1-peak.p)*share, cmplx.Rect(1, 2*math.Pi*share), complex(1, 0)
		for _, c := range series {
			phase *= turn
			y += real(c)*imag(phase) + imag(c)*(1-real(phase))
		}
		return y
	}, 1-peak.p, lo, hi)
	return sum
}

// A factor is a term with what its characteristic function needs at hand.
type factor struct {
	*Term
	mean, deviation, width float64
}

type factors []factor

func newFactors(terms []Term) factors {
	all := make(factors, len(terms))
	for i := range terms {
		t := &terms[i]
		all[i] = factor{t, t.Mean(), t.deviation(), t.Width()}
	}
	return all
}

// at is the characteristic function of the sum, less its mean.
func (all factors) at(t float64) complex128 {
	product, exponent := complex(1, 0), complex(0, 0)
	for _, f := range all {
		if t*f.width < 1e-3 {
			exponent -= complex(t*f.deviation*t*f.deviation/2, 0)
			continue
		}
		var phi complex128
		for _, part := range f.Parts() {
			size := part.P * sinc(t*(part.Hi-part.Lo+f.Step)/2) / sinc(t*f.Step/2)
			phi += cmplx.Rect(size, t*(part.Lo/2+part.Hi/2-f.mean))
		}
		switch {
		case phi == 0:
			return 0
		case f.Count == 1:
			product *= phi
		default:
			exponent += complex(f.Count, 0) * cmplx.Log(phi)
		}
	}
	return product * cmplx.Exp(exponent)
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(x) / x
}
