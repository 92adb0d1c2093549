package report

import (
	"strconv"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

// CSV lists the attempts, unrounded, up to backoff.MaxAttempts of them.
func CSV(t *plan.Timing, pace backoff.Pace) []byte {
	rows := min(t.Rows(), backoff.MaxAttempts)
	out := append(make([]byte, 0, 100+64*rows), "attempt,wait_min_ms,wait_mean_ms,wait_max_ms,start_min_ms,start_max_ms,finish_max_ms\n"...)
	for k := 1; k <= rows; k++ {
		row := t.Schedule.Row(k)
		out = strconv.AppendInt(out, int64(k), 10)
		for _, ms := range [...]float64{row.Wait.Min, row.Wait.Mean, row.Wait.Max, row.StartMin, row.StartMax, row.FinishMax} {
			out = units.AppendPlain(append(out, ','), ms)
		}
		if out = append(out, '\n'); k%64 == 0 {
			pace.Report(float64(k) / float64(rows))
		}
	}
	return out
}
