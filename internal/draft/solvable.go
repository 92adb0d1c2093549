package draft

import (
	"maps"
	"slices"
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

// Vary returns the policy with one numeric field at another value, or false if
// the library refuses that value.
func (f *PolicyForm) Vary(key string, x float64) (backoff.Policy, bool) {
	entry, value := f.Entry(key), units.Value{Number: x}
	if f.Library == nil {
		p := f.Policy
		entry.set(&p, value)
		return p, true
	}
	settings, call := f.Settings, f.Call
	switch key {
	case Attempts:
		call.Attempts = int(x)
	case Timeout:
		call.Timeout = x
	default:
		settings = maps.Clone(settings)
		settings[strings.TrimPrefix(key, LibPrefix)] = entry.Spec.Plain(value)
	}
	result := f.Library.Resolve(settings, call)
	return result.Policy, len(result.Errors) == 0
}

// roles maps the textbook keys to the parts that library parameters play.
var roles = map[string]dialect.Role{
	Attempts: dialect.RoleCount, Initial: dialect.RoleInitial, Multiplier: dialect.RoleMultiplier, Cap: dialect.RoleCap,
}

// KeyFor is the key of the field that plays a textbook key's part, or "" if none does.
func (f *PolicyForm) KeyFor(key string) string {
	if f.Entry(key) != nil {
		return key
	}
	if role, ok := roles[key]; ok && f.Library != nil {
		if i := slices.IndexFunc(f.Library.Params, func(p dialect.Param) bool { return p.Role == role }); i >= 0 {
			return LibPrefix + f.Library.Params[i].Name
		}
	}
	return ""
}

// Solvable lists the fields that the solver can find.
func (f *PolicyForm) Solvable() []Option {
	var options []Option
	for _, entry := range f.Form {
		_, textbook := roles[entry.Key]
		if textbook || entry.Key == Timeout || strings.HasPrefix(entry.Key, LibPrefix) && entry.Options == nil {
			options = append(options, option(entry.Key, entry.Label))
		}
	}
	return options
}
