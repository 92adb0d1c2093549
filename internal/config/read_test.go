package config_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"backoffplanner/internal/config"
	"backoffplanner/internal/dialect/dialecttest"
)

var samples = []struct {
	file, format string
	want         []string
}{
	{"grpc.json", "gRPC service config", []string{
		"shop.Checkout/Pay | grpc backoffMultiplier=2 initialBackoff=100ms maxAttempts=4 maxBackoff=1s deadline=2500",
		"shop.Каталог/* | grpc backoffMultiplier=1.5 initialBackoff=10ms maxAttempts=10 maxBackoff=30s",
	}},
	{"statemachine.json", "Step Functions Retry", []string{
		"支払い: States.Timeout | step-functions BackoffRate=1.5 IntervalSeconds=3s JitterStrategy=FULL MaxAttempts=6 MaxDelaySeconds=20s each=30000 deadline=600000",
		"支払い: States.ALL | step-functions each=30000 deadline=600000",
	}},
	{"envoy.yaml", "Envoy route", []string{
		"shop: /cart | envoy num_retries=2 rate_limited_retry_back_off=false timeout=5s each=1000",
		"shop: /pay | envoy base_interval=100ms max_interval=1500ms num_retries=5 rate_limited_retry_back_off=true timeout=0 each=1000",
	}},
	{"istio.yaml", "Istio VirtualService", []string{
		"ratings: canary | istio attempts=3 backoff=50ms timeout=10s each=2000",
		"ratings: ratings | istio",
	}},
	{"resilience4j.yaml", "resilience4j configuration", []string{
		"billing | resilience4j function=ofExponentialBackoff initialInterval=2s maxAttempts=6 maxInterval=10s multiplier=2 each=3000",
		"search | resilience4j function=of initialInterval=100ms maxAttempts=4",
	}},
	{"worker.service", "systemd unit", []string{
		"Queue worker | systemd RestartMaxDelaySec=90s RestartSec=2s RestartSteps=4 StartLimitBurst=8 StartLimitIntervalSec=10m each=20000",
	}},
}

func sample(t testing.TB, file string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// numbers is everything that was read but the label.
func numbers(found config.Found) string {
	text := found.Library.ID
	for _, name := range slices.Sorted(maps.Keys(found.Settings)) {
		text += " " + name + "=" + found.Settings[name]
	}
	if found.Call.Attempts > 0 {
		text += fmt.Sprint(" starts=", found.Call.Attempts)
	}
	if found.Call.Timeout > 0 {
		text += fmt.Sprint(" each=", found.Call.Timeout)
	}
	if found.Deadline > 0 {
		text += fmt.Sprint(" deadline=", found.Deadline)
	}
	return text
}

func TestReadSamplesHoweverPasted(t *testing.T) {
	for name, paste := range map[string]func(string) string{
		"as it is":        strings.Clone,
		"from Windows":    func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"indented":        func(s string) string { return "      " + strings.ReplaceAll(s, "\n", "\n      ") },
		"behind tabs":     func(s string) string { return "\t" + strings.ReplaceAll(s, "\n", "\n\t") },
		"from a web page": func(s string) string { return strings.ReplaceAll(s, "  ", "\u00a0\u00a0") + "\u200b" },
		"in a code fence": func(s string) string { return "```yaml\n" + s + "```" },
		"curly quotes":    func(s string) string { return strings.ReplaceAll(s, `"`, "”") },
	} {
		for _, c := range samples {
			format, found, err := config.Read(paste(sample(t, c.file)), nil)
			var got []string
			for _, f := range found {
				got = append(got, f.Label+" | "+numbers(f))
			}
			if err != nil || format != c.format || !slices.Equal(got, c.want) {
				t.Errorf("%s %s: %v, %s:\n%s", c.file, name, err, format, strings.Join(got, "\n"))
			}
		}
	}
}

const grpcBody = `"maxAttempts":3,"initialBackoff":"1s","maxBackoff":"5s","backoffMultiplier":2,"retryableStatusCodes":[14]`

func TestReadFragments(t *testing.T) {
	const (
		grpc = "grpc backoffMultiplier=2 initialBackoff=1s maxAttempts=3 maxBackoff=5s"
		r4j  = "resilience4j.retry.instances.a:\n  "
	)
	for _, c := range []struct{ text, want, remark string }{
		{text: `"retryPolicy":{` + grpcBody + `},`, want: grpc},
		{text: `retryPolicy: {` + grpcBody + `,},`, want: grpc},
		{text: `{` + grpcBody + `}`, want: grpc},
		{text: strings.ReplaceAll(grpcBody, ",", ", // why\n\t"), want: grpc},
		{strings.Replace(grpcBody, `"1s"`, `"1000ms"`, 1), grpc, `would refuse “1000ms”. Write 1s.`},
		{strings.Replace(grpcBody, "14", "", 1), grpc, "no retryableStatusCodes"},
		{`[{` + grpcBody + `}, {"maxBackoff": "1s"}]`, grpc, "1 other policy could not be read. Line 1: maxAttempts"},

		{text: "\"TimeoutSeconds\": 5,\n\"Retry\": [{\"ErrorEquals\": [\"X\"], \"MaxAttempts\": 0}],\n\"End\": true", want: "step-functions MaxAttempts=0 each=5000"},
		{text: `[{"ErrorEquals": ["X"], "intervalseconds": 2, "JitterStrategy": "full"}]`, want: "step-functions IntervalSeconds=2s JitterStrategy=FULL"},
		{text: `"Retry":[{"MaxAttempts": 5}]`, want: "step-functions MaxAttempts=5"},
		{text: "Retry:\n- ErrorEquals: [X]\n  BackoffRate: 1.0", want: "step-functions BackoffRate=1"},
		{`{"ErrorEquals": ["X"], "MaxAttempts": 99999999}`, "step-functions MaxAttempts=unlimited", "counted as unlimited"},
		{`{"ErrorEquals": ["X"], "MaxAttempt": 9}`, "step-functions", "“MaxAttempt” is not a setting"},
		{`{"BackoffRate": 3, "BackoffRate": 4}`, "step-functions BackoffRate=4", "given again"},
		{`{"TimeoutSeconds": "{% $t %}", "Retry": [{"ErrorEquals": ["X"]}]}`, "step-functions", "at run time"},

		{"retryPolicy:\n  numRetries: 3\n  retryOn: 5xx", "envoy num_retries=3 rate_limited_retry_back_off=false", "default of 15 s"},
		{"num_retries: 3\n      per_try_timeout: 0.5s", "envoy num_retries=3 rate_limited_retry_back_off=false each=500", "without retry_on"},

		{text: "retries:\n        attempts: 4\n      timeout: 1m30s", want: "istio attempts=4 timeout=90s"},
		{text: "- route: []\n      retries: {attempts: 1}", want: "istio attempts=1"},
		{text: "attempts: 4\nperTryTimeout: 250ms", want: "istio attempts=4 each=250"},
		{"spec:\n  http:\n  - route: [destination: {host: a}]\n    timeout: 2s", "istio timeout=2s", "the mesh's default"},
		{"retries:\n  retryOn: 5xx", "istio attempts=0", "switches retries off"},

		{text: "server.port=80\nresilience4j.retry.instances.a.max-attempts=5\nresilience4j.retry.instances.a.retry-exceptions[0]=X", want: "resilience4j function=of maxAttempts=5"},
		{text: "instances:\n  a:\n    maxAttempts: 5", want: "resilience4j function=of maxAttempts=5"},
		{text: "maxAttempts: 5\nwaitDuration: 1s\nenableRandomizedWait: yes", want: "resilience4j function=ofRandomized initialInterval=1s maxAttempts=5"},
		{r4j + "enableExponentialBackoff: true", "resilience4j function=of", "unless waitDuration is set"},
		{r4j + "{waitDuration: 1s, exponentialBackoffMultiplier: 3}", "resilience4j function=of initialInterval=1s", "needs enableExponentialBackoff"},
		{
			r4j + "{waitDuration: 1s, enableExponentialBackoff: true, exponentialMaxWaitDuration: 5s}",
			"resilience4j function=ofExponentialBackoff initialInterval=1s", "ignores exponentialMaxWaitDuration",
		},

		{"RestartSec=5", "systemd RestartSec=5s", "no Restart="},
		{"[Service]\nExecStart=/bin/x\nRestartSec=5", "systemd RestartSec=5s starts=1", "never restarted"},
		{"[Service]\nRestart=always\nStartLimitIntervalSec=0\nStartLimitBurst=2", "systemd StartLimitBurst=2", "Move it to [Unit]"},
		{text: "[Service]\nType=oneshot\nRestart=on-failure\nTimeoutStartSec=9\nRestartSec=5\nRestartSec=", want: "systemd each=9000"},
	} {
		_, found, err := config.Read(c.text, nil)
		if err != nil || len(found) != 1 {
			t.Errorf("%s\nfound %d policies: %v", c.text, len(found), err)
			continue
		}
		got, remarks := numbers(found[0]), strings.Join(found[0].Remarks, " ")
		if got != c.want || !strings.Contains(remarks, c.remark) || c.remark == "" && remarks != "" {
			t.Errorf("%s\n got %s (%s)\nwant %s (%s)", c.text, got, remarks, c.want, c.remark)
		}
	}
}

func TestLaterDocumentOverridesTheFirst(t *testing.T) {
	const instance = "resilience4j.retry.instances.a: "
	_, found, err := config.Read(instance+"{maxAttempts: 2, waitDuration: 1s}\n---\n"+instance+"{maxAttempts: 7}", nil)
	if err != nil || len(found) != 2 || found[1].Label != "a (document 2)" || numbers(found[1]) != "resilience4j function=of initialInterval=1s maxAttempts=7" {
		t.Errorf("got %+v, %v", found, err)
	}
}

func aliasBomb() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		text += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	return text
}

func TestReadNamesLineAndCause(t *testing.T) {
	edit := func(file, old, with string) string { return strings.Replace(sample(t, file), old, with, 1) }
	for _, c := range []struct{ text, want string }{
		{edit("grpc.json", `"1s",`, `"1s"`), "Line 10: a comma"},
		{edit("grpc.json", `"maxAttempts": 4,`, `"maxAttempts": 4`), "Line 8: a comma"},
		{edit("grpc.json", "  ]\n}", "  ]"), "Line 25: a comma"},
		{edit("istio.yaml", "      backoff", "     backoff"), "Line 22: the indentation"},
		{edit("istio.yaml", "      backoff", "        backoff"), "Line 22: a colon is out of place"},
		{edit("istio.yaml", "backoff: 50ms", "backoff 50ms"), "Line 22: a colon is missing"},
		{edit("istio.yaml", "50ms", `"50ms`), "Line 22: a quotation mark"},
		{edit("envoy.yaml", "&usual", ""), "Line 20: an alias"},
		{"retries:\n  attempts: three", "Line 2: attempts: Enter a whole number"},
		{"retries:\n  attempts: {{ .Values.retries }}", "Line 2: attempts: Replace this placeholder"},
		{"retries:\n  attempts: 3\n  perTryTimeout: 2", "Line 3: perTryTimeout: Add a unit"},
		{"\n" + strings.Replace(grpcBody, "3", "1", 1), "Line 2: maxAttempts: The least allowed is 2."},
		{"retryPolicy:\n  maxAttempts: 3", "Line 1: initialBackoff: This is missing"},
		{"hedgingPolicy:\n  maxAttempts: 3", "Line 1: hedgingPolicy: Hedging"},
		{"retry_back_off:\n  base_interval: 2s\n  max_interval: 1s", "Line 3: max_interval: max_interval cannot be below"},
		{"resilience4j.retry.instances.a:\n  baseConfig: gone", "Line 2: baseConfig: The config"},
		{"waitDuration: 1s\nenableRandomizedWait: true\nrandomizedWaitFactor: 1", "Line 3: randomizedWaitFactor: It has to be below 1"},
		{edit("worker.service", "RestartSec=2", "RestartSec=soon"), "Line 11: RestartSec: Enter a duration"},
		{edit("worker.service", "on-failure", "sometimes"), "Line 9: Restart:"},
		{"", "No retry settings"},
		{"kind: Deployment\nspec: {retries: 3}", "No retry settings"},
		{strings.Repeat("#", config.MaxSize+1), "That is over 1 MB"},
		{aliasBomb(), "Line 5: the aliases expand"},
		{"a: &a [*a]", "Line 1: the aliases expand"},
		{strings.Repeat("[", 300) + strings.Repeat("]", 300), "Line 1: the nesting is too deep"},
		{strings.Repeat("[", config.MaxSize), "Line 1: the nesting is too deep"},
		{strings.Repeat("- ", config.MaxSize/2), "Line 1: the nesting is too deep"},
	} {
		if _, _, err := config.Read(c.text, nil); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range samples {
		f.Add(sample(f, c.file))
	}
	f.Add(grpcBody)
	f.Fuzz(func(t *testing.T, text string) {
		_, all, err := config.Read(text, nil)
		if (err == nil) != (len(all) > 0) {
			t.Fatalf("%d policies with error %v", len(all), err)
		}
		for _, found := range all {
			library, settings := dialecttest.Parse(numbers(config.Found{Library: found.Library, Settings: found.Settings}))
			if errs := library.Resolve(settings, found.Call).Errors; errs != nil {
				t.Fatalf("%v was read but is rejected: %v", settings, errs)
			}
		}
	})
}

func BenchmarkReadLargest(b *testing.B) {
	const state = `"Step": {"Type": "Task", "Retry": [{"ErrorEquals": ["States.ALL"], "IntervalSeconds": 2, "MaxAttempts": 5}], "End": true},` + "\n"
	text := `{"States": {` + strings.Repeat(state, config.MaxSize/len(state)-1) + `}}`
	for b.Loop() {
		if _, _, err := config.Read(text, nil); err != nil {
			b.Fatal(err)
		}
	}
}
