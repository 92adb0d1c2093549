package config

import (
	"cmp"
	"strconv"
)

const resetHeaders = "rate_limited_retry_back_off"

// readEnvoy reads a route's retry policy, or a virtual host's once for each route that inherits it.
func readEnvoy(policy *node) []*entry {
	telling := []string{"numretries", "retryon", "pertrytimeout", "retrybackoff"}
	if !policy.is("retrypolicy", telling...) || !policy.hasAny(telling...) {
		return nil
	}
	var entries []*entry
	owner := policy.up()
	for _, route := range owner.get("routes").items() {
		if action := route.get("route"); action != nil && action.get("retry_policy") == nil {
			entries = append(entries, envoyEntry(policy, action))
		}
	}
	if entries == nil {
		entries = append(entries, envoyEntry(policy, owner))
	}
	return entries
}

func envoyEntry(policy, action *node) *entry {
	route := action.up()
	name := cmp.Or(route.get("name").scalar(), route.get("match", "prefix").scalar(), route.get("match", "path").scalar(),
		action.get("cluster").scalar(), action.get("name").scalar())
	e := newEntry("envoy", policy.line, route.up().get("name").scalar(), name)
	e.setEach(policy, "num_retries")
	e.setProtoDuration("base_interval", policy.get("retry_back_off", "base_interval"))
	e.setProtoDuration("max_interval", policy.get("retry_back_off", "max_interval"))
	e.setProtoDuration("timeout", action.get("timeout"))
	e.Call.Timeout = e.protoDuration(policy.get("per_try_timeout"))
	e.Settings[resetHeaders] = strconv.FormatBool(policy.get(resetHeaders) != nil)

	e.checkKeys(policy, "numretries retryon pertrytimeout pertryidletimeout retrybackoff ratelimitedretrybackoff retrypriority "+
		"retryhostpredicate retryoptionspredicates hostselectionretrymaxattempts retriablestatuscodes retriableheaders retriablerequestheaders")
	if backOff := policy.get("retry_back_off"); backOff != nil {
		e.checkKeys(backOff, "baseinterval maxinterval")
		if backOff.get("base_interval") == nil {
			e.fail(backOff, "Envoy requires a base_interval here.")
		}
	}
	if policy.get("retry_on") == nil {
		e.remark(policy, "without retry_on, Envoy retries only requests that carry an x-envoy-retry-on header.")
	}
	if action.get("timeout") == nil {
		e.remark(policy, "the route sets no timeout, so Envoy's default of 15 s applies.")
	}
	return e
}

func writeEnvoy(s *snippet) {
	s.add(
		`route:`,
		`  cluster: my-service`,
		`  timeout: `+protoSeconds(s.numberOrZero("timeout")),
		`  retry_policy:`,
		`    retry_on: 5xx,reset,connect-failure`,
		`    num_retries: `+s.plainOr("num_retries", "4294967295"),
	)
	s.addIf(s.call.Timeout > 0, `    per_try_timeout: `+protoSeconds(s.call.Timeout))
	s.add(
		`    retry_back_off:`,
		`      base_interval: `+protoSeconds(s.number("base_interval")),
		`      max_interval: `+protoSeconds(s.number("max_interval")),
	)
	s.addIf(s.word(resetHeaders) == "true",
		`    `+resetHeaders+`:`, `      reset_headers:`, `      - name: Retry-After`, `        format: SECONDS`)
}
