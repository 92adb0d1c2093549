package units

import (
	"math"
	"strings"
)

type unit struct {
	size float64
	name string
}

var (
	years   = unit{Year, "y"}
	days    = unit{Day, "d"}
	hours   = unit{Hour, "h"}
	minutes = unit{Minute, "min"}
	seconds = unit{Second, "s"}
)

// Duration writes ms rounded for reading: "575 ms", "45.75 s", "1 min 32 s".
func Duration(ms float64) string {
	switch {
	case ms < 0:
		return "−" + Duration(-ms)
	case ms > MaxDuration:
		return "over 100 years"
	case ms >= Year-Minute/2:
		whole := math.Floor((ms + Day/2) / Year)
		return compound(whole*Year+roundTo(max(0, ms-whole*Year), Day), years, days)
	case ms >= 2*Day:
		return PreciseDuration(roundTo(ms, Minute))
	case ms >= Minute:
		return PreciseDuration(roundTo(ms, Second))
	case ms < Nanosecond && ms > 0:
		return "under 1 ns"
	}
	return PreciseDuration(Significant(ms, 4))
}

func roundTo(x, step float64) float64 { return math.Round(x/step) * step }

// PreciseDuration writes ms in human units without rounding: "1 min 31.5 s".
func PreciseDuration(ms float64) string {
	switch {
	case ms < 0 || ms > MaxDuration:
		return Duration(ms)
	case ms >= Year && math.Mod(ms, Year) == 0:
		return compound(ms, years)
	case ms >= 2*Day:
		return compound(ms, days, hours, minutes, seconds)
	case ms >= Second:
		return compound(ms, hours, minutes, seconds)
	case ms >= 0.1 || ms == 0:
		return Plain(ms) + " ms"
	case ms >= Microsecond:
		return Plain(ms/Microsecond) + " µs"
	}
	return Plain(ms/Nanosecond) + " ns"
}

// compound spells ms in the given units, leaving out zeros at either end.
func compound(ms float64, units ...unit) string {
	var text strings.Builder
	total := ms
	for i, u := range units {
		amount := math.Floor(ms / u.size)
		if i == len(units)-1 {
			amount = Difference(total, total-ms) / u.size
		}
		if text.Len() > 0 {
			text.WriteString(" " + Grouped(amount) + " " + u.name)
		} else if amount > 0 {
			text.WriteString(Grouped(amount) + " " + u.name)
		}
		if ms = math.Mod(ms, u.size); ms == 0 {
			break
		}
	}
	return text.String()
}

// Difference is a − b without the digits that are rounding noise at their size.
func Difference(a, b float64) float64 {
	gap := a - b
	if gap == math.Trunc(gap) {
		return gap
	}
	lost := math.Floor(math.Log10(max(math.Abs(a), math.Abs(b)))) - math.Floor(math.Log10(math.Abs(gap)))
	if lost >= tidyDigits {
		return 0
	}
	return Significant(gap, tidyDigits-max(0, int(lost)))
}

// ExactDuration writes ms in milliseconds: "91,500 ms".
func ExactDuration(ms float64) string {
	if math.IsInf(ms, 0) {
		return Duration(ms)
	}
	return Grouped(ms) + " ms"
}

// PlainDuration writes ms for a link, in the largest unit that keeps it whole.
func PlainDuration(ms float64) string {
	if ms == 0 {
		return "0"
	}
	for _, u := range []unit{days, hours, {Minute, "m"}, seconds} {
		if math.Mod(ms, u.size) == 0 {
			return Plain(ms/u.size) + u.name
		}
	}
	return Plain(ms) + "ms"
}
