package class

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/internal/advice"
)

const maxAhead = 366 * 24 * time.Hour

var (
	period      = regexp.MustCompile(`(\d{1,4})\s*(weeks?|w|days?|d|hours?|h|minutes?|mins?|m|seconds?|s)\s*`)
	clock       = regexp.MustCompile(`(?:,?\s+(?:at\s+)?|t)(\d{1,2})(?::(\d\d)(?::(\d\d))?)?\s*(am|pm)?$`)
	numericDate = regexp.MustCompile(`^(\d{1,2})[./-](\d{1,2})[./-](\d{4})$`)

	errNoDate = advice.Error("I can't read that as a date. Write the year first, as in 2027-01-15 17:00, or a period such as 3d or 12h.")
)

// ReadDue reads a deadline: a date with an optional time of day in zone (23:59
// without one), or a period counted from from. The deadline is after now and
// within a year of it. An error is a sentence that gives the reason and the fix.
func ReadDue(text string, zone *time.Location, from, now time.Time) (time.Time, error) {
	due, err := readTime(strings.Join(strings.Fields(strings.ToLower(text)), " "), zone, from)
	switch {
	case err != nil:
		return time.Time{}, err
	case !due.After(now):
		return time.Time{}, advice.Errorf("%s has already passed. Give a later time.", due.In(zone).Format("2006-01-02 15:04 MST"))
	case due.Sub(now) > maxAhead:
		return time.Time{}, advice.Error("That is more than a year away. Check the year.")
	}
	return due, nil
}

func readTime(text string, zone *time.Location, from time.Time) (time.Time, error) {
	if text != "" && period.ReplaceAllString(text, "") == "" {
		units := map[byte]time.Duration{'w': 7 * 24 * time.Hour, 'd': 24 * time.Hour, 'h': time.Hour, 'm': time.Minute, 's': time.Second}
		for _, m := range period.FindAllStringSubmatch(text, -1) {
			from = from.Add(time.Duration(number(m[1])) * units[m[2][0]])
		}
		return from, nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02 15:04Z07:00", "2006-01-02 15:04 Z07:00"} {
		if t, err := time.Parse(layout, strings.ToUpper(text)); err == nil {
			return t, nil
		}
	}

	timeOfDay := 23*time.Hour + 59*time.Minute
	m := clock.FindStringSubmatch(text)
	if m != nil {
		text = strings.TrimSuffix(text, m[0])
	}
	date, err := readDate(text)
	if err == nil && m != nil {
		timeOfDay, err = readClock(m[1], m[2], m[3], m[4])
	}
	if err != nil {
		return time.Time{}, err
	}
	return inZone(date.Add(timeOfDay), zone)
}

func readClock(hours, minutes, seconds, half string) (time.Duration, error) {
	h, m, s := number(hours), number(minutes), number(seconds)
	switch {
	case h > 23 || m > 59 || s > 59 || half != "" && (h < 1 || h > 12):
		return 0, advice.Error("That is not a time of day. Use 00:00 to 23:59.")
	case half == "" && len(hours) == 1 && h > 0:
		return 0, advice.Errorf("%d:%02d could be morning or afternoon. Write %02[1]d:%02[2]d or %[3]d:%02[2]d.", h, m, h+12)
	case half == "am":
		h %= 12
	case half == "pm":
		h = h%12 + 12
	}
	return time.Duration(h*3600+m*60+s) * time.Second, nil
}

func readDate(text string) (time.Time, error) {
	if m := numericDate.FindStringSubmatch(text); m != nil {
		day, month := number(m[1]), number(m[2])
		switch {
		case day != month && day <= 12 && month <= 12 && day*month > 0:
			return time.Time{}, advice.Errorf("%s could be %d %s or %d %s. Write the year first: %s-%02[4]d-%02[2]d or %[6]s-%02[2]d-%02[4]d.",
				text, day, time.Month(month), month, time.Month(day), m[3])
		case month > 12:
			day, month = month, day
		}
		text = fmt.Sprintf("%s-%d-%d", m[3], month, day)
	}
	text = strings.ReplaceAll(text, ",", "")
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"} {
		date, err := time.Parse(layout, text)
		if err == nil {
			return date, nil
		}
		if strings.HasSuffix(err.Error(), "out of range") {
			return time.Time{}, advice.Error("There is no such day. Write year-month-day, as in 2027-01-15.")
		}
	}
	return time.Time{}, errNoDate
}

// inZone returns the one instant at which clocks in zone show what wall does.
func inZone(wall time.Time, zone *time.Location) (time.Time, error) {
	var found []time.Time
	for _, side := range []time.Duration{-24 * time.Hour, 24 * time.Hour} {
		_, offset := wall.Add(side).In(zone).Zone()
		t := wall.Add(-time.Duration(offset) * time.Second).In(zone)
		if _, actual := t.Zone(); actual == offset && (len(found) == 0 || !found[0].Equal(t)) {
			found = append(found, t)
		}
	}
	switch shown := wall.Format("2006-01-02 15:04"); len(found) {
	case 0:
		return time.Time{}, advice.Errorf("%s doesn't exist in %s, because the clocks go forward. Pick another time.", shown, zone)
	case 1:
		return found[0], nil
	default:
		return time.Time{}, advice.Errorf("%s happens twice in %s, because the clocks go back. Pick another time.", shown, zone)
	}
}

// number reads a few digits that a pattern matched, or none.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
