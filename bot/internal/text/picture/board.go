package picture

import (
	"cmp"
	"errors"
	"image/color"

	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/engine"
)

var (
	errNoCoins   = errors.New("picture: the row is empty")
	errWrongLine = errors.New("picture: the moves do not fit the row")
)

// Solution draws who takes each coin of row, and when, in line, a whole game
// of perfect play. Of a long row it shows the two ends.
func Solution(allowed cleared.Row, line engine.Line) ([]byte, error) {
	row := allowed.Row()
	if len(line) != row.Len() {
		return nil, errWrongLine
	}
	return Board(row, line, [2]string{})
}

const tileHeight, tileGap = 28, 8

// Board draws the game on row after the moves played. Player 1 is above the row and player 2 below it, and a
// coin that is taken has its move's number on its taker's side.
func Board(row engine.Row, played engine.Line, names [2]string) ([]byte, error) {
	if row.Len() == 0 {
		return nil, errNoCoins
	} else if len(played) > row.Len() {
		return nil, errWrongLine
	}
	const largestCoin = 38
	now := engine.Start(row).After(played)
	upper := box{leftEdge, tileGap, contentWidth, tileHeight}
	t := newTypesetter()
	coins := layOutCoins(t, now, played, upper.bottom()+tileGap/2+numberHeight, largestCoin)
	lower := box{leftEdge, coins.first.bottom() + numberHeight + tileGap/2, contentWidth, tileHeight}
	c := newCanvas(t, lower.bottom()+tileGap)
	c.score(upper, engine.First, names[engine.First], now)
	c.score(lower, engine.Second, names[engine.Second], now)
	for i := range coins.slots {
		c.slot(coins, i, now)
	}
	return c.encode()
}

// score draws a player's total, outlined if they are to move or have won.
func (c *canvas) score(tile box, p engine.Player, name string, now engine.Position) {
	const radius, margin = 9, 12
	outlined := now.Turn() == p
	if now.Over() {
		outlined = now.Totals().Lead(p) > 0
	}
	if outlined {
		c.rounded(tile, radius, playerColour[p])
		c.rounded(tile.inset(1.5), radius-1.5, slate)
	} else {
		c.rounded(tile, radius, slate)
	}
	total, totalStyle := exact(now.Totals().Of(p)), style{size: 17, weight: bold, colour: white, align: flushRight}
	c.text(total, tile.right()-margin, tile.centreY(), totalStyle)
	name = cmp.Or(printable(name), p.String())
	room := tile.w - 3*margin - c.width(totalStyle, total)
	c.text(
		name,
		tile.x+margin,
		tile.centreY(),
		c.fit(style{size: 15, weight: bold, colour: playerColour[p]}, room, name),
	)
}

// slot draws the i-th slot of the line: a coin or a gap.
func (c *canvas) slot(g grid, i int, now engine.Position) {
	s, face, value := g.slots[i], g.face(i), g.valueStyle
	switch s.state {
	case hidden:
		value.colour = mist
	case waiting:
		c.coin(face, blend(silver, night, 0.15))
	case open:
		c.pill(face.inset(-2), playerColour[now.Turn()])
		c.coin(face, white)
	case taken:
		accent := playerColour[s.taker]
		if now.Over() {
			c.coin(face, accent)
		} else {
			// An empty socket, so that the coins still in play stand out.
			c.pill(face.inset(1), blend(night, accent, 0.4))
			c.pill(face.inset(2), night)
			value.colour = blend(night, accent, 0.8)
		}
		y := [...]float64{engine.First: face.y - numberHeight/2, engine.Second: face.bottom() + numberHeight/2}[s.taker]
		c.text(s.move, face.centreX(), y, c.fit(style{size: 11, colour: accent, align: centred}, g.pitch, s.move))
	}
	c.text(s.value, face.centreX(), face.centreY(), value)
}

// coin draws a blank coin with a raised rim.
func (c *canvas) coin(face box, metal color.RGBA) {
	c.pill(face, blend(metal, night, 0.25))
	c.pill(face.inset(face.h/18), metal)
}
