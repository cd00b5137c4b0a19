// Package quizzing runs live quizzes, games that a channel votes on, and private practice. It also keeps
// teachers' sets of questions.
package quizzing

import (
	"context"
	"errors"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/deadline"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/uptime"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// atOnce limits the quiz messages in flight. It is enough to use a platform's 50 calls a second, and few
// enough that the last message is sent well within [quiz.SendTimeout].
const atOnce = 200

// A Feature owns the deadlines of live quizzes.
type Feature struct {
	env     command.Env
	links   *uptime.Monitor
	sweeper *deadline.Sweeper
}

// New returns the feature. Until [Feature.Run] runs, quizzes move only on their hosts' commands.
func New(env command.Env, links *uptime.Monitor) *Feature {
	f := &Feature{env: env, links: links}
	f.sweeper = deadline.NewSweeper(env, deadline.Job{
		Kind:   store.QuizDeadline,
		Handle: f.step,
		AtOnce: atOnce,
		Waits:  links.CutOff,
	})
	return f
}

// Run moves quizzes on until ctx ends, and returns once messages on their way have been sent.
func (f *Feature) Run(ctx context.Context) { f.sweeper.Run(ctx) }

// Wake tells the feature that another feature has made a quiz due at the given time.
func (f *Feature) Wake(at time.Time) { f.sweeper.Wake(at) }

// Behind reports whether so many quiz messages are on their way that others should wait.
func (f *Feature) Behind() bool { return f.sweeper.Load() >= atOnce/4 }

const deliverTimeout = 30 * time.Second

// step claims a quiz that is due, and sends its message.
func (f *Feature) step(ctx context.Context, d store.Deadline) error {
	if !f.links.CaughtUp(ctx, d.Room, d.At) {
		return nil // the quiz stays due, and the sweeper comes back when the link has
	}
	// A reveal asks the embargo, which goes by homework's deadlines.
	if err := f.links.Settle(ctx, d.Room, time.Time{}); err != nil {
		return err
	}
	f.env.Store.AwaitAnswers(d.Room, id.Quiz(d.ID)) // a game's move can't be made again for votes that are stored late
	var mustSend bool
	l, err := f.env.Store.UpdateQuiz(ctx, id.Quiz(d.ID), func(l *quiz.Live) error {
		mustSend = l.Claim(time.Now(), f.links.Own(l.Room))
		return nil
	})
	if err == nil && mustSend {
		_, _ = f.deliver(ctx, l) // it logs its own failure, and sets the time to try again
	}
	return err
}

// deliver sends the pending message of a quiz that the caller has claimed, and any that fall due straight
// after it. It returns the updated quiz, and the last error, which it has logged. After any failure the
// lease runs out and the step is repeated, which is harmless.
func (f *Feature) deliver(ctx context.Context, l *quiz.Live) (_ *quiz.Live, err error) {
	defer func() {
		if err != nil {
			f.env.Log.WarnContext(ctx, "a quiz's message did not go out", "quiz", l.ID, "error", err)
		}
		if !l.Due.IsZero() {
			f.sweeper.Wake(l.Due)
		}
		f.links.Follow(l.Room, l.Deadline)
	}()
	defer command.Catch(&err)
	// A step that has begun is finished even if the bot is stopping.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), deliverTimeout)
	defer cancel()

	for mustSend := true; mustSend; {
		attempt := l.Attempt
		var ref chat.MessageRef
		var m say.Message
		m, err = f.quizMessage(ctx, l, time.Now())
		if err == nil {
			ref, err = f.env.Publish(ctx, l.Room, chat.MessageRef(l.Message), m)
		}
		_, permanent := errors.AsType[*chat.CannotPostError](err)
		next, saveErr := f.env.Store.UpdateQuiz(ctx, l.ID, func(l *quiz.Live) error {
			now := time.Now()
			if err == nil {
				l.Sent(attempt, string(ref), now)
			} else {
				l.Failed(attempt, permanent, now)
			}
			mustSend = l.Claim(now, f.links.Own(l.Room))
			return nil
		})
		if saveErr != nil {
			return l, errors.Join(err, saveErr)
		}
		l = next
	}
	return l, err
}

// quizMessage returns the public message that a quiz must send next.
func (f *Feature) quizMessage(ctx context.Context, l *quiz.Live, now time.Time) (say.Message, error) {
	if l.Phase == quiz.Asking && l.Together != nil {
		return votingBoard(l, now.Add(l.Grant)), nil
	} else if l.Phase == quiz.Asking {
		return questionMessage(l, now), nil
	}
	if l.Over() {
		answers, err := f.env.Store.Answers(ctx, l.ID)
		if l.Together != nil {
			return lastBoard(l, answers), err
		}
		return closingMessage(l, answers), err
	}
	held := embargo.List{DB: f.env.Store, Server: l.Room.Server, Now: now}
	key, reason, err := held.Reveal(ctx, l)
	return revealMessage(l, key, gate.HeldBy(reason)), err
}
