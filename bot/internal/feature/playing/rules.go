package playing

import (
	"errors"

	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

// explainRule words a rule that the sender ran into. Other errors pass through.
func (f *Feature) explainRule(c command.Call, g game.Game, err error) error {
	toMove := wording.Player(g, g.Position().Turn())
	switch {
	case errors.Is(err, game.ErrOver) && g.Status == game.Expired:
		return say.Refuse("That challenge has expired.").Offering(NewGameButton)
	case errors.Is(err, game.ErrOver) && !g.Started():
		return say.Refuse("That challenge was %s.", g.Status).Offering(NewGameButton)
	case errors.Is(err, game.ErrOver):
		return say.Refuse("That game is over.").Offering(NewGameButton)
	case errors.Is(err, game.ErrNotPlaying):
		return say.Refuse("That game is between %v and %v. You can start your own.",
			wording.Player(g, engine.First), wording.Player(g, engine.Second)).Offering(NewGameButton)
	case errors.Is(err, game.ErrStarted):
		return say.Refuse("%v has already accepted that challenge.", say.Mention(g.Guest())).Offering(anyoneButton)
	case errors.Is(err, game.ErrNotInvited) && g.Guest() == "":
		return say.Refuse("Only %v can cancel that challenge.", say.Mention(g.Seats[g.Host]))
	case errors.Is(err, game.ErrNotInvited):
		return say.Refuse("That challenge is for %v. You can start your own game.", say.Mention(g.Guest())).
			Offering(NewGameButton)
	case errors.Is(err, game.ErrOwn), errors.Is(err, game.ErrNotStarted):
		return say.Refuse("That challenge is still waiting for %v to accept. Its owner can withdraw it with %v.",
			wording.Player(g, g.Host.Other()), say.Typed("resign"))
	case errors.Is(err, game.ErrNotYourTurn) && !c.Now.Before(g.ClaimFrom(f.timeouts)):
		return say.Refuse("It's %v's turn, but their time is up.", toMove).Offering(claimButton(g))
	case errors.Is(err, game.ErrNotYourTurn):
		return say.Refuse("It's %v's turn.", toMove)
	case errors.Is(err, game.ErrYourTurn):
		return say.Refuse("It's your turn, so there is no win to claim.").Offering(boardButton)
	case errors.Is(err, game.ErrTooSoon):
		return say.Refuse("%v still has time. If they don't move, you can claim the win %v.",
			toMove, say.Countdown(g.ClaimFrom(f.timeouts)))
	case errors.Is(err, game.ErrNoUndo):
		return say.Refuse("Moves against a person stand. Undo is for games against the bot.")
	case errors.Is(err, game.ErrNoHelp):
		return say.Refuse("The daily puzzle has no hint or undo. You get a review once you have played it out.").
			Offering(gate.PuzzleButton)
	case errors.Is(err, game.ErrNoMove):
		return say.Refuse("You haven't made a move to undo yet.")
	case errors.Is(err, game.ErrNoRematch):
		return say.Refuse("That game has no rematch.").Offering(NewGameButton)
	}
	return err
}
