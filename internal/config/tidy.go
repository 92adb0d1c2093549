package config

import (
	"strings"
	"unicode"
)

// tidy splits text into lines, without what editors and web pages add to it.
// Every line keeps its number.
func tidy(text string) []string {
	straighten := !strings.Contains(text, `"`)
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r >= ' ' && r < unicode.MaxASCII:
			return r
		case r == '\r':
			return '\n'
		case straighten && (r == '“' || r == '”' || r == '„'):
			return '"'
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Cf, r) || r == 0xFFFE || r == 0xFFFF:
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))

	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimLeft(line, " "), "```") {
			line = ""
		}
		lines[i] = strings.TrimRight(withoutSlashComment(line), " ")
	}
	margin := leastIndent(lines)
	for i, line := range lines {
		lines[i] = line[min(margin, indentOf(line)):]
	}
	return lines
}

// withoutSlashComment drops a // comment, as examples of JSON often have.
func withoutSlashComment(line string) string {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '\\':
			i++
		case line[i] == '"':
			quoted = !quoted
		case !quoted && strings.HasPrefix(line[i:], "//") && (i == 0 || line[i-1] == ' ' || line[i-1] == ','):
			return line[:i]
		}
	}
	return line
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func hasContent(line string) bool {
	indent := indentOf(line)
	return indent < len(line) && line[indent] != '#'
}

func leastIndent(lines []string) int {
	least := -1
	for _, line := range lines {
		if hasContent(line) && (least < 0 || indentOf(line) < least) {
			least = indentOf(line)
		}
	}
	return max(0, least)
}
