package ui

import (
	"strings"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/config"
)

// pasting is a pasted config and what was read from it. It stays in memory only.
type pasting struct {
	text   string
	format string
	found  []config.Found
	chosen int // in found, or −1
	err    string
	job    *job
	slow   bool // the text is still being read
}

func (p *page) paste(text string) {
	if text == p.pasting.text {
		return
	}
	p.pasting.job.cancel()
	p.pasting = pasting{text: text, chosen: -1}
	if strings.TrimSpace(text) == "" {
		p.render()
		return
	}
	p.pasting.job = p.start(func(pace backoff.Pace) {
		format, found, err := config.Read(text, pace)
		if p.pasting = (pasting{text: text, format: format, found: found, chosen: -1}); err != nil {
			p.pasting.err = err.Error()
		}
		if len(found) == 1 {
			p.useFound(0)
		} else {
			p.render()
		}
	}, func(float64) {
		if !p.pasting.slow {
			p.pasting.slow = true
			p.render()
		}
	})
}

func (p *page) useFound(i int) {
	found := p.pasting.found[i]
	p.pasting.chosen = i
	p.offerUndoOnce("Read the " + found.Library.Name + " policy.")
	p.show(p.draft.WithConfig(found.Library, found.Settings, found.Call, found.Deadline))
}
