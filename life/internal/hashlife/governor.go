package hashlife

import (
	"math"
	"time"
)

// governor decides whether the second thread is to share the recursion. That depends on the pattern, on what else the
// computer is doing, and on how far apart its processors are, so it is found by trial: now and then the other way gets
// a short turn, whose speed is compared with that of the turn before. One trial can be unlucky, so the results add up.
type governor struct {
	doubt  float64       // the evidence against sharing, in which old trials count for less
	trying bool          // this is a turn of the other way
	stay   time.Duration // a turn of the preferred way
	rate   float64       // the work for the time, in the last such turn

	spent time.Duration // in this turn
	work  uint64
}

const (
	trialTurn                 = 2 * time.Millisecond
	shortestStay, longestStay = 8 * time.Millisecond, 200 * time.Millisecond
)

// leastGain is what makes another processor worth taking.
const leastGain = 1.05

// mostEvidence is the most that one trial counts for, as the logarithm of a ratio of speeds.
const mostEvidence = 0.3

// newGovernor starts with sharing, which mostly pays.
func newGovernor() governor { return governor{doubt: -mostEvidence / 2, stay: shortestStay} }

func (g *governor) prefersHelp() bool { return g.doubt < 0 }

func (g *governor) wantsHelp() bool {
	return g.prefersHelp() != g.trying
}

// record notes some work, done in the way that the governor wants.
func (g *governor) record(work uint64, took time.Duration) {
	g.work, g.spent = g.work+work, g.spent+took
	if g.spent < trialTurn || !g.trying && g.spent < g.stay {
		return
	}
	rate := float64(g.work+1) / float64(g.spent)
	if g.wantsHelp() {
		rate /= leastGain
	}
	if g.trying {
		g.weigh(math.Log(rate / g.rate))
	}
	g.rate, g.trying, g.work, g.spent = rate, !g.trying, 0, 0
}

// weigh takes in how much quicker a trial was than the turn before.
func (g *governor) weigh(gain float64) {
	g.stay = min(2*g.stay, longestStay)
	if gain > 0 {
		g.stay = max(g.stay/8, shortestStay)
	}
	if !g.prefersHelp() {
		gain = -gain
	}
	g.doubt = g.doubt*2/3 + min(max(gain, -mostEvidence), mostEvidence)
}

// rest is a time without any second thread, after a sign that there is no processor for it.
// Each rest that soon follows another is longer.
type rest struct {
	until  time.Time
	length time.Duration
}

func (r *rest) begin(now time.Time) {
	const shortest, longest = 25 * time.Millisecond, 2 * time.Second
	if r.lasts(now) {
		return
	}
	r.length = min(4*r.length, longest)
	if now.Sub(r.until) > 2*shortest {
		r.length = shortest
	}
	r.until = now.Add(r.length)
}

func (r *rest) lasts(now time.Time) bool { return now.Before(r.until) }
