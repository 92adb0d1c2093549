package backoff

// Hazards names the first wait, counted from 1, that runs each risk; 0 means none does.
type Hazards struct {
	AboveCap   int // can be longer than the cap
	InStep     int // is jittered, yet exactly the cap at least half the time
	Overflow32 int // can pass 2^31−1 milliseconds
	Overflow64 int // can pass 2^63−1 nanoseconds
}

// Hazards looks through the waits that some run can sleep.
func (s *Schedule) Hazards() Hazards {
	p := &s.policy
	last := s.lastStep() - 1
	longerThan := func(ms float64) int {
		return s.firstWait(last, func(n int) bool { return Above(s.Wait(n).Max, ms) })
	}
	h := Hazards{Overflow32: longerThan(1<<31 - 1), Overflow64: longerThan((1<<63 - 1) / 1e6)}
	if p.Cap == 0 || p.hinted() {
		return h
	}
	h.AboveCap = longerThan(p.Cap)
	if p.Jitter.Kind == Uniform && p.Jitter != (Jitter{Sorted: p.Jitter.Sorted}) {
		h.InStep = s.firstWait(last, func(n int) bool {
			wait := s.draw(float64(n))
			atom := wait.HeaviestAtom()
			return atom.P >= 0.5 && atom.Lo == p.Cap
		})
	}
	return h
}
