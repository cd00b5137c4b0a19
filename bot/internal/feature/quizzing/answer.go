package quizzing

import (
	"context"
	"errors"
	"fmt"
	"time"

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

// Why a press is not an answer to a quiz.
var (
	errNotLive = errors.New("no live question is open")
	errClosed  = errors.New("the question takes no answers")
)

func (f *Feature) answerQuestion(ctx context.Context, c command.Call) (say.Reply, error) {
	var l *quiz.Live
	var a quiz.Answer
	choice, err := c.DB.SaveAnswer(ctx, c.Room, quizOption.Get(c.Args), c.Request.Received,
		func(locked *quiz.Live) (_ quiz.Answer, err error) {
			if locked.Together != nil { // a game takes only votes, so this is for homework or practice
				return a, errNotLive
			}
			l = locked
			a, err = readAnswer(c, l, f.links.Own(c.Room))
			return a, err
		})
	switch none := errors.Is(err, store.ErrNotFound); {
	case none && quizOption.In(c.Args):
		return say.Reply{}, noQuiz(c)
	case none || errors.Is(err, errNotLive):
		return answerLastShown(ctx, c, l)
	case errors.Is(err, errClosed):
		return say.Reply{}, tooLate(ctx, c, l, a.Question)
	case err != nil:
		return say.Reply{}, err
	}
	q := l.Questions[a.Question]
	if l.Counts(a.Question) {
		f.sweeper.Wake(time.Now()) // the reveal may need sending again
		return say.Private("Question %d: your answer is %v. The question has closed, but you were in time.",
			a.Question+1, say.Bold("%s", wording.Picked(q, choice))), nil
	}
	return say.Private("Question %d: your answer is %v. You can change it until the question closes.",
		a.Question+1, say.Bold("%s", wording.Picked(q, choice))), nil
}

// readAnswer decides which question an answer is for, and reads it. A button names its question. A typed
// answer is for the question that was on show when it was sent.
func readAnswer(c command.Call, l *quiz.Live, own quiz.Uptime) (quiz.Answer, error) {
	made := c.Request.Received
	onShow, wasOpen := l.OpenAt(made)
	a := quiz.Answer{Question: questionOption.Or(c.Args, onShow+1) - 1, User: c.User, Name: c.Name}
	inTime := l.Takes(a.Question, made, c.Now, own)
	unposted := onShow == l.Index && !l.Shown && l.Failures > 0
	switch {
	case !quizOption.In(c.Args) && !l.Answerable() && !inTime:
		return a, errNotLive
	case !questionOption.In(c.Args) && l.Answerable() && (!wasOpen || unposted):
		return a, say.Refuse("That came between two questions, so I didn't count it. "+
			"Answer again once you see question %d.", l.Index+1)
	case !inTime:
		return a, errClosed
	}
	var ok bool
	q, typed := l.Questions[a.Question], choiceOption.Get(c.Args)
	a.Pick, ok = answers.ReadPick(q, typed)
	if !ok {
		return a, choiceOption.Blame(answers.NoSuchChoice(q, typed))
	}
	return a, nil
}

// answerLastShown passes a typed answer to the question that its sender saw last: in homework, in
// practice, or in the channel's latest quiz l, which may be nil.
func answerLastShown(ctx context.Context, c command.Call, l *quiz.Live) (say.Reply, error) {
	const quizInMind, practiceInMind = 10 * time.Minute, time.Hour
	p, err := c.DB.Practice(ctx, c.Room.Server, c.User)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return say.Reply{}, err
	}
	shown, err := c.DB.LastShown(ctx, c.Room.Server, c.User)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return say.Reply{}, err
	}
	// An answer that is late for a quiz must not overwrite one to homework.
	var quizAsked time.Time
	if l != nil && (!l.Over() || c.Now.Sub(l.Ended) < quizInMind) {
		quizAsked = l.Asked
	}
	switch {
	case shown.At.After(quizAsked) && shown.At.After(p.Asked):
		return say.Reply{}, command.Forward(course.AnswerHomework,
			course.Question.Is(shown.Number), course.Value.Is(choiceOption.Get(c.Args)),
			course.Assignment.Is(string(shown.Assignment)), course.In(shown.Class))
	case p.Asked.After(quizAsked) && c.Now.Sub(p.Asked) < practiceInMind:
		return say.Reply{}, command.Forward(practiceVerb, letterOption.Is(choiceOption.Get(c.Args)))
	case quizAsked.IsZero():
		return say.Reply{}, say.Refuse("No question is open in this channel. For homework, start with %v.",
			say.Typed("homework open")).Offering(PracticeButton)
	case l.Over():
		return say.Reply{}, say.Refuse("Sorry, the quiz is over, so that answer doesn't count.").
			Offering(myResultButton(l))
	}
	return say.Reply{}, tooLate(ctx, c, l, questionOption.Or(c.Args, l.Index+1)-1)
}

func tooLate(ctx context.Context, c command.Call, l *quiz.Live, index int) error {
	if index > l.Index {
		return say.Refuse("Question %d hasn't been asked.", index+1)
	}
	choice, answered, err := ownChoice(ctx, c, l, index)
	if err != nil {
		return err
	}
	r := say.Refuse("Sorry, question %d had already closed, so that answer doesn't count.", index+1)
	if answered {
		r.Add(" Your earlier answer, %s, stands.", pickName(l.Questions[index], choice))
	}
	return r
}

func ownChoice(ctx context.Context, c command.Call, l *quiz.Live, index int) (_ quiz.Pick, answered bool, err error) {
	given, err := c.DB.AnswersOf(ctx, l.ID, c.User)
	for _, a := range given {
		if a.Question == index {
			return a.Pick, true, nil
		}
	}
	return "", false, err
}

// askForNumber repeats a live question in its form.
func askForNumber(ctx context.Context, c command.Call) (r say.Reply, _ error) {
	l, err := c.DB.Quiz(ctx, c.Room, quizOption.Get(c.Args))
	if index := questionOption.Get(c.Args) - 1; err == nil && index == l.Index && l.Answerable() {
		r.Form = wording.Form(fmt.Sprintf("Question %d", index+1), l.Questions[index], choiceOption.Name())
	}
	r.Say("You can type it instead: %v", say.Typed("answer NUMBER"))
	return r, nil
}

func why(ctx context.Context, c command.Call, l *quiz.Live) (r say.Reply, err error) {
	index := questionOption.Or(c.Args, 1) - 1
	if !l.Counts(index) {
		return r, say.Refuse("The answer to question %d hasn't been revealed.", index+1)
	}
	choice, answered, err := ownChoice(ctx, c, l, index)
	if err != nil {
		return r, err
	}
	q := l.Questions[index]
	r.Say("%v", say.Bold("Question %d", index+1))
	review := rows.Review{Question: embargo.InQuiz(l, index), Answered: answered}
	if answered {
		review.Given = q.Picked(choice)
	}
	review.SayQuestion(c, &r.Message)
	explain := whyVerb.Button(
		"Explanation",
		quizOption.Is(l.ID),
		questionOption.Is(index+1),
		rows.OnlyExplanation.Is(true),
	)
	if shown, err := review.SaySolution(ctx, c, &r.Message, explain); !shown || !q.OnRow() || err != nil {
		return r, err
	}
	if ref, err := rows.Ref(ctx, c, q.Subject()); err == nil {
		r.Offer(rows.PrivateButton(rows.Explain, "Explain this row", ref))
	}
	return r, nil
}
