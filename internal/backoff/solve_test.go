package backoff_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"backoffplanner/internal/backoff"
)

func searchFor(p backoff.Policy, key string) backoff.Search {
	search := backoff.Search{Lo: 0.001, Hi: 1e7}
	if key == "attempts" {
		search = backoff.Search{Lo: 1, Hi: 60, Whole: true}
	}
	search.Policy = func(x float64) (backoff.Policy, bool) {
		q := p
		switch key {
		case "attempts":
			q.Attempts = int(x)
		case "initial":
			q.Initial = x
		case "cap":
			q.Cap = x
		default:
			q.Timeout = x
		}
		return q, true
	}
	return search
}

func TestSolutionsAgreeWithASimulation(t *testing.T) {
	const runs = 4000
	rapid.Check(t, func(t *rapid.T) {
		search := searchFor(policies(8).Draw(t, "policy"), rapid.SampledFrom([]string{"attempts", "initial", "cap", "timeout"}).Draw(t, "key"))
		goal := backoff.Goal{
			Outlast: rapid.Bool().Draw(t, "outlast"), Time: 500 * float64(rapid.IntRange(1, 12).Draw(t, "time")),
			Confidence: rapid.SampledFrom([]float64{1, 0.9, 0.5}).Draw(t, "confidence"),
		}
		chance := func(x float64) float64 {
			p, _ := search.Policy(x)
			random, met := rand.New(rand.NewPCG(4, 4)).Float64, 0
			for range runs {
				if r := plainLoop(p, random, constant(0)); goal.Outlast && r.starts[len(r.starts)-1] >= goal.Time-1e-6 {
					met++
				} else if !goal.Outlast && plainLoop(p, random, constant(p.Timeout)).end <= goal.Time+1e-6 {
					met++
				}
			}
			return float64(met) / runs
		}
		solution, noise := search.Solve(goal, nil), 8*math.Sqrt(goal.Confidence*(1-goal.Confidence)/runs)
		if !solution.Found {
			if goal.Confidence < 1 && max(chance(search.Lo), chance(search.Hi)) > goal.Confidence+noise {
				t.Fatal("no solution, yet an end of the range meets the goal")
			}
			return
		}
		if got := chance(min(solution.Value, search.Hi)); got < goal.Confidence-noise {
			t.Fatalf("%v meets the goal with chance %v", solution.Value, got)
		}
		step := math.Max(solution.Value*0.001, math.Floor(search.Lo))
		neighbour := solution.Value + step
		if goal.Outlast {
			neighbour = solution.Value - step
		}
		if goal.Confidence < 1 && neighbour >= search.Lo && neighbour <= search.Hi && chance(neighbour) > goal.Confidence+noise {
			t.Fatalf("%v is not the edge: %v meets the goal too", solution.Value, neighbour)
		}
	})
}

func TestCertainSolutions(t *testing.T) {
	day := backoff.Goal{Outlast: true, Time: 86_400_000, Confidence: 1}
	search := searchFor(backoff.Policy{Initial: 1000, Multiplier: 2, Cap: 60_000}, "attempts")
	search.Hi = backoff.MaxAttempts
	if got := search.Solve(day, nil); got != (backoff.Solution{Found: true, Value: 1446}) {
		t.Errorf("63 s and 1,439 minutes make a day: got %+v", got)
	}
	example := backoff.Policy{Attempts: 4, Initial: 100, Multiplier: 2, Cap: 1000}
	if got := searchFor(example, "timeout").Solve(backoff.Goal{Time: 2500, Confidence: 1}, nil); !near(got.Value, 450, 1e-12) {
		t.Errorf("(2,500 − 700) / 4: got %+v", got)
	}
	if got := searchFor(example, "cap").Solve(backoff.Goal{Time: 700, Confidence: 1}, nil); !got.Found || !math.IsInf(got.Value, 1) {
		t.Errorf("every cap fits: got %+v", got)
	}
	example.Jitter = backoff.FullJitter()
	if got := searchFor(example, "attempts").Solve(day, nil); got.Found {
		t.Errorf("no count is certain under full jitter: got %+v", got)
	}
}
