package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/config"
)

func newLogger(w io.Writer, c config.Config) *slog.Logger {
	options := &slog.HandlerOptions{Level: c.Log.Level}
	if c.Log.JSON {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

func botOptions(c config.Config, log *slog.Logger) bot.Options {
	return bot.Options{
		Store:             string(c.Store),
		Publishers:        map[bot.Platform]bot.Publisher{},
		Teachers:          c.Teachers,
		CommandsPerMinute: c.Limits.CommandsPerMinute,
		GamesPerChannel:   c.Limits.GamesPerChannel,
		ChallengeExpires:  c.Games.ChallengeExpires,
		RemindAfter:       c.Games.RemindAfter,
		ClaimAfter:        c.Games.ClaimAfter,
		AbandonAfter:      c.Games.AbandonAfter,
		Retention:         c.Retention,
		Log:               log,
	}
}

// withBot calls use with an open bot. Deadlines pass until use returns, even
// after ctx has ended, so the last requests are served like any other.
func withBot(ctx context.Context, o bot.Options, use func(*bot.Bot) error) error {
	b, err := bot.Open(ctx, o)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	var sweeper sync.WaitGroup
	sweeper.Go(func() { b.Run(ctx) })
	err = use(b)
	stop()
	sweeper.Wait()
	return errors.Join(err, b.Close())
}
