package playing

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/input/dates"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

var (
	atOption   = grammar.Word[string]("at", "Admins: post it here at 09:00, say, or off").Spaced()
	zoneOption = grammar.Word[string]("timezone", "Admins: such as Europe/Berlin").Spaced().Labelled("Time zone")
)

var (
	leadingTime  = regexp.MustCompile(`(?i)^(?:at\s+)?((?:off|noon|midnight)\b|\d\d?(?::\d\d| ?[ap]m\b))`)
	trailingZone = regexp.MustCompile(`(?i)^(.+?)\s+(?:in\s+)?([a-z]+/.+|utc|[a-z]{2,3}t)$`)
)

// nameTime rewrites "at 9am" or "off" as the option at. A bare number is left alone, since it may be a
// puzzle's number.
func nameTime(text string) string { return leadingTime.ReplaceAllString(text, "at:$1") }

// A setting is what an admin asks of the schedule.
type setting struct {
	zone       *time.Location // nil to leave it as it is
	clock      time.Duration
	posts, off bool
}

func readSetting(c command.Call) (s setting, err error) {
	at, zone := atOption.Get(c.Args), zoneOption.Get(c.Args)
	if m := trailingZone.FindStringSubmatch(at); m != nil && zone == "" {
		at, zone = m[1], m[2]
	}
	if zone != "" {
		if s.zone, err = dates.LoadZone(zone); err != nil {
			return s, zoneOption.Blame(say.Refuse("%s", err))
		}
	}
	s.off = strings.EqualFold(at, "off")
	s.posts = at != "" && !s.off
	if s.posts {
		if s.clock, err = dates.ReadTimeOfDay(at); err != nil {
			return s, atOption.Blame(say.Refuse("%s", err))
		}
	}
	return s, nil
}

// schedule sets when the server's day turns, and where and when its puzzle is posted.
func (f *Feature) schedule(ctx context.Context, c command.Call) (r say.Reply, _ error) {
	if err := c.NeedsMembership("Posting the puzzle"); err != nil {
		return r, err
	}
	if admin, err := c.IsAdmin(ctx); err != nil || !admin {
		return r, cmp.Or[error](err,
			say.Refuse("Only an admin can say when the puzzle is posted.").Offering(gate.PuzzleButton))
	}
	wanted, err := readSetting(c)
	if err == nil && wanted.posts {
		err = f.tryPosting(ctx, c)
	}
	if err != nil {
		return r, err
	}
	s, err := applySetting(ctx, c, wanted)
	if err != nil {
		return r, err
	}
	if s.Channel == "" {
		r.Say("The puzzle is not posted anywhere.")
	} else {
		f.poster.Wake(s.Due)
		r.Say("The next puzzle will be posted on %s. To stop: %v",
			say.Stamp(s.Due, s.Location()), say.Typed("daily at:off"))
	}
	r.Say("The day turns at midnight in %s.", say.Zone(s.Location(), c.Now))
	f.sayTrouble(ctx, c, &r.Message, s)
	if wanted.posts && wanted.zone == nil {
		if own, differs := c.OwnZone(ctx, s.Location()); differs {
			r.Offer(rows.Daily.Button("Use "+own, zoneOption.Is(own)))
		}
	}
	return r, nil
}

func applySetting(ctx context.Context, c command.Call, wanted setting) (game.Schedule, error) {
	outages, err := c.DB.Outages(ctx, c.Now)
	if err != nil {
		return game.Schedule{}, err
	}
	return c.DB.UpdateSchedule(ctx, c.Room.Server, c.Now, func(s *game.Schedule) {
		if wanted.zone != nil {
			s.SetZone(wanted.zone, outages, c.Now)
		}
		if wanted.posts {
			s.Channel, s.Clock = c.Room.Channel, wanted.clock
		} else if wanted.off {
			s.Channel = ""
		}
		if wanted.posts || wanted.off {
			s.Recover()
		}
		s.Plan(c.Now)
	})
}

// tryPosting posts in the call's channel, which is the only way to find out that the bot can.
func (f *Feature) tryPosting(ctx context.Context, c command.Call) error {
	var m say.Message
	m.Say("The daily puzzle will be posted here each day.")
	m.Offer(gate.PuzzleButton)
	_, err := f.env.Publish(ctx, c.Room, "", m)
	if cannot, ok := errors.AsType[*chat.CannotPostError](err); ok {
		return say.Refuse("I can't post in this channel, so nothing has changed.").Remedying(cannot)
	}
	if err != nil {
		f.env.Log.InfoContext(ctx, "a trial of the daily post failed", "error", err)
		return say.Refuse("My trial post here didn't go through, so nothing has changed. Try again in a moment.")
	}
	return nil
}
