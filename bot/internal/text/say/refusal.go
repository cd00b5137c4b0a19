package say

import "github.com/coinbot/coinbot/bot/chat"

// A Refusal is the reply to a person's mistake. It travels as an error so
// that a handler's helpers can end the call, and is always private.
type Refusal struct { //nolint:errname // it is a reply first
	Message
	WantsFile bool // see [chat.Reply]
	// Option names the option whose value is missing or wrong, if that is the mistake.
	Option string
	// Problem is the refusal as a field of a form shows it.
	Problem *chat.Problem
}

func (r *Refusal) Error() string { return "refused" }

// Refuse returns a refusal of one line, formatted as by [Message.Say].
func Refuse(format string, args ...any) *Refusal {
	r := new(Refusal)
	r.Say(format, args...)
	return r
}

// Remedying adds what to do so that the bot can post, with the link that adds it if there is one.
func (r *Refusal) Remedying(cannot *chat.CannotPostError) *Refusal {
	r.Add(" %s", cannot.Fix)
	if cannot.Invite != "" {
		r.Say("%v", chat.Span{Kind: chat.LinkSpan, Text: cannot.Invite})
	}
	return r
}

// Offering adds buttons for the next step.
func (r *Refusal) Offering(buttons ...chat.Button) *Refusal {
	r.Offer(buttons...)
	return r
}

// Chat returns the refusal as an adapter takes it.
func (r *Refusal) Chat() chat.Reply {
	return chat.Reply{Message: chat.Message(r.Message), WantsFile: r.WantsFile, Problem: r.Problem}
}
