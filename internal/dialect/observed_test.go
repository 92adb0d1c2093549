package dialect_test

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/dialect/dialecttest"
)

// observation is a row of testdata/observed.json: waits measured from a real library.
type observation struct {
	Library, Version, Method string

	Name    string `json:"config_name"`
	Config  map[string]json.RawMessage
	Draws   float64
	Retries *struct{ Min, Max int } `json:"retries_made"`
	Waits   []struct {
		Retry int
		Min   float64 `json:"min_ms"`
		Mean  float64 `json:"mean_ms"`
		Max   float64 `json:"max_ms"`
	}
}

// observedAs gives the library, and the settings that a row implies, by its name and version or its name alone.
var observedAs = map[string]string{
	"avast/retry-go v4": "retry-go", "avast/retry-go v5": "retry-go",
	"aws-sdk-go-v2 standard v1.47.8": "aws-go-1.47", "aws-sdk-go-v2 standard": "aws-go",
	"axios-retry": "axios-retry", "botocore standard": "botocore",
	"botocore standard (AWS_NEW_RETRIES_2026=true)": "botocore AWS_NEW_RETRIES_2026=true",
	"BullMQ": "bullmq attempts=7", "Celery retry_backoff": "celery",
	"cenkalti/backoff v4": "cenkalti-v4", "cenkalti/backoff v5": "cenkalti", "cenkalti/backoff v7": "cenkalti",
	"curl --retry": "curl", "exponential-backoff": "exponential-backoff", "googleapis/gax-go": "gax",
	"grpc-go connection backoff": "grpc-connect", "grpc-go retryPolicy v1.68.1": "grpc-1.68", "grpc-go retryPolicy": "grpc",
	"hashicorp/go-retryablehttp": "retryablehttp", "k8s wait.Backoff.Step": "k8s function=Step", "k8s wait.ExponentialBackoff": "k8s",
	"node-retry": "node-retry", "p-retry": "p-retry", "Polly": "polly", "resilience4j": "resilience4j maxAttempts=9",
	"Spring Framework ExponentialBackOff": "spring", "Spring Retry": "spring-retry maxAttempts=11", "Temporal RetryPolicy": "temporal",
	"tenacity wait_exponential": "tenacity", "tenacity wait_exponential_jitter": "tenacity-jitter",
	"tenacity wait_random_exponential": "tenacity-random", "urllib3 Retry": "urllib3",
}

var notOffered = map[string]string{
	"cenkalti/backoff v5 initial_above_cap":          "the definition follows v7.0.4 and later, which cap the first wait",
	"curl --retry retry_after_3s_on_second_response": "a Retry-After comes with every failure or with none",
}

func (o *observation) resolve(t *testing.T) (*dialect.Library, backoff.Policy) {
	t.Helper()
	as, ok := observedAs[o.Library+" "+o.Version]
	if !ok {
		as = observedAs[o.Library]
	}
	for name, value := range o.Config {
		as += " " + strings.TrimLeft(name, "-") + "=" + strings.Trim(string(value), `"`)
	}
	library, settings := dialecttest.Parse(as)
	result := library.Resolve(settings, dialect.Call{})
	if result.Errors != nil {
		t.Fatalf("%s: %v", as, result.Errors)
	}
	return library, result.Policy
}

func TestDefinitionsMatchTheRealLibraries(t *testing.T) {
	data, err := os.ReadFile("testdata/observed.json")
	if err != nil {
		t.Fatal(err)
	}
	var rows []observation
	if err := json.Unmarshal(data, &rows); err != nil {
		t.Fatal(err)
	}
	var measured []*dialect.Library
	for _, row := range rows {
		t.Run(row.Library+" "+row.Version+" "+row.Name, func(t *testing.T) {
			if reason, ok := notOffered[row.Library+" "+row.Name]; ok {
				t.Skip("not offered: " + reason)
			}
			library, policy := row.resolve(t)
			measured = append(measured, library)
			row.checkCount(t, backoff.NewSchedule(policy).Bounds())
			row.checkWaits(t, policy)
		})
	}
	for _, library := range dialect.All() {
		if slices.Contains(measured, library) == (library.Checked == dialect.ReadOnly) {
			t.Errorf("%s is marked %q, which the measurements contradict", library.ID, library.Checked)
		}
	}
}

func (o *observation) checkCount(t *testing.T, bounds backoff.Bounds) {
	t.Helper()
	fewest, most := bounds.AttemptsMin-1, bounds.Attempts-1
	switch made := o.Retries; {
	case made == nil:
		if most < len(o.Waits) || most != len(o.Waits) && most < backoff.MaxAttempts {
			t.Errorf("%d retries, but %d were sampled", most, len(o.Waits))
		}
	case made.Min < fewest || made.Max > most || made.Min == made.Max && fewest != most:
		t.Errorf("%d to %d retries, but the library made %+v", fewest, most, *made)
	}
}

func (o *observation) checkWaits(t *testing.T, policy backoff.Policy) {
	t.Helper()
	schedule := backoff.NewSchedule(policy)
	for _, seen := range o.Waits {
		wait := schedule.Wait(seen.Retry)
		width, noise := wait.Max-wait.Min, 1e-3
		if o.Method == "wall_clock" {
			noise = 50
		}
		// Samples come close to both ends of a uniform range, and less close where the density thins out.
		shortfall := width/1000 + noise
		if !schedule.Independent() {
			shortfall = width / 4
		}
		if seen.Min < wait.Min-noise || seen.Min > wait.Min+shortfall || seen.Max > wait.Max+noise || seen.Max < wait.Max-shortfall {
			t.Errorf("wait %d is %v to %v, but samples ran from %v to %v", seen.Retry, wait.Min, wait.Max, seen.Min, seen.Max)
		}
		if math.Abs(seen.Mean-wait.Mean) > 1.5*width/math.Sqrt(o.Draws)+noise { // 5 standard errors of a uniform draw
			t.Errorf("wait %d averages %v, but samples averaged %v", seen.Retry, wait.Mean, seen.Mean)
		}
	}
}
