package retrypolicy

import (
	"cmp"
	"log/slog"
	"testing"
	"time"

	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"snippets/record"
)

// Drive runs an activity in the SDK's in-memory test environment, which skips time.
func Drive(t *testing.T) []record.Run {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment()
	run, start := record.Run{Timeout: record.Millis(activityOptions.StartToCloseTimeout)}, env.Now()
	activity := func() error { return run.Attempt(env.Now().Sub(start)) }
	env.RegisterActivity(activity)

	options := activityOptions
	options.StartToCloseTimeout = cmp.Or(options.StartToCloseTimeout, time.Minute)
	env.ExecuteWorkflow(func(ctx workflow.Context) error {
		return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), activity).Get(ctx, nil)
	})
	run.End = record.Millis(env.Now().Sub(start))
	return []record.Run{run}
}
