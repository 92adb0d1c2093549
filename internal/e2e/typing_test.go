//go:build !js

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestOpeningExample(t *testing.T) {
	b := newTab(t).open("")
	b.wantText(".verdict", "Fits the 3 s deadline with 300 ms to spare", "Overhead is not counted", "example")
	b.await("location.hash === %s", "#v=1&attempts=4&initial=100ms&multiplier=2&cap=1s&jitter=none&timeout=500ms&deadline=3s")
	b.click("[name=exact]")
	b.wantText("tbody", "600 ms", "1,100 ms", "1,300 ms", "1,800 ms", "2,200 ms", "2,700 ms")
	b.await("[...visible('.policy input, .verdict, [data-result], .plot')].every((e) => (scrollTo(0, 0), e.getBoundingClientRect().bottom <= 720))")

	b.typeIn("attempts", "5")
	b.wantText("[data-verdict=exceeds]", "by 1 s, first at attempt 5", "rests on the example’s deadline")
	b.await("location.hash.includes('attempts=5')")
	b.reload()
	b.click("[data-arg='deadline=']")
	b.wantCount("[data-verdict]", 0)
	b.wantEqual("the deadline", b.value("deadline"), "")

	b.click("footer a")
	b.await("results()['wait-max'] === '91500'")
	b.wantText("[data-result=wait-max]", "1 min 32 s")
}

func TestAttemptsAndRetriesFollowEachOther(t *testing.T) {
	b := newTab(t).open("")
	b.typeIn("retries", "8")
	b.wantEqual("attempts", b.value("attempts"), "9")
	b.await("location.hash.includes('attempts=9') && !location.hash.includes('retries')")
	b.typeIn("attempts", "Unlimited")
	b.wantEqual("retries", b.value("retries"), "unlimited")
	b.follow("attempts=3&retries=3&initial=1s")
	b.wantText("[data-error=retries]", "3 attempts make 2 retries")
}

func TestTypingIsLeftAlone(t *testing.T) {
	b := newTab(t).open("")
	b.typeIn("initial", "1 min 5")
	b.press("\b")
	b.wantEqual("the text", b.value("initial"), "1 min ")
	b.press(kb.Home + "2" + "0")
	b.wantEqual("the text", b.value("initial"), "201 min ")
	b.wantText("#h-initial", "3 h 21 min")
}

func TestAnErrorVoidsTheFiguresInPlace(t *testing.T) {
	b := newTab(t).open("")
	const tabsAt = "String(document.querySelector('.tabs').offsetTop + document.querySelector('.exports').offsetTop)"
	before := eval[string](b, tabsAt)
	b.typeIn("multiplier", "1,500")
	b.wantText("[data-error=multiplier]", "1.5 or 1500")
	b.wantCount("[data-value], [data-verdict]", 0)
	b.await("visible('td, .plot').length === 0")
	b.wantEqual("the layout", eval[string](b, tabsAt), before)
	b.await("document.getElementById('announcement').textContent.includes('1.5 or 1500')")
	b.await("location.hash.includes('multiplier=1%2C500')")
	b.reload()
	b.wantEqual("the text", b.value("multiplier"), "1,500")
}

func TestVerdictWording(t *testing.T) {
	b := newTab(t).open("attempts=1&initial=0&timeout=3000.4&deadline=3s")
	b.wantText("[data-verdict=exceeds]", "by 0.4 ms")
	b.wantText("[data-result=elapsed-max]", "3.0004 s")
	b.follow("attempts=4&initial=100ms&deadline=3s")
	b.wantText("[data-verdict=waits-only]", "Waits leave 2.3 s; a timeout of up to 575 ms would fit")
	b.follow("attempts=4&initial=100ms&timeout=500ms&deadline=2500ms")
	b.click("[data-arg='timeout=450ms']")
	b.wantResult("margin", "0")
	b.act("undo")
	b.wantResult("margin", "-200")
}

func TestEveryRowCanBeReached(t *testing.T) {
	b := newTab(t).open("attempts=100000&initial=1s&multiplier=1")
	b.wantCount("tbody tr", 7)
	b.act("show-row")
	b.wantCount("tbody tr", 25)
	b.typeIn("first-row", "54,321")
	b.wantText("tbody tr", "54,321", "15 h 5 min 20 s")
	b.click("[data-action=show-row]:last-of-type")
	b.wantText("tbody tr:last-child", "100,000")
}

func TestTheAddressFollowsWithoutFloodingHistory(t *testing.T) {
	b := newTab(t).open("")
	entries := eval[int](b, "history.length")
	b.exec(`window.updates = 0;
		const replace = history.replaceState;
		history.replaceState = (...args) => { updates++; replace.apply(history, args) };
		const start = performance.now();
		for (let i = 1; i <= 150; i++) { set("initial", i + "ms"); await new Promise((next) => setTimeout(next, 8)) }
		await until(() => location.hash.includes("initial=150ms"));
		window.allowed = 25 + (performance.now() - start) / 400`)
	b.await("updates <= allowed")
	if got := eval[int](b, "history.length"); got != entries {
		t.Errorf("history grew from %d to %d entries", entries, got)
	}
	b.follow("attempts=2&initial=7s&limit=1h&colour=<b>red</b>&stray=50%")
	b.wantResult("wait-max", "7000")
	b.wantText("[data-note=unknown-key]", "colour", "stray")
	b.await("visible('[name=limit]').length === 1")
	run(b, chromedp.Evaluate[bool]("history.back(), true"))
	b.await("field('initial').value === '150ms'")
}

func TestLongWorkGivesWayToTyping(t *testing.T) {
	b := newTab(t).open("view=load&scenario=contention&attempts=unlimited&cap=2s&clients=10&initial=10ms&jitter=full")
	few := b.results()["contention-calls"]
	b.exec("set('clients', '1000')")
	b.await("state() === 'pending' && visible('progress').length === 1")
	b.typeIn("clients", "10")
	b.exec("await new Promise((next) => setTimeout(next, 500))")
	b.wantResult("contention-calls", few)
}
