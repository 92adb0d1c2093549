// Package e2e drives the built site in Chromium: the browser tests and the
// browser benchmark. It has no code but those.
package e2e
