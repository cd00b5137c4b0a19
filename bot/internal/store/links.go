package store

import (
	"context"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
)

// CountJoinAttempt counts an attempt by user to use a code. It returns how
// many there have been in the current window, and when that ends.
func (s *Store) CountJoinAttempt(
	ctx context.Context,
	server id.Server,
	user id.User,
	now time.Time,
	window time.Duration,
) (attempts int, ends time.Time, err error) {
	type tally struct {
		Attempts int       `db:"attempts"`
		Ends     time.Time `db:"expires"`
	}
	var counted tally
	err = s.write(ctx, func(t *tx) error {
		t.Exec(`DELETE FROM join_attempts WHERE server = $1 AND person = $2 AND expires <= $3`, server, user,
			now.UnixMilli())
		counted, _ = one[tally](t,
			`INSERT INTO join_attempts (server, person, attempts, expires) VALUES ($1, $2, 1, $3)
			ON CONFLICT (server, person)
				DO UPDATE SET attempts = join_attempts.attempts + 1 RETURNING attempts, expires`,
			server, user, now.Add(window).UnixMilli())
		return nil
	})
	return counted.Attempts, counted.Ends, err
}

func enrol(t *tx, classID id.Class, user id.User, name string) {
	t.Exec(`INSERT INTO members (class, person, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, classID, user, name)
}

// ByCode returns the class of the server, and the student on its current list,
// whose unused code this is.
func (s *Store) ByCode(ctx context.Context, server id.Server, code class.Code) (class.Class, class.Key, error) {
	type holder struct {
		Class class.Class
		Key   class.Key `db:"student"`
	}
	h, err := get[holder](ctx, s,
		`SELECT `+classColumns+`, r.student FROM roster r JOIN classes c ON c.id = r.class
		WHERE r.code = $1 AND c.server = $2 AND r.line IS NOT NULL`, code, server)
	return h.Class, h.Key, err
}

// UpdateLinks applies change to the links of a student on the roster, who may
// be about to get the account to. If change fails nothing is stored.
func (s *Store) UpdateLinks(
	ctx context.Context,
	classID id.Class,
	student class.Key,
	to id.User,
	change func(*class.Links) error,
) error {
	return s.write(ctx, func(t *tx) error {
		if _, found := lockClass(t, classID); !found {
			return ErrNotFound
		}
		var l class.Links
		var found bool
		l.Student, found = one[class.Student](t, selectRoster+` WHERE class = $1 AND student = $2`, classID, student)
		if !found {
			return ErrNotFound
		}
		l.Others = all[class.Student](t,
			selectRoster+` WHERE class = $1 AND student <> $2 AND (person = $3 OR former = $3)`, classID, student, to)
		l.Assignments = lockAssignments(t, classID)
		l.Work = workOf(t, classID, l.Student.User, l.Student.Former, to)
		l.Revealed = revealedTo(t, classID, to)
		if err := change(&l); err != nil {
			return err
		}
		saveLinks(t, classID, l)
		return nil
	})
}

// revealedTo returns the class's running quizzes in which user has answered a question that has closed.
func revealedTo(t *tx, classID id.Class, user id.User) (found []id.Assignment) {
	for _, l := range quizzesWhere(t, `graded IN (SELECT id FROM assignments WHERE class = $1) AND ended IS NULL`, classID) {
		answered := all[int](t, `SELECT question FROM answers WHERE quiz = $1 AND person = $2`, l.ID, user)
		if slices.ContainsFunc(answered, l.Counts) {
			found = append(found, l.Graded)
		}
	}
	return found
}

func workOf(t *tx, classID id.Class, users ...id.User) map[id.User]map[id.Assignment]class.Work {
	work := map[id.User]map[id.Assignment]class.Work{}
	for _, user := range users {
		if user == "" {
			continue
		}
		work[user] = map[id.Assignment]class.Work{}
		for _, p := range all[paperWork](t, `SELECT assignment, `+workColumns+`
			FROM papers JOIN assignments ON id = assignment WHERE class = $1 AND person = $2`, classID, user) {
			work[user][p.Assignment] = p.Work
		}
	}
	return work
}

func saveLinks(t *tx, classID id.Class, l class.Links) {
	for _, s := range append(l.Others, l.Student) {
		r := rowOf(&s, row{"class": classID})
		r.exec(t, `UPDATE roster`+r.set("class", "student")+` WHERE class = :class AND student = :student`)
	}
	for _, a := range l.Refiled {
		saveAssignment(t, a)
	}
	if l.RefiledFrom != "" {
		refileAccommodation(t, classID, l.RefiledFrom, l.Student)
	}

	for _, user := range l.Left {
		t.Exec(`DELETE FROM members WHERE class = $1 AND person = $2`, classID, user)
	}
	if l.Owned != "" {
		t.Exec(`INSERT INTO past_accounts (class, person, student) VALUES ($1, $2, $3)`, classID, l.Owned,
			l.Student.Key)
	}
	if l.Joined.User != "" {
		t.Exec(`DELETE FROM past_accounts WHERE class = $1 AND person = $2`, classID, l.Joined.User)
		enrol(t, classID, l.Joined.User, l.Joined.Name)
	}
	if l.ByCode {
		enrolActing(t, classID, l.Joined)
	}
	for _, m := range l.Moves {
		if m.Paper {
			t.Exec(`DELETE FROM papers WHERE assignment = $1 AND person = $2`, m.Assignment, m.To)
			t.Exec(`UPDATE papers SET person = $3, revision = $4 WHERE assignment = $1 AND person = $2`,
				m.Assignment, m.From, m.To, newRevision())
		}
		// The old account's name must not stay behind, where erasing that account would miss it.
		t.Exec(`UPDATE answers
			SET person = $3, name = coalesce((SELECT name FROM members WHERE class = $4 AND person = $3), '')
			WHERE person = $2 AND quiz IN (SELECT id FROM quizzes WHERE graded = $1)
			AND NOT EXISTS (SELECT 1 FROM answers own WHERE own.quiz = answers.quiz AND own.question = answers.question
			AND own.person = $3)`,
			m.Assignment, m.From, m.To, classID)
	}
	record(t, classID, l.Events...)
}
