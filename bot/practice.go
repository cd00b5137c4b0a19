package bot

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/coinbot/coinbot/bot/internal/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
)

func (c *call) practice() (Reply, error) {
	p, err := c.db.Practice(c.ctx, c.room.Server, c.user)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Reply{}, err
	}
	if c.args.has("choice") && p.Number > 0 {
		return c.answerPractice(p)
	}
	topic, level := chosen(c.args, "topic", quiz.Mixed), chosen(c.args, "level", cmp.Or(p.Level, quiz.Medium))
	if p.Number > 0 && topic == p.Topic && level == p.Level {
		// The question stays until it is answered, or a streak could skip the hard ones.
		p.Asked = c.now
		return c.savePractice(Reply{}, p.Number, p)
	}
	p.Topic, p.Level = topic, level
	p.Ask(newRand(), c.now)
	return c.savePractice(Reply{}, p.Number-1, p)
}

func (c *call) answerPractice(p quiz.Practice) (Reply, error) {
	r := Reply{InPlace: c.args.has("number")}
	if c.args.number("number", p.Number) != p.Number {
		r.say("(That button was for an earlier question.)")
		r.practiceQuestion(p)
		return r, nil
	}
	q := p.Question
	choice, ok := readChoice(q, c.args["choice"])
	if !ok {
		return r, noSuchChoice(q, c.args["choice"])
	}
	r.feedback(q, q.Choices[choice])
	if q.Kind != quiz.GreedyFails && q.Kind != quiz.Cell {
		r.add(" (The row was %s.)", q.Row)
	}
	p.Answer(q.Choices[choice])
	r.say("Streak: %d. Your best: %d.", p.Streak, p.Best)
	r.gap()
	p.Ask(newRand(), c.now)
	return c.savePractice(r, p.Number-1, p)
}

// savePractice stores p as following the question numbered from, and adds its question to r.
func (c *call) savePractice(r Reply, from int, p quiz.Practice) (Reply, error) {
	err := c.db.SavePractice(c.ctx, c.room.Server, c.user, from, p)
	if errors.Is(err, store.ErrConflict) {
		return r, refuse("You had just answered that one.").offering(button("Go on", "practice topic:%s", p.Topic))
	}
	r.practiceQuestion(p)
	return r, err
}

func (m *Message) practiceQuestion(p quiz.Practice) {
	m.say("%v (%s, %s)", bold("Practice question %d", p.Number), p.Question.Kind.Topic(), p.Level)
	m.pose(p.Question)
	m.choices(p.Question, fmt.Sprintf("practice choice:%%s number:%d", p.Number))
}
