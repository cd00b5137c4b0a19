package diagnosis

import (
	"slices"

	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
)

// A Result is what a program's outputs on a batch show.
type Result struct {
	Right int
	// Shortest is the index of the shortest row that fails, if any does.
	Shortest int
	// Like completes "it prints what you get". It is empty unless some row fails, and the
	// outputs are all those of one known behaviour and of no other.
	Like string
	// Cell is set if that behaviour is a slip in a table. It is the first that differs on the shortest row.
	Cell lesson.Cell
	Of   lesson.Quantity // what that table holds
}

// Mark holds outputs, one for each row in order, against the right ones.
func (b Batch) Mark(outputs []Output) (r Result) {
	wrong, shortest := b.wrongRows(outputs)
	r.Right, r.Shortest = len(b.rows)-len(wrong), shortest
	// A program that always prints the same would match by chance.
	varies := slices.ContainsFunc(outputs, func(o Output) bool { return o != outputs[0] })
	if r.Right == len(b.rows) || !varies {
		return r
	}
	like, found := b.onlyMatch(outputs)
	// True and false say too little to point into a table.
	if !found || like.table != nil && b.Answer.IsTruth() {
		return r
	}
	r.Like = like.does
	if like.table != nil {
		r.Cell, r.Of = like.table.firstWrongCell(b.rows[r.Shortest]), like.table.of
	}
	return r
}

// wrongRows returns the indexes of the rows that fail, and of the shortest of them, or -1.
func (b Batch) wrongRows(outputs []Output) (wrong []int, shortest int) {
	shortest = -1
	for i, row := range b.rows {
		if outputs[i] == b.Right(row) {
			continue
		}
		wrong = append(wrong, i)
		if shortest < 0 || row.Len() < b.rows[shortest].Len() {
			shortest = i
		}
	}
	return wrong, shortest
}

func (b Batch) onlyMatch(outputs []Output) (match program, found bool) {
	for _, p := range b.suspects {
		if !b.matches(p, outputs) {
			continue
		}
		if found && p.does != match.does {
			return program{}, false
		}
		match, found = p, true
	}
	return match, found
}

func (b Batch) matches(p program, outputs []Output) bool {
	for i, row := range b.rows {
		if p.prints(b.Answer, row) != outputs[i] {
			return false
		}
	}
	return true
}
