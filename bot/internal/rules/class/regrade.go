package class

import (
	"slices"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

// A Regrade says how one question is to be marked.
type Regrade struct {
	Index int
	// Question has its points and explanation and, if it is a teacher's own, its key.
	Question quiz.Question
	Granted  bool
}

// Grading returns how the question at index is marked now.
func (a *Assignment) Grading(index int) Regrade {
	return Regrade{Index: index, Question: a.Shared[index], Granted: a.Granted.Has(index)}
}

// Correct changes q, which is the question that r is about, as r says.
func (r Regrade) Correct(q *quiz.Question) {
	q.Choices, q.Explanation, q.Points = r.Question.Choices, r.Question.Explanation, r.Question.Points
}

// Apply changes the assignment as r says. A quiz that is running has its questions and their points elsewhere.
func (a *Assignment) Apply(r Regrade) {
	a.Granted = a.Granted.With(r.Index, r.Granted)
	if r.Index < len(a.Shared) {
		r.Correct(&a.Shared[r.Index])
	}
	if r.Index < a.Len() {
		worths := make([]float64, a.Len())
		for i := range worths {
			worths[i] = a.worth(i)
		}
		worths[r.Index] = r.Question.Worth()
		a.setWorths(worths)
	}
}

// Corrections returns the regrades that would give the assignment's questions the keys, explanations and
// points that they have in a set. It returns none if the set seems unrelated: if it changes no key, and has
// no more than half of the questions that teachers wrote.
func (a *Assignment) Corrections(set quiz.Index) (regrades []Regrade) {
	found, rekeyed := 0, false
	for i, old := range a.Shared {
		r := a.Grading(i)
		if a.Dealt.Has(i) {
			r.Question.Points = set.SlotPoints(old)
		} else if corrected, same := set.Corrected(old); same {
			r.Question = corrected
			found++
		}
		rekeyed = rekeyed || !r.Question.SameKey(old)
		if !r.Question.SameMarking(old) {
			regrades = append(regrades, r)
		}
	}
	if written := len(a.Shared) - a.Dealt.Len(); !rekeyed && 2*found <= written {
		return nil
	}
	return regrades
}

// RightAfter returns those of the regraded questions whose answers the new keys accept.
func RightAfter(regrades []Regrade, answers map[int]Response) (right Mask) {
	for _, r := range regrades {
		if given, answered := answers[r.Index]; answered && r.Question.IsOwn() {
			right = right.With(r.Index, r.Question.Judge(given.Value).Right)
		}
	}
	return right
}

// Rekeyed returns the questions whose keys the regrades would change.
func (a *Assignment) Rekeyed(regrades []Regrade) (rekeyed Mask) {
	for _, r := range regrades {
		if r.Index < len(a.Shared) && !r.Question.SameKey(a.Shared[r.Index]) {
			rekeyed = rekeyed.With(r.Index, true)
		}
	}
	return rekeyed
}

// Rejudged returns the work with the rekeyed questions marked as right says.
func (w Work) Rejudged(rekeyed, right Mask) Work {
	w.Right = w.Right&^rekeyed | right&rekeyed
	return w
}

// An Effect counts the students whose marks a regrade changes, and those whose overrides it leaves alone.
type Effect struct{ Gain, Lose, Overridden int }

// Effect returns what regrades of the sitting at a place would do to the students' marks. right holds each
// account's [RightAfter].
func (all Sittings) Effect(place int, regrades []Regrade, students []Student, right map[id.User]Mask) (e Effect) {
	after := slices.Clone(all)
	after[place] = all[place].regraded(regrades, right)
	for _, s := range students {
		had, has := all.earned(s).Points, after.earned(s).Points
		switch {
		case had == has:
		case all.Mark(s).Overridden:
			e.Overridden++
		case has > had:
			e.Gain++
		default:
			e.Lose++
		}
	}
	return e
}

func (s Sitting) regraded(regrades []Regrade, right map[id.User]Mask) Sitting {
	changed := Sitting{s.Outline(), make(map[id.User]Work, len(s.Work))}
	var judged Mask
	for _, r := range regrades {
		changed.Apply(r)
		judged = judged.With(r.Index, r.Question.IsOwn())
	}
	for user, w := range s.Work {
		changed.Work[user] = w.Rejudged(judged, right[user])
	}
	return changed
}
