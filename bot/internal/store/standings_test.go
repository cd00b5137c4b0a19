package store

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/engine"
)

// wonGame returns a ranked game in which user beats par, against opponent or level.
func wonGame(tb testing.TB, user, opponent id.User, level game.Level, at time.Time) game.Game {
	tb.Helper()
	row, err := engine.NewRow(9, 1, 2)
	must(tb, err)
	return game.Game{
		ID: id.New[id.Game](), Status: game.Finished, Row: row,
		Line: engine.Line{engine.Right, engine.Left, engine.Left}, Host: engine.Second,
		Seats: [2]id.User{opponent, user}, Names: [2]string{"", string(user) + " Silva"}, Level: level, Since: at,
		Rankable: true, Day: game.DayAt(at, time.UTC),
	}
}

func TestStandings(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		const week = 7 * 24 * time.Hour
		var version int64
		win := func(times int, user, opponent id.User, level game.Level, at time.Time) {
			for range times {
				must(t, s.SaveGame(t.Context(), room, version,
					wonGame(t, user, opponent, level, at.Add(time.Duration(version)*time.Second)), at))
				version++
			}
		}
		expect := func(table game.Leaderboard, asker id.User, want ...string) {
			t.Helper()
			lines, err := s.Ranks(t.Context(), room.Server, table, 3, asker)
			var got []string
			for _, s := range lines {
				for _, member := range s.Named {
					got = append(got, fmt.Sprint(s.Number, " ", member.User, " ", s.Points))
				}
			}
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("%+v is %q, want %q (%v)", table, got, want, err)
			}
		}
		for _, at := range []time.Time{now, now.Add(week)} {
			win(9, "easy", "", game.Random, at)
			win(9, "rival", "stooge", "", at)
			win(1, "ana", "", game.Perfect, at)
		}
		win(1, "ben", "", game.Perfect, now.Add(week))
		win(1, "ben", "", game.Daily, now.Add(week))
		thisWeek := game.Leaderboard{Week: game.DayAt(now.Add(week), time.UTC)}
		expect(thisWeek, "easy", "1 ana 5", "1 ben 5", "3 rival 4", "4 easy 1")
		expect(game.Leaderboard{}, "easy", "1 ana 10", "2 ben 5", "3 rival 4", "4 easy 1")
		expect(game.Leaderboard{Daily: true}, "easy", "1 ben 3")

		must(t, s.Forget(t.Context(), room.Server, "ben", time.Now()))
		expect(thisWeek, "ben", "1 ana 5", "2 rival 4", "3 easy 1")
		must(t, s.Prune(t.Context(), now.Add(week+time.Hour), 24*time.Hour))
		expect(game.Leaderboard{}, "easy", "1 ana 5")
		expect(game.Leaderboard{Week: thisWeek.Week - 7}, "easy")
	})
}
