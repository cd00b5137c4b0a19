package quizzing

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/input/answers"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

func practise(ctx context.Context, c command.Call) (say.Reply, error) {
	if rows.Judge.In(c.Args) {
		return say.Reply{}, command.Forward(rows.Batch, rows.Judge.Is(rows.Judge.Get(c.Args)))
	}
	p, err := c.DB.Practice(ctx, c.Room.Server, c.User)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return say.Reply{}, err
	}
	if letterOption.In(c.Args) && p.Number > 0 && !p.Unseen {
		return answerPractice(ctx, c, p, letterOption.Get(c.Args))
	}
	topic, level := course.Topic.Or(c.Args, quiz.Mixed), course.Level.Or(c.Args, cmp.Or(p.Level, quiz.Medium))
	r := say.Reply{InPlace: numberOption.In(c.Args)}
	if goesOn := letterOption.In(c.Args) || numberOption.In(c.Args); goesOn {
		topic = cmp.Or(p.Topic, topic)
	}
	if letterOption.In(c.Args) && p.Unseen {
		r.Say("(You had answered that one. Here is the next.)")
	}
	from := p.Number
	// The question stays until it is answered, or a streak could skip the hard ones.
	if p.Number == 0 || topic != p.Topic || level != p.Level {
		p.Topic, p.Level = topic, level
		p.Ask(command.NewRand(), c.Now)
	}
	p.Asked, p.Unseen = c.Now, false
	sayPracticeQuestion(&r.Message, p)
	return r, savePractice(ctx, c, from, p)
}

// askForWorking repeats the question of practice in its form.
func askForWorking(ctx context.Context, c command.Call) (r say.Reply, _ error) {
	p, err := c.DB.Practice(ctx, c.Room.Server, c.User)
	if err == nil && p.Number == numberOption.Get(c.Args) {
		r.Form = wording.Form(fmt.Sprint("Practice question ", p.Number), p.Question, choiceOption.Name())
	}
	r.Say("You can type it instead: %v", say.Typed("answer NUMBERS"))
	return r, nil
}

func answerPractice(ctx context.Context, c command.Call, p quiz.Practice, typed string) (say.Reply, error) {
	r := say.Reply{InPlace: numberOption.In(c.Args)}
	if numberOption.Or(c.Args, p.Number) != p.Number {
		r.Say("(That button was for an earlier question.)")
		sayPracticeQuestion(&r.Message, p)
		return r, nil
	}
	q := p.Question
	choice, ok := answers.ReadPick(q, typed)
	if !ok {
		return r, letterOption.Blame(answers.NoSuchChoice(q, typed))
	}
	review := rows.Review{Question: embargo.InPractice(p), Given: q.Picked(choice), Answered: true}
	shown, err := review.SaySolution(ctx, c, &r.Message)
	if err != nil {
		return r, err
	}
	if q.OnRow() && q.Kind != quiz.GreedyFails {
		r.Say("(The row was %s.)", q.Row)
	}
	if shown { // or the streak would give it away
		p.Answer(q.Picked(choice))
		r.Say("Streak: %d. Your best: %d.", p.Streak, p.Best)
	}
	p.Ask(command.NewRand(), c.Now)
	p.Unseen = true
	r.OfferFirst(say.Primary(practiceVerb.Button("Next question", numberOption.Is(p.Number))))
	return r, savePractice(ctx, c, p.Number-1, p)
}

// savePractice stores p, provided that the stored question is still number from.
func savePractice(ctx context.Context, c command.Call, from int, p quiz.Practice) error {
	err := c.DB.SavePractice(ctx, c.Room.Server, c.User, from, p)
	if errors.Is(err, store.ErrConflict) {
		return say.Refuse("You had just answered that one.").
			Offering(practiceVerb.Button("Go on", course.Topic.Is(p.Topic)))
	}
	return err
}

func sayPracticeQuestion(m *say.Message, p quiz.Practice) {
	m.Say("%v (%s, %s)", say.Bold("Practice question %d", p.Number), p.Question.Kind.Topic(), p.Level)
	wording.SayQuestion(m, p.Question)
	if p.Question.Kind.IsTyped() {
		m.Offer(say.Primary(workingVerb.FormButton("Answer", numberOption.Is(p.Number))))
		m.Aside("Press Answer, or type %v", wording.ToType(p.Question))
		return
	}
	wording.SayChoices(m, p.Question, func(label, letter string) chat.Button {
		return practiceVerb.Button(label, letterOption.Is(letter), numberOption.Is(p.Number))
	})
}
