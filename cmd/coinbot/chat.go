package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/coinbot/coinbot/adapters/terminal"
	"github.com/coinbot/coinbot/bot"
)

func chatCommand() *cobra.Command {
	var options terminal.Options
	var store string
	cmd := &cobra.Command{
		Use:   "chat",
		Short: "Talk to the bot in this terminal",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			options.In, options.Out = cmd.InOrStdin(), cmd.OutOrStdout()
			adapter := terminal.New(options)
			b, err := bot.Open(ctx, bot.Options{Store: store, Publishers: map[bot.Platform]bot.Publisher{bot.Terminal: adapter}})
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, b.Close()) }()
			var sweeper sync.WaitGroup
			defer sweeper.Wait()
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			sweeper.Go(func() { b.Run(ctx) })
			return adapter.Run(ctx, b.Handle)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&options.JSON, "json", false, "print one JSON object per message")
	flags.StringVar(&options.OutDir, "out", "", "save the bot's files in `DIR` (default: a temporary folder)")
	flags.StringSliceVar(&options.Admins, "admin", []string{"you"}, "treat `NAME` as an admin; may be repeated")
	flags.StringVar(&store, "store", "memory", "a SQLite file, a postgres:// URL, or memory")
	return cmd
}
