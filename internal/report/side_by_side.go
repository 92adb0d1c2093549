package report

import (
	"math"
	"slices"
	"strings"

	"backoffplanner/internal/plan"
	"backoffplanner/internal/units"
)

// totals are the figures that tell two policies apart.
func totals(t *plan.Timing) []Figure {
	return slices.DeleteFunc(figures(t), func(f Figure) bool { return f.Name == "" })
}

// A column is one policy's figures, with the prefix that their names get.
type column struct {
	title, prefix string
	figures       []Figure
}

func (c *column) cell(name string) Cell {
	for _, figure := range c.figures {
		if figure.Name == name {
			return figure.with("").named(c.prefix + name)
		}
	}
	return blank()
}

// sideBySide pairs two policies' figures by name, with the change from one to the other.
func sideBySide(caption string, from, to column) *Table {
	var rows [][]Cell
	for i, figure := range slices.Concat(to.figures, from.figures) {
		before, after, change := from.cell(figure.Name), to.cell(figure.Name), blank()
		if before.Name != "" && after.Name != "" {
			change = differenceCell(before, after)
		}
		if i < len(to.figures) || after.Name == "" {
			rows = append(rows, []Cell{{Text: figure.Label, Detail: figure.Detail}, before, after, change})
		}
	}
	return fixedTable(caption, []string{"Figure", from.title, to.title, "Change"}, rows)
}

func differenceCell(from, to Cell) Cell {
	switch {
	case from.Value == to.Value:
		return text("same")
	case math.IsInf(from.Value, 0) || math.IsInf(to.Value, 0):
		return blank()
	}
	change, sign := units.Difference(to.Value, from.Value), "+"
	if change < 0 {
		change, sign = -change, "−"
	}
	switch isChance := strings.Contains(from.Name, "chance"); {
	case isChance && change < computedPrecision, !isChance && change <= 1e-9*math.Abs(from.Value):
		return text("about the same")
	case isChance:
		return text(sign + units.Plain(units.Significant(100*change, 3)) + " points")
	case from.Exact != "":
		return Cell{Text: sign + units.Duration(change), Exact: sign + units.ExactDuration(change)}
	}
	return text(sign + units.Count(change))
}
