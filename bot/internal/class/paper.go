package class

import (
	"math/rand/v2"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/quiz"
)

// Work is all that marking needs to know of a paper.
type Work struct {
	Answered Mask `json:"answered"`
	Right    Mask `json:"right"`
}

// A Paper is one account's copy of an assignment. It is stored as JSON.
//
// A question's index is its place in the assignment, the same for everyone;
// its number is where this student sees it, counted from 1.
type Paper struct {
	Own     []quiz.Question `json:"own,omitempty"`   // unless the questions are shared
	Order   []int           `json:"order,omitempty"` // indexes by number-1, if shuffled
	Answers map[int]int64   `json:"answers"`         // values by index
	Work    Work            `json:"work"`
}

// NewPaper deals a paper: the shared questions shuffled, or else questions of
// its own. It tries to avoid questions for which taken reports true.
func (a *Assignment) NewPaper(rng *rand.Rand, taken func(quiz.Question) bool) Paper {
	const maxRedraws = 10
	p := Paper{Answers: map[int]int64{}}
	if len(a.Shared) > 0 {
		p.Order = rng.Perm(len(a.Shared))
		return p
	}
	dealer := quiz.Dealer{Rand: rng, Level: a.Level, Varied: true}
	p.Own = dealer.Questions(a.Plan)
	for i := range p.Own {
		for tries := 0; tries < maxRedraws && taken(p.Own[i]); tries++ {
			p.Own[i] = dealer.Question(a.Plan[i])
		}
	}
	return p
}

// Index returns the index of the question with this number.
func (p Paper) Index(number int) int {
	if len(p.Order) > 0 {
		return p.Order[number-1]
	}
	return number - 1
}

// Question returns the question at index on p.
func (a *Assignment) Question(p Paper, index int) quiz.Question {
	if len(a.Shared) > 0 {
		return a.Shared[index]
	}
	return p.Own[index]
}

// Answer records a value for the question at index on p, replacing any other.
func (a *Assignment) Answer(p *Paper, index int, value int64) {
	p.Answers[index] = value
	p.Work.Answered = p.Work.Answered.With(index, true)
	p.Work.Right = p.Work.Right.With(index, a.Question(*p, index).Judge(value).Right)
}

// A Submission is a paper with the account that it belongs to.
type Submission struct {
	User  id.User
	Name  string
	Paper Paper
}

// Grade completes the assignment of a live quiz that is over: it takes the
// scored questions, and returns a paper for everyone who answered one.
func (a *Assignment) Grade(live *quiz.Live, answers []quiz.Answer) []Submission {
	a.Due, a.Shared = live.Ended, nil
	for _, i := range live.Scored {
		a.Shared = append(a.Shared, live.Questions[i])
	}
	var submissions []Submission
	for _, score := range live.Scores(answers) {
		p := Paper{Answers: map[int]int64{}}
		for index, asked := range live.Scored {
			if choice, ok := score.Choices[asked]; ok {
				a.Answer(&p, index, a.Shared[index].Choices[choice].Value)
			}
		}
		submissions = append(submissions, Submission{score.User, score.Name, p})
	}
	return submissions
}
