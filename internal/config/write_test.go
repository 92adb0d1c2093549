package config_test

import (
	"encoding/json"
	"go/format"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/config"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/dialect/dialecttest"
	"backoffplanner/internal/testseed"
)

func TestMain(m *testing.M) { testseed.Main(m) }

// anySource draws a custom policy, or settings of target or of another library.
func anySource(t *rapid.T, target *dialect.Library) config.Source {
	from := config.Source{Policy: dialecttest.Policy(t), Deadline: rapid.SampledFrom([]float64{0, 2500}).Draw(t, "deadline")}
	library := rapid.SampledFrom([]*dialect.Library{nil, target, rapid.SampledFrom(dialect.All()).Draw(t, "other")}).Draw(t, "origin")
	if library == nil {
		return from
	}
	settings := dialecttest.Settings(t, library)
	call := dialect.Call{Attempts: rapid.IntRange(0, 9).Draw(t, "count"), Timeout: from.Policy.Timeout, RetryAfter: from.Policy.RetryAfter}
	if result := library.Resolve(settings, call); result.Errors == nil {
		from.Policy, from.Library, from.Settings, from.Call = result.Policy, library, settings, call
	}
	return from
}

func TestWrittenDataReadsBack(t *testing.T) {
	for _, id := range []string{"grpc", "step-functions", "envoy", "istio", "resilience4j", "systemd"} {
		target, _ := dialect.Find(id)
		t.Run(id, rapid.MakeCheck(func(t *rapid.T) {
			from := anySource(t, target)
			written := config.Write(target, from)
			_, found, err := config.Read(written.Text, nil)
			if err != nil || len(found) != 1 || found[0].Library != target {
				t.Fatalf("%s\nread as %+v: %v", written.Text, found, err)
			}
			call := found[0].Call
			call.RetryAfter = max(from.Call.RetryAfter, from.Policy.RetryAfter)
			if target.TimeoutName == "" {
				call.Timeout = from.Policy.Timeout
			}
			if mismatch := dialecttest.Mismatch(target.Resolve(found[0].Settings, call).Policy, written.Policy); mismatch != "" {
				t.Fatalf("%s\n%s", written.Text, mismatch)
			}
			if id == "grpc" && found[0].Deadline != from.Deadline {
				t.Fatalf("%s\nlost the deadline", written.Text)
			}
			if written.Language == "json" && !json.Valid([]byte(written.Text)) {
				t.Fatalf("%s\nis not JSON", written.Text)
			}
		}))
	}
}

func TestNoApproximationIsSilent(t *testing.T) {
	for _, target := range dialect.All() {
		t.Run(target.ID, rapid.MakeCheck(func(t *rapid.T) {
			from := anySource(t, target)
			written := config.Write(target, from)
			if mismatch := dialecttest.Mismatch(written.Policy, from.Policy); mismatch != "" && len(written.Differences) == 0 {
				t.Fatalf("%s\n%s", written.Text, mismatch)
			}
			if written.Language == "go" {
				if tidy, err := format.Source([]byte(written.Text)); err != nil || string(tidy) != written.Text {
					t.Fatalf("%s\nis not as gofmt has it: %v", written.Text, err)
				}
			}
		}))
	}
}

func TestDifferences(t *testing.T) {
	with := func(change func(*backoff.Policy)) config.Source {
		p := backoff.Policy{Attempts: 4, Initial: 1000, Multiplier: 2, Cap: 10_000}
		change(&p)
		return config.Source{Policy: p}
	}
	plain := with(func(*backoff.Policy) {})
	timed := with(func(p *backoff.Policy) { p.Timeout = 500 })
	hinted := with(func(p *backoff.Policy) { p.RetryAfter = 3000 })
	limited := with(func(p *backoff.Policy) { p.Limit = 3000 })
	library, settings := dialecttest.Parse("k8s Steps=9 Duration=1s Factor=2 Cap=5s")
	endedByCap := config.Source{Policy: library.Resolve(settings, dialect.Call{}).Policy, Library: library, Settings: settings}

	for _, c := range []struct {
		target string
		from   config.Source
		want   []string
	}{
		{"step-functions", plain, nil},
		{"systemd", timed, nil},
		{"temporal", hinted, nil},
		{"cenkalti", limited, nil},
		{"k8s", endedByCap, nil},
		{"grpc", with(func(p *backoff.Policy) { p.Attempts = 8 }), []string{
			"It makes up to 5 attempts; yours: up to 8 attempts.",
			"Wait 1 is 800 ms to 1.2 s; yours: exactly 1 s.",
			"Its jitter is ±20 %; yours: none.",
		}},
		{"urllib3", plain, []string{"Wait 1 is exactly 0 ms; yours: exactly 1 s.", "Its first wait is always 0; yours: treated like the others."}},
		{"gax", with(func(p *backoff.Policy) { p.Jitter = backoff.FullJitter() }), []string{"It makes attempts without end; yours: up to 4 attempts."}},
		{"p-retry", timed, []string{"p-retry cannot enforce the timeout of 500 ms per attempt. The totals assume that your own code does."}},
		{"step-functions", timed, []string{"The timeout per attempt is 1 s; yours: 500 ms."}},
		{"polly", hinted, []string{"Polly v8 does not follow a Retry-After of 3 s: it keeps to its own waits."}},
		{"polly", limited, []string{"Its time limit is none; yours: 3 s."}},
		{"tenacity", limited, []string{"It makes up to 2 attempts; yours: up to 3 attempts.", "An attempt due exactly at the time limit is refused; yours: made."}},
		{"temporal", endedByCap, []string{"After the last attempt it returns at once; yours: sleeps once more, since the cap ends the loop."}},
	} {
		target, _ := dialect.Find(c.target)
		if got := config.Write(target, c.from).Differences; !slices.Equal(got, c.want) {
			t.Errorf("%s, for %+v:\n%s", c.target, c.from.Policy, strings.Join(got, "\n"))
		}
	}
}

func TestSameLibraryKeepsItsSettings(t *testing.T) {
	for settings, want := range map[string]string{
		"grpc maxAttempts=10 initialBackoff=0.1 maxBackoff=1 backoffMultiplier=2": `"maxAttempts": 10,`,
		"celery retry_backoff=true retry_backoff_max=1.5min":                      "  retry_backoff = true\n  retry_backoff_max = 1 min 30 s\n",
		"aws-go AddWithMaxBackoffDelay=5s":                                        "retry.AddWithMaxBackoffDelay(standard, 5*time.Second)",
	} {
		library, settings := dialecttest.Parse(settings)
		written := config.Write(library, config.Source{Policy: library.Resolve(settings, dialect.Call{}).Policy, Library: library, Settings: settings})
		if !strings.Contains(written.Text, want) || written.Differences != nil {
			t.Errorf("want %s in\n%s%v", want, written.Text, written.Differences)
		}
	}
}
