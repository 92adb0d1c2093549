// Package dialecttest makes library settings for tests.
package dialecttest

import (
	"fmt"
	"math"
	"strings"

	"pgregory.net/rapid"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

// Parse reads "id name=value name=value". It panics on an unknown library or parameter.
func Parse(text string) (*dialect.Library, dialect.Settings) {
	words := strings.Fields(text)
	library, ok := dialect.Find(words[0])
	if !ok {
		panic("no library " + words[0])
	}
	settings := dialect.Settings{}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		if library.Param(name) == nil {
			panic(library.ID + " has no parameter " + name)
		}
		settings[name] = value
	}
	return library, settings
}

// Settings draws values for some of a library's parameters. The library may reject them.
func Settings(t *rapid.T, library *dialect.Library) dialect.Settings {
	byKind := map[units.Kind][]string{
		units.KindCount:      {"4", "1", "2", "3", "5", "7", "12", "0"},
		units.KindDuration:   {"1s", "2s", "5s", "30s", "100ms", "250ms", "7ms", "1500ms", "10m", "0"},
		units.KindMultiplier: {"2", "1.5", "1", "3", "1.1", "0.5"},
		units.KindNumber:     {"0.5", "0", "0.1", "0.25", "1"},
	}
	settings := dialect.Settings{}
	for _, param := range library.Params {
		choices := append([]string{""}, byKind[param.Spec.Kind]...)
		for _, word := range param.Spec.Words {
			choices = append(choices, word.Name)
		}
		if param.Required {
			choices = choices[1:]
		}
		settings[param.Name] = rapid.SampledFrom(choices).Draw(t, param.Name)
	}
	return settings
}

// Policy draws a policy that could be entered without picking a library.
func Policy(t *rapid.T) backoff.Policy {
	pick := func(label string, values ...float64) float64 { return rapid.SampledFrom(values).Draw(t, label) }
	return backoff.Policy{
		Attempts:   int(pick("attempts", 4, 1, 2, 3, 10, 60, backoff.MaxAttempts, backoff.Unlimited)),
		Timeout:    pick("timeout", 0, 500, 2000, 0.5),
		Growth:     backoff.Growth(pick("growth", 0, 0, 0, 1, 2)),
		Initial:    pick("initial", 100, 1000, 0, 0.25, 33.3, units.Day, units.MaxDuration),
		Multiplier: pick("multiplier", 2, 1, 1.5, 0.5, 1000),
		Waits:      rapid.SampledFrom([][]float64{{5000, 300_000, 1_800_000}, {0, 200, 400}, {100}, {0, 0, 50}, {900, 10, 500}}).Draw(t, "waits"),
		Cap:        pick("cap", 0, 1000, 30_000, 50),
		Jitter: rapid.SampledFrom([]backoff.Jitter{
			{}, backoff.FullJitter(), backoff.EqualJitter(), backoff.ProportionalJitter(0.2), backoff.AdditiveJitter(50), {Kind: backoff.Decorrelated},
		}).Draw(t, "jitter"),
		Clamp:      backoff.Clamp(pick("clamp", 0, 1)),
		Limit:      pick("limit", 0, 0, 10_000, 700, 0.5),
		Stop:       backoff.Stop(pick("stop", 0, 1, 2, 3)),
		RetryAfter: pick("retry-after", 0, 0, 3000),
	}
}

// Mismatch says how the runs of two policies differ, or is "" if they do not.
func Mismatch(got, want backoff.Policy) string {
	a, b := backoff.NewSchedule(got), backoff.NewSchedule(want)
	x, y := a.Bounds(), b.Bounds()
	if x.Attempts != y.Attempts || !Close(x.ElapsedMax, y.ElapsedMax) || !Close(x.WaitMin, y.WaitMin) {
		return fmt.Sprintf("bounds are %+v, want %+v", x, y)
	}
	for n := 1; n < min(x.Attempts, 40); n++ {
		if v, w := a.Wait(n), b.Wait(n); !Close(v.Min, w.Min) || !Close(v.Mean, w.Mean) || !Close(v.Max, w.Max) {
			return fmt.Sprintf("wait %d is %+v, want %+v", n, v, w)
		}
	}
	return ""
}

// Close allows for durations that were written in whole nanoseconds. All beyond 50 years are alike.
func Close(a, b float64) bool {
	return min(a, b) > units.MaxDuration/2 || math.Abs(a-b) <= 1e-4+2e-6*min(a, b)
}
