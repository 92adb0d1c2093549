package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/units"
)

// Names of the controls that are not link keys.
const (
	nameControl   = "draft-name"
	pasteControl  = "config-text"
	exactControl  = "exact"
	rowControl    = "first-row"
	fileControl   = "draft-file"
	reportControl = "report"
)

func (p *page) listen() {
	on := func(event string, handle func(e app.Value)) {
		listen(event, func(e app.Value) {
			// Rendering can itself fire events, such as a change on a field that it removes.
			if p.busy.TryLock() {
				defer p.busy.Unlock()
				defer p.surviveFault()
				handle(e)
			}
		})
	}
	on("input", func(e app.Value) { p.onInput(e, false) })
	on("change", func(e app.Value) { p.onInput(e, true) })
	on("click", p.onClick)
	on("keydown", p.onKey)
	on("hashchange", p.onHashChange)
	on("storage", func(app.Value) { p.listDrafts(); p.render() })
	on("toggle", p.onToggle)
	on("pointermove", p.onPointer)
	on("pointerdown", p.onPointer)
	on("focusin", p.onFocus)
}

func (p *page) onInput(e app.Value, mayRepeat bool) {
	target := e.Get("target")
	switch name, text := attribute(target, "name"), target.Get("value").String(); name {
	case "":
	case fileControl:
		p.openFile(target)
	case pasteControl:
		p.paste(text)
	case exactControl:
		p.looking.exact = target.Get("checked").Bool()
		p.render()
	case rowControl:
		if row, err := (units.Spec{Kind: units.KindCount, Min: 1}).Read(text); err == nil {
			p.showRow(int(min(row.Number, 1<<53)) - 1)
		}
	default:
		p.edit(name, text, mayRepeat)
	}
}

// edit follows a keystroke or a choice. A change event repeats the input event before it.
func (p *page) edit(name, text string, mayRepeat bool) {
	if mayRepeat && text == p.shownText(name) {
		return
	}
	if draft.IsLibraryKey(name) {
		p.offerUndoOnce("Changed the library.")
	} else if p.notice.replacedInputs {
		p.notice = notice{} // undoing would now lose this edit too
	}
	p.setField(name, text)
	if name == nameControl && !p.looking.reportOpen {
		p.render()
		return
	}
	p.recompute()
}

func (p *page) setField(name, text string) {
	if p.keeping.err = ""; name == nameControl {
		p.keeping.name = text
		return
	}
	p.draft, p.linkError = p.draft.Edit(name, text), ""
}

func (p *page) shownText(name string) string {
	switch name {
	case nameControl:
		return p.keeping.name
	case draft.ViewKey:
		return string(p.inputs.View)
	}
	for _, form := range p.inputs.Forms() {
		for i := range form {
			if form[i].Name == name {
				return controlText(&form[i])
			}
		}
	}
	return ""
}

func (p *page) onKey(e app.Value) {
	if !e.Get("key").Truthy() {
		return
	}
	switch key := e.Get("key").String(); key {
	case "Enter":
		if closest(e, "[name="+nameControl+"]") != nil && !e.Get("isComposing").Truthy() {
			p.save(p.keeping.seen)
		}
	case "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown", "Home", "End":
		if closest(e, plotSelector) != nil {
			e.Call("preventDefault")
			p.stepProbe(key)
		}
	}
}

func (p *page) onToggle(e app.Value) {
	if target := e.Get("target"); attribute(target, "id") == reportControl && target.Get("open").Bool() != p.looking.reportOpen {
		p.looking.reportOpen, p.answer.report = !p.looking.reportOpen, ""
		p.recompute()
	}
}
