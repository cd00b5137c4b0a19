package class

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coinbot/coinbot/bot/internal/quiz"
)

func TestReadDue(t *testing.T) {
	berlin, err := LoadZone("europe/berlin")
	if err != nil {
		t.Fatal(err)
	}
	now := time.Date(2027, time.January, 11, 10, 0, 0, 0, berlin)
	for text, want := range map[string]string{
		"2027-01-15 17:00":       "2027-01-15 17:00 CET",
		"2027-01-15T17:00":       "2027-01-15 17:00 CET",
		"2027-07-15 17:00":       "2027-07-15 17:00 CEST",
		"2027-01-15T17:00:00Z":   "2027-01-15 18:00 CET",
		"2027-1-15":              "2027-01-15 23:59 CET",
		"15 January 2027 at 5pm": "2027-01-15 17:00 CET",
		"Jan 15, 2027 12:30 AM":  "2027-01-15 00:30 CET",
		"15.01.2027 09:00":       "2027-01-15 09:00 CET",
		"1/15/2027":              "2027-01-15 23:59 CET",
		"3d":                     "2027-01-14 10:00 CET",
		"1 week 2 hours":         "2027-01-18 12:00 CET",

		"01/02/2027":       "could be 1 February or 2 January",
		"2027-01-15 5:00":  "morning or afternoon",
		"2027-03-28 02:30": "doesn't exist",
		"2027-10-31 02:30": "happens twice",
		"2027-02-30":       "no such day",
		"2027-01-15 25:00": "not a time of day",
		"2027-01-10":       "already passed",
		"0d":               "already passed",
		"2072-01-15":       "more than a year",
		"9999w9999w9999w":  "more than a year",
		"friday":           "can't read",
		"3 months":         "can't read",
		"15/01/27":         "can't read",
	} {
		due, err := ReadDue(text, berlin, now, now)
		got := due.In(berlin).Format("2006-01-02 15:04 MST")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
}

func TestEachStudentHasRowsOfTheirOwn(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	a := Assignment{Plan: quiz.Kinds, Level: quiz.Easy}
	dealt := map[string]bool{}
	taken := func(q quiz.Question) bool { return dealt[quiz.Fingerprint(q.Row)] }
	for range 1000 {
		p := a.NewPaper(rng, taken)
		for i, q := range p.Own {
			if q.Kind != a.Plan[i] || taken(q) {
				t.Fatalf("question %d is %+v", i+1, q)
			}
			dealt[quiz.Fingerprint(q.Row)] = true
		}
	}
}

func TestAShuffledSetIsMarkedByQuestionNotByPlace(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	a := Assignment{Shared: quiz.Dealer{Rand: rng, Level: quiz.Easy}.Questions(quiz.Kinds)}
	p := a.NewPaper(rng, nil)
	if slices.IsSorted(p.Order) || !a.Mark(Student{}, p.Work).Absent {
		t.Fatalf("a new paper: %+v", p)
	}
	first := p.Index(1)
	choices := a.Question(p, first).Choices
	a.Answer(&p, first, Response{choices[slices.IndexFunc(choices, func(c quiz.Choice) bool { return c.Right })].Value, time.Unix(2, 0)})
	a.Answer(&p, first, Response{-1, time.Unix(1, 0)}) // sent earlier, but handled later
	if mark := a.Mark(Student{}, p.Work); mark != (Mark{Points: 1}) {
		t.Errorf("one right answer: %+v", mark)
	}
	a.Voided = a.Voided.With(first, true)
	if mark := a.Mark(Student{}, p.Work); mark != (Mark{}) || a.Points() != len(quiz.Kinds)-1 {
		t.Errorf("with that question voided: %+v of %d", mark, a.Points())
	}
}
