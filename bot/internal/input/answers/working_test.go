package answers

import (
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/engine"
)

func TestWorkingIsReadHoweverItIsSeparated(t *testing.T) {
	row, _ := engine.NewRow(3, 9, 1, 2, 8)
	fill := quiz.Question{Kind: quiz.Fill, Row: row}
	counter := quiz.Question{Kind: quiz.Counter, Demand: &quiz.Demand{Length: 4, Start: row.Slice(0, 2)}}
	const cells = "9 4 11 12 9 10 11 2 9 8"
	for _, c := range []struct {
		q           quiz.Question
		typed, want string
	}{
		{fill, "9,4,11,12\r\n9,10,11\r\n2,9\r\n8", cells},
		{fill, "[[9, 4, 11, 12], [9, 10, 11], [2, 9], [8]]", cells},
		{fill, "9\t4\t11\t12 / 9\u00a010 11；2，9 ８.", cells},
		{fill, "3 9 4 11 12\n9 9 10 11\n1 2 9\n2 8\n8", cells},
		{fill, "9 4 11", "10 cells to fill, but I count 3"},
		{fill, "9 4 11 12 9 10 11 2 9 ?", `"?" as a whole number`},
		{fill, strings.Repeat("1 ", 501), "over 1000 characters"},
		{counter, "3, 9, 30, 1", "3 9 30 1"},
		{counter, "30 1", "needs 4 coins, starting with 3 9"},
		{counter, "9 3 30 1", "must start with 3 9"},
		{counter, "3 9 31 1", "from 1 to 30"},
	} {
		got, err := readWorking(c.q, c.typed)
		if err == nil && string(got) != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %q and %v, want %q", c.typed, got, err, c.want)
		}
	}
}
