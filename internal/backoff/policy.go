// Package backoff is a timing model of a retry loop: its waits, the bounds and
// odds of a whole run, and the search for a setting that meets a goal.
//
// Every time is a float64 of milliseconds, which saturates at +Inf where a
// time.Duration would wrap. The package is pure: no clock, I/O, display text or
// global randomness.
package backoff

// Unlimited is the attempt count of a loop that never runs out of attempts. It
// is the last count that a float64 holds exactly.
const Unlimited = 1 << 53

// MaxAttempts is the largest count short of Unlimited that a policy may have.
const MaxAttempts = 100_000

// MaxMultiplier is the steepest growth that can be entered.
const MaxMultiplier = 1000

// Policy describes a retry loop. Wait n comes before attempt n+1 and is
//
//	g = the Growth curve at n
//	d = g held within [Floor, Cap]
//	w = a draw of Jitter around d
//
// The zero value of every field but Attempts and Multiplier means "none" or
// "the textbook way".
type Policy struct {
	Attempts int     // calls, the first included, or Unlimited
	Timeout  float64 // longest that one attempt takes; without one, attempts count as instant

	Growth     Growth
	Initial    float64
	Multiplier float64
	Waits      []float64 // for List; the last entry repeats
	Cap        float64
	Floor      float64

	Jitter Jitter
	Clamp  Clamp
	First  First

	// WaitsFirst puts a wait 0, one step down the curve, before the first attempt.
	// It goes only with exponential growth, Uniform jitter and no limit.
	WaitsFirst bool

	Quantum  float64 // waits are whole multiples of this
	Rounding Rounding

	// CapEnds makes the cap end the loop: once g(n+1) passes it, wait n is
	// still slept but no attempt follows.
	CapEnds bool

	Limit float64 // the loop's own time limit
	Stop  Stop
	// LimitExclusive refuses an attempt that would start exactly at the limit.
	LimitExclusive bool

	// RetryAfter is the server's hint, sent with every failure. It replaces the
	// wait w, or with RetryAfterSlack is held within [w, w+RetryAfterSlack].
	RetryAfter      float64
	RetryAfterSlack float64
}

// Growth is the curve g(n) that waits follow before cap and jitter.
type Growth int

// The growth curves.
const (
	Exponential Growth = iota // Initial × Multiplier^(n−1)
	Linear                    // Initial × n
	List                      // Waits[n−1]
	Quartic                   // Initial + (n−1)^4 seconds
)

// Clamp says when Floor and Cap are applied.
type Clamp int

// The ways to apply a cap.
const (
	ClampBefore Clamp = iota // to g, so jitter can pass the cap
	ClampAfter               // to the draw, so probability piles up at the cap
	ClampRange               // to g and then to both ends of the jitter range
	ClampSnap                // once g passes the cap, the wait is exactly the cap
)

// First is the special treatment, if any, of wait 1.
type First int

// The treatments of the first wait.
const (
	FirstNormal   First = iota
	FirstZero           // no wait
	FirstExact          // g(1), with no cap or jitter
	FirstUncapped       // jitter around g(1), ignoring the cap
)

// Rounding says how a wait becomes a multiple of Quantum.
type Rounding int

// The rounding modes. Rounding down never reaches the top of a jitter range.
const (
	RoundDown     Rounding = iota
	RoundNearest           // halves go up
	RoundEachStep          // down, and exponential growth is also cut at each step: 1125, 1687, 2530
)

// Stop is the rule by which Limit ends the loop.
type Stop int

// The stop rules.
const (
	LookAhead      Stop = iota // give up without sleeping if the next attempt would start past the limit
	CheckThenSleep             // give up only once the limit is reached; the last attempt can start after it
	Interrupt                  // cut the running sleep or attempt at the limit
	Trim                       // shorten the sleep to end at the limit, then try once more
	CheckBothSides             // check before and after a full sleep, which can be wasted
	CountWaitsOnly             // as CheckThenSleep, on a clock that runs only during sleeps
)
