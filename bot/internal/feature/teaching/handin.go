package teaching

import (
	"cmp"
	"context"
	"slices"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// workers is [course.Members], but it also finds the class of the sender's marked work in another server.
var workers = command.Access[class.Class]{Who: course.Members.Who, Check: findClassOfWork}

func findClassOfWork(ctx context.Context, c command.Call) (class.Class, error) {
	work, err := meantWork(ctx, c)
	switch {
	case err != nil:
		return class.Class{}, err
	case work != nil:
		return work.Class, nil
	}
	return course.Members.Check(ctx, c)
}

// meantWork returns the marked work that a button names. For a call that names nothing, it returns the
// sender's only marked work, or asks which. It returns nil if the call is to be read as any other.
func meantWork(ctx context.Context, c command.Call) (*embargo.Work, error) {
	named := gate.WorkOption.Get(c.Args)
	if course.Assignment.In(c.Args) || course.ClassOption.In(c.Args) {
		return nil, nil
	}
	work, err := c.Embargo().OpenWork(ctx, c.User)
	work = slices.DeleteFunc(work, func(w embargo.Work) bool {
		isAnother := named != "" && w.Assignment.ID != named
		return isAnother || w.Assignment.Live || !gate.IsSendersOwn(c, w)
	})
	switch {
	case err != nil || len(work) == 0 && named == "":
		return nil, err
	case len(work) == 0:
		return nil, say.Refuse("That work is no longer open for you, so there is nothing to hand in.")
	case len(work) == 1:
		return &work[0], nil
	}
	question := say.Refuse("Which one do you want to hand in?")
	var buttons []chat.Button
	for _, w := range work[:min(len(work), say.MaxButtons)] {
		buttons = append(
			buttons,
			gate.HandIn.Button(w.Assignment.Name+" for "+w.Class.Name, gate.WorkOption.Is(w.Assignment.ID)),
		)
	}
	question.Choose("Choose one", buttons...)
	return nil, question
}

func handIn(ctx context.Context, c command.Call, k class.Class) (r say.Reply, _ error) {
	if work, err := meantWork(ctx, c); err != nil {
		return r, err
	} else if work != nil {
		c.Args = c.Args.With(course.Assignment.Is(string(work.Assignment.ID)))
	}
	s, hasPaper, err := findAttempt(ctx, c, k)
	switch {
	case err != nil:
		return r, err
	case !s.isOpen(c):
		return r, closedFor(k, s)
	case !hasPaper && !s.IsKnownUnopened():
		return r, say.Refuse("You haven't opened %s, so there is nothing to hand in.", s.Name)
	case !command.Confirmed.Get(c.Args):
		return r, askToHandIn(c, k, s, hasPaper)
	case !hasPaper:
		if s.paper, err = dealPaper(ctx, c, k, s); err != nil {
			return r, err
		}
	}
	work, err := c.Embargo().OpenWork(ctx, c.User)
	if err != nil {
		return r, err
	}
	_, err = c.DB.UpdatePaper(ctx, s.ID, c.User, func(_ *class.Assignment, p *class.Paper) error {
		p.HandedIn = cmp.Or(p.HandedIn, c.Request.Received)
		return nil
	})
	if err != nil {
		return r, err
	}
	r.InPlace = true
	r.Say("%v Your answers are final. Marks come after the deadline, %v.",
		say.Bold("Handed in %s.", s.Name), say.Date(s.DueFor(s.student), k.Location()))
	switch {
	case s.SolverOn:
	case slices.ContainsFunc(work, func(w embargo.Work) bool { return w.Assignment.ID != s.ID }):
		r.Say("You have other marked work open, so the solver stays off for your own rows.")
	default:
		r.Say("You have the solver back.")
	}
	return r, nil
}

func askToHandIn(c command.Call, k class.Class, s attempt, hasPaper bool) error {
	question := say.Refuse("%v Your answers become final, and only your teacher can reopen it.",
		say.Bold("Hand in %s?", s.Name))
	if left := len(s.Unanswered(s.paper)); s.Lab {
		question.Say("%v", say.Bold("%s", s.bestTry()))
	} else if left > 0 {
		question.Say("%v", say.Bold("You still have %s to answer.", say.Count(left, "question")))
	}
	question.Aside("If you don't hand it in, your answers count as they stand on %v.",
		say.Date(s.DueFor(s.student), k.Location()))
	if k.Room.Server != c.Room.Server {
		return question.Offering(gate.HandIn.Button("Hand it in", gate.WorkOption.Is(s.ID), command.Confirmed.Is(true)))
	}
	label := "Keep working"
	if !hasPaper {
		label = "Open it first"
	}
	return question.Offering(
		gate.HandIn.Button("Hand it in", about(s.Assignment, command.Confirmed.Is(true))...),
		openButton(label, s.Assignment))
}
