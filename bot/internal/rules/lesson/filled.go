package lesson

import (
	"slices"

	"github.com/coinbot/coinbot/engine"
)

// AboveDiagonal lists the cells for two coins or more, out of n, row by row.
func AboveDiagonal(n int) (cells []Cell) {
	for i := 1; i < n; i++ {
		for j := i + 1; j <= n; j++ {
			cells = append(cells, Cell{i, j})
		}
	}
	return cells
}

// A Filled is a row's table of totals, as somebody has filled it in.
type Filled struct {
	row    engine.Row
	values []int64
}

// NewFilled takes a value for each cell of [AboveDiagonal].
func NewFilled(row engine.Row, values []int64) Filled { return Filled{row, values} }

// At returns a cell. One for a single coin holds that coin, and one for none holds 0.
func (f Filled) At(c Cell) int64 {
	switch {
	case c.Coins() < 1:
		return 0
	case c.Coins() == 1:
		return f.row.At(c.I - 1)
	}
	earlierRows := (c.I - 1) * (2*f.row.Len() - c.I) / 2
	return f.values[earlierRows+c.J-c.I-1]
}

// Errors returns the cells that are not right, in the order of filling. A carried one follows by a
// recurrence from the table's own shorter cells, and a slip does not.
func (f Filled) Errors() (slips, carried []Cell) {
	for _, c := range FillOrder(f.row.Len()) {
		switch value := f.At(c); {
		case value == engine.BestTotals(f.row.Slice(c.I-1, c.J)).First:
		case slices.Contains(f.derived(c), value):
			carried = append(carried, c)
		default:
			slips = append(slips, c)
		}
	}
	return slips, carried
}

// derived returns a cell by each of the two recurrences that courses teach: looking two moves ahead, and
// taking the opponent's best from the sum.
func (f Filled) derived(c Cell) []int64 {
	i, j := c.I, c.J
	left := f.row.At(i-1) + min(f.At(Cell{i + 2, j}), f.At(Cell{i + 1, j - 1}))
	right := f.row.At(j-1) + min(f.At(Cell{i + 1, j - 1}), f.At(Cell{i, j - 2}))
	opponents := min(f.At(Cell{i + 1, j}), f.At(Cell{i, j - 1}))
	return []int64{max(left, right), f.row.Slice(i-1, j).Sum() - opponents}
}
