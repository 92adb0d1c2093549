package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/report"
	"backoffplanner/internal/units"
)

const pageRows = 10

// table shows a page of rows. A void table holds no results for machines.
func table(t *report.Table, first int, exact, void bool) app.UI {
	count := t.Rows
	if t.Paged {
		count = min(count, pageRows)
	}
	first = min(max(first, 0), t.Rows-count)
	rows := make([]app.UI, count)
	for i := range rows {
		cells := t.Row(first+i, exact)
		row := make([]app.UI, len(cells))
		row[0] = el("th").Body(cellContent(&cells[0], exact)...)
		for j := 1; j < len(cells); j++ {
			cell := el("td").Body(cellContent(&cells[j], exact)...)
			if cells[j].Name != "" && !void {
				cell.Attr("data-result", cells[j].Name).Attr("data-value", units.Plain(cells[j].Value))
			}
			row[j] = cell
		}
		rows[i] = el("tr").Body(row...)
	}
	var pages app.UI
	if count < t.Rows {
		pages = &pager{First: first, Rows: t.Rows}
	}
	return el("div").Class("table").Body(
		el("table").Body(el("caption").Text(t.Caption), &tableHead{Labels: t.Head}, el("tbody").Body(rows...)),
		pages,
	)
}

func cellContent(c *report.Cell, exact bool) []app.UI {
	if c.Detail == "" {
		return []app.UI{app.Text(c.Shown(exact))}
	}
	return []app.UI{app.Text(c.Shown(exact) + " "), el("small").Text(c.Detail)}
}

type tableHead struct {
	app.Compo
	Labels []string
}

func (h *tableHead) Render() app.UI {
	cells := make([]app.UI, len(h.Labels))
	for i, label := range h.Labels {
		cells[i] = el("th").Attr("scope", "col").Text(label)
	}
	return el("thead").Body(el("tr").Body(cells...))
}

type pager struct {
	app.Compo
	First, Rows int
}

func (p *pager) Render() app.UI {
	to := func(label string, row int) app.UI {
		return button(label, actShowRow, strconv.Itoa(min(max(row, 0), p.Rows-pageRows)))
	}
	count := func(n int) string { return units.Grouped(float64(n)) }
	return el("p").Class("buttons").Body(
		el("span").Text(count(p.First+1)+" to "+count(p.First+pageRows)+" of "+count(p.Rows)),
		to("First", 0), to("Previous", p.First-pageRows), to("Next", p.First+pageRows), to("Last", p.Rows),
		textInput(rowControl).Attr("inputmode", "numeric").Attr("aria-label", "Go to attempt").Attr("placeholder", "Go to…"),
	)
}
