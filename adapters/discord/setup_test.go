package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

func TestSetup(t *testing.T) {
	gateway, err := Setup(Options{Command: "line"}, "")
	if err != nil || !strings.Contains(gateway, "client_id=APPLICATION_ID") ||
		!strings.Contains(gateway, "/line help") || strings.Contains(gateway, "PUBLIC_KEY") {
		t.Errorf("for the gateway: %v\n%s", err, gateway)
	}
	if strings.Index(gateway, "coinbot serve") > strings.Index(gateway, "oauth2/authorize") {
		t.Errorf("the invite comes before the command is registered:\n%s", gateway)
	}
	endpoint, err := Setup(Options{}, "https://bot.example/coins/")
	if err != nil || !strings.Contains(endpoint, "https://bot.example/coins/discord/interactions\n") {
		t.Errorf("for HTTP mode: %v\n%s", err, endpoint)
	}
	_, err = Setup(Options{}, "http://bot.example")
	standin.ExpectError(t, err, "https://")
}

// The invite link's permissions are enough, and none can be spared.
func TestInviteAsksForTheLeastPermissions(t *testing.T) {
	s := standin.NewDiscord(t)
	steps, err := Setup(Options{Token: "Bot " + s.Token}, "")
	link, parseErr := url.Parse(regexp.MustCompile(`https://discord.com/oauth2\S+`).FindString(steps))
	if err := errors.Join(err, parseErr); err != nil || link.Query().Get("client_id") != s.AppID ||
		strings.Contains(steps, "SECRET") {
		t.Fatalf("%v\n%s", err, steps)
	}
	asked, err := strconv.ParseInt(link.Query().Get("permissions"), 10, 64)
	if err != nil {
		t.Fatal(err)
	}

	try := func(granted int64) {
		t.Run(strconv.FormatInt(granted, 10), func(t *testing.T) {
			r := newRig(t)
			r.Permissions = granted
			r.Serve()
			_, inChannel := r.Post(r.Room)
			_, inThread := r.Post(r.Channel(standin.Thread))
			pictures := len(r.Exchange(r.Command(), chat.Reply{Message: standin.Illustrated("solved")}).Files)
			if works := inChannel == nil && inThread == nil && pictures == 1; works != (granted == asked) {
				t.Errorf("posting gave %v, posting in a thread %v, and the reply has %d pictures",
					inChannel, inThread, pictures)
			}
		})
	}
	try(asked)
	for bit := int64(1); bit <= asked; bit <<= 1 {
		if asked&bit != 0 {
			try(asked &^ bit)
		}
	}
}

// The stand-in refuses more than 25 verbs or 8,000 characters.
func TestEveryCommandIsRegistered(t *testing.T) {
	r := newRig(t, func(o *Options, _ *standin.Discord) { o.Command = strings.Repeat("c", 31) })
	r.Serve()
	for _, c := range bot.Commands() {
		typed, options := c.Name, 0
		for _, o := range c.Options {
			value := map[chat.OptionKind]string{
				chat.NumberOption: strconv.Itoa(o.Max),
				chat.SwitchOption: "yes",
				chat.PersonOption: r.Ana.Mention(),
			}[o.Kind]
			if o.Choices != nil {
				value = o.Choices[len(o.Choices)-1]
			} else if value == "" {
				value = "x"
			}
			if o.Kind != chat.FileOption {
				typed, options = typed+" "+o.Name+":"+value, options+1
			}
		}
		got := r.Receive(r.NewCommand(r.Ana, r.Room, typed, standin.File{Name: "f"}))
		if got.Text != c.Name || len(got.Options) != options {
			t.Errorf("%q arrived as %q with %v", typed, got.Text, got.Options)
		}
	}
}

func TestRegistrationInOneServer(t *testing.T) {
	t.Run("joined", func(t *testing.T) {
		r := newRig(t, func(o *Options, s *standin.Discord) { o.GuildID = s.GuildID })
		r.Serve()
		r.ExpectAnswer()
	})
	t.Run("not joined", func(t *testing.T) {
		r := newRig(t, func(o *Options, _ *standin.Discord) { o.GuildID = "123" })
		r.Serve()
		r.AwaitLog("client_id=" + r.AppID)
	})
}

func TestRegistrationKeepsTheApplicationsOtherCommands(t *testing.T) {
	r := newRig(t)
	other, err := New(Options{Token: r.Token, APIURL: r.APIURL, Command: "other"})
	if err != nil || other.register(t.Context()) != nil {
		t.Fatal("could not register another command", err)
	}
	r.Serve()
	r.ExpectAnswer()
	if faults := other.Check(t.Context()); len(faults) > 0 {
		t.Error(faults)
	}
}

func TestEndpointURLIsWarnedOfOnTheGateway(t *testing.T) {
	r := newRig(t, func(_ *Options, s *standin.Discord) { s.EndpointURL = "https://old.example" })
	r.Serve()
	r.AwaitLog("no command will arrive")
}

func TestCheck(t *testing.T) {
	for want, change := range map[string]func(*Options, *standin.Discord){
		"token was refused":     func(o *Options, _ *standin.Discord) { o.Token = "wrong" },
		"not in server 123":     func(o *Options, _ *standin.Discord) { o.GuildID = "123" },
		"turn on User Install":  func(o *Options, _ *standin.Discord) { o.UserInstall = true },
		"unset one of them":     func(o *Options, s *standin.Discord) { o.UserInstall, o.GuildID = true, s.GuildID },
		"not registered yet":    overGateway,
		"gateway gets nothing":  func(_ *Options, s *standin.Discord) { s.EndpointURL = "https://old.example" },
		"logins are left":       func(_ *Options, s *standin.Discord) { s.Logins = 3 },
		"not this application":  func(o *Options, _ *standin.Discord) { o.PublicKey = strings.Repeat("ab", 32) },
		"not send interactions": func(o *Options, s *standin.Discord) { o.PublicKey = s.PublicKey },
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t, change)
			standin.ExpectError(t, errors.Join(r.adapter.Check(t.Context())...), want)
			r.ExpectCalls(standin.DiscordRegister, 0)
			r.ExpectCalls(standin.Connect, 0)
		})
	}
	onBothTransports(t, func(t *testing.T, r *rig) {
		r.Serve()
		if faults := r.adapter.Check(t.Context()); len(faults) > 0 {
			t.Errorf("a working bot has the faults %v", faults)
		}
		r.adapter.commands = r.adapter.commands[1:]
		standin.ExpectError(t, errors.Join(r.adapter.Check(t.Context())...), "another version")
	})
}

func TestCheckMissesSolveThis(t *testing.T) {
	r := newRig(t)
	r.Inject(standin.Fault{Call: standin.DiscordRegister, Matching: "Solve this", Status: http.StatusBadRequest})
	standin.ExpectError(t, r.adapter.register(t.Context()), "was refused")
	standin.ExpectError(t, errors.Join(r.adapter.Check(t.Context())...), `"Solve this" is not registered`)
}

func TestCheckReadsTheInstallSettings(t *testing.T) {
	link := func(permissions int64, scopes string) string {
		const format = `{"integration_types_config":{"0":{"oauth2_install_params":{"permissions":"%d","scopes":[%s]}}}}`
		return fmt.Sprintf(format, permissions, scopes)
	}
	const commands, withBot = `"applications.commands"`, `"applications.commands","bot"`
	for name, c := range map[string]struct{ settings, want string }{
		"a new application":   {link(0, commands), "adds no bot"},
		"too few permissions": {link(discordgo.PermissionSendMessages, withBot), "too few permissions"},
		"user install only":   {`{"integration_types_config":{"1":{}}}`, "Guild Install"},
		"code grant":          {`{"bot_require_code_grant":true}`, "Code Grant"},
		"a complete link":     {link(permissions, withBot), ""},
		"administrator":       {link(discordgo.PermissionAdministrator, withBot), ""},
		"a private bot":       {`{"bot_public":false,` + link(0, commands)[1:], ""},
		"a custom link":       {`{"custom_install_url":"https://a.example",` + link(0, commands)[1:], ""},
		"nothing reported":    {`{"integration_types_config":null}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			if err := json.Unmarshal([]byte(c.settings), &r.Application); err != nil {
				t.Fatal(err)
			}
			r.Serve()
			err := errors.Join(r.adapter.Check(t.Context())...)
			if c.want != "" {
				standin.ExpectError(t, err, c.want)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}

// asNew turns User Install on, as it is for a new application.
func asNew(_ *Options, s *standin.Discord) {
	s.Application["integration_types_config"] = map[string]any{"0": struct{}{}, "1": struct{}{}}
}

func TestUserInstallIsOfferedOnlyByTheSetting(t *testing.T) {
	r := newRig(t, asNew)
	r.Serve()
	for _, on := range []bool{false, true} {
		options := Options{Token: r.Token, APIURL: r.APIURL, UserInstall: on}
		a, err := New(options)
		if err != nil {
			t.Fatal(err)
		}
		if on {
			standin.ExpectError(t, errors.Join(a.Check(t.Context())...), "as discord.user_install says")
		}
		failure := errors.Join(a.register(t.Context()), errors.Join(a.Check(t.Context())...))
		registered, err := get[[]slashCommand](t.Context(), a.rest, a.commandsEndpoint(application{ID: r.AppID}))
		if err := errors.Join(failure, err); err != nil || len(registered) != 2 {
			t.Fatal(registered, err)
		}
		for _, c := range registered {
			if slices.Contains(c.IntegrationTypes, userInstalled) != on ||
				slices.Contains(c.Contexts, inOtherDM) != on {
				t.Errorf("with %v, %s has the types %v and contexts %v", on, c.Name, c.IntegrationTypes, c.Contexts)
			}
		}
		if steps, _ := Setup(options, ""); strings.Contains(steps, "integration_type=1") != on {
			t.Errorf("with %v, the steps are:\n%s", on, steps)
		}
	}
}

func TestAUserInstallAloneIsNotServedWithoutTheSetting(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig) {
		r.Serve()
		for _, in := range []standin.Channel{r.Room, r.Channel(standin.Direct)} {
			for _, owners := range []map[string]string{{"1": "2"}, {"0": "0", "1": "2"}} {
				d := r.NewCommand(r.User("ana"), in, "help")
				d.Payload["authorizing_integration_owners"] = owners
				if len(owners) == 2 {
					r.Exchange(d, chat.Reply{Message: standin.Text("served")})
				} else if got := d.Reply().Text; !strings.Contains(got, "only in servers that have added me") {
					t.Errorf("the reply is %q", got)
				}
			}
		}
	})
}
