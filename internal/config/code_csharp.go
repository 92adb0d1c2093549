package config

import (
	"math"

	"backoffplanner/internal/units"
)

func timeSpan(ms float64) string {
	if ms > 0 && math.Mod(ms, units.Second) == 0 {
		return "TimeSpan.FromSeconds(" + inSeconds(ms) + ")"
	}
	return "TimeSpan.FromMilliseconds(" + units.Plain(ms) + ")"
}

func writePolly(s *snippet) {
	s.add(
		`using System;`, `using Polly;`, `using Polly.Retry;`, ``,
		`var pipeline = new ResiliencePipelineBuilder()`, `    .AddRetry(new RetryStrategyOptions`, `    {`,
		`        MaxRetryAttempts = `+s.plainOr("MaxRetryAttempts", "int.MaxValue")+`,`,
		`        Delay = `+timeSpan(s.number("Delay"))+`,`,
		`        BackoffType = DelayBackoffType.`+s.word("BackoffType")+`,`,
		`        UseJitter = `+s.word("UseJitter")+`,`,
	)
	s.addIf(s.finite("MaxDelay"), `        MaxDelay = `+timeSpan(s.number("MaxDelay"))+`,`)
	s.add(`    })`)
	s.addIf(s.call.Timeout > 0, `    .AddTimeout(`+timeSpan(s.call.Timeout)+`) // added after the retry, so it bounds each attempt`)
	s.add(`    .Build();`)
}
