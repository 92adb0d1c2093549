package ui

import (
	"strconv"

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
	before := p.draft
	p.setField(name, text)
	if p.notice.replacedInputs {
		p.notice = notice{} // undoing would now lose this edit too
	}
	if name == nameControl && !p.looking.reportOpen {
		p.render()
		return
	}
	if draft.IsLibraryKey(name) {
		p.offerUndo("Changed the library.", before, p.keeping)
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

// The values of data-action.
const (
	actApply       = "apply"
	actAsCustom    = "edit-as-custom"
	actAddLayer    = "add-layer"
	actRemoveLayer = "remove-layer"
	actPin         = "pin"
	actSwap        = "swap"
	actUnpin       = "unpin"
	actUseFound    = "use-config"
	actShowRow     = "show-row"
	actReset       = "reset"
	actSave        = "save"
	actOpenSaved   = "open-saved"
	actDeleteSaved = "delete-saved"
	actOpenFile    = "open-draft"
	actCopyLink    = "copy-link"
	actCopyCode    = "copy-config"
	actCopyReport  = "copy-report"
	actDraftFile   = "download-draft"
	actReportFile  = "download-report"
	actCSVFile     = "download-csv"
	actNotice      = "undo"
	actDismiss     = "dismiss"
)

var actions = map[string]func(p *page, arg string){
	actApply:       func(p *page, changes string) { p.replace("Applied.", p.draft.With(draft.ParseChanges(changes))) },
	actAsCustom:    func(p *page, prefix string) { p.replace("Carried the policy over.", p.draft.AsCustom(prefix)) },
	actAddLayer:    func(p *page, _ string) { p.replace("Added a layer.", p.draft.AddLayer()) },
	actRemoveLayer: func(p *page, prefix string) { p.replace("Removed the layer.", p.draft.RemoveLayer(prefix)) },
	actPin:         func(p *page, _ string) { p.replace("Pinned. Keep editing to compare.", p.draft.Pin()) },
	actSwap:        func(p *page, _ string) { p.replace("Swapped.", p.draft.Swap()) },
	actUnpin:       func(p *page, _ string) { p.replace("Unpinned.", p.draft.Unpin()) },
	actUseFound:    func(p *page, index string) { p.useFound(number(index)) },
	actShowRow:     func(p *page, row string) { p.showRow(number(row)) },
	actReset:       func(p *page, _ string) { p.reset() },
	actSave:        func(p *page, _ string) { p.save(p.keeping.seen) },
	actOpenSaved:   (*page).openSaved,
	actDeleteSaved: (*page).deleteSaved,
	actCopyLink:    func(p *page, _ string) { p.copy("link", pageAddress()+"#"+p.draft.Link()) },
	actCopyCode:    func(p *page, _ string) { p.copyCode() },
	actCopyReport:  func(p *page, _ string) { p.copyReport() },
	actDraftFile:   func(p *page, _ string) { p.downloadDraft() },
	actReportFile:  func(p *page, _ string) { p.downloadReport() },
	actCSVFile:     func(p *page, _ string) { p.downloadCSV() },
	actNotice:      func(p *page, _ string) { p.answerNotice() },
	actDismiss:     func(p *page, _ string) { p.notice = notice{}; p.render() },
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func (p *page) onClick(e app.Value) {
	button := closest(e, "button[data-action]")
	if button == nil {
		return
	}
	name := attribute(button, "data-action")
	actions[name](p, attribute(button, "data-arg"))
	p.after(0, rescueFocus)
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
