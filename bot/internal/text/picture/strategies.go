package picture

import (
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

// MaxWhole is the longest row of small coins that is drawn whole.
const MaxWhole = 14

// Strategies draws who takes each coin of a row of at most [MaxWhole], under each strategy.
// Player 1's moves are numbered above the coins, and player 2's below.
func Strategies(allowed cleared.Row, compared lesson.Comparison) ([]byte, error) {
	row := allowed.Row()
	if row.Len() == 0 || row.Len() > MaxWhole || row.Len() != len(compared.Perfect.Line) {
		return nil, errWrongLine
	}
	names := []string{"Greedy", "Parity", "Perfect"}
	games := []lesson.Playout{compared.Greedy, compared.Parity, compared.Perfect}
	const labelHeight, largestCoin = 16, 26
	t, grids, bottom := newTypesetter(), make([]grid, len(games)), 4.0
	for i, game := range games {
		grids[i] = layOutCoins(
			t,
			engine.Start(row).After(game.Line),
			game.Line,
			bottom+labelHeight+numberHeight,
			largestCoin,
		)
		bottom = grids[i].first.bottom() + numberHeight
	}
	c := newCanvas(t, bottom+4)
	for i, game := range games {
		first, second := "P1 "+exact(game.Totals.First), "P2 "+exact(game.Totals.Second)
		y := grids[i].first.y - numberHeight - labelHeight/2 + 2
		score := c.fit(style{size: 13, weight: bold, colour: blue, align: flushRight}, contentWidth/2-45, first, second)
		c.text(names[i], leftEdge, y, style{size: 14, weight: bold, colour: white})
		c.text(second, rightEdge, y, score)
		score.colour = gold
		c.text(first, rightEdge-c.width(score, second)-12, y, score)
		for k := range grids[i].slots {
			c.slot(grids[i], k, engine.Start(row).After(game.Line))
		}
	}
	return c.encode()
}
