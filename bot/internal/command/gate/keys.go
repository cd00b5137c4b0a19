package gate

import (
	"context"

	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// Held completes "The answer is …" for a key that is held back. It is empty for one that is not.
type Held string

// HeldBy words a reason for holding a key back.
func HeldBy(reason embargo.Reason) Held {
	switch reason {
	case embargo.LiveQuestion:
		return "held back while a quiz has the same question open"
	case embargo.Homework:
		return "held back while homework with the same question is open"
	case embargo.MarkedWork:
		return "held back while you have marked work open"
	case embargo.Puzzle, embargo.OwnGame:
		return "held back until you have played this row out"
	case embargo.SharedGame:
		return "held back while a channel is playing this row"
	default:
		return ""
	}
}

// Key clears a question for a private reply to the sender, unless its key is held back.
func Key(ctx context.Context, c command.Call, q embargo.Question) (cleared.Question, Held, error) {
	key, hold, err := c.Embargo().Key(ctx, c.User, q)
	return key, HeldBy(hold.Reason), err
}

// Program says whether a program that solves any row is held back from the sender.
func Program(ctx context.Context, c command.Call) (Held, error) {
	hold, err := c.Embargo().Program(ctx, c.User)
	return HeldBy(hold.Reason), err
}

// RequireKey is [Key] for a reply that cannot leave the key out, and so refuses the call if it is held back.
func RequireKey(ctx context.Context, c command.Call, number int, q embargo.Question) (cleared.Question, error) {
	key, hold, err := c.Embargo().Key(ctx, c.User, q)
	if hold.Reason != embargo.None && err == nil {
		err = wouldGiveAway(c, hold, number)
	}
	return key, err
}

// Keys is [Key] for each question of a set.
func Keys(ctx context.Context, c command.Call, set quiz.Set) ([]cleared.Question, []Held, error) {
	keys, holds, err := c.Embargo().Keys(ctx, c.User, set)
	held := make([]Held, len(holds))
	for i, hold := range holds {
		held[i] = HeldBy(hold.Reason)
	}
	return keys, held, err
}

// RequireKeys is [RequireKey] for each question of a set.
func RequireKeys(ctx context.Context, c command.Call, set quiz.Set) ([]cleared.Question, error) {
	keys, holds, err := c.Embargo().Keys(ctx, c.User, set)
	for i, hold := range holds {
		if hold.Reason != embargo.None {
			return nil, wouldGiveAway(c, hold, i+1)
		}
	}
	return keys, err
}

// Marking clears an assignment's papers for its class's staff, or refuses the call.
func Marking(ctx context.Context, c command.Call, k class.Class, a *class.Assignment) (embargo.Marking, error) {
	marking, hold, number, err := c.Embargo().Marking(ctx, c.User, k, a)
	if hold.Reason != embargo.None && err == nil {
		err = wouldGiveAway(c, hold, number)
	}
	return marking, err
}

func wouldGiveAway(c command.Call, hold embargo.Hold, number int) error {
	if hold.Reason == embargo.MarkedWork {
		return refusal(c, hold)
	}
	return say.Refuse("That would give away question %d, which is %s.", number, HeldBy(hold.Reason))
}

// NewQuestion clears a question on a row that the sender has just written. They must be allowed to have
// that row solved in public; otherwise saving a set would get round the embargo.
func NewQuestion(ctx context.Context, c command.Call, q quiz.Question) (cleared.Question, error) {
	if _, err := Rows(ctx, c, embargo.AsQuestion, embargo.Chosen(q.Rows()...)...); err != nil {
		return cleared.Question{}, err
	}
	return RequireKey(ctx, c, 1, embargo.Written(q))
}

// Asking refuses the call if the sender may not have a set's questions put to others.
func Asking(ctx context.Context, c command.Call, set quiz.Set) error {
	hold, err := c.Embargo().Asking(ctx, c.User, set)
	if hold.Reason != embargo.None && err == nil {
		err = refusal(c, hold)
	}
	return err
}
