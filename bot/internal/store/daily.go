package store

import (
	"context"
	"errors"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/engine"
)

const (
	selectPuzzle     = `SELECT state FROM puzzles WHERE server = $1 AND day = $2`
	selectPuzzleDays = `SELECT day FROM results WHERE server = $1 AND person = $2 AND level = 'daily' AND unaided = 1
		ORDER BY day`
	insertMark = `INSERT INTO deliveries (id, expires) VALUES ($1, $2) ON CONFLICT DO NOTHING`
)

// Puzzle returns a day's puzzle.
func (s *Store) Puzzle(ctx context.Context, server id.Server, day game.Day) (game.Puzzle, error) {
	return get[game.Puzzle](ctx, s, selectPuzzle, server, day)
}

// OfferPuzzle stores p unless its day has a puzzle, and returns the one that it has now.
func (s *Store) OfferPuzzle(ctx context.Context, server id.Server, p game.Puzzle) (stored game.Puzzle, err error) {
	err = s.write(ctx, func(t *tx) error {
		t.Exec(`INSERT INTO puzzles (server, day, ends, state) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, server,
			p.Day, p.Ends.UnixMilli(), asJSON(&p))
		stored, _ = one[game.Puzzle](t, selectPuzzle, server, p.Day)
		return nil
	})
	return stored, err
}

// PuzzleDays returns, in order, the days on which user played the puzzle out.
func (s *Store) PuzzleDays(ctx context.Context, server id.Server, user id.User) ([]game.Day, error) {
	return list[game.Day](ctx, s, selectPuzzleDays, server, user)
}

const reachedPar = ` FROM results WHERE server = $1 AND level = 'daily' AND at_par = 1`

// ParDays returns, in order, the days on which anyone reached par on the puzzle. It reads one result for each.
func (s *Store) ParDays(ctx context.Context, server id.Server) ([]game.Day, error) {
	return list[game.Day](ctx, s, `WITH RECURSIVE days (reached) AS (
			SELECT min(day)`+reachedPar+`
			UNION ALL SELECT (SELECT min(day)`+reachedPar+` AND day > reached) FROM days WHERE reached IS NOT NULL
		) SELECT reached FROM days WHERE reached IS NOT NULL ORDER BY reached`, server)
}

// FirstAtPar returns the first few who reached par on a day's puzzle.
func (s *Store) FirstAtPar(ctx context.Context, server id.Server, day game.Day, limit int) ([]game.Member, error) {
	return list[game.Member](ctx, s, `SELECT person, name`+reachedPar+` AND day = $2 ORDER BY ended, person LIMIT $3`,
		server, day, limit)
}

// PuzzlesBegun counts user's attempts at puzzles, whatever became of them.
func (s *Store) PuzzlesBegun(ctx context.Context, server id.Server, user id.User) (int, error) {
	const attempts = ` WHERE player1 = $2 AND server = $1 AND id LIKE 'daily-%'`
	return get[int](ctx, s,
		`SELECT (SELECT count(*) FROM closed_games`+attempts+`) + (SELECT count(*) FROM open_games`+attempts+`)`,
		server, user)
}

// markAttempts remembers the ids of user's attempts at puzzles that have not ended, so that erasing an
// attempt does not allow another. They go in the table deliveries, which already holds ids that expire.
func markAttempts(t *tx, server id.Server, user id.User, now time.Time) {
	const longestDay = 72 * time.Hour // with a change of zone
	for _, g := range all[game.Game](t,
		`SELECT state`+openGamesOf+` UNION ALL SELECT state`+closedGamesOf+` AND ended > $3`,
		server, user, now.Add(-longestDay).UnixMilli()) {
		if g.Level == game.Daily && g.Closes().After(now) {
			t.Exec(insertMark, g.ID, g.Closes().UnixMilli())
		}
	}
}

// AttemptErased reports whether [Store.Forget] erased this attempt at a puzzle that has not ended.
func (s *Store) AttemptErased(ctx context.Context, attempt id.Game) (bool, error) {
	return get[bool](ctx, s, `SELECT EXISTS (SELECT 1 FROM deliveries WHERE id = $1)`, attempt)
}

// MarkShared records, until it expires, that the result of an attempt has been
// shared, and reports whether this is the first time. The record is kept among
// the deliveries, as in [markAttempts].
func (s *Store) MarkShared(ctx context.Context, attempt id.Game, expires time.Time) (first bool, err error) {
	err = s.write(ctx, func(t *tx) error {
		first = t.Exec(insertMark, "shared:"+string(attempt), expires.UnixMilli()) > 0
		return nil
	})
	return first, err
}

// A Stake is a row on which points can be earned: a puzzle's, or a game's.
type Stake struct {
	game.Game      // of a puzzle, only the Row, the Day and Ends
	Puzzle    bool `db:"puzzle" json:"-"`
	Played    bool `db:"played" json:"-"`
	// Shared is the row of a game that a channel is playing together. Then nothing else is set.
	Shared engine.Row `db:"coins" json:"-"`
}

// Stakes returns the server's puzzles that someone may still be playing, with whether user has a result on
// each, then user's open games anywhere on its platform, and then the games of the server's channels.
func (s *Store) Stakes(ctx context.Context, server id.Server, user id.User, now time.Time) ([]Stake, error) {
	return list[Stake](ctx, s, `SELECT state, true AS puzzle,
			EXISTS (SELECT 1 FROM results WHERE server = $1 AND level = 'daily' AND day = p.day AND person = $2) AS played,
			NULL AS coins FROM puzzles p WHERE server = $1 AND ends > $3
		UNION ALL SELECT state, false, false, NULL FROM open_games WHERE player1 = $2 AND server LIKE $4
		UNION ALL SELECT state, false, false, NULL FROM open_games WHERE player2 = $2 AND server LIKE $4
		UNION ALL SELECT '{}', false, false, coins FROM quizzes WHERE server = $1 AND ended IS NULL AND coins IS NOT NULL`,
		server, user, now.Add(-game.Grace).UnixMilli(), samePlatform(server))
}

// Schedule returns a server's schedule, which is the zero one until it is set.
func (s *Store) Schedule(ctx context.Context, server id.Server) (game.Schedule, error) {
	schedule, err := get[game.Schedule](ctx, s, `SELECT state FROM schedules WHERE server = $1`, server)
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return schedule, err
}

// UpdateSchedule changes a server's schedule under its lock, and returns the result. If its zone moves west,
// the day's puzzle lasts until that day ends there.
func (s *Store) UpdateSchedule(
	ctx context.Context,
	server id.Server,
	now time.Time,
	change func(*game.Schedule),
) (schedule game.Schedule, err error) {
	err = s.write(ctx, func(t *tx) error {
		t.Exec(`INSERT INTO schedules (server, channel, state) VALUES ($1, '', '{}') ON CONFLICT DO NOTHING`, server)
		schedule, _ = one[game.Schedule](t, `SELECT state FROM schedules WHERE server = $1`+t.ForUpdate, server)
		zone := schedule.Zone
		change(&schedule)
		t.Exec(`UPDATE schedules SET channel = $2, due = $3, state = $4 WHERE server = $1`, server, schedule.Channel,
			deadline(schedule.Due), asJSON(&schedule))
		if schedule.Zone != zone {
			today := schedule.Today(now)
			extendPuzzle(t, server, today, (today+1).At(0, schedule.Location()))
		}
		return nil
	})
	return schedule, err
}

// extendPuzzle makes a day's puzzle, if it has been dealt, last at least until ends.
func extendPuzzle(t *tx, server id.Server, day game.Day, ends time.Time) {
	if p, found := one[game.Puzzle](t, selectPuzzle+t.ForUpdate, server, day); found && p.Ends.Before(ends) {
		p.Ends = ends
		t.Exec(`UPDATE puzzles SET ends = $3, state = $4 WHERE server = $1 AND day = $2`,
			server, day, ends.UnixMilli(), asJSON(&p))
	}
}
