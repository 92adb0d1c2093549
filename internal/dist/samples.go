package dist

import "math"

// A bin counts the samples in a narrow range, and those equal to its greatest.
type bin struct {
	lo, hi      float64
	count, atHi int
}

// FromSamples is the distribution that the samples, which are finite and not
// negative, suggest: linear between quantiles, with an atom at a value that recurs.
func FromSamples(samples []float64) Dist {
	var d Dist
	var pieces []piece
	total := float64(len(samples))
	seen, smooth := 0, 0.0
	var group bin
	closeGroup := func() {
		mass := float64(group.count) / total
		switch {
		case group.hi > group.lo:
			pieces = append(pieces, piece{lo: group.lo, hi: group.hi, origin: group.lo, unit: group.hi - group.lo, c: [5]float64{smooth, mass}})
			smooth += mass
		case len(pieces) > 0:
			pieces[len(pieces)-1].c[1] += mass
			smooth += mass
		case mass > 0:
			d.atoms = append(d.atoms, atom{group.hi, mass})
		}
		group = bin{lo: group.hi, hi: group.hi}
	}
	for _, b := range binned(samples) {
		if b.count == 0 {
			continue
		}
		if seen == 0 {
			group = bin{lo: b.lo}
		}
		seen += b.count
		recurs := b.atHi > max(1, len(samples)/2000)
		if recurs {
			d.atoms = append(d.atoms, atom{b.hi, float64(b.atHi) / total})
			b.count -= b.atHi
		}
		group.hi, group.count = b.hi, group.count+b.count
		// Groups shrink toward the tails, where the percentiles are.
		if size := min(len(samples)/64, min(seen, len(samples)-seen)/10); recurs || group.count >= size {
			closeGroup()
		}
	}
	d.atoms, d.smooth = merged(d.atoms), newCurve(pieces, smooth)
	return d
}

// binned sorts samples into bins of about equal relative width.
func binned(samples []float64) []bin {
	least, most := uint64(math.MaxUint64), uint64(0)
	for _, x := range samples {
		bits := math.Float64bits(x)
		if most = max(most, bits); x > 0 {
			least = min(least, bits)
		}
	}
	least = min(least, most)
	shift := 0
	for (most-least)>>shift > uint64(min(len(samples)/4, 1<<15)) {
		shift++
	}
	bins := make([]bin, (most-least)>>shift+2)
	for _, x := range samples {
		b := &bins[0]
		if x > 0 {
			b = &bins[(math.Float64bits(x)-least)>>shift+1]
		}
		if b.count == 0 || x < b.lo {
			b.lo = x
		}
		if x > b.hi {
			b.hi, b.atHi = x, 0
		}
		if b.count++; x == b.hi {
			b.atHi++
		}
	}
	return bins
}
