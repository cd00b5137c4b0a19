package e2e

import (
	"net/http"
	"slices"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

func TestPrivatePlayStaysPrivateUntilItIsShared(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		playOut := func(board standin.Message) standin.Message {
			for first := board.ID; label(board, "Take left") != ""; {
				board = r.Press(r.ana, board, label(board, "Take left"))
				expect(t, board, r.ana)
				if board.ID != first {
					t.Fatalf("a move brought a new message instead of an edit: %s", board.Text)
				}
			}
			return board
		}
		game := playOut(r.Press(r.ana, r.Say(r.ana, r.room, "solve "+headlineRow+" private:yes"), "Play this row"))
		expect(t, playOut(r.Press(r.ana, game, "New game")), r.ana, "was a best choice")

		elsewhere := r.Channel(standin.Public)
		expect(t, r.Say(r.teacher, elsewhere, "daily at:09:00"), r.teacher, "The next puzzle will be posted")
		expect(t, r.Press(r.ana, r.AwaitMessage(elsewhere, saying("each day")), "Today's puzzle"), r.ana, "One attempt")
		puzzle := playOut(r.Say(r.ana, r.room, "daily"))
		expect(t, r.Press(r.ana, puzzle, "Review"), r.ana, "as played")
		table := r.Press(r.ana, puzzle, "Top players")
		expect(t, r.Press(r.ana, table, "All time"), r.ana, "of all time")
		if slices.ContainsFunc(r.Messages(r.room), saying("")) {
			t.Fatal("something was said in public")
		}
		shared := r.Press(r.ana, puzzle, "Share")
		expect(t, shared, everybody, "Daily puzzle #", "Streak: 1 day")
		expect(t, r.Press(r.ben, shared, "Play"), r.ben, "One attempt")
	})
}

func TestAcceptingNotifiesWhoeverIsToMove(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		offer := r.Say(r.ana, r.room, "play opponent:"+r.ben.Mention())
		board := r.Press(r.ben, offer, "Accept")
		expect(t, board, everybody, "Try to beat yours")
		if board.ID == offer.ID || !slices.Equal(board.Pings, []string{r.ana.ID}) {
			t.Errorf("the board notifies %v, and is an edit: %t", board.Pings, board.ID == offer.ID)
		}
	})
}

func TestCheckSaysWhatAnAnswerIs(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		reply := r.Say(r.ana, r.room, "check "+headlineRow+" answer:43")
		expect(t, reply, r.ana, "43 is player 2's total")
		expect(t, r.Press(r.ana, reply, "Explain"), r.ana, "Greedy first goes wrong")
	})
}

func TestNothingIsPostedForAMemberWhoMayNotSendMessages(t *testing.T) {
	onRoutes(t, discordOnly, func(t *testing.T, r *rig) {
		news := r.Channel(standin.Public)
		r.discord.MakeReadOnly(news)
		r.Say(r.teacher, news, "daily at:09:00")
		solved := r.Say(r.teacher, news, "solve "+headlineRow)
		offer := r.Say(r.teacher, news, "play anyone:yes")

		puzzle := r.Press(r.ana, r.AwaitMessage(news, saying("each day")), "Today's puzzle")
		for label(puzzle, "Take left") != "" {
			puzzle = r.Press(r.ana, puzzle, label(puzzle, "Take left"))
		}
		expect(t, r.Press(r.ana, puzzle, "Share"), r.ana, "can't send messages")
		expect(t, r.Press(r.ana, offer, "Accept"), r.ana, "can't send messages")
		explained := r.Press(r.ana, solved, "Explain")
		expect(t, r.Press(r.ana, explained, "Share with the channel"), r.ana, "can't send messages")
		board := r.Press(r.ana, solved, "Play this row")
		moved := r.Press(r.ana, board, label(board, "Take left"))
		expect(t, moved, r.ana)
		if moved.ID != board.ID {
			t.Errorf("a move brought a new message instead of an edit: %s", moved.Text)
		}

		expect(t, r.Press(r.ana, r.Say(r.ana, r.room, "daily"), "Share"), everybody, "Daily puzzle #")
	})
}

func TestDailyPostIsNotSetIfItsTrialFails(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		expect(t, r.Say(r.teacher, r.Channel(standin.Closed), "daily at:09:00"), r.teacher, "nothing has changed")
		post := "chat.postMessage"
		if r.discord != nil {
			post = standin.DiscordPost
		}
		r.Inject(standin.Fault{Call: post, Status: http.StatusBadGateway})
		expect(t, r.Say(r.teacher, r.room, "daily at:09:00"), r.teacher, "didn't go through", "nothing has changed")
		expect(t, r.Say(r.teacher, r.room, "daily timezone:UTC"), r.teacher, "not posted anywhere")
	})
}
