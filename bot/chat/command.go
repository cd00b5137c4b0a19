package chat

// A Command describes something that people can type after the slash command.
type Command struct {
	// Name is a verb, as in "solve", or a group and a verb, as in "quiz start".
	Name    string
	Summary string
	// GroupSummary describes the group, if the name has one.
	GroupSummary string
	// Options lists the required ones first.
	Options []Option
}

// An OptionKind says what an option's value is.
type OptionKind uint8

// The kinds of option.
const (
	TextOption   OptionKind = iota // any text, such as a row
	WordOption                     // one word, from Choices if there are any
	NumberOption                   // a whole number from Min to Max
	SwitchOption                   // yes or no
	PersonOption                   // a mention
	FileOption                     // the request's File
)

// An Option is a value that a command takes, typed as name:value.
type Option struct {
	Name     string
	Summary  string
	Kind     OptionKind
	Required bool
	Choices  []string
	Min, Max int
	// Suggests marks an option that names something, and so can be a [Request]'s Focus.
	Suggests bool
}

// A Form asks for the options that a command has left open. Submitting it sends
// a [Request] with Command as its Text, the fields as its Options and File,
// Submitted set, and the Origin of the request that opened the form.
type Form struct {
	Title   string // at most 24 characters
	Text    string // plain lines to show above the fields, if there are at most four
	Command string // at most 90 characters, which leaves an adapter room for an id
	// Fields come in order of importance. There are no more than the request's MaxFields.
	Fields []Field
}

// A Field is one input of a [Form]. With Choices it is a menu. Otherwise its
// Kind says whether it picks a person or a file, or else takes text.
type Field struct {
	Name     string // of its option
	Label    string // at most 45 characters
	Hint     string // at most 100
	Kind     OptionKind
	Required bool
	Lines    bool         // the text may have several
	Choices  []Suggestion // at most 25
	Value    string       // to begin with, as it would be typed; at most 3,000 characters
}

// A Suggestion is a value that an option can take. Each part has at most 75 characters.
type Suggestion struct{ Label, Value string }

// A Problem is what is wrong with a submitted form.
type Problem struct {
	Field string // the name of the one at fault, or empty if the form could not be taken at all
	Text  string // plain, on one line
}
