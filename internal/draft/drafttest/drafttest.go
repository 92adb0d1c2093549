// Package drafttest makes drafts for tests.
package drafttest

import (
	"pgregory.net/rapid"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/units"
)

// Link reads a fragment that is known to be a link.
func Link(t rapid.TB, fragment string) draft.Draft {
	t.Helper()
	d, err := draft.ParseLink(fragment)
	if err != nil {
		t.Fatalf("%s: %v", fragment, err)
	}
	return d
}

// texts has usual and extreme values of each kind.
var texts = map[units.Kind][]string{
	units.KindDuration:   {"1s", "100", "0,25 s", "30 sec", "1m30s", "2h", "0", "1ns", "1µs", "100y", ""},
	units.KindCount:      {"4", "2", "1", "25", "0", "1,000", "100000", "unlimited", ""},
	units.KindRate:       {"100", "150", "0.001", "1e12", ""},
	units.KindNumber:     {"0.5", "0", "1", "0.1", ""},
	units.KindMultiplier: {"2", "1,5", "1", "0.5", "1.0001", "1000x", "1e-9", ""},
	units.KindPercent:    {"20", "50 %", "0", "99", "100", "0.001", ""},
	units.KindDurations:  {"5s, 5m, 30m", "0", "100y, 1ns, 0, 1s"},
}

// Edited is the example after some edits of whatever fields the open view then shows.
func Edited(t *rapid.T) draft.Draft {
	d := draft.Example()
	if rapid.IntRange(0, 3).Draw(t, "traits") == 3 {
		for _, key := range []string{"floor", "first", "whole", "rounding", "stepped", "sorted", "cap-ends", "before-limit", "wait-first", "retry-after-slack"} {
			d = d.With(draft.Changes{key: ""})
		}
	}
	d = d.Edit(draft.ViewKey, rapid.SampledFrom(draft.Views()).Draw(t, "view").Value)
	for range rapid.IntRange(8, 30).Draw(t, "edits") {
		var entries draft.Form
		for _, form := range d.Read(d.View()).Forms() {
			entries = append(entries, form...)
		}
		entry := entries[rapid.IntRange(0, 1<<20).Draw(t, "field")*7919%len(entries)]
		choices := texts[entry.Spec.Kind]
		for _, option := range entry.Options {
			choices = append(choices, option.Value)
		}
		// An edit that breaks the inputs would hide all later ones.
		if next := d.Edit(entry.Name, rapid.SampledFrom(choices).Draw(t, entry.Name)); len(next.Read(next.View()).Errors()) <= mendable(next) {
			d = next
		}
	}
	return d
}

// mendable counts the errors that only ask for a field to be filled in.
func mendable(d draft.Draft) int {
	count := 0
	for _, entry := range d.Read(d.View()).Errors() {
		if entry.Key == "spread" || entry.Key == "extra" || entry.Key == draft.Waits {
			count++
		}
	}
	return count
}
