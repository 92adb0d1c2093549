// Package report puts a plan into words, tables and charts. The page shows
// them, and Markdown writes the same ones out.
package report

import (
	"backoffplanner/internal/chart"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
)

// Section is one view's answer. Any part may be missing.
type Section struct {
	Title       string
	Answer      string
	Actions     []Action
	Figures     []Figure
	Notes       []Note
	Chart       *chart.Chart
	Table       *Table
	Code        *Code
	Assumptions []string
}

// Figure is a labelled value.
type Figure struct {
	Label string
	Cell
}

// Cell is a value as text. With a Name, it is also a result for machines.
type Cell struct {
	Text   string
	Exact  string // where Text is rounded
	Detail string // a second line
	Name   string
	Value  float64
}

// Shown is the text, rounded or not.
func (c *Cell) Shown(exact bool) string {
	if exact && c.Exact != "" {
		return c.Exact
	}
	return c.Text
}

// Table makes its rows on demand. The first cell of each heads the row.
type Table struct {
	Caption string
	Head    []string
	Rows    int
	Row     func(i int, exact bool) []Cell
	// Paged tables can be very long.
	Paged bool
}

func fixedTable(caption string, head []string, rows [][]Cell) *Table {
	return &Table{Caption: caption, Head: head, Rows: len(rows), Row: func(i int, _ bool) []Cell { return rows[i] }}
}

// Note is a warning or remark, with a way to mend it if there is one.
type Note struct {
	Code, Text string
	Action     Action
}

// Action is a button that changes inputs. The zero value is none.
type Action struct {
	Label   string
	Changes string // see draft.ParseChanges
}

func change(label string, changes draft.Changes) Action { return Action{label, changes.String()} }

// Code is text to be pasted elsewhere.
type Code struct{ Text, Language string }

// View is the section of a completed plan's view.
func View(p *plan.Plan) Section {
	switch p.Inputs.View {
	case draft.OddsView:
		return oddsSection(p.Odds)
	case draft.SolveView:
		return solveSection(p.Solve)
	case draft.ConfigView:
		return configSection(p.Config, p.Main)
	case draft.LayersView:
		return layersSection(p)
	case draft.LoadView:
		return loadSection(p.Load)
	case draft.CompareView:
		return compareSection(p)
	case draft.ScheduleView:
	}
	return Section{Title: "Schedule", Chart: timeline(track{p.Main, "attempt", chart.Solid}), Table: scheduleTable(p.Main)}
}
