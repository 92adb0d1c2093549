package config

import (
	"cmp"
	"slices"

	"backoffplanner/internal/dialect"
)

// readIstio reads an HTTP route, which retries even with no retries block, or such a block alone.
func readIstio(n *node) []*entry {
	route, policy := n, n.get("retries")
	switch {
	case policy.hasAny("attempts", "pertrytimeout", "retryon"):
	case n.name == "http" && slices.ContainsFunc(n.get("route").items(), func(to *node) bool { return to.hasAny("destination") }):
	case n.parent == nil && n.hasAny("attempts"):
		route, policy = nil, n
	default:
		return nil
	}
	e := newEntry("istio", cmp.Or(policy, route).line, route.up().up().get("metadata", "name").scalar(), istioRouteName(route))
	e.setEach(policy, "attempts")
	e.setGoDuration("backoff", policy.get("backoff"))
	e.setGoDuration("timeout", route.get("timeout"))
	e.Call.Timeout = e.duration(policy.get("perTryTimeout"), 0)
	e.checkKeys(policy, "attempts pertrytimeout backoff retryon retryremotelocalities retryignoreprevioushosts")
	if policy == nil {
		e.remark(route, "this route has no retries block, so the mesh's default applies: 2 retries, unless that was changed.")
	} else if policy.get("attempts") == nil {
		e.Settings["attempts"] = "0"
		e.remark(policy, "a retries block with no attempts switches retries off.")
	}
	return []*entry{e}
}

func istioRouteName(route *node) string {
	return cmp.Or(
		route.get("name").scalar(),
		listed(route.get("match").items(), func(match *node) string {
			return cmp.Or(listed(match.get("uri").members(), (*node).scalar), listed(match.members(), func(n *node) string { return n.key }))
		}),
		listed(route.get("route").items(), func(to *node) string { return to.get("destination", "host").scalar() }),
	)
}

// restrictIstio drops the timeout per attempt where Istio refuses one.
func restrictIstio(settings dialect.Settings, call *dialect.Call, target *dialect.Library) {
	if target.Resolve(settings, *call).Values["attempts"].Number == 0 {
		call.Timeout = 0
	}
}

func writeIstio(s *snippet) {
	const defaultBackoff = 25
	retries := s.number("attempts") > 0
	s.add(
		`apiVersion: networking.istio.io/v1`, `kind: VirtualService`, `metadata:`, `  name: my-service`,
		`spec:`, `  hosts:`, `  - my-service`, `  http:`, `  - route:`, `    - destination:`, `        host: my-service`,
	)
	s.addIf(s.finite("timeout"), `    timeout: `+withUnit(s.number("timeout")))
	s.add(`    retries:`, `      attempts: `+s.plainOr("attempts", maxInt32))
	s.addIf(s.call.Timeout > 0, `      perTryTimeout: `+withUnit(s.call.Timeout))
	s.addIf(retries && s.number("backoff") != defaultBackoff, `      backoff: `+withUnit(s.number("backoff")))
	s.addIf(retries, `      retryOn: 5xx,reset,connect-failure`)
}
