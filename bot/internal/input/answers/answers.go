// Package answers reads what people type in answer to a question.
package answers

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

// ReadPick finds the one choice that someone typed, by its letter or else its
// words, or reads the numbers if the question has no choices.
func ReadPick(q quiz.Question, typed string) (_ quiz.Pick, ok bool) {
	if q.Kind == quiz.OwnNumber {
		number, err := numbers.Exact(typed)
		return quiz.Pick(number), err == nil
	} else if q.Kind.IsWorking() {
		entry, err := readWorking(q, typed)
		return quiz.Pick(entry), err == nil
	}
	loose := bare(strings.Trim(numbers.Digits(width.Fold.String(typed)), ". "))
	for i := range q.Choices {
		if strings.EqualFold(loose, wording.Letter(i)) {
			return quiz.PickOf(i), true
		}
	}
	var matches []quiz.Pick
	for i, c := range q.Choices {
		text := cmp.Or(c.Text, wording.Choice(q, c))
		if text == typed { // a teacher's choices may differ only in case or punctuation
			return quiz.PickOf(i), true
		}
		names := []string{text, wording.Letter(i) + ": " + text}
		switch q.Kind {
		case quiz.FirstMove:
			end := engine.End(c.Value).String()
			names = append(names, end, end[:1])
		case quiz.Winner:
			names = append(names, engine.Verdict(c.Value).String(), strings.Replace(text, "player ", "P", 1))
		default:
		}
		if slices.ContainsFunc(names, func(name string) bool {
			return strings.EqualFold(bare(strings.Trim(width.Fold.String(name), ". ")), loose)
		}) {
			matches = append(matches, quiz.PickOf(i))
		}
	}
	if len(matches) != 1 {
		return "", false
	}
	return matches[0], true
}

// bare drops the marks that a choice is displayed or pasted with.
func bare(choice string) string {
	return strings.Join(strings.FieldsFunc(choice, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("()[]:*_`", r)
	}), " ")
}

// NoSuchChoice refuses what [ReadPick] could not read.
func NoSuchChoice(q quiz.Question, typed string) *say.Refusal {
	if q.Kind == quiz.OwnNumber {
		_, err := numbers.Exact(typed)
		return say.Refuse("That question wants a number. %s Nothing was saved.", err)
	} else if q.Kind.IsWorking() {
		_, err := readWorking(q, typed)
		return say.Refuse("%s Nothing was saved.", err)
	}
	var letters []string
	for i := range q.Choices {
		letters = append(letters, wording.Letter(i))
	}
	return say.Refuse("%s isn't one of the choices. Answer %s.", say.Quote(typed), say.Either(letters))
}
