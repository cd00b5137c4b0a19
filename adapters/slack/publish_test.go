package slack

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
	return bot.Place{Platform: bot.Slack, Channel: bot.ChannelID(in.ID)}
}

func TestPostAndEdit(t *testing.T) {
	r := newRig(t)
	ref, err := r.adapter.Post(t.Context(), place(r.room), standin.Text("question"))
	if err != nil {
		t.Fatal(err)
	}
	reveal := bot.Message{Body: []bot.Span{{Text: "<!channel> @here " + strings.Repeat("<long> ", 3000)}}}
	err = r.adapter.Edit(t.Context(), place(r.room), ref, reveal)
	m := r.Messages(r.room)[0]
	if err != nil || !strings.HasPrefix(m.Text, "<!channel> @here <long>") || len(m.Buttons)+len(m.Pings)+len(m.Markup) > 0 {
		t.Errorf("the edit gave %v and left %+v", err, m)
	}

	r.Delete(m)
	deleted := r.adapter.Edit(t.Context(), place(r.room), ref, reveal)
	r.Inject(refusing("chat.update", "not_in_channel"))
	if outside := r.adapter.Edit(t.Context(), place(r.room), ref, reveal); !errors.Is(deleted, bot.ErrMessageGone) || !errors.Is(outside, bot.ErrMessageGone) {
		t.Errorf("editing a deleted message gave %v, and editing from outside the channel %v", deleted, outside)
	}
}

func TestPostWaitsOutARateLimit(t *testing.T) {
	r := newRig(t)
	for range 4 {
		if _, err := r.adapter.Post(t.Context(), place(r.room), standin.Text("question")); err != nil {
			t.Fatal(err)
		}
	}
	if posted, limited := len(r.Messages(r.room)), r.Calls()[standin.RateLimited]; posted != 4 || limited > 1 {
		t.Errorf("%d messages were posted, and %d calls were over the limit", posted, limited)
	}
}

func TestPostThatMayHaveActedIsNotRepeated(t *testing.T) {
	r := newRig(t)
	r.Inject(standin.Fault{Call: "chat.postMessage", Acts: true, Status: http.StatusInternalServerError})
	if _, err := r.adapter.Post(t.Context(), place(r.room), standin.Text("question")); err == nil || len(r.Messages(r.room)) != 1 {
		t.Errorf("got %v, and the channel has %+v", err, r.Messages(r.room))
	}
}

func TestPostSaysWhetherToTryAgain(t *testing.T) {
	r := newRig(t)
	for reason, want := range map[string]string{
		"not_in_channel": "Add me", "channel_not_found": "Add me", "is_archived": "Unarchive",
		"restricted_action_read_only_channel": "Ask an admin", "missing_scope": "Ask whoever", "internal_error": "again: slack",
	} {
		fault := refusing("chat.postMessage", reason)
		fault.Times = 1
		r.Inject(fault)
		_, err := r.adapter.Post(t.Context(), place(r.room), standin.Text("question"))
		got := fmt.Sprint("again: ", err)
		if blocked, ok := errors.AsType[*bot.CannotPostError](err); ok {
			got = blocked.Fix
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %q, want %q", reason, got, want)
		}
	}
}
