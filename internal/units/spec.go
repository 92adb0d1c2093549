package units

import (
	"math"
	"slices"
	"strings"
)

// Kind is the sort of value that a field holds.
type Kind int

// The kinds of value.
const (
	KindDuration   Kind = iota // milliseconds
	KindCount                  // a whole number
	KindRate                   // a number per second
	KindNumber                 // any number
	KindMultiplier             // a number, perhaps written 2x
	KindPercent                // a share of 1, written as a percent
	KindChoice                 // one of Spec.Words
	KindDurations              // a list of durations
)

// MaxListLength is the most entries that a list of durations may have.
const MaxListLength = 1000

// Spec says what a field accepts.
type Spec struct {
	Kind     Kind
	Bare     float64 // the unit of a duration typed without one; 0 asks for a unit
	Min, Max float64 // inclusive; a Max of 0 means no upper limit
	Positive bool    // 0 is refused
	Words    []Word  // the choices, or words accepted in place of a number
}

// Word is a named value, such as "full" or "unlimited".
type Word struct {
	Name    string // as written in a link
	Aliases []string
	Number  float64
}

// Value is what was read: a number, a list, or a word with its number.
type Value struct {
	Number float64
	Word   string
	List   []float64
}

// Endless is the word for a count or duration without end.
func Endless() Word {
	return Word{"unlimited", []string{"inf", "infinite", "infinity", "∞", "forever", "no limit"}, math.Inf(1)}
}

// None is the word for a duration of 0 that switches a setting off.
func None() Word {
	return Word{"none", append(Endless().Aliases, "unlimited", "off", "no", "null"), 0}
}

// Read interprets text. Its errors say how to mend the text.
func (s Spec) Read(text string) (Value, error) {
	if word, ok := s.findWord(text); ok {
		return Value{Number: word.Number, Word: word.Name}, nil
	}
	var number float64
	var err error
	switch s.Kind {
	case KindChoice:
		names := make([]string, len(s.Words))
		for i, word := range s.Words {
			names[i] = word.Name
		}
		return Value{}, Problem(Quote(text) + " is not a choice here. Use " + Join(names, "or") + ".")
	case KindDurations:
		list, err := readDurations(text, s.Bare)
		return Value{List: list}, err
	case KindDuration:
		number, err = ReadDuration(text, s.Bare)
	default:
		number, err = readNumber(Clean(text), s.Kind)
	}
	if err != nil {
		return Value{}, err
	}
	return Value{Number: number}, s.checkRange(number)
}

func (s Spec) findWord(text string) (Word, bool) {
	if len(s.Words) == 0 {
		return Word{}, false
	}
	if i := slices.IndexFunc(s.Words, func(w Word) bool { return w.Name == text }); i >= 0 {
		return s.Words[i], true
	}
	text = Clean(text)
	dashed := strings.ReplaceAll(strings.ReplaceAll(text, "_", "-"), " ", "-")
	for _, word := range s.Words {
		if strings.EqualFold(word.Name, text) || strings.EqualFold(word.Name, dashed) || slices.Contains(word.Aliases, text) {
			return word, true
		}
	}
	return Word{}, false
}

func (s Spec) checkRange(number float64) error {
	switch {
	case s.Positive && number <= 0:
		return Problem("Enter a value above 0.")
	case number < s.Min:
		return Problem("The least allowed is " + s.Say(Value{Number: s.Min}) + ".")
	case s.Max > 0 && number > s.Max:
		return Problem("The most allowed is " + s.Say(Value{Number: s.Max}) + ".")
	case math.IsInf(number, 0):
		return Problem("That number is too large.")
	}
	return nil
}

// Plain writes v in the form for links, which needs no percent-escapes.
func (s Spec) Plain(v Value) string {
	switch {
	case v.Word != "":
		return v.Word
	case s.Kind == KindDuration:
		return PlainDuration(v.Number)
	case s.Kind == KindDurations:
		return joinDurations(v.List, PlainDuration, ",")
	case s.Kind == KindPercent:
		return Plain(v.Number * 100)
	}
	return Plain(v.Number)
}

// Say writes v for people, without rounding.
func (s Spec) Say(v Value) string {
	switch {
	case v.Word != "":
		return v.Word
	case s.Kind == KindDuration:
		return PreciseDuration(v.Number)
	case s.Kind == KindDurations:
		return joinDurations(v.List, PreciseDuration, ", ")
	case s.Kind == KindPercent:
		return Percent(v.Number)
	case s.Kind == KindMultiplier:
		return Plain(v.Number) + "×"
	case s.Kind == KindNumber:
		return Plain(v.Number)
	}
	return Grouped(v.Number)
}
