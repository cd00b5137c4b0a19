package setfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// A convention is a way in which a file's answers point to its choices.
type convention string

// The conventions. The zero value tries letters, then texts, then positions.
const (
	byLetter   convention = "letters"
	byText     convention = "texts"
	byPosition convention = "positions"
	fromZero   convention = "from0"
)

var conventionLabels = map[convention]string{
	byLetter: "Letters", byText: "The choices' texts", byPosition: "Positions, from 1", fromZero: "Positions, from 0",
}

// templateKey matches the heading of answers in Kahoot's and Blooket's templates, which ask for positions.
var templateKey = lazy.Regexp(`(?i)choose at least one|answer #`)

// withChoices returns the drafts that have both choices and an answer.
func (r *reader) withChoices() []*Draft {
	return filter(
		r.usable(),
		func(d *Draft) bool { return d.Correct != "" && cmp.Or(d.Choices...) != "" && d.keys == "" },
	)
}

// settleChoices completes the choices of a table's drafts, and decides once for all of them how to read the answers.
func (r *reader) settleChoices(t table) (err error) {
	drafts, columns, beside := r.withChoices(), t.choiceColumns(), t.has(wrongChoicePart)
	if len(drafts) == 0 {
		return nil
	}
	heading := t.Heading.Cells[t.columns(correctPart)[0]]
	r.anyRight = heading == "Correct" || templateKey().MatchString(heading)
	if len(columns) == 1 && splitCells(drafts, beside) {
		r.Guessed = true
	}
	// Answers that keep coming back are likely to be labels, but a sender who named the columns knows best.
	keys := t.Sample(t.columns(correctPart)[0], sheet.TopRows)
	areLabels := !r.Named && distinct(keys) <= min(maxChoices, 2*len(keys)/3)
	if !beside && !areLabels && len(drafts) > 1 && 2*count(drafts, (*Draft).isAnswered) < len(drafts) {
		answer, err := r.Ask(r.answers, ask.Question{
			Topic: "add", Text: "Most answers are none of their line's choices. Are those only the wrong ones?",
			Details: []string{drafts[0].example()},
			Options: []ask.Option{{Label: "Yes: the answer is one more choice", Value: "y"}, {Label: "No", Value: "n"}},
		})
		if err != nil {
			return err
		}
		beside = answer == "y"
	}
	if !beside {
		// A heading such as choice1 is for a program, which may well count from 0.
		numbered := slices.Contains(strings.Fields(t.Heading.Cells[columns[0]]), "1")
		return r.settleKeys(drafts, heading, numbered)
	}
	for _, d := range drafts {
		wrong := filter(d.Choices, isText)
		d.Choices, d.keys = slices.Insert(wrong, r.dealer.Rand.IntN(len(wrong)+1), d.Correct), byText
	}
	return nil
}

// settleKeys gives the drafts one convention. heading is that of their answers, and numbered
// says that the file numbers its choices from 1.
func (r *reader) settleKeys(drafts []*Draft, heading string, numbered bool) error {
	keys, err := r.decideConvention(drafts, heading, numbered)
	for _, d := range drafts {
		d.keys = keys
		if !d.fits(keys) && d.rightChoices(keys) != nil {
			r.Doubt(d.line, "the answer is not written in the same way as the others.")
		}
	}
	return err
}

func (r *reader) decideConvention(drafts []*Draft, heading string, numbered bool) (convention, error) {
	if templateKey().MatchString(heading) {
		return byPosition, nil
	}
	candidates := []convention{byLetter, byText, byPosition}
	countsFromZero := func(d *Draft) bool { return d.Correct == "0" && d.named() == nil }
	isPastTheEnd := func(d *Draft) bool { return !d.fits(fromZero) && d.fits(byPosition) }
	startsAtOne := numbered || slices.ContainsFunc(drafts, isPastTheEnd)
	isIndex := strings.Contains(strings.ToLower(heading), "index")
	if !startsAtOne || isIndex || slices.ContainsFunc(drafts, countsFromZero) {
		candidates = append(candidates, fromZero)
	}
	readable, fits := filter(drafts, func(d *Draft) bool { return d.fits(candidates...) }), map[convention]int{}
	for _, c := range candidates {
		fits[c] = count(readable, func(d *Draft) bool { return d.fits(c) })
	}
	fitting := filter(candidates, func(c convention) bool { return fits[c] == len(readable) })
	mayBeMistypedNumbers := !numbered && len(readable) < 3 && !slices.ContainsFunc(readable, (*Draft).isInWords)
	switch {
	case slices.Contains(fitting, fromZero) && !slices.Contains(fitting, byPosition): // a 0 may also be a slip
		fitting = append(fitting, byPosition)
	case slices.Equal(fitting, []convention{byPosition}) && mayBeMistypedNumbers:
		fitting = []convention{byPosition, byText}
	case len(fitting) == 0: // the file mixes them, which matters only where they disagree
		fitting = filter(candidates, func(c convention) bool { return fits[c] > 0 })
		slices.SortStableFunc(fitting, func(a, b convention) int { return fits[b] - fits[a] })
	}
	for _, d := range readable {
		disagrees := func(c convention) bool { return !slices.Equal(d.rightChoices(c), d.rightChoices(fitting[0])) }
		if !slices.ContainsFunc(fitting, disagrees) {
			continue
		}
		q := ask.Question{Topic: "keys", Text: "How should I read the answers?", Details: []string{d.example()}}
		for _, c := range fitting {
			q.Options = append(q.Options, ask.Option{Label: conventionLabels[c], Value: string(c)})
			if right := d.rightChoices(c); right != nil {
				choice := say.Quote(d.Choices[right[0]])
				q.Details = append(q.Details, conventionLabels[c]+": the right choice is "+choice)
			}
		}
		answer, err := r.Ask(r.answers, q)
		return convention(answer), err
	}
	return fitting[0], nil
}

// example shows a draft as it was read.
func (d Draft) example() string {
	text := say.Quote(d.Text) + " has "
	var choices []string
	for _, choice := range filter(d.Choices[:min(len(d.Choices), maxChoices)], isText) {
		choices = append(choices, say.Quote(choice))
	}
	if choices != nil {
		text += "the choices " + strings.Join(choices, ", ") + ", and "
	}
	return text + "the answer " + say.Quote(d.answer()) + "."
}

// answer returns the texts of the right choices once the file's convention is known, and otherwise what was written.
func (d Draft) answer() string {
	var texts []string
	for _, i := range d.under(d.keys) {
		texts = append(texts, d.Choices[i])
	}
	return cmp.Or(strings.Join(texts, " or "), d.Correct)
}

func isText(text string) bool { return text != "" }
