package dialect

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

const (
	awsThrottling = "throttling"
	awsCap        = 20 * units.Second
	awsNewRetries = "AWS_NEW_RETRIES_2026"
)

var awsGo = &Library{
	ID: "aws-go", Name: "AWS SDK for Go v2", Language: golang, Version: "v1.51.2",
	TimeoutName: "the HTTP client's Timeout",
	Params: params(
		awsGoAttempts(),
		millis("BaseDelay", "first wait, at most", "50ms").as(RoleInitial).defaultAtZero(),
		millis("MaxBackoff", "cap", "20s").as(RoleCap),
		awsErrorKind(),
		millis("AddWithMaxBackoffDelay", "cap, set by wrapping the retryer", ""),
	),
	policy: func(r *reading) backoff.Policy {
		var p backoff.Policy
		switch {
		case r.given("AddWithMaxBackoffDelay"):
			p = awsOldFormula(r, "AddWithMaxBackoffDelay")
			r.surprise(true, "AddWithMaxBackoffDelay brings back the formula of v1.47, whose first wait is up to 2 s.")
		case r.word("error_kind") == awsThrottling:
			p = r.loop(units.Second, 2, r.number("MaxBackoff"))
			r.surprise(true, "Throttling errors always start from 1 s, whatever BaseDelay says.")
		default:
			p = r.loop(r.number("BaseDelay"), 2, r.number("MaxBackoff"))
		}
		p.Jitter = backoff.FullJitter()
		awsHint(r, &p)
		return p
	},
	adapt: func(f *fit) {
		if f.source.Clamp == backoff.ClampSnap {
			f.set("AddWithMaxBackoffDelay", f.source.Cap)
		}
		fullJitter(f)
	},
}

var awsGoOld = &Library{
	ID: "aws-go-1.47", Name: "AWS SDK for Go v2, up to 1.47", Language: golang, Version: "v1.47.8",
	TimeoutName: "the HTTP client's Timeout",
	Params:      params(awsGoAttempts(), millis("MaxBackoff", "cap", "20s").as(RoleCap)),
	policy: func(r *reading) backoff.Policy {
		p := awsOldFormula(r, "MaxBackoff")
		r.surprise(p.Cap >= p.Initial, "The first wait is up to 2 s, and no setting changes that.")
		return p
	},
	adapt: fullJitter,
}

var botocore = &Library{
	ID: "botocore", Name: "botocore (boto3)", Language: python, Version: "1.43.107",
	TimeoutName: "connect_timeout plus read_timeout",
	Params: params(
		choice("mode", "retry mode", "legacy", "legacy", "standard", "adaptive"),
		attempts("total_max_attempts", "").atLeast(1),
		retries("max_attempts", "").as(RoleNone),
		choice("service", "the service called", "other").or("other", 0, "s3").or("dynamodb", 0),
		toggle(awsNewRetries, "the environment's switch for the new waits", off),
		awsErrorKind(),
	),
	policy: botocorePolicy,
	adapt:  adaptBotocore,
}

func botocorePolicy(r *reading) backoff.Policy {
	renewed, dynamo := r.on(awsNewRetries), r.word("service") == "dynamodb"
	implied := "legacy"
	if renewed {
		implied = "standard"
	}
	mode := r.mode("mode", implied)
	p := backoff.Policy{Attempts: 3, Initial: units.Second, Multiplier: 2, Cap: awsCap, Limit: endless, Jitter: backoff.FullJitter()}
	switch {
	case mode == "legacy" && dynamo:
		p.Attempts, p.Initial, p.Cap, p.Jitter = 10, 50, endless, backoff.Jitter{}
	case mode == "legacy":
		p.Attempts, p.Cap = 5, endless
	case renewed:
		base := 50.0
		if dynamo {
			p.Attempts, base = 4, 25
		}
		if r.word("error_kind") != awsThrottling {
			p.Initial = base
		}
		awsHint(r, &p)
	}
	if r.given("max_attempts") && !r.given("total_max_attempts") {
		p.Attempts = attemptCount(r.number("max_attempts") + 1)
		r.surprise(true, "In a Config object max_attempts counts retries. In the config file and AWS_MAX_ATTEMPTS it counts attempts, like total_max_attempts.")
	} else {
		p.Attempts = attemptCount(r.numberOr("total_max_attempts", float64(p.Attempts)))
	}
	r.surprise(mode == "legacy" && !r.given("mode"), "The default mode is still legacy, which has no cap and makes more attempts than standard.")
	r.surprise(mode == "adaptive", "Adaptive mode also holds calls back after throttling. That depends on other traffic and is not counted.")
	return p
}

func adaptBotocore(f *fit) {
	fullJitter(f)
	f.choose("mode", "standard")
	switch {
	case !f.jittered() && f.initial == 50:
		f.choose("mode", "legacy")
		f.choose("service", "dynamodb")
	case f.initial == 25:
		f.toggle(awsNewRetries, true)
		f.choose("service", "dynamodb")
	case f.initial < 250: // nearer in proportion to 50 ms than to 1 s
		f.toggle(awsNewRetries, true)
	case !f.capBites && f.top() > awsCap:
		f.choose("mode", "legacy")
	}
}

func awsGoAttempts() *Param {
	return attempts("MaxAttempts", "3").defaultAtZero().orEndless("unlimited")
}

func awsErrorKind() *Param {
	return choice("error_kind", "how the calls fail", "transient", "transient", awsThrottling)
}

func awsOldFormula(r *reading, capName string) backoff.Policy {
	p := r.loop(2*units.Second, 2, r.number(capName))
	p.Jitter, p.Clamp = backoff.FullJitter(), backoff.ClampSnap
	return p
}

func awsHint(r *reading, p *backoff.Policy) {
	if p.RetryAfter = r.hintFrom("x-amz-retry-after"); p.RetryAfter > 0 {
		p.RetryAfterSlack = 5 * units.Second
	}
}
