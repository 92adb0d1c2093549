package draft

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"backoffplanner/internal/units"
)

// Version is that of the link and draft formats.
const Version = 1

// MaxSize is the longest link or draft that is read, in bytes.
const MaxSize = 1 << 20

// saved lists the fields that have text, in the order of the form. Valid retries
// become attempts, and a policy with no text keeps one blank field.
func (d Draft) saved() []input {
	var inputs []input
	add := func(key string) {
		if d.has(key) {
			inputs = append(inputs, input{key, d.Text(key)})
		}
	}
	for _, prefix := range allPrefixes {
		if !d.HasPolicy(prefix) {
			continue
		}
		before := len(inputs)
		add(prefix + Lib)
		if library := d.library(prefix); library != nil {
			for _, param := range library.Params {
				add(prefix + LibPrefix + param.Name)
			}
		}
		for _, field := range policyFields[1:] {
			if attempts, ok := d.retriesAsAttempts(prefix, field.Key); !ok {
				add(prefix + field.Key)
			} else if !d.has(prefix + Attempts) {
				inputs = append(inputs, input{prefix + Attempts, attempts})
			}
		}
		if len(inputs) == before {
			inputs = append(inputs, input{prefix + Attempts, ""})
		}
		if prefix == Main {
			for _, field := range globalFields {
				add(field.Key)
			}
		}
	}
	for _, key := range d.UnknownKeys() {
		add(key)
	}
	return inputs
}

// retriesAsAttempts converts the retries field, unless it is wrong or disagrees.
func (d Draft) retriesAsAttempts(prefix, key string) (string, bool) {
	if key != Retries || !d.has(prefix+Retries) {
		return "", false
	}
	retries, err := lookUp(policyFields, Retries).parse(d.Text(prefix + Retries))
	attempts, _ := lookUp(policyFields, Attempts).parse(d.Text(prefix + Attempts))
	return countText(retries.Number + 1), err == nil && (!d.has(prefix+Attempts) || attempts.Number == retries.Number+1)
}

// Link is the URL fragment, without the #, that opens the draft.
func (d Draft) Link() string {
	var link strings.Builder
	link.WriteString("v=" + strconv.Itoa(Version))
	for _, in := range d.saved() {
		text := escape(in.text)
		if field := d.field(in.key); field != nil && in.text != "" {
			if value, err := field.parse(in.text); err == nil {
				text = field.Spec.Plain(value)
			}
		}
		link.WriteString("&" + escape(in.key) + "=" + text)
	}
	return link.String()
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

// unescape leaves text as it is if its escapes are broken, as in "50%".
func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		text = plain
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

func splitLink(fragment string) []input {
	var inputs []input
	for pair := range strings.SplitSeq(strings.TrimLeft(fragment, "#?"), "&") {
		if key, text, ok := strings.Cut(strings.TrimPrefix(pair, "amp;"), "="); ok {
			inputs = append(inputs, input{unescape(key), unescape(text)})
		}
	}
	return inputs
}

// ParseLink reads a URL fragment. One with no inputs gives the example.
func ParseLink(fragment string) (Draft, error) {
	if len(fragment) > MaxSize {
		return Draft{}, units.Problem("It is longer than 1 MB.")
	}
	var inputs []input
	for _, in := range splitLink(fragment) {
		if units.Clean(in.key) != "v" {
			inputs = append(inputs, in)
		} else if err := checkVersion(in.text); err != nil {
			return Draft{}, err
		}
	}
	d, err := fromInputs(inputs)
	if err != nil {
		return Draft{}, err
	}
	if rest := d.without(func(key string) bool { return key == ViewKey || d.field(key) == nil }); len(rest.inputs) == 0 {
		return Example().With(d.inputs).withViewExample(), nil
	}
	return d, nil
}

func checkVersion(text string) error {
	switch version, err := strconv.ParseFloat(strings.TrimSpace(text), 64); {
	case version == Version:
		return nil
	case err == nil && version > Version:
		return units.Problem("It is in format version " + units.Plain(version) + ", from a newer Backoff Planner; this one reads version " + strconv.Itoa(Version) + ". Reload to update.")
	}
	return units.Problem(units.Quote(text) + " is not a format version.")
}

// String writes changes in the manner of a link.
func (c Changes) String() string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(c)) {
		pairs = append(pairs, escape(key)+"="+escape(c[key]))
	}
	return strings.Join(pairs, "&")
}

// ParseChanges reads what Changes.String wrote.
func ParseChanges(text string) Changes {
	changes := Changes{}
	for _, in := range splitLink(text) {
		changes[in.key] = in.text
	}
	return changes
}
