package report

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/plan"
)

var scheduleHead = []string{"Attempt", "Wait before", "Total wait", "Earliest start", "Latest start", "Latest finish"}

func scheduleTable(t *plan.Timing) *Table {
	caption := "Each attempt"
	if t.Endless() {
		caption = "The first " + attemptsText(t.Rows())
	}
	return &Table{Caption: caption, Head: scheduleHead, Rows: t.Rows(), Paged: true, Row: func(i int, exact bool) []Cell {
		row, format := t.Schedule.Row(i+1), timeFormat(exact)
		wait, slept, finish := rangeCell(row.Wait, format), rangeCell(row.Slept, format).with(""), text(format(row.FinishMax))
		if i == 0 && !t.Policy.WaitsFirst {
			wait, slept = blank(), blank()
		}
		if row.Capped && wait.Detail != "" {
			wait.Detail += ", capped"
		} else if row.Capped {
			wait.Detail = "capped"
		}
		if t.Deadline > 0 && backoff.Above(row.FinishMax, t.Deadline) {
			finish.Detail = "past deadline"
		}
		return []Cell{text(ordinal(i + 1)), wait, slept, text(format(row.StartMin)), text(format(row.StartMax)), finish}
	}}
}

func rangeCell(r backoff.Range, format func(float64) string) Cell {
	if r.Min == r.Max {
		return text(format(r.Max))
	}
	return Cell{Text: format(r.Min) + " – " + format(r.Max), Detail: "average " + format(r.Mean)}
}
