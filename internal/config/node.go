package config

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"backoffplanner/internal/units"
)

// node is a value in a configuration, with aliases and merges expanded.
type node struct {
	key      string // as written; an item of a list has the key of the list
	name     string // the key, folded
	text     string
	line     int
	kind     yaml.Kind
	parent   *node // the enclosing mapping
	children []*node
	byName   map[string]*node // made on the first look into a large mapping
}

const (
	maxDepth        = 200
	maxAliasedNodes = 100_000
	tooDeep         = "the nesting is too deep. Paste only the part with the retry settings."
)

// fold makes maxAttempts, max_attempts and max-attempts the same name.
func fold(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(key))
}

// get follows keys, in any spelling, to a value or nil. Of repeated keys the last counts.
func (n *node) get(keys ...string) *node {
	if n == nil || len(keys) == 0 {
		return n
	}
	return n.member(fold(keys[0])).get(keys[1:]...)
}

func (n *node) member(name string) *node {
	const large = 16
	members := n.members()
	if len(members) < large {
		for _, member := range slices.Backward(members) {
			if member.name == name {
				return member
			}
		}
		return nil
	}
	if n.byName == nil {
		n.byName = map[string]*node{}
		for _, member := range members {
			n.byName[member.name] = member
		}
	}
	return n.byName[name]
}

// hasAny says whether n has one of these folded names as a key.
func (n *node) hasAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return n.member(name) != nil })
}

func (n *node) members() []*node { return n.childrenOf(yaml.MappingNode) }
func (n *node) items() []*node   { return n.childrenOf(yaml.SequenceNode) }

func (n *node) childrenOf(kind yaml.Kind) []*node {
	if n == nil || n.kind != kind {
		return nil
	}
	return n.children
}

func (n *node) scalar() string {
	if n == nil {
		return ""
	}
	return n.text
}

// up is the enclosing mapping, or nil.
func (n *node) up() *node {
	if n == nil {
		return nil
	}
	return n.parent
}

// is says whether n stands under the given folded name, or was pasted alone and has one of the telling keys.
func (n *node) is(name string, telling ...string) bool {
	return n.name == name || n.parent == nil && n.hasAny(telling...)
}

func (n *node) eachMapping(visit func(*node)) {
	if n.kind == yaml.MappingNode {
		visit(n)
	}
	for _, child := range n.children {
		child.eachMapping(visit)
	}
}

// treeBuilder copies parsed documents, within a budget for what aliases add.
type treeBuilder struct {
	aliased int
	problem error
}

func buildTrees(documents []*yaml.Node) ([]*node, error) {
	var b treeBuilder
	trees := make([]*node, len(documents))
	for i, document := range documents {
		trees[i] = &node{line: document.Content[0].Line}
		b.fill(trees[i], document.Content[0], 0, nil)
	}
	return trees, b.problem
}

// fill copies from into n. Inside an alias, via is where the outermost one stands.
func (b *treeBuilder) fill(n *node, from *yaml.Node, depth int, via *yaml.Node) {
	if from.Kind == yaml.AliasNode {
		if via == nil {
			via = from
		}
		from = from.Alias
	}
	if via != nil {
		b.aliased++
	}
	switch {
	case b.problem != nil:
	case via != nil && (b.aliased > maxAliasedNodes || depth > maxDepth):
		b.problem = units.Problem(atLine(via.Line, "the aliases expand to too much text. Paste the retry settings without them."))
	case depth > maxDepth:
		b.problem = units.Problem(atLine(from.Line, tooDeep))
	case from.Kind == yaml.MappingNode:
		b.fillMapping(n, from, depth, via)
	default:
		n.kind, n.text = from.Kind, from.Value
		for _, item := range from.Content {
			child := &node{key: n.key, name: n.name, line: item.Line, parent: n.parent}
			n.children = append(n.children, child)
			b.fill(child, item, depth+1, via)
		}
	}
}

func (b *treeBuilder) fillMapping(n *node, from *yaml.Node, depth int, via *yaml.Node) {
	n.kind = yaml.MappingNode
	var merged []*node
	for pair := range slices.Chunk(from.Content, 2) {
		key, value := pair[0], pair[1]
		if value.Tag == "!!null" {
			continue
		}
		child := &node{key: key.Value, name: fold(key.Value), line: key.Line, parent: n}
		b.fill(child, value, depth+1, via)
		if key.Tag != "!!merge" {
			n.children = append(n.children, child)
			continue
		}
		merged = append(merged, child.members()...)
		for _, item := range child.items() {
			merged = append(merged, item.members()...)
		}
	}
	n.inherit(merged)
}

// inherit adds the members whose keys n does not have yet.
func (n *node) inherit(members []*node) {
	if len(members) == 0 {
		return
	}
	n.byName = nil
	taken := map[string]bool{}
	for _, child := range n.children {
		taken[child.name] = true
	}
	for _, member := range members {
		if !taken[member.name] {
			taken[member.name], member.parent = true, n
			n.children = append(n.children, member)
		}
	}
}

// assignments reads key=value lines, as in a unit or properties file, into one
// mapping. The parent of each value is named after its [Section].
func assignments(lines []string) *node {
	file, section := &node{kind: yaml.MappingNode, line: 1}, &node{}
	continued := false
	for i, line := range lines {
		line = strings.TrimSpace(line)
		key, value, assigns := strings.Cut(line, "=")
		switch {
		case strings.HasPrefix(line, "#") || strings.HasPrefix(line, ";"):
			continue
		case continued:
		case strings.HasPrefix(line, "["):
			section = &node{name: fold(strings.Trim(line, "[]"))}
		case assigns:
			key = strings.TrimSpace(key)
			file.children = append(file.children, &node{
				key: key, name: fold(key), text: strings.TrimSpace(value), line: i + 1, kind: yaml.ScalarNode, parent: section,
			})
		}
		continued = strings.HasSuffix(line, `\`)
	}
	return file
}
