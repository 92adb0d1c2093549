package dialect

import "backoffplanner/internal/backoff"

// grpcMostAttempts is where a client cuts maxAttempts, unless a dial option raises it.
const grpcMostAttempts = 5

var (
	grpc    = grpcRetryPolicy("grpc", "gRPC retryPolicy", "grpc-go v1.86.0", backoff.ProportionalJitter(0.2))
	grpcOld = grpcRetryPolicy("grpc-1.68", "gRPC retryPolicy, grpc-go up to 1.68", "grpc-go v1.68.1", backoff.FullJitter())
)

func grpcRetryPolicy(id, name, version string, jitter backoff.Jitter) *Library {
	return &Library{
		ID: id, Name: name, Language: platform, Version: version,
		Params: params(
			attempts("maxAttempts", "").atLeast(2).required(),
			seconds("initialBackoff", "first wait", "").as(RoleInitial).positive().required(),
			multiplier("backoffMultiplier", "").positive().required(),
			seconds("maxBackoff", "cap, before jitter", "").as(RoleCap).positive().required(),
		),
		example: Settings{"maxAttempts": "4", "initialBackoff": "0.1s", "backoffMultiplier": "2", "maxBackoff": "1s"},
		policy: func(r *reading) backoff.Policy {
			p := r.loop(r.number("initialBackoff"), r.number("backoffMultiplier"), r.number("maxBackoff"))
			r.note(p.Attempts > grpcMostAttempts, NoteUnreachable,
				"gRPC silently cuts maxAttempts to 5, unless the client raises that ceiling (WithMaxCallAttempts in Go).")
			p.Attempts = min(p.Attempts, grpcMostAttempts)
			p.Jitter, p.RetryAfter = jitter, r.hintFrom("the grpc-retry-pushback-ms trailer")
			return p
		},
		adapt: func(f *fit) {
			f.attempts, f.waits = min(f.attempts, grpcMostAttempts), min(f.waits, grpcMostAttempts-1)
			f.drawFrom(1-jitter.Below, 1+jitter.Above)
		},
	}
}

var grpcConnect = &Library{
	ID: "grpc-connect", Name: "grpc-go connection backoff", Language: golang, Version: "v1.86.0",
	TakesAttempts: true,
	Params: params(
		millis("BaseDelay", "first wait", "1s").as(RoleInitial),
		multiplier("Multiplier", "1.6").positive(),
		share("Jitter", "jitter, ± this share", "0.2"),
		millis("MaxDelay", "cap, before jitter", "120s").as(RoleCap),
	),
	policy: func(r *reading) backoff.Policy {
		p := r.loop(r.number("BaseDelay"), r.number("Multiplier"), r.number("MaxDelay"))
		p.Jitter, p.First = backoff.ProportionalJitter(r.number("Jitter")), backoff.FirstExact
		if p.Initial >= p.Cap { // the multiplier is never applied
			p.Multiplier = max(1, p.Multiplier)
		}
		r.surprise(p.Jitter.Above > 0, "The first wait has no jitter, so clients that lost a server together all redial together.")
		r.surprise(r.call.Timeout > 0, "A dial may take 20 s (MinConnectTimeout) or the length of the coming wait, whichever is longer.")
		return p
	},
	adapt: func(f *fit) {
		f.set("Jitter", f.spread())
		f.capFirstWait()
	},
}
