package e2e

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/chat"
)

func showsPicture(m standin.Message) bool {
	return len(m.Files) > 0 || strings.Contains(m.Text, standin.PictureText)
}

func TestAPicturesContentComesOnce(t *testing.T) {
	discord, slack := routes[0], routes[2]
	refused := func(call, matching, reason string) func(*rig, *chat.Picture) {
		return func(r *rig, _ *chat.Picture) {
			r.Inject(standin.Fault{Call: call, Matching: matching, Body: `{"ok":false,"error":"` + reason + `"}`})
		}
	}
	nothing := func(*rig, *chat.Picture) {}
	undrawn := func(_ *rig, p *chat.Picture) {
		p.Draw = func(context.Context) ([]byte, error) { return nil, errors.New("too busy") }
	}
	const inReply, follows = "solved\n" + standin.PictureText, standin.PictureText
	for name, c := range map[string]struct {
		via   route
		spoil func(*rig, *chat.Picture)
		text  string // of the message that has the content, unless that is a picture
	}{
		"discord":            {discord, nothing, ""},
		"discord, not drawn": {discord, undrawn, inReply},
		"discord, not attached": {discord, func(r *rig, _ *chat.Picture) {
			r.Inject(standin.Fault{Call: standin.DiscordCallback, Matching: "row.png", Status: http.StatusForbidden})
		}, inReply},
		"slack":               {slack, nothing, ""},
		"slack, not drawn":    {slack, undrawn, inReply},
		"slack, fleeting":     {slack, func(_ *rig, p *chat.Picture) { p.Fleeting = true }, inReply},
		"slack, not uploaded": {slack, refused("files.getUploadURLExternal", "", "file_uploads_disabled"), follows},
		"slack, not shown": {slack, func(r *rig, p *chat.Picture) {
			refused(standin.SlackResponse, "slack_file", "fatal_error")(r, p)
			refused("chat.postMessage", "slack_file", "fatal_error")(r, p)
		}, follows},
		"slack, no blocks": {slack, refused(standin.SlackResponse, `"blocks"`, "invalid_blocks"), inReply + "\nSmall print."},
	} {
		for who, audience := range map[string]chat.Audience{"private": chat.Private, "public": chat.Public} {
			t.Run(name+", "+who, func(t *testing.T) {
				t.Parallel()
				r := newRig(t, c.via, bot.Options{})
				reply := chat.Reply{Message: standin.Charted("solved"), Audience: audience}
				c.spoil(r, reply.Picture)
				r.fixedReply.Store(&reply)
				first := r.Say(r.ana, r.room, "help")
				got := r.AwaitMessage(r.room, showsPicture)
				r.finish()
				all := slices.Concat(r.Messages(r.room), r.Messages(r.DM(r.ana)))
				all = slices.DeleteFunc(all, func(m standin.Message) bool { return !showsPicture(m) })
				asPicture := len(got.Files) == 1 && !strings.Contains(got.Text, standin.PictureText)
				asText := len(got.Files) == 0 && got.Text == c.text
				if len(all) != 1 || got.OnlyFor != first.OnlyFor || c.text == "" && !asPicture ||
					c.text != "" && !asText {
					t.Errorf("the content came as %+v", all)
				}
			})
		}
	}
}

func TestAPublishedPictureIsText(t *testing.T) {
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		place := chat.Place{Platform: r.platform, Channel: chat.ChannelID(r.room.ID)}
		ref, err := r.adapter.Post(t.Context(), place, standin.Charted("posted"))
		must(t, err)
		expect(t, r.Messages(r.room)[0], everybody, "posted\n"+standin.PictureText)
		must(t, r.adapter.Edit(t.Context(), place, ref, standin.Charted("edited")))
		expect(t, r.Messages(r.room)[0], everybody, "edited\n"+standin.PictureText)
	})
}

func TestSlackShowsTextForAPictureInAnEditOrPastTheRation(t *testing.T) {
	onRoutes(t, slackOnly[:1], func(t *testing.T, r *rig) {
		r.fixedReply.Store(&chat.Reply{Message: standin.Charted("solved"), InPlace: true})
		first := r.Say(r.ana, r.room, "help")
		expect(t, r.Press(r.ana, first, "Again"), r.ana, standin.PictureText)
		for range 3 {
			r.Say(r.ana, r.room, "help")
		}
		expect(t, r.Say(r.ana, r.room, "help"), r.ana, standin.PictureText)
		r.finish()
		r.ExpectCalls(standin.SlackUpload, 4)
	})
}

func TestSteppingThroughATableEditsOneMessage(t *testing.T) {
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		rooms := map[string]standin.Channel{"no": r.room, "yes": r.Channel(standin.Public)}
		for private, room := range rooms {
			step := r.Say(r.ana, room, "table 17 4 2 20 6 10 step:1 private:"+private)
			for range 9 {
				step = r.Press(r.ana, step, "Next")
			}
		}
		r.finish()
		for _, room := range rooms {
			shown := r.Messages(room)
			if len(shown) != 1 {
				t.Fatalf("the channel has %d messages", len(shown))
			}
			step := shown[0]
			expectText(t, step, "Step 10 of 21", "best(4,5) = 20")
			hasPicture := len(step.Files) == 1 && strings.Contains(step.Files[0].Alt, "best(4,5)")
			hasGrid := strings.Contains(step.Text, "17 17")
			if onDiscord := r.discord != nil; hasPicture != onDiscord || hasGrid == onDiscord {
				t.Errorf("the step has %d files, and says:\n%s", len(step.Files), step.Text)
			}
		}
		r.ExpectCalls(standin.SlackUpload, 0)
	})
}
