package playing

import (
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
)

// The commands that buttons send.
const (
	takeVerb     grammar.Verb = "take"
	boardVerb    grammar.Verb = "board"
	hintVerb     grammar.Verb = "hint"
	undoVerb     grammar.Verb = "undo"
	resignVerb   grammar.Verb = "resign"
	claimVerb    grammar.Verb = "claim"
	acceptVerb   grammar.Verb = "accept"
	declineVerb  grammar.Verb = "decline"
	rematchVerb  grammar.Verb = "rematch"
	retryVerb    grammar.Verb = "retry"
	shareVerb    grammar.Verb = "share"
	solutionVerb grammar.Verb = "pastpuzzle"
	topVerb      grammar.Verb = "top"
	scoringVerb  grammar.Verb = "scoring"
)

// A starter is who makes the first move.
type starter string

const (
	me   starter = "me"
	they starter = "them"
)

var (
	opponentOption = grammar.Person("opponent", "Whom to challenge")
	anyoneOption   = grammar.Switch("anyone", "Let anyone accept")
	coinsOption    = grammar.Row("coins", "Your own row").Bare()
	firstOption    = grammar.Choice("first", "Who starts", me, they)
	sideOption     = rows.Side.Expected()
	memberOption   = grammar.Person("member", "Whose; yours by default")

	// A button names its game, and its turn if it must not act on a later one.
	turnOption = grammar.Number("turn", "A turn", 0, 1<<30).Hidden()
	coinOption = grammar.Word[string]("coin", "The coin's value").Hidden()
	fromOption = grammar.Number("from", "Moves to keep", 0, game.MaxCoins).Hidden()
	dayOption  = grammar.Number("day", "A puzzle's number", -1<<20, 1<<20).Hidden()
	whyOption  = grammar.Switch("why", "The first slip, by hand").Hidden()
	seatOption = grammar.Number("seat", "A seat", 0, 1).Hidden()
)

// Commands returns the feature's lines of the command table.
func (f *Feature) Commands() []command.Command {
	return []command.Command{
		{Handler: command.Anyone(f.play), Spec: grammar.Spec{
			Name: rows.Play, Summary: "Play the bot, or challenge someone", Reword: dropFiller,
			Section: "Play",
			Options: grammar.Options(opponentOption, anyoneOption, rows.Level, coinsOption, rows.Size, firstOption,
				gate.OnlyMe, rows.Together, rows.VoteTime, rows.Pace),
			Details: "With no options you move first against the perfect bot, on a row that you can win, " +
				"but on which no shortcut can be trusted. Your first three of a day can earn points. " +
				"With together:yes the whole channel votes on each move.",
			Examples: []string{
				"play", "play opponent:@ben", "play anyone:yes size:10", "play level:greedy coins:5 10 25 10",
				"play together:yes",
			},
		}},
		{Handler: command.Anyone(f.daily), Light: true, Spec: grammar.Spec{
			Name: rows.Daily, Summary: "Play today's puzzle", Synonyms: []grammar.Verb{"puzzle"}, Reword: nameTime,
			Section: "Play",
			Options: grammar.Options(atOption, zoneOption),
			Details: "One row a day for the whole server, played in private. " +
				"With the options, an admin has it posted in this channel each day.",
			Examples: []string{"daily", "daily at:09:00 timezone:Europe/Berlin", "daily at:off"},
		}},
		{Handler: command.Anyone(f.take), Light: true, Spec: grammar.Spec{
			Name: takeVerb, Summary: "Take a coin in your game",
			Section:  "In a game",
			Options:  grammar.Options(sideOption, rows.Game, turnOption, coinOption),
			Examples: []string{"take left"},
			Claims:   isSide, Reword: nameCoin,
		}},
		{Handler: command.Anyone(f.showBoard), Light: true, Spec: grammar.Spec{
			Name: boardVerb, Summary: "Bring your board back down",
			Section: "In a game",
		}},
		{Handler: command.Anyone(f.hint), Light: true, Spec: grammar.Spec{
			Name: hintVerb, Summary: "Get the best move", Options: grammar.Options(rows.Game),
			Section: "In a game",
			Details: "Against the bot it is private. Against a person both see it, and it is counted.",
		}},
		{Handler: command.Anyone(f.undo), Light: true, Spec: grammar.Spec{
			Name: undoVerb, Summary: "Take back a move against the bot",
			Section: "In a game",
			Options: grammar.Options(rows.Game, turnOption),
		}},
		{Handler: command.Anyone(f.resign), Light: true, Spec: grammar.Spec{
			Name: resignVerb, Related: []grammar.Verb{"quit", "exit", "forfeit", "surrender"},
			Section: "In a game",
			Summary: "Give up your game or challenge",
			Options: grammar.Options(rows.Game, seatOption),
		}},
		{Handler: command.Anyone(f.claim), Light: true, Spec: grammar.Spec{
			Name: claimVerb, Summary: "Win if your opponent has walked away",
			Section: "In a game",
			Options: grammar.Options(rows.Game, turnOption),
		}},
		{Handler: command.Anyone(reviewGame), Spec: grammar.Spec{
			Name: rows.ReviewGame, Summary: "Review your last game",
			Section: "Afterwards",
			Options: grammar.Options(rows.Game, rows.Detail, whyOption),
		}},
		{Handler: command.Anyone(stats), Spec: grammar.Spec{
			Name: "stats", Summary: "See someone's results",
			Section:  "Afterwards",
			Options:  grammar.Options(memberOption),
			Examples: []string{"stats", "stats member:@ben"},
		}},
		{Handler: command.Anyone(top), Spec: grammar.Spec{
			Name: topVerb, Synonyms: []grammar.Verb{"leaderboard"}, Summary: "See this server's top players",
			Section: "Afterwards",
			Options: grammar.Options(periodOption, contestOption), Examples: []string{"top", "top period:all of:daily"},
		}},
		{Handler: command.Anyone(scoring), Light: true, Spec: grammar.Spec{Name: scoringVerb, Hidden: true}},
		{Handler: command.Anyone(f.accept), Light: true, Spec: grammar.Spec{
			Name: acceptVerb, Hidden: true, Options: grammar.Options(rows.Game),
		}},
		{Handler: command.Anyone(f.decline), Light: true, Spec: grammar.Spec{
			Name: declineVerb, Hidden: true, Options: grammar.Options(rows.Game),
		}},
		{Handler: command.Anyone(f.rematch), Spec: grammar.Spec{
			Name: rematchVerb, Hidden: true, Options: grammar.Options(rows.Game),
		}},
		{Handler: command.Anyone(showSolution), Spec: grammar.Spec{
			Name: solutionVerb, Hidden: true, Options: grammar.Options(dayOption.Required()),
		}},
		{Handler: command.Anyone(f.retry), Spec: grammar.Spec{
			Name: retryVerb, Hidden: true, Options: grammar.Options(rows.Game.Required(), fromOption),
		}},
		{Handler: command.Anyone(share), Spec: grammar.Spec{
			Name: shareVerb, Hidden: true, Options: grammar.Options(rows.Game),
		}},
		{Handler: command.Anyone(f.challenge), Spec: grammar.Spec{
			Name: "challenge", Hidden: true,
			Options: grammar.Options(opponentOption, anyoneOption, coinsOption, rows.Size, firstOption),
		}},
	}
}

// dropFiller lets "play with @ben" and "play a game against the bot" be read as commands.
func dropFiller(text string) string {
	filler := []string{"with", "against", "vs", "vs.", "versus", "the", "bot", "again"}
	words := strings.Split(strings.TrimPrefix(text, "a game"), " ")
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(filler, strings.ToLower(word)) })
	return strings.Join(words, " ")
}
