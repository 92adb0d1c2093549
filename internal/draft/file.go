package draft

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"backoffplanner/internal/units"
)

const fileFormat = "backoff-planner"

// MaxNameLength is the most characters in a draft's name.
const MaxNameLength = 200

// ErrTooLarge refuses a file over MaxSize.
const ErrTooLarge = units.Problem("It is over 1 MB, the most that a draft can be.")

// File is a draft with its name, as stored and downloaded.
type File struct {
	Name  string
	Draft Draft
}

// JSON writes the file, with the text as typed.
func (f File) JSON() string {
	var lines []string
	for _, in := range f.Draft.saved() {
		lines = append(lines, "    "+quote(in.key)+": "+quote(in.text))
	}
	return "{\n" +
		`  "format": ` + quote(fileFormat) + ",\n" +
		`  "version": ` + strconv.Itoa(Version) + ",\n" +
		`  "name": ` + quote(f.Name) + ",\n" +
		`  "inputs": {` + "\n" + strings.Join(lines, ",\n") + "\n  }\n}\n"
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)                               //nolint:errchkjson // a string always encodes
	return strings.ReplaceAll(string(quoted), "\uFFFD", `\ufffd`) // see ParseFile
}

// ParseFile reads a draft's JSON, which may have been edited by hand.
func ParseFile(text string) (File, error) {
	text = strings.TrimPrefix(text, "\uFEFF")
	switch {
	case len(text) > MaxSize:
		return File{}, ErrTooLarge
	case strings.TrimSpace(text) == "":
		return File{}, units.Problem("It is empty.")
	}
	if !json.Valid([]byte(text)) {
		text = withoutHandEdits(text)
	}
	var envelope struct{ Format, Version, Name, Inputs json.RawMessage }
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(text), &envelope); errors.As(err, &syntax) {
		return File{}, syntaxProblem(text, syntax)
	}
	if format, _ := scalar(envelope.Format); units.Clean(format) != fileFormat {
		return File{}, units.Problem(`It is not a draft: it lacks "format": "` + fileFormat + `".`)
	}
	if at := strings.IndexRune(text, '\uFFFD'); at >= 0 {
		return File{}, units.Problem("Line " + lineAt(text, at) + " has a character that is not UTF-8. Save the file as UTF-8.")
	}
	if version, _ := scalar(envelope.Version); envelope.Version != nil {
		if err := checkVersion(version); err != nil {
			return File{}, err
		}
	}
	name, _ := scalar(envelope.Name)
	if len([]rune(name)) > MaxNameLength {
		return File{}, units.Problem("Its name is over " + strconv.Itoa(MaxNameLength) + " characters.")
	}
	inputs, err := readInputs(envelope.Inputs)
	if err != nil {
		return File{}, err
	}
	d, err := fromInputs(inputs)
	return File{name, d}, err
}

func lineAt(text string, offset int) string {
	return strconv.Itoa(1 + strings.Count(text[:offset], "\n"))
}

// withoutHandEdits drops comments, code fences and trailing commas outside
// strings. Line numbers stay as they were.
func withoutHandEdits(text string) string {
	const keptString = `("(?:[^"\\\n]|\\.)*")|`
	text = regexp.MustCompile(keptString+"(?://|#|```).*").ReplaceAllString(text, "$1")
	return regexp.MustCompile(keptString+`,(\s*[}\]])`).ReplaceAllString(text, "$1$2")
}

func syntaxProblem(text string, err *json.SyntaxError) error {
	at, cause := min(max(int(err.Offset)-1, 0), len(text)), err.Error()
	if strings.IndexAny(text[at:], "“”‘’'") == 0 {
		cause = `use straight double quotes (")`
	}
	return units.Problem("Line " + lineAt(text, at) + " is not valid JSON: " + cause + ".")
}

// scalar is the text of a string, number, boolean or null.
func scalar(raw json.RawMessage) (text string, ok bool) {
	if len(raw) == 0 || raw[0] == '{' || raw[0] == '[' {
		return "", false
	}
	if json.Unmarshal(raw, &text) != nil {
		text = string(raw)
	}
	return text, true
}

// readInputs keeps repeated keys, which decoding into a map would hide.
func readInputs(object json.RawMessage) ([]input, error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('{') {
		return nil, units.Problem(`It needs "inputs": { … } with a value for each field.`)
	}
	var inputs []input
	for decoder.More() && len(inputs) <= maxInputs {
		token, _ := decoder.Token()
		key, _ := token.(string)
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return nil, err
		}
		text, ok := scalar(raw)
		var list []json.RawMessage
		if !ok && units.Clean(key[strings.LastIndex(key, ".")+1:]) == Waits && json.Unmarshal(raw, &list) == nil {
			text, ok = string(raw), true
		}
		if !ok {
			return nil, units.Problem("The input " + units.Quote(key) + " must be a string or a number.")
		}
		inputs = append(inputs, input{key, text})
	}
	return inputs, nil
}
