// Package standin plays Discord and Slack on loopback, for tests. Each stand-in
// speaks its platform's wire protocol, keeps its documented limits, and fails
// the test when it is sent something that the platform would call malformed.
//
// A test acts as people do, with [Chat.Say] and [Chat.Press], and reads what
// they would see as a [Message]. A [Delivery] gives finer control.
package standin

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	// Deadline is how long either platform waits for an acknowledgement.
	Deadline = 3 * time.Second
	// testDeadline takes its place outside benchmarks, since a busy machine may need longer. It is still
	// too short for an adapter that waits for a stuck handler.
	testDeadline = 12 * time.Second
	// waitLimit bounds every wait, so that a test fails rather than hangs.
	waitLimit = 30 * time.Second
)

type object = map[string]any

// A User is an account.
type User struct {
	ID, Name   string
	Admin, Bot bool
	// NoExternalApps takes that permission away on Discord, which makes replies through a user install private.
	NoExternalApps bool
	Guest          bool   // on Slack, can press buttons but type no command
	Zone           string // on Slack
	Workspace      string // on Slack, if it is not the stand-in's own
}

// Mention returns how to mention u in a command.
func (u User) Mention() string { return "<@" + u.ID + ">" }

// A ChannelKind says what the bot may do in a channel.
type ChannelKind int

// The kinds of channel.
const (
	Public ChannelKind = iota // on Slack, one that the bot has not joined
	Joined                    // on Discord, the same as Public
	Closed                    // commands work, but the bot may not post
	Thread                    // Discord only
	Direct                    // with the bot; see [Chat.DM]
	Shared                    // Slack only: joined, and shared with another organisation
)

// A Channel is a place to talk.
type Channel struct {
	ID        string
	Kind      ChannelKind
	with      string // the user, if Direct
	parent    string // the channel, if made by [Chat.ThreadIn]
	workspace string // on Slack, if it is not the stand-in's own
}

// A Message is one version of a message, as its readers see it.
type Message struct {
	ID        string
	Channel   Channel
	OnlyFor   string // the one user who can see it, if it is private
	Text      string // without markup, except that a mention is <@ID>
	Buttons   []Button
	Files     []File
	Pings     []string // who is notified: user ids, or "everyone" for any crowd
	Markup    []string // what a client would act on, besides bold, code, users, times and Links
	Links     []string // the addresses that were meant as links
	Languages []string // on Discord, those that its blocks of code name
	Thread    string   // on Slack, the timestamp of the thread that it is in
	Edits     int
	Title     string // the heading, which is also the first line of Text
	Caption   string // the small print, under the text
	Form      *Form  // set if this is no message, but a form that has opened
	JSON      []byte // that the bot sent, unless it sent a form

	// Extra holds fields of the platform's own, such as embeds, for a message whose menu is to be used.
	Extra map[string]any
	// Forwarded makes that message a forward of another, with Text as its comment.
	Forwarded *Message

	ephemeral bool
}

// A Button is what a press sends, and its label.
type Button struct {
	Label, Value string
	InMenu       bool   // it is an item of the message's menu, and pressing it picks it
	actionID     string // Slack's, or on Discord the menu's custom_id
}

// A File is an attachment. A picture has alt text.
type File struct {
	Name, Alt string
	Data      []byte
	Stub      bool // on Slack, it is from another organisation, and so arrives as only an id
}

// A platform is the part of a stand-in that differs between the two.
type platform interface {
	// id names the nth thing; kind is the letter that Slack would start it with.
	id(kind byte, n int64) string
	command(d *Delivery, text string) (object, error)
	press(d *Delivery, b Button) object
	// useMenu picks an item from the menu of a message.
	useMenu(d *Delivery, item string, target Message) (object, error)
	// submit fills in d.pressed's form. values are by label, and a field without one keeps its own.
	submit(d *Delivery, values map[string]string) (object, error)
	sign(d *Delivery, origin string, at time.Time) *http.Request
	// push sends d over a socket.
	push(d *Delivery) error
	// acknowledge reads the bot's successful answer to a signed request.
	acknowledge(d *Delivery, resp *http.Response, body []byte) error
	disconnect()
	forget()
}

// A Chat is what the two stand-ins have in common. It is safe for concurrent use.
type Chat struct {
	// APIURL is the value for the adapter's option of that name.
	APIURL string

	t        testing.TB
	platform platform
	origin   string
	mux      *http.ServeMux
	client   *http.Client
	deadline time.Duration // for an acknowledgement
	serial   atomic.Int64
	latency  atomic.Int64 // a time.Duration
	journal  journal
	// stopped ends, and background waits for, all that outlives a call.
	stopped    context.Context
	background sync.WaitGroup

	mu         sync.Mutex
	changed    signal
	endpoint   string
	users      map[string]User
	channels   map[string]Channel
	messages   []*Message
	deliveries map[string]*Delivery
	calls      map[string]int
	faults     []*Fault
}

func newChat(tb testing.TB, p platform) *Chat {
	tb.Helper()
	transport := &http.Transport{MaxConnsPerHost: 512, MaxIdleConnsPerHost: 512}
	limit := testDeadline
	if _, benchmark := tb.(*testing.B); benchmark {
		limit = Deadline
	}
	c := &Chat{
		t: tb, platform: p, mux: http.NewServeMux(), client: &http.Client{Transport: transport, Timeout: limit},
		users: map[string]User{}, channels: map[string]Channel{}, deliveries: map[string]*Delivery{},
		calls: map[string]int{}, deadline: limit,
	}
	c.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		c.complain("there is no %s %s", r.Method, r.URL.Path)
		http.NotFound(w, r)
	})
	var stop context.CancelFunc
	c.stopped, stop = context.WithCancel(context.Background())
	server := httptest.NewServer(c.mux)
	c.origin, c.journal.chat = server.URL, c
	tb.Cleanup(func() {
		stop()
		server.Close()
		c.background.Wait()
		transport.CloseIdleConnections()
		if log := c.journal.String(); tb.Failed() && log != "" {
			tb.Logf("the bot's log ends:\n%s", log)
		}
	})
	return c
}

// complain fails the test over something that no correct bot sends.
func (c *Chat) complain(format string, args ...any) { c.t.Errorf("stand-in: "+format, args...) }

func (c *Chat) newID(kind byte) string { return c.platform.id(kind, c.serial.Add(1)) }

// User adds an ordinary member.
func (c *Chat) User(name string) User { return c.Add(User{Name: name}) }

// Add adds an account, and returns it with its id.
func (c *Chat) Add(u User) User {
	u.ID = c.newID('U')
	c.mu.Lock()
	defer c.mu.Unlock()
	c.users[u.ID] = u
	return u
}

// Channel adds a channel.
func (c *Chat) Channel(kind ChannelKind) Channel { return c.open(Channel{Kind: kind}) }

// ThreadIn makes a thread in parent.
func (c *Chat) ThreadIn(parent Channel) Channel {
	return c.open(Channel{Kind: Thread, parent: parent.ID})
}

func (c *Chat) open(ch Channel) Channel {
	ch.ID = c.newID('C')
	c.mu.Lock()
	defer c.mu.Unlock()
	c.channels[ch.ID] = ch
	return ch
}

// DM returns u's conversation with the bot.
func (c *Chat) DM(u User) Channel {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.dm(u.ID)
}

func (c *Chat) dm(user string) Channel {
	for _, ch := range c.channels {
		if ch.with == user {
			return ch
		}
	}
	ch := Channel{ID: c.newID('D'), Kind: Direct, with: user, workspace: c.users[user].Workspace}
	c.channels[ch.ID] = ch
	return ch
}

// Messages returns the present version of a channel's messages, private ones
// included, oldest first.
func (c *Chat) Messages(in Channel) []Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	var messages []Message
	for _, m := range c.messages {
		if m.Channel == in {
			messages = append(messages, *m)
		}
	}
	return messages
}

// AwaitMessage waits until a channel has a message that matches, and returns the newest.
func (c *Chat) AwaitMessage(in Channel, matches func(Message) bool) Message {
	c.t.Helper()
	var found Message
	err := c.await(c.stopped, &c.changed, func() bool {
		for _, m := range slices.Backward(c.messages) {
			found = *m
			if m.Channel == in && matches(found) {
				return true
			}
		}
		return false
	})
	if err != nil {
		c.t.Fatalf("no such message came; the channel has %+v", c.Messages(in))
	}
	return found
}

// Delete deletes a message, as a moderator might.
func (c *Chat) Delete(m Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.messages = slices.DeleteFunc(c.messages, func(kept *Message) bool { return kept.ID == m.ID })
}

// Disconnect ends one of the bot's sockets, in a way that the platform does
// routinely and that need lose nothing.
func (c *Chat) Disconnect() { c.platform.disconnect() }

// Forget drops every message and delivery, so that a long run measures the
// bot's memory and not the stand-in's. Late replies are refused as expired.
func (c *Chat) Forget() {
	c.mu.Lock()
	c.messages, c.deliveries = nil, map[string]*Delivery{}
	c.mu.Unlock()
	c.platform.forget()
}

// create adds a message to a channel. If ephemeral, only user can see it.
func (c *Chat) create(m Message, in Channel, user string, ephemeral bool) *Message {
	m.ID, m.Channel, m.OnlyFor, m.ephemeral = c.newID('M'), in, in.with, ephemeral
	if ephemeral {
		m.OnlyFor = user
	}
	c.messages = append(c.messages, &m)
	c.changed.notify()
	return &m
}

// edit gives old the content of m. Who can see it never changes.
func (c *Chat) edit(old *Message, m Message) {
	m.ID, m.Channel, m.OnlyFor, m.ephemeral, m.Edits = old.ID, old.Channel, old.OnlyFor, old.ephemeral, old.Edits+1
	*old = m
	c.changed.notify()
}

// find returns a message, or nil.
func (c *Chat) find(channel, id string) *Message {
	for _, m := range slices.Backward(c.messages) {
		if m.ID == id && m.Channel.ID == channel {
			return m
		}
	}
	return nil
}

// A signal wakes those who wait for a change. [Chat.mu] guards it.
type signal struct{ next chan struct{} }

func (s *signal) notify() {
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}

// await waits until done, which runs under the lock each time s is notified.
func (c *Chat) await(ctx context.Context, s *signal, done func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, waitLimit)
	defer cancel()
	for {
		c.mu.Lock()
		if done() {
			c.mu.Unlock()
			return nil
		}
		if s.next == nil {
			s.next = make(chan struct{})
		}
		next := s.next
		c.mu.Unlock()
		select {
		case <-next:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
