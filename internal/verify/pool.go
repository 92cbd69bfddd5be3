package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync/atomic"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/machine"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/script"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
)

// machinePool lends out copies of a board, each put back to some saved moment.
type machinePool struct {
	image   *board.Image
	board   *board.Board
	idle    chan *board.Session
	powerOn moment
	strict  bool
	mover   mover.Mover // or nil
	// What all trials have come to: simulated time, its cycles, and those that the chip did not pass over.
	spent, cycles, worked atomic.Int64

	hasKeyboard, hasMonitor, isLearnt bool
	// isPatient says that moves are made and read by patient.go, and not by a script's step.
	isPatient bool
}

// moment is a saved board, with the script that leads to it from power-on.
type moment struct {
	snapshot board.Snapshot
	at       sim.Time
	script   []string
}

func newMachinePool(image *board.Image, options Options) (*machinePool, error) {
	r := &machinePool{image: image, board: image.Board, idle: make(chan *board.Session, options.Workers), strict: options.Strict}
	for range options.Workers {
		m, err := image.PowerOn()
		if err != nil {
			r.close()
			return nil, err
		}
		r.powerOn.snapshot, r.isLearnt = m.Save(), m.Looks() != nil
		r.isPatient = r.isLearnt || r.board.Game != nil && r.board.Game.Cursor != nil
		r.hasKeyboard = slices.ContainsFunc(m.Parts, func(p machine.Part) bool { return p.Kind.Form == part.FormKeyboard })
		r.mover = m.Mover
		_, r.hasMonitor = m.Display.(part.Monitor)
		r.idle <- m
	}
	return r, nil
}

func (r *machinePool) close() {
	for len(r.idle) > 0 {
		(<-r.idle).Close()
	}
}

// from runs work on a board restored to a moment.
func (r *machinePool) from(at moment, work func(*trial) error) error {
	m := <-r.idle
	defer func() { r.idle <- m }()
	m.Restore(at.snapshot)
	began, cycles, worked := m.Now(), m.Chip().Cycles(), workedBy(m.Chip())
	err := work(&trial{Session: m, script: slices.Clip(at.script), pool: r})
	r.spent.Add(int64(m.Now() - began))
	r.cycles.Add(int64(m.Chip().Cycles() - cycles))
	r.worked.Add(int64(workedBy(m.Chip()) - worked))
	return err
}

// takeShare returns how much of its time the chip has worked through since the last call. Tries that were taken back
// can make that more than all.
func (r *machinePool) takeShare() float64 {
	return float64(r.worked.Swap(0)) / float64(max(r.cycles.Swap(0), 1))
}

func workedBy(chip sim.Chip) uint64 {
	if metered, ok := chip.(sim.Metered); ok {
		return metered.Worked()
	}
	return chip.Cycles()
}

// trial is a board in use. Whatever is done to it is also written down as a script.
type trial struct {
	*board.Session
	script []string
	files  board.ScriptFiles
	pool   *machinePool
}

// Violations includes the warnings, if they count.
func (t *trial) Violations() []sim.Violation {
	if t.pool.strict {
		return slices.Concat(t.Session.Violations(), t.Warnings())
	}
	return t.Session.Violations()
}

// sentFile is the one file that a trial's script may send.
type sentFile []byte

func (f sentFile) Read(string) ([]byte, error)          { return f, nil }
func (sentFile) WritePicture(string, image.Image) error { return errors.ErrUnsupported }

func (t *trial) moment() moment { return moment{t.Save(), t.Now(), t.script} }

// pause is the wait after a release.
func (t *trial) pause() sim.Time { return cmp.Or(t.Tempo().Pause, t.Tempo().Press) }

func (t *trial) note(format string, args ...any) {
	if !t.pool.isPatient { // the session's own log serves, and stays true when a try is taken back
		t.script = append(t.script, fmt.Sprintf(format, args...))
	}
}

func (t *trial) formOf(key string) part.Form {
	for _, p := range t.Parts {
		if keys, ok := p.Device.(part.Keys); ok && slices.Contains(keys.Keys(), key) {
			return p.Kind.Form
		}
	}
	return part.FormChip
}

// do takes steps of a script.
func (t *trial) do(ctx context.Context, steps ...string) error {
	parsed := make(script.Script, len(steps))
	for i, text := range steps {
		step, err := script.ParseStep(text)
		if err != nil {
			return err
		}
		step.Where = "verify"
		parsed[i] = step
	}
	return t.run(ctx, parsed)
}

func (t *trial) run(ctx context.Context, steps script.Script) error {
	if err := t.CheckScript(steps, t.files); err != nil {
		return err
	}
	for _, step := range steps {
		t.note("%s", step)
	}
	return t.judge(ctx, t.RunScript(ctx, steps, t.files))
}

// judge turns what went wrong on the board, if anything did, into a fault.
func (t *trial) judge(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	violations := t.Violations()
	if len(violations) > 0 {
		return t.fault(audit.Violation, "%v", violations[0])
	}
	if unmet, ok := errors.AsType[*board.ExpectError](err); ok {
		return t.fault(audit.WrongDisplay, "%v", unmet)
	}
	if err != nil {
		return t.fault(audit.NoAnswer, "the chip stopped: %v", err)
	}
	return nil
}

func (t *trial) fault(kind audit.FaultKind, format string, args ...any) *audit.Fault {
	return &audit.Fault{Kind: kind, Detail: fmt.Sprintf(format, args...), Attachment: t.evidence()}
}

func (t *trial) evidence() *Evidence {
	steps := slices.Clone(t.script)
	if t.pool.isPatient {
		steps = t.Log()
	}
	return &Evidence{Steps: steps, Picture: t.PictureWithRegions(), Violations: slices.Clone(t.Violations())}
}
