package hashlife

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/naive"
)

func twoThreads(t *testing.T, text string, memory int64) engine.Config {
	before := runtime.GOMAXPROCS(max(2, runtime.GOMAXPROCS(0)))
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
	config := configOf(text, memory)
	config.Threads = 2
	return config
}

// checkStore holds a store at rest to what the workers must leave: each square once, and no work begun.
func checkStore(t *testing.T, p *Plane) {
	t.Helper()
	nodes, leaves := map[quad]bool{}, map[leaf]bool{}
	for i := range p.nodes.count {
		n := p.nodes.at(i)
		if !n.Empty() && nodes[n.Quad] || n.Future(result) == pending || n.Future(partial) == pending {
			t.Fatalf("node %d is there twice, or has a pending future", i)
		}
		nodes[n.Quad] = true
	}
	for i := uint32(0); i < p.leaves.count && p.planes == 1; i++ {
		l := p.leaves.at(i)
		if l.any() != 0 && leaves[*l] {
			t.Fatalf("leaf %d is there twice", i)
		}
		leaves[*l] = true
	}
}

// The runs enlarge both indexes, collect garbage and are interrupted, with the second thread at work.
func TestTwoThreadsAgreeWithTheTiledEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, c := range []struct {
		text            string
		side, n, memory int64
	}{{"B3/S23", 400, 3001, plenty}, {"B36/S23", 300, 2000, 1 << 20}, {"B03/S23", 300, 151, plenty}, {"345/2/4", 200, 250, 1 << 20}} {
		config := twoThreads(t, c.text, c.memory)
		world := naive.Soup(random, engine.Rect{MaxX: c.side, MaxY: c.side}, 0.4, config.Rules[0].States())
		p := planeOf(config, world)
		p.governor = governor{doubt: -1, stay: time.Hour}
		for left := big.NewInt(c.n); left.Sign() > 0; {
			done, err := p.Step(&countdown{t.Context(), random.IntN(200)}, left, func(*big.Int) {})
			if err != nil && !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			left = new(big.Int).Sub(left, done)
			checkStore(t, p)
		}
		expect(t, p, tiled(t, config, world, big.NewInt(c.n)))
		if p.Bytes() > c.memory*5/4 {
			t.Errorf("%s takes %d bytes", c.text, p.Bytes())
		}
	}
}

// wideLeap returns a plane that is aimed at a leap, and nodes whose results that needs.
func wideLeap(t *testing.T) (p *Plane, nodes []ref, level int) {
	world := naive.Soup(rand.New(rand.NewPCG(8, 8)), engine.Rect{MinX: -256, MinY: -256, MaxX: 256, MaxY: 256}, 0.4, 2)
	p = planeOf(twoThreads(t, "B3/S23", plenty), world)
	p.aim(big.NewInt(1), 0)
	for _, quarter := range p.node(p.root).Quarters() {
		parts := p.node(quarter).Quarters()
		nodes = append(nodes, parts[:]...)
	}
	return p, nodes, p.level - 2
}

func populations(p *Plane, squares []ref, level int) (counts []uint64) {
	p.tallies = map[ref]tally{}
	for _, square := range squares {
		counts = append(counts, p.tally(square, level).cells)
	}
	return counts
}

// Whether the second thread gets a processor is up to the system, so here its part is played in turns.
func TestAPartnerThatWorksOrStandsStill(t *testing.T) {
	var want []uint64
	for _, partner := range []string{"absent", "works", "stands still"} {
		p, nodes, level := wideLeap(t)
		if partner != "absent" {
			p.batch(level).cost = leastOffer
			p.partner.wants.Store(int32(level))
			own := p.offer(nodes, level, result)
			if own != len(nodes)/2 || !slices.Equal(p.partner.inbox.nodes, nodes[own:]) {
				t.Fatalf("kept %d nodes and offered %v of %v", own, p.partner.inbox.nodes, nodes)
			}
		}
		switch partner {
		case "works":
			p.helper.serve()
			if !known(p.node(nodes[len(nodes)-1]).Future(result)) || known(p.node(nodes[0]).Future(result)) {
				t.Error("the partner did not compute just what it was offered")
			}
		case "stands still":
			p.node(nodes[len(nodes)-1]).Futures[result] = uint32(pending)
		}
		futures := make([]ref, len(nodes))
		if !p.resolve(nodes, futures, level, result) {
			t.Fatal("the recursion stopped")
		}
		checkStore(t, p)
		got := populations(p, futures, level-1)
		if want != nil && !slices.Equal(got, want) || slices.Contains(got, 0) {
			t.Errorf("with a partner that %s the populations are %v, want %v", partner, got, want)
		}
		want = got
	}
}

func TestTheGovernorFindsTheQuickerWay(t *testing.T) {
	g := newGovernor()
	for _, workWithHelp := range []uint64{150, 80, 120} {
		const workAlone, milliseconds = 100, 3000
		var done uint64
		for range milliseconds {
			work := map[bool]uint64{true: workWithHelp, false: workAlone}[g.wantsHelp()]
			g.record(work, time.Millisecond)
			done += work
		}
		if best := max(workWithHelp, workAlone) * milliseconds; done < best*97/100 {
			t.Errorf("with help at %d%% it did %d of a possible %d", workWithHelp, done, best)
		}
	}
}

// Here too the threads take turns. The second leaves part of what it has set aside unused, and comes back to it later.
func TestAnIndexThatIsFilledAheadFindsEverySquare(t *testing.T) {
	p := planeOf(twoThreads(t, "B3/S23", plenty), naive.World{})
	quadOf := func(i int) [4]ref { return [4]ref{ref(i + 1), 1, 2, 3} }
	var nodes, leaves []ref
	filledAhead := 0
	for i := range 100_000 {
		w := p.worker
		if i%9000 == 0 {
			w = p.partner
		}
		nodes, leaves = append(nodes, w.join(quadOf(i))), append(leaves, w.intern([]leaf{{uint64(i + 1)}}))
		for p.chores.Load() {
			p.partner.doChore()
		}
		if f := p.leafIndex.filling; f != nil {
			filledAhead = int(f.missing)
		}
	}
	for i := range nodes {
		if p.join(quadOf(i)) != nodes[i] || p.intern([]leaf{{uint64(i + 1)}}) != leaves[i] {
			t.Fatalf("square %d was lost", i)
		}
	}
	if filledAhead < len(leaves)/2 {
		t.Errorf("only %d leaves were in the larger index before it was needed", filledAhead)
	}
}

func TestRestsGrowOnlyWhileTheCrowdStays(t *testing.T) {
	var r rest
	now := time.Unix(1, 0)
	lengthAfter := func(wait time.Duration) time.Duration {
		now = now.Add(r.length + wait)
		if r.lasts(now) {
			t.Fatal("a rest did not end")
		}
		r.begin(now)
		r.begin(now.Add(time.Millisecond)) // the same crowd, seen by the other thread
		return r.length
	}
	first, second := lengthAfter(0), lengthAfter(time.Millisecond)
	if later := lengthAfter(time.Minute); first == 0 || second <= first || later != first {
		t.Errorf("the rests last %v, %v and much later %v", first, second, later)
	}
}
