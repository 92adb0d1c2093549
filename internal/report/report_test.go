package report_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/draft/drafttest"
	"backoffplanner/internal/plan"
	"backoffplanner/internal/report"
	"backoffplanner/internal/testseed"
)

func TestMain(m *testing.M) { testseed.Main(m) }

func summarize(t rapid.TB, link string) report.Summary {
	d := drafttest.Link(t, link)
	return report.Summarize(plan.New(d.Read(d.View()), nil))
}

func TestVerdicts(t *testing.T) {
	for link, want := range map[string]string{
		"attempts=3&initial=0.1s&deadline=0.3s":                                                   "Waits use up the 300 ms deadline",
		"attempts=2&initial=1s&timeout=1s&deadline=3s":                                            "Fits the 3 s deadline exactly",
		"attempts=3&initial=1s&deadline=4s":                                                       "a timeout of up to 333.3 ms would fit",
		"attempts=unlimited&initial=1s&deadline=1m":                                               "without end, first at attempt 7",
		"attempts=5000&initial=1s&multiplier=10":                                                  "over 100 years",
		"lib=k8s&lib.Duration=1s&lib.Factor=2&lib.Steps=10&lib.Cap=5s&deadline=4s":                "by 3 s, in a last wait",
		"attempts=unlimited&initial=1s&limit=5s":                                                  "The 5 s limit ends the run",
		"attempts=3&initial=1s&limit=1m":                                                          "The count ends the run",
		"view=layers&attempts=4&initial=1s&2.attempts=3&2.initial=0.5s&2.timeout=10s&deadline=2m": "Exceeds the 2 min deadline by 13 s",
	} {
		if v := summarize(t, link).Verdict; !strings.Contains(v.Sentence+" "+v.Detail, want) {
			t.Errorf("%s: got %q, %q; want %q", link, v.Sentence, v.Detail, want)
		}
	}
}

func TestNotes(t *testing.T) {
	for link, want := range map[string][]string{
		"attempts=9&initial=1s&cap=5s&jitter=full":              nil,
		"attempts=2000&initial=100ms&cap=1s":                    nil,
		"attempts=3&initial=1s&multiplier=0.5":                  {"shrinking", "below 1"},
		"attempts=40&initial=100ms":                             {"overflow", "attempt 27 overflows 32-bit", "attempt 39 overflows 64-bit"},
		"attempts=9&initial=1s&limit=5s":                        {"unreachable-attempts", "Attempts 4 to 9"},
		"attempts=4&initial=1s&cap=4s&jitter=additive&extra=1s": {"exceeds-cap", "attempt 4 can last 5 s"},
		"lib=botocore&multiplier=3&attempts=9":                  {"ignored-key", "“attempts” and “multiplier”"},
	} {
		notes := slices.DeleteFunc(summarize(t, link).Notes, func(n report.Note) bool { return n.Code == "surprise" })
		lacks := func(part string) bool { return !strings.Contains(fmt.Sprint(notes), part) }
		if len(notes) != min(len(want), 1) || slices.ContainsFunc(want, lacks) {
			t.Errorf("%s: got %v, want %v", link, notes, want)
		}
	}
}

func TestUsersTextStaysTextInTheReport(t *testing.T) {
	plans, wrong := plan.All(drafttest.Link(t, "attempts=2&initial=1s&[a](b)=1&fail=<img>|x"), nil)
	got := report.Markdown("*x*\n# [y](https://z)", "https://host/", plans, wrong)
	for _, want := range []string{`# Retry policy: \*x\* \# \[y\](https\://z)` + "\n", `“\[a\](b)”`, "left out until fail is mended"} {
		if !strings.Contains(got, want) {
			t.Errorf("the report lacks %q:\n%s", want, got)
		}
	}
}

var nonsense = regexp.MustCompile(`.{0,80}(NaN|[+-]Inf\b|\binf\b|%!).{0,30}`)

func TestAnyInputsGiveASaneReport(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drafttest.Edited(t)
		if d.View() == draft.LoadView && d.Text(draft.Clients) == "1,000" {
			d = d.Edit(draft.Clients, "30") // to keep the test quick
		}
		plans, wrong := plan.All(d, nil)
		if len(plans) == 0 {
			return
		}
		text := report.Markdown("", "", plans, wrong)
		for _, p := range plans {
			section := report.View(p)
			if c := section.Chart; c != nil {
				text += fmt.Sprint(c.X.Ticks, c.Y.Ticks, c.Marks, c.Series, c.Probes())
			}
			for _, f := range slices.Concat(section.Figures, report.Summarize(p).Figures) {
				if !(f.Value >= 0) && !strings.Contains(f.Name, "margin") || strings.Contains(f.Name, "chance") && f.Value > 1 {
					t.Fatalf("%s: %s is %v", d.Link(), f.Name, f.Value)
				}
			}
			if p.Main == nil {
				continue
			}
			if m := p.Main; m.WaitMin > m.WaitMean*(1+1e-9) || m.WaitMean > m.WaitMax*(1+1e-9) || m.WaitMax > m.ElapsedMax*(1+1e-9) || m.AttemptsMin > m.Attempts {
				t.Fatalf("%s: out of order: %+v, mean %v", d.Link(), m.Bounds, m.WaitMean)
			}
		}
		if found := nonsense.FindString(text); found != "" {
			t.Fatalf("%s: %s", d.Link(), found)
		}
	})
}
