package fleet

import "backoffplanner/internal/dist"

// limits are the calls that one step brings and allows.
type limits struct{ fresh, capacity, retries float64 }

// demand is a step's requests, grouped by the attempts that they would make in
// it. Short waits bring a rejected call back within the step, so the share
// rejected and the calls offered depend on each other.
type demand []group

type group struct {
	attempts       int
	fresh, retries float64
}

func (d *demand) add(attempts int, requests float64, isRetry bool) {
	const searched = 16 // more kinds than this hardly repeat
	i := 0
	for i < min(len(*d), searched) && (*d)[i].attempts != attempts {
		i++
	}
	if i == len(*d) || i == searched {
		i, *d = len(*d), append(*d, group{attempts: attempts})
	}
	if isRetry {
		(*d)[i].retries += requests
	} else {
		(*d)[i].fresh += requests
	}
}

// offered is the calls made if these shares of calls are rejected and of retries allowed.
func (d demand) offered(rejected, allowed float64) float64 {
	total := 0.0
	for _, g := range d {
		calls, _ := cascade(rejected*allowed, g.attempts)
		total += (g.fresh + allowed*g.retries) * calls
	}
	return total
}

// balance finds the shares at which the server is exactly full and the budget holds.
func (d demand) balance(l limits) (rejected, allowed float64) {
	const precision = 1e-9
	rejected, allowed = 1, 1
	if l.capacity > 0 {
		_, rejected = dist.Bisect(0, 1, precision, func(r float64) bool { return (1-r)*d.offered(r, 1) <= l.capacity })
	}
	if most := l.fresh + l.retries; d.offered(rejected, 1) > most {
		rejected = max(0, 1-l.capacity/most)
		allowed, _ = dist.Bisect(0, 1, precision, func(a float64) bool { return d.offered(rejected, a) > most*(1+precision) })
	}
	return rejected, allowed
}
