package fleet

import (
	"maps"
	"math"
	"slices"

	"backoffplanner/internal/backoff"
)

const (
	outageSteps    = 200
	maxSteps       = 6000
	longestStretch = 1e15
	// roughParcels and mostParcels are born in each step of the rough and the fine pass.
	roughParcels, mostParcels = 4, 400
	// eventBudget is about how many attempts a pass follows.
	eventBudget = 400_000
	// faint is the share of a parcel below which it counts as served.
	faint = 1e-4
)

// A parcel is requests that arrived together and draw the same waits. A step
// that rejects a share of all calls takes that share of each parcel onward.
type parcel struct {
	requests, born float64
	atBirth        float64 // requests
	run            backoff.Run
	serial         int
	// Within the current step: the attempts that it makes if all are rejected,
	// and whether it has given up after them.
	attempts int
	gaveUp   bool
}

// A flow steps the traffic through time.
type flow struct {
	Outage
	Aftermath
	schedule     *backoff.Schedule
	fine, coarse float64 // the step during the outage and after it
	perStep      int     // new parcels
	due          map[int][]parcel
	spare        [][]parcel
	spread       backoff.Spread
	random       backoff.Source
	parcels      int
	events       int

	offered, served []float64 // calls in each step
}

func newFlow(o Outage, s *backoff.Schedule, stretch float64, parcels int) *flow {
	f := &flow{Outage: o, schedule: s, fine: o.Length / outageSteps, perStep: parcels, due: map[int][]parcel{}}
	f.coarse, f.random = f.fine*stretch, f.spread.Source()
	return f
}

func (f *flow) start(step int) float64 {
	if step < outageSteps {
		return float64(step) * f.fine
	}
	return f.Length + float64(step-outageSteps)*f.coarse
}

func (f *flow) stepAt(t float64) int {
	if t < f.Length {
		return min(int(t/f.fine), outageSteps-1)
	}
	return outageSteps + int(min((t-f.Length)/f.coarse, 1e9))
}

// run steps until no retry is pending or the time until. It reports false if
// that takes more than leeway times the steps or attempts allowed.
func (f *flow) run(until float64, leeway int, pace backoff.Pace) bool {
	step := 0
	for ; step <= outageSteps || len(f.due) > 0 && f.start(step) < until; step++ {
		if step > outageSteps && (step >= leeway*maxSteps || f.events > leeway*eventBudget) {
			break
		}
		f.step(step)
		pace.Report(min(1, float64(f.events)/eventBudget))
	}
	for _, later := range slices.Sorted(maps.Keys(f.due)) {
		for _, p := range f.due[later] {
			f.Waiting += p.requests
		}
	}
	return len(f.due) == 0 || f.start(step) >= until
}

func (f *flow) step(step int) {
	from, to := f.start(step), f.start(step+1)
	fresh := f.Rate * (to - from) / 1000
	limits := limits{fresh: fresh, retries: f.Budget * fresh}
	if step >= outageSteps {
		limits.capacity = f.Capacity * (to - from) / 1000
	}
	parcels, retries := f.due[step], 0.0
	delete(f.due, step)
	for i := range parcels {
		retries += parcels[i].requests
	}
	f.Requests += fresh
	if sent := fresh + min(retries, limits.retries); sent <= limits.capacity*(1+1e-9) {
		f.Succeeded, f.GaveUp = f.Succeeded+sent, f.GaveUp+fresh+retries-sent
		f.offered, f.served = append(f.offered, sent), append(f.served, sent)
		return
	}

	waiting := len(parcels)
	for i := range f.perStep {
		share := fresh / float64(f.perStep)
		born := from + (to-from)*(float64(i)+0.5)/float64(f.perStep)
		parcels = append(parcels, parcel{requests: share, atBirth: share, born: born, run: backoff.NewRun(), serial: f.parcels})
		f.parcels++
	}
	var demand demand
	for i := range parcels {
		f.rejectUntil(&parcels[i], to)
		demand.add(parcels[i].attempts, parcels[i].requests, i < waiting)
	}
	rejected, allowed := demand.balance(limits)
	offered := demand.offered(rejected, allowed)
	f.offered, f.served = append(f.offered, offered), append(f.served, offered*(1-rejected))
	f.Succeeded += offered * (1 - rejected)
	if step >= outageSteps {
		f.Recovery = to - f.Length
	}
	for i := range parcels {
		f.carryOn(&parcels[i], i < waiting, rejected, allowed, step)
	}
	f.spare = append(f.spare, parcels[:0])
}

// rejectUntil moves a parcel past the time end as if every call were rejected.
func (f *flow) rejectUntil(p *parcel, end float64) {
	first := p.run.Attempt
	for {
		f.schedule.Leap(&p.run, 0, end-p.born, 4)
		f.spread.Seek(p.serial, p.run.Attempt-1)
		p.attempts = p.run.Attempt - first + 1
		p.gaveUp = !f.schedule.Retry(&p.run, 0, f.random)
		if f.events++; p.gaveUp || p.born+p.run.Elapsed >= end {
			return
		}
	}
}

// carryOn settles a parcel's step and queues what is left of it.
func (f *flow) carryOn(p *parcel, isRetry bool, rejected, allowed float64, step int) {
	sent := p.requests
	if isRetry {
		sent *= allowed
	}
	calls, last := cascade(rejected*allowed, p.attempts)
	left := sent * last * rejected
	f.GaveUp += p.requests - sent*calls*(1-rejected) - left // refused by the budget
	switch {
	case p.gaveUp:
		f.GaveUp += left
	case left < faint*p.atBirth && allowed < 1:
		f.GaveUp += left
	case left < faint*p.atBirth:
		f.Succeeded += left
	default:
		p.requests = left
		f.queue(max(f.stepAt(p.born+p.run.Elapsed), step+1), p)
	}
}

func (f *flow) queue(step int, p *parcel) {
	parcels, ok := f.due[step]
	if last := len(f.spare) - 1; !ok && last >= 0 {
		parcels, f.spare = f.spare[last], f.spare[:last]
	}
	f.due[step] = append(parcels, *p)
}

// cascade is for a request that goes on to its next attempt with chance again:
// its expected calls out of so many, and the chance that it makes the last.
func cascade(again float64, attempts int) (calls, last float64) {
	switch {
	case attempts == 1:
		return 1, 1
	case again == 1:
		return float64(attempts), 1
	}
	last = math.Pow(again, float64(attempts-1))
	return (1 - last*again) / (1 - again), last
}
