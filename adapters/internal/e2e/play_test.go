package e2e

import (
	"slices"
	"testing"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

func TestHeadlineRow(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		solved := r.Say(r.ana, r.room, "solve "+headlineRow)
		expect(t, solved, everybody, "PLAYER 1 WINS", "64 to 43", "right (14)")
		expect(t, r.Press(r.ben, solved, "Explain"), r.ben, "goes wrong at move 1")
		if now := r.Messages(r.room)[0]; now.Text != solved.Text {
			t.Errorf("a private reply to a press changed the public message to %q", now.Text)
		}
	})
}

func TestPrivateResultIsSharedOnlyOnRequest(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		solved := r.Say(r.ana, r.room, "solve "+headlineRow+" private:yes")
		expect(t, solved, r.ana, "64 to 43")
		expect(t, r.Say(r.ana, r.room, "solve 18 2O"), r.ana, "2O")
		if slices.ContainsFunc(r.Messages(r.room), saying("")) {
			t.Fatal("something was said in public")
		}
		expect(t, r.Press(r.ana, solved, label(solved, "Share")), everybody, "64 to 43")
	})
}

// playHeadline plays the headline row perfectly against the perfect bot, and
// returns the last board.
func playHeadline(t *testing.T, r *rig, in standin.Channel) standin.Message {
	t.Helper()
	first := r.Say(r.ana, in, "play coins:"+headlineRow)
	if label(first, "Take left") != "Take left: 18" {
		t.Fatalf("the first board has the buttons %v", first.Buttons)
	}
	board := first
	for _, move := range []string{"Take right: 14", "Take left: 20", "Take left: 30"} {
		if !slices.ContainsFunc(board.Buttons, func(b standin.Button) bool { return b.Label == move }) {
			move = "Take right" + move[len("Take left"):] // the bot had two best replies
		}
		board = r.Press(r.ana, board, move)
		if board.ID != first.ID {
			t.Fatalf("%q brought a new message instead of an edit: %s", move, board.Text)
		}
	}
	return board
}

func TestWholeGameByButtons(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		board := playHeadline(t, r, r.room)
		expect(t, board, everybody, "beat the bot, 64 to 43")
		if label(board, "Take") != "" || len(board.Files) > 1 || len(r.Messages(r.room)) != 1 {
			t.Errorf("the game left %d messages, the last with the buttons %v and %d files",
				len(r.Messages(r.room)), board.Buttons, len(board.Files))
		}
	})
}

func TestChallenge(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		cleo := r.User("cleo")
		expect(t, r.Say(r.ana, r.room, "play opponent:"+r.Add(standin.User{Name: "robot", Bot: true}).Mention()), r.ana)

		offer := r.Say(r.ana, r.room, "play opponent:"+r.ben.Mention()+" coins:5 10 25 10 first:me")
		if !slices.Contains(offer.Pings, r.ben.ID) {
			t.Errorf("the challenge notifies %v, and not ben", offer.Pings)
		}
		expect(t, r.Press(cleo, offer, "Accept"), cleo)

		start := r.Press(r.ben, offer, "Accept")
		expect(t, r.Press(cleo, start, "Take left: 5"), cleo)
		expect(t, r.Press(r.ben, start, "Take left: 5"), r.ben)
		now := r.Messages(r.room)
		if !slices.ContainsFunc(now, func(m standin.Message) bool { return m.ID == start.ID && m.Text == start.Text }) {
			t.Fatalf("refused presses changed the board: %+v", now)
		}

		board := r.Press(r.ana, start, "Take left: 5")
		stale := r.Press(r.ana, start, "Take right: 10")
		if stale.ID != board.ID || !slices.Equal(stale.Buttons, board.Buttons) {
			t.Fatalf("a stale press led to %+v, want the board %+v again", stale, board)
		}
		board = r.Press(r.ben, board, "Take left: 10")
		expect(t, r.Press(r.ana, board, "Take left: 25"), everybody, "beat ben, 30 to 20")
		expect(t, r.Press(cleo, start, "Take left: 5"), cleo)
	})
}

func TestGameInEveryKindOfChannel(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		expect(t, playHeadline(t, r, r.DM(r.ana)), r.ana, "64 to 43")
		expect(t, playHeadline(t, r, r.Channel(standin.Closed)), everybody, "64 to 43")
		if r.platform == chat.Discord { // Slack offers no app's command in a thread
			expect(t, playHeadline(t, r, r.Channel(standin.Thread)), everybody, "64 to 43")
		}
	})
}

func TestReplayedMoveTakesOneCoin(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		r.Say(r.ana, r.room, "play coins:"+headlineRow)
		move := r.NewCommand(r.ana, r.room, "take right")
		board := move.Reply()
		must(t, move.Send())
		now := r.Say(r.ana, r.room, "board")
		if !slices.Equal(now.Buttons, board.Buttons) || len(move.Replies(1)) != 1 {
			t.Errorf("after a replay the move has %d replies, and the board offers %v, want %v",
				len(move.Replies(1)), now.Buttons, board.Buttons)
		}
	})
}

func TestBareCommandOnSlackGivesHelp(t *testing.T) {
	onRoutes(t, slackOnly, func(t *testing.T, r *rig) {
		expect(t, r.Say(r.ana, r.room, ""), r.ana, r.Say(r.ana, r.room, "help").Text)
	})
}

func TestGameInAnOrgWideInstall(t *testing.T) {
	onRoutes(t, slackOnly, func(t *testing.T, r *rig) {
		r.slack.OrgWide = true
		expect(t, playHeadline(t, r, r.room), everybody, "64 to 43")
	})
}
