//go:build !amd64 || purego

package larger

import (
	"context"
	"errors"
)

var vectorKernel = portable

type squareStepper struct{}

func newSquareStepper(int64, int64, *limits) *squareStepper { return nil }

func (*stepper) stepSquares(context.Context, *island, *island) error { return errors.ErrUnsupported }

func (*stepper) stepSmall(*island) bool { return false }
