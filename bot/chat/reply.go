package chat

import (
	"context"
	"slices"
	"time"
)

// An Audience says who may see a reply.
type Audience uint8

// The audiences. The zero value is the safe one.
const (
	Private Audience = iota // the sender alone
	Public                  // the channel
)

// A Reply is the one answer to a [Request].
type Reply struct {
	Message
	Audience Audience
	// InPlace offers the message as the new content of the one whose button
	// was pressed. [Reply.Replaces] decides.
	InPlace bool
	// WantsFile says that the command lacks only its file, which the message
	// asks for. An adapter whose commands cannot carry files may show a file
	// picker instead, and then send the same request again with the file.
	WantsFile bool
	// ForStaff marks a reply to a class's staff. An adapter that rations files
	// keeps a reserve for these.
	ForStaff bool

	// Form is to be opened in place of the message, which says what to type
	// if it cannot be. It is never the reply to a submission.
	Form *Form
	// Problem may be shown in the form that was submitted, in place of the
	// message, which has a button that opens the form again as it was filled in.
	Problem *Problem
	// Suggestions are at most 25 completions of the request's Focus.
	Suggestions []Suggestion
}

// Replaces reports whether r should overwrite the pressed message rather than
// be sent as a new one. It is never true across audiences, so a private reply
// cannot end up in a public message.
func (r Reply) Replaces(origin Origin) bool {
	bothPublic := r.Audience == Public && origin == PublicPress
	bothPrivate := r.Audience == Private && origin == PrivatePress
	return r.InPlace && (bothPublic || bothPrivate)
}

// A Message is what the bot says, free of any platform's markup. It is written to fit in
// 2,000 characters, even [Message.WithoutPicture].
type Message struct {
	Body    []Span
	Buttons [][]Button // at most five rows of five
	Files   []File
	Picture *Picture
	// Key, if set, is the same in every attempt to post this message, and in no
	// other message of its place. A [Publisher] may use it to avoid posting twice.
	Key string
}

// WithoutPicture returns the message for where its picture is not shown. The picture's Text then comes
// before the small print.
func (m Message) WithoutPicture() Message {
	if m.Picture != nil && len(m.Picture.Text) > 0 {
		end := slices.IndexFunc(m.Body, func(s Span) bool { return s.Kind == SmallPrintSpan })
		if end < 0 {
			end = len(m.Body)
		}
		m.Body = slices.Concat(m.Body[:end], []Span{{Text: "\n"}}, m.Picture.Text, m.Body[end:])
	}
	m.Picture = nil
	return m
}

// A SpanKind says how a [Span] is shown.
type SpanKind uint8

// The kinds of span. A renderer shows Text for a kind that it does not know.
const (
	TextSpan       SpanKind = iota // plain Text, which may hold line breaks
	BoldSpan                       // Text in bold, within a line
	CodeSpan                       // Text in fixed width, within a line
	BlockSpan                      // lines of Text in fixed width; the spans around it supply the line breaks
	CommandSpan                    // Text is a command, shown as code after the slash command's name
	MentionSpan                    // User, who is not notified
	PingSpan                       // User, who is notified
	CountdownSpan                  // Time, shown as "in 30 seconds" or "at 14:05:30"
	DateSpan                       // Time, shown as a date and time of day
	TitleSpan                      // Text as a heading; it is the whole of a body's first line
	SmallPrintSpan                 // a line break, after which the rest of the body is small print
	LinkSpan                       // Text is a web address of the bot's own, and never one that somebody typed
)

// A Span is a run of a message's body. Text may come from anyone, so a
// renderer must never let it act as markup, a mention or a control sequence.
type Span struct {
	Kind SpanKind
	Text string // for a user or a time, what to show where the platform has no way of its own
	User UserID
	Time time.Time
	// Language is that of a block's code, such as "python", if its author named one.
	Language string
}

// A Button sends Command as a [Request]'s Text. Within a message, commands
// are distinct and at most 100 characters long, and labels at most 75.
type Button struct {
	Label   string
	Command string
	Primary bool // the likely next step
	// Menu, if set, is the prompt of a menu that shows this button as one of its
	// items. A message has at most one, and its commands at most 75 characters.
	Menu string
}

// A File is an attachment, for the same audience as its message.
type File struct {
	Name string // a base name with an extension
	Data []byte
}

// A Picture illustrates a message. If it cannot be drawn or sent, the message
// goes without it.
type Picture struct {
	Name string // a base name ending in .png
	Alt  string // at most 1,000 characters
	// Text is what the picture shows and the Body does not, for wherever it cannot be shown.
	Text []Span
	// Fleeting marks a picture that the next move replaces, which is not
	// worth a separate upload or a saved file.
	Fleeting bool
	// Draw returns the PNG. It fails at once when the bot is too busy.
	Draw func(context.Context) ([]byte, error)
}
