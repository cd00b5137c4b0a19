package answers

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// maxWorking is the most bytes in the answer to a question that asks for working.
const maxWorking = 1000

// readWorking reads a table's cells, or a counterexample. Its error is worded for people.
func readWorking(q quiz.Question, typed string) (quiz.Entry, error) {
	if len(typed) > maxWorking {
		return "", advice.Errorf("That is over %d characters. Send only the numbers.", maxWorking)
	}
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|/()[]{}`", r) }
	var values []int64
	for word := range strings.FieldsFuncSeq(strings.TrimSuffix(width.Fold.String(typed), "."), isSeparator) {
		value, ok := numbers.Whole(word)
		if !ok {
			return "", advice.Errorf("I couldn't read %s as a whole number. Send only numbers, with spaces or "+
				"commas between them.", say.Quote(word))
		}
		values = append(values, value)
	}
	if q.Kind == quiz.Counter {
		return quiz.EntryOf(values), checkDemand(q.Demand, values)
	}
	values = withoutDiagonal(values, q.Row.Coins())
	if len(values) != q.Blanks() {
		return "", advice.Errorf("The table has %d cells to fill, but I count %d. Give them row by row, "+
			"with 0 for any that you can't work out.", q.Blanks(), len(values))
	}
	return quiz.EntryOf(values), nil
}

// withoutDiagonal takes the coins out of a table whose rows each begin with theirs. It leaves any other as it is.
func withoutDiagonal(values, coins []int64) (above []int64) {
	n, rest := len(coins), values
	if len(values) != n*(n+1)/2 {
		return values
	}
	for i, coin := range coins {
		if rest[0] != coin {
			return values
		}
		above, rest = append(above, rest[1:n-i]...), rest[n-i:]
	}
	return above
}

func checkDemand(d *quiz.Demand, coins []int64) error {
	switch {
	case len(coins) != d.Length:
		return advice.Errorf("The row needs %d coins, starting with %s, but I count %d.", d.Length, d.Start, len(coins))
	case !slices.Equal(coins[:d.Start.Len()], d.Start.Coins()):
		return advice.Errorf("The row must start with %s.", d.Start)
	case slices.Min(coins) < 1 || slices.Max(coins) > quiz.MaxCounterCoin:
		return advice.Errorf("Every coin must be from 1 to %d.", quiz.MaxCounterCoin)
	}
	return nil
}
