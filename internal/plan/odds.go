package plan

import (
	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dist"
	"backoffplanner/internal/draft"
)

// Odds is the percentiles and chances of one policy. Each chance is set only
// if the inputs that it needs were entered.
type Odds struct {
	*Timing
	Estimated bool
	// Time is the whole run when every attempt fails after its whole timeout; nil if endless.
	Time          dist.Mixture
	P50, P95, P99 float64

	Outage, Fail float64
	HasFail      bool

	Miss, MissOverall, Outlast, Success, Calls float64
}

func newOdds(t *Timing, own draft.Form, pace backoff.Pace) *Odds {
	s := t.Schedule
	o := &Odds{
		Timing: t, Estimated: !s.Independent() && s.Random(), Time: s.TotalTime(pace.Part(0, 4)),
		Outage: own.Number(draft.Outage), Fail: own.Number(draft.Fail), HasFail: own.Has(draft.Fail),
	}
	if o.Time != nil {
		percentile := func(p float64) float64 { return min(o.Time.Quantile(p), t.ElapsedMax) }
		o.P50, o.P95, o.P99 = percentile(0.5), percentile(0.95), percentile(0.99)
	}
	if t.Deadline > 0 {
		o.Miss = s.MissChance(t.Deadline, func() dist.Mixture { return o.Time })
	}
	if o.Outage > 0 {
		o.Outlast = s.OutlastChance(o.Outage, pace.Part(1, 4))
	}
	if o.HasFail {
		o.Success, o.Calls = s.Success(o.Fail, pace.Part(2, 4))
		o.MissOverall = s.OverallMissChance(t.Deadline, o.Fail, o.Miss, pace.Part(3, 4))
	}
	return o
}

// Compare is the main policy beside the pinned one.
type Compare struct{ Current, Pinned *Odds }

func newCompare(in *draft.Inputs, main *Timing, pace backoff.Pace) *Compare {
	pinned := newTiming(in.Others[0].Policy, main.Deadline, pace.Part(0, 3))
	return &Compare{newOdds(main, in.Own, pace.Part(1, 3)), newOdds(pinned, in.Own, pace.Part(2, 3))}
}
