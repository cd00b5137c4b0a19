package bot_test

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
)

// A tester is a test, a benchmark or a property's trial.
type tester interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// A conversation drives a bot directly, for tests that need more than a transcript.
// The admins are "admin" and "dean".
type conversation struct {
	t      tester
	bot    *bot.Bot
	place  chat.Place
	wall   *wall
	hosted bool
}

// newConversation opens a bot that lasts as long as the test. Unless the options have
// a log, any failure of the bot's own fails the test.
func newConversation(tb testing.TB, o bot.Options) conversation {
	tb.Helper()
	return newConversationOver(tb, nil, o)
}

// newConversationOver is newConversation on a platform that has the given link.
func newConversationOver(tb testing.TB, link chat.Link, o bot.Options) conversation {
	tb.Helper()
	c := conversation{
		t:     tb,
		place: chat.Place{Platform: chat.Slack, Workspace: "W1", Channel: "general"},
		wall:  &wall{t: tb, link: link},
	}
	o.Publishers = map[chat.Platform]chat.Publisher{chat.Slack: c.wall}
	if o.Log == nil {
		o.Log = failOnError(tb)
	}
	var err error
	c.bot, err = bot.Open(tb.Context(), o)
	must(tb, err)
	tb.Cleanup(func() { must(tb, c.bot.Close()) })
	return c
}

// sweep runs the bot's deadlines until the test ends, or stop is called.
func (c conversation) sweep(tb testing.TB) (stop func()) {
	tb.Helper()
	ctx, cancel := context.WithCancel(tb.Context())
	var running sync.WaitGroup
	running.Go(func() { c.bot.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	tb.Cleanup(stop)
	return stop
}

func (c conversation) in(channel chat.ChannelID) conversation {
	c.place.Channel = channel
	return c
}

func (c conversation) inServer(workspace chat.WorkspaceID) conversation {
	c.place.Workspace = workspace
	return c
}

func (c conversation) request(user chat.UserID, text string) chat.Request {
	return chat.Request{
		Place:     c.place,
		From:      chat.Person{ID: user, Name: string(user)},
		Text:      text,
		Directory: directory{user},
		Received:  time.Now(),
		Hosted:    c.hosted,
	}
}

func (c conversation) handle(req chat.Request) reply {
	c.t.Helper()
	r := reply{c.bot.Handle(context.Background(), req), c.t}
	checkLimits(c.t, r.Message)
	return r
}

func (c conversation) send(user chat.UserID, text string) reply {
	c.t.Helper()
	return c.handle(c.request(user, text))
}

func (c conversation) upload(user chat.UserID, text string, data []byte) reply {
	c.t.Helper()
	req := c.request(user, text)
	req.File = &chat.Upload{
		Name: "upload.csv",
		Open: func(context.Context) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil },
	}
	return c.handle(req)
}

type directory struct{ sender chat.UserID }

func (d directory) IsAdmin(context.Context) (bool, error) {
	return d.sender == "admin" || d.sender == "dean", nil
}

func (directory) Zone(context.Context) (string, error) { return "", nil }

func (directory) Lookup(_ context.Context, id chat.UserID) (chat.Person, error) {
	return chat.Person{ID: id, Name: string(id)}, nil
}

type reply struct {
	chat.Reply
	t tester
}

func (r reply) text() string { return textOf(r.Message) }

func textOf(m chat.Message) string {
	var b strings.Builder
	for _, span := range m.WithoutPicture().Body {
		b.WriteString(span.Text)
	}
	return b.String()
}

func (r reply) has(phrase string) bool { return strings.Contains(r.text(), phrase) }

// says fails the test unless the reply has every phrase.
func (r reply) says(phrases ...string) reply {
	r.t.Helper()
	for _, phrase := range phrases {
		if !r.has(phrase) {
			r.t.Fatalf("want %q in:\n%s", phrase, r.text())
		}
	}
	return r
}

// button returns the command of the first button whose label starts so.
func (r reply) button(label string) string {
	r.t.Helper()
	for _, b := range slices.Concat(r.Buttons...) {
		if strings.HasPrefix(b.Label, label) {
			return b.Command
		}
	}
	r.t.Fatalf("no button %q under:\n%s", label, r.text())
	return ""
}

func (r reply) file(name string) string {
	r.t.Helper()
	for _, f := range r.Files {
		if f.Name == name {
			return string(f.Data)
		}
	}
	r.t.Fatalf("no file %s with:\n%s", name, r.text())
	return ""
}

// A wall is a Publisher that keeps what it is sent.
type wall struct {
	t    tester
	link chat.Link // if nil, the wall is its own

	mu   sync.Mutex
	sent []chat.Message
	// around, if set, stands in for each call, and may fail before or after send.
	around func(edit bool, send func()) error
	// down and since are what it says as a Link.
	down  bool
	since time.Time
}

func (w *wall) Receiving() (since time.Time, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.since, !w.down
}

func (w *wall) LastHeard() time.Time {
	if _, ok := w.Receiving(); !ok {
		return time.Time{}
	}
	return time.Now()
}

func (w *wall) Probe(context.Context, time.Time) bool {
	_, ok := w.Receiving()
	return ok
}

func (w *wall) Link() chat.Link {
	if w.link != nil {
		return w.link
	}
	return w
}

func (w *wall) intercept(around func(edit bool, send func()) error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.around = around
}

// cutOff lets a period pass in which nothing can reach the bot.
func (w *wall) cutOff(period time.Duration) {
	set := func(down bool) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.down, w.since = down, time.Now()
	}
	set(true)
	time.Sleep(period)
	set(false)
}

// count returns how many messages have the phrase.
func (w *wall) count(phrase string) int {
	return len(slices.DeleteFunc(w.messages(), func(m chat.Message) bool {
		return !strings.Contains(textOf(m), phrase)
	}))
}

func (w *wall) Post(_ context.Context, _ chat.Place, m chat.Message) (chat.MessageRef, error) {
	err := w.publish(false, m)
	return chat.MessageRef(strconv.Itoa(len(w.messages()))), err
}

func (w *wall) Edit(_ context.Context, _ chat.Place, _ chat.MessageRef, m chat.Message) error {
	return w.publish(true, m)
}

func (w *wall) publish(edit bool, m chat.Message) error {
	checkLimits(w.t, m)
	send := func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.sent = append(w.sent, m)
	}
	w.mu.Lock()
	around := w.around
	w.mu.Unlock()
	if around != nil {
		return around(edit, send)
	}
	send()
	return nil
}

func (w *wall) messages() []chat.Message {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.sent)
}

func (w *wall) last() reply {
	w.t.Helper()
	sent := w.messages()
	if len(sent) == 0 {
		w.t.Fatalf("nothing was posted")
	}
	return reply{chat.Reply{Message: sent[len(sent)-1], Audience: chat.Public}, w.t}
}

// checkLimits holds a message to what the package promises adapters.
func checkLimits(t tester, m chat.Message) {
	t.Helper()
	// These are the most that Discord's markup adds.
	markup := map[chat.SpanKind]int{
		chat.TitleSpan: 4, chat.SmallPrintSpan: 30, chat.BoldSpan: 4, chat.CodeSpan: 2, chat.BlockSpan: 8,
		chat.CommandSpan: 9, chat.MentionSpan: 23, chat.PingSpan: 23,
	}
	length := 0
	for _, span := range m.WithoutPicture().Body {
		length += utf8.RuneCountInString(span.Text) + markup[span.Kind]
		for line := range strings.SplitSeq(span.Text, "\n") {
			if span.Kind == chat.BlockSpan && utf8.RuneCountInString(line) > 34 {
				t.Errorf("too wide for a phone: %q", line)
			}
		}
	}
	if text := textOf(m); length == 0 || length > 2000 || !utf8.ValidString(text) {
		t.Errorf("a body of %d characters:\n%s", length, text)
	}
	if m.Picture != nil && (m.Picture.Alt == "" || utf8.RuneCountInString(m.Picture.Alt) > 1000) {
		t.Errorf("alt text %q", m.Picture.Alt)
	}
	i := slices.IndexFunc(m.Body, func(s chat.Span) bool { return s.Kind == chat.TitleSpan })
	if i > 0 || i == 0 && len(m.Body) > 1 && m.Body[1].Text[0] != '\n' {
		t.Errorf("the title is not the first line of:\n%s", textOf(m))
	}
	seen := map[string]bool{}
	for _, row := range m.Buttons {
		for _, b := range row {
			if len(m.Buttons) > 5 || len(row) > 5 || seen[b.Command] || len(b.Command) > 100 ||
				b.Menu != "" && len(b.Command) > 75 || utf8.RuneCountInString(b.Label) > 75 {
				t.Errorf("button %+v of %v", b, m.Buttons)
			}
			if !strings.HasPrefix(strings.TrimPrefix(b.Command, "form "), "draft ") &&
				bot.Understands(b.Command) != nil {
				t.Errorf("the button %+v is not a command", b)
			}
			seen[b.Command] = true
		}
	}
}

// failOnError returns a log that fails the test for each error written to it.
func failOnError(t tester) *slog.Logger {
	return slog.New(slog.NewTextHandler(failer{t}, &slog.HandlerOptions{Level: slog.LevelError}))
}

type failer struct{ t tester }

func (f failer) Write(line []byte) (int, error) {
	f.t.Errorf("the bot logged: %s", line)
	return len(line), nil
}

func lastCell(csv string) string { return csv[strings.LastIndex(csv, ",")+1:] }
