//go:build snippets

package snippets

import (
	"encoding/json"
	"math"
	"strconv"
	"testing"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/config"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/dialect/dialecttest"
)

// mostAttempts is the attempt at which each driver lets its operation succeed.
const mostAttempts = 10

var policies = []backoff.Policy{
	{Attempts: 4, Initial: 100, Multiplier: 2, Cap: 1000, Timeout: 500},
	{Attempts: 7, Initial: 250, Multiplier: 3, Cap: 5000, Jitter: backoff.FullJitter()},
	{Attempts: 6, Initial: 1500, Multiplier: 1.5, Jitter: backoff.EqualJitter()},
	{Attempts: 6, Initial: 400, Multiplier: 2, Cap: 3000, Jitter: backoff.AdditiveJitter(2000), Clamp: backoff.ClampAfter},
	{Attempts: 5, Initial: 33.3, Growth: backoff.Linear, Multiplier: 1},
	{Attempts: 3, Multiplier: 1},
	{Attempts: 1, Initial: 100, Multiplier: 2},
	{Attempts: backoff.Unlimited, Initial: 1000, Multiplier: 2, Cap: 60_000},
	{Attempts: backoff.Unlimited, Initial: 1000, Multiplier: 2, Limit: 10_000},
	{Attempts: 9, Initial: 1000, Multiplier: 2, Limit: 10_000, Stop: backoff.CheckThenSleep},
}

// ownSettings reach the modes that no custom policy leads to.
var ownSettings = []string{
	"cenkalti", "cenkalti WithMaxTries=4 InitialInterval=10s MaxInterval=5s",
	"cenkalti-v4 WithMaxRetries=3 InitialInterval=10s MaxInterval=5s", "cenkalti-v4 WithMaxRetries=3 MaxInterval=0",
	"aws-go MaxAttempts=6 AddWithMaxBackoffDelay=5s",
	"k8s Steps=10 Duration=1s Factor=2 Cap=5s", "k8s Steps=3 Duration=1s Factor=2 Jitter=0.5 function=Step",
	"temporal MaximumAttempts=5 BackoffCoefficient=9 ScheduleToCloseTimeout=1h",
	"tenacity stop_after_attempt=6 min=4 max=10", "tenacity-random stop_after_attempt=6 min=1.5 max=10", "tenacity-jitter stop_after_attempt=4 initial=3",
	"urllib3 total=6 backoff_factor=0.3 retry_after_max=60",
	"p-retry retries=5 factor=1.2 randomize=true maxTimeout=2500",
}

// snippet is written code, with a name that can be a file's or a package's.
type snippet struct {
	name    string
	library *dialect.Library
	config.Written
}

func snippetsIn(language string) []snippet {
	var all []snippet
	add := func(library *dialect.Library, from config.Source) {
		if written := config.Write(library, from); written.Language == language {
			all = append(all, snippet{"snippet" + strconv.Itoa(len(all)), library, written})
		}
	}
	for _, library := range dialect.All() {
		for _, policy := range policies {
			add(library, config.Source{Policy: policy})
		}
	}
	for _, text := range ownSettings {
		library, settings := dialecttest.Parse(text)
		add(library, config.Source{Policy: library.Resolve(settings, dialect.Call{}).Policy, Library: library, Settings: settings})
	}
	return all
}

// run is one retry loop whose attempts failed at once, timed in milliseconds on a fake clock.
type run struct {
	Starts  []float64
	End     float64
	Timeout float64 // per attempt, as the library was given it
}

// check holds a driver's report, which is JSON of runs by snippet name, against what was promised.
func check(t *testing.T, snippets []snippet, report []byte) {
	t.Helper()
	var runs map[string][]run
	if err := json.Unmarshal(report, &runs); err != nil {
		t.Fatalf("%v in %s", err, report)
	}
	for _, s := range snippets {
		t.Run(s.library.ID+"/"+s.name, func(t *testing.T) {
			if len(runs[s.name]) == 0 {
				t.Fatal("did not run")
			}
			s.checkRuns(t, runs[s.name])
			s.checkWaits(t, runs[s.name])
			if t.Failed() {
				t.Log(s.Text)
			}
		})
	}
}

const noise = 1e-3

func (s *snippet) checkRuns(t *testing.T, runs []run) {
	t.Helper()
	policy := s.Policy
	if s.library.TimeoutName != "" && runs[0].Timeout != policy.Timeout {
		t.Errorf("the timeout is %v, want %v", runs[0].Timeout, policy.Timeout)
	}
	policy.Timeout, policy.Attempts = 0, min(policy.Attempts, mostAttempts)
	want := backoff.NewSchedule(policy).Bounds()
	for _, r := range runs {
		if len(r.Starts) < want.AttemptsMin || len(r.Starts) > want.Attempts || r.End < want.WaitMin-noise || r.End > want.WaitMax+noise {
			t.Errorf("the run %+v is outside %+v", r, want)
			return
		}
	}
}

func (s *snippet) checkWaits(t *testing.T, runs []run) {
	t.Helper()
	schedule := backoff.NewSchedule(s.Policy)
	complete := min(schedule.Bounds().AttemptsMin, mostAttempts) - 1
	if s.Policy.Stop == backoff.Trim {
		complete-- // checkRuns covers the shortened wait
	}
	for n := 1; n <= complete; n++ {
		seen := backoff.Range{Min: math.Inf(1)}
		for _, r := range runs {
			if n >= len(r.Starts) {
				return // checkRuns has reported it
			}
			wait := r.Starts[n] - r.Starts[n-1]
			seen = backoff.Range{Min: min(seen.Min, wait), Mean: seen.Mean + wait/float64(len(runs)), Max: max(seen.Max, wait)}
		}
		want := schedule.Wait(n)
		width := want.Max - want.Min
		contained := seen.Min >= want.Min-noise && seen.Max <= want.Max+noise
		if !contained || seen.Max-seen.Min < width/2 || math.Abs(seen.Mean-want.Mean) > 2*width/math.Sqrt(float64(len(runs)))+noise {
			t.Errorf("wait %d was %+v, want %+v", n, seen, want)
		}
	}
}
