package rows

import (
	"context"
	"errors"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

// OnlyExplanation is on a button that shows a solution without its question, which leaves room for a long explanation.
var OnlyExplanation = grammar.Switch("explain", "Leave the question out").Hidden()

// A Review is a question with what the sender answered.
type Review struct {
	Question embargo.Question
	Given    quiz.Choice
	Answered bool
}

// SayQuestion shows the question above its solution, unless the call asks for only that.
func (r Review) SayQuestion(c command.Call, m *say.Message) {
	if OnlyExplanation.Get(c.Args) {
		return
	}
	q := r.Question.Asked()
	wording.SayWhatWasAsked(m, q)
	if wording.GoesByLetter(q) {
		wording.SayChoiceList(m, q)
	}
}

// SaySolution tells the sender how their answer did, and how the question is solved, unless that is
// held back. It reports whether it did. If the explanation does not fit, it offers explain instead.
func (r Review) SaySolution(ctx context.Context, c command.Call, m *say.Message, explain ...chat.Button) (bool, error) {
	q := r.Question.Asked()
	if q.Ruling != 0 {
		m.Say("This question %s.", wording.Ruling(q))
	}
	if q.KeyWithdrawn() {
		if r.Answered {
			m.Say("You answered %s.", wording.Choice(q, r.Given))
		}
		return false, nil
	}
	key, held, err := gate.Key(ctx, c, r.Question)
	var whole bool
	switch {
	case err != nil:
		return false, err
	case held != "" && r.Answered:
		m.Say("You answered %s. The solution is %s.", wording.Choice(q, r.Given), held)
		return false, nil
	case held != "":
		m.Say("The solution is %s.", held)
		return false, nil
	case r.Answered:
		whole = wording.SayFeedback(m, key, r.Given)
	default:
		whole = wording.SayUnanswered(m, key)
	}
	if !whole {
		m.Offer(explain...)
	}
	if r.Answered && q.Demand != nil {
		if err := r.sayPlayedOut(ctx, c, m); err != nil {
			return false, err
		}
	}
	if hasTable := q.Kind.Topic() == quiz.DP || q.Kind == quiz.Fill; hasTable {
		if ref, err := Ref(ctx, c, q.Row); err == nil {
			m.Offer(PrivateButton(Table, "Table", ref))
		}
	}
	return true, c.Embargo().Vouch(ctx, c.User, r.Question.Rows()...)
}

// sayPlayedOut plays the sender's counterexample. They chose its coins, so the embargo may hold that back.
func (r Review) sayPlayedOut(ctx context.Context, c command.Call, m *say.Message) error {
	row, err := gate.Row(ctx, c, embargo.InPrivate, embargo.Chosen(r.Given.Typed.Row())[0])
	if _, isHeld := errors.AsType[*say.Refusal](err); isHeld {
		m.Say("Its play is held back for now, as for any row of your own.")
		return nil
	} else if err == nil {
		wording.SayPlayedOut(m, r.Question.Asked().Demand, row)
	}
	return err
}
