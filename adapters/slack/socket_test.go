package slack

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

// echo starts the adapter with a handler that answers at once.
func (r *rig) echo() {
	r.Start(r.adapter, func(_ context.Context, req bot.Request) bot.Reply { return bot.Reply{Message: standin.Text(req.Text)} })
	r.AwaitCalls(standin.Connect, sockets)
}

// burst sends n commands, calling between before each, and waits for every reply.
func (r *rig) burst(n int, between func(i int)) {
	r.t.Helper()
	sent := make([]*standin.Delivery, n)
	for i := range sent {
		between(i)
		sent[i] = r.command()
		if err := sent[i].Send(); err != nil {
			r.t.Fatalf("command %d: %v", i, err)
		}
	}
	for _, d := range sent {
		d.Replies(1)
	}
}

func TestNothingIsLostAcrossAWarning(t *testing.T) {
	for _, quiet := range []bool{false, true} {
		t.Run(fmt.Sprint("quiet after warning=", quiet), func(t *testing.T) {
			r := newRig(t)
			r.QuietAfterWarning = quiet
			r.echo()
			r.burst(300, func(i int) {
				switch i {
				case 100:
					r.Warn()
				case 200:
					r.AwaitCalls(standin.Connect, 2*sockets) // while the old ones are still open
				case 250:
					r.Refresh()
				}
			})
			r.expectCalls(standin.Connect, 2*sockets)
			if n := r.reconnects.Load(); n != sockets {
				t.Errorf("%d reconnects were reported, want %d", n, sockets)
			}
		})
	}
}

func TestNothingIsLostAcrossARefreshWithoutWarning(t *testing.T) {
	r := newRig(t)
	r.echo()
	for round := range 3 {
		r.burst(40, func(i int) {
			if i == 20 {
				r.Disconnect()
			}
		})
		r.AwaitCalls(standin.Connect, sockets+round+1)
	}
}

func TestOneSocketServesIfSlackAllowsNoSecond(t *testing.T) {
	r := newRig(t)
	r.Inject(standin.Fault{Call: "apps.connections.open", Skip: 1, Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"60"}}})
	r.launch().AwaitReady()
	r.AwaitLog("rate limited for another")
	r.works()
	r.expectCalls("apps.connections.open", 2)
}

func TestSocketIsKeptWhilePingedAndReplacedWhenSilent(t *testing.T) {
	const silence, pings = time.Second, 10
	r := newRig(t)
	r.PingEvery, r.adapter.timing.silence = silence/pings, silence
	r.start()
	r.AwaitCalls(standin.SlackPong, sockets*(pings+3))
	r.expectCalls(standin.Connect, sockets)
	r.Deafen()
	r.AwaitCalls(standin.Connect, 2*sockets)
	r.works()
}

func TestDisabledLinkEndsTheRun(t *testing.T) {
	r := newRig(t)
	run := r.start()
	r.Disable()
	expectError(t, run.Wait(), "Socket Mode is off")
}
