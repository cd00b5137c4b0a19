package rows

import (
	"time"

	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/engine"
)

// ReviewGame is the command that reviews the game in the option [Game].
const ReviewGame grammar.Verb = "review"

// Vote is the command that votes for a [Side] in a channel's game, or without one shows its board.
const Vote grammar.Verb = "vote"

// A Pacer is who closes a question or a vote.
type Pacer string

// The pacers.
const (
	ByClock Pacer = "auto"
	ByHost  Pacer = "host"
)

// The options of games, which a channel's game shares with a person's.
var (
	Level = grammar.Choice("level", "How the bot plays", game.Levels...).
		Also(map[string]game.Level{"easy": game.Random, "medium": game.Greedy, "hard": game.Perfect})
	Size     = grammar.Number("size", "Coins to deal", game.MinCoins, game.MaxCoins)
	Game     = grammar.Word[id.Game]("game", "A game").Hidden()
	Side     = grammar.Choice("side", "Which end", engine.Left, engine.Right)
	Together = grammar.Switch("together", "The whole channel votes")
	VoteTime = grammar.Seconds("seconds", "For each vote; 30 by default", time.Hour)
	Pace     = grammar.Choice("pace", "Who moves it on", ByClock, ByHost)
)

// TogetherButton starts a game for the whole channel.
var TogetherButton = Play.Button("Play together", Together.Is(true))
