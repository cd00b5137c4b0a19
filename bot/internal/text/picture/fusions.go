package picture

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

// MaxFusions is the longest row whose fusions fit one picture.
const MaxFusions = 24

// Fusions draws the position after some moves on a row, as it is fused one step at a time. At most [MaxFusions] coins may be left.
func Fusions(allowed cleared.Row, played engine.Line) ([]byte, error) {
	const perLine, lineHeight, captionHeight = 8, 41.0, 20.0
	row := engine.Start(allowed.Row()).After(played).Remaining()
	if row.Len() == 0 || row.Len() > MaxFusions {
		return nil, errWrongLine
	}
	type stage struct {
		caption string
		coins   []int64
		marked  func(i int) bool
		colour  color.RGBA
	}
	var stages []stage
	steps, left := lesson.Fuse(row)
	for _, step := range steps {
		a, middle, b := step.Three()
		caption := fmt.Sprintf("Fuse: %s − %s + %s = %s", exact(a), operand(middle), operand(b), exact(step.Coin()))
		stages = append(
			stages,
			stage{caption, step.Before, func(i int) bool { return step.Middle-1 <= i && i <= step.Middle+1 }, blue},
		)
	}
	last := len(left) - 1
	caption := [...]string{"Take the right end", "Take either end", "Take the left end"}[1+cmp.Compare(left[0], left[last])]
	isLargerEnd := func(i int) bool { return (i == 0 || i == last) && left[i] == max(left[0], left[last]) }
	stages = append(stages, stage{caption, left, isLargerEnd, gold})

	heightOf := func(s stage) float64 { return captionHeight + lineHeight*float64((len(s.coins)+perLine-1)/perLine) }
	height := padding - 2
	for _, s := range stages {
		height += heightOf(s)
	}
	c := newCanvas(newTypesetter(), height)
	top := padding / 2
	for _, s := range stages {
		c.text(
			s.caption,
			leftEdge,
			top+captionHeight/2-2,
			c.fit(style{size: 14, colour: s.colour}, contentWidth, s.caption),
		)
		for i, coin := range s.coins {
			const width = contentWidth / perLine
			cell := box{
				leftEdge + float64(i%perLine)*width,
				top + captionHeight + float64(i/perLine)*lineHeight,
				width,
				width,
			}
			c.fusedCoin(cell, coin, s.marked(i), s.colour)
		}
		top += heightOf(s)
	}
	return c.encode()
}

// fusedCoin draws a coin in its cell, ringed and coloured if it is marked.
func (c *canvas) fusedCoin(cell box, coin int64, marked bool, colour color.RGBA) {
	metal := blend(silver, night, 0.15)
	if marked {
		metal = colour
		c.pill(cell.inset(0.5), colour)
		c.pill(cell.inset(2), night)
	}
	face := cell.inset(4)
	c.coin(face, metal)
	value := style{size: 15, weight: bold, colour: night, align: centred}
	c.text(exact(coin), face.centreX(), face.centreY(), c.fit(value, face.w-5, exact(coin)))
}

// operand writes a number that follows a plus or minus sign.
func operand(n int64) string {
	if n < 0 {
		return "(" + exact(n) + ")"
	}
	return exact(n)
}
