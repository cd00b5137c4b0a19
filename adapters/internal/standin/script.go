package standin

import (
	"context"

	"github.com/coinbot/coinbot/bot/chat"
)

// PNG is the start of a picture, which is all that a stand-in looks at.
const PNG = "\x89PNG\r\n\x1a\n"

// Text returns a message with that text, and a button "Again".
func Text(text string) chat.Message {
	return chat.Message{Body: []chat.Span{{Text: text}}, Buttons: [][]chat.Button{{{Label: "Again", Command: "again"}}}}
}

// Illustrated returns [Text] with a picture.
func Illustrated(text string) chat.Message {
	m := Text(text)
	m.Picture = &chat.Picture{
		Name: "row.png",
		Alt:  "A row of coins",
		Draw: func(context.Context) ([]byte, error) { return []byte(PNG), nil },
	}
	return m
}

// PictureText is what the picture of [Charted] shows.
const PictureText = "5 10 25"

// Charted returns [Illustrated] with small print, and with [PictureText] for where the picture is not shown.
func Charted(text string) chat.Message {
	m := Illustrated(text)
	m.Body = append(m.Body, chat.Span{Kind: chat.SmallPrintSpan, Text: "\n"}, chat.Span{Text: "Small print."})
	m.Picture.Text = []chat.Span{{Kind: chat.BlockSpan, Text: PictureText}}
	return m
}

// Publicly returns m as a reply that the channel sees.
func Publicly(m chat.Message) chat.Reply { return chat.Reply{Message: m, Audience: chat.Public} }

// A Script takes the bot's place behind an adapter, so that a test can see each
// request and decide when, and with what, it is answered.
type Script struct {
	chat     *Chat
	requests chan Turn
}

// A Turn is a request that waits for its reply.
type Turn struct {
	chat.Request
	reply chan chat.Reply
}

// NewScript returns a script with no requests yet.
func (c *Chat) NewScript() *Script { return &Script{c, make(chan Turn)} }

// Handle is a [chat.Handler].
func (s *Script) Handle(_ context.Context, req chat.Request) chat.Reply {
	turn := Turn{req, make(chan chat.Reply, 1)}
	for requests := s.requests; ; requests = nil {
		select {
		case requests <- turn:
		case reply := <-turn.reply:
			return reply
		case <-s.chat.t.Context().Done():
			return chat.Reply{Message: Text("The test is over.")}
		}
	}
}

// Receive sends d, and returns the request that it becomes.
func (s *Script) Receive(d *Delivery) Turn {
	s.chat.t.Helper()
	s.chat.background.Go(func() { // over HTTP, sending may last until the reply
		if err := d.Send(); err != nil && s.chat.t.Context().Err() == nil {
			s.chat.complain("sending: %v", err)
		}
	})
	return s.Next()
}

// Next waits for a request.
func (s *Script) Next() Turn {
	s.chat.t.Helper()
	ctx, cancel := context.WithTimeout(s.chat.stopped, waitLimit)
	defer cancel()
	select {
	case turn := <-s.requests:
		return turn
	case <-ctx.Done():
		s.chat.t.Fatalf("no request came; the calls are %v", s.chat.Calls())
		return Turn{}
	}
}

// Answer gives the turn its reply.
func (t Turn) Answer(r chat.Reply) { t.reply <- r }

// Exchange sends d, has it answered with r, and returns the first reply that people see.
func (s *Script) Exchange(d *Delivery, r chat.Reply) Message {
	s.chat.t.Helper()
	s.Receive(d).Answer(r)
	return d.Replies(1)[0]
}
