package ui

import (
	"time"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/chart"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/report"
)

// answer is what was last worked out, and how far the next has got.
type answer struct {
	state   string
	summary report.Summary
	section report.Section
	view    draft.View // of section
	report  string
	failure string

	summaryStale, sectionStale bool
	progress                   int // percent, or 0 when there is none to show
	job                        *job
}

// looking is how the user is viewing the answer. None of it is in the link.
type looking struct {
	exact      bool
	reportOpen bool
	unfolded   bool // the long table, from firstRow
	firstRow   int
	probes     []chart.Probe // nil unless the chart is being explored
	probe      int
}

// show makes d the draft.
func (p *page) show(d draft.Draft) {
	p.draft, p.linkError, p.keeping.err = d, "", ""
	p.recompute()
}

// recompute drops any work under way and starts on the current draft. Quick work
// is on the page before the event that caused it returns.
func (p *page) recompute() {
	a := &p.answer
	a.job.cancel()
	p.inputs, p.looking.probes = p.draft.Read(p.draft.View()), nil
	a.failure, a.progress = "", 0
	if a.view != p.inputs.View {
		a.section, a.view = report.Section{}, p.inputs.View
	}
	p.scheduleAddress()
	p.scheduleAnnouncement()
	if p.linkError != "" || len(p.inputs.Errors()) > 0 {
		a.state, a.summaryStale = stateInvalid, false
		p.render()
		return
	}
	a.state, a.summaryStale, a.sectionStale = statePending, true, true
	var shown time.Time
	a.job = p.start(func(pace backoff.Pace) {
		p.work(pace)
		p.render()
	}, func(done float64) {
		if time.Since(shown) > 150*time.Millisecond {
			shown, a.progress = time.Now(), max(a.progress, int(100*done), 1)
			p.render()
		}
	})
}

func (p *page) work(pace backoff.Pace) {
	a := &p.answer
	current := plan.New(p.inputs, pace.Part(0, 100))
	a.summary, a.summaryStale = report.Summarize(current), false
	current.Complete(pace)
	a.section, a.sectionStale, p.looking.probes = report.View(current), false, nil
	if p.looking.reportOpen {
		a.report = p.writeReport(pace)
	}
	a.state, a.progress = stateReady, 0
}

func (p *page) writeReport(pace backoff.Pace) string {
	name := p.keeping.name
	plans, wrong := plan.All(p.draft, pace)
	return report.Markdown(name, pageAddress(), plans, wrong)
}
