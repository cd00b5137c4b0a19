package bot

import (
	"errors"
	"time"

	"github.com/coinbot/coinbot/bot/internal/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
)

func (c *call) answer() (Reply, error) {
	l, err := c.findQuiz()
	if _, none := errors.AsType[*refusal](err); !c.args.has("quiz") && (none || err == nil && l.Over()) {
		return c.answerWithoutQuiz(l)
	} else if err != nil {
		return Reply{}, err
	}

	// A button names its question. A typed answer is for the one that was on
	// show when it was sent.
	index := c.args.number("question", l.Index+1) - 1
	if !c.args.has("question") && l.Answerable() && (c.req.Received.Before(l.Asked) || !l.Shown && l.Failures > 0) {
		return Reply{}, refuse("That came between two questions, so I didn't count it. Answer again once you see question %d.", index+1)
	}
	if index != l.Index || !l.Answerable() {
		return Reply{}, c.tooLate(l, index)
	}
	q := l.Questions[index]
	choice, ok := readChoice(q, c.args["choice"])
	if !ok {
		return Reply{}, noSuchChoice(q, c.args["choice"])
	}
	choice, err = c.db.SaveAnswer(c.ctx, l.ID, quiz.Answer{Question: index, User: c.user, Name: c.name, Choice: choice}, c.req.Received)
	if errors.Is(err, store.ErrClosed) {
		return Reply{}, c.tooLate(l, index)
	} else if err != nil {
		return Reply{}, err
	}
	return private("Question %d: your answer is %v. You can change it until the question closes.",
		index+1, bold("%s: %s", letter(choice), choiceText(q, q.Choices[choice]))), nil
}

// answerWithoutQuiz gives a typed answer to the sender's practice, unless the
// channel's last quiz, which may be nil, is what they were last asked in.
func (c *call) answerWithoutQuiz(last *quiz.Live) (Reply, error) {
	p, err := c.db.Practice(c.ctx, c.room.Server, c.user)
	switch {
	case err == nil && c.now.Sub(p.Asked) < time.Hour && (last == nil || p.Asked.After(last.Ended)):
		return c.answerPractice(p)
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return Reply{}, err
	case last != nil:
		return Reply{}, refuse("Sorry, the quiz is over, so that answer doesn't count.").offering(myResultButton(last))
	}
	return Reply{}, refuse("No question is open in this channel. For homework, use %v.", typed("homework answer")).
		offering(button("Practice", "practice"))
}

func (c *call) tooLate(l *quiz.Live, index int) error {
	if index > l.Index {
		return refuse("Question %d hasn't been asked.", index+1)
	}
	choice, answered, err := c.ownChoice(l, index)
	if err != nil {
		return err
	}
	r := refuse("Sorry, question %d had already closed, so that answer doesn't count.", index+1)
	if answered {
		r.add(" Your earlier answer, %s, stands.", letter(choice))
	}
	return r
}

func (c *call) ownChoice(l *quiz.Live, index int) (choice int, answered bool, err error) {
	answers, err := c.db.AnswersOf(c.ctx, l.ID, c.user)
	for _, a := range answers {
		if a.Question == index {
			return a.Choice, true, nil
		}
	}
	return 0, false, err
}

func (c *call) why() (r Reply, err error) {
	l, err := c.findQuiz()
	if err != nil {
		return r, err
	}
	index := c.args.number("question", 1) - 1
	if !l.Counts(index) {
		return r, refuse("The answer to question %d hasn't been revealed.", index+1)
	}
	choice, answered, err := c.ownChoice(l, index)
	if err != nil {
		return r, err
	}
	q := l.Questions[index]
	r.say("%v", bold("Question %d", index+1))
	r.pose(q)
	if answered {
		r.feedback(q, q.Choices[choice])
	} else {
		r.unanswered(q)
	}
	if ref, err := c.rowForButtons(q.Subject()); err == nil {
		r.offer(button("Explain this row", "explain %s private:yes", ref))
	}
	return r, nil
}

func (m *Message) unanswered(q quiz.Question) {
	m.say("You didn't answer this one. The answer is %s.", keyText(q, false))
	m.working(q)
}
