package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// exports is the ways to take the answer elsewhere.
type exports struct {
	app.Compo
	Open, Stale bool
	Report      string
}

func (e *exports) Render() app.UI {
	report := app.Div()
	if e.Open {
		report.Body(codeBlock(e.Report, "Report", actCopyReport))
	}
	if e.Stale {
		report.Class("stale")
	}
	return app.Div().Class("exports").Body(
		app.P().Class("buttons").Body(
			button("Download report", actReportFile, ""),
			button("Download CSV", actCSVFile, ""),
			app.Label().Body(app.Input().Attr("type", "checkbox").Attr("id", "f-"+exactControl).Attr("name", exactControl), app.Text("Exact milliseconds")),
		),
		app.Details().Attr("id", reportControl).Body(app.Summary().Attr("id", "show-report").Text("Read the report"), report),
	)
}
