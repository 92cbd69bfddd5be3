package learn

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/mnk"
)

// mostCursorKeys bounds the keys among which a cursor's are looked for.
const mostCursorKeys = 10

func nameHolds(name string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

// IsResetName reports whether a key is named as one that begins a new game.
func IsResetName(name string) bool {
	return name == "esc" || nameHolds(name, "reset", "restart", "new", "clear", "again") ||
		slices.Contains(strings.FieldsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }), "rst")
}

// selectLikelihood only orders experiments. A name decides nothing.
func selectLikelihood(name string) int {
	switch {
	case IsResetName(name):
		return -2
	case nameHolds(name, "up", "down", "left", "right", "next", "prev", "move", "cursor"):
		return -1
	case nameHolds(name, "sel", "ok", "enter", "confirm", "place", "press", "push", "play", "mark", "cent", "btnc", "space", "fire", "set"):
		return 1
	}
	return 0
}

// cursorGraph is nine looks of an empty board, and the keys that lead from one to another.
type cursorGraph struct {
	selectKey string
	places    []*scene
	ways      map[string][]int
	// enters is where each key leads from a start at which no cursor shows. If it is nil, the first place is the start.
	enters map[string]int
}

// cursors yields each way in which the keys might be a cursor's: first with all but one of them to move it,
// and then with one more left out, which may be a second player's or a menu's.
func (l *lab) cursors(base *scene, responses []outcome) iter.Seq[cursorGraph] {
	return func(yield func(cursorGraph) bool) {
		keys := l.cursorKeys(responses)
		steps := stepCache{l, map[stepKey]*scene{}}
		var moving map[string][]int // the keys that are known to move a cursor
		tried := map[string]bool{}
		for _, leftOut := range append([]string{""}, keys...) {
			for _, selectKey := range keys {
				if tried[selectKey] || moving[selectKey] != nil || l.exhausted() {
					continue
				}
				directions := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return key == selectKey || key == leftOut || IsResetName(key) })
				graph, ok := steps.explore(base, directions)
				if !ok {
					continue
				}
				graph.selectKey, moving, tried[selectKey] = selectKey, graph.ways, true
				if !yield(graph) {
					return
				}
			}
		}
	}
}

// cursorKeys takes all the buttons if they are few. Otherwise it takes those that act at the start or one press later,
// since a cursor in a corner cannot go every way.
func (l *lab) cursorKeys(responses []outcome) []string {
	all := slices.Concat(l.controls.buttons, l.controls.keyboard)
	keys := slices.Clone(all)
	if len(all) > mostCursorKeys {
		keys = nil
		acting := among(responses, all)
		for _, first := range acting[:min(len(acting), 3)] {
			acting = append(acting, distinct(first.scene, all, l.each(first.scene, all))...)
		}
		for _, o := range acting {
			if !slices.Contains(keys, o.input) && len(keys) < mostCursorKeys {
				keys = append(keys, o.input)
			}
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int { return selectLikelihood(b) - selectLikelihood(a) })
	return keys
}

type stepKey struct {
	from uint64
	key  string
}

// stepCache spares pressing a key twice on one look.
type stepCache struct {
	*lab
	steps map[stepKey]*scene
}

func (c stepCache) press(from *scene, keys []string) (scenes []*scene) {
	untried := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return c.steps[stepKey{from.id, key}] != nil })
	for i, to := range c.each(from, untried) {
		c.steps[stepKey{from.id, untried[i]}] = c.mostly(from, untried[i], to)
	}
	for _, key := range keys {
		scenes = append(scenes, c.steps[stepKey{from.id, key}])
	}
	return scenes
}

// explore reports whether the keys lead to nine looks, and no more.
func (c stepCache) explore(base *scene, keys []string) (cursorGraph, bool) {
	graph := cursorGraph{places: []*scene{base}, ways: map[string][]int{}}
	returns := false
	for i := 0; i < len(graph.places); i++ {
		for k, to := range c.press(graph.places[i], keys) {
			place := slices.IndexFunc(graph.places, func(s *scene) bool { return s.id == to.id })
			if place < 0 {
				place, graph.places = len(graph.places), append(graph.places, to)
			}
			graph.ways[keys[k]] = append(graph.ways[keys[k]], place)
			returns = returns || i > 0 && place == 0
		}
		if len(graph.places) > cells+1 || len(graph.places) > cells && returns {
			return graph, false
		}
	}
	// An empty board lacks one cursor, and two places differ by two. A title differs by more.
	if len(graph.places) > cells && distance(base.look, graph.places[1].look) < distance(graph.places[1].look, graph.places[2].look) {
		graph.leaveOutStart()
	}
	for key, way := range graph.ways {
		resets := slices.Max(way) == slices.Min(way)
		if resets || slices.Equal(way, []int{0, 1, 2, 3, 4, 5, 6, 7, 8}) {
			delete(graph.ways, key)
		}
	}
	return graph, len(graph.places) == cells && len(graph.ways) > 0
}

// leaveOutStart is for a cursor that shows only once it has moved.
func (g *cursorGraph) leaveOutStart() {
	g.places, g.enters = g.places[1:], map[string]int{}
	for key, way := range g.ways {
		for i := range way {
			way[i]--
		}
		if way[0] >= 0 {
			g.enters[key] = way[0]
		}
		g.ways[key] = way[1:]
	}
}

// twoSteps returns a place from which a key leads on twice, and where it leads first.
func (g cursorGraph) twoSteps() (from *scene, key string, to *scene) {
	for _, key := range slices.Sorted(maps.Keys(g.ways)) {
		way := g.ways[key]
		for place, next := range way {
			if next != place && way[next] != next {
				return g.places[place], key, g.places[next]
			}
		}
	}
	return nil, "", nil
}

// stated writes the graph as board.toml does. Cell c is the graph's place order[c].
func (g cursorGraph) stated(order []int) *config.Cursor {
	name := func(place int) string { return ticTacToe.Name(mnk.Cell(slices.Index(order, place))) }
	cursor := &config.Cursor{Select: g.selectKey, Keys: map[string]string{}, Start: name(0), After: config.Stays}
	if g.enters != nil {
		cursor.Start, cursor.Enters = config.Outside, map[string]string{}
	}
	for key, places := range g.ways {
		var way config.Way
		for cell, place := range order {
			way[cell] = mnk.Cell(slices.Index(order, places[place]))
		}
		cursor.Keys[key] = way.String()
		if place, enters := g.enters[key]; enters {
			cursor.Enters[key] = name(place)
		}
	}
	return cursor
}
