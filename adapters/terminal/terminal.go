// Package terminal runs the bot on lines of text: at a keyboard, from a script,
// or in a test. One reader plays every member of one workspace:
//
//	/coins solve 1 2 3        a command; the leading /coins is optional
//	ana: play @ben            ana speaks, and mentions ben
//	ben: [Accept]             ben presses the newest button with that label
//	2                         presses the second button of the latest message
//	#room                     changes channel, alone or before a command
//	upload file:"my row.csv"  sends a file
package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
)

const (
	workspace    chat.WorkspaceID = "local"
	firstChannel chat.ChannelID   = "general"
	defaultUser  chat.UserID      = "you"
	botUser      chat.UserID      = "coinbot"

	defaultCommand = "coins"
)

// Options configure an [Adapter]. In and Out are required.
type Options struct {
	// In and Out get line editing, history and colour if both are terminals.
	In  io.Reader
	Out io.Writer
	// JSON prints one object per message. Every line that is not blank gets
	// exactly one whose kind is not "announce".
	JSON bool
	// OutDir is where files are saved. The default is a new temporary folder.
	OutDir string
	// Admins names the workspace's admins. If it is nil, "you" is the only one.
	Admins []string
	// Command is the slash command's name. The default is "coins".
	Command string
}

// An Adapter connects the bot to a reader and a writer. It is a [chat.Publisher].
type Adapter struct {
	in      io.Reader
	admins  []string
	slash   string // the command with its slash
	folder  folder
	channel chat.ChannelID
	filling *filling // nil unless a form is open

	mu       sync.Mutex // guards the rest, which the Publisher shares with Run
	screen   screen
	buttons  history
	posted   int
	handling bool
	held     []entry // announcements that wait for the reply being prepared
}

// New returns an adapter that is ready to publish and to [Adapter.Run].
func New(o Options) *Adapter {
	if o.Admins == nil {
		o.Admins = []string{string(defaultUser)}
	}
	slash := "/" + cmp.Or(strings.TrimPrefix(o.Command, "/"), defaultCommand)
	return &Adapter{
		in:      o.In,
		admins:  o.Admins,
		slash:   slash,
		folder:  folder{path: o.OutDir},
		channel: firstChannel,
		screen:  newScreen(o.Out, slash, o.JSON),
	}
}

// Run answers lines, one at a time, until the input ends or ctx is cancelled;
// neither is an error. A read that is under way is left to end with the input.
func (a *Adapter) Run(ctx context.Context, handle chat.Handler) error {
	read, restore, err := a.openInput()
	if err != nil {
		return err
	}
	defer restore()
	for {
		text, err := read.next(ctx)
		tooLong, isTooLong := errors.AsType[lineTooLongError](err)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !isTooLong:
			return fmt.Errorf("reading a command: %w", err)
		case err == nil && text == "" && a.filling == nil:
			continue
		}
		a.hold()
		var reply chat.Reply
		l, form, answered := parseLine(text), a.filling, isTooLong
		if isTooLong {
			reply = say("That line is over the limit of %s. Put the row in a file, and send it with: upload file:PATH",
				tooLong.limit)
		} else if form != nil {
			reply, answered = a.fill(ctx, handle, text)
			if answered {
				l = line{speaker: form.submission.From.ID}
			}
		}
		a.channel = cmp.Or(l.channel, a.channel)
		if !answered {
			reply = a.answer(ctx, handle, l)
		}
		if err := a.release(a.entryFor(ctx, l.speaker, reply)); err != nil {
			return err
		}
	}
}

// answer returns the bot's reply to a line, or else the adapter's own.
func (a *Adapter) answer(ctx context.Context, handle chat.Handler, l line) chat.Reply {
	if l.text == "" && l.channel != "" {
		return say("You are now in #%s.", l.channel)
	}
	request := chat.Request{
		Place:     chat.Place{Platform: chat.Terminal, Workspace: workspace, Channel: a.channel},
		From:      person(l.speaker),
		Received:  time.Now(),
		Directory: directory{a.admins, l.speaker},
	}
	text, ours := cutSlash(l.text, a.slash)
	if !ours {
		return say("The only slash command here is %[1]s. Try: %[1]s help", a.slash)
	}

	a.mu.Lock()
	pressed, err := a.buttons.press(viewer{l.speaker, a.channel}, text, text != l.text)
	a.mu.Unlock()
	if err != nil {
		return say("You can't press that: %v.", err)
	}
	request.Origin, request.Text = pressed.origin, pressed.command
	if pressed.origin == chat.Typed {
		text, path, hasFile := cutFile(text)
		request.Text = markMentions(text)
		if hasFile {
			request.File, err = upload(path)
			if err != nil {
				return say("I can't send that file: %v. Put quotes round a path that has spaces.", err)
			}
		}
	}
	reply := handle(ctx, request)
	if reply.Form != nil && !a.screen.json {
		return a.open(request, reply.Form)
	}
	return reply
}

// say returns a private reply from the adapter itself.
func say(format string, args ...any) chat.Reply {
	return chat.Reply{Message: chat.Message{Body: []chat.Span{{Text: fmt.Sprintf(format, args...)}}}}
}

// entryFor saves a reply's attachments and describes it for the screen.
func (a *Adapter) entryFor(ctx context.Context, to chat.UserID, r chat.Reply) entry {
	e := entry{
		kind: replyKind(r), viewer: viewer{to, a.channel}, edited: r.InPlace,
		body: r.WithoutPicture().Body, buttons: slices.Concat(r.Buttons...), form: r.Form,
	}
	var err error
	e.files, err = a.folder.saveAll(ctx, r.Message)
	if err != nil {
		e.body = append(slices.Clip(e.body), chat.Span{Text: "\nA file could not be saved: " + err.Error()})
	}
	return e
}

// hold keeps announcements back until release, so that a transcript shows a
// command's reply before anything that the command set off.
func (a *Adapter) hold() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.handling = true
}

func (a *Adapter) release(reply entry) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	entries := append([]entry{reply}, a.held...)
	a.handling, a.held = false, nil
	return a.show(entries...)
}

// Post prints an announcement.
func (a *Adapter) Post(_ context.Context, to chat.Place, m chat.Message) (chat.MessageRef, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.posted++
	return chat.MessageRef(strconv.Itoa(a.posted)), a.announce(to, m, false)
}

// Edit prints the new content as another announcement, since what is printed
// cannot be taken back.
func (a *Adapter) Edit(_ context.Context, in chat.Place, _ chat.MessageRef, m chat.Message) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.announce(in, m, true)
}

// Link implements [chat.Publisher].
func (a *Adapter) Link() chat.Link { return steadyLink{} }

// A steadyLink is never down, and holds nothing back.
type steadyLink struct{}

func (steadyLink) Receiving() (since time.Time, ok bool) { return time.Time{}, true }

func (steadyLink) LastHeard() time.Time { return time.Now() }

func (steadyLink) Probe(context.Context, time.Time) bool { return true }

// announce needs a.mu to be held.
func (a *Adapter) announce(in chat.Place, m chat.Message, edited bool) error {
	e := entry{
		kind: announceKind, viewer: viewer{channel: in.Channel}, edited: edited,
		body: m.WithoutPicture().Body, buttons: slices.Concat(m.Buttons...),
	}
	if a.handling {
		a.held = append(a.held, e)
		return nil
	}
	return a.show(e)
}

// show needs a.mu to be held.
func (a *Adapter) show(entries ...entry) error {
	for _, e := range entries {
		a.buttons.remember(e)
		if err := a.screen.print(e); err != nil {
			return fmt.Errorf("printing a message: %w", err)
		}
	}
	return nil
}

// A directory knows everyone: a name is an account as soon as it is used.
type directory struct {
	admins []string
	sender chat.UserID
}

func (d directory) IsAdmin(context.Context) (bool, error) {
	return slices.ContainsFunc(d.admins, func(name string) bool { return userID(name) == d.sender }), nil
}

func (directory) Zone(context.Context) (string, error) { return "", nil }

func (directory) Lookup(_ context.Context, id chat.UserID) (chat.Person, error) {
	return person(id), nil
}

func person(id chat.UserID) chat.Person {
	return chat.Person{ID: id, Name: string(id), Bot: id == botUser}
}
