package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
)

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
	actUndo        = "undo"
	actReplace     = "replace"
	actDismiss     = "dismiss"
)

var actions = map[string]func(p *page, arg string){
	actApply:       func(p *page, changes string) { p.replace("Applied.", p.draft.With(draft.ParseChanges(changes))) },
	actAsCustom:    func(p *page, prefix string) { p.replace("Changed to a custom policy.", p.draft.AsCustom(prefix)) },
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
	actUndo:        (*page).answerNotice,
	actReplace:     (*page).answerNotice,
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
