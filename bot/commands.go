package bot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot/defaults"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/command/uptime"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/playing"
	"github.com/coinbot/coinbot/bot/internal/feature/privacy"
	"github.com/coinbot/coinbot/bot/internal/feature/quizzing"
	"github.com/coinbot/coinbot/bot/internal/feature/solving"
	"github.com/coinbot/coinbot/bot/internal/feature/teaching"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// features holds the features that have state or deadlines.
type features struct {
	games   *playing.Feature
	quizzes *quizzing.Feature
	classes *teaching.Feature
	links   *uptime.Monitor
}

func newFeatures(env command.Env, o Options) features {
	timeouts := game.Timeouts{
		Challenge: cmp.Or(o.ChallengeExpires, defaults.ChallengeExpires),
		Remind:    cmp.Or(o.RemindAfter, defaults.RemindAfter),
		Claim:     cmp.Or(o.ClaimAfter, defaults.ClaimAfter),
		Abandon:   cmp.Or(o.AbandonAfter, defaults.AbandonAfter),
	}
	var f features
	f.links = uptime.New(env.Store, env.Publishers, teaching.DescribeDelay, func() { f.classes.Wake(time.Now()) })
	f.quizzes = quizzing.New(env, f.links)
	gamesPerChannel := cmp.Or(o.GamesPerChannel, defaults.GamesPerChannel)
	f.games = playing.New(env, timeouts, gamesPerChannel, f.quizzes.Behind, f.quizzes.HostGame)
	f.classes = teaching.New(env, f.links, o.Teachers, f.quizzes.Behind)
	return f
}

func newTable(f features) *command.Table {
	t := &command.Table{Autocomplete: map[grammar.Noun]command.Autocompleter{
		grammar.Class: course.ListClasses, grammar.Set: course.ListUsableSets,
		grammar.Assignment: teaching.ListAssignments, grammar.Student: teaching.ListStudents,
	}}
	t.Overview = func(ctx context.Context, c command.Call) (say.Message, error) {
		role, err := f.classes.RoleOf(ctx, c)
		return overview(role), err
	}
	t.Add(slices.Concat(solving.Commands(), f.games.Commands(), f.quizzes.Commands(), f.classes.Commands(),
		privacy.Commands(f.quizzes.Wake), helper{t, f.classes}.commands())...)
	return t
}

// idleTable is the table of a bot that is not open. Its handlers cannot be run.
func idleTable() *command.Table { return newTable(newFeatures(command.Env{}, Options{})) }

// Commands returns the commands that a platform should offer. Those that only
// buttons use are left out.
func Commands() []chat.Command {
	var commands []chat.Command
	for _, s := range idleTable().Specs {
		if s.Hidden {
			continue
		}
		c := chat.Command{Name: string(s.Name), Summary: s.Summary, GroupSummary: s.GroupSummary}
		for _, p := range s.Visible() {
			p.Choices = slices.Clone(p.Choices) // the caller may change them
			c.Options = append(c.Options, p.Option)
		}
		commands = append(commands, c)
	}
	return commands
}
