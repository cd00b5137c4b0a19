package solving

import (
	"context"
	"fmt"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/input/statement"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
	"github.com/coinbot/coinbot/engine/relative"
)

func checkProblem(ctx context.Context, c command.Call) (say.Reply, error) {
	f, err := rows.ReadProblem(ctx, c)
	if err != nil {
		return say.Reply{}, err
	}
	return checkFinding(ctx, c, f)
}

// solveProblem is solve, except that it checks the output on a judge's screen.
func solveProblem(ctx context.Context, c command.Call) (say.Reply, error) {
	f, err := rows.ReadProblem(ctx, c)
	switch {
	case err != nil:
		return say.Reply{}, err
	case f.Run.Printed != "":
		return checkFinding(ctx, c, f)
	}
	return answerProblem(ctx, c, f, solve)
}

// checkFinding is check for a problem that has been read. If the answer is right only when the row's first
// number is read as a count, it says so first. It does not assume that reading, since a bug that skips a
// coin prints the same answer.
func checkFinding(ctx context.Context, c command.Call, f statement.Finding) (say.Reply, error) {
	if f.Run.Printed != "" && !answerOption.In(c.Args) && !movesOption.In(c.Args) {
		c.Args = c.Args.With(answerOption.Is(f.Run.Printed))
	}
	number, isNumber := numbers.Whole(answerOption.Get(c.Args))
	if isNumber && f.Counted.Len() > 0 && f.Doubt == "" && f.Asked == "" && !rows.Rules.In(c.Args) {
		counted, err := gate.Row(ctx, c, embargo.InPrivate, embargo.PartOf(f.Cleared(), 1, f.Row.Len()))
		if err != nil {
			return say.Reply{}, err
		}
		fits := func(t engine.Totals) bool { return number == t.First || number == t.Margin() }
		if fits(engine.BestTotals(counted.Row())) && !fits(engine.BestTotals(f.Row)) {
			f.Doubt = fmt.Sprintf("Your answer, %d, is right if the first number, %d, is the count of coins. "+
				"Below, I read it as a coin.", number, f.Counted.Len())
		}
	}
	return answerProblem(ctx, c, f, func(ctx context.Context, c command.Call, r cleared.Row) (say.Reply, error) {
		return check(ctx, c, r, f)
	})
}

func check(ctx context.Context, c command.Call, reading cleared.Row, f statement.Finding) (r say.Reply, err error) {
	if answerOption.In(c.Args) == movesOption.In(c.Args) && !judgesOption.Get(c.Args) {
		return r, answerOption.Blame(c.Misuse("Give either %v, player 1's best total, or %v, "+
			"a game as the letters L and R.", answerOption.Span(), movesOption.Span()))
	}
	switch {
	case judgesOption.Get(c.Args):
		r.Message = judgesMessage(reading)
	case answerOption.In(c.Args):
		r.Message, err = checkAnswer(ctx, c, reading, f)
	case rows.Rules.Or(c.Args, relative.Ends) != relative.Ends:
		err = rows.Rules.Blame(c.Misuse("I check moves only in the usual game. Under other rules, give %v.",
			answerOption.Span()))
	default:
		r.Message, err = checkMoves(ctx, c, reading)
	}
	if !privateCheck.Or(c.Args, true) {
		r.Audience = chat.Public
	}
	return r, err
}

func judgesMessage(r cleared.Row) (m say.Message) {
	best := engine.BestTotals(r.Row())
	m.Title("What the judges expect")
	wording.SayRow(&m, r.Reading())
	m.Say("• CSES 1097, player 1's total: %d", best.First)
	m.Say("• AtCoder DP contest L, the margin: %d", best.Margin())
	m.Say("• LeetCode 486, whether player 1 at least draws: %t", best.Margin() >= 0)
	m.Say("• SPOJ TWENDS, the best margin against a greedy opponent: ")
	if exploit, err := engine.BestAgainstGreedy(r.Row(), engine.First); err == nil {
		m.Add("%d", exploit.Margin())
	} else {
		m.Add("left out past %s", say.Count(engine.MaxQuadratic, "coin"))
	}
	return m
}

var trailingMoves = lazy.Regexp(`(?i)^([^:]*[\pN\])])[\s,]+((?:[lr][\s,]*)+)(\s\w+:\w+)?$`)

// dropColons keeps the words of a pasted program, such as "private:", from being read as options.
func dropColons(text string) string {
	if statement.IsProgram(text) {
		return strings.ReplaceAll(text, ":", " ")
	}
	return text
}

// trailingAnswer matches a row that is closed by its bracket or by "is", and then one answer.
var trailingAnswer = lazy.Regexp(
	`(?i)^(?:([\[({][^\pL:\[\](){}]+[\])}])[ ,]*(?:is |=)?|([^\pL:=]+) is ) *([-−]?\pN+|true|false)(\s\w+:\w+)?$`)

// nameClaim reads letters after a row as its moves, and a number that cannot be a coin as the answer.
func nameClaim(text string) string {
	text = trailingMoves().ReplaceAllString(dropColons(text), "$1 moves:$2$3")
	return trailingAnswer().ReplaceAllString(text, "$1$2 answer:$3$4")
}

func checkMoves(ctx context.Context, c command.Call, r cleared.Row) (say.Message, error) {
	letters := strings.NewReplacer("left", "l", "right", "r", ",", "", ";", "", "-", "", " ", "", "\n", "").
		Replace(strings.ToLower(movesOption.Get(c.Args)))
	var line engine.Line
	if err := line.UnmarshalText([]byte(letters)); err != nil {
		return say.Message{}, movesOption.Blame(c.Misuse("I couldn't read the moves: %s.", err))
	}
	if len(line) == 0 || len(line) > r.Row().Len() {
		return say.Message{}, movesOption.Blame(
			c.Misuse("That is %s for %s. Give one letter for each move, at most one for each coin.",
				say.Count(len(line), "move"), say.Count(r.Row().Len(), "coin")))
	}
	if len(line) == r.Row().Len()-1 {
		line = append(line, engine.Left) // the last coin needs no choice
	}
	hasDetail := r.Row().Len() <= engine.MaxQuadratic
	if hasDetail && rows.Detail.Get(c.Args) {
		var m say.Message
		wording.SayEveryMove(&m, r, line)
		return m, nil
	}
	m := wording.Review(r, line, wording.Unnamed)
	if !hasDetail {
		return m, nil
	}
	c.DB = c.DB.Repeatable() // saving a row twice does no harm
	button := func(ref string) chat.Button {
		return rows.Check.Button(
			"Every move",
			rows.Coins.Just(ref),
			movesOption.Is(line.String()),
			rows.Detail.Is(true),
		)
	}
	more := button(rows.Literal(r.Row()))
	if len(more.Command) > say.MaxButtonCommand && len(line) <= game.MaxCoins {
		if ref, err := rows.Save(ctx, c, r.Row()); err == nil {
			more = button(ref)
		}
	}
	if len(more.Command) <= say.MaxButtonCommand {
		m.Offer(more)
	} else { // no button holds so many moves
		wording.SayEveryMove(&m, r, line)
	}
	return m, nil
}
