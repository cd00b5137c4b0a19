package class

import (
	"errors"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
)

// ErrLinked reports that the account is linked to another student of the class.
var ErrLinked = errors.New("the account is linked already")

// An Account is somebody's account, with the name that it shows.
type Account struct {
	User id.User `db:"person"`
	Name string  `db:"name"`
}

// Links is the part of a class that a change of one student's account can
// touch. The store fills it in, a method changes it, and the store saves it.
type Links struct {
	Student Student
	// Others are the other students who are linked to the new account, or whose Former account it is.
	Others      []Student
	Assignments []*Assignment // outlines
	// Work has an entry for each paper of the student's accounts and the new one.
	Work map[id.User]map[id.Assignment]Work
	// Revealed lists the running quizzes in which the new account has answered a question that has closed.
	Revealed []id.Assignment

	Changes
}

// Changes are what the store must do, beyond saving the lines of a [Links].
type Changes struct {
	Refiled []*Assignment // whose records of the student may have changed
	// RefiledFrom is an account whose standing extra time moves to the student's line of the roster.
	RefiledFrom id.User
	Moves       []Move
	// Owned is an account that was the student's own, and so is erased with them.
	Owned  id.User
	Joined Account   // if there is one: it becomes a member, and is nobody's past account
	ByCode bool      // it has joined by its own act, and not by that of staff
	Left   []id.User // stop being members
	Events []Event
}

// A Move gives one account's work on an assignment to another: its answers to
// a live quiz and, if it has one, its paper, which replaces the other's.
type Move struct {
	Assignment id.Assignment
	From, To   id.User
	Paper      bool
}

// Join is [Links.Link] for an account that has used the student's code.
func (l *Links) Join(who Account, now time.Time) (waiting []*Assignment, err error) {
	l.ByCode = true
	return l.Link(who, now)
}

// Unlink takes the student off their account and gives them a code. With
// moveWork, what that account has done goes to the next one that is linked.
func (l *Links) Unlink(code Code, moveWork bool) {
	old := l.Student.User
	l.Student.User, l.Student.Code = "", code
	if old == "" {
		return
	}
	if moveWork {
		l.Student.Former, l.Owned = old, old
		l.Refiled = l.Assignments
		for _, a := range l.Assignments {
			a.lendDeadlines(l.Student, old)
		}
	}
	l.leave(old)
}

// Link gives an account to a student who has none. It returns the assignments on which the account's work
// must wait for staff to admit it. It fails with [ErrLinked].
func (l *Links) Link(who Account, now time.Time) (waiting []*Assignment, err error) {
	if slices.ContainsFunc(l.Others, func(s Student) bool { return s.User == who.User }) {
		return nil, ErrLinked
	}
	// Work that a linked account has is its student's, whoever had it before.
	for i := range l.Others {
		if l.Others[i].Former == who.User {
			l.Others[i].Former = ""
		}
	}
	former := l.Student.Former
	if former != "" {
		l.refile(former)
	}
	if former != "" && former != who.User {
		l.moveWork(former, who.User)
	}
	for _, a := range l.Assignments {
		moved := slices.ContainsFunc(l.Moves, func(m Move) bool { return m.Assignment == a.ID })
		switch {
		case former == who.User: // the work was the student's all along
		case l.comesLate(a, who.User, now):
			a.Waiting = record(a.Waiting, l.Student, &now)
			waiting, l.Refiled = append(waiting, a), l.Assignments
		case !moved && a.WaitsToBeAdmitted(l.Student): // what waited has stayed with another account
			a.Admit(l.Student)
			l.Refiled = l.Assignments
		}
	}
	l.Student.User, l.Student.Code, l.Student.Former, l.Joined = who.User, "", "", who
	return waiting, nil
}

// comesLate reports whether an account could bring an advantage on an assignment. Its marks are out, so it
// may be the best of several accounts; or it has seen solutions that the student's extension would let it use.
func (l *Links) comesLate(a *Assignment, user id.User, now time.Time) bool {
	if a.Running() {
		return slices.Contains(l.Revealed, a.ID)
	}
	work, hasPaper := l.Work[user][a.ID]
	sawKeys := hasPaper || a.IsHomework() && a.HasShared()
	reopens := sawKeys && a.OpenFor(l.Student, now)
	return a.MarksVisibleTo(Student{User: user}, now) && (work.Answered != 0 || reopens)
}

// refile moves the extensions and overrides of the student's former account to their line of the roster.
func (l *Links) refile(former id.User) {
	l.Refiled, l.RefiledFrom = l.Assignments, former
	for _, a := range l.Assignments {
		a.refile(Student{Listing: l.Student.Listing, User: former})
	}
}

// moveWork moves papers. A paper stays behind where
// the new account has answered the same assignment itself, unless it is a lab and has the better try.
func (l *Links) moveWork(from, to id.User) {
	for _, a := range l.Assignments {
		old, hasPaper := l.Work[from][a.ID]
		own := l.Work[to][a.ID]
		isBetterLab := a.Lab && !own.Right.Has(0) && (old.Right.Has(0) || old.Partial[0] > own.Partial[0])
		if moves := hasPaper && (own.Answered == 0 || isBetterLab); moves || a.Running() {
			l.Moves = append(l.Moves, Move{a.ID, from, to, moves})
			delete(l.Work[from], a.ID)
		}
	}
	l.leave(from)
}

// leave ends the membership of an account that has no work in the class.
func (l *Links) leave(user id.User) {
	if len(l.Work[user]) == 0 {
		l.Left = append(l.Left, user)
	}
}
