package ui

import (
	"fmt"
	"runtime"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"backoffplanner/internal/backoff"
)

// A job gives the browser a turn after its first frame, and then twice a frame.
const firstSlice, laterSlice = 14 * time.Millisecond, 7 * time.Millisecond

// A job is work that runs in slices, between which the page answers to the user.
type job struct{ cancelled bool }

func (j *job) cancel() {
	if j != nil {
		j.cancelled = true
	}
}

// start runs work once the caller is done. pausing is called before each pause.
// A job that is cancelled ends at its next pause, so its result never lands.
func (p *page) start(work func(backoff.Pace), pausing func(done float64)) *job {
	j := &job{}
	go func() {
		p.busy.Lock()
		defer p.busy.Unlock()
		defer p.surviveFault()
		if j.cancelled {
			return
		}
		since, slice := time.Now(), firstSlice
		work(func(done float64) {
			if time.Since(since) < slice {
				return
			}
			pausing(done)
			p.busy.Unlock()
			yieldToBrowser()
			p.busy.Lock()
			if j.cancelled {
				runtime.Goexit()
			}
			since, slice = time.Now(), laterSlice
		})
	}()
	return j
}

// surviveFault keeps the page, and what was typed into it, alive through a bug.
func (p *page) surviveFault() {
	if fault := recover(); fault != nil {
		app.Window().Get("console").Call("error", fmt.Sprint("panic: ", fault))
		p.answer.state, p.answer.progress, p.pasting.slow = stateInvalid, 0, false
		p.answer.failure = "This is a fault in Backoff Planner, not in what you typed. Please report it with the link."
		p.render()
	}
}

// after runs do, with the page to itself, once the delay has passed.
func (p *page) after(delay time.Duration, do func()) *time.Timer {
	return time.AfterFunc(delay, func() {
		p.busy.Lock()
		defer p.busy.Unlock()
		do()
	})
}
