package quiz

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/engine"
)

// A Together is a game in which a channel is player 1. It is played as a [Live], with a question for each
// vote. A vote has no reveal: when it closes, the same message becomes the next board.
type Together struct {
	Game   game.Game `json:"game"`
	Splits []Split   `json:"splits,omitempty"` // of each vote that has closed
	Waited bool      `json:"waited,omitempty"` // nobody voted, and the move has been given its time again
	Seed   uint64    `json:"seed"`             // settles ties, and the moves of a bot that plays at random
}

// A Split counts the votes for each [engine.End].
type Split [2]int

// GamePrefix and a quiz's id make up the id of its game.
const GamePrefix = "together-"

// Play makes the quiz a channel's game on g's row, against g's level.
func (l *Live) Play(g game.Game, rng *rand.Rand) {
	shared := game.AgainstBot(GamePrefix+id.Game(l.ID), g.Row, game.Channel, engine.First, g.Level, rng, g.Since)
	shared.Dealt = g.Dealt
	l.Together = &Together{Game: shared, Seed: rng.Uint64()}
	ends := []Choice{{Value: int64(engine.Left), Text: "left"}, {Value: int64(engine.Right), Text: "right"}}
	vote := Question{Kind: Vote, Prompt: "Which end should the channel take?", Choices: ends}
	l.Questions = slices.Repeat([]Question{vote}, g.Row.Len()/2)
}

// VoteFor returns the pick that stands for an end.
func VoteFor(end engine.End) Pick { return PickOf(int(end)) }

// closeVote takes the majority's coin, and makes the next board pending. With no votes it waits once.
func (l *Live) closeVote(now time.Time) {
	t := l.Together
	split := Split{l.Votes[VoteFor(engine.Left)], l.Votes[VoteFor(engine.Right)]}
	if l.Stopped || split == (Split{}) && t.Waited {
		l.Stopped = true
		l.advance(now)
		return
	}
	t.Waited = split == Split{}
	if t.Waited {
		l.Grant, l.Resumed = l.Time, false
		l.enter(Asking, now)
		return
	}
	rng := rand.New(rand.NewPCG(t.Seed, uint64(l.Index)))
	end := engine.End(rng.IntN(2))
	if split[end] < split[end.Other()] {
		end = end.Other()
	}
	t.Game, _ = t.Game.Take(game.Channel, end, rng, now) // it is the channel's turn
	t.Splits = append(t.Splits, split)
	l.advance(now)
}

// Played returns the game of a quiz that is over. If coins are left, it was abandoned.
func (t *Together) Played() game.Game {
	g := t.Game
	if g.Open() {
		g.Status = game.Abandoned
	}
	return g
}

// Flawless returns, by name, those who voted for a best move every time.
func (t *Together) Flawless(answers []Answer) (people []game.Member) {
	choices, best := t.Game.Choices(engine.First), map[id.User]int{}
	isBest := make([][2]bool, len(choices))
	for i := range choices {
		at := engine.Start(t.Game.Row).After(t.Game.Line[:2*i])
		left, right := at.Take(engine.Left).Outcome().First, at.Take(engine.Right).Outcome().First
		isBest[i] = [2]bool{left >= right, right >= left}
	}
	for _, a := range answers {
		if a.Question >= len(choices) || !isBest[a.Question][a.Pick.Index()] {
			continue
		}
		best[a.User]++
		if best[a.User] == len(choices) {
			people = append(people, game.Member{User: a.User, Name: a.Name})
		}
	}
	slices.SortFunc(people, func(a, b game.Member) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.User, b.User))
	})
	return people
}
