package life

import (
	"math"

	"github.com/tictorus/tictorus/life/internal/engine"
)

// judge decides when the auto engine changes its mind. Times are in seconds.
//
// The bitgrid's speed can be foreseen, but HashLife's cannot: it is slow while it learns a pattern, and may then
// become faster without limit. So HashLife is given trials, in which it may fall behind the bitgrid by an allowance.
// That grows with the time spent on the bitgrid, up to a share of what the whole run would take there.
// While HashLife keeps up, its trial goes on.
type judge struct {
	batch     int64   // the generations of the bitgrid's next turn
	gone      float64 // generations, on either engine
	gridTime  float64 // spent on the bitgrid
	rate      float64 // the bitgrid's time for a generation; 0 if not known
	rateGone  float64 // the generation at which it was measured
	blockRate float64 // the same for one block, or under a rule table for one changing cell
	lag       float64 // how much longer a generation took in HashLife's last leap
	behind    float64 // HashLife's loss in this trial
	lost      float64 // and in earlier ones
	share     float64 // of the whole run, that all trials may lose
	settling  float64 // under a rule table, the least that HashLife may lose in a trial; else 0
	warmth    float64 // the time that the bitgrid has run since it got the cells, with little of its first batch
	stuckTo   float64 // the generation before which the other engine is taken not to fit in memory
}

const (
	firstBatch = 2 * engine.WholePasses
	leastLeap  = 32
	longBatch  = 0.1  // a batch that takes this long stops growing
	leastStake = 2e-3 // a shorter trial is not worth setting up
	// Over fewer generations HashLife wins only if the pattern repeats in space, and then it starts there.
	shortRun = 4096

	// These cost about as much as so many generations of the bitgrid.
	movingFee = 64 // to move the cells to the other engine
	passFee   = 4  // its shortest step
)

// Under a rule table the bitgrid's step costs only the cells that change, but to move the cells costs every block.
// So do HashLife's first leaps, which learn the parts at rest.
const (
	changeRate    = 50e-9 // a first guess at the bitgrid's time for each cell that changes
	stepChanges   = 4     // the overhead of a step, in changes
	blockSettling = 50e-6 // a few times the cost of moving a block there and back
	// The bitgrid's first batch looks at every cell and learns the rule, so it tells its speed only if it is long.
	firstWarmth, warmTime = 1.0 / 8, 1e-3
)

func newJudge() judge {
	const usualBlockRate = 40e-9
	return judge{batch: firstBatch, blockRate: usualBlockRate, share: 0.5}
}

// newTableJudge starts from the least time that a step can take, since to count the changes costs a leap.
// They are counted once HashLife seems to lose.
func newTableJudge(blocks float64) judge {
	// The share is smaller because the moves of a growing pattern come on top of it.
	return judge{
		batch: firstBatch, blockRate: changeRate, rate: stepChanges * changeRate, share: 0.25, settling: blockSettling * min(max(blocks, 1), 1e30),
	}
}

// allowance returns how far HashLife may fall behind in a trial, with so many generations left.
func (j *judge) allowance(left float64) float64 {
	// A caller that steps a little at a time is taken to go on for half as long again.
	whole := j.gridTime + j.gridRate()*max(left, j.gone/2)
	if left < shortRun {
		return whole/64 - j.lost
	}
	// Early in a long run the bitgrid has had no time to earn an allowance.
	const mostAdvance = 2
	return min(whole*j.share, max(2*j.gridTime, min(whole/128, mostAdvance))) - j.lost
}

// gridRate returns the bitgrid's likely time for a generation. Patterns settle, and it skips what has settled,
// so an old measure is taken to have fallen. If HashLife is not far ahead, that soon has it measured again.
func (j *judge) gridRate() float64 {
	const youth = 256 // generations
	fallen := j.rate * math.Sqrt((j.rateGone+youth)/(j.gone+youth))
	if j.settling > 0 {
		// Under a rule table it cannot fall below the overhead of a step, which long runs of few signals come close to.
		return max(fallen, min(j.rate, stepChanges*changeRate))
	}
	return fallen
}

func (j *judge) afterBatch(generations, took float64) {
	j.gone, j.gridTime = j.gone+generations, j.gridTime+took
	if j.warmth == 0 {
		j.warmth = firstWarmth * took
	} else {
		j.warmth += took
	}
	if generations > 0 {
		j.rate, j.rateGone = took/generations, j.gone
	}
	if generations == float64(j.batch) && took < longBatch && j.batch < 1<<59 {
		j.batch *= 2
	}
}

// wantsHashLife is asked before each of the bitgrid's batches.
func (j *judge) wantsHashLife(left float64) bool {
	if j.settling > 0 && j.warmth < warmTime+j.settling/64 {
		return false
	}
	return j.gone >= j.stuckTo && left >= leastLeap && j.allowance(left) >= max(leastStake, j.lost/2, movingFee*j.rate, j.settling)
}

func (j *judge) enteredHashLife(blocks, took float64) {
	j.behind, j.lag = took, 0
	if j.rate > 0 && blocks > 0 {
		j.blockRate = j.rate / blocks
	}
}

// longestLeap keeps a leap from going far past the allowance. It returns a power of two, or 0 for no limit.
func (j *judge) longestLeap(left float64) float64 {
	if j.lag <= 0 || j.gone < j.stuckTo {
		return 0
	}
	return math.Exp2(math.Ceil(math.Log2(max((max(j.allowance(left), j.settling)-j.behind)/j.lag, leastLeap))))
}

// afterLeap reports whether to go back to the bitgrid. It counts the blocks only if that seems so.
func (j *judge) afterLeap(generations, left, took float64, blocks func() float64) bool {
	j.gone += generations
	behind := func() float64 { return max(j.behind+took-max(generations, passFee)*j.gridRate(), 0) }
	losing := func() bool {
		return j.gone >= j.stuckTo && behind() > max(j.allowance(left), leastStake, movingFee*j.gridRate(), j.settling)
	}
	if j.rate == 0 || losing() {
		j.rate = j.blockRate * min(blocks(), 1e30)
	}
	// The last leap of a long run is no reason to move; but a caller that takes short steps will be back.
	change := losing() && (left > generations || generations < shortRun)
	j.behind, j.lag = behind(), took/generations-j.gridRate()
	return change
}

func (j *judge) leftHashLife(took float64) {
	j.lost, j.batch, j.warmth, j.behind = j.lost+j.behind+took, firstBatch, 0, 0
	if j.settling > 0 {
		j.settling = 8 * took // the pattern may have grown
	}
}

// outOfMemory keeps to the engine at work until the run is twice as old.
func (j *judge) outOfMemory() { j.stuckTo = 2*j.gone + firstBatch }
