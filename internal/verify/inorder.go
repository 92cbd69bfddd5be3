package verify

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// inOrder runs numbered jobs on several workers. The outcomes up to the first failure do not depend on how many.
func inOrder(ctx context.Context, jobs, workers int, job func(ctx context.Context, i int) error) []error {
	outcomes := make([]error, jobs)
	var group errgroup.Group
	group.SetLimit(workers)
	for i := range jobs {
		// Each job's context descends from the one before, so a failure stops the later jobs, but none that would be reported first.
		own := ctx
		var stopLater context.CancelFunc
		ctx, stopLater = context.WithCancel(own)
		defer stopLater()
		group.Go(func() error {
			outcomes[i] = job(own, i)
			if outcomes[i] != nil {
				stopLater()
			}
			return nil
		})
	}
	_ = group.Wait()
	return outcomes
}

func firstError(outcomes []error) error {
	for _, err := range outcomes {
		if err != nil {
			return err
		}
	}
	return nil
}
