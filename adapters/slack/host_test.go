package slack

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/adapters/internal/wire"
	"github.com/coinbot/coinbot/bot"
)

var hosting = Hosting{
	ClientID: "1.2", ClientSecret: "SECRET", TokenKey: strings.Repeat("A", 43) + "=", PublicURL: "https://bot.example",
}

// newHostedRig serves by HTTP, with the stand-in's own workspace installed.
func newHostedRig(t *testing.T) (*rig, *bot.Bot) {
	t.Helper()
	r := newRig(t, overHTTP, func(o *Options, _ *standin.Slack) { o.BotToken, o.Hosting = "", hosting })
	r.adapter.timing.recheck = time.Millisecond
	b, err := bot.Open(t.Context(), bot.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.Close() })
	installs, id := b.Installs(chat.Slack), chat.WorkspaceID(r.TeamID)
	err = errors.Join(installs.Add(t.Context(), id, "School", r.adapter.host.keys.seal(id, r.BotToken)),
		r.adapter.UseInstalls(t.Context(), installs))
	if err != nil {
		t.Fatal(err)
	}
	return r, b
}

func TestHostingNeedsAllItsSettings(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"unset one":           func(o *Options) { o.BotToken = "xoxb-1" },
		"slack.client_secret": func(o *Options) { o.Hosting.ClientSecret = "" },
		"32 bytes in base64":  func(o *Options) { o.Hosting.TokenKey = "c2hvcnQ=" },
		"http.public_url":     func(o *Options) { o.Hosting.PublicURL = "http://bot.example" },
	} {
		o := Options{AppToken: "xapp-1", Hosting: hosting}
		change(&o)
		_, err := New(o)
		standin.ExpectError(t, err, want)
	}
}

func TestManifestOfAHostedBot(t *testing.T) {
	for publicURL, want := range map[string]string{
		"": `"socket_mode_enabled": true`, "https://bot.example": `"https://bot.example/slack/events"`,
	} {
		app := printedManifest(t, Options{Hosting: Hosting{PublicURL: "https://bot.example"}}, publicURL)
		standin.NewSlack(t).Install([]byte(app))
		for _, want := range []string{
			want, `"https://bot.example/slack/oauth"`, `"app_uninstalled", "tokens_revoked"`,
			`"org_deploy_enabled": false`, `"token_rotation_enabled": false`,
		} {
			if !strings.Contains(app, want) {
				t.Errorf("the manifest lacks %s:\n%s", want, app)
			}
		}
	}
}

func TestKeys(t *testing.T) {
	k, err := newKeys(hosting.TokenKey)
	if err != nil {
		t.Fatal(err)
	}
	if token, err := k.unseal("T2", k.seal("T1", "xoxb-1")); err == nil {
		t.Errorf("one workspace's token opened for another, as %q", token)
	}
	// What a release has sealed must go on opening.
	if token, err := k.unseal("T1", "UE+K9EfJxxt1CEZSQ6LZt8pKT8CGr1ciLgV8xmg6kxSg6w=="); token != "xoxb-1" {
		t.Errorf("the pinned token opens as %q: %v", token, err)
	}
	now := time.Now()
	state := k.state("cookie", now.Add(stateLifetime))
	if !k.accepts(state, "cookie", now) || k.accepts(state, "cookie", now.Add(stateLifetime)) {
		t.Error("a state must be good until it expires, and no longer")
	}
}

func TestAFormThatIsNotTakenStaysOpenAndSaysWhy(t *testing.T) {
	for want, spoil := range map[string]func(*rig, *bot.Bot, *standin.Delivery) error{
		"haven't been added": func(r *rig, b *bot.Bot, _ *standin.Delivery) error {
			return b.Erase(t.Context(), chat.Slack, chat.WorkspaceID(r.TeamID))
		},
		"busy": func(r *rig, _ *bot.Bot, _ *standin.Delivery) error {
			r.adapter.requests.Open(nil)
			return nil
		},
		"nothing was saved": func(_ *rig, _ *bot.Bot, d *standin.Delivery) error {
			d.Payload["view"].(object)["private_metadata"] = ""
			return nil
		},
	} {
		t.Run(want, func(t *testing.T) {
			r, b := newHostedRig(t)
			r.Serve()
			asking := &chat.Form{Title: "Answer", Command: "answer", Fields: []chat.Field{{Name: "a", Label: "Total"}}}
			form := r.Exchange(r.Command(), chat.Reply{Form: asking})
			r.ExpireResponseURLs()
			d := r.NewSubmit(r.Ana, form, map[string]string{"Total": "64"})
			if err := spoil(r, b, d); err != nil {
				t.Fatal(err)
			}
			got := d.Reply().Form
			if got == nil || got.Fields[0].Value != "64" || !strings.Contains(got.Fields[0].Problem, want) {
				t.Errorf("the form is now %+v", got)
			}
		})
	}
}

func TestASubmissionThatCannotBeReadIsNotAcknowledged(t *testing.T) {
	r := newRig(t)
	r.Serve()
	d := r.NewSubmit(r.Ana, r.Exchange(r.Command(), chat.Reply{Form: &chat.Form{Title: "Answer"}}), nil)
	d.Payload["view"].(object)["state"] = "of a new shape"
	if err := d.Send(); err != nil {
		t.Fatal(err)
	}
	r.AwaitLog("unreadable envelope")
	for range sockets { // each delivers in order
		r.ExpectAnswer()
	}
	past, cancel := context.WithCancel(t.Context())
	cancel()
	if d.Acknowledged(past) == nil {
		t.Error("the form was closed in silence")
	}
}

func TestARemovalIsBelievedOnlyWhenSlackRefusesTheToken(t *testing.T) {
	for reason, erases := range map[string]bool{"invalid_auth": true, "token_revoked": true, "fatal_error": false} {
		t.Run(reason, func(t *testing.T) {
			r, b := newHostedRig(t)
			installs := b.Installs(chat.Slack)
			r.Inject(standin.Fault{Call: "auth.test", Times: 1, Body: `{"ok":false,"error":"internal_error"}`})
			r.Inject(refusing("auth.test", reason))
			run := r.Serve()
			event := r.NewWorkspace("").NewEvent("tokens_revoked")
			event.Payload["team_id"] = r.TeamID
			if err := event.Send(); err != nil {
				t.Fatal(err)
			}
			run.Stop()
			run.Finish()
			if sealed, err := installs.Token(
				t.Context(),
				chat.WorkspaceID(r.TeamID),
			); (sealed == "") != erases ||
				err != nil {
				t.Errorf("the token is %q, with the error %v", sealed, err)
			}
		})
	}
}

func TestTheRemovalOfAWorkspaceWithNoTokenIsRecorded(t *testing.T) {
	r, b := newHostedRig(t)
	installs := b.Installs(chat.Slack)
	id := chat.WorkspaceID(r.TeamID)
	if err := installs.Add(t.Context(), id, "School", ""); err != nil {
		t.Fatal(err)
	}
	run := r.Serve()
	event := r.NewWorkspace("").NewEvent("app_uninstalled")
	event.Payload["team_id"] = r.TeamID
	if err := event.Send(); err != nil {
		t.Fatal(err)
	}
	run.Stop()
	run.Finish()
	if servers, err := b.Servers(t.Context()); len(servers) != 1 || servers[0].Removed.IsZero() {
		t.Errorf("the servers are %+v, with the error %v", servers, err)
	}
}

func TestAMissedRemovalIsFound(t *testing.T) {
	r, b := newHostedRig(t)
	installs := b.Installs(chat.Slack)
	for _, test := range []struct {
		reason string
		left   int
	}{{"invalid_auth", 1}, {"account_inactive", 0}} {
		fault := refusing("auth.test", test.reason)
		fault.Times = 1
		r.Inject(fault)
		r.adapter.host.findRemovals(t.Context())
		if left, err := installs.WithTokens(t.Context()); len(left) != test.left || err != nil {
			t.Errorf("after %s, these have tokens: %v (%v)", test.reason, left, err)
		}
	}
}

func TestTheEventsURLAnswersOnlySlacksChallenge(t *testing.T) {
	r, _ := newHostedRig(t)
	mux := http.NewServeMux()
	r.adapter.Mount(mux)
	d := r.NewWorkspace("").NewEvent("")
	d.Payload["type"], d.Payload["challenge"] = "url_verification", "3eZbrw1a"
	for age, want := range map[time.Duration]string{0: "3eZbrw1a", time.Hour: "bad signature\n"} {
		w := httptest.NewRecorder()
		mux.ServeHTTP(w, d.Sign("http://127.0.0.1", time.Now().Add(-age)))
		if got := w.Body.String(); got != want {
			t.Errorf("signed %v ago: got %q, want %q", age, got, want)
		}
	}
}

func TestOnlyAFewOfAWorkspacesPostsWaitForItsLimit(t *testing.T) {
	r, _ := newHostedRig(t)
	r.Inject(standin.Fault{
		Call:   "chat.postMessage",
		Times:  1,
		Status: http.StatusTooManyRequests,
		Header: http.Header{"Retry-After": {"1"}},
	})
	place := chat.Place{Platform: chat.Slack, Workspace: chat.WorkspaceID(r.TeamID), Channel: chat.ChannelID(r.Room.ID)}
	waiting := &r.adapter.in(place.Workspace).posting
	waiting.Store(patientPosts)
	if _, err := r.adapter.Post(t.Context(), place, standin.Text("one too many")); !wire.RateLimited(err) {
		t.Errorf("a post behind others gave %v", err)
	}
	waiting.Store(0)
	if _, err := r.adapter.Post(t.Context(), place, standin.Text("the first")); err != nil {
		t.Errorf("a post by itself gave %v", err)
	}
}
