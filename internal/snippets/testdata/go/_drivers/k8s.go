package retrypolicy

import (
	"context"
	"testing"

	"snippets/record"
)

func Drive(t *testing.T) []record.Run {
	return record.Many(t, func(attempt func() error) {
		withRetry(context.Background(), func(context.Context) (bool, error) { return attempt() == nil, nil })
	})
}
