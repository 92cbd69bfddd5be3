// Package dense chooses among the engines that store cells one by one.
package dense

import (
	"math/big"

	"github.com/tictorus/tictorus/life/internal/bitgrid"
	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/kernel"
	"github.com/tictorus/tictorus/life/internal/larger"
	"github.com/tictorus/tictorus/life/internal/tablegrid"
	"github.com/tictorus/tictorus/life/internal/tiles"
	"github.com/tictorus/tictorus/life/rule"
)

// A finite grid goes into tiles if it has this many cells, and this many for each that lives.
const (
	sparseArea  = 1 << 26
	sparseRatio = 1 << 14
)

// New returns an empty engine that suits a grid and the population it will start with.
//
// A large and nearly empty grid takes only the memory of its live parts. With mustFit, a finite grid is never
// given an engine that could outgrow the limit, and is refused if there is no other.
func New(config engine.Config, population *big.Int, mustFit bool) (engine.Dense, error) {
	set, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	switch family := config.Rules[0].Family(); {
	case family == rule.LargerThanLife:
		return larger.New(config, set.Name), nil
	case family == rule.Table || !config.Grid().Plain():
		return tablegrid.New(config, set.Name), nil
	case !config.Grid().Finite() || suitsTiles(config, population, mustFit):
		return tiles.New(config, set), nil
	}
	whole, err := bitgrid.New(config, set)
	if err != nil {
		return nil, err
	}
	return whole, nil
}

func suitsTiles(config engine.Config, population *big.Int, mustFit bool) bool {
	const leastRow = 512 // a row of the full grid takes whole vectors, however short it is
	area := int64(max(config.Grid().Width, leastRow)) * int64(config.Grid().Height)
	const cellsToAByte = 2 // of one plane, when tiles cover everything
	return area >= sparseArea && population.Cmp(big.NewInt(area/sparseRatio)) < 0 &&
		(!mustFit || area/cellsToAByte <= config.MaxMemory/int64(kernel.StoredPlanes(config.Planes())))
}
