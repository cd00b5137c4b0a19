package quiz

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
)

const maxMisses = 10

// A Practice is one person's run of private questions. It is stored as JSON.
type Practice struct {
	Topic    Topic     `json:"topic"`
	Level    Level     `json:"level"`
	Number   int       `json:"number"` // of the current question, from 1
	Question Question  `json:"question"`
	Asked    time.Time `json:"asked"`
	Unseen   bool      `json:"unseen,omitempty"` // the question waits behind the last one's solution
	Streak   int       `json:"streak"`
	Best     int       `json:"best"`
	// Misses are the latest wrong answers that no right one has made up for.
	Misses []Miss `json:"misses,omitempty"`
}

// A Miss is a wrong answer worth coming back to.
type Miss struct {
	Kind    Kind           `json:"kind"`
	Mistake lesson.Mistake `json:"mistake,omitempty"`
}

// tempts reports whether q has a wrong choice that comes from the same mistake, or asks for the same working.
func (m Miss) tempts(q Question) bool {
	repeatsIt := func(c Choice) bool { return !c.Right && c.Mistake == m.Mistake }
	return q.Kind == m.Kind && (q.Kind.IsWorking() || slices.ContainsFunc(q.Choices, repeatsIt))
}

// Ask moves on to a new question. While there are misses in the topic, about
// half of the questions go back to one.
func (p *Practice) Ask(rng *rand.Rand, now time.Time) {
	const maxRedraws = 30
	p.Number++
	p.Asked = now
	dealer := Dealer{Rand: rng, Level: p.Level, Unmarked: true}
	misses := slices.DeleteFunc(slices.Clone(p.Misses), func(m Miss) bool { return !p.Topic.covers(m.Kind) })
	if len(misses) == 0 || rng.IntN(2) == 0 {
		p.Question = dealer.Question(Plan(rng, p.Topic, 1)[0])
		return
	}
	miss := misses[rng.IntN(len(misses))]
	for range maxRedraws {
		p.Question = dealer.Question(miss.Kind)
		if miss.tempts(p.Question) {
			return
		}
	}
}

// Answer scores a choice for the current question.
func (p *Practice) Answer(c Choice) {
	if !c.Right {
		p.Streak = 0
		p.Misses = append(p.Misses, Miss{p.Question.Kind, c.Mistake})
		p.Misses = p.Misses[max(0, len(p.Misses)-maxMisses):]
		return
	}
	p.Streak++
	p.Best = max(p.Best, p.Streak)
	if i := slices.IndexFunc(p.Misses, func(m Miss) bool { return m.tempts(p.Question) }); i >= 0 {
		p.Misses = slices.Delete(p.Misses, i, i+1)
	}
}
