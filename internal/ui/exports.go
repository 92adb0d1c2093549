package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// exports is the ways to take the answer elsewhere.
type exports struct {
	app.Compo
	Open              bool
	Report, Freshness string
}

func (e *exports) Render() app.UI {
	report := el("div").Class(e.Freshness)
	if e.Open {
		report.Body(codeBlock(e.Report, "Report", actCopyReport))
	}
	return el("div").Class("exports").Body(
		el("p").Class("buttons").Body(
			button("Download report", actReportFile, ""),
			button("Download CSV", actCSVFile, ""),
			el("label").Body(app.ElemSelfClosing("input").Attr("type", "checkbox").Attr("id", "f-"+exactControl).Attr("name", exactControl), app.Text("Exact milliseconds")),
		),
		el("details").Attr("id", reportControl).Body(el("summary").Attr("id", "show-report").Text("Read the report"), report),
	)
}
