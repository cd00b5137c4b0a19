package lesson

import "github.com/coinbot/coinbot/engine"

// A Method is a way of finding player 1's total that can fall short of the best. Its value is stored.
type Method string

// The methods.
const (
	ByGreed  Method = "greedy" // both take the larger end
	ByParity Method = "parity" // on an even row
	// These are recurrences that leave out the max, and so fix player 1's move. One that left out the min
	// could never fall short.
	ByLargerEnd Method = "larger-end"
	ByLeftEnd   Method = "left-end"
)

// Play returns the game that the method expects on a short row. Player 1's total in it is the method's answer.
func (m Method) Play(row engine.Row) (p Playout) {
	switch m {
	case ByGreed:
		p.Line, p.Totals = engine.Play(row, engine.Greedy, engine.Greedy)
	case ByParity:
		p.Line, p.Totals = engine.Play(row, engine.Parity, engine.Greedy)
	default:
		p = m.worstFrom(engine.Start(row))
	}
	return p
}

// worstFrom plays on from player 1's turn, with their moves as the recurrence has them, and the replies that
// leave them least.
func (m Method) worstFrom(at engine.Position) (worst Playout) {
	if at.Over() {
		return Playout{Totals: at.Totals()}
	}
	move := engine.Left
	if m == ByLargerEnd {
		move = engine.Greedy(at)
	}
	for _, reply := range []engine.End{engine.Left, engine.Right} {
		moves := engine.Line{move, reply}[:min(2, at.Remaining().Len())]
		rest := m.worstFrom(at.After(moves))
		if worst.Line == nil || rest.Totals.First < worst.Totals.First {
			worst = Playout{append(moves, rest.Line...), rest.Totals}
		}
	}
	return worst
}

// Loss returns how far the method's answer is below player 1's best total.
func (m Method) Loss(row engine.Row) int64 {
	return engine.BestTotals(row).First - m.Play(row).Totals.First
}
