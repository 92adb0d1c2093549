package retrypolicy

import (
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"

	"snippets/record"
)

// Drive asks the retryer for its count and delays. No service client is made.
func Drive(t *testing.T) []record.Run {
	var cfg aws.Config
	applyRetryPolicy(&cfg)
	retryer := cfg.Retryer()
	runs := record.Many(t, func(attempt func() error) {
		for n := 1; ; n++ {
			failure := attempt()
			if failure == nil || n == retryer.MaxAttempts() {
				return
			}
			delay, err := retryer.RetryDelay(n, failure)
			if err != nil {
				panic(err)
			}
			time.Sleep(delay)
		}
	})
	if client, ok := cfg.HTTPClient.(*awshttp.BuildableClient); ok {
		runs[0].Timeout = record.Millis(client.GetTimeout())
	}
	return runs
}
