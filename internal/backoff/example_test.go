package backoff_test

import (
	"fmt"

	"backoffplanner/internal/backoff"
)

// Eight retries from 500 ms, doubling up to 30 s.
func ExampleSchedule_Wait() {
	policy := backoff.Policy{Attempts: 9, Initial: 500, Multiplier: 2, Cap: 30_000}
	s := backoff.NewSchedule(policy)
	for n := 1; n <= 8; n++ {
		fmt.Print(s.Wait(n).Max/1000, " ")
	}
	fmt.Println("total", s.Total(8).Max/1000)

	policy.Jitter = backoff.FullJitter()
	fmt.Println("average under full jitter", backoff.NewSchedule(policy).MeanWait(nil)/1000)
	// Output:
	// 0.5 1 2 4 8 16 30 30 total 91.5
	// average under full jitter 45.75
}

// Four attempts of up to 500 ms against a deadline.
func ExampleSchedule_Row() {
	s := backoff.NewSchedule(backoff.Policy{Attempts: 4, Timeout: 500, Initial: 100, Multiplier: 2, Cap: 1000})
	for k := 1; k <= 4; k++ {
		fmt.Println(s.Row(k).StartMax, s.Row(k).FinishMax)
	}
	fmt.Println("fits 3 s:", backoff.Judge(s.Bounds().ElapsedMax, 3000, true) == backoff.Fits)
	fmt.Println("first past 2.5 s:", s.FirstCrossing(2500))
	// Output:
	// 0 500
	// 600 1100
	// 1300 1800
	// 2200 2700
	// fits 3 s: true
	// first past 2.5 s: 4
}

// Nine retries doubling from 1 s seldom cover five minutes under full jitter.
func ExampleSchedule_OutlastChance() {
	s := backoff.NewSchedule(backoff.Policy{Attempts: 10, Initial: 1000, Multiplier: 2, Jitter: backoff.FullJitter()})
	fmt.Printf("%.5f\n", s.OutlastChance(300_000, nil))
	// Output: 0.32667
}
