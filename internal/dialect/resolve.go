package dialect

import (
	"cmp"
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// Result is what a library does with some settings. With Errors, the rest is empty.
type Result struct {
	Policy backoff.Policy
	Errors map[string]string // by Param.Name
	Notes  []Note
	// Values holds the parameters that have an effect, defaults included. An
	// endless count, cap or limit is +Inf, however the library spells it.
	Values map[string]units.Value
}

// Note is a remark on settings that the library accepts.
type Note struct{ Code, Text string }

// The codes of notes.
const (
	NoteSurprise    = "surprise"             // the library departs from the textbook here
	NoteChanged     = "changed"              // it silently uses another value
	NoteIgnored     = "ignored"              // an input has no effect
	NoteAssumed     = "assumed"              // a mode was left out and follows from the other values
	NoteUnreachable = "unreachable-attempts" // it makes fewer attempts than were asked for
)

// Resolve gives the policy that the library follows with these settings.
func (l *Library) Resolve(s Settings, c Call) Result {
	r := &reading{library: l, call: c, typed: map[string]units.Value{}}
	r.Values = map[string]units.Value{}
	r.readAll(s)
	if r.Errors == nil {
		r.Policy = settle(l.policy(r))
	}
	if r.Errors != nil {
		return Result{Errors: r.Errors}
	}
	r.Policy.Timeout = c.Timeout
	r.noteUnused()
	return r.Result
}

// reading is a Resolve under way. It records which inputs the definition asks
// for, since the others have no effect.
type reading struct {
	Result
	library  *Library
	call     Call
	typed    map[string]units.Value
	usedHint bool
}

func (r *reading) readAll(s Settings) {
	for i := range r.library.Params {
		param := &r.library.Params[i]
		text := strings.TrimSpace(s[param.Name])
		if text == "" {
			r.reject(param.Required, param.Name, "Enter "+param.Name+": it has no usable default.")
			continue
		}
		value, err := param.Read(text)
		if err != nil {
			r.reject(true, param.Name, err.Error())
		}
		r.typed[param.Name] = value
	}
}

func (r *reading) noteUnused() {
	for i := range r.library.Params {
		name := r.library.Params[i].Name
		if _, used := r.Values[name]; !used && r.given(name) {
			r.note(true, NoteIgnored, name+" has no effect with the other values entered.")
		}
	}
	if r.call.RetryAfter > 0 && !r.usedHint {
		r.note(true, NoteIgnored, "With these settings "+r.library.Name+" ignores a Retry-After, so the waits are its own.")
	}
}

func (r *reading) given(name string) bool {
	_, ok := r.typed[name]
	return ok
}

func (r *reading) value(name string) units.Value {
	if value, ok := r.Values[name]; ok {
		return value
	}
	param := r.library.Param(name)
	value, given := r.typed[name]
	replaced := given && value.Number == 0 && param.zero == zeroIsDefault
	if !given || replaced {
		value, _ = param.Spec.Read(param.Default) // no default reads as 0
	}
	r.note(replaced, NoteChanged, name+" of 0 is replaced by the default, "+param.Default+".")
	if value.Number == 0 && param.zero == zeroIsEndless {
		value = param.nearest(endless)
	}
	r.Values[name] = value
	return value
}

func (r *reading) number(name string) float64 { return r.value(name).Number }
func (r *reading) word(name string) string    { return r.value(name).Word }
func (r *reading) on(name string) bool        { return r.word(name) == on }

// numberOr reads a parameter whose default depends on other values.
func (r *reading) numberOr(name string, fallback float64) float64 {
	if !r.given(name) {
		r.Values[name] = units.Value{Number: fallback}
	}
	return r.number(name)
}

// mode reads a choice that, when left out, is the one implied by the other values.
func (r *reading) mode(name, implied string) string {
	if !r.given(name) {
		r.Values[name] = units.Value{Word: implied}
		usual := r.library.Param(name).Spec.Words[0].Name
		r.note(implied != usual, NoteAssumed, name+" is taken to be "+implied+", to suit the other values entered.")
	}
	return r.word(name)
}

// use reads a number that the library silently replaces with change(number).
func (r *reading) use(name string, change func(float64) float64) float64 {
	entered := r.number(name)
	used := change(entered)
	if used != entered {
		spec := r.library.Param(name).Spec
		r.note(true, NoteChanged, name+" of "+spec.Say(r.value(name))+" acts as "+spec.Say(units.Value{Number: used})+".")
	}
	return used
}

func atLeastOne(x float64) float64 { return max(1, x) }

func replaceZero(with float64) func(float64) float64 {
	return func(x float64) float64 { return cmp.Or(x, with) }
}

// hint is the server's delay, for a library that honours it.
func (r *reading) hint() float64 {
	r.usedHint = true
	return r.call.RetryAfter
}

// hintFrom is hint for a library that takes the delay from somewhere unusual.
func (r *reading) hintFrom(carrier string) float64 {
	r.surprise(r.call.RetryAfter > 0, "The server's delay counts only when it comes as "+carrier+", not as a Retry-After header.")
	return r.hint()
}

func (r *reading) note(applies bool, code, text string) {
	if applies {
		r.Notes = append(r.Notes, Note{code, text})
	}
}

func (r *reading) surprise(applies bool, text string) { r.note(applies, NoteSurprise, text) }

// countsRetries points out a count whose name says attempts.
func (r *reading) countsRetries(name string) {
	if n := r.number(name); n > 0 && n < endless {
		r.surprise(true, name+" counts retries, despite its name: "+units.Count(n)+" means "+units.Count(n+1)+" calls.")
	}
}

func (r *reading) reject(applies bool, name, text string) {
	if !applies {
		return
	}
	if r.Errors == nil {
		r.Errors = map[string]string{}
	}
	r.Errors[name] = text
}

// loop starts a policy with the library's count and exponential growth.
func (r *reading) loop(initial, multiplier, longest float64) backoff.Policy {
	p := backoff.Policy{Initial: initial, Multiplier: multiplier, Cap: longest, Limit: endless}
	if count := r.library.paramFor(RoleCount); count != nil {
		p.Attempts = attemptCount(r.number(count.Name) + count.uncounted)
	} else {
		p.Attempts = cmp.Or(r.call.Attempts, backoff.Unlimited)
	}
	return p
}

func (r *reading) constant(wait float64) backoff.Policy { return r.loop(wait, 1, endless) }

func (r *reading) linear(step float64) backoff.Policy {
	p := r.constant(step)
	p.Growth = backoff.Linear
	return p
}

// limit applies a time limit, if it is set. The model holds one at a time.
func (r *reading) limit(p *backoff.Policy, name string, stop backoff.Stop) {
	limit := r.number(name)
	if limit < endless {
		r.reject(p.Limit < endless, name, "Only one time limit can be planned at once. Clear this one or the other.")
		p.Limit, p.Stop = limit, stop
	}
}

// strictLimit applies a look-ahead limit that no attempt may start at.
func (r *reading) strictLimit(p *backoff.Policy, name string) {
	r.limit(p, name, backoff.LookAhead)
	p.LimitExclusive = r.number(name) < endless
}

func attemptCount(n float64) int { return int(max(1, min(n, backoff.Unlimited))) }

// settle turns a definition's literal caps and limits into the model's, where 0 means none.
func settle(p backoff.Policy) backoff.Policy {
	if p.Limit == 0 {
		p.Attempts = 1
	}
	if p.Limit == 0 || p.Limit == endless {
		p.Limit, p.Stop, p.LimitExclusive = 0, backoff.LookAhead, false
	}
	p.Cap = max(p.Cap, p.Floor)
	switch {
	case p.Cap == endless:
		p.Cap = 0
	case p.Cap == 0 && (p.First == backoff.FirstUncapped || p.First == backoff.FirstExact):
		p.Growth, p.Waits = backoff.List, []float64{p.Initial, 0}
	case p.Cap == 0:
		p.Initial, p.Jitter = 0, backoff.Jitter{}
	}
	if p.Jitter == (backoff.Jitter{}) {
		p.Clamp = backoff.ClampBefore
	}
	return p
}
