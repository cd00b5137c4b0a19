package teaching

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/input/dates"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

func (f *Feature) extendHomework(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	var s class.Student
	if studentOption.In(c.Args) {
		s, err = findStudent(ctx, c, k)
		if err != nil {
			return r, err
		}
	}
	a, err := findAnyAssignment(ctx, c, k, pendingAt(c.Now), isHomework)
	if err != nil {
		return r, err
	}
	until, err := readDue(c, k, a)
	drawsFromSet := course.Pick.In(c.Args) || makeUpCount.In(c.Args)
	switch {
	case err != nil:
		return r, err
	case !course.Set.In(c.Args) && drawsFromSet:
		return r, c.Misuse("%v and %v choose from a make-up's set. Add %v, or leave them out.",
			course.Pick.Span(), makeUpCount.Span(), course.Set.Span())
	case !a.IsHomework():
		return f.extendQuiz(ctx, c, k, a, s, until)
	case course.Set.In(c.Args):
		return r, course.Set.Blame(say.Refuse("%v is for the make-up of a graded quiz. %s keeps its questions, "+
			"so leave it out.", course.Set.Span(), a.Name))
	case studentOption.In(c.Args):
		return f.extendForStudent(ctx, c, k, a, s, until)
	}
	return f.moveDeadline(ctx, c, k, a, until)
}

func (f *Feature) moveDeadline(
	ctx context.Context,
	c command.Call,
	k class.Class,
	a *class.Assignment,
	until time.Time,
) (r say.Reply, err error) {
	zone := k.Location()
	earlier := until.Before(a.Due)
	switch {
	case until.Equal(a.Due):
		return r, say.Refuse("%s is already due on %s.", a.Name, say.Stamp(a.Due, zone))
	case command.Confirmed.Get(c.Args):
	case earlier && a.Opened(c.Now):
		warning := say.Refuse("%s is due on %s. "+
			"Moving that to %s leaves students less time, and the channel will be told.",
			a.Name, say.Stamp(a.Due, zone), say.Stamp(until, zone))
		return r, c.Ask(ctx, warning, command.Confirmation("Make it earlier", about(a, dueArg(until))...))
	case a.MarksVisibleToClass(c.Now):
		return r, askToReopen(ctx, c, a, until, hidesMarks(k, a, until))
	}
	event := course.NewEvent(c, "moved the deadline of %s to %s", a.Name, say.Stamp(until, zone))
	overtaken, err := overtakenStudents(ctx, c, k, a, until)
	if err != nil {
		return r, err
	}
	handedIn, err := c.DB.CountHandedIn(ctx, a.ID)
	if err != nil {
		return r, err
	}
	a, err = c.DB.MoveDeadline(ctx, a.ID, until, event)
	if err != nil {
		return r, err
	}
	r.Say("%s is now due on %s for everyone.", a.Name, say.Stamp(until, zone))
	if earlier && len(a.Extensions) > 0 {
		r.Add(" That leaves %s as they were.", say.Count(len(a.Extensions), "extension"))
	}
	if len(a.Accommodated) > 0 {
		r.Add(" Extra time counts from the new deadline.")
	}
	if handedIn > 0 && !earlier {
		r.Say("It stays final for the %s who handed it in. To reopen it for one, add %v.",
			say.Count(handedIn, "student"), studentOption.Span())
	}
	if len(overtaken) > 0 {
		r.Say("%v that passes %s, which no longer gives more time than the class has:",
			say.Bold("Note:"), say.Count(len(overtaken), "extension"))
		r.ShortList("extensions.txt", overtaken)
	}
	notice := homeworkNotice(k, a, c.Now)
	if earlier {
		notice.Say("%v", say.Bold("That is earlier than before."))
	}
	f.announce(ctx, k, &r.Message, a, notice)
	return r, nil
}

// overtakenStudents names those whose running extensions end by the class's new deadline.
func overtakenStudents(
	ctx context.Context, c command.Call, k class.Class, a *class.Assignment, due time.Time,
) (names []string, _ error) {
	if len(a.Extensions) == 0 {
		return nil, nil
	}
	students, err := c.DB.Students(ctx, k.ID)
	for _, s := range students {
		if a.OpenFor(s, c.Now) && a.Overtakes(due, s) {
			names = append(names, studentText(c, s))
		}
	}
	return names, err
}

func (f *Feature) extendForStudent(
	ctx context.Context,
	c command.Call,
	k class.Class,
	a *class.Assignment,
	s class.Student,
	until time.Time,
) (r say.Reply, err error) {
	zone, before := k.Location(), a.DueFor(s)
	paper, hasPaper, err := course.PaperOf(ctx, c, a, s)
	handedIn := !paper.HandedIn.IsZero()
	switch {
	case err != nil:
		return r, err
	case until.Before(a.Due) || until.Equal(before) && !handedIn:
		return r, say.Refuse("%s already has until %s for %s, and nobody's deadline is before the class's.",
			studentText(c, s), say.Stamp(before, zone), a.Name)
	case command.Confirmed.Get(c.Args):
	case a.Lab && !handedIn: // it has no solutions to have seen
	case handedIn && !a.MarksVisibleTo(s, c.Now):
		solved := say.Refuse("%s has handed %s in, and so has had the solver since. They would get the same questions.",
			studentText(c, s), a.Name)
		return r, askToReopen(ctx, c, a, until, solved, studentArg(s))
	case !a.MarksVisibleTo(s, c.Now):
	case a.WaitsForExtensions():
		return r, askToReopen(ctx, c, a, until, hidesMarks(k, a, until), studentArg(s))
	case hasPaper || s.Former != "" || a.HasShared():
		seen := say.Refuse("%s may have seen the solutions of %s, and would get the same questions.",
			studentText(c, s), a.Name)
		return r, askToReopen(ctx, c, a, until, seen, studentArg(s))
	}
	a.Extend(s, until)
	if a.DueFor(s).After(until) && !handedIn {
		return r, say.Refuse("With their extra time, %s already has until %s for %s.",
			studentText(c, s), say.Stamp(a.DueFor(s), zone), a.Name)
	}
	r.Say("%s has until %s for %s. They see that when they open it, and no other student is told.",
		studentText(c, s), say.Stamp(a.DueFor(s), zone), a.Name)
	if a.WaitsForExtensions() {
		r.Add(" Marks and solutions wait for the last extension, or for %v.", say.Typed("homework release"))
	} else {
		r.Add(" Nobody else's marks wait for it.")
	}
	if handedIn {
		r.Say("They had handed it in, and can now change their answers again.")
	}
	if before.After(a.Due) && !before.Equal(a.DueFor(s)) {
		r.Say("This replaces their extension to %s.", say.Stamp(before, zone))
	}
	event := eventAbout(c, s, "extended %s for %s to %s", a.Name, studentText(c, s), say.Stamp(until, zone))
	if !a.Opened(c.Now) {
		event.Assignment = a.ID
	}
	_, err = c.DB.Extend(ctx, a.ID, s, until, event)
	f.sweeper.Wake(c.Now) // a shorter extension brings the marks forward
	return r, err
}

func hidesMarks(k class.Class, a *class.Assignment, until time.Time) *say.Refusal {
	if a.Lab {
		return say.Refuse("Reopening %s hides everyone's marks until %s.", a.Name, say.Stamp(until, k.Location()))
	}
	return say.Refuse("The solutions of %s are out, so anyone who opened it may have seen their keys. "+
		"Reopening it also hides everyone's marks until %s.", a.Name, say.Stamp(until, k.Location()))
}

func askToReopen(
	ctx context.Context,
	c command.Call,
	a *class.Assignment,
	until time.Time,
	warning *say.Refusal,
	ids ...grammar.Arg,
) error {
	warning.Add(" To set a mark instead: %v", say.Typed("class override"))
	return c.Ask(ctx, warning, command.Confirmation("Reopen it anyway", about(a, append(ids, dueArg(until))...)...))
}

// dueArg fixes a deadline for a button, where "tomorrow" could come to mean another day.
func dueArg(t time.Time) grammar.Arg { return course.Due.Is(t.UTC().Format(time.RFC3339)) }

func (f *Feature) closeHomework(ctx context.Context, c command.Call, k class.Class) (say.Reply, error) {
	// Closing gives the solutions out, so with several to choose from it never guesses.
	a, err := findAssignment(ctx, c, k, isHomework)
	if err != nil {
		return say.Reply{}, err
	}
	switch {
	case !a.IsHomework():
		return endMakeUps(ctx, c, a)
	case !a.Opened(c.Now):
		return say.Reply{}, notOpenYet(k, a)
	case a.Ended(c.Now):
		return say.Reply{}, say.Refuse("%s has already closed. To reopen it: %v",
			a.Name, say.Typed("homework extend name:%s due:1d", a.Name))
	}
	told := a.MarksVisibleToClass(c.Now) && a.PendingNotice == ""
	event, extensionsToo := course.NewEvent(c, "closed %s", a.Name), command.Confirmed.Get(c.Args)
	if extensionsToo {
		event.What += " and ended its extensions"
	}
	a, err = c.DB.UpdateAssignment(ctx, a.ID, class.Student{}, event, func(a *class.Assignment) {
		a.Close(c.Now, extensionsToo)
	})
	if err != nil {
		return say.Reply{}, err
	}
	r := say.Private("%s is closed, and students can see their marks%s.", a.Name, andSolutions(a))
	r.Offer(exportButton("Export the marks", a.Class))
	if running := a.Extended(c.Now); running > 0 {
		// Solutions cannot be taken back once they are out, so this takes a second step.
		r = say.Private("%s is closed, except for %s.", a.Name, say.Count(running, "extension"))
		buttons := []chat.Button{closeVerb.Button("End the extensions too", about(a, command.Confirmed.Is(true))...)}
		if a.MarksVisibleToClass(c.Now) {
			r.Add(" Everyone else can see their marks%s.", andSolutions(a))
		} else {
			r.Add(" Marks and solutions stay hidden until %s.", say.Stamp(a.Ends(), k.Location()))
			buttons = append(buttons, releaseVerb.Button("Release them now", about(a)...))
		}
		r.Offer(buttons...)
	}
	if !told {
		f.announce(ctx, k, &r.Message, a, homeworkNotice(k, a, c.Now))
	}
	return r, nil
}

func deleteHomework(ctx context.Context, c command.Call, k class.Class) (say.Reply, error) {
	a, err := findAssignment(ctx, c, k)
	if err != nil {
		return say.Reply{}, err
	}
	if !command.Confirmed.Get(c.Args) {
		warning := say.Refuse("This erases %s from %s, with every answer and mark for it. It can't be undone.",
			a.Name, k.Name)
		if a.Live {
			warning.Add(" Any make-ups of it go too.")
		}
		return say.Reply{}, c.Ask(ctx, warning, command.Confirmation("Delete "+a.Name, about(a)...))
	}
	r := say.Private("Deleted %s.", a.Name)
	r.InPlace = true
	return r, c.DB.DeleteAssignment(ctx, a, course.NewEvent(c, "deleted %s", a.Name))
}

const maxExtra = 90 * 24 * time.Hour

func (f *Feature) accommodate(ctx context.Context, c command.Call, k class.Class) (r say.Reply, _ error) {
	extra, err := readExtra(c)
	if err != nil {
		return r, err
	}
	s, err := findStudent(ctx, c, k)
	if err != nil {
		return r, err
	}
	name, off := studentText(c, s), extra == class.Period{}
	event := eventAbout(c, s, "gave %s %s more for all homework", name, wording.Period(extra))
	if off {
		event = eventAbout(c, s, "ended the extra time of %s", name)
	}
	changed, err := c.DB.Accommodate(ctx, k.ID, s, extra, event)
	if err != nil {
		return r, err
	}
	f.sweeper.Wake(c.Now) // less time brings the marks forward

	if off {
		r.Say("%s has no extra time any more. Extensions for single assignments stand.", name)
	} else {
		r.Say("%s has %s more for every homework that is open or still to come. Only they and the staff see that.",
			name, wording.Period(extra))
	}
	var lines []string
	for _, a := range changed {
		lines = append(lines, fmt.Sprintf("%s: due %s for them", a.Name, say.Stamp(a.DueFor(s), k.Location())))
	}
	r.MediumList("deadlines.txt", lines)
	if i := slices.IndexFunc(changed, (*class.Assignment).WaitsForExtensions); i >= 0 && !off {
		sayMarksWait(&r.Message, k, changed[i], c.Now)
	}
	return r, nil
}

// readExtra returns the zero period for "off".
func readExtra(c command.Call) (class.Period, error) {
	text := numbers.Digits(say.Clip(extraOption.Get(c.Args), 100))
	if strings.EqualFold(text, "off") {
		return class.Period{}, nil
	}
	extra, err := dates.ReadPeriod(text)
	switch {
	case err != nil:
		return extra, extraOption.Blame(say.Refuse("%s To end it, write off.", err))
	case time.Duration(min(extra.Days, 1000))*24*time.Hour+extra.Elapsed > maxExtra:
		return extra, extraOption.Blame(say.Refuse("Extra time is limited to 90 days. For longer, use %v.",
			say.Typed("homework extend")))
	}
	return extra, nil
}

// sayExtraTime is for the student and the staff alone.
func sayExtraTime(ctx context.Context, c command.Call, m *say.Message, k class.Class, s class.Student) error {
	all, err := c.DB.Accommodations(ctx, k.ID)
	if extra := all.Of(s); extra != (class.Period{}) {
		m.Say("Extra time: %s for every homework.", wording.Period(extra))
	}
	return err
}
