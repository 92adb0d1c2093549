package report

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

func text(s string) Cell { return Cell{Text: s} }

// blank stands where there is no value.
func blank() Cell { return text("–") }

func (c Cell) named(name string) Cell {
	c.Name = name
	return c
}

func (c Cell) with(detail string) Cell {
	c.Detail = detail
	return c
}

func timeCell(ms float64) Cell {
	return Cell{Text: units.Duration(ms), Exact: units.ExactDuration(ms), Value: ms}
}

// totalCell is a time that may grow without end.
func totalCell(ms float64, t *plan.Timing) Cell {
	if math.IsInf(ms, 1) && t.Endless() {
		return Cell{Text: "no end", Value: ms}
	}
	return timeCell(ms)
}

// elapsedCell never rounds a time onto a deadline that it differs from.
func elapsedCell(ms float64, t *plan.Timing) Cell {
	cell := totalCell(ms, t)
	if !backoff.Same(ms, t.Deadline) && closeTo(ms, t.Deadline) {
		cell.Text = units.PreciseDuration(units.Tidy(ms))
	}
	return cell
}

func closeTo(ms, deadline float64) bool {
	return math.Abs(ms-deadline) < deadline/50 && units.Duration(ms) == units.Duration(deadline)
}

func marginCell(ms float64) Cell {
	if ms < -units.MaxDuration {
		return Cell{Text: "none", Value: ms}
	}
	return timeCell(ms)
}

func countCell(x float64) Cell { return Cell{Text: units.Count(x), Value: x} }

func attemptsCell(attempts int) Cell { return countCell(backoff.Count(attempts)) }

func multipleCell(x float64) Cell {
	cell := countCell(x)
	if !math.IsInf(x, 1) {
		cell.Text += "×"
	}
	return cell
}

func rateCell(perSecond float64) Cell {
	if math.IsInf(perSecond, 1) {
		return Cell{Text: "no bound", Value: perSecond}
	}
	return Cell{Text: units.Count(perSecond) + "/s", Value: perSecond}
}

// The finest chances that are printed, when computed and when sampled.
const computedPrecision, sampledPrecision = 1e-4, 1e-3

func chanceCell(p float64, estimated bool) Cell {
	if estimated {
		return Cell{Text: units.Chance(p, sampledPrecision), Value: p}
	}
	return Cell{Text: units.Chance(p, computedPrecision), Value: p}
}

// timeFormat writes times rounded or in milliseconds.
func timeFormat(exact bool) func(float64) string {
	if exact {
		return units.ExactDuration
	}
	return units.Duration
}

func attemptsText(attempts int) string {
	return units.Plural(backoff.Count(attempts), "attempt", "attempts")
}

func ordinal(n int) string { return units.Grouped(float64(n)) }
