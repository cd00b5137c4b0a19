// Package say writes what the bot says: messages, refusals, and the formats of
// numbers and times.
package say

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/chat"
)

// The limits on a message's buttons.
const (
	MaxButtonCommand = 100 // bytes
	MaxMenuCommand   = 75
	MaxButtonLabel   = 75
	FewButtons       = buttonsPerRow // more alternatives than these are a menu
	MaxButtons       = buttonsPerRow * maxButtonRows

	buttonsPerRow = 5
	maxButtonRows = 5
)

// A Message is a [chat.Message] while it is being written.
type Message chat.Message

// A Reply is a [chat.Reply] while it is being written.
type Reply struct {
	Message
	Audience    chat.Audience
	InPlace     bool
	ForStaff    bool
	Form        *chat.Form
	Suggestions []chat.Suggestion
}

// Private returns a private reply of one line.
func Private(format string, args ...any) Reply {
	var r Reply
	r.Say(format, args...)
	return r
}

// Chat returns the reply as an adapter takes it.
func (r Reply) Chat() chat.Reply {
	return chat.Reply{
		Message:     chat.Message(r.Message),
		Audience:    r.Audience,
		InPlace:     r.InPlace,
		ForStaff:    r.ForStaff,
		Form:        r.Form,
		Suggestions: r.Suggestions,
	}
}

// Say starts a new line and adds to it.
func (m *Message) Say(format string, args ...any) {
	if m.smallPrint() > 0 {
		m.Add("\n")
	}
	m.Add(format, args...)
}

// Title begins an empty message with a heading.
func (m *Message) Title(format string, args ...any) {
	m.Say("%v", chat.Span{Kind: chat.TitleSpan, Text: fmt.Sprintf(format, args...)})
}

// Aside adds a line of small print, which stays below whatever else is said.
func (m *Message) Aside(format string, args ...any) {
	line := chat.Span{Text: "\n"}
	if m.smallPrint() == len(m.Body) {
		line.Kind = chat.SmallPrintSpan
	}
	m.append(line)
	m.add(format, args...)
}

// smallPrint returns the index of the span that begins the small print, or else the body's length.
func (m *Message) smallPrint() int {
	if i := slices.IndexFunc(m.Body, func(s chat.Span) bool { return s.Kind == chat.SmallPrintSpan }); i >= 0 {
		return i
	}
	return len(m.Body)
}

// Text returns the message as plain text, without its small print.
func (m *Message) Text() string {
	var text strings.Builder
	for _, s := range m.Body[:m.smallPrint()] {
		text.WriteString(s.Text)
	}
	return text.String()
}

// Gap leaves an empty line.
func (m *Message) Gap() { m.Say("") }

// Add continues the line. It formats as fmt.Sprintf does, except that an
// argument that is a Span is put in as that span. Verbs take no flags.
func (m *Message) Add(format string, args ...any) {
	i := m.smallPrint()
	small := slices.Clone(m.Body[i:])
	m.Body = m.Body[:i]
	m.add(format, args...)
	m.Body = append(m.Body, small...)
}

func (m *Message) add(format string, args ...any) {
	if false {
		_ = fmt.Sprintf(format, args...) // makes go vet check the callers' formats
	}
	for {
		before, after, found := strings.Cut(format, "%")
		m.append(chat.Span{Text: before})
		if !found {
			return
		}
		verb := after[:1]
		format = after[1:]
		if verb == "%" {
			m.append(chat.Span{Text: verb})
			continue
		}
		span, ok := args[0].(chat.Span)
		if !ok {
			span.Text = fmt.Sprintf("%"+verb, args[0])
		}
		m.append(span)
		args = args[1:]
	}
}

// append joins neighbouring text, so that a renderer escapes whole lines.
// A full stop is dropped after quoted words that end in their own.
func (m *Message) append(s chat.Span) {
	last := len(m.Body) - 1
	afterStop := last >= 0 && strings.HasSuffix(m.Body[last].Text, ".") && m.Body[last].Kind <= chat.BoldSpan
	startsWithStop := s.Text == "." || strings.HasPrefix(s.Text, ". ")
	if afterStop && startsWithStop {
		s.Text = s.Text[1:]
	}
	switch {
	case s.Kind == chat.TextSpan && s.Text == "":
	case s.Kind == chat.TextSpan && last >= 0 && m.Body[last].Kind == chat.TextSpan:
		m.Body[last].Text += s.Text
	default:
		m.Body = append(m.Body, s)
	}
}

// ReportLines is how many lines of a phone a report's text may take. With its buttons and a file, that is a screen and a half.
const ReportLines = 24

// Lines returns about how many lines the text takes on a phone.
func (m *Message) Lines() (n int) {
	const width = 38
	var text strings.Builder
	for _, s := range m.Body {
		text.WriteString(s.Text)
	}
	for line := range strings.Lines(text.String()) {
		n += max(1, (utf8.RuneCountInString(line)+width-2)/width)
	}
	return n
}

// List says as many lines as a report has room for. If that is not all of them, it attaches the whole as a file.
func (m *Message) List(file string, lines []string) { m.list(file, lines, ReportLines-3) }

// MediumList is like List, but leaves room for a ShortList.
func (m *Message) MediumList(file string, lines []string) { m.list(file, lines, ReportLines-9) }

// ShortList is like List with little room, for a message with much else to say.
func (m *Message) ShortList(file string, lines []string) { m.list(file, lines, m.Lines()+6) }

func (m *Message) list(file string, lines []string, most int) {
	for i, line := range lines {
		if next := Private("%s", line); m.Lines()+next.Lines() > most {
			m.Say("…and %s, in %s.", Count(len(lines)-i, "more line"), file)
			m.Attach(file, []byte(strings.Join(lines, "\n")+"\n"))
			return
		}
		m.Say("%s", line)
	}
}

// Illustrate gives the message a picture. shown says what that adds to the text, for where it cannot be seen.
func (m *Message) Illustrate(p chat.Picture, shown Message) {
	p.Text = shown.Body
	p.Alt = Clip(strings.TrimSpace(p.Alt+" "+shown.Text()), 1000)
	m.Picture = &p
}

// WithoutPicture returns the message with its picture's text in place of the picture.
func (m *Message) WithoutPicture() Message { return Message(chat.Message(*m).WithoutPicture()) }

// Notes says what was assumed in reading someone's input.
func (m *Message) Notes(notes []string) {
	for _, note := range notes {
		m.Aside("Note: %s", note)
	}
}

// Offer adds buttons, on rows of their own, as far as there is room.
func (m *Message) Offer(buttons ...chat.Button) {
	for row := range slices.Chunk(buttons, buttonsPerRow) {
		if len(m.Buttons) < maxButtonRows {
			m.Buttons = append(m.Buttons, row)
		}
	}
}

// OfferFirst puts a button before the others.
func (m *Message) OfferFirst(b chat.Button) {
	if len(m.Buttons) > 0 && len(m.Buttons[0]) < buttonsPerRow {
		m.Buttons[0] = slices.Insert(m.Buttons[0], 0, b)
	} else {
		m.Buttons = slices.Insert(m.Buttons[:min(len(m.Buttons), maxButtonRows-1)], 0, []chat.Button{b})
	}
}

// Choose is like Offer, for alternatives. More than five are shown as a menu.
func (m *Message) Choose(prompt string, buttons ...chat.Button) {
	fitsMenu := !slices.ContainsFunc(buttons, func(b chat.Button) bool { return len(b.Command) > MaxMenuCommand })
	if len(buttons) > FewButtons && fitsMenu {
		for i := range buttons {
			buttons[i].Menu = prompt
		}
	}
	m.Offer(buttons...)
}

// Attach adds a file.
func (m *Message) Attach(name string, data []byte) {
	m.Files = append(m.Files, chat.File{Name: name, Data: data})
}

// AttachOrZip adds a file, zipped if it is too large for a platform, and returns the name that it has.
func (m *Message) AttachOrZip(name string, data []byte, now time.Time) (string, error) {
	const maxUnzipped = 8 << 20 // within what Discord takes
	if len(data) <= maxUnzipped {
		m.Attach(name, data)
		return name, nil
	}
	archive, err := Zip(now, chat.File{Name: name, Data: data})
	name = strings.TrimSuffix(name, path.Ext(name)) + ".zip"
	m.Attach(name, archive)
	return name, err
}

// Zip returns an archive of files.
func Zip(now time.Time, files ...chat.File) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, f := range files {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: now})
		if err == nil {
			_, err = w.Write(f.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}

// Primary marks a button as the likely next step.
func Primary(b chat.Button) chat.Button {
	b.Primary = true
	return b
}
