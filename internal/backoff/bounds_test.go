package backoff_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/backoff"
)

func near(got, want, relative float64) bool {
	return got == want || math.Abs(got-want) <= relative*math.Abs(want)+1e-9
}

func TestStopRules(t *testing.T) {
	tests := []struct {
		name             string
		stop             backoff.Stop
		timeout          float64
		attempts, fewest int
		elapsed          float64
	}{
		{"look ahead", backoff.LookAhead, 0, 3, 3, 3000},
		{"check, then sleep", backoff.CheckThenSleep, 0, 4, 4, 7000},
		{"interrupt", backoff.Interrupt, 0, 3, 3, 5000},
		{"trim", backoff.Trim, 0, 4, 4, 5000},
		{"check both sides", backoff.CheckBothSides, 0, 3, 3, 7000},
		{"quick failures make the longest run", backoff.CheckThenSleep, 2000, 4, 2, 11000},
		{"only waits count", backoff.CountWaitsOnly, 2000, 4, 4, 15000},
	}
	for _, test := range tests {
		p := backoff.Policy{Attempts: backoff.Unlimited, Initial: 1000, Multiplier: 2, Limit: 5000, Stop: test.stop, Timeout: test.timeout}
		b := backoff.NewSchedule(p).Bounds()
		if b.Attempts != test.attempts || b.AttemptsMin != test.fewest || b.ElapsedMax != test.elapsed || b.EndedBy != backoff.ByLimit {
			t.Errorf("%s: got %+v", test.name, b)
		}
	}
}

func TestEndlessAndHugeRuns(t *testing.T) {
	inf := math.Inf(1)
	tests := []struct {
		name     string
		policy   backoff.Policy
		attempts int
		min, max float64
	}{
		{"capped", backoff.Policy{Initial: 1000, Multiplier: 2, Cap: 1e5}, backoff.Unlimited, inf, inf},
		{"full jitter", backoff.Policy{Initial: 1000, Multiplier: 2, Jitter: backoff.FullJitter()}, backoff.Unlimited, 0, inf},
		{"no waits", backoff.Policy{Multiplier: 2, Limit: 10}, backoff.Unlimited, 0, 0},
		{"halving", backoff.Policy{Initial: 1000, Multiplier: 0.5}, backoff.Unlimited, 2000, 2000},
		{"fading slowly", backoff.Policy{Initial: 1000, Multiplier: 0.999999}, backoff.Unlimited, 1e9, 1e9},
		{"a year of milliseconds", backoff.Policy{Initial: 1, Multiplier: 1, Limit: 3e10}, 3e10 + 1, 3e10, 3e10},
		{"more waits than can be counted", backoff.Policy{Initial: 1e-6, Multiplier: 1, Limit: 3e12}, backoff.Unlimited, 3e12, 3e12},
		{"linear for long", backoff.Policy{Initial: 1, Growth: backoff.Linear, Limit: 500_000_500_000}, 1e6 + 1, 500_000_500_000, 500_000_500_000},
	}
	for _, test := range tests {
		test.policy.Attempts = backoff.Unlimited
		b := backoff.NewSchedule(test.policy).Bounds()
		if b.Attempts != test.attempts || !near(b.WaitMin, test.min, 1e-9) || !near(b.WaitMax, test.max, 1e-9) {
			t.Errorf("%s: got %+v", test.name, b)
		}
	}
}

func TestEqualIsNotAbove(t *testing.T) {
	s := backoff.NewSchedule(backoff.Policy{Attempts: 3, Initial: 0.1, Multiplier: 2})
	if got := backoff.Judge(s.Bounds().ElapsedMax, 0.3, false); got != backoff.WaitsOnly {
		t.Errorf("0.1 + 0.2 against 0.3: verdict %v", got)
	}
	if got := backoff.Judge(3000.0001, 3000, true); got != backoff.Exceeds {
		t.Errorf("a miss of 100 ns: verdict %v", got)
	}
}

// Long schedules are summed by a three-point rule, and must agree with adding up every wait.
func TestTotalsEqualTheSumOfTheWaits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := policies(10).Filter(func(p backoff.Policy) bool { return p.Jitter.Kind == backoff.Uniform && !p.Jitter.Sorted }).Draw(t, "policy")
		p.Attempts, p.Limit, p.CapEnds = rapid.IntRange(2, 4000).Draw(t, "attempts"), 0, false
		p.Multiplier = rapid.SampledFrom([]float64{1.0001, 1.002, 1.01, 0.997, 1.1}).Draw(t, "multiplier")
		p.Cap *= rapid.SampledFrom([]float64{1, 500}).Draw(t, "cap scale")
		s := backoff.NewSchedule(p)
		shortest, longest := plainWaits(p, constant(0)), plainWaits(p, constant(1-1e-12))
		var want backoff.Range
		for n := 1; n < p.Attempts; n++ {
			w := s.Row(n + 1).Wait
			if w.Min > w.Mean || w.Mean > w.Max {
				t.Fatalf("wait %d is out of order: %+v", n, w)
			}
			want = backoff.Range{Min: want.Min + shortest(), Mean: want.Mean + w.Mean, Max: want.Max + longest()}
		}
		if got := s.Total(p.Attempts - 1); !near(got.Min, want.Min, 1e-10) || !near(got.Mean, want.Mean, 1e-10) || !near(got.Max, want.Max, 1e-10) {
			t.Fatalf("total %+v, want %+v", got, want)
		}
	})
}

// extreme draws favour the ends of the range, where the bounds are met.
func extreme(random *rand.Rand) func() float64 {
	return func() float64 { return min(max(random.Float64()*2.2-0.6, 0), 1-1e-12) }
}

func TestBoundsHoldForEveryRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := policies(14).Draw(t, "policy")
		s := backoff.NewSchedule(p)
		b, draw := s.Bounds(), extreme(rand.New(rand.NewPCG(1, 1)))
		within := func(what string, x, lo, hi float64) {
			if x < lo-1e-6 || x > hi*(1+1e-12)+1e-6 {
				t.Fatalf("%s %v is outside [%v, %v]; bounds %+v", what, x, lo, hi, b)
			}
		}
		for range 500 {
			r := plainLoop(p, draw, func() float64 { return draw() * p.Timeout })
			within("attempts", float64(len(r.starts)), float64(b.AttemptsMin), float64(b.Attempts))
			within("elapsed", r.end, 0, b.ElapsedMax)
			for i, start := range r.starts {
				row := s.Row(i + 1)
				within("start", start, row.StartMin, row.StartMax)
				within("finish", r.finishes[i], start, row.FinishMax)
				if i > 0 {
					within("wait", start-r.finishes[i-1], row.Wait.Min, row.Wait.Max)
				}
			}
			within("slept", plainLoop(p, draw, constant(0)).slept, b.WaitMin, b.WaitMax)
		}
	})
}

// climb searches for the draws that give a run its highest score.
func climb(p backoff.Policy, timeout float64, score func(plainRun) float64) float64 {
	random := rand.New(rand.NewPCG(2, 2))
	draw, overall := extreme(random), math.Inf(-1)
	for range 12 {
		draws, best := make([]float64, 2*p.Attempts), math.Inf(-1)
		for step := range 500 {
			tried := append([]float64(nil), draws...)
			for i := range tried {
				if step < 60 || random.IntN(12) == 0 {
					tried[i] = draw()
				} else if random.IntN(3) == 0 {
					tried[i] = min(max(tried[i]+random.NormFloat64()*math.Pow(10, -3*random.Float64()), 0), 1-1e-12)
				}
			}
			if step < 30 {
				clear(tried[:random.IntN(len(tried))]) // a run can hinge on an exact tie
			}
			used := 0
			next := func() float64 { used++; return tried[used-1] }
			if got := score(plainLoop(p, next, func() float64 { return math.Round(next()*timeout*1e6) / 1e6 })); got >= best {
				draws, best = tried, got
			}
		}
		overall = max(overall, best)
	}
	return overall
}

func TestBoundsAreTight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// No library puts Curve jitter under a rule that looks at the wait; there the bounds only hold.
		p := policies(5).Filter(func(p backoff.Policy) bool {
			return p.Jitter.Kind != backoff.Curve || p.Limit == 0 || p.Stop == backoff.Interrupt
		}).Draw(t, "policy")
		b := backoff.NewSchedule(p).Bounds()
		tolerance := 0.03 * b.ElapsedMax
		for _, check := range []struct {
			name           string
			bound, timeout float64
			tolerance      float64
			score          func(plainRun) float64
		}{
			{"elapsed", b.ElapsedMax, p.Timeout, tolerance, func(r plainRun) float64 { return r.end }},
			{"most slept", b.WaitMax, 0, tolerance, func(r plainRun) float64 { return r.slept }},
			{"least slept", -b.WaitMin, 0, tolerance, func(r plainRun) float64 { return -r.slept }},
			{"most attempts", float64(b.Attempts), p.Timeout, 0, func(r plainRun) float64 { return float64(len(r.starts)) }},
			{"fewest attempts", -float64(b.AttemptsMin), p.Timeout, 0, func(r plainRun) float64 { return -float64(len(r.starts)) }},
		} {
			if found := climb(p, check.timeout, check.score); found < check.bound-check.tolerance {
				t.Fatalf("%s: the bound is %v but no run passes %v", check.name, check.bound, found)
			}
		}
	})
}
