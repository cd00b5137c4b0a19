package teaching

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/input/setfile"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

// The values of correctOption that are not keys.
const (
	grantToAll = "all"
	undoGrant  = "clear"
)

// maxRegradeButtons keeps one reply's offers well within the drafts that a person may have.
const maxRegradeButtons = 5

var (
	correctOption     = grammar.Text("correct", "Letters, a number, or all")
	pointsOption      = grammar.Word[string]("points", "Its new worth")
	explanationOption = grammar.Text("explanation", "Shown with the answer").Free()
)

// regradeButton keeps its arguments out of the button, since they may hold a key.
func regradeButton(
	ctx context.Context, c command.Call, label string, a *class.Assignment, args ...grammar.Arg,
) (chat.Button, error) {
	return c.SecretButton(ctx, label, course.Regrade, a.Class, about(a, args...)...)
}

// A regrading is a change to how an assignment is marked, with what it would do.
type regrading struct {
	class.Effect
	assignment *class.Assignment
	changes    []class.Regrade
	edits      []edit // one for each change
}

// An edit is a change to one question, in words.
type edit struct {
	before, after class.Regrade
	from, to      string // the keys, as they would be typed
}

func (e edit) String() string {
	keyNames := map[string]string{grantToAll: "right for everyone", undoGrant: "the bot's own key"}
	was, is := e.before.Question, e.after.Question
	var parts []string
	if e.from != e.to {
		parts = append(
			parts,
			fmt.Sprintf("from %s to %s", cmp.Or(keyNames[e.from], e.from), cmp.Or(keyNames[e.to], e.to)),
		)
	}
	if was.Worth() != is.Worth() {
		parts = append(parts, fmt.Sprintf("from %g to %s", was.Worth(), wording.Points(is.Worth())))
	}
	if is.Explanation == "" && was.Explanation != "" {
		parts = append(parts, "without its explanation")
	} else if is.Explanation != was.Explanation {
		parts = append(parts, "with a new explanation")
	}
	return strings.Join(parts, ", ")
}

func (g regrading) String() string {
	if len(g.edits) == 1 {
		return fmt.Sprintf("question %d of %s %s", g.changes[0].Index+1, g.assignment.Name, g.edits[0])
	}
	return fmt.Sprintf("%d questions of %s", len(g.edits), g.assignment.Name)
}

func (g regrading) lines() (lines []string) {
	for _, e := range g.edits {
		lines = append(lines, fmt.Sprintf("Q%d %s", e.after.Index+1, e))
	}
	return lines
}

func (f *Feature) regrade(ctx context.Context, c command.Call, k class.Class) (r say.Reply, _ error) {
	g, err := planRegrade(ctx, c, k)
	if err != nil {
		return r, err
	}
	if !command.Confirmed.Get(c.Args) {
		return askToRegrade(ctx, c, g)
	}
	what := g.String()
	if len(g.edits) > 1 {
		what += " (" + strings.Join(g.lines(), "; ") + ")"
	}
	event := course.NewEvent(c, "regraded %s: %d gained and %d lost", what, g.Gain, g.Lose)
	a, err := c.DB.Regrade(ctx, g.assignment.ID, g.changes, event)
	if err != nil {
		return r, err
	}
	r.InPlace = true
	r.Say("%v %s. %s gained, and %s lost.",
		say.Bold("Regraded"), g, say.Count(g.Gain, "student"), say.Thousands(g.Lose))
	newFullMark := !a.Running() && a.Points() != g.assignment.Points()
	if newFullMark {
		r.Say("The full mark is now %g.", a.Points())
		sayAboveMaximum(&r.Message, a)
	}
	if e := g.edits[0]; !course.Set.In(c.Args) {
		if e.after.Question.IsOwn() && !e.after.Granted {
			r.Aside("The set that it came from is not changed by this.")
		}
		offerUndo(ctx, c, &r.Message, a, e)
	}
	marksChanged := g.Gain+g.Lose > 0 || newFullMark
	if !a.IsMakeUp() && a.MarksVisibleToClass(c.Now) && marksChanged {
		var notice say.Message
		notice.Say("%v a question was regraded, so some marks have changed.", say.Bold("%s for %s:", a.Name, k.Name))
		notice.Offer(say.Primary(openButton("My mark", a)))
		f.tellClass(ctx, k, &r.Message, notice)
	}
	return r, nil
}

// offerUndo offers to reverse an edit, if one command can.
func offerUndo(ctx context.Context, c command.Call, m *say.Message, a *class.Assignment, e edit) {
	was, is := e.before.Question, e.after.Question
	lostKey := e.before.Granted && !was.SameKey(is)
	firstExplanation := was.Explanation == "" && is.Explanation != "" && was.SameKey(is)
	if lostKey || firstExplanation {
		return
	}
	// The regrade is done, so a failure here must not hide that.
	if back, err := regradeButton(ctx, c, "Regrade it back", a, regradeArgs(e.before, e.from)...); err == nil {
		m.Offer(back)
	}
}

// regradeArgs returns the arguments that bring r about.
func regradeArgs(r class.Regrade, key string) []grammar.Arg {
	args := []grammar.Arg{
		course.Question.Is(r.Index + 1), correctOption.Is(key), pointsOption.Is(fmt.Sprint(r.Question.Worth())),
	}
	if r.Question.IsOwn() && r.Question.Explanation != "" {
		args = append(args, explanationOption.Is(r.Question.Explanation))
	}
	return args
}

func askToRegrade(ctx context.Context, c command.Call, g regrading) (r say.Reply, _ error) {
	r.Say("%v %s?", say.Bold("Regrade"), g)
	if len(g.edits) == 1 {
		sayNewKey(&r.Message, g.edits[0])
	} else {
		r.MediumList("changes.txt", g.lines())
	}
	r.Say("%s would gain, and %s would lose.", say.Count(g.Gain, "student"), say.Thousands(g.Lose))
	if g.Overridden > 0 {
		r.Add(" That leaves out %s set by hand, which would stay.", say.Count(g.Overridden, "mark"))
	}
	isVoided := func(change class.Regrade) bool { return g.assignment.Voided.Has(change.Index) }
	if i := slices.IndexFunc(g.changes, isVoided); i >= 0 {
		number := g.changes[i].Index + 1
		r.Say("Question %d is voided, so it changes no mark until you use %v.",
			number, say.Typed("class void question:%d undo:yes name:%s", number, g.assignment.Name))
	}
	r.Aside("Nothing has changed yet.")
	args := regradeArgs(g.changes[0], g.edits[0].to)
	if course.Set.In(c.Args) {
		args = []grammar.Arg{course.Set.Is(course.Set.Get(c.Args))}
	}
	confirm, err := regradeButton(ctx, c, "Regrade", g.assignment, append(args, command.Confirmed.Is(true))...)
	r.Offer(confirm)
	return r, err
}

// sayNewKey shows a teacher's own question and its new key as they were written, as far as there is room.
func sayNewKey(m *say.Message, e edit) {
	const lastLines = 400
	q := e.after.Question
	if !q.IsOwn() {
		return
	}
	sayWritten := func(label, text string) {
		var part say.Message
		part.Say("%s: ", label)
		part.Written(text)
		if m.Fits(part.Size() + lastLines) {
			m.Append(part)
		}
	}
	sayWritten("It is", q.Prompt)
	for i, choice := range q.Choices {
		rekeyed := e.from != e.to && !e.after.Granted
		if choice.Right && q.Kind == quiz.OwnChoice && rekeyed {
			sayWritten("New key "+wording.Letter(i), choice.Text)
		}
	}
	if q.Explanation != "" && q.Explanation != e.before.Question.Explanation {
		sayWritten("New explanation", q.Explanation)
	}
}

func planRegrade(ctx context.Context, c command.Call, k class.Class) (g regrading, _ error) {
	a, err := findAnyAssignment(ctx, c, k)
	if err != nil {
		return g, err
	}
	live, err := course.WithQuestions(ctx, c, a)
	if err != nil {
		return g, err
	}
	g.assignment = a
	if course.Set.In(c.Args) {
		g.changes, err = regradesFromSet(ctx, c, a)
	} else {
		g.changes, err = typedRegrade(c, a)
	}
	if err != nil {
		return g, err
	}
	for _, after := range g.changes {
		e, err := describeEdit(ctx, c, a.Grading(after.Index), after)
		if err != nil {
			return g, err
		}
		if e.String() == "" {
			return g, say.Refuse("Question %d of %s is marked that way already.", after.Index+1, a.Name)
		}
		g.edits = append(g.edits, e)
	}
	if live != nil {
		g.Effect, err = effectSoFar(ctx, c, g, live)
	} else {
		g.Effect, err = effectOnPapers(ctx, c, k, g)
	}
	return g, err
}

func regradesFromSet(ctx context.Context, c command.Call, a *class.Assignment) ([]class.Regrade, error) {
	if course.Question.In(c.Args) || hasRevision(c) {
		return nil, c.Misuse("Give either a set, or a question and what to change in it, not both.")
	}
	set, err := course.FindSet(ctx, c, course.Set.Get(c.Args))
	if err != nil {
		return nil, err
	}
	regrades, err := course.Corrections(ctx, c, a, set.Index())
	if err == nil && len(regrades) == 0 {
		err = say.Refuse("%s has nothing to take from %s. I compare questions that have the same words and choices.",
			a.Name, set.Name)
	}
	return regrades, err
}

func hasRevision(c command.Call) bool {
	return correctOption.In(c.Args) || pointsOption.In(c.Args) || explanationOption.In(c.Args)
}

func typedRegrade(c command.Call, a *class.Assignment) ([]class.Regrade, error) {
	if !course.Question.In(c.Args) {
		return nil, course.Question.Blame(c.Misuse("Give the question's number, or a set to copy from."))
	}
	if !hasRevision(c) {
		return nil, correctOption.Blame(c.Misuse("Give a new key, points or an explanation."))
	}
	if err := checkQuestionNumber(c, a); err != nil {
		return nil, err
	}
	r := a.Grading(course.Question.Get(c.Args) - 1)
	revision := setfile.Draft{Points: pointsOption.Get(c.Args), Explanation: explanationOption.Get(c.Args)}
	if key := correctOption.Get(c.Args); key != "" {
		r.Granted = strings.EqualFold(key, grantToAll)
		if !r.Granted && !strings.EqualFold(key, undoGrant) {
			revision.Correct = key
		}
	}
	if !r.Question.IsOwn() && revision.Correct+revision.Explanation != "" {
		return nil, correctOption.Blame(
			say.Refuse("I worked out the key of question %d myself, so it can't be changed. "+
				"To give everyone its points, use %v.", r.Index+1, correctOption.Is(grantToAll).Span()),
		)
	}
	revised, err := revision.Revise(r.Question)
	if err != nil {
		mistake, _ := errors.AsType[setfile.PartError](err)
		blamed := map[setfile.Part]grammar.Option[string]{
			setfile.Points:      pointsOption,
			setfile.Explanation: explanationOption,
		}
		option, found := blamed[mistake.Part]
		if !found {
			option = correctOption
		}
		return nil, option.Blame(say.Refuse("%s Nothing was changed.", err))
	}
	r.Question = revised
	return []class.Regrade{r}, nil
}

func describeEdit(ctx context.Context, c command.Call, before, after class.Regrade) (edit, error) {
	if before.Granted && after.Granted && !before.Question.SameKey(after.Question) {
		before.Granted, after.Granted = false, false // which would hide the change of key
	}
	from, err := typedKey(ctx, c, before)
	if err != nil {
		return edit{}, err
	}
	to, err := typedKey(ctx, c, after)
	return edit{before, after, from, to}, err
}

// typedKey returns the value of correctOption that marks a question as r does.
func typedKey(ctx context.Context, c command.Call, r class.Regrade) (string, error) {
	switch {
	case r.Granted:
		return grantToAll, nil
	case !r.Question.IsOwn():
		return undoGrant, nil
	}
	key, err := gate.RequireKey(ctx, c, r.Index+1, embargo.Written(r.Question))
	return setfile.TypedKey(key), err
}

// effectOnPapers returns what a regrading would do to the marks that count.
func effectOnPapers(ctx context.Context, c command.Call, k class.Class, g regrading) (e class.Effect, _ error) {
	students, err := listStudents(ctx, c, k)
	if err != nil {
		return e, err
	}
	column, err := columnOf(ctx, c, g.assignment)
	if err != nil {
		return e, err
	}
	sittings, err := course.AllSittings(ctx, c, column)
	if err != nil {
		return e, err
	}
	place := slices.IndexFunc(sittings, func(s class.Sitting) bool { return s.ID == g.assignment.ID })
	if place < 0 {
		return e, deletedAssignment(k)
	}
	right, err := c.DB.RightAfter(ctx, g.assignment.ID, g.changes)
	return sittings.Effect(place, g.changes, students, right), err
}

// effectSoFar is [effectOnPapers] for a quiz that is running, and so has no papers yet. Grading counts only
// closed questions, so this tells nothing of answers that can still be changed.
func effectSoFar(ctx context.Context, c command.Call, g regrading, live *quiz.Live) (class.Effect, error) {
	answers, err := c.DB.Answers(ctx, live.ID)
	sitting := class.Sitting{Assignment: new(*g.assignment), Work: map[id.User]class.Work{}}
	var students []class.Student
	right := map[id.User]class.Mask{}
	for _, s := range sitting.Grade(live, answers) {
		students = append(students, class.Student{User: s.User})
		sitting.Work[s.User] = s.Paper.Work
		right[s.User] = class.RightAfter(g.changes, s.Paper.Answers)
	}
	return class.Sittings{sitting}.Effect(0, g.changes, students, right), err
}
