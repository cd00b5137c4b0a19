package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
)

// A Describer words a line of a class's log, for an assignment whose deadlines an outage has moved.
type Describer func(class.Class, *class.Assignment, class.Delay) class.Event

// These are conditions on classes c, with the argument $1. A workspace that has removed the bot has an outage
// of its own, which lasts until it adds the bot again.
const (
	inServer   = `c.server = $1`
	onPlatform = `c.server LIKE $1 AND NOT EXISTS (SELECT 1 FROM servers s
		WHERE s.server = c.server AND s.stopped = 1 AND s.removed IS NOT NULL)`
)

// openAfter is a query for the outlines, in some classes, that had a deadline still to come at $2.
func openAfter(classes string) string {
	return `SELECT state FROM assignments WHERE ends > $2 AND state <> ''
		AND class IN (SELECT id FROM classes c WHERE ` + classes + `) ORDER BY id`
}

// giveBack applies an outage to the assignments of some classes, and reports whether any deadline moved.
// Its round trips do not grow with their number.
func giveBack(t *tx, classes string, server id.Server, o class.Outage, describe Describer) (moved bool) {
	open := all[*class.Assignment](t, openAfter(classes)+t.ForUpdate, server, o.Since.UnixMilli())
	if len(open) == 0 {
		return false
	}
	type owner struct {
		class.Class
		LastEvent time.Time `db:"last_event"`
	}
	owners := map[id.Class]owner{}
	for _, k := range all[owner](t, `SELECT `+classColumns+`,
		(SELECT max(at) + 1 FROM events WHERE class = c.id) AS last_event
		FROM classes c WHERE id IN (SELECT value->>0`+t.EachRow+`)`,
		listOf(open, func(a *class.Assignment) id.Class { return a.Class })) {
		owners[k.ID] = k
	}

	var changed, events []row
	for _, a := range open {
		// Staff reached the bot when they last changed anything. So what they closed is never reopened, even
		// if the bot was killed before it had recorded that second as an uptime.
		k, own := owners[a.Class], o
		if k.LastEvent.After(own.Since) {
			own.Since = slices.MinFunc([]time.Time{k.LastEvent, o.Until}, time.Time.Compare)
		}
		lost := a.Lost
		delay := a.GiveBack(own)
		if delay.Moved() {
			events = append(events, eventRow(k.ID, describe(k.Class, a, delay)))
		}
		if delay.Moved() || !maps.Equal(lost, a.Lost) {
			changed = append(changed, assignmentRow(a))
		}
	}
	rowsOf(changed, asItIs).update(t, "assignments", "id")
	rowsOf(events, asItIs).add(t, "events", "")
	return len(events) > 0
}

// DeadlineInOutage reports whether any deadline on a platform has passed since its last recorded uptime.
func (s *Store) DeadlineInOutage(ctx context.Context, platform string, now time.Time) (found bool, err error) {
	err = s.db.read(ctx, func(t *tx) error {
		o := class.Outage{Since: lastReached(t, platform), Until: now}
		if o.Since.IsZero() {
			return nil
		}
		open := all[*class.Assignment](t, openAfter(onPlatform), id.NewServer(platform, "%"),
			o.Since.UnixMilli())
		found = slices.ContainsFunc(open, func(a *class.Assignment) bool { return a.FallsIn(o) })
		return nil
	})
	return found, err
}
