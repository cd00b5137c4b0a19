package wording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// Question returns the sentence that asks q.
func Question(q quiz.Question) string {
	if !q.OnRow() {
		return q.Prompt
	}
	switch q.Kind {
	case quiz.Winner:
		return "Who wins if both play perfectly?"
	case quiz.FirstMove:
		return "Which end should player 1 take first, to collect the most against a perfect opponent?"
	case quiz.GreedyTotal:
		return "Both players are greedy: they take the larger end, or the left one on a tie. What is player 1's total?"
	case quiz.ParityTotal:
		return "What total does the parity strategy (collect the odd or the even positions) guarantee player 1?"
	case quiz.Cell:
		return fmt.Sprintf("What is best(%d,%d), "+
			"the most that the player to move can be sure of from coins %[1]d to %[2]d?", q.From, q.To)
	case quiz.NextCell:
		return fmt.Sprintf("What goes in the next cell, best(%d,%d)?", q.From, q.To)
	case quiz.Fill:
		return fmt.Sprintf("Give the %d upper cells, row by row.", q.Blanks())
	case quiz.WrongCell:
		return "One cell of the table is wrong. Which?"
	case quiz.TableMove:
		return "Going by the table, which first move is best, and what does player 1 then get in all?"
	case quiz.GreedyFails:
		return "Both players are greedy: they take the larger end, or the left one on a tie. " +
			"On which row does player 1 lose?"
	default:
		return "What is player 1's total if both play perfectly?"
	}
}

// SayQuestion shows a question without its choices.
func SayQuestion(m *say.Message, q quiz.Question) { sayQuestion(m, q, true) }

// SayWhatWasAsked is [SayQuestion] without any table, for beside a solution.
func SayWhatWasAsked(m *say.Message, q quiz.Question) { sayQuestion(m, q, false) }

func sayQuestion(m *say.Message, q quiz.Question, withTable bool) {
	if q.Prompt != "" {
		m.Gap()
		m.Written(q.Prompt)
	}
	for _, line := range howToAnswer(q) {
		m.Say("%s", line)
	}
	if q.Demand != nil {
		sayDemand(m, q.Demand)
	} else if q.Lab != nil {
		sayLab(m, q.Lab)
	}
	if !q.OnRow() {
		return
	}
	if table := questionTable(q); table != nil && withTable {
		m.Say("Coins: %s", q.Row)
		m.Say("%v", say.Block(table))
		m.Aside("%s", Legend)
	} else if q.Kind != quiz.GreedyFails {
		m.Say("%v", say.Block(say.Wrap(q.Row.String())))
	}
	m.Say("%s", Question(q))
}

// howToAnswer says what a student could not otherwise know of how a number is marked.
func howToAnswer(q quiz.Question) (lines []string) {
	if slices.ContainsFunc(q.Choices, func(c quiz.Choice) bool { return c.Percent }) {
		lines = append(lines, "Write a percentage with its % sign.")
	}
	if q.AcceptsRounded() {
		lines = append(
			lines,
			fmt.Sprintf("Give at least %d significant digits, or a fraction.", quiz.SignificantDigits),
		)
	}
	return lines
}

// questionTable returns the table that a question shows, if it has one.
func questionTable(q quiz.Question) []string {
	from, to := q.From, q.To
	switch q.Kind {
	case quiz.Fill:
		return tableWith(q.Row, func(lesson.Cell) string { return "?" })
	case quiz.TableMove:
		from, to = 1, q.Row.Len()
	case quiz.NextCell, quiz.WrongCell:
	default:
		return nil
	}
	cells, shown := filledUpTo(q.Row, lesson.Totals, lesson.Cell{I: from, J: to}), "?"
	if q.Kind == quiz.WrongCell {
		cells, shown = tableCells(q.Row, lesson.Totals), say.Itoa(q.Misprint)
	}
	cells[from][to] = shown
	lines, _ := say.Grid(cells, 1)
	return lines
}

// Summary writes a question on one line, without its choices.
func Summary(q quiz.Question) string {
	if q.IsSlot() {
		return strings.TrimSuffix(fmt.Sprintf("a dealt row | %s | %s", q.Kind, q.Prompt), " | ")
	}
	if d := q.Demand; d != nil {
		return fmt.Sprintf("%s | %s | %s, %d or %d less", pattern(d), q.Kind, d.Method, d.Loss, d.MostLoss())
	} else if q.Lab != nil {
		return fmt.Sprintf("a program | %s | %s", q.Lab.Judge, q.Lab.Rules)
	}
	if !q.OnRow() {
		return strings.Join(strings.Fields(q.Prompt), " ")
	}
	line := fmt.Sprintf("%s | %s", q.Row, q.Kind)
	if q.Kind == quiz.Cell || q.Kind == quiz.NextCell {
		line += fmt.Sprintf(" %d,%d", q.From, q.To)
	}
	if q.Prompt != "" {
		line += " | " + strings.Join(strings.Fields(q.Prompt), " ")
	}
	return line
}
