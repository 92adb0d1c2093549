package config

import (
	"encoding/json"
	"errors"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// parse reads YAML documents, or JSON, or a piece cut from the middle of either.
func parse(lines []string, pace backoff.Pace) ([]*node, error) {
	first := slices.IndexFunc(lines, hasContent)
	if first < 0 {
		return nil, nil
	}
	last := len(lines) - 1
	for !hasContent(lines[last]) {
		last--
	}
	lines = slices.Clone(lines[:last+1])
	lines[last] = strings.TrimSuffix(lines[last], ",")
	for i, line := range lines {
		lines[i] = withoutJSONEscapes(line)
	}

	documents, failure := decode(lines, pace)
	if failure != nil {
		mended, isJSON := mendFragment(lines, first)
		var second *syntaxError
		if documents, second = decode(mended, pace); second != nil && isJSON {
			return nil, second.explain(mended, pace)
		} else if second != nil {
			return nil, failure.explain(lines, pace)
		}
	}
	return buildTrees(documents)
}

// withoutJSONEscapes spells out the two escapes of JSON that the parser refuses:
// the slash, and the pair of surrogates for a character such as an emoji.
func withoutJSONEscapes(line string) string {
	var plain strings.Builder
	for {
		before, escape, found := strings.Cut(line, `\`)
		plain.WriteString(before)
		if !found {
			return plain.String()
		}
		const pairLength = len(`ud83d\ude80`)
		var pair string
		switch {
		case strings.HasPrefix(escape, "/"):
			line = escape
		case len(escape) >= pairLength && strings.EqualFold(escape[:2], "ud") && escape[5] == '\\' &&
			json.Unmarshal([]byte(`"\`+escape[:pairLength]+`"`), &pair) == nil:
			plain.WriteString(pair)
			line = escape[pairLength:]
		default:
			end := min(1, len(escape))
			plain.WriteString(`\` + escape[:end])
			line = escape[end:]
		}
	}
}

// mendFragment restores what cutting a piece out loses: the brackets around
// JSON members, or the indentation of the first line of YAML.
func mendFragment(lines []string, first int) (mended []string, isJSON bool) {
	mended = slices.Clone(lines)
	start := strings.TrimLeft(lines[first], " ")
	switch start[0] {
	case '"':
		mended[first] = "{" + start
		return append(mended, "}"), true
	case '{', '[':
		mended[first] = "[" + start
		return append(mended, "]"), true
	}
	indent := leastIndent(lines[first+1:])
	if start[0] == '-' && !slices.ContainsFunc(lines[first+1:], func(line string) bool { return hasContent(line) && line[indent] == '-' }) {
		indent = max(0, indent-len("- "))
	}
	mended[first] = strings.Repeat(" ", indent) + start
	return mended, false
}

func decode(lines []string, pace backoff.Pace) ([]*yaml.Node, *syntaxError) {
	input := &lineReader{lines: lines, pace: pace}
	decoder := yaml.NewDecoder(input)
	var documents []*yaml.Node
	for {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, &syntaxError{err.Error(), input.started}
		}
		documents = append(documents, document)
	}
}

// lineReader hands out no more than a line at a time, to learn how far the parser got.
type lineReader struct {
	lines   []string
	pace    backoff.Pace
	started int
	rest    string
	fresh   int // bytes handed out since the depth was checked
}

func (r *lineReader) Read(p []byte) (int, error) {
	if r.rest == "" {
		if r.started == len(r.lines) {
			return 0, io.EOF
		}
		r.rest = r.lines[r.started] + "\n"
		r.started++
	}
	const checkEvery = 256
	n := copy(p[:min(len(p), checkEvery)], r.rest)
	r.rest = r.rest[n:]
	if r.fresh += n; r.fresh >= checkEvery {
		r.pace.Report(float64(r.started) / float64(len(r.lines)))
		if r.fresh = 0; recursedTooFar() {
			return 0, units.Problem("max depth")
		}
	}
	return n, nil
}

// recursedTooFar says whether the calling parser is far beyond maxDepth. Left
// alone it goes on to 10,000 levels, which overflows a browser's stack.
func recursedTooFar() bool {
	const framesPerLevel = 4
	return runtime.Callers(framesPerLevel*maxDepth, make([]uintptr, 1)) > 0
}

type syntaxError struct {
	message   string
	linesRead int
}

// causes puts the parser's commoner complaints in plain words.
var causes = []struct{ complaint, cause string }{
	{"max depth", tooDeep},
	{"',' or '}'", "a comma, a quotation mark or a closing } is missing or out of place."},
	{"',' or ']'", "a comma, a quotation mark or a closing ] is missing or out of place."},
	{"end of stream", "a quotation mark is never closed."},
	{"node content", "a value is missing, or a bracket is never closed."},
	{"mapping values", "a colon is out of place. Check the indentation, and for a missing colon on the line above."},
	{"expected ':'", "a colon is missing after the key."},
	{"expected key", "the indentation does not match the lines above, or something follows a finished value."},
	{"'-' indicator", "the indentation does not match the list above."},
	{"unknown anchor", "an alias names an anchor that is not in the text. Paste that part too."},
}

func (e *syntaxError) explain(lines []string, pace backoff.Pace) error {
	complaint := strings.TrimPrefix(e.message, "yaml: ")
	line := e.linesRead
	if where, rest, ok := strings.Cut(complaint, ": "); ok && strings.HasPrefix(where, "line ") {
		line, _ = strconv.Atoi(strings.TrimPrefix(where, "line "))
		complaint = rest
	}
	if !strings.Contains(complaint, "end of stream") && !strings.Contains(complaint, "max depth") {
		line = e.faultyLine(lines, pace)
	}
	for _, known := range causes {
		if strings.Contains(complaint, known.complaint) {
			return units.Problem(atLine(line, known.cause))
		}
	}
	return units.Problem(atLine(line, "this is not valid JSON or YAML (", complaint, ")."))
}

// faultyLine is the first line by which the text already fails in this way. The
// parser's own number is that of the enclosing block, and it reads a little ahead.
func (e *syntaxError) faultyLine(lines []string, pace backoff.Pace) int {
	const mostLinesParsed = 20_000
	line := e.linesRead
	for budget := mostLinesParsed - line; line > 1 && budget > 0; budget -= max(line, len(lines[line-1])/10) {
		if hasContent(lines[line-1]) {
			if _, shorter := decode(lines[:line-1], pace); shorter == nil || shorter.message != e.message {
				break
			}
		}
		line--
	}
	return line
}
