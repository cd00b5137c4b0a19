package bot

import (
	"fmt"
	"strconv"

	"github.com/coinbot/coinbot/bot/internal/lesson"
	"github.com/coinbot/coinbot/bot/internal/sheet"
	"github.com/coinbot/coinbot/engine"
)

func (c *call) explain() (Reply, error) {
	reading, err := c.row()
	if err != nil {
		return Reply{}, err
	}
	m, omitted := explanationMessage(reading)
	if omitted != nil {
		m.say("Every turn is in strategies.csv.")
		m.attach("strategies.csv", sheet.CSV(omitted()))
	}
	return c.rowReply(m, reading.Row, "explain")
}

// explanationMessage also returns, if the message leaves turns out, a way to get them all.
func explanationMessage(r engine.Reading) (m Message, omitted func() [][]string) {
	const maxTurns = 16
	row, compared := r.Row, lesson.Compare(r.Row)
	m.say("%v with perfect play", bold("%s", headline(compared.Perfect.Totals)))
	m.sayRow(r)

	sideBySide := false
	if row.Len() <= maxTurns {
		var lines []string
		if lines, sideBySide = grid(turnCells(row, compared), 2); sideBySide {
			m.say("%v", block(lines))
		}
	}
	strategy := func(name, assumption string, p lesson.Playout) {
		m.say("%v (%s): %s.", bold("%s", name), assumption, totalsText(p.Totals))
		if !sideBySide {
			line, whole := lineText(row, p.Line, 70)
			m.add(" %s.", line)
			if !whole {
				omitted = func() [][]string { return turnCells(row, compared) }
			}
		}
	}
	strategy("Greedy", "both take the larger end", compared.Greedy)
	if row.Len()%2 == 0 {
		strategy("Parity", "P1 collects every other coin, against a greedy P2", compared.Parity)
	} else {
		strategy("Parity", "P2 collects every other coin, against a greedy P1", compared.Parity)
	}
	strategy("Perfect", "both play their best", compared.Perfect)

	m.gap()
	if row.Len() == 1 {
		m.say("With one coin there is nothing to choose: P1 must take it.")
		return m, omitted
	}
	m.greedyLesson(compared)
	m.parityLesson(row, compared.Perfect.Totals)
	return m, omitted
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
			*turn = append(*turn, itoa(move.Coin)+" "+engine.Line{move.End}.String())
		}
		first, second = append(first, itoa(playout.Totals.First)), append(second, itoa(playout.Totals.Second))
	}
	return append(cells, first, second)
}

func (m *Message) greedyLesson(c lesson.Comparison) {
	slipText := func(s *lesson.Slip) string {
		return fmt.Sprintf("move %d: %s takes %d, uncovering %d, and that costs %d", s.Number(), s.Player, s.Coin, s.Uncovered(), s.Cost())
	}
	switch {
	case !c.Reviewed:
		m.say("I left out where greedy goes wrong: that search is limited to %s.", count(engine.MaxQuadratic, "coin"))
	case c.FirstSlip == nil:
		m.say("Greedy gets away with it here: in its game, the larger end is a best move at every turn.")
	default:
		m.say("Greedy first goes wrong at %s.", slipText(c.FirstSlip))
		if c.WorstSlip.Number() != c.FirstSlip.Number() {
			m.add(" Its worst is %s.", slipText(c.WorstSlip))
		}
	}
}

func (m *Message) parityLesson(row engine.Row, best engine.Totals) {
	odd, even := row.ParitySums()
	m.say("The odd positions add up to %d and the even ones to %d", odd, even)
	if row.Len()%2 == 1 {
		m.add(". On an odd row the guarantee is P2's, who can always collect at least %d", even)
		switch {
		case even > odd:
			m.add(": that alone proves that P2 wins.")
		case even == odd:
			m.add(", and so cannot lose.")
		default:
			m.add(". The larger odd sum proves nothing for P1.")
		}
		return
	}
	sure := max(odd, even)
	m.add(", so parity guarantees P1 %d against any opponent", sure)
	if sure == best.First {
		m.add(". Here that is also the best that P1 can be sure of.")
	} else {
		m.add(". That leaves %d behind: perfect play makes sure of %d.", best.First-sure, best.First)
	}
}
