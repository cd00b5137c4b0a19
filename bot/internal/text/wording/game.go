package wording

import (
	"fmt"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine"
)

// HowToPlay is for someone who may never have seen the game.
const HowToPlay = "Take turns taking a coin from either end. The higher total wins."

// levels say how each level plays.
var levels = map[game.Level]string{
	game.Random:  "it picks an end at random",
	game.Greedy:  "it always takes the larger end",
	game.Parity:  "each turn, it goes by the sums of the odd and the even positions",
	game.Perfect: "it never makes a mistake",
}

// SayLevel says how the bot plays, if that was chosen.
func SayLevel(m *say.Message, level game.Level) {
	if how, chosen := levels[level]; chosen {
		m.Aside("Level %s: %s.", level, how)
	}
}

// Player names whoever has a seat, without notifying them.
func Player(g game.Game, seat engine.Player) chat.Span {
	switch {
	case g.Seats[seat] == game.Channel:
		return chat.Span{Text: string(game.Channel)}
	case g.Seats[seat] != "":
		return say.Named(g.Seats[seat], g.Names[seat])
	case g.Level != "":
		return chat.Span{Text: "the bot"}
	}
	return chat.Span{Text: "anyone"}
}

// SayCoinsLeft shows a row on one line, with its ends at the ends. If that leaves out its middle, the whole follows.
func SayCoinsLeft(m *say.Message, row engine.Row) {
	line, n := row.String(), row.Len()
	for shown := (n - 1) / 2; shown > 0 && utf8.RuneCountInString(line) > say.PhoneWidth; shown-- {
		line = fmt.Sprint(row.Slice(0, shown), " … ", row.Slice(n-shown, n))
	}
	if utf8.RuneCountInString(line) > say.PhoneWidth { // two coins alone are too long
		m.Say("%v", say.Block(say.Wrap(row.String())))
		return
	}
	m.Say("%v", say.Block([]string{line}))
	if line != row.String() {
		m.Say("All %d: %s", n, row)
	}
}

// SayTotals gives the totals so far.
func SayTotals(m *say.Message, g game.Game) {
	totals := g.Position().Totals()
	m.Say("Totals: %v %d, %v %d.", Player(g, engine.First), totals.First, Player(g, engine.Second), totals.Second)
}

// SayResult begins the last board of a game that was played out. Against the bot, par says more than who won.
func SayResult(m *say.Message, g game.Game) {
	totals, over := g.Position().Totals(), g.OverPar(g.Host)
	hasPar := g.Level != "" && len(g.Choices(g.Host)) > 0
	switch {
	case !hasPar:
		m.Title("Game over")
	case over < 0:
		m.Title("%d short of par (%d)", -over, g.Par(g.Host))
	case over == 0:
		m.Title("🏆 Par!")
	default:
		m.Title("🏆 %d over par (%d)", over, g.Par(g.Host))
	}
	leader, verb := engine.First, "beat"
	if totals.Margin() < 0 {
		leader = engine.Second
	} else if totals.Margin() == 0 {
		verb = "drew with"
	}
	name := Player(g, leader)
	if name.Kind == chat.TextSpan {
		name.Text = "T" + name.Text[1:]
	}
	m.Say("%v %s %v, %d to %d.", name, verb, Player(g, leader.Other()), totals.Of(leader), totals.Of(leader.Other()))
}

// Judged tells a best choice from another by its shape as well as its colour.
func Judged(choice engine.Judgement) string {
	if choice.Cost() == 0 {
		return "✅"
	}
	return "❌"
}

// JudgedKey explains [Judged].
const JudgedKey = "✅ was a best choice, and ❌ was not."

// LastCoin returns the coin that was left to a seat with no choice, in a game that was played out.
func LastCoin(g game.Game, seat engine.Player) (coin int64, wasTheirs bool) {
	at := engine.Start(g.Row).After(g.Line[:g.Row.Len()-1])
	return at.Peek(engine.Left).Coin, at.Turn() == seat
}

// MostNamed is how many people a public message names before it only counts them.
const MostNamed = 10

// AddNames continues a line with some of count people, and notifies none of them.
func AddNames(m *say.Message, named []game.Member, count int) {
	const longestName = 32
	named = named[:min(len(named), MostNamed)]
	for i, member := range named {
		if i > 0 && i == count-1 {
			m.Add(" and ")
		} else if i > 0 {
			m.Add(", ")
		}
		m.Add("%v", say.Named(member.User, say.Clip(member.Name, longestName)))
	}
	if rest := count - len(named); rest > 0 {
		m.Add(" and %s more", say.Thousands(rest))
	}
}
