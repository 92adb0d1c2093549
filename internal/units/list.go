package units

import (
	"strconv"
	"strings"
)

// readDurations reads a list. A comma, semicolon or line end always separates;
// so does a space, unless the entry reads as one duration.
func readDurations(text string, bare float64) ([]float64, error) {
	var list []float64
	isSeparator := func(r rune) bool { return strings.ContainsRune(",;\n，；、", r) }
	for entry := range strings.FieldsFuncSeq(strings.Trim(strings.TrimSpace(text), "[]()"), isSeparator) {
		durations, err := readEntry(Clean(entry), bare)
		if err != nil {
			return nil, Problem("Entry " + strconv.Itoa(len(list)+1) + ": " + err.Error())
		}
		if list = append(list, durations...); len(list) > MaxListLength {
			return nil, Problem("A list holds up to " + Grouped(MaxListLength) + " waits.")
		}
	}
	if len(list) == 0 {
		return nil, Problem("Enter waits separated by commas, such as 5s, 5m, 30m.")
	}
	return list, nil
}

func readEntry(entry string, bare float64) ([]float64, error) {
	entry = strings.Trim(entry, `"'`)
	words := strings.Fields(entry)
	whole, wholeErr := ReadDuration(entry, bare)
	onlyDigits := strings.Trim(entry, "0123456789 ") == ""
	if wholeErr == nil && !onlyDigits {
		return []float64{whole}, nil
	}
	durations := make([]float64, len(words))
	for i, word := range words {
		var err error
		if durations[i], err = ReadDuration(word, bare); err != nil {
			return nil, err
		}
	}
	if wholeErr == nil && len(words) > 1 {
		return nil, Problem(Quote(entry) + " could be one wait or several. Separate waits with commas.")
	}
	return durations, nil
}

func joinDurations(list []float64, write func(float64) string, separator string) string {
	texts := make([]string, len(list))
	for i, ms := range list {
		texts[i] = strings.ReplaceAll(write(ms), ",", "") // in a list a comma only separates
	}
	return strings.Join(texts, separator)
}
