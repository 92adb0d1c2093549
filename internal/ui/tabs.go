package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
)

// tabs are radio buttons, which bring their own keyboard handling.
type tabs struct {
	app.Compo
	Open draft.View
}

func (t *tabs) Render() app.UI {
	afterRender(t, func(root app.Value) { find(root, "#f-view-"+string(t.Open)).Set("checked", true) })
	var all []app.UI
	for _, view := range draft.Views() {
		radio := app.ElemSelfClosing("input").Attr("type", "radio").Attr("id", "f-view-"+view.Value).Attr("name", draft.ViewKey).Attr("value", view.Value).Attr("autocomplete", "off")
		if app.IsServer && view.Value == string(t.Open) {
			radio.Attr("checked", "true")
		}
		all = append(all, el("label").Body(radio, el("span").Text(view.Label)))
	}
	return el("div").Class("tabs").Attr("role", "radiogroup").Attr("aria-label", "Question").Body(all...)
}
