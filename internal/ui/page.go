// Package ui is the page: go-app components, and the state and events behind them.
//
// The root component owns the draft, and everything else is derived from it. It
// listens for events at the window and finds their meaning in the name and
// data-action attributes, so components are plain functions of their fields.
package ui

import (
	"sync"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/report"
)

// The values of data-state.
const (
	stateStatic  = "static"
	statePending = "pending"
	stateReady   = "ready"
	stateInvalid = "invalid"
)

type page struct {
	app.Compo

	// busy is held by whatever is running: an event, a timer or a slice of a job.
	busy   sync.Mutex
	engine app.ServerDispatcher
	early  earlyInput

	draft     draft.Draft
	inputs    *draft.Inputs
	linkError string
	answer    answer
	looking   looking
	keeping   keeping
	pasting   pasting
	notice    notice
	address   address
	announcer announcer
}

// Prerender is the page's markup for the opening example, before the program runs.
func Prerender() string {
	p := &page{draft: draft.Example()}
	p.inputs = p.draft.Read(p.draft.View())
	p.work(nil)
	p.answer.state = stateStatic
	return app.HTMLString(p)
}

// Run puts the live page in place of the prerendered one, and never returns.
func Run() {
	p := &page{}
	p.busy.Lock()
	p.readAddress(locationHash())
	p.draft = p.withKeptExamples(p.draft)
	p.early = captureEarlyInput()
	for _, typed := range p.early.typed {
		p.setField(typed.name, typed.text)
	}
	p.listDrafts()
	p.listen()
	p.recompute()
	p.busy.Unlock()
	select {}
}

// render brings the DOM up to date, at once.
func (p *page) render() {
	if p.engine != nil {
		p.Update()
		p.engine.Consume()
		applyTouchUps()
		return
	}
	// This engine renders when asked to. It has none of the ticker, the router and
	// the sweep through local storage that app.RunWhenOnBrowser would bring.
	p.engine = app.NewServerTester(p)
	applyTouchUps()
	p.early.replaceWith(p.JSValue())
	p.early = earlyInput{}
}

// Render lays out the page. Each part has a fixed position, so that go-app never
// turns one field into another under the user's hands.
func (p *page) Render() app.UI {
	in, a := p.inputs, &p.answer
	state := a.state
	if p.pasting.slow {
		state = statePending
	}
	return el("main").Attr("data-state", state).Body(
		&verdict{Verdict: p.shownVerdict(), LinkError: p.linkError, Stale: a.summaryStale, Progress: a.progress},
		el("div").Class("side").Body(
			el("section").Class("policy").Attr("aria-label", "Retry policy").Body(policyForm(&in.Main, in.Caller)...),
			&keep{Name: p.keeping.name, Status: p.saveStatus(), Error: p.keeping.err, Drafts: p.keeping.listed, Storage: p.keeping.storageProblem},
		),
		el("section").Class("results").Attr("aria-label", "Results").Body(
			el("div").Class("summary", p.freshness(a.summaryStale)).Body(
				el("p").Class("scope").Text(a.summary.Scope),
				figures(a.summary.Figures, p.looking.exact, a.state == stateInvalid),
				&notes{Notes: p.shownNotes(a.summary.Notes)},
			),
			&tabs{Open: in.View},
			p.panel(),
			&exports{Open: p.looking.reportOpen, Report: a.report, Freshness: p.freshness(p.looking.reportOpen && a.state != stateReady)},
		),
		&noticeBar{Text: p.notice.text, Button: p.notice.button},
	)
}

// freshness is the class of a part that may show an earlier answer.
func (p *page) freshness(stale bool) string {
	switch {
	case p.answer.state == stateInvalid:
		return "void"
	case stale:
		return "stale"
	}
	return "fresh"
}

// shownNotes keeps the room that notes take, but not their meaning, while the inputs are wrong.
func (p *page) shownNotes(all []report.Note) []report.Note {
	if p.answer.state != stateInvalid {
		return all
	}
	void := make([]report.Note, len(all))
	for i, note := range all {
		void[i].Text = note.Text
	}
	return void
}

func (p *page) shownVerdict() report.Verdict {
	switch wrong := p.inputs.Errors(); {
	case p.linkError != "":
		return report.Verdict{Sentence: "This link cannot be opened."}
	case len(wrong) > 0:
		return report.Mend(wrong[0])
	case p.answer.failure != "":
		return report.Verdict{Sentence: "These inputs could not be worked out.", Detail: p.answer.failure}
	case p.answer.summary.Verdict.Sentence == "":
		return report.Verdict{Sentence: "Working it out…"}
	}
	return p.answer.summary.Verdict
}
