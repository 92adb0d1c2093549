package fleet_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/fleet"
)

type call struct {
	at, born, wait float64
	attempt        int
}

// eventByEvent follows every single call, with its own arithmetic for the waits.
// The server and the budget take the calls of each tick in random order.
func eventByEvent(o fleet.Outage, p backoff.Policy, tick, until float64) (peak, gaveUp, recovery float64) {
	random, perBucket, due := rand.New(rand.NewPCG(9, 9)), map[int]float64{}, map[int][]call{}
	for i := 0; float64(i)*tick < until; i++ {
		now, arrivals := float64(i)*tick, int(o.Rate*tick/1000)
		room, budget := o.Capacity*tick/1000, o.Budget*float64(arrivals)
		for range arrivals {
			at := now + random.Float64()*tick
			due[i] = append(due[i], call{at, at, p.Initial, 1})
		}
		for len(due[i]) > 0 {
			pick, last := random.IntN(len(due[i])), len(due[i])-1
			c := due[i][pick]
			due[i][pick], due[i] = due[i][last], due[i][:last]
			if c.attempt > 1 {
				if budget--; budget < 0 {
					gaveUp++
					continue
				}
			}
			perBucket[int(now/o.Bucket)] += 1000 / o.Bucket
			if room--; now >= o.Length && room >= 0 {
				continue
			}
			recovery = max(0, now+tick-o.Length)
			wait := min(p.Cap, p.Initial*math.Pow(p.Multiplier, float64(c.attempt-1))) * (1 - p.Jitter.Below*random.Float64())
			if p.Jitter.Kind == backoff.Decorrelated {
				wait = min(p.Cap, p.Initial+random.Float64()*(3*c.wait-p.Initial))
			}
			if c.attempt == p.Attempts || p.Limit > 0 && c.at+wait-c.born > p.Limit {
				gaveUp++
				continue
			}
			next := int((c.at + wait) / tick)
			due[next] = append(due[next], call{c.at + wait, c.born, wait, c.attempt + 1})
		}
		peak = max(peak, perBucket[int(now/o.Bucket)])
		delete(due, i)
	}
	return peak, gaveUp, recovery
}

func TestOutageAgreesWithAnEventByEventSimulation(t *testing.T) {
	full, none := backoff.FullJitter(), math.Inf(1)
	tests := map[string]struct {
		policy           backoff.Policy
		capacity, budget float64
	}{
		"no jitter":    {backoff.Policy{Attempts: 4, Initial: 1000, Multiplier: 2, Cap: 30_000}, 1400, none},
		"full jitter":  {backoff.Policy{Attempts: 6, Initial: 500, Multiplier: 2, Cap: 8000, Jitter: full}, 1300, none},
		"unlimited":    {backoff.Policy{Attempts: backoff.Unlimited, Initial: 500, Multiplier: 2, Cap: 2000, Jitter: backoff.EqualJitter()}, 1400, none},
		"decorrelated": {backoff.Policy{Attempts: 8, Initial: 200, Cap: 5000, Jitter: backoff.Jitter{Kind: backoff.Decorrelated}}, 1300, none},
		"a limit":      {backoff.Policy{Attempts: backoff.Unlimited, Initial: 400, Multiplier: 2, Cap: 3000, Jitter: full, Limit: 6000}, 1250, none},
		"a budget":     {backoff.Policy{Attempts: 5, Initial: 1000, Multiplier: 2, Cap: 30_000, Jitter: full}, 1300, 0.2},
		"short waits":  {backoff.Policy{Attempts: 10, Initial: 40, Multiplier: 1, Cap: 40, Jitter: full}, 3000, none},
	}
	for name, test := range tests {
		o := fleet.Outage{Rate: 10_000, Capacity: 10 * test.capacity, Length: 10_000, Budget: test.budget, Bucket: 1000}
		got := o.Simulate(backoff.NewSchedule(test.policy), nil)
		peak, gaveUp, recovery := eventByEvent(o, test.policy, 50, 45_000)
		if !near(got.Offered.Peak, peak, 0.05) || !near(got.GaveUp+1, gaveUp+1, 0.05) || math.Abs(got.Recovery-recovery) > 0.05*recovery+100 {
			t.Errorf("%s: peak, gave up and recovery are %v, %v, %v; want %v, %v, %v", name, got.Offered.Peak, got.GaveUp, got.Recovery, peak, gaveUp, recovery)
		}
		if sum := got.Succeeded + got.GaveUp + got.Waiting; !near(sum, got.Requests, 1e-6) {
			t.Errorf("%s: %v requests came and %v are accounted for", name, got.Requests, sum)
		}
	}
}

func TestOutageEdges(t *testing.T) {
	doubling := backoff.Policy{Attempts: 4, Initial: 1000, Multiplier: 2}
	tests := []struct {
		name                             string
		policy                           backoff.Policy
		capacity, budget, peak, recovery float64
	}{
		{"room to spare", doubling, 1000, math.Inf(1), 400, 0},
		{"less than the traffic", doubling, 90, math.Inf(1), 400, math.Inf(1)},
		{"a backlog that only grows", backoff.Policy{Attempts: backoff.Unlimited, Initial: 1000, Multiplier: 1}, 90, math.Inf(1), math.Inf(1), math.Inf(1)},
		{"a budget of a tenth", doubling, 120, 0.1, 110, 0},
		{"no retries and no room", doubling, 100, 0, 100, 0},
		{"the retries return an hour later", backoff.Policy{Attempts: 2, Initial: 3.6e6, Multiplier: 2}, 150, math.Inf(1), 200, 3.6e6},
		// 1,000 requests are waiting, and one more per second can be served than arrive.
		{"a long drain", backoff.Policy{Attempts: backoff.Unlimited, Initial: 100, Multiplier: 1}, 101, math.Inf(1), 10_100, 1e6},
	}
	for _, test := range tests {
		o := fleet.Outage{Rate: 100, Capacity: test.capacity, Length: 10_000, Budget: test.budget, Bucket: 1000}
		got := o.Simulate(backoff.NewSchedule(test.policy), nil)
		if !near(got.Offered.Peak, test.peak, 0.01) || !near(got.Recovery, test.recovery, 0.01) {
			t.Errorf("%s: peak %v, recovery %v", test.name, got.Offered.Peak, got.Recovery)
		}
	}
}

func TestOutagePeakStaysWithinRateTimesAttempts(t *testing.T) {
	s := backoff.NewSchedule(backoff.Policy{Attempts: 4, Initial: 1000, Multiplier: 2, Jitter: backoff.FullJitter()})
	o := fleet.Outage{Rate: 100, Capacity: 150, Length: 10_000, Budget: math.Inf(1), Bucket: 1000}
	if peak := o.Simulate(s, nil).Offered.Peak; peak > 400 || peak < 399 {
		t.Errorf("peak %v, want 400", peak)
	}
}
