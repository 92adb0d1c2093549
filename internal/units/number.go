package units

import (
	"math"
	"strconv"
	"strings"
)

// numeral is a number found at the start of cleaned text.
type numeral struct {
	value float64
	// other is what the writer may have meant by a lone separator before three
	// digits: 1.5 for "1,500" and 1500 for "1.500". Otherwise it equals value.
	other float64
	rest  string
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func leadingDigits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// scanNumeral reads an unsigned number in any common spelling.
func scanNumeral(text string) (numeral, bool) {
	groups, separators, rest := splitGroups(text)
	if groups[0] == "" && len(groups) == 1 {
		return numeral{}, false
	}
	exponent, rest := scanExponent(rest)
	read := func(decimalAt int) (float64, bool) {
		digits := strings.Join(groups[:decimalAt+1], "") + "." + strings.Join(groups[decimalAt+1:], "")
		value, err := strconv.ParseFloat(digits+exponent, 64)
		return value, err == nil || math.IsInf(value, 1)
	}
	decimalAt, ok := findDecimal(groups, separators)
	if !ok {
		return numeral{}, false
	}
	value, ok := read(decimalAt)
	found := numeral{value, value, strings.TrimLeft(rest, " ")}
	if (separators == "," || separators == ".") && couldGroup(groups) {
		found.other, _ = read(1 - decimalAt)
	}
	return found, ok
}

// splitGroups cuts "1,234.5 s" into its runs of digits, their separators and the rest.
func splitGroups(text string) (groups []string, separators, rest string) {
	for {
		n := leadingDigits(text)
		groups, text = append(groups, text[:n]), text[n:]
		if text == "" {
			return groups, separators, ""
		}
		next := leadingDigits(text[1:])
		switch c := text[0]; {
		case (c == '.' || c == ',') && next > 0,
			c == '_' && n > 0 && next > 0,
			(c == ' ' || c == '\'') && n > 0 && next == 3:
			separators, text = separators+string(c), text[1:]
		case c == '.' && n > 0 && !strings.Contains(separators, "."):
			return groups, separators, text[1:] // "1." on the way to "1.5"
		default:
			return groups, separators, text
		}
	}
}

func scanExponent(text string) (exponent, rest string) {
	for _, sign := range []string{"e+", "e-", "e"} {
		if digits, ok := strings.CutPrefix(text, sign); ok && leadingDigits(digits) > 0 {
			end := len(sign) + leadingDigits(digits)
			return text[:end], text[end:]
		}
	}
	return "", text
}

func couldGroup(groups []string) bool {
	return len(groups[1]) == 3 && strings.Trim(groups[0], "0") != ""
}

// findDecimal returns the index of the separator that is the decimal mark, or
// len(separators) for a whole number. The others must group thousands.
func findDecimal(groups []string, separators string) (int, bool) {
	at := strings.LastIndexAny(separators, ".,")
	repeated := at >= 0 && strings.IndexByte(separators, separators[at]) < at
	if at < 0 || repeated || separators[0] == ',' && at == 0 && couldGroup(groups) {
		at = len(separators)
	}
	for i := range at {
		indianPair := separators[i] == ',' && len(groups[i+1]) == 2 && i < at-1
		if groups[0] == "" || separators[i] != '_' && len(groups[i+1]) != 3 && !indianPair {
			return 0, false
		}
	}
	return at, true
}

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
func Plain(x float64) string {
	switch size := math.Abs(x); {
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case size < 1<<53 && x == math.Trunc(x):
		return strconv.FormatInt(int64(x), 10)
	case size >= 1e-4 && size < 1e13:
		return strconv.FormatFloat(x, 'g', tidyDigits, 64)
	case size >= 1e21 || size < 1e-9:
		return strings.Replace(strconv.FormatFloat(Tidy(x), 'e', -1, 64), "+", "", 1)
	}
	return strconv.FormatFloat(Tidy(x), 'f', -1, 64)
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
