package teaching

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/input/gradebook"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// What an export shows where a student answered nothing.
const (
	missingBlank = "blank"
	missingZero  = "zero"
)

func exportMarks(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	students, err := listStudents(ctx, c, k)
	if err != nil {
		return r, err
	}
	assignments, err := assignmentsToExport(ctx, c, k)
	if err != nil {
		return r, err
	}
	if len(assignments) == 0 || len(students) == 0 {
		return r, say.Refuse("%s has no marks yet. They come from %v, once it has opened, and from %v.",
			k.Name, say.Typed("homework assign"), say.Typed("quiz start graded:yes"))
	}

	// Students come with the current list first.
	listed := count(students, isListed)
	format := formatOption.Or(c.Args, gradebook.Plain)
	switch {
	case listed == 0 && format != gradebook.Plain:
		return r, say.Refuse("That format needs the students' ids. "+
			"Export the gradebook from there first, and upload it with %v.", say.Typed("class roster")).
			Offering(exportAgain(c, "Export by account", assignments[0], missingOption.Is(missingOption.Or(c.Args, missingBlank))))
	case listed == 0:
		listed = len(students)
	}
	columns, entries, err := markBook(ctx, c, k, assignments, students)
	if err != nil {
		return r, err
	}
	book, err := gradebook.Export(format, columns, entries[:listed])
	if err != nil {
		return r, say.Refuse("%s", err)
	}
	if err := sayBook(c, &r.Message, k, book, assignments[0]); err != nil {
		return r, err
	}
	if missingOption.Get(c.Args) == missingZero {
		unless := "it is excused"
		if slices.ContainsFunc(students[listed:], func(s class.Student) bool { return !s.OnRoster() }) {
			unless += " or may be in unlinked.csv"
		}
		r.Say("No work means 0, unless %s.", unless)
	}
	if err := sayStillOpen(ctx, c, &r.Message, assignments); err != nil {
		return r, err
	}
	if waiting := count(students[:listed], func(s class.Student) bool { return s.User == "" }); waiting > 0 {
		r.Say("Not joined, so any work of theirs is not counted: %s. See %v.",
			say.Count(waiting, "student"), say.Typed("class status"))
	}
	if err := attachUnlisted(&r.Message, columns, entries[listed:], students[listed:]); err != nil {
		return r, err
	}
	err = sayLatecomers(ctx, c, &r.Message, k, students)
	return r, err
}

func isListed(s class.Student) bool { return s.OnRoster() && !s.Dropped }

// exportAgain returns a button for another export of what the call asked for, of which first is a column.
func exportAgain(c command.Call, label string, first *class.Assignment, args ...grammar.Arg) chat.Button {
	if course.Assignment.In(c.Args) {
		return marksVerb.Button(label, about(first, args...)...)
	}
	return marksVerb.Button(label, append(args, course.In(first.Class))...)
}

// sayBook attaches the marks. A gradebook gets an empty mark only if the call asks for that.
func sayBook(c command.Call, m *say.Message, k class.Class, book gradebook.Book, first *class.Assignment) error {
	format, missing := formatOption.Or(c.Args, gradebook.Plain), missingOption.Get(c.Args)
	couldErase := format != gradebook.Plain && book.HasEmptyMarks()
	split := couldErase && missing != missingBlank
	files := []gradebook.File{book.Whole()}
	if split {
		files = book.Split()
	}
	err := attachMarks(c, m, k, "marks-"+string(format), files)
	switch {
	case split:
		m.Say("Students and assignments with no mark are left out, so importing erases none that you entered by hand.")
		m.Offer(exportAgain(c, "One file, with blanks", first, formatOption.Is(format), missingOption.Is(missingBlank)))
	case couldErase:
		m.Say("Importing an empty mark erases any that was entered there by hand.")
	}
	if len(files) > 0 {
		m.Notes(book.Notes)
	}
	return err
}

func attachMarks(c command.Call, m *say.Message, k class.Class, name string, files []gradebook.File) error {
	const maxUnzipped = 5 // a message takes ten files, and there may be others
	title := say.Bold("The marks of %s", k.Name)
	switch len(files) {
	case 0:
		m.Say("%v have nothing to import yet.", title)
		return nil
	case 1:
		m.Say("%v are in %s.csv: %s, %s.", title, name,
			say.Count(files[0].Students, "student"), say.Count(len(files[0].Assignments), "assignment"))
		m.Attach(name+".csv", files[0].Data)
		return nil
	}
	var lines []string
	var named []chat.File
	for i, f := range files {
		named = append(named, chat.File{Name: fmt.Sprintf("%s-%d.csv", name, i+1), Data: f.Data})
		lines = append(
			lines,
			fmt.Sprintf("%d: %s (%s)", i+1, strings.Join(f.Assignments, ", "), say.Count(f.Students, "student")),
		)
	}
	m.Say("%v are in %d files, to import one by one.", title, len(files))
	m.ShortList("files.txt", lines)
	if len(files) <= maxUnzipped {
		m.Files = append(m.Files, named...)
		return nil
	}
	archive, err := say.Zip(c.Now, named...)
	m.Attach(name+".zip", archive)
	return err
}

// attachUnlisted gives the marks of those who are on no line of the current list in a file of their own,
// because one unknown user stops a whole import.
func attachUnlisted(
	m *say.Message, columns []gradebook.Assignment, entries []gradebook.Entry, students []class.Student,
) error {
	if len(students) == 0 {
		return nil
	}
	var kinds []string
	dropped := count(students, class.Student.OnRoster)
	if unjoined := len(students) - dropped; unjoined > 0 {
		kinds = append(kinds, say.Count(unjoined, "account")+" whose work can count once they join")
	}
	if dropped > 0 {
		kinds = append(kinds, say.Count(dropped, "student")+" no longer on the list")
	}
	m.Say("Listed apart in unlinked.csv: %s.", strings.Join(kinds, ", and "))
	book, err := gradebook.Export(gradebook.Plain, columns, entries)
	if err == nil {
		m.Attach("unlinked.csv", book.Whole().Data)
	}
	return err
}

// assignmentsToExport returns the one that the call names, or else all that can have marks.
func assignmentsToExport(ctx context.Context, c command.Call, k class.Class) ([]*class.Assignment, error) {
	if course.Assignment.In(c.Args) {
		a, err := findColumn(ctx, c, k)
		if err == nil && !a.Opened(c.Now) {
			err = say.Refuse("%s doesn't open until %s, so it has no marks.", a.Name, say.Stamp(a.Opens, k.Location()))
		}
		return []*class.Assignment{a}, err
	}
	all, err := c.DB.Outlines(ctx, k.ID)
	return slices.DeleteFunc(all, func(a *class.Assignment) bool {
		return a.Running() || a.IsMakeUp() || !a.Opened(c.Now)
	}), err
}

// markBook returns a column for each assignment and an entry for each student. If the call asks for zeros, those
// on the current list get one where they are known to have done no work. Without a list, everyone does.
func markBook(
	ctx context.Context, c command.Call, k class.Class, assignments []*class.Assignment, students []class.Student,
) ([]gradebook.Assignment, []gradebook.Entry, error) {
	headings, err := c.DB.Headings(ctx, k.ID)
	if err != nil {
		return nil, nil, err
	}
	entries := make([]gradebook.Entry, len(students))
	for i, s := range students {
		entries[i] = gradebook.Entry{Listing: s.Listing, Marks: make([]gradebook.Mark, len(assignments))}
		if !s.OnRoster() {
			entries[i].Key = class.Key(studentID(c, s))
		}
	}
	columns := make([]gradebook.Assignment, len(assignments))
	zeros, hasList := missingOption.Get(c.Args) == missingZero, isListed(students[0])
	for column, a := range assignments {
		columns[column] = gradebook.Assignment{Name: a.Name, Points: a.Points(), Headings: headings}
		sittings, err := course.AllSittings(ctx, c, a)
		if err != nil {
			return nil, nil, err
		}
		hasUnlinkedWork := slices.ContainsFunc(students, func(s class.Student) bool {
			return !s.OnRoster() && !sittings.Mark(s).Absent
		})
		for i, s := range students {
			mayHaveWorked := s.User == "" && hasUnlinkedWork
			getsZero := zeros && (isListed(s) || !hasList) && !mayHaveWorked
			switch mark := sittings.Mark(s); {
			case mark.Excused:
				entries[i].Marks[column] = gradebook.Excused()
			case !mark.Absent, getsZero && !mark.Waiting:
				entries[i].Marks[column] = gradebook.Score(mark.Points)
			}
		}
	}
	return columns, entries, nil
}

// sayStillOpen names the assignments whose marks can change.
func sayStillOpen(ctx context.Context, c command.Call, m *say.Message, assignments []*class.Assignment) error {
	var open []string
	for _, a := range assignments {
		makeUps, err := c.DB.MakeUps(ctx, a)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(append(makeUps, a), func(a *class.Assignment) bool { return !a.Ended(c.Now) }) {
			open = append(open, a.Name)
		}
	}
	if len(open) > 0 {
		m.Say("Still open, so these marks can change: %s.", say.Clip(strings.Join(open, ", "), 200))
	}
	return nil
}
