package teaching

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

// markLines lists a student's marks, newest first. Only for staff does it show
// those that are not out yet.
func markLines(
	ctx context.Context,
	c command.Call,
	k class.Class,
	s class.Student,
	forStaff bool,
) (lines []string, err error) {
	assignments, err := course.Outlines(ctx, c, k)
	if err != nil {
		return nil, err
	}
	for _, a := range slices.Backward(assignments) {
		if a.IsMakeUp() {
			continue
		}
		sittings, err := course.SittingsOf(ctx, c, k, a, s)
		if err != nil {
			return nil, err
		}
		several := len(sittings) > 1 && !a.Running()
		isOpen := func(sitting class.Sitting) bool { return sitting.OpenFor(s, c.Now) }
		switch {
		case several && !forStaff && slices.ContainsFunc(sittings, isOpen):
			lines = append(lines, a.Name+": the higher of your sittings will count")
		case several:
			lines = append(lines, a.Name+": "+wording.Mark(a, sittings.Mark(s)))
		}
		for _, sitting := range sittings {
			paper, _, err := course.PaperOf(ctx, c, sitting.Assignment, s)
			if err != nil {
				return nil, err
			}
			label := sitting.Name
			mark := sitting.SittingMark(s, paper.Work)
			if several {
				label, mark = "• "+sittingName(sitting.Assignment), sitting.Earned(s, paper.Work)
			}
			lines = append(lines, label+": "+standing(c, k, attempt{sitting.Assignment, s, paper}, mark, forStaff))
		}
	}
	if len(lines) == 0 {
		lines = []string{"There are no assignments yet."}
	}
	return lines, nil
}

// sittingName names one of several sittings.
func sittingName(a *class.Assignment) string {
	if a.Live {
		return "live"
	}
	return a.Name
}

// standing words a mark, or for a student whose mark is not out, how far their work has got.
func standing(c command.Call, k class.Class, s attempt, mark class.Mark, forStaff bool) string {
	open, due := s.OpenFor(s.student, c.Now), say.Stamp(s.DueFor(s.student), k.Location())
	handedIn := !s.paper.HandedIn.IsZero()
	switch {
	case s.Running():
		return "running now"
	case open && forStaff && handedIn:
		return wording.Mark(s.Assignment, mark) + "; handed in"
	case open && forStaff:
		return wording.Mark(s.Assignment, mark) + "; open until " + due
	case open && handedIn:
		return "handed in; marks come after " + due
	case open && s.Lab && s.Voided.Has(0):
		return "doesn't count"
	case open && s.Lab:
		return s.bestTry() + " Due " + due
	case open:
		return fmt.Sprintf("%d of %d answered, due %s", s.paper.Work.Answered.Len(), s.Len(), due)
	case !forStaff && !s.MarksVisibleTo(s.student, c.Now):
		return "closed; marks aren't out yet"
	}
	return wording.Mark(s.Assignment, mark)
}

func ownMarks(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	s, err := c.DB.Student(ctx, k.ID, c.User)
	if err != nil {
		return r, err
	}
	lines, err := markLines(ctx, c, k, s, false)
	if err != nil {
		return r, err
	}
	r.Title("Your marks in %s", k.Name)
	r.List("marks.txt", lines)
	r.Offer(listVerb.Button("Questions and solutions", course.In(k.ID)))
	if k.IsStaff(c.User) {
		r.Offer(exportButton("Export the class's marks", k.ID))
	}
	err = errors.Join(remindToJoin(ctx, c, &r.Message, k, s), sayExtraTime(ctx, c, &r.Message, k, s),
		offerArchivedMarks(ctx, c, &r.Message, k))
	return r, err
}

func showStudent(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	s, err := findStudent(ctx, c, k)
	if err != nil {
		return r, err
	}
	r.Say("%v", say.Bold("%s", studentText(c, s)))
	if s.User == "" {
		r.Add(" hasn't joined.")
	} else {
		r.Add(", account %v", say.Mention(s.User))
	}
	if err := sayExtraTime(ctx, c, &r.Message, k, s); err != nil {
		return r, err
	}
	if !course.Assignment.In(c.Args) {
		lines, err := markLines(ctx, c, k, s, true)
		r.List("marks.txt", lines)
		r.Aside("For their rows and answers, add %v and an assignment.", course.Assignment.Span())
		err = errors.Join(err, sayLatecomers(ctx, c, &r.Message, k, []class.Student{s}))
		return r, err
	}
	a, err := findAssignment(ctx, c, k)
	if err != nil {
		return r, err
	}
	if err := saySittings(ctx, c, &r.Message, k, a, s); err != nil {
		return r, err
	}
	paper, exists, err := course.PaperOf(ctx, c, a, s)
	if !exists {
		return r, err
	}
	if !paper.HandedIn.IsZero() {
		r.Say("Handed in on %s.", say.Stamp(paper.HandedIn, k.Location()))
	}
	var live map[int][]store.Change
	if a.Live {
		live, err = c.DB.GradedChanges(ctx, a.ID, s.User)
		if err != nil {
			return r, err
		}
	}
	err = sayPaper(ctx, c, &r.Message, a, paper)
	sayHistory(&r.Message, a, paper, live, k.Location())
	return r, err
}

// saySittings tells staff a student's mark for the assignment shown. If they have had several sittings, it
// gives the mark of each, and offers the others' answers.
func saySittings(
	ctx context.Context, c command.Call, m *say.Message, k class.Class, shown *class.Assignment, s class.Student,
) error {
	column, err := columnOf(ctx, c, shown)
	if err != nil {
		return err
	}
	sittings, err := course.SittingsOf(ctx, c, k, column, s)
	if err != nil {
		return err
	}
	mark := sittings.Mark(s)
	if !column.Running() {
		m.Say("%s: %s.", column.Name, wording.Mark(column, mark))
	}
	var buttons []chat.Button
	if mark.Waiting && !k.Archived() {
		buttons = append(buttons, admitButton("Admit their work", k, s))
	}
	for _, sitting := range sittings {
		if len(sittings) == 1 || sitting.Running() {
			continue
		}
		name := sittingName(sitting.Assignment)
		m.Say("• %s: %s", name, wording.Mark(sitting.Assignment, sitting.Earned(s, sitting.Work[s.User])))
		if sitting.OpenFor(s, c.Now) {
			m.Add(", not yet due")
		}
		if sitting.ID == shown.ID {
			m.Add(" (shown here)")
		} else {
			buttons = append(buttons, studentVerb.Button("Answers: "+name, about(sitting.Assignment, studentArg(s))...))
		}
	}
	m.Offer(buttons...)
	return nil
}

// sayPaper shows staff a paper, in the assignment's own order.
func sayPaper(ctx context.Context, c command.Call, m *say.Message, a *class.Assignment, p class.Paper) error {
	var lines []string
	for index := range a.Len() {
		q := a.Question(p, index)
		key, held, err := gate.Key(ctx, c, embargo.OnPaper(a, p, index))
		if err != nil {
			return err
		}
		result := string(held)
		if held == "" {
			given, answered := a.Given(p, index)
			result = markedAnswer(key, given, answered)
		}
		line := fmt.Sprintf("Q%d", index+1)
		if number := slices.Index(p.Order, index) + 1; number > 0 {
			line += fmt.Sprintf(" (their %d)", number)
		}
		line += ": " + wording.Summary(q) + " → " + result
		if q.Ruling != 0 {
			line += " (" + rulingNames[q.Ruling] + ")"
		}
		lines = append(lines, line)
	}
	m.MediumList("answers.txt", lines)
	return nil
}

var rulingNames = map[quiz.Ruling]string{quiz.Voided: "voided", quiz.Granted: "given to everyone"}

func markedAnswer(key cleared.Question, given quiz.Choice, answered bool) string {
	q := key.Question()
	if hasNoKey := q.KeyWithdrawn() || q.Lab != nil; hasNoKey && answered {
		return wording.Choice(q, given)
	} else if hasNoKey {
		return "no answer"
	}
	if !answered {
		return "no answer; key " + wording.Key(key, false)
	}
	text := wording.Choice(q, given) + " " + wording.Outcome(given)
	if given.Right {
		return text
	}
	if name := wording.MistakeName(given.Mistake); name != "" {
		text += " (" + name + ")"
	}
	return text + "; key " + wording.Key(key, false)
}
