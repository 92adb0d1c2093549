package fleet

import (
	"math"

	"backoffplanner/internal/backoff"
)

// Herd is clients that fail at the same instant and keep failing, at once.
type Herd struct {
	Clients float64
	Bucket  float64
	Span    float64 // how much time the Load's columns cover
}

// NewHerd frames the first retries of s. With a bucket of 0 it picks a round
// one, a tenth of the first wait.
func NewHerd(s *backoff.Schedule, clients, bucket float64) Herd {
	const mostFramed, widestFrame = 24, 100
	retries := min(s.Bounds().Attempts-1, mostFramed)
	first := 0.0
	for n := retries; n >= 1; n-- {
		if wait := s.Wait(n).Max; wait > 0 {
			first = wait
		}
	}
	if bucket == 0 {
		bucket = roundWidth(max(first/10, 1))
	}
	span := min(s.Row(retries+1).Slept.Max, first*widestFrame)
	return Herd{clients, bucket, max(span*1.02+bucket, 10*bucket)}
}

// Retries is the expected retries per second. It costs the same for any number of clients.
func (h Herd) Retries(s *backoff.Schedule, pace backoff.Pace) Load {
	if unbounded(s) {
		return Load{Peak: math.Inf(1)}
	}
	retries := s.Retries(pace.Part(0, 2))
	total := func(t float64) float64 { return h.Clients * retries.Before(t) }
	return measure(total, h.Bucket, h.Span, retries.Landmarks(), pace.Part(1, 2))
}

// unbounded reports whether a client can make endless attempts in a finite time.
func unbounded(s *backoff.Schedule) bool {
	p, slept := s.Policy(), s.Total(backoff.Unlimited).Mean
	return s.Bounds().Attempts == backoff.Unlimited && !math.IsInf(slept, 1) && (p.Limit == 0 || slept <= p.Limit)
}
