package lifelearn

import (
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/sim"
)

const side = 20

type cells [side][side]bool

func soup(seed uint64) (c cells) {
	random := rand.New(rand.NewPCG(seed, 7))
	for i := range side * side {
		c[i/side][i%side] = random.IntN(2) == 0
	}
	return c
}

func (c *cells) lives(x, y int) bool {
	count := 0
	for _, way := range around {
		count += toInt(c[(y+way.Y+side)%side][(x+way.X+side)%side])
	}
	return count == 3 || count == 2 && c[y][x]
}

// moved returns a step of Life on a torus whose result lands so many columns to the right.
func moved(by int) func(cells) cells {
	return func(c cells) (next cells) {
		for i := range side * side {
			next[i/side][(i+by)%side] = c.lives(i%side, i/side)
		}
		return next
	}
}

func inPlace(c cells) cells {
	for i := range side * side {
		c[i/side][i%side] = c.lives(i%side, i/side)
	}
	return c
}

// countingFrom returns a step of Life with dead edges that counts no neighbour before some column and row.
func countingFrom(first image.Point) func(cells) cells {
	return func(c cells) (next cells) {
		for i := range side * side {
			x, y, count := i%side, i/side, 0
			for _, way := range around {
				at := way.Add(image.Pt(x, y))
				count += toInt(at.In(image.Rect(first.X, first.Y, side, side)) && c[at.Y][at.X])
			}
			next[y][x] = count == 3 || count == 2 && c[y][x]
		}
		return next
	}
}

func generations(next func(cells) cells) []cells {
	all := []cells{soup(3)}
	for range 15 {
		all = append(all, next(all[len(all)-1]))
	}
	return all
}

// A painter gives the shade of a pixel in the picture of a generation.
type painter func(c *cells, generation, x, y int) uint8

func shade(isLit bool) uint8 { return uint8(200 * toInt(isLit)) }

func squares(c *cells, _, x, y int) uint8 { return shade(x < 4*side && y < 4*side && c[y/4][x/4]) }

func paint(all []cells, p painter) (frames []frame) {
	for i := range all {
		picture := image.NewRGBA(image.Rect(0, 0, 170, 170))
		for pixel := range 170 * 170 {
			picture.SetRGBA(pixel%170, pixel/170, color.RGBA{G: p(&all[i], i, pixel%170, pixel/170), A: 0xff})
		}
		frames = append(frames, frame{picture, picture, sim.Time(i) * sim.Second, sim.Second})
	}
	return frames
}

func TestCellsOfAnyShapeAreFound(t *testing.T) {
	for name, p := range map[string]painter{
		"squares": squares,
		"discs": func(c *cells, _, x, y int) uint8 {
			return shade(x < 160 && y < 160 && c[y/8][x/8] && (x%8-3)*(x%8-3)+(y%8-3)*(y%8-3) < 11)
		},
		"rings": func(c *cells, _, x, y int) uint8 {
			return shade(x < 160 && y < 160 && c[y/8][x/8] && max(abs(x%8-3), abs(y%8-3)) == 3)
		},
		"uneven":        func(c *cells, _, x, y int) uint8 { return shade(c[y*side/170][x*side/170]) },
		"dark on light": func(c *cells, g, x, y int) uint8 { return 200 - squares(c, g, x, y) },
		"above a counter": func(c *cells, g, x, y int) uint8 {
			if x < side && y < side {
				return shade(c[y][x])
			}
			return shade(x < 5 && y > side && y < side+5 && (x*y+g)%3 == 0)
		},
		"on a moving background": func(c *cells, g, x, y int) uint8 {
			if x < 4*side && y < 4*side {
				return squares(c, g, x, y)
			}
			return shade((x/7+y/7+g)%2 == 0)
		},
	} {
		f := follow(paint(generations(moved(0)), p), &config.Life{}, false)
		if f == nil || f.Width != side || f.Height != side || f.Edges != "it is a torus" || f.Fault+f.Doubt != "" {
			t.Errorf("%s: %+v", name, summary(f))
		}
	}
}

func summary(f *Finding) *Finding {
	if f != nil {
		f.Picture = nil
	}
	return f
}

func TestSlipsAreNamed(t *testing.T) {
	late := func(c *cells, _, x, y int) uint8 {
		cell := (y/4*side + x/4 + 1) % (side * side)
		return shade(x < 4*side && y < 4*side && c[cell/side][cell%side])
	}
	for want, frames := range map[string][]frame{
		"updated in place":                  paint(generations(inPlace), squares),
		"written 2 right of where":          paint(generations(moved(2)), squares),
		"of the left column are not":        paint(generations(countingFrom(image.Pt(1, 0))), squares),
		"left column and the top row are":   paint(generations(countingFrom(image.Pt(1, 1))), squares),
		"off by 1: what shows at its right": paint(generations(moved(0)), late),
	} {
		f := follow(frames, &config.Life{}, false)
		if f == nil || !strings.Contains(f.Fault, want) {
			t.Errorf("want %q, got %+v", want, summary(f))
		}
	}
}

func TestHalfDrawnPicturesAreNoGenerations(t *testing.T) {
	var shown []cells
	whole := generations(moved(0))
	for i, c := range whole[1:] {
		half := whole[i]
		copy(half[:side/2], c[:])
		shown = append(shown, half, c)
	}
	f := follow(paint(shown, squares), &config.Life{}, false)
	if f == nil || f.Edges != "it is a torus" || f.Generations < len(whole)-3 {
		t.Errorf("%+v", summary(f))
	}
}

func TestOnlyWhatCannotBeLifeIsNoise(t *testing.T) {
	faultOf := func(next func(i int, c cells) cells) string {
		var n noise
		c := soup(0)
		for film := range 3 {
			var all []cells
			for i := range 24 {
				c = next(24*film+i, c)
				all = append(all, c)
			}
			frames := paint(all, func(c *cells, _, x, y int) uint8 { return shade(c[x*side/170][y*7/17%side]) })
			n.add(frames)
		}
		if n.fault() == nil {
			return ""
		}
		return n.fault().Fault
	}
	for want, next := range map[string]func(int, cells) cells{
		"does not show Life": func(i int, _ cells) cells { return soup(uint64(i)) },
		"every cell dies":    func(i int, _ cells) cells { return []cells{soup(uint64(i)), {}}[i%2] },
	} {
		got := faultOf(next)
		if !strings.Contains(got, want) {
			t.Errorf("want %q, got %q", want, got)
		}
	}
	// The painter scrambles the cells, so this is Life that cannot be read.
	got := faultOf(func(i int, c cells) cells { return []cells{soup(uint64(i)), moved(0)(c)}[min(i%6, 1)] })
	if got != "" {
		t.Errorf("misread Life is failed: %s", got)
	}
}
