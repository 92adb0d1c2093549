// Package dist computes the distribution of a sum of independent random times
// without sampling. It knows nothing of retries.
package dist

import "math"

// Part is a share P of probability spread evenly from Lo to Hi, or an atom when
// they are equal. P may be 0 for values that are possible but all but never drawn.
type Part struct{ P, Lo, Hi float64 }

// Mix is the distribution of one random time: a few parts in ascending order.
// With a Step, a part holds only the multiples of Step from Lo to Hi.
type Mix struct {
	parts [5]Part
	count int
	Step  float64
}

// Point is the time that is always x.
func Point(x float64) Mix { return Uniform(x, x) }

// Uniform is the time drawn evenly from [lo, hi]. Either end may be +Inf.
func Uniform(lo, hi float64) Mix { return Mix{parts: [5]Part{{1, lo, hi}}, count: 1} }

// Parts lists the parts in ascending order.
func (m *Mix) Parts() []Part { return m.parts[:m.count] }

func (m *Mix) push(p, lo, hi float64) {
	if last := m.count - 1; last >= 0 && m.parts[last].Lo == hi {
		m.parts[last].P += p
		return
	}
	m.parts[m.count] = Part{p, lo, hi}
	m.count++
}

// fold maps the time through a rising function that adds before to everything
// under from, sends [from, to] to flat and leaves the rest alone. An infinite
// from or to turns it into a floor or a cap.
func (m *Mix) fold(from, to, flat, before float64) Mix {
	var out Mix
	for _, part := range m.Parts() {
		under, notOver := part.shareBelow(from), part.shareBelow(to)
		if part.Lo < from {
			out.push(part.P*under, part.Lo+before, min(part.Hi, from)+before)
		}
		if part.Lo == part.Hi && part.Lo >= from && part.Lo <= to {
			out.push(part.P, flat, flat)
		} else if part.Lo < to && part.Hi > from {
			out.push(part.P*(notOver-under), flat, flat)
		}
		if part.Hi > to {
			out.push(part.P*(1-notOver), max(part.Lo, to), part.Hi)
		}
	}
	return out
}

func (p Part) shareBelow(x float64) float64 {
	switch {
	case x <= p.Lo:
		return 0
	case x >= p.Hi:
		return 1
	}
	return (x - p.Lo) / (p.Hi - p.Lo)
}

// AtLeast is max(m, floor).
func (m *Mix) AtLeast(floor float64) Mix { return m.fold(math.Inf(-1), floor, floor, 0) }

// AtMost is min(m, limit).
func (m *Mix) AtMost(limit float64) Mix { return m.fold(limit, math.Inf(1), limit, 0) }

// RaisedToward moves each draw up toward target, by at most slack.
func (m *Mix) RaisedToward(target, slack float64) Mix {
	return m.fold(target-slack, target, target, slack)
}

// Floored adds offset to each draw and rounds down to a multiple of step. It
// takes a time with at most one part that is not an atom.
func (m *Mix) Floored(step, offset float64) Mix {
	if m.Max() > step*(1<<50) {
		return *m // the step is lost in the precision of a float64
	}
	out := Mix{Step: step}
	for _, part := range m.Parts() {
		lo, hi := (part.Lo+offset)/step, (part.Hi+offset)/step
		first, last := math.Floor(lo+min(lo*typedNoise, 0.01)), math.Ceil(hi-min(hi*typedNoise, 0.01))-1
		if last <= first {
			out.push(part.P, first*step, first*step)
			continue
		}
		perStep := part.P / (hi - lo)
		if lo > first {
			out.push(perStep*(first+1-lo), first*step, first*step)
			first++
		}
		lastWhole := last
		if hi < last+1 {
			lastWhole--
		}
		if lastWhole >= first {
			out.push(perStep*(lastWhole-first+1), first*step, lastWhole*step)
		}
		if lastWhole < last {
			out.push(perStep*(hi-last), last*step, last*step)
		}
	}
	return out
}

// noise is the relative error that a few float64 operations can leave, and
// typedNoise that of a number written with 14 digits.
const noise, typedNoise = 1e-15, 1e-13

// Min is the least possible draw.
func (m *Mix) Min() float64 { return m.parts[0].Lo }

// Max is the greatest possible draw.
func (m *Mix) Max() float64 { return m.parts[m.count-1].Hi }

// Width is Max − Min, and 0 for a time that is always +Inf.
func (m *Mix) Width() float64 {
	if m.Max() == m.Min() {
		return 0
	}
	return m.Max() - m.Min()
}

// Mean is the expected draw.
func (m *Mix) Mean() float64 {
	mean := 0.0
	for _, part := range m.Parts() {
		if part.P > 0 {
			mean += part.P * (part.Lo/2 + part.Hi/2)
		}
	}
	return min(max(mean, m.Min()), m.Max())
}

// Deviation is the standard deviation.
func (m *Mix) Deviation() float64 {
	width := m.Width()
	if width == 0 || math.IsInf(width, 1) {
		return width
	}
	mean, variance := m.Mean(), 0.0
	for _, part := range m.Parts() {
		offset, span := (part.Lo/2+part.Hi/2-mean)/width, (part.Hi-part.Lo)/width
		variance += part.P * (offset*offset + span*(span+2*m.Step/width)/12)
	}
	return width * math.Sqrt(variance)
}

// Quantile turns u in [0, 1) into a draw.
func (m *Mix) Quantile(u float64) float64 {
	for _, part := range m.Parts() {
		if u >= part.P {
			u -= part.P
			continue
		}
		if part.Lo == part.Hi {
			return part.Lo
		}
		offset := u / part.P * (part.Hi - part.Lo + m.Step)
		if m.Step > 0 {
			offset = math.Floor(offset/m.Step) * m.Step
		}
		return part.Lo + offset
	}
	return m.Max()
}

// Above is the chance of a draw greater than x.
func (m *Mix) Above(x float64) float64 {
	if m.Step > 0 {
		x = (math.Floor(x/m.Step) + 1) * m.Step
	}
	chance := 0.0
	for _, part := range m.Parts() {
		if part.Hi += m.Step; part.Hi > x {
			chance += part.P * (1 - part.shareBelow(x))
		}
	}
	return chance
}

// HeaviestAtom is the most likely single value, with a P of 0 if there is none.
func (m *Mix) HeaviestAtom() Part {
	var heaviest Part
	for _, part := range m.Parts() {
		if part.Lo == part.Hi && part.P > heaviest.P {
			heaviest = part
		}
	}
	return heaviest
}
