package e2e

import (
	"errors"
	"flag"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

var soakCommands = flag.Int("soak", 1_000_000, "commands in BenchmarkSoak, for each platform")

// BenchmarkSoak sends mixed commands over a socket in 100 rounds, with SQLite on
// disk, and forces a disconnect in the middle of each round. It fails if a
// command gets no reply or a confirmed move is lost. Memory and goroutines are
// measured after a fifth of the rounds, as the baseline, and at the end.
func BenchmarkSoak(b *testing.B) {
	const rounds = 100
	for _, via := range socketOnly {
		b.Run(via.String(), func(b *testing.B) {
			for b.Loop() {
				r := newRig(b, via, onDisk(b))
				players := r.newPlayers(32)
				for round := 1; round <= rounds && !b.Failed(); round++ {
					r.soakRound(b, players, *soakCommands/rounds)
					if round == rounds/5 {
						reportFootprint(b, "early")
					}
				}
				reportFootprint(b, "final")
				b.ReportMetric(float64(r.handled.Load()), "commands")
				b.ReportMetric(float64(r.Calls()[standin.Connect]), "connections")
			}
		})
	}
}

func TestShortSoak(t *testing.T) {
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		players := r.newPlayers(4)
		for range 3 {
			r.soakRound(t, players, 80)
		}
	})
}

func reportFootprint(b *testing.B, when string) {
	b.Helper()
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, when+"-heap-MB")
	b.ReportMetric(float64(runtime.NumGoroutine()), when+"-goroutines")
}

// A player keeps a game going among other commands.
type player struct {
	standin.User
	room  standin.Channel
	board standin.Message // as last confirmed
	step  int
}

func (r *rig) newPlayers(n int) (players []*player) {
	for i, u := range r.students(n) {
		players = append(players, &player{User: u, room: r.Channel(standin.Public), step: i})
	}
	return players
}

// soakRound shares commands among the players, and ends once the bot has reconnected.
func (r *rig) soakRound(tb testing.TB, players []*player, commands int) {
	tb.Helper()
	connections := r.Calls()[standin.Connect]
	var playing sync.WaitGroup
	for i, p := range players {
		playing.Go(func() {
			share := (commands + i) / len(players)
			for n := range share {
				if i == 0 && n == share/2 {
					r.Disconnect()
				}
				if err := r.soakStep(tb, p); err != nil {
					tb.Errorf("step %d: %v", p.step, err)
					return
				}
			}
		})
	}
	playing.Wait()
	r.AwaitCalls(standin.Connect, connections+1)
	r.Forget()
}

var soakMix = []string{
	"move", "board", "solve " + headlineRow, "explain 5 10 25 10", "help",
	"solve 3 9 1 2 private:yes", "check 5 10 25 10 answer:20", "table 1 3 6 3", "solve 18 2O", "stats",
}

func (r *rig) soakStep(tb testing.TB, p *player) error {
	tb.Helper()
	p.step++
	text, take := soakMix[p.step%len(soakMix)], label(p.board, "Take left")
	var d *standin.Delivery
	switch {
	case take == "" && (text == "move" || text == "board"):
		text, d = "move", r.NewCommand(p.User, p.room, "play size:40")
	case text == "move":
		d = r.NewPress(p.User, p.board, take)
	default:
		d = r.NewCommand(p.User, p.room, text)
	}
	sendErr := d.Send()
	reply, err := d.Await(tb.Context())
	switch err := errors.Join(sendErr, err); {
	case err != nil:
		return err
	case strings.Contains(reply.Text, "didn't go through"),
		text == "board" && !slices.Equal(reply.Buttons, p.board.Buttons),
		text == "move" && slices.Equal(reply.Buttons, p.board.Buttons):
		return fmt.Errorf("%s after %q got %q", text, p.board.Text, reply.Text)
	case text == "move":
		p.board = reply
	}
	return nil
}
