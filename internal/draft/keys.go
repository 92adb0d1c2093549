package draft

import (
	"maps"
	"slices"
	"strings"

	"backoffplanner/internal/units"
)

// The keys that code refers to by name. The field tables have them all.
const (
	Lib        = "lib"
	Attempts   = "attempts"
	Retries    = "retries"
	Initial    = "initial"
	Multiplier = "multiplier"
	Cap        = "cap"
	Jitter     = "jitter"
	Timeout    = "timeout"
	Growth     = "growth"
	Waits      = "waits"
	Limit      = "limit"
	RetryAfter = "retry-after"
	waitFirst  = "wait-first"

	Deadline   = "deadline"
	Rate       = "rps"
	ViewKey    = "view"
	Fail       = "fail"
	Outage     = "outage"
	Find       = "find"
	Goal       = "goal"
	Confidence = "confidence"
	Target     = "target"
	Scenario   = "scenario"
	Clients    = "clients"
	Capacity   = "capacity"
	Budget     = "budget"
	Bucket     = "bucket"
)

// LibPrefix starts the key of a library's own parameter.
const LibPrefix = "lib."

// The prefixes of policy keys. The main policy has none.
const (
	Main   = ""
	Pinned = "b."
)

var (
	layerPrefixes = []string{Main, "2.", "3.", "4.", "5.", "6.", "7.", "8."}
	allPrefixes   = append(slices.Clone(layerPrefixes), Pinned)
)

// MaxLayers is the most nested loops, the main policy included.
const MaxLayers = 8

func splitKey(key string) (prefix, name string) {
	if len(key) > 2 && key[1] == '.' && slices.Contains(allPrefixes, key[:2]) {
		return key[:2], key[2:]
	}
	return Main, key
}

// inScope reports whether key belongs to the policy with the given prefix.
func inScope(key, scope string) bool {
	prefix, name := splitKey(key)
	return prefix == scope && (strings.HasPrefix(name, LibPrefix) || lookUp(policyFields, name) != nil)
}

// HasPolicy reports whether the draft has any field of the policy with the given prefix.
func (d Draft) HasPolicy(prefix string) bool {
	for key := range d.inputs {
		if strings.HasPrefix(key, prefix) && inScope(key, prefix) {
			return true
		}
	}
	return prefix == Main
}

// Layers lists the prefixes of the nested policies, outermost first.
func (d Draft) Layers() []string {
	return slices.DeleteFunc(slices.Clone(layerPrefixes), func(prefix string) bool { return !d.HasPolicy(prefix) })
}

// field returns the field that a key stands for, or nil.
func (d Draft) field(key string) *Field {
	prefix, name := splitKey(key)
	if param, isParam := strings.CutPrefix(name, LibPrefix); isParam {
		if library := d.library(prefix); library != nil && library.Param(param) != nil {
			return paramField(library.Param(param))
		}
		return nil
	}
	if field := lookUp(policyFields, name); field != nil || prefix != Main {
		return field
	}
	return lookUp(globalFields, name)
}

// UnknownKeys lists the keys that have text but no meaning.
func (d Draft) UnknownKeys() []string {
	var unknown []string
	for key := range d.inputs {
		if d.has(key) && d.field(key) == nil {
			unknown = append(unknown, key)
		}
	}
	slices.Sort(unknown)
	return unknown
}

// input is a key and its text, as found in a link or a file.
type input struct{ key, text string }

const maxInputs = 500

// fromInputs builds a draft from keys in any letter case.
func fromInputs(inputs []input) (Draft, error) {
	if len(inputs) > maxInputs {
		return Draft{}, units.Problem("It has more than " + units.Grouped(maxInputs) + " inputs.")
	}
	d := Draft{}.clone()
	for _, in := range inputs { // a parameter's spelling depends on its library
		if key := units.Clean(in.key); strings.HasSuffix(key, Lib) && inScope(key, key[:len(key)-len(Lib)]) {
			d.inputs[key] = in.text
		}
	}
	for _, in := range inputs {
		key := d.spelling(in.key)
		if earlier, repeated := d.inputs[key]; repeated && earlier != in.text {
			return Draft{}, units.Problem(units.Quote(key) + " is given twice, as " + units.Quote(earlier) + " and " + units.Quote(in.text) + ". Keep one.")
		}
		d.inputs[key] = in.text
	}
	if example := Example(); maps.Equal(d.inputs, example.inputs) {
		return example, nil
	}
	return d, nil
}

// spelling returns the proper spelling of a known key, and any other as it is.
func (d Draft) spelling(typed string) string {
	prefix, name := splitKey(units.Clean(typed))
	if param, isParam := strings.CutPrefix(name, LibPrefix); isParam && d.library(prefix) != nil {
		for _, p := range d.library(prefix).Params {
			if strings.EqualFold(p.Name, strings.TrimLeft(param, "-")) {
				return prefix + LibPrefix + p.Name
			}
		}
	}
	if key := prefix + strings.ReplaceAll(name, "_", "-"); d.field(key) != nil {
		return key
	}
	return typed
}
