package terminal

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/coinbot/coinbot/bot"
)

// A kind says how a message came to be shown.
type kind string

const (
	publicKind   kind = "public"
	privateKind  kind = "private"
	updateKind   kind = "update"
	announceKind kind = "announce"
)

func replyKind(r bot.Reply) kind {
	switch {
	case r.InPlace:
		return updateKind
	case r.Audience == bot.Public:
		return publicKind
	}
	return privateKind
}

// An entry is a message in the transcript.
type entry struct {
	viewer  // who asked, if anyone, and where
	kind    kind
	private bool
	edited  bool // an announcement that replaces an earlier one
	body    []bot.Span
	buttons []bot.Button
	files   []string
}

// A style is the parameter of an ANSI escape sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// A screen prints entries, as a transcript or as JSON.
type screen struct {
	out    io.Writer
	slash  string
	json   bool
	colour bool
}

// Print writes a message's text, in colour if out is a terminal. It is for
// answers outside a conversation, so it shows no buttons and saves no files.
func Print(out io.Writer, m bot.Message) error {
	return screen{out: out, slash: "/" + defaultCommand, colour: showsColour(out)}.print(entry{kind: publicKind, body: m.Body})
}

func showsColour(out io.Writer) bool {
	_, ok := asTerminal(out)
	return ok && os.Getenv("NO_COLOR") == ""
}

func (s screen) print(e entry) error {
	if s.json {
		return s.printJSON(e)
	}
	text := s.body(e.body)
	if heading := e.heading(); heading != "" {
		gap := " "
		if len(e.body) > 0 && e.body[0].Kind == bot.BlockSpan {
			gap = "\n" // keeps the block's columns aligned
		}
		text = s.paint(faint, heading) + gap + text
	}
	var b strings.Builder
	for l := range strings.Lines(text) {
		b.WriteString(strings.TrimRight(l, " \t\n") + "\n")
	}
	for _, path := range e.files {
		b.WriteString(s.paint(faint, "saved "+path) + "\n")
	}
	b.WriteString(s.buttonLines(e.buttons))
	_, err := io.WriteString(s.out, b.String())
	return err
}

// heading tells apart everything but an ordinary public reply.
func (e entry) heading() string {
	switch {
	case e.edited:
		return fmt.Sprintf("updated in #%s:", e.channel)
	case e.kind == announceKind:
		return fmt.Sprintf("posted in #%s:", e.channel)
	case e.kind == updateKind && e.private:
		return fmt.Sprintf("updated, only %s:", sees(e.user))
	case e.kind == updateKind:
		return "updated:"
	case e.private:
		return fmt.Sprintf("only %s:", sees(e.user))
	}
	return ""
}

func sees(user bot.UserID) string {
	if user == defaultUser {
		return "you see"
	}
	return string(user) + " sees"
}

// buttonLines numbers the buttons and wraps them to an ordinary terminal's width.
func (s screen) buttonLines(buttons []bot.Button) string {
	const width = 80
	var b strings.Builder
	var column int
	for i, button := range buttons {
		text, look := fmt.Sprintf("[%d %s]", i+1, button.Label), cyan
		if button.Primary {
			look = green
		}
		switch {
		case i == 0:
		case column+len(text) > width:
			b.WriteByte('\n')
			column = 0
		default:
			b.WriteByte(' ')
		}
		b.WriteString(s.paint(look, text))
		column += len(text) + 1
	}
	if len(buttons) > 0 {
		b.WriteByte('\n')
	}
	return b.String()
}

func (s screen) body(spans []bot.Span) string {
	var b strings.Builder
	for _, span := range spans {
		text, look := span.Text, plain
		switch span.Kind {
		case bot.BoldSpan:
			look = bold
		case bot.CodeSpan:
			look = yellow
		case bot.CommandSpan:
			text, look = s.command(text), yellow
		case bot.MentionSpan:
			text = cmp.Or(text, string(span.User))
		case bot.PingSpan:
			text, look = "@"+cmp.Or(text, string(span.User)), bold
		default:
		}
		b.WriteString(s.paint(look, text))
	}
	return strings.TrimRight(b.String(), " \n")
}

func (s screen) command(text string) string { return strings.TrimSpace(s.slash + " " + text) }

// paint is the only way by which text reaches the screen.
func (s screen) paint(look style, text string) string {
	if text = defuse(text); !s.colour || look == plain {
		return text
	}
	return "\x1b[" + string(look) + "m" + text + "\x1b[0m"
}

// defuse replaces the characters that could drive a terminal or reorder its text.
func defuse(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (s screen) printJSON(e entry) error {
	type button struct {
		Label   string `json:"label"`
		Command string `json:"command"`
	}
	buttons := make([]button, len(e.buttons))
	for i, b := range e.buttons {
		buttons[i] = button{defuse(b.Label), defuse(s.command(b.Command))}
	}
	out := json.NewEncoder(s.out)
	out.SetEscapeHTML(false)
	return out.Encode(struct {
		Kind    kind          `json:"kind"`
		User    bot.UserID    `json:"user"`
		Channel bot.ChannelID `json:"channel"`
		Text    string        `json:"text"`
		Buttons []button      `json:"buttons"`
		Files   []string      `json:"files"`
	}{e.kind, e.user, e.channel, s.body(e.body), buttons, append([]string{}, e.files...)})
}
