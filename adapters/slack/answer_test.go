package slack

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

func TestReplyReachesItsAudience(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig) {
		r.start()
		m := standin.Text("the reply")
		for _, origin := range []bot.Origin{bot.Typed, bot.PublicPress, bot.PrivatePress} {
			for _, reply := range []bot.Reply{{Message: m}, {Message: m, InPlace: true}, public(m), {Message: m, Audience: bot.Public, InPlace: true}} {
				d, pressed := r.command(), standin.Message{}
				if origin != bot.Typed {
					pressed = r.Exchange(d, map[bot.Origin]bot.Reply{bot.PublicPress: public(m), bot.PrivatePress: {Message: m}}[origin])
					d = r.NewPress(r.ana, pressed, "Again")
				}
				turn := r.Receive(d)
				turn.Answer(reply)
				got := d.Replies(1)[0]
				if turn.Origin != origin || (got.OnlyFor == "") != (reply.Audience == bot.Public) || (got.ID == pressed.ID) != reply.Replaces(origin) {
					t.Errorf("origin %d (read as %d), audience %d, in place %v: got %+v", origin, turn.Origin, reply.Audience, reply.InPlace, got)
				}
			}
		}
	})
}

func TestRefusedBlocksFallBackToText(t *testing.T) {
	for name, fault := range map[string]standin.Fault{
		"404 in JSON":  {Status: http.StatusNotFound, Body: `{"ok":false,"error":"invalid_blocks"}`},
		"200 in JSON":  {Body: `{"ok":false,"error":"msg_blocks_too_long"}`},
		"400 in text":  {Status: http.StatusBadRequest, Body: "invalid_blocks"},
		"200 in text":  {Body: "invalid_blocks"},
		"another name": {Status: http.StatusBadRequest, Body: "invalid_blocks_format"},
		"a bare 500":   {Status: http.StatusInternalServerError},
		// The test's log fails on a secret.
		"a proxy's page": {Status: http.StatusBadRequest, Body: "Cannot POST /hooks/1/SECRET"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			fault.Call, fault.Matching = standin.SlackResponse, "rich_text"
			r.Inject(fault)
			r.start()
			got := r.Exchange(r.command(), bot.Reply{Message: standin.Text("<!channel> & co")})
			if got.Text != "<!channel> & co" || got.OnlyFor != r.ana.ID || got.Pings != nil || !strings.Contains(string(got.JSON), `"mrkdwn":false`) {
				t.Errorf("got %+v from %s", got, got.JSON)
			}
		})
	}
}

func TestResponseIsRepeatedOnlyIfHarmless(t *testing.T) {
	for name, c := range map[string]struct {
		fault   standin.Fault
		inPlace bool
		calls   int
	}{
		"plain ok":                 {standin.Fault{Acts: true, Body: "ok"}, false, 1},
		"rate limited":             {standin.Fault{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"0"}}}, false, 2},
		"new message, answer lost": {standin.Fault{Acts: true, Status: http.StatusBadGateway}, false, 1},
		"replacement fails":        {standin.Fault{Status: http.StatusBadGateway}, true, 2},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			run := r.start()
			reply := bot.Reply{Message: standin.Illustrated("board"), Audience: bot.Public, InPlace: c.inPlace}
			reply.Picture.Fleeting = true
			press := r.NewPress(r.ana, r.Exchange(r.command(), reply), "Again")
			c.fault.Call, c.fault.Times = standin.SlackResponse, 1
			r.Inject(c.fault)
			r.Exchange(press, reply)
			if r.finish(run); len(press.Replies(1)) != 1 {
				t.Errorf("the replies are %+v", press.Replies(1))
			}
			r.expectCalls(standin.SlackResponse, 1+c.calls)
			r.expectCalls(standin.SlackUpload, 0)
		})
	}
}

func TestPictureFollowsOnceSlackHasProcessedIt(t *testing.T) {
	r := newRig(t)
	unready := refusing(standin.SlackResponse, "invalid_blocks")
	unready.Matching, unready.Times = "slack_file", 2
	r.Inject(unready)
	r.start()
	d := r.command()
	r.Exchange(d, bot.Reply{Message: standin.Illustrated("solved")})
	if got := d.Replies(2)[1]; len(got.Files) != 1 || got.Files[0].Alt != "A row of coins" || got.OnlyFor != r.ana.ID {
		t.Errorf("the picture came as %+v", got)
	}
}

func TestFailedPictureDoesNotCostTheReply(t *testing.T) {
	neverProcessed := refusing(standin.SlackResponse, "invalid_blocks")
	neverProcessed.Matching = "slack_file"
	for name, fault := range map[string]standin.Fault{
		"uploads disabled": refusing("files.getUploadURLExternal", "file_uploads_disabled"),
		"bytes refused":    {Call: standin.SlackUpload, Status: http.StatusInternalServerError},
		"rate limited":     {Call: standin.SlackUpload, Status: http.StatusTooManyRequests},
		"not completed":    refusing("files.completeUploadExternal", "storage_limit_reached"),
		"never processed":  neverProcessed,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Inject(fault)
			r.start()
			r.Exchange(r.command(), public(standin.Illustrated("solved")))
			r.AwaitLog("going without a picture")
			if got := r.Messages(r.room); len(got) != 1 || got[0].Text != "solved" || r.Calls()[standin.SlackResponse] > 5 {
				t.Errorf("after the calls %v the channel has %+v", r.Calls(), got)
			}
		})
	}
}

func TestACrowdsUploadsKeepWithinSlacksLimit(t *testing.T) {
	r := newRig(t)
	run := r.start()
	for range 120 {
		r.Exchange(r.command(), public(standin.Illustrated("solved")))
	}
	var notes []string
	for range 120 {
		notes = append(notes, r.Exchange(r.command(), withFile(bot.Public)).Text)
	}
	if !strings.Contains(notes[0], "direct message") || !strings.Contains(strings.Join(notes, ""), "too many files") {
		t.Errorf("the first reply with a file is %q, and the last %q", notes[0], notes[len(notes)-1])
	}
	r.finish(run)
	r.expectCalls(standin.RateLimited, 0)
}

func withFile(audience bot.Audience) bot.Reply {
	r := bot.Reply{Message: standin.Text("marks"), Audience: audience}
	r.Files = []bot.File{{Name: "marks.csv", Data: []byte("a,b\n")}}
	return r
}

func TestFileGoesOnlyToItsAudience(t *testing.T) {
	for name, c := range map[string]struct {
		kind     standin.ChannelKind
		audience bot.Audience
		direct   bool
	}{
		"public, in a joined channel":  {standin.Joined, bot.Public, false},
		"public, elsewhere":            {standin.Public, bot.Public, true},
		"private, in a joined channel": {standin.Joined, bot.Private, true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.room = r.Channel(c.kind)
			r.start()
			reply := r.Exchange(r.command(), withFile(c.audience))
			with, without := r.Messages(r.room), r.Messages(r.DM(r.ana))
			if c.direct {
				with, without = without, with[1:]
			}
			if len(with[0].Files) != 1 || string(with[0].Files[0].Data) != "a,b\n" || len(without) > 0 || strings.Contains(reply.Text, "direct message") != c.direct {
				t.Errorf("the reply is %q; the file's channel has %+v, and the other %+v", reply.Text, with, without)
			}
		})
	}
}

func TestFailedFileIsAdmitted(t *testing.T) {
	r := newRig(t)
	r.Inject(refusing("files.getUploadURLExternal", "file_uploads_except_images_disabled"))
	r.start()
	if got := r.Exchange(r.command(), withFile(bot.Private)); !strings.HasPrefix(got.Text, "marks\nI couldn't deliver the file") {
		t.Errorf("got %q", got.Text)
	}
}

// askForFile is a handler that answers with the command and its file.
func askForFile(ctx context.Context, req bot.Request) bot.Reply {
	if req.File == nil {
		return bot.Reply{Message: standin.Text("Attach a row."), WantsFile: true}
	}
	body, err := req.File.Open(ctx)
	if err != nil {
		return bot.Reply{Message: standin.Text(err.Error())}
	}
	defer body.Close()
	data, _ := io.ReadAll(body) // a failure shows in the reply
	return public(standin.Text(strings.Join([]string{req.Text, string(req.Place.Channel), req.File.Name, string(data)}, "|")))
}

func (r *rig) startAsking() {
	r.Start(r.adapter, askForFile).AwaitReady()
	if !r.adapter.socketMode() {
		r.Listen(r.adapter.Mount)
	}
}

var row = standin.File{Name: "row.txt", Data: []byte("1 2 3")}

func TestFilePickerCarriesTheCommand(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig) {
		r.startAsking()
		if got := r.Say(r.ana, r.room, "upload"); !got.Modal || got.Text != "Attach a row." {
			t.Errorf("without a file, got %+v", got)
		}
		if got, want := r.Say(r.ana, r.room, "upload a:b", row), "upload a:b|"+r.room.ID+"|row.txt|1 2 3"; got.Text != want || got.Channel != r.room {
			t.Errorf("got %+v, want %q", got, want)
		}
	})
}

func TestFilePickerThatCannotOpenIsAdmitted(t *testing.T) {
	r := newRig(t)
	r.startAsking()
	tooLong := r.Say(r.ana, r.room, "upload "+strings.Repeat("x", maxMetadata), row)
	r.Inject(refusing("views.open", "expired_trigger_id"))
	for _, got := range []standin.Message{tooLong, r.Say(r.ana, r.room, "upload", row)} {
		if !strings.Contains(got.Text, "couldn't open the file picker") || got.OnlyFor != r.ana.ID {
			t.Errorf("got %+v", got)
		}
	}
}

func TestFilePickerLeftOpenTooLongIsAnsweredDirectly(t *testing.T) {
	r := newRig(t)
	r.Inject(standin.Fault{Call: standin.SlackResponse, Status: http.StatusNotFound, Body: "expired_url"})
	r.startAsking()
	if err := r.NewCommand(r.ana, r.room, "upload", row).Send(); err != nil {
		t.Fatal(err)
	}
	r.AwaitMessage(r.DM(r.ana), func(m standin.Message) bool { return strings.HasSuffix(m.Text, "1 2 3") })
}
