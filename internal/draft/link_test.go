package draft_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/draft/drafttest"
	"backoffplanner/internal/testseed"
)

func TestMain(m *testing.M) { testseed.Main(m) }

func TestLinksAreWrittenPlainly(t *testing.T) {
	const example = "v=1&attempts=4&initial=100ms&multiplier=2&cap=1s&jitter=none&timeout=500ms&deadline=3s"
	for typed, want := range map[string]string{
		"":                                   example,
		"#help":                              example,
		"retries=8&initial=1,5+s&spread=20%": "v=1&attempts=9&initial=1500ms&spread=20",
		"?V=1&amp;Attempts=Unlimited&amp;RETRY_AFTER=90&Stop=Check then sleep": "v=1&attempts=unlimited&stop=check-then-sleep&retry-after=90s",
		"growth=list&waits=5%20s,%205m":                                        "v=1&waits=5s,5m&growth=list",
		"lib.--RETRY=3&LIB=curl":                                               "v=1&lib=curl&lib.retry=3",
		"lib=urllib3&lib.backoff_factor=0.3":                                   "v=1&lib=urllib3&lib.backoff_factor=300ms",
		"attempts=3&retries=3":                                                 "v=1&attempts=3&retries=3",
		"retries=a few&initial=50%&x y=%26":                                    "v=1&retries=a%20few&initial=50%25&x%20y=%26",
		"attempts=&2.initial=&b.retries=1":                                     "v=1&attempts=&2.attempts=&b.attempts=2",
	} {
		if got := drafttest.Link(t, typed).Link(); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestRefusedLinks(t *testing.T) {
	for link, cause := range map[string]string{
		"v=2&attempts=3":                      "newer",
		"v=one&attempts=3":                    "not a format version",
		"attempts=3&Attempts=4":               "twice",
		strings.Repeat("a=1&", 501):           "500 inputs",
		"waits=" + strings.Repeat("1", 1<<20): "1 MB",
	} {
		if _, err := draft.ParseLink(link); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.40s: got %v, want a message with %q", link, err, cause)
		}
	}
}

// meaning is all that the open view reads from a draft.
func meaning(d draft.Draft) map[string]string {
	read := map[string]string{}
	for _, form := range d.Read(d.View()).Forms() {
		for _, entry := range form {
			if entry.Place != draft.Trait || entry.Text != "" {
				read[entry.Name] = entry.Reading() + entry.Error
			}
		}
	}
	return read
}

func TestLinksAndFilesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drafttest.Edited(t)
		if link := d.Link(); strings.Contains(link, "%") {
			t.Fatalf("valid values need no escapes: %s", link)
		}
		d = d.With(draft.Changes{draft.Cap: rapid.String().Draw(t, "unfinished text")})
		saved := draft.File{Name: rapid.StringN(0, 50, -1).Draw(t, "name"), Draft: d}
		opened, err := draft.ParseFile(saved.JSON())
		if err != nil || opened.Name != saved.Name || opened.JSON() != saved.JSON() {
			t.Fatalf("%s opens as %s, %v", saved.JSON(), opened.JSON(), err)
		}
		for _, again := range []draft.Draft{opened.Draft, drafttest.Link(t, d.Link())} {
			if !reflect.DeepEqual(meaning(again), meaning(d)) {
				t.Fatalf("%v comes back as %v", meaning(d), meaning(again))
			}
		}
	})
}

func fixture(t testing.TB, name string) string {
	content, err := os.ReadFile("testdata/v1/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(content))
}

func FuzzParseLink(f *testing.F) {
	f.Add(fixture(f, "every-key.link"))
	f.Add("retries=1,5&lib=curl&lib.--retry=%zz&2.lib.x=1&view=solve&find=lib.retry")
	f.Fuzz(func(t *testing.T, fragment string) {
		d, err := draft.ParseLink(fragment)
		if err != nil {
			return
		}
		if again := drafttest.Link(t, d.Link()); again.Link() != d.Link() || !reflect.DeepEqual(meaning(again), meaning(d)) {
			t.Fatalf("%q is written %q and then %q", fragment, d.Link(), again.Link())
		}
	})
}
