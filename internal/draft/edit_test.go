package draft_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/dialect"
	"backoffplanner/internal/dialect/dialecttest"
	"backoffplanner/internal/draft"
	"backoffplanner/internal/draft/drafttest"
)

func TestFieldsThatGetAnError(t *testing.T) {
	for link, want := range map[string][]string{
		"view=chart&attempts=2&initial=1s":          {"view"},
		"cap=1s":                                    {"attempts", "initial"},
		"growth=list&waits=1s":                      nil,
		"attempts=2&initial=1s&jitter=proportional": {"spread"},
		"attempts=2&initial=1s&jitter=additive":     {"extra"},
		"attempts=2&initial=1s&spread=x&clients=x":  nil,
		"lib=nope&lib.total=3":                      {"lib"},
		"lib=grpc&lib.maxAttempts=1&lib.initialBackoff=1&lib.maxBackoff=1&lib.backoffMultiplier=2":                           {"lib.maxAttempts"},
		"view=odds&attempts=2&initial=1s&outage=5":                                                                           {"outage"},
		"view=solve&find=initial&attempts=2":                                                                                 {"deadline"},
		"view=solve&find=lib.initialBackoff&deadline=1s&lib=grpc&lib.maxAttempts=2&lib.maxBackoff=1&lib.backoffMultiplier=2": nil,
		"view=load&scenario=outage&attempts=2&initial=1s&rps=0":                                                              {"rps", "outage", "capacity"},
		"view=load&scenario=contention&attempts=2&initial=1s&clients=1001":                                                   {"clients"},
		"view=layers&attempts=2&initial=1s&3.attempts=2":                                                                     {"3.initial"},
	} {
		d := drafttest.Link(t, link)
		var got []string
		for _, entry := range d.Read(d.View()).Errors() {
			got = append(got, entry.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: errors at %v, want %v", link, got, want)
		}
	}
}

func TestEdits(t *testing.T) {
	link := func(fragment string) draft.Draft { return drafttest.Link(t, fragment) }
	for want, got := range map[string]draft.Draft{
		"v=1&attempts=3&waits=10ms,1m&cap=1m&jitter=none&growth=list": link("lib=systemd&attempts=3&lib.RestartSec=10ms&lib.RestartSteps=1&lib.RestartMaxDelaySec=1m").AsCustom(draft.Main),
		"v=1&lib=polly":                                      draft.Example().Edit("lib", "polly"),
		"v=1&lib=polly&timeout=2s&deadline=9s":               draft.Example().Edit("timeout", "2s").Edit("deadline", "9s").Edit("cap", "5s").Edit("lib", "polly"),
		"v=1&attempts=1&2.attempts=3":                        link("attempts=1&2.attempts=2&5.attempts=3").RemoveLayer("2."),
		"v=1&lib=curl&deadline=1s&b.attempts=2":              link("attempts=2&deadline=1s&b.lib=curl").Swap(),
		"v=1&attempts=2&scenario=herd&clients=7":             link("attempts=2").Edit("view", "load").Edit("scenario", "outage").Edit("scenario", "herd").Edit("clients", "7").Edit("view", "schedule"),
		"v=1&attempts=4&initial=1s&multiplier=2&jitter=none": link("lib=step-functions").AsCustom(draft.Main),
	} {
		if got.Link() != want {
			t.Errorf("got %s, want %s", got.Link(), want)
		}
	}
}

func TestEveryLibraryCarriesOverAsCustom(t *testing.T) {
	for _, library := range dialect.All() {
		t.Run(library.ID, rapid.MakeCheck(func(t *rapid.T) {
			d := draft.Example().Edit(draft.Lib, library.ID).With(draft.Changes{draft.RetryAfter: rapid.SampledFrom([]string{"", "3"}).Draw(t, "hint")})
			for name, text := range dialecttest.Settings(t, library) {
				d = d.With(draft.Changes{draft.LibPrefix + name: text})
			}
			before := d.PolicyForm(draft.Main)
			if len(before.Errors()) > 0 {
				return
			}
			link := d.AsCustom(draft.Main).Link()
			after := drafttest.Link(t, link).PolicyForm(draft.Main)
			if wrong := after.Errors(); len(wrong) > 0 {
				t.Fatalf("%s: %s: %s", link, wrong[0].Name, wrong[0].Error)
			}
			if mismatch := dialecttest.Mismatch(after.Policy, before.Policy); mismatch != "" {
				t.Fatalf("%s became %s: %s", d.Link(), link, mismatch)
			}
		}))
	}
}
