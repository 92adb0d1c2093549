package report

import (
	"strings"

	"backoffplanner/internal/config"
	"backoffplanner/internal/units"
)

// Reading says what was read from one policy in a pasted config.
type Reading struct{ Where, Values, Remarks string }

// NewReading words a policy that was found.
func NewReading(found *config.Found) Reading {
	var values []string
	for _, param := range found.Library.Params {
		if text, set := found.Settings[param.Name]; set {
			values = append(values, param.Name+" "+text)
		}
	}
	if found.Call.Attempts > 0 {
		values = append(values, attemptsText(found.Call.Attempts))
	}
	if found.Call.Timeout > 0 {
		values = append(values, "timeout per attempt "+units.PreciseDuration(found.Call.Timeout))
	}
	if found.Deadline > 0 {
		values = append(values, "deadline "+units.PreciseDuration(found.Deadline))
	}
	if len(values) == 0 {
		values = []string{"the library’s defaults"}
	}
	return Reading{found.Label + ", line " + ordinal(found.Line) + ":", strings.Join(values, ", "), strings.Join(found.Remarks, " ")}
}

// ReadingHeading introduces the policies found in a config, of which only so many are listed.
func ReadingHeading(format string, found, listed int) string {
	switch {
	case found == 0:
		return "Only the numbers are kept. The text is never stored or put in the link."
	case found == 1:
		return "Read as " + format + "."
	case found > listed:
		return "Read as " + format + ". These are the first " + ordinal(listed) + " of " + ordinal(found) + " policies; for a later one, paste only its part."
	}
	return "Read as " + format + ". Choose one of its " + ordinal(found) + " policies."
}
