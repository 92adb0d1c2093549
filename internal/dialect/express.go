package dialect

import (
	"maps"
	"strconv"

	"backoffplanner/internal/backoff"
)

// Express returns the settings that come nearest to p. The library accepts
// them, and resolving them shows what, if anything, it could not express.
func (l *Library) Express(p backoff.Policy) (Settings, Call) {
	f := newFit(l, p)
	l.adapt(f)
	f.fillRoles()

	call := Call{Timeout: l.NearestTimeout(p.Timeout), RetryAfter: p.RetryAfter}
	if l.TakesAttempts {
		call.Attempts = attemptCount(f.attempts)
	}
	effective := l.Resolve(f.settings, call).Values
	maps.DeleteFunc(f.settings, func(name, text string) bool {
		_, used := effective[name]
		return !used || text == ""
	})
	return f.settings, call
}

// NearestTimeout is the timeout per attempt, closest to the given one, that the library accepts.
func (l *Library) NearestTimeout(timeout float64) float64 {
	if l.timeout == nil || timeout == 0 {
		return timeout
	}
	return l.timeout.nearest(timeout).Number
}

// fillRoles sets each parameter with a role, unless adapt has dealt with it.
func (f *fit) fillRoles() {
	byRole := map[Role]float64{
		RoleCount: f.attempts, RoleInitial: f.initial, RoleMultiplier: f.multiplier, RoleCap: f.capSetting(), RoleLimit: f.limit,
	}
	for i := range f.library.Params {
		param := &f.library.Params[i]
		if _, done := f.settings[param.Name]; !done && param.Role != RoleNone {
			f.set(param.Name, byRole[param.Role]-param.uncounted)
		}
	}
}

// capSetting is the source's cap where that bites. Elsewhere it is one that
// stays out of the way, or holds back a library that can only double.
func (f *fit) capSetting() float64 {
	param, top := f.library.paramFor(RoleCap), f.top()
	if param == nil {
		return endless
	}
	if f.capsDraws {
		top = f.longest
	}
	_, optional := param.endlessWord()
	onlyDoubles := f.library.paramFor(RoleMultiplier) == nil
	switch {
	case f.capBites:
		return f.cap
	case f.cap == endless && !optional, onlyDoubles && f.multiplier < 2 && f.waits > 1:
		return top
	}
	return max(f.cap, top)
}

func (f *fit) set(name string, number float64) {
	param := f.library.Param(name)
	f.settings[name] = param.Spec.Plain(param.nearest(number))
}

func (f *fit) choose(name, word string)      { f.settings[name] = word }
func (f *fit) toggle(name string, isOn bool) { f.choose(name, strconv.FormatBool(isOn)) }
func (f *fit) omit(name string)              { f.settings[name] = "" }

// fullJitter adapts a fit to a library that always draws from [0, d].
func fullJitter(f *fit) { f.drawFrom(0, 1) }
