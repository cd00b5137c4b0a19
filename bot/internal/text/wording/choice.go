package wording

import (
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine"
)

// Letter names the choice at an index.
func Letter(choice int) string { return string(rune('A' + choice)) }

// SayChoices gives a button for each choice, made by button. Short choices are on their buttons alone, and
// others are listed.
func SayChoices(m *say.Message, q quiz.Question, button func(label, letter string) chat.Button) {
	const longestLabel = 14 // of which two fit on a line of a phone
	var labels []string
	for i := range q.Choices {
		labels = append(labels, Picked(q, quiz.PickOf(i)))
		if q.Kind == quiz.TableMove {
			labels[i] = strings.Replace(labels[i], " for ", " ", 1)
		}
	}
	isLong := func(label string) bool { return utf8.RuneCountInString(label) > longestLabel }
	areListed := GoesByLetter(q) || slices.ContainsFunc(labels, isLong)
	if areListed {
		SayChoiceList(m, q)
	}
	var buttons []chat.Button
	for i, label := range labels {
		if areListed {
			label = Letter(i)
		}
		buttons = append(buttons, button(label, Letter(i)))
	}
	m.Offer(buttons...)
}

// SayChoiceList lists a question's choices in full.
func SayChoiceList(m *say.Message, q quiz.Question) {
	if slices.ContainsFunc(q.Choices, hasLines) {
		sayChoicesApart(m, q)
		return
	}
	for i, c := range q.Choices {
		m.Say("%s: ", Letter(i))
		if q.Kind == quiz.OwnChoice {
			m.Written(c.Text)
		} else {
			m.Add("%s", Choice(q, c))
		}
	}
}

func hasLines(c quiz.Choice) bool {
	return strings.Contains(c.Text, "\n") || strings.Contains(c.Text, "```")
}

// sayChoicesApart leaves a gap above each choice, so that it is plain where one ends and whose letter is whose.
// Indented lines are taken for code even without a fence, since plain text would lose the indentation.
func sayChoicesApart(m *say.Message, q quiz.Question) {
	for i, c := range q.Choices {
		m.Gap()
		m.Say("%v ", say.Bold("%s:", Letter(i)))
		isIndented := strings.Contains(c.Text, "\n ") || strings.Contains(c.Text, "\n\t")
		if isIndented && !strings.Contains(c.Text, "`") {
			m.Say("%v", say.Block([]string{c.Text}))
		} else {
			m.Written(c.Text)
		}
	}
}

// GoesByLetter reports whether a teacher's choices are named by their letters in sentences and on
// buttons. They are if any has code or several lines, or if repeating them could overfill a message.
func GoesByLetter(q quiz.Question) bool {
	const longChoice, longQuestion = 100, 500
	isLong := utf8.RuneCountInString(q.Prompt) > longQuestion
	return q.Kind == quiz.OwnChoice && slices.ContainsFunc(q.Choices, func(c quiz.Choice) bool {
		return isLong || strings.ContainsAny(c.Text, "`\n") || utf8.RuneCountInString(c.Text) > longChoice
	})
}

// Choice names a choice within a sentence.
func Choice(q quiz.Question, c quiz.Choice) string {
	if GoesByLetter(q) {
		return Letter(int(c.Value))
	}
	if q.Kind == quiz.Recurrence { // a formula is not broken across lines
		return strings.ReplaceAll(c.Text, " ", "\u00a0")
	} else if c.Text != "" {
		return c.Text
	}
	switch q.Kind {
	case quiz.OwnNumber:
		return Number(c)
	case quiz.Fill, quiz.Counter:
		return string(c.Typed)
	case quiz.Program:
		return Try(diagnosis.ParseTry(string(c.Typed)))
	case quiz.Winner:
		return [...]string{"player 2", "a draw", "player 1"}[c.Value-int64(engine.SecondWins)]
	case quiz.FirstMove:
		return Move(engine.Start(q.Row).Peek(engine.End(c.Value)))
	case quiz.GreedyFails:
		return say.Clip(c.Row.String(), 120)
	default:
		return say.Itoa(c.Value)
	}
}

// Picked writes an answer in a live quiz, with its letter if it has one.
func Picked(q quiz.Question, p quiz.Pick) string {
	if q.Kind.IsTyped() || GoesByLetter(q) {
		return Choice(q, q.Picked(p))
	}
	return Letter(p.Index()) + ": " + Choice(q, q.Picked(p))
}

// Key names every right choice, with its letter if the reader saw letters, or
// if a teacher's words would otherwise run together.
func Key(key cleared.Question, lettered bool) string {
	q := key.Question()
	if q.Kind == quiz.Counter && !q.IsSlot() {
		return Choice(q, q.Choices[0]) + ", among others"
	}
	lettered = lettered || q.Kind == quiz.OwnChoice && len(RightLetters(key)) > 1
	var right []string
	for i, c := range q.Choices {
		switch {
		case c.Right && lettered && !q.Kind.IsTyped():
			right = append(right, strings.TrimSuffix(Picked(q, quiz.PickOf(i)), "."))
		case c.Right:
			right = append(right, Choice(q, c))
		}
	}
	return say.Either(right)
}

// WrongChoices lists those of a question on one line, with their letters.
func WrongChoices(key cleared.Question) string {
	var wrong []string
	for i, c := range key.Question().Choices {
		if !c.Right {
			wrong = append(wrong, Picked(key.Question(), quiz.PickOf(i)))
		}
	}
	return strings.Join(wrong, " · ")
}

// Number writes a key of a question that has no choices, or an answer to one, so that it can be read again.
func Number(c quiz.Choice) string {
	write := func(n quiz.Number) string {
		if c.Percent {
			return string(quiz.NumberOf(new(big.Rat).Mul(n.Rat(), big.NewRat(100, 1)))) + "%"
		}
		return string(n)
	}
	if c.Tolerance == "" {
		return write(c.Number)
	}
	return write(c.Number) + " ± " + write(c.Tolerance)
}
