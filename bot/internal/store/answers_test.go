package store

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
)

func TestPressedAndTypedAnswersAreBothAwaited(t *testing.T) {
	for _, named := range []id.Quiz{"game", ""} {
		synctest.Test(t, func(t *testing.T) {
			s, stored := new(Store), false
			s.answers = &answerQueues{latest: map[answerQueue]*answerBatch{}}
			go func() {
				_ = s.answers.join(answerQueue{quiz: named}, new(press), func([]*press) error {
					time.Sleep(time.Second)
					stored = true
					return nil
				})
			}()
			synctest.Wait()
			s.AwaitAnswers(id.Room{}, "game")
			if !stored {
				t.Errorf("an answer that names %q was not awaited", named)
			}
		})
	}
}
