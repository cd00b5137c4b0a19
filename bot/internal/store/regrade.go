package store

import (
	"context"
	"slices"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

// GradedQuiz returns the quiz whose marks are an assignment.
func (s *Store) GradedQuiz(ctx context.Context, assignment id.Assignment) (*quiz.Live, error) {
	return find(ctx, s, func(t *tx) (*quiz.Live, bool) { return quizWhere(t, `graded = $1`, assignment) })
}

// RightAfter returns the [class.RightAfter] of each account that has a paper.
func (s *Store) RightAfter(
	ctx context.Context, assignment id.Assignment, regrades []class.Regrade,
) (map[id.User]class.Mask, error) {
	judged, err := s.judgeAll(ctx, assignment, regrades)
	right := make(map[id.User]class.Mask, len(judged))
	for user, v := range judged {
		right[user] = v.right
	}
	return right, err
}

// A verdict is what new keys make of one revision of a paper.
type verdict struct {
	revision revision
	right    class.Mask
}

func (s *Store) judgeAll(
	ctx context.Context, assignment id.Assignment, regrades []class.Regrade,
) (map[id.User]verdict, error) {
	return view(ctx, s, func(t *tx) map[id.User]verdict { return judge(t, regrades, `assignment = $1`, assignment) })
}

// judge has the database pick the answers out of each paper that meets a condition, since papers can be large.
func judge(t *tx, regrades []class.Regrade, condition string, args ...any) map[id.User]verdict {
	type answered struct {
		User     id.User                `db:"person"`
		Revision revision               `db:"revision"`
		Answers  map[int]class.Response `db:"answers"`
	}
	answers := `state->>'answers'`
	if t.IsPostgres() {
		answers = `CAST(state AS JSON)->>'answers'`
	}
	judged := map[id.User]verdict{}
	each(t, func(p answered) { judged[p.User] = verdict{p.Revision, class.RightAfter(regrades, p.Answers)} },
		`SELECT person, revision, `+answers+` AS answers FROM papers WHERE `+condition, args...)
	return judged
}

// Regrade changes how questions are marked, in an assignment and in its live quiz if it has one.
// It marks every paper again, records the event, and returns the assignment.
func (s *Store) Regrade(
	ctx context.Context, assignment id.Assignment, regrades []class.Regrade, event class.Event,
) (*class.Assignment, error) {
	judged, err := s.judgeAll(ctx, assignment, regrades)
	if err != nil {
		return nil, err
	}
	return s.regrade(ctx, assignment, regrades, judged, event)
}

// regrade is the part of [Store.Regrade] that keeps other writers waiting.
func (s *Store) regrade(
	ctx context.Context, assignment id.Assignment, regrades []class.Regrade, judged map[id.User]verdict,
	event class.Event,
) (a *class.Assignment, err error) {
	err = s.write(ctx, func(t *tx) error {
		if l, found := lockQuiz(t, `graded = $1`, assignment); found {
			for _, r := range regrades {
				r.Correct(&l.Questions[r.Index])
			}
			saveQuizQuestions(t, l)
		}
		var found bool
		a, found = lockAssignment(t, assignment, t.ForUpdate)
		if !found {
			return ErrNotFound
		}
		markAgain(t, a, regrades, judged)
		for _, r := range regrades {
			a.Apply(r)
		}
		saveSharedQuestions(t, a)
		saveAssignment(t, a)
		record(t, a.Class, event)
		return nil
	})
	return a, err
}

// markAgain stores the verdicts, after judging afresh the papers that have changed since they were reached.
func markAgain(t *tx, a *class.Assignment, regrades []class.Regrade, judged map[id.User]verdict) {
	rekeyed := a.Rekeyed(regrades)
	if rekeyed == 0 {
		return
	}
	papers := all[paperWork](t, `SELECT person, revision, `+workColumns+` FROM papers WHERE assignment = $1`, a.ID)
	stale := slices.DeleteFunc(slices.Clone(papers), func(p paperWork) bool {
		v, found := judged[p.User]
		return found && v.revision == p.Revision
	})
	fresh := judge(t, regrades, `assignment = $2 AND person IN (SELECT value->>0`+t.EachRow+`)`,
		listOf(stale, func(p paperWork) id.User { return p.User }), a.ID)
	var changed []row
	for _, p := range papers {
		v, found := fresh[p.User]
		if !found {
			v = judged[p.User]
		}
		if w := p.Rejudged(rekeyed, v.right); w.Right != p.Right {
			changed = append(changed, row{"assignment": a.ID, "person": p.User, "correct": w.Right})
		}
	}
	rowsOf(changed, asItIs).update(t, "papers", "assignment", "person")
}

// AssignmentsAsking returns those of the classes' assignments that may ask one of a set's questions, newest
// first. That includes every graded quiz that is running.
func (s *Store) AssignmentsAsking(
	ctx context.Context, classes []class.Class, set quiz.Index,
) (found []id.Assignment, err error) {
	type asking struct {
		ID      id.Assignment `db:"id"`
		Running bool          `db:"running"`
		Gists   []quiz.Gist   `db:"gists"`
	}
	err = s.db.read(ctx, func(t *tx) error {
		each(t, func(a asking) {
			if a.Running || slices.ContainsFunc(a.Gists, set.Has) {
				found = append(found, a.ID)
			}
		}, `SELECT a.id, q.id IS NOT NULL AS running, gists FROM assignments a
			LEFT JOIN shared_questions ON assignment = a.id
			LEFT JOIN quizzes q ON q.graded = a.id AND q.ended IS NULL
			WHERE class IN (SELECT value->>0`+t.EachRow+`) ORDER BY created DESC, name`,
			listOf(classes, func(c class.Class) id.Class { return c.ID }))
		return nil
	})
	return found, err
}
