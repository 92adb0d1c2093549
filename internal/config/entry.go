package config

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"backoffplanner/internal/dialect"
	"backoffplanner/internal/units"
)

// entry is a policy being read. It keeps the first problem that it meets.
type entry struct {
	Found
	sources map[string]*node // by parameter
	problem error
}

// foreverCount is the count from which a configuration is taken to mean "without end".
const foreverCount = 99_999_999

func newEntry(id string, line int, label ...string) *entry {
	const longestLabel = 120
	library, _ := dialect.Find(id)
	text := strings.Join(slices.DeleteFunc(label, func(part string) bool { return part == "" }), ": ")
	if len(text) > longestLabel {
		text = strings.ToValidUTF8(text[:longestLabel], "") + "…"
	}
	return &entry{
		Found:   Found{Label: cmp.Or(text, "line "+strconv.Itoa(line)), Line: line, Library: library, Settings: dialect.Settings{}},
		sources: map[string]*node{},
	}
}

func (e *entry) fail(n *node, cause string) {
	if e.problem == nil {
		e.problem = units.Problem(atLine(n.line, n.key, ": ", cause))
	}
}

func (e *entry) remark(n *node, sentence ...string) {
	e.Remarks = append(e.Remarks, atLine(n.line, sentence...))
}

// scalar is the text of a value that has to be written out.
func (e *entry) scalar(n *node) string {
	if n.kind != yaml.ScalarNode || strings.ContainsAny(n.text, "${}<") {
		e.fail(n, "Replace this placeholder or block with the value itself.")
	}
	return n.text
}

// set reads a parameter from n, unless n is nil.
func (e *entry) set(name string, n *node) {
	if n == nil {
		return
	}
	text := e.scalar(n)
	if count, err := strconv.ParseUint(text, 10, 64); err == nil && count >= foreverCount && e.Library.Param(name).Role == dialect.RoleCount {
		e.remark(n, n.key, " is so large that it is counted as unlimited.")
		text = "unlimited"
	}
	e.store(name, n, text)
}

func (e *entry) store(name string, n *node, text string) {
	param := e.Library.Param(name)
	value, err := param.Read(text)
	if err != nil {
		e.fail(n, err.Error())
		return
	}
	e.Settings[name], e.sources[name] = param.Spec.Plain(value), n
}

// setEach reads the parameters that stand in policy under their own names.
func (e *entry) setEach(policy *node, names ...string) {
	for _, name := range names {
		e.set(name, policy.get(name))
	}
}

// duration reads n, or gives 0 for nil. A bare of 0 asks for a unit.
func (e *entry) duration(n *node, bare float64) float64 {
	if n == nil {
		return 0
	}
	ms, err := units.ReadDuration(e.scalar(n), bare)
	if err != nil {
		e.fail(n, err.Error())
	}
	return ms
}

// protoDuration reads a protobuf duration, which is always in seconds.
func (e *entry) protoDuration(n *node) float64 {
	if n.hasAny("seconds", "nanos") {
		return e.duration(n.get("seconds"), units.Second) + e.duration(n.get("nanos"), units.Nanosecond)
	}
	ms := e.duration(n, 0)
	if n != nil && strings.TrimLeft(n.text, "0123456789.") != "s" {
		e.remark(n, "this format takes only seconds and would refuse ", units.Quote(n.text), ". Write ", protoSeconds(ms), ".")
	}
	return ms
}

func (e *entry) setProtoDuration(name string, n *node) {
	if n != nil {
		e.store(name, n, units.PlainDuration(e.protoDuration(n)))
	}
}

// setGoDuration reads a parameter that has to state its unit.
func (e *entry) setGoDuration(name string, n *node) {
	if n != nil {
		e.store(name, n, units.PlainDuration(e.duration(n, 0)))
	}
}

// checkKeys remarks on the keys of policy that are repeated, or are not among
// the known folded names, since either leaves a value silently unused.
func (e *entry) checkKeys(policy *node, known string) {
	const mostRemarks = 10
	names := strings.Fields(known)
	seen := make([]bool, len(names))
	for _, member := range policy.members() {
		switch at := slices.Index(names, member.name); {
		case len(e.Remarks) >= mostRemarks:
			return
		case at < 0:
			e.remark(member, units.Quote(member.key), " is not a setting known here, and was not read.")
		case seen[at]:
			e.remark(member, member.key, " is given again. The last value was read.")
		default:
			seen[at] = true
		}
	}
}

// check fails the entry if its library would reject it.
func (e *entry) check() {
	if e.problem != nil {
		return
	}
	rejected := e.Library.Resolve(e.Settings, e.Call).Errors
	for _, param := range e.Library.Params {
		if cause, ok := rejected[param.Name]; ok && e.sources[param.Name] == nil {
			e.fail(&node{line: e.Line, key: param.Name}, "This is missing, and it has no default.")
		} else if ok {
			e.fail(e.sources[param.Name], cause)
		}
	}
}

// listed joins the first few of some names for a label.
func listed(items []*node, name func(*node) string) string {
	const most = 3
	var names []string
	for _, item := range items[:min(most, len(items))] {
		names = append(names, name(item))
	}
	if len(items) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}
