package teaching

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// A preference picks the assignments that a command without a name may mean. It is given outlines.
type preference func(*class.Assignment) bool

// findAssignment is like findAnyAssignment, but refuses a quiz that is still running.
func findAssignment(
	ctx context.Context,
	c command.Call,
	k class.Class,
	preferences ...preference,
) (*class.Assignment, error) {
	a, err := findAnyAssignment(ctx, c, k, preferences...)
	if err != nil {
		return nil, err
	}
	return a, checkReadable(c, a)
}

// findColumn is like findAssignment, but takes a make-up for its quiz, whose mark it is part of.
func findColumn(ctx context.Context, c command.Call, k class.Class) (*class.Assignment, error) {
	a, err := findAnyAssignment(ctx, c, k)
	if err == nil {
		a, err = columnOf(ctx, c, a)
	}
	if err != nil {
		return nil, err
	}
	return a, checkReadable(c, a)
}

// columnOf returns the quiz of a make-up, and any other assignment as it is.
func columnOf(ctx context.Context, c command.Call, a *class.Assignment) (*class.Assignment, error) {
	if !a.IsMakeUp() {
		return a, nil
	}
	return c.DB.Assignment(ctx, a.MakesUp)
}

func checkReadable(c command.Call, a *class.Assignment) error {
	if a.Running() {
		return say.Refuse("%s is a live quiz that hasn't ended yet.", a.Name)
	}
	return checkQuestionNumber(c, a)
}

func checkQuestionNumber(c command.Call, a *class.Assignment) error {
	if course.Question.Or(c.Args, 1) > a.Len() {
		return say.Refuse("%s has %s, so there is no question %d.",
			a.Name, say.Count(a.Len(), "question"), course.Question.Get(c.Args))
	}
	return nil
}

// findAnyAssignment returns the assignment that the call names. Without a name, it narrows the class's
// assignments by the first preference that matches any. If more than one is left, it asks which.
func findAnyAssignment(
	ctx context.Context,
	c command.Call,
	k class.Class,
	preferences ...preference,
) (*class.Assignment, error) {
	var found id.Assignment
	var err error
	if course.Assignment.In(c.Args) {
		found, err = namedAssignment(ctx, c, k)
	} else {
		found, err = preferredAssignment(ctx, c, k, preferences)
	}
	if err != nil {
		return nil, err
	}
	a, err := c.DB.Assignment(ctx, found)
	if errors.Is(err, store.ErrNotFound) {
		return nil, deletedAssignment(k)
	}
	return a, err
}

// namedAssignment finds the assignment whose id or name the call gives.
func namedAssignment(ctx context.Context, c command.Call, k class.Class) (id.Assignment, error) {
	name := course.Assignment.Get(c.Args)
	headings, err := course.AssignmentHeadings(ctx, c, k)
	if err != nil {
		return "", err
	}
	for _, h := range headings {
		if string(h.ID) == name || id.SameName(h.Name, name) {
			return h.ID, nil
		}
	}
	all, err := course.Outlines(ctx, c, k) // which are slower, but have a student's own make-ups
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(all, func(a *class.Assignment) bool {
		return string(a.ID) == name || id.SameName(a.Name, name)
	})
	switch {
	case i >= 0:
		return all[i].ID, nil
	case c.Request.Origin != chat.Typed:
		return "", deletedAssignment(k)
	case len(all) == 0:
		return "", noHomework(k)
	}
	r := say.Refuse("%s has no assignment %s.", k.Name, say.Quote(name))
	return "", course.Assignment.Blame(r.Offering(listButton(k)))
}

func preferredAssignment(
	ctx context.Context,
	c command.Call,
	k class.Class,
	wanted []preference,
) (id.Assignment, error) {
	found, err := course.Outlines(ctx, c, k)
	if err != nil {
		return "", err
	}
	isColumn := func(a *class.Assignment) bool { return !a.IsMakeUp() }
	for _, fits := range append(slices.Clip(wanted), isColumn) {
		if slices.ContainsFunc(found, fits) {
			found = slices.DeleteFunc(found, func(a *class.Assignment) bool { return !fits(a) })
			break
		}
	}
	switch len(found) {
	case 0:
		return "", noHomework(k)
	case 1:
		return found[0].ID, nil
	}
	var alternatives []command.Alternative
	for _, a := range slices.Backward(found) {
		alternatives = append(alternatives, command.Alternative{Name: a.Name, Value: string(a.ID)})
	}
	return "", c.AskWhich(ctx, "Which one:", course.Assignment, alternatives)
}

func noHomework(k class.Class) error { return say.Refuse("%s has no homework yet.", k.Name) }

func deletedAssignment(k class.Class) error {
	return say.Refuse("That assignment has been deleted.").Offering(listButton(k))
}

func isHomework(a *class.Assignment) bool { return a.IsHomework() }

// pendingAt prefers homework whose marks are not out.
func pendingAt(now time.Time) preference {
	return func(a *class.Assignment) bool { return a.IsHomework() && !a.Ended(now) }
}

// findHomework is like findAssignment, but refuses a graded quiz, which has no deadline.
func findHomework(ctx context.Context, c command.Call, k class.Class, wanted preference) (*class.Assignment, error) {
	a, err := findAssignment(ctx, c, k, wanted, isHomework)
	if err == nil && !a.IsHomework() {
		err = noDeadline(a)
	}
	return a, err
}

func listHomework(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	student, err := c.DB.Student(ctx, k.ID, c.User)
	if err != nil {
		return r, err
	}
	assignments, err := course.Outlines(ctx, c, k)
	if err != nil {
		return r, err
	}
	if len(assignments) == 0 {
		return say.Private("%s has no homework yet.", k.Name), nil
	}
	zone := k.Location()
	var lines []string
	var buttons []chat.Button
	for _, a := range slices.Backward(assignments) {
		state := "closed"
		switch {
		case a.Running():
			lines = append(lines, a.Name+": a live quiz, running now")
			continue
		case !a.Opened(c.Now):
			state = "opens " + say.Stamp(a.Opens, zone) + ", due " + say.Stamp(a.Due, zone)
		case a.OpenFor(student, c.Now):
			paper, _, err := course.PaperOf(ctx, c, a, student)
			if err != nil {
				return r, err
			}
			state = "due " + say.Stamp(a.DueFor(student), zone)
			if !paper.HandedIn.IsZero() {
				state = "handed in; " + state
			}
		case a.IsMakeUp() && k.IsStaff(c.User):
			state = "a make-up for " + say.Count(len(a.Extensions), "student")
		case a.MarksVisibleTo(student, c.Now):
			state = "closed, marks are out"
		}
		if running := a.Extended(c.Now); k.IsStaff(c.User) && running > 0 {
			noun := "extension"
			if a.IsMakeUp() {
				noun = "open sitting"
			}
			state += fmt.Sprintf("; %s, ending by %s", say.Count(running, noun), say.Stamp(a.Ends(), zone))
		}
		lines = append(lines, fmt.Sprintf("%s: %s, %s", a.Name, workIn(a), state))
		buttons = append(buttons, openButton("Open "+a.Name, a))
	}
	r.Say("%v, newest first", say.Bold("Assignments of %s", k.Name))
	r.List("assignments.txt", lines)
	r.Choose("Open an assignment", buttons...)
	err = remindToJoin(ctx, c, &r.Message, k, student)
	return r, err
}

// ListAssignments autocompletes a class's assignments, newest first.
func ListAssignments(ctx context.Context, c command.Call, typed string) ([]chat.Suggestion, error) {
	k, err := course.Members.Check(ctx, c)
	if err != nil {
		return nil, err
	}
	assignments, err := course.AssignmentHeadings(ctx, c, k)
	slices.Reverse(assignments)
	return command.Named(assignments, typed, func(h class.AssignmentHeading) string { return h.Name }), err
}
