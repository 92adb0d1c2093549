package fleet_test

import (
	"encoding/csv"
	"flag"
	"math"
	"os"
	"strconv"
	"testing"

	"backoffplanner/internal/backoff"
	"backoffplanner/internal/fleet"
)

var allRows = flag.Bool("all-rows", false, "check every published row of the contention experiment")

var published = map[string]backoff.Policy{
	"Exponential": {Initial: 10, Multiplier: 2, Cap: 2000},
	"FullJitter":  {Initial: 10, Multiplier: 2, Cap: 2000, Jitter: backoff.FullJitter()},
	"EqualJitter": {Initial: 10, Multiplier: 2, Cap: 2000, Jitter: backoff.EqualJitter()},
	"Decorr":      {Initial: 5, Cap: 2000, Jitter: backoff.Jitter{Kind: backoff.Decorrelated}},
	"None":        {Multiplier: 2},
}

func TestContentionReproducesThePublishedRows(t *testing.T) {
	file, err := os.Open("testdata/contention.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	checked, worstTime, worstCalls := 0, 0.0, 0.0
	for _, row := range rows[1:] {
		clients, _ := strconv.Atoi(row[0])
		if !*allRows && clients != 50 && clients != 100 {
			continue
		}
		time, _ := strconv.ParseFloat(row[2], 64)
		calls, _ := strconv.ParseFloat(row[3], 64)
		got := fleet.Contend(published[row[1]], clients, 100, nil)
		// The published means are cut to whole numbers, and few clients vary more.
		timeError, callsError := math.Abs(got.Time/time-1), math.Abs(got.Calls/(calls+0.5)-1)
		if timeError > max(0.07, 1.5/float64(clients)) || callsError > max(0.015, 0.4/float64(clients)) {
			t.Errorf("%v: got %+v", row, got)
		}
		checked, worstTime, worstCalls = checked+1, max(worstTime, timeError), max(worstCalls, callsError)
	}
	if checked < 10 {
		t.Errorf("only %d rows were checked", checked)
	}
	t.Logf("%d rows; worst difference %.1f %% in time, %.1f %% in calls", checked, 100*worstTime, 100*worstCalls)
}

func TestContentionEndsWhenWaitsOutgrowACentury(t *testing.T) {
	if got := fleet.Contend(backoff.Policy{Initial: 1000, Multiplier: 1000}, 200, 100, nil); !math.IsInf(got.Time, 1) {
		t.Errorf("got %+v", got)
	}
}
