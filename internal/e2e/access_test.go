//go:build !js

package e2e

import (
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// showcases fill every part of every view.
var showcases = []string{
	"v=1",
	"attempts=100000&initial=1s&multiplier=1.001&jitter=proportional&spread=20&cap=30d&limit=90y&rps=100&deadline=1h&oops=1",
	"attempts=x&initial=1s&jitter=wild",
	"v=2",
	"view=odds&retries=8&initial=500ms&cap=30s&jitter=decorrelated&outage=1m&deadline=70s&fail=50",
	"view=solve&find=attempts&goal=outage&outage=24h&initial=1s&cap=1m",
	"view=config&lib=resilience4j&target=polly&timeout=1s",
	"view=layers&attempts=2&initial=1s&timeout=2s&2.lib=aws-go&3.attempts=3&3.initial=1s",
	"view=load",
	"view=load&scenario=outage&rps=100&outage=10s&attempts=4&initial=1s&capacity=150&budget=20",
	"view=load&scenario=contention&attempts=4&initial=10ms&clients=20",
	"view=compare&lib=cenkalti&b.lib=sidekiq&fail=10&outage=1h&deadline=1m",
}

func TestNoAccessibilityViolations(t *testing.T) {
	axe, err := os.ReadFile(root + "/.build/node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Fatal("axe-core is missing; make test installs it")
	}
	for scheme, width := range map[string]int64{"light": 1280, "dark": 360} {
		b := newTab(t)
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		b.resize(width, 720)
		b.open("").saveAs("Saved")
		run(b, chromedp.Evaluate[bool](string(axe)+";true"))
		b.click("#show-report")
		for _, link := range showcases {
			b.follow(link)
			if b.count("textarea") > 0 {
				b.paste("config-text", grpcConfig)
				b.act("use-config")
			}
			for _, violation := range eval[[]string](b, `(scrollTo(0, 0), axe.run()).then((r) => r.violations.map((v) => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary))`) {
				t.Errorf("%s, %s: %s", scheme, link, violation)
			}
		}
	}
}

func TestNothingScrollsSidewaysOnAPhone(t *testing.T) {
	b := newTab(t)
	b.resize(360, 640)
	b.open("").click("[name=exact]")
	b.click("#show-report")
	for _, link := range showcases {
		b.follow(link)
		const sideways = "visible('html, pre, ul').filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.tagName).join()"
		b.wantEqual("what scrolls sideways in "+link, eval[string](b, sideways), "")
	}
	b.follow("v=1")
	b.typeIn("rps", "5")
	b.await("Math.abs(document.querySelector('.verdict').getBoundingClientRect().top - 50) <= 50")
}

func TestKeyboardAlone(t *testing.T) {
	b := newTab(t).open("")
	b.press("\t\t\t\t\t" + "9") // copy link, two buttons of the verdict, the library, attempts
	b.wantResult("attempts", "9")
	b.exec("document.querySelector('.verdict button').focus()")
	b.press("\r")
	b.wantResult("attempts", "4")
	b.exec("field('view').focus()")
	b.press(kb.ArrowRight + kb.ArrowRight)
	b.settle()
	b.wantResult("solution", "4")
}
