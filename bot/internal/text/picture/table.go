package picture

import (
	"errors"
	"image/color"
	"math"
	"strconv"

	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

// MaxTable is the longest row whose table can be drawn.
const MaxTable = 24

var errWrongTable = errors.New("picture: the table is too large")

// The heat runs from dark to light, so it needs no sense of hue, and stays
// dark enough for white text.
var (
	cold = color.RGBA{0x28, 0x2c, 0x5c, 0xff}
	hot  = color.RGBA{0x0c, 0x86, 0x7c, 0xff}
)

const (
	heatLevels = 10
	keyLine    = 17.0
	tableTop   = titleHeight + 28
)

// Table draws the table of a row of at most [MaxTable] coins as a heat map,
// and marks the cells through which line, a whole game of perfect play, passes.
// Numbers that would be too small to read are rounded, and the key says so.
func Table(allowed cleared.Row, of lesson.Quantity, line engine.Line) ([]byte, error) {
	row := allowed.Row()
	switch n := row.Len(); {
	case n == 0:
		return nil, errNoCoins
	case n > MaxTable:
		return nil, errWrongTable
	case n != len(line):
		return nil, errWrongLine
	}
	t := newTypesetter()
	m := layOutTable(t, lesson.NewTable(row, of), tableTop)
	keyTop := m.cell(row.Len()-1, row.Len()-1).bottom() + 15
	height := keyTop + 3*keyLine
	if m.unit > 1 {
		height += keyLine
	}

	c := newCanvas(t, height)
	if of == lesson.Margins {
		c.title("margin(i, j)", "the mover's lead on coins i to j")
	} else {
		c.title("best(i, j)", "the most the mover gets from coins i to j")
	}
	c.text("row i: first coin   ·   column j: last coin", cardWidth/2, titleHeight+4,
		style{size: 11, colour: mist, align: centred})
	c.tableAxes(m)
	for i := range m.Len() {
		for j := i; j < m.Len(); j++ {
			c.tableCell(m, i, j, m.heat(i, j), white)
		}
	}
	for p, move := range engine.Start(row).Moves(line) {
		c.tableCell(m, p.Peek(engine.Left).Index, p.Peek(engine.Right).Index, playerColour[move.Player], night)
	}
	c.tableKey(m, keyTop)
	return c.encode()
}

// A heatMap is a table with its measurements.
type heatMap struct {
	lesson.Table
	first           box // the cell best(1,1)
	lowest, highest int64
	unit            int64 // in which cells are written: a power of ten
	valueStyle      style
}

func layOutTable(t *typesetter, table lesson.Table, top float64) heatMap {
	const labelWidth, idealHeight = 12, 168
	n := float64(table.Len())
	// Whole pixels keep the gaps between cells even.
	width := min(math.Floor((contentWidth-labelWidth)/n*pixelsPerPoint)/pixelsPerPoint, 164)
	m := heatMap{
		Table: table,
		first: box{
			(cardWidth + labelWidth - n*width) / 2,
			top,
			width,
			min(width, 32, max(21, math.Floor(idealHeight/n))),
		},
		lowest:  math.MaxInt64,
		highest: math.MinInt64,
	}
	for i := range m.Len() {
		for j := i; j < m.Len(); j++ {
			m.lowest, m.highest = min(m.lowest, m.At(i, j)), max(m.highest, m.At(i, j))
		}
	}

	// Long numbers are rounded rather than made smaller than three digits are.
	ideal, room := style{size: min(m.first.h*0.62, 16), weight: bold, align: centred}, width*0.87-0.5
	smallest := min(t.fit(ideal, room, "−888").size, 9)
	for m.unit = 1; ; m.unit *= 10 {
		m.valueStyle = t.fit(ideal, room, inUnits(m.lowest, m.unit), inUnits(m.highest, m.unit))
		if m.valueStyle.size >= smallest {
			return m
		}
	}
}

func (m heatMap) cell(i, j int) box {
	b := m.first
	b.x += float64(j) * b.w
	b.y += float64(i) * b.h
	return b
}

func (m heatMap) heat(i, j int) color.RGBA {
	spread := max(float64(m.highest-m.lowest), 1)
	level := math.Round(float64(m.At(i, j)-m.lowest) / spread * (heatLevels - 1))
	return blend(cold, hot, level/(heatLevels-1))
}

func (c *canvas) tableCell(m heatMap, i, j int, fill, ink color.RGBA) {
	cell, s := m.cell(i, j), m.valueStyle
	s.colour = ink
	c.rect(cell.inset(0.5), fill)
	c.text(inUnits(m.At(i, j), m.unit), cell.centreX(), cell.centreY(), s)
}

func (c *canvas) tableAxes(m heatMap) {
	label := style{size: min(m.first.w*0.62, 12), colour: mist, align: centred}
	for i := range m.Len() {
		position := strconv.Itoa(i + 1)
		c.text(position, m.cell(0, i).centreX(), m.first.y-9, label)
		c.text(position, m.cell(i, i).x-3-label.size/2, m.cell(i, i).centreY(), label)
	}
}

// tableKey explains the colours, from height y down.
func (c *canvas) tableKey(m heatMap, y float64) {
	const swatchWidth, swatchHeight = 40.0, 14.0
	note := func(line float64, text string) {
		const x = leftEdge + swatchWidth + 8
		c.text(text, x, y+line*keyLine, c.fit(style{size: 11, colour: mist}, rightEdge-x, text))
	}
	for p, colour := range playerColour {
		swatch := box{leftEdge + float64(p)*swatchWidth/2, y - swatchHeight/2, swatchWidth / 2, swatchHeight}
		c.rect(swatch, colour)
		c.text(engine.Player(p).String(), swatch.centreX(), y,
			style{size: 10, weight: bold, colour: night, align: centred})
	}
	note(0, "best play, from the top right corner:")
	note(1, "a step ↓ takes the left coin, a step ← the right")

	for level := range heatLevels {
		const width = swatchWidth / heatLevels
		c.rect(box{
			leftEdge + width*float64(level), y + 2*keyLine - swatchHeight/2, width, swatchHeight,
		}, blend(cold, hot, float64(level)/(heatLevels-1)))
	}
	note(2, exact(m.lowest)+" to "+exact(m.highest))
	if m.unit > 1 {
		note(3, "cells are rounded, in units of "+exact(m.unit))
	}
}
