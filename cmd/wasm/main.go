// Command wasm is the program that runs in the browser.
package main

import (
	"runtime/debug"

	"backoffplanner/internal/ui"
)

func main() {
	debug.SetGCPercent(400) // the heap is small, and collecting it less often keeps typing smooth
	ui.Run()
}
