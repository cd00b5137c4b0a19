package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

var (
	workColumns = columnsOf[class.Work]("%s")
	selectPaper = `SELECT state, ` + columnsOf[class.Paper]("%s") + ` FROM papers WHERE assignment = $1 AND person = $2`
)

// A paperWork is a paper's work, with whichever of its other columns a query selects.
type paperWork struct {
	class.Work
	Assignment id.Assignment `db:"assignment"`
	User       id.User       `db:"person"`
	Revision   revision      `db:"revision"`
}

// A revision is replaced whenever a paper's answers or its owner may have changed. It is random, so that a paper
// that takes another's place does not pass for it.
type revision int32

func newRevision() revision { return revision(rand.Int32()) }

// Paper returns user's paper for an assignment.
func (s *Store) Paper(ctx context.Context, assignment id.Assignment, user id.User) (class.Paper, error) {
	return get[class.Paper](ctx, s, selectPaper, assignment, user)
}

// EachPaper visits the papers of an assignment, which may be too many to hold at once.
// It calls visit for one at a time, in no particular order. visit must not use the store.
func (s *Store) EachPaper(ctx context.Context, assignment id.Assignment, visit func(id.User, class.Paper)) error {
	// Decoding takes most of the time of a large class's results, so it overlaps with the rest.
	var decoding errgroup.Group
	decoding.SetLimit(2)
	var visiting sync.Mutex
	type undecoded struct {
		Paper class.Paper
		User  id.User `db:"person"`
		State string  `db:"state"`
	}
	decode := func(p undecoded) (err error) {
		defer func() { // a panic here would be beyond the reach of the request's own recovery
			if p := recover(); p != nil {
				err = fmt.Errorf("panic: %v", p)
			}
		}()
		if err := json.Unmarshal([]byte(p.State), &p.Paper); err != nil {
			return err
		}
		visiting.Lock()
		defer visiting.Unlock()
		visit(p.User, p.Paper)
		return nil
	}
	err := s.db.read(ctx, func(t *tx) error {
		each(t, func(p undecoded) { decoding.Go(func() error { return decode(p) }) },
			`SELECT person, state, `+columnsOf[class.Paper]("%s")+` FROM papers WHERE assignment = $1`, assignment)
		return nil
	})
	return errors.Join(err, decoding.Wait())
}

// CreatePaper stores a paper and guards its rows, unless the account has one already.
// It returns the account's paper as it then stands.
func (s *Store) CreatePaper(
	ctx context.Context,
	server id.Server,
	a *class.Assignment,
	dealt class.Submission,
) (p class.Paper, err error) {
	err = s.write(ctx, func(t *tx) error {
		if _, found := lockAssignment(t, a.ID, t.ForShare); !found {
			return ErrNotFound
		}
		if createPapers(t, a, dealt) > 0 {
			guard(t, server, a.ID, quiz.FingerprintsOf(dealt.Paper.Own))
		}
		p, _ = one[class.Paper](t, selectPaper, a.ID, dealt.User)
		return nil
	})
	return p, err
}

// createPapers returns how many of the accounts had no paper yet.
func createPapers(t *tx, a *class.Assignment, submissions ...class.Submission) (created int64) {
	members := rowsOf(submissions, func(_ int, s class.Submission) row {
		return row{"class": a.Class, "person": s.User, "name": s.Name}
	})
	members.add(t, "members", `ON CONFLICT DO NOTHING`)
	papers := rowsOf(submissions, func(_ int, s class.Submission) row {
		return rowOf(&s.Paper, row{"assignment": a.ID, "person": s.User, "state": s.Paper, "revision": newRevision()})
	})
	return papers.add(t, "papers", `ON CONFLICT DO NOTHING`)
}

// UpdatePaper applies change to user's paper and returns the result. The
// assignment that change sees cannot be closed until the paper is stored.
func (s *Store) UpdatePaper(
	ctx context.Context,
	assignment id.Assignment,
	user id.User,
	change func(*class.Assignment, *class.Paper) error,
) (p class.Paper, err error) {
	err = s.write(ctx, func(t *tx) error {
		a, found := lockAssignment(t, assignment, t.ForShare)
		if !found {
			return ErrNotFound
		}
		p, found = one[class.Paper](t, selectPaper+t.ForUpdate, assignment, user)
		if !found {
			return ErrNotFound
		}
		if err := change(a, &p); err != nil {
			return err
		}
		r := rowOf(&p, row{"assignment": assignment, "person": user, "state": asJSON(&p), "revision": newRevision()})
		r.exec(t, `UPDATE papers`+r.set("assignment", "person")+` WHERE assignment = :assignment AND person = :person`)
		return nil
	})
	return p, err
}

// Work returns what each account has done of an assignment.
func (s *Store) Work(ctx context.Context, assignment id.Assignment) (map[id.User]class.Work, error) {
	work := map[id.User]class.Work{}
	err := s.db.read(ctx, func(t *tx) error {
		each(t, func(p paperWork) { work[p.User] = p.Work },
			`SELECT person, `+workColumns+` FROM papers WHERE assignment = $1`, assignment)
		return nil
	})
	return work, err
}

// CountHandedIn returns how many papers of an assignment have been handed in.
func (s *Store) CountHandedIn(ctx context.Context, assignment id.Assignment) (int, error) {
	return get[int](ctx, s, `SELECT count(handed_in) FROM papers WHERE assignment = $1`, assignment)
}

// A Shown identifies the homework question that a student saw last, to which a typed answer goes.
type Shown struct {
	Class      id.Class      `db:"class"`
	Assignment id.Assignment `db:"assignment"`
	Number     int           `db:"showing"`
	At         time.Time     `db:"shown"`
}

// Show records what user has been shown of a paper of theirs, and that they have acted in its class.
func (s *Store) Show(ctx context.Context, user id.User, shown Shown) error {
	return s.db.write(ctx, func(t *tx) error {
		t.Exec(`UPDATE papers SET showing = $3, shown = $4 WHERE assignment = $1 AND person = $2`, shown.Assignment,
			user, shown.Number, shown.At.UnixMilli())
		t.Exec(`UPDATE members SET acted = 1 WHERE class = $1 AND person = $2 AND acted = 0`, shown.Class, user)
		return nil
	})
}

// LastShown returns the latest of all that user has been shown in a server.
func (s *Store) LastShown(ctx context.Context, server id.Server, user id.User) (Shown, error) {
	return get[Shown](ctx, s,
		`SELECT a.class, p.assignment, p.showing, p.shown FROM papers p JOIN assignments a ON a.id = p.assignment
			JOIN classes c ON c.id = a.class
		WHERE c.server = $1 AND p.person = $2 AND p.shown IS NOT NULL ORDER BY p.shown DESC LIMIT 1`, server, user)
}
