package lifelearn

import (
	"testing"
	"time"

	"github.com/tictorus/tictorus/internal/sim"
)

func TestOnlyASlowAndStillBoardIsGivenUp(t *testing.T) {
	p := &pace{since: time.Now().Add(-time.Hour)}
	if p.isTooSlow(sim.Second, briefStill/2) || p.isTooSlow(3600*sim.Second, briefStill) || !p.isTooSlow(sim.Second, briefStill) {
		t.Error(p.refusal)
	}
}
