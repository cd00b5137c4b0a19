package solving

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/picture"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
	"github.com/coinbot/coinbot/engine/relative"
)

func solveUpload(ctx context.Context, c command.Call) (say.Reply, error) {
	text, err := c.UploadText(ctx, "a text, CSV or .xlsx file that holds one row")
	if err != nil {
		return say.Reply{}, err
	}
	f, err := rows.Parse(ctx, c, text)
	if err != nil {
		return say.Reply{}, err
	}
	return answerProblem(ctx, c, f, solve)
}

func solve(ctx context.Context, c command.Call, reading cleared.Row) (say.Reply, error) {
	if rules := rows.Rules.Or(c.Args, relative.Ends); rules != relative.Ends {
		return answerRelative(ctx, c, reading, rules)
	}
	solution := engine.Solve(reading.Row())
	m, whole := Solution(reading, solution)
	if !whole {
		m.Aside("The whole row and every move are in solution.txt.")
		m.Attach("solution.txt", solutionFile(reading, solution))
	}
	return rowAnswer{m, reading.Row(), rows.Solve, nil, []view{explainView, tableView}}.reply(ctx, c)
}

// Solution words the answer to solve, and reports whether it shows the whole row and line.
func Solution(r cleared.Row, s engine.Solution) (m say.Message, whole bool) {
	m.Title("%s", wording.Headline(s.Totals))
	wholeRow := wording.SayRow(&m, r.Reading())
	m.Aside("Totals: %s. Margin: %d.", wording.Totals(s.Totals), s.Totals.Margin())
	m.Aside("Rules: %s.", relative.Ends.Describe())
	m.Say("Best first move: %s", wording.Opening(r, s))
	line, wholeLine := wording.Line(r.Row(), s.Line, 400)
	var shown say.Message
	if wholeLine {
		shown.Say("Best play (%s): %s.", s.Line, line)
	} else {
		shown.Say("Best play: %s.", line)
	}
	if r.Row().Len() > picture.MaxWhole { // its picture has only the two ends
		m.Append(shown)
		shown = say.Message{}
	}
	m.Illustrate(chat.Picture{
		Name: "solution.png",
		Alt:  "The coins, marked by who takes each and on which move. " + wording.Headline(s.Totals) + ".",
		Draw: func(context.Context) ([]byte, error) { return picture.Solution(r, s.Line) },
	}, shown)
	return m, wholeRow && wholeLine
}

func solutionFile(allowed cleared.Row, s engine.Solution) []byte {
	row := allowed.Row()
	var b bytes.Buffer
	fmt.Fprintf(&b, "%s\nRules: %s.\nTotals: %s. Margin: %d.\nBest first move: %s\n\nCoins: %s\n\nBest play: %s\n\n",
		wording.Headline(s.Totals), relative.Ends.Describe(), wording.Totals(s.Totals), s.Totals.Margin(),
		wording.Opening(allowed, s), row, s.Line)
	for p, move := range engine.Start(row).Moves(s.Line) {
		fmt.Fprintf(&b, "%d. %s %s %d\n", p.Taken()+1, move.Player, move.End, move.Coin)
	}
	return b.Bytes()
}

// A view is a command that shows a row of up to some length.
type view struct {
	verb     grammar.Verb
	label    string
	maxCoins int
	args     []grammar.Arg
}

var (
	explainView = view{rows.Explain, "Explain", math.MaxInt, nil}
	tableView   = view{rows.Table, "Table", maxCSVTable, nil}
	stepsView   = view{rows.Table, "Step by step", picture.MaxWorking, []grammar.Arg{stepOption.Is(1)}}
)

// A rowAnswer is what a command has to say about a row.
type rowAnswer struct {
	say.Message
	row engine.Row
	// verb and args, with the row, would give this answer again.
	verb grammar.Verb
	args []grammar.Arg
	next []view
}

// reply completes the answer with buttons for what else can be done with the row.
func (a rowAnswer) reply(ctx context.Context, c command.Call) (say.Reply, error) {
	private := gate.OnlyMe.Get(c.Args)
	switch ref, err := rows.Ref(ctx, c, a.row); {
	case errors.Is(err, store.ErrRepeat):
		return say.Reply{}, err
	case err != nil:
		a.Say("I can't save this row just now, so there are no buttons for it.")
	default:
		a.Message = a.withButtons(ref, private, rows.Rules.Or(c.Args, relative.Ends))
	}
	if private {
		return say.Reply{Message: a.Message}, nil
	}
	return say.Reply{Message: a.Message, Audience: chat.Public}, nil
}

func (a rowAnswer) withButtons(ref string, private bool, rules relative.Rules) say.Message {
	next := slices.Concat(a.Buttons...)
	a.Buttons = nil
	for _, v := range a.next {
		if a.row.Len() <= v.maxCoins {
			next = append(next, rows.PrivateButton(v.verb, v.label, ref, v.args...))
		}
	}
	canBePlayed := rules == relative.Ends && game.MinCoins <= a.row.Len() && a.row.Len() <= game.MaxCoins
	if canBePlayed && a.verb == rows.Solve {
		play := rows.Play.Button("Play this row", rows.Coins.Just(ref))
		if private {
			play = rows.PrivateButton(rows.Play, play.Label, ref)
		}
		next = append(next, play)
	}
	if private {
		next = append(
			next,
			a.verb.Button("Share with the channel", append([]grammar.Arg{rows.Coins.Just(ref)}, a.args...)...),
		)
	}
	a.Offer(next...)
	return a.Message
}
