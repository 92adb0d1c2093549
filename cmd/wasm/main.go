// Command wasm is the program that runs in the browser.
package main

import "backoffplanner/internal/ui"

func main() { ui.Run() }
