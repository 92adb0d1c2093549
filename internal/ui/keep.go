package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
)

// keep is the controls for drafts.
type keep struct {
	keptInStep
	Name, Status, Error, Storage string
	Drafts                       []listedDraft
}

func (k *keep) Render() app.UI {
	k.sync = func(root app.Value) { setValue(find(root, "input"), k.Name) }
	problem := app.P().Attr("role", "alert").Text(k.Error)
	if k.Error != "" {
		problem.Attr("data-error", "draft")
	}
	saved := make([]app.UI, len(k.Drafts))
	for i, d := range k.Drafts {
		open := button(d.Name, actOpenSaved, d.Name).Attr("data-draft", d.Name)
		if d.Damaged {
			open = button(d.Name+" (unreadable)", actOpenSaved, d.Name)
		}
		saved[i] = app.Li().Body(open.Class("quiet"), button("Delete", actDeleteSaved, d.Name).Class("quiet").Attr("aria-label", "Delete "+d.Name))
	}
	return app.Section().Class("keep").Attr("aria-label", "Drafts").Body(
		app.Div().Class("field").Body(
			app.Label().Attr("for", "f-"+nameControl).Text("Draft name"),
			app.Div().Body(textInput(nameControl).Attr("maxlength", draft.MaxNameLength).Attr("aria-describedby", "save-status"), button("Save", actSave, "")),
			app.P().Attr("id", "save-status").Text(k.Status+" "+k.Storage),
		),
		problem,
		app.Ul().Class("drafts").Body(saved...),
		app.P().Class("buttons").Body(
			button("Download", actDraftFile, "").Attr("aria-label", "Download draft"),
			app.Label().Class("file").Body(
				app.Text("Open file"),
				app.Input().Attr("type", "file").Attr("id", "f-"+fileControl).Attr("name", fileControl).Attr("data-action", actOpenFile),
			),
			button("Reset", actReset, "").Attr("aria-label", "Reset to the example"),
		),
	)
}
