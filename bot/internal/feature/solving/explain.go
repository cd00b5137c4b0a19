package solving

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/text/picture"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/spreadsheet"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

var reasonsView = view{rows.Explain, "Details", math.MaxInt, []grammar.Arg{rows.Detail.Is(true)}}

func explain(ctx context.Context, c command.Call, reading cleared.Row) (say.Reply, error) {
	row := reading.Row()
	if rows.Detail.Get(c.Args) {
		var m say.Message
		wording.SayRow(&m, reading.Reading())
		m.Append(reasons(row, lesson.Compare(row)))
		return rowAnswer{m, row, rows.Explain, reasonsView.args, nil}.reply(ctx, c)
	}
	m, omitted := strategies(reading, lesson.Compare(row))
	if omitted != nil {
		m.Say("Every turn is in strategies.csv.")
		m.Attach("strategies.csv", spreadsheet.CSV(omitted))
	}
	return rowAnswer{m, row, rows.Explain, nil, []view{reasonsView, handView, tableView}}.reply(ctx, c)
}

// Explanation words the answer to explain, followed by its details.
func Explanation(r cleared.Row) say.Message {
	compared := lesson.Compare(r.Row())
	m, _ := strategies(r, compared)
	m = m.WithoutPicture()
	m.Gap()
	m.Append(reasons(r.Row(), compared))
	return m
}

// strategies says how greedy play and parity do. If it leaves turns out, it also returns them all.
func strategies(r cleared.Row, compared lesson.Comparison) (m say.Message, omitted [][]string) {
	row := r.Row()
	m.Say("%v with perfect play", say.Bold("%s", wording.Headline(compared.Perfect.Totals)))
	m.Notes(r.Reading().Notes)
	if row.Len() == 1 {
		m.Say("With one coin there is nothing to choose: P1 must take it.")
	} else {
		sayGreedyLesson(&m, compared)
		sayParityLesson(&m, row, compared.Perfect.Totals)
	}
	var shown say.Message
	coins, _ := wording.Row(row)
	shown.Say("Coins: %s", coins)
	lines, fits := []string(nil), row.Len() <= picture.MaxWhole
	if fits {
		lines, fits = say.Grid(turnCells(row, compared), 2)
	}
	if fits {
		shown.Say("%v", say.Block(lines))
		draw := func(context.Context) ([]byte, error) { return picture.Strategies(r, compared) }
		m.Illustrate(
			chat.Picture{Name: "strategies.png", Alt: "Who takes each coin, by each strategy.", Draw: draw},
			shown,
		)
		return m, nil
	}
	m.Append(shown)
	for i, p := range []lesson.Playout{compared.Greedy, compared.Parity, compared.Perfect} {
		line, whole := wording.Line(row, p.Line, 70)
		m.Say("%s: %s. %s.", [...]string{"Greedy", "Parity", "Perfect"}[i], wording.Totals(p.Totals), line)
		if !whole && omitted == nil {
			omitted = turnCells(row, compared)
		}
	}
	return m, omitted
}

// reasons says what each strategy assumes, and why parity guarantees what it does.
func reasons(row engine.Row, compared lesson.Comparison) (m say.Message) {
	strategy := func(name, assumption string, p lesson.Playout) {
		m.Say("%v (%s): %s.", say.Bold("%s", name), assumption, wording.Totals(p.Totals))
	}
	strategy("Greedy", "both take the larger end", compared.Greedy)
	if worst := compared.WorstSlip; compared.FirstSlip != nil && worst.Number() != compared.FirstSlip.Number() {
		m.Add(" Its worst is %s.", slipText(worst))
	}
	odd, even := row.ParitySums()
	if row.Len()%2 == 0 {
		strategy("Parity", "P1 collects every other coin, against a greedy P2", compared.Parity)
	} else {
		strategy("Parity", "P2 collects every other coin, against a greedy P1", compared.Parity)
	}
	m.Add(" The odd positions add up to %d and the even ones to %d.", odd, even)
	if row.Len()%2 == 0 {
		m.Add(" P1 can have all of either, whatever P2 does.")
	} else {
		m.Add(" On an odd row P2 can have all the even ones, and the odd sum proves nothing for P1.")
	}
	strategy("Perfect", "both play their best", compared.Perfect)
	return m
}

func turnCells(row engine.Row, c lesson.Comparison) [][]string {
	cells := [][]string{{"Turn", "Greedy", "Parity", "Perfect"}}
	for turn := range row.Len() {
		cells = append(cells, []string{strconv.Itoa(turn+1) + " " + engine.Player(turn%2).String()})
	}
	first, second := []string{"P1 ="}, []string{"P2 ="}
	for _, playout := range []lesson.Playout{c.Greedy, c.Parity, c.Perfect} {
		for p, move := range engine.Start(row).Moves(playout.Line) {
			turn := &cells[p.Taken()+1]
			*turn = append(*turn, say.Itoa(move.Coin)+" "+engine.Line{move.End}.String())
		}
		first, second = append(first, say.Itoa(playout.Totals.First)), append(second, say.Itoa(playout.Totals.Second))
	}
	return append(cells, first, second)
}

func slipText(s *lesson.Slip) string {
	return fmt.Sprintf("move %d: %s takes %d, uncovering %d, and that costs %d",
		s.Number(), s.Player, s.Coin, s.Uncovered(), s.Cost())
}

func sayGreedyLesson(m *say.Message, c lesson.Comparison) {
	switch greedy := say.Bold("Greedy"); {
	case !c.Reviewed:
		m.Say("I left out where greedy goes wrong: that search is limited to %s.",
			say.Count(engine.MaxQuadratic, "coin"))
	case c.FirstSlip == nil:
		m.Say("%v gets away with it here: in its game, the larger end is always a best move.", greedy)
	default:
		m.Say("%v first goes wrong at %s.", greedy, slipText(c.FirstSlip))
	}
}

func sayParityLesson(m *say.Message, row engine.Row, best engine.Totals) {
	odd, even := row.ParitySums()
	seat, sure := engine.First, max(odd, even)
	if row.Len()%2 == 1 {
		seat, sure = engine.Second, even
	}
	m.Say("%v guarantees %s %d", say.Bold("Parity"), seat, sure)
	if short := best.Of(seat) - sure; short > 0 {
		m.Add(", which is %d short of their best.", short)
	} else {
		m.Add(", which here is also their best.")
	}
	if seat == engine.Second && even > odd {
		m.Add(" That alone proves that P2 wins.")
	} else if seat == engine.Second && even == odd {
		m.Add(" So P2 cannot lose.")
	}
}

var recurrence = say.Block([]string{
	"best(i,j) = max(",
	" c[i] + min(best(i+2,j),",
	"            best(i+1,j-1)),",
	" c[j] + min(best(i+1,j-1),",
	"            best(i,j-2)))",
	"best(i,i) = c[i]; 0 if i > j",
})

var marginRecurrence = say.Block([]string{
	"margin(i,j) = max(",
	"  c[i] - margin(i+1,j),",
	"  c[j] - margin(i,j-1))",
	"margin(i,i) = c[i]",
})

// The topics of help on the two recurrences.
const (
	IdeaTopic   grammar.Verb = "dp"
	MarginTopic grammar.Verb = "dp margin"
)

// Idea tells what dynamic programming does for this game, in one screen.
func Idea() (m say.Message) {
	m.Title("Dynamic programming")
	m.Say("What is left is always coins i to j. Call the most that the mover can be sure of from them best(i,j).")
	m.Say("You take the better end (max). Your opponent then leaves you the worse of two stretches (min):")
	m.Say("%v", recurrence)
	m.Say("Fill in short stretches first. The answer is best(1,n), from about n²/2 cells rather than 2ⁿ games.")
	m.Offer(rows.PrivateButton(rows.Table, stepsView.label, embargo.Example, stepsView.args...),
		rows.PrivateButton(rows.Explain, "Why not greedy?", embargo.Example),
		grammar.HelpButton("Next: The margin", MarginTopic))
	return m
}

// MarginIdea follows [Idea] with the recurrence that most programs use.
func MarginIdea() (m say.Message) {
	m.Title("The margin")
	m.Say("Many programs keep the margin: how far ahead the mover finishes. " +
		"You gain a coin, and then the opponent's margin counts against you:")
	m.Say("%v", marginRecurrence)
	m.Say("The two players share the stretch's sum, so:")
	m.Say("%v", say.Block([]string{"margin = 2 × best − sum", "best = (sum + margin) / 2"}))
	m.Offer(rows.PrivateButton(rows.Table, "Table of margins", embargo.Example, quantityOption.Is(lesson.Margins)),
		programSteps[0].button())
	return m
}

var handView = view{rows.ByHand, "By hand", wording.MaxByHand, nil}

// byHand shows how a person can find a row's best first move.
func byHand(ctx context.Context, c command.Call, allowed cleared.Row) (say.Reply, error) {
	row := allowed.Row()
	if row.Len() > wording.MaxByHand {
		return say.Reply{}, say.Refuse("I show the fusions for up to %d coins, and that row has %s. Try %v.",
			wording.MaxByHand, say.Thousands(row.Len()), say.Typed("solve"))
	}
	var m say.Message
	wording.SayByHand(&m, allowed, nil)
	m.Say("Fuse each coin that is at least as large as both of its neighbours, and then take the larger end.")
	m.Notes(allowed.Reading().Notes)
	m.Offer(grammar.HelpButton("Why it works", rows.HandTopic))
	return rowAnswer{m, row, rows.ByHand, nil, nil}.reply(ctx, c)
}

// HandMethod tells how to find a best move without a table, in one screen.
func HandMethod() (m say.Message) {
	m.Title("A best move by hand")
	m.Say("1. Find a coin that is at least as large as both of its neighbours.")
	m.Say("2. Fuse those three into one coin: the neighbours' sum, less the middle one.")
	m.Say("3. Repeat until there is no such coin. Then take from the side whose end is larger.")
	m.Say("%v", say.Block([]string{
		"18 20 15 30 10 14",
		"13 30 10 14   18 - 20 + 15 = 13",
		"-7 14         13 - 30 + 10 = -7",
	}))
	m.Say("14 beats -7, so take from the right. If the ends are equal, either will do.")
	m.Say("Why: whoever takes one neighbour gives up the middle coin, and then gets the other. " +
		"So the three go together, and are worth just that much to whoever starts on them.")
	m.Offer(rows.PrivateButton(rows.ByHand, "See it drawn", embargo.Example), gate.PuzzleButton)
	return m
}
