//go:build !js

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

var views = []string{"schedule", "odds", "solve", "config", "layers", "load", "compare"}

func TestEveryViewOpensWithAnAnswerAndLeavesNoTrace(t *testing.T) {
	b := newTab(t).open("attempts=4&initial=100ms&jitter=full")
	for _, view := range views[1:] {
		b.click("[name=view][value=" + view + "]")
		if b.count("[data-state=ready]") != 1 || b.text(".answer") == "" {
			t.Errorf("%s opens with no answer: %s", view, b.text(".verdict"))
		}
	}
	b.click("[name=view][value=schedule]")
	b.await("location.hash === '#v=1&attempts=4&initial=100ms&jitter=full'")
}

func TestSolving(t *testing.T) {
	b := newTab(t).open("view=solve&find=attempts&goal=outage&outage=24h&initial=1s&cap=60s")
	b.wantText(".answer", "1,445 retries", "24 h 0 min 3 s", "1,444 retries", "57 s short")
	b.choose("jitter", "full")
	b.click("[data-note=no-solution] button")
	solution := b.results()["solution"]
	b.click(".answer button")
	b.wantEqual("attempts", b.value("attempts"), solution)
	b.choose("view", "odds")
	b.await("results()['outlast-chance'] >= 0.99 && results()['outlast-chance'] < 0.991")

	b.follow("view=solve&lib=urllib3&lib.backoff_factor=1&find=attempts&deadline=15s")
	b.wantResult("solution", "5") // waits of 0, 2, 4 and 8 s
	b.click(".answer button")
	b.wantEqual("total", b.value("lib.total"), "4")
}

func TestPickingALibrary(t *testing.T) {
	b := newTab(t).open("")
	b.wantCount("[name=lib] optgroup option", 33)
	b.choose("lib", "curl")
	b.choose("lib", "polly")
	b.act("undo")
	b.wantResult("elapsed-max", "2700")
	b.choose("lib", "urllib3")
	b.wantCount("[name=initial], .example, [data-verdict]", 0)
	b.wantEqual("the timeout", b.value("timeout"), "")
	b.typeIn("lib.backoff_factor", "0.3")
	b.wantResult("wait-max", "273000")
	b.act("edit-as-custom")
	b.wantEqual("the library", b.value("lib"), "custom")
	b.wantResult("wait-max", "273000")
	b.act("undo")
	b.typeIn("lib.backoff_max", "soon")
	b.wantCount(`[data-error="lib.backoff_max"]`, 1)
}

const grpcConfig = `{"methodConfig": [
  {"name": [{"service": "secret.Checkout"}], "timeout": "2s", "retryPolicy": {"maxAttempts": 5, "initialBackoff": "0.25s",
    "maxBackoff": "1s", "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE"]}},
  {"name": [{"service": "<img src=x>"}], "retryPolicy": {"maxAttempts": 2, "initialBackoff": "1s",
    "maxBackoff": "1s", "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE"]}}]}`

func TestPastingAConfig(t *testing.T) {
	b := newTab(t).open("view=config")
	b.paste("config-text", grpcConfig)
	b.wantText(".paste", "Choose one of its 2 policies", "secret.Checkout", "<img src=x>")
	b.act("use-config")
	b.wantResult("wait-max", "3300") // 1.2 × (250 + 500 + 1000 + 1000)
	b.wantText("[data-verdict=exceeds]", "2 s deadline")
	b.wantText(".code", `"maxAttempts": 5`)
	b.act("save")
	b.await("location.hash.includes('lib=grpc') && !(location.href + JSON.stringify(localStorage)).includes('secret')")

	b.choose("target", "tenacity")
	b.wantText("[data-note=differs]", "yours")
	b.wantResult("written.wait-max", "2750")
	b.paste("config-text", "retries:\n  attempts: [1,\n")
	b.wantText("[data-error=config]", "ine ")
	b.wantResult("wait-max", "3300")

	for file, library := range map[string]string{
		"envoy.yaml": "envoy", "istio.yaml": "istio", "resilience4j.yaml": "resilience4j", "statemachine.json": "step-functions", "worker.service": "systemd",
	} {
		text, err := os.ReadFile("../config/testdata/" + file)
		b.must(err)
		b.paste("config-text", "\uFEFF"+strings.ReplaceAll(string(text), "\n", "\r\n"))
		b.exec("document.querySelector('[data-action=use-config]')?.click(); await settled()")
		b.wantEqual("the library of "+file, b.value("lib"), library)
	}
}

func TestAddingAndRemovingLayers(t *testing.T) {
	b := newTab(t).open("view=layers&attempts=2&initial=1s&timeout=2s&2.attempts=3&2.initial=1s&2.timeout=1s")
	b.wantResult("stack-calls-cancelled", "4")
	b.click("[data-note=outlives-caller] button")
	b.wantEqual("the timeout", b.value("timeout"), "6s")
	b.wantCount("[data-note=outlives-caller]", 0)
	for range 6 {
		b.act("add-layer")
	}
	b.wantCount("[data-action=add-layer]", 0)
	b.choose("3.lib", "botocore")
	b.wantResult("stack-calls-max", "7290") // 2 × 3 × 5 × 3^5
	b.act("remove-layer")
	b.wantEqual("layer 2", b.value("2.lib"), "botocore")
	b.wantResult("stack-calls-max", "2430")
}

func TestComparing(t *testing.T) {
	b := newTab(t).open("view=compare&attempts=3&initial=1s")
	b.act("pin")
	b.choose("lib", "step-functions")
	b.wantResult("b.wait-max", "3000")
	b.wantText(".answer", "4 s longer", "1 call more")
	b.act("swap")
	b.wantResult("wait-max", "3000")
	b.wantResult("b.wait-max", "7000")
	b.act("unpin")
	b.wantResult("b.wait-max", "")
}

func TestChartsGiveExactValues(t *testing.T) {
	b := newTab(t).open("")
	b.exec("document.querySelector('.plot').focus()")
	b.press(kb.ArrowDown + kb.ArrowDown)
	b.wantText("figure > p", "attempt 3: wait 200 ms, start 300 ms – 1,300 ms, finish by 1,800 ms")
	b.click(".plot")
	b.wantText("figure > p", "attempt ", "finish by")
}
