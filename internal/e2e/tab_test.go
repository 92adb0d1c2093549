//go:build !js

package e2e

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

//go:embed testdata/helpers.js
var helpers string

// tab is a browser tab. Any error in its console fails the test.
type tab struct {
	testing.TB
	ctx   context.Context
	close func()
	host  *host
	mutex sync.Mutex
	// faults are console errors and exceptions, unless failuresExpected.
	faults           []string
	failuresExpected bool
}

// newTab opens a blank tab in a fresh profile.
func newTab(t testing.TB) *tab {
	return openTab(browser, t, newHost(t), chromedp.WithNewBrowserContext())
}

// sibling opens another tab in the same profile.
func (b *tab) sibling() *tab { return openTab(b.ctx, b.TB, b.host) }

func openTab(parent context.Context, t testing.TB, h *host, options ...chromedp.ContextOption) *tab {
	ctx, closeTab := chromedp.NewContext(parent, options...)
	b := &tab{TB: t, ctx: ctx, close: closeTab, host: h}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == "error" || strings.Contains(message.Text, "panic")) {
				b.mutex.Lock()
				b.faults = append(b.faults, message.Text)
				b.mutex.Unlock()
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		b.mutex.Lock()
		defer b.mutex.Unlock()
		if len(b.faults) > 0 && !b.failuresExpected {
			t.Errorf("errors in the console: %q", b.faults)
		}
	})
	b.beforeEachLoad(helpers)
	b.resize(1280, 720)
	return b
}

func (b *tab) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 5*time.Minute)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	b.must(err)
	return value
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.Helper()
	result, err := chromedp.Call(b.ctx, command, params)
	b.must(err)
	return result
}

// eval runs JavaScript, in which each %s stands for an argument as a literal.
func eval[T any](b *tab, code string, args ...string) T {
	b.Helper()
	for _, arg := range args {
		literal, _ := json.Marshal(arg)
		code = strings.Replace(code, "%s", strings.ReplaceAll(string(literal), "%", `\u0025`), 1)
	}
	return run(b, chromedp.Evaluate[T](code, chromedp.EvalAwaitPromise))
}

func (b *tab) exec(code string, args ...string) {
	b.Helper()
	eval[bool](b, "(async () => { "+code+"; return true })()", args...)
}

// await fails the test unless the condition comes true soon.
func (b *tab) await(condition string, args ...string) {
	b.Helper()
	b.exec("await until(() => "+condition+")", args...)
}

func (b *tab) settle() {
	b.Helper()
	b.exec("await settled()")
}

func (b *tab) beforeEachLoad(script string) {
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (b *tab) resize(width, height int64) { run(b, chromedp.EmulateViewport(width, height)) }

// visit loads the page afresh, without waiting for the program.
func (b *tab) visit(fragment string) *tab {
	b.Helper()
	run(b, chromedp.Navigate("about:blank"))
	run(b, chromedp.Navigate(strings.TrimSuffix(b.host.page()+"#"+fragment, "#")))
	return b
}

// open loads the page afresh and waits for its answer.
func (b *tab) open(fragment string) *tab {
	b.Helper()
	b.visit(fragment).settle()
	return b
}

// follow goes to a link in the page that is already running.
func (b *tab) follow(fragment string) {
	b.Helper()
	b.exec("await follow(%s)", fragment)
}

func (b *tab) reload() {
	b.Helper()
	run(b, chromedp.Reload())
	b.settle()
}

func (b *tab) press(keys string) { run(b, chromedp.KeyEvent(keys)) }

// typeIn replaces a field's text by pressing keys.
func (b *tab) typeIn(name, text string) {
	b.Helper()
	b.exec("const f = field(%s); f.focus(); f.select()", name)
	b.press("\b" + text)
	b.settle()
}

// paste replaces a field's text at one stroke.
func (b *tab) paste(name, text string) {
	b.Helper()
	b.exec("const f = field(%s); f.focus(); f.select()", name)
	call(b, input.InsertText, input.InsertTextParams{Text: text})
	b.settle()
}

func (b *tab) choose(name, value string) {
	b.Helper()
	b.exec("set(%s, %s); await settled()", name, value)
}

// click presses the mouse on something that is visible.
func (b *tab) click(selector string) {
	b.Helper()
	at := eval[[2]float64](b, "middleOf(%s)", selector)
	run(b, chromedp.MouseClickXY(at[0], at[1]))
	b.settle()
}

func (b *tab) act(action string) {
	b.Helper()
	b.click("[data-action=" + action + "]")
}

func (b *tab) text(selector string) string {
	b.Helper()
	return eval[string](b, "document.querySelector(%s)?.innerText ?? ''", selector)
}

func (b *tab) count(selector string) int {
	b.Helper()
	return eval[int](b, "document.querySelectorAll(%s).length", selector)
}

func (b *tab) value(name string) string {
	b.Helper()
	return eval[string](b, "field(%s).value", name)
}

func (b *tab) results() map[string]string {
	b.Helper()
	return eval[map[string]string](b, "results()")
}

func (b *tab) wantResult(name, want string) {
	b.Helper()
	b.wantEqual("result "+name, b.results()[name], want)
}

func (b *tab) wantEqual(what, got, want string) {
	b.Helper()
	if got != want {
		b.Errorf("%s is %q, want %q", what, got, want)
	}
}

func (b *tab) wantText(selector string, parts ...string) {
	b.Helper()
	wantIn(b, selector, b.text(selector), parts...)
}

func wantIn(t testing.TB, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%s", what, part, text)
		}
	}
}

func (b *tab) wantCount(selector string, want int) {
	b.Helper()
	b.wantEqual("the count of "+selector, fmt.Sprint(b.count(selector)), fmt.Sprint(want))
}

// download presses a button and returns the file that the browser saves.
func (b *tab) download(action string) (name, content string) {
	b.Helper()
	dir := b.TempDir()
	_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
	})
	b.must(err)
	b.act(action)
	for range 3000 {
		if saved, _ := filepath.Glob(filepath.Join(dir, "*")); len(saved) == 1 && !strings.HasSuffix(saved[0], "download") {
			if content, _ := os.ReadFile(saved[0]); len(content) > 0 {
				return filepath.Base(saved[0]), string(content)
			}
		}
		time.Sleep(10 * time.Millisecond)
	}
	b.Fatalf("%s saved nothing", action)
	return "", ""
}

// openFile chooses a file and waits for the page to take or refuse it.
func (b *tab) openFile(content string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "draft.json")
	b.must(os.WriteFile(path, []byte(content), 0o600))
	b.exec("document.querySelector('[data-action=dismiss]')?.click(); window.refusal = document.querySelector('[data-error=draft]')?.innerText")
	run(b, chromedp.SetUploadFiles(chromedp.CSS("[data-action=open-draft]"), []string{path}))
	b.await("document.querySelector('[data-action=undo]') || document.querySelector('[data-error=draft]')?.innerText != refusal")
	b.settle()
}
