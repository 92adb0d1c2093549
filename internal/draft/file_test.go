package draft_test

import (
	"strings"
	"testing"

	"backoffplanner/internal/draft"
	"backoffplanner/internal/draft/drafttest"
)

func wrap(inputs string) string {
	return "{\"format\": \"backoff-planner\", \"version\": 1,\n\"inputs\": {" + inputs + "}}"
}

func TestFilesEditedByHand(t *testing.T) {
	for text, want := range map[string]string{
		wrap(`"attempts": 4, "multiplier": 1.50, "cap": null`):                      "v=1&attempts=4&multiplier=1.5",
		"\uFEFF" + wrap("\r\n\t\" Initial \" : \"1 S\"\r\n"):                        "v=1&initial=1s",
		"```json\n" + wrap("\"cap\": \"a,} //b\", // mine\n") + "\n```":             "v=1&cap=a%2C%7D%20%2F%2Fb",
		wrap(`"growth": "list", "waits": ["5s", 100]`):                              "v=1&waits=5s,100ms&growth=list",
		wrap(`"lib": "p-retry", "lib.randomize": true`):                             "v=1&lib=p-retry&lib.randomize=true",
		`{"Format": "Backoff-Planner", "Version": "1.0", "Inputs": {"retries": 2}}`: "v=1&attempts=3",
	} {
		if file, err := draft.ParseFile(text); err != nil || file.Draft.Link() != want {
			t.Errorf("%s: got %s, %v; want %s", text, file.Draft.Link(), err, want)
		}
	}
}

func TestRefusedFiles(t *testing.T) {
	for text, cause := range map[string]string{
		" \n":                               "empty",
		wrap(`"attempts": 4 "cap": 1`):      "Line 2 is not valid JSON",
		wrap(`“attempts”: 4`):               "straight double quotes",
		wrap(`"cap": 1`)[:30]:               "Line 1",
		wrap(`"cap": {"ms": 1}`):            "“cap” must be a string or a number",
		wrap(`"cap": 1, "cap": 2`):          "twice",
		`{"format": "backoff-planner"}`:     `"inputs"`,
		`{"name": "package", "inputs": {}}`: "not a draft",
		strings.Repeat("[", 100_000):        "max depth",
	} {
		if _, err := draft.ParseFile(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60s: got %v, want a message with %q", text, err, cause)
		}
	}
}

// The fixtures are frozen: every later release has to open them whole.
func TestVersion1Fixtures(t *testing.T) {
	link := fixture(t, "every-key.link")
	file, err := draft.ParseFile(fixture(t, "every-key.json"))
	if err != nil || file.Name != "Every key, 全部" {
		t.Fatalf("got %q, %v", file.Name, err)
	}
	for _, d := range []draft.Draft{file.Draft, drafttest.Link(t, link)} {
		if d.Link() != link || len(d.UnknownKeys()) > 0 {
			t.Errorf("opens as %s, not knowing %v", d.Link(), d.UnknownKeys())
		}
		for _, view := range draft.Views() {
			for _, entry := range d.Read(draft.View(view.Value)).Errors() {
				t.Errorf("%s: %s", entry.Name, entry.Error)
			}
		}
	}
}

func FuzzParseFile(f *testing.F) {
	f.Add(fixture(f, "every-key.json"))
	f.Add(wrap(`"waits": [1, "2s"], "Retries": 1e2, "lib": null`))
	f.Fuzz(func(t *testing.T, text string) {
		file, err := draft.ParseFile(text)
		if err != nil {
			return
		}
		if again, err := draft.ParseFile(file.JSON()); err != nil || again.JSON() != file.JSON() {
			t.Fatalf("%q is written %s and then %s, %v", text, file.JSON(), again.JSON(), err)
		}
	})
}
