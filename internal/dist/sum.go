package dist

import (
	"cmp"
	"math"
	"slices"
)

// Term is Count independent copies of a time. A fractional Count stands for a
// share of a run of nearly equal times.
type Term struct {
	Mix
	Count float64
}

// Sum is the distribution of the terms added up, which must be finite. Many
// like terms go through their characteristic function, and the others are
// convolved one by one. pause is called between steps.
func Sum(terms []Term, pause func()) Dist {
	fixed := 0.0
	var random []Term
	for _, term := range terms {
		if heaviest := term.HeaviestAtom(); (1-heaviest.P)*term.Count < negligible {
			fixed += term.Count * heaviest.Lo
		} else {
			random = append(random, term)
		}
	}
	random, lump := lumpSmallest(random)
	many, few := partition(random)
	sum := At(0, 1)
	if len(many) > 0 {
		sum = invert(many, pause)
	}
	for _, term := range few {
		for range int(term.Count) {
			sum = sum.Plus(&term.Mix)
			pause()
		}
	}
	sum = sum.Plus(&lump)
	sum.step, sum.origin = commonStep(random), 0
	return sum.Shifted(fixed)
}

// commonStep is the Step that the terms share, or 0.
func commonStep(terms []Term) float64 {
	if len(terms) == 0 || slices.ContainsFunc(terms, func(t Term) bool { return t.Step != terms[0].Step }) {
		return 0
	}
	return terms[0].Step
}

func (t *Term) deviation() float64 { return t.Deviation() * math.Sqrt(t.Count) }

// lumpSmallest replaces the terms that vanish beside a wide, even one with a
// single time of their mean and variance. It returns the rest, smallest first.
func lumpSmallest(terms []Term) ([]Term, Mix) {
	const vanishing = 0.002
	widest := 0.0
	for i := range terms {
		if terms[i].HeaviestAtom().P < 1e-6 {
			widest = max(widest, terms[i].Width())
		}
	}
	mean, deviation := 0.0, 0.0
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Compare(a.deviation(), b.deviation()) })
	for len(terms) > 0 && math.Hypot(deviation, terms[0].deviation()) < vanishing*widest {
		mean, deviation = mean+terms[0].Count*terms[0].Mean(), math.Hypot(deviation, terms[0].deviation())
		terms = terms[1:]
	}
	half := min(mean, deviation*math.Sqrt(3))
	return terms, Uniform(mean-half, mean+half)
}

// partition picks the terms to be added through their characteristic function,
// which converges quickly once enough of them are of like size.
func partition(terms []Term) (many, few []Term) {
	const enough, affordable = 12, 64
	widest, alike := 0.0, 0.0
	for i := range terms {
		widest = max(widest, terms[i].Width())
	}
	for _, term := range terms {
		if term.Width() >= widest/4 {
			alike += term.Count * (1 - term.HeaviestAtom().P)
		}
		if term.Count > affordable || term.Count != math.Trunc(term.Count) {
			many = append(many, term)
		} else {
			few = append(few, term)
		}
	}
	if alike >= enough {
		return terms, nil
	}
	return many, few
}

// Reach is how far a sum can stray from its mean with more than negligible
// chance (Bernstein's bound at 1e-7), given its deviation and widest term.
func Reach(deviation, widest float64) float64 {
	const logOdds = 16
	linear := widest * logOdds / 3
	return linear + math.Hypot(linear, deviation*math.Sqrt(2*logOdds))
}
