package solving

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/input/outputs"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

const (
	markVerb grammar.Verb = "outputs"
	// runAll labels each output, so a program that crashes or prints no newline shifts none of the others.
	runAll = `for f in ??.in; do echo "$f: $(./program < $f)"; done`
)

var (
	harderOption = grammar.Switch("harder", "Longer rows").Hidden()
	// batchOption holds a seed, and a checksum of the rows that it gave.
	batchOption   = grammar.Word[string]("batch", "A batch of rows").Hidden()
	printedOption = grammar.Text("printed", "Every output, in order").Required().Free().Labelled("What it prints")
)

func batchCommands() []command.Command {
	return []command.Command{
		{Handler: command.Anyone(giveBatch), Spec: grammar.Spec{
			Name: rows.Batch, Hidden: true, Follows: rows.Practice,
			Options: grammar.Options(rows.Judge.Required(), harderOption),
		}},
		{Handler: command.Anyone(markBatch), Spec: grammar.Spec{
			Name: markVerb, Hidden: true, Follows: rows.Practice,
			Form:    grammar.Form{Title: "Your program's outputs", Fields: grammar.Options(printedOption)},
			Options: grammar.Options(printedOption, rows.Judge.Required(), harderOption, batchOption.Required()),
		}},
	}
}

// deal returns the batch that a seed gives the sender, and its id. It draws on the store's
// secret, so typing a seed of one's own gives no say in the coins.
func deal(c command.Call, seed string) (diagnosis.Batch, string) {
	b := diagnosis.Deal(rows.Judge.Get(c.Args), harderOption.Get(c.Args), c.SeededRand("\x00batch "+seed))
	return b, fmt.Sprintf("%s-%08x", seed, crc32.ChecksumIEEE(fmt.Append(nil, b.Rows())))
}

// dealFresh deals again if a row happens to be held back, since its output could not be checked.
func dealFresh(ctx context.Context, c command.Call) (b diagnosis.Batch, batchID string, err error) {
	const tries = 5
	for range tries {
		b, batchID = deal(c, id.New[string]())
		_, err = gate.Rows(ctx, c, embargo.InPrivate, embargo.OfBatch(b)...)
		if _, isHeld := errors.AsType[*say.Refusal](err); !isHeld {
			break
		}
	}
	return b, batchID, err
}

func batchButton(label string, judge diagnosis.Judge, harder bool) chat.Button {
	return rows.Batch.Button(label, rows.Judge.Is(judge), harderOption.Is(harder))
}

func enterButton(c command.Call, label, batchID string) chat.Button {
	return markVerb.FormButton(label,
		rows.Judge.Is(rows.Judge.Get(c.Args)), harderOption.Is(harderOption.Get(c.Args)), batchOption.Is(batchID))
}

func askForJudge() say.Reply {
	r := say.Private("Which judge is your program for? I'll give you rows to run it on, and check what it prints.")
	var buttons []chat.Button
	for _, judge := range diagnosis.Judges() {
		buttons = append(buttons, batchButton(judge.Terms().Name, judge, false))
	}
	r.Offer(buttons...)
	r.Aside("For any other, pick GeeksforGeeks if it takes an array and returns player 1's total, " +
		"or CSES if it reads a count and the coins.")
	return r
}

func giveBatch(ctx context.Context, c command.Call) (r say.Reply, _ error) {
	if rows.Judge.Get(c.Args) == rows.AskForJudge {
		return askForJudge(), nil
	}
	b, batchID, err := dealFresh(ctx, c)
	if err != nil {
		return r, err
	}
	var lines []string
	var files []chat.File
	for i, row := range b.Rows() {
		lines = append(lines, b.Input(row))
		files = append(files, chat.File{Name: outputs.FileName(i), Data: []byte(b.Input(row))})
	}
	r.Say("%v. Your program should print %s.", say.Bold("%d rows for %s", len(lines), b.Name), b.Answer)
	if b.ReadsInput {
		archive, err := say.Zip(c.Now, files...)
		if err != nil {
			return r, err
		}
		r.Attach("tests.zip", archive)
		r.Say("Unzip tests.zip, and run this there in bash or zsh:")
		r.Say("%v", say.Code(runAll))
		r.Say("In place of %v put what runs yours, such as %v.", say.Code("./program"), say.Code("python3 main.py"))
	} else {
		r.Say("Run it on each of these:")
		sayArrays(&r.Message, lines)
	}
	r.Offer(say.Primary(enterButton(c, "Enter what it prints", batchID)))
	return r, nil
}

// sayArrays shows a block, unless a phone would break its lines. No array is ever split, since they are pasted.
func sayArrays(m *say.Message, lines []string) {
	if !slices.ContainsFunc(lines, func(line string) bool { return len(line) > say.PhoneWidth }) {
		m.Say("%v", say.Block(lines))
		return
	}
	for _, line := range lines {
		m.Say("%v", say.Code(line))
	}
}

func markBatch(ctx context.Context, c command.Call) (r say.Reply, _ error) {
	judge, harder := rows.Judge.Get(c.Args), harderOption.Get(c.Args)
	if judge == rows.AskForJudge {
		return askForJudge(), nil
	}
	seed, _, _ := strings.Cut(batchOption.Get(c.Args), "-")
	b, batchID := deal(c, seed)
	if batchID != batchOption.Get(c.Args) {
		return r, say.Refuse("I no longer have those rows, so I can't check the outputs. Run it on new ones.").
			Offering(batchButton("New rows", judge, harder))
	}
	dealt := embargo.OfBatch(b)
	printed, err := outputs.Read(printedOption.Get(c.Args), b.Answer, len(dealt))
	if err != nil {
		return r, printedOption.Blame(say.Refuse("%s", err))
	}
	// Even the count of right outputs says something of every row.
	allowed, err := gate.Rows(ctx, c, embargo.InPrivate, dealt...)
	if refusal, ok := errors.AsType[*say.Refusal](err); ok {
		return r, refusal.Offering(batchButton("New rows", judge, harder))
	}
	if err != nil {
		return r, err
	}
	result := b.Mark(printed)
	if result.Right == len(dealt) {
		r.Message = describePass(b)
		label := "A harder batch"
		if harder {
			label = "Another hard batch"
		}
		r.Offer(batchButton(label, judge, true))
		return r, nil
	}

	failed := allowed[result.Shortest]
	r.Message = describeFailure(b, result, failed, printed[result.Shortest])
	if result.Of != "" {
		sayCellToCompare(ctx, c, &r.Message, failed, result)
	}
	if err := c.Embargo().Vouch(ctx, c.User, dealt[result.Shortest]); err != nil {
		return r, err
	}
	ref, err := rows.Ref(ctx, c, failed.Row())
	var of []grammar.Arg
	likelyMargins := result.Of == "" && b.Answer == diagnosis.Margin
	if result.Of == lesson.Margins || likelyMargins {
		of = append(of, quantityOption.Is(lesson.Margins))
	}
	r.Offer(rows.PrivateButton(rows.Explain, "Explain", ref), rows.PrivateButton(rows.Table, "Table", ref, of...))
	r.Offer(enterButton(c, "Enter new outputs", batchID), batchButton("New rows", judge, harder))
	return r, err
}

func describePass(b diagnosis.Batch) (m say.Message) {
	m.Title("All %d are right", len(b.Rows()))
	m.Say("That doesn't prove it right on every row, or fast enough: %s goes up to %s.",
		b.Name, say.Count(b.MaxCoins, "coin"))
	sayIfAlwaysTrue(&m, b)
	return m
}

func sayIfAlwaysTrue(m *say.Message, b diagnosis.Batch) {
	if b.EvenLength && b.OddSum {
		m.Say("On %s the answer is always true. With an even number of coins, player 1 can take all the odd-placed "+
			"or all the even-placed ones, and with an odd sum one of those is larger. "+
			"LeetCode 486 is a real test.", b.Name)
	}
}

func describeFailure(
	b diagnosis.Batch, result diagnosis.Result, failed cleared.Row, printed diagnosis.Output,
) (m say.Message) {
	row, count := failed.Row(), len(b.Rows())
	solution := engine.Solve(row)
	name, coins := fmt.Sprint("row ", result.Shortest+1), b.Input(row)
	if b.ReadsInput {
		name, coins = outputs.FileName(result.Shortest), row.String()
	}
	m.Title("%d of %d right", result.Right, count)
	m.Say("The shortest that fails is %s: %v", name, say.Code(coins))
	m.Say("It printed %s. The right answer is %s.", printed, b.Answer.For(solution.Totals))
	line, _ := wording.Line(row, solution.Line, 400)
	m.Say("Best play: %s. Totals: %s.", line, wording.Totals(solution.Totals))
	sayIfAlwaysTrue(&m, b)
	if result.Like != "" {
		m.Say("On all %d rows it prints what you get %s.", count, result.Like)
	}
	return m
}

// sayCellToCompare says nothing if the cell's own coins are held back.
func sayCellToCompare(ctx context.Context, c command.Call, m *say.Message, row cleared.Row, result diagnosis.Result) {
	part, err := gate.Row(ctx, c, embargo.InPrivate, embargo.PartOf(row, result.Cell.I-1, result.Cell.J))
	if err == nil {
		m.Say("If yours has a table, compare this cell: %s, for %v, should be %d. I count coins from 1.",
			result.Of.Cell(result.Cell), say.Code(part.Row().String()), result.Of.Of(engine.BestTotals(part.Row())))
	}
}
