package plan

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/config"
	"backoffplanner/internal/dialect"
	"backoffplanner/internal/draft"
)

// Config is the policy written for a library, with what that text really does.
type Config struct {
	config.Written
	Target *dialect.Library
	Timing *Timing
}

func newConfig(in *draft.Inputs, main *Timing, pace backoff.Pace) *Config {
	form := &in.Main
	target, _ := dialect.Find(in.Own.Value(draft.Target).Word)
	written := config.Write(target, config.Source{
		Policy: form.Policy, Library: form.Library, Settings: form.Settings, Call: form.Call, Deadline: main.Deadline,
	})
	c := &Config{written, target, main}
	if len(written.Differences) > 0 {
		c.Timing = newTiming(written.Policy, main.Deadline, pace)
	}
	return c
}
