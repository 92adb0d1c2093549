package backoff

// Jitter is the randomness in a wait. The zero value is none. A Uniform wait n
// around d is drawn from
//
//	[d − Below×d, d + Above×d + Extra + ExtraPerRetry×n]
type Jitter struct {
	Kind          JitterKind
	Below, Above  float64 // shares of d
	Extra         float64
	ExtraPerRetry float64

	// Stepped takes the shares of d rounded down to a multiple of Initial.
	Stepped bool
	// Sorted draws every wait first and sleeps them shortest first.
	Sorted bool
}

// JitterKind says how one wait's draw depends on the others.
type JitterKind int

// The kinds of jitter. All but Uniform ignore Growth, Floor, Clamp, First,
// Quantum and the other fields of Jitter, and cut each wait to the cap.
const (
	// Uniform draws each wait on its own.
	Uniform JitterKind = iota
	// Decorrelated draws from [Initial, 3 × the previous wait].
	Decorrelated
	// Curve starts retry n at Initial × f(t)/1.4, where t is uniform on [n−1, n]
	// and f(t) = 2^t × tanh(2√t). A long wait makes the next one short.
	Curve
)

// FullJitter draws from [0, d].
func FullJitter() Jitter { return Jitter{Below: 1} }

// EqualJitter draws from [d/2, d].
func EqualJitter() Jitter { return Jitter{Below: 0.5} }

// ProportionalJitter draws from [d(1−spread), d(1+spread)].
func ProportionalJitter(spread float64) Jitter { return Jitter{Below: spread, Above: spread} }

// AdditiveJitter draws from [d, d+extra].
func AdditiveJitter(extra float64) Jitter { return Jitter{Extra: extra} }
