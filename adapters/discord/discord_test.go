package discord

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

// A rig is an adapter between a stand-in and a script.
type rig struct {
	*standin.Discord
	*standin.Script
	t          *testing.T
	adapter    *Adapter
	ana        standin.User
	room       standin.Channel
	reconnects atomic.Int32
}

// newRig makes the test parallel, and returns a rig that has not started.
func newRig(t *testing.T, changes ...func(*Options, *standin.Discord)) *rig {
	t.Helper()
	t.Parallel()
	s := standin.NewDiscord(t)
	s.IdentifyEvery = 0
	r := &rig{Discord: s, Script: s.NewScript(), t: t, ana: s.User("ana"), room: s.Channel(standin.Public)}
	options := Options{Token: s.Token, APIURL: s.APIURL, Logger: s.Logger(), OnReconnect: func() { r.reconnects.Add(1) }}
	for _, change := range changes {
		change(&options, s)
	}
	var err error
	if r.adapter, err = New(options); err != nil {
		t.Fatal(err)
	}
	r.adapter.timing.identify, r.adapter.timing.drawing = 0, time.Minute
	return r
}

func overHTTP(o *Options, s *standin.Discord) {
	o.PublicKey, s.EndpointURL = s.PublicKey, "https://bot.example"+endpointPath
}

func overGateway(*Options, *standin.Discord) {}

// onBothTransports runs a test with a rig for each.
func onBothTransports(t *testing.T, test func(*testing.T, *rig)) {
	t.Helper()
	t.Run("gateway", func(t *testing.T) { test(t, newRig(t, overGateway)) })
	t.Run("http", func(t *testing.T) { test(t, newRig(t, overHTTP)) })
}

func (r *rig) launch() *standin.Run { return r.Start(r.adapter, r.Handle) }

func (r *rig) start() *standin.Run {
	r.t.Helper()
	run := r.launch()
	run.AwaitReady()
	if r.adapter.publicKey != nil {
		r.Listen(r.adapter.Mount)
	}
	return run
}

func (r *rig) command() *standin.Delivery { return r.NewCommand(r.ana, r.room, "help") }

// works checks that a command is answered.
func (r *rig) works() {
	r.t.Helper()
	if got := r.Exchange(r.command(), public("hello")); got.Text != "hello" {
		r.t.Errorf("the reply is %q", got.Text)
	}
}

func (r *rig) expectCalls(want map[string]int) {
	r.t.Helper()
	got := r.Calls()
	for name, n := range want {
		if got[name] != n {
			r.t.Errorf("%d calls of %q, want %d", got[name], name, n)
		}
	}
}

func public(text string) bot.Reply {
	return bot.Reply{Message: standin.Text(text), Audience: bot.Public}
}

func expectError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one that says %q", err, text)
	}
}

func TestNewSaysWhatIsWrong(t *testing.T) {
	for want, options := range map[string]Options{
		"no token":      {Token: " "},
		"64 hex digits": {Token: "t", PublicKey: "abcd"},
		"guild_id":      {Token: "t", GuildID: "my server"},
		"api_url":       {Token: "t", APIURL: "127.0.0.1:9000"},
		"command name":  {Token: "t", Command: "My Coins"},
	} {
		_, err := New(options)
		expectError(t, err, want)
	}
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
		turn.Answer(public("finished"))
		if err := run.Wait(); err != nil || d.Replies(1)[0].Text != "finished" || r.adapter.Ready() {
			t.Errorf("Run returned %v with the replies %v; ready: %v", err, d.Replies(1), r.adapter.Ready())
		}
	})
}

func TestOutageAtStartIsRiddenOut(t *testing.T) {
	r := newRig(t)
	r.Inject(standin.Fault{Call: standin.DiscordApplication, Status: 503, Times: 4})
	r.start()
	r.AwaitCalls(standin.DiscordRegister, 1)
	r.works()
}

func TestAFailingRegistrationKeepsNobodyWaiting(t *testing.T) {
	for name, fault := range map[string]standin.Fault{
		"outage":      {Status: 500},
		"daily limit": {Status: 400, Body: `{"code":30034,"message":"Max number of daily application command creates has been reached"}`},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			fault.Call = standin.DiscordRegister
			r.Inject(fault)
			r.start()
			r.AwaitLog("registering the command")
		})
	}
}

// The test's log fails on a secret.
func TestAProxyWithFewRoutesWillDo(t *testing.T) {
	r := newRig(t)
	for _, call := range []string{standin.DiscordApplication, standin.DiscordFindGateway} {
		r.Inject(standin.Fault{Call: call, Status: 404})
	}
	r.start()
	r.works()
	r.Inject(standin.Fault{Call: standin.DiscordCallback, Status: 404, Body: "Cannot POST /interactions/1/SECRET/callback"})
	r.Receive(r.command()).Answer(public("lost"))
	r.AwaitLog("could not reply")
}

func TestBadTokenEndsTheRun(t *testing.T) {
	r := newRig(t, func(o *Options, _ *standin.Discord) { o.Token = "a.wrong.SECRET" })
	expectError(t, r.launch().Wait(), "the token was refused")
	r.expectCalls(map[string]int{standin.DiscordApplication: 1, standin.Connect: 0})
}
