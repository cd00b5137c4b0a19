package teaching

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/input/answers"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

// An attempt is a student with their paper for one assignment.
type attempt struct {
	*class.Assignment
	student class.Student
	paper   class.Paper
}

// isOpen reports whether the student could change an answer when the call was made.
func (s attempt) isOpen(c command.Call) bool {
	return s.OpenFor(s.student, c.Request.Received) && !s.paper.FinalAt(c.Request.Received)
}

// findAttempt finds the assignment that the sender means, and their paper if they have one. While they have
// a make-up running, its quiz stands for it.
func findAttempt(
	ctx context.Context, c command.Call, k class.Class, first ...preference,
) (s attempt, hasPaper bool, err error) {
	s.student, err = c.DB.Student(ctx, k.ID, c.User)
	if err != nil {
		return s, false, err
	}
	isOpen := func(a *class.Assignment) bool { return a.OpenFor(s.student, c.Request.Received) }
	s.Assignment, err = findAnyAssignment(ctx, c, k, append(first, isOpen, pendingAt(c.Now), isHomework)...)
	if err != nil {
		return s, false, err
	}
	makeUps, err := c.DB.MakeUps(ctx, s.Assignment)
	if running := runningSitting(makeUps, s.student, c.Request.Received); running != nil {
		s.Assignment, err = c.DB.Assignment(ctx, running.ID)
	}
	if err != nil {
		return s, false, err
	}
	if err := checkReadable(c, s.Assignment); err != nil {
		return s, false, err
	}
	s.paper, hasPaper, err = course.PaperOf(ctx, c, s.Assignment, s.student)
	return s, hasPaper, err
}

func openHomework(ctx context.Context, c command.Call, k class.Class) (say.Reply, error) {
	r := say.Reply{InPlace: c.Request.Origin == chat.PrivatePress && course.Question.In(c.Args)}
	s, hasPaper, err := findAttempt(ctx, c, k)
	switch {
	case err != nil:
		return say.Reply{}, err
	case hasPaper:
	case s.OpenFor(s.student, c.Request.Received):
		s.paper, err = dealPaper(ctx, c, k, s)
		if err != nil {
			return say.Reply{}, err
		}
	case !s.MarksVisibleTo(s.student, c.Now):
		return say.Reply{}, closedFor(k, s)
	case !s.Live && !s.Lab && s.Dealt != 0:
		if err := c.Heavy.Acquire(ctx); err != nil {
			return say.Reply{}, err
		}
		// It is not stored, so that it is no work of theirs, and an extension would deal afresh.
		s.paper = s.NewPaper(c.SeededRand("samples of "+string(s.ID)), func(quiz.Question) bool { return false })
		r.Say("You didn't open %s in time, so these are examples of its questions.", s.Name)
	}
	if s.Lab {
		err = showLab(ctx, c, k, &r.Message, s)
		return r, err
	}
	err = showQuestion(ctx, c, k, &r.Message, s, course.Question.Or(c.Args, s.nextUnanswered(0, 1)))
	return r, err
}

func dealPaper(ctx context.Context, c command.Call, k class.Class, s attempt) (class.Paper, error) {
	if err := c.Heavy.Acquire(ctx); err != nil {
		return class.Paper{}, err
	}
	held := embargo.List{DB: c.DB, Server: k.Room.Server, Now: c.Now}
	var failure error
	paper := s.NewPaper(command.NewRand(), func(q quiz.Question) bool {
		taken, err := held.InUse(ctx, q)
		failure = errors.Join(failure, err)
		return taken
	})
	if failure != nil {
		return paper, failure
	}
	return c.DB.CreatePaper(
		ctx,
		k.Room.Server,
		s.Assignment,
		class.Submission{User: c.User, Name: c.Name, Paper: paper},
	)
}

func closedFor(k class.Class, s attempt) *say.Refusal {
	if !s.paper.HandedIn.IsZero() {
		return say.Refuse("You handed in %s on %v, so your answers are final. Only the staff of %s can reopen it.",
			s.Name, say.Date(s.paper.HandedIn, k.Location()), k.Name)
	}
	return say.Refuse("Sorry, %s closed on %v. If you need more time, ask the staff of %s.",
		s.Name, say.Date(s.DueFor(s.student), k.Location()), k.Name)
}

func findOpenPaper(ctx context.Context, c command.Call, k class.Class, first ...preference) (attempt, error) {
	s, hasPaper, err := findAttempt(ctx, c, k, first...)
	switch {
	case err != nil:
	case !s.isOpen(c):
		err = closedFor(k, s)
	case !hasPaper:
		err = say.Refuse("Open %s first, to get your questions.", s.Name).Offering(openButton("Start", s.Assignment))
	}
	return s, err
}

func answerHomework(ctx context.Context, c command.Call, k class.Class) (say.Reply, error) {
	s, err := findOpenPaper(ctx, c, k)
	if err != nil {
		return say.Reply{}, err
	}
	if s.Lab {
		return say.Reply{}, command.Forward(
			enterVerb,
			about(s.Assignment, printedOption.Is(course.Value.Get(c.Args)))...)
	}
	number := course.Question.Or(c.Args, 1)
	index := s.paper.Index(number)
	q := s.Question(s.paper, index)
	value, err := readValue(q, course.Value.Get(c.Args))
	if err != nil {
		return say.Reply{}, err
	}
	before, replaces := s.Given(s.paper, index)
	s.paper, err = c.DB.UpdatePaper(ctx, s.ID, c.User, func(a *class.Assignment, p *class.Paper) error {
		s.Assignment, s.paper = a, *p
		if !s.isOpen(c) {
			return closedFor(k, s)
		}
		a.Answer(p, index, class.Response{Value: value, Received: c.Request.Received})
		return nil
	})
	if err != nil {
		return say.Reply{}, err
	}
	r := say.Reply{InPlace: c.Request.Origin == chat.PrivatePress}
	given, _ := s.Given(s.paper, index)
	r.Say("%v %s, for question %d.", say.Bold("Saved:"), wording.Choice(q, given), number)
	if replaces && before.Entry() != given.Entry() {
		r.Add(" It was %s.", wording.Choice(q, before))
	}
	next := s.nextUnanswered(number, number)
	if wording.Excess(s.Question(s.paper, s.paper.Index(next))) > -800 {
		r.Message = say.Private("%v question %d.", say.Bold("Saved:"), number).Message
	}
	err = showQuestion(ctx, c, k, &r.Message, s, next)
	return r, err
}

// readValue reads an answer: a total as a number, and anything else as a choice.
func readValue(q quiz.Question, text string) (quiz.Entry, error) {
	if q.Kind.Numeric() && q.OnRow() {
		if total, ok := numbers.Whole(text); ok {
			return quiz.Choice{Value: total}.Entry(), nil
		}
		return "", course.Value.Blame(say.Refuse("That question wants a total, "+
			"and I couldn't read %s as a whole number. Nothing was saved.", say.Quote(text)))
	}
	choice, ok := answers.ReadPick(q, text)
	if !ok {
		return "", course.Value.Blame(answers.NoSuchChoice(q, text))
	}
	return q.Picked(choice).Entry(), nil
}

// nextUnanswered returns the number of the first unanswered question after the
// one numbered after, wrapping round, or otherwise if all are answered.
func (s attempt) nextUnanswered(after, otherwise int) int {
	left := s.Unanswered(s.paper)
	if len(left) == 0 {
		return otherwise
	}
	next, _ := slices.BinarySearch(left, after+1)
	return left[next%len(left)]
}

// showQuestion shows one question of a paper: to answer while the homework is
// open, as answered while marks are held back, and then with its solution.
func showQuestion(ctx context.Context, c command.Call, k class.Class, m *say.Message, s attempt, number int) error {
	index := s.paper.Index(number)
	q := s.Question(s.paper, index)
	given, answered := s.Given(s.paper, index)

	m.Say("%v", say.Bold("%s, question %d of %d", s.Name, number, s.Len()))
	solved := s.MarksVisibleTo(s.student, c.Now)
	switch {
	case q.Ruling != 0 && !solved:
		m.Add(" (%s)", wording.Ruling(q))
	case q.Ruling == 0 && s.Worths != nil:
		m.Add(" (%s)", wording.Points(q.Worth()))
	}
	open := s.isOpen(c)
	review := rows.Review{Question: embargo.OnPaper(s.Assignment, s.paper, index), Given: given, Answered: answered}
	if solved && !open {
		review.SayQuestion(c, m)
	} else {
		wording.SayQuestion(m, q)
	}
	if !solved && !open && wording.GoesByLetter(q) {
		wording.SayChoiceList(m, q)
	}
	// Beside a very long question, only what matters most is said.
	roomy := wording.Excess(q) < -300
	switch {
	case open && (q.Kind.Numeric() || q.Kind.IsTyped()):
		m.Offer(say.Primary(course.AnswerHomework.FormButton("Answer",
			about(s.Assignment, course.Question.Is(number))...)))
		if isTall := m.Lines() > 14; roomy && !isTall {
			m.Aside("Press Answer, or type %v", wording.ToType(q))
		}
	case open:
		wording.SayChoices(m, q, func(label, letter string) chat.Button {
			return course.AnswerHomework.Button(label,
				about(s.Assignment, course.Question.Is(number), course.Value.Is(letter))...)
		})
	}
	if !open && solved {
		explain := openVerb.Button(
			"Explanation",
			about(s.Assignment, course.Question.Is(number), rows.OnlyExplanation.Is(true))...)
		if _, err := review.SaySolution(ctx, c, m, explain); err != nil {
			return err
		}
	} else if answered {
		m.Say("Your answer: %v", say.Bold("%s", wording.Choice(q, given)))
	}

	if s.IsMakeUp() && roomy {
		m.Aside("This is a make-up. The higher of your sittings counts.")
	}
	var others []chat.Button
	switch {
	case open && !roomy:
		m.Aside("%d to answer.", len(s.Unanswered(s.paper)))
	case open:
		m.Aside("%s Due %v.", s.progress(), say.Date(s.DueFor(s.student), k.Location()))
	case solved:
		sittings, err := course.SittingsOf(ctx, c, k, s.Assignment, s.student)
		if err != nil {
			return err
		}
		for _, makeUp := range sittings[1:] {
			others = append(others, openButton("Open "+makeUp.Name, makeUp.Assignment))
		}
		mark := sittings.Mark(s.student)
		if !m.Fits(2*len(mark.Reason) + 80) { // the command marks still shows it
			mark.Reason = ""
		}
		m.Say("Your mark: %s.", wording.Mark(s.Assignment, mark))
	case s.OpenFor(s.student, c.Now):
		m.Say("You have handed it in. Marks come after %v.", say.Date(s.DueFor(s.student), k.Location()))
	default:
		m.Say("%s has closed. Marks and solutions aren't out yet.", s.Name)
	}
	var moves []chat.Button
	if number > 1 {
		moves = append(moves, openVerb.Button("Previous", about(s.Assignment, course.Question.Is(number-1))...))
	}
	if number < s.Len() {
		moves = append(moves, openVerb.Button("Next", about(s.Assignment, course.Question.Is(number+1))...))
	}
	if open && len(s.Unanswered(s.paper)) == 0 {
		moves = append(moves, gate.HandIn.Button("Hand in", about(s.Assignment)...))
	}
	if len(m.Buttons) == 1 && len(m.Buttons[0]) == 1 { // a lone button shares its row
		moves, m.Buttons = append(m.Buttons[0], moves...), nil
	}
	m.Offer(append(moves, others...)...)
	if err := remindToJoin(ctx, c, m, k, s.student); err != nil || !open {
		return err
	}
	return c.DB.Show(ctx, c.User, store.Shown{Class: k.ID, Assignment: s.ID, Number: number, At: c.Now})
}

// askForAnswer repeats the question in its form, which covers the message on a phone.
func askForAnswer(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	s, err := findOpenPaper(ctx, c, k)
	if err != nil || !course.Question.In(c.Args) {
		return r, err
	}
	number := course.Question.Get(c.Args)
	q := s.Question(s.paper, s.paper.Index(number))
	r.Form = wording.Form(fmt.Sprintf("Question %d of %d", number, s.Len()), q, course.Value.Name())
	if live, err := c.DB.Quiz(ctx, c.Room, ""); err != nil || live.Over() {
		r.Say("You can type it instead: %v", wording.ToType(q))
	}
	return r, c.DB.Show(ctx, c.User, store.Shown{Class: k.ID, Assignment: s.ID, Number: number, At: c.Now})
}

func (s attempt) progress() string {
	var left []string
	for _, number := range s.Unanswered(s.paper) {
		left = append(left, strconv.Itoa(number))
	}
	if len(left) == 0 {
		return "All answered and saved. They count even if you don't hand in."
	}
	return "Still to answer: " + strings.Join(left, ", ") + "."
}
