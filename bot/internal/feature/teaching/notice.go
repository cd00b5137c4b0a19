package teaching

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// Run posts homework's notices as their times come, until ctx ends.
func (f *Feature) Run(ctx context.Context) { f.sweeper.Run(ctx) }

// Wake makes the feature look for notices at the given time.
func (f *Feature) Wake(at time.Time) { f.sweeper.Wake(at) }

// sendNotice claims a notice that is due, posts it, and records that.
func (f *Feature) sendNotice(ctx context.Context, d store.Deadline) error {
	now := time.Now()
	if settled, err := f.settle(ctx, d, now); !settled {
		return err // the notice stays due, and the sweeper comes back when the link has
	}
	var claimed bool
	k, a, err := f.env.Store.UpdateNotice(ctx, id.Assignment(d.ID), func(a *class.Assignment) {
		claimed = a.Claim(now)
	})
	if err != nil || !claimed {
		return err
	}
	// A notice that has been claimed is finished even if the bot is stopping, so that it is not repeated.
	const timeout = 30 * time.Second
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	var m say.Message
	switch a.PendingNotice {
	case class.Reminder:
		m = reminder(k, a)
	case class.Delayed:
		m = delayNotice(k, a, now)
	default:
		m = homeworkNotice(k, a, now)
	}
	if !k.Archived() { // or else the channel may be another class's by now
		_, err = f.env.Publish(ctx, k.Room, "", m)
	}
	if err != nil {
		f.env.Log.InfoContext(ctx, "a notice of homework could not be posted", "error", err)
	}
	_, permanent := errors.AsType[*chat.CannotPostError](err)
	lease, retry := a.Lease, err != nil && !permanent
	_, _, err = f.env.Store.UpdateNotice(
		ctx,
		a.ID,
		func(a *class.Assignment) { a.FinishNotice(lease, retry, time.Now()) },
	)
	return err
}

// settle makes sure that a deadline which has passed did so while answers could arrive, or else has moved.
// It reports false if that cannot be known yet.
func (f *Feature) settle(ctx context.Context, d store.Deadline, now time.Time) (bool, error) {
	a, err := f.env.Store.Outline(ctx, id.Assignment(d.ID))
	if err != nil {
		return false, err
	}
	passed := a.LatestPassed(now)
	if !f.links.CaughtUp(ctx, d.Room, passed) {
		return false, nil
	}
	err = f.links.Settle(ctx, d.Room, passed)
	return err == nil, err
}

func reminder(k class.Class, a *class.Assignment) say.Message {
	var m say.Message
	m.Say("%v homework %s for %s is due %v.", say.Bold("Reminder:"), a.Name, k.Name, say.Date(a.Due, k.Location()))
	m.Offer(say.Primary(openButton("Open it", a)), course.JoinButton)
	return m
}

// homeworkNotice is public, so it says nothing of who has an extension.
func homeworkNotice(k class.Class, a *class.Assignment, now time.Time) say.Message {
	var m say.Message
	m.Say("%v ", say.Bold("Homework %s for %s:", a.Name, k.Name))
	switch {
	case a.MarksVisibleToClass(now):
		m.Add("closed. Marks%s are out.", andSolutions(a))
		if !a.Ended(now) {
			m.Aside("If you were given more time, you still have it.")
		}
		m.Offer(say.Primary(openButton("My mark", a)))
	case !now.Before(a.Due):
		m.Add("closed. Marks%s will follow.", andSolutions(a))
	default:
		m.Add("%s, due %v.", workIn(a), say.Date(a.Due, k.Location()))
		if a.Lab {
			m.Aside("You get tests of your own, and the best of %d tries counts.", diagnosis.MaxTries)
		} else {
			m.Aside(
				"Only you and the staff see your questions and answers. You can change an answer until the deadline.",
			)
		}
		switch {
		case a.SolverOn:
		case a.IsKnownUnopened():
			m.Aside("Until you hand it in, I won't solve rows of your own.")
		default:
			m.Aside("From when you start until you hand it in, I won't solve rows of your own.")
		}
		m.Offer(say.Primary(openButton("Start", a)), course.JoinButton)
	}
	return m
}

// DescribeDelay words the line of a class's log which says that an outage moved deadlines.
func DescribeDelay(k class.Class, a *class.Assignment, d class.Delay) class.Event {
	zone := k.Location()
	what := fmt.Sprintf("gave %s more time for %s, the last until %s,",
		say.Count(d.Students, "student"), a.Name, say.Stamp(a.Ends(), zone))
	if d.ForClass {
		what = fmt.Sprintf("moved the deadline of %s to %s,", a.Name, say.Stamp(a.Due, zone))
	}
	what += fmt.Sprintf(" after an outage from %s", say.Stamp(d.Since, zone))
	return class.Event{At: d.Until, ByName: "The bot", What: what}
}

// delayNotice is public, so it does not say whose own deadlines moved.
func delayNotice(k class.Class, a *class.Assignment, now time.Time) say.Message {
	const cause = "Answers couldn't reach me for a while, so"
	var m say.Message
	if now.Before(a.Due) {
		m.Say("%v %s it is now due %v. Earlier answers stand.",
			say.Bold("Homework %s for %s has more time.", a.Name, k.Name), cause, say.Date(a.Due, k.Location()))
		m.Offer(say.Primary(openButton("Open it", a)))
		return m
	}
	if a.IsHomework() {
		m = homeworkNotice(k, a, now)
	}
	m.Say("%s those who were still working on %s have longer. To see your deadline: %v",
		cause, a.Name, say.Typed("homework list"))
	return m
}

// releaseHomework gives out the marks and solutions of a set now, instead of when the last extension ends.
func (f *Feature) releaseHomework(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	waiting := func(a *class.Assignment) bool {
		return a.IsHomework() && !c.Now.Before(a.Due) && !a.MarksVisibleToClass(c.Now)
	}
	a, err := findHomework(ctx, c, k, waiting)
	switch {
	case err != nil:
		return r, err
	case c.Now.Before(a.Due):
		return r, say.Refuse("%s isn't due until %s. To end it now: %v",
			a.Name, say.Stamp(a.Due, k.Location()), say.Typed("homework close name:%s", a.Name))
	case !waiting(a):
		return r, say.Refuse("Everyone whose deadline has passed already has the marks and solutions of %s.", a.Name)
	case !command.Confirmed.Get(c.Args):
		warning := say.Refuse("%s still has %s running, on the same questions. "+
			"Classmates could pass the solutions on, and that can't be undone.",
			a.Name, say.Count(a.Extended(c.Now), "extension"))
		return r, c.Ask(ctx, warning, command.Confirmation("Release them anyway", about(a)...))
	}
	a, err = c.DB.UpdateAssignment(ctx, a.ID, class.Student{}, course.NewEvent(c, "released the marks of %s", a.Name),
		func(a *class.Assignment) { a.ReleaseEarly(c.Now) })
	if err != nil {
		return r, err
	}
	r.Say("The marks and solutions of %s are out. Students with an extension get theirs when it ends.", a.Name)
	f.announce(ctx, k, &r.Message, a, homeworkNotice(k, a, c.Now))
	return r, nil
}

// andSolutions follows "marks", unless the work is a lab, which has none.
func andSolutions(a *class.Assignment) string {
	if a.Lab {
		return ""
	}
	return " and solutions"
}
