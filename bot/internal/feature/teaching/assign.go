package teaching

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/input/dates"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// readDue reads a deadline for a. A period counts from its deadline so far, or else from its opening.
func readDue(c command.Call, k class.Class, a *class.Assignment) (time.Time, error) {
	from := dates.From{Now: c.Now, Period: cmp.Or(a.Due, a.Opens), Weekday: a.Opens}
	due, err := dates.ReadDue(numbers.Digits(say.Clip(course.Due.Get(c.Args), 100)), k.Location(), from)
	if err != nil {
		return due, course.Due.Blame(say.Refuse("%s", err))
	}
	return due, checkOrder(k, a, due)
}

// readTimes gives new homework its opening, if any, and its deadline.
func readTimes(c command.Call, k class.Class, a *class.Assignment) (err error) {
	if opensOption.In(c.Args) {
		a.Opens, err = dates.ReadOpening(numbers.Digits(say.Clip(opensOption.Get(c.Args), 100)), k.Location(), c.Now)
		if err != nil {
			return opensOption.Blame(say.Refuse("%s To open it now, leave out %v.", err, opensOption.Span()))
		}
	}
	a.Due, err = readDue(c, k, a)
	return err
}

func checkOrder(k class.Class, a *class.Assignment, due time.Time) error {
	if due.After(a.Opens) {
		return nil
	}
	return course.Due.Blame(say.Refuse("%s opens on %s, so it can't be due on %s. Give a later deadline.",
		a.Name, say.Stamp(a.Opens, k.Location()), say.Stamp(due, k.Location())))
}

// notOpenYet refuses what makes sense only once students have the homework.
func notOpenYet(k class.Class, a *class.Assignment) error {
	return say.Refuse("%s doesn't open until %s. To call it off, or to set it afresh: %v",
		a.Name, say.Stamp(a.Opens, k.Location()), say.Typed("homework delete %s", a.Name))
}

func (f *Feature) assignHomework(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	existing, err := c.DB.AssignmentHeadings(ctx, k.ID)
	if err != nil {
		return r, err
	}
	a, err := course.NewAssignment(c, k, existing, newNameOption.Get(c.Args))
	if err != nil {
		return r, err
	}
	if err := readTimes(c, k, a); err != nil {
		return r, err
	}
	a.SolverOn = solverOption.Get(c.Args) == solverOn
	a.Schedule(c.Now)
	notes, err := chooseWork(ctx, c, a)
	if err != nil {
		return r, err
	}
	overlap, err := c.Embargo().InHomework(ctx, a.Shared)
	if err != nil {
		return r, err
	}
	due := say.Stamp(a.Due, k.Location())
	err = c.DB.CreateAssignment(ctx, c.Room.Server, a, course.NewEvent(c, "assigned %s, due %s", a.Name, due))
	if errors.Is(err, store.ErrNameTaken) {
		return r, course.NameTaken(k, a.Name)
	} else if err != nil {
		return r, err
	}

	r.Say("%v to %s: %s, due %s.", say.Bold("Assigned %s", a.Name), k.Name, workIn(a), due)
	if !a.Opened(c.Now) {
		r.Add(" It opens on %s, when the channel is told; until then only staff see it.",
			say.Stamp(a.Opens, k.Location()))
	}
	sayWhoGetsWhat(&r.Message, a)
	if a.SolverOn {
		r.Say("%v students can have any row solved but the questions' own, and a slightly changed one gives "+
			"the answer away. That suits exercise, but not work for credit.", say.Bold("The solver stays on:"))
	} else {
		r.Aside("Until a student hands it in, I solve no row of their choosing, here or anywhere else.")
	}
	r.Notes(notes)
	sayMarksWait(&r.Message, k, a, c.Now)
	if overlap > 0 {
		r.Say("%v other open homework shares %s with it, so those solutions stay hidden until both have ended.",
			say.Bold("Note:"), say.Count(overlap, "question"))
	}
	f.announce(ctx, k, &r.Message, a, homeworkNotice(k, a, c.Now))
	return r, nil
}

// chooseWork gives new homework its questions, or makes it a lab.
func chooseWork(ctx context.Context, c command.Call, a *class.Assignment) (notes []string, _ error) {
	if judgeOption.In(c.Args) || rows.Rules.In(c.Args) {
		lab, err := readLab(c)
		a.SetLab(lab)
		return nil, err
	}
	questions, notes, err := course.SetQuestions(ctx, c)
	a.InOrder, a.Level = !shuffleOption.Or(c.Args, true), course.Level.Or(c.Args, quiz.Medium)
	if questions == nil {
		var plan []quiz.Kind
		plan, a.Level = course.HomeworkPlan(c, command.NewRand())
		questions, a.InOrder = quiz.Slots(plan), true
	}
	a.Share(questions)
	return notes, err
}

// workIn says how much there is to do.
func workIn(a *class.Assignment) string {
	if a.Lab {
		return "a program"
	}
	return say.Count(a.Len(), "question")
}

func sayWhoGetsWhat(m *say.Message, a *class.Assignment) {
	order := "only shuffled"
	if a.InOrder {
		order = "in the same order"
	}
	switch {
	case a.Lab:
		m.Aside("It is worth %d points, one for each group of tests. Each student gets tests of their own, and "+
			"the best of %d tries counts. To see it as they do: %v",
			diagnosis.Groups, diagnosis.MaxTries, say.Typed("homework open %s", a.Name))
	case !a.HasShared():
		m.Aside("Each student gets different rows, of the same kinds and difficulty.")
	case a.Dealt != 0:
		m.Aside("Each student gets rows of their own for %s. The rest are the same for everyone, %s.",
			say.Count(a.Dealt.Len(), "question"), order)
	default:
		m.Aside("With a set, every student gets the same questions, %s, so they can compare answers.", order)
	}
}

// sayMarksWait warns staff if students' extra time will hold everyone's marks back.
func sayMarksWait(m *say.Message, k class.Class, a *class.Assignment, now time.Time) {
	if a.WaitsForExtensions() && a.Extended(now) > 0 {
		m.Say("Because of extra time, everyone's marks for %s wait until %s. "+
			"Once it is due, %v gives them out sooner.",
			a.Name, say.Stamp(a.Ends(), k.Location()), say.Typed("homework release"))
	}
}

// announce is called after homework's schedule has changed. If the homework has opened, it posts the
// notice in the class's channel, and adds a warning to the reply if that fails.
func (f *Feature) announce(
	ctx context.Context,
	k class.Class,
	reply *say.Message,
	a *class.Assignment,
	notice say.Message,
) {
	f.sweeper.Wake(time.Now())
	if a.PendingNotice == class.Opening || f.tellClass(ctx, k, reply, notice) {
		return
	}
	reply.Add(" Students can use %v all the same.", say.Typed("homework open"))
	reply.Offer(postVerb.Button("Post it here", about(a)...))
}

// tellClass posts a notice in the class's channel. If that fails, it adds a warning to the reply and reports false.
func (f *Feature) tellClass(ctx context.Context, k class.Class, reply *say.Message, notice say.Message) bool {
	_, err := f.env.Publish(ctx, k.Room, "", notice)
	if err == nil {
		return true
	}
	f.env.Log.InfoContext(ctx, "a class's channel could not be told", "error", err)
	reply.Say("I couldn't post that in the class's channel.")
	if blocked, ok := errors.AsType[*chat.CannotPostError](err); ok {
		reply.Add(" %s", blocked.Fix)
	}
	reply.Add(" If that channel is gone, use %v in another.", say.Typed("class move"))
	return false
}

// postHomework sends the homework's notice as a public reply, which works even where the bot may not post.
func postHomework(ctx context.Context, c command.Call, k class.Class) (say.Reply, error) {
	a, err := findHomework(ctx, c, k, pendingAt(c.Now))
	if err != nil {
		return say.Reply{}, err
	}
	if !a.Opened(c.Now) {
		return say.Reply{}, notOpenYet(k, a)
	}
	return say.Reply{Message: homeworkNotice(k, a, c.Now), Audience: chat.Public}, nil
}
