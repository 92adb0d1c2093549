package draft

import (
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

// Edit sets one field as a user does, with whatever else follows from that.
func (d Draft) Edit(key, text string) Draft {
	prefix, name := splitKey(key)
	switch name {
	case Lib:
		if library, ok := dialect.Find(text); ok {
			return d.withLibrary(prefix, library, library.Example())
		}
		return d.AsCustom(prefix)
	case ViewKey, Scenario, Goal:
		return d.opening(key, text)
	case Growth:
		if text == "list" { // the list gives the count
			d = d.without(func(k string) bool { return k == prefix+Attempts && d.IsExample(k) })
		}
	}
	return d.With(Changes{key: text})
}

// withLibrary replaces a policy with a library's, keeping the user's own timeout
// and Retry-After. The opening example's leftovers go.
func (d Draft) withLibrary(prefix string, library *dialect.Library, settings dialect.Settings) Draft {
	changes := Changes{prefix + Lib: library.ID}
	for name, text := range settings {
		changes[prefix+LibPrefix+name] = text
	}
	return d.without(func(key string) bool {
		if _, name := splitKey(key); inScope(key, prefix) {
			return d.IsExample(key) || name != Timeout && name != RetryAfter
		}
		return prefix == Main && (key == Find || key == Deadline && d.IsExample(key))
	}).With(changes)
}

// WithConfig makes the main policy the one read from a config. A deadline of 0 leaves the user's own.
func (d Draft) WithConfig(library *dialect.Library, settings dialect.Settings, call dialect.Call, deadline float64) Draft {
	changes := Changes{Timeout: ""}
	if call.Attempts > 0 {
		changes[Attempts] = countText(backoff.Count(call.Attempts))
	}
	if call.Timeout > 0 {
		changes[Timeout] = units.PlainDuration(call.Timeout)
	} else if library.TimeoutName == "" { // an assumption is the user's, not the config's
		delete(changes, Timeout)
	}
	if deadline > 0 {
		changes[Deadline] = units.PlainDuration(deadline)
	}
	return d.withLibrary(Main, library, settings).With(changes)
}

// AsCustom carries a library's policy over into custom fields.
func (d Draft) AsCustom(prefix string) Draft {
	form := d.PolicyForm(prefix)
	if len(form.Errors()) > 0 {
		return d.withoutPolicy(prefix).suggest(Example().policyAs(Main, prefix))
	}
	return d.withoutPolicy(prefix).With(keysOf(form.Policy, prefix))
}

func (d Draft) withoutPolicy(prefix string) Draft {
	return d.without(func(key string) bool { return inScope(key, prefix) || prefix == Main && key == Find })
}

// policyAs gives a policy's fields under another prefix.
func (d Draft) policyAs(from, to string) Changes {
	changes := Changes{}
	for key, text := range d.inputs {
		if inScope(key, from) {
			changes[to+strings.TrimPrefix(key, from)] = text
		}
	}
	return changes
}

// copying replaces a policy with one of the source's, example marks included.
func (d Draft) copying(source Draft, from, to string) Draft {
	d = d.withoutPolicy(to)
	for key, text := range source.policyAs(from, to) {
		if d.inputs[key] = text; source.IsExample(from + strings.TrimPrefix(key, to)) {
			d.examples[key] = true
		}
	}
	return d
}

// Pin keeps a copy of the main policy to compare with.
func (d Draft) Pin() Draft {
	pinned := d.copying(d, Main, Pinned)
	for key := range d.policyAs(Main, Pinned) {
		delete(pinned.examples, key)
	}
	return pinned
}

// Swap exchanges the main and the pinned policy.
func (d Draft) Swap() Draft {
	return d.copying(d, Pinned, Main).copying(d.Pin(), Pinned, Pinned)
}

// Unpin drops the pinned policy.
func (d Draft) Unpin() Draft { return d.withoutPolicy(Pinned) }

// AddLayer puts an example loop inside the others, if there is room.
func (d Draft) AddLayer() Draft {
	layers := d.Layers()
	if len(layers) == MaxLayers {
		return d
	}
	prefix := layerPrefixes[len(layers)]
	return d.withLayers(layers).suggest(Changes{prefix + Attempts: "3", prefix + Initial: "25ms", prefix + Timeout: "100ms"})
}

// RemoveLayer drops an inner loop and closes the gap.
func (d Draft) RemoveLayer(prefix string) Draft {
	d = d.withoutPolicy(prefix)
	return d.withLayers(d.Layers())
}

// withLayers numbers the given layers from the outermost.
func (d Draft) withLayers(layers []string) Draft {
	out := d
	for i, prefix := range layerPrefixes[1:] {
		if out = out.withoutPolicy(prefix); i+1 < len(layers) {
			out = out.copying(d, layers[i+1], prefix)
		}
	}
	return out
}

// IsLibraryKey reports whether editing the key replaces a whole policy.
func IsLibraryKey(key string) bool {
	_, name := splitKey(key)
	return name == Lib
}
