package ui

import (
	"fmt"
	"strings"
	"sync"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/units"
)

func document() app.Value { return app.Window().Get("document") }

// try turns a JavaScript exception into an error.
func try(call func()) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	call()
	return nil
}

// listen hears an event on its way down, so that it need not bubble.
func listen(event string, handle func(e app.Value)) {
	app.Window().Call("addEventListener", event, app.FuncOf(func(_ app.Value, args []app.Value) any {
		handle(args[0])
		return nil
	}), true)
}

// once makes a JavaScript callback that is called exactly one time. It runs do
// after the caller, which may be holding the page, has finished.
func once(do func(arg app.Value)) app.Func {
	var callback app.Func
	callback = app.FuncOf(func(_ app.Value, args []app.Value) any {
		callback.Release()
		go do(args[0])
		return nil
	})
	return callback
}

// closest is the event's target or its nearest ancestor that matches, or nil.
func closest(e app.Value, selector string) app.Value {
	if target := e.Get("target"); target.Get("closest").Truthy() {
		if found := target.Call("closest", selector); found.Truthy() {
			return found
		}
	}
	return nil
}

func attribute(element app.Value, name string) string {
	if value := element.Call("getAttribute", name); value.Truthy() {
		return value.String()
	}
	return ""
}

func setText(id, text string) { app.Window().GetElementByID(id).Set("textContent", text) }

// setValue changes a control only if it differs, which leaves the caret of one being typed in alone.
func setValue(control app.Value, text string) {
	if control.Get("value").String() != text {
		control.Set("value", text)
	}
}

// pointerWithin is where the pointer is, as shares of the element's width and height.
func pointerWithin(e, element app.Value) (x, y float64) {
	box := element.Call("getBoundingClientRect")
	return (e.Get("clientX").Float() - box.Get("left").Float()) / box.Get("width").Float(),
		(e.Get("clientY").Float() - box.Get("top").Float()) / box.Get("height").Float()
}

// rescueFocus gives the keyboard somewhere to be when the button that had it is gone.
func rescueFocus() {
	if !document().Get("activeElement").Equal(document().Get("body")) {
		return
	}
	if next := document().Call("querySelector", ".notice button, [name="+rowControl+"]"); next.Truthy() {
		next.Call("focus", map[string]any{"preventScroll": true})
	}
}

func locationHash() string { return app.Window().Get("location").Get("hash").String() }

// pageAddress is the page's URL without query or fragment.
func pageAddress() string {
	address := app.Window().Get("location").Get("href").String()
	return address[:strings.IndexAny(address+"#", "?#")]
}

func historyState() (state string, ok bool) {
	value := app.Window().Get("history").Get("state")
	return value.String(), value.Type() == app.TypeString
}

func replaceAddress(fragment, state string) {
	// If the browser refuses, Copy link still works.
	_ = try(func() { app.Window().Get("history").Call("replaceState", state, "", "#"+fragment) })
}

// turns wakes the goroutines in yieldToBrowser, one for each message.
var turns = sync.OnceValues(func() (app.Value, chan struct{}) {
	channel, woken := app.Window().Get("MessageChannel").New(), make(chan struct{}, 64)
	channel.Get("port1").Set("onmessage", app.FuncOf(func(app.Value, []app.Value) any {
		woken <- struct{}{}
		return nil
	}))
	return channel.Get("port2"), woken
})

// yieldToBrowser lets input and painting happen, without a timer's delay.
func yieldToBrowser() {
	port, woken := turns()
	port.Call("postMessage", nil)
	<-woken
}

func copyText(text string, done func(copied bool)) {
	err := try(func() {
		written := app.Window().Get("navigator").Get("clipboard").Call("writeText", text)
		app.Window().Get("Promise").Call("allSettled", app.Window().Get("Array").Call("of", written)).Call("then", once(func(results app.Value) {
			done(results.Index(0).Get("status").String() == "fulfilled")
		}))
	})
	if err != nil {
		go done(false)
	}
}

func download(name, mediaType string, content []byte) {
	bytes := app.Window().Get("Uint8Array").New(len(content))
	app.CopyBytesToJS(bytes, content)
	blob := app.Window().Get("Blob").New(app.Window().Get("Array").Call("of", bytes), map[string]any{"type": mediaType})
	urls, link := app.Window().Get("URL"), document().Call("createElement", "a")
	address := urls.Call("createObjectURL", blob)
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	app.Window().Call("setTimeout", urls.Get("revokeObjectURL").Call("bind", urls, address), 10_000)
}

// takeFile returns the chosen file, or nil, and clears the choice so that the same file can be chosen again.
func takeFile(input app.Value) app.Value {
	file := input.Get("files").Index(0)
	if !file.Truthy() {
		return nil
	}
	input.Set("value", "")
	return file
}

// readText decodes a file as UTF-8, or as its byte-order mark says.
func readText(file app.Value, done func(text string, err error)) {
	reader := app.Window().Get("FileReader").New()
	reader.Set("onloadend", once(func(app.Value) {
		if reader.Get("error").Truthy() {
			done("", units.Problem("The browser could not read it."))
			return
		}
		done(reader.Get("result").String(), nil)
	}))
	reader.Call("readAsText", file)
}

// localStorage is the browser's, which can be blocked or full.
type localStorage struct{}

// storage goes through Reflect because a blocked one throws when merely looked up.
func storage() app.Value {
	return app.Window().Get("Reflect").Call("get", app.Window(), "localStorage")
}

func (localStorage) Keys() (keys []string, err error) {
	err = try(func() {
		area := storage()
		for i := range area.Get("length").Int() {
			keys = append(keys, area.Call("key", i).String())
		}
	})
	return keys, err
}

func (localStorage) Get(key string) (value string, found bool, err error) {
	err = try(func() {
		if item := storage().Call("getItem", key); !item.IsNull() {
			value, found = item.String(), true
		}
	})
	return value, found, err
}

func (localStorage) Set(key, value string) error {
	return try(func() { storage().Call("setItem", key, value) })
}

func (localStorage) Remove(key string) error {
	return try(func() { storage().Call("removeItem", key) })
}
