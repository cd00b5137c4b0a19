package grammar

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

const yes, no = "yes", "no"

// A Param is an [Option] without its type, as the parser and help use it.
type Param struct {
	chat.Option
	hidden, bare, brief, spaced, mentions bool
	// free marks text that may contain words like "nums:". row marks free text that is a row of coins.
	free, row bool
	// expected marks a required option that the handler can sometimes do without.
	expected bool
	// unit may follow a number.
	unit string
	// synonyms maps other words to choices.
	synonyms map[string]string

	Label string // in a form
	Noun  Noun
}

// A Noun is a kind of thing that an option names, and of which the bot has a list.
type Noun string

// The nouns.
const (
	Class      Noun = "class"
	Assignment Noun = "assignment"
	Set        Noun = "set"
	Student    Noun = "student"
)

// An Option is a value of type T that commands take. It is declared once, and
// then both reads an argument and writes one for a button.
type Option[T comparable] struct {
	p      Param
	decode func(normal string) T
	encode func(T) string
}

func textual[T ~string](kind chat.OptionKind, name, summary string) Option[T] {
	return Option[T]{
		Param{Option: chat.Option{Name: name, Summary: summary, Kind: kind}},
		func(s string) T { return T(s) }, func(v T) string { return string(v) },
	}
}

// Text declares an option that takes any text.
func Text(name, summary string) Option[string] {
	return textual[string](chat.TextOption, name, summary)
}

// Row declares an option that takes a row of coins, in any form.
func Row(name, summary string) Option[string] {
	o := Text(name, summary).Free()
	o.p.row = true
	return o
}

// Word declares an option that takes one word, or several in quotes.
func Word[T ~string](name, summary string) Option[T] {
	return textual[T](chat.WordOption, name, summary)
}

// Person declares an option that takes a mention.
func Person(name, summary string) Option[id.User] {
	return textual[id.User](chat.PersonOption, name, summary)
}

// FileName is the name of the option that [File] declares.
const FileName = "file"

// File declares that a command takes the request's file.
func File(summary string) Option[string] { return textual[string](chat.FileOption, FileName, summary) }

// Number declares an option that takes a whole number.
func Number(name, summary string, least, most int) Option[int] {
	return Option[int]{
		Param{Option: chat.Option{Name: name, Summary: summary, Kind: chat.NumberOption, Min: least, Max: most}},
		func(s string) int {
			n, _ := strconv.Atoi(s) // the parser has checked it
			return n
		},
		strconv.Itoa,
	}
}

// Seconds declares an option that takes from one second up to most.
func Seconds(name, summary string, most time.Duration) Option[time.Duration] {
	n := Number(name, summary, 1, int(most/time.Second))
	n.p.unit = "s"
	return Option[time.Duration]{
		n.p,
		func(s string) time.Duration { return time.Duration(n.decode(s)) * time.Second },
		func(d time.Duration) string { return n.encode(int(d / time.Second)) },
	}
}

// Switch declares an option that takes yes or no.
func Switch(name, summary string) Option[bool] {
	return Option[bool]{
		Param{Option: chat.Option{Name: name, Summary: summary, Kind: chat.SwitchOption}},
		func(s string) bool { return s == yes },
		func(on bool) string {
			if on {
				return yes
			}
			return no
		},
	}
}

// Choice declares an option that takes one of choices, each by the way it prints.
func Choice[T comparable](name, summary string, choices ...T) Option[T] {
	p := Param{Option: chat.Option{Name: name, Summary: summary, Kind: chat.WordOption}}
	for _, c := range choices {
		p.Choices = append(p.Choices, fmt.Sprint(c))
	}
	return Option[T]{
		p,
		func(s string) T { return choices[slices.Index(p.Choices, s)] },
		func(v T) string { return p.Choices[slices.Index(choices, v)] },
	}
}

// Required returns the option for a command that cannot go without it.
func (o Option[T]) Required() Option[T] { o.p.Required = true; return o }

// Expected makes an option required in help and forms, but lets the handler decide what to do if it is
// missing.
func (o Option[T]) Expected() Option[T] { o.p.expected = true; return o.Required() }

// Naming marks an option whose values can be suggested.
func (o Option[T]) Naming(n Noun) Option[T] { o.p.Noun, o.p.Suggests = n, true; return o }

// Labelled gives the option a label for forms, other than its name.
func (o Option[T]) Labelled(label string) Option[T] { o.p.Label = label; return o }

// Also lets other words be typed for some of the choices.
func (o Option[T]) Also(synonyms map[string]T) Option[T] {
	o.p.synonyms = map[string]string{}
	for word, choice := range synonyms {
		o.p.synonyms[word] = o.encode(choice)
	}
	return o
}

// Bare lets an option that is not required be typed without its name.
func (o Option[T]) Bare() Option[T] { o.p.bare = true; return o }

// Brief marks text whose value is usually one word.
func (o Option[T]) Brief() Option[T] { o.p.brief = true; return o }

// Spaced marks a word that people may type as several, without quotes. It takes
// the words after it, unless a required option is still to be given.
func (o Option[T]) Spaced() Option[T] { o.p.spaced = true; return o }

// Free marks text in which a word with a colon is not taken for an unknown option.
func (o Option[T]) Free() Option[T] { o.p.free = true; return o }

// Hidden marks an option that only buttons use.
func (o Option[T]) Hidden() Option[T] { o.p.hidden = true; return o }

// OrMention marks text that may also be a mention, which [Mention] reads.
func (o Option[T]) OrMention() Option[T] { o.p.mentions = true; return o }

// In reports whether the option was given.
func (o Option[T]) In(a Args) bool { return a.values[o.p.Name] != "" }

// Or returns the option's value, or otherwise if it was not given.
func (o Option[T]) Or(a Args, otherwise T) T {
	if normal := a.values[o.p.Name]; normal != "" {
		return o.decode(normal)
	}
	return otherwise
}

// Get returns the option's value, or the zero T if it was not given.
func (o Option[T]) Get(a Args) T { return o.Or(a, *new(T)) }

// Is returns the argument that gives the option a value.
func (o Option[T]) Is(value T) Arg {
	return Arg{name: o.p.Name, value: o.encode(value), kind: o.p.Kind}
}

// Just is like [Option.Is], but leaves the option's name out. Use it for a button's first argument, if
// that may be typed without a name.
func (o Option[T]) Just(value T) Arg {
	a := o.Is(value)
	a.short = true
	return a
}

// Name returns the option's name.
func (o Option[T]) Name() string { return o.p.Name }

// Span shows the option's name in a message.
func (o Option[T]) Span() chat.Span { return o.p.Span() }

// Blame marks a refusal as being about the option's value.
func (o Option[T]) Blame(r *say.Refusal) *say.Refusal { return o.p.blame(r) }

func (p Param) blame(r *say.Refusal) *say.Refusal {
	r.Option = p.Name
	return r
}

func (o Option[T]) param() Param { return o.p }

// Options lists options of any types, for a [Spec].
func Options(options ...interface{ param() Param }) []Param {
	params := make([]Param, len(options))
	for i, o := range options {
		params[i] = o.param()
	}
	return params
}

// Span shows the option's name in a message.
func (p Param) Span() chat.Span { return say.Code(p.Name + ":") }

// Values describes the values that the option takes. It is empty for text.
func (p Param) Values() string {
	switch p.Kind {
	case chat.NumberOption:
		return say.Thousands(p.Min) + " to " + say.Thousands(p.Max)
	case chat.SwitchOption:
		return "yes or no"
	default:
		return say.Either(p.Choices)
	}
}
