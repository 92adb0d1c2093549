package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
)

// keep is the controls for drafts.
type keep struct {
	app.Compo
	Name, Status, Error, Storage string
	Drafts                       []listedDraft
}

func (k *keep) Render() app.UI {
	afterRender(k, func(root app.Value) { setValue(find(root, "input"), k.Name) })
	problem := el("p").Attr("role", "alert").Text(k.Error)
	if k.Error != "" {
		problem.Attr("data-error", "draft")
	}
	saved := make([]app.UI, len(k.Drafts))
	for i, d := range k.Drafts {
		open := button(d.Name, actOpenSaved, d.Name).Attr("data-draft", d.Name)
		if d.Damaged {
			open = button(d.Name+" (unreadable)", actOpenSaved, d.Name)
		}
		saved[i] = el("li").Body(open.Class("quiet"), button("Delete", actDeleteSaved, d.Name).Class("quiet").Attr("aria-label", "Delete "+d.Name))
	}
	return el("section").Class("keep").Attr("aria-label", "Drafts").Body(
		el("div").Class("field").Body(
			el("label").Attr("for", "f-"+nameControl).Text("Draft name"),
			el("div").Body(textInput(nameControl).Attr("maxlength", draft.MaxNameLength).Attr("aria-describedby", "save-status"), button("Save", actSave, "")),
			el("p").Attr("id", "save-status").Text(k.Status+" "+k.Storage),
		),
		problem,
		el("ul").Class("drafts").Body(saved...),
		el("p").Class("buttons").Body(
			button("Download", actDraftFile, "").Attr("aria-label", "Download draft"),
			el("label").Class("file").Body(
				app.Text("Open file"),
				app.ElemSelfClosing("input").Attr("type", "file").Attr("id", "f-"+fileControl).Attr("name", fileControl).Attr("data-action", actOpenFile),
			),
			button("Reset", actReset, "").Attr("aria-label", "Reset to the example"),
		),
	)
}
