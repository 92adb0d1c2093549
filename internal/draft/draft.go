// Package draft holds what the user typed, reads it into policies and settings,
// and writes it as a link or as JSON.
package draft

import (
	"maps"
	"slices"
	"strings"
)

// Draft is text as typed, by link key. It is a value: every change returns a new one.
type Draft struct {
	inputs map[string]string
	// examples has the keys whose text the page filled in and the user has not touched.
	examples map[string]bool
}

// Changes is new text by key. Blank text clears a field.
type Changes map[string]string

// Example is what the page opens with.
func Example() Draft {
	return Draft{}.suggest(Changes{
		Attempts: "4", Initial: "100ms", Multiplier: "2", Cap: "1s", Jitter: "none", Timeout: "500ms", Deadline: "3s",
	})
}

// Text is what the field holds.
func (d Draft) Text(key string) string { return d.inputs[key] }

func (d Draft) has(key string) bool { return strings.TrimSpace(d.inputs[key]) != "" }

// IsExample reports whether the field still holds a value that the page filled in.
func (d Draft) IsExample(key string) bool { return d.examples[key] }

// Examples lists the keys for which IsExample holds.
func (d Draft) Examples() []string { return slices.Sorted(maps.Keys(d.examples)) }

// WithExamples marks the given keys, and no others, as filled in by the page.
func (d Draft) WithExamples(keys []string) Draft {
	d.examples = map[string]bool{}
	for _, key := range keys {
		if d.has(key) {
			d.examples[key] = true
		}
	}
	return d
}

func (d Draft) clone() Draft {
	clone := Draft{make(map[string]string, len(d.inputs)+1), make(map[string]bool, len(d.examples))}
	maps.Copy(clone.inputs, d.inputs)
	maps.Copy(clone.examples, d.examples)
	return clone
}

// With sets fields as the user's own. Attempts and retries are one value, so
// setting either drops the other.
func (d Draft) With(changes Changes) Draft {
	d = d.clone()
	for key, text := range changes {
		switch prefix, name := splitKey(key); name {
		case Attempts:
			d.remove(prefix + Retries)
		case Retries:
			d.remove(prefix + Attempts)
		}
		d.remove(key)
		d.inputs[key] = text
	}
	return d
}

// suggest fills in the blank ones of some fields, as examples.
func (d Draft) suggest(changes Changes) Draft {
	d = d.clone()
	for key, text := range changes {
		if !d.has(key) {
			d.inputs[key], d.examples[key] = text, true
		}
	}
	return d
}

func (d Draft) remove(key string) {
	delete(d.inputs, key)
	delete(d.examples, key)
}

// without drops the fields that match.
func (d Draft) without(matches func(key string) bool) Draft {
	out := d.clone()
	for key := range d.inputs {
		if matches(key) {
			out.remove(key)
		}
	}
	return out
}
