package slack

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

type object = map[string]any

// A rig is an adapter between a stand-in and a script.
type rig struct {
	*standin.Slack
	*standin.Script
	t          *testing.T
	adapter    *Adapter
	ana        standin.User
	room       standin.Channel
	reconnects atomic.Int32
}

// newRig makes the test parallel, and returns a rig that has not started.
func newRig(t *testing.T, changes ...func(*Options, *standin.Slack)) *rig {
	t.Helper()
	t.Parallel()
	s := standin.NewSlack(t)
	r := &rig{Slack: s, Script: s.NewScript(), t: t, ana: s.User("ana"), room: s.Channel(standin.Public)}
	options := Options{BotToken: s.BotToken, AppToken: s.AppToken, APIURL: s.APIURL, Logger: s.Logger(), OnReconnect: func() { r.reconnects.Add(1) }}
	for _, change := range changes {
		change(&options, s)
	}
	var err error
	if r.adapter, err = New(options); err != nil {
		t.Fatal(err)
	}
	r.adapter.timing.processing = 10 * time.Millisecond
	return r
}

func overHTTP(o *Options, s *standin.Slack) { o.AppToken, o.SigningSecret = "", s.SigningSecret }

// onBothTransports runs a test with a rig for each.
func onBothTransports(t *testing.T, test func(*testing.T, *rig)) {
	t.Helper()
	t.Run("socket", func(t *testing.T) { test(t, newRig(t)) })
	t.Run("http", func(t *testing.T) { test(t, newRig(t, overHTTP)) })
}

func (r *rig) launch() *standin.Run { return r.Start(r.adapter, r.Handle) }

func (r *rig) start() *standin.Run {
	r.t.Helper()
	run := r.launch()
	run.AwaitReady()
	if r.adapter.socketMode() {
		r.AwaitCalls(standin.Connect, sockets)
	} else {
		r.Listen(r.adapter.Mount)
	}
	return run
}

// finish stops a run, so that all that it was going to send has been sent.
func (r *rig) finish(run *standin.Run) {
	r.t.Helper()
	if run.Stop(); run.Wait() != nil {
		r.t.Fatal(run.Wait())
	}
}

func (r *rig) command() *standin.Delivery { return r.NewCommand(r.ana, r.room, "help") }

// works checks that a command is answered.
func (r *rig) works() {
	r.t.Helper()
	if got := r.Exchange(r.command(), public(standin.Text("hello"))); got.Text != "hello" {
		r.t.Errorf("the reply is %q", got.Text)
	}
}

func (r *rig) expectCalls(name string, want int) {
	r.t.Helper()
	if got := r.Calls()[name]; got != want {
		r.t.Errorf("%d calls of %q, want %d", got, name, want)
	}
}

func public(m bot.Message) bot.Reply { return bot.Reply{Message: m, Audience: bot.Public} }

func refusing(call, reason string) standin.Fault {
	return standin.Fault{Call: call, Body: `{"ok":false,"error":"` + reason + `"}`}
}

func expectError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one that says %q", err, text)
	}
}

func TestNewSaysWhatIsWrong(t *testing.T) {
	for want, options := range map[string]Options{
		"swapped":           {BotToken: "xapp-1", AppToken: "xoxb-1"},
		"no bot token":      {AppToken: "xapp-1"},
		"no way to receive": {BotToken: "xoxb-1"},
		"api_url":           {BotToken: "xoxb-1", AppToken: "xapp-1", APIURL: "slack"},
		"command name":      {BotToken: "xoxb-1", AppToken: "xapp-1", Command: "My Coins"},
	} {
		_, err := New(options)
		expectError(t, err, want)
	}
}

func TestAPIURLNeedsNoTrailingSlash(t *testing.T) {
	r := newRig(t, func(o *Options, _ *standin.Slack) { o.APIURL = strings.TrimSuffix(o.APIURL, "/") })
	r.start()
	r.works()
}

func TestStopFinishesRequestsInFlight(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig) {
		run, d := r.start(), r.command()
		turn := r.Receive(d)
		run.Stop()
		select {
		case <-run.Done:
			t.Fatal("Run returned with a request in flight")
		case <-time.After(50 * time.Millisecond):
		}
		turn.Answer(public(standin.Text("finished")))
		if r.finish(run); len(r.Messages(r.room)) != 1 || r.adapter.Ready() {
			t.Errorf("the channel has %v; ready: %v", r.Messages(r.room), r.adapter.Ready())
		}
	})
}

func TestAcknowledgementNeverWaitsForAHandler(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig) {
		r.start()
		for range 300 { // and none of them is ever answered
			d := r.command()
			r.Receive(d)
			if err := d.Acknowledged(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestOutageAtStartIsRiddenOut(t *testing.T) {
	r := newRig(t)
	r.Inject(standin.Fault{Call: "auth.test", Status: 503, Times: 4})
	unavailable := refusing("apps.connections.open", "service_unavailable")
	unavailable.Times = 3
	r.Inject(unavailable)
	r.start()
	r.works()
}

func TestBadTokenEndsTheRun(t *testing.T) {
	t.Run("bot", func(t *testing.T) {
		r := newRig(t, func(o *Options, _ *standin.Slack) { o.BotToken = "xoxb-wrong-SECRET" })
		expectError(t, r.launch().Wait(), "bot token was refused (invalid_auth)")
		r.expectCalls("auth.test", 1)
	})
	for _, reason := range []string{"invalid_auth", "token_revoked", "account_inactive", "not_allowed_token_type", "missing_scope"} {
		t.Run(reason, func(t *testing.T) {
			r := newRig(t)
			r.Inject(refusing("apps.connections.open", reason))
			expectError(t, r.launch().Wait(), "app token was refused ("+reason+")")
		})
	}
}
