package ui

import "github.com/maxence-charriere/go-app/v9/pkg/app"

// el makes any element. go-app's types for each tag would add 40 kB to the download.
func el(tag string) app.HTMLElem { return app.Elem(tag) }

func button(label, action, arg string) app.HTMLElem {
	b := el("button").Attr("type", "button").Attr("data-action", action).Text(label)
	if arg != "" {
		b.Attr("data-arg", arg)
	}
	return b
}

// textInput keeps its text from spelling services and form history.
func textInput(name string) app.HTMLElemSelfClosing {
	return app.ElemSelfClosing("input").Attr("id", "f-"+name).Attr("name", name).Attr("type", "text").
		Attr("autocomplete", "off").Attr("autocapitalize", "off").Attr("spellcheck", "false")
}

// touchUps are what components asked to do to their elements once they are rendered.
var touchUps []func()

// afterRender sets a control's live state, which attributes cannot: go-app would
// trim a value and move the caret.
func afterRender(component app.Composer, touchUp func(root app.Value)) {
	if app.IsClient {
		touchUps = append(touchUps, func() {
			if component.Mounted() {
				touchUp(component.JSValue())
			}
		})
	}
}

func applyTouchUps() {
	for _, touchUp := range touchUps {
		touchUp()
	}
	touchUps = nil
}

func find(root app.Value, selector string) app.Value { return root.Call("querySelector", selector) }
