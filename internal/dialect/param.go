package dialect

import (
	"math"
	"slices"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// Param is one of a library's own parameters.
type Param struct {
	Name     string
	Help     string
	Spec     units.Spec
	Default  string // text that Spec reads; "" when there is none, or it depends on other values
	Role     Role
	Required bool
	Step     float64 // when above 0, only whole multiples of it are accepted

	uncounted float64 // attempts that a count leaves out: 1 if it counts retries
	zero      zeroMeaning
}

// Role is the part that a parameter plays in the textbook formula.
type Role int

// The roles. A library gives each to one parameter at most.
const (
	RoleNone Role = iota
	RoleCount
	RoleInitial
	RoleMultiplier
	RoleCap
	RoleLimit
)

type zeroMeaning int

const (
	zeroIsZero zeroMeaning = iota
	zeroIsEndless
	zeroIsDefault
)

const on, off = "true", "false"

// endless stands for no cap, no limit or no end to a count.
var endless = math.Inf(1)

// Read interprets text as a value of the parameter.
func (p *Param) Read(text string) (units.Value, error) {
	value, err := p.Spec.Read(text)
	if err == nil && p.Step > 0 && value.Word == "" && math.Mod(value.Number, p.Step) != 0 {
		err = units.Problem(p.Name + " takes whole multiples of " + units.Duration(p.Step) + ".")
	}
	return value, err
}

// nearest returns the accepted value that is closest to number.
func (p *Param) nearest(number float64) units.Value {
	if word, ok := p.endlessWord(); ok && number == endless {
		return units.Value{Number: endless, Word: word}
	}
	least, most, smallest := p.Spec.Min, p.Spec.Max, 0.001 // smallest stands in for a 0 that is not accepted
	if p.Spec.Kind == units.KindDuration {
		smallest = units.Millisecond
		step := max(p.Step, units.Nanosecond)
		number = math.Round(number/step) * step
		if most == 0 {
			most = units.MaxDuration
		}
	}
	if number <= 0 && (p.Spec.Positive || p.zero != zeroIsZero) {
		number = max(p.Step, smallest)
	}
	return units.Value{Number: units.Tidy(max(least, min(most, number)))}
}

func (p *Param) endlessWord() (string, bool) {
	at := slices.IndexFunc(p.Spec.Words, func(word units.Word) bool { return word.Number == endless })
	if at < 0 {
		return "", false
	}
	return p.Spec.Words[at].Name, true
}

func params(list ...*Param) []Param {
	values := make([]Param, len(list))
	for i, param := range list {
		values[i] = *param
	}
	return values
}

func newParam(kind units.Kind, name, help, fallback string) *Param {
	return &Param{Name: name, Help: help, Default: fallback, Spec: units.Spec{Kind: kind}}
}

func attempts(name, fallback string) *Param {
	return newParam(units.KindCount, name, "attempts, the first included", fallback).as(RoleCount).within(0, backoff.MaxAttempts)
}

func retries(name, fallback string) *Param {
	p := newParam(units.KindCount, name, "retries", fallback).as(RoleCount).within(0, backoff.MaxAttempts-1)
	p.uncounted = 1
	return p
}

func millis(name, help, fallback string) *Param {
	p := newParam(units.KindDuration, name, help, fallback)
	p.Spec.Bare = units.Millisecond
	return p
}

func seconds(name, help, fallback string) *Param {
	p := millis(name, help, fallback)
	p.Spec.Bare = units.Second
	return p
}

func multiplier(name, fallback string) *Param {
	return newParam(units.KindMultiplier, name, "multiplier", fallback).as(RoleMultiplier).within(0, backoff.MaxMultiplier)
}

func share(name, help, fallback string) *Param {
	return newParam(units.KindNumber, name, help, fallback).within(0, 1)
}

func choice(name, help, fallback string, names ...string) *Param {
	p := newParam(units.KindChoice, name, help, fallback)
	for _, name := range names {
		p.or(name, 0)
	}
	return p
}

func toggle(name, help, fallback string) *Param {
	return choice(name, help, fallback).or(off, 0, "no", "off", "0").or(on, 1, "yes", "on", "1")
}

func (p *Param) as(role Role) *Param {
	p.Role = role
	return p
}

func (p *Param) within(least, most float64) *Param {
	p.Spec.Min, p.Spec.Max = least, most
	return p
}

func (p *Param) atLeast(least float64) *Param { return p.within(least, p.Spec.Max) }

func (p *Param) positive() *Param {
	p.Spec.Positive = true
	return p
}

func (p *Param) required() *Param {
	p.Required = true
	return p
}

// whole accepts only whole numbers of the parameter's unit.
func (p *Param) whole() *Param {
	p.Step = p.Spec.Bare
	return p
}

func (p *Param) or(name string, number float64, aliases ...string) *Param {
	p.Spec.Words = append(p.Spec.Words, units.Word{Name: name, Aliases: aliases, Number: number})
	return p
}

// orEndless accepts the library's word for no end, and every common one.
func (p *Param) orEndless(name string) *Param {
	return p.or(name, endless, append(units.Endless().Aliases,
		"unlimited", "none", "null", "nil", "int.maxvalue", "integer.max_value", "math.maxint32")...)
}

// offAtZero marks a count, cap or limit that 0 switches off.
func (p *Param) offAtZero() *Param {
	p.zero = zeroIsEndless
	if p.Spec.Kind == units.KindCount {
		return p.orEndless("unlimited")
	}
	return p.orEndless("none")
}

// defaultAtZero marks a parameter whose 0 the library replaces with the default.
func (p *Param) defaultAtZero() *Param {
	p.zero = zeroIsDefault
	return p
}
