package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

const (
	batchTimeout = 15 * time.Second
	maxEarlier   = "200" // characters: nine changes of choice
)

var errAbandoned = errors.New("store: the batch of answers was abandoned")

// answerQueues implement group commit for answers. Those that arrive while a quiz's previous batch is
// being stored form the next batch, so round trips do not grow with the class.
type answerQueues struct {
	mu     sync.Mutex
	latest map[answerQueue]*answerBatch
}

type answerQueue struct {
	room id.Room
	quiz id.Quiz
}

type answerBatch struct {
	presses []*press
	sealed  bool
	done    chan struct{}
	err     error
}

type press struct {
	made     time.Time
	delivery *delivery
	read     func(*quiz.Live) (quiz.Answer, error)

	answer quiz.Answer
	err    error
}

// SaveAnswer stores one answer. It locks the quiz that [Store.Quiz] would return, and calls read to turn
// the press into an answer, so the question cannot close in between. read must not change the quiz.
// SaveAnswer returns the person's current choice, which differs from this one if they have made a later
// press.
func (s *Store) SaveAnswer(
	ctx context.Context,
	room id.Room,
	quizID id.Quiz,
	made time.Time,
	read func(*quiz.Live) (quiz.Answer, error),
) (_ quiz.Pick, err error) {
	p := &press{made: made, delivery: s.delivery, read: read}
	err = s.answers.join(answerQueue{room, quizID}, p, func(presses []*press) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), batchTimeout)
		defer cancel()
		return s.db.write(ctx, func(t *tx) error {
			condition, args := quizIn(room, quizID)
			l, found := lockQuiz(t, condition, args...)
			if !found {
				return ErrNotFound
			}
			for _, p := range presses {
				p.answer, p.err = p.read(l)
			}
			recordDeliveries(t, accepted(presses))
			saveAnswers(t, l.ID, accepted(presses))
			enrolAnswerers(t, l, accepted(presses))
			countLate(t, l, accepted(presses))
			return nil
		})
	})
	if err != nil {
		return "", err
	}
	return p.answer.Pick, p.err
}

// AwaitAnswers waits until the answers to a quiz that this process has in hand have been stored.
func (s *Store) AwaitAnswers(room id.Room, quizID id.Quiz) {
	for _, queue := range []answerQueue{{room, quizID}, {room, ""}} { // a typed answer names no quiz
		s.answers.mu.Lock()
		last := s.answers.latest[queue]
		s.answers.mu.Unlock()
		if last != nil {
			<-last.done
		}
	}
}

// join adds p to its queue's open batch, and waits for that to be saved. The
// first in a batch saves it for all.
func (qs *answerQueues) join(q answerQueue, p *press, save func([]*press) error) error {
	qs.mu.Lock()
	previous := qs.latest[q]
	if b := previous; b != nil && !b.sealed {
		b.presses = append(b.presses, p)
		qs.mu.Unlock()
		<-b.done
		return b.err
	}
	b := &answerBatch{presses: []*press{p}, done: make(chan struct{}), err: errAbandoned}
	qs.latest[q] = b
	qs.mu.Unlock()
	defer func() {
		qs.mu.Lock()
		defer qs.mu.Unlock()
		close(b.done)
		if qs.latest[q] == b {
			delete(qs.latest, q)
		}
	}()

	if previous != nil {
		<-previous.done
	}
	qs.mu.Lock()
	b.sealed = true
	qs.mu.Unlock()
	b.err = save(b.presses)
	return b.err
}

func accepted(presses []*press) []*press {
	return slices.DeleteFunc(slices.Clone(presses), func(p *press) bool { return p.err != nil })
}

// recordDeliveries refuses the presses that have been delivered before.
func recordDeliveries(t *tx, presses []*press) {
	presses = slices.DeleteFunc(presses, func(p *press) bool { return p.delivery == nil })
	if len(presses) == 0 {
		return
	}
	fresh := map[string]bool{}
	deliveries := rowsOf(presses, func(_ int, p *press) row {
		return row{"id": p.delivery.id, "expires": p.delivery.expires.UnixMilli()}
	})
	insert := deliveries.insert(t, "deliveries") + ` ON CONFLICT DO NOTHING RETURNING id`
	for _, delivered := range all[string](t, insert, deliveries) {
		fresh[delivered] = true
	}
	for _, p := range presses {
		if !fresh[p.delivery.id] {
			p.err = ErrRepeat
		}
		delete(fresh, p.delivery.id)
	}
}

// saveAnswers stores each person's latest press, and sets every press's answer to the choice that now
// stands.
func saveAnswers(t *tx, quizID id.Quiz, presses []*press) {
	if len(presses) == 0 {
		return
	}
	type answerKey struct {
		user     id.User
		question int
	}
	keyOf := func(a quiz.Answer) answerKey { return answerKey{a.User, a.Question} }
	latest := map[answerKey]*press{}
	for _, p := range presses {
		if other := latest[keyOf(p.answer)]; other == nil || !p.made.Before(other.made) {
			latest[keyOf(p.answer)] = p
		}
	}
	rows := rowsOf(slices.Collect(maps.Values(latest)), func(_ int, p *press) row {
		return rowOf(&p.answer, row{"quiz": quizID, "received": p.made.UnixMicro()})
	})
	for _, stands := range all[quiz.Answer](t, rows.insert(t, "answers")+`
		ON CONFLICT (quiz, question, person) DO UPDATE SET
			earlier = CASE WHEN excluded.received >= answers.received AND excluded.choice <> answers.choice
			AND length(answers.earlier) < `+maxEarlier+`
				THEN answers.earlier || `+t.withChoice("answers.received")+` || ',' ELSE answers.earlier END,
			choice = CASE WHEN excluded.received >= answers.received THEN excluded.choice ELSE answers.choice END,
			received = CASE WHEN excluded.received >= answers.received THEN excluded.received ELSE answers.received END
		RETURNING `+answerColumns, rows) {
		latest[keyOf(stands)].answer = stands
	}
	for _, p := range presses {
		p.answer = latest[keyOf(p.answer)].answer
	}
}

// enrolAnswerers makes members of those who answer in a graded quiz, so that its later questions turn the
// solver off for them everywhere.
func enrolAnswerers(t *tx, l *quiz.Live, presses []*press) {
	if l.Graded == "" {
		return
	}
	accounts := map[id.User]class.Account{}
	for _, p := range presses {
		accounts[p.answer.User] = class.Account{User: p.answer.User, Name: p.answer.Name}
	}
	enrolActing(t, l.Class, slices.Collect(maps.Values(accounts))...)
}

// withChoice is SQL that writes an integer column of answers, and then the choice, as two JSON strings.
func (t *tx) withChoice(column string) string {
	choice := `json_quote(answers.choice)`
	if t.IsPostgres() {
		choice = `CAST(to_json(answers.choice) AS TEXT)`
	}
	return `'"' || ` + column + ` || '",' || ` + choice
}

var answerColumns = columnsOf[quiz.Answer]("%s")

// Answers returns everyone's answers to a quiz.
func (s *Store) Answers(ctx context.Context, quizID id.Quiz) ([]quiz.Answer, error) {
	return view(ctx, s, func(t *tx) []quiz.Answer { return answersOn(t, sheets(t, quizID)) })
}

// A sheet is all of one person's answers to a quiz. Fetching sheets is several times quicker than a row for each
// answer.
type sheet struct {
	User  id.User `db:"person"`
	Name  string  `db:"name"`
	Pairs string  `db:"pairs"` // a JSON list, of questions and choices by turns
}

func sheets(t *tx, quizID id.Quiz) []sheet {
	return all[sheet](t, `SELECT person, min(name) AS name,
		'[' || string_agg(`+t.withChoice("question")+`, ',') || ']' AS pairs
		FROM answers WHERE quiz = $1 GROUP BY person`, quizID)
}

func answersOn(t *tx, sheets []sheet) (answers []quiz.Answer) {
	for _, s := range sheets {
		var pairs []string
		t.Err = cmp.Or(t.Err, json.Unmarshal([]byte(s.Pairs), &pairs))
		for pair := range slices.Chunk(pairs, 2) {
			question, _ := strconv.Atoi(pair[0])
			answers = append(
				answers,
				quiz.Answer{Question: question, User: s.User, Name: s.Name, Pick: quiz.Pick(pair[1])},
			)
		}
	}
	return answers
}

// AnswersOf returns one person's answers to a quiz.
func (s *Store) AnswersOf(ctx context.Context, quizID id.Quiz, user id.User) ([]quiz.Answer, error) {
	return list[quiz.Answer](ctx, s,
		`SELECT `+answerColumns+` FROM answers WHERE quiz = $1 AND person = $2 ORDER BY question`, quizID, user)
}

// CountVotes fills in the votes on a quiz's current question.
func (s *Store) CountVotes(ctx context.Context, l *quiz.Live) error {
	return s.db.read(ctx, func(t *tx) error {
		countVotes(t, l)
		return nil
	})
}

func countVotes(t *tx, l *quiz.Live) {
	type count struct {
		Pick  quiz.Pick `db:"choice"`
		All   int       `db:"votes"`
		Again int       `db:"again"`
	}
	l.Votes, l.VotedAgain = quiz.Votes{}, 0
	for _, c := range all[count](t, `SELECT choice, count(*) AS votes, count(CASE WHEN received > $3 THEN 1 END) AS again
		FROM answers WHERE quiz = $1 AND question = $2 GROUP BY choice`, l.ID, l.Index, l.Revoted.UnixMicro()) {
		l.Votes[c.Pick] = c.All
		l.VotedAgain += c.Again
	}
}

// A Change is an answer to a live question, with when it was last pressed.
type Change struct {
	Pick quiz.Pick
	At   time.Time
}

// Changes returns, by question, the answers that are kept of one person's, ending with the one that stands.
func (s *Store) Changes(ctx context.Context, quizID id.Quiz, user id.User) (map[int][]Change, error) {
	type trail struct {
		Question int      `db:"question"`
		Pairs    []string `db:"pairs"` // of time and choice
	}
	changes := map[int][]Change{}
	err := s.db.read(ctx, func(t *tx) error {
		for _, trail := range all[trail](t, `SELECT question, '[' || earlier || `+t.withChoice("received")+` || ']' AS pairs
			FROM answers WHERE quiz = $1 AND person = $2`, quizID, user) {
			var kept []Change
			for pair := range slices.Chunk(trail.Pairs, 2) {
				received, _ := strconv.ParseInt(pair[0], 10, 64)
				kept = append(kept, Change{quiz.Pick(pair[1]), time.UnixMicro(received).UTC()})
			}
			changes[trail.Question] = kept
		}
		return nil
	})
	return changes, err
}

// GradedChanges is Changes for the quiz whose marks are an assignment.
func (s *Store) GradedChanges(ctx context.Context, assignment id.Assignment, user id.User) (map[int][]Change, error) {
	quizID, err := get[id.Quiz](ctx, s, `SELECT coalesce(min(id), '') FROM quizzes WHERE graded = $1`,
		assignment)
	if err != nil {
		return nil, err
	}
	return s.Changes(ctx, quizID, user)
}
