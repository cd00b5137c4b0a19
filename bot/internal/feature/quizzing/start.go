package quizzing

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

func (f *Feature) startQuiz(ctx context.Context, c command.Call) (say.Reply, error) {
	if c.Request.CannotPost != nil {
		return say.Reply{}, cannotPost(c.Request.CannotPost)
	}
	l := &quiz.Live{ID: id.New[id.Quiz](), Room: c.Room, Host: c.User, Manual: rows.Pace.Get(c.Args) == rows.ByHost}
	level := course.Level.Or(c.Args, quiz.Medium)
	l.Time = timeOption.Get(c.Args)
	l.Fitted = l.Time == 0 && !l.Manual

	k, graded, err := placeInClass(ctx, c, l)
	if err != nil {
		return say.Reply{}, err
	}
	var notes []string
	l.Questions, notes, err = course.SetQuestions(ctx, c)
	if err != nil {
		return say.Reply{}, err
	}
	overlap, err := c.Embargo().InHomework(ctx, l.Questions)
	if err != nil {
		return say.Reply{}, err
	}
	dealt := dealQuestions(c, l, level)
	l.Dealt = dealt.Len() == len(l.Questions)
	if graded != nil {
		graded.Dealt, graded.Level = dealt, level
	}
	if err := f.begin(ctx, c, l, graded); errors.Is(err, store.ErrNameTaken) {
		return say.Reply{}, course.NameTaken(k, graded.Name)
	} else if err != nil {
		return say.Reply{}, err
	}
	r, err := f.sendNow(ctx, l)
	r.Notes(notes)
	if overlap > 0 {
		r.Say("%v homework that is still open shares %s with this quiz, so those answers stay hidden until it closes.",
			say.Bold("Note:"), say.Count(overlap, "question"))
	}
	if graded != nil {
		r.Say("It counts in %s as %s, and shows no names in public.", k.Name, graded.Name)
	}
	if err != nil {
		return r, err
	}
	if err := offerSittings(ctx, c, &r.Message, l); err != nil { // the host still needs the controls
		f.env.Log.WarnContext(ctx, "could not say who has extra time", "error", err)
	}
	return r, nil
}

// begin stores a new quiz, with its first message claimed.
func (f *Feature) begin(ctx context.Context, c command.Call, l *quiz.Live, graded *class.Assignment) error {
	l.Begin(c.Now)
	l.Claim(c.Now, f.links.Own(l.Room))
	err := c.DB.CreateQuiz(ctx, l, graded)
	if errors.Is(err, store.ErrConflict) {
		return refuseSecondQuiz(ctx, c)
	} else if errors.Is(err, store.ErrTooManyQuizzes) {
		return tooManyQuizzes(l)
	}
	return err
}

// refuseSecondQuiz refuses a second quiz or game for the whole channel.
func refuseSecondQuiz(ctx context.Context, c command.Call) error {
	l, err := c.DB.Quiz(ctx, c.Room, "")
	if err != nil {
		return err
	}
	r := say.Refuse("A %s is already running in this channel, hosted by %v. "+
		"They, the class's staff or an admin can end it with %v.", noun(l), say.Mention(l.Host), say.Typed("quiz stop"))
	if _, err := controllers.Check(ctx, c); err == nil {
		r.Offer(stopVerb.Button("Stop that "+noun(l), quizOption.Is(l.ID)),
			panelVerb.Button("Its controls", quizOption.Is(l.ID)))
	}
	return r
}

// hostingClass returns the channel's class, if it has one, or refuses someone who may not host there.
func hostingClass(ctx context.Context, c command.Call) (class.Class, error) {
	classes, err := c.DB.Classes(ctx, c.Room.Server)
	here, _ := course.Here(c, classes)
	if here.StaffQuizzes && !here.IsStaff(c.User) {
		return here, say.Refuse("The staff of %s keep this channel for their own quizzes and votes. Start yours in another.",
			here.Name).
			Offering(PracticeButton)
	}
	return here, err
}

func tooManyQuizzes(l *quiz.Live) error {
	kind := "casual"
	if l.Graded != "" {
		kind = "graded"
	}
	return say.Refuse("You are hosting %d %s quizzes, which is the limit for one person in all servers together. "+
		"Let one finish, or end it with %v in its channel.", store.MaxLiveQuizzes, kind, say.Typed("quiz stop"))
}

// placeInClass ties a quiz to its class, if any. For a graded quiz it returns
// that class, and the assignment that will hold the marks.
func placeInClass(ctx context.Context, c command.Call, l *quiz.Live) (k class.Class, _ *class.Assignment, err error) {
	here, err := hostingClass(ctx, c)
	if err != nil {
		return k, nil, err
	}
	if !gradedOption.Get(c.Args) {
		if columnOption.In(c.Args) || course.ClassOption.In(c.Args) {
			return k, nil, c.Misuse("%v and %v are for a graded quiz. Add %v, or leave them out.",
				columnOption.Span(), course.ClassOption.Span(), gradedOption.Is(true).Span())
		}
		l.Class = here.ID
		return k, nil, nil
	}

	k, err = course.Staff.Check(ctx, c)
	if err != nil {
		return k, nil, err
	}
	existing, err := c.DB.AssignmentHeadings(ctx, k.ID)
	if err != nil {
		return k, nil, err
	}
	a, err := course.NewAssignment(c, k, existing, columnOption.Or(c.Args, freeColumn(existing)))
	if err == nil {
		a.Live, l.Class, l.Graded = true, k.ID, a.ID
	}
	return k, a, err
}

// freeColumn returns the first of quiz1, quiz2 and so on that is not taken.
func freeColumn(existing []class.AssignmentHeading) string {
	for n := 1; ; n++ {
		name := fmt.Sprint("quiz", n)
		if !slices.ContainsFunc(existing, func(h class.AssignmentHeading) bool {
			return id.SameName(h.Name, name)
		}) {
			return name
		}
	}
}

// quizRand mixes a seed with its host, so that a student who learns the seed
// still cannot make the same questions.
func quizRand(c command.Call) *rand.Rand {
	if course.Seed.In(c.Args) {
		return c.SeededRand(course.Seed.Get(c.Args))
	}
	return command.NewRand()
}

// dealQuestions gives a quiz its questions, or fills the slots of its set. It returns which it dealt.
func dealQuestions(c command.Call, l *quiz.Live, level quiz.Level) (dealt class.Mask) {
	dealer := quiz.Dealer{Level: level, Unmarked: l.Graded == ""}
	if l.Questions == nil {
		dealer.Rand = quizRand(c)
		l.Questions = dealer.Questions(course.Plan(c, dealer.Rand))
		return 1<<len(l.Questions) - 1
	}
	for i, q := range l.Questions {
		if q.IsSlot() {
			dealer.Rand = command.NewRand()
			l.Questions[i] = dealer.Fill(q)
			dealt = dealt.With(i, true)
		} else if dealer.Unmarked {
			l.Questions[i] = q.WithGreedyOffered()
		}
	}
	return dealt
}

// offerSittings names the students whose extra time a graded quiz's clock cannot give them.
func offerSittings(ctx context.Context, c command.Call, m *say.Message, l *quiz.Live) error {
	if l.Graded == "" || l.Time == 0 {
		return nil
	}
	a := &class.Assignment{ID: l.Graded, Class: l.Class, Live: true}
	students, err := course.OwedSitting(ctx, c, a)
	if len(students) == 0 || err != nil {
		return err
	}
	names := make([]string, len(students))
	for i, s := range students {
		names[i] = say.Clip(s.Name, 60)
	}
	m.Say("%v which this quiz's clock doesn't give them:", say.Bold("These have extra time,"))
	m.ShortList("extra-time.txt", names)
	m.Offer(course.SittingsButton(a))
	return nil
}
