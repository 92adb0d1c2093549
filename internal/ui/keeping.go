package ui

import (
	"cmp"
	"errors"
	"strings"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/store"
	"backoffplanner/internal/units"
)

// keeping is the draft's name and what is known of saved drafts.
type keeping struct {
	name string
	// seen is the entry last opened or saved here, and baseline its draft as this page would write it.
	seen     store.Entry
	baseline string
	listed   []listedDraft
	err      string

	storageProblem string
}

type listedDraft struct {
	Name    string
	Damaged bool
	entry   store.Entry
}

func (k *keeping) forget() { k.name, k.seen, k.baseline, k.err = "", store.Entry{}, "", "" }

func drafts() store.Store { return store.Store{Storage: localStorage{}} }

func (p *page) file() draft.File {
	return draft.File{Name: strings.TrimSpace(p.keeping.name), Draft: p.draft}
}

func (p *page) listDrafts() {
	entries, err := drafts().List()
	p.keeping.listed, p.keeping.storageProblem = nil, ""
	for _, entry := range entries {
		_, damage := draft.ParseFile(entry.JSON)
		p.keeping.listed = append(p.keeping.listed, listedDraft{entry.Name, damage != nil, entry})
	}
	if err != nil {
		p.keeping.storageProblem = "This browser blocks storage here, so drafts cannot be saved. Links and downloads still work."
	}
}

func (p *page) saveStatus() string {
	k := &p.keeping
	stillThere := false
	for _, listed := range k.listed {
		stillThere = stillThere || listed.entry == k.seen
	}
	switch {
	case k.baseline == "":
		return "Not saved."
	case !stillThere:
		return "Not saved: the saved draft has since been changed or deleted."
	case p.file().JSON() == k.baseline:
		return "Saved. It matches its last save."
	}
	return "Changed since its last save."
}

func (p *page) fail(message string) {
	p.keeping.err = message
	p.render()
}

// save stores the draft, replacing only the entry given.
func (p *page) save(replacing store.Entry) {
	k := &p.keeping
	if strings.TrimSpace(k.name) == "" {
		k.name = drafts().FreeName("Untitled")
	}
	file, ok := p.checkedFile()
	if !ok {
		return
	}
	entry := store.Entry{Name: file.Name, JSON: file.JSON()}
	switch err := drafts().Save(entry, replacing); {
	case errors.Is(err, store.ErrConflict):
		other, _ := drafts().Find(file.Name)
		p.notice = notice{text: "Replace the saved " + units.Quote(file.Name) + "?", button: "Replace", replacedInputs: true, do: func() { p.save(other) }}
		p.fail("Not saved: a different draft is already called " + units.Quote(file.Name) + ". Choose another name, or replace it.")
	case err != nil:
		p.fail("Not saved: this browser’s storage is full or blocked. Download the draft or copy the link instead.")
	default:
		k.seen, k.baseline, k.err = entry, entry.JSON, ""
		p.listDrafts()
		p.tell("Saved " + units.Quote(file.Name) + " in this browser.")
	}
}

// checkedFile is the draft as a file, unless that could not be opened again.
func (p *page) checkedFile() (draft.File, bool) {
	file := p.file()
	_, err := draft.ParseFile(file.JSON())
	if err != nil {
		p.fail("This draft cannot be kept. " + err.Error())
	}
	return file, err == nil
}

func (p *page) openSaved(name string) {
	entry, _ := drafts().Find(name)
	file, err := draft.ParseFile(entry.JSON)
	if err != nil {
		p.fail(units.Quote(name) + " cannot be opened. " + err.Error())
		return
	}
	file.Name = name
	p.open(file, entry)
}

// open shows a draft from storage or, with no entry, from a file.
func (p *page) open(file draft.File, entry store.Entry) {
	file.Name = strings.ReplaceAll(file.Name, "\n", " ")
	p.offerUndo("Opened " + units.Quote(cmp.Or(file.Name, "Untitled")) + ".")
	p.keeping.forget()
	if p.keeping.name, p.keeping.seen = file.Name, entry; entry.JSON != "" {
		p.keeping.baseline = file.JSON()
	}
	p.show(file.Draft)
}

func (p *page) deleteSaved(name string) {
	entry, err := drafts().Delete(name)
	if err != nil {
		p.fail("Not deleted: this browser blocks its storage.")
		return
	}
	p.notice = notice{text: "Deleted " + units.Quote(name) + ".", button: "Undo", do: func() {
		if drafts().Restore(entry) != nil {
			download(fileName(name, ".json"), "application/json", []byte(entry.JSON))
			p.keeping.err = "Storage is full, so the draft was downloaded instead."
		}
		p.listDrafts()
		p.render()
	}}
	p.listDrafts()
	p.render()
}

func (p *page) reset() {
	p.offerUndo("Reset to the example.")
	p.keeping.forget()
	p.pasting.job.cancel()
	p.pasting = pasting{}
	p.show(draft.Example())
}
