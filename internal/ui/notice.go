package ui

import (
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
)

// notice says what an action did, and may offer one thing in return.
type notice struct {
	text           string
	button         string // Undo or Replace, which is also its action
	do             func()
	replacedInputs bool
}

// tell shows a notice that goes by itself.
func (p *page) tell(text string) {
	p.notice = notice{text: text}
	p.render()
	p.after(5*time.Second, func() {
		if p.notice.text == text {
			p.notice = notice{}
			p.render()
		}
	})
}

// replace shows another draft, with the offer to undo that.
func (p *page) replace(what string, d draft.Draft) {
	p.offerUndo(what)
	p.show(d)
}

// offerUndoOnce is for changes that come in runs, as when the arrow keys go
// through a list. Undo then goes back to before the first.
func (p *page) offerUndoOnce(what string) {
	if p.notice.text != what {
		p.offerUndo(what)
	}
}

// offerUndo is called before the inputs are replaced.
func (p *page) offerUndo(what string) {
	before, kept := p.draft, p.keeping
	p.notice = notice{text: what, button: "Undo", replacedInputs: true, do: func() {
		p.keeping.name, p.keeping.seen, p.keeping.baseline = kept.name, kept.seen, kept.baseline
		p.pasting.chosen = -1
		p.show(before)
	}}
}

func (p *page) answerNotice(string) {
	do := p.notice.do
	if p.notice = (notice{}); do != nil {
		do()
	}
}

type noticeBar struct {
	app.Compo
	Text, Button string
}

func (n *noticeBar) Render() app.UI {
	bar := el("div").Class("notice").Attr("role", "status")
	switch {
	case n.Text == "":
		return bar
	case n.Button == "":
		return bar.Body(el("span").Text(n.Text))
	}
	return bar.Body(el("span").Text(n.Text), button(n.Button, strings.ToLower(n.Button), ""), button("×", actDismiss, "").Attr("aria-label", "Dismiss"))
}
