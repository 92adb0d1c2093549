// Package testseed makes property tests repeatable.
package testseed

import (
	"flag"
	"os"
	"testing"
)

// Main runs the tests with a fixed seed, unless -rapid.seed gives another.
func Main(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "20270104", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
