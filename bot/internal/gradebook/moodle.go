package gradebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/sheet"
)

// moodleMaximum is the highest mark that a Moodle site imports by default.
const moodleMaximum = 100

// A moodleID is a kind of id by which Moodle's import can find a user.
type moodleID struct {
	heading string
	mapTo   string // its name in the import form
	of      func(Student) string
}

// An email address comes first because it is the same in every system,
// whereas the roster's number may not be the one that Moodle holds.
var moodleIDs = []moodleID{
	{"Email address", "useremail", func(s Student) string { return s.Email }},
	{"ID number", "useridnumber", func(s Student) string { return s.Number }},
	{"Username", "username", func(s Student) string { return s.Login }},
}

// split separates the entries that have such an id to themselves from the
// names of the rest, any one of whom would abort the import or get another's
// marks. An id that looks like a formula is no use: the file cannot hold it.
func (id moodleID) split(entries []Entry) (known []Entry, unknown []string) {
	holders := map[string]int{}
	for _, e := range entries {
		holders[strings.ToLower(id.of(e.Student))]++
	}
	for _, e := range entries {
		if value := strings.ToLower(id.of(e.Student)); value != "" && holders[value] == 1 && sheet.Keeps(value) {
			known = append(known, e)
		} else {
			unknown = append(unknown, quoted(e.Name))
		}
	}
	return known, unknown
}

func moodleRows(assignments []Assignment, entries []Entry) (rows [][]string, notes []string, err error) {
	var (
		id      moodleID
		known   []Entry
		unknown []string
	)
	for _, candidate := range moodleIDs {
		if k, u := candidate.split(entries); len(k) > len(known) {
			id, known, unknown = candidate, k, u
		}
	}
	if len(known) == 0 {
		return nil, nil, advice.Errorf("Moodle needs each student's email address, ID number or username, and this class has none. Export the grades from Moodle as a plain text file and upload that as the roster.")
	}

	heading := []string{"Name", id.heading}
	for _, a := range assignments {
		heading = append(heading, a.Name)
	}
	rows = append(rows, heading)
	for _, e := range known {
		rows = append(rows, notation{absent: "-", excused: "-"}.append([]string{e.Name, id.of(e.Student)}, e.Marks...))
	}

	notes = []string{
		fmt.Sprintf("In Moodle, open Grades, choose Import and upload this file unopened. Map from %q to %q, and map each assignment to a grade item with the same maximum: a new item is out of 100.", id.heading, id.mapTo),
	}
	if len(unknown) > 0 {
		notes = append(notes, fmt.Sprintf("I left out %s: they have no usable %q of their own, and one unknown user stops Moodle's whole import.", listed(unknown), id.heading))
	}
	if anyMark(known, func(m Mark) bool { return m.kind == excused }) {
		notes = append(notes, `Moodle cannot import "excused", so those marks are "-" (no grade). Tick "Excluded" on them afterwards.`)
	}
	if anyMark(known, func(m Mark) bool { return m.points > moodleMaximum }) {
		notes = append(notes, "Some marks are above 100. Moodle refuses the file unless its administrator has raised that limit.")
	}
	return rows, notes, nil
}

func anyMark(entries []Entry, test func(Mark) bool) bool {
	return slices.ContainsFunc(entries, func(e Entry) bool { return slices.ContainsFunc(e.Marks, test) })
}
