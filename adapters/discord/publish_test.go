package discord

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

func place(in standin.Channel) bot.Place {
	return bot.Place{Platform: bot.Discord, Channel: bot.ChannelID(in.ID)}
}

func TestPostAndEdit(t *testing.T) {
	r := newRig(t)
	ref, err := r.adapter.Post(t.Context(), place(r.room), standin.Text("question"))
	if err != nil {
		t.Fatal(err)
	}
	reveal := bot.Message{Body: []bot.Span{{Text: "@everyone " + strings.Repeat("long ", 1000)}}}
	err = r.adapter.Edit(t.Context(), place(r.room), ref, reveal)
	m := r.Messages(r.room)[0]
	if err != nil || !strings.HasPrefix(m.Text, "@everyone long") || len(m.Buttons)+len(m.Pings)+len(m.Files) > 0 {
		t.Errorf("the edit gave %v and left %+v", err, m)
	}
	r.Delete(m)
	if err := r.adapter.Edit(t.Context(), place(r.room), ref, reveal); !errors.Is(err, bot.ErrMessageGone) {
		t.Errorf("editing a deleted message gave %v", err)
	}
}

func TestPostWhoseAnswerIsLostAppearsOnce(t *testing.T) {
	r := newRig(t)
	r.Inject(standin.Fault{Call: standin.DiscordPost, Times: 1, Acts: true, Status: http.StatusBadGateway})
	ref, err := r.adapter.Post(t.Context(), place(r.room), standin.Text("question"))
	if posted := r.Messages(r.room); err != nil || len(posted) != 1 || posted[0].ID != string(ref) {
		t.Errorf("got %q, %v, and the channel has %+v", ref, err, posted)
	}
}

func TestPostsKeepToTheChannelsLimit(t *testing.T) {
	r := newRig(t)
	for range 6 {
		if _, err := r.adapter.Post(t.Context(), place(r.room), standin.Text("question")); err != nil {
			t.Fatal(err)
		}
	}
	r.expectCalls(map[string]int{standin.DiscordPost: 6, standin.RateLimited: 0})
}

func TestPostSaysWhetherToTryAgain(t *testing.T) {
	r := newRig(t)
	post := func(in standin.Channel) string {
		_, err := r.adapter.Post(t.Context(), place(in), standin.Text("question"))
		if blocked, ok := errors.AsType[*bot.CannotPostError](err); ok {
			return blocked.Fix
		}
		return fmt.Sprint("again: ", err)
	}
	if closed, gone := post(r.Channel(standin.Closed)), post(standin.Channel{ID: "1"}); closed != permissionFix || !strings.Contains(gone, "is gone") {
		t.Errorf("a closed channel gave %q, and a deleted one %q", closed, gone)
	}
	for body, want := range map[string]string{
		`{"code":50013}`: permissionFix, `{"code":50083}`: "Reopen", `{"code":160005}`: "Reopen",
		`{"code":50007}`: "Allow direct", `{"code":200000}`: "Ask an admin to exempt", `not JSON`: "again: discord",
	} {
		r.Inject(standin.Fault{Call: standin.DiscordPost, Times: 1, Status: http.StatusForbidden, Body: body})
		if got := post(r.room); !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %q, want %q", body, got, want)
		}
	}
}
