package bot

import (
	"context"
	"fmt"
	"time"

	"github.com/coinbot/coinbot/bot/internal/game"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/picture"
	"github.com/coinbot/coinbot/engine"
)

var (
	newGameButton = button("Play the bot", "play")
	anyoneButton  = button("Challenge anyone", "play anyone")
)

func claimButton(g game.Game) Button {
	return button("Claim the win", "claim game:%s turn:%d", g.ID, g.Turn)
}

// giveUpButton names the seat, so that the opponent cannot resign by pressing it.
func giveUpButton(g game.Game, user id.User) Button {
	seat, _ := g.Seat(user)
	return button("Give it up", "resign game:%s seat:%d", g.ID, seat)
}

func challengeButtons(g game.Game) []Button {
	refuse := "Decline"
	if g.Guest() == "" {
		refuse = "Cancel"
	}
	return []Button{button("Accept", "accept game:%s", g.ID).primary(), button(refuse, "decline game:%s", g.ID)}
}

func playerName(g game.Game, seat engine.Player) Span {
	switch {
	case g.Seats[seat] != "":
		return named(g.Seats[seat], g.Names[seat])
	case g.Level != "":
		return Span{Text: "the bot"}
	}
	return Span{Text: "anyone"}
}

// board shows a game as it stands, whatever its status.
func (m *Message) board(g game.Game, patience game.Patience, now time.Time) {
	if !g.Started() {
		m.challenge(g, patience)
		return
	}
	p := g.Position()
	if !g.Open() {
		m.ending(g)
	}
	m.say("P1 %v vs P2 %v", playerName(g, engine.First), playerName(g, engine.Second))
	if g.Level != "" {
		m.say("Level %s: %s.", g.Level, levelText(g))
	}
	if p.Over() {
		m.say("Coins: %s", g.Row)
	} else {
		m.say("%v", block(wrap(p.Remaining().String())))
	}
	m.say("Totals: %v %d, %v %d", playerName(g, engine.First), p.Totals().First, playerName(g, engine.Second), p.Totals().Second)
	m.lastMoves(g)
	for seat, hints := range g.Hints {
		if hints > 0 && (g.Level == "" || !g.Open()) {
			m.say("%v had %s.", playerName(g, engine.Player(seat)), count(hints, "hint"))
		}
	}
	if g.Open() {
		m.turn(g, patience, now)
	} else {
		m.afterwards(g)
	}

	left, _ := rowText(p.Remaining())
	if p.Over() {
		left = "none"
	}
	m.Picture = &Picture{
		Name: "board.png", Fleeting: true,
		Alt:  fmt.Sprintf("The board. Coins left: %s. Totals: %s.", left, totalsText(p.Totals())),
		Draw: func(context.Context) ([]byte, error) { return picture.Board(g.Row, g.Line) },
	}
}

func (m *Message) challenge(g game.Game, patience game.Patience) {
	host, guest := playerName(g, g.Host), playerName(g, g.Host.Other())
	switch g.Status {
	case game.Declined:
		m.say("%v declined the challenge from %v.", guest, host)
	case game.Cancelled:
		m.say("%v cancelled the challenge.", host)
	case game.Expired:
		m.say("The challenge from %v has expired.", host)
	default:
		if g.Guest() != "" {
			guest = ping(g.Guest())
		}
		if g.FirstLeg != nil {
			m.say("%v from %v to %v: the same row with seats swapped, and both legs count.", bold("Rematch"), host, guest)
		} else {
			m.say("%v from %v to %v.", bold("Challenge"), host, guest)
		}
		m.say("%v", block(wrap(g.Row.String())))
		m.say("%v would move %s. The offer ends %v.", host, [...]string{"first", "second"}[g.Host], countdown(g.Due(patience)))
		m.offer(challengeButtons(g)...)
		return
	}
	m.offer(newGameButton)
}

func levelText(g game.Game) string {
	switch {
	case g.Level == game.Random:
		return "it picks an end at random"
	case g.Level == game.Greedy:
		return "it always takes the larger end"
	case g.Level == game.Perfect:
		return "it never makes a mistake"
	case game.HasParityGuarantee(g.Row.Len(), g.Host.Other()):
		return "it collects the odd or the even positions, whichever add up to more"
	}
	return "parity guarantees nothing from its seat on this row, so it plays greedily"
}

// lastMoves tells the moves since a person last chose.
func (m *Message) lastMoves(g game.Game) {
	from := min(len(g.Line), g.Row.Len()-1) - 1
	if from > 0 && g.Seats[from%2] == "" {
		from--
	}
	if from < 0 {
		return
	}
	m.say("Last: ")
	for p, move := range engine.Start(g.Row).After(g.Line[:from]).Moves(g.Line[from:]) {
		if p.Taken() > from {
			m.add(", ")
		}
		if p.Remaining().Len() == 1 {
			m.add("%v got the last coin (%d)", playerName(g, move.Player), move.Coin)
		} else {
			m.add("%v took %s", playerName(g, move.Player), endText(move))
		}
	}
	m.add(".")
}

func (m *Message) turn(g game.Game, patience game.Patience, now time.Time) {
	m.say("Turn: %v", playerName(g, g.Position().Turn()))
	m.offer(takeButtons(g)...)
	extras := []Button{button("Hint", "hint game:%s", g.ID)}
	if g.Level != "" && len(g.Line) >= 2 {
		extras = append(extras, button("Undo", "undo game:%s turn:%d", g.ID, g.Turn))
	}
	if g.Level == "" && !now.Before(g.ClaimFrom(patience)) {
		extras = append(extras, claimButton(g))
	}
	m.offer(extras...)
}

func takeButtons(g game.Game) []Button {
	var buttons []Button
	for _, end := range []engine.End{engine.Left, engine.Right} {
		label := fmt.Sprintf("Take %s: %d", end, g.Position().Peek(end).Coin)
		buttons = append(buttons, button(label, "take %s game:%s turn:%d", end, g.ID, g.Turn).primary())
	}
	return buttons
}

func (m *Message) ending(g game.Game) {
	winner, loser := playerName(g, g.Loser.Other()), playerName(g, g.Loser)
	switch totals := g.Position().Totals(); g.Status {
	case game.Resigned:
		m.say("%v %v resigned, so %v won.", bold("Game over:"), loser, winner)
	case game.Claimed:
		m.say("%v %v didn't move in time, so %v won.", bold("Game over:"), loser, winner)
	case game.Abandoned:
		m.say("%v nobody moved for too long, so it was closed with no result.", bold("Game over:"))
	default:
		m.say("%v", bold("%s", headline(totals)))
		if seat, won := leader(totals); won {
			m.add(". The winner is %v.", playerName(g, seat))
		}
	}
}

func leader(t engine.Totals) (engine.Player, bool) {
	if t.Margin() < 0 {
		return engine.Second, true
	}
	return engine.First, t.Margin() > 0
}

func (m *Message) afterwards(g game.Game) {
	if g.Undos > 0 {
		m.say("%s taken back.", count(g.Undos, "move"))
	}
	if match, decided := g.Match(); decided {
		title := bold("Both legs:")
		if match.InLegs {
			title = bold("Legs won:")
		}
		m.say("%v %v %d, %v %d", title, playerName(g, engine.First), match.First, playerName(g, engine.Second), match.Second)
		if seat, won := leader(match.Totals); won {
			m.add(". %v won the match.", playerName(g, seat))
		} else {
			m.add(". The match is drawn.")
		}
	}
	var buttons []Button
	if g.HasRematch() {
		m.say("Seats matter in this game, so the rematch swaps them and scores both legs.")
		buttons = append(buttons, button("Rematch", "rematch game:%s", g.ID).primary())
	}
	if len(g.Line) > 0 {
		buttons = append(buttons, button("Review", "review game:%s", g.ID))
	}
	if g.Level != "" {
		buttons = append(buttons, button("New game", "play level:%s", g.Level))
	} else if !g.HasRematch() {
		buttons = append(buttons, anyoneButton)
	}
	m.offer(buttons...)
}

// hintReply is private against the bot. Against a person it is public, so that
// nobody gets help unseen.
func hintReply(g game.Game) Reply {
	var r Reply
	p := g.Position()
	seat, best := p.Turn(), engine.Perfect(p)
	good, bad := p.Take(best).Outcome(), p.Take(best.Other()).Outcome()
	if g.Level == "" {
		r.Audience = Public
		r.say("Hint %d for %v: ", g.Hints[seat], playerName(g, seat))
	} else {
		r.say("Hint: ")
	}
	if good == bad {
		r.add("both ends are equally good. With perfect play from here you finish on %d against %d.", good.Of(seat), good.Of(seat.Other()))
	} else {
		r.add("take %s. With perfect play from here you finish on %d against %d; taking %s gets only %d.",
			endText(p.Peek(best)), good.Of(seat), good.Of(seat.Other()), endText(p.Peek(best.Other())), bad.Of(seat))
	}
	return r
}

func reminderMessage(g game.Game, patience game.Patience) Message {
	var m Message
	p := g.Position()
	waiting := playerName(g, p.Turn().Other())
	m.say("%v, it's your turn against %v.", ping(g.Seats[p.Turn()]), waiting)
	m.say("%v", block(wrap(p.Remaining().String())))
	m.say("If you don't move, %v can claim the win %v.", waiting, countdown(g.ClaimFrom(patience)))
	m.offer(takeButtons(g)...)
	m.offer(claimButton(g))
	return m
}
