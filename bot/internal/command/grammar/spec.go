// Package grammar declares what people can type, reads it, and writes it for
// buttons. A command is
//
//	VERB [words] [name:value ...]
package grammar

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// A Verb is a command's name: one word, or a group and a word.
type Verb string

// Help is the verb that a missing or misused one leads to.
const Help Verb = "help"

// HelpTopic is the option of [Help].
var HelpTopic = Text("verb", "A command").Bare()

// HelpButton returns a button for the help on a command or a group.
func HelpButton(label string, topic Verb) chat.Button {
	return Help.Button(label, HelpTopic.Just(string(topic)))
}

// Group returns the first word of a verb that has two.
func (v Verb) Group() Verb {
	if group, _, grouped := strings.Cut(string(v), " "); grouped {
		return Verb(group)
	}
	return ""
}

// With writes the verb with arguments.
func (v Verb) With(args ...Arg) string {
	command := append(make([]byte, 0, say.MaxButtonCommand), v...)
	for _, a := range args {
		command = a.appendTo(append(command, ' '))
	}
	return string(command)
}

// Button returns a button that sends the verb with arguments.
func (v Verb) Button(label string, args ...Arg) chat.Button {
	return chat.Button{Label: say.Clip(label, say.MaxButtonLabel), Command: v.With(args...)}
}

// A Spec says how a command is typed, and what help says of it.
type Spec struct {
	Name    Verb
	Summary string
	// GroupSummary describes the group, if the name has one.
	GroupSummary string
	// Section is the heading under which help lists the command.
	Section  string
	Options  []Param
	Examples []string
	// Details is what help says beyond the summary and the options.
	Details string
	// Hidden marks a command that is not registered or listed.
	Hidden bool
	// Follows is the command whose replies offer a hidden one.
	Follows Verb
	Form    Form

	// Synonyms also run the command. Related words do not, but their refusal suggests it.
	Synonyms, Related []Verb
	// Claims, if set, reports whether text with no verb can only be meant for this command.
	Claims func(text string) bool
	// Reword, if set, rewrites the text after the verb before it is parsed, so that informal phrasings
	// work.
	Reword func(text string) string
}

// Visible returns the options that people type.
func (s *Spec) Visible() []Param {
	return slices.DeleteFunc(slices.Clone(s.Options), func(p Param) bool { return p.hidden })
}

// Usage returns the command as it is typed, with what may be left out in brackets.
func (s *Spec) Usage() string {
	placeholders := [...]string{
		chat.TextOption: "…", chat.WordOption: "…", chat.NumberOption: "N", chat.SwitchOption: "yes",
		chat.PersonOption: "@member", chat.FileOption: "FILE",
	}
	words := []string{string(s.Name)}
	for _, p := range s.Visible() {
		word := p.Name + ":" + cmp.Or(strings.Join(p.Choices, "|"), placeholders[p.Kind])
		if !p.Required {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// Misuse returns a refusal that points to the command's proper use.
func (s *Spec) Misuse(format string, args ...any) *say.Refusal {
	r := say.Refuse(format, args...)
	if len(s.Examples) > 0 {
		r.Aside("Try: %v", say.Typed("%s", s.Examples[0]))
	}
	if !s.Hidden {
		r.Offer(HelpButton("Help", s.Name))
	}
	return r
}

// OutOfDate refuses a button whose command can no longer be read, and offers what to type in its place.
// The spec is empty if the verb itself is unknown.
func (s *Spec) OutOfDate() *say.Refusal {
	r := say.Refuse("That button is out of date, and nothing was changed.")
	verb := s.Name
	if s.Hidden {
		verb = s.Follows
	}
	if verb == "" {
		return r.Offering(Help.Button("List commands"))
	}
	r.Add(" Start again with %v.", say.Typed("%s", verb))
	return r.Offering(HelpButton("Help", verb))
}

// Button returns a button that sends the command with args.
func (s *Spec) Button(label string, args Args) chat.Button {
	return s.Name.Button(label, s.given(args)...)
}

// Named returns args as a platform would give them to [Spec.Read].
func (s *Spec) Named(args Args) Typed { return AsTyped(s.given(args)...) }

// AsTyped returns args as they would be typed.
func AsTyped(args ...Arg) Typed {
	typed := Typed{}
	for _, a := range args {
		a.short = false
		_, typed[a.name], _ = strings.Cut(string(a.appendTo(nil)), ":")
	}
	return typed
}

func (s *Spec) given(args Args) (given []Arg) {
	for _, p := range s.Options {
		if value := args.values[p.Name]; value != "" {
			given = append(given, Arg{name: p.Name, value: value, kind: p.Kind})
		}
	}
	return given
}

// Option finds one of the command's options.
func (s *Spec) Option(name string) (Param, bool) {
	i := slices.IndexFunc(s.Options, func(p Param) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 {
		return Param{}, false
	}
	return s.Options[i], true
}

// Specs holds every command, in the order that help lists them.
type Specs []*Spec

// GroupSummary describes a group, and is empty if there is none of that name.
func (t Specs) GroupSummary(group Verb) string {
	if i := slices.IndexFunc(t, func(s *Spec) bool { return s.GroupSummary != "" && s.Name.Group() == group }); i >= 0 {
		return t[i].GroupSummary
	}
	return ""
}

// ErrUnknown reports that text names no command. [Specs.Guess] tells what may have been meant.
var ErrUnknown = errors.New("no such command")

// Find takes a command's name off the front of text, and returns its index.
// With no name, or only a group's, the command is [Help]. The only error is [ErrUnknown].
func (t Specs) Find(text string) (index int, rest string, _ error) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "*") && !strings.Contains(strings.Trim(text, "*"), "*") {
		text = strings.Trim(text, "*") // all of it is in bold
	}
	name, rest := t.cutName(text)
	if group := Verb(strings.TrimSuffix(string(name), " "+string(Help))); t.GroupSummary(group) != "" {
		return t.Index(Help), string(group), nil
	}
	if name == "" && rest == "" {
		name = Help
	}
	if i := t.Index(name); i >= 0 {
		return i, rest, nil
	}
	// A misspelt verb must not be read as the heading of a pasted row.
	if t.slips(text) == nil {
		if i := slices.IndexFunc(t, func(s *Spec) bool { return s.Claims != nil && s.Claims(text) }); i >= 0 {
			return i, text, nil
		}
	}
	return 0, "", ErrUnknown
}

// Index returns the place of the command that has a name or a synonym, or -1.
func (t Specs) Index(name Verb) int {
	return slices.IndexFunc(t, func(s *Spec) bool { return s.Name == name || slices.Contains(s.Synonyms, name) })
}
