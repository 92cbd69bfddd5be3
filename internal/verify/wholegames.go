package verify

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tictorus/tictorus/internal/verify/learn"
	"github.com/tictorus/tictorus/mnk"
)

const (
	// everyEnding counts the games with each player's win on each line, a win by the ninth move and a draw.
	everyEnding  = 18
	machineGames = 12
)

// coveringGames returns first a game for every ending, and then one for each other order in which a line can be taken.
var coveringGames = sync.OnceValue(func() [][]mnk.Cell {
	const orders = 2 * 8 * 6
	random := rand.New(rand.NewPCG(1, 1))
	var endings, others [][]mnk.Cell
	seen, seenOrders := map[string]bool{}, map[string]bool{}
	for len(seen) < everyEnding || len(seenOrders) < orders {
		var moves []mnk.Cell
		p := game.Start()
		for !p.Over() {
			free := p.Moves()
			moves = append(moves, free[random.IntN(len(free))])
			p = p.MustPlay(moves[len(moves)-1])
		}
		end, order := ending(p, moves)
		switch {
		case end != "" && !seen[end]:
			seen[end], endings = true, append(endings, moves)
		case order != "" && !seenOrders[order]:
			others = append(others, moves)
		default:
			continue
		}
		if order != "" {
			seenOrders[order] = true
		}
	}
	return append(endings, others...)
})

// ending names the way that a game ended, and the order in which its line was taken.
// A win on two lines at once tests neither, and has no name.
func ending(p mnk.Position, moves []mnk.Cell) (end, order string) {
	won := slices.DeleteFunc(slices.Clone(game.Lines()), func(line []mnk.Cell) bool {
		return slices.ContainsFunc(line, func(cell mnk.Cell) bool { return p.At(cell) != p.Winner() })
	})
	switch {
	case len(won) == 0:
		return "a draw", ""
	case len(won) > 1:
		return "", ""
	case p.Plies() == game.Cells():
		return "a win by the ninth move", ""
	}
	inOrder := slices.DeleteFunc(slices.Clone(moves), func(cell mnk.Cell) bool { return !slices.Contains(won[0], cell) })
	return fmt.Sprint(p.Winner(), won[0]), fmt.Sprint(p.Winner(), inOrder)
}

// record is the states of one game, from the empty board or the machine's opening to the end.
type record []*state

func (r record) end() *state { return r[len(r)-1] }

// oneEndOfEach returns a finished game for each result that some games had.
func oneEndOfEach(records []record) (ends []*state) {
	for _, played := range records {
		end := played.end()
		if !end.calledEarly && !slices.ContainsFunc(ends, func(e *state) bool { return e.position.Winner() == end.position.Winner() }) {
			ends = append(ends, end)
		}
	}
	return ends
}

// playGame begins a game at the nth moment. Past the moves that it is given, it plays at random.
func (s *subject) playGame(ctx context.Context, n int, moves []mnk.Cell) (record, error) {
	sides := s.sides()
	branch, err := s.open(ctx, n, sides[n%len(sides)])
	if err != nil {
		return nil, err
	}
	return branch.State.(*state).playOn(ctx, n, moves)
}

func (s *state) playOn(ctx context.Context, n int, moves []mnk.Cell) (record, error) {
	random := rand.New(rand.NewPCG(uint64(n), 2))
	played := record{s}
	for i := 0; !played.end().position.Over(); i++ {
		at := played.end()
		free := at.position.Moves()
		move := free[random.IntN(len(free))]
		if i < len(moves) {
			move = moves[i]
		} else if n%2 == 0 {
			move = at.sturdyMove(random.IntN(len(free)))
		}
		next, err := at.next(ctx, n%4, move)
		if err != nil {
			return played, err
		}
		played = append(played, next)
	}
	return played, nil
}

// sturdyMove returns a move that keeps the game going, looking from the nth free cell. Against a machine it takes a win.
func (s *state) sturdyMove(n int) mnk.Cell {
	free := s.position.Moves()
	best, most := free[n], -1
	for i := range free {
		move := free[(n+i)%len(free)]
		after, merit := s.position.MustPlay(move), 1
		switch {
		case after.Over() && s.isTwoPlayers():
			merit = 0
		case after.Over():
			merit = 3
		case !learn.CanEnd(after):
			merit = 2
		}
		if merit > most {
			best, most = move, merit
		}
	}
	return best
}

// playGames plays whole games, and presses on after the end of each. Those that go right are added to s.games.
func (s *subject) playGames(ctx context.Context, games [][]mnk.Cell) error {
	records := make([]record, len(games))
	var done atomic.Int64
	outcomes := inOrder(ctx, len(games), s.options.Workers, func(ctx context.Context, i int) (err error) {
		records[i], err = s.playGame(ctx, len(s.games)+i, games[i])
		if err != nil {
			return err
		}
		s.options.Progress(fmt.Sprintf("%s: %d of %d whole games", s.title, done.Add(1), len(games)))
		return records[i].end().pressEveryFreeCell(ctx)
	})
	for i, err := range outcomes {
		if err != nil {
			return s.withMoves(err, records[i])
		}
		s.games, s.report.sampledMoves = append(s.games, records[i]), s.report.sampledMoves+len(records[i])-1
	}
	return nil
}

// recordGames plays games as one check. If the time runs out, those that were played are listed in its place.
func (s *subject) recordGames(ctx context.Context, check string, games [][]mnk.Cell) (stop bool, _ error) {
	before := len(s.games)
	err := s.playGames(ctx, games)
	if played := len(s.games) - before; played > 0 && played < len(games) && ctx.Err() != nil {
		_, _ = s.record(fmt.Sprintf("%d of %s", played, check), nil)
	}
	return s.record(check, err)
}

// moves lists the moves of both players.
func (r record) moves() (moves []mnk.Cell) {
	before := game.Start()
	for _, at := range r {
		fresh := slices.DeleteFunc(before.Moves(), func(cell mnk.Cell) bool { return at.position.At(cell) == mnk.Empty })
		if len(fresh) == 2 && at.position.At(fresh[0]) != before.Turn() {
			slices.Reverse(fresh)
		}
		moves, before = append(moves, fresh...), at.position
	}
	return moves
}

// withMoves notes in a fault how far its game had come.
func (s *subject) withMoves(err error, played record) error {
	if fault := asFault(err); fault != nil && len(played) > 0 {
		evidence := fault.Attachment.(*Evidence)
		evidence.position, evidence.moves = played.end().position, played.moves()
	}
	return err
}
