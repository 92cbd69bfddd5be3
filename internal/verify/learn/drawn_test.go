package learn

import (
	"image"
	"testing"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/observe"
)

func TestAGridIsFoundByItsLines(t *testing.T) {
	area := observe.Area{Width: 200, Height: 150, Count: 200 * 150, Pitch: 1}
	across := func(y int) image.Rectangle { return image.Rect(39, y-1, 161, y+1) }
	down := func(x int) image.Rectangle { return image.Rect(x-1, 29, x+1, 121) }
	for name, test := range map[string]struct {
		lines []image.Rectangle
		want  config.Grid
	}{
		"open":      {[]image.Rectangle{across(60), across(90), down(80), down(120)}, config.Grid{X: 40, Y: 30, Cell: 40, CellHeight: 30}},
		"framed":    {[]image.Rectangle{across(30), across(60), across(90), across(120), down(40), down(80), down(120), down(160)}, config.Grid{X: 40, Y: 30, Cell: 40, CellHeight: 30}},
		"one frame": {[]image.Rectangle{across(30), across(120), down(40), down(160)}, config.Grid{}},
	} {
		look := make([]observe.Shade, area.Count)
		for _, line := range test.lines {
			for _, spot := range spotsIn(area, line) {
				look[spot] = 0xffffff
			}
		}
		if grid, _ := drawnGrid(area, look); grid != test.want {
			t.Errorf("%s: %+v", name, grid)
		}
	}
}
