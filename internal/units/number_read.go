package units

import (
	"math"
	"slices"
	"strings"
)

// numberForms gives, for each kind of plain number, what may follow it and how to ask for it.
var numberForms = map[Kind]struct {
	suffixes []string
	ask      Problem
}{
	KindCount:      {[]string{"attempt", "attempts", "retry", "retries", "client", "clients", "x", "×"}, "Enter a whole number, such as 4."},
	KindRate:       {[]string{"/s", "/ s", "/sec", "rps", "qps", "req/s", "calls/s", "per second"}, "Enter a number per second, such as 100."},
	KindNumber:     {nil, "Enter a number, such as 0.5."},
	KindMultiplier: {[]string{"x", "×"}, "Enter a number, such as 2 or 1.5."},
	KindPercent:    {[]string{"%", "percent"}, "Enter a percent, such as 20."},
}

func readNumber(text string, kind Kind) (float64, error) {
	form := numberForms[kind]
	if kind == KindMultiplier {
		text = strings.TrimLeft(text, "x×* ")
	}
	text, negative := strings.CutPrefix(strings.TrimLeft(text, "+± "), "-")
	number, ok := scanNumeral(text)
	counted := kind == KindCount || kind == KindRate
	if rest, thousands := strings.CutPrefix(number.rest, "k"); thousands && counted {
		value := Tidy(number.value * 1000)
		number = numeral{value, value, strings.TrimSpace(rest)}
	}
	if !ok || number.rest != "" && !slices.Contains(form.suffixes, number.rest) {
		return 0, form.ask
	}
	groupedByComma, groupedByDot := number.other < number.value, number.other > number.value
	if groupedByComma && !counted || groupedByDot && kind == KindCount {
		low, high := Plain(min(number.value, number.other)), Plain(max(number.value, number.other))
		return 0, Problem(Quote(text) + " could mean " + low + " or " + high + ". Write the one you mean.")
	}
	value := number.value
	switch {
	case kind == KindCount && value != math.Trunc(value):
		return 0, form.ask
	case kind == KindPercent:
		value /= 100
	}
	if negative {
		value = -value
	}
	return Tidy(value), nil
}
