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
