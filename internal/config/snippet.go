package config

import (
	"math"
	"strconv"
	"strings"

	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

// maxInt32 is what formats with no word for it take as an endless count.
const maxInt32 = "2147483647"

// snippet is text being written from the values that have an effect.
type snippet struct {
	library  *dialect.Library
	values   map[string]units.Value
	call     dialect.Call
	deadline float64
	lines    []string
}

func (s *snippet) add(lines ...string) { s.lines = append(s.lines, lines...) }

func (s *snippet) addIf(wanted bool, lines ...string) {
	if wanted {
		s.add(lines...)
	}
}

// finite says whether a parameter has an effect and is not endless.
func (s *snippet) finite(name string) bool {
	value, used := s.values[name]
	return used && !math.IsInf(value.Number, 1)
}

func (s *snippet) number(name string) float64 { return s.values[name].Number }
func (s *snippet) word(name string) string    { return s.values[name].Word }
func (s *snippet) plain(name string) string   { return units.Plain(s.number(name)) }
func (s *snippet) seconds(name string) string { return inSeconds(s.number(name)) }

// numberOrZero is for a library that spells "endless" as 0.
func (s *snippet) numberOrZero(name string) float64 {
	if s.finite(name) {
		return s.number(name)
	}
	return 0
}

func (s *snippet) plainOr(name, endless string) string {
	if s.finite(name) {
		return s.plain(name)
	}
	return endless
}

func inSeconds(ms float64) string { return units.Plain(ms / units.Second) }

// protoSeconds writes a protobuf duration, which has nine decimals at most.
func protoSeconds(ms float64) string {
	if text := inSeconds(ms); !strings.Contains(text, ".") || len(text)-strings.Index(text, ".") <= 10 {
		return text + "s"
	}
	return strconv.FormatFloat(ms/units.Second, 'f', 9, 64) + "s"
}

// withUnit writes whole seconds as 5s, and the rest as 250ms.
func withUnit(ms float64) string {
	if math.Mod(ms, units.Second) == 0 {
		return inSeconds(ms) + "s"
	}
	return units.Plain(ms) + "ms"
}

// writeParameters lists the values for a library that has no format of its own here.
func writeParameters(s *snippet) {
	s.add(s.library.Name)
	for _, param := range s.library.Params {
		if value, used := s.values[param.Name]; used {
			text := param.Spec.Plain(value)
			if param.Spec.Kind == units.KindDuration {
				text = param.Spec.Say(value)
			}
			s.add("  " + param.Name + " = " + text)
		}
	}
	s.addIf(s.call.Timeout > 0 && s.library.TimeoutName != "", "  "+s.library.TimeoutName+" = "+units.PreciseDuration(s.call.Timeout))
}
