package units_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/units"
)

func TestDurationOnRoundingBoundaries(t *testing.T) {
	for ms, want := range map[float64]string{
		0: "0 ms", 0.0004: "400 ns", 0.04: "40 µs", 0.4: "0.4 ms", 575: "575 ms", 999.96: "1 s", 2700: "2.7 s", 45_750: "45.75 s",
		59_994: "59.99 s", 59_999.6: "1 min", 91_500: "1 min 32 s", 3_599_600: "1 h", 86_403_000: "24 h 0 min 3 s",
		172_799_700: "2 d", 1_763_395_000: "20 d 9 h 50 min", 2.5 * units.Year: "2 y 183 d", units.Year - 1: "1 y",
		units.MaxDuration: "100 y", 1e300: "over 100 years", -200: "−200 ms",
	} {
		if got := units.Duration(ms); got != want {
			t.Errorf("%v: got %q, want %q", ms, got, want)
		}
	}
}

func TestChanceIsNeverRoundedToCertainty(t *testing.T) {
	for p, want := range map[float64]string{
		0: "0 %", 1e-9: "under 0.01 %", 0.033462: "3.3 %", 0.32667: "32.7 %", 0.99: "99 %", 0.99984: "99.984 %", 1 - 1e-9: "over 99.99 %", 1: "100 %",
	} {
		if got := units.Chance(p, 1e-4); got != want {
			t.Errorf("%v: got %q, want %q", p, got, want)
		}
	}
}

func TestDifferenceDropsNoise(t *testing.T) {
	if got := units.Difference(3000, 3000.4); got != -0.4 {
		t.Errorf("got %v", got)
	}
}

func TestWhatIsWrittenCanBeTypedBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ms := units.Significant(math.Pow(10, rapid.Float64Range(-5, 12.4).Draw(t, "exponent")), rapid.IntRange(1, 12).Draw(t, "digits"))
		for _, form := range []struct {
			text      string
			tolerance float64
		}{{units.Duration(ms), 0.009}, {units.PreciseDuration(ms), 0}, {units.ExactDuration(ms), 0}, {units.PlainDuration(ms), 0}} {
			if got, err := units.ReadDuration(form.text, 0); err != nil || math.Abs(got-ms) > form.tolerance*ms {
				t.Fatalf("%v is written %q, which reads as %v, %v", ms, form.text, got, err)
			}
		}
	})
}
