package picture

import (
	"math"

	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
)

// MaxWorking is the longest row whose cells leave room for arrows.
const MaxWorking = 12

// workingTop leaves room above the table for the coins and their numbers.
const workingTop = 48

// Working draws the table of a row of at most [MaxWorking] coins as it stands
// when cell has just been filled, with arrows to the cells that it read.
func Working(allowed cleared.Row, of lesson.Quantity, cell lesson.Cell) ([]byte, error) {
	row := allowed.Row()
	if row.Len() > MaxWorking || cell.I < 1 || cell.I > cell.J || cell.J > row.Len() {
		return nil, errWrongTable
	}
	t := newTypesetter()
	m := layOutTable(t, lesson.NewTable(row, of), workingTop)
	at := func(cell lesson.Cell) box { return m.cell(cell.I-1, cell.J-1) }
	height := at(lesson.Cell{I: row.Len(), J: row.Len()}).bottom() + 8
	if m.unit > 1 {
		height += keyLine
	}
	c := newCanvas(t, height)
	c.coinsAbove(m, cell)
	c.tableAxes(m)
	filled := true
	for _, other := range lesson.FillOrder(row.Len()) {
		if filled {
			c.tableCell(m, other.I-1, other.J-1, steel, white)
		} else {
			c.rect(at(other).inset(0.5), slate)
		}
		filled = filled && other != cell
	}
	c.tableCell(m, cell.I-1, cell.J-1, gold, night)
	for _, read := range of.Reads(cell) {
		c.tableCell(m, read.I-1, read.J-1, blue, night)
	}
	for _, read := range of.Reads(cell) {
		c.arrow(at(cell), at(read))
	}

	if m.unit > 1 {
		c.text(
			"rounded, in units of "+exact(m.unit),
			cardWidth/2,
			height-12,
			style{size: 11, colour: mist, align: centred},
		)
	}
	return c.encode()
}

// coinsAbove draws each coin over its column, bright if it is one of cell's.
func (c *canvas) coinsAbove(m heatMap, cell lesson.Cell) {
	for i := range m.Len() {
		column, value, metal := m.cell(0, i), m.valueStyle, slate
		value.colour = mist
		if cell.I <= i+1 && i+1 <= cell.J {
			value.colour, metal = night, silver
		}
		width := min(column.w-1, max(24, c.width(value, inUnits(m.At(i, i), m.unit))+10))
		face := box{column.centreX() - width/2, 8, width, 22}
		c.pill(face, metal)
		c.text(inUnits(m.At(i, i), m.unit), face.centreX(), face.centreY(), value)
	}
}

// arrow leads down or left, or both, keeping to the cells' edges and so clear of their numbers.
func (c *canvas) arrow(from, to box) {
	const edge, head = 3.5, 4.0
	x0, y0, x1, y1 := from.x+edge, from.bottom()-edge, to.right()-head, to.y+head
	switch {
	case from.x == to.x:
		x0, x1 = from.right()-edge, from.right()-edge
	case from.y == to.y:
		y0, y1 = from.y+edge, from.y+edge
	}
	c.shapes.SetColor(white)
	c.shapes.SetLineWidth(1.5 * pixelsPerPoint)
	c.shapes.DrawLine(x0, y0, x1, y1)
	c.shapes.Stroke()
	c.triangle(x1, y1, head, direction(math.Atan2(x1-x0, y0-y1)), white)
}
