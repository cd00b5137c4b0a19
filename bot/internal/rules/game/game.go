// Package game holds the rules of a game played in chat: challenges, turns,
// the bot's levels and what happens when somebody walks away.
//
// A [Game] is a value. Each transition returns the next one and leaves its
// receiver as it was, so nothing changes until the result has been stored.
package game

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/engine"
)

// The reasons for which a transition is refused.
var (
	ErrOver        = errors.New("the game is over")
	ErrNotStarted  = errors.New("the challenge has not been accepted")
	ErrStarted     = errors.New("the challenge has been accepted already")
	ErrNotPlaying  = errors.New("not a player of this game")
	ErrNotInvited  = errors.New("the challenge is for somebody else")
	ErrOwn         = errors.New("one cannot accept one's own challenge")
	ErrNotYourTurn = errors.New("it is the other player's turn")
	ErrYourTurn    = errors.New("one cannot claim on one's own turn")
	ErrTooSoon     = errors.New("the other player still has time")
	ErrNoUndo      = errors.New("moves against a person stand")
	ErrNoHelp      = errors.New("the daily puzzle has no hint or undo")
	ErrNoMove      = errors.New("there is no move to undo")
	ErrNoRematch   = errors.New("only a first leg between people, with a result, has a rematch")
)

// A Status says where a game stands.
type Status string

// A game is open while it is Offered or Playing; the rest say how it closed.
const (
	Offered   Status = "offered"
	Playing   Status = "playing"
	Finished  Status = "finished"
	Resigned  Status = "resigned"
	Claimed   Status = "claimed"
	Abandoned Status = "abandoned"
	Declined  Status = "declined"
	Cancelled Status = "cancelled"
	Expired   Status = "expired"
)

// Channel holds the seat in a game that a whole channel votes on. No account's id has a space.
const Channel id.User = "the channel"

// A Game is a challenge, a game in progress or a closed one. It is stored as JSON.
type Game struct {
	ID     id.Game     `json:"id"`
	Status Status      `json:"status"`
	Row    engine.Row  `json:"row"`
	Line   engine.Line `json:"line,omitempty"`
	// Seats holds the players by engine.Player. The bot's seat is empty, and
	// so is the one offered to anyone.
	Seats [2]id.User `json:"seats"`
	// Names holds the display names of those who have acted in the game.
	Names [2]string     `json:"names"`
	Level Level         `json:"level,omitempty"` // empty between people
	Host  engine.Player `json:"host,omitempty"`  // the seat of whoever started it
	Loser engine.Player `json:"loser,omitempty"` // when Resigned or Claimed
	// Turn numbers the positions. Unlike the length of Line it never goes
	// back, so a button from before an undo stays stale.
	Turn     int       `json:"turn"`
	Since    time.Time `json:"since"` // of the last change of position or status
	Reminded bool      `json:"reminded,omitempty"`
	Hinted   bool      `json:"hinted,omitempty"` // on this turn
	Hints    [2]int    `json:"hints,omitzero"`
	Undos    int       `json:"undos,omitempty"`
	FirstLeg *Leg      `json:"first_leg,omitempty"` // in a rematch
	Private  bool      `json:"private,omitempty"`   // only against the bot
	// Dealt is set if the bot chose the row.
	Dealt bool `json:"dealt,omitempty"`
	// Rankable is set if the row was dealt for this game and is hard enough to earn points: see [Deal].
	Rankable bool      `json:"rankable,omitempty"`
	Day      Day       `json:"day,omitempty"` // on which it was dealt
	Ends     time.Time `json:"ends,omitzero"` // for a puzzle: when its day ends
	// Place numbers, from 1, a person's puzzles or rankable games against the perfect bot on one day.
	Place int `json:"place,omitempty"`
	// Unplaced is set if the game would have been rankable, had the day's places not been used up.
	Unplaced bool `json:"unplaced,omitempty"`
}

// AgainstBot starts a game with user in seat. If that is the second, the bot
// has already moved.
func AgainstBot(
	gameID id.Game,
	row engine.Row,
	user id.User,
	seat engine.Player,
	level Level,
	rng *rand.Rand,
	now time.Time,
) Game {
	g := Game{ID: gameID, Status: Playing, Row: row, Level: level, Host: seat}
	g.Seats[seat] = user
	return g.play(nil, rng, now)
}

// Retry starts a game against the bot from the position after the first moves of g, with user to move.
// It counts as aided, and is private if g was.
func (g Game) Retry(gameID id.Game, user id.User, moves int, now time.Time) Game {
	seat := engine.Player(moves % 2)
	next := Game{ID: gameID, Status: Playing, Row: g.Row, Level: g.Level, Host: seat, Private: g.Private, Undos: 1}
	if !slices.Contains(Levels, g.Level) {
		next.Level = Perfect
	}
	next.Seats[seat], next.Dealt = user, g.Dealt
	return next.play(g.Line[:moves], nil, now)
}

// Position returns the state of the row.
func (g Game) Position() engine.Position { return engine.Start(g.Row).After(g.Line) }

// Open reports whether the game is still a challenge or in progress.
func (g Game) Open() bool { return g.Status == Offered || g.Status == Playing }

// Started reports whether the game got past being a challenge.
func (g Game) Started() bool {
	return !slices.Contains([]Status{Offered, Declined, Cancelled, Expired}, g.Status)
}

// Seat returns where user sits. Being invited is not yet sitting.
func (g Game) Seat(user id.User) (engine.Player, bool) {
	switch user {
	case g.Seats[g.Host]:
		return g.Host, true
	case g.Seats[g.Host.Other()]:
		return g.Host.Other(), g.Started()
	}
	return 0, false
}

// Named returns the game with name as user's, if user has or is offered a seat.
func (g Game) Named(user id.User, name string) Game {
	if seat := slices.Index(g.Seats[:], user); seat >= 0 {
		g.Names[seat] = name
	}
	return g
}

// Take makes user's move, and then any that need no person: the bot's reply,
// and the taking of the last coin.
func (g Game) Take(user id.User, end engine.End, rng *rand.Rand, now time.Time) (Game, error) {
	if _, err := g.mover(user); err != nil {
		return g, err
	}
	return g.play(append(slices.Clip(g.Line), end), rng, now), nil
}

// Undo takes back user's last move against the bot, and the bot's reply.
func (g Game) Undo(user id.User, now time.Time) (Game, error) {
	_, err := g.player(user)
	switch {
	case err != nil:
		return g, err
	case g.Level == "":
		return g, ErrNoUndo
	case g.Level == Daily:
		return g, ErrNoHelp
	case len(g.Line) < 2:
		return g, ErrNoMove
	}
	g.Undos++
	return g.play(g.Line[:len(g.Line)-2], nil, now), nil
}

// Hint counts a hint for user, once for each turn.
func (g Game) Hint(user id.User) (Game, error) {
	seat, err := g.mover(user)
	if err == nil && g.Level == Daily {
		return g, ErrNoHelp
	}
	if err == nil && !g.Hinted {
		g.Hinted = true
		g.Hints[seat]++
	}
	return g, err
}

// Resign gives the game up, or withdraws user's own challenge.
func (g Game) Resign(user id.User, now time.Time) (Game, error) {
	if g.Status == Offered && user == g.Seats[g.Host] {
		return g.close(Cancelled, now), nil
	}
	seat, err := g.player(user)
	if err != nil {
		return g, err
	}
	g.Loser = seat
	return g.close(Resigned, now), nil
}

// play moves to the position after line and plays on until a person must choose.
func (g Game) play(line engine.Line, rng *rand.Rand, now time.Time) Game {
	g.Line, g.Since, g.Reminded, g.Hinted = slices.Clip(line), now, false, false
	g.Turn++
	for p := g.Position(); !p.Over(); {
		end := engine.Left
		if p.Remaining().Len() > 1 {
			if g.Seats[p.Turn()] != "" {
				return g
			}
			end = g.Level.strategy(rng)(p)
		}
		g.Line, p = append(g.Line, end), p.Take(end)
	}
	return g.close(Finished, now)
}

func (g Game) close(status Status, now time.Time) Game {
	g.Status, g.Since = status, now
	return g
}

// player returns user's seat in a game that is being played.
func (g Game) player(user id.User) (engine.Player, error) {
	seat, seated := g.Seat(user)
	switch {
	case !g.Open():
		return 0, ErrOver
	case g.Status == Offered:
		return 0, ErrNotStarted
	case !seated:
		return 0, ErrNotPlaying
	}
	return seat, nil
}

// mover is like player, but also fails unless it is user's turn.
func (g Game) mover(user id.User) (engine.Player, error) {
	seat, err := g.player(user)
	if err == nil && seat != g.Position().Turn() {
		err = ErrNotYourTurn
	}
	return seat, err
}

// Challenge offers a game to guest, or to anyone if guest is empty.
func Challenge(gameID id.Game, row engine.Row, host id.User, seat engine.Player, guest id.User, now time.Time) Game {
	g := Game{ID: gameID, Status: Offered, Row: row, Host: seat, Since: now}
	g.Seats[seat], g.Seats[seat.Other()] = host, guest
	return g
}

// Guest returns who was challenged, or "" for anyone.
func (g Game) Guest() id.User { return g.Seats[g.Host.Other()] }

// Accept seats user and starts the game.
func (g Game) Accept(user id.User, now time.Time) (Game, error) {
	err := g.unanswered()
	switch {
	case err != nil:
		return g, err
	case user == g.Seats[g.Host]:
		return g, ErrOwn
	case g.Guest() != "" && user != g.Guest():
		return g, ErrNotInvited
	}
	g.Seats[g.Host.Other()], g.Status = user, Playing
	return g.play(nil, nil, now), nil
}

// Decline closes a challenge, for its guest or its host.
func (g Game) Decline(user id.User, now time.Time) (Game, error) {
	err := g.unanswered()
	switch {
	case err != nil:
		return g, err
	case user == g.Seats[g.Host]:
		return g.close(Cancelled, now), nil
	case user == g.Guest():
		return g.close(Declined, now), nil
	}
	return g, ErrNotInvited
}

func (g Game) unanswered() error {
	switch g.Status {
	case Offered:
		return nil
	case Playing:
		return ErrStarted
	default:
		return ErrOver
	}
}
