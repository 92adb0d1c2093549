package units

import (
	"slices"
	"strings"
)

// Lengths of time, in milliseconds.
const (
	Nanosecond  = 1e-6
	Microsecond = 1e-3
	Millisecond = 1.0
	Second      = 1000 * Millisecond
	Minute      = 60 * Second
	Hour        = 60 * Minute
	Day         = 24 * Hour
	Year        = 365.25 * Day

	// MaxDuration is the longest duration that is read, or written in human units.
	MaxDuration = 100 * Year
)

var unitNames = []struct {
	size  float64
	names []string
}{
	{Millisecond, []string{"ms", "msec", "msecs", "milli", "millis", "millisecond", "milliseconds"}},
	{Second, []string{"s", "sec", "secs", "second", "seconds"}},
	{Minute, []string{"m", "min", "mins", "minute", "minutes"}},
	{Hour, []string{"h", "hr", "hrs", "hour", "hours"}},
	{Day, []string{"d", "day", "days"}},
	{7 * Day, []string{"w", "wk", "week", "weeks"}},
	{Year, []string{"y", "yr", "yrs", "year", "years"}},
	{Microsecond, []string{"us", "usec", "usecs", "micros", "microsecond", "microseconds"}},
	{Nanosecond, []string{"ns", "nsec", "nanos", "nanosecond", "nanoseconds"}},
}

const errNotDuration = Problem("Enter a duration, such as 500 ms, 1.5 s or 2 min.")

// ReadDuration reads "1.5s", "1 min 32 s", "PT1M30S" and the like. A number
// with no unit is multiplied by bare; a bare of 0 asks for the unit.
func ReadDuration(text string, bare float64) (float64, error) {
	text = strings.TrimPrefix(Clean(text), "+")
	if strings.HasPrefix(text, "-") {
		return 0, Problem("A duration cannot be negative.")
	}
	if strings.Contains(text, ":") {
		return 0, Problem(Quote(text) + " could be hours and minutes or minutes and seconds. Use units, as in 1 min 30 s.")
	}
	if iso, ok := strings.CutPrefix(text, "p"); ok {
		date, clock, _ := strings.Cut(iso, "t")
		if strings.Contains(date, "m") {
			return 0, Problem("Before the T, M means months, which have no fixed length. For minutes write PT1M.")
		}
		text, bare = strings.ReplaceAll(date+clock, ",", "."), 0
	}
	total, err := sumTerms(text, bare)
	switch {
	case err != nil:
		return 0, err
	case total > MaxDuration:
		return 0, Problem("Durations go up to 100 years.")
	case total > 0 && total < Nanosecond:
		return 0, Problem("The shortest duration is 1 ns.")
	}
	return total, nil
}

func sumTerms(text string, bare float64) (float64, error) {
	total, previous := 0.0, 0.0
	for previous == 0 || text != "" {
		number, ok := scanNumeral(text)
		if !ok {
			return 0, errNotDuration
		}
		text = strings.TrimLeft(number.rest, "abcdefghijklmnopqrstuvwxyz")
		name := number.rest[:len(number.rest)-len(text)]
		size := unitSize(name)
		switch {
		case name == "" && text != "":
			return 0, errNotDuration
		case name == "" && previous == 0 && (bare > 0 || number.value == 0):
			return Tidy(number.value * bare), nil
		case name == "":
			n := Plain(number.value)
			return 0, Problem("Add a unit: " + n + " s, " + n + " min or " + n + " h?")
		case size == 0:
			return 0, Problem(Quote(name) + " is not a unit. Use ms, s, min, h or d.")
		case previous > 0 && size >= previous:
			return 0, Problem("Enter one duration, with the larger unit first, as in 1 min 30 s.")
		}
		total, previous = total+number.value*size, size
		if text = strings.TrimPrefix(text, ". "); text == "." {
			break
		}
		text = strings.TrimPrefix(strings.TrimLeft(text, ", "), "and ")
	}
	return Tidy(total), nil
}

func unitSize(name string) float64 {
	for _, unit := range unitNames {
		if slices.Contains(unit.names, name) {
			return unit.size
		}
	}
	return 0
}
