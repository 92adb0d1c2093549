package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/chart"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/report"
)

// panel is the open view: its inputs around the two parts of its answer.
func (p *page) panel() app.UI {
	in, s, void := p.inputs, &p.answer.section, p.answer.state == stateInvalid
	freshness := p.freshness(p.answer.sectionStale)
	var lead, details []app.UI
	if s.Answer != "" {
		lead = []app.UI{
			el("p").Class("answer").Body(append([]app.UI{el("span").Text(s.Answer)}, actionButtons(s.Actions, "primary")...)...),
			figures(s.Figures, p.looking.exact, void),
			&notes{Notes: p.shownNotes(s.Notes)},
		}
	}
	if s.Code != nil {
		details = append(details, codeBlock(s.Code.Text, "Config", actCopyCode))
	}
	if s.Chart != nil {
		details = append(details, chartFigure(s.Chart, p.probe()))
	}
	if s.Table != nil {
		details = append(details, table(s.Table, &p.looking, void))
	}
	details = append(details, assumptions(s))

	var before, between, after []app.UI
	switch in.View {
	case draft.ConfigView:
		before = []app.UI{p.pasteBox()}
	case draft.LayersView:
		between = layerForms(in)
	case draft.CompareView:
		before, after = pinControls(in)
	default:
	}
	return el("div").Class("panel").Body(
		el("div").Body(before...),
		el("div").Class("fields").Body(fields(in.Own)...),
		el("div").Class(freshness).Body(lead...),
		el("div").Body(between...),
		el("div").Class(freshness).Body(details...),
		el("div").Body(after...),
	)
}

func (p *page) probe() *chart.Probe {
	if l := &p.looking; l.probes != nil && l.probe >= 0 {
		return &l.probes[l.probe]
	}
	return nil
}

func assumptions(s *report.Section) app.UI {
	if len(s.Assumptions) == 0 {
		return nil
	}
	items := make([]app.UI, len(s.Assumptions))
	for i, assumption := range s.Assumptions {
		items[i] = el("li").Text(assumption)
	}
	return el("ul").Class("assumptions").Attr("aria-label", "Assumptions").Body(items...)
}

func codeBlock(text, label, copyAction string) app.UI {
	return el("div").Class("code").Body(
		button("Copy", copyAction, "").Attr("aria-label", "Copy "+label),
		el("pre").Attr("tabindex", "0").Attr("role", "group").Attr("aria-label", label).Text(text),
	)
}

func otherPolicy(form *draft.PolicyForm, legend string, remove app.UI) app.UI {
	return el("fieldset").Body(append([]app.UI{el("legend").Text(legend), el("div").Class("corner").Body(remove)}, policyForm(form, nil)...)...)
}

func layerForms(in *draft.Inputs) []app.UI {
	var forms []app.UI
	for i := range in.Others {
		name := "Layer " + strconv.Itoa(i+2)
		remove := button("Remove", actRemoveLayer, in.Others[i].Prefix).Class("quiet").Attr("aria-label", "Remove "+name)
		forms = append(forms, otherPolicy(&in.Others[i], name+", inside layer "+strconv.Itoa(i+1), remove))
	}
	if len(forms)+1 < draft.MaxLayers {
		forms = append(forms, el("p").Class("buttons").Body(button("Add a layer inside", actAddLayer, "")))
	}
	return forms
}

func pinControls(in *draft.Inputs) (buttons, form []app.UI) {
	row := []app.UI{button("Pin the current policy", actPin, "")}
	if len(in.Others) > 0 {
		row = append(row, button("Swap", actSwap, ""), button("Unpin", actUnpin, ""))
		form = []app.UI{otherPolicy(&in.Others[0], "Pinned policy", nil)}
	}
	return []app.UI{el("p").Class("buttons").Body(row...)}, form
}
