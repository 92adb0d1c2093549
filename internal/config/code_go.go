package config

import (
	"math"
	"slices"
	"strings"

	"backoffplanner/internal/units"
)

func goDuration(ms float64) string {
	switch {
	case ms == 0:
		return "0"
	case math.IsInf(ms, 1):
		return "math.MaxInt64"
	}
	for _, unit := range []struct {
		size float64
		name string
	}{{units.Hour, "Hour"}, {units.Minute, "Minute"}, {units.Second, "Second"}, {units.Millisecond, "Millisecond"}, {units.Microsecond, "Microsecond"}} {
		if count := units.Tidy(ms / unit.size); count == math.Trunc(count) {
			return units.Plain(count) + " * time." + unit.name
		}
	}
	return units.Plain(math.Round(ms/units.Nanosecond)) + " * time.Nanosecond"
}

// goArgument is goDuration as gofmt spaces it among other arguments.
func goArgument(ms float64) string { return strings.ReplaceAll(goDuration(ms), " ", "") }

func (s *snippet) goDuration(name string) string { return goDuration(s.number(name)) }

// addGoFields adds the "Name: value" lines of a literal, aligned as gofmt does.
func (s *snippet) addGoFields(indent string, namesAndValues ...string) {
	width := 0
	for field := range slices.Chunk(namesAndValues, 2) {
		width = max(width, len(field[0]))
	}
	for field := range slices.Chunk(namesAndValues, 2) {
		s.add(indent + field[0] + ": " + strings.Repeat(" ", width-len(field[0])) + field[1] + ",")
	}
}

// asGoFile puts a package clause and the imports before what has been written.
func (s *snippet) asGoFile(imports ...string) {
	body := s.lines
	s.lines = []string{`package retrypolicy`, ``, `import (`}
	for _, name := range []string{"context", "math", "time"} {
		s.addIf(slices.ContainsFunc(body, func(line string) bool { return strings.Contains(line, name+".") }), "\t\""+name+`"`)
	}
	s.addIf(len(s.lines) > 3, ``)
	for _, spec := range imports {
		s.add("\t" + spec)
	}
	s.add(`)`, ``)
	s.add(body...)
}

func (s *snippet) addCenkaltiWaits() {
	s.add(
		"\twaits := backoff.NewExponentialBackOff()",
		"\twaits.InitialInterval = "+s.goDuration("InitialInterval"),
		"\twaits.Multiplier = "+s.plain("Multiplier"),
		"\twaits.RandomizationFactor = "+s.plain("RandomizationFactor"),
		"\twaits.MaxInterval = "+s.goDuration("MaxInterval"),
	)
}

func writeCenkalti(s *snippet) {
	s.add(`func withRetry[T any](ctx context.Context, operation backoff.Operation[T]) (T, error) {`)
	s.addCenkaltiWaits()
	s.add("\treturn backoff.Retry(ctx, operation,", "\t\tbackoff.WithBackOff(waits),")
	s.addIf(s.finite("WithMaxTries"), "\t\tbackoff.WithMaxTries("+s.plain("WithMaxTries")+"), // attempts, the first included")
	s.add("\t\tbackoff.WithMaxElapsedTime("+goArgument(s.numberOrZero("WithMaxElapsedTime"))+"),", "\t)", `}`)
	s.asGoFile(`"github.com/cenkalti/backoff/v7"`)
}

func writeCenkaltiV4(s *snippet) {
	policy := "waits"
	if s.finite("WithMaxRetries") {
		policy = "backoff.WithMaxRetries(waits, " + s.plain("WithMaxRetries") + ")"
	}
	s.add(`func withRetry(ctx context.Context, operation backoff.Operation) error {`)
	s.addCenkaltiWaits()
	s.add(
		"\twaits.MaxElapsedTime = "+goDuration(s.numberOrZero("MaxElapsedTime")),
		"\treturn backoff.Retry(operation, backoff.WithContext("+policy+", ctx))", `}`,
	)
	s.asGoFile(`"github.com/cenkalti/backoff/v4"`)
}

func writeAWS(s *snippet) {
	retryer := "standard"
	if s.finite("AddWithMaxBackoffDelay") {
		retryer = "retry.AddWithMaxBackoffDelay(" + retryer + ", " + goArgument(s.number("AddWithMaxBackoffDelay")) + ")"
	}
	if !s.finite("MaxAttempts") {
		retryer = "retry.AddWithMaxAttempts(" + retryer + ", 0)"
	}
	s.add(
		`// applyRetryPolicy needs aws-sdk-go-v2 v1.48.0 or later.`,
		`func applyRetryPolicy(cfg *aws.Config) {`,
		"\tcfg.Retryer = func() aws.Retryer {",
		"\t\tstandard := retry.NewStandard(func(o *retry.StandardOptions) {",
	)
	s.addIf(s.finite("MaxAttempts"), "\t\t\to.MaxAttempts = "+s.plain("MaxAttempts"))
	s.addIf(s.finite("MaxBackoff"), "\t\t\to.MaxBackoff = "+s.goDuration("MaxBackoff"))
	s.addIf(s.finite("BaseDelay"), "\t\t\to.BaseDelay = "+s.goDuration("BaseDelay")+" // throttling errors always start from 1 s")
	s.add("\t\t})", "\t\treturn "+retryer, "\t}")
	imports := []string{`"github.com/aws/aws-sdk-go-v2/aws"`, `"github.com/aws/aws-sdk-go-v2/aws/retry"`}
	if s.call.Timeout > 0 {
		s.add("\tcfg.HTTPClient = awshttp.NewBuildableClient().WithTimeout(" + goDuration(s.call.Timeout) + ")")
		imports = append(imports, `awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"`)
	}
	s.add(`}`)
	s.asGoFile(imports...)
}

func writeKubernetes(s *snippet) {
	fields := []string{
		"Steps", s.plainOr("Steps", "math.MaxInt32"), "Duration", s.goDuration("Duration"), "Factor", s.plain("Factor"), "Jitter", s.plain("Jitter"),
	}
	if s.finite("Cap") {
		fields = append(fields, "Cap", s.goDuration("Cap"))
	}
	s.add(`func withRetry(ctx context.Context, condition wait.ConditionWithContextFunc) error {`, "\tbackoff := wait.Backoff{")
	s.addGoFields("\t\t", fields...)
	s.add("\t}")
	if s.word("function") == "Step" {
		s.add("\treturn backoff.DelayFunc().Until(ctx, true, true, condition)", `}`)
	} else {
		s.add("\treturn wait.ExponentialBackoffWithContext(ctx, backoff, condition)", `}`)
	}
	s.asGoFile(`"k8s.io/apimachinery/pkg/util/wait"`)
}

func writeTemporal(s *snippet) {
	var timeouts []string
	if s.call.Timeout > 0 {
		timeouts = append(timeouts, "StartToCloseTimeout", goDuration(s.call.Timeout))
	}
	if s.finite("ScheduleToCloseTimeout") {
		timeouts = append(timeouts, "ScheduleToCloseTimeout", s.goDuration("ScheduleToCloseTimeout"))
	}
	s.add(`var activityOptions = workflow.ActivityOptions{`)
	s.addIf(timeouts == nil, "\t// Add a StartToCloseTimeout: Temporal refuses an activity with no timeout.")
	s.addGoFields("\t", timeouts...)
	s.add("\tRetryPolicy: &temporal.RetryPolicy{")
	s.addGoFields("\t\t",
		"MaximumAttempts", s.plainOr("MaximumAttempts", "0"), "InitialInterval", s.goDuration("InitialInterval"),
		"BackoffCoefficient", s.plain("BackoffCoefficient"), "MaximumInterval", s.goDuration("MaximumInterval"))
	s.add("\t},", `}`)
	s.asGoFile(`"go.temporal.io/sdk/temporal"`, `"go.temporal.io/sdk/workflow"`)
}
