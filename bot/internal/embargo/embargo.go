// Package embargo decides whether a person may see a solution or a key now. If
// they may, it returns a [cleared.Row] or [cleared.Question], which only it can make.
//
// While a person has marked work open, no row of their choosing is solved for them, anywhere. Any row can be
// disguised, so the embargo asks who chose a row, and not what it resembles. Besides that, a question that is
// being asked is held back from all but those who set it, and a row from whoever can still earn points on it.
package embargo

import (
	"context"
	"time"

	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/embargo/internal/token"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/engine"
)

// A Reason says why a solution is held back.
type Reason uint8

// The reasons.
const (
	None         Reason = iota
	LiveQuestion        // a quiz has the question open
	Homework            // open homework or a make-up has the question
	MarkedWork          // the person chose the row, and has [Work] open
	Puzzle              // it is today's puzzle, which the person has not finished
	LatePuzzle          // it is yesterday's puzzle, in the grace for attempts that had begun
	Spoiler             // it is today's puzzle, which the person may see solved but the channel may not
	OwnGame             // it is the row of the person's open, ranked game
	SharedGame          // a channel is playing it together
)

// A Hold is why something is held back. The zero value holds nothing back.
type Hold struct {
	Reason Reason
	Work   []Work // for [MarkedWork]
}

// A List is what a server holds back at one moment.
type List struct {
	DB     *store.Store
	Server id.Server
	Now    time.Time
}

// An Asker is a person who wants a solution, and where they ask for it.
type Asker struct {
	User    id.User
	Channel string
	Parent  string // the channel that a thread belongs to, if they are in one
}

// A Use says how a solution is to be shown.
type Use uint8

// The uses.
const (
	InPublic   Use = iota // to the channel
	InPrivate             // to the asker alone
	AsGame                // by playing it in the channel
	AsQuestion            // in a set, which a channel may be asked later
	AsHint                // in the asker's own game, which then is no longer ranked
)

func (u Use) excuses(r Reason) bool {
	spoilsNobodyElse := r == Spoiler && (u == InPrivate || u == AsHint)
	isOwnHint := r == OwnGame && u == AsHint
	return r == None || spoilsNobodyElse || isOwnHint
}

// Rows clears all of rows, in order, or else returns why one is held back. Rows that staff show to their
// class stay open to its students from then on.
func (l List) Rows(ctx context.Context, who Asker, use Use, rows ...Row) ([]cleared.Row, Hold, error) {
	coins := coinsOf(rows)
	var prints []quiz.Fingerprint
	for _, row := range coins {
		if row.Len() <= quiz.MaxSetCoins { // no question is longer
			prints = append(prints, quiz.FingerprintOf(row))
		}
	}
	hold, err := l.held(ctx, who.User, prints, rows)
	if !use.excuses(hold.Reason) || err != nil {
		return nil, hold, err
	}
	watching, err := l.showToChannel(ctx, who, use, coins)
	if err != nil {
		return nil, Hold{}, err
	}
	all := make([]cleared.Row, len(rows))
	for i, row := range coins {
		all[i] = cleared.NewRow(token.Token{}, row)
		if watching {
			all[i] = all[i].ForSpectator()
		}
	}
	return all, Hold{}, nil
}

// showToChannel prepares for rows that have been cleared for a use. It reports whether the answer must be
// private after all, because the asker is watching a game on one of them.
func (l List) showToChannel(ctx context.Context, who Asker, use Use, rows []engine.Row) (watching bool, _ error) {
	if use != InPublic && use != AsGame {
		return false, nil
	}
	teaching, err := l.teachesHere(ctx, who)
	if err == nil {
		// A row that a teacher shows stays in the channel, even if students are playing it. So does a game on
		// a row that others are also trying against the bot.
		watching, err = l.watches(ctx, who, rows, func(g game.Game) bool {
			return g.Dealt || !teaching && (use == InPublic || g.Level == "")
		})
	}
	if err == nil && teaching && !watching {
		err = l.noteShown(ctx, rows)
	}
	return watching, err
}

// Key clears a question for a private reply, or else returns why its key is held back.
func (l List) Key(ctx context.Context, user id.User, q Question) (cleared.Question, Hold, error) {
	hold, err := l.held(ctx, user, q.asked.Fingerprints(), q.Rows())
	if !InPrivate.excuses(hold.Reason) || err != nil {
		return cleared.Question{}, hold, err
	}
	return cleared.NewQuestion(token.Token{}, q.asked), Hold{}, nil
}

// Keys is [List.Key] for each question of a set. Unless one is held back, it takes only a few reads in all.
func (l List) Keys(ctx context.Context, user id.User, set quiz.Set) ([]cleared.Question, []Hold, error) {
	keys, holds := make([]cleared.Question, len(set.Questions)), make([]Hold, len(set.Questions))
	hold, err := l.held(ctx, user, quiz.FingerprintsOf(set.Questions), rowsIn(set))
	for i, q := range set.Questions {
		switch {
		case err != nil:
			return nil, nil, err
		case hold.Reason == None:
			keys[i] = cleared.NewQuestion(token.Token{}, q)
		default:
			keys[i], holds[i], err = l.Key(ctx, user, inSet(set, i))
		}
	}
	return keys, holds, err
}

func rowsIn(set quiz.Set) (rows []Row) {
	for i := range set.Questions {
		rows = append(rows, inSet(set, i).Rows()...)
	}
	return rows
}

// Asking returns a hold if user may not have the set's questions put to others, because they chose the rows
// and have work open.
func (l List) Asking(ctx context.Context, user id.User, set quiz.Set) (Hold, error) {
	work, err := l.OpenWork(ctx, user)
	if err != nil {
		return Hold{}, err
	}
	return l.holdChosen(ctx, user, work, rowsIn(set))
}

// Reveal clears a quiz's current question for its channel, or else returns why its key is held back.
func (l List) Reveal(ctx context.Context, live *quiz.Live) (cleared.Question, Reason, error) {
	q := live.Questions[live.Index]
	reason, err := l.guardedFromChannel(ctx, q)
	if reason != None || err != nil {
		return cleared.Question{}, reason, err
	}
	if live.Class != "" && live.Counts(live.Index) && q.OnRow() {
		var teaching bool
		teaching, err = l.teachesHere(ctx, Asker{User: live.Host, Channel: live.Room.Channel})
		if teaching {
			err = l.noteShown(ctx, q.Rows())
		}
	}
	return cleared.NewQuestion(token.Token{}, q), None, err
}

// EndedPuzzle clears a daily puzzle's row for everyone, and reports false if it can still be played.
func (l List) EndedPuzzle(p game.Puzzle) (cleared.Row, bool) {
	if l.Now.Before(p.Closes()) {
		return cleared.Row{}, false
	}
	return cleared.NewRow(token.Token{}, p.Row), true
}

// held returns the first hold on the fingerprints or the rows.
func (l List) held(ctx context.Context, user id.User, prints []quiz.Fingerprint, rows []Row) (Hold, error) {
	work, err := l.OpenWork(ctx, user)
	if err != nil {
		return Hold{}, err
	}
	if hold, err := l.holdChosen(ctx, user, work, rows); hold.Reason != None || err != nil {
		return hold, err
	}
	// A row that they did not choose may still be one that their work asks about.
	for _, list := range l.everywhere(work) {
		if reason, err := list.guarded(ctx, user, prints); reason != None || err != nil {
			return Hold{Reason: reason}, err
		}
	}
	if len(rows) == 0 {
		return Hold{}, nil
	}
	reason, err := l.atStake(ctx, user, coinsOf(rows))
	return Hold{Reason: reason}, err
}
