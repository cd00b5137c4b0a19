package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
)

// A Standing is a line of a table.
type Standing struct {
	game.Leaderboard
	User   id.User `db:"person"`
	Name   string  `db:"name"` // when they last scored, or last saw their own line
	Points int     `db:"points"`
}

// LastRank is where counting stops, so that it is quick however many have scored.
const LastRank = 10_000

var selectStandings = `SELECT ` + columnsOf[Standing]("%s") + ` FROM standings WHERE server = $1`

// A Rank is those on a table who are level.
type Rank struct {
	Number int // at most [LastRank]
	Points int `db:"points"`
	Count  int `db:"people"` // as far as [LastRank]
	// Named holds the first few to get there, and the asker if they are one of them.
	Named []game.Member
}

// Ranks returns the top of a table, and then asker's rank if it is further down.
func (s *Store) Ranks(
	ctx context.Context, server id.Server, table game.Leaderboard, limit int, asker id.User,
) (shown []Rank, err error) {
	const named, inTable = 3, ` FROM standings WHERE server = $1 AND daily = $2 AND week = $3`
	err = s.db.read(ctx, func(t *tx) error {
		daily := zeroOrOne(table.Daily)
		ranks := all[Rank](t, `SELECT points, count(*) AS people
			FROM (SELECT points`+inTable+` ORDER BY points DESC LIMIT $4) top GROUP BY points ORDER BY points DESC`,
			server, daily, table.Week, LastRank)
		own, isOnIt := one[Standing](t, `SELECT person, name, points`+inTable+` AND person = $4`,
			server, daily, table.Week, asker)
		self := game.Member{User: own.User, Name: own.Name}
		if isOnIt && len(ranks) > 0 && own.Points < ranks[len(ranks)-1].Points {
			ranks = append(ranks, Rank{Points: own.Points, Count: 1})
		}
		shown = nil
		ahead := 0
		for i, r := range ranks {
			r.Number, ahead = min(ahead+1, LastRank), ahead+r.Count
			if i < limit && r.Number < LastRank {
				r.Named = all[game.Member](t, `SELECT person, name`+inTable+` AND points = $4
					ORDER BY latest, person LIMIT $5`, server, daily, table.Week, r.Points, named)
			}
			if isOnIt && r.Points == own.Points && !slices.Contains(r.Named, self) {
				r.Named = append(r.Named, self)
			}
			if r.Named != nil {
				shown = append(shown, r)
			}
		}
		return nil
	})
	return shown, err
}

// RenameStandings gives all of user's lines a new name.
func (s *Store) RenameStandings(ctx context.Context, server id.Server, user id.User, name string) error {
	return s.db.write(ctx, func(t *tx) error {
		t.Exec(`UPDATE standings SET name = $3 WHERE server = $1 AND person = $2`, server, user, name)
		return nil
	})
}

// saveResults stores the results of a closed game, and credits their points.
func saveResults(t *tx, server id.Server, g game.Game, results []game.Result) {
	// Locking people in one order keeps two games between the same people from deadlocking.
	slices.SortFunc(results, func(a, b game.Result) int { return cmp.Compare(a.User, b.User) })
	for _, r := range results {
		score := g.Score(r.User, func() game.History { return history(t, server, r, g.Day) })
		result := rowOf(&r, row{
			"server": server, "game": g.ID, "ended": g.Since.UnixMilli(), "day": g.Day,
			"worth": score.Worth, "points": score.AllTime,
		})
		result.exec(t, result.insert("results"))
		line := Standing{User: r.User, Name: r.Name, Points: score.AllTime}
		line.Daily = g.Level == game.Daily
		if line.Points > 0 {
			credit(t, server, line, g.Since)
		}
		line.Week, line.Points = g.Day.Monday(), score.Weekly
		if line.Points > 0 {
			credit(t, server, line, g.Since)
		}
	}
}

// history counts a person's earlier results against the same opponent that were worth points.
func history(t *tx, server id.Server, r game.Result, day game.Day) game.History {
	h, _ := one[game.History](t, `SELECT count(*) AS all_time,
		count(CASE WHEN day BETWEEN $5 AND $5 + 6 THEN 1 END) AS this_week FROM results
		WHERE server = $1 AND person = $2 AND opponent = $3 AND level = $4 AND worth > 0`,
		server, r.User, r.Opponent, r.Level, day.Monday())
	return h
}

// credit adds to a line's points, and drops a line that has none.
func credit(t *tx, server id.Server, s Standing, at time.Time) {
	r := rowOf(&s, row{"server": server, "latest": at.UnixMilli()})
	query, args := r.bind(t, r.insert("standings")+` ON CONFLICT (server, person, daily, week) DO UPDATE SET
		points = standings.points + excluded.points,
		name = CASE WHEN excluded.latest >= standings.latest THEN excluded.name ELSE standings.name END,
		latest = CASE WHEN excluded.latest >= standings.latest THEN excluded.latest ELSE standings.latest END
		RETURNING points`)
	if total, _ := one[int](t, query, args...); total <= 0 {
		r.exec(t, `DELETE FROM standings
			WHERE server = :server AND person = :person AND daily = :daily AND week = :week`)
	}
}
