package game

import (
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
)

// Patience is how long a game waits. Each period counts from the challenge or
// from the last move.
type Patience struct {
	Challenge, Remind, Claim, Abandon time.Duration
}

// Due returns when an open game next needs [Game.Lapse].
func (g Game) Due(p Patience) time.Time {
	switch {
	case g.Status == Offered:
		return g.Since.Add(p.Challenge)
	case g.Level == "" && !g.Reminded:
		return g.Since.Add(min(p.Remind, p.Abandon))
	}
	return g.Since.Add(p.Abandon)
}

// Lapse applies the time that has passed: it expires a challenge, closes an
// abandoned game, or marks the player to move as reminded.
func (g Game) Lapse(p Patience, now time.Time) Game {
	switch {
	case !g.Open() || now.Before(g.Due(p)):
		return g
	case g.Status == Offered:
		return g.close(Expired, now)
	case !now.Before(g.Since.Add(p.Abandon)):
		return g.close(Abandoned, now)
	}
	g.Reminded = true
	return g
}

// ClaimFrom returns when the waiting player may claim the win. It depends on
// the clock alone, because a reminder cannot be delivered everywhere.
func (g Game) ClaimFrom(p Patience) time.Time { return g.Since.Add(p.Claim) }

// Claim gives user the win over an opponent who has not moved in time.
func (g Game) Claim(user id.User, p Patience, now time.Time) (Game, error) {
	seat, err := g.player(user)
	switch {
	case err != nil:
		return g, err
	case seat == g.Position().Turn():
		return g, ErrYourTurn
	case now.Before(g.ClaimFrom(p)):
		return g, ErrTooSoon
	}
	g.Loser = seat.Other()
	return g.close(Claimed, now), nil
}
