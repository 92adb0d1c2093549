//go:build !js

package e2e

import (
	_ "embed"
	"flag"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

//go:embed testdata/timing.js
var timing string

//go:embed testdata/baseline.html
var baseline []byte

var onlyRows = flag.String("rows", "", "time only the rows of the browser benchmark that match")

const (
	usual    = "initial=100ms&multiplier=2&cap=30s&timeout=500ms&deadline=1h"
	jittered = usual + "&jitter=full"
	chances  = "&fail=30&outage=2m"
	longest  = "attempts=100000&initial=100ms&multiplier=1.0003&cap=100y&timeout=100y&deadline=100y&jitter=full"
)

// A row is something to time, with the most times the baseline's edit that it may take (0 for no target).
type row struct {
	name, link, script string
	target             float64
}

func edit(name, link string, target float64) row {
	return row{name, link, "timeEdits(30, 'initial')", target}
}

func rows() []row {
	layers := func(count int, policy string) (link string) {
		for i := 2; i <= count; i++ {
			link += strings.ReplaceAll("&"+policy, "&", fmt.Sprintf("&%d.", i))
		}
		return "view=layers" + link + "&"
	}
	paste := func(routes int) string {
		const route = `  - match: {prefix: /a}\n    route:\n      timeout: 9s\n      retry_policy: {retry_on: 5xx, num_retries: 4, per_try_timeout: 1s}\n`
		return fmt.Sprintf(`timePastes(10, "routes:\n" + "%s".repeat(%d))`, route, routes)
	}
	file := func(waits, padding int) string {
		return fmt.Sprintf(`timeFiles(10, JSON.stringify({format: "backoff-planner", version: 1,
			inputs: {growth: "list", waits: "5s,".repeat(%d), timeout: "TIMEOUT"}}) + " ".repeat(%d))`, waits, padding)
	}
	const race, outage = "view=load&scenario=contention&attempts=unlimited&initial=10ms&cap=2s&jitter=full", "view=load&scenario=outage&rps=1000&capacity=1500"
	return []row{
		edit("edit, 25 attempts", "attempts=25&"+usual, 3),
		edit("edit, 25 attempts, full jitter, past the deadline", "attempts=25&"+strings.Replace(jittered, "1h", "1m", 1), 3),
		edit("edit, 100,000 attempts", "attempts=100000&"+usual, 0),
		edit("edit, 100,000 waits that all differ", longest, 0),
		{"edit, library with a time limit", "lib=cenkalti", "timeEdits(30, 'lib.InitialInterval')", 0},
		edit("odds, 25 attempts", "view=odds&attempts=25&"+jittered+chances, 8),
		edit("odds, 5,000 attempts", "view=odds&attempts=5000&"+jittered+chances, 20),
		edit("odds, 100,000 waits that all differ", "view=odds&"+longest+chances, 0),
		edit("odds, decorrelated, 25 attempts", "view=odds&attempts=25&jitter=decorrelated&"+usual+chances, 0),
		edit("odds, decorrelated, 100,000 attempts", "view=odds&attempts=100000&jitter=decorrelated&"+usual+chances, 0),
		edit("odds, count and limit compete", "view=odds&attempts=5000&limit=21h&"+jittered+chances, 0),
		edit("solve attempts at 99 %", "view=solve&goal=outage&outage=1h&confidence=99&attempts=25&"+jittered, 40),
		edit("solve cap at 99 %", "view=solve&find=cap&goal=outage&outage=5m&confidence=99&attempts=25&"+jittered, 40),
		edit("solve attempts at 99 %, decorrelated", "view=solve&goal=outage&outage=1h&confidence=99&attempts=25&jitter=decorrelated&"+usual, 0),
		edit("config, write", "view=config&attempts=25&"+jittered, 0),
		edit("layers, 3", layers(3, "attempts=3&initial=10ms&timeout=100ms")+"attempts=25&"+usual, 4),
		edit("layers, 8 at every limit", layers(8, strings.Replace(longest, "&deadline=100y", "", 1))+longest, 0),
		edit("compare", "view=compare&b.attempts=25&b.initial=1s&b.cap=10s&b.jitter=equal&attempts=25&"+jittered+chances, 8),
		edit("herd, 25 attempts", "view=load&clients=1000000&attempts=25&"+jittered, 20),
		edit("herd, 100,000 waits that all differ", "view=load&clients=1000000&"+longest, 0),
		edit("outage, 1 min", outage+"&outage=1m&attempts=25&"+jittered, 0),
		edit("outage, 100 years, unlimited attempts", outage+"&outage=100y&attempts=unlimited&"+jittered, 0),
		{"contention, 100 clients, 5 policies", race + "&clients=100", "timeEdits(10, 'timeout')", 0},
		{"contention, 1,000 clients, 5 policies", race + "&clients=1000", "timeEdits(2, 'timeout')", 0},
		{"link, 25 attempts", "", "timeLinks(15, 'attempts=25&initial=100ms&cap=30s')", 0},
		{"link, list of 1,000 waits", "", "timeLinks(15, 'growth=list&waits=' + '5s,7s,'.repeat(500))", 0},
		{"draft file, 25 waits", "", file(25, 0), 0},
		{"draft file, 1,000 waits in 1 MB", "", file(1000, 1_000_000), 0},
		{"paste, 1 route", "view=config", paste(1), 0},
		{"paste, 100 routes", "view=config", paste(100), 0},
		{"paste, 1 MB", "view=config", paste(8000), 0},
		{"report, 25 attempts", "attempts=25&" + jittered + chances, "timeDownloads(10, 'download-report')", 0},
		{"report, 100,000 attempts", longest + chances, "timeDownloads(10, 'download-report')", 0},
		{"CSV, 25 attempts", "attempts=25&" + jittered, "timeDownloads(10, 'download-csv')", 0},
		{"CSV, 100,000 waits that all differ", longest, "timeDownloads(3, 'download-csv')", 0},
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// timingTab serves the baseline beside the site, isolated so that the clock is precise.
func timingTab(b *testing.B) *tab {
	t := newTab(b)
	t.host.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Embedder-Policy", "require-corp")
		if r.URL.Path == "/baseline.html" {
			_, _ = w.Write(baseline)
		} else {
			handler.ServeHTTP(w, r)
		}
	}))
	t.beforeEachLoad(timing)
	t.failuresExpected = true // the baseline has no icon
	return t
}

func (b *tab) openBaseline() {
	run(b, chromedp.Navigate(b.host.page()+"baseline.html#attempts=25&cap=30000"))
}

// BenchmarkBrowser prints a table of medians. Each row takes turns with the
// baseline's edit, so that their ratio holds on a busy machine.
func BenchmarkBrowser(b *testing.B) {
	wanted := regexp.MustCompile(*onlyRows)
	fmt.Println("\n| Measure | Median, ms | Baseline, ms | Ratio | Target | Longest block, ms |\n|---|--:|--:|--:|--:|--:|")
	if wanted.MatchString("first paint") {
		timeLoading(b)
	}
	ours, plain := timingTab(b).open(""), timingTab(b)
	plain.openBaseline()
	ratios := map[string]float64{}
	for _, r := range rows() {
		if !wanted.MatchString(r.name) {
			continue
		}
		ours.follow(r.link + "&v=1")
		var taken, base []float64
		block := 0.0
		for range 2 {
			base = append(base, eval[[]float64](plain, "timeEdits(20, 'initial')")...)
			round := eval[struct {
				Taken   []float64
				Longest float64
			}](ours, "longestBlock(() => "+r.script+")")
			taken, block = append(taken, round.Taken...), max(block, round.Longest)
		}
		printRow(r.name, median(taken), median(base), r.target, block)
		ratios[r.name] = median(taken) / median(base)
	}
	if few := ratios["edit, 25 attempts"]; few > 0 {
		fmt.Printf("\nAn edit at 100,000 attempts takes %.2f times one at 25 (target ≤ 3).", ratios["edit, 100,000 attempts"]/few)
	}
	fmt.Printf("\nThe site is %.2f MB gzipped.\n", float64(files.GzippedSize())/1e6)
}

func printRow(name string, ours, base, target, block float64) {
	targetText, blockText := "", "< 50"
	if target > 0 {
		targetText = fmt.Sprint("≤ ", target)
	}
	if block > 0 {
		blockText = fmt.Sprintf("%.0f", block)
	} else if block < 0 {
		blockText = ""
	}
	fmt.Printf("| %s | %.4g | %.3g | %.2f | %s | %s |\n", name, float64(int(ours*100))/100, base, ours/base, targetText, blockText)
}

func timeLoading(b *testing.B) {
	var paint, plainPaint, cold, warm []float64
	for i := range 15 {
		plain := timingTab(b)
		plain.openBaseline()
		plainPaint = append(plainPaint, eval[float64](plain, "firstPaint()"))
		plain.close()

		ours := timingTab(b)
		run(ours, chromedp.Navigate(ours.host.page()))
		paint = append(paint, eval[float64](ours, "firstPaint()"))
		ours.exec("await live; await until(() => navigator.serviceWorker.controller)")
		ours.close()
		if i%5 == 0 {
			slow := timingTab(b)
			call(slow, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
				MatchedNetworkConditions: []*network.Conditions{{Latency: 40, DownloadThroughput: 9e6 / 8, UploadThroughput: 9e6 / 8}},
			})
			cold = append(cold, eval[float64](slow.visit(""), "live"))
			slow.await("navigator.serviceWorker.controller")
			warm = append(warm, eval[float64](slow.visit(""), "live"))
			slow.close()
		}
	}
	printRow("first paint, with the answer", median(paint), median(plainPaint), 1.5, -1)
	fmt.Printf("| interactive, cold at 9 Mbit/s | %.0f | | | | |\n| interactive, return visit | %.0f | | | | |\n", median(cold), median(warm))
}
