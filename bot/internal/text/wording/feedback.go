package wording

import (
	"fmt"

	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine"
)

// SayWorking shows how the right answer is reached. If the author's explanation would leave the
// message without room for its last lines, it leaves that out and reports false.
func SayWorking(m *say.Message, key cleared.Question) (whole bool) {
	if key.Question().OnRow() {
		sayRowWorking(m, key)
	}
	return sayExplanation(m, key.Question())
}

func sayExplanation(m *say.Message, q quiz.Question) (whole bool) {
	var explanation say.Message
	explanation.Written(q.Explanation)
	if q.Explanation != "" && !m.Fits(explanation.Size()+frame) {
		return false
	}
	if q.Explanation != "" {
		m.Append(explanation)
	}
	return true
}

func sayRowWorking(m *say.Message, key cleared.Question) {
	q := key.Question()
	row := q.Subject()
	told := func(line engine.Line) string {
		text, _ := Line(row, line, 250)
		return text
	}
	solution := engine.Solve(row)
	greedyLine, greedy := engine.Play(row, engine.Greedy, engine.Greedy)
	switch q.Kind {
	case quiz.Fill:
		m.Say(
			"%v",
			say.Block(tableWith(row, func(c lesson.Cell) string { return say.Itoa(bestOf(key.Row(), c.I, c.J)) })),
		)
	case quiz.GreedyTotal:
		m.Say("Greedy play: %s. Totals: %s.", told(greedyLine), Totals(greedy))
	case quiz.GreedyFails:
		m.Say("Greedy play: %s, so P1 loses %d to %d. Starting with %s and playing perfectly wins %d to %d.",
			told(greedyLine), greedy.First, greedy.Second,
			Move(engine.Start(row).Peek(solution.Line[0])), solution.Totals.First, solution.Totals.Second)
	case quiz.ParityTotal:
		odd, even := row.ParitySums()
		line, _ := engine.Play(row, engine.Parity, engine.Greedy)
		m.Say("The odd positions add up to %d and the even ones to %d, and P1 can take all of either. "+
			"Against a greedy P2: %s.", odd, even, told(line))
	case quiz.BestTotal, quiz.TableMove:
		SayCell(m, key.Row(), 1, q.Row.Len())
	case quiz.Cell, quiz.NextCell, quiz.WrongCell:
		SayCell(m, key.Row(), q.From, q.To)
		if q.Kind == quiz.WrongCell {
			m.Add(" The table has %d.", q.Misprint)
		}
	default:
		m.Say("Best play: %s. Totals: %s.", told(solution.Line), Totals(solution.Totals))
		if q.Kind == quiz.FirstMove {
			m.Say("Best first move: %s", Opening(key.Row(), solution))
		}
	}
}

// Misconception completes "47, which is …" for a wrong choice, or returns "".
func Misconception(key cleared.Question, c quiz.Choice) string {
	q := key.Question()
	switch {
	case q.Kind == quiz.GreedyFails:
		_, greedy := engine.Play(c.Row, engine.Greedy, engine.Greedy)
		return fmt.Sprintf("a row on which greedy player 1 wins, %d to %d", greedy.First, greedy.Second)
	case q.Kind == quiz.Cost && c.Mistake == lesson.EveryGame: // as earlier formats stored it
		return Mistake(lesson.Exponential)
	case q.Kind == quiz.WrongCell:
		return "a cell that is right"
	case q.Kind == quiz.FirstMove && c.Mistake == "":
		return fmt.Sprintf("worth only %d in the end", engine.Solve(q.Row).Opening[c.Value].First)
	case q.Kind == quiz.Winner && c.Mistake == lesson.Greedy:
		return "the result when both are greedy"
	case q.Kind == quiz.Winner && c.Mistake == lesson.Parity:
		return "what the odd and even positions' sums suggest, though they don't settle this row"
	}
	return Mistake(c.Mistake)
}

// SayFeedback tells someone how their own answer did, and why. It reports as [SayWorking] does.
func SayFeedback(m *say.Message, key cleared.Question, c quiz.Choice) (whole bool) {
	q := key.Question()
	switch {
	case q.Kind == quiz.Fill:
		sayFilled(m, key, c)
		return sayExplanation(m, q)
	case c.Right:
		m.Say("%v You answered %s.", say.Bold("Correct!"), Choice(q, c))
	case q.Kind == quiz.Counter:
		m.Say("%v One row that works is %s. You answered %s.",
			say.Bold("Not quite."), Choice(q, q.Choices[0]), Choice(q, c))
	default:
		m.Say("%v You answered %s", say.Bold("Not quite."), Choice(q, c))
		if why := Misconception(key, c); why != "" {
			m.Add(", which is %s", why)
		}
		m.Add(". The answer is %s.", Key(key, false))
	}
	return SayWorking(m, key)
}

// SayUnanswered is [SayFeedback] for someone who did not answer.
func SayUnanswered(m *say.Message, key cleared.Question) (whole bool) {
	m.Say("You didn't answer this one.")
	if key.Question().Kind != quiz.Fill { // whose working is its answer
		m.Add(" The answer is %s.", Key(key, false))
	}
	return SayWorking(m, key)
}

// Ruling completes "This question …" for one that staff have voided or granted, and is otherwise empty.
func Ruling(q quiz.Question) string {
	return map[quiz.Ruling]string{
		quiz.Voided:  "doesn't count",
		quiz.Granted: "counts as right for everyone who took part",
	}[q.Ruling]
}
