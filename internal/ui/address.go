package ui

import (
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
)

// Safari allows 100 history updates in 30 s. A burst and then a steady rate stay under that.
const (
	addressBurst    = 20
	addressInterval = 400 * time.Millisecond
	afterThisFrame  = 20 * time.Millisecond // the answer comes first
)

// address keeps the address bar on the current inputs.
type address struct {
	due      bool
	paidUpTo time.Time // when the updates made so far would have been made at the steady rate
}

func (p *page) readAddress(fragment string) {
	d, err := draft.ParseLink(fragment)
	if err == nil {
		p.draft, p.linkError = d, ""
		return
	}
	if p.linkError = err.Error(); p.inputs == nil {
		p.draft = draft.Example()
	}
}

// withKeptExamples restores, after a reload, which values the page had filled in.
// The marks live in the history entry, since to anyone else a link's values are the sender's.
func (p *page) withKeptExamples(d draft.Draft) draft.Draft {
	if keys, kept := historyState(); kept && p.linkError == "" {
		return d.WithExamples(strings.Fields(keys))
	}
	return d
}

func (p *page) onHashChange(e app.Value) {
	_, fragment, _ := strings.Cut(e.Get("newURL").String(), "#")
	p.readAddress(fragment)
	p.draft = p.withKeptExamples(p.draft)
	p.keeping.forget()
	p.notice, p.looking.unfolded = notice{}, false
	p.recompute()
	app.Window().Call("scrollTo", 0, 0)
}

func (p *page) scheduleAddress() {
	a := &p.address
	if a.due {
		return
	}
	a.due = true
	wait := time.Until(a.paidUpTo.Add(-addressBurst * addressInterval))
	p.after(max(wait, afterThisFrame), func() {
		if a.due = false; p.linkError != "" { // the link that was refused stays, to be opened by a newer page
			return
		}
		if now := time.Now(); a.paidUpTo.Before(now) {
			a.paidUpTo = now
		}
		a.paidUpTo = a.paidUpTo.Add(addressInterval)
		replaceAddress(p.draft.Link(), strings.Join(p.draft.Examples(), " "))
	})
}
