package wording

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/text/picture"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/spreadsheet"
	"github.com/coinbot/coinbot/engine"
)

// Players holds the names of a game's players, by seat.
type Players [2]chat.Span

// Unnamed is for a game of which only the moves are known.
var Unnamed = Players{{Text: engine.First.String()}, {Text: engine.Second.String()}}

// Review judges a line of at least one move, which fits the row. It names only the moves that cost something.
func Review(allowed cleared.Row, line engine.Line, players Players) (m say.Message) {
	row := allowed.Row()
	reached := engine.Start(row).After(line)
	if reached.Over() {
		m.Say("%v as played", say.Bold("%s", Headline(reached.Totals())))
	} else {
		m.Say("%v with perfect play after %s",
			say.Bold("%s", Headline(reached.Outcome())), say.Count(len(line), "move"))
	}
	SayRow(&m, allowed.Reading())
	if players != Unnamed {
		m.Say("Player 1 was %v.", players[engine.First])
	}
	review, err := engine.Review(row, line)
	slips := lesson.Slips(row, review)
	if len(slips) > 0 || err != nil {
		m.Say("Perfect play from the start: %s.", Headline(engine.BestTotals(row)))
	}
	switch {
	case err != nil:
		m.Say("I left out the cost of each move: that is limited to %s.", say.Count(engine.MaxQuadratic, "coin"))
	case len(slips) == 0:
		m.Say("Every move was a best move.")
	default:
		sayOtherSlips(&m, slips, sayWorstSlip(&m, slips, players), players)
	}
	return m
}

// SayEveryMove gives the detail of a [Review], of at most [engine.MaxQuadratic] coins.
func SayEveryMove(m *say.Message, allowed cleared.Row, line engine.Line) {
	const maxMovesShown = 20
	review, _ := engine.Review(allowed.Row(), line)
	cells := [][]string{{"Move", "Takes", "Cost", "Margin"}}
	for i, j := range review {
		cells = append(cells, []string{
			strconv.Itoa(i+1) + " " + j.Player.String(), say.Itoa(j.Coin) + " " + engine.Line{j.End}.String(),
			say.Itoa(j.Cost()), say.Itoa(j.After.Margin()),
		})
	}
	m.Aside("Cost is what a move took off its player's total. " +
		"Margin is P1's final lead if both are perfect from there.")
	if lines, fits := say.Grid(cells, 2); fits && len(review) <= maxMovesShown {
		m.Say("%v", say.Block(lines))
		return
	}
	m.Say("Every move is in review.csv.")
	m.Attach("review.csv", spreadsheet.CSV(cells))
	m.Picture = &chat.Picture{
		Name: "review.png",
		Alt: fmt.Sprintf("A chart of P1's margin under perfect play after each move. It starts at %d and ends at %d.",
			review[0].Before.Margin(), review[len(review)-1].After.Margin()),
		Draw: func(context.Context) ([]byte, error) { return picture.Margins(allowed, line) },
	}
}

// sayOtherSlips lists the costliest of the slips that have not been told, in the order of play.
func sayOtherSlips(m *say.Message, slips []lesson.Slip, told lesson.Slip, players Players) {
	const most = 4
	others := slices.DeleteFunc(slices.Clone(slips), func(s lesson.Slip) bool { return s.Number() == told.Number() })
	slices.SortStableFunc(others, func(a, b lesson.Slip) int { return cmp.Compare(b.Cost(), a.Cost()) })
	shown := others[:min(len(others), most)]
	slices.SortFunc(shown, func(a, b lesson.Slip) int { return a.Number() - b.Number() })
	for _, s := range shown {
		m.Say("Move %d, %s, cost %v %d.", s.Number(), Move(s.Move), players[s.Player], s.Cost())
	}
	if rest := len(others) - len(shown); rest > 0 {
		m.Say("%s cost no more than those.", say.Count(rest, "other move"))
	}
}

// sayWorstSlip tells the slip that changed the result, or else the costliest, and returns it.
func sayWorstSlip(m *say.Message, slips []lesson.Slip, players Players) lesson.Slip {
	sayOutcome := func(t engine.Totals) {
		switch t.Verdict() {
		case engine.FirstWins:
			m.Add("a win for %v", players[engine.First])
		case engine.SecondWins:
			m.Add("a win for %v", players[engine.Second])
		default:
			m.Add("a draw")
		}
	}
	slip, decisive := lesson.Decisive(slips)
	if decisive {
		m.Say("%v, from ", say.Bold("Move %d changed the result", slip.Number()))
		sayOutcome(slip.Before)
		m.Add(" to ")
		sayOutcome(slip.After)
		m.Add(".")
	} else {
		slip = lesson.Costliest(slips)
		m.Say("No move changed the result. %v.", say.Bold("Move %d cost the most", slip.Number()))
	}
	m.Add(" There %v took %s, which cost %d; %s was better. It lets %v take %s.",
		players[slip.Player], Move(slip.Move), slip.Cost(), Move(slip.Better()),
		players[slip.Player.Other()], Move(slip.Punishment()))
	return slip
}
