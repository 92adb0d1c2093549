package draft

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// These tie a field to its part of a policy, for reading and for writing.

func number(f Field, part func(*backoff.Policy) *float64) Field {
	f.set = func(p *backoff.Policy, v units.Value) { *part(p) = v.Number }
	f.get = func(p *backoff.Policy) string {
		if *part(p) == 0 && f.required == nil {
			return ""
		}
		return f.Spec.Plain(units.Value{Number: *part(p)})
	}
	return f
}

// enum takes the options in the order of the type's values.
func enum[T ~int](f Field, part func(*backoff.Policy) *T, options ...Option) Field {
	f.set = func(p *backoff.Policy, v units.Value) { *part(p) = T(v.Number) }
	f.get = func(p *backoff.Policy) string {
		if *part(p) == 0 {
			return ""
		}
		return options[*part(p)].Value
	}
	return choice(f, options...)
}

func flag(key, label string, part func(*backoff.Policy) *bool) Field {
	return choice(Field{
		Key: key, Label: label, Place: Trait,
		set: func(p *backoff.Policy, v units.Value) { *part(p) = v.Number == 1 },
		get: func(p *backoff.Policy) string {
			if *part(p) {
				return "yes"
			}
			return ""
		},
	}, option("no", "No"), option("yes", "Yes"))
}

// plainJitters are the kinds that need no further field.
var plainJitters = map[string]backoff.Jitter{
	"none": {}, "full": backoff.FullJitter(), "equal": backoff.EqualJitter(),
	"decorrelated": {Kind: backoff.Decorrelated}, "curve": {Kind: backoff.Curve},
}

func setJitter(p *backoff.Policy, v units.Value) { p.Jitter = plainJitters[v.Word] }

func jitterName(p *backoff.Policy) string {
	jitter := p.Jitter
	jitter.Stepped, jitter.Sorted = false, false
	for name, plain := range plainJitters {
		if jitter == plain {
			return name
		}
	}
	switch {
	case jitter == backoff.ProportionalJitter(jitter.Above) && jitter.Above <= 1:
		return "proportional"
	case jitter == backoff.AdditiveJitter(jitter.Extra):
		return "additive"
	}
	return "range"
}

// keysOf writes a policy as custom fields.
func keysOf(p backoff.Policy, prefix string) Changes {
	if p.Multiplier > backoff.MaxMultiplier && p.Cap > 0 { // too steep for its field, and so at the cap in a few steps
		for wait := p.Initial; wait > 0 && wait < p.Cap; wait *= p.Multiplier {
			p.Waits = append(p.Waits, wait)
		}
		p.Growth, p.Waits = backoff.List, append(p.Waits, p.Cap)
	}
	changes := Changes{}
	s := scope{jitter: jitterName(&p), growth: lookUp(policyFields, Growth).Options[p.Growth].Value}
	for i := range policyFields {
		field := &policyFields[i]
		if field.get == nil || field.shown != nil && !field.shown(s) {
			continue
		}
		if text := field.get(&p); text != "" {
			changes[prefix+field.Key] = text
		}
	}
	return changes
}
