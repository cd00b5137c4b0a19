package e2e

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/adapters"
	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/config"
)

const headlineRow = "18 20 15 30 10 14"

// A route is one of the four ways for a command to reach the bot.
type route struct {
	platform chat.Platform
	http     bool
}

var (
	routes     = []route{{chat.Discord, false}, {chat.Discord, true}, {chat.Slack, false}, {chat.Slack, true}}
	socketOnly = []route{routes[0], routes[2]}
	httpOnly   = []route{routes[1], routes[3]}
	slackOnly  = routes[2:]
)

func (r route) String() string {
	if r.http {
		return string(r.platform) + "-http"
	}
	return string(r.platform) + "-socket"
}

// A rig is the real bot and adapter, connected to a stand-in.
type rig struct {
	*standin.Chat
	route
	discord     *standin.Discord // one of these is nil
	slack       *standin.Slack
	userInstall bool   // the setting discord.user_install
	origin      string // of the bot, in HTTP mode
	adapter     standin.Adapter
	handle      chat.Handler
	finish      func()                     // stops the adapter, once it has sent all that it has to
	handled     atomic.Int64               // requests that have reached the bot
	fixedReply  atomic.Pointer[chat.Reply] // if set, it is given instead of asking the bot

	room              standin.Channel
	ana, ben, teacher standin.User
}

// onRoutes runs a test on each route, with a bot of its own in memory.
func onRoutes(t *testing.T, routes []route, test func(*testing.T, *rig)) {
	t.Helper()
	t.Parallel()
	for _, r := range routes {
		t.Run(r.String(), func(t *testing.T) {
			t.Parallel()
			test(t, newRig(t, r, bot.Options{}))
		})
	}
}

func newRig(tb testing.TB, via route, options bot.Options, prepare ...func(*rig)) *rig {
	tb.Helper()
	r := &rig{route: via}
	if via.platform == chat.Discord {
		r.discord = standin.NewDiscord(tb)
		r.Chat = r.discord.Chat
		if via.http {
			r.discord.EndpointURL = "https://bot.example/discord/interactions"
		}
	} else {
		r.slack = standin.NewSlack(tb)
		r.Chat = r.slack.Chat
	}
	for _, change := range prepare {
		change(r)
	}
	platform := r.newAdapter(tb)
	r.adapter, options.Log = platform, r.Logger()
	b, err := adapters.Open(tb.Context(), options, []adapters.Platform{platform})
	must(tb, err)
	var sweeping sync.WaitGroup
	ctx, stop := context.WithCancel(context.Background())
	sweeping.Go(func() { b.Run(ctx) })
	tb.Cleanup(func() {
		stop()
		sweeping.Wait()
		must(tb, b.Close())
	})

	r.handle = func(ctx context.Context, req chat.Request) chat.Reply {
		if reply := r.fixedReply.Load(); reply != nil {
			return *reply
		}
		r.handled.Add(1)
		return b.Handle(ctx, req)
	}
	run := r.Start(r.adapter, r.handle)
	run.AwaitReady()
	r.finish = run.Finish
	if via.http {
		r.origin = r.Listen(r.adapter.Mount)
	} else if via.platform == chat.Slack {
		r.AwaitCalls(standin.Connect, 2)
	}
	r.room, r.ana, r.ben = r.Channel(standin.Public), r.User("ana"), r.User("ben")
	r.teacher = r.Add(standin.User{Name: "teacher", Admin: true})
	return r
}

// newAdapter returns an adapter that points at the stand-in, built as "coinbot serve" builds it.
func (r *rig) newAdapter(tb testing.TB) adapters.Platform {
	tb.Helper()
	var c config.Config
	c.HTTP.Listen, c.Discord.UserInstall = "127.0.0.1:0", r.userInstall
	switch {
	case r.platform == chat.Discord && r.http:
		c.Discord.APIURL, c.Discord.Token, c.Discord.PublicKey = r.APIURL, r.discord.Token, r.discord.PublicKey
	case r.platform == chat.Discord:
		c.Discord.APIURL, c.Discord.Token = r.APIURL, r.discord.Token
	case r.http:
		c.Slack.APIURL, c.Slack.BotToken, c.Slack.SigningSecret = r.APIURL, r.slack.BotToken, r.slack.SigningSecret
	default:
		c.Slack.APIURL, c.Slack.BotToken, c.Slack.AppToken = r.APIURL, r.slack.BotToken, r.slack.AppToken
	}
	platforms, err := adapters.New(c, r.Logger(), func(chat.Platform) {})
	must(tb, err)
	return platforms[0]
}

// students adds a class of n.
func (r *rig) students(n int) []standin.User {
	class := make([]standin.User, n)
	for i := range class {
		class[i] = r.User("student")
	}
	return class
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// saying matches the public messages that hold text.
func saying(text string) func(standin.Message) bool {
	return func(m standin.Message) bool { return m.OnlyFor == "" && strings.Contains(m.Text, text) }
}

// expect checks who can see m, where the zero user means everybody, and that it or its small print holds texts.
func expect(tb testing.TB, m standin.Message, onlyFor standin.User, texts ...string) {
	tb.Helper()
	if m.OnlyFor != onlyFor.ID {
		tb.Fatalf("the message is only for %q, want %q:\n%s", m.OnlyFor, onlyFor.ID, m.Text)
	}
	for _, text := range texts {
		if shown := m.Text + "\n" + m.Caption; !strings.Contains(shown, text) {
			tb.Fatalf("the message lacks %q:\n%s", text, shown)
		}
	}
}

var everybody standin.User

// label returns the label of m's first button that starts with prefix, or "".
func label(m standin.Message, prefix string) string {
	i := slices.IndexFunc(m.Buttons, func(b standin.Button) bool { return strings.HasPrefix(b.Label, prefix) })
	if i >= 0 {
		return m.Buttons[i].Label
	}
	return ""
}
