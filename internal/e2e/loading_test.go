//go:build !js

package e2e

import (
	"bytes"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"backoffplanner/internal/site"
)

// withProgram serves the site, but leaves requests for the program to serve.
func withProgram(serve http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			serve(w, r)
		} else {
			handler.ServeHTTP(w, r)
		}
	})
}

// holdProgram keeps the program from arriving until release is called.
func (b *tab) holdProgram() (release func()) {
	released := make(chan struct{})
	b.host.serve(withProgram(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			handler.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}))
	return func() { close(released); b.settle() }
}

func TestTheAnswerComesBeforeTheProgram(t *testing.T) {
	b := newTab(t)
	release := b.holdProgram()
	b.visit("")
	b.await("state() === 'static' && visible('[data-verdict=fits], [data-result=margin], .plot, tbody').length === 4")
	const layout = `visible("main *").map((e) => {
		const { x, y, width, height } = e.getBoundingClientRect();
		return [e.tagName, e.id, e.value, ...[x, y, width, height].map(Math.round)].join(" ") })`
	static := eval[[]string](b, layout)
	release()
	live := eval[[]string](b, layout)
	for i := range min(len(static), len(live)) {
		b.wantEqual("a live element", live[i], static[i])
	}
	b.wantEqual("the number of live elements", strconv.Itoa(len(live)), strconv.Itoa(len(static)))
}

func TestEarlyTypingIsKept(t *testing.T) {
	b := newTab(t)
	release := b.holdProgram()
	b.visit("").exec("field('retries').select(); field('retries').focus()")
	b.press("2\t" + "25ms" + kb.ArrowLeft + kb.ArrowLeft)
	b.await("visible('[data-result]').length === 0")
	release()
	b.press("0")
	b.wantEqual("the first delay", b.value("initial"), "250ms")
	b.wantResult("wait-max", "750")
}

func TestALinkNeverShowsTheExample(t *testing.T) {
	b := newTab(t)
	release := b.holdProgram()
	b.visit("attempts=2&initial=9s")
	b.await("visible('[data-result], td, .plot, .verdict h2').length === 0 && field('initial').value === '9s' && field('deadline').value === ''")
	release()
	b.wantText("[data-result=wait-max]", "9 s")
}

func TestFailureToStartIsExplained(t *testing.T) {
	b := newTab(t)
	b.failuresExpected = true
	b.host.serve(withProgram(http.NotFound))
	b.visit("").await("document.getElementById('failure').innerText.includes('download failed')")
	b.beforeEachLoad("delete window.WebAssembly")
	b.visit("").await("document.getElementById('failure').innerText.includes('WebAssembly')")
}

// redeployed is the site as a later deployment of it would be: all names and contents carry another version.
func redeployed() (next site.Files, version string) {
	old := regexp.MustCompile(`const version = "(\w+)"`).FindSubmatch(files["sw.js"])[1]
	next, version = site.Files{}, "0123456789ab"
	for name, content := range files {
		next[strings.ReplaceAll(name, string(old), version)] = bytes.ReplaceAll(content, old, []byte(version))
	}
	// The boot script has changed, so its hash in the policy no longer holds.
	next["index.html"] = regexp.MustCompile(`<meta http-equiv[^>]*>`).ReplaceAll(next["index.html"], nil)
	return next, version
}

func TestOfflineAndUpdates(t *testing.T) {
	b := newTab(t).open("attempts=2&initial=9s")
	b.failuresExpected = true
	b.exec("await caches.open('another app'); await until(() => navigator.serviceWorker.controller)")
	for _, problem := range call(b, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors {
		if problem.ErrorID != "in-incognito" {
			t.Errorf("cannot be installed: %s", problem.ErrorID)
		}
	}
	offline := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	b.host.serve(offline)
	b.reload()
	b.wantResult("wait-max", "9000")

	next, version := redeployed()
	b.host.serve(next.Handler())
	b.reload()
	b.await("document.querySelector('script[src]').src.includes(%s)", version)
	b.typeIn("initial", "8s")
	b.exec("await (await navigator.serviceWorker.ready).update()")
	b.exec("await until(async () => { const names = await caches.keys(); return names.length === 2 && names[0] === 'another app' && names[1].endsWith(%s) })", version)
	b.wantEqual("the text", b.value("initial"), "8s")

	b.host.serve(offline)
	run(b, chromedp.Navigate(b.host.page()+"index.html?utm=1#attempts=2&initial=7s"))
	b.settle()
	b.wantResult("wait-max", "7000")
}

func TestTheSiteIsWithinItsBudget(t *testing.T) {
	if size := files.GzippedSize(); size > site.Budget {
		t.Errorf("%d bytes gzipped", size)
	}
	wantIn(t, "the licence notices", string(files["licenses.txt"]), "go-app", "yaml", "The Go Authors")
}
