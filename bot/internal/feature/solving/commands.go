// Package solving answers questions about a row: who wins it and why, its
// table, and whether somebody's own answer is right.
package solving

import (
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
)

var (
	cellOption     = grammar.Text("cell", "Work out one cell, such as 2,4").Brief()
	stepOption     = grammar.Number("step", "Watch it being filled", 1, 1000)
	answerOption   = grammar.Text("answer", "Player 1's best total").Brief()
	movesOption    = grammar.Text("moves", "A game, such as LRRL").Brief()
	showOption     = grammar.Choice("show", "How; as text if that fits", asText, asPicture, asCSV)
	quantityOption = grammar.Choice("of", "What a cell holds", lesson.Totals, lesson.Margins).
			Also(map[string]lesson.Quantity{"totals": lesson.Totals, "best": lesson.Totals, "margins": lesson.Margins})
	ownerOption  = grammar.Word[string]("by", "A hash of who may turn a public table").Hidden()
	judgesOption = grammar.Switch("judges", "What each judge expects").Hidden()
	privateCheck = grammar.Switch("private", "Show only me, as it does by default")
)

// Commands returns the feature's lines of the command table.
func Commands() []command.Command {
	return append([]command.Command{
		{Handler: command.Anyone(solveProblem), Spec: grammar.Spec{
			Name: rows.Solve, Summary: "Who wins a row, and how", Claims: rows.Claims, Reword: dropColons,
			Section: "A row",
			Options: grammar.Options(rows.Coins, gate.OnlyMe, rows.Rules),
			Details: "Paste the row in any ordinary form, up to 100,000 coins. " +
				"With rules: it can be a related game, such as a ring.",
			Examples: []string{
				"solve " + embargo.Example, "solve [5, 10, 25, 10] private:yes", "solve 1 2 3 7 rules:front3",
			},
		}},
		{Handler: command.Anyone(solveUpload), Spec: grammar.Spec{
			Name: "upload", Summary: "Solve a row from a file",
			Section: "A row",
			Options: grammar.Options(grammar.File("Text, CSV or .xlsx, up to 2 MiB").Required(), gate.OnlyMe,
				rows.Rules),
			Examples: []string{"upload"},
		}},
		{Handler: onCoins(explain), Spec: grammar.Spec{
			Name: rows.Explain, Summary: "Compare greedy, parity and perfect play",
			Section:  "A row",
			Options:  grammar.Options(rows.Coins, gate.OnlyMe, rows.Detail),
			Examples: []string{"explain " + embargo.Example},
		}},
		{Handler: onCoins(byHand), Spec: grammar.Spec{
			Name: rows.ByHand, Hidden: true, Options: grammar.Options(rows.Coins, gate.OnlyMe),
		}},
		{Handler: onCoins(showTable), Spec: grammar.Spec{
			Name:    rows.Table,
			Section: "A row",
			Summary: "Show the dynamic-programming table",
			Options: grammar.Options(
				rows.Coins,
				cellOption,
				stepOption,
				showOption,
				gate.OnlyMe,
				quantityOption,
				ownerOption,
			),
			Details: "There are steps for up to 12 coins, a picture for up to 24 and a CSV for up to 500.",
			Examples: []string{
				"table " + embargo.Example,
				"table 5 10 25 10 cell:2,4",
				"table 5 10 25 10 step:1",
				"table 5 10 25 10 of:margin",
			},
		}},
		{Handler: command.Anyone(checkProblem), Spec: grammar.Spec{
			Name:    rows.Check,
			Summary: "Check your answer or your moves",
			Reword:  nameClaim,
			Section: "A row",
			Options: grammar.Options(
				rows.Coins,
				answerOption,
				movesOption,
				privateCheck,
				rows.Rules,
				judgesOption,
				rows.Detail,
			),
			Details: "An answer may also be a margin, both totals, a winner, or true or false. " +
				"Or paste a judge's Wrong Answer screen.",
			Examples: []string{"check " + embargo.Example + " answer:47", "check 5 10 25 10 moves:RRLL"},
		}},
	}, batchCommands()...)
}
