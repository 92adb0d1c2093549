//go:build !js

package e2e

import (
	"encoding/json"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

// A workedCase is a link with answers from exact arithmetic, published tables or real libraries.
type workedCase struct {
	Name, Link, Verdict, Error string
	Type                       map[string]string
	Expect                     map[string]json.RawMessage
	Relative, Chance           float64
	Notes, Absent              []string
}

func TestWorkedCases(t *testing.T) {
	for _, file := range []string{"schedule", "odds", "libraries", "systems"} {
		t.Run(file, func(t *testing.T) {
			b := newTab(t)
			text, err := os.ReadFile("testdata/" + file + ".json")
			b.must(err)
			var cases []workedCase
			b.must(json.Unmarshal(text, &cases))
			for _, c := range cases {
				b.open(c.Link)
				for name, typed := range c.Type {
					b.typeIn(name, typed)
				}
				c.check(b)
			}
		})
	}
}

func (c *workedCase) check(b *tab) {
	results, state := b.results(), "ready"
	for name, raw := range c.Expect {
		want, _ := strconv.ParseFloat(strings.Trim(string(raw), `"`), 64)
		got, err := strconv.ParseFloat(results[name], 64)
		tolerance := max(c.Relative, 1e-9) * math.Abs(want)
		if strings.Contains(name, "chance") {
			tolerance = c.Chance
		}
		if err != nil || got != want && !(math.Abs(got-want) <= tolerance && !math.IsInf(want, 0)) {
			b.Errorf("%s: %s is %q, want %v", c.Name, name, results[name], want)
		}
	}
	shown := map[string]bool{}
	for _, code := range c.Notes {
		shown["[data-note="+code+"]"] = true
	}
	for _, code := range c.Absent {
		shown["[data-note="+code+"]"] = false
	}
	if c.Verdict != "" {
		shown["[data-verdict="+c.Verdict+"]"] = true
	}
	if c.Error != "" {
		shown["[data-error="+c.Error+"]"], shown["[data-value]"], shown["[data-verdict]"], state = true, false, false, "invalid"
	}
	shown["[data-state="+state+"]"] = true
	for selector, want := range shown {
		if eval[bool](b, "visible(%s).length > 0", selector) != want {
			b.Errorf("%s: %s should be shown: %v", c.Name, selector, want)
		}
	}
}
