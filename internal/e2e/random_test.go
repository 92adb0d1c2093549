//go:build !js

package e2e

import (
	_ "embed"
	"flag"
	"maps"
	"strconv"
	"testing"
)

//go:embed testdata/random.js
var randomUser string

var (
	randomEdits = flag.Int("edits", 1500, "how many random edits to make")
	randomSeed  = flag.Int("seed", 1, "the seed of the random edits")
)

func TestRandomUse(t *testing.T) {
	const editsBetweenReloads = 100
	b := newTab(t)
	b.beforeEachLoad(randomUser)
	b.open("")
	for round := range *randomEdits / editsBetweenReloads {
		b.exec("await useAtRandom(+%s, +%s)", strconv.Itoa(*randomSeed*10_000+round), strconv.Itoa(editsBetweenReloads))
		before, link := b.results(), eval[string](b, "location.hash")
		b.reload()
		if after := b.results(); !maps.Equal(before, after) {
			t.Fatalf("%s gave\n%v\nand after a reload\n%v", link, before, after)
		}
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	b := newTab(t)
	b.beforeEachLoad(watchMemory)
	b.open("attempts=25&initial=100ms&cap=30s&jitter=full&timeout=1s&deadline=1m")
	edit := func(times int) int {
		b.exec("for (let i = 0; i < +%s; i++) { set('initial', 1 + i * 7 + 'ms'); await settled() }", strconv.Itoa(times))
		return eval[int](b, "memory.buffer.byteLength")
	}
	warm := edit(2000)
	if after := edit(10_000); after > warm+warm/4 {
		t.Errorf("memory grew from %d to %d bytes", warm, after)
	}
}

const watchMemory = `const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...args) => { const instance = await instantiate(...args); window.memory = instance.exports.mem; return instance }`
