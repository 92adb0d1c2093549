package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/chart"
)

// svg makes an SVG element. go-app drops their classes, so they are styled by data-as.
func svg(tag string) app.HTMLElem { return app.Elem(tag).XMLNS("http://www.w3.org/2000/svg") }

func percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 1, 64) + "%" }

// chartFigure draws shapes in a space that stretches to fit, and text at
// percentages of it, so that the text is one size at every width.
func chartFigure(c *chart.Chart, probe *chart.Probe) app.UI {
	shapes, legend := make([]app.UI, len(c.Series)), make([]string, 0, 2*len(c.Series))
	for i, series := range c.Series {
		shapes[i] = svg("path").Attr("data-as", string(series.Style)).Attr("d", series.Path)
		legend = append(legend, string(series.Style), series.Name)
	}
	size, readout := strconv.Itoa(chart.Size), c.XTitle
	var cursor app.UI
	if probe != nil {
		cursor, readout = svg("circle").Attr("cx", percent(probe.X)).Attr("cy", percent(probe.Y)).Attr("r", "5"), probe.Text
	}
	return el("figure").Body(
		&chartCaption{Title: c.Title, Legend: legend},
		el("div").Attr("class", "plot").Attr("tabindex", "0").Attr("role", "img").Attr("aria-label", c.Title+". Arrow keys read out the values.").Body(
			svg("svg").Body(
				&axis{Ticks: c.X.Ticks},
				&axis{Ticks: c.Y.Ticks, Title: c.YTitle, Vertical: true},
				svg("svg").Attr("viewBox", "0 0 "+size+" "+size).Attr("preserveAspectRatio", "none").Body(shapes...),
				&marks{Marks: c.Marks},
				cursor,
			),
		),
		el("p").Attr("aria-live", "polite").Text(readout),
	)
}

type chartCaption struct {
	app.Compo
	Title  string
	Legend []string // a style, then its name
}

func (c *chartCaption) Render() app.UI {
	items := []app.UI{el("b").Text(c.Title)}
	for i := 0; i < len(c.Legend); i += 2 {
		items = append(items, el("span").Attr("data-as", c.Legend[i]).Text(c.Legend[i+1]))
	}
	return el("figcaption").Body(items...)
}

// across is a line over the whole plot.
func across(at float64, horizontal bool) app.HTMLElem {
	if horizontal {
		return svg("line").Attr("x2", "100%").Attr("y1", percent(at)).Attr("y2", percent(at))
	}
	return svg("line").Attr("y2", "100%").Attr("x1", percent(at)).Attr("x2", percent(at))
}

type axis struct {
	app.Compo
	Ticks    []chart.Tick
	Title    string
	Vertical bool
}

func (a *axis) Render() app.UI {
	parts := make([]app.UI, 0, 2*len(a.Ticks)+1)
	if a.Vertical {
		parts = append(parts, svg("text").Attr("data-as", "title").Text(a.Title))
		for _, tick := range a.Ticks {
			parts = append(parts, svg("text").Attr("y", percent(tick.At)).Text(tick.Label))
		}
		return svg("g").Attr("data-as", "y").Body(parts...)
	}
	for _, tick := range a.Ticks {
		parts = append(parts, across(tick.At, false), anchored(tick.At).Attr("y", "100%").Text(tick.Label))
	}
	return svg("g").Attr("data-as", "x").Body(parts...)
}

// anchored is a label at a share of the width, kept from running off the right edge.
func anchored(at float64) app.HTMLElem {
	label := svg("text").Attr("x", percent(at))
	if at > 0.9 {
		label.Attr("text-anchor", "end")
	}
	return label
}

type marks struct {
	app.Compo
	Marks []chart.Mark
}

func (m *marks) Render() app.UI {
	var parts []app.UI
	for _, mark := range m.Marks {
		label := svg("text").Attr("x", percent(mark.At))
		switch {
		case mark.Horizontal:
			label.Attr("x", "100%").Attr("y", percent(mark.At)).Attr("text-anchor", "end")
		case mark.At > 0.7:
			label.Attr("text-anchor", "end")
		case mark.At < 0.25:
			label.Attr("text-anchor", "start").Attr("dx", "10")
		}
		parts = append(parts, across(mark.At, mark.Horizontal), label.Text(mark.Label))
	}
	return svg("g").Attr("data-as", "marks").Body(parts...)
}
