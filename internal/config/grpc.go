package config

import "cmp"

func readGRPC(policy *node) []*entry {
	if policy.name == "hedgingpolicy" {
		e := newEntry("grpc", policy.line)
		e.fail(policy, "Hedging sends attempts side by side, which cannot be planned here. Paste a retryPolicy.")
		return []*entry{e}
	}
	telling := []string{"initialbackoff", "maxbackoff", "backoffmultiplier", "retryablestatuscodes"}
	if !policy.is("retrypolicy", telling...) || !policy.hasAny(append(telling, "maxattempts")...) {
		return nil
	}
	method := policy.up()
	e := newEntry("grpc", policy.line, listed(method.get("name").items(), grpcMethodName))
	e.setEach(policy, "maxAttempts", "backoffMultiplier")
	e.setProtoDuration("initialBackoff", policy.get("initialBackoff"))
	e.setProtoDuration("maxBackoff", policy.get("maxBackoff"))
	e.Deadline = e.protoDuration(method.get("timeout"))
	e.checkKeys(policy, "maxattempts initialbackoff maxbackoff backoffmultiplier retryablestatuscodes")
	if len(policy.get("retryableStatusCodes").items()) == 0 {
		e.remark(policy, "gRPC refuses a retryPolicy with no retryableStatusCodes. List at least one, such as UNAVAILABLE.")
	}
	if throttling := method.up().get("retryThrottling"); throttling != nil {
		e.remark(throttling, "retryThrottling can withhold retries. That depends on other traffic and is not counted.")
	}
	return []*entry{e}
}

func grpcMethodName(name *node) string {
	if service := name.get("service").scalar(); service != "" {
		return service + "/" + cmp.Or(name.get("method").scalar(), "*")
	}
	return "all methods"
}

func writeGRPC(s *snippet) {
	s.add(`{`, `  "methodConfig": [`, `    {`, `      "name": [{}],`)
	s.addIf(s.deadline > 0, `      "timeout": "`+protoSeconds(s.deadline)+`",`)
	s.add(
		`      "retryPolicy": {`,
		`        "maxAttempts": `+s.plain("maxAttempts")+`,`,
		`        "initialBackoff": "`+protoSeconds(s.number("initialBackoff"))+`",`,
		`        "maxBackoff": "`+protoSeconds(s.number("maxBackoff"))+`",`,
		`        "backoffMultiplier": `+s.plain("backoffMultiplier")+`,`,
		`        "retryableStatusCodes": ["UNAVAILABLE"]`,
		`      }`, `    }`, `  ]`, `}`,
	)
}
