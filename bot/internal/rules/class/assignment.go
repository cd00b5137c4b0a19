package class

import (
	"math/bits"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

// A Mask is a set of questions, with bit i standing for the one at index i.
type Mask int64

// Has reports whether the question at index is in the set.
func (m Mask) Has(index int) bool { return m>>index&1 == 1 }

// With returns the set with the question at index put in or taken out.
func (m Mask) With(index int, in bool) Mask {
	if in {
		return m | 1<<index
	}
	return m &^ (1 << index)
}

// Len returns the number of questions in the set.
func (m Mask) Len() int { return bits.OnesCount64(uint64(m)) }

// An Assignment is a homework, a graded live quiz, or a make-up of such a quiz. It is stored as JSON.
type Assignment struct {
	ID      id.Assignment `json:"id"`
	Class   id.Class      `json:"class"`
	Name    string        `json:"name"`
	Created time.Time     `json:"created"`
	// Live marks a graded quiz. Until it ends it has no Due and no questions.
	Live bool      `json:"live,omitempty"`
	Due  time.Time `json:"due,omitzero"`
	// Opens is set for homework that was set ahead. Until then only staff know of it.
	Opens time.Time `json:"opens,omitzero"`
	// SolverOn lets students have rows of their choosing solved while they work on it.
	SolverOn bool `json:"solver_on,omitempty"`
	// Lab marks a programming assignment, whose one question is of the kind [quiz.Program].
	Lab bool `json:"lab,omitempty"`
	// MakesUp is the graded quiz of which this is a make-up, if it is one. A make-up is due as soon as it is
	// made, so it is open only to the students who have an extension of it.
	MakesUp id.Assignment `json:"makes_up,omitempty"`
	// ReleasedEarly means that the solutions of shared questions do not wait for the last extension.
	ReleasedEarly bool `json:"released_early,omitempty"`
	// PendingNotice is the next notice to post in the class's channel, if any. Whoever claims it has until
	// Lease to send it.
	PendingNotice Notice    `json:"pending_notice,omitempty"`
	Lease         time.Time `json:"lease,omitzero"`
	// Lost holds how much of a deadline's last hour outages have taken, by the deadline in Unix milliseconds.
	Lost map[int64]time.Duration `json:"lost,omitempty"`
	// Recovered is the end of the last outage of which the channel was to be told.
	Recovered time.Time `json:"recovered,omitzero"`

	// Shared holds the questions, with a slot for each that is dealt at the Level for every student.
	Shared []quiz.Question `json:"shared,omitempty"`
	Level  quiz.Level      `json:"level,omitempty"`
	// SharedCount is the number of shared questions, in an outline, which leaves the questions themselves
	// out.
	SharedCount int `json:"shared_count,omitempty"`

	// Dealt marks those of the Shared questions that no teacher wrote. Outside a live quiz, each student gets
	// them afresh.
	Dealt Mask `json:"dealt,omitempty"`
	// InOrder keeps the shared questions from being shuffled.
	InOrder bool `json:"in_order,omitempty"`
	// Worths holds each question's points. It is nil if each is worth 1.
	Worths []float64 `json:"worths,omitempty"`

	Voided     Mask                  `json:"voided,omitempty"`
	Granted    Mask                  `json:"granted,omitempty"` // counted as right for everyone who took part
	Extensions map[Subject]time.Time `json:"extensions,omitempty"`
	// Accommodated holds the deadlines that come from students' standing extra time.
	Accommodated map[Subject]time.Time `json:"accommodated,omitempty"`
	// Waiting holds when a student brought in work whose marks were out. It counts once staff admit it.
	Waiting   map[Subject]time.Time `json:"waiting,omitempty"`
	Overrides map[Subject]Override  `json:"overrides,omitempty"`
}

// Outline returns a copy without the shared questions, which may be large. It
// serves for deadlines and marks, but not for asking or judging a question.
func (a *Assignment) Outline() *Assignment {
	outline := *a
	outline.Shared, outline.SharedCount = nil, a.Len()
	return &outline
}

// HasShared reports whether any question is the same for everyone. It works on an outline too.
func (a *Assignment) HasShared() bool { return a.Len() > a.Dealt.Len() }

// IsKnownUnopened reports whether a student can learn from a classmate what they will be asked.
func (a *Assignment) IsKnownUnopened() bool { return a.HasShared() || a.Lab }

// SetLab makes the assignment a programming one. Its tests are dealt for each student.
func (a *Assignment) SetLab(lab diagnosis.Lab) {
	a.Share([]quiz.Question{{Kind: quiz.Program, Lab: &lab, Points: new(float64(diagnosis.Groups))}})
	a.Lab, a.InOrder, a.Dealt = true, true, 1
}

// Share makes questions, which may include slots, the assignment's own.
func (a *Assignment) Share(questions []quiz.Question) {
	a.Shared = questions
	var worths []float64
	for i, q := range questions {
		if q.IsSlot() {
			a.Dealt = a.Dealt.With(i, true)
		}
		worths = append(worths, q.Worth())
	}
	a.setWorths(worths)
}

func (a *Assignment) setWorths(worths []float64) {
	a.Worths = nil
	if slices.ContainsFunc(worths, func(worth float64) bool { return worth != 1 }) {
		a.Worths = worths
	}
}

func (a *Assignment) worth(index int) float64 {
	if a.Worths == nil {
		return 1
	}
	return a.Worths[index]
}

// An AssignmentHeading is enough of an assignment to find it by name.
type AssignmentHeading struct {
	ID       id.Assignment `db:"id"`
	Name     string        `db:"title"`
	Opens    time.Time     `db:"opens"`
	IsMakeUp bool          `db:"is_make_up,derived"`
}

// Len returns the number of questions, voided ones included.
func (a *Assignment) Len() int { return max(len(a.Shared), a.SharedCount) }

// IsMakeUp reports whether the assignment is a private sitting of a graded quiz.
func (a *Assignment) IsMakeUp() bool { return a.MakesUp != "" }

// IsHomework reports whether the assignment is neither a live quiz nor a make-up.
func (a *Assignment) IsHomework() bool { return !a.Live && !a.IsMakeUp() }

// Running reports whether the assignment is a live quiz that has not ended.
func (a *Assignment) Running() bool { return a.Due.IsZero() }

// Opened reports whether students may know of the assignment.
func (a *Assignment) Opened(now time.Time) bool { return !now.Before(a.Opens) }

// WaitsForExtensions reports whether everyone's marks and solutions wait for the last extension.
func (a *Assignment) WaitsForExtensions() bool {
	return a.IsHomework() && a.HasShared() && !a.ReleasedEarly
}

// marksAt returns when students with no extension get their marks and solutions.
func (a *Assignment) marksAt() time.Time {
	if a.WaitsForExtensions() {
		return a.Ends()
	}
	return a.Due
}

// MarksVisibleToClass reports whether students with no extension have their marks and solutions.
func (a *Assignment) MarksVisibleToClass(now time.Time) bool {
	return !a.Running() && !now.Before(a.marksAt())
}

// MarksVisibleTo reports whether s may see their mark and their solutions.
func (a *Assignment) MarksVisibleTo(s Student, now time.Time) bool {
	return a.MarksVisibleToClass(now) && !a.OpenFor(s, now)
}

// ReleaseEarly gives out marks and solutions without waiting for the last extension, if the deadline has
// passed.
func (a *Assignment) ReleaseEarly(now time.Time) {
	a.ReleasedEarly = !now.Before(a.Due)
	a.Schedule(now)
}

// Move changes the deadline for everyone, and gives the students who have extra time that much more.
func (a *Assignment) Move(due time.Time, extra Accommodations, now time.Time) {
	a.Due, a.ReleasedEarly = due, false
	a.AccommodateAll(extra)
	a.Schedule(now)
}

// Ended reports whether the deadline and every extension have passed.
func (a *Assignment) Ended(now time.Time) bool { return !a.Running() && !now.Before(a.Ends()) }

// Close brings the deadline forward to now, and ends the extensions too if asked.
func (a *Assignment) Close(now time.Time, extensionsToo bool) {
	if now.Before(a.Due) {
		a.Due = now
	}
	for _, deadlines := range []map[Subject]time.Time{a.Extensions, a.Accommodated} {
		for subject, until := range deadlines {
			if extensionsToo && until.After(now) {
				deadlines[subject] = now
			}
		}
	}
	a.Schedule(now)
}

// refile moves what is recorded about s from their account to their line of the roster, so
// that it follows them to another account.
func (a *Assignment) refile(s Student) {
	refile(a.Extensions, s)
	refile(a.Accommodated, s)
	refile(a.Waiting, s)
	refile(a.Overrides, s)
}

// Erase removes what the assignment records about s.
func (a *Assignment) Erase(s Student) {
	for _, subject := range s.Subjects() {
		delete(a.Extensions, subject)
		delete(a.Accommodated, subject)
		delete(a.Waiting, subject)
		delete(a.Overrides, subject)
	}
}
