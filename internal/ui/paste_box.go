package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/report"
)

// mostListed keeps a config with thousands of routes from flooding the page.
const mostListed = 200

// pasteBox takes a config and says what was read from it.
type pasteBox struct {
	app.Compo
	Text, Error, Heading string
	Choices              []report.Reading
	Chosen               int
}

func (p *page) pasteBox() *pasteBox {
	from := &p.pasting
	box := &pasteBox{Text: from.text, Error: from.err, Chosen: from.chosen, Heading: report.ReadingHeading(from.format, len(from.found), mostListed)}
	if from.slow {
		box.Heading = "Reading…"
	}
	for i := range from.found[:min(len(from.found), mostListed)] {
		box.Choices = append(box.Choices, report.NewReading(&from.found[i]))
	}
	return box
}

func (b *pasteBox) Render() app.UI {
	afterRender(b, func(root app.Value) { setValue(find(root, "textarea"), b.Text) })
	status := el("p").Attr("id", "h-"+pasteControl).Attr("role", "status").Text(b.Heading)
	if b.Error != "" {
		status.Attr("data-error", "config").Text(b.Error)
	}
	choices := make([]app.UI, len(b.Choices))
	for i, choice := range b.Choices {
		var use, remarks app.UI
		if len(b.Choices) > 1 || i != b.Chosen {
			use = button("Use", actUseFound, strconv.Itoa(i)).Attr("aria-label", "Use "+choice.Where).Attr("aria-pressed", strconv.FormatBool(i == b.Chosen))
		}
		if i == b.Chosen {
			remarks = el("small").Text(choice.Remarks)
		}
		choices[i] = el("li").Body(use, el("span").Body(el("b").Text(choice.Where), app.Text(" "+choice.Values), remarks))
	}
	return el("div").Class("paste").Body(
		el("div").Class("field").Body(
			el("label").Attr("for", "f-"+pasteControl).Text("Paste a config to see what it does"),
			el("textarea").Attr("id", "f-"+pasteControl).Attr("name", pasteControl).Attr("rows", "4").Attr("aria-describedby", "h-"+pasteControl).
				Attr("autocomplete", "off").Attr("autocapitalize", "off").Attr("spellcheck", "false").
				Attr("placeholder", "gRPC service config, Step Functions, Envoy, Istio, resilience4j or systemd"),
			status,
		),
		el("ul").Body(choices...),
	)
}
