package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/report"
)

// verdict is the sentence that leads the page.
type verdict struct {
	app.Compo
	Verdict   report.Verdict
	LinkError string
	Stale     bool
	Progress  int
}

func (v *verdict) Render() app.UI {
	box, detail := el("section").Class("verdict").Attr("aria-label", "Verdict"), el("p").Class("detail").Text(v.Verdict.Detail)
	if v.Verdict.Code != "" {
		box.Attr("data-verdict", v.Verdict.Code)
	}
	if v.Stale {
		box.Class("stale")
	}
	if v.LinkError != "" {
		detail = el("p").Attr("data-error", "link").Text(v.LinkError)
	}
	next := actionButtons(v.Verdict.Fixes, "")
	if v.Verdict.Examples != "" {
		next = append(append(next, el("span").Text(v.Verdict.Examples)), actionButtons(v.Verdict.Clear, "quiet")...)
	}
	var progress app.UI
	if v.Progress > 0 {
		progress = el("progress").Attr("aria-label", "Working").Attr("max", "100").Attr("value", strconv.Itoa(v.Progress))
	}
	return box.Body(el("h2").Text(v.Verdict.Sentence), detail, el("p").Class("next").Body(next...), progress)
}

func actionButtons(actions []report.Action, class string) []app.UI {
	var buttons []app.UI
	for _, action := range actions {
		buttons = append(buttons, button(action.Label, actApply, action.Changes).Class(class))
	}
	return buttons
}
