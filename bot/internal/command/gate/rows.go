// Package gate puts a call's rows and questions to the embargo, and words its refusals.
package gate

import (
	"context"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// OnlyMe keeps the answer about a row out of the channel.
var OnlyMe = grammar.Switch("private", "Show only me")

// PuzzleButton opens today's puzzle.
var PuzzleButton = grammar.Verb("daily").Button("Today's puzzle")

// Rows clears rows for the sender, in order, or refuses the call.
func Rows(ctx context.Context, c command.Call, use embargo.Use, rows ...embargo.Row) ([]cleared.Row, error) {
	who := embargo.Asker{User: c.User, Channel: c.Room.Channel, Parent: string(c.Request.Parent)}
	all, hold, err := c.Embargo().Rows(ctx, who, use, rows...)
	if hold.Reason != embargo.None && err == nil {
		err = refusal(c, hold)
	}
	return all, err
}

// Row is [Rows] for one row.
func Row(ctx context.Context, c command.Call, use embargo.Use, row embargo.Row) (cleared.Row, error) {
	all, err := Rows(ctx, c, use, row)
	if err != nil {
		return cleared.Row{}, err
	}
	return all[0], nil
}

func refusal(c command.Call, hold embargo.Hold) *say.Refusal {
	switch hold.Reason {
	case embargo.MarkedWork:
		return refuseForWork(c, hold.Work)
	case embargo.LiveQuestion:
		return say.Refuse("That row is in an open quiz question. Ask me again once the question has closed.")
	case embargo.Puzzle:
		return say.Refuse("That's from today's puzzle. Play it out first, and I'll review it with you.").
			Offering(PuzzleButton)
	case embargo.LatePuzzle:
		return say.Refuse("That's from yesterday's puzzle. Those who had begun it have an hour to finish, " +
			"so ask me again after that.")
	case embargo.Spoiler:
		return say.Refuse("That's from today's puzzle, which others here have yet to play. "+
			"Until an hour after its day ends I solve it only with %v.", OnlyMe.Is(true).Span())
	case embargo.SharedGame:
		return say.Refuse("That's from a game that a channel here is playing together. "+
			"Ask me again once it has ended. Its host or an admin can end it, with %v in that channel.", say.Typed("quiz stop"))
	case embargo.OwnGame:
		return say.Refuse("That's from a ranked game that you have open. "+
			"%v gives the best move, but the game then no longer counts for the table.", say.Typed("hint"))
	default:
		return say.Refuse("That row is in homework that is still open. " +
			"Ask me again once it has closed, or try another row.")
	}
}

// HandIn is the command that makes a student's answers final.
const HandIn grammar.Verb = "homework hand-in"

// WorkOption gives [HandIn] the id of marked work of the sender's, which may be in another server.
var WorkOption = grammar.Word[id.Assignment]("work", "Marked work").Hidden()

// IsSendersOwn reports whether work that was found by the sender's id is certain to be theirs. Where anyone
// can add the bot, the same id in another workspace may be somebody else's.
func IsSendersOwn(c command.Call, w embargo.Work) bool {
	return !c.Request.Hosted || w.Class.Room.Server == c.Room.Server
}

// refuseForWork refuses a row of the sender's choosing, and says how to get the solver back.
func refuseForWork(c command.Call, work []embargo.Work) *say.Refusal {
	if work[0].Assignment.Live {
		return say.Refuse("The solver is off while a graded quiz question is open. Ask me again once it has closed.")
	}
	r := say.Refuse("The solver is off for your own rows while you have marked work open:")
	var buttons []chat.Button
	for _, w := range work[:min(len(work), say.FewButtons)] {
		if !IsSendersOwn(c, w) {
			r.Say("• work in another workspace, due %v. You can hand it in there.", say.Date(w.Due, time.UTC))
			continue
		}
		r.Say("• %s for %s, due %v", w.Assignment.Name, w.Class.Name, say.Date(w.Due, w.Class.Location()))
		buttons = append(buttons, HandIn.Button("Hand in "+w.Assignment.Name, WorkOption.Is(w.Assignment.ID)))
	}
	r.Say("Handing in gives it back.")
	r.Aside("Still open: %v, %v, %v on a dealt row, and rows that your teacher has shown.",
		say.Typed("practice"), say.Typed("daily"), say.Typed("play"))
	return r.Offering(buttons...)
}
