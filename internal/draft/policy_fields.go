package draft

import (
	"slices"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var (
	durationSpec = units.Spec{Kind: units.KindDuration, Bare: units.Millisecond}
	optionalSpec = units.Spec{Kind: units.KindDuration, Bare: units.Millisecond, Words: []units.Word{units.None()}}
	percentSpec  = units.Spec{Kind: units.KindPercent, Max: 1}
	shareSpec    = units.Spec{Kind: units.KindPercent, Max: 1e9}
	listSpec     = units.Spec{Kind: units.KindDurations, Bare: units.Millisecond}
)

// policyFields are the inputs of one policy, in the order of the form and the link.
var policyFields = []Field{
	libraryField(Field{Key: Lib, Label: "Library", anyLibrary: true}, option(custom, "Custom")),
	{
		Key: Attempts, Label: "Total attempts", Hint: "first call included",
		Spec: units.Spec{Kind: units.KindCount, Min: 1, Max: backoff.MaxAttempts, Words: []units.Word{units.Endless()}},
		set:  func(p *backoff.Policy, v units.Value) { p.Attempts = int(min(v.Number, backoff.Unlimited)) },
		get:  func(p *backoff.Policy) string { return countText(backoff.Count(p.Attempts)) },
	},
	{
		Key: Retries, Label: "Retries", Hint: "attempts − 1",
		Spec: units.Spec{Kind: units.KindCount, Max: backoff.MaxAttempts - 1, Words: []units.Word{units.Endless()}},
	},
	number(Field{
		Key: Initial, Label: "First delay", Spec: durationSpec, required: always,
		shown: func(s scope) bool { return s.growth != "list" || !s.grows() },
	}, func(p *backoff.Policy) *float64 { return &p.Initial }),
	number(Field{
		Key: Multiplier, Label: "Multiplier", Placeholder: "2", fallback: "2",
		Spec:  units.Spec{Kind: units.KindMultiplier, Positive: true, Max: backoff.MaxMultiplier},
		shown: func(s scope) bool { return s.growth == "exponential" && s.grows() },
	}, func(p *backoff.Policy) *float64 { return &p.Multiplier }),
	{
		Key: Waits, Label: "Waits", Hint: "such as 5s, 5m, 30m", Spec: listSpec, required: always,
		shown: func(s scope) bool { return s.growth == "list" && s.grows() },
		set:   func(p *backoff.Policy, v units.Value) { p.Waits = v.List },
		get:   func(p *backoff.Policy) string { return listSpec.Plain(units.Value{List: p.Waits}) },
	},
	number(Field{Key: Cap, Label: "Maximum delay", Placeholder: "none", Spec: optionalSpec},
		func(p *backoff.Policy) *float64 { return &p.Cap }),
	choice(Field{Key: Jitter, Label: "Jitter", set: setJitter, get: jitterName},
		option("none", "None").meaning("exactly the delay"),
		option("full", "Full").meaning("0 to the delay"),
		option("equal", "Equal").meaning("half to all of the delay"),
		option("proportional", "Proportional").meaning("the delay ± a share"),
		option("additive", "Additive").meaning("the delay plus extra"),
		option("decorrelated", "Decorrelated").meaning("up to 3 × the last wait"),
		rare("range", "Range").meaning("around the delay"),
		rare("curve", "Along a curve").meaning("long waits offset short ones")),
	{
		Key: "spread", Label: "Spread (±%)", Hint: "such as 20", Spec: percentSpec, required: always, shown: jitterIs("proportional"),
		set: func(p *backoff.Policy, v units.Value) { p.Jitter = backoff.ProportionalJitter(v.Number) },
		get: func(p *backoff.Policy) string { return units.Plain(100 * p.Jitter.Above) },
	},
	number(Field{Key: "below", Label: "Down to (−%)", Placeholder: "0", Spec: shareSpec, shown: jitterIs("range")},
		func(p *backoff.Policy) *float64 { return &p.Jitter.Below }),
	number(Field{Key: "above", Label: "Up to (+%)", Placeholder: "0", Spec: shareSpec, shown: jitterIs("range")},
		func(p *backoff.Policy) *float64 { return &p.Jitter.Above }),
	number(Field{
		Key: "extra", Label: "Extra, up to", Hint: "added at random", Spec: durationSpec,
		required: jitterIs("additive"), shown: jitterIs("additive", "range"),
	}, func(p *backoff.Policy) *float64 { return &p.Jitter.Extra }),
	number(Field{Key: Timeout, Label: "Timeout per attempt", Placeholder: "none", Spec: optionalSpec, anyLibrary: true},
		func(p *backoff.Policy) *float64 { return &p.Timeout }),

	enum(Field{Key: Growth, Label: "Growth", Place: More, shown: scope.grows}, func(p *backoff.Policy) *backoff.Growth { return &p.Growth },
		option("exponential", "Exponential"), option("linear", "Linear"), option("list", "List of waits"), rare("quartic", "Fourth power")),
	enum(Field{Key: "clamp", Label: "Apply the maximum", Place: More, shown: scope.grows}, func(p *backoff.Policy) *backoff.Clamp { return &p.Clamp },
		option("before", "Before jitter"), option("after", "After jitter"), rare("range", "To the range"), rare("snap", "Instead of jitter")),
	number(Field{Key: Limit, Label: "Loop’s time limit", Placeholder: "none", Hint: "ends the retries", Place: More, Spec: optionalSpec},
		func(p *backoff.Policy) *float64 { return &p.Limit }),
	enum(Field{Key: "stop", Label: "At the limit", Place: More}, func(p *backoff.Policy) *backoff.Stop { return &p.Stop },
		option("look-ahead", "Look ahead").meaning("never sleeps past it"),
		option("check-then-sleep", "Check, then sleep").meaning("last try can start after it"),
		option("interrupt", "Interrupt").meaning("cuts a sleep or a call"),
		option("trim", "Trim the wait").meaning("one last try at the limit"),
		rare("both-sides", "Check both sides").meaning("can waste a sleep"),
		rare("waits-only", "Count waits only").meaning("calls take no time on it")),
	number(Field{
		Key: RetryAfter, Label: "Server’s Retry-After", Placeholder: "none", Hint: "seconds, on every failure", Place: More, anyLibrary: true,
		Spec: units.Spec{Kind: units.KindDuration, Bare: units.Second, Words: []units.Word{units.None()}},
	}, func(p *backoff.Policy) *float64 { return &p.RetryAfter }),

	number(Field{Key: "retry-after-slack", Label: "Retry-After adds at most", Place: Trait, Spec: optionalSpec},
		func(p *backoff.Policy) *float64 { return &p.RetryAfterSlack }),
	number(Field{Key: "floor", Label: "Minimum delay", Place: Trait, Spec: optionalSpec},
		func(p *backoff.Policy) *float64 { return &p.Floor }),
	number(Field{Key: "extra-step", Label: "Extra per retry", Place: Trait, Spec: optionalSpec, shown: jitterIs("range")},
		func(p *backoff.Policy) *float64 { return &p.Jitter.ExtraPerRetry }),
	enum(Field{Key: "first", Label: "First wait", Place: Trait}, func(p *backoff.Policy) *backoff.First { return &p.First },
		option("normal", "Like the others"), option("zero", "None"), option("exact", "No jitter"), option("uncapped", "No maximum")),
	number(Field{Key: "whole", Label: "Round waits to", Place: Trait, Spec: optionalSpec},
		func(p *backoff.Policy) *float64 { return &p.Quantum }),
	enum(Field{Key: "rounding", Label: "Rounding", Place: Trait}, func(p *backoff.Policy) *backoff.Rounding { return &p.Rounding },
		option("down", "Down"), option("nearest", "To the nearest"), option("each-step", "Down at each step")),
	flag(waitFirst, "Wait before the first call", func(p *backoff.Policy) *bool { return &p.WaitsFirst }),
	flag("stepped", "Jitter grows in steps", func(p *backoff.Policy) *bool { return &p.Jitter.Stepped }),
	flag("sorted", "Shortest wait first", func(p *backoff.Policy) *bool { return &p.Jitter.Sorted }),
	flag("cap-ends", "Maximum ends the loop", func(p *backoff.Policy) *bool { return &p.CapEnds }),
	flag("before-limit", "Start only before the limit", func(p *backoff.Policy) *bool { return &p.LimitExclusive }),
}

// grows reports whether the jitter is drawn around a growth curve.
func (s scope) grows() bool { return s.jitter != "decorrelated" && s.jitter != "curve" }

func jitterIs(names ...string) func(scope) bool {
	return func(s scope) bool { return slices.Contains(names, s.jitter) }
}
