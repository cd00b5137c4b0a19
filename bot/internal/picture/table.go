package picture

import (
	"errors"
	"image/color"
	"math"
	"strconv"

	"github.com/coinbot/coinbot/engine"
)

// MaxTable is the longest row whose table can be drawn.
const MaxTable = 24

var errWrongTable = errors.New("picture: the table is too large, or is not the row's")

// The heat runs from dark to light, so it needs no sense of hue, and stays
// dark enough for white text.
var (
	cold = color.RGBA{0x28, 0x2c, 0x5c, 0xff}
	hot  = color.RGBA{0x0c, 0x86, 0x7c, 0xff}
)

const heatLevels = 10

// Table draws the table of a row of at most [MaxTable] coins as a heat map,
// and marks the cells through which line, a whole game of perfect play, passes.
func Table(row engine.Row, table engine.Table, line engine.Line) ([]byte, error) {
	switch n := row.Len(); {
	case n == 0:
		return nil, errNoCoins
	case n > MaxTable || n != table.Len():
		return nil, errWrongTable
	case n != len(line):
		return nil, errWrongLine
	}
	t := newTypesetter()
	m := layOutTable(t, table)
	keyTop := m.cell(row.Len()-1, row.Len()-1).bottom() + 20
	height := keyTop + 38
	if m.rounded {
		height += 18
	}

	c := newCanvas(t, height)
	c.title("best(i, j)", "the most the mover gets from coins i to j")
	c.tableCells(m)
	c.tablePath(m, row, line)
	c.tableNumbers(m)
	c.tableKey(m, keyTop)
	return c.encode()
}

// A heatMap is a table with its measurements.
type heatMap struct {
	engine.Table
	first           box // the cell best(1,1)
	lowest, highest int64
	rounded         bool
	valueStyle      style
}

func layOutTable(t *typesetter, table engine.Table) heatMap {
	const (
		labelWidth    = 12
		smallestExact = 9 // below this font size, long numbers are better rounded
	)
	n := float64(table.Len())
	// Whole pixels keep the gaps between cells even.
	width := min(math.Floor((contentWidth-labelWidth)/n*pixelsPerPoint)/pixelsPerPoint, 160)
	m := heatMap{
		Table:   table,
		first:   box{(cardWidth + labelWidth - n*width) / 2, titleHeight + 30, width, min(width, 36)},
		lowest:  math.MaxInt64,
		highest: math.MinInt64,
	}
	var inFull, inShort []string
	for i := range m.Len() {
		for j := i; j < m.Len(); j++ {
			best := m.Best(i, j)
			m.lowest, m.highest = min(m.lowest, best), max(m.highest, best)
			inFull, inShort = append(inFull, exact(best)), append(inShort, rough(best))
		}
	}
	ideal := style{size: min(m.first.h*0.55, 16), weight: bold, colour: white, align: centred}
	room := width - 2*m.outline() - 1
	m.valueStyle = t.fit(ideal, room, inFull...)
	if short := t.fit(ideal, room, inShort...); m.valueStyle.size < min(smallestExact, short.size*0.8) {
		m.valueStyle, m.rounded = short, true
	}
	return m
}

func (m heatMap) cell(i, j int) box {
	b := m.first
	b.x += float64(j) * b.w
	b.y += float64(i) * b.h
	return b
}

// outline returns the thickness of the line around a cell on the path.
func (m heatMap) outline() float64 { return math.Ceil(m.first.h/10) / pixelsPerPoint }

func (m heatMap) heat(i, j int) color.RGBA {
	spread := max(float64(m.highest-m.lowest), 1)
	level := math.Round(float64(m.Best(i, j)-m.lowest) / spread * (heatLevels - 1))
	return blend(cold, hot, level/(heatLevels-1))
}

func (c *canvas) tableCells(m heatMap) {
	for i := range m.Len() {
		for j := i; j < m.Len(); j++ {
			c.rect(m.cell(i, j).inset(0.5), m.heat(i, j))
		}
	}
}

// tablePath outlines each position of the game, and points to the next one:
// down when the left coin is taken, and left when the right one is.
func (c *canvas) tablePath(m heatMap, row engine.Row, line engine.Line) {
	var arrows []func()
	for position, move := range engine.Start(row).Moves(line) {
		i, j := position.Peek(engine.Left).Index, position.Peek(engine.Right).Index
		cell, size := m.cell(i, j), m.first.h/7
		c.rect(cell, gold)
		c.rect(cell.inset(m.outline()), m.heat(i, j))
		switch {
		case i == j:
		case move.End == engine.Left:
			arrows = append(arrows, func() { c.triangle(cell.centreX(), cell.bottom()+size/2, size, down, gold) })
		default:
			arrows = append(arrows, func() { c.triangle(cell.x-size/2, cell.centreY(), size, leftwards, gold) })
		}
	}
	for _, draw := range arrows {
		draw()
	}
}

func (c *canvas) tableNumbers(m heatMap) {
	write := exact
	if m.rounded {
		write = rough
	}
	label := style{size: min(m.first.w*0.62, 12), colour: mist, align: centred}
	for i := range m.Len() {
		position := strconv.Itoa(i + 1)
		c.text(position, m.cell(0, i).centreX(), m.first.y-9, label)
		c.text(position, m.cell(i, i).x-3-label.size/2, m.cell(i, i).centreY(), label)
		for j := i; j < m.Len(); j++ {
			cell := m.cell(i, j)
			c.text(write(m.Best(i, j)), cell.centreX(), cell.centreY(), m.valueStyle)
		}
	}
	c.text("row i: first coin   ·   column j: last coin", cardWidth/2, titleHeight+4, style{size: 11, colour: mist, align: centred})
}

// tableKey explains the marks, from height y down.
func (c *canvas) tableKey(m heatMap, y float64) {
	note := style{size: 11, colour: mist}
	swatch := box{leftEdge, y - 6, 12, 12}
	c.rect(swatch, gold)
	c.rect(swatch.inset(1.5), cold)
	c.text("best play: ↓ takes the left coin, ← the right", swatch.right()+6, y, note)

	y += 19
	for level := range heatLevels {
		c.rect(box{leftEdge + 4*float64(level), y - 6, 4, 12}, blend(cold, hot, float64(level)/(heatLevels-1)))
	}
	scale := exact(m.lowest) + " to " + exact(m.highest)
	const scaleLeft = leftEdge + 4*heatLevels + 6
	c.text(scale, scaleLeft, y, c.fit(note, rightEdge-scaleLeft, scale))
	if m.rounded {
		c.text(roundingKey, leftEdge, y+19, c.fit(note, contentWidth, roundingKey))
	}
}
