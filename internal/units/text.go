// Package units reads durations, counts and percents as people type them, and
// writes them so that they can be typed back. Durations are milliseconds.
package units

import (
	"strings"
	"unicode"
)

// Clean lower-cases text, trims it, turns each run of Unicode spaces into one
// ASCII space, folds full-width forms and drops invisible formatting marks.
func Clean(text string) string {
	return strings.Join(strings.Fields(strings.Map(foldRune, text)), " ")
}

func foldRune(r rune) rune {
	const fullWidthOffset = '！' - '!'
	switch {
	case r < unicode.MaxASCII:
	case r >= '！' && r <= '～':
		r -= fullWidthOffset
	case r == '−' || r == '–':
		return '-'
	case r == '’':
		return '\''
	case r == 'µ' || r == 'μ' || r == 'Μ':
		return 'u'
	case unicode.Is(unicode.Cf, r):
		return -1
	}
	return unicode.ToLower(r)
}

// Quote puts a user's text in quotation marks for a message, shortened if long.
func Quote(text string) string {
	const longest = 40
	shown := 0
	for i := range text {
		if shown++; shown > longest {
			return "“" + text[:i] + "…”"
		}
	}
	return "“" + text + "”"
}

// Join lists words as prose: "a, b or c" for the conjunction "or".
func Join(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Problem is an error written as a sentence for the person who typed the text.
type Problem string

func (p Problem) Error() string { return string(p) }
