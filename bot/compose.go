package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
)

const (
	maxButtonCommand = 100
	maxButtonLabel   = 75
	buttonsPerRow    = 5
	maxButtonRows    = 5
)

// say starts a new line and adds to it.
func (m *Message) say(format string, args ...any) {
	if len(m.Body) > 0 {
		m.append(Span{Text: "\n"})
	}
	m.add(format, args...)
}

// gap leaves an empty line.
func (m *Message) gap() { m.say("") }

// add continues the line. It formats as fmt.Sprintf does, except that an
// argument that is a Span is put in as that span. Verbs take no flags.
func (m *Message) add(format string, args ...any) {
	if false {
		_ = fmt.Sprintf(format, args...) // has go vet check the callers
	}
	for {
		before, after, found := strings.Cut(format, "%")
		m.append(Span{Text: before})
		if !found {
			return
		}
		verb := after[:1]
		format = after[1:]
		if verb == "%" {
			m.append(Span{Text: verb})
			continue
		}
		span, ok := args[0].(Span)
		if !ok {
			span.Text = fmt.Sprintf("%"+verb, args[0])
		}
		m.append(span)
		args = args[1:]
	}
}

// append joins neighbouring text, so that a renderer escapes whole lines.
func (m *Message) append(s Span) {
	switch last := len(m.Body) - 1; {
	case s.Kind == TextSpan && s.Text == "":
	case s.Kind == TextSpan && last >= 0 && m.Body[last].Kind == TextSpan:
		m.Body[last].Text += s.Text
	default:
		m.Body = append(m.Body, s)
	}
}

// list says as many lines as fit comfortably. If that is not all of them, it
// attaches the whole as a file.
func (m *Message) list(file string, lines []string) {
	room := 1200
	for i, line := range lines {
		if room -= len(line) + 1; room < 0 {
			m.say("…and %d more lines, in %s.", len(lines)-i, file)
			m.attach(file, []byte(strings.Join(lines, "\n")+"\n"))
			return
		}
		m.say("%s", line)
	}
}

// notes says what was assumed in reading someone's input.
func (m *Message) notes(notes []string) {
	for _, note := range notes {
		m.say("Note: %s", note)
	}
}

// offer adds buttons, on rows of their own, as far as there is room.
func (m *Message) offer(buttons ...Button) {
	for row := range slices.Chunk(buttons, buttonsPerRow) {
		if len(m.Buttons) < maxButtonRows {
			m.Buttons = append(m.Buttons, row)
		}
	}
}

func (m *Message) attach(name string, data []byte) { m.Files = append(m.Files, File{name, data}) }

// private returns a private reply of one line.
func private(format string, args ...any) Reply {
	var r Reply
	r.say(format, args...)
	return r
}

func button(label, format string, args ...any) Button {
	return Button{Label: clip(label, maxButtonLabel), Command: fmt.Sprintf(format, args...)}
}

func (b Button) primary() Button {
	b.Primary = true
	return b
}

func bold(format string, args ...any) Span {
	return Span{Kind: BoldSpan, Text: fmt.Sprintf(format, args...)}
}

// typed shows a command for someone to type.
func typed(format string, args ...any) Span {
	return Span{Kind: CommandSpan, Text: fmt.Sprintf(format, args...)}
}

func code(text string) Span     { return Span{Kind: CodeSpan, Text: text} }
func block(lines []string) Span { return Span{Kind: BlockSpan, Text: strings.Join(lines, "\n")} }
func mention(u id.User) Span    { return Span{Kind: MentionSpan, Text: string(u), User: UserID(u)} }
func ping(u id.User) Span       { return Span{Kind: PingSpan, Text: string(u), User: UserID(u)} }

// named is mention, for a public message. Where a platform has no mention that
// does not notify, it shows the name instead.
func named(u id.User, name string) Span {
	return Span{Kind: MentionSpan, Text: cmp.Or(name, string(u)), User: UserID(u)}
}

func countdown(t time.Time) Span {
	return Span{Kind: CountdownSpan, Text: t.UTC().Format("at 15:04:05 MST"), Time: t}
}

// date shows a time in each reader's own zone where the platform can, and
// otherwise in zone.
func date(t time.Time, zone *time.Location) Span {
	return Span{Kind: DateSpan, Text: stamp(t, zone), Time: t}
}
