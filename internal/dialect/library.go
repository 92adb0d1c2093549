// Package dialect describes real retry libraries: what policy their own
// parameters give, and which parameters come nearest to a given policy.
package dialect

import (
	"maps"
	"slices"

	"backoffplanner/internal/backoff"
)

// Library is the definition of one retry library, or of one version range of it.
type Library struct {
	ID, Name, Language, Version string

	Checked Checked
	Params  []Param
	// TakesAttempts marks a library with no count of its own, which uses Call.Attempts.
	TakesAttempts bool
	// TimeoutName is the setting that bounds one attempt, or "" if there is none.
	TimeoutName string

	timeout *Param // what that setting accepts, where it is narrower than any duration
	example Settings
	// policy reads the parameters. In what it returns, a Cap or Limit of 0 is
	// really zero, and none is endless.
	policy func(*reading) backoff.Policy
	// adapt bends a fit to the library and sets the parameters that have no role.
	adapt func(*fit)
}

// Checked says how a definition was compared with the library.
type Checked int

// The ways of checking, strongest first.
const (
	Run           Checked = iota // the released package was executed
	RunFromSource                // its backoff classes were compiled and executed
	ReadOnly                     // its source or reference was read
)

func (c Checked) String() string { return [...]string{"run", "run from source", "read only"}[c] }

// Settings is text as typed, by Param.Name. Absent or blank means the library's default.
type Settings map[string]string

// Call holds the inputs that belong to the page and not to the library.
type Call struct {
	// Attempts counts only with Library.TakesAttempts. At 0 the loop runs for
	// as long as the library would let it.
	Attempts            int
	Timeout, RetryAfter float64
}

var libraries = []*Library{
	awsGo, awsGoOld, cenkalti, cenkaltiV4, gax, retryablehttp, grpcConnect, kubernetes, retryGo,
	botocore, celery, tenacity, tenacityJitter, tenacityRandom, urllib3,
	axiosRetry, bullMQ, exponentialBackoff, nodeRetry, pRetry,
	resilience4j, spring, springRetry,
	polly,
	sidekiq,
	curl, envoy, grpc, grpcOld, istio, stepFunctions, systemd, temporal,
}

// Languages of the libraries.
const (
	golang     = "Go"
	python     = "Python"
	javaScript = "JavaScript"
	java       = "Java"
	dotNet     = ".NET"
	ruby       = "Ruby"
	platform   = "Platforms and tools"
)

// All lists the libraries, those of one language together.
func All() []*Library { return slices.Clone(libraries) }

// Find returns the library with the given ID.
func Find(id string) (*Library, bool) {
	for _, library := range libraries {
		if library.ID == id {
			return library, true
		}
	}
	return nil, false
}

// Example gives values for the parameters that are required, or without which nothing retries.
func (l *Library) Example() Settings {
	example := Settings{}
	maps.Copy(example, l.example)
	return example
}

// Param returns the parameter with the given name, or nil.
func (l *Library) Param(name string) *Param {
	for i := range l.Params {
		if l.Params[i].Name == name {
			return &l.Params[i]
		}
	}
	return nil
}

func (l *Library) paramFor(role Role) *Param {
	for i := range l.Params {
		if l.Params[i].Role == role {
			return &l.Params[i]
		}
	}
	return nil
}
