// Package setfile reads a teacher's questions from a table, Aiken text, Markdown or lines of coins, and writes
// them back as a table. It decides on one layout for a file, and accounts for each line that does not fit it.
package setfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// A Reading is the questions of a file, and what its author should know of how they were read.
type Reading struct {
	Questions []quiz.Question
	Notes     []string
}

// An UnconfirmedError holds the questions that would be saved, to be shown with the error that it wraps.
type UnconfirmedError struct {
	error
	Questions []quiz.Question
}

func (e UnconfirmedError) Unwrap() error { return e.error }

// A Dealer completes the questions that are on a row.
type Dealer struct {
	Rand *rand.Rand
	// Clear is asked before anything is said that depends on such a question's key.
	Clear func(quiz.Question) (cleared.Question, error)
}

// ReadFile is [Read] for the contents of a file.
func ReadFile(ctx context.Context, dealer Dealer, data []byte, answers ask.Answers) (Reading, error) {
	if bytes.HasPrefix(data, []byte("PK")) && bytes.Contains(data, []byte("imsmanifest.xml")) {
		return Reading{}, errOtherFormat("QTI")
	}
	sheets, err := answers.Sheets(ctx, data)
	if err != nil {
		return Reading{}, err
	}
	s, notes, err := answers.Sheet(sheets, func(s sheet.Sheet) bool { return knownTable(ctx, s).isComplete() })
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return Reading{}, err
	}
	reading, err := Read(ctx, dealer, s, answers)
	reading.Notes = append(notes, reading.Notes...)
	return reading, err
}

// Read reads a sheet in whichever form it is. The notes are sentences that name the line.
// An error is an [*ask.Question], an [advice.Error], the dealer's or the context's.
func Read(ctx context.Context, dealer Dealer, s sheet.Sheet, answers ask.Answers) (Reading, error) {
	s, err := s.Bounded()
	if err != nil {
		return Reading{}, err
	}
	r := reader{ctx: ctx, dealer: dealer, answers: answers}
	err = r.collect(s)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return Reading{}, err
	}
	r.faultContradictions()
	questions, err := r.build()
	if err != nil {
		return Reading{}, err
	}
	if err := r.Confirm(answers, len(questions)); err != nil {
		return Reading{}, UnconfirmedError{err, questions}
	}
	if len(questions) == 0 {
		return Reading{}, errNoQuestions
	}
	return Reading{questions, r.Notes()}, nil
}

const errNoQuestions = advice.Error("I found no questions. Send a table headed Question, A, B, C, D, Correct; " +
	"or text with lettered choices and a line like ANSWER: B; or a row of coins on each line.")

// mostFaulty is how many drafts may fail before the rest are only counted.
const mostFaulty = 2000

// A reader first collects drafts from a sheet, and then builds their questions.
type reader struct {
	ask.Account
	ctx     context.Context // once it ends, any step may stop short, and Read discards the result
	dealer  Dealer
	answers ask.Answers
	drafts  []*Draft
	// anyRight says that the file has our own headings, or a template's, under which any one right choice earns the point.
	anyRight bool
}

// collect tells which form a sheet has, and reads its drafts.
func (r *reader) collect(s sheet.Sheet) error {
	known := knownTable(r.ctx, s)
	if known.isComplete() {
		return r.readTable(known)
	}
	lines, likeliest := strings.Split(s.Text, "\n"), s.Likeliest(r.ctx, s.LikelyQuoting())
	text := gatherChoices(classify(r.ctx, lines))
	lettered := slices.ContainsFunc(
		text,
		func(l textLine) bool { return l.kind == keyLine || l.choices != nil && l.item.sure },
	)
	top, wordy := s.Text[:min(len(s.Text), 16<<10)], hasColumnsOfWords(likeliest)
	switch {
	case moodleXML().MatchString(top):
		return errOtherFormat("Moodle XML")
	case qtiXML().MatchString(top):
		return errOtherFormat("QTI")
	case !lettered && gift().MatchString(top): // among lettered choices it is more likely code
		return errOtherFormat("GIFT")
	case !wordy && !lettered && isOfCoins(lines):
		r.readLines(lines)
		return nil
	case !wordy && slices.ContainsFunc(text, isAnchor):
		return r.readText(text)
	case len(likeliest.Heading.Cells) < 2:
		return errNoQuestions
	case len(known.Heading.Cells) == len(likeliest.Heading.Cells) && known.Heading.Line <= likeliest.Heading.Line:
		return r.readTable(known)
	}
	return r.readTable(likelyTable(likeliest))
}

func (r *reader) add(line int, d Draft) *Draft {
	d.line = line
	r.drafts = append(r.drafts, &d)
	return &d
}

// faultContradictions faults the drafts that have the same words and choices, but not the same answer.
// That is what a table with a line for each choice looks like, if it is read with one for each question.
func (r *reader) faultContradictions() {
	alike := map[string][]*Draft{}
	for _, d := range filter(r.usable(), func(d *Draft) bool { return d.Correct != "" }) {
		words := fmt.Sprintf("%q", append(slices.Sorted(slices.Values(d.Choices)), d.Text, d.row))
		alike[words] = append(alike[words], d)
	}
	for _, drafts := range alike {
		first := drafts[0].answer()
		if slices.ContainsFunc(drafts, func(d *Draft) bool { return d.answer() != first }) {
			for _, d := range drafts {
				d.flaw = Correct.errorf("%s is asked more than once, with different answers. "+
					"Give each question once, with all its choices.", say.Quote(d.Text+d.row))
			}
		}
	}
}

// usable returns the drafts that build may reach.
func (r *reader) usable() []*Draft {
	return r.drafts[:min(len(r.drafts), quiz.MaxSetQuestions+mostFaulty)]
}

// build makes the questions. Every draft becomes one, or is counted as left out.
func (r *reader) build() (questions []quiz.Question, _ error) {
	for i, d := range r.drafts {
		if err := r.ctx.Err(); err != nil {
			return nil, err
		}
		if full := len(questions) == quiz.MaxSetQuestions; full || i-len(questions) == mostFaulty {
			why := "too many above it are faulty. Correct those first."
			if full {
				why = fmt.Sprintf("a set holds at most %s questions. Split it.", say.Thousands(len(questions)))
			}
			r.LeaveOut(d.line, len(r.drafts)-i, fmt.Sprintf("Line %d and all below: %s", d.line, why))
			break
		}
		one, err := d.Read(r.dealer)
		if _, isMistake := errors.AsType[advice.Error](err); isMistake {
			r.LeaveOut(d.line, 1, fmt.Sprintf("Line %d: %v", d.line, err))
			continue
		} else if err != nil {
			return nil, err
		}
		if questions == nil && one.Questions[0].IsOwn() {
			r.Layout = append(r.Layout, fmt.Sprintf("On line %d, %s", d.line, d.example()))
		}
		questions = append(questions, one.Questions...)
		for _, note := range one.Notes {
			r.Note(d.line, note)
		}
		if slices.Contains(one.Notes, severalRight) && !r.anyRight { // its author may want them all picked
			r.Doubt(d.line, severalRight)
		}
	}
	return questions, nil
}

// commonest returns the trait that most values have, or the first to get that far, and its count.
func commonest[T any, K comparable](values []T, trait func(T) K) (best K, most int) {
	counts := map[K]int{}
	for _, v := range values {
		k := trait(v)
		counts[k]++
		if counts[k] > most {
			best, most = k, counts[k]
		}
	}
	return best, most
}

func distinct(texts []string) int { return len(slices.Compact(slices.Sorted(slices.Values(texts)))) }

func filter[T any](values []T, fits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(values), func(v T) bool { return !fits(v) })
}

func count[T any](values []T, fits func(T) bool) (n int) {
	for _, v := range values {
		if fits(v) {
			n++
		}
	}
	return n
}

func errOtherFormat(name string) error {
	return advice.Errorf("That file is in the %s format, which I don't read. Export the questions as Aiken text, "+
		"as Moodle can, or copy them into a table headed Question, A, B, C, D, Correct.", name)
}

var (
	// gift matches the title of a GIFT question, or its braces at the end of a line.
	gift = lazy.Regexp(
		`(?m)^::.+::|\{\s*(?:[=~][^{}]*[=~][^{}]*|=[^{}]+|#\s*=?-?[\d.][^{}]*|T|F|TRUE|FALSE)\}[^{}\n]*$`)
	moodleXML = lazy.Regexp(`^\s*(?s:<\?xml.*?)?<quiz>`)
	qtiXML    = lazy.Regexp(`^\s*(?s:<\?xml.*?)?<(?:questestinterop|(?:qti-)?assessment-?[IiTt])`)
)
