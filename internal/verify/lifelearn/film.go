// Package lifelearn follows Life on a board that nobody has described. It films the display, finds the cells in
// what changes, and works out which rule and which edges lead from each shown generation to the next.
package lifelearn

import (
	"context"
	"image"
	"slices"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/machine"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
)

const (
	// A film ends with so many frames that stood, or so many pixels in all.
	mostFrames = 64
	mostPixels = 64 << 20
)

// frame is a picture that stood on the display. Each light is one pixel.
type frame struct {
	*image.RGBA
	shown      *image.RGBA // as a person sees it
	at, lasted sim.Time
}

// film runs a board for a span at most, and returns what its first display showed, without what was half drawn.
// It ends early once the display has stood still for long enough, or if isEnough says so after a fifth of the span, or two fifths, and so on.
// It is full if it ends for want of room.
func film(ctx context.Context, s *board.Session, span sim.Time, hasStopped func(stood sim.Time) bool, isEnough func([]frame) bool) (_ []frame, isFull bool) {
	changes := observe.Changes{Displays: s.Displays[:1]}
	changes.Look()
	frames := []frame{{RGBA: shoot(s.Display), shown: s.Display.Picture(), at: s.Now()}}
	askAt := s.Now() + span/5
	for end := s.Now() + span; s.Now() < end && s.Run(ctx, machine.Tick) == nil; {
		last := &frames[len(frames)-1]
		last.lasted = s.Now() - last.at
		if hasStopped(last.lasted) {
			break
		}
		if changes.Look() == nil {
			continue
		}
		frames = append(frames, frame{RGBA: shoot(s.Display), shown: s.Display.Picture(), at: s.Now()})
		if s.Now() > askAt && len(standing(frames)) > fewestSteps+2 {
			if isEnough(standing(frames)) {
				break
			}
			askAt += span / 5
		}
		if len(frames) >= 4*mostFrames || len(frames)*len(frames[0].Pix) > 4*mostPixels {
			frames = append(standing(frames[:len(frames)-1]), frames[len(frames)-1])
			if len(frames) >= mostFrames || len(frames)*len(frames[0].Pix) > 2*mostPixels {
				return standing(frames), true
			}
		}
		if len(frames) > mostFrames && len(standing(frames)) > mostFrames {
			return standing(frames), true
		}
	}
	return standing(frames), false
}

func shoot(display part.Display) *image.RGBA {
	lamps, isLamps := display.(part.Lamps)
	if !isLamps {
		return display.Picture()
	}
	colours, columns := lamps.Colours(), lamps.Columns()
	picture := image.NewRGBA(image.Rect(0, 0, columns, (len(colours)+columns-1)/columns))
	for i, colour := range colours {
		picture.SetRGBA(i%columns, i/columns, colour)
	}
	return picture
}

// standing keeps the frames that lasted at least half as long as is usual for the time spent. The first and the last
// may be a title or an end, and say nothing of what is usual. Nor does a blank one.
func standing(frames []frame) []frame {
	if len(frames) < 3 {
		return frames
	}
	var lengths []sim.Time
	var total, sum sim.Time
	for _, f := range frames[1 : len(frames)-1] {
		if !isBlank(f) {
			lengths, total = append(lengths, f.lasted), total+f.lasted
		}
	}
	if lengths == nil {
		return frames
	}
	slices.Sort(lengths)
	usual := lengths[slices.IndexFunc(lengths, func(length sim.Time) bool {
		sum += length
		return 4*sum >= total
	})]
	size := frames[len(frames)-1].Rect
	return slices.DeleteFunc(slices.Clone(frames), func(f frame) bool { return 2*f.lasted < usual || f.Rect != size })
}
