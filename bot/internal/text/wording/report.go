package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// A Showing is how a class did on one part of some work.
type Showing struct {
	Label string // of a few characters, such as Q3
	About string
	Note  string // on its wrong answers, if anything
	// Ruling stands in for the tally of a question that staff have voided or granted.
	Ruling string
	quiz.Tally
}

// SayWorst draws the showings that went worst, and gives the notes on the first few.
func SayWorst(m *say.Message, all []Showing) {
	const drawn, noted = 10, 2
	worstFirst(all)
	m.Say("%v, worst first", say.Bold("Correct by question"))
	SayBars(m, all[:min(len(all), drawn)])
	if rest := len(all) - drawn; rest > 0 {
		m.Say("…and %s that did no worse.", say.Thousands(rest))
	}
	for _, s := range all[:min(len(all), noted)] {
		if s.Note != "" {
			m.Say("%s: %s.", s.Label, s.Note)
		}
	}
}

// SayEveryShowing lists all the showings with their counts and notes, the worst first.
func SayEveryShowing(m *say.Message, all []Showing) {
	worstFirst(all)
	var lines []string
	for _, s := range all {
		line := fmt.Sprintf("%s (%s): %s; %s", s.Label, say.Clip(s.About, 30), cmp.Or(s.Ruling, share(s.Tally)), s.Note)
		lines = append(lines, strings.TrimSuffix(line, "; "))
	}
	m.List("questions.txt", lines)
}

// worstFirst sorts showings by their share of right answers. Those with no answers come last.
func worstFirst(all []Showing) {
	right := func(s Showing) float64 {
		if s.Answered == 0 {
			return 2
		}
		return float64(s.Right) / float64(s.Answered)
	}
	slices.SortStableFunc(all, func(a, b Showing) int { return cmp.Compare(right(a), right(b)) })
}

// SayBars draws the share that was right of each showing, the worst first.
func SayBars(m *say.Message, all []Showing) {
	const barWidth = 6
	worstFirst(all)
	labelWidth := 0
	for _, s := range all {
		labelWidth = max(labelWidth, len(s.Label))
	}
	var lines []string
	for _, s := range all {
		percent := fmt.Sprint(say.Percent(s.Right, s.Answered), "%")
		if s.Answered == 0 {
			percent = "-"
		}
		line := fmt.Sprintf(
			"%-*s %s %4s %s",
			labelWidth,
			s.Label,
			say.Bar(s.Right, s.Answered, barWidth),
			percent,
			cmp.Or(s.Ruling, s.About),
		)
		lines = append(lines, say.Clip(strings.TrimSpace(line), say.PhoneWidth))
	}
	m.Say("%v", say.Block(lines))
}

// About says in a few words what a question asks.
func About(q quiz.Question) string {
	if q.IsOwn() {
		return Summary(q)
	}
	return string(q.Kind)
}

// share words a tally, as in "40%, 2 of 5".
func share(t quiz.Tally) string {
	if t.Answered == 0 {
		return "no answers"
	}
	return fmt.Sprintf(
		"%d%%, %s of %s",
		say.Percent(t.Right, t.Answered),
		say.Thousands(t.Right),
		say.Thousands(t.Answered),
	)
}
