package quizzing

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/spreadsheet"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

func myResult(ctx context.Context, c command.Call, l *quiz.Live) (r say.Reply, err error) {
	answers, err := c.DB.AnswersOf(ctx, l.ID, c.User)
	if err != nil {
		return r, err
	}
	scores := l.Scores(answers)
	if len(scores) == 0 {
		return r, say.Refuse("You answered none of the questions that have been scored in that quiz.").
			Offering(PracticeButton)
	}
	r.Say("%v", say.Bold("You got %g of %g.", scores[0].Points, l.Possible()))
	var lines []string
	for _, i := range l.Scored {
		key, held, err := gate.Key(ctx, c, embargo.InQuiz(l, i))
		if err != nil {
			return r, err
		}
		result := string(held)
		if held == "" {
			pick, answered := scores[0].Picks[i]
			result = ownResult(key, pick, answered)
		}
		lines = append(lines, fmt.Sprintf("Q%d: %s", i+1, result))
	}
	r.List("my-result.txt", lines)
	if l.Graded != "" {
		r.Say("Staff can still adjust this. For the mark that counts: %v", say.Typed("marks"))
	}
	if weakest, _ := l.Weakest(answers); weakest.Topic != "" {
		r.Offer(practiceVerb.Button("Practise "+string(weakest.Topic), course.Topic.Is(weakest.Topic)))
	}
	return r, nil
}

func ownResult(key cleared.Question, pick quiz.Pick, answered bool) string {
	if ruling := wording.Ruling(key.Question()); ruling != "" {
		return ruling
	}
	if !answered {
		return "no answer; it was " + wording.Key(key, false)
	}
	given := key.Question().Picked(pick)
	result := wording.Outcome(given) + ": " + wording.Choice(key.Question(), given)
	if given.Right {
		return result
	}
	return result + "; it was " + wording.Key(key, false)
}

// quizResults covers closed questions only, so that even the host learns
// nothing of answers that can still be changed.
func quizResults(ctx context.Context, c command.Call, l *quiz.Live) (r say.Reply, err error) {
	if l.Together != nil {
		return r, notForAGame(l)
	} else if len(l.Scored) == 0 {
		return r, say.Refuse("No question of that quiz has been scored, so it has no results.")
	}
	if err := applyRulings(ctx, c.DB, l); err != nil {
		return r, err
	}
	keys := make([]cleared.Question, len(l.Questions))
	for _, i := range l.Scored {
		keys[i], err = gate.RequireKey(ctx, c, i+1, embargo.InQuiz(l, i))
		if err != nil {
			return r, err
		}
	}
	answers, err := c.DB.Answers(ctx, l.ID)
	if err != nil {
		return r, err
	}
	scores, votes := l.Scores(answers), quiz.VotesOf(answers)
	r.Say("%v %s, %s.",
		say.Bold("Quiz results:"), say.Count(len(l.Scored), "question"), say.Count(len(scores), "player"))
	var showings []wording.Showing
	for _, i := range l.Scored {
		q := l.Questions[i]
		s := wording.Showing{Label: fmt.Sprint("Q", i+1), About: wording.About(q), Tally: votes[i].Tally(q)}
		if wrong, ok := votes[i].Misconception(q); ok {
			s.Note = fmt.Sprintf("%d chose %s", votes[i][wrong], say.Clip(wording.Choice(q, q.Picked(wrong)), 60))
			if why := wording.Misconception(keys[i], q.Picked(wrong)); why != "" {
				s.Note += ", which is " + why
			}
		}
		if q.Ruling != 0 {
			s.Ruling, s.Tally, s.Note = wording.Ruling(q), quiz.Tally{}, ""
		}
		showings = append(showings, s)
	}
	if rows.Detail.Get(c.Args) {
		wording.SayEveryShowing(&r.Message, showings)
		return r, nil
	}
	wording.SayWorst(&r.Message, showings)
	r.Offer(resultsVerb.Button("Every question", quizOption.Is(l.ID), rows.Detail.Is(true)))
	r.Aside("Everyone's answers are in quiz-results.csv.")
	r.Attach("quiz-results.csv", spreadsheet.CSV(scoreCells(l, keys, scores)))
	return r, offerSittings(ctx, c, &r.Message, l)
}

func scoreCells(l *quiz.Live, keys []cleared.Question, scores []quiz.Score) [][]string {
	header := []string{"Name", "Account", "Score", "Out of"}
	for _, i := range l.Scored {
		header = append(header, fmt.Sprintf("Q%d answer", i+1), fmt.Sprintf("Q%d point", i+1))
	}
	cells, possible := [][]string{header}, fmt.Sprint(l.Possible())
	for _, s := range scores {
		row := slices.Grow([]string{
			s.Name, wording.Account(l.Room.Server, s.User), fmt.Sprint(s.Points), possible,
		}, len(header))
		for _, i := range l.Scored {
			q := keys[i].Question()
			var answer, points string
			pick, answered := s.Picks[i]
			if answered {
				answer = pickName(q, pick)
			}
			if answered || q.Ruling == quiz.Granted {
				points = strconv.FormatFloat(s.Earns(i, q), 'f', -1, 64)
			}
			row = append(row, answer, points)
		}
		cells = append(cells, row)
	}
	return cells
}
