package quiz

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/id"
)

// An Answer is one person's latest choice for one question of a live quiz.
type Answer struct {
	Question int     `db:"question"` // an index into the quiz's questions
	User     id.User `db:"person"`
	Name     string  `db:"name"`
	Pick     Pick    `db:"choice"`
}

// Votes counts the picks made for one question.
type Votes map[Pick]int

// VotesOf sorts answers out by their question's index.
func VotesOf(answers []Answer) map[int]Votes {
	votes := map[int]Votes{}
	for _, a := range answers {
		if votes[a.Question] == nil {
			votes[a.Question] = Votes{}
		}
		votes[a.Question][a.Pick]++
	}
	return votes
}

// A Tally is how many answered, and how many of them rightly.
type Tally struct{ Answered, Right int }

// Tally adds up the votes on q.
func (v Votes) Tally(q Question) (t Tally) {
	for pick, count := range v {
		t.Answered += count
		if q.Picked(pick).Right {
			t.Right += count
		}
	}
	return t
}

// Ranked returns the picks, the commonest first, and of equally common ones the shortest.
func (v Votes) Ranked() []Pick {
	return slices.SortedFunc(maps.Keys(v), func(a, b Pick) int {
		return cmp.Or(v[b]-v[a], len(a)-len(b), cmp.Compare(a, b))
	})
}

// Misconception returns the wrong pick made most often, if any was made. Working is too varied to have one.
func (v Votes) Misconception(q Question) (Pick, bool) {
	for _, pick := range v.Ranked() {
		if !q.Kind.IsWorking() && !q.Picked(pick).Right {
			return pick, true
		}
	}
	return "", false
}

// A Score is one person's answers to the scored questions.
type Score struct {
	User   id.User
	Name   string
	Picks  map[int]Pick // by the question's index
	Points float64
}

// Earns returns the points that the score has for the question at index, which is q.
func (s Score) Earns(index int, q Question) float64 {
	pick, answered := s.Picks[index]
	switch {
	case q.Ruling == Granted:
		return q.Worth()
	case q.Ruling == Voided || !answered:
		return 0
	}
	return q.Earns(q.Picked(pick).Share())
}

// Possible returns the most points that the scored questions can earn.
func (l *Live) Possible() (points float64) {
	for _, i := range l.Scored {
		if l.Questions[i].Ruling != Voided {
			points += l.Questions[i].Worth()
		}
	}
	return RoundPoints(points)
}

// Scores returns the score of everyone who answered a scored question, highest
// first. Ties go by name, never by speed.
func (l *Live) Scores(answers []Answer) []Score {
	var scores []Score
	place := map[id.User]int{}
	for _, a := range answers {
		if !l.Counts(a.Question) {
			continue
		}
		if _, seen := place[a.User]; !seen {
			place[a.User] = len(scores)
			scores = append(scores, Score{User: a.User, Name: a.Name, Picks: make(map[int]Pick, len(l.Scored))})
		}
		scores[place[a.User]].Picks[a.Question] = a.Pick
	}
	for i, s := range scores {
		for _, index := range l.Scored {
			s.Points += s.Earns(index, l.Questions[index])
		}
		scores[i].Points = RoundPoints(s.Points)
	}
	slices.SortFunc(scores, func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), strings.Compare(a.Name, b.Name), cmp.Compare(a.User, b.User))
	})
	return scores
}

// A Weakness is a part of a quiz that went badly: a topic, or else one of a teacher's own questions.
type Weakness struct {
	Topic  Topic
	Number int // of the question, from 1
	Tally
}

// Weakest returns the part with the lowest share of right answers. It reports false if no answer was wrong.
func (l *Live) Weakest(answers []Answer) (Weakness, bool) {
	var parts []Weakness
	votes := VotesOf(answers)
	for _, i := range l.Scored {
		q := l.Questions[i]
		part := Weakness{Topic: q.Kind.Topic(), Tally: votes[i].Tally(q)}
		same := slices.IndexFunc(parts, func(w Weakness) bool { return w.Topic == part.Topic })
		if q.IsOwn() {
			part.Number, same = i+1, -1
		}
		if same < 0 {
			parts = append(parts, part)
			continue
		}
		parts[same].Answered += part.Answered
		parts[same].Right += part.Right
	}
	weakest := Weakness{Tally: Tally{Answered: 1, Right: 1}}
	for _, part := range parts {
		if part.Right*weakest.Answered < weakest.Right*part.Answered {
			weakest = part
		}
	}
	return weakest, weakest.Right < weakest.Answered
}
