package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/report"
)

type notes struct {
	app.Compo
	Notes []report.Note
}

func (n *notes) Render() app.UI {
	items := make([]app.UI, len(n.Notes))
	for i, note := range n.Notes {
		item, mend := el("li"), app.UI(nil)
		if note.Code != "" {
			item.Attr("data-note", note.Code)
		}
		if note.Action.Label != "" {
			mend = button(note.Action.Label, actApply, note.Action.Changes).Class("quiet")
		}
		items[i] = item.Body(app.Text(note.Text+" "), mend)
	}
	return el("ul").Class("notes").Body(items...)
}
