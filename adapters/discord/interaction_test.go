package discord

import (
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

type object = map[string]any

func TestOptionsArriveAsTyped(t *testing.T) {
	r := newRig(t)
	r.start()
	ben := r.User("ben")
	for typed, want := range map[string]bot.Request{
		"solve 1 -2 3 private:no": {Text: "solve", Options: map[string]string{"coins": "1 -2 3", "private": "no"}},
		"quiz start questions:8":  {Text: "quiz start", Options: map[string]string{"questions": "8"}},
		"class student <@!42>":    {Text: "class student", Options: map[string]string{"student": "<@42>"}},
		"play anyone:yes level:greedy opponent:" + ben.Mention(): {
			Text: "play", Options: map[string]string{"anyone": "yes", "level": "greedy", "opponent": ben.Mention()},
		},
	} {
		if got := r.Receive(r.NewCommand(r.ana, r.room, typed)); got.Text != want.Text || !maps.Equal(got.Options, want.Options) {
			t.Errorf("%q arrived as %q with %v", typed, got.Text, got.Options)
		}
	}
}

func TestSenderAndPlace(t *testing.T) {
	r := newRig(t)
	r.start()
	boss, nameless := r.Add(standin.User{Name: "boss", Admin: true}), r.User("")
	nicknamed := r.command()
	nicknamed.Payload["member"].(object)["nick"] = "Annie"
	for _, c := range []struct {
		d               *standin.Delivery
		name, workspace string
		admin           bool
	}{
		{r.command(), "ana", r.GuildID, false},
		{nicknamed, "Annie", r.GuildID, false},
		{r.NewCommand(nameless, r.room, "help"), "user" + nameless.ID, r.GuildID, false},
		{r.NewCommand(boss, r.room, "help"), "boss", r.GuildID, true},
		{r.NewCommand(boss, r.DM(boss), "help"), "boss", "dm-" + boss.ID, false},
	} {
		req := r.Receive(c.d)
		admin, err := req.Directory.IsAdmin(t.Context())
		if req.From.Name != c.name || string(req.Place.Workspace) != c.workspace || admin != c.admin || err != nil {
			t.Errorf("got %+v in %+v, admin %v, %v; want %s in %s, admin %v", req.From, req.Place, admin, err, c.name, c.workspace, c.admin)
		}
	}
}

func TestLookupCallsDiscordOnlyWhenItMust(t *testing.T) {
	r := newRig(t)
	r.start()
	ben, robot := r.User("ben"), r.Add(standin.User{Name: "robot", Bot: true})
	directory := r.Receive(r.NewCommand(r.ana, r.room, "stats member:"+ben.Mention())).Directory
	for calls, u := range []standin.User{ben, robot} {
		if got, err := directory.Lookup(t.Context(), bot.UserID(u.ID)); err != nil || got.Name != u.Name || got.Bot != u.Bot {
			t.Errorf("got %+v, %v, want %+v", got, err, u)
		}
		r.expectCalls(map[string]int{standin.DiscordUser: calls})
	}
	_, err := directory.Lookup(t.Context(), "../gateway")
	expectError(t, err, "not an account's id")
}

func TestMissingPermissionIsKnownInAdvance(t *testing.T) {
	r := newRig(t)
	r.Permissions = permissions &^ (1 << 38)
	r.start()
	for in, can := range map[standin.Channel]bool{r.room: true, r.DM(r.ana): true, r.Channel(standin.Closed): false, r.Channel(standin.Thread): false} {
		if got := r.Receive(r.NewCommand(r.ana, in, "help")).CannotPost; (got == nil) != can {
			t.Errorf("in a channel of kind %d: %v", in.Kind, got)
		}
	}
}

func TestAttachmentIsDownloadedOnDemand(t *testing.T) {
	r := newRig(t)
	r.start()
	upload := r.Receive(r.NewCommand(r.ana, r.room, "upload", standin.File{Name: "row.txt", Data: []byte("1 2 3")})).File
	r.expectCalls(map[string]int{standin.DiscordDownload: 0})
	body, err := upload.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer body.Close()
	if data, err := io.ReadAll(body); string(data) != "1 2 3" || err != nil || upload.Name != "row.txt" || upload.Size != 5 {
		t.Errorf("%+v holds %q, %v", upload, data, err)
	}
}

func TestStrangeInteractionsDoNoHarm(t *testing.T) {
	r := newRig(t)
	r.start()
	for _, change := range []object{{"type": 4}, {"type": 5}, {"type": 99}, {"member": nil}, {"data": "nonsense"}} {
		d := r.command()
		maps.Copy(d.Payload, change)
		if err := d.Send(); err != nil {
			t.Fatal(err)
		}
	}
	board := r.Exchange(r.NewCommand(r.ana, r.room, "board"), public("board"))

	press := r.NewPress(r.ana, board, "Again")
	press.Payload["message"].(object)["components"] = []object{{"type": 17, "components": []object{{"type": 10}}}}
	if req := r.Receive(press); req.Text != "again" {
		t.Errorf("a press beside an unknown component arrived as %q", req.Text)
	}

	odd := r.command()
	odd.Payload["data"] = object{"options": []object{{"type": 1, "name": "solve", "options": []any{nil, object{"type": 4, "name": "coins", "value": "7"}}}}}
	if req := r.Receive(odd); !strings.HasPrefix(req.Text, "solve") || req.Options["coins"] != "7" {
		t.Errorf("a value of the wrong type arrived as %q with %v", req.Text, req.Options)
	}
	r.expectCalls(map[string]int{standin.Connect: 1})
}

func TestEndpointAnswersPing(t *testing.T) {
	r := newRig(t, overHTTP)
	r.start()
	ping := r.NewPing()
	if err := ping.Send(); err != nil || ping.Acknowledged(t.Context()) != nil {
		t.Errorf("the ping got %v", err)
	}
	r.works()
	r.expectCalls(map[string]int{standin.Connect: 0, standin.DiscordCallback: 0})
}
