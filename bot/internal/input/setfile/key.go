package setfile

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/input/answers"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

var (
	// Some countries' spreadsheets store the list 1,3 as the number 1.3.
	betweenLabels  = lazy.Regexp(`(?i)(?:[\s,;/&+|.()]|\band\b|\bor\b|_|\b(?:answer|option|choice))+`)
	startsWithWord = lazy.Regexp(`^\PN*\pL`)
)

// longestKey is more bytes than a choice and its letter can have, so longer text need not be compared.
const longestKey = 5 * maxChoice

const severalRight = "several choices are right. Students pick one, and any of them earns the point."

// keyedChoices returns the choices that are filled in, with the right ones marked.
func (d Draft) keyedChoices() (choices []quiz.Choice, notes []string, err error) {
	for i, text := range d.Choices {
		if text == "" {
			continue
		}
		if err := Choices.checkLength(text, maxChoice); err != nil {
			return nil, nil, err
		}
		if slices.Contains(d.Choices[:i], text) {
			return nil, nil, Choices.errorf("Two choices are both %s. Change or remove one.", say.Quote(text))
		}
		choices = append(choices, quiz.Choice{Value: int64(len(choices)), Text: text})
		if len(choices) > maxChoices {
			break
		}
	}
	if len(choices) < 2 || len(choices) > maxChoices {
		return nil, nil, Choices.errorf("Give 2 to %d choices, or none if the answer is a number to type.", maxChoices)
	}
	if slices.Contains(d.Choices[:len(choices)], "") {
		notes = append(notes, "a choice is empty, so those after it move up a letter.")
	}

	right := d.rightChoices(d.keys)
	namesAnother := d.keys == "" && d.named() != nil && !slices.Equal(right, d.named())
	if namesAnother {
		notes = append(notes, fmt.Sprintf("I took the answer %s for a choice's letter, "+
			"though it is also another's text.", say.Quote(d.Correct)))
	}
	if right == nil {
		return nil, nil, Correct.errorf("The answer %s is not one of the choices. "+
			"Give its letter, or several, as in A, C.", say.Quote(d.Correct))
	}
	for i, c := range choices {
		choices[i].Right = slices.Contains(right, slices.Index(d.Choices, c.Text))
	}
	if len(right) > 1 {
		notes = append(notes, severalRight)
	}
	return choices, notes, nil
}

// rightChoices returns the indexes of the choices that the answer means. If the file's
// convention does not fit it, the answer may still be a letter, a text, or a position among words.
func (d Draft) rightChoices(keys convention) []int {
	for _, c := range []convention{keys, byLetter, byText} {
		if right := d.under(c); right != nil {
			return right
		}
	}
	if keys == fromZero || !d.isInWords() { // among numbers, 3 may be a slip and not the third
		return nil
	}
	return d.under(byPosition)
}

func (d Draft) isInWords() bool { return !slices.ContainsFunc(d.Choices, isNumber) }

// fits reports whether the answer means a choice under any of some conventions.
func (d Draft) fits(conventions ...convention) bool {
	return slices.ContainsFunc(conventions, func(c convention) bool { return d.under(c) != nil })
}

func (d Draft) isAnswered() bool { return d.fits(byLetter, byText, byPosition, fromZero) }

// under returns the indexes of the choices that the answer means under one convention, or nil.
func (d Draft) under(c convention) []int {
	if d.Correct == "" || len(d.Correct) > longestKey {
		return nil
	}
	if right := d.labelledText(); right != nil && d.named() == nil {
		return right // it has both a letter and a text, and so is clear under any convention
	}
	labelled := d.labelled(c)
	if c == byText || len(labelled) > 1 && d.named() != nil { // "A and B" may be a choice of its own
		return d.named()
	}
	return labelled
}

// labelled returns the choices whose letters, or numbers, make up the answer.
func (d Draft) labelled(c convention) (right []int) {
	first, hasLabels := map[convention]byte{byLetter: 'A', byPosition: '1', fromZero: '0'}[c]
	answer := strings.TrimSuffix(width.Fold.String(d.Correct), ".0") // a column of whole numbers may be saved as 2.0
	for label := range strings.FieldsSeq(strings.ToUpper(betweenLabels().ReplaceAllString(answer, " "))) {
		i := int(label[0]) - int(first)
		isChoice := i >= 0 && i < len(d.Choices) && d.Choices[i] != ""
		if !hasLabels || len(label) > 1 || !isChoice {
			return nil
		}
		right = append(right, i)
	}
	slices.Sort(right)
	return slices.Compact(right)
}

// labelledText returns the choice whose letter and text the answer gives, as in "B) Paris".
func (d Draft) labelledText() []int {
	i, text, lettered := cutLetter(d.Correct)
	if lettered && i < len(d.Choices) && strings.EqualFold(plainText(text), plainText(d.Choices[i])) {
		return []int{i}
	}
	return nil
}

func plainText(text string) string { return strings.Trim(oneLine(text), "*`.") }

// named returns the one choice whose text is the answer.
func (d Draft) named() (right []int) {
	if i := slices.Index(d.Choices, d.Correct); i >= 0 {
		return []int{i}
	}
	value, isValue := numbers.Decimal(d.Correct)
	answer := plainText(d.Correct)
	for i, choice := range d.Choices {
		if choice == "" || len(choice) > longestKey {
			continue
		}
		number, isNumeric := numbers.Decimal(choice)
		sameValue := isValue && isNumeric && number == value
		if sameValue || strings.EqualFold(plainText(choice), answer) {
			right = append(right, i)
		}
	}
	if len(right) > 1 {
		return nil
	}
	return right
}

func isNumber(text string) bool {
	_, err := numbers.Exact(text)
	return err == nil
}

// readNumbers reads the right answers to a question that has no choices.
func readNumbers(text string) ([]quiz.Choice, error) {
	right, err := answers.ReadKeys(text)
	if err != nil && startsWithWord().MatchString(text) {
		return nil, Correct.errorf("The answer %s is not a number, and I can't mark typed words. "+
			"Give a number, or add choices.", say.Quote(text))
	} else if err != nil {
		return nil, Correct.errorf("%s If the answer is not a number, add choices.", err)
	}
	return right, nil
}

// rekey returns a teacher's own question with the key that correct gives, as a set's column Correct would.
func rekey(q quiz.Question, correct string) (_ quiz.Question, err error) {
	if q.Kind == quiz.OwnNumber {
		q.Choices, err = readNumbers(correct)
	} else {
		q.Choices, _, err = Draft{Choices: choiceTexts(q), Correct: correct}.keyedChoices()
	}
	return q, err
}

func choiceTexts(q quiz.Question) (texts []string) {
	for _, c := range q.Choices {
		texts = append(texts, c.Text)
	}
	return texts
}

// checkKey refuses an answer to a question on a row, unless it is the one that the bot worked out.
func (d Draft) checkKey(key cleared.Question) error {
	q := key.Question()
	if d.Correct == "" {
		return nil
	}
	var agrees bool
	if q.Kind.Numeric() {
		total, ok := numbers.Whole(d.Correct)
		agrees = ok && q.Judge(quiz.Choice{Value: total}.Entry()).Right
	} else if pick, ok := answers.ReadPick(q, d.Correct); ok {
		agrees = q.Picked(pick).Right
	}
	if agrees || d.Correct == wording.Key(key, false) {
		return nil
	}
	return Correct.errorf("Your answer is %s, but mine is %s, to %q Correct or remove yours. "+
		"To ask something else, give it choices, or the kind number.",
		say.Quote(d.Correct), wording.Key(key, false), wording.Question(q))
}

// TypedKey writes the key of a teacher's own question so that reading it again is sure to give that key.
func TypedKey(key cleared.Question) string {
	q := key.Question()
	d := Draft{Choices: choiceTexts(q), Correct: wording.Correct(key)}
	// A choice's own text may be "B" or "A, C".
	for q.Kind == quiz.OwnChoice && d.named() != nil && !slices.Equal(d.named(), d.labelled(byLetter)) {
		d.Correct = "choice " + d.Correct
	}
	return d.Correct
}
