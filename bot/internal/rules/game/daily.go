package game

import (
	"math/rand/v2"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/engine"
)

// A Day is a date, and the number of its puzzle: 1 January 2026 is 1.
type Day int

// DayAt returns the date in a zone.
func DayAt(t time.Time, zone *time.Location) Day {
	year, month, day := t.In(zone).Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Sub(Day(0).At(0, time.UTC)) / (24 * time.Hour))
}

// At returns when the day's clocks show a time, or would have if they skip it.
func (d Day) At(clock time.Duration, zone *time.Location) time.Time {
	t := time.Date(2026, time.January, int(d), 0, int(clock.Minutes()), 0, 0, zone)
	// For a time that is skipped, time.Date may choose the hour before.
	shown := time.Duration(t.Hour()*60+t.Minute()) * time.Minute
	if (clock-shown+24*time.Hour)%(24*time.Hour) == time.Hour {
		return t.Add(time.Hour)
	}
	return t
}

// Weekday returns the day of the week.
func (d Day) Weekday() time.Weekday { return d.At(0, time.UTC).Weekday() }

// Monday returns the day on which d's week began.
func (d Day) Monday() Day { return d - Day(d.Weekday()+6)%7 }

// A Puzzle is a server's row for one day.
type Puzzle struct {
	Day  Day        `json:"day"`
	Row  engine.Row `json:"row"`
	Ends time.Time  `json:"ends"`
}

// Grace is how long after the end of its day an attempt that had begun can still be played out.
const Grace = time.Hour

// Closes returns when the last attempts at the puzzle end.
func (p Puzzle) Closes() time.Time { return p.Ends.Add(Grace) }

// Closes returns when an attempt at a puzzle ends.
func (g Game) Closes() time.Time { return g.Ends.Add(Grace) }

// A Turnout counts those who have begun a puzzle, and those of them who have reached par.
type Turnout struct {
	Began int `db:"began,derived"`
	AtPar int `db:"at_par,derived"`
}

// A Member is an account, with the name that it had.
type Member struct {
	User id.User `db:"person"`
	Name string  `db:"name"`
}

// DealPuzzle returns a row that can be won, and that grows through the week.
func DealPuzzle(rng *rand.Rand, day Day, zone *time.Location) Puzzle {
	size := [...]int{6, 7, 8, 9, 10, 12, 14}[day-day.Monday()]
	row, _ := Deal(rng, size, Perfect, engine.First)
	return Puzzle{day, row, (day + 1).At(0, zone)}
}

// Attempt starts user's game on the puzzle.
func (p Puzzle) Attempt(gameID id.Game, user id.User, now time.Time) Game {
	g := AgainstBot(gameID, p.Row, user, engine.First, Daily, nil, now)
	g.Private, g.Dealt, g.Rankable, g.Place = true, true, true, 1
	g.Day, g.Ends = p.Day, p.Ends
	return g
}
