package ui

import (
	"strings"

	"backoffplanner/internal/config"
)

// pasting is a pasted config and what was read from it. It stays in memory only.
type pasting struct {
	text   string
	format string
	found  []config.Found
	chosen int // in found, or −1
	err    string
}

func (p *page) paste(text string) {
	if text == p.pasting.text {
		return
	}
	p.pasting = pasting{text: text, chosen: -1}
	if strings.TrimSpace(text) != "" {
		var err error
		if p.pasting.format, p.pasting.found, err = config.Read(text); err != nil {
			p.pasting.err = err.Error()
		}
	}
	if len(p.pasting.found) == 1 {
		p.useFound(0)
		return
	}
	p.render()
}

func (p *page) useFound(i int) {
	found := p.pasting.found[i]
	p.pasting.chosen = i
	p.replace("Read the "+found.Library.Name+" policy.", p.draft.WithConfig(found.Library, found.Settings, found.Call, found.Deadline))
}
