package backoff_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/dist"
)

func missChance(s *backoff.Schedule, deadline float64) float64 {
	return s.MissChance(deadline, func() dist.Mixture { return s.TotalTime(nil) })
}

// checkOdds compares every chance with so many runs of the plain loop.
func checkOdds(t rapid.TB, p backoff.Policy, runs int, share, fail float64) {
	random := rand.New(rand.NewPCG(3, 3)).Float64
	timed, instant := make([]plainRun, runs), make([]plainRun, runs)
	ends, lastStarts := make([]float64, runs), make([]float64, runs)
	for i := range runs {
		timed[i], instant[i] = plainLoop(p, random, constant(p.Timeout)), plainLoop(p, random, constant(0))
		ends[i], lastStarts[i] = timed[i].end, instant[i].starts[len(instant[i].starts)-1]
	}
	slices.Sort(ends)
	slices.Sort(lastStarts)
	// Round times make ties with atoms.
	deadline, outage := 100*math.Ceil(ends[int(share*float64(runs))]/100+0.001), 100*math.Ceil(lastStarts[int(share*float64(runs))]/100+0.001)

	s := backoff.NewSchedule(p)
	noise := 2.3/math.Sqrt(float64(runs)) + 0.0005
	if !s.Independent() {
		noise += 0.003
	}
	check := func(name string, got, scale float64, of func(i int) float64) {
		want := 0.0
		for i := range runs {
			want += of(i) / float64(runs)
		}
		if !(math.Abs(got-want) <= noise*scale+1e-6) {
			t.Fatalf("%s is %v, the simulation gives %v (deadline %v, outage %v, %+v)", name, got, want, deadline, outage, p)
		}
	}
	when := func(happens bool) float64 {
		if happens {
			return 1
		}
		return 0
	}
	for _, q := range []float64{0.5, 0.95, 0.99} {
		got, slack := s.TotalTime(nil).Quantile(q), noise*2*math.Sqrt(q*(1-q))
		if lo, hi := ends[int((q-slack)*float64(runs))], ends[min(runs-1, int((q+slack)*float64(runs)))]; got < lo*0.999 || got > hi*1.001 {
			t.Fatalf("quantile %v is %v, the simulation gives %v to %v (%+v)", q, got, lo, hi, p)
		}
	}
	miss := missChance(s, deadline)
	check("miss chance", miss, 1, func(i int) float64 { return when(ends[i] > deadline+1e-6) })
	check("outlast chance", s.OutlastChance(outage, nil), 1, func(i int) float64 { return when(lastStarts[i] >= outage-1e-6) })
	check("mean wait", s.MeanWait(nil), ends[runs-1]+lastStarts[runs-1], func(i int) float64 { return instant[i].slept })
	success, calls := s.Success(fail, nil)
	check("success", success, 1, func(i int) float64 { return 1 - math.Pow(fail, float64(len(instant[i].starts))) })
	check("calls", calls, calls, func(i int) float64 { return (1 - math.Pow(fail, float64(len(instant[i].starts)))) / (1 - fail) })
	check("overall miss chance", s.OverallMissChance(deadline, fail, miss, nil), 1, func(i int) float64 {
		finishes := timed[i].finishes
		return when(timed[i].end > deadline+1e-6) * math.Pow(fail, float64(sort.SearchFloat64s(finishes, deadline+1e-6)))
	})
	retries := s.Retries(nil).Before(outage)
	check("retries", retries, 1+retries, func(i int) float64 { return float64(sort.SearchFloat64s(instant[i].starts, outage-1e-6) - 1) })
}

func TestOddsAgreeWithASimulation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkOdds(t, policies(12).Draw(t, "policy"), 12_000, rapid.Float64Range(0.05, 0.95).Draw(t, "share"), 0.8)
	})
}

func TestOddsOfLongRunsAgreeWithASimulation(t *testing.T) {
	for stop := backoff.LookAhead; stop <= backoff.CountWaitsOnly; stop++ {
		for i, jitter := range []backoff.Jitter{backoff.FullJitter(), backoff.ProportionalJitter(0.02), {Kind: backoff.Decorrelated}} {
			p := backoff.Policy{Attempts: backoff.Unlimited, Initial: 100, Multiplier: 2, Cap: 1000, Timeout: 50, Jitter: jitter, Limit: 150_000, Stop: stop}
			if jitter.Kind == backoff.Decorrelated && stop != backoff.CheckThenSleep {
				continue
			}
			checkOdds(t, p, 2000, 0.6, []float64{0.5, 0.995}[int(stop)%2])
			if i == 0 {
				p.Attempts = 280 // the count and the limit compete
				checkOdds(t, p, 2000, 0.3, 0.997)
			}
		}
	}
}

// exactChance is P(sum ≤ x) for count[i] waits uniform on [0, width[i]], by
// inclusion and exclusion in whole numbers.
func exactChance(widths []int64, counts []int, x int64) float64 {
	terms, volume, n := map[int64]*big.Int{0: big.NewInt(1)}, big.NewInt(1), int64(0)
	for i, width := range widths {
		for range counts[i] {
			n++
			volume.Mul(volume, big.NewInt(width*n))
			next := map[int64]*big.Int{}
			for at, weight := range terms {
				for shift, signed := range map[int64]*big.Int{0: weight, width: new(big.Int).Neg(weight)} {
					if next[at+shift] == nil {
						next[at+shift] = new(big.Int)
					}
					next[at+shift].Add(next[at+shift], signed)
				}
			}
			terms = next
		}
	}
	sum := new(big.Int)
	for at, weight := range terms {
		if at < x {
			power := new(big.Int).Exp(big.NewInt(x-at), big.NewInt(n), nil)
			sum.Add(sum, power.Mul(power, weight))
		}
	}
	chance, _ := new(big.Rat).SetFrac(sum, volume).Float64()
	return chance
}

func TestChancesAgreeWithExactArithmetic(t *testing.T) {
	for _, test := range []struct {
		widths []int64
		counts []int
	}{
		{[]int64{1000}, []int{1}},
		{[]int64{500, 1000, 2000, 4000, 8000, 16000, 30000}, []int{1, 1, 1, 1, 1, 1, 2}},
		{[]int64{1, 1000, 1_000_000, 1_000_000_000}, []int{1, 1, 1, 1}},
		{[]int64{3_600_000, 7}, []int{2, 90}},
		{[]int64{100, 60_000}, []int{3, 11}},
		{[]int64{15_000, 30_000, 60_000}, []int{1, 1, 300}},
	} {
		p := backoff.Policy{Growth: backoff.List, Jitter: backoff.FullJitter()}
		for i, width := range test.widths {
			p.Waits = append(p.Waits, slices.Repeat([]float64{float64(width)}, test.counts[i])...)
		}
		p.Attempts = len(p.Waits) + 1
		total := backoff.NewSchedule(p).TotalTime(nil)
		for _, q := range []float64{0.001, 0.2, 0.5, 0.95, 0.9999} {
			x := math.Ceil(total.Quantile(q))
			got, want := total.MassBefore(dist.Through(x)), exactChance(test.widths, test.counts, int64(x))
			if math.Abs(got-want) > 5e-6 || got < q-1e-6 {
				t.Errorf("%v × %v at %v: %v, want %v", test.widths, test.counts, x, got, want)
			}
		}
	}
}

func TestChancesWithMassAtTheCap(t *testing.T) {
	// The second wait is the cap half the time, and the first smears that by 1 ms.
	narrow := backoff.Policy{Attempts: 3, Growth: backoff.List, Waits: []float64{1, 3.6e6}, Cap: 3.6e6, Jitter: backoff.ProportionalJitter(0.5), Clamp: backoff.ClampAfter}
	if got := missChance(backoff.NewSchedule(narrow), 3.6e6+1); math.Abs(got-0.25) > 1e-4 {
		t.Errorf("a narrow peak in a wide range: %v, want 0.25", got)
	}
	// Each of 99,999 waits is under the cap once in 100,000. None is with chance
	// 1/e, and k of them fall short by under half a cap with chance 0.5^k/k!.
	rare := backoff.Policy{Attempts: 100_000, Initial: 1e8, Multiplier: 1, Cap: 1000, Jitter: backoff.FullJitter(), Clamp: backoff.ClampAfter}
	want := 0.0
	for k := range 10 {
		want += math.Pow(0.5, float64(k)) / math.Pow(math.Gamma(float64(k+1)), 2) / math.E
	}
	if got := missChance(backoff.NewSchedule(rare), 99_999_000-500); math.Abs(got-want) > 2e-4 {
		t.Errorf("rare draws under the cap: %v, want %v", got, want)
	}
}

func TestAHundredThousandWaitsAreNormal(t *testing.T) {
	s := backoff.NewSchedule(backoff.Policy{Attempts: 100_000, Initial: 1000, Multiplier: 1, Jitter: backoff.FullJitter()})
	mean, deviation := 99_999*500.0, 1000*math.Sqrt(99_999.0/12)
	if got, want := missChance(s, mean+deviation), math.Erfc(1/math.Sqrt2)/2; math.Abs(got-want) > 1e-5 {
		t.Errorf("one deviation out: %v, want %v", got, want)
	}
}

func TestOnlyCertaintyIsZeroOrOne(t *testing.T) {
	s := backoff.NewSchedule(backoff.Policy{Attempts: 500, Initial: 1000, Multiplier: 1, Jitter: backoff.FullJitter()})
	if low, high := missChance(s, 498_999), missChance(s, 1); low <= 0 || high >= 1 || missChance(s, 499_000) != 0 {
		t.Errorf("got %v and %v", low, high)
	}
}

// The sampled figures are held to 1 % of ten million runs of the plain loop.
func TestDecorrelatedEstimates(t *testing.T) {
	s := backoff.NewSchedule(backoff.Policy{Attempts: 11, Initial: 250, Cap: 30_000, Jitter: backoff.Jitter{Kind: backoff.Decorrelated}})
	if mean, p95 := s.MeanWait(nil), s.TotalTime(nil).Quantile(0.95); !near(mean, 49_979, 0.001) || !near(p95, 139_329, 0.01) {
		t.Errorf("mean %v, p95 %v", mean, p95)
	}
}

func TestAWaitBeforeTheFirstAttempt(t *testing.T) {
	s := backoff.NewSchedule(backoff.Policy{Attempts: 2, Initial: 200, Multiplier: 2, WaitsFirst: true, Jitter: backoff.FullJitter(), Timeout: 10})
	if b, first := s.Bounds(), s.Row(1); b.ElapsedMax != 320 || s.MeanWait(nil) != 150 || first.FinishMax != 110 {
		t.Errorf("waits of up to 100 and 200 ms: got %+v and %+v", b, first)
	}
	if got := s.OutlastChance(200, nil); math.Abs(got-0.25) > 1e-6 {
		t.Errorf("outlasts 200 ms with chance %v, want 0.25", got)
	}
}

func TestALongDecorrelatedTailAgreesWithASimulation(t *testing.T) {
	p := backoff.Policy{Attempts: 9, Initial: 250, Jitter: backoff.Jitter{Kind: backoff.Decorrelated}}
	random, totals := rand.New(rand.NewPCG(5, 5)).Float64, make([]float64, 3_000_000)
	for i := range totals {
		wait := plainWaits(p, random)
		for range p.Attempts - 1 {
			totals[i] += wait()
		}
	}
	slices.Sort(totals)
	total := backoff.NewSchedule(p).TotalTime(nil)
	for _, q := range []float64{0.5, 0.95, 0.99} {
		if got, want := total.Quantile(q), totals[int(q*float64(len(totals)))]; !near(got, want, 0.01) {
			t.Errorf("quantile %v is %v, want %v", q, got, want)
		}
	}
}
