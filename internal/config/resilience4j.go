package config

import (
	"slices"

	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

const retryProperties = "maxattempts waitduration baseconfig enableexponentialbackoff exponentialbackoffmultiplier " +
	"exponentialmaxwaitduration enablerandomizedwait randomizedwaitfactor intervalbifunction retryexceptions ignoreexceptions " +
	"retryexceptionpredicate resultpredicate consumeresultbeforeretryattempt eventconsumerbuffersize failaftermaxattempts"

// readResilience4j lists each retry instance, and each config that no instance builds on.
func readResilience4j(documents []*node) []*entry {
	var entries []*entry
	for _, p := range collectProfiles(documents) {
		builtOn := map[profileKey]bool{}
		for _, shared := range []bool{false, true} {
			for _, key := range p.retries {
				if key.shared != shared || builtOn[key] {
					continue
				}
				e := newEntry("resilience4j", p.find(key).line, key.name+p.suffix)
				keys, groups := p.lineage(e, key)
				for _, base := range keys {
					builtOn[base] = builtOn[base] || !shared
				}
				readRetryInstance(e, groups)
				readTimeLimiter(e, p, profileKey{"timelimiter", shared, key.name})
				entries = append(entries, e)
			}
		}
	}
	return entries
}

func readRetryInstance(e *entry, groups []*node) {
	e.set("maxAttempts", inherited(groups, "maxAttempts"))
	e.Settings["function"] = dialect.IntervalFunction(false, false)
	for _, group := range groups {
		e.checkKeys(group, retryProperties)
	}
	if custom := inherited(groups, "intervalBiFunction"); custom != nil {
		e.fail(custom, "The waits come from your own class, which cannot be read here.")
	}
	// The waits are built by the nearest group that has a waitDuration.
	builder := slices.IndexFunc(groups, func(group *node) bool { return group.hasAny("waitduration") })
	var used []*node
	if builder >= 0 {
		used = readIntervalFunction(e, groups[builder:])
	} else {
		builder = len(groups)
	}
	for _, property := range []string{"enableExponentialBackoff", "exponentialBackoffMultiplier", "exponentialMaxWaitDuration", "enableRandomizedWait", "randomizedWaitFactor"} {
		if n := inherited(groups[:builder], property); n != nil {
			e.remark(n, "resilience4j ignores ", n.key, " unless waitDuration is set beside it.")
		} else if n := inherited(groups, property); n != nil && !slices.Contains(used, n) {
			e.remark(n, "resilience4j ignores ", n.key, " here. ", whyIgnored[property])
		}
	}
}

var whyIgnored = map[string]string{
	"exponentialBackoffMultiplier": "It needs enableExponentialBackoff.",
	"exponentialMaxWaitDuration":   "It needs enableExponentialBackoff and exponentialBackoffMultiplier and, with enableRandomizedWait, also randomizedWaitFactor.",
	"randomizedWaitFactor":         "It is not inherited, and needs enableRandomizedWait and, with enableExponentialBackoff, also exponentialBackoffMultiplier.",
}

// readIntervalFunction sets the waits, and returns the properties that had a say.
func readIntervalFunction(e *entry, groups []*node) []*node {
	growth, randomness := inherited(groups, "enableExponentialBackoff"), inherited(groups, "enableRandomizedWait")
	grows, random := e.enabled(growth), e.enabled(randomness)
	e.Settings["function"] = dialect.IntervalFunction(grows, random)
	e.set("initialInterval", groups[0].get("waitDuration"))

	// Each value counts only if those before it in the factory's arguments are given too.
	used := []*node{growth, randomness}
	for _, argument := range []struct {
		taken bool
		name  string
		value *node
	}{
		{grows, "multiplier", inherited(groups, "exponentialBackoffMultiplier")},
		{random, "randomizationFactor", groups[0].get("randomizedWaitFactor")},
		{grows, "maxInterval", inherited(groups, "exponentialMaxWaitDuration")},
	} {
		if argument.taken && argument.value == nil {
			break
		} else if argument.taken {
			e.set(argument.name, argument.value)
			used = append(used, argument.value)
		}
	}
	if e.Settings["randomizationFactor"] == "1" {
		e.fail(e.sources["randomizationFactor"], "It has to be below 1.")
	}
	return used
}

func (e *entry) enabled(n *node) bool {
	if n == nil {
		return false
	}
	word := fold(e.scalar(n))
	on := slices.Contains([]string{"true", "yes", "on", "1"}, word)
	if !on && !slices.Contains([]string{"false", "no", "off", "0"}, word) {
		e.fail(n, "Write true or false.")
	}
	return on
}

func readTimeLimiter(e *entry, p *profiles, key profileKey) {
	if p.find(key) == nil {
		return
	}
	_, groups := p.lineage(e, key)
	if timeout := inherited(groups, "timeoutDuration"); timeout != nil {
		e.Call.Timeout = e.duration(timeout, units.Millisecond)
		e.remark(timeout, "the TimeLimiter of the same name is taken as the timeout of each attempt.")
	}
}

// restrictResilience4j keeps the jitter below 1, which properties refuse although code takes it.
func restrictResilience4j(settings dialect.Settings, call *dialect.Call, target *dialect.Library) {
	if target.Resolve(settings, *call).Values["randomizationFactor"].Number == 1 {
		settings["randomizationFactor"] = "0.99"
	}
}

func writeResilience4j(s *snippet) {
	const indent = "        "
	s.add(`resilience4j:`, `  retry:`, `    instances:`, `      myService:`,
		indent+`maxAttempts: `+s.plainOr("maxAttempts", maxInt32),
		indent+`waitDuration: `+withUnit(s.number("initialInterval")))
	s.addIf(s.finite("multiplier"),
		indent+`enableExponentialBackoff: true`, indent+`exponentialBackoffMultiplier: `+s.plain("multiplier"))
	s.addIf(s.finite("maxInterval"), indent+`exponentialMaxWaitDuration: `+withUnit(s.number("maxInterval")))
	s.addIf(s.finite("randomizationFactor"),
		indent+`enableRandomizedWait: true`, indent+`randomizedWaitFactor: `+s.plain("randomizationFactor"))
	s.addIf(s.call.Timeout > 0,
		`  # Applies to a method that has @TimeLimiter and returns a future.`,
		`  timelimiter:`, `    instances:`, `      myService:`, indent+`timeoutDuration: `+withUnit(s.call.Timeout))
}
