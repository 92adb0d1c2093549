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
	// HungElapsed is the longest time if a call with no timeout hangs instead of
	// counting as instant. It is the outermost Elapsed when the last layer has one.
	HungElapsed float64
}

// NewStack works out nested loops, given outermost first. An attempt of one
// lasts as long as the whole loop inside it, or until its own timeout.
func NewStack(policies []Policy) Stack {
	stack := Stack{Layers: make([]Layer, len(policies)), HungElapsed: math.Inf(1)}
	schedules := make([]*Schedule, len(policies))
	for i := len(policies) - 1; i >= 0; i-- {
		s, layer := NewSchedule(policies[i]), &stack.Layers[i]
		timeout, last := s.policy.timeoutOrInf(), s.lastStep()
		schedules[i], layer.Attempt = s, s.policy.Timeout
		if i+1 < len(policies) {
			inner := &stack.Layers[i+1]
			inner.Outlives, layer.Attempt = Above(inner.Elapsed, timeout), min(inner.Elapsed, timeout)
		}
		layer.Attempts, layer.Elapsed = min(last, s.attempts), s.latestEnd(last, layer.Attempt)
		stack.HungElapsed = s.latestEnd(last, min(stack.HungElapsed, timeout))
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
	timeout := c.policy.timeoutOrInf()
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

func (p *Policy) timeoutOrInf() float64 {
	if p.Timeout > 0 {
		return p.Timeout
	}
	return math.Inf(1)
}
