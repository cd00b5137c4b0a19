package store

import (
	"context"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
)

// A Snapshot is the open games of a room at some version. The zero value is
// that of a room in which nobody has played.
type Snapshot struct {
	Version int64
	Games   []game.Game
}

// Refresh returns the room's current snapshot, which is known itself if that
// is still current.
func (s *Store) Refresh(ctx context.Context, room id.Room, known Snapshot) (current Snapshot, err error) {
	err = s.db.read(ctx, func(t *tx) error {
		// Read the version before the games. If a change comes in between, the next save conflicts and is
		// retried. In the other order, it would overwrite the change.
		current.Version, _ = one[int64](t, `SELECT version FROM rooms WHERE server = $1 AND channel = $2`,
			room.Server, room.Channel)
		current.Games = known.Games
		if current.Version != known.Version {
			current.Games = all[game.Game](t, `SELECT state FROM open_games WHERE server = $1 AND channel = $2`,
				room.Server, room.Channel)
		}
		return nil
	})
	return current, err
}

// SaveGame stores g and moves the room from version to the next one, or fails
// with [ErrConflict] if the room is no longer at version, or another game has taken g's place. An open game is
// filed under due; a closed one is archived with its results.
func (s *Store) SaveGame(ctx context.Context, room id.Room, version int64, g game.Game, due time.Time) error {
	results := g.Results()
	return s.write(ctx, func(t *tx) error {
		if t.Exec(`INSERT INTO rooms (server, channel, version) VALUES ($1, $2, 1)
			ON CONFLICT (server, channel) DO UPDATE SET version = rooms.version + 1 WHERE rooms.version = $3`,
			room.Server, room.Channel, version) == 0 {
			return ErrConflict
		}
		// A move changes no seat, and leaving their indexes alone keeps it quick.
		const move = `UPDATE open_games SET due = $4, state = $5 WHERE server = $1 AND channel = $2 AND id = $3`
		isMove := g.Open() && g.Turn > 1
		if isMove && t.Exec(move, room.Server, room.Channel, g.ID, deadline(due), asJSON(&g)) > 0 {
			return nil
		}
		if g.Open() && g.Place > 0 && !takePlace(t, room.Server, g) {
			return ErrConflict
		}
		r := rowOf(&room, row{"id": g.ID, "player1": g.Seats[0], "player2": g.Seats[1], "state": asJSON(&g)})
		if g.Open() {
			r["due"] = deadline(due)
			update := r.set("server", "channel", "id")
			r.exec(t, r.insert("open_games")+` ON CONFLICT (server, channel, id) DO UPDATE`+update)
			return nil
		}
		t.Exec(`DELETE FROM open_games WHERE server = $1 AND channel = $2 AND id = $3`, room.Server, room.Channel, g.ID)
		// A rematch that was turned down may be offered again, under the same id.
		r["ended"] = g.Since.UnixMilli()
		r.exec(t, r.insert("closed_games")+` ON CONFLICT (server, id) DO UPDATE`+r.set("server", "channel", "id"))
		saveResults(t, room.Server, g, results)
		return nil
	})
}

// ClosedGame returns a closed game of the room.
func (s *Store) ClosedGame(ctx context.Context, room id.Room, gameID id.Game) (game.Game, error) {
	return get[game.Game](ctx, s,
		`SELECT state FROM closed_games WHERE server = $1 AND id = $2 AND channel = $3`,
		room.Server, gameID, room.Channel)
}

// LastGame returns the latest game in the server that user won, drew or lost.
func (s *Store) LastGame(ctx context.Context, server id.Server, user id.User) (game.Game, error) {
	return get[game.Game](ctx, s,
		`SELECT g.state FROM results r JOIN closed_games g ON g.server = r.server AND g.id = r.game
		WHERE r.server = $1 AND r.person = $2 ORDER BY r.ended DESC LIMIT 1`, server, user)
}

// HasResult reports whether user has won, drawn or lost a game in the server.
func (s *Store) HasResult(ctx context.Context, server id.Server, user id.User) (bool, error) {
	return get[bool](ctx, s, `SELECT EXISTS (SELECT 1 FROM results WHERE server = $1 AND person = $2)`, server, user)
}

// CountOpenGames returns the number of open games and challenges in all servers.
func (s *Store) CountOpenGames(ctx context.Context) (int, error) {
	return get[int](ctx, s, `SELECT count(*) FROM open_games`)
}

// Results returns user's record against each opponent, the most played first.
func (s *Store) Results(ctx context.Context, server id.Server, user id.User) ([]game.Result, error) {
	return list[game.Result](ctx, s, `SELECT person, opponent, level, `+columnsOf[game.Record]("sum(%[1]s) AS %[1]s")+`
		FROM results WHERE server = $1 AND person = $2
		GROUP BY person, opponent, level ORDER BY count(*) DESC, opponent, level`, server, user)
}
