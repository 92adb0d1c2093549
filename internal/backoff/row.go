package backoff

// Row describes one attempt over all the runs that reach it.
type Row struct {
	Wait   Range // before the attempt; under a limit, Mean is that of the draw, held within the range
	Capped bool  // the cap cuts that wait, or can
	Slept  Range // all waits so far, when attempts fail at once

	StartMin, StartMax, FinishMax float64
}

// Row describes attempt k, from 1 to Bounds().Attempts.
func (s *Schedule) Row(k int) Row {
	p := &s.policy
	row := Row{StartMax: s.latestStart(k, p.Timeout), FinishMax: s.latestFinish(k, p.Timeout)}
	if k == 1 {
		row.Wait, row.Slept, row.StartMin = s.lead.Range, s.lead.Range, s.lead.Min
		return row
	}
	n := k - 1
	row.Wait, row.Slept, row.Capped = s.Wait(n), s.Total(n), s.capCuts(n)
	if p.Limit > 0 {
		longest := s.longestWait(n, p.Limit)
		if p.Stop != CheckThenSleep && p.Stop != CountWaitsOnly {
			longest = min(longest, p.Limit-s.Total(n-1).Min)
		}
		if p.Stop == Trim {
			row.Wait.Min = min(row.Wait.Min, max(0, p.Limit-s.latestFinish(n, p.Timeout)))
		}
		row.Wait, row.Slept = row.Wait.atMost(longest), row.Slept.atMost(s.latestStart(k, 0))
	}
	row.StartMin = row.Slept.Min
	return row
}

func (r Range) atMost(x float64) Range { return Range{min(r.Min, x), min(r.Mean, x), min(r.Max, x)} }

func (s *Schedule) capCuts(n int) bool {
	p := &s.policy
	switch {
	case p.Cap == 0 || p.hinted() || n == 1 && p.First != FirstNormal:
		return false
	case !s.Independent():
		return s.Wait(n).Max >= p.Cap
	case p.Clamp == ClampAfter:
		_, hi := p.jitterRange(s.grown(float64(n)), float64(n))
		return Above(hi, p.Cap)
	}
	return Above(s.grown(float64(n)), p.Cap)
}
