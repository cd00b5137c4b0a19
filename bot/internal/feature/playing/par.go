package playing

import (
	"fmt"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

// sayGoal is for a game's first board.
func sayGoal(m *say.Message, g game.Game) {
	if g.Level == "" {
		first, second := wording.Player(g, engine.First), wording.Player(g, engine.Second)
		m.Say("Par, which perfect play makes sure of, is %d for %v and %d for %v. Try to beat yours.",
			g.Par(engine.First), first, g.Par(engine.Second), second)
	} else {
		m.Say("%v Perfect play is sure to reach it.", say.Bold("Par is %d.", g.Par(g.Host)))
	}
	wording.SayLevel(m, g.Level)
	switch {
	case g.Level == game.Daily:
		m.Aside("You move first against the perfect bot. One attempt, with no hint or undo; it ends %v.",
			say.Countdown(g.Closes()))
	case g.Ranked() && g.Place > 0:
		m.Aside("Played out with no hint or undo, it counts for the table. It is game %d of your %d today that can.",
			g.Place, game.PlacesPerDay)
	case g.Ranked():
		m.Aside("Played out with no hint or undo, it counts for the table.")
	}
}

// sayPar is for a game's later boards.
func sayPar(m *say.Message, g game.Game) {
	if g.Level == "" {
		first, second := wording.Player(g, engine.First), wording.Player(g, engine.Second)
		m.Say("Par: %v %d, %v %d.", first, g.Par(engine.First), second, g.Par(engine.Second))
	} else {
		m.Say("Par is %d.", g.Par(g.Host))
	}
}

func sayIfUnranked(m *say.Message, g game.Game) {
	switch {
	case g.Unplaced:
		m.Aside(
			"Unranked: only your first %d games of a day against the perfect bot can earn points.",
			game.PlacesPerDay,
		)
	case !g.Rankable && g.Row.Len() < game.MinRanked:
		m.Aside("Unranked: a game needs %d coins or more to earn points.", game.MinRanked)
	}
}

// sayChoices is for the last board of a game that was played out. Each person's coins add up to their total.
func sayChoices(m *say.Message, g game.Game) {
	for i, user := range g.Seats {
		seat := engine.Player(i)
		if user == "" {
			continue
		}
		var coins []string
		for _, choice := range g.Choices(seat) {
			coins = append(coins, wording.Judged(choice)+"\u00a0"+say.Itoa(choice.Coin))
		}
		if coin, wasTheirs := wording.LastCoin(g, seat); wasTheirs {
			coins = append(coins, fmt.Sprintf("last coin\u00a0%d", coin))
		}
		m.Gap()
		if g.Level == "" {
			m.Add("%v (par %d): ", wording.Player(g, seat), g.Par(seat))
		}
		m.Add("%s", strings.Join(coins, "  "))
	}
	m.Aside("%s", wording.JudgedKey)
	if points, times := g.Worth(g.Host); points > 0 && times == 0 {
		m.Aside("That is %s on the table.", say.Count(points, "point"))
	}
}
