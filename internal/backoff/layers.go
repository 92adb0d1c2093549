package backoff

import "math"

// Layer is one of several nested retry loops, seen with those inside it.
type Layer struct {
	Attempts int
	Calls    float64 // attempts of this layer per original request, if abandoned work carries on
	Attempt  float64 // the longest that one attempt lasts
	Elapsed  float64 // the longest that the whole loop lasts
	// Outlives says that the loop can take longer than its caller's timeout.
	Outlives bool
}

// Stack is nested retry loops, outermost first.
type Stack struct {
	Layers []Layer
	// CancelledCalls is the most calls that reach the last service when a
	// caller's timeout also stops the loops inside it.
	CancelledCalls float64
	// Timed says that some layer's timeout bounds a call to the last service.
	Timed bool
}

// NewStack works out nested loops, given outermost first. An attempt of one
// lasts as long as the whole loop inside it, or until its own timeout.
func NewStack(policies []Policy) Stack {
	stack := Stack{Layers: make([]Layer, len(policies))}
	schedules := make([]*Schedule, len(policies))
	for i := len(policies) - 1; i >= 0; i-- {
		p, layer := policies[i], &stack.Layers[i]
		schedules[i], layer.Attempt = NewSchedule(p), p.Timeout
		if i+1 < len(policies) {
			inner := &stack.Layers[i+1]
			inner.Outlives = p.Timeout > 0 && Above(inner.Elapsed, p.Timeout)
			// With no timeout further in, a hung call holds the attempt until this one.
			if p.Timeout == 0 || stack.Timed && !inner.Outlives {
				layer.Attempt = inner.Elapsed
			}
		}
		last := schedules[i].lastStep()
		layer.Attempts, layer.Elapsed = min(last, schedules[i].attempts), schedules[i].latestEnd(last, layer.Attempt)
		stack.Timed = stack.Timed || p.Timeout > 0
	}
	calls := 1.0
	for i := range stack.Layers {
		calls *= Count(stack.Layers[i].Attempts)
		stack.Layers[i].Calls = calls
	}
	stack.CancelledCalls = newCancelling(schedules).callsWithin(math.Inf(1))
	return stack
}

// cancelling is a loop that its caller's timeout stops, in the run that makes the
// most calls: the last service fails at once and every wait is its shortest.
type cancelling struct {
	*Schedule
	inner *cancelling // nil for the last service, which takes one call
	// attempt and calls are the length of a whole attempt and the calls that it makes.
	attempt, calls float64
}

func newCancelling(schedules []*Schedule) *cancelling {
	if len(schedules) == 0 {
		return nil
	}
	c := &cancelling{Schedule: schedules[0], inner: newCancelling(schedules[1:])}
	timeout := math.Inf(1)
	if c.policy.Timeout > 0 {
		timeout = c.policy.Timeout
	}
	if c.calls = c.inner.callsWithin(timeout); c.inner != nil {
		c.attempt = min(timeout, c.inner.shortest())
	}
	return c
}

func (c *cancelling) lastAttempt() int {
	return min(c.attempts, c.firstRefusal(c.attempt, func(r Range) float64 { return r.Min }))
}

// shortest is the least time in which the whole loop can be over.
func (c *cancelling) shortest() float64 {
	if c.limited(c.attempt) {
		return min(c.policy.Limit, max(c.attempt, c.shortestSleep(c.lastStep())))
	}
	return c.Total(c.waits).Min + times(c.attempts, c.attempt)
}

// callsWithin counts the calls that start no later than budget.
func (c *cancelling) callsWithin(budget float64) float64 {
	if c == nil {
		return 1
	}
	if p := &c.policy; p.Limit > 0 && p.Stop == Interrupt {
		budget = min(budget, p.Limit)
	}
	start := func(k int) float64 { return c.Total(k-1).Min + times(k-1, c.attempt) }
	last := firstFrom(2, c.lastAttempt()+1, func(k int) bool { return Above(start(k), budget) }) - 1
	if math.IsInf(budget, 1) {
		return times(last, c.calls)
	}
	return times(last-1, c.calls) + min(c.calls, c.inner.callsWithin(max(0, budget-start(last))))
}
