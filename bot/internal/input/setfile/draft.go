package setfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

// The limits on the parts of a question, in characters. Together they must also fit in one message.
const (
	maxText        = 1500
	maxPrompt      = 200 // above a row
	maxChoice      = 300
	maxExplanation = 1000
	maxChoices     = 5
)

// A Draft is one question as its author wrote it.
type Draft struct {
	Text        string
	Choices     []string // by letter, so some may be empty
	Correct     string
	Explanation string
	Points      string

	row, kind, seconds string
	keys               convention // that of its file
	line               int
	flaw               error // found in reading the file
}

// A Part is a part of a draft.
type Part string

// The parts, as a message names them.
const (
	Text        Part = "question"
	Choices     Part = "choice"
	Correct     Part = "answer"
	Explanation Part = "explanation"
	Points      Part = "points"
	timeLimit   Part = "time limit"
)

// A PartError says what is wrong with one part of a draft, and how to mend it.
type PartError struct {
	Part   Part
	advice error
}

func (e PartError) Error() string { return e.advice.Error() }
func (e PartError) Unwrap() error { return e.advice }

func (p Part) errorf(format string, args ...any) error {
	return PartError{p, advice.Errorf(format, args...)}
}

func (p Part) checkLength(text string, limit int) error {
	if n := utf8.RuneCountInString(text); n > limit {
		return p.errorf("The %s %s is %d over the limit of %d characters. Shorten it.",
			p, say.Quote(text), n-limit, limit)
	}
	return nil
}

var (
	// onlyRow is text that is a row of coins, or one with a kind after a bar.
	onlyRow = lazy.Regexp(`^[\[(]?[-−]?\d+(?:[ ,]+[-−]?\d+)+[\])]? *(?:\||$)`)
	// noWholes is how some formats of a spreadsheet show a proper fraction.
	noWholes    = lazy.Regexp(`^(-?)0 +(\d+/\d+)$`)
	endSpaces   = lazy.Regexp(`(?m) +$`)
	secondsUnit = lazy.Regexp(`(?i) ?(?:s|secs?|seconds)$`)
)

// Read makes the draft's one question, on the terms of the function [Read].
// Its notes name no line, and begin in lower case.
func (d Draft) Read(dealer Dealer) (r Reading, err error) {
	if d.flaw != nil {
		return r, d.flaw
	}
	d = d.tidy()
	isBare, isRow := !d.isOwn() && d.row == "", onlyRow().MatchString(d.Text)
	if isBare && !isRow && isTruth(d.Correct) {
		d.Choices, d.Correct = []string{"True", "False"}, truthOf(d.Correct)
	} else if isBare && isRow && !strings.Contains(d.Text, "\n") {
		d.row, d.Text = d.Text, ""
	}

	var q quiz.Question
	switch {
	case d.isSlot():
		q = quiz.Question{Kind: quiz.Kind(strings.ToLower(d.kind)), Prompt: d.Text}
		err = Text.checkLength(q.Prompt, maxPrompt)
	case d.isOwn() || d.row == "":
		q, r.Notes, err = d.ownQuestion()
	default:
		q, r.Notes, err = d.rowQuestion(dealer)
	}
	if err == nil {
		q.Points, err = readPoints(d.Points)
	}
	if err != nil {
		return r, err
	}
	q.Explanation = d.Explanation
	q.Time, err = readSeconds(d.seconds)
	r.Questions, r.Notes = []quiz.Question{q}, append(r.Notes, wording.Cautions(q)...)
	return r, cmp.Or(err, checkFit(q))
}

func checkFit(q quiz.Question) error {
	if err := Explanation.checkLength(q.Explanation, maxExplanation); err != nil {
		return err
	}
	if over := wording.Excess(q); over > 0 {
		return Text.errorf("With its choices, %s is about %d characters too long for one message. Shorten it.",
			say.Quote(q.Prompt), over)
	}
	if over := wording.ExplanationExcess(q); over > 0 {
		return Explanation.errorf("The explanation is about %d characters too long for one message. Shorten it.", over)
	}
	return nil
}

// isSlot reports whether the draft names a kind that the bot deals, and gives neither a row nor an answer.
func (d Draft) isSlot() bool {
	return quiz.Kind(strings.ToLower(d.kind)).Topic() != "" && d.row+d.Correct == "" && !d.isOwn()
}

// isOwn reports whether the author gives the answer, even if the question has a row.
func (d Draft) isOwn() bool {
	kind := quiz.Kind(strings.ToLower(d.kind))
	return cmp.Or(d.Choices...) != "" || kind == quiz.OwnChoice || kind == quiz.OwnNumber
}

func isTruth(key string) bool { return truthOf(key) != "" }

// truthOf returns the choice that a key such as "T" or "false" stands for, if it is one of those.
func truthOf(key string) string {
	switch strings.ToLower(plainText(key)) { // a spreadsheet saves these in its own language
	case "true", "t", "wahr", "vrai", "vero", "verdadero", "verdadeiro", "waar", "prawda", "истина":
		return "True"
	case "false", "f", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь":
		return "False"
	}
	return ""
}

func oneLine(text string) string { return strings.Join(strings.Fields(sheet.FromText(text).Text), " ") }

// tidy returns the draft without white space that means nothing.
func (d Draft) tidy() Draft {
	d.Text, d.Correct, d.Explanation = tidyText(d.Text), tidyText(d.Correct), tidyText(d.Explanation)
	d.Points, d.row, d.kind, d.seconds = oneLine(d.Points), oneLine(d.row), oneLine(d.kind), oneLine(d.seconds)
	d.Choices = slices.Clone(d.Choices)
	for i, choice := range d.Choices {
		d.Choices[i] = tidyText(choice)
	}
	return d
}

// tidyText keeps line breaks, indentation, and the spaces within code.
func tidyText(text string) string {
	text = strings.ReplaceAll(sheet.FromText(text).Text, "\t", "    ")
	if !strings.ContainsAny(strings.TrimSpace(text), "\n`") {
		return noWholes().ReplaceAllString(oneLine(text), "$1$2")
	}
	text = strings.Trim(endSpaces().ReplaceAllString(text, ""), "\n")
	if !strings.Contains(text, "\n") {
		return strings.TrimSpace(text)
	}
	return text
}

// rowQuestion makes a question that the bot words and solves.
func (d Draft) rowQuestion(dealer Dealer) (q quiz.Question, notes []string, err error) {
	q, err = parseLine(d.row + " | " + d.kind)
	if err != nil {
		return q, nil, err
	}
	q.Prompt = strings.TrimSpace(q.Prompt + " " + d.Text)
	if err := Text.checkLength(q.Prompt, maxPrompt); err != nil {
		return q, nil, err
	}
	// Even a refusal to pose the question says something about the row's solution.
	posed, mistake := q.Pose(dealer.Rand)
	if mistake != nil {
		posed = quiz.Question{Kind: quiz.BestTotal, Row: q.Row}
	}
	key, err := dealer.Clear(posed)
	if err != nil || mistake != nil {
		return q, nil, cmp.Or(err, mistake)
	}
	q = posed
	// Only its author can tell whether a prompt asks the same thing.
	if q.Prompt != "" {
		notes = append(notes, fmt.Sprintf("your words go above my question, and only mine is marked: "+
			"%q To ask something else, give it choices of its own.", wording.Question(q)))
	}
	if why := q.WhyTrivial(); why != "" {
		notes = append(notes, "this teaches little: "+why+".")
	}
	return q, notes, d.checkKey(key)
}

// ownQuestion makes a question that its author has worded and answered.
func (d Draft) ownQuestion() (q quiz.Question, notes []string, err error) {
	q = quiz.Question{Kind: quiz.OwnNumber, Prompt: d.Text}
	if d.row != "" {
		q.Prompt = "Coins: " + d.row + ". " + d.Text
	}
	switch {
	case d.Text == "" && d.kind != "" && d.Correct == "" && !d.isOwn():
		err = Text.errorf("%s is not a kind that I can deal. Use one such as total, move or next cell.",
			say.Quote(d.kind))
	case d.Text == "":
		err = Text.errorf("The question has no text. Write it, or remove its answers.")
	case d.Correct == "":
		err = Correct.errorf("%s has no answer. Give the right choice's letter, or a number to type, as Correct.",
			say.Quote(d.Text))
	case cmp.Or(d.Choices...) != "":
		q.Kind = quiz.OwnChoice
		q.Choices, notes, err = d.keyedChoices()
	default:
		q.Choices, err = readNumbers(d.Correct)
	}
	if d.kind != "" && !strings.Contains(strings.ToLower(d.kind), string(q.Kind)) {
		notes = append(notes,
			fmt.Sprintf("I left out the kind %s, and made it a %s question.", say.Quote(d.kind), q.Kind))
	}
	return q, notes, cmp.Or(err, Text.checkLength(q.Prompt, maxText))
}

func readSeconds(text string) (time.Duration, error) {
	const least, most = 5, 3600
	if text == "" {
		return 0, nil
	}
	seconds, ok := numbers.Whole(secondsUnit().ReplaceAllString(text, ""))
	if !ok || seconds < least || seconds > most {
		return 0, timeLimit.errorf("The time limit %s is not a whole number of seconds from %d to %d. "+
			"Correct it or leave it out.", say.Quote(text), least, most)
	}
	return time.Duration(seconds) * time.Second, nil
}

// readPoints returns nil for the default.
func readPoints(text string) (*float64, error) {
	if text == "" {
		return nil, nil
	}
	typed, ok := numbers.Decimal(text)
	points := math.Abs(quiz.RoundPoints(typed))
	roundsAway := points == 0 && typed != 0
	if !ok || typed < 0 || roundsAway || points > quiz.MaxPoints {
		return nil, Points.errorf("A question is worth 0 points, or from 0.01 to %d, not %s. "+
			"Correct that, or leave it out for 1.", quiz.MaxPoints, say.Quote(text))
	}
	return &points, nil
}

// Revise returns q with the key, explanation and points of d, each if d has it. A new key takes the old key's
// explanation with it. Only a teacher's own question can be given a key.
func (d Draft) Revise(q quiz.Question) (_ quiz.Question, err error) {
	d = d.tidy()
	if old := q; d.Correct != "" {
		if q, err = rekey(q, d.Correct); err != nil {
			return q, err
		}
		if !q.SameKey(old) {
			q.Explanation = ""
		}
	}
	if d.Points != "" {
		if q.Points, err = readPoints(d.Points); err != nil {
			return q, err
		}
	}
	if d.Explanation == "" {
		return q, nil
	}
	q.Explanation = d.Explanation
	return q, checkFit(q)
}
