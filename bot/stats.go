package bot

import (
	"cmp"
	"fmt"

	"github.com/coinbot/coinbot/bot/internal/game"
)

const tableLength = 10

func (c *call) stats() (r Reply, err error) {
	user := cmp.Or(c.args.user("member"), c.user)
	results, err := c.db.Results(c.ctx, c.room.Server, user)
	if err != nil {
		return r, err
	}
	if len(results) == 0 {
		return r, refuse("There are no finished games here for %v yet.", mention(user)).offering(newGameButton)
	}
	var all game.Record
	for _, result := range results {
		all = all.Plus(result.Record)
	}
	r.say("Results of %v: %v, %s.", mention(user), bold("%s", count(all.Games(), "game")), recordText(all))
	if all.Moves > 0 {
		r.say("Best moves: %d%% (%d of %d).", percent(all.BestMoves, all.Moves), all.BestMoves, all.Moves)
	}

	var others game.Record
	people := 0
	for _, result := range results {
		switch {
		case result.Level != "":
			r.say("Against the %s bot: %s.", result.Level, recordText(result.Record))
		case result.Opponent != "" && people < tableLength:
			people++
			r.say("Against %v: %s.", mention(result.Opponent), recordText(result.Record))
		default:
			others = others.Plus(result.Record)
		}
	}
	if others.Games() > 0 {
		r.say("Against others: %s.", recordText(others))
	}
	return r, nil
}

func recordText(r game.Record) string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", r.Wins, r.Draws, r.Losses)
}

func (c *call) top() (Reply, error) {
	r := Reply{Audience: Public}
	if err := c.beHeavy(); err != nil { // it reads every result of the server
		return r, err
	}
	standings, err := c.db.Standings(c.ctx, c.room.Server, tableLength)
	if err != nil {
		return r, err
	}
	if len(standings) == 0 {
		return r, refuse("Nobody has finished a game here yet.").offering(newGameButton)
	}
	r.say("%v (won-drawn-lost)", bold("Top players"))
	for i, s := range standings {
		r.say("%d. %v: people %d-%d-%d, bot %d-%d-%d", i+1, named(s.User, s.Name),
			s.People.Wins, s.People.Draws, s.People.Losses, s.Bot.Wins, s.Bot.Draws, s.Bot.Losses)
	}
	r.say("Ranked by wins against people, then against the bot.")
	return r, nil
}
