package terminal_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/google/go-cmp/cmp"

	"github.com/coinbot/coinbot/adapters/terminal"
)

func message(text string, labels ...string) chat.Message {
	m := chat.Message{Body: []chat.Span{{Text: text}}}
	for _, label := range labels {
		m.Buttons = append(m.Buttons, []chat.Button{{Label: label, Command: "press " + label}})
	}
	return m
}

// puppet is a bot that does as it is told, or else describes the request.
func puppet(publisher chat.Publisher) chat.Handler {
	return func(ctx context.Context, r chat.Request) chat.Reply {
		verb, rest, _ := strings.Cut(r.Text, " ")
		m := message("Choose.", strings.Fields(rest)...)
		switch verb {
		case "offer":
			return chat.Reply{Message: m, Audience: chat.Public}
		case "whisper":
			return chat.Reply{Message: m}
		case "replace":
			return chat.Reply{Message: m, Audience: chat.Public, InPlace: true}
		case "announce":
			ref, err := publisher.Post(ctx, r.Place, m)
			return chat.Reply{
				Message: message(fmt.Sprint(errors.Join(err, publisher.Edit(ctx, r.Place, ref, message("Closed."))))),
			}
		case "admin":
			return chat.Reply{Message: message(fmt.Sprint(r.Directory.IsAdmin(ctx)))}
		case "lookup":
			return chat.Reply{Message: message(fmt.Sprint(r.Directory.Lookup(ctx, chat.UserID(rest))))}
		}
		text := fmt.Sprintf("%s %s #%s %.40q",
			r.From.ID, [...]string{"typed", "pressed", "privately pressed"}[r.Origin], r.Place.Channel, r.Text)
		if r.File != nil {
			text += fmt.Sprintf(" with %s (%d bytes)", r.File.Name, r.File.Size)
		}
		return chat.Reply{Message: message(text), Audience: chat.Public}
	}
}

func run(t *testing.T, o terminal.Options, input string, handler func(chat.Publisher) chat.Handler) string {
	t.Helper()
	var out strings.Builder
	o.In, o.Out = strings.NewReader(input), &out
	a := terminal.New(o)
	if err := a.Run(t.Context(), handler(a)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func always(r chat.Reply) func(chat.Publisher) chat.Handler {
	return func(chat.Publisher) chat.Handler { return func(context.Context, chat.Request) chat.Reply { return r } }
}

func TestTranscripts(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("my row.csv", []byte("1,2"), 0o600); err != nil {
		t.Fatal(err)
	}
	tests := map[string]struct {
		options    terminal.Options
		transcript string // lines of input start with "> "
	}{
		"speakers, channels and mentions": {transcript: `
> /COINS solve 1 2
you typed #general "solve 1 2"
>  ` + "\r" + `
> Ana: play @Ben, with:@cy a@b <@di>
ana typed #general "play <@ben>, with:<@cy> a@b <@di>"
> #Maths
only you see: You are now in #maths.
> ben:/coins
ben typed #maths ""
> #a ben: x
ben typed #a "x"
> ben: #b x
ben typed #b "x"
> /coinsolve
only you see: The only slash command here is /coins. Try: /coins help
`},
		"buttons": {transcript: `
> 1
only you see: You can't press that: a number presses a button, and you can see none here yet.
> offer A B
Choose.
[1 A] [2 B]
> ana: whisper C
only ana sees: Choose.
[1 C]
> ana: 1
ana privately pressed #general "press C"
> ben: 1
ben pressed #general "press A"
> ben: 3
only ben sees: You can't press that: the latest buttons are numbered up to 2.
> ben: [C]
only ben sees: You can't press that: you can see no button labelled "C" in #general.
> replace D
updated: Choose.
[1 D]
> [b]
you pressed #general "press B"
> /coins press D
you pressed #general "press D"
> /coins 1
you typed #general "1"
> #other [D]
only you see: You can't press that: you can see no button labelled "D" in #other.
`},
		"announcements follow the reply": {transcript: `
> announce A
only you see: <nil>
posted in #general: Choose.
[1 A]
updated in #general: Closed.
> ben: 1
ben pressed #general "press A"
`},
		"files": {transcript: `
> upload file:"my row.csv" private:yes
you typed #general "upload private:yes" with my row.csv (3 bytes)
> upload file:.
only you see: I can't send that file: "." is not an ordinary file. Put quotes round a path that has spaces.
`},
		"the directory": {terminal.Options{Admins: []string{"Ana"}, Command: "row"}, `
> ana: /row admin
only ana sees: true <nil>
> admin
only you see: false <nil>
> lookup coinbot
only you see: {coinbot coinbot true} <nil>
`},
		"long lines": {transcript: `
> ` + strings.Repeat("x", 3<<20) + `
you typed #general "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
> ana: ` + strings.Repeat("x", 9<<20) + `
only ana sees: That line is over the limit of 8 MiB. Put the row in a file, and send it with: upload file:PATH
> admin
only you see: true <nil>
`},
		"JSON": {terminal.Options{JSON: true}, `
> ana: announce A
{"kind":"private","user":"ana","channel":"general","text":"<nil>","buttons":[],"files":[]}
{"kind":"announce","user":"","channel":"general","text":"Choose.","buttons":[{"label":"A","command":"/coins press A"}],"files":[]}
{"kind":"announce","user":"","channel":"general","text":"Closed.","buttons":[],"files":[]}
> replace
{"kind":"update","user":"you","channel":"general","text":"Choose.","buttons":[],"files":[]}
> #b offer
{"kind":"public","user":"you","channel":"b","text":"Choose.","buttons":[],"files":[]}
`},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var input, want strings.Builder
			for line := range strings.Lines(test.transcript[1:]) {
				if typed, ok := strings.CutPrefix(line, "> "); ok {
					input.WriteString(typed)
				} else {
					want.WriteString(line)
				}
			}
			got := run(t, test.options, strings.TrimSuffix(input.String(), "\n"), puppet)
			if diff := cmp.Diff(want.String(), got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestScriptsAreReadAsSaved(t *testing.T) {
	const want = "zoë typed #general \"a\"\nyou typed #general \"b\"\n"
	for name, script := range map[string]string{
		"CRLF and a mark": "\ufeffzoë: a\r\nb\r\n",
		"CR":              "zoë: a\rb\r",
		"UTF-16LE":        "\xff\xfez\x00o\x00\xeb\x00:\x00 \x00a\x00\r\x00\n\x00b\x00",
		"UTF-16BE":        "\xfe\xff\x00z\x00o\x00\xeb\x00:\x00 \x00a\x00\n\x00b",
	} {
		if got := run(t, terminal.Options{}, script, puppet); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestAShortLineIsAnsweredWithoutWaitingForMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		var out strings.Builder
		a := terminal.New(terminal.Options{In: in, Out: &out})
		done := make(chan error)
		go func() { done <- a.Run(t.Context(), puppet(a)) }()
		fmt.Fprintln(keyboard, "x")
		synctest.Wait()
		if got, want := out.String(), "you typed #general \"x\"\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if err := errors.Join(keyboard.Close(), <-done); err != nil {
			t.Error(err)
		}
	})
}

func TestSpansArePlainAndHarmless(t *testing.T) {
	got := run(t, terminal.Options{}, "x", always(chat.Reply{Message: chat.Message{Body: []chat.Span{
		{Kind: chat.BlockSpan, Text: "1  \n22 "},
		{Text: "\n\x1b[2J\u009b\u202e\r "},
		{Kind: chat.PingSpan, User: "ben"},
		{Text: ", try "},
		{Kind: chat.CommandSpan, Text: "help"},
	}}}))
	if want := "only you see:\n1\n22\n\ufffd[2J\ufffd\ufffd\ufffd @ben, try /coins help\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAttachmentsAreSavedPrivatelyAndNeverOverwritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	draw := func(context.Context) ([]byte, error) { return []byte("png"), nil }
	m := chat.Message{Picture: &chat.Picture{Name: "board.png", Fleeting: true, Draw: draw}}
	run(t, terminal.Options{OutDir: dir}, "x", always(chat.Reply{Message: m}))
	if _, err := os.Stat(dir); err == nil {
		t.Error("a fleeting picture made the folder")
	}

	m.Picture.Fleeting, m.Files = false, []chat.File{{Name: "../row.txt", Data: []byte("1 2")}}
	out := run(t, terminal.Options{OutDir: dir}, "x\nx", always(chat.Reply{Message: m}))
	for _, name := range []string{"row.txt", "board.png", "row-2.txt", "board-3.png"} {
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		if err != nil || !strings.Contains(out, "saved "+path+"\n") {
			t.Fatalf("%s was not saved (%v):\n%s", name, err, out)
		}
		if info.Size() != 3 || runtime.GOOS != "windows" && info.Mode() != 0o600 {
			t.Errorf("%s has %d bytes and mode %v", name, info.Size(), info.Mode())
		}
	}

	out = run(t, terminal.Options{OutDir: filepath.Join(dir, "row.txt")}, "x", always(chat.Reply{Message: m}))
	if !strings.Contains(out, "could not be saved") {
		t.Errorf("a failure to save went unreported: %s", out)
	}
}

func TestRunPublishesWhileIdleAndStopsWhenCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		defer keyboard.Close()
		var out strings.Builder
		a := terminal.New(terminal.Options{In: in, Out: &out})
		ctx, cancel := context.WithCancel(t.Context())
		done := make(chan error)
		go func() { done <- a.Run(ctx, puppet(a)) }()
		synctest.Wait()

		_, err := a.Post(ctx, chat.Place{Channel: "quiz"}, message("Time is up."))
		if got := out.String(); err != nil || got != "posted in #quiz: Time is up.\n" {
			t.Errorf("Post printed %q, with error %v", got, err)
		}
		cancel()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}

func TestFormsAndMenus(t *testing.T) {
	handler := func(chat.Publisher) chat.Handler {
		return func(_ context.Context, r chat.Request) chat.Reply {
			if r.Submitted {
				return chat.Reply{Message: message(fmt.Sprint(r.From.ID, " sent ", r.Text, " ", r.Options))}
			}
			m := message("Type it.")
			m.Buttons = [][]chat.Button{{{Label: "One", Command: "one", Menu: "Pick"}}}
			return chat.Reply{Message: m, Form: &chat.Form{Title: "Title", Command: "send", Fields: []chat.Field{
				{Name: "a", Label: "A", Hint: "First", Required: true},
				{
					Name:    "b",
					Label:   "B",
					Hint:    "Second",
					Value:   "x",
					Choices: []chat.Suggestion{{Label: "x", Value: "x"}},
				},
			}}}
		}
	}
	const asked = `only ana sees: Title
A? (First)
only ana sees: A? (First)
only ana sees: B? (Second: x. Enter keeps x)
only ana sees: ana sent send map[a:Input: <@ben> b:x]
`
	if diff := cmp.Diff(asked, run(t, terminal.Options{}, "ana: open\n\nInput: @ben\n\n", handler)); diff != "" {
		t.Error(diff)
	}
	const described = `"buttons":[{"label":"One","command":"/coins one"}],"files":[],` +
		`"menu":{"prompt":"Pick","options":[{"label":"One","command":"/coins one"}]},` +
		`"form":{"title":"Title","command":"/coins send",` +
		`"fields":[{"name":"a","label":"A","hint":"First","required":true},` +
		`{"name":"b","label":"B","hint":"Second","required":false,"choices":["x"],"value":"x"}]}}`
	if got := run(t, terminal.Options{JSON: true}, "open\nopen\n", handler); strings.Count(got, described) != 2 {
		t.Error(got)
	}
}

func TestAPictureIsShownAsItsText(t *testing.T) {
	m := message("Solved.")
	m.Picture = &chat.Picture{Fleeting: true, Text: []chat.Span{{Text: "5 10 25"}}}
	postAndReply := func(publisher chat.Publisher) chat.Handler {
		return func(ctx context.Context, r chat.Request) chat.Reply {
			if _, err := publisher.Post(ctx, r.Place, m); err != nil {
				t.Error(err)
			}
			return chat.Reply{Message: m}
		}
	}
	for asJSON, want := range map[bool]string{false: "Solved.\n5 10 25", true: `Solved.\n5 10 25`} {
		if got := run(t, terminal.Options{JSON: asJSON}, "solve\n", postAndReply); strings.Count(got, want) != 2 {
			t.Errorf("the reply and the post are:\n%s", got)
		}
	}
	var printed strings.Builder
	if err := terminal.Print(&printed, m); err != nil || printed.String() != "Solved.\n5 10 25\n" {
		t.Errorf("printed %q, with the error %v", &printed, err)
	}
}
