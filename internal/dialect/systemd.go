package dialect

import (
	"math"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

var systemd = &Library{
	ID: "systemd", Name: "systemd", Language: platform, Version: "commit 000d658", Checked: ReadOnly,
	TakesAttempts: true, TimeoutName: "RuntimeMaxSec",
	Params: params(
		seconds("RestartSec", "first wait", "100ms").as(RoleInitial),
		newParam(units.KindCount, "RestartSteps", "steps from the first wait to the cap", "0").within(0, backoff.MaxAttempts),
		seconds("RestartMaxDelaySec", "cap", "infinity").orEndless("infinity").as(RoleCap),
		attempts("StartLimitBurst", "5").as(RoleNone),
		seconds("StartLimitIntervalSec", "period in which those starts are counted; 0 for no limit", "10s").orEndless("infinity"),
	),
	policy: systemdPolicy,
	adapt:  adaptSystemd,
}

func systemdPolicy(r *reading) backoff.Policy {
	p := r.constant(r.number("RestartSec"))
	steps, longest := r.number("RestartSteps"), r.number("RestartMaxDelaySec")
	if steps > 0 && p.Initial > 0 && p.Initial < longest && longest < endless {
		p.Multiplier, p.Cap = math.Pow(longest/p.Initial, 1/steps), longest
	} else {
		r.note(steps > 0 || longest < endless, NoteIgnored,
			"The waits grow only when RestartSteps and RestartSec are above 0 and RestartMaxDelaySec is above RestartSec.")
	}
	burst := int(r.number("StartLimitBurst"))
	if period := r.number("StartLimitIntervalSec"); burst == 0 || period == 0 || burst >= p.Attempts {
		return p
	} else if waits := backoff.NewSchedule(settle(p)).Total(burst).Max; waits > period {
		r.surprise(p.Attempts == backoff.Unlimited, "The waits are too long for the start limit ever to be hit, so the service restarts without end.")
	} else if r.call.Attempts > 0 || waits+float64(burst)*r.call.Timeout > period {
		r.surprise(true, "If the service fails at once, the start limit stops it after "+units.Plural(float64(burst), "start", "starts")+
			". Later attempts happen only if it runs for longer.")
	} else {
		p.Attempts = burst
		r.surprise(true, "The start limit stops the service after "+units.Plural(float64(burst), "start", "starts")+", unless it runs for a while each time.")
	}
	return p
}

func adaptSystemd(f *fit) {
	longest := min(f.cap, f.top(), units.MaxDuration)
	if f.flatten() || longest <= f.initial {
		f.omit("RestartMaxDelaySec")
	} else {
		f.set("RestartSteps", max(1, math.Round(math.Log(longest/f.initial)/math.Log(f.multiplier))))
		f.set("RestartMaxDelaySec", longest)
	}
	if f.attempts == endless {
		f.set("StartLimitIntervalSec", 0)
	} else {
		f.set("StartLimitBurst", f.attempts)
		f.set("StartLimitIntervalSec", endless)
	}
}
