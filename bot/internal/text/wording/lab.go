package wording

import (
	"fmt"

	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine"
	"github.com/coinbot/coinbot/engine/relative"
)

// games holds what a turn does under each of the rules, and a row whose answer shows that.
var games = map[relative.Rules]struct {
	turn    string
	example []int64
}{
	relative.Ends: {"A turn takes one coin from either end of the row.", []int64{4, 5, 1, 3}},
	relative.Ring: {
		"The coins form a circle. The first turn takes any coin, and each later turn takes a coin beside the gap.",
		[]int64{1, 9, 2},
	},
	relative.Front2: {"A turn takes one or two coins from the left end of the row.", []int64{1, 2, 4}},
	relative.Front3: {"A turn takes one, two or three coins from the left end of the row.", []int64{1, 2, 3, 7}},
	relative.Doubling: {
		"A turn takes X coins from the left end of the row, for any X from 1 to 2M. " +
			"M starts at 1, and after each turn becomes max(M, X).",
		[]int64{2, 7, 9, 4, 4},
	},
	relative.Runs: {"A turn takes one or more coins from one end of the row, either end.", []int64{4, -10, -20, 7}},
	relative.Remainder: {
		"A turn removes one coin from either end of the row, and scores the sum of the coins that are left.",
		[]int64{5, 3, 1, 4, 2},
	},
	relative.Greedy: {
		"A turn takes one coin from either end of the row. " +
			"Player 2 always takes the larger end, or the left one on a tie.",
		[]int64{1, 1, 9, 2, 2},
	},
}

// sayLab gives a lab's rules, its format and an example.
func sayLab(m *say.Message, lab *diagnosis.Lab) {
	game, terms := games[lab.Rules], lab.Judge.Terms()
	aim := "both play to be furthest ahead"
	if lab.Rules == relative.Greedy {
		aim = "plays to be furthest ahead"
	}
	example, _ := engine.NewRow(game.example...) // the coins are small
	solution, _ := lab.Rules.Solve(example)
	m.Say("%s Player 1 starts, and %s when none is left.", game.turn, aim)
	m.Say("Read n (1 to %d), and n coins (−10⁹ to 10⁹). Print %v. This gives %s:",
		diagnosis.MaxLabCoins, say.Bold("%s", terms.Answer), terms.Answer.For(solution.Totals))
	m.Say("%v", say.Block([]string{fmt.Sprint(example.Len()), example.String()}))
}

// Group names a group of a lab's tests.
func Group(g diagnosis.Group) string {
	return [diagnosis.Groups]string{
		"tiny rows", "odd and even lengths", "zeros and negatives", "answers past 32 bits", "long rows",
	}[g]
}

// Try says how many groups a try passed.
func Try(t diagnosis.Try) string { return fmt.Sprintf("%d of %d groups", t.Count(), diagnosis.Groups) }
