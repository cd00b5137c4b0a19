package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/spf13/cobra"

	"github.com/coinbot/coinbot/adapters"
	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/config"
)

const checkTimeout = 15 * time.Second // for PostgreSQL, and for each platform

func doctorCommand() *cobra.Command {
	var channel string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, the store and each platform, and say how to fix each fault",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r := report{out: cmd.OutOrStdout()}
			c, err := loadConfig(cmd.Flags())
			r.add("settings: read "+cmp.Or(c.File, "no file"), err)
			if err == nil {
				r.examine(cmd.Context(), c, channel)
			}
			if r.faulty {
				return errors.New(`fix each fault above, then run "coinbot doctor" again`)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&channel, "channel", "",
		"also post, edit and delete a sample of each kind of message in the channel with this `ID`")
	config.AddFlags(cmd.Flags())
	return cmd
}

// A report prints each finding as soon as it is made.
type report struct {
	out    io.Writer
	faulty bool
}

// add prints the faults in err, or else what was found to be in order.
func (r *report) add(inOrder string, err error) {
	if err == nil {
		fmt.Fprintln(r.out, "ok   ", inOrder)
		return
	}
	r.faulty = true
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(r.out, "FAULT", line)
	}
}

// warn prints something that needs attention, but is not a fault.
func (r *report) warn(warning string) { fmt.Fprintln(r.out, "warn ", warning) }

func (r *report) examine(ctx context.Context, c config.Config, channel string) {
	for _, warning := range teacherWarnings(c) {
		r.warn(warning)
	}
	tokens := r.examineStore(ctx, c.Store)
	if c.Store.IsFile() {
		r.listBackups(string(c.Store))
	}
	platforms, err := adapters.New(c, slog.New(slog.DiscardHandler), func(chat.Platform) {})
	if err != nil {
		r.add("", err)
	}
	for _, p := range platforms {
		ctx, cancel := context.WithTimeout(ctx, checkTimeout)
		r.add(string(p.Name)+": accepts the settings", errors.Join(p.Check(ctx)...))
		for _, warning := range p.Warnings(ctx) {
			r.warn(warning)
		}
		cancel()
		if hosting := adapters.SlackHosting(c); p.Name == chat.Slack && hosting.IsSet() && len(tokens) > 0 {
			r.add("slack: slack.token_key opens the workspaces' tokens", hosting.CheckKey(tokens))
		}
	}
	if channel != "" {
		r.tryChannel(ctx, platforms, channel)
	}
}

func (r *report) tryChannel(ctx context.Context, platforms []adapters.Platform, channel string) {
	name := chat.Slack
	if strings.Trim(channel, "0123456789") == "" {
		name = chat.Discord
	}
	i := slices.IndexFunc(platforms, func(p adapters.Platform) bool { return p.Name == name })
	if i < 0 {
		r.add("", fmt.Errorf("--channel %.40q is taken for %s, which is not set up: "+
			"a Discord channel's ID is a number, and a Slack channel's is like C0123456789", channel, name))
		return
	}
	for step, err := range platforms[i].TryChannel(ctx, channel) {
		step = string(name) + ": " + step
		if err != nil {
			err = fmt.Errorf("%s: %w", step, err)
		}
		r.add(step, err)
	}
}

// examineStore returns the sealed tokens that it finds, which only Slack's workspaces have.
func (r *report) examineStore(ctx context.Context, store config.Store) map[chat.WorkspaceID]string {
	if store == config.Memory {
		r.add("store: memory, so everything is lost when the bot stops", nil)
		return nil
	}
	if !store.IsFile() { // a file takes as long as it is large
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, checkTimeout)
		defer cancel()
	}
	found, err := bot.Examine(ctx, string(store))
	switch {
	case err != nil:
		r.add("", err)
	case found.Missing:
		r.add(fmt.Sprintf("store: %s will be created", store), nil)
	case found.UpgradeDue:
		backup := "back it up with pg_dump"
		if store.IsFile() {
			backup = "leave room beside it for a backup"
		}
		r.warn(fmt.Sprintf("store: an upgrade of %s is due, which the next start makes; "+
			"first stop every process of the older coinbot, and %s", store, backup))
	default:
		r.add(fmt.Sprintf("store: %s (open games: %d)", store, found.OpenGames), nil)
	}
	tokens := map[chat.WorkspaceID]string{}
	for server, sealed := range found.Tokens {
		_, workspace := server.Split()
		tokens[chat.WorkspaceID(workspace)] = sealed
	}
	return tokens
}

func (r *report) listBackups(store string) {
	backups, err := bot.UpgradeBackups(store)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // a missing folder has been reported
		r.warn(fmt.Sprintf("backup: cannot look for any beside the store: %v", err))
	}
	for _, b := range backups {
		origin := "is from an upgrade"
		if b.Partial {
			origin = "is an unusable part, from an upgrade that was killed"
		}
		if b.Until.IsZero() {
			r.warn(fmt.Sprintf("backup: %s %s; an earlier release left it, and erasing does not reach it, "+
				"so delete it once you no longer need it", b.File, origin))
		} else {
			r.add(fmt.Sprintf("backup: %s %s; the bot deletes it after %s",
				b.File, origin, b.Until.Format(time.DateOnly)), nil)
		}
	}
}
