package quizzing

import (
	"context"
	"errors"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// errStale stops a command whose button is from before the last one.
var errStale = errors.New("the button is out of date")

const (
	// hostPatience is how long a host's command waits for an outage to end, and Stop for anything.
	hostPatience = 10 * time.Second
	// probePatience is how long Next waits for the reply to a probe. By then a silent socket has been dropped.
	probePatience = 35 * time.Second
)

func (f *Feature) nextQuestion(ctx context.Context, c command.Call, l *quiz.Live) (say.Reply, error) {
	// The wait may outlast the time that a request has.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probePatience+quiz.SendTimeout)
	defer cancel()
	if !f.awaitAnswers(ctx, c, l, probePatience) {
		return say.Reply{}, say.Refuse("Answers can't reach me just now, so I left the question open. " +
			"Try again in a moment.")
	}
	c.DB.AwaitAnswers(l.Room, l.ID)
	return f.control(ctx, c, l.ID, func(l *quiz.Live, now time.Time) error { return l.Next(c.Request.Received, now) })
}

func (f *Feature) skipQuestion(ctx context.Context, c command.Call, l *quiz.Live) (say.Reply, error) {
	return f.control(ctx, c, l.ID, (*quiz.Live).Skip)
}

func (f *Feature) stopQuiz(ctx context.Context, c command.Call, l *quiz.Live) (say.Reply, error) {
	arrived := f.awaitAnswers(ctx, c, l, hostPatience)
	r, err := f.control(
		ctx,
		c,
		l.ID,
		func(l *quiz.Live, now time.Time) error { return l.Stop(c.Request.Received, now) },
	)
	if !arrived && l.Together == nil {
		r.Say("Some answers to question %d may not have reached me.", l.Index+1)
		if l.Graded != "" {
			r.Add(" To leave it out of the marks, use %v.", say.Typed("class regrade"))
		}
	}
	return r, err
}

func (f *Feature) revote(ctx context.Context, c command.Call, l *quiz.Live) (say.Reply, error) {
	return f.control(ctx, c, l.ID, (*quiz.Live).Revote)
}

func showPanel(ctx context.Context, c command.Call, l *quiz.Live) (r say.Reply, err error) {
	err = c.DB.CountVotes(ctx, l)
	r = hostPanel(l)
	r.InPlace = true
	return r, err
}

// showSplit answers in a message of its own, since the panel may be on a projector.
func showSplit(ctx context.Context, c command.Call, l *quiz.Live) (r say.Reply, _ error) {
	if l.Together != nil { // whose host votes too
		return r, notForAGame(l)
	}
	if err := c.DB.CountVotes(ctx, l); err != nil {
		return r, err
	}
	if len(l.Votes) == 0 {
		return r, say.Refuse("Nobody has answered question %d.", l.Index+1)
	}
	q := l.Questions[l.Index]
	r.Say("%v %s answered.", say.Bold("The split on question %d.", l.Index+1), say.Thousands(l.Votes.Tally(q).Answered))
	saySplit(&r.Message, q, l.Votes)
	return r, nil
}

func (f *Feature) extendQuestion(ctx context.Context, c command.Call, l *quiz.Live) (say.Reply, error) {
	extra := extraOption.Or(c.Args, 30*time.Second)
	return f.control(ctx, c, l.ID, func(l *quiz.Live, now time.Time) error { return l.Extend(extra, now) })
}

// awaitAnswers reports whether all answers that were sent before a command have arrived. It waits out a short outage.
func (f *Feature) awaitAnswers(ctx context.Context, c command.Call, l *quiz.Live, patience time.Duration) bool {
	const retryEvery = 100 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for l.Answerable() && !f.links.CaughtUp(ctx, l.Room, c.Now) {
		if ctx.Err() != nil || time.Since(c.Now) >= hostPatience {
			return false
		}
		time.Sleep(retryEvery)
	}
	return true
}

// control carries out a host's command, and answers with a fresh panel.
func (f *Feature) control(
	ctx context.Context,
	c command.Call,
	quizID id.Quiz,
	change func(*quiz.Live, time.Time) error,
) (say.Reply, error) {
	var mustSend bool
	l, err := updateIdleQuiz(ctx, c, quizID, func(l *quiz.Live, now time.Time) error {
		if controlOption.Or(c.Args, l.Controls) != l.Controls {
			return errStale
		}
		l.Controls++
		if err := change(l, now); err != nil {
			return err
		}
		mustSend = l.Claim(now, f.links.Own(l.Room))
		return nil
	})
	switch {
	case errors.Is(err, errStale):
		r := hostPanel(l)
		r.InPlace = true
		r.Aside("That button was out of date, so it did nothing.")
		return r, nil
	case errors.Is(err, quiz.ErrOver) && l.Together != nil:
		return say.Reply{}, say.Refuse("That game is over.").Offering(playAgainButton(l))
	case errors.Is(err, quiz.ErrIsGame):
		return say.Reply{}, notForAGame(l)
	case errors.Is(err, quiz.ErrNoVotes) && l.Together != nil:
		return say.Reply{}, say.Refuse("Nobody has voted yet, so I left it open.")
	case errors.Is(err, quiz.ErrOver):
		return say.Reply{}, say.Refuse("That quiz is over.").Offering(resultsButton(l))
	case errors.Is(err, quiz.ErrBusy):
		return say.Reply{}, say.Refuse("I'm still sending the quiz's last message. Try again in a moment.")
	case errors.Is(err, quiz.ErrNotOpen):
		return say.Reply{}, say.Refuse("No question is open just now. To ask the next one: %v", say.Typed("quiz next"))
	case errors.Is(err, quiz.ErrTooNew):
		return say.Reply{}, say.Refuse("Question %d has only just opened, so I left it open. "+
			"If you did mean that one, try again in a moment.", l.Index+1)
	case errors.Is(err, quiz.ErrNoVotes):
		return say.Reply{}, say.Refuse("Nobody has answered yet, so there is no first vote to show.")
	case errors.Is(err, quiz.ErrRevoted):
		return say.Reply{}, say.Refuse("This is the second vote already. To give it more time: %v",
			say.Typed("quiz extend"))
	case errors.Is(err, quiz.ErrNoClock):
		return say.Reply{}, say.Refuse("This question has no time limit. It stays open until %v.",
			say.Typed("quiz next"))
	case err != nil:
		return say.Reply{}, err
	}
	r := hostPanel(l)
	if mustSend {
		r, err = f.sendNow(ctx, l)
	}
	r.InPlace = controlOption.In(c.Args)
	return r, err
}

// updateIdleQuiz applies change to a quiz, retrying for a moment while a message is being sent. The host
// may see that message, and press a button, before the bot has recorded it as sent.
func updateIdleQuiz(
	ctx context.Context,
	c command.Call,
	quizID id.Quiz,
	change func(*quiz.Live, time.Time) error,
) (*quiz.Live, error) {
	const limit, step = time.Second, 50 * time.Millisecond
	for waited := time.Duration(0); ; waited += step {
		l, err := c.DB.UpdateQuiz(ctx, quizID, func(l *quiz.Live) error { return change(l, time.Now()) })
		if !errors.Is(err, quiz.ErrBusy) || waited >= limit {
			return l, err
		}
		time.Sleep(step)
	}
}

// sendNow sends the messages that the call has claimed, rather than leave them
// to the sweeper, so that the host hears at once if they cannot be posted.
func (f *Feature) sendNow(ctx context.Context, l *quiz.Live) (say.Reply, error) {
	l, err := f.deliver(ctx, l)
	if blocked, ok := errors.AsType[*chat.CannotPostError](err); ok {
		r := cannotPost(blocked)
		if len(l.Scored) > 0 {
			r.Say("The quiz has ended, and its results are kept.")
			r.Offer(resultsButton(l))
		}
		return say.Reply{}, r
	}
	return hostPanel(l), nil
}

func cannotPost(e *chat.CannotPostError) *say.Refusal {
	return say.Refuse("I can't post in this channel, and a quiz or a vote needs that.").Remedying(e)
}

// hostPanel shows the quiz's controls in a private reply. If they were on the public question, each stray
// press by a student would need a call to the platform to ask whether they are an admin.
func hostPanel(l *quiz.Live) say.Reply {
	if l.Together != nil {
		return gamePanel(l)
	}
	var r say.Reply
	if l.Stopped && !l.Over() {
		r.Say("%v Its results are final once the channel is told that it is over.", say.Bold("The quiz is stopping."))
		return r
	}
	if l.Over() {
		r.Say("%v, with %s scored.", say.Bold("The quiz is over"), say.Count(len(l.Scored), "question"))
		r.Offer(resultsButton(l))
		return r
	}
	r.Say("%v Question %d of %d is %s.", say.Bold("Quiz controls."), l.Index+1, len(l.Questions), map[quiz.Phase]string{
		quiz.Asking: "on its way", quiz.Open: "open", quiz.Revealing: "closed", quiz.Paused: "closed",
	}[l.Phase])
	if l.FirstVote != nil && l.Answerable() {
		r.Add(" This is the second vote. %s answered; everyone else's first vote stands.", say.Thousands(l.VotedAgain))
	} else {
		r.Add(" %s answered.", say.Thousands(l.Votes.Tally(l.Questions[l.Index]).Answered))
	}
	switch {
	case l.Stalled && l.Answerable():
		r.Aside("Nobody answered in time, so the quiz is waiting for you. Extend starts the clock again.")
	case l.Manual:
		r.Aside("Next closes a question and shows its answer; Next again goes on.")
	default:
		r.Aside("The quiz runs by itself. These buttons act on whichever question is current.")
	}
	control := func(label string, verb grammar.Verb) chat.Button {
		return verb.Button(label, quizOption.Is(l.ID), controlOption.Is(l.Controls))
	}
	buttons := []chat.Button{say.Primary(control("Next", nextVerb))}
	if l.Time > 0 {
		buttons = append(buttons, control("Extend 30 s", extendVerb))
	}
	r.Offer(append(buttons, control("Skip", skipVerb), control("Stop", stopVerb))...)
	r.Offer(panelVerb.Button("Refresh", quizOption.Is(l.ID)), splitVerb.Button("See the split", quizOption.Is(l.ID)),
		control("Revote", revoteVerb))
	return r
}
