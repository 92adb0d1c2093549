package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/report"
	"backoffplanner/internal/units"
)

// A table of more than foldAbove rows shows its first few and its last until it
// is unfolded, and then a page at a time.
const foldAbove, foldedHead, pageRows = 12, 5, 25

func (p *page) showRow(first int) {
	p.looking.unfolded, p.looking.firstRow = true, first
	p.render()
}

// table shows some of the rows. A void table holds no results for machines.
func table(t *report.Table, l *looking, void bool) app.UI {
	var rows []app.UI
	var pages app.UI
	add := func(first, count int) {
		for i := range count {
			rows = append(rows, tableRow(t.Row(first+i, l.exact), l.exact, void))
		}
	}
	switch {
	case t.Paged && t.Rows > foldAbove && !l.unfolded:
		add(0, foldedHead)
		rows = append(rows, &fold{Hidden: t.Rows - foldedHead - 1, Columns: len(t.Head)})
		add(t.Rows-1, 1)
	case t.Paged && t.Rows > pageRows:
		first := min(max(l.firstRow, 0), t.Rows-pageRows)
		add(first, pageRows)
		pages = &pager{First: first, Rows: t.Rows}
	default:
		add(0, t.Rows)
	}
	return el("div").Body(el("table").Body(el("caption").Text(t.Caption), &tableHead{Labels: t.Head}, el("tbody").Body(rows...)), pages)
}

func tableRow(cells []report.Cell, exact, void bool) app.UI {
	row := make([]app.UI, len(cells))
	row[0] = el("th").Body(cellContent(&cells[0], exact)...)
	for i := 1; i < len(cells); i++ {
		cell := el("td").Body(cellContent(&cells[i], exact)...)
		if cells[i].Name != "" && !void {
			cell.Attr("data-result", cells[i].Name).Attr("data-value", units.Plain(cells[i].Value))
		}
		row[i] = cell
	}
	return el("tr").Body(row...)
}

type fold struct {
	app.Compo
	Hidden, Columns int
}

func (f *fold) Render() app.UI {
	label := "… " + units.Grouped(float64(f.Hidden)) + " more attempts …"
	return el("tr").Body(el("td").Attr("colspan", f.Columns).Body(button(label, actShowRow, "0").Class("quiet")))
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
