package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/store"
	"backoffplanner/internal/units"
)

func (p *page) openFile(input app.Value) {
	chosen := takeFile(input)
	if chosen == nil {
		return
	}
	refuse := func(cause error) {
		p.fail(units.Quote(chosen.Get("name").String()) + " was not opened. " + cause.Error())
	}
	if chosen.Get("size").Int() > draft.MaxSize {
		refuse(draft.ErrTooLarge)
		return
	}
	readText(chosen, func(text string, err error) {
		p.busy.Lock()
		defer p.busy.Unlock()
		var file draft.File
		if err == nil {
			file, err = draft.ParseFile(text)
		}
		if err != nil {
			refuse(err)
			return
		}
		p.open(file, store.Entry{})
	})
}

func (p *page) downloadDraft() {
	if file, ok := p.checkedFile(); ok {
		download(fileName(file.Name, ".json"), "application/json", []byte(file.JSON()))
	}
}
