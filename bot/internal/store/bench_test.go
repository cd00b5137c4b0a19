package store

import (
	"errors"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// numbers begins a statement in which the table n holds each i from 1 to $1.
const numbers = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < CAST($1 AS INTEGER)) `

func execute(tb testing.TB, s *Store, statement string, args ...any) {
	tb.Helper()
	must(tb, s.write(tb.Context(), func(t *tx) error {
		t.Exec(statement, args...)
		return nil
	}))
}

func eachLocation(b *testing.B, bench func(b *testing.B, location string)) {
	b.Helper()
	b.Run("sqlite", func(b *testing.B) { bench(b, storetest.File(b)) })
	b.Run("postgres", func(b *testing.B) { bench(b, storetest.Postgres(b)) })
}

// BenchmarkStandings upgrades a store in which 50,000 people have 10^6 results, gives them all points,
// and reads a table for the last of them.
func BenchmarkStandings(b *testing.B) {
	eachLocation(b, func(b *testing.B, location string) {
		b.Helper()
		withFormat1(b, location,
			numbers+`INSERT INTO results SELECT $2, 'p' || (1000000 + i / 20), 'g' || i, 'Name', '',
			CASE i % 3 WHEN 0 THEN 'easy' ELSE '' END, i % 7 % 2, 0, 1 - i % 7 % 2, 5, 4, i FROM n`, 1_000_000,
			room.Server)
		began := time.Now()
		s := open(b, location)
		upgrade := time.Since(began)
		execute(b, s, numbers+`INSERT INTO standings SELECT $2, 'p' || (1000000 + i), 0, 0, 'Name', i, 1 + i / 500
			FROM n`, 50_000, room.Server)
		execute(b, s, `ANALYZE standings`) // as PostgreSQL does by itself, once a table has grown
		for b.Loop() {
			top, err := s.Ranks(b.Context(), room.Server, game.Leaderboard{}, 10, "p1000001")
			if err != nil || len(top) != 11 || top[10].Number != LastRank {
				b.Fatal(top, err)
			}
		}
		b.ReportMetric(upgrade.Seconds(), "s/upgrade")
	})
}

// enlarge gives the class of fill so many students, each with a paper and 10
// guarded rows in 20 more assignments, and 200 answers in its graded quiz.
func enlarge(tb testing.TB, s *Store, students int) {
	tb.Helper()
	const person, homework = `'p' || (1000000 + i)`, `(SELECT id FROM assignments WHERE name LIKE 'more%') a`
	execute(tb, s, numbers+`INSERT INTO roster (class, student, line, person) SELECT 'class', 's' || i, i, `+person+
		` FROM n`, students)
	execute(tb, s, numbers+`INSERT INTO members SELECT 'class', `+person+`, 'Name', 1 FROM n`, students)
	execute(tb, s, numbers+`INSERT INTO events SELECT 'class', i, '', '{}' FROM n`, students)
	execute(tb, s, numbers+`INSERT INTO assignments (id, class, name, created, ends, state)
		SELECT 'more' || i, 'class', 'more' || i, 0, 0, '{}' FROM n`, 20)
	execute(tb, s, numbers+`INSERT INTO papers (assignment, person, answered, correct, state) SELECT a.id, `+person+
		`, 0, 0, $2 FROM `+homework+` CROSS JOIN n`, students, "{}"+strings.Repeat(" ", 1500))
	execute(tb, s, numbers+`INSERT INTO guards SELECT $2, 'f' || i, a.id FROM n CROSS JOIN `+homework, students*10,
		room.Server)
	execute(tb, s,
		numbers+`INSERT INTO answers (quiz, question, person, name, received, choice)
			SELECT q.id, 1 + i % 200, 'p' || (1000000 + i / 200), 'Name', 0, 0 FROM quizzes q CROSS JOIN n
			WHERE q.graded <> ''`, students*200)
}

// BenchmarkDeleteClass reports the slowest of the writes that are made while a
// class of 5,000 goes. Run it with -benchtime 1x.
func BenchmarkDeleteClass(b *testing.B) {
	eachLocation(b, func(b *testing.B, location string) {
		b.Helper()
		s := open(b, location)
		fill(b, s)
		enlarge(b, s, 5000)
		b.ResetTimer()
		deleting, ctx := errgroup.WithContext(b.Context())
		deleting.Go(func() error {
			began := time.Now()
			err := s.DeleteClass(ctx, "class")
			b.ReportMetric(float64(time.Since(began).Milliseconds()), "ms/reply")
			return errors.Join(err, s.Prune(ctx, now, 0))
		})
		go deleting.Wait() //nolint:errcheck // this ends ctx; the error is read below
		var slowest time.Duration
		for version := int64(2); ctx.Err() == nil; version++ {
			began := time.Now()
			must(b, s.SaveGame(b.Context(), room, version, newGame(b), now))
			slowest = max(slowest, time.Since(began))
			time.Sleep(20 * time.Millisecond)
		}
		must(b, deleting.Wait())
		b.ReportMetric(float64(slowest.Milliseconds()), "ms/slowest-write")
	})
}
