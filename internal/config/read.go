// Package config reads retry settings from configuration files, and writes a
// policy as configuration or code for a library.
package config

import (
	"slices"
	"strconv"
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

// MaxSize is the length in bytes of the longest text that Read accepts.
const MaxSize = 1 << 20

// Found is one retry policy in a text. Its library accepts its settings.
type Found struct {
	// Label says which policy this is: its method, state or route. Like
	// Remarks it quotes the text, so it is for showing and not for storing.
	Label   string
	Line    int
	Library *dialect.Library
	// Settings holds only numbers and choices, rewritten in their plain form.
	Settings dialect.Settings
	Call     dialect.Call
	// Deadline is the caller's overall timeout, where that is not the loop's own limit.
	Deadline float64
	Remarks  []string
}

// formatNames names the format in which each library's settings are read.
var formatNames = map[string]string{
	"grpc":           "gRPC service config",
	"step-functions": "Step Functions Retry",
	"envoy":          "Envoy route",
	"istio":          "Istio VirtualService",
	"resilience4j":   "resilience4j configuration",
	"systemd":        "systemd unit",
}

// Read names the format of text and lists the policies in it. A policy that
// cannot be read is left out, with a remark on the others; if none is left, the
// error gives the line and the cause.
func Read(text string, pace backoff.Pace) (format string, found []Found, err error) {
	if len(text) > MaxSize {
		return "", nil, units.Problem("That is over 1 MB. Paste only the part with the retry settings.")
	}
	entries, err := findEntries(tidy(text), pace)
	if err != nil {
		return "", nil, err
	}
	var formats []string
	var problems []error
	for _, e := range entries {
		pace.Report(1)
		if e.check(); e.problem != nil {
			problems = append(problems, e.problem)
			continue
		}
		found = append(found, e.Found)
		if name := formatNames[e.Library.ID]; !slices.Contains(formats, name) {
			formats = append(formats, name)
		}
	}
	switch {
	case len(entries) == 0:
		return "", nil, units.Problem("No retry settings were found. Paste a gRPC service config, a Step Functions Retry block or " +
			"state machine, an Envoy route, an Istio VirtualService, resilience4j YAML or a systemd unit.")
	case len(found) == 0:
		return "", nil, problems[0]
	case len(problems) > 0:
		leftOut := units.Plural(float64(len(problems)), "other policy", "other policies") + " could not be read. " + problems[0].Error()
		for i := range found {
			found[i].Remarks = append(slices.Clip(found[i].Remarks), leftOut)
		}
	}
	return units.Join(formats, "and"), found, nil
}

func findEntries(lines []string, pace backoff.Pace) ([]*entry, error) {
	switch {
	case slices.ContainsFunc(lines, isUnitLine):
		return readUnit(assignments(lines)), nil
	case slices.ContainsFunc(lines, isResilience4jProperty):
		return readResilience4j([]*node{assignments(lines)}), nil
	}
	documents, err := parse(lines, pace)
	if err != nil {
		return nil, err
	}
	var entries []*entry
	for _, document := range documents {
		document.eachMapping(func(n *node) {
			pace.Report(1)
			for _, read := range []func(*node) []*entry{readGRPC, readRetrier, readIstio, readEnvoy} {
				if some := read(n); some != nil {
					entries = append(entries, some...)
					return
				}
			}
		})
	}
	return append(entries, readResilience4j(documents)...), nil
}

// atLine starts a sentence with its line number.
func atLine(line int, sentence ...string) string {
	return "Line " + strconv.Itoa(line) + ": " + strings.Join(sentence, "")
}
