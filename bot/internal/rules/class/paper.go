package class

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

// Work is all that marking needs to know of a paper.
type Work struct {
	Answered Mask `db:"answered"`
	Right    Mask `db:"correct"`
	// Partial holds, by index, the share that each answer earns which is partly right.
	Partial map[int]float64 `db:"partial,null"`
}

// A Paper is one account's copy of an assignment. It is stored as JSON.
//
// A question's index is its place in the assignment, the same for everyone;
// its number is where this student sees it, counted from 1.
type Paper struct {
	// Own holds the questions dealt for this paper, by index. A shared question's place is blank.
	Own     []quiz.Question    `json:"own,omitempty"`
	Order   []int              `json:"order,omitempty"`   // indexes by number-1, if shuffled
	Answers map[int]Response   `json:"answers"`           // by index
	Earlier map[int][]Response `json:"earlier,omitempty"` // answers since changed, by index, oldest first
	Work    Work               `json:"-"`                 // stored in columns, so that a regrade need not rewrite the paper

	// HandedIn is when its answers were made final, or zero. It is stored in a column.
	HandedIn time.Time `db:"handed_in" json:"-"`
}

// A Response is a student's answer to one question.
type Response struct {
	Value    quiz.Entry `json:"value"`
	Received time.Time  `json:"received,omitzero"`
	Repeated time.Time  `json:"repeated,omitzero"` // when it was last given again, unchanged
	Changes  int        `json:"changes,omitempty"` // of answer, that led to this one
}

// maxEarlier bounds the changed answers kept for a question: the first, and the latest.
const maxEarlier = 9

// NewPaper deals a paper. It tries to avoid questions for which taken reports true.
func (a *Assignment) NewPaper(rng *rand.Rand, taken func(quiz.Question) bool) Paper {
	const maxRedraws = 10
	p := Paper{Answers: map[int]Response{}}
	if !a.InOrder && !a.Live {
		p.Order = rng.Perm(len(a.Shared))
	}
	if a.Dealt == 0 {
		return p
	}
	slots := make([]quiz.Question, len(a.Shared))
	for i, q := range a.Shared {
		if q.IsSlot() {
			slots[i] = q
		} else if a.Dealt.Has(i) && !a.Lab {
			slots[i] = quiz.Question{Kind: q.Kind, Points: q.Points}
		}
	}
	dealer := quiz.Dealer{Rand: rng, Level: cmp.Or(a.Level, quiz.Medium), Varied: true}
	p.Own = dealer.FillAll(slots)
	for i, slot := range slots {
		for tries := 0; tries < maxRedraws && p.isDealt(i) && taken(p.Own[i]); tries++ {
			p.Own[i] = dealer.Fill(slot)
		}
	}
	return p
}

// isDealt reports whether the question at index was dealt for this paper alone.
func (p Paper) isDealt(index int) bool { return index < len(p.Own) && p.Own[index].Kind != "" }

// FinalAt reports whether the paper had been handed in by then.
func (p Paper) FinalAt(moment time.Time) bool {
	return !p.HandedIn.IsZero() && !moment.Before(p.HandedIn)
}

// Index returns the index of the question with this number.
func (p Paper) Index(number int) int {
	if len(p.Order) > 0 {
		return p.Order[number-1]
	}
	return number - 1
}

// Question returns the question at index on p.
func (a *Assignment) Question(p Paper, index int) (q quiz.Question) {
	if p.isDealt(index) {
		q = p.Own[index]
	} else {
		q = a.Shared[index]
	}
	if worth := a.worth(index); worth != q.Worth() { // a regrade does not rewrite papers
		q.Points = &worth
	}
	q.Ruling = a.Ruling(index)
	return q
}

// Answer records r for the question at index on p, unless one that was received later has overtaken it.
// In a lab every answer is a try, and all are kept.
func (a *Assignment) Answer(p *Paper, index int, r Response) {
	switch last, answered := p.Answers[index]; {
	case !answered:
	case a.Lab:
		r.Changes = last.Changes + 1
		p.keep(index, last, diagnosis.MaxTries)
	case r.Received.Before(last.Received) || r.Received.Before(last.Repeated):
		return
	case r.Value == last.Value:
		last.Repeated = r.Received
		r = last
	default:
		r.Changes = last.Changes + 1
		p.keep(index, last, maxEarlier)
	}
	p.Answers[index] = r
	given, _ := a.Given(*p, index)
	p.Work.note(index, given)
}

func (w *Work) note(index int, given quiz.Choice) {
	w.Answered = w.Answered.With(index, true)
	w.Right = w.Right.With(index, given.Right)
	delete(w.Partial, index)
	if given.Part > 0 {
		if w.Partial == nil {
			w.Partial = map[int]float64{}
		}
		w.Partial[index] = given.Part
	}
}

func (p *Paper) keep(index int, changed Response, most int) {
	if p.Earlier == nil {
		p.Earlier = map[int][]Response{}
	}
	p.Earlier[index] = append(p.Earlier[index], changed)
	if len(p.Earlier[index]) > most {
		p.Earlier[index] = slices.Delete(p.Earlier[index], 1, 2)
	}
}

// History returns the answers kept for the question at index, ending with the latest.
func (p Paper) History(index int) []Response {
	if last, answered := p.Answers[index]; answered {
		return append(slices.Clip(p.Earlier[index]), last)
	}
	return nil
}

// Given returns the answer that counts for the question at index on p, if there is one: the latest, or in
// a lab the best.
func (a *Assignment) Given(p Paper, index int) (quiz.Choice, bool) {
	r, answered := p.Answers[index]
	if !answered {
		return quiz.Choice{}, false
	}
	q := a.Question(p, index)
	given := q.Judge(r.Value)
	if a.Lab {
		for _, earlier := range p.Earlier[index] {
			if try := q.Judge(earlier.Value); try.Share() > given.Share() {
				given = try
			}
		}
	}
	return given, true
}

// Tries returns how many answers a lab's paper has had.
func (p Paper) Tries() int { return len(p.History(0)) }

// Unanswered returns the numbers of the questions on p that count and have no answer.
func (a *Assignment) Unanswered(p Paper) (numbers []int) {
	for number := 1; number <= a.Len(); number++ {
		if index := p.Index(number); !p.Work.Answered.Has(index) && !a.Voided.Has(index) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// A Submission is a paper with the account that it belongs to.
type Submission struct {
	User  id.User
	Name  string
	Paper Paper
}

// Grade completes the assignment of a live quiz that is over,
// and returns a paper for everyone who answered a scored question. Questions keep
// their numbers, so a skipped one is there as voided.
func (a *Assignment) Grade(live *quiz.Live, answers []quiz.Answer) []Submission {
	a.Due = live.Ended
	last := slices.Max(append([]int{0}, live.Scored...))
	a.Share(live.Questions[:last+1])
	a.Dealt &= 1<<len(a.Shared) - 1
	for i := range a.Shared {
		if !live.Counts(i) {
			a.Voided = a.Voided.With(i, true)
		}
	}
	scores := live.Scores(answers)
	submissions, papers := make([]Submission, len(scores)), map[id.User]*Paper{}
	for i, score := range scores {
		submissions[i] = Submission{score.User, score.Name, Paper{Answers: make(map[int]Response, len(a.Shared))}}
		papers[score.User] = &submissions[i].Paper
	}
	for _, answer := range answers {
		if p := papers[answer.User]; p != nil && answer.Question < len(a.Shared) {
			a.Answer(p, answer.Question, Response{Value: a.Shared[answer.Question].Picked(answer.Pick).Entry()})
		}
	}
	return submissions
}
