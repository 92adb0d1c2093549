package dialect_test

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/dialect/dialecttest"
	"backoffplanner/internal/testseed"
)

func TestMain(m *testing.M) { testseed.Main(m) }

func TestExpressRecoversWhatALibraryDoes(t *testing.T) {
	for _, library := range dialect.All() {
		t.Run(library.ID, rapid.MakeCheck(func(t *rapid.T) {
			call := dialect.Call{Attempts: rapid.IntRange(0, 9).Draw(t, "attempts")}
			first := library.Resolve(dialecttest.Settings(t, library), call)
			if first.Errors != nil {
				return
			}
			settings, call := library.Express(first.Policy)
			second := library.Resolve(settings, call)
			if second.Errors != nil {
				t.Fatalf("%v: %v", settings, second.Errors)
			}
			if mismatch := dialecttest.Mismatch(second.Policy, first.Policy); mismatch != "" {
				t.Fatalf("%v: %s", settings, mismatch)
			}
		}))
	}
}

func TestEveryLibraryAcceptsWhatItExpresses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		policy := dialecttest.Policy(t)
		if origin := rapid.SampledFrom(dialect.All()).Draw(t, "origin"); rapid.Bool().Draw(t, "from a library") {
			if result := origin.Resolve(dialecttest.Settings(t, origin), dialect.Call{}); result.Errors == nil {
				policy = result.Policy
			}
		}
		for _, library := range dialect.All() {
			settings, call := library.Express(policy)
			if errs := library.Resolve(settings, call).Errors; errs != nil || len(settings) == 0 {
				t.Fatalf("%s rejects %v: %v", library.ID, settings, errs)
			}
		}
	})
}

func TestExpress(t *testing.T) {
	doubling := func(jitter backoff.Jitter) backoff.Policy {
		return backoff.Policy{Attempts: 6, Initial: 400, Multiplier: 2, Cap: 2000, Jitter: jitter}
	}
	uncapped := backoff.Policy{Attempts: 4, Initial: 1000, Multiplier: 3}
	constant := backoff.Policy{Attempts: 4, Initial: 500, Multiplier: 1}
	list := func(waits ...float64) backoff.Policy {
		return backoff.Policy{Attempts: len(waits) + 1, Growth: backoff.List, Waits: waits}
	}
	for _, c := range []struct {
		policy backoff.Policy
		want   string
		exact  bool
	}{
		{doubling(backoff.FullJitter()), "cenkalti WithMaxTries=6 InitialInterval=200ms Multiplier=2 RandomizationFactor=1 MaxInterval=1s WithMaxElapsedTime=none", true},
		{doubling(backoff.FullJitter()), "retry-go Attempts=6 Delay=200ms MaxDelay=2s DelayType=FullJitterBackoffDelay", true},
		{doubling(backoff.ProportionalJitter(1)), "aws-go MaxAttempts=6 BaseDelay=800ms MaxBackoff=4s", true},
		{doubling(backoff.Jitter{}), "grpc maxAttempts=5 initialBackoff=400ms backoffMultiplier=2 maxBackoff=2s", false},
		{doubling(backoff.Jitter{}), "step-functions MaxAttempts=5 IntervalSeconds=1s BackoffRate=2 MaxDelaySeconds=2s", false},
		{backoff.Policy{Attempts: 4, Initial: 400, Multiplier: 2, Jitter: backoff.EqualJitter()}, "k8s Steps=4 Duration=200ms Factor=2 Jitter=1 Cap=none", true},
		{uncapped, "temporal MaximumAttempts=4 InitialInterval=1s BackoffCoefficient=3 MaximumInterval=9s ScheduleToCloseTimeout=none", true},
		{uncapped, "systemd RestartSec=1s RestartSteps=2 RestartMaxDelaySec=9s StartLimitBurst=4 StartLimitIntervalSec=infinity", true},
		{constant, "retryablehttp RetryMax=3 RetryWaitMin=500ms RetryWaitMax=500ms", true},
		{constant, "curl retry=3 retry-delay=500ms retry-max-time=none", true},
		{list(0, 200, 400, 500), "urllib3 total=4 backoff_factor=100ms backoff_jitter=0 backoff_max=500ms", true},
		{list(1000, 3000, 9000), "exponential-backoff numOfAttempts=4 startingDelay=1s timeMultiple=3 maxDelay=Infinity", true},
		{backoff.Policy{Attempts: unlimited, Initial: 1000, Multiplier: 2, Limit: 10_000}, "bullmq attempts=4 type=exponential delay=1s jitter=0", true},
	} {
		library, want := dialecttest.Parse(c.want)
		got, call := library.Express(c.policy)
		if !maps.Equal(got, want) {
			t.Errorf("got %v, want %s", got, c.want)
		}
		if mismatch := dialecttest.Mismatch(library.Resolve(got, call).Policy, c.policy); (mismatch == "") != c.exact {
			t.Errorf("%s: exact should be %v: %s", c.want, c.exact, mismatch)
		}
	}
}
