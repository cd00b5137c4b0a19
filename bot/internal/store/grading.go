package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

var errUnmarked = errors.New("store: the quiz must be marked before it ends")

// A marking holds the papers of a graded quiz that is about to end. They are made outside any transaction, since
// a large class's would keep every other writer waiting.
type marking struct {
	quiz   *quiz.Live
	sheets map[id.User]sheet // from which the papers were made
	papers map[id.User]class.Submission
}

func (s *Store) mark(ctx context.Context, l *quiz.Live) (marking, error) {
	m := marking{l, map[id.User]sheet{}, map[id.User]class.Submission{}}
	answers, err := view(ctx, s, func(t *tx) []quiz.Answer {
		read := sheets(t, l.ID)
		for _, s := range read {
			m.sheets[s.User] = s
		}
		return answersOn(t, read)
	})
	for _, submission := range new(class.Assignment).Grade(l, answers) {
		m.papers[submission.User] = submission
	}
	return m, err
}

// fits reports whether the marking went by the same questions and keys as l has.
func (m marking) fits(l *quiz.Live) bool {
	return m.quiz != nil && slices.Equal(m.quiz.Scored, l.Scored) &&
		slices.EqualFunc(m.quiz.Questions, l.Questions, quiz.Question.SameKey)
}

// split returns the papers that were made from the current sheets, and the sheets that have changed since.
func (m marking) split(current []sheet) (papers []class.Submission, stale []sheet) {
	for _, s := range current {
		if paper, marked := m.papers[s.User]; m.sheets[s.User] != s {
			stale = append(stale, s)
		} else if marked {
			papers = append(papers, paper)
		}
	}
	return papers, stale
}

func grade(t *tx, l *quiz.Live, ready marking) {
	a, found := lockAssignment(t, l.Graded, t.ForUpdate)
	switch {
	case !found:
	case len(l.Scored) == 0 && len(makeUpsOf(t, a)) == 0:
		// With no assignment, nothing would lead to these when a student or the class is erased.
		t.Exec(`DELETE FROM answers WHERE quiz = $1`, l.ID)
		t.Exec(`UPDATE quizzes SET graded = '' WHERE id = $1`, l.ID)
		t.Exec(`DELETE FROM assignments WHERE id = $1`, a.ID)
	default:
		submissions, stale := ready.split(sheets(t, l.ID))
		createPapers(t, a, append(submissions, a.Grade(l, answersOn(t, stale))...)...)
		saveAssignment(t, a)
		saveSharedQuestions(t, a)
	}
}

// countLate handles presses that were made in time but stored after their question had closed. It has the
// reveal sent again, and corrects marks that are already stored.
func countLate(t *tx, l *quiz.Live, presses []*press) {
	late := map[id.User]bool{}
	revealAgain := false
	for _, p := range presses {
		if l.Counts(p.answer.Question) {
			late[p.answer.User] = true
			revealAgain = l.CountLate(p.answer.Question, time.Now()) || revealAgain
		}
	}
	switch {
	case revealAgain:
		saveQuiz(t, l)
	case len(late) > 0 && l.Over() && l.Graded != "":
		gradeAgain(t, l, late)
	}
}

// gradeAgain replaces the papers of some people in a graded quiz that is over.
func gradeAgain(t *tx, l *quiz.Live, people map[id.User]bool) {
	a, found := lockAssignment(t, l.Graded, t.ForUpdate)
	if !found {
		return
	}
	theirs := slices.DeleteFunc(sheets(t, l.ID), func(s sheet) bool { return !people[s.User] })
	t.Exec(`DELETE FROM papers WHERE assignment = $2 AND person IN (SELECT value->>0`+t.EachRow+`)`,
		listOf(theirs, func(s sheet) id.User { return s.User }), a.ID)
	createPapers(t, a, a.Grade(l, answersOn(t, theirs))...)
}
