package config

import (
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
)

// Source is a policy to be written, with the inputs that it came from.
type Source struct {
	Policy   backoff.Policy
	Library  *dialect.Library // nil for a custom policy
	Settings dialect.Settings
	Call     dialect.Call
	Deadline float64
}

// Written is configuration or code for one library.
type Written struct {
	Text string
	// Language is json, yaml, ini, go, python, javascript, csharp, or text for a list of parameters.
	Language string
	// Policy is what Text really does. A timeout that the library cannot
	// enforce stays in it, as an assumption.
	Policy backoff.Policy
	// Differences is empty exactly when Text gives the policy asked for.
	Differences []string
}

type writer struct {
	language string
	write    func(*snippet)
	// restrict, if set, changes what the library accepts but its file format does not.
	restrict func(dialect.Settings, *dialect.Call, *dialect.Library)
}

func writerFor(id string) writer {
	switch id {
	case "grpc", "grpc-1.68":
		return writer{"json", writeGRPC, nil}
	case "step-functions":
		return writer{"json", writeRetrier, nil}
	case "envoy":
		return writer{"yaml", writeEnvoy, nil}
	case "istio":
		return writer{"yaml", writeIstio, restrictIstio}
	case "resilience4j":
		return writer{"yaml", writeResilience4j, restrictResilience4j}
	case "systemd":
		return writer{"ini", writeUnit, nil}
	case "cenkalti":
		return writer{"go", writeCenkalti, nil}
	case "cenkalti-v4":
		return writer{"go", writeCenkaltiV4, nil}
	case "aws-go":
		return writer{"go", writeAWS, nil}
	case "k8s":
		return writer{"go", writeKubernetes, nil}
	case "temporal":
		return writer{"go", writeTemporal, nil}
	case "tenacity", "tenacity-random", "tenacity-jitter":
		return writer{"python", writeTenacity, nil}
	case "urllib3":
		return writer{"python", writeURLLib3, nil}
	case "p-retry":
		return writer{"javascript", writePRetry, nil}
	case "polly":
		return writer{"csharp", writePolly, nil}
	}
	return writer{"text", writeParameters, nil}
}

// Write gives the text that brings target nearest to a policy. A policy that
// came from target keeps its settings.
func Write(target *dialect.Library, from Source) Written {
	wanted := from.behaviour()
	settings, call := target.Express(wanted.policy)
	if from.Library == target {
		if !target.TakesAttempts || from.Call.Attempts == 0 { // else keep any settings that stand in for the count
			clear(settings)
		}
		for name, text := range from.Settings {
			if strings.TrimSpace(text) != "" {
				settings[name] = text
			}
		}
	}
	call.Attempts, call.RetryAfter = 0, wanted.hint // a text holds only the library's own settings
	w := writerFor(target.ID)
	if w.restrict != nil {
		w.restrict(settings, &call, target)
	}

	result := target.Resolve(settings, call)
	s := &snippet{library: target, values: result.Values, call: call, deadline: from.Deadline}
	w.write(s)
	written := Source{Policy: result.Policy, Library: target, Settings: settings, Call: call}
	return Written{
		Text: strings.Join(s.lines, "\n") + "\n", Language: w.language,
		Policy: result.Policy, Differences: differences(target, wanted, written.behaviour()),
	}
}

// behaviour is a policy's waits both without and with the server's hint.
type behaviour struct {
	policy      backoff.Policy // without the hint
	own, hinted *backoff.Schedule
	hint        float64
}

func (s Source) behaviour() behaviour {
	b := behaviour{policy: s.Policy, hinted: backoff.NewSchedule(s.Policy), hint: s.Policy.RetryAfter}
	b.policy.RetryAfter, b.policy.RetryAfterSlack = 0, 0
	if s.Library != nil && s.Call.RetryAfter > 0 { // the library may have rewritten its policy around the hint
		b.hint, s.Call.RetryAfter = s.Call.RetryAfter, 0
		b.policy = s.Library.Resolve(s.Settings, s.Call).Policy
	}
	if b.own = b.hinted; b.hint > 0 {
		b.own = backoff.NewSchedule(b.policy)
	}
	return b
}
