package solving

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/text/picture"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/spreadsheet"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

const maxCSVTable = 500

func showTable(ctx context.Context, c command.Call, reading cleared.Row) (say.Reply, error) {
	switch {
	case cellOption.In(c.Args) && stepOption.In(c.Args):
		return say.Reply{}, c.Misuse("Give %v or %v, but not both.", cellOption.Span(), stepOption.Span())
	case cellOption.In(c.Args):
		return showCell(ctx, c, reading)
	case stepOption.In(c.Args):
		return showStep(ctx, c, reading)
	}
	return showWholeTable(ctx, c, reading)
}

func quantity(c command.Call) lesson.Quantity { return quantityOption.Or(c.Args, lesson.Totals) }

// inQuantity adds to args what keeps a button on the call's kind of table.
func inQuantity(c command.Call, args ...grammar.Arg) []grammar.Arg {
	if quantity(c) == lesson.Totals {
		return args
	}
	return append(slices.Clip(args), quantityOption.Is(quantity(c)))
}

// tableViews returns what to offer under a table or one of its cells.
func tableViews(c command.Call) []view {
	steps := stepsView
	steps.args = inQuantity(c, steps.args...)
	return []view{steps}
}

// A medium is a way to show the table.
type medium string

const (
	asText    medium = "text"
	asPicture medium = "picture"
	asCSV     medium = "csv"
)

// showWholeTable shows the table in one medium, and offers the others that it fits.
func showWholeTable(ctx context.Context, c command.Call, reading cleared.Row) (say.Reply, error) {
	m, grid := describeTable(reading, quantity(c), say.PhoneWidth)
	var fits []medium
	for i, ok := range []bool{grid != nil, m.Picture != nil, m.Files != nil} {
		if ok {
			fits = append(fits, []medium{asText, asPicture, asCSV}[i])
		}
	}
	topic := map[lesson.Quantity]grammar.Verb{lesson.Totals: IdeaTopic, lesson.Margins: MarginTopic}[quantity(c)]
	m.Offer(grammar.HelpButton("The recurrence", topic))
	a := rowAnswer{m, reading.Row(), rows.Table, inQuantity(c), tableViews(c)}
	if fits == nil {
		a.Add(" Any one cell can still be worked out with %v.", say.Code("cell:I,J"))
		return a.reply(ctx, c)
	}
	shown := showOption.Or(c.Args, fits[0])
	if !slices.Contains(fits, shown) {
		a.Aside("This table is too large for %v.", showOption.Is(shown).Span())
		shown = fits[0]
	}
	a.Picture, a.Files = nil, nil
	if shown != fits[0] {
		a.args = inQuantity(c, showOption.Is(shown))
	}
	switch shown {
	case asText:
		a.Say("%v", say.Block(grid))
		a.Say("%s", legends[quantity(c)])
	case asPicture:
		var cells say.Message
		sayCells(&cells, wording.TableCells(reading, quantity(c)))
		cells.Say("%s", legends[quantity(c)])
		a.Illustrate(*m.Picture, cells)
	case asCSV:
		a.Files = m.Files
		a.Say("The whole table is in %s. %s", m.Files[0].Name, legends[quantity(c)])
	}
	for _, other := range slices.DeleteFunc(fits, func(other medium) bool { return other == shown }) {
		label := map[medium]string{asText: "As text", asPicture: "Picture", asCSV: "CSV"}[other]
		a.next = append(a.next, view{rows.Table, label, maxCSVTable, inQuantity(c, showOption.Is(other))})
	}
	return a.reply(ctx, c)
}

var legends = map[lesson.Quantity]string{
	lesson.Totals:  wording.Legend,
	lesson.Margins: "Row i, column j is margin(i,j): how far ahead the mover can be sure to finish on coins i to j.",
}

// sayCells gives a table as a grid if that fits a phone, or else row by row if that fits a message.
func sayCells(m *say.Message, cells [][]string) {
	const room = 900
	if lines, fits := say.Grid(cells, 1); fits {
		m.Say("%v", say.Block(lines))
		return
	}
	var listed say.Message
	for i, row := range cells[1:] {
		listed.Say("Row %d, from column %d: %s", i+1, i+1, strings.TrimSpace(strings.Join(row[i+1:], " ")))
	}
	if listed.Size() > room {
		m.Say("The table is too large for text.")
	} else {
		m.Say("%s", listed.Text())
	}
}

// Table shows the table in every medium that it fits, given the width for text.
func Table(r cleared.Row, of lesson.Quantity, width int) say.Message {
	m, grid := describeTable(r, of, width)
	m.Say("%s", legends[of])
	m.Say("%v", map[lesson.Quantity]chat.Span{lesson.Totals: recurrence, lesson.Margins: marginRecurrence}[of])
	if grid != nil {
		m.Say("%v", say.Block(grid))
	}
	if r.Row().Len() > picture.MaxTable && m.Files != nil {
		m.Aside("The picture is limited to %s.", say.Count(picture.MaxTable, "coin"))
	}
	return m
}

func describeTable(r cleared.Row, of lesson.Quantity, width int) (m say.Message, grid []string) {
	row, n := r.Row(), r.Row().Len()
	solution := engine.Solve(row)
	answer := fmt.Sprintf("%s = %d", of.Cell(lesson.Cell{I: 1, J: n}), of.Of(solution.Totals))
	if of == lesson.Margins {
		m.Say("%v, player 1's lead with best play", say.Bold("%s", answer))
		wording.SayRow(&m, r.Reading())
		m.Aside("Player 1's total is (sum + margin) / 2 = %d.", solution.Totals.First)
	} else {
		m.Say("%v, player 1's best total", say.Bold("%s", answer))
		wording.SayRow(&m, r.Reading())
	}
	if n > maxCSVTable {
		m.Say("I left the table itself out: it is limited to %s.", say.Count(maxCSVTable, "coin"))
		return m, nil
	}

	cells := wording.TableCells(r, of)
	if 2*n < width { // or it cannot fit
		if lines, _ := say.Grid(cells, 1); len(lines[0]) <= width {
			grid = lines
		}
	}
	m.Attach("table.csv", spreadsheet.CSV(cells))
	if n > picture.MaxTable {
		return m, grid
	}
	m.Picture = &chat.Picture{
		Name: "table.png",
		Alt: fmt.Sprintf("A heat map of %s(i,j) for %s, with the path of best play, %s, marked from %s.",
			of.Function(), say.Count(n, "coin"), solution.Line, answer),
		Draw: func(context.Context) ([]byte, error) { return picture.Table(r, of, solution.Line) },
	}
	return m, grid
}

var cellPattern = lazy.Regexp(`^(?:best|margin)?[(\[]?\s*(\d{1,9})[\s,;-]+(\d{1,9})\s*[)\]]?$`)

func showCell(ctx context.Context, c command.Call, reading cleared.Row) (say.Reply, error) {
	var cell lesson.Cell
	if m := cellPattern().FindStringSubmatch(numbers.Digits(cellOption.Get(c.Args))); m != nil {
		cell.I, _ = strconv.Atoi(m[1]) // the pattern admits only short numbers
		cell.J, _ = strconv.Atoi(m[2])
	}
	if n := reading.Row().Len(); cell.I < 1 || cell.I > cell.J || cell.J > n {
		return say.Reply{}, cellOption.Blame(
			say.Refuse("This row has no cell %s. A cell is I,J for coins I to J, with 1 ≤ I ≤ J ≤ %d, as in %v.",
				say.Quote(cellOption.Get(c.Args)), n, say.Code(fmt.Sprintf("cell:1,%d", n))))
	}
	// The cell is the solution of its own coins, which may be held back when the whole row is not.
	if _, err := gate.Row(ctx, c, embargo.InPrivate, embargo.PartOf(reading, cell.I-1, cell.J)); err != nil {
		return say.Reply{}, err
	}
	args := inQuantity(c, cellOption.Is(fmt.Sprintf("%d,%d", cell.I, cell.J)))
	return rowAnswer{
		describeCell(reading, quantity(c), cell), reading.Row(), rows.Table, args, tableViews(c),
	}.reply(ctx, c)
}

// showStep shows the table part filled. Its buttons turn the same message to another step.
func showStep(ctx context.Context, c command.Call, reading cleared.Row) (r say.Reply, _ error) {
	row, step := reading.Row(), stepOption.Get(c.Args)
	if row.Len() > picture.MaxWorking {
		return r, stepOption.Blame(say.Refuse("Steps are for rows of up to %d coins. "+
			"On a longer one, work out any cell with %v.", picture.MaxWorking, say.Code("cell:I,J")))
	}
	order := lesson.FillOrder(row.Len())
	if step > len(order) {
		return r, stepOption.Blame(say.Refuse("This table is full after %s.", say.Count(len(order), "step")))
	}
	ref, err := rows.Ref(ctx, c, row)
	if err != nil {
		return r, err
	}
	// A public table belongs to whoever asked for it. Anyone else's press gets a private copy.
	sender := strconv.FormatUint(c.SeededRand("\x00table").Uint64()>>28, 36)
	cell, private := order[step-1], gate.OnlyMe.Get(c.Args) || ownerOption.Or(c.Args, sender) != sender
	audience := ownerOption.Is(sender)
	if private {
		audience = gate.OnlyMe.Is(true)
	}
	r = say.Reply{Message: describeCell(reading, quantity(c), cell), InPlace: c.Request.Origin != chat.Typed}
	r.Picture.Fleeting = true
	if !private {
		r.Audience = chat.Public
	}
	r.Aside("Step %d of %d, on the diagonal for %s.", step, len(order), say.Count(cell.Coins(), "coin"))

	var buttons []chat.Button
	offer := func(label string, step int) {
		if 1 <= step && step <= len(order) {
			buttons = append(buttons,
				rows.Table.Button(label, inQuantity(c, rows.Coins.Just(ref), audience, stepOption.Is(step))...))
		}
	}
	offer("Back", step-1)
	offer("Next", step+1)
	if next := 1 + slices.Index(order, lesson.Cell{I: 1, J: cell.Coins() + 1}); next != step+1 {
		offer("Next diagonal", next)
	}
	if step == len(order) {
		buttons = append(
			buttons,
			rows.PrivateButton(rows.Table, "Best play", ref, inQuantity(c, showOption.Is(asPicture))...),
		)
	}
	r.Offer(buttons...)
	return r, nil
}

func describeCell(r cleared.Row, of lesson.Quantity, cell lesson.Cell) (m say.Message) {
	m.Title("%s = %d", of.Cell(cell), of.Of(engine.BestTotals(r.Row().Slice(cell.I-1, cell.J))))
	if of == lesson.Margins {
		m.Aside("It is how far ahead the mover can be sure to finish on coins %d to %d.", cell.I, cell.J)
		wording.SayMarginCell(&m, r, cell)
	} else {
		m.Aside("It is the most that the mover can be sure of from coins %d to %d.", cell.I, cell.J)
		wording.SayCell(&m, r, cell.I, cell.J)
	}
	if r.Row().Len() > picture.MaxWorking {
		wording.SayRow(&m, r.Reading())
		return m
	}
	m.Notes(r.Reading().Notes)
	var shown say.Message
	shown.Say("Coins: %s", r.Row())
	sayCells(&shown, wording.FilledUpTo(r, of, cell))
	m.Illustrate(chat.Picture{
		Name: "cell.png",
		Alt:  fmt.Sprintf("The table as far as %v, with arrows from that cell to any that it reads.", of.Cell(cell)),
		Draw: func(context.Context) ([]byte, error) { return picture.Working(r, of, cell) },
	}, shown)
	return m
}
