package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

const plotSelector = ".plot"

// explore readies the chart's probes, and reports whether there are any.
func (p *page) explore() bool {
	if c := p.answer.section.Chart; c != nil && p.looking.probes == nil && p.answer.state == stateReady {
		p.looking.probes, p.looking.probe = c.Probes(), -1
	}
	return len(p.looking.probes) > 0
}

func (p *page) showProbe(i int) {
	if i = min(max(i, 0), len(p.looking.probes)-1); i != p.looking.probe {
		p.looking.probe = i
		p.render()
	}
}

func (p *page) stopExploring() {
	if p.looking.probes != nil {
		p.looking.probes = nil
		p.render()
	}
}

func (p *page) onPointer(e app.Value) {
	plot := closest(e, plotSelector)
	if plot == nil || !p.explore() {
		p.stopExploring()
		return
	}
	x, y := pointerWithin(e, plot)
	p.showProbe(p.answer.section.Chart.Nearest(p.looking.probes, x, y))
}

func (p *page) onFocus(e app.Value) {
	if closest(e, plotSelector) == nil || !p.explore() {
		p.stopExploring()
		return
	}
	p.showProbe(p.looking.probe)
}

func (p *page) stepProbe(key string) {
	if !p.explore() {
		return
	}
	switch key {
	case "ArrowLeft", "ArrowUp":
		p.showProbe(p.looking.probe - 1)
	case "Home":
		p.showProbe(0)
	case "End":
		p.showProbe(len(p.looking.probes))
	default:
		p.showProbe(p.looking.probe + 1)
	}
}
