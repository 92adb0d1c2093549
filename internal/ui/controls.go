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

// keptInStep gives a component a sync that runs after each of its renders. go-app
// would trim a value attribute and move the caret, so controls are set directly.
// The engine in use reports a mount as OnPreRender.
type keptInStep struct {
	app.Compo
	sync func(root app.Value)
}

func (k *keptInStep) OnPreRender(app.Context) { k.sync(k.JSValue()) }
func (k *keptInStep) OnUpdate(app.Context)    { k.sync(k.JSValue()) }

func find(root app.Value, selector string) app.Value { return root.Call("querySelector", selector) }
