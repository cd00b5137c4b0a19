package store

import (
	"context"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/quiz"
	"github.com/coinbot/coinbot/engine"
)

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
