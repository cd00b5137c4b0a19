package embargo

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/engine"
)

// Example is the row that help and refusals show.
const Example = "18 20 15 30 10 14"

// examples are all the rows in help, which anyone may have solved.
var examples = []string{Example, "5 10 25 10", "1 2 3 7", "1 3 6 3 1 3"}

// How long a row stays open to those who have marked work.
const (
	shownLifetime   = 365 * 24 * time.Hour // once staff have shown it
	vouchedLifetime = 7 * 24 * time.Hour   // after [List.Vouch]
)

// Work is marked work during which the bot solves no row of a person's choosing.
type Work struct {
	Class      class.Class
	Assignment *class.Assignment // its outline
	Due        time.Time         // for the person; zero for a graded quiz, which has a question open
}

// OpenWork returns user's marked work anywhere on the platform. Graded questions come first, and then the
// rest by deadline.
func (l List) OpenWork(ctx context.Context, user id.User) (open []Work, _ error) {
	commitments, err := l.DB.Commitments(ctx, l.Server, user, l.Now)
	if err != nil {
		return nil, err
	}
	for _, c := range commitments {
		student := class.Student{Listing: class.Listing{Key: c.Key}, User: user}
		held, err := l.binds(ctx, c, student)
		if err != nil {
			return nil, err
		}
		if held {
			open = append(open, Work{c.Class, c.Assignment, c.Assignment.DueFor(student)})
		}
	}
	slices.SortFunc(open, func(a, b Work) int {
		return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.Assignment.Name, b.Assignment.Name))
	})
	return open, nil
}

// Program returns a hold if user may not have a program that solves any row, because they have work open.
func (l List) Program(ctx context.Context, user id.User) (Hold, error) {
	work, err := l.OpenWork(ctx, user)
	if len(work) == 0 {
		return Hold{}, err
	}
	return Hold{MarkedWork, work}, nil
}

// binds reports whether an assignment keeps the solver from a student now.
func (l List) binds(ctx context.Context, c store.Commitment, s class.Student) (bool, error) {
	a := c.Assignment
	switch {
	case c.Class.IsStaff(s.User) || a.SolverOn:
		return false, nil
	case a.Live && c.Member:
		return true, nil
	case a.Live: // anyone in the server could answer, though staff of its other classes will not
		classes, err := l.DB.Classes(ctx, l.Server)
		teaches := slices.ContainsFunc(classes, func(k class.Class) bool { return k.IsStaff(s.User) && !k.Archived() })
		return !teaches, err
	}
	mayKnowIt := c.Started || a.IsKnownUnopened()
	return mayKnowIt && a.Opened(l.Now) && a.OpenFor(s, l.Now), nil
}

// everywhere returns the list of the asker's server, and those of the servers in which they have work.
func (l List) everywhere(work []Work) []List {
	lists := []List{l}
	for _, w := range work {
		there := List{DB: l.DB, Server: w.Class.Room.Server, Now: l.Now}
		if !slices.Contains(lists, there) {
			lists = append(lists, there)
		}
	}
	return lists
}

// holdChosen returns a hold if user has work, and any of rows is of their choosing.
func (l List) holdChosen(ctx context.Context, user id.User, work []Work, rows []Row) (Hold, error) {
	for _, row := range rows {
		if len(work) == 0 || !row.chosenBy(user) {
			continue
		}
		if open, err := l.isOpen(ctx, work, row.coins); !open || err != nil {
			return Hold{MarkedWork, work}, err
		}
	}
	return Hold{}, nil
}

// isOpen reports whether a row is one of help's, or has been shown or vouched for.
func (l List) isOpen(ctx context.Context, work []Work, row engine.Row) (bool, error) {
	if slices.Contains(examples, row.String()) {
		return true, nil
	}
	for _, list := range l.everywhere(work) {
		if open, err := l.DB.IsOpenRow(ctx, list.Server, row, l.Now); open || err != nil {
			return open, err
		}
	}
	return false, nil
}

// Vouch keeps rows open for a while, except those that user chose. It is for rows that have been shown solved,
// or are in a button. A command holds only the coins, so they would otherwise count as chosen by its sender.
func (l List) Vouch(ctx context.Context, user id.User, rows ...Row) error {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.chosenBy(user) })
	if len(rows) == 0 {
		return nil
	}
	return l.DB.OpenRows(ctx, l.Server, coinsOf(rows), l.Now.Add(vouchedLifetime))
}

// teachesHere reports whether the asker is on the staff of the class that meets where they are.
func (l List) teachesHere(ctx context.Context, who Asker) (bool, error) {
	classes, err := l.DB.Classes(ctx, l.Server)
	return slices.ContainsFunc(classes, func(k class.Class) bool {
		here := k.Room.Channel == who.Channel || k.Room.Channel == who.Parent
		return here && !k.Archived() && k.IsStaff(who.User)
	}), err
}

// noteShown keeps rows open that staff are showing to their class.
func (l List) noteShown(ctx context.Context, rows []engine.Row) error {
	return l.DB.OpenRows(ctx, l.Server, rows, l.Now.Add(shownLifetime))
}
