package dialect_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/dialect/dialecttest"
)

const (
	unlimited = backoff.Unlimited
	grpcWaits = " initialBackoff=0.1s maxBackoff=1s backoffMultiplier=2"
)

func resolve(text string, call dialect.Call) dialect.Result {
	library, settings := dialecttest.Parse(text)
	return library.Resolve(settings, call)
}

// The totals are worked out from each library's source or reference.
func TestTotals(t *testing.T) {
	hint := dialect.Call{RetryAfter: 3000}
	for _, c := range []struct {
		settings         string
		call             dialect.Call
		attempts         int
		waitMin, waitMax float64
	}{
		{settings: "urllib3 total=10 backoff_factor=0.3", attempts: 11, waitMin: 273_000, waitMax: 273_000},
		{settings: "urllib3 total=False", attempts: 1},
		{settings: "k8s Duration=1s Factor=2 Steps=10 Cap=5s", attempts: 3, waitMin: 7000, waitMax: 7000},
		{settings: "k8s Duration=1s Steps=4 Cap=500ms", attempts: 4, waitMin: 3000, waitMax: 3000},
		{settings: "grpc maxAttempts=10" + grpcWaits, attempts: 5, waitMin: 1200, waitMax: 1800},
		{settings: "botocore", attempts: 5, waitMax: 15_000},
		{settings: "botocore mode=standard max_attempts=3", attempts: 4, waitMax: 7000},
		{settings: "botocore service=dynamodb", attempts: 10, waitMin: 25_550, waitMax: 25_550},
		{settings: "botocore service=dynamodb AWS_NEW_RETRIES_2026=true", attempts: 4, waitMax: 175},
		{settings: "step-functions", attempts: 4, waitMin: 7000, waitMax: 7000},
		{settings: "step-functions IntervalSeconds=3 MaxDelaySeconds=5 JitterStrategy=FULL", attempts: 4, waitMax: 13_000},
		{settings: "envoy num_retries=6", attempts: 7, waitMax: 24 + 49 + 99 + 199 + 249 + 249},
		{settings: "istio", attempts: 3, waitMax: 24 + 49},
		{settings: "istio attempts=0", attempts: 1},
		{settings: "istio attempts=5 backoff=1s", attempts: 6, waitMax: 25_000 - 5},
		{settings: "sidekiq", attempts: 26, waitMin: 1_763_395_000, waitMax: 1_763_395_000 + (3250-25)*1000},
		{settings: "sidekiq retry=1 retry_for=60", attempts: 4, waitMin: 62_000, waitMax: 59_000 + 60_000},
		{settings: "systemd", attempts: 5, waitMin: 400, waitMax: 400},
		{settings: "systemd RestartSec=10 RestartSteps=4 RestartMaxDelaySec=160", call: dialect.Call{Attempts: 7}, attempts: 7, waitMin: 470_000, waitMax: 470_000},
		{settings: "systemd RestartSec=1 RestartSteps=4", call: dialect.Call{Attempts: 7}, attempts: 7, waitMin: 6000, waitMax: 6000},
		{settings: "celery", attempts: 4, waitMin: 540_000, waitMax: 540_000},
		{settings: "resilience4j", attempts: 3, waitMin: 1000, waitMax: 1000},
		{settings: "resilience4j multiplier=2", attempts: 3, waitMin: 1500, waitMax: 1500},
		{settings: "axios-retry delayFactor=100", attempts: 4, waitMin: 1400, waitMax: 1680},
		{settings: "axios-retry retryDelay=linearDelay timeout=600", attempts: 3, waitMin: 300, waitMax: 300},
		{settings: "polly BackoffType=Linear UseJitter=true MaxDelay=4500", attempts: 4, waitMin: 9000, waitMax: 11_500},
		{settings: "p-retry maxRetryTime=5000", attempts: 4, waitMin: 5000, waitMax: 5000},
		{settings: "p-retry maxRetryTime=0", attempts: 1},
		{settings: "p-retry retries=2 maxTimeout=0 randomize=true", attempts: 3},
		{settings: "node-retry maxRetryTime=5000", attempts: 4, waitMin: 7000, waitMax: 7000},
		{settings: "tenacity stop_after_delay=7", attempts: 4, waitMin: 7000, waitMax: 7000},
		{settings: "tenacity stop_before_delay=7", attempts: 3, waitMin: 3000, waitMax: 3000},
		{settings: "tenacity stop_after_attempt=5 min=4 max=6", attempts: 5, waitMin: 18_000, waitMax: 18_000},
		{settings: "tenacity-jitter stop_after_attempt=3 initial=2", attempts: 3, waitMin: 6000, waitMax: 8000},
		{settings: "spring maxElapsedTime=5000", call: dialect.Call{Timeout: 9000}, attempts: 3, waitMin: 5000, waitMax: 5000},
		{settings: "spring-retry maxAttempts=9 backOffPeriod=400 timeout=1000", attempts: 3, waitMin: 1200, waitMax: 1200},
		{settings: "cenkalti-v4 WithMaxRetries=3 RandomizationFactor=0 MaxInterval=0", attempts: 4, waitMin: 500, waitMax: 500},
		{settings: "cenkalti WithMaxTries=3 RandomizationFactor=0 MaxInterval=0 Multiplier=0.5", attempts: 3, waitMin: 1000, waitMax: 1000},
		{settings: "temporal MaximumAttempts=4 BackoffCoefficient=50", attempts: 4, waitMin: 151_000, waitMax: 151_000},

		{settings: "urllib3 total=2 retry_after_max=2", call: hint, attempts: 3, waitMin: 4000, waitMax: 4000},
		{settings: "aws-go MaxAttempts=2", call: dialect.Call{RetryAfter: 60_000}, attempts: 2, waitMin: 5000, waitMax: 5050},
		{settings: "aws-go-1.47", call: hint, attempts: 3, waitMax: 6000},
		{settings: "axios-retry delayFactor=1000 retries=2", call: hint, attempts: 3, waitMin: 7000, waitMax: 8400},
		{settings: "envoy", call: hint, attempts: 2, waitMin: 3000, waitMax: 4499},
		{settings: "envoy", call: dialect.Call{RetryAfter: 301_000}, attempts: 2, waitMax: 24},
		{settings: "envoy rate_limited_retry_back_off=false", call: hint, attempts: 2, waitMax: 24},
		{settings: "curl retry=9 retry-max-time=10", call: hint, attempts: 4, waitMin: 9000, waitMax: 9000},
	} {
		result := resolve(c.settings, c.call)
		if result.Errors != nil {
			t.Errorf("%s: %v", c.settings, result.Errors)
			continue
		}
		got := backoff.NewSchedule(result.Policy).Bounds()
		if got.Attempts != c.attempts || !dialecttest.Close(got.WaitMin, c.waitMin) || !dialecttest.Close(got.WaitMax, c.waitMax) {
			t.Errorf("%s: got %+v, want %d attempts and waits of %v to %v", c.settings, got, c.attempts, c.waitMin, c.waitMax)
		}
	}
}

func TestSystemdStartLimit(t *testing.T) {
	for _, c := range []struct {
		settings string
		timeout  float64
		want     int
	}{
		{"systemd RestartSec=2", 0, 5},
		{"systemd RestartSec=2.1", 0, unlimited},
		{"systemd RestartSec=1", 1500, unlimited},
		{"systemd StartLimitIntervalSec=0", 0, unlimited},
		{"systemd RestartSec=1h StartLimitBurst=3 StartLimitIntervalSec=infinity", 60_000, 3},
	} {
		if got := resolve(c.settings, dialect.Call{Timeout: c.timeout}).Policy.Attempts; got != c.want {
			t.Errorf("%s: %d attempts, want %d", c.settings, got, c.want)
		}
	}
}

func TestRejections(t *testing.T) {
	for settings, param := range map[string]string{
		"grpc" + grpcWaits:                                "maxAttempts",
		"grpc maxAttempts=1" + grpcWaits:                  "maxAttempts",
		"k8s Steps=0":                                     "Steps",
		"envoy base_interval=1 max_interval=0.5":          "max_interval",
		"istio backoff=1.5ms":                             "backoff",
		"step-functions IntervalSeconds=0.5":              "IntervalSeconds",
		"step-functions BackoffRate=0.5":                  "BackoffRate",
		"step-functions MaxDelaySeconds=31622401":         "MaxDelaySeconds",
		"step-functions MaxAttempts=100000":               "MaxAttempts",
		"temporal InitialInterval=2s MaximumInterval=1s":  "MaximumInterval",
		"temporal BackoffCoefficient=0.9":                 "BackoffCoefficient",
		"node-retry maxTimeout=500":                       "maxTimeout",
		"polly MaxRetryAttempts=0":                        "MaxRetryAttempts",
		"polly Delay=25h":                                 "Delay",
		"bullmq jitter=1.5":                               "jitter",
		"resilience4j multiplier=2 initialInterval=0":     "initialInterval",
		"spring initialInterval=0 jitter=10":              "initialInterval",
		"tenacity stop_after_delay=5 stop_before_delay=9": "stop_before_delay",
		"tenacity-jitter initial=2 multiplier=3":          "initial",
		"p-retry factor=1001":                             "factor",
		"urllib3 backoff_max=101y":                        "backoff_max",
		"retry-go DelayType=Fibonacci":                    "DelayType",
	} {
		if errs := resolve(settings, dialect.Call{}).Errors; len(errs) != 1 || errs[param] == "" {
			t.Errorf("%s: errors are %v, want one for %s", settings, errs, param)
		}
	}
}

func TestNotesApplyToTheValuesEntered(t *testing.T) {
	for _, c := range []struct{ with, without, code, mentions string }{
		{"grpc maxAttempts=6" + grpcWaits, "grpc maxAttempts=5" + grpcWaits, dialect.NoteUnreachable, "to 5"},
		{"k8s Steps=4 Duration=1s Factor=2 Cap=7s", "k8s Steps=4 Duration=1s Factor=2 Cap=8s", dialect.NoteSurprise, "ends the loop"},
		{"urllib3 backoff_factor=1", "urllib3 backoff_factor=1 total=0", dialect.NoteSurprise, "immediate"},
		{"istio attempts=3", "istio attempts=0", dialect.NoteSurprise, "4 calls"},
		{"celery retry_backoff=0.5", "celery retry_backoff=2", dialect.NoteChanged, "acts as 1 s"},
		{"gax Multiplier=0.5", "gax Multiplier=1", dialect.NoteChanged, "acts as 2×"},
		{"aws-go MaxAttempts=0", "aws-go MaxAttempts=1", dialect.NoteChanged, "default, 3"},
		{"aws-go BaseDelay=1 error_kind=throttling", "aws-go BaseDelay=1", dialect.NoteIgnored, "BaseDelay"},
		{"resilience4j function=of multiplier=2", "resilience4j multiplier=2", dialect.NoteIgnored, "multiplier"},
		{"resilience4j multiplier=2", "resilience4j", dialect.NoteAssumed, "ofExponentialBackoff"},
		{"sidekiq retry=3 retry_for=1h", "sidekiq retry=3", dialect.NoteSurprise, "replaces the count"},
		{"polly", "retryablehttp", dialect.NoteIgnored, "Retry-After"},
	} {
		noted := func(settings string) bool {
			call := dialect.Call{}
			if c.mentions == "Retry-After" {
				call.RetryAfter = 1000
			}
			return slices.ContainsFunc(resolve(settings, call).Notes, func(note dialect.Note) bool {
				return note.Code == c.code && strings.Contains(note.Text, c.mentions)
			})
		}
		if !noted(c.with) || noted(c.without) {
			t.Errorf("want a %s note on %q for %q and not for %q", c.code, c.mentions, c.with, c.without)
		}
	}
}

func TestDefinitionsAreWellFormed(t *testing.T) {
	linkSafe := regexp.MustCompile(`^[\w.-]+$`)
	for _, library := range dialect.All() {
		if errs := library.Resolve(library.Example(), dialect.Call{}).Errors; errs != nil {
			t.Errorf("%s rejects its example: %v", library.ID, errs)
		}
		roles := map[dialect.Role]bool{}
		for _, param := range library.Params {
			if _, err := param.Read(param.Default); err != nil && param.Default != "" {
				t.Errorf("%s: the default of %s: %v", library.ID, param.Name, err)
			}
			if param.Role != dialect.RoleNone && roles[param.Role] {
				t.Errorf("%s: the role of %s is taken", library.ID, param.Name)
			}
			roles[param.Role] = true
			for _, word := range param.Spec.Words {
				if !linkSafe.MatchString(param.Name + word.Name) {
					t.Errorf("%s: %s=%s needs escaping in a link", library.ID, param.Name, word.Name)
				}
			}
		}
		if roles[dialect.RoleCount] == library.TakesAttempts {
			t.Errorf("%s needs either a count or TakesAttempts", library.ID)
		}
	}
}

func BenchmarkResolve(b *testing.B) {
	library, settings := dialecttest.Parse("cenkalti WithMaxTries=6 InitialInterval=1s Multiplier=2")
	for b.Loop() {
		library.Resolve(settings, dialect.Call{})
	}
}
