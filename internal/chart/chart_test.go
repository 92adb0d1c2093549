package chart_test

import (
	"math"
	"strings"
	"testing"

	"backoffplanner/internal/chart"
	"backoffplanner/internal/units"
)

func labels(s chart.Scale) string {
	var all []string
	for _, tick := range s.Ticks {
		all = append(all, tick.Label)
	}
	return strings.Join(all, "|")
}

func TestTicksAreRoundInHumanUnits(t *testing.T) {
	for want, scale := range map[string]chart.Scale{
		"0 ms|1 ms|2 ms|3 ms|4 ms|5 ms":               chart.Time(0, 5),
		"0 ms|30 s|1 min|1 min 30 s|2 min|2 min 30 s": chart.Time(0, 170_000),
		"0 ms|5 d|10 d|15 d|20 d":                     chart.Time(0, 20*units.Day),
		"0 ms|20 y|40 y|60 y|80 y|100 y":              chart.Time(0, math.Inf(1)),
		"13 h 50 min|13 h 55 min|14 h":                chart.Time(49_600_000, 50_600_000),
		"0|50k|100k|150k":                             chart.Rising(147_500, 0, chart.Compact),
		"0|1|2":                                       chart.Rising(2, 1, chart.Compact),
	} {
		if got := labels(scale); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestShapesStayInsideAndVisible(t *testing.T) {
	c := chart.Chart{X: chart.Scale{End: 10}, Y: chart.Scale{Start: 10}}
	pen := c.Pen()
	pen.Box(10, 5, math.Inf(1), -1)
	c.Add("late", chart.Solid, pen)
	c.Add("nothing", chart.Solid, c.Pen())
	if len(c.Series) != 1 || c.Series[0].Path != "M994 500H1000V1000H994Z" {
		t.Errorf("got %v", c.Series)
	}
}
