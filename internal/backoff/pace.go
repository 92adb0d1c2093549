package backoff

// Pace is called often during a long computation with the share that is done.
// It may block to let other work run, and cancels by not returning (see
// runtime.Goexit). A nil Pace does nothing.
type Pace func(done float64)

// Report calls p if it is not nil.
func (p Pace) Report(done float64) {
	if p != nil {
		p(done)
	}
}

// Part is the pace of the i-th, from 0, of count equal stages.
func (p Pace) Part(i, count int) Pace {
	if p == nil {
		return nil
	}
	return func(done float64) { p((float64(i) + done) / float64(count)) }
}
