package bot_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

func TestALockedStoreChangesNothing(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	var failed []string
	file := storetest.File(t)
	c := newConversation(
		t,
		bot.Options{Store: file, Log: slog.New(slog.NewTextHandler(&log, nil)), Observe: func(e bot.Event) {
			if e.Failed {
				failed = append(failed, e.Command)
			}
		}},
	)
	press := c.send("ana", "play coins:5 10 25 10").button("Take left")

	other, err := sql.Open("sqlite", file)
	must(t, err)
	defer other.Close()
	other.SetMaxOpenConns(1)
	_, err = other.ExecContext(t.Context(), `BEGIN IMMEDIATE`)
	must(t, err)
	if r := c.send("ana", press).says("that didn't go through, try again"); r.Audience != chat.Private {
		t.Error("the apology is public")
	}
	c.send("ana", "board").says("Totals: ana 0")
	_, err = other.ExecContext(t.Context(), `ROLLBACK`)
	must(t, err)

	c.send("ana", press).says("Totals: ana 5").saysOnlyIf(false, "out of date")
	if !strings.Contains(log.String(), "locked") || len(failed) != 1 || failed[0] != "take" {
		t.Errorf("failures %v, and the log:\n%s", failed, &log)
	}
}

func TestWhileWritesFailPingFailsAndSolveAnswers(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		c := newConversation(t, bot.Options{Store: location})
		must(t, c.bot.Ping(t.Context()))
		if strings.HasPrefix(location, "postgres") {
			c = newConversation(t, bot.Options{Store: location + "&default_transaction_read_only=on"})
		} else {
			other, err := sql.Open("sqlite", location)
			must(t, err)
			defer other.Close()
			_, err = other.ExecContext(t.Context(), `BEGIN IMMEDIATE`)
			must(t, err)
		}
		if c.bot.Ping(t.Context()) == nil {
			t.Error("Ping passes")
		}
		r := c.send("ana", "solve private:yes coins:"+strings.Repeat("7 ", 101)).says("PLAYER 1 WINS", "no buttons")
		if r.Audience != chat.Private || len(r.Buttons) > 0 {
			t.Errorf("audience %v, buttons %v", r.Audience, r.Buttons)
		}
	})
}

func TestAPanicCostsOneRequest(t *testing.T) {
	c := newConversation(t, bot.Options{Log: slog.New(slog.DiscardHandler)})
	req := c.request("ana", "upload")
	req.File = &chat.Upload{Open: func(context.Context) (io.ReadCloser, error) { panic("broken") }}
	c.handle(req).says("didn't go through")
	c.send("ana", "solve 1 2").says("PLAYER 1 WINS")
}

func TestARequestHasATimeLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{Log: slog.New(slog.DiscardHandler)})
		req := c.request("ana", "upload")
		req.File = &chat.Upload{Open: func(ctx context.Context) (io.ReadCloser, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		}}
		c.handle(req).says("didn't go through")
		if took := time.Since(req.Received); took != 20*time.Second {
			t.Errorf("it took %v", took)
		}
	})
}

func TestTheLogHasNothingThatPeopleTyped(t *testing.T) {
	var log bytes.Buffer
	c := newConversation(
		t,
		bot.Options{Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))},
	)
	for _, text := range []string{
		"class create name:secret", "homework assign name:secret due:1d topic:dp", "homework open",
		"homework answer question:1 value:secret", "join secret", "secret",
	} {
		c.send("admin", text)
	}
	if text := log.String(); strings.Contains(text, "secret") || !strings.Contains(text, "homework answer") {
		t.Errorf("the log:\n%s", text)
	}
}

// A two-question quiz sends five messages: each question, each reveal, and the end.
const quizSends = 5

// TestAQuizSurvivesAFailureAtEachSend breaks each send in turn, before or after
// the platform has taken the message, with an error or by losing the process.
func TestAQuizSurvivesAFailureAtEachSend(t *testing.T) {
	for send := 1; send <= quizSends; send++ {
		for _, fault := range []string{"error before", "error after", "crash before", "crash after"} {
			t.Run(fmt.Sprint(fault, " send ", send), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) { runBrokenQuiz(t, send, fault) })
			})
		}
	}
}

func runBrokenQuiz(t *testing.T, broken int, fault string) {
	t.Helper()
	options := bot.Options{Store: storetest.File(t), Log: slog.New(slog.DiscardHandler)}
	c := newConversation(t, options)
	stop := c.sweep(t)
	var calls int
	var crashed atomic.Bool
	c.wall.intercept(func(_ bool, send func()) error {
		calls++
		if calls != broken || strings.HasSuffix(fault, "after") {
			send()
		}
		if calls == broken && strings.HasPrefix(fault, "crash") {
			crashed.Store(true)
			runtime.Goexit() // nothing more is stored
		}
		if calls == broken {
			return errors.New("timed out")
		}
		return nil
	})
	c.send("host", "quiz save name:two rows:5 10 25 10 | move; 21 150 34 | winner")
	go c.send("host", "quiz start set:two seconds:10")

	// Students answer each question once, as soon as they see it.
	var history []string
	answered := map[string]bool{}
	for seen := 0; len(history) == 0 || !strings.HasPrefix(history[len(history)-1], "The quiz is over"); {
		time.Sleep(100 * time.Millisecond)
		synctest.Wait()
		if crashed.Swap(false) {
			stop()
			time.Sleep(time.Minute)
			unseen := c.wall.messages()[seen:]
			c, seen = newConversation(t, options), 0
			c.wall.sent = unseen
			stop = c.sweep(t)
			synctest.Wait()
		}
		for _, m := range c.wall.messages()[seen:] {
			seen++
			r := reply{chat.Reply{Message: m}, t}
			title := regexp.MustCompile(`(?m)^(Question|The quiz) .*`).FindString(r.text())
			if len(history) == 0 || history[len(history)-1] != title {
				history = append(history, title)
			}
			if r.has("Closes") && !answered[title] {
				answered[title] = true
				c.send("ana", r.button("A")).says("your answer is")
				c.send("ben", r.button("B")).says("your answer is")
			}
		}
		if time.Now().Hour() > 0 {
			t.Fatalf("the quiz is stuck after %q", history)
		}
	}
	want := []string{
		"Question 1 of 2", "Question 1 of 2 is closed: 2 answered.", "Question 2 of 2",
		"Question 2 of 2 is closed: 2 answered.",
		"The quiz is over: 2 questions, 2 players.",
	}
	if fmt.Sprint(history) != fmt.Sprint(want) {
		t.Errorf("the channel saw %q", history)
	}
	c.wall.last().says("1. ana: 1 of 2", "1. ben: 1 of 2")
}

func TestAQuizThatCannotPostSaysSoAtOnce(t *testing.T) {
	c := newConversation(t, bot.Options{})
	blocked := &chat.CannotPostError{Fix: "Invite me."}
	known := c.request("host", "quiz start")
	known.CannotPost = blocked
	c.handle(known).says("can't post", "Invite me.")

	c.wall.intercept(func(bool, func()) error { return blocked })
	c.send("host", "quiz start").says("can't post", "Invite me.")
	c.wall.intercept(nil)
	c.send("host", "quiz start").says("Question 1 of 5 is open")
}

func TestLosingTheChannelKeepsTheMarks(t *testing.T) {
	c := newClass(t)
	c.send("lee", "quiz save name:two rows:5 10 25 10 | move; 21 150 34 | winner")
	c.send("lee", "quiz start set:two pace:host graded:yes")
	c.send("ana", "answer left")
	c.wall.intercept(func(bool, func()) error { return &chat.CannotPostError{} })
	c.send("lee", c.send("lee", "quiz next").says("its results are kept").button("Results")).says("100%")
	c.send("ana", "marks").says("quiz1: 1 of 1")
	c.send("lee", "homework assign name:hw2 due:1d").says("Assigned", "couldn't post that")
}

func TestARevealIsPostedIfItsQuestionIsGone(t *testing.T) {
	c := newConversation(t, bot.Options{})
	c.wall.intercept(func(edit bool, send func()) error {
		if edit {
			return chat.ErrMessageGone
		}
		send()
		return nil
	})
	c.send("host", "quiz start")
	c.send("host", "quiz next")
	c.wall.last().says("Question 1 of 5 is closed")
}

func TestAnAnswerIsJudgedByWhenItWasReceived(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		c.sweep(t)
		c.send("host", "quiz start seconds:10")
		time.Sleep(9 * time.Second)
		earlier := c.request("ana", "answer A")
		time.Sleep(900 * time.Millisecond)
		inTime, slow := c.request("ana", "answer B"), c.request("cy", "answer B")
		time.Sleep(500 * time.Millisecond)
		c.handle(inTime).says("your answer is B")
		c.handle(earlier).says("your answer is B") // a press that was overtaken changes nothing
		c.send("ben", "answer A").says("had already closed")

		time.Sleep(5 * time.Second)
		duringTheReveal := c.request("di", "answer B")
		time.Sleep(10 * time.Second)
		c.wall.last().says("Question 2")
		c.handle(slow).says("question 1 had already closed") // it arrived after the key was out
		c.handle(duringTheReveal).says("between two questions")
		if sent := c.wall.messages(); len(sent) != 3 || !strings.Contains(textOf(sent[1]), "1 answered") {
			t.Errorf("the channel saw %v", sent)
		}
	})
}

func TestADoubledHostPressActsOnce(t *testing.T) {
	c := newConversation(t, bot.Options{})
	next := c.send("host", "quiz start pace:host").button("Next")
	c.send("host", next).says("Question 1 of 5 is closed")
	c.send("host", next).says("Question 1 of 5 is closed", "out of date")
}

func TestAQuizWhoseHostHasGoneEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		c.sweep(t)
		c.send("host", "quiz start pace:host")
		c.send("ana", "answer A")
		time.Sleep(3 * time.Hour)
		c.wall.last().says("The quiz is over: 1 question, 1 player")
	})
}

func TestAHintIsRefusedOnAnOpenQuestionsRow(t *testing.T) {
	c := newConversation(t, bot.Options{})
	c.send("ana", "play coins:10 25 10 5")
	c.send("host", "quiz save name:one rows:5 10 25 10")
	c.in("other").send("host", "quiz start set:one")
	c.send("ana", "hint").says("open quiz question")
	c.send("ana", "quiz save name:peek rows:5 10 25 10").says("open quiz question")
	c.in("other").send("host", "quiz stop")
	c.send("ana", "hint").says("take right")
}

func TestStoppingKeepsAnswersToAQuestionWhosePostSeemedToFail(t *testing.T) {
	c := newClass(t)
	c.wall.intercept(func(_ bool, send func()) error {
		send()
		return errors.New("timed out")
	})
	c.send("lee", "quiz save name:two rows:5 10 25 10 | move; 21 150 34 | winner")
	c.send("lee", "quiz start set:two graded:yes")
	c.send("ana", c.wall.last().button("A")).says("your answer is")
	c.send("lee", "quiz stop").says("1 question scored")
	c.send("ana", "marks").says("quiz1: 1 of 1")
	c.send("lee", "quiz start").saysOnlyIf(false, "already running")
}

func TestASkippedQuestionKeepsItsNumber(t *testing.T) {
	c := newClass(t)
	c.send("lee", "quiz save name:three rows:1 9 2 | move; 5 10 25 10 | move; 21 150 34 | winner")
	for _, line := range []string{
		"lee quiz start set:three graded:yes pace:host", "ana answer A", "lee quiz skip", "lee quiz next",
		"ana answer A",
		"lee quiz next", "lee quiz next", "ana answer A", "lee quiz stop",
	} {
		user, text, _ := strings.Cut(line, " ")
		c.send(chat.UserID(user), text)
	}
	c.send("ana", "marks").says("quiz1: 1 of 2")
	c.send("lee", "class void question:3 name:quiz1").says("21 150 34")
	c.send("ana", "marks").says("quiz1: 1 of 1")
}
