package config

import (
	"strings"

	"backoffplanner/internal/units"
)

func readRetrier(retrier *node) []*entry {
	telling := []string{"errorequals", "intervalseconds", "backoffrate", "maxdelayseconds", "jitterstrategy"}
	state := retrier.up()
	onlyCounts := retrier.hasAny("maxattempts") && state.get("Retry").items() != nil
	if !retrier.is("retry", telling...) || !retrier.hasAny(telling...) && !onlyCounts || retrier.hasAny("next") { // a catcher has Next
		return nil
	}
	name := ""
	if state != nil {
		name = state.key
	}
	e := newEntry("step-functions", retrier.line, name, listed(retrier.get("ErrorEquals").items(), (*node).scalar))
	e.setEach(retrier, "MaxAttempts", "IntervalSeconds", "BackoffRate", "MaxDelaySeconds", "JitterStrategy")
	e.checkKeys(retrier, "comment maxattempts "+strings.Join(telling, " "))

	timeout := state.get("TimeoutSeconds")
	if path := state.get("TimeoutSecondsPath"); path != nil || strings.HasPrefix(timeout.scalar(), "{%") {
		e.remark(state, "the timeout is worked out at run time, so it was not read.")
	} else {
		e.Call.Timeout = e.duration(timeout, units.Second)
	}
	if len(state.get("Retry").items()) > 1 {
		e.remark(retrier, "each retrier of a state keeps its own count, so a mix of errors can make more attempts than this one allows.")
	}
	for n := state; n != nil; n = n.up() {
		if machine := n.up(); n.name == "states" && machine.hasAny("timeoutseconds") {
			e.Deadline = e.duration(machine.get("TimeoutSeconds"), units.Second)
		}
	}
	return []*entry{e}
}

func writeRetrier(s *snippet) {
	s.add(`{`)
	s.addIf(s.call.Timeout > 0, `  "TimeoutSeconds": `+inSeconds(s.call.Timeout)+`,`)
	s.add(
		`  "Retry": [`, `    {`,
		`      "ErrorEquals": ["States.ALL"],`,
		`      "MaxAttempts": `+s.plainOr("MaxAttempts", "99999999")+`,`,
		`      "IntervalSeconds": `+s.seconds("IntervalSeconds")+`,`,
		`      "BackoffRate": `+s.plain("BackoffRate")+`,`,
	)
	s.addIf(s.finite("MaxDelaySeconds"), `      "MaxDelaySeconds": `+s.seconds("MaxDelaySeconds")+`,`)
	s.add(`      "JitterStrategy": "`+s.word("JitterStrategy")+`"`, `    }`, `  ]`, `}`)
}
