package playing

import (
	"context"
	"fmt"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/text/picture"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

var (
	// NewGameButton starts a game against the bot.
	NewGameButton = rows.Play.Button("Play the bot")
	anyoneButton  = rows.Play.Button("Challenge anyone", anyoneOption.Just(true))
	boardButton   = boardVerb.Button("Show my game")
)

func claimButton(g game.Game) chat.Button {
	return claimVerb.Button("Claim the win", rows.Game.Is(g.ID), turnOption.Is(g.Turn))
}

// giveUpButton names the seat, so that the opponent cannot resign by pressing it.
func giveUpButton(g game.Game, user id.User) chat.Button {
	seat, _ := g.Seat(user)
	return resignVerb.Button("Give it up", rows.Game.Is(g.ID), seatOption.Is(int(seat)))
}

func challengeButtons(g game.Game) []chat.Button {
	refuse := "Decline"
	if g.Guest() == "" {
		refuse = "Cancel"
	}
	return []chat.Button{
		say.Primary(acceptVerb.Button("Accept", rows.Game.Is(g.ID))), declineVerb.Button(refuse, rows.Game.Is(g.ID)),
	}
}

// sayBoard shows a game as it stands, whatever its status. With notify, whoever is to move is notified.
func sayBoard(m *say.Message, g game.Game, timeouts game.Timeouts, now time.Time, notify bool) {
	if !g.Started() {
		sayChallenge(m, g, timeouts)
		return
	}
	p := g.Position()
	switch {
	case !g.Open():
		sayEnding(m, g)
	case g.Level == game.Daily:
		m.Title("%s", puzzleName(g.Day))
	case notify:
		m.Say("%v %v", say.Bold("Turn:"), say.Ping(g.Seats[p.Turn()]))
	default:
		m.Say("%v %v", say.Bold("Turn:"), wording.Player(g, p.Turn()))
	}
	if p.Over() {
		sayChoices(m, g)
	} else {
		wording.SayCoinsLeft(m, p.Remaining())
		sayLastMoves(m, g)
	}
	if isOpening(g) {
		sayGoal(m, g)
	} else if !p.Over() {
		sayPar(m, g)
	}
	sayIfUnranked(m, g)
	for seat, hints := range g.Hints {
		if hints > 0 && (g.Level == "" || !g.Open()) {
			m.Aside("%v had %s.", wording.Player(g, engine.Player(seat)), say.Count(hints, "hint"))
		}
	}
	if g.Open() {
		offerMoves(m, g, timeouts, now)
	} else {
		sayAfterwards(m, g)
	}
	if !g.Open() && now.Before(g.Ends) {
		m.Aside("The next puzzle is ready %v.", say.Countdown(g.Ends))
	}

	illustrate(m, g)
}

// isOpening reports whether a game is waiting for a person's first choice.
func isOpening(g game.Game) bool {
	nobodyHasChosen := len(g.Line) == 0 || g.Level != "" && len(g.Line) <= int(g.Host)
	return g.Status == game.Playing && nobodyHasChosen
}

func illustrate(m *say.Message, g game.Game) {
	names := g.Names
	if g.Level != "" {
		names[g.Host.Other()] = "the bot"
	}
	var shown say.Message
	if g.Position().Over() {
		shown.Say("Coins: %s", g.Row)
	} else {
		wording.SayTotals(&shown, g)
	}
	if g.Position().Over() && g.Row.Len() > picture.MaxWhole {
		m.Append(shown)
		shown = say.Message{}
	}
	m.Illustrate(chat.Picture{
		Name: "board.png", Fleeting: true, Alt: "The board.",
		Draw: func(context.Context) ([]byte, error) { return picture.Board(g.Row, g.Line, names) },
	}, shown)
}

func sayChallenge(m *say.Message, g game.Game, timeouts game.Timeouts) {
	host, guest := wording.Player(g, g.Host), wording.Player(g, g.Host.Other())
	switch g.Status {
	case game.Declined:
		m.Say("%v declined the challenge from %v.", guest, host)
	case game.Cancelled:
		m.Say("%v cancelled the challenge.", host)
	case game.Expired:
		m.Say("The challenge from %v has expired.", host)
	default:
		if g.Guest() != "" {
			guest = say.Ping(g.Guest())
		}
		if g.FirstLeg != nil {
			m.Say("%v from %v to %v: the same row with seats swapped, and both legs count.",
				say.Bold("Rematch"), host, guest)
		} else {
			m.Say("%v from %v to %v.", say.Bold("Challenge"), host, guest)
		}
		if g.Rankable { // or anyone could have it solved before accepting
			m.Say("The row, of %d coins, is shown when the game starts.", g.Row.Len())
		} else {
			wording.SayCoinsLeft(m, g.Row)
		}
		m.Say("%v would move %s. The offer ends %v.",
			host, [...]string{"first", "second"}[g.Host], say.Countdown(g.Due(timeouts)))
		m.Offer(challengeButtons(g)...)
		return
	}
	m.Offer(NewGameButton)
}

// sayLastMoves tells the moves since a person last chose.
func sayLastMoves(m *say.Message, g game.Game) {
	from := min(len(g.Line), g.Row.Len()-1) - 1
	if from > 0 && g.Seats[from%2] == "" {
		from--
	}
	if from < 0 {
		return
	}
	m.Say("Last: ")
	for p, move := range engine.Start(g.Row).After(g.Line[:from]).Moves(g.Line[from:]) {
		if p.Taken() > from {
			m.Add(", then ")
		}
		switch {
		case p.Remaining().Len() == 1:
			m.Add("the last coin (%d)", move.Coin)
		case g.Level != "" && move.Player == g.Host:
			m.Add("%s", wording.Move(move))
		default:
			m.Add("%v took %s", wording.Player(g, move.Player), wording.Move(move))
		}
	}
	m.Add(".")
}

func offerMoves(m *say.Message, g game.Game, timeouts game.Timeouts, now time.Time) {
	m.Offer(takeButtons(g)...)
	if g.Level == game.Daily {
		return
	}
	extras := []chat.Button{hintVerb.Button("Hint", rows.Game.Is(g.ID))}
	if g.Level != "" && len(g.Line) >= 2 {
		extras = append(extras, undoVerb.Button("Undo", rows.Game.Is(g.ID), turnOption.Is(g.Turn)))
	}
	if g.Level == "" && !now.Before(g.ClaimFrom(timeouts)) {
		extras = append(extras, claimButton(g))
	}
	m.Offer(extras...)
}

func takeButtons(g game.Game) []chat.Button {
	var buttons []chat.Button
	for _, end := range []engine.End{engine.Left, engine.Right} {
		label := fmt.Sprintf("Take %s: %d", end, g.Position().Peek(end).Coin)
		buttons = append(buttons,
			say.Primary(takeVerb.Button(label, sideOption.Just(end), rows.Game.Is(g.ID), turnOption.Is(g.Turn))))
	}
	return buttons
}
