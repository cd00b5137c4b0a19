package wording

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine"
)

// bestOf returns the cell for coins i to j, counted from 1, in linear time.
func bestOf(row cleared.Row, i, j int) int64 {
	return engine.BestTotals(row.Row().Slice(i-1, j)).First
}

// SayMarginCell is [SayCell] for the margin's recurrence.
func SayMarginCell(m *say.Message, allowed cleared.Row, cell lesson.Cell) {
	row := allowed.Row()
	if cell.Coins() == 1 {
		SayCell(m, allowed, cell.I, cell.J)
		return
	}
	var options [2]int64
	for end, rest := range lesson.Margins.Reads(cell) {
		coin := row.At([2]int{cell.I, cell.J}[end] - 1)
		theirs := engine.BestTotals(row.Slice(rest.I-1, rest.J)).Margin()
		options[end] = coin - theirs
		sayTaking(m, engine.End(end), fmt.Sprintf("%d − %s", coin, lesson.Margins.Cell(rest)),
			fmt.Sprintf("%d − %s = %d", coin, operand(theirs), options[end]))
	}
	m.Say("So %s = max(%d, %d) = %d.", lesson.Margins.Cell(cell), options[0], options[1], max(options[0], options[1]))
}

// SayCell fills the recurrence in with a cell's numbers.
func SayCell(m *say.Message, allowed cleared.Row, i, j int) {
	row := allowed.Row()
	if i == j {
		m.Say("There is only one coin, so the player takes it: %d.", row.At(i-1))
		return
	}
	cell := func(i, j int) string { return lesson.Cell{I: i, J: j}.String() }
	option := func(end engine.End, coin int64, i, j int) int64 {
		if i == j {
			m.Say("Take %s: %d, and the opponent takes the last coin.", end, coin)
			return coin
		}
		a, b := bestOf(allowed, i+1, j), bestOf(allowed, i, j-1)
		sayTaking(m, end, fmt.Sprintf("%d + min(%s, %s)", coin, cell(i+1, j), cell(i, j-1)),
			fmt.Sprintf("%d + min(%d, %d) = %d", coin, a, b, coin+min(a, b)))
		return coin + min(a, b)
	}
	left, right := option(engine.Left, row.At(i-1), i+1, j), option(engine.Right, row.At(j-1), i, j-1)
	m.Say("So %s = max(%d, %d) = %d.", cell(i, j), left, right, max(left, right))
}

// sayTaking gives what an end is worth. It breaks the lines itself, since a phone would do so within a formula.
func sayTaking(m *say.Message, end engine.End, formula, worked string) {
	const longest = 31 // after the label
	m.Say("Take %s:", end)
	if len(formula) > longest {
		m.Say("%s", formula)
	} else {
		m.Add(" %s", formula)
	}
	m.Say("= %s", worked)
}

// Legend says what a table holds.
const Legend = "Row i, column j is best(i,j): the most that the mover can be sure of from coins i to j."

// TableCells returns the table of a row of at most [engine.MaxQuadratic] coins, with its lines and columns numbered.
func TableCells(row cleared.Row, of lesson.Quantity) [][]string { return tableCells(row.Row(), of) }

// FilledUpTo is [TableCells] when last has just been filled.
func FilledUpTo(row cleared.Row, of lesson.Quantity, last lesson.Cell) [][]string {
	return filledUpTo(row.Row(), of, last)
}

func tableCells(row engine.Row, of lesson.Quantity) [][]string {
	table := lesson.NewTable(row, of)
	n := table.Len()
	cells := make([][]string, n+1)
	for i := range cells {
		cells[i] = make([]string, n+1)
		cells[0][i], cells[i][0] = strconv.Itoa(i), strconv.Itoa(i)
		for j := i; i > 0 && j <= n; j++ {
			cells[i][j] = say.Itoa(table.At(i-1, j-1))
		}
	}
	cells[0][0] = `i\j`
	return cells
}

func filledUpTo(row engine.Row, of lesson.Quantity, last lesson.Cell) [][]string {
	cells, order := tableCells(row, of), lesson.FillOrder(row.Len())
	for _, later := range order[slices.Index(order, last)+1:] {
		cells[later.I][later.J] = ""
	}
	return cells
}
