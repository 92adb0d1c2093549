//go:build !js

package e2e

import (
	"encoding/binary"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

func (b *tab) saveAs(name string) {
	b.Helper()
	b.paste("draft-name", name)
	b.act("save")
}

func TestSavingOpeningAndDeleting(t *testing.T) {
	b := newTab(t).open("")
	b.typeIn("initial", "0,25 s")
	b.await("localStorage.length === 0")
	b.wantText("#save-status", "Not saved")
	b.saveAs(`決済 <b>"API"</b>`)
	b.wantText("#save-status", "matches")
	b.typeIn("cap", "half typed")
	b.wantText("#save-status", "Changed")
	b.act("save")

	b.act("reset")
	b.wantResult("wait-max", "700")
	b.act("undo")
	b.wantText("#save-status", "matches")

	b.open("").act("delete-saved")
	b.wantCount("[data-draft]", 0)
	b.act("undo")
	b.wantText("[data-draft]", `決済 <b>"API"</b>`)
	b.click("[data-draft]")
	b.wantEqual("the fields", b.value("initial")+"|"+b.value("cap"), "0,25 s|half typed")
}

func TestTwoTabsKeepEachOthersDrafts(t *testing.T) {
	first := newTab(t).open("attempts=2&initial=1s")
	second := first.sibling().open("attempts=3&initial=1s")
	first.saveAs("Shared")
	second.await("document.querySelector('[data-draft]')")
	second.saveAs("Shared")
	second.wantText("[data-error=draft]", "a different draft")
	second.await("Object.values(localStorage)[0].includes('\"2\"')")
	second.act("replace")
	second.await("Object.values(localStorage)[0].includes('\"3\"')")
	first.await("document.getElementById('save-status').innerText.includes('since been changed')")
	first.act("save")
	first.wantCount("[data-error=draft]", 1)
	first.saveAs("Mine")
	first.wantCount("[data-draft]", 2)
}

func TestDamagedAndForeignEntries(t *testing.T) {
	b := newTab(t).open("")
	b.saveAs("Good")
	b.exec(`localStorage["backoff-planner:draft:Bad"] = "{"; localStorage.other = '{"ExpiresAt": "2001-01-01T00:00:00Z"}'`)
	b.reload()
	b.wantText(".drafts", "Bad (unreadable)", "Good")
	b.click("[data-draft]")
	b.wantText("#save-status", "matches")
	b.await("localStorage.length === 3")
}

func TestFullAndBlockedStorage(t *testing.T) {
	b := newTab(t).open("")
	b.exec(`for (let size = 1 << 22, i = 0; size >= 1; i++) { try { localStorage["x" + i] = "x".repeat(size) } catch { size >>= 1 } }`)
	b.saveAs("No room")
	b.wantText("[data-error=draft]", "full or blocked")

	b.beforeEachLoad(`Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError") } })`)
	b.open("").saveAs("Blocked")
	b.wantText("[data-error=draft]", "full or blocked")
	b.typeIn("attempts", "2")
	b.wantResult("wait-max", "100")
}

func asUTF16(text string) string {
	encoded, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+text)))
	return string(encoded)
}

func TestDraftFiles(t *testing.T) {
	b := newTab(t).open("attempts=3&initial=250ms")
	b.paste("draft-name", "Café/API")
	name, content := b.download("download-draft")
	b.wantEqual("the file name", name, "café-api.json")
	windows := strings.ReplaceAll(content, "\n", "\r\n")
	for _, saved := range []string{content, "\uFEFF" + windows, asUTF16(windows), strings.Replace(content, `"attempts": "3"`, `"Retries" : 2`, 1)} {
		b.act("reset")
		b.openFile(saved)
		b.wantResult("wait-max", "750")
		b.wantEqual("the name", b.value("draft-name"), "Café/API")
	}
	for cause, saved := range map[string]string{
		"Line 7":      strings.Replace(content, `"250ms"`, `1s`, 1),
		"not UTF-8":   strings.Replace(content, "é", "\xe9", 1),
		"newer":       strings.Replace(content, `"version": 1`, `"version": 2`, 1),
		"not a draft": "[1]",
		"over 1 MB":   content + strings.Repeat(" ", 1<<20),
	} {
		b.openFile(saved)
		b.wantText("[data-error=draft]", cause)
		b.wantResult("wait-max", "750")
	}
}

func TestReportAndCSV(t *testing.T) {
	b := newTab(t).open("retries=8&initial=500ms&cap=30s&jitter=full&outage=1m&clients=50&2.lib=botocore")
	b.paste("draft-name", "a|b <script>")
	_, report := b.download("download-report")
	wantIn(t, "the report", report, `# Retry policy: a\|b \<script\>`, "| 1 min 32 s | 91,500 ms |", "## Odds", "15.4 %", "## Nested retries", "45 calls",
		"## Load", "## Method", "## Assumptions", "No deadline was entered", "<"+b.host.page()+"#v=1&attempts=9&")
	b.click("#show-report")
	b.await("document.querySelector('#report pre')?.textContent === %s", report)

	_, csv := b.download("download-csv")
	wantIn(t, "the CSV", csv, "attempt,wait_min_ms,wait_mean_ms,wait_max_ms,start_min_ms,start_max_ms,finish_max_ms\n1,0,0,0,0,0,0\n", "\n9,0,15000,30000,0,91500,91500\n")
	b.follow("attempts=unlimited&initial=0.1ms&multiplier=1")
	if _, csv = b.download("download-csv"); !strings.HasSuffix(csv, "\n100000,0.1,0.1,0.1,9999.9,9999.9,9999.9\n") {
		t.Errorf("the CSV ends in %q", csv[len(csv)-80:])
	}

	b.wantEqual("the PDF", string(run(b, chromedp.PrintToPDF())[:4]), "%PDF")
}

func TestCopyLink(t *testing.T) {
	b := newTab(t).open("attempts=3&initial=1,5s")
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(b.ctx, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
			Permission: &cdpbrowser.PermissionDescriptor{Name: name}, Setting: "granted", BrowserContextID: chromedp.FromContext(b.ctx).BrowserContextID,
		})
		b.must(err)
	}
	b.act("copy-link")
	b.await("document.querySelector('.notice').innerText.includes('Copied')")
	b.wantEqual("the clipboard", eval[string](b, "navigator.clipboard.readText()"), b.host.page()+"#v=1&attempts=3&initial=1500ms")
}

// The frozen files use every key of format version 1, and must open in every release.
func TestVersion1Fixtures(t *testing.T) {
	b := newTab(t).open("")
	file, err := os.ReadFile("../draft/testdata/v1/every-key.json")
	b.must(err)
	link, err := os.ReadFile("../draft/testdata/v1/every-key.link")
	b.must(err)
	b.openFile(string(file))
	b.await("location.hash === %s", "#"+strings.TrimSpace(string(link)))
	for _, view := range views {
		b.choose("view", view)
		b.wantCount("[data-state=ready]", 1)
		b.wantCount("[data-note=unknown-key]", 0)
	}
}
