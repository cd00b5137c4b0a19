//go:build unix

package process

import (
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

func TestKill9LosesNothingConfirmed(t *testing.T) {
	t.Parallel()
	const kills = 12
	c := newCrowd(newSite(t, byHTTP), 1)
	games, quiz := c.newGames(4), c.newQuiz(120, "questions:1 pace:host")
	c.round(append(c.playing(games, lastMove), quiz.answering()...), func() {
		rng := rand.New(rand.NewPCG(3, 4))
		for range kills {
			c.await(1+rng.IntN(30), confirmed)
			time.Sleep(time.Duration(rng.IntN(2000)) * time.Microsecond) // into the next requests
			c.replace()
		}
	})
	c.replace()
	quiz.finish()
}

func TestAQuestionThatEndsWhileTheBotIsDownGetsItsTimeBack(t *testing.T) {
	t.Parallel()
	c := newCrowd(newSite(t, byHTTP), 1)
	quiz := c.newQuiz(2, "questions:1 seconds:4")
	question := quiz.question()
	deadline := time.After(4 * time.Second)
	quiz.answer(question, 0)
	c.replace(func() { <-deadline })

	c.discord.AwaitMessage(quiz.room, func(m standin.Message) bool { return quiz.isOpen(m) && m.Edits > 0 })
	quiz.answer(question, 1)
	quiz.finish()
}

func TestABackupTakenDuringPlayCanBeRestored(t *testing.T) {
	t.Parallel()
	c := newCrowd(newSite(t, byHTTP), 1)
	resting, busy := c.newGames(2), c.newGames(2)
	c.round(c.playing(resting, 7), noMishaps)

	backup := filepath.Join(t.TempDir(), "backup.db")
	var copying *process
	c.round(c.playing(busy, lastMove), func() { copying = c.run("backup", backup) })
	copying.mustExit(0)

	c.set("STORE", backup)
	c.replace()
	c.round(c.playing(resting, lastMove), noMishaps)
}
