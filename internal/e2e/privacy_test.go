//go:build !js

package e2e

import (
	"fmt"
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

func TestNoInputLeavesThePage(t *testing.T) {
	const secret = "73919"
	b := newTab(t)
	var mutex sync.Mutex
	var sent []*network.Request
	b.must(chromedp.Listen(b.ctx, func(event any) {
		if e, ok := event.(*network.EventRequestWillBeSent); ok {
			mutex.Lock()
			defer mutex.Unlock()
			sent = append(sent, e.Request)
		}
	}))

	b.open("attempts=4&initial=" + secret)
	b.wantText("header", "Runs in your browser", "Sends nothing", "no account", "only when you ask")
	b.typeIn("deadline", secret+"\r")
	b.typeIn("draft-name", secret+"\r")
	for _, view := range views {
		b.choose("view", view)
	}
	b.choose("view", "config")
	b.paste("config-text", strings.ReplaceAll(grpcConfig, "secret", secret))
	b.act("use-config")
	b.download("download-report")
	b.download("download-csv")
	_, file := b.download("download-draft")
	b.openFile(file)
	b.act("copy-link")
	b.exec("await navigator.serviceWorker.ready")
	b.reload()

	mutex.Lock()
	defer mutex.Unlock()
	b.host.mutex.Lock()
	defer b.host.mutex.Unlock()
	if len(sent) < 3 || len(b.host.requests) < 3 {
		t.Fatalf("only %d and %d requests were recorded", len(sent), len(b.host.requests))
	}
	for _, r := range sent {
		if !strings.HasPrefix(strings.TrimPrefix(r.URL, "blob:"), b.host.URL+"/") || r.HasPostData {
			t.Errorf("the page asked for %s", r.URL)
		}
	}
	for _, r := range b.host.requests { // these include the service worker's
		if _, own := files[path.Base(r.URL.Path)]; !own && r.URL.Path != subPath || r.Method != "GET" || r.URL.RawQuery != "" || strings.Contains(fmt.Sprint(r.Header["Referer"], r.Header["Cookie"]), "=") {
			t.Errorf("the host got %s %s with %v", r.Method, r.URL, r.Header)
		}
	}
}

func TestThePolicyBlocksOtherHosts(t *testing.T) {
	b, other := newTab(t).open(""), newHost(t)
	b.failuresExpected = true
	b.exec("await fetch(%s, { mode: 'no-cors' }).catch(() => {}); await new Promise((onerror) => Object.assign(new Image(), { onerror, src: %s }))", other.page(), other.page())
	other.mutex.Lock()
	defer other.mutex.Unlock()
	if len(other.requests) > 0 {
		t.Errorf("another host got %d requests", len(other.requests))
	}
}
