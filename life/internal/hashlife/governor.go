package hashlife

import (
	"math"
	"time"
)

// governor decides whether the second thread is to share the recursion. That depends on the pattern, on what else the
// computer is doing, and on how far apart its processors are, so it is found by trial: now and then the other way gets
// a short turn. A run's speed drifts, so a trial is compared with the turns both before and after it.
// One trial can be unlucky, so the results add up.
type governor struct {
	doubt float64       // the evidence against sharing, in which old trials count for less
	stay  time.Duration // of the preferred way, between trials
	turn  int
	rates [turns]float64 // the logarithm of the work for the time

	spent time.Duration // in this turn
	work  uint64
}

// The turns, in their order. All but the first are short.
const (
	stayTurn = iota
	beforeTurn
	trialTurn
	afterTurn
	turns
)

const (
	shortTurn                 = 2 * time.Millisecond
	shortestStay, longestStay = 6 * time.Millisecond, 200 * time.Millisecond
)

// leastGain is what makes another processor worth taking.
const leastGain = 1.05

// mostEvidence is the most that one trial counts for, as the logarithm of a ratio of speeds.
const mostEvidence = 0.3

// newGovernor starts with sharing, which mostly pays.
func newGovernor() governor { return governor{doubt: -mostEvidence, stay: 2 * shortestStay} }

func (g *governor) prefersHelp() bool { return g.doubt < 0 }

func (g *governor) wantsHelp() bool { return g.prefersHelp() != (g.turn == trialTurn) }

// record notes some work, done in the way that the governor wants.
func (g *governor) record(work uint64, took time.Duration) {
	g.work, g.spent = g.work+work, g.spent+took
	if g.spent < shortTurn || g.turn == stayTurn && g.spent < g.stay {
		return
	}
	rate := float64(g.work+1) / float64(g.spent)
	if g.wantsHelp() {
		rate /= leastGain
	}
	g.rates[g.turn] = math.Log(rate)
	if g.turn == afterTurn {
		g.weigh(g.rates[trialTurn] - (g.rates[beforeTurn]+g.rates[afterTurn])/2)
	}
	g.turn, g.work, g.spent = (g.turn+1)%turns, 0, 0
}

// weigh takes in how much quicker a trial was than the turns around it.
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
