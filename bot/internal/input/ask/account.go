package ask

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// An Account says what became of the lines of a file of questions that were not simply read. It holds
// the rule for saving: at once if it has nothing but notes, and otherwise only after the sender confirms.
type Account struct {
	Layout    []string // how the file was read
	Guessed   bool     // the file itself does not state that layout
	Named     bool     // the sender has named the columns
	MayChange bool     // the sender is offered to name the columns, which [Answers.Changed] then reports

	leftOut int // questions
	faults  []fault
	remarks []*remark
	byText  map[string]*remark
}

type fault struct {
	line int
	text string
}

// A remark is said once, however many lines it is true of.
type remark struct {
	text     string
	lines    []int
	doubtful bool
}

// Note records something about a line that was understood. The text begins in lower case.
func (a *Account) Note(line int, text string) {
	r := a.byText[text]
	if r == nil {
		if a.byText == nil {
			a.byText = map[string]*remark{}
		}
		r = &remark{text: text}
		a.byText[text], a.remarks = r, append(a.remarks, r)
	}
	r.lines = append(r.lines, line)
}

// Doubt is like Note, for a line that may have been misread.
func (a *Account) Doubt(line int, text string) {
	a.Note(line, text)
	a.byText[text].doubtful = true
}

// LeaveOut records that some questions, from a line on, cannot be saved. The text names the line.
func (a *Account) LeaveOut(line, questions int, text string) {
	a.leftOut += questions
	a.faults = append(a.faults, fault{line, text})
}

// Notes returns the notes and doubts, as sentences that name their lines.
func (a *Account) Notes() (notes []string) {
	for _, r := range a.remarks {
		notes = append(notes, r.String())
	}
	if a.leftOut == 0 {
		return notes
	}
	left := remark{text: say.Count(a.leftOut, "question") + " left out, as you chose."}
	for _, f := range a.faults {
		left.lines = append(left.lines, f.line)
	}
	return append(notes, left.String())
}

func (r *remark) String() string {
	const few = 6
	lines := slices.Compact(slices.Sorted(slices.Values(r.lines)))
	var names []string
	for _, line := range lines[:min(len(lines), few)] {
		names = append(names, strconv.Itoa(line))
	}
	if len(lines) > few {
		names = append(names, fmt.Sprint(len(lines)-few, " more"))
	}
	return english.PluralWord(len(lines), "Line", "") + " " + english.WordSeries(names, "and") + ": " + r.text
}

// Confirm returns nil if the good questions may be saved, or if the file has nothing to ask about.
func (a *Account) Confirm(answers Answers, good int) error {
	slices.SortStableFunc(a.faults, func(x, y fault) int { return x.line - y.line })
	var details []string
	for _, f := range a.faults {
		details = append(details, f.text)
	}
	for _, r := range a.remarks {
		if r.doubtful {
			details = append(details, r.String())
		}
	}
	q := Question{Topic: "save", Details: details}
	switch {
	case details == nil && !a.Guessed && !a.Named, good+a.leftOut == 0 && !a.MayChange:
		return nil
	case good == 0 && len(a.faults) == 1 && !a.MayChange:
		return advice.Error(a.faults[0].text)
	case good == 0:
		q.Text = fmt.Sprintf("I found %s, and can use none. Correct the file and send it again.",
			say.Count(a.leftOut, "question"))
	case len(a.faults) > good && !a.Named: // the few that fit may do so by chance
		q.Text = fmt.Sprintf("I found %s, and can use only %s, so I may have misread the file. "+
			"Correct it and send it again.", say.Count(good+a.leftOut, "question"), say.Thousands(good))
	case a.leftOut == 0:
		rest := "and left out none"
		if details != nil { // a line that was not understood may be a question
			rest = "but am not sure of every line"
		}
		q.Text = fmt.Sprintf("I read %s, %s. Is this right?", say.Count(good, "question"), rest)
		q.Options = []Option{{"Save " + say.Count(good, "question"), "y"}}
	default:
		q.Text = fmt.Sprintf("I read %s, and left out %s. Correct the file and send it again, or go on without.",
			say.Count(good, "question"), say.Thousands(a.leftOut))
		q.Options = []Option{{"Save the other " + say.Thousands(good), "y"}}
	}
	_, err := a.Ask(answers, q)
	return err
}

// Ask is like [Answers.To], and also shows the layout, on which the question may depend.
// A file that needed a question also needs confirming, so that the sender sees what came of the answer.
func (a *Account) Ask(answers Answers, q Question) (string, error) {
	a.Guessed = true
	q.Details = slices.Concat(a.Layout, q.Details)
	if a.MayChange {
		q.Options = append(q.Options, change)
	}
	if _, since, changed := strings.Cut(string(answers), "="+change.Value); changed {
		answers = Answers(since) // the earlier ones were about another layout
	}
	return answers.To(q)
}

var change = Option{"Change the columns", "change"}

// Changed reports whether the sender chose to change the layout, at any question.
func (a Answers) Changed() bool { return strings.Contains(string(a), "="+change.Value) }
