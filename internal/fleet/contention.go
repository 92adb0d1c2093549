package fleet

import (
	"math"
	"math/rand/v2"
	"sync"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/units"
)

// MaxContenders is the most clients that Contend takes.
const MaxContenders = 1000

// Race is the mean result of clients that each want one update of the same row.
type Race struct {
	Time  float64 // until the last client hears of its success; +Inf past a century
	Calls float64 // writes, those that fail included
	// Wins has the time of each successful write in turn.
	Wins []float64
}

// normals holds evenly spaced quantiles of the standard normal distribution.
var normals = sync.OnceValue(func() *[1 << 11]float64 {
	var table [1 << 11]float64
	for i := range table {
		table[i] = math.Sqrt2 * math.Erfinv((2*float64(i)+1)/float64(len(table))-1)
	}
	return &table
})

// A contender's current attempt reads the row at one time and writes at another.
type contender struct {
	read, write float64
	run         backoff.Run
}

// Contend averages seeded races. An attempt is four messages (read, version, write,
// verdict) of |Normal(10, 2)| ms each; a write wins if none has won since its
// read. The policy's count, timeout and limit are ignored.
func Contend(p backoff.Policy, clients, runs int, pace backoff.Pace) Race {
	p.Attempts, p.Limit, p.CapEnds = backoff.Unlimited, 0, false
	r := racer{schedule: backoff.NewSchedule(p), normals: normals(), contenders: make([]contender, clients)}
	r.bits.Seed(5, 6)
	mean := Race{Wins: make([]float64, clients)}
	r.wins = mean.Wins
	for i := range runs {
		race := r.race(pace.Part(i, runs))
		mean.Time, mean.Calls = mean.Time+race.Time, mean.Calls+race.Calls
	}
	for i := range mean.Wins {
		mean.Wins[i] /= float64(runs)
	}
	return Race{mean.Time / float64(runs), mean.Calls / float64(runs), mean.Wins}
}

type racer struct {
	schedule   *backoff.Schedule
	normals    *[1 << 11]float64
	bits       rand.PCG
	contenders []contender
	wins       []float64 // summed over the races
	fraction   float64   // drawn with the last legs
}

// legs draws the times of two legs of so many messages each. A message is all
// but never negative, so two in a row are one normal draw.
func (r *racer) legs(first, second float64) (float64, float64) {
	const mask = 1<<11 - 1
	bits := r.bits.Uint64()
	r.fraction = float64(int64(bits>>22)) / (1 << 42)
	return 10*first + 2*math.Sqrt(first)*r.normals[bits&mask], 10*second + 2*math.Sqrt(second)*r.normals[bits>>11&mask]
}

// race needs no queue of events: the next win is the earliest write whose read
// came after the last win.
func (r *racer) race(pace backoff.Pace) Race {
	left := r.contenders
	for i := range left {
		read, write := r.legs(1, 2)
		left[i] = contender{read, read + write, backoff.NewRun()}
	}
	random := func() float64 { return r.fraction }
	calls, won := 0, math.Inf(-1)
	for len(left) > 0 && won < units.MaxDuration {
		winner := 0
		for i := range left {
			c := &left[i]
			for c.read < won {
				calls++
				back, forth := r.legs(2, 2)
				c.run.Elapsed = 0
				r.schedule.Retry(&c.run, 0, random)
				c.read = c.write + back + c.run.Elapsed
				c.write = c.read + forth
			}
			if c.write < left[winner].write {
				winner = i
			}
		}
		calls, won = calls+1, left[winner].write
		r.wins[len(r.wins)-len(left)] += won
		left[winner], left = left[len(left)-1], left[:len(left)-1]
		if len(left)%64 == 0 {
			pace.Report(1 - float64(len(left))/float64(len(r.contenders)))
		}
	}
	if won >= units.MaxDuration {
		for i := len(r.wins) - len(left); i < len(r.wins); i++ {
			r.wins[i] = math.Inf(1)
		}
		return Race{Time: math.Inf(1), Calls: float64(calls + len(left))}
	}
	verdict, _ := r.legs(1, 1)
	return Race{Time: won + verdict, Calls: float64(calls)}
}
