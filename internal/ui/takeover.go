package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// earlyInput is what the user did to the prerendered page, which go-app cannot
// adopt and has to replace.
type earlyInput struct {
	root  app.Value
	typed []typedText
}

type typedText struct{ name, text string }

// captureEarlyInput reads the fields that the boot script saw being edited, in that order.
func captureEarlyInput() earlyInput {
	early := earlyInput{root: document().Call("querySelector", "main")}
	edited := app.Window().Get("Array").Call("from", app.Window().Get("editedEarly"))
	for i := range edited.Length() {
		control := edited.Index(i)
		switch name := control.Get("name").String(); name {
		case fileControl, exactControl, rowControl:
		default:
			early.typed = append(early.typed, typedText{name, control.Get("value").String()})
		}
	}
	return early
}

// replaceWith swaps in the live page, with the same focus, caret and open parts.
func (e earlyInput) replaceWith(live app.Value) {
	twin := func(element app.Value) app.Value {
		if id := attribute(element, "id"); id != "" {
			return live.Call("querySelector", `[id="`+id+`"]`)
		}
		return live.Call("querySelector", `[data-action="`+attribute(element, "data-action")+`"]`)
	}
	opened := e.root.Call("querySelectorAll", "details[open]")
	for i := range opened.Length() {
		if same := twin(opened.Index(i)); same.Truthy() {
			same.Set("open", true)
		}
	}
	focused := document().Get("activeElement")
	hadFocus := e.root.Call("contains", focused).Bool()
	start, end, direction := focused.Get("selectionStart"), focused.Get("selectionEnd"), focused.Get("selectionDirection")
	e.root.Call("replaceWith", live)
	app.Window().Call("programStarted")
	if same := twin(focused); hadFocus && same.Truthy() {
		same.Call("focus", map[string]any{"preventScroll": true})
		if start.Type() == app.TypeNumber {
			same.Call("setSelectionRange", start, end, direction)
		}
	}
}
