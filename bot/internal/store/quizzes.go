package store

import (
	"context"
	"errors"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

// CreateQuiz stores a new quiz and, if it is graded, its assignment. It fails
// with [ErrConflict] if the room has a live quiz, with [ErrTooManyQuizzes], or as
// CreateAssignment does. It deletes the host's oldest casual quizzes if they are past the limits.
func (s *Store) CreateQuiz(ctx context.Context, l *quiz.Live, graded *class.Assignment) error {
	return s.save(ctx, l.Room.Server, l.Host, func(t *tx) error {
		s.lockHost(t, l.Host)
		// The new quiz must be the room's latest, whatever the clocks say.
		latest, _ := one[int64](t, `SELECT coalesce(max(started), 0) FROM quizzes WHERE server = $1
			AND channel = $2`, l.Room.Server, l.Room.Channel)
		r := rowOf(&l.Room, row{
			"id":      l.ID,
			"host":    l.Host,
			"graded":  l.Graded,
			"started": max(l.Started.UnixMilli(), latest+1),
			"state":   "",
		})
		if l.Together != nil {
			r["coins"] = asJSON(&l.Together.Game.Row)
		}
		if r.exec(t, r.insert("quizzes")+` ON CONFLICT DO NOTHING`) == 0 {
			return ErrConflict
		}
		if liveQuizzes(t, l) >= MaxLiveQuizzes {
			return ErrTooManyQuizzes
		}
		saveQuiz(t, l)
		saveQuizQuestions(t, l)
		dropOldQuizzes(t, l.Room.Server, l.Host)
		if graded != nil {
			return createAssignment(t, l.Room.Server, l.Host, graded)
		}
		return nil
	})
}

// Quiz returns a quiz of the room: the one named, or with "" the latest that is not an ended game.
func (s *Store) Quiz(ctx context.Context, room id.Room, quizID id.Quiz) (*quiz.Live, error) {
	condition, args := quizIn(room, quizID)
	return find(ctx, s, func(t *tx) (*quiz.Live, bool) { return quizWhere(t, condition, args...) })
}

func quizIn(room id.Room, quizID id.Quiz) (condition string, args []any) {
	const inRoom = `server = $1 AND channel = $2`
	if quizID == "" {
		const latest = ` AND (coins IS NULL OR ended IS NULL) ORDER BY started DESC LIMIT 1`
		return inRoom + latest, []any{room.Server, room.Channel}
	}
	return inRoom + ` AND id = $3`, []any{room.Server, room.Channel, quizID}
}

// quizzesWhere returns the quizzes that meet a condition, with their questions.
func quizzesWhere(t *tx, condition string, args ...any) (quizzes []*quiz.Live) {
	for _, l := range all[digested[*quiz.Live]](t, `SELECT state, questions FROM quizzes WHERE `+condition, args...) {
		l.State.Questions = loadQuestions(t, l.Digest, `SELECT state FROM quiz_questions WHERE quiz = $1`, l.State.ID)
		quizzes = append(quizzes, l.State)
	}
	if t.Err != nil {
		return nil
	}
	return quizzes
}

func quizWhere(t *tx, condition string, args ...any) (*quiz.Live, bool) {
	quizzes := quizzesWhere(t, condition, args...)
	if len(quizzes) == 0 {
		return nil, false
	}
	return quizzes[0], true
}

func saveQuizQuestions(t *tx, l *quiz.Live) {
	text, digest := t.encodeQuestions(l.Questions)
	t.Exec(`UPDATE quizzes SET questions = $2 WHERE id = $1`, l.ID, digest)
	t.Exec(`INSERT INTO quiz_questions (quiz, state) VALUES ($1, $2)
		ON CONFLICT (quiz) DO UPDATE SET state = $2`, l.ID, text)
}

// UpdateQuiz applies change to a quiz with everyone else locked out, answers
// included, and returns the result. If change fails nothing is stored. If it
// ends a graded quiz, the marks are stored along with it. change may be called more than once.
func (s *Store) UpdateQuiz(ctx context.Context, quizID id.Quiz, change func(*quiz.Live) error) (*quiz.Live, error) {
	var ready marking
	for {
		l, err := s.updateQuiz(ctx, quizID, change, ready)
		if !errors.Is(err, errUnmarked) {
			return l, err
		}
		if ready, err = s.mark(ctx, l); err != nil {
			return l, err
		}
	}
}

// updateQuiz fails with errUnmarked, and returns the quiz as it would be, if ready is not its marking.
func (s *Store) updateQuiz(
	ctx context.Context, quizID id.Quiz, change func(*quiz.Live) error, ready marking,
) (l *quiz.Live, err error) {
	err = s.write(ctx, func(t *tx) error {
		var found bool
		l, found = lockQuiz(t, `id = $1 AND state <> ''`, quizID)
		if !found {
			return ErrNotFound
		}
		countVotes(t, l)
		wasOver := l.Over()
		if err := change(l); err != nil {
			return err
		}
		mustGrade := l.Graded != "" && l.Over() && !wasOver
		if mustGrade && !ready.fits(l) {
			return errUnmarked
		}
		saveQuiz(t, l)
		if mustGrade {
			grade(t, l, ready)
		}
		return nil
	})
	return l, err
}

func saveQuiz(t *tx, l *quiz.Live) {
	t.Exec(`UPDATE quizzes SET host = $2, ended = $3, due = $4, state = $5 WHERE id = $1`, l.ID, l.Host,
		optional(l.Ended), deadline(l.Due), asJSON(l))
	t.Exec(`DELETE FROM guards WHERE source = $1`, l.ID)
	if !l.Answerable() {
		return
	}
	prints := l.Questions[l.Index].Fingerprints()
	if l.Graded != "" {
		prints = append(prints, quiz.AnyRow)
	}
	guard(t, l.Room.Server, l.ID, prints)
}

// The limits on one host's quizzes.
const (
	// MaxLiveQuizzes is for casual quizzes, and again for graded ones. It spans the
	// platform's servers, because anyone can make more servers.
	MaxLiveQuizzes = 10
	// keptQuizzes and keptQuizBytes are for casual quizzes that have ended, in one server.
	keptQuizzes   = 100
	keptQuizBytes = 2_000_000
)

// ErrTooManyQuizzes reports that the host is running [MaxLiveQuizzes] already.
var ErrTooManyQuizzes = errors.New("too many live quizzes")

// lockHost serializes the creation of one host's quizzes, so that the limit cannot be passed by a race.
// SQLite has only one writer anyway.
func (s *Store) lockHost(t *tx, host id.User) {
	if s.Shared() {
		t.Exec(`SELECT pg_advisory_xact_lock(hashtext(concat('coinbot hosts ', current_schema())), hashtext($1))`, host)
	}
}

// liveQuizzes counts the quizzes of l's host and kind that have a message still to send.
func liveQuizzes(t *tx, l *quiz.Live) int {
	kind := `graded = ''`
	if l.Graded != "" {
		kind = `graded <> ''`
	}
	n, _ := one[int](t, `SELECT count(*) FROM quizzes
		WHERE host = $1 AND server LIKE $2 AND due IS NOT NULL AND `+kind, l.Host, samePlatform(l.Room.Server))
	return n
}

// dropOldQuizzes deletes those of a host's ended casual quizzes that are past the
// limits. [Store.Prune] clears their answers.
func dropOldQuizzes(t *tx, server id.Server, host id.User) {
	const pastTheLimits = `SELECT id FROM (
			SELECT id, count(*) OVER newest AS quizzes, sum(octet_length(q.state)) OVER newest AS bytes
			FROM quizzes JOIN quiz_questions q ON quiz = id WHERE host = $1 AND server = $2 AND graded = '' AND due IS NULL
			WINDOW newest AS (ORDER BY ended DESC, started DESC, id)
		) AS kept WHERE quizzes > $3 OR bytes > $4 LIMIT $5`
	t.Exec(deleteQuizzes+`id IN (`+pastTheLimits+`)`, host, server, keptQuizzes, keptQuizBytes, batchRows)
	t.Exec(deletedQuestions.deletion(), batchRows)
}
