package e2e

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

// playTogether has some voters press at random until the game is over, and returns each board.
func (r *rig) playTogether(tb testing.TB, rng *rand.Rand, options string) (boards []standin.Message) {
	tb.Helper()
	room, voters := r.Channel(standin.Public), r.students(2+rng.IntN(4))
	panel := r.Say(r.teacher, room, "play together:yes pace:host "+options)
	for move := 1; ; move++ {
		board := r.AwaitMessage(room, func(m standin.Message) bool {
			return saying(fmt.Sprintf("Vote %d of", move))(m) || m.OnlyFor == "" && label(m, "Review") != ""
		})
		boards = append(boards, board)
		if label(board, "Vote") == "" {
			return boards
		}
		for _, voter := range voters {
			expect(tb, r.Press(voter, board, board.Buttons[rng.IntN(2)].Label), voter, "Your vote")
		}
		panel = r.Press(r.teacher, panel, "Close the vote")
	}
}

func TestAChannelsGameIsOneMessageEditedOnceForEachMove(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		boards := r.playTogether(t, rand.New(rand.NewPCG(1, 2)), "size:6")
		last := boards[len(boards)-1]
		if last.ID != boards[0].ID || last.Edits != 3 || len(last.Pings) > 0 {
			t.Errorf("the last board is %+v", last)
		}
		expect(t, r.Press(r.ana, last, "Review"), r.ana, "the channel")
	})
}

// BenchmarkVoteBurst has 3,000 members vote in the last two seconds of a move. It fails unless all count.
func BenchmarkVoteBurst(b *testing.B) {
	for _, via := range routes {
		b.Run(via.String(), func(b *testing.B) {
			r := newRig(b, via, onDisk(b))
			members := r.students(3000)
			var took []time.Duration
			for b.Loop() {
				room := r.Channel(standin.Public)
				r.Say(r.teacher, room, "play together:yes seconds:5")
				board := r.AwaitMessage(room, saying("Vote 1 of"))
				time.Sleep(2800 * time.Millisecond)
				took = append(took, r.pressAll(b.Context(), board, members, 2*time.Second, "Your vote")...)
				expect(b, r.AwaitMessage(room, saying("Vote 2 of")), everybody, "a tie at 1,500 each")
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(percentile(took, 100), "max-ms")
		})
	}
}
