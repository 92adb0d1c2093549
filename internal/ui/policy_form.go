package ui

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
)

// policyForm edits the policy of any scope. The extra fields follow its basic ones.
func policyForm(form *draft.PolicyForm, extra draft.Form) []app.UI {
	basic := make([]app.UI, 0, len(form.Form)+len(extra))
	rest := &more{Prefix: form.Prefix, Library: form.Library != nil}
	for i := range form.Form {
		entry := &form.Form[i]
		if entry.Place == draft.Basic {
			basic = append(basic, newField(entry))
			continue
		}
		rest.Entries = append(rest.Entries, *entry)
		rest.Used = rest.Used || strings.TrimSpace(entry.Text) != "" || entry.Error != ""
	}
	return []app.UI{el("div").Class("fields").Body(append(basic, fields(extra)...)...), rest}
}

// more folds away the rarer fields, and unfolds by itself when one comes into use.
type more struct {
	app.Compo
	Prefix        string
	Library, Used bool
	Entries       draft.Form
	wasUsed       bool
}

func (m *more) Render() app.UI {
	afterRender(m, func(root app.Value) {
		if m.Used && !m.wasUsed {
			find(root, "details").Set("open", true)
		}
		m.wasUsed = m.Used
	})
	var asCustom app.UI
	if m.Library {
		asCustom = button("Edit as custom", actAsCustom, m.Prefix).Class("quiet")
	}
	return el("div").Class("more").Body(
		el("details").Attr("id", "more-"+m.Prefix).Body(
			el("summary").Attr("id", "show-more-"+m.Prefix).Text("More"),
			el("div").Class("fields").Body(fields(m.Entries)...),
		),
		asCustom,
	)
}
