package terminal

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/chat"

	"golang.org/x/term"
)

// A kind says how a message came to be shown.
type kind string

const (
	publicKind   kind = "public"
	privateKind  kind = "private"
	updateKind   kind = "update"
	announceKind kind = "announce"
)

func replyKind(r chat.Reply) kind {
	switch {
	case r.Audience == chat.Private: // even in place: a script must be able to tell who may see it
		return privateKind
	case r.InPlace:
		return updateKind
	}
	return publicKind
}

// An entry is a message in the transcript.
type entry struct {
	viewer  // who asked, if anyone, and where
	kind    kind
	edited  bool // it replaces an earlier message
	body    []chat.Span
	buttons []chat.Button
	files   []string
	form    *chat.Form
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
	width  func() int // of the terminal, or 0 if lines are not wrapped
}

func newScreen(out io.Writer, slash string, json bool) screen {
	s := screen{out: out, slash: slash, json: json, width: func() int { return 0 }}
	if f, ok := asTerminal(out); ok && !json {
		s.colour = os.Getenv("NO_COLOR") == ""
		s.width = func() int {
			width, _, _ := term.GetSize(int(f.Fd())) // 0 if it fails
			return width
		}
	}
	return s
}

// Print writes a message's text, in colour if out is a terminal. It is for
// answers outside a conversation, so it shows no buttons and saves no files.
func Print(out io.Writer, m chat.Message) error {
	return newScreen(out, "/"+defaultCommand, false).print(entry{kind: publicKind, body: m.WithoutPicture().Body})
}

func (s screen) print(e entry) error {
	if s.json {
		return s.printJSON(e)
	}
	text := s.body(e.body)
	if heading := e.heading(); heading != "" {
		gap := " "
		if len(e.body) > 0 && e.body[0].Kind == chat.BlockSpan {
			gap = "\n" // keeps the block's columns aligned
		}
		text = s.paint(faint, heading) + gap + text
	}
	var b strings.Builder
	width := s.width()
	for l := range strings.Lines(text) {
		b.WriteString(wrap(strings.Split(strings.TrimRight(l, " \t\n"), " "), width))
	}
	for _, path := range e.files {
		b.WriteString(s.paint(faint, "saved "+path) + "\n")
	}
	if len(e.buttons) > 0 {
		b.WriteString(wrap(s.numbered(e.buttons), cmp.Or(width, ordinaryWidth)))
	}
	_, err := io.WriteString(s.out, b.String())
	return err
}

// heading tells apart everything but an ordinary public reply.
func (e entry) heading() string {
	switch {
	case e.kind == announceKind && e.edited:
		return fmt.Sprintf("updated in #%s:", e.channel)
	case e.kind == announceKind:
		return fmt.Sprintf("posted in #%s:", e.channel)
	case e.kind == privateKind && e.edited:
		return fmt.Sprintf("updated, only %s:", sees(e.user))
	case e.kind == updateKind:
		return "updated:"
	case e.kind == privateKind:
		return fmt.Sprintf("only %s:", sees(e.user))
	}
	return ""
}

func sees(user chat.UserID) string {
	if user == defaultUser {
		return "you see"
	}
	return string(user) + " sees"
}

func (s screen) numbered(buttons []chat.Button) []string {
	texts := make([]string, len(buttons))
	for i, button := range buttons {
		look := cyan
		if button.Primary {
			look = green
		}
		texts[i] = s.paint(look, fmt.Sprintf("[%d %s]", i+1, button.Label))
	}
	return texts
}

const ordinaryWidth = 80

var escapeSequence = regexp.MustCompile(`\x1b\[\d+m`)

// wrap joins words into whole lines of at most width columns, or of any width if that is 0.
func wrap(words []string, width int) string {
	var b strings.Builder
	var column int
	for i, word := range words {
		size := utf8.RuneCountInString(escapeSequence.ReplaceAllLiteralString(word, ""))
		switch {
		case i == 0:
		case width > 0 && column+size > width:
			b.WriteByte('\n')
			column = 0
		default:
			b.WriteByte(' ')
		}
		b.WriteString(word)
		column += size + 1
	}
	return b.String() + "\n"
}

func (s screen) body(spans []chat.Span) string {
	var b strings.Builder
	usual := plain
	for _, span := range spans {
		text, look := span.Text, usual
		switch span.Kind {
		case chat.SmallPrintSpan:
			usual = faint
		case chat.BoldSpan, chat.TitleSpan:
			look = bold
		case chat.CodeSpan:
			look = yellow
		case chat.CommandSpan:
			text, look = s.command(text), yellow
		case chat.MentionSpan:
			text = cmp.Or(text, string(span.User))
		case chat.PingSpan:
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
	text = defuse(text)
	if !s.colour || look == plain {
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
