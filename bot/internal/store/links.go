package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coinbot/coinbot/bot/internal/class"
	"github.com/coinbot/coinbot/bot/internal/id"
)

// ErrLinked reports that the account is linked to another student of the class.
var ErrLinked = errors.New("the account is linked already")

// CountJoinAttempt counts an attempt by user to use a code. It returns how
// many there have been in the current window, and when that ends.
func (s *Store) CountJoinAttempt(ctx context.Context, server id.Server, user id.User, now time.Time, window time.Duration) (attempts int, ends time.Time, err error) {
	err = s.write(ctx, func(t *tx) error {
		t.exec(`DELETE FROM join_attempts WHERE server = $1 AND person = $2 AND expires <= $3`, server, user, now.UnixMilli())
		attempts, _ = one(t, func(n *int) []any { return []any{n, (*millis)(&ends)} },
			`INSERT INTO join_attempts (server, person, attempts, expires) VALUES ($1, $2, 1, $3)
			ON CONFLICT (server, person) DO UPDATE SET attempts = join_attempts.attempts + 1 RETURNING attempts, expires`,
			server, user, now.Add(window).UnixMilli())
		return nil
	})
	return attempts, ends, err
}

// Join uses up a code of one of the server's classes, linking the account that
// the event is by to its student. The event is recorded only if that account
// brings marks that were already out, since it may be the best of several tries.
// Join fails with [ErrNotFound] or [ErrLinked].
func (s *Store) Join(ctx context.Context, server id.Server, code class.Code, event class.Event) (c class.Class, student class.Student, err error) {
	err = s.write(ctx, func(t *tx) error {
		classID, _ := one(t, column[id.Class], `SELECT c.id FROM roster r JOIN classes c ON c.id = r.class WHERE r.code = $1 AND c.server = $2`, code, server)
		c, _ = lockClass(t, classID)
		var found bool
		if student, found = one(t, studentFields, selectRoster+` WHERE class = $1 AND code = $2 AND line IS NOT NULL`, classID, code); !found {
			return ErrNotFound
		}
		if _, late := one(t, column[int], `SELECT 1 FROM papers JOIN assignments ON id = assignment
			WHERE class = $1 AND person = $2 AND answered <> 0 AND ends <= $3 LIMIT 1`, classID, event.By, event.At.UnixMilli()); late {
			event.Subject, event.What = student.Subject(), fmt.Sprintf("joined as %s (%s), with marks that were already out", student.Name, student.ID())
			record(t, classID, event)
		}
		return link(t, classID, student, event.By, event.ByName)
	})
	return c, student, err
}

func link(t *tx, classID id.Class, student class.Student, user id.User, name string) error {
	if _, taken := one(t, column[int], `SELECT 1 FROM roster WHERE class = $1 AND person = $2`, classID, user); taken {
		return ErrLinked
	}
	former, _ := one(t, column[id.User], `SELECT coalesce(former, '') FROM roster WHERE class = $1 AND student = $2`, classID, student.Key)
	// Work that a linked account has is its student's, whoever had it before.
	t.exec(`UPDATE roster SET former = NULL WHERE class = $1 AND former = $2`, classID, user)
	t.exec(`UPDATE roster SET person = $3, code = NULL, former = NULL WHERE class = $1 AND student = $2`, classID, student.Key, user)
	if former != "" && former != user {
		student.User = former
		moveWork(t, classID, student, user)
	}
	enrol(t, classID, user, name)
	return nil
}

// moveWork moves a student's work, extensions and overrides to another account.
// Work stays behind where that account has answered the same assignment itself.
func moveWork(t *tx, classID id.Class, from class.Student, to id.User) {
	for _, a := range lockAssignments(t, classID) {
		a.Detach(from)
		saveAssignment(t, a)
		const hasPaper = `EXISTS (SELECT 1 FROM papers WHERE assignment = $1 AND person = $3)`
		t.exec(`DELETE FROM papers WHERE assignment = $1 AND person = $2 AND answered = 0 AND `+hasPaper, a.ID, to, from.User)
		if t.exec(`UPDATE papers SET person = $3 WHERE assignment = $1 AND person = $2 AND NOT `+hasPaper, a.ID, from.User, to) > 0 || a.Running() {
			t.exec(`UPDATE answers SET person = $3 WHERE person = $2 AND quiz IN (SELECT id FROM quizzes WHERE graded = $1)
				AND NOT EXISTS (SELECT 1 FROM answers own WHERE own.quiz = answers.quiz AND own.question = answers.question AND own.person = $3)`,
				a.ID, from.User, to)
		}
	}
	leave(t, classID, from.User)
}

// leave ends the membership of an account that has no work in the class.
func leave(t *tx, classID id.Class, user id.User) {
	t.exec(`DELETE FROM members WHERE class = $1 AND person = $2 AND NOT EXISTS
		(SELECT 1 FROM papers JOIN assignments ON id = assignment WHERE class = $1 AND person = $2)`, classID, user)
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
	// MoveWork gives the old account's work and marks to the next that is linked.
	MoveWork bool
}

// Relink carries r out and records the event. It fails with [ErrLinked].
func (s *Store) Relink(ctx context.Context, classID id.Class, r Relink, event class.Event) error {
	return s.write(ctx, func(t *tx) error {
		lockClass(t, classID)
		lockAssignments(t, classID)
		record(t, classID, event)
		if r.MoveWork {
			t.exec(`UPDATE roster SET former = person WHERE class = $1 AND student = $2 AND person IS NOT NULL`, classID, r.Student.Key)
		}
		t.exec(`UPDATE roster SET person = NULL, code = $3 WHERE class = $1 AND student = $2`, classID, r.Student.Key, r.Code)
		leave(t, classID, r.Student.User)
		if r.To == "" {
			return nil
		}
		return link(t, classID, r.Student, r.To, r.ToName)
	})
}
