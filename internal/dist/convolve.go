package dist

import (
	"cmp"
	"math"
	"slices"
)

// A wait with more whole-number values than this is treated as continuous and
// read back at the half-way points, which errs by under 1e-4.
const maxListedValues = 48

// maxAtomPairs bounds the work of adding whole-number times exactly.
const maxAtomPairs = 40_000

// Plus is the distribution of d plus an independent m.
func (d *Dist) Plus(m *Mix) Dist {
	if m.Width() == 0 {
		return d.Shifted(m.Min())
	}
	sum := Dist{step: m.Step, origin: d.origin}
	if d.step == 0 && len(d.atoms) > 0 {
		sum.origin = d.atoms[0].x
	}
	if d.step == 0 && !d.smooth.empty() {
		sum.step = 0
	}
	var spread []Part // parts that smear d's atoms
	for _, part := range m.Parts() {
		values := 1
		if part.Hi > part.Lo {
			values = int(min(math.Round((part.Hi-part.Lo)/m.Step), maxAtomPairs)) + 1
		}
		if values > 1 && (values > maxListedValues || values*len(d.atoms) > maxAtomPairs) {
			spread = append(spread, Part{part.P, part.Lo - m.Step/2, part.Hi + m.Step/2})
			continue
		}
		for i := range values {
			for _, a := range d.atoms {
				sum.atoms = append(sum.atoms, atom{a.x + part.Lo + float64(i)*m.Step, a.p * part.P / float64(values)})
			}
		}
	}
	sum.atoms = merged(sum.atoms)
	sum.smooth = convolve(blur{d.smooth, m.windows()}, blur{staircase(d.atoms), spread})
	return sum
}

// windows gives m's parts as continuous ones of the same mean and variance.
func (m *Mix) windows() []Part {
	if m.Step == 0 {
		return m.Parts()
	}
	parts := slices.Clone(m.Parts())
	for i, part := range parts {
		span := part.Hi - part.Lo
		widening := (math.Sqrt(span*(span+2*m.Step)) - span) / 2
		parts[i] = Part{part.P, part.Lo - widening, part.Hi + widening}
	}
	return parts
}

func merged(atoms []atom) []atom {
	slices.SortFunc(atoms, func(a, b atom) int { return cmp.Compare(a.x, b.x) })
	out := atoms[:0]
	for _, a := range atoms {
		if last := len(out) - 1; last >= 0 && a.x-out[last].x <= slack*a.x {
			out[last].p += a.p
		} else if a.p > negligible*negligible {
			out = append(out, a)
		}
	}
	return out
}

// staircase is the cumulative probability of atoms.
func staircase(atoms []atom) curve {
	pieces := make([]piece, len(atoms))
	mass := 0.0
	for i, a := range atoms {
		mass += a.p
		pieces[i] = piece{lo: a.x, hi: atoms[min(i+1, len(atoms)-1)].x, origin: a.x, unit: math.MaxFloat64, c: [5]float64{mass}}
	}
	return newCurve(pieces, mass)
}

// A blur is a curve to be averaged over each of some windows.
type blur struct {
	curve   curve
	windows []Part
}

// convolve returns the sum of the blurred curves.
func convolve(blurs ...blur) curve {
	const fewPieces = 4 // a curve this plain has sharp kinks, worth passing on
	blurs = slices.DeleteFunc(blurs, func(b blur) bool { return b.curve.empty() || len(b.windows) == 0 })
	if len(blurs) == 0 {
		return curve{}
	}
	mass, knots := 0.0, make([]float64, 0, 16)
	for _, b := range blurs {
		for _, w := range b.windows {
			mass += b.curve.mass * w.P
			knots = append(knots, b.curve.lo()+w.Lo, b.curve.hi()+w.Hi)
			if len(b.curve.pieces) <= fewPieces {
				for _, p := range b.curve.pieces {
					knots = append(knots, p.hi+w.Lo, p.lo+w.Hi)
				}
			}
		}
	}
	return fit(func(x float64) float64 {
		y := 0.0
		for i := range blurs {
			for _, w := range blurs[i].windows {
				y += w.P * blurs[i].curve.average(x-w.Hi, x-w.Lo)
			}
		}
		return y
	}, mass, knots...)
}

// Passing is the part of d that adding an independent m would carry past the
// cut, left where it was.
func (d *Dist) Passing(m *Mix, c Cut) Dist {
	out := Dist{step: d.step, origin: d.origin}
	edge := d.place(c)
	for _, a := range d.atoms {
		if p := a.p * m.Above(edge-a.x); p > 0 {
			out.atoms = append(out.atoms, atom{a.x, p})
		}
	}
	smooth, windows := &d.smooth, m.windows()
	if smooth.empty() || smooth.hi()+windows[len(windows)-1].Hi <= edge {
		return out
	}
	passing := func(x float64) float64 {
		y, height := 0.0, smooth.at(x)
		for _, w := range windows {
			from := Part{Lo: edge - w.Hi, Hi: edge - w.Lo} // where a time has to be beyond
			if x > from.Lo {
				y += w.P * from.shareBelow(x) * (height - smooth.average(from.Lo, math.Min(x, from.Hi)))
			}
		}
		return y
	}
	from := max(smooth.lo(), edge-windows[len(windows)-1].Hi)
	out.smooth = fit(passing, passing(smooth.hi()), from, smooth.hi())
	return out
}
