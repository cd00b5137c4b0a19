package bot_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// numberSet returns a set of the most questions that a quiz can ask, each with the slowest kind of key.
func numberSet(key int) []byte {
	set := []byte("question,answer\n")
	for i := range 50 {
		set = fmt.Appendf(set, "What is number %d?,%d +- 0.25\n", i, key)
	}
	return set
}

// BenchmarkMarking ends a graded quiz of 5,000 students and 50 questions, and then changes every key. It
// reports how long each takes, and the longest that it keeps another server's move waiting for SQLite's writer.
func BenchmarkMarking(b *testing.B) {
	const students, questions = 5000, 50
	for b.Loop() {
		c := newConversation(b, bot.Options{Store: storetest.File(b)})
		c.send("admin", "class create name:CS101")
		c.upload("admin", "quiz save name:own", numberSet(1)).says("50 questions")
		c.send("admin", "quiz start set:own pace:host graded:yes")
		for q := range questions {
			if q > 0 {
				c.send("admin", "quiz next")
				c.send("admin", "quiz next")
			}
			atOnce(students, func(i int) { c.send(student(i), fmt.Sprintf("answer 2.0%d1", i)).says("your answer is") })
		}
		other := player{conversation: c.inServer("W2"), user: "ana"}
		beside := func(name string, work func()) {
			var took, moves stopwatch
			done := make(chan struct{})
			go func() {
				defer close(done)
				took.time(work)
			}()
			for waiting := true; waiting; {
				other.move(&moves)
				select {
				case <-done:
					waiting = false
				case <-time.After(time.Millisecond):
				}
			}
			b.ReportMetric(took.micros(100)/1000, name+"-ms")
			b.ReportMetric(moves.micros(100)/1000, name+"-others-wait-ms")
		}
		beside("end", func() { c.send("admin", "quiz stop").says("The quiz is over") })
		c.upload("admin", "quiz save name:own", numberSet(2)).says("50 questions")
		beside("regrade", func() { c.send("admin", "class regrade set:own confirm:yes").says("5,000 students gained") })
	}
	b.ReportMetric(0, "ns/op")
}
