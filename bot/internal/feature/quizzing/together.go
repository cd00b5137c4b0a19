package quizzing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

const defaultVoteTime = 30 * time.Second

// HostGame has the call's channel play a new game's row together.
func (f *Feature) HostGame(ctx context.Context, c command.Call, g game.Game) (say.Reply, error) {
	l := &quiz.Live{ID: id.New[id.Quiz](), Room: c.Room, Host: c.User, Manual: rows.Pace.Get(c.Args) == rows.ByHost}
	switch {
	case c.Request.CannotPost != nil:
		return say.Reply{}, cannotPost(c.Request.CannotPost)
	case l.Manual && rows.VoteTime.In(c.Args):
		return say.Reply{}, c.Misuse("With %v only you close a vote, so leave out %v.",
			rows.Pace.Is(rows.ByHost).Span(), rows.VoteTime.Span())
	case !l.Manual:
		l.Time = rows.VoteTime.Or(c.Args, defaultVoteTime)
	}
	here, err := hostingClass(ctx, c)
	if err != nil {
		return say.Reply{}, err
	}
	l.Class = here.ID
	l.Play(g, command.NewRand())
	if err := f.begin(ctx, c, l, nil); err != nil {
		return say.Reply{}, err
	}
	return f.sendNow(ctx, l)
}

func noun(l *quiz.Live) string {
	if l.Together != nil {
		return "game"
	}
	return "quiz"
}

func notForAGame(l *quiz.Live) error {
	return say.Refuse("That is for a quiz, and the channel is playing a game.").
		Offering(panelVerb.Button("Its controls", quizOption.Is(l.ID)))
}

func noGame() error {
	return say.Refuse("This channel has no game to vote on.").Offering(rows.TogetherButton)
}

// showBoard gives the sender a copy of the board, which may have scrolled away.
func showBoard(ctx context.Context, c command.Call) (say.Reply, error) {
	l, err := c.DB.Quiz(ctx, c.Room, "")
	if errors.Is(err, store.ErrNotFound) || err == nil && l.Together == nil {
		return say.Reply{}, noGame()
	} else if err != nil {
		return say.Reply{}, err
	}
	return say.Reply{Message: votingBoard(l, cmp.Or(l.Deadline, c.Now.Add(l.Grant)))}, nil
}

func (f *Feature) vote(ctx context.Context, c command.Call) (say.Reply, error) {
	if !rows.Side.In(c.Args) {
		return showBoard(ctx, c)
	}
	var at engine.Position
	pick, err := c.DB.SaveAnswer(ctx, c.Room, quizOption.Get(c.Args), c.Request.Received,
		func(l *quiz.Live) (quiz.Answer, error) {
			a := quiz.Answer{
				Question: questionOption.Or(c.Args, l.Index+1) - 1, User: c.User, Name: c.Name,
				Pick: quiz.VoteFor(rows.Side.Get(c.Args)),
			}
			madeEarlier := !questionOption.In(c.Args) && c.Request.Received.Before(l.Asked)
			switch {
			case l.Together == nil:
				return a, store.ErrNotFound
			case l.Over():
				return a, say.Refuse("That game is over.").Offering(playAgainButton(l))
			case madeEarlier || !l.Takes(a.Question, c.Request.Received, c.Now, f.links.Own(c.Room)):
				return a, say.Refuse("Sorry, that vote had closed. The board shows the one that is open.")
			}
			at = l.Together.Game.Position()
			return a, nil
		})
	if errors.Is(err, store.ErrNotFound) {
		return say.Reply{}, noGame()
	} else if err != nil {
		return say.Reply{}, err
	}
	move := wording.Move(at.Peek(engine.End(pick.Index())))
	return say.Private("Your vote is %v. You can change it until it closes.", say.Bold("%s", move)), nil
}

// gamePanel is [hostPanel] for a game.
func gamePanel(l *quiz.Live) (r say.Reply) {
	if l.Over() {
		r.Say("%v", say.Bold("The game is over."))
		r.Offer(playAgainButton(l))
		return r
	}
	r.Say("%v Vote %d of %d: %s so far.", say.Bold("Your controls."), l.Index+1, len(l.Questions),
		say.Thousands(l.Votes.Tally(l.Questions[l.Index]).Answered))
	if !l.Manual {
		r.Aside("The game runs by itself. These buttons act on whichever vote is current.")
	}
	this, count := quizOption.Is(l.ID), controlOption.Is(l.Controls)
	r.Offer(say.Primary(nextVerb.Button("Close the vote", this, count)), panelVerb.Button("Refresh", this),
		stopVerb.Button("Stop", this, count))
	return r
}

func playAgainButton(l *quiz.Live) chat.Button {
	g := l.Together.Game
	args := []grammar.Arg{rows.Together.Is(true), rows.Level.Is(g.Level), rows.Size.Is(g.Row.Len())}
	if l.Manual {
		return rows.Play.Button("Play again", append(args, rows.Pace.Is(rows.ByHost))...)
	}
	return rows.Play.Button("Play again", append(args, rows.VoteTime.Is(l.Time))...)
}

func votingBoard(l *quiz.Live, closes time.Time) (m say.Message) {
	t := l.Together
	at := t.Game.Position()
	m.Title("The channel against the bot")
	wording.SayCoinsLeft(&m, at.Remaining())
	if l.Index == 0 {
		m.Say("%s Vote on our move.", wording.HowToPlay)
		wording.SayLevel(&m, t.Game.Level)
	} else {
		before := engine.Start(t.Game.Row).After(t.Game.Line[:at.Taken()-2])
		ours := before.Peek(t.Game.Line[before.Taken()])
		reply := before.Take(ours.End).Peek(t.Game.Line[at.Taken()-1])
		m.Say(
			"We took %s, %s. The bot took %s.",
			wording.Move(ours),
			byVotes(t.Splits[l.Index-1], ours.End),
			wording.Move(reply),
		)
		wording.SayTotals(&m, t.Game)
	}
	m.Say("Par is %d.", t.Game.Par(engine.First))
	if l.Resumed {
		m.Say("Votes couldn't reach me for a while, so there is more time. Earlier votes stand.")
	} else if t.Waited {
		m.Say("Nobody voted, so I'll wait once more.")
	}
	if l.Manual {
		m.Say("Vote %d of %d is open until the host closes it.", l.Index+1, len(l.Questions))
	} else {
		m.Say("Vote %d of %d closes %v.", l.Index+1, len(l.Questions), say.Countdown(closes))
	}
	m.Aside("Anyone can vote. Votes are secret, and can be changed until then.")
	vote := func(end engine.End) chat.Button {
		label := fmt.Sprint("Vote ", end)
		return say.Primary(
			rows.Vote.Button(label, rows.Side.Just(end), quizOption.Is(l.ID), questionOption.Is(l.Index+1)),
		)
	}
	m.Offer(vote(engine.Left), vote(engine.Right))
	return m
}

// byVotes says how the end that was taken won its vote.
func byVotes(split quiz.Split, taken engine.End) string {
	if split[taken] == split[taken.Other()] {
		return fmt.Sprintf("by chance after a tie at %s each", say.Thousands(split[taken]))
	}
	return fmt.Sprintf("by %s to %s", say.Count(split[taken], "vote"), say.Thousands(split[taken.Other()]))
}

func lastBoard(l *quiz.Live, answers []quiz.Answer) (m say.Message) {
	t, g := l.Together, l.Together.Played()
	if len(g.Line) > 0 {
		m.Offer(rows.ReviewGame.Button("Review", rows.Game.Is(g.ID)), say.Primary(playAgainButton(l)))
	} else {
		m.Offer(playAgainButton(l))
	}
	if g.Status != game.Finished {
		why := "was stopped"
		if t.Waited && len(l.Votes) == 0 {
			why = "ended, since nobody voted"
		}
		m.Say("The channel's game on %s %s.", g.Row, why)
		return m
	}
	wording.SayResult(&m, g)
	m.Say("Coins: %s", g.Row)
	for i, choice := range g.Choices(engine.First) {
		m.Say("%s %s, %s", wording.Judged(choice), wording.Move(choice.Move), byVotes(t.Splits[i], choice.End))
	}
	if coin, wasOurs := wording.LastCoin(g, engine.First); wasOurs {
		m.Say("The last coin, %d, was ours too.", coin)
	}
	if flawless := t.Flawless(answers); len(flawless) > 0 {
		m.Say("%v ", say.Bold("A best move every time:"))
		wording.AddNames(&m, flawless, len(flawless))
	} else {
		m.Say("Nobody voted for a best move every time.")
	}
	m.Aside("%s", wording.JudgedKey)
	return m
}
