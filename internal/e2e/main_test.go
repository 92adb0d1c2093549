//go:build !js

package e2e

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"backoffplanner/internal/site"
)

const root = "../.."

var (
	browser context.Context
	files   site.Files
	handler http.Handler
)

func TestMain(m *testing.M) {
	stop, err := setUp()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	stop()
	os.Exit(code)
}

func findBrowser() (string, error) {
	for _, name := range []string{os.Getenv("CHROME"), "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("the browser tests need Chromium or Chrome: install one, or set CHROME to its path")
}

func setUp() (stop func(), err error) {
	path, err := findBrowser()
	if err != nil {
		return nil, err
	}
	if files, err = site.Build(root); err != nil {
		return nil, err
	}
	handler = files.Handler()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	browser, _ = chromedp.NewContext(allocator)
	return func() { _ = chromedp.Cancel(browser); stopAllocator() }, chromedp.Do(browser)
}

// host serves the site under a sub-path, on an origin of its own, and records what it is asked.
type host struct {
	*httptest.Server
	mutex    sync.Mutex
	site     http.Handler
	requests []*http.Request
}

const subPath = "/some/where-else/"

func newHost(t testing.TB) *host {
	h := &host{site: handler}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mutex.Lock()
		h.requests = append(h.requests, r)
		current := h.site
		h.mutex.Unlock()
		http.StripPrefix(subPath[:len(subPath)-1], current).ServeHTTP(w, r)
	}))
	t.Cleanup(func() { h.CloseClientConnections(); h.Close() })
	return h
}

func (h *host) page() string { return h.URL + subPath }

func (h *host) serve(site http.Handler) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.site = site
}
