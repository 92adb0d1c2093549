package config

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// profileKey identifies a named group of resilience4j properties.
type profileKey struct {
	module string // "retry" or "timelimiter"
	shared bool   // under configs, and not under instances
	name   string
}

// profiles holds the groups of one document, each as a mapping of its properties.
type profiles struct {
	byKey   map[profileKey]*node
	retries []profileKey // in the order of the text
	under   *profiles    // the first document, which a later one overrides
	suffix  string       // tells a later document's labels apart
}

func isResilience4jProperty(line string) bool {
	key, _, assigns := strings.Cut(line, "=")
	return assigns && strings.HasPrefix(strings.ToLower(key), "resilience4j.") && !strings.Contains(key, ":")
}

func collectProfiles(documents []*node) []*profiles {
	all := make([]*profiles, len(documents))
	for i, document := range documents {
		all[i] = &profiles{byKey: map[profileKey]*node{}}
		if i > 0 {
			all[i].under, all[i].suffix = all[0], " (document "+strconv.Itoa(i+1)+")"
		}
		all[i].collect(document, nil)
	}
	return all
}

// collect looks under n, which path leads to, in any mix of nested and dotted keys.
func (p *profiles) collect(n *node, path []string) {
	if len(path) <= 1 && n.hasAny("waitduration", "enableexponentialbackoff", "enablerandomizedwait") { // pasted without its wrapper
		path = []string{"instances", n.key}
	}
	for _, member := range n.members() {
		path := slices.Concat(path, strings.Split(member.key, "."))
		at := slices.IndexFunc(path, func(key string) bool { return slices.Contains([]string{"instances", "backends", "configs"}, fold(key)) })
		const deepestGroup = 4
		switch {
		case at < 0 && len(path) > deepestGroup:
		case at < 0 || len(path) < at+3:
			p.collect(member, path)
		case at > 0:
			p.add(profileKey{fold(path[at-1]), fold(path[at]) == "configs", path[at+1]}, path[at+2], member)
		case knownRetryProperty(path[2]):
			p.add(profileKey{"retry", fold(path[0]) == "configs", path[1]}, path[2], member)
		}
	}
}

func knownRetryProperty(key string) bool {
	return slices.Contains(strings.Fields(retryProperties), fold(key))
}

func (p *profiles) add(key profileKey, property string, value *node) {
	if p.byKey[key] == nil {
		p.byKey[key] = &node{kind: yaml.MappingNode, line: value.line}
		if key.module == "retry" {
			p.retries = append(p.retries, key)
		}
	}
	property, _, _ = strings.Cut(property, "[")
	member := *value
	member.key, member.name = property, fold(property)
	p.byKey[key].children = append(p.byKey[key].children, &member)
}

// find returns a group's properties, or nil.
func (p *profiles) find(key profileKey) *node {
	own := p.byKey[key]
	if p.under == nil || p.under.byKey[key] == nil {
		return own
	}
	if own == nil {
		return p.under.byKey[key]
	}
	own.inherit(p.under.byKey[key].children)
	return own
}

// lineage lists a group and the configs that it builds on, nearest first.
func (p *profiles) lineage(e *entry, key profileKey) (keys []profileKey, groups []*node) {
	const longest = 20
	for !slices.Contains(keys, key) && len(keys) < longest {
		group := p.find(key)
		keys, groups = append(keys, key), append(groups, group)
		key.shared, key.name = true, "default"
		if base := group.get("baseConfig"); base != nil {
			if key.name = base.text; p.find(key) == nil {
				e.fail(base, "The config that this names is not in the text. Paste the configs section too.")
			}
		}
	}
	return keys, groups
}

// inherited is the nearest value of a property in a lineage, or nil.
func inherited(groups []*node, property string) *node {
	for _, group := range groups {
		if value := group.get(property); value != nil {
			return value
		}
	}
	return nil
}
