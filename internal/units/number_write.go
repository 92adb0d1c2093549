package units

import (
	"math"
	"strconv"
	"strings"
)

// tidyDigits is how many digits of a computed float64 are free of rounding noise.
const tidyDigits = 14

// Tidy removes binary rounding noise, so that 0.1 + 0.2 is 0.3.
func Tidy(x float64) float64 {
	if x == math.Trunc(x) && math.Abs(x) < 1<<53 {
		return x + 0 // turns −0 into 0
	}
	return Significant(x, tidyDigits)
}

// Significant rounds x to the given number of significant digits.
func Significant(x float64, digits int) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	if err != nil {
		return x
	}
	return rounded
}

// Plain writes x in full for machines: no grouping, and "inf" for infinity.
func Plain(x float64) string { return string(AppendPlain(make([]byte, 0, 24), x)) }

// AppendPlain appends what Plain writes.
func AppendPlain(out []byte, x float64) []byte {
	switch size := math.Abs(x); {
	case math.IsInf(x, 1):
		return append(out, "inf"...)
	case math.IsInf(x, -1):
		return append(out, "-inf"...)
	case size < 1<<53 && x == math.Trunc(x):
		return strconv.AppendInt(out, int64(x), 10)
	case size >= 1e-4 && size < 1e13:
		return strconv.AppendFloat(out, x, 'g', tidyDigits, 64)
	case size >= 1e21 || size < 1e-9:
		return append(out, strings.Replace(strconv.FormatFloat(Tidy(x), 'e', -1, 64), "+", "", 1)...)
	}
	return strconv.AppendFloat(out, Tidy(x), 'f', -1, 64)
}

// Grouped writes x in full with thousands separators.
func Grouped(x float64) string {
	if x < 0 {
		return "−" + Grouped(-x)
	}
	text := Plain(x)
	for at := leadingDigits(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Count writes a count or rate for people: whole when large, else to four digits.
func Count(x float64) string {
	switch {
	case math.IsInf(x, 1):
		return "unlimited"
	case x >= 1e15:
		return strings.Replace(strconv.FormatFloat(x, 'g', 3, 64), "+", "", 1)
	case x >= 1000 || x == math.Trunc(x):
		return Grouped(math.Round(x))
	}
	return Grouped(Significant(x, 4))
}

// Plural writes a count with its noun: "1 retry", "1,445 retries".
func Plural(x float64, one, many string) string {
	if x == 1 {
		return "1 " + one
	}
	return Count(x) + " " + many
}

// Percent writes a share of 1 in full.
func Percent(share float64) string { return Plain(share*100) + " %" }

// Chance writes a probability that is known to within precision. Only exactly
// 0 and 1 print as 0 % and 100 %.
func Chance(p, precision float64) string {
	switch {
	case p == 0 || p == 1:
		return Percent(p)
	case p < precision:
		return "under " + Percent(precision)
	case p > 1-precision:
		return "over " + Percent(1-precision)
	case p > 0.99:
		return Percent(1 - Significant(1-p, 2))
	case p < 0.1:
		return Percent(Significant(p, 2))
	}
	return Percent(Significant(p, 3))
}
