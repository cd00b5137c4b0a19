package teaching

import (
	"context"
	"errors"
	"time"

	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

const (
	maxJoinAttempts = 10
	joinWindow      = 15 * time.Minute
)

func join(ctx context.Context, c command.Call) (say.Reply, error) {
	attempts, ends, err := c.DB.CountJoinAttempt(ctx, c.Room.Server, c.User, c.Now, joinWindow)
	if err != nil {
		return say.Reply{}, err
	}
	if attempts > maxJoinAttempts {
		return say.Reply{}, say.Refuse("That's more than %d attempts. You can try again %v.",
			maxJoinAttempts, say.Countdown(ends))
	}
	code := class.ReadCode(numbers.Digits(say.Clip(codeOption.Get(c.Args), 100)))
	var student class.Student
	var waiting []*class.Assignment
	k, key, err := c.DB.ByCode(ctx, c.Room.Server, code)
	if k.Archived() {
		return say.Reply{}, codeOption.Blame(
			say.Refuse("That code is for %s, which has ended. Ask your teacher for this term's.", k.Name))
	}
	if err == nil {
		err = c.DB.UpdateLinks(ctx, k.ID, key, c.User, func(l *class.Links) (err error) {
			student = l.Student
			if student.Code != code {
				return store.ErrNotFound // somebody has just used it
			}
			waiting, err = l.Join(class.Account{User: c.User, Name: c.Name}, c.Now)
			if len(waiting) > 0 {
				l.Events = append(
					l.Events,
					eventAbout(c, student, "joined as %s, with work that waits to be admitted: %s",
						studentText(c, student), namesOf(waiting)),
				)
			}
			return err
		})
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return say.Reply{}, codeOption.Blame(say.Refuse("That code is wrong, or has been used. Check it, " +
			"and use it in your class's own server. If somebody else has used yours, ask your teacher for a new one."))
	case errors.Is(err, class.ErrLinked):
		return say.Reply{}, say.Refuse("Your account has already joined %s with another code. "+
			"If that was a mistake, ask your teacher to relink you.", k.Name)
	}
	r := say.Private("You have joined %s as %v.", k.Name, say.Bold("%s", student.Name))
	if len(waiting) == 0 {
		r.Add(" Any work that you did before counts.")
	} else {
		r.Say("Marks were already out for %s, so your work on that counts once the staff admit it. "+
			"It is kept, and they are told of it with the class's marks.", namesOf(waiting))
	}
	r.Offer(listButton(k))
	return r, err
}

func relink(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	to, code := class.Account{User: newAccountOption.Get(c.Args)}, class.NewCode()
	if to.User != "" {
		who, err := findMember(ctx, c, to.User)
		if err != nil {
			return r, err
		}
		to.Name = who.Name
	}
	s, err := findStudent(ctx, c, k)
	if err != nil {
		return r, err
	}
	name := studentText(c, s)
	switch {
	case !s.OnRoster():
		return r, c.Misuse("%s is on no line of the class list. "+
			"Give the student's id from the list, and the account as %v.", name, newAccountOption.Span())
	case s.User != "" && s.User == to.User:
		return say.Private("%s is already linked to %v.", name, say.Mention(s.User)), nil
	case s.User != "" && !moveOption.In(c.Args):
		return r, askAboutWork(ctx, c, k, s)
	}

	event := eventAbout(c, s, "gave %s a new code", name)
	r.Say("%s can join with the new code %v.", name, say.Code(string(code)))
	if to.User != "" {
		event = eventAbout(c, s, "linked %s to %s", name, wording.Account(c.Room.Server, to.User))
		r = say.Private("%s is now linked to %v.", name, say.Mention(to.User))
	}
	if s.User != "" && moveOption.Get(c.Args) {
		r.Add(" Their work goes with them, except where the new account has answered the same assignment. " +
			"Of two labs, the better counts.")
	} else if s.User != "" {
		r.Add(" Any work of %v stays with that account, and is exported apart.", say.Mention(s.User))
	}
	err = c.DB.UpdateLinks(ctx, k.ID, s.Key, to.User, func(l *class.Links) error {
		l.Events = append(l.Events, event)
		l.Unlink(code, moveOption.Get(c.Args))
		if to.User == "" {
			return nil
		}
		_, err := l.Link(to, c.Now)
		return err
	})
	if errors.Is(err, class.ErrLinked) {
		err = say.Refuse("%v is linked to another student. "+
			"Free the account first, by relinking that student without %v.", say.Mention(to.User),
			newAccountOption.Span())
	}
	if err == nil && to.User != "" {
		err = sayLatecomers(ctx, c, &r.Message, k, []class.Student{s})
	}
	return r, err
}

// askAboutWork asks, since only staff know whether the old account was the
// student's own or somebody else's who used the code.
func askAboutWork(ctx context.Context, c command.Call, k class.Class, s class.Student) error {
	choice := func(label string, move bool) command.Choice {
		return command.Choice{Label: label, Args: []grammar.Arg{studentArg(s), course.In(k.ID), moveOption.Is(move)}}
	}
	question := say.Refuse("%s is linked to %v. Should that account's work go to the new one?",
		studentText(c, s), say.Mention(s.User))
	return c.Ask(ctx, question, choice("Move the work", true), choice("Leave it", false))
}

// remindToJoin tells a student who has not joined that their work reaches no gradebook.
func remindToJoin(ctx context.Context, c command.Call, m *say.Message, k class.Class, s class.Student) error {
	if s.OnRoster() || k.IsStaff(s.User) || k.Archived() {
		return nil
	}
	hasList, err := c.DB.HasList(ctx, k.ID)
	if !hasList {
		return err
	}
	var reminder say.Message
	reminder.Say(
		"%v Your work reaches its gradebook only once you do, with the code from your teacher.",
		say.Bold("You haven't joined %s.", k.Name),
	)
	if m.Fits(reminder.Size()) {
		m.Append(reminder)
	}
	m.Offer(course.JoinButton)
	return nil
}
