package config

import (
	"cmp"
	"slices"
	"strings"

	"backoffplanner/internal/units"
)

func isUnitLine(line string) bool {
	key, _, assigns := strings.Cut(line, "=")
	key = strings.ToLower(strings.TrimSpace(key))
	return key == "[service]" || key == "[unit]" ||
		assigns && slices.Contains([]string{"restart", "restartsec", "restartsteps", "restartmaxdelaysec", "startlimitburst", "startlimitintervalsec"}, key)
}

func readUnit(unit *node) []*entry {
	e := newEntry("systemd", 1, unit.get("Description").scalar())
	setting := func(keys ...string) *node { return unitSetting(e, unit, keys) }
	for _, name := range []string{"RestartSec", "RestartSteps", "RestartMaxDelaySec", "StartLimitBurst"} {
		e.set(name, setting(name))
	}
	e.set("StartLimitIntervalSec", setting("StartLimitIntervalSec", "StartLimitInterval"))

	timeout := setting("RuntimeMaxSec")
	if fold(unit.get("Type").scalar()) == "oneshot" {
		timeout = setting("TimeoutStartSec", "TimeoutSec")
	}
	if fold(timeout.scalar()) != "infinity" {
		e.Call.Timeout = e.duration(timeout, units.Second)
	}

	restart := setting("Restart")
	switch at := cmp.Or(restart, unit); {
	case restart == nil && unit.get("ExecStart") == nil:
		if len(e.Settings) == 0 && e.problem == nil {
			return nil
		}
		e.remark(at, "there is no Restart= here. The figures assume that the rest of the unit sets it.")
	case slices.Contains([]string{"always", "onfailure", "onabnormal", "onabort", "onwatchdog", "onsuccess"}, fold(restart.scalar())):
		e.Line = restart.line
	case restart == nil || fold(restart.text) == "no":
		e.Call.Attempts = 1
		e.remark(at, "the service is never restarted. Set Restart=on-failure.")
	default:
		e.fail(restart, units.Quote(restart.text)+" is not a choice here. Use on-failure, always or no, with no comment on the line.")
	}
	if random := setting("RestartRandomizedDelaySec"); random != nil {
		e.remark(random, "RestartRandomizedDelaySec adds to each wait, and is not counted.")
	}
	return []*entry{e}
}

// unitSetting is the last assignment that systemd heeds to any of the keys. An empty one resets it.
func unitSetting(e *entry, unit *node, keys []string) *node {
	for i, key := range keys {
		keys[i] = fold(key)
	}
	var last *node
	for _, n := range unit.members() {
		if !slices.Contains(keys, n.name) {
			continue
		}
		home := "Service"
		if n.name == "startlimitintervalsec" || strings.HasPrefix(n.name, "startlimit") && n.parent.name != "service" {
			home = "Unit"
		}
		if section := n.parent.name; section != "" && section != fold(home) {
			e.remark(n, "systemd ignores ", n.key, " in this section. Move it to [", home, "].")
		} else if last = n; n.text == "" {
			last = nil
		}
	}
	return last
}

func writeUnit(s *snippet) {
	period := "infinity"
	if s.finite("StartLimitIntervalSec") {
		period = withUnit(s.number("StartLimitIntervalSec"))
	}
	s.add(`[Unit]`, `StartLimitIntervalSec=`+period)
	s.addIf(s.number("StartLimitIntervalSec") > 0, `StartLimitBurst=`+s.plain("StartLimitBurst"))
	s.add(``, `[Service]`, `Restart=on-failure`, `RestartSec=`+withUnit(s.number("RestartSec")))
	s.addIf(s.number("RestartSteps") > 0 && s.finite("RestartMaxDelaySec"),
		`# The next two settings need systemd 254 or later.`,
		`RestartSteps=`+s.plain("RestartSteps"),
		`RestartMaxDelaySec=`+withUnit(s.number("RestartMaxDelaySec")))
	s.addIf(s.call.Timeout > 0, `# With Type=oneshot, use TimeoutStartSec instead.`, `RuntimeMaxSec=`+withUnit(s.call.Timeout))
}
