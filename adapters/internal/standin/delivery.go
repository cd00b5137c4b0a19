package standin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"
)

var (
	// ErrOffline reports that the bot has no socket to deliver on.
	ErrOffline = errors.New("the bot is offline")
	// ErrUnacknowledged reports that the person saw the platform's own failure notice.
	ErrUnacknowledged = errors.New("not acknowledged in time")
)

// A StatusError is the status with which the bot refused a signed request.
type StatusError int

func (e StatusError) Error() string { return fmt.Sprintf("the bot answered with status %d", int(e)) }

// A Delivery is a command or a press on its way to the bot. Sending it again is
// a replay.
type Delivery struct {
	// Payload is what the platform sends. A test may change it before sending.
	Payload map[string]any

	chat    *Chat
	id      string
	from    User
	in      Channel
	file    *File
	pressed *Message // nil for a command

	// chat.mu guards the rest.
	changed      signal
	origin       string // where it was last posted, or "" for a socket
	sent         time.Time
	acknowledged bool
	replies      []Message
	original     *Message // Discord's name for the message that the callback made or edits
	loading      bool     // original is still a placeholder
	uses         int      // of Slack's response URL
}

// Say types a command, less the slash command's name, and returns the reply.
// It may attach one file, which on Slack goes through the file picker.
func (c *Chat) Say(from User, in Channel, text string, file ...File) Message {
	c.t.Helper()
	return c.NewCommand(from, in, text, file...).Reply()
}

// Press presses the first button with that label, and returns the reply: a new
// message, or the new version of the one pressed.
func (c *Chat) Press(from User, m Message, label string) Message {
	c.t.Helper()
	return c.NewPress(from, m, label).Reply()
}

// NewCommand prepares what [Chat.Say] sends. Discord's stand-in takes only what
// its client would: a registered verb, then options as name:value, where the
// name of a first, required option may be left out.
func (c *Chat) NewCommand(from User, in Channel, text string, file ...File) *Delivery {
	c.t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	d := c.newDelivery(from, in)
	if len(file) > 0 {
		d.file = &file[0]
	}
	var err error
	d.Payload, err = c.platform.command(d, text)
	if err != nil {
		c.t.Fatalf("%.80q cannot be typed: %v", text, err)
	}
	return d
}

// NewPress prepares what [Chat.Press] sends. m may be an outdated version, as
// it can be on someone's screen.
func (c *Chat) NewPress(from User, m Message, label string) *Delivery {
	c.t.Helper()
	i := slices.IndexFunc(m.Buttons, func(b Button) bool { return b.Label == label })
	if i < 0 || m.OnlyFor != "" && m.OnlyFor != from.ID {
		c.t.Fatalf("%s sees no button %q on %+v", from.Name, label, m)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	d := c.newDelivery(from, m.Channel)
	d.pressed = c.find(m.Channel.ID, m.ID)
	if d.pressed == nil {
		d.pressed = &m
	}
	d.Payload = c.platform.press(d, m.Buttons[i])
	return d
}

// UseMenu picks an item from the menu of somebody's message, and returns the reply. Only
// the message's Channel, Text, Thread, Extra, Forwarded and first file matter.
func (c *Chat) UseMenu(from User, target Message, item string) Message {
	c.t.Helper()
	c.mu.Lock()
	d := c.newDelivery(from, target.Channel)
	for m := &target; m != nil && d.file == nil; m = m.Forwarded {
		if len(m.Files) > 0 {
			d.file = &m.Files[0]
		}
	}
	var err error
	d.Payload, err = c.platform.useMenu(d, item, target)
	c.mu.Unlock()
	if err != nil {
		c.t.Fatalf("%q is not in the menu: %v", item, err)
	}
	if target.Thread == "" {
		return d.Reply()
	}
	if err := d.Send(); err != nil {
		c.t.Fatalf("sending: %v", err)
	}
	return c.AwaitMessage(target.Channel, func(m Message) bool { return m.OnlyFor == from.ID && len(m.Files) == 0 })
}

func (c *Chat) newDelivery(from User, in Channel) *Delivery {
	d := &Delivery{chat: c, id: c.newID('I'), from: from, in: in}
	c.deliveries[d.id] = d
	return d
}

// UseEndpoint makes [Delivery.Send] post to the bot at origin, such as
// http://127.0.0.1:8080, rather than use a socket.
func (c *Chat) UseEndpoint(origin string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.endpoint = origin
}

// Reply sends d and returns its first reply, or fails the test.
func (d *Delivery) Reply() Message {
	d.chat.t.Helper()
	if err := d.Send(); err != nil {
		d.chat.t.Fatalf("sending: %v", err)
	}
	return d.Replies(1)[0]
}

// Replies waits for d to have n replies and returns all that it has, or fails the test.
func (d *Delivery) Replies(n int) []Message {
	d.chat.t.Helper()
	replies, err := d.await(d.chat.stopped, n)
	if err != nil {
		d.chat.t.Fatalf("waiting for reply %d: %v; there are %+v", n, err, replies)
	}
	return replies
}

// Await waits for the first reply to d, which has been sent.
func (d *Delivery) Await(ctx context.Context) (Message, error) {
	replies, err := d.await(ctx, 1)
	if err != nil {
		return Message{}, err
	}
	return replies[0], nil
}

// Acknowledged waits until the bot has acknowledged d, or can no longer do so.
func (d *Delivery) Acknowledged(ctx context.Context) error {
	d.chat.mu.Lock()
	inTime, cancel := context.WithDeadline(ctx, d.sent.Add(d.chat.deadline))
	d.chat.mu.Unlock()
	defer cancel()
	if d.chat.await(inTime, &d.changed, func() bool { return d.acknowledged }) != nil {
		return errors.Join(ErrUnacknowledged, ctx.Err())
	}
	return nil
}

func (d *Delivery) await(ctx context.Context, n int) (replies []Message, err error) {
	if err := d.Acknowledged(ctx); err != nil {
		return nil, err
	}
	err = d.chat.await(ctx, &d.changed, func() bool {
		replies = slices.Clip(d.replies)
		return len(replies) >= n
	})
	return replies, err
}

// Send delivers d over a socket, or to the origin given to [Chat.UseEndpoint].
func (d *Delivery) Send() error {
	d.chat.mu.Lock()
	endpoint := d.chat.endpoint
	d.chat.mu.Unlock()
	return d.sendTo(endpoint)
}

func (d *Delivery) sendTo(origin string) error {
	if origin != "" {
		return d.PostTo(origin)
	}
	d.depart("")
	return d.chat.platform.push(d)
}

// PostTo delivers d, signed, to the platform's usual path at origin.
func (d *Delivery) PostTo(origin string) error { return d.Post(d.Sign(origin, time.Now())) }

// Sign returns the request that delivers d, signed as of the given time.
func (d *Delivery) Sign(origin string, at time.Time) *http.Request {
	return d.chat.platform.sign(d, origin, at)
}

// Post makes a request that [Delivery.Sign] returned. If the bot refuses it,
// the error is a [StatusError].
func (d *Delivery) Post(req *http.Request) error {
	d.depart(req.URL.Scheme + "://" + req.URL.Host)
	resp, err := d.chat.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return err
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		return StatusError(resp.StatusCode)
	}
	d.chat.mu.Lock()
	defer d.chat.mu.Unlock()
	return d.chat.platform.acknowledge(d, resp, body)
}

// depart starts the time for an acknowledgement.
func (d *Delivery) depart(origin string) {
	d.chat.mu.Lock()
	defer d.chat.mu.Unlock()
	d.origin = origin
	if !d.acknowledged {
		d.sent = time.Now()
	}
}

// acknowledge reports whether an acknowledgement is in time, and records it if so.
func (d *Delivery) acknowledge() bool {
	if time.Since(d.sent) > d.chat.deadline {
		return false
	}
	d.acknowledged = true
	d.changed.notify()
	return true
}

func (d *Delivery) replied(m *Message) {
	d.replies = append(d.replies, *m)
	d.changed.notify()
}

func (c *Chat) newRequest(address, contentType string, body []byte) *http.Request {
	req, err := http.NewRequestWithContext(c.stopped, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		panic(err) // the test gave an origin that is not a URL
	}
	req.Header.Set("Content-Type", contentType)
	return req
}
