package store

import (
	"context"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/quiz"
	"github.com/coinbot/coinbot/engine"
)

// rowsPerPerson bounds the space that one person's long rows can take.
const rowsPerPerson = 20

// SaveRow keeps a row under rowID until it expires, or until its owner has
// saved 20 newer ones.
func (s *Store) SaveRow(ctx context.Context, server id.Server, owner id.User, rowID id.Row, row engine.Row, expires time.Time) error {
	coins := row.String()
	return s.write(ctx, func(t *tx) error {
		t.exec(`DELETE FROM long_rows WHERE server = $1 AND person = $2 AND id NOT IN
			(SELECT id FROM long_rows WHERE server = $1 AND person = $2 ORDER BY expires DESC LIMIT $3)`, server, owner, rowsPerPerson-1)
		t.exec(`INSERT INTO long_rows (server, id, person, expires, coins) VALUES ($1, $2, $3, $4, $5)`,
			server, rowID, owner, expires.UnixMilli(), coins)
		return nil
	})
}

// Row returns a saved row that has not expired.
func (s *Store) Row(ctx context.Context, server id.Server, rowID id.Row, now time.Time) (row engine.Row, err error) {
	coins, err := get(ctx, s, column[[]byte], `SELECT coins FROM long_rows WHERE server = $1 AND id = $2 AND expires > $3`, server, rowID, now.UnixMilli())
	if err == nil {
		err = row.UnmarshalText(coins)
	}
	return row, err
}

// A Guard is a reason not to solve a row: it is in an open question of a
// Host's live quiz, or in a Class's assignment that has not ended.
type Guard struct {
	Host  id.User
	Class id.Class
}

// Guards returns the guards on a row or its reverse.
func (s *Store) Guards(ctx context.Context, server id.Server, row engine.Row, now time.Time) ([]Guard, error) {
	if row.Len() > quiz.MaxSetCoins {
		return nil, nil
	}
	return list(ctx, s, func(g *Guard) []any { return []any{&g.Host, &g.Class} },
		`SELECT coalesce(q.host, ''), coalesce(a.class, '') FROM guards g
		LEFT JOIN quizzes q ON q.id = g.source LEFT JOIN assignments a ON a.id = g.source
		WHERE g.server = $1 AND g.fingerprint = $2 AND (q.id IS NOT NULL OR a.ends > $3)`,
		server, quiz.Fingerprint(row), now.UnixMilli())
}

func guard[Source id.Quiz | id.Assignment](t *tx, server id.Server, source Source, questions ...quiz.Question) {
	for _, q := range questions {
		for _, row := range q.Rows() {
			t.exec(`INSERT INTO guards (server, fingerprint, source) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
				server, quiz.Fingerprint(row), source)
		}
	}
}
