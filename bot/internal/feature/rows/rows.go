// Package rows takes a row from a call, if its sender may have it, and puts one
// in a button.
package rows

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/input/statement"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine"
	"github.com/coinbot/coinbot/engine/relative"
)

const (
	// maxCoins is the longest row that is read in chat.
	maxCoins = 100_000

	rowPrefix   = "row-"
	rowLifetime = 7 * 24 * time.Hour
)

// Coins is the option that takes a row, or the id of a saved one.
var Coins = grammar.Row("coins", "A row, such as 5 10 25 10").Required()

// Detail is on a button that shows what an answer has left out.
var Detail = grammar.Switch("detail", "What the answer left out").Hidden()

// Rules is the option that names the game, which is [relative.Ends] without it.
var Rules = grammar.Choice("rules", "Another game's moves", relative.All()...)

var rowIDPattern = regexp.MustCompile(`^(?i)` + rowPrefix + `[a-z2-7]{12}$`)

// Read returns the row in the option [Coins], if the sender may have it. Any
// doubt that it is the row of our game is its first note.
func Read(ctx context.Context, c command.Call) (cleared.Row, error) {
	f, err := ReadProblem(ctx, c)
	if f.Doubt != "" {
		f.Notes = slices.Insert(f.Notes, 0, f.Doubt)
	}
	return f.Cleared(), err
}

// use says whether the call's answer goes to the channel. A check does not, unless the sender asks.
func use(c command.Call, isCheck bool) embargo.Use {
	switch {
	case gate.OnlyMe.Or(c.Args, isCheck):
		return embargo.InPrivate
	case c.Spec.Name == Play:
		return embargo.AsGame
	}
	return embargo.InPublic
}

// ReadProblem is like [Read], but returns any doubt separately, for the command to show.
func ReadProblem(ctx context.Context, c command.Call) (statement.Finding, error) {
	text := Coins.Get(c.Args)
	if !IsSaved(text) {
		return Parse(ctx, c, text)
	}
	allowed, err := Load(ctx, c, text, use(c, c.Spec.Name == Check))
	return statement.Bare(allowed), err
}

// IsSaved reports whether text is an id that [Save] may have returned.
func IsSaved(text string) bool { return rowIDPattern.MatchString(text) }

// Load returns a saved row, if the sender may have it.
func Load(ctx context.Context, c command.Call, ref string, use embargo.Use) (cleared.Row, error) {
	row, err := c.DB.Row(ctx, c.Room.Server, id.Row(strings.ToLower(ref)), c.Now)
	if errors.Is(err, store.ErrNotFound) {
		err = c.Misuse("I no longer have that row; long rows are kept for a week at most. Send the row itself again.")
	}
	if err != nil {
		return cleared.Row{}, err
	}
	return gate.Row(ctx, c, use, embargo.Chosen(row)[0])
}

// Parse reads a problem from text, and compares its expected outputs with ours under the option [Rules].
// Saying that an output agrees would reveal a solution, so every row in the text must pass the embargo.
func Parse(ctx context.Context, c command.Call, text string) (statement.Finding, error) {
	if statement.IsProgram(text) {
		return statement.Finding{}, say.Refuse("That looks like a program, and I don't read code. " +
			"I can give you rows to run it on, and check what it prints.").Offering(TestProgramButton)
	}
	s, err := statement.Read(text, maxCoins)
	if err != nil {
		return statement.Finding{}, Coins.Blame(c.Misuse("%s", err))
	}
	isCheck := c.Spec.Name == Check || c.Spec.Name == Solve && s.IsRun()
	allowed, err := gate.Rows(ctx, c, use(c, isCheck), embargo.Chosen(s.Rows()...)...)
	if err != nil {
		return statement.Finding{}, err
	}
	return s.Compare(allowed, Rules.Or(c.Args, relative.Ends)), nil
}

// Claims reports whether text with no verb is a row: it starts as one does, or reads as one.
func Claims(text string) bool {
	if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "[({-−` \n")); unicode.IsDigit(first) {
		return strings.ContainsFunc(strings.TrimLeft(text, "-−"), func(r rune) bool { return !unicode.IsDigit(r) })
	}
	if reading, err := engine.ReadRow(text, maxCoins); err == nil {
		return reading.Row.Len() > 1
	}
	s, err := statement.Read(text, maxCoins)
	return err == nil && s.Rows()[0].Len() > 1
}

// The commands about a row that other features offer.
const (
	Solve   grammar.Verb = "solve"
	Explain grammar.Verb = "explain"
	ByHand  grammar.Verb = "byhand"
	Table   grammar.Verb = "table"
	Play    grammar.Verb = "play"
	Check   grammar.Verb = "check"
	Daily   grammar.Verb = "daily"
)

// TestProgramButton asks which judge a learner's program is for, and then gives rows to run it on.
var TestProgramButton = Practice.Button("Test my program", Judge.Is(AskForJudge))

// Practice passes a call with the option [Judge] on to Batch, which gives the rows.
const (
	Practice grammar.Verb = "practice"
	Batch    grammar.Verb = "batch"
)

// AskForJudge is the value of [Judge] that lists the others.
const AskForJudge diagnosis.Judge = "ask"

// Judge is the option that names the site which a learner's program is for.
var Judge = grammar.Choice("judge", "Test your program for this site", append(diagnosis.Judges(), AskForJudge)...)

// PrivateButton returns a button that answers privately about a row, so that a
// busy channel is not flooded.
func PrivateButton(verb grammar.Verb, label, ref string, more ...grammar.Arg) chat.Button {
	return verb.Button(label, append([]grammar.Arg{Coins.Just(ref), gate.OnlyMe.Is(true)}, more...)...)
}

// Literal writes a row for a command. In brackets, a first coin is never taken for the count of the rest.
func Literal(row engine.Row) string { return "[" + row.String() + "]" }

// Ref returns what stands for a row in a button's command: the row
// itself if it is short, and otherwise an id under which it has been saved.
func Ref(ctx context.Context, c command.Call, row engine.Row) (string, error) {
	const room = say.MaxButtonCommand - len("table [] private:yes show:picture of:margin")
	if IsSaved(Coins.Get(c.Args)) {
		return Coins.Get(c.Args), nil
	}
	if row.Len() <= room && len(row.String()) <= room {
		return Literal(row), nil
	}
	return Save(ctx, c, row)
}

// Save keeps a row for a week, and returns the id that stands for it.
func Save(ctx context.Context, c command.Call, row engine.Row) (string, error) {
	rowID := rowPrefix + id.New[id.Row]()
	return string(rowID), c.DB.SaveRow(ctx, c.Room.Server, c.User, rowID, row, c.Now.Add(rowLifetime))
}

// HandTopic is the topic of help that teaches the method behind [ByHand].
const HandTopic grammar.Verb = "hand"
