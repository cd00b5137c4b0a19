// Package playing runs games, against the bot or between people, and the daily puzzle.
package playing

import (
	"context"
	"sync"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/deadline"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/store"
)

// A Feature holds the games of recently used channels, and owns their deadlines.
type Feature struct {
	env             command.Env
	timeouts        game.Timeouts
	gamesPerChannel int
	host            Host
	rooms           rooms
	sweeper, poster *deadline.Sweeper
}

// New returns the feature. Deadlines pass only while [Feature.Run] runs, and are put off while urgent
// reports true.
func New(env command.Env, timeouts game.Timeouts, gamesPerChannel int, urgent func() bool, host Host) *Feature {
	const atOnce = 40 // under a second of what a platform allows, so a quiz never queues long behind them
	f := &Feature{env: env, timeouts: timeouts, gamesPerChannel: gamesPerChannel, host: host}
	waits := func(chat.Platform) bool { return urgent() }
	f.sweeper = deadline.NewSweeper(env, deadline.Job{
		Kind:   store.GameDeadline,
		Handle: f.lapse,
		AtOnce: atOnce,
		Waits:  waits,
	})
	f.poster = deadline.NewSweeper(env, deadline.Job{
		Kind:   store.DailyDeadline,
		Handle: f.postPuzzle,
		AtOnce: atOnce / 4,
		Waits:  waits,
	})
	return f
}

// Run expires challenges, sends reminders, closes abandoned games and posts puzzles until ctx ends.
func (f *Feature) Run(ctx context.Context) {
	var posting sync.WaitGroup
	posting.Go(func() { f.poster.Run(ctx) })
	f.sweeper.Run(ctx)
	posting.Wait()
}

// Evict drops idle channels from memory.
func (f *Feature) Evict(now time.Time) { f.rooms.evict(now) }

// Wake makes the feature look for deadlines at the given time.
func (f *Feature) Wake(at time.Time) {
	f.sweeper.Wake(at)
	f.poster.Wake(at)
}
