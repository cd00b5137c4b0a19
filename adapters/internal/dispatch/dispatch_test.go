package dispatch

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
)

func open(h chat.Handler) *Dispatcher {
	d := New(slog.New(slog.DiscardHandler))
	d.Open(h)
	return d
}

// ask returns the text of the reply that a new job gets.
func ask(d *Dispatcher, text string) string {
	replies := make(chan chat.Reply)
	d.Go("", func(ctx context.Context, h chat.Handler) { replies <- h(ctx, chat.Request{Text: text}) })
	return (<-replies).Body[0].Text
}

func echo(_ context.Context, req chat.Request) chat.Reply {
	if req.Text == "panic" {
		panic("bug")
	}
	return chat.Reply{Message: chat.Message{Body: []chat.Span{{Text: req.Text}}}}
}

func TestRepeatedDeliveryRunsOnce(t *testing.T) {
	d := open(echo)
	var runs atomic.Int32
	for _, id := range []chat.DeliveryID{"a", "b", "a", "", ""} {
		d.Go(id, func(context.Context, chat.Handler) { runs.Add(1) })
	}
	d.Drain()
	if runs.Load() != 4 {
		t.Errorf("%d jobs ran, want 4", runs.Load())
	}
}

func TestPanicCostsOneRequest(t *testing.T) {
	d := open(echo)
	d.Go("", func(context.Context, chat.Handler) { panic("bug in a renderer") })
	if apology, next := ask(d, "panic"), ask(d, "next"); !strings.Contains(apology, "try again") || next != "next" {
		t.Errorf("got %q and then %q", apology, next)
	}
	d.Drain()
}

func TestOverloadIsRefusedPolitelyAndThenShed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, release := open(echo), make(chan struct{})
		d.serving, d.refusing = make(slots, 3), make(slots, 3)
		fill := func(s slots) {
			for len(s) < cap(s) {
				d.Go("", func(context.Context, chat.Handler) { <-release })
			}
		}
		fill(d.serving)
		if reply := ask(d, "hello"); !strings.Contains(reply, "busy") {
			t.Errorf("when full, got %q", reply)
		}
		synctest.Wait()
		fill(d.refusing)
		if d.Go("", func(context.Context, chat.Handler) {}) != Swamped {
			t.Error("a job was started past both bounds")
		}
		close(release)
		synctest.Wait()
		if reply := ask(d, "hello"); reply != "hello" {
			t.Errorf("afterwards, got %q", reply)
		}
	})
}

func TestDrainWaitsButNotForEver(t *testing.T) {
	for takes, want := range map[time.Duration]time.Duration{time.Second: time.Second, time.Hour: drainTimeout} {
		synctest.Test(t, func(t *testing.T) {
			d, began := open(echo), time.Now()
			d.Go("", func(context.Context, chat.Handler) { time.Sleep(takes) })
			d.Drain()
			if time.Since(began) != want {
				t.Errorf("draining a job of %v took %v, want %v", takes, time.Since(began), want)
			}
			if reply := ask(d, "hello"); !strings.Contains(reply, "busy") {
				t.Errorf("after draining, got %q", reply)
			}
			time.Sleep(takes)
		})
	}
}

func TestDrawSurvivesItsPicture(t *testing.T) {
	for name, draw := range map[string]func(context.Context) ([]byte, error){
		"fails":  func(context.Context) ([]byte, error) { return []byte("half"), errors.New("no ink") },
		"panics": func(context.Context) ([]byte, error) { panic("bug") },
		"stalls": func(context.Context) ([]byte, error) { time.Sleep(time.Minute); return []byte("late"), nil },
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			png, err := Draw(t.Context(), &chat.Picture{Draw: draw}, time.Second)
			if png != nil || err == nil || time.Since(began) > time.Second {
				t.Errorf("a picture that %s gave %q, %v after %v", name, png, err, time.Since(began))
			}
			time.Sleep(time.Minute)
		})
	}
}
