package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

func init() {
	suites["hashlife"] = hashLifeSuite
	suites["hashlife-threads"] = hashLifeThreadsSuite
	suites["auto"] = autoSuite
}

// collected is a run of a pattern from Golly's collection.
type collected struct {
	file     string
	exponent int // of the generations
}

var hashLifePatterns = []collected{
	{"Life/Methuselahs/lidka-predecessor.rle", 30},
	{"Life/Breeders/switch-engine-ping-pong.rle", 24},
	{"Life/Guns/2c5-spaceship-gun-p690.rle", 30},
	{"HashLife/metapixel-p216-gun.mc.gz", 20},
	{"HashLife/unlimited-novelty.mc", 18},
	{"HashLife/catacryst.mc", 23},
}

func (c collected) path() string {
	return filepath.Join(cmp.Or(os.Getenv("GOLLY_PATTERNS"), "/usr/share/golly/Patterns"), c.file)
}

func (c collected) generations() string { return fmt.Sprint(int64(1) << c.exponent) }

func (c collected) String() string {
	return fmt.Sprintf("%s, 2^%d generations", filepath.Base(c.file), c.exponent)
}

func engineRun(path, generations, engine string) []string {
	return []string{"life", "run", path, "-g", generations, "--engine", engine, "--threads", "1", "--json"}
}

func populationIn(report []byte) string {
	var fields struct{ Population json.RawMessage }
	if err := json.Unmarshal(report, &fields); err != nil {
		return err.Error()
	}
	return string(fields.Population)
}

func hashLifeSuite(r *run) error {
	cost := func(u usage) string { return fmt.Sprintf("%s, %d MiB", seconds(u.wall), u.peakBytes>>20) }
	product := 1.0
	for _, c := range hashLifePatterns {
		ours, err := fastest(3, r.tictorus, engineRun(c.path(), c.generations(), "hashlife")...)
		if err != nil {
			return err
		}
		golly, err := fastest(1, "bgolly", "-a", "HashLife", "-M", "2000", "-m", c.generations(), "-i", c.generations(), c.path())
		if err != nil {
			return err
		}
		words := bytes.Fields(golly.stdout)
		if got, want := populationIn(ours.stdout), strings.ReplaceAll(string(words[len(words)-1]), ",", ""); got != want {
			return fmt.Errorf("%s: the population is %s, and bgolly's is %s", c, got, want)
		}
		product *= golly.wall.Seconds() / ours.wall.Seconds()
		r.row(c.String(), cost(ours), "HashLife "+cost(golly), ratio(golly.wall.Seconds(), ours.wall.Seconds()), "1x, no more memory")
	}
	r.row("geometric mean", "", "", meanOfPatterns(product), "3x")
	if r.release == "" {
		return nil
	}
	product = 1
	for _, c := range hashLifePatterns {
		speedUp, err := r.besideRelease(c.String(), "", 3, engineRun(c.path(), c.generations(), "hashlife")...)
		if err != nil {
			return err
		}
		product *= speedUp
	}
	r.row("geometric mean", "", "", meanOfPatterns(product), "1.3x")
	return nil
}

func meanOfPatterns(product float64) string {
	return ratio(math.Pow(product, 1/float64(len(hashLifePatterns))), 1)
}

func hashLifeThreadsSuite(r *run) error {
	before := handOver()
	if err := compareThreads(r, "two threads", "1.4x"); err != nil {
		return err
	}
	r.row("a word from one processor to another, before and after those", fmt.Sprint(before, ", ", handOver()), "", "", "")
	var stop atomic.Bool
	defer stop.Store(true)
	for range runtime.NumCPU() - 1 {
		go func() {
			for !stop.Load() {
				_ = time.Now()
			}
		}()
	}
	return compareThreads(r, "two threads, with all processors but one kept busy", "1x")
}

// handOver returns how long one thread takes to see what another writes. That is several times longer between
// processors that share no cache, and a virtual machine's may be moved apart at any time.
func handOver() time.Duration {
	const rounds, trips = 20, 500
	if runtime.GOMAXPROCS(0) < 2 {
		return 0
	}
	var turn atomic.Int64
	play := func(first, end int64) {
		for i := first; i < end; i += 2 {
			for turn.Load() != i {
				continue
			}
			turn.Store(i + 1)
		}
	}
	go play(1, 2*trips*rounds)
	best := time.Hour
	for round := range int64(rounds) {
		start := time.Now()
		play(2*trips*round, 2*trips*(round+1))
		best = min(best, time.Since(start)/(2*trips))
	}
	return best
}

func compareThreads(r *run, title, target string) error {
	product := 1.0
	for _, c := range hashLifePatterns {
		one := append([]string{r.tictorus}, engineRun(c.path(), c.generations(), "hashlife")...)
		best, err := fastestInTurns(3, slices.Concat(one, []string{"--threads", "2"}), one)
		if err != nil {
			return err
		}
		if populationIn(best[0].stdout) != populationIn(best[1].stdout) {
			return fmt.Errorf("%s: one thread and two give different populations", c)
		}
		speedUp := best[1].wall.Seconds() / best[0].wall.Seconds()
		product *= speedUp
		r.row(c.String(), seconds(best[0].wall), "one thread "+seconds(best[1].wall), ratio(speedUp, 1), "")
	}
	r.row("geometric mean, "+title, "", "", meanOfPatterns(product), target)
	return nil
}

func autoSuite(r *run) error {
	for _, c := range append([]collected{
		{"Life/Guns/2c5-spaceship-gun-p690.rle", 12}, {"Life/Guns/2c5-spaceship-gun-p690.rle", 18}, {"HashLife/catacryst.mc", 16},
	}, hashLifePatterns...) {
		if err := compareEngines(r, c.String(), c.path(), c.generations()); err != nil {
			return err
		}
	}
	for _, c := range []soupCase{
		{side: 1024, generations: 1000, rule: "B3/S23"},
		{side: 4096, generations: 1000, rule: "B3/S23"},
		{side: 1024, generations: 20_000, rule: "B3/S23"},
		{side: 256, generations: 1e9, rule: "B3/S23"},
		{side: 2048, generations: 1000, rule: "B3/S2-i34q"},
		{side: 2048, generations: 1000, rule: "B2-a/S12"},
		{side: 1024, generations: 1000, rule: "B2ek3-ak4r/S1c23-q4w"},
		{side: 256, generations: 300, rule: "345/2/4"},
		{side: 256, generations: 10_000, rule: "B34/S34"},
	} {
		path, err := soupFile(r, fmt.Sprintf("%dx%[1]d", c.side), "--rule", c.rule, "--plane")
		if err == nil {
			err = compareEngines(r, fmt.Sprintf("%d² soup, %s, %d generations", c.side, c.rule, c.generations), path, fmt.Sprint(c.generations))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// compareEngines stops an engine once it has taken longer than auto, as it then cannot count against auto.
func compareEngines(r *run, title, path, generations string) error {
	const tries = 2
	auto, err := fastest(tries, r.tictorus, engineRun(path, generations, "auto")...)
	if err != nil {
		return err
	}
	limit := auto.wall*5/4 + 50*time.Millisecond
	best, baseline := limit, "both over "+seconds(limit)
	for _, engine := range []string{"bitgrid", "hashlife"} {
		for range tries {
			ctx, cancel := context.WithTimeout(context.Background(), limit)
			got, err := measure(exec.CommandContext(ctx, r.tictorus, engineRun(path, generations, engine)...))
			late := ctx.Err() != nil
			cancel()
			switch {
			case late:
			case err != nil:
				return err
			case populationIn(got.stdout) != populationIn(auto.stdout):
				return fmt.Errorf("%s: %s and auto give different populations", title, engine)
			case got.wall < best:
				best, baseline = got.wall, engine+" "+seconds(got.wall)
			}
		}
	}
	r.row(title, "auto "+seconds(auto.wall), baseline, ratio(auto.wall.Seconds(), best.Seconds())+" the time", "at most 2x")
	return nil
}
