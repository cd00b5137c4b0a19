package gradebook

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/sheet"
)

// A Format is a layout of gradebook file.
type Format string

// The formats, as people name them.
const (
	Plain  Format = "plain"
	Canvas Format = "canvas"
	Moodle Format = "moodle"
)

// An Assignment is a column of marks. Names must differ within one export.
type Assignment struct {
	Name   string
	Points int // the most that can be scored
}

// An Entry is a student with one mark for each assignment.
type Entry struct {
	Student
	Marks []Mark
}

// A Mark is a student's result in one assignment.
// The zero Mark is absent, which is not a score of zero.
type Mark struct {
	kind   markKind
	points float64
}

type markKind uint8

const (
	absent markKind = iota
	excused
	scored
)

// Score returns the mark for a finite number of points. Files show it to two
// decimal places, as gradebooks do.
func Score(points float64) Mark { return Mark{scored, math.Round(points*100) / 100} }

// Excused returns the mark of a student who need not do the assignment.
func Excused() Mark { return Mark{kind: excused} }

// A notation is how a format writes the marks that are not scores.
type notation struct{ absent, excused string }

func (n notation) append(row []string, marks ...Mark) []string {
	row = slices.Grow(row, len(marks))
	for _, m := range marks {
		switch m.kind {
		case absent:
			row = append(row, n.absent)
		case excused:
			row = append(row, n.excused)
		case scored:
			row = append(row, strconv.FormatFloat(m.points, 'f', -1, 64))
		}
	}
	return row
}

// Export writes entries, in order, as a CSV file. The notes say how to import
// it and who was left out. It fails if no student has an id that format can use.
func Export(format Format, assignments []Assignment, entries []Entry) (csv []byte, notes []string, err error) {
	for _, e := range entries {
		if len(e.Marks) != len(assignments) {
			panic("gradebook: an entry needs one mark for each assignment")
		}
	}
	var rows [][]string
	switch format {
	case Plain:
		rows, notes = plainRows(assignments, entries)
	case Canvas:
		rows, notes, err = canvasRows(assignments, entries)
	case Moodle:
		rows, notes, err = moodleRows(assignments, entries)
	default:
		err = advice.Errorf("I don't know the format %q. Choose plain, canvas or moodle.", format)
	}
	if err != nil {
		return nil, nil, err
	}
	return sheet.CSV(rows), notes, nil
}

func plainRows(assignments []Assignment, entries []Entry) (rows [][]string, notes []string) {
	heading, possible := []string{"Name", "ID"}, 0
	for _, a := range assignments {
		heading = append(heading, fmt.Sprintf("%s (out of %d)", a.Name, a.Points))
		possible += a.Points
	}
	rows = append(rows, append(heading, fmt.Sprintf("Total (out of %d)", possible)))

	plain := notation{absent: "", excused: "excused"}
	for _, e := range entries {
		row := plain.append([]string{e.Name, e.ID()}, e.Marks...)
		rows = append(rows, plain.append(row, total(e.Marks)))
	}
	return rows, []string{"An empty cell means that nothing was handed in, which is not a mark of 0."}
}

// total is absent unless there is a score to add.
func total(marks []Mark) Mark {
	var sum Mark
	for _, m := range marks {
		if m.kind == scored {
			sum = Score(sum.points + m.points)
		}
	}
	return sum
}
