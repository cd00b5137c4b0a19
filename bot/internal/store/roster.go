package store

import (
	"context"
	"errors"
	"time"

	"github.com/coinbot/coinbot/bot/internal/class"
	"github.com/coinbot/coinbot/bot/internal/gradebook"
	"github.com/coinbot/coinbot/bot/internal/id"
)

// ErrLinked reports that the account is linked to another student of the class.
var ErrLinked = errors.New("the account is linked already")

const selectRoster = `SELECT state, coalesce(person, ''), coalesce(code, ''), line IS NULL FROM roster`

func studentFields(s *class.Student) []any {
	return []any{asJSON(&s.Student), &s.User, &s.Code, &s.Dropped}
}

// SaveRoster makes students the class's list. Those already there keep their
// account or code, new ones get a code, and the rest are marked as dropped.
func (s *Store) SaveRoster(ctx context.Context, classID id.Class, students []gradebook.Student, event class.Event) error {
	return s.write(ctx, func(t *tx) error {
		if _, found := lockClass(t, classID); !found {
			return ErrNotFound
		}
		t.exec(`UPDATE roster SET line = NULL WHERE class = $1`, classID)
		for line, student := range students {
			t.exec(`INSERT INTO roster (class, student, line, code, state) VALUES ($1, $2, $3, $4, $5)
				ON CONFLICT (class, student) DO UPDATE SET line = $3, state = $5`,
				classID, student.Key, line, class.NewCode(), asJSON(&student))
		}
		record(t, classID, event)
		return nil
	})
}

// Students returns the roster in its own order, then the dropped students, and
// then the members whose accounts are on no line of it.
func (s *Store) Students(ctx context.Context, classID id.Class) (students []class.Student, err error) {
	err = s.db.read(ctx, func(t *tx) error {
		students = all(t, studentFields, selectRoster+` WHERE class = $1 ORDER BY line IS NULL, line, student`, classID)
		students = append(students, all(t, func(s *class.Student) []any { return []any{&s.User, &s.Name} },
			`SELECT person, name FROM members m WHERE class = $1
			AND NOT EXISTS (SELECT 1 FROM roster r WHERE r.class = m.class AND r.person = m.person) ORDER BY name, person`, classID)...)
		return nil
	})
	return students, err
}

// Student returns user as a student of the class, on its roster or not. The
// name is empty if the class knows nothing of the account.
func (s *Store) Student(ctx context.Context, classID id.Class, user id.User) (class.Student, error) {
	student, err := get(ctx, s, studentFields, selectRoster+` WHERE class = $1 AND person = $2`, classID, user)
	if errors.Is(err, ErrNotFound) {
		student.User = user
		student.Name, err = get(ctx, s, column[string], `SELECT name FROM members WHERE class = $1 AND person = $2`, classID, user)
	}
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return student, err
}

// CountJoinAttempt counts an attempt by user to use a code. It returns how
// many there have been in the current window, and when that ends.
func (s *Store) CountJoinAttempt(ctx context.Context, server id.Server, user id.User, now time.Time, window time.Duration) (attempts int, ends time.Time, err error) {
	err = s.write(ctx, func(t *tx) error {
		t.exec(`DELETE FROM join_attempts WHERE server = $1 AND person = $2 AND expires <= $3`, server, user, now.UnixMilli())
		expires, _ := one(t, func(expires *int64) []any { return []any{&attempts, expires} },
			`INSERT INTO join_attempts (server, person, attempts, expires) VALUES ($1, $2, 1, $3)
			ON CONFLICT (server, person) DO UPDATE SET attempts = join_attempts.attempts + 1 RETURNING attempts, expires`,
			server, user, now.Add(window).UnixMilli())
		ends = time.UnixMilli(expires)
		return nil
	})
	return attempts, ends, err
}

// Join uses up a code of one of the server's classes, linking user to its
// student. It fails with [ErrNotFound] or [ErrLinked].
func (s *Store) Join(ctx context.Context, server id.Server, code class.Code, user id.User, name string) (c class.Class, student class.Student, err error) {
	err = s.write(ctx, func(t *tx) error {
		classID, _ := one(t, column[id.Class], `SELECT c.id FROM roster r JOIN classes c ON c.id = r.class WHERE r.code = $1 AND c.server = $2`, code, server)
		c, _ = lockClass(t, classID)
		var found bool
		if student, found = one(t, studentFields, selectRoster+` WHERE class = $1 AND code = $2 AND line IS NOT NULL`, classID, code); !found {
			return ErrNotFound
		}
		return link(t, classID, student, user, name)
	})
	return c, student, err
}

func link(t *tx, classID id.Class, student class.Student, user id.User, name string) error {
	if _, taken := one(t, column[int], `SELECT 1 FROM roster WHERE class = $1 AND person = $2`, classID, user); taken {
		return ErrLinked
	}
	t.exec(`UPDATE roster SET person = $3, code = NULL WHERE class = $1 AND student = $2`, classID, student.Key, user)
	enrol(t, classID, user, name)
	return nil
}

func enrol(t *tx, classID id.Class, user id.User, name string) {
	t.exec(`INSERT INTO members (class, person, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, classID, user, name)
}

// A Relink takes a student on the roster off their account.
type Relink struct {
	Student class.Student
	// To is the new account. Without one, the student gets Code to join with.
	To     id.User
	ToName string
	Code   class.Code
	// MoveWork gives the new account the old one's work and marks, except where it has
	// answered that assignment itself.
	MoveWork bool
}

// Relink carries r out and records the event. It fails with [ErrLinked].
func (s *Store) Relink(ctx context.Context, classID id.Class, r Relink, event class.Event) error {
	const ofClass = ` assignment IN (SELECT id FROM assignments WHERE class = $1) AND person = $2`
	return s.write(ctx, func(t *tx) error {
		lockClass(t, classID)
		record(t, classID, event)
		t.exec(`UPDATE roster SET person = NULL, code = $3 WHERE class = $1 AND student = $2`, classID, r.Student.Key, r.Code)
		if r.MoveWork {
			t.exec(`DELETE FROM papers WHERE`+ofClass+` AND answered = 0 AND assignment IN (SELECT assignment FROM papers WHERE person = $3)`,
				classID, r.To, r.Student.User)
			t.exec(`UPDATE papers SET person = $3 WHERE`+ofClass+` AND assignment NOT IN (SELECT assignment FROM papers WHERE person = $3)`,
				classID, r.Student.User, r.To)
			for _, a := range lockAssignments(t, classID) {
				a.Detach(r.Student)
				saveAssignment(t, a)
				t.exec(`UPDATE answers SET person = $3 WHERE person = $2 AND quiz IN (SELECT id FROM quizzes WHERE graded = $1)
					AND NOT EXISTS (SELECT 1 FROM answers own WHERE own.quiz = answers.quiz AND own.question = answers.question AND own.person = $3)`,
					a.ID, r.Student.User, r.To)
			}
		}
		t.exec(`DELETE FROM members WHERE class = $1 AND person = $2 AND NOT EXISTS (SELECT 1 FROM papers WHERE`+ofClass+`)`, classID, r.Student.User)
		if r.To == "" {
			return nil
		}
		return link(t, classID, r.Student, r.To, r.ToName)
	})
}

// RemoveStudent deletes all that a class holds about a student, and records the event.
func (s *Store) RemoveStudent(ctx context.Context, classID id.Class, student class.Student, event class.Event) error {
	return s.write(ctx, func(t *tx) error {
		lockClass(t, classID)
		for _, a := range lockAssignments(t, classID) {
			a.Erase(student)
			saveAssignment(t, a)
			t.exec(`DELETE FROM papers WHERE assignment = $1 AND person = $2`, a.ID, student.User)
			t.exec(`DELETE FROM answers WHERE person = $2 AND quiz IN (SELECT id FROM quizzes WHERE graded = $1)`, a.ID, student.User)
		}
		for _, subject := range student.Subjects() {
			t.exec(`DELETE FROM events WHERE class = $1 AND subject = $2`, classID, subject)
		}
		t.exec(`DELETE FROM roster WHERE class = $1 AND student = $2`, classID, student.Key)
		t.exec(`DELETE FROM members WHERE class = $1 AND person = $2`, classID, student.User)
		record(t, classID, event)
		return nil
	})
}
