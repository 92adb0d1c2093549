package ui

import "time"

// quietSpell is how long typing has to pause before the verdict is read out.
const quietSpell = 800 * time.Millisecond

// announcer tells screen readers the verdict or the first error, once per change.
type announcer struct {
	timer *time.Timer
	last  string
}

func (p *page) scheduleAnnouncement() {
	if p.announcer.timer != nil {
		p.announcer.timer.Reset(quietSpell)
		return
	}
	p.announcer.timer = p.after(quietSpell, p.announce)
}

func (p *page) announce() {
	if p.answer.state == statePending {
		p.scheduleAnnouncement()
		return
	}
	v := p.shownVerdict()
	text := v.Sentence + " " + p.answer.section.Answer
	if p.answer.state == stateInvalid {
		text = v.Sentence + " " + v.Detail + p.linkError
	}
	if text != p.announcer.last {
		p.announcer.last = text
		setText("announcement", text)
	}
}
