package units_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"backoffplanner/internal/testseed"
	"backoffplanner/internal/units"
)

func TestMain(m *testing.M) { testseed.Main(m) }

var (
	duration   = units.Spec{Kind: units.KindDuration, Bare: units.Millisecond}
	count      = units.Spec{Kind: units.KindCount, Min: 1, Max: 100_000, Words: []units.Word{units.Endless()}}
	multiplier = units.Spec{Kind: units.KindMultiplier, Positive: true, Max: 1000}
	percent    = units.Spec{Kind: units.KindPercent, Max: 1}
	rate       = units.Spec{Kind: units.KindRate}
	list       = units.Spec{Kind: units.KindDurations, Bare: units.Millisecond}
)

func TestReadsWhatPeopleType(t *testing.T) {
	for _, test := range []struct {
		spec  units.Spec
		want  float64
		texts []string
	}{
		{duration, 1500, []string{"1500", "1.5s", "1,5 s", " 1.5 S ", "1,500", "1.5e3", "１５００", "\u200b1.5\u00a0sec.", "1s500ms", "1'500", "PT1,500S", "1.500 s"}},
		{duration, 2700, []string{"2,700 ms", "2 700 ms", "2\u202f700\u2009ms", "2_700", "2700.", "+2.7s"}},
		{duration, 500, []string{".5s", ",5 s", "0,500 s"}},
		{duration, 90_000, []string{"90 sec", "1m30s", "1 min 30 s", "pt1m30s", "1.5 minutes", "1 minute and 30 seconds", "1 min, 30 s"}},
		{duration, 0.25, []string{"250us", "250 µs", "250μs", "250 ΜS", "250000ns"}},
		{duration, 1234.5, []string{"1,234.5", "1.234,5 ms", "1 234,5"}},
		{duration, 259_200_000, []string{"3d", "72h", "P3D", "P2DT24H", "259.200.000", "25,92,00,000"}},
		{duration, 1100, []string{"1.1s"}},
		{count, 100_000, []string{"100,000", "100 000", "1e5", "100k", "100000.0"}},
		{count, math.Inf(1), []string{"Unlimited", "∞", "inf"}},
		{multiplier, 2, []string{"2", "2x", "2 ×", "×2", "2X", "2,0"}},
		{multiplier, 1.5, []string{"1,5", "1.500"}},
		{percent, 0.2, []string{"20", "20%", "20 %", "±20%"}},
		{rate, 1500, []string{"1,500", "1.5k", "1500/s", "1500 RPS"}},
	} {
		for _, text := range test.texts {
			if got, err := test.spec.Read(text); err != nil || got.Number != test.want {
				t.Errorf("%q: got %v, %v; want %v", text, got.Number, err, test.want)
			}
		}
	}
}

func TestNamesTheCauseOfARefusal(t *testing.T) {
	for _, test := range []struct {
		spec        units.Spec
		text, cause string
	}{
		{duration, "-5", "negative"},
		{duration, "50%", "Enter a duration"},
		{duration, "NaN", "Enter a duration"},
		{duration, "1.2.3", "Enter a duration"},
		{duration, "5 parsecs", "“parsecs” is not a unit"},
		{duration, "1m30", "Add a unit"},
		{duration, "1s 2s", "one duration"},
		{duration, "1:30", "hours and minutes or minutes and seconds"},
		{duration, "P1M", "months"},
		{duration, "101 years", "100 years"},
		{duration, "1e999", "100 years"},
		{duration, "1e-9", "1 ns"},
		{units.Spec{Kind: units.KindDuration}, "5", "5 s, 5 min or 5 h"},
		{count, "0", "least allowed is 1"},
		{count, "100001", "100,000"},
		{count, "2.5", "whole number"},
		{count, "1.000", "1 or 1000"},
		{multiplier, "1,500", "1.5 or 1500"},
		{multiplier, "0", "above 0"},
		{percent, "150", "100 %"},
		{rate, "1e999", "too large"},
		{list, "5s, soon", "Entry 2"},
		{list, "100 200", "one wait or several"},
		{list, strings.Repeat("1s,", 1001), "1,000"},
	} {
		if _, err := test.spec.Read(test.text); err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("%q: got %v, want a message with %q", test.text, err, test.cause)
		}
	}
}

func TestReadsLists(t *testing.T) {
	for _, text := range []string{"100,200,90000", "100ms; 0.2s; 1 min 30 s", "[100, 200, 90s,]", "100ms 200ms 90s", "100\r\n200\r\n90s"} {
		if got, err := list.Read(text); err != nil || !slices.Equal(got.List, []float64{100, 200, 90_000}) {
			t.Errorf("%q: got %v, %v", text, got.List, err)
		}
	}
}

func FuzzReadDuration(f *testing.F) {
	for _, seed := range []string{"1 min 32 s", "PT1M30S", "2,700 ms", "1e3", ".5s", "250µs", "1.234,5"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ms, err := units.ReadDuration(text, units.Millisecond)
		if err != nil {
			return
		}
		if !(ms >= 0 && ms <= units.MaxDuration) {
			t.Fatalf("%q reads as %v", text, ms)
		}
		if again, err := units.ReadDuration(units.PlainDuration(ms), 0); err != nil || again != ms {
			t.Fatalf("%q reads as %v, but its plain form as %v, %v", text, ms, again, err)
		}
	})
}
