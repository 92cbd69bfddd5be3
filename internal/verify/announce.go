package verify

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

const (
	// mostKeptSpots bounds the memory for the looks of all the games.
	mostKeptSpots = 16 << 20
	// announcementSpan is how long a cheap board is watched for its result, which may blink.
	announcementSpan = 1500 * sim.Millisecond
)

// announcer finds how a board announces a result that board.toml does not describe: by whatever, outside the cells,
// looks as it never did in play.
type announcer struct {
	*subject
	screen observe.Screen
	spots  []int
	inPlay [][]observe.Shade
	// witnesses holds, for each usual sign, the end of a game that shows it.
	witnesses map[string]*state
}

// checkAnnouncements holds each game's announcement to that of nearly all games with the same winner.
// A board whose announcements vary, as by naming the line, is not held to any.
func (s *subject) checkAnnouncements(ctx context.Context) error {
	if !s.isTwoPlayers() || s.pool.board.Game.Result != nil {
		return nil
	}
	s.options.Progress(s.title + ": how the result shows")
	a := &announcer{subject: s, witnesses: map[string]*state{}}
	_ = s.pool.from(s.games[0].end().moment, func(t *trial) error {
		a.screen = observe.NewScreen(t.Displays)
		a.spots = t.spotsOutsideCells(a.screen)
		return nil
	})
	records := slices.DeleteFunc(slices.Clone(s.games), func(played record) bool {
		return played.end().calledEarly || played.end().starter != s.games[0].end().starter
	})
	if len(a.spots) == 0 || len(records) < everyEnding/2 {
		return nil
	}
	records = records[:min(len(records), max(everyEnding, mostKeptSpots/len(a.spots)/2))]
	a.inPlay = make([][]observe.Shade, len(records))
	inOrder(ctx, len(records), s.options.Workers, func(ctx context.Context, i int) error {
		a.inPlay[i] = a.watch(ctx, records[i][len(records[i])-2], 0)
		return nil
	})
	signs := make([]string, len(records))
	inOrder(ctx, len(records), s.options.Workers, func(ctx context.Context, i int) error {
		signs[i] = a.sign(a.watch(ctx, records[i].end(), 0))
		return nil
	})
	usual := usualSigns(records, signs)
	if ctx.Err() != nil || usual[mnk.X] == "" && usual[mnk.O] == "" {
		return ctx.Err()
	}
	for i, played := range records {
		if signs[i] != "" && signs[i] == usual[played.end().position.Winner()] {
			a.witnesses[signs[i]] = played.end()
		}
	}
	for i, played := range records {
		if err := a.check(ctx, played.end(), signs[i], usual); err != nil {
			_, err = s.record("the result is announced", s.withMoves(err, played))
			return err
		}
	}
	_, err := s.record(fmt.Sprintf("the result is announced alike in %d games", len(records)), nil)
	return err
}

func (t *trial) spotsOutsideCells(screen observe.Screen) (spots []int) {
	g, display := t.Board.Game, 0
	var cells image.Rectangle
	var lamps []image.Rectangle
	switch looks := t.Looks(); {
	case g.Grid != nil:
		cells = g.Grid.Rect(0, 0).Union(g.Grid.Rect(2, 2)).Inset(-g.Grid.Cell / 4) // a winning line may stick out
	case looks == nil:
		for _, lamp := range slices.Concat(g.CellLamps...) {
			corner := screen[0].Point(lamp).Mul(screen[0].Pitch)
			lamps = append(lamps, image.Rectangle{corner, corner.Add(image.Pt(1, 1))})
		}
	}
	var cellSpots []int
	if looks := t.Looks(); looks != nil {
		display, cellSpots = looks.Display, looks.Spots
		if g.Grid == nil {
			lamps = looks.Regions
		}
	}
	for i, area := range screen {
		for spot := area.First; area.Holds(spot); spot++ {
			at := area.Point(spot).Mul(area.Pitch)
			inCell := i == display && (at.In(cells) || slices.ContainsFunc(lamps, at.In)) || area.IsLamps && slices.Contains(cellSpots, spot)
			if !inCell {
				spots = append(spots, spot)
			}
		}
	}
	return spots
}

func (a *announcer) watch(ctx context.Context, at *state, wait sim.Time) (shades []observe.Shade) {
	span := announcementSpan
	if a.restCost > costly {
		span = 0
	}
	_ = a.pool.from(at.moment, func(t *trial) error {
		_ = t.Run(ctx, a.settleTime()+wait)
		shades, _ = t.Watch(ctx, a.screen, a.spots, span)
		return nil
	})
	return shades
}

// sign sums up what is new in a look. It is empty if nothing is.
func (a *announcer) sign(shades []observe.Shade) string {
	var sum, count uint64
	for i, shade := range shades {
		if a.isNew(i, shade) {
			sum, count = (sum^uint64(i)<<32^uint64(shade))*0x9E3779B97F4A7C15+sum>>31, count+1
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprint(sum)
}

func (a *announcer) isNew(spot int, shade observe.Shade) bool {
	return !slices.ContainsFunc(a.inPlay, func(other []observe.Shade) bool { return spot < len(other) && other[spot] == shade })
}

// showsAllOf reports whether one end shows all that is new in another.
func (a *announcer) showsAllOf(ctx context.Context, end, other *state) bool {
	shades := a.watch(ctx, end, 0)
	for i, shade := range a.watch(ctx, other, 0) {
		if i < len(shades) && shades[i] != shade && a.isNew(i, shade) {
			return false
		}
	}
	return true
}

// usualSigns returns, for each winner, the sign that three in four of its games show.
func usualSigns(records []record, signs []string) map[mnk.Mark]string {
	usual, games, alike := map[mnk.Mark]string{}, map[mnk.Mark]int{}, map[mnk.Mark]map[string]int{mnk.Empty: {}, mnk.X: {}, mnk.O: {}}
	for i, played := range records {
		winner := played.end().position.Winner()
		games[winner]++
		alike[winner][signs[i]]++
	}
	for winner, counts := range alike {
		for sign, count := range counts {
			if 4*count >= 3*games[winner] {
				usual[winner] = sign
			}
		}
	}
	return usual
}

func (a *announcer) check(ctx context.Context, end *state, sign string, usual map[mnk.Mark]string) error {
	winner := end.position.Winner()
	shows := ""
	switch {
	case winner == mnk.Empty && (usual[mnk.X] == usual[mnk.O] || sign == "" || sign != usual[mnk.X] && sign != usual[mnk.O]):
		return nil
	case winner == mnk.Empty:
		shows = "is a draw, but the board shows what it does for a win"
	case usual[winner] == "" || sign == usual[winner]:
		return nil
	case sign == "":
		shows = "is won, but the board does not announce it, as it does the other wins"
	case end.position.Plies() == game.Cells() && sign == usual[mnk.Empty] && a.showsAllOf(ctx, end, a.witnesses[usual[winner]]):
		return nil // what it shares with a draw may only say that the board is full, as a count of moves does
	case sign == usual[mnk.X], sign == usual[mnk.O], sign == usual[mnk.Empty]:
		shows = "is won, but the board shows what it does for another result"
	default:
		return nil
	}
	// A result may come late, or blink. It may also go, just as the other result does.
	witness, stays := a.witnesses[sign], sim.Time(0)
	for wait := 130 * sim.Millisecond; wait < lastWord; wait = wait * 3 / 2 {
		later := a.sign(a.watch(ctx, end, wait))
		if later == sign {
			stays = wait
			continue
		}
		if witness == nil || later != "" && later == usual[winner] || later != a.sign(a.watch(ctx, witness, wait)) {
			return ctx.Err()
		}
	}
	return a.pool.from(end.moment, func(t *trial) error {
		if err := t.do(ctx, waitStep(a.settleTime()+stays)); err != nil {
			return err
		}
		return t.fault(audit.WrongDisplay, "the game %s %s", cellsOf(end.position, end.starter), shows)
	})
}
