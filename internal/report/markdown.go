package report

import (
	"strings"
	"unicode"
)

// markdown writes blocks. All text goes through escape, so none of it can become markup.
type markdown struct{ strings.Builder }

func escape(text string) string {
	var out strings.Builder
	runes := []rune(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		switch {
		case unicode.IsControl(r) || r == '\u2028' || r == '\u2029':
			r = ' '
		case r == '_' && inWord(i-1) && inWord(i+1):
		case strings.ContainsRune("\\`*_[]<>|#&~$@", r), r == ':' && strings.HasPrefix(string(runes[i:min(i+3, len(runes))]), "://"):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func (m *markdown) heading(level int, text string) {
	m.WriteString(strings.Repeat("#", level) + " " + escape(text) + "\n\n")
}

func (m *markdown) paragraph(text string) {
	if text != "" {
		m.WriteString(escape(text) + "\n\n")
	}
}

func (m *markdown) list(items []string) {
	for _, item := range items {
		m.WriteString("- " + escape(item) + "\n")
	}
	if len(items) > 0 {
		m.WriteString("\n")
	}
}

func (m *markdown) table(head []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	for i, row := range append([][]string{head}, rows...) {
		for _, cell := range row {
			m.WriteString("| " + escape(cell) + " ")
		}
		if m.WriteString("|\n"); i == 0 {
			m.WriteString(strings.Repeat("|---", len(head)) + "|\n")
		}
	}
	m.WriteString("\n")
}

// code takes generated text, which holds no backticks of the user's.
func (m *markdown) code(c *Code) {
	m.WriteString("````" + c.Language + "\n" + strings.TrimRight(c.Text, "\n") + "\n````\n\n")
}
