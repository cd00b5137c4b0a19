package class

import (
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

// An Override is a mark that staff set by hand.
type Override struct {
	Points  float64 `json:"points,omitempty"`
	Excused bool    `json:"excused,omitempty"`
	Reason  string  `json:"reason,omitempty"`
}

// SetOverride replaces the mark of s, or with nil goes back to the earned one.
func (a *Assignment) SetOverride(s Student, o *Override) { a.Overrides = record(a.Overrides, s, o) }

// A Mark is what a student has for an assignment.
type Mark struct {
	Points     float64
	Absent     bool // nothing was answered, which is not a zero
	Excused    bool
	Overridden bool
	Reason     string // for the override
	Waiting    bool   // there is work that does not count until staff admit it
}

// SittingMark returns the mark of s for the work that they did on this assignment alone. The mark that
// counts is [Sittings.Mark].
func (a *Assignment) SittingMark(s Student, w Work) Mark {
	if o, ok := lookup(a.Overrides, s); ok {
		return Mark{Points: o.Points, Excused: o.Excused, Overridden: true, Reason: o.Reason}
	}
	return a.Earned(s, w)
}

// Earned is [Assignment.SittingMark] with no override.
func (a *Assignment) Earned(s Student, w Work) Mark {
	switch {
	case w.Answered == 0:
		return Mark{Absent: true}
	case a.WaitsToBeAdmitted(s):
		return Mark{Absent: true, Waiting: true}
	}
	points := a.pointsFor(w.Right | a.Granted)
	for index, share := range w.Partial {
		if a.Ruling(index) == 0 {
			points += quiz.RoundPoints(share * a.worth(index))
		}
	}
	return Mark{Points: quiz.RoundPoints(points)}
}

// WaitsToBeAdmitted reports whether s brought in work on the assignment after its marks were out.
func (a *Assignment) WaitsToBeAdmitted(s Student) bool {
	_, waits := lookup(a.Waiting, s)
	return waits
}

// Admit lets the work of s count.
func (a *Assignment) Admit(s Student) { a.Waiting = record(a.Waiting, s, nil) }

// Points returns the full mark.
func (a *Assignment) Points() float64 { return a.pointsFor(1<<a.Len() - 1) }

func (a *Assignment) pointsFor(right Mask) float64 {
	right &^= a.Voided
	if a.Worths == nil {
		return float64((right & (1<<a.Len() - 1)).Len())
	}
	var points float64
	for i, worth := range a.Worths {
		if right.Has(i) {
			points += worth
		}
	}
	return quiz.RoundPoints(points)
}

// AboveMaximum counts the overrides that are more than the full mark.
func (a *Assignment) AboveMaximum() (n int) {
	for _, o := range a.Overrides {
		if o.Points > a.Points() {
			n++
		}
	}
	return n
}

// Ruling returns what staff have decided about the question at index, if anything.
func (a *Assignment) Ruling(index int) quiz.Ruling {
	switch {
	case a.Voided.Has(index):
		return quiz.Voided
	case a.Granted.Has(index):
		return quiz.Granted
	}
	return 0
}
