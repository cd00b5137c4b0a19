package store

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

func numberQuestion(key quiz.Number) quiz.Question {
	return quiz.Question{Kind: quiz.OwnNumber, Prompt: "How many?", Choices: []quiz.Choice{{Number: key, Right: true}}}
}

func expectRight(t *testing.T, s *Store, want map[id.User]class.Mask) {
	t.Helper()
	work, err := s.Work(t.Context(), "work")
	must(t, err)
	got := map[id.User]class.Mask{}
	for user, w := range work {
		got[user] = w.Right
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the right answers (-want +got):\n%s", diff)
	}
}

// A false verdict on ana's paper stands, which shows that the transaction did not judge it again.
func TestARegradeJudgesInItsTransactionOnlyWhatHasChanged(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		must(t, done(s.CreateClass(ctx, class.Class{ID: "class", Room: room, Name: "CS101", Teacher: "lee"})))
		a := &class.Assignment{ID: "work", Class: "class", Name: "hw", Due: now}
		a.Share([]quiz.Question{numberQuestion("1")})
		must(t, s.CreateAssignment(ctx, room.Server, a, class.Event{At: now, By: "lee"}))
		answer := func(user id.User, value quiz.Entry) {
			blank := class.Submission{User: user, Paper: class.Paper{Answers: map[int]class.Response{}}}
			must(t, done(s.CreatePaper(ctx, room.Server, a, blank)))
			must(t, done(s.UpdatePaper(ctx, a.ID, user, func(a *class.Assignment, p *class.Paper) error {
				a.Answer(p, 0, class.Response{Value: value})
				return nil
			})))
		}
		answer("ana", "3")
		answer("ben", "2")
		answer("cy", "2")
		regrades := []class.Regrade{{Question: numberQuestion("2")}}
		judged, err := s.judgeAll(ctx, a.ID, regrades)
		must(t, err)
		judged["ana"] = verdict{judged["ana"].revision, 1}
		answer("ben", "1")
		answer("dee", "2")

		must(t, done(s.regrade(ctx, a.ID, regrades, judged, class.Event{At: now, By: "lee"})))
		expectRight(t, s, map[id.User]class.Mask{"ana": 1, "ben": 0, "cy": 1, "dee": 1})
	})
}

// Likewise, a false mark on ana's paper stands.
func TestTheEndOfAQuizGradesInItsTransactionOnlyWhatHasChanged(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		must(t, done(s.CreateClass(ctx, class.Class{ID: "class", Room: room, Name: "CS101", Teacher: "lee"})))
		l := &quiz.Live{
			ID: "quiz", Room: room, Host: "lee", Class: "class", Graded: "work", Started: now,
			Questions: []quiz.Question{numberQuestion("1")}, Phase: quiz.Paused, Scored: []int{0},
		}
		must(t, s.CreateQuiz(ctx, l, &class.Assignment{ID: "work", Class: "class", Name: "quiz", Live: true}))
		answer := func(user id.User, pick quiz.Pick) {
			must(t, done(s.SaveAnswer(ctx, room, l.ID, now, func(*quiz.Live) (quiz.Answer, error) {
				return quiz.Answer{User: user, Pick: pick}, nil
			})))
		}
		for _, user := range []id.User{"ana", "ben", "cy", "erased"} {
			answer(user, "2")
		}
		ready, err := s.mark(ctx, l)
		must(t, err)
		ana := ready.papers["ana"]
		ana.Paper.Work.Right = 1
		ready.papers["ana"] = ana
		answer("ben", "1")
		answer("dee", "1")
		execute(t, s, `DELETE FROM answers WHERE person = 'erased'`)
		stop := func(l *quiz.Live) error {
			l.Failed(l.Attempt, true, now)
			return nil
		}

		outdated := ready
		outdated.quiz = &quiz.Live{Questions: []quiz.Question{numberQuestion("2")}, Scored: l.Scored}
		if _, err := s.updateQuiz(ctx, l.ID, stop, outdated); !errors.Is(err, errUnmarked) {
			t.Fatalf("with a marking by another key, got %v", err)
		}
		must(t, done(s.updateQuiz(ctx, l.ID, stop, ready)))
		expectRight(t, s, map[id.User]class.Mask{"ana": 1, "ben": 1, "cy": 0, "dee": 1})
	})
}
