package ui

import (
	"strings"
	"unicode"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/report"
	"backoffplanner/internal/units"
)

func (p *page) copy(what, text string) {
	copyText(text, func(copied bool) {
		p.busy.Lock()
		defer p.busy.Unlock()
		if copied {
			p.tell("Copied the " + what + ".")
		} else {
			p.tell("The browser did not allow copying. Select the " + what + " and copy it yourself.")
		}
	})
}

func (p *page) copyCode() {
	if code := p.answer.section.Code; code != nil && p.answer.state == stateReady {
		p.copy("config", code.Text)
	}
}

func (p *page) copyReport() {
	p.export("report", func(pace backoff.Pace) { p.copy("report", p.writeReport(pace)) })
}

// fileName keeps the letters and digits of a draft's name, in any script.
func fileName(name, ending string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	stem := []rune(strings.Join(words, "-"))
	if len(stem) == 0 {
		return "retry-policy" + ending
	}
	return string(stem[:min(len(stem), 60)]) + ending
}

func (p *page) downloadReport() {
	name := fileName(p.keeping.name, ".md")
	p.export("report", func(pace backoff.Pace) { download(name, "text/markdown;charset=utf-8", []byte(p.writeReport(pace))) })
}

func (p *page) downloadCSV() {
	name, in := fileName(p.keeping.name, ".csv"), p.inputs
	p.export("table", func(pace backoff.Pace) {
		if timing := plan.New(in, pace).Main; timing != nil {
			download(name, "text/csv", report.CSV(timing, pace))
		} else {
			p.tell("There is no table until the blank field has a value.")
		}
	})
}

// export runs work on the inputs as they are now. Later edits do not cancel it.
func (p *page) export(what string, work func(backoff.Pace)) {
	if p.answer.state == stateInvalid {
		p.tell("There is no " + what + " until the inputs are mended.")
		return
	}
	var shown string
	p.start(func(pace backoff.Pace) {
		if work(pace); shown != "" && p.notice.text == shown {
			p.notice = notice{}
			p.render()
		}
	}, func(done float64) {
		text := "Writing the " + what + "… " + units.Percent(float64(int(done*4))/4)
		if text != shown && p.notice.do == nil {
			shown, p.notice = text, notice{text: text}
			p.render()
		}
	})
}
