package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/report"
	"backoffplanner/internal/units"
)

// figures lists labelled values. Void ones keep their place but show no value.
func figures(all []report.Figure, exact, void bool) app.UI {
	items := make([]app.UI, len(all))
	for i, f := range all {
		if void {
			f.Cell = report.Cell{Text: "–", Detail: f.Detail}
		}
		value := el("dd").Text(f.Shown(exact))
		if f.Name != "" {
			value.Attr("data-result", f.Name).Attr("data-value", units.Plain(f.Value))
		}
		if f.Exact != "" {
			value.Attr("title", f.Exact)
		}
		var detail app.UI
		if f.Detail != "" {
			detail = el("dd").Text(f.Detail)
		}
		items[i] = el("div").Body(el("dt").Text(f.Label), value, detail)
	}
	return el("dl").Body(items...)
}
