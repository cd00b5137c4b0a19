package bot_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/oracle"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
	"github.com/coinbot/coinbot/engine"
)

// row returns the coins that a board shows.
func (r reply) row() engine.Row {
	r.t.Helper()
	i := slices.IndexFunc(r.Body, func(s chat.Span) bool { return s.Kind == chat.BlockSpan })
	if i < 0 {
		r.t.Fatalf("no row in:\n%s", r.text())
	}
	coins := r.Body[i].Text
	if whole := regexp.MustCompile(`\nAll \d+: (.*)`).FindStringSubmatch(r.text()); whole != nil {
		coins = whole[1]
	}
	reading, err := engine.ReadRow("["+strings.Join(strings.Fields(coins), " ")+"]", 100)
	must(r.t, err)
	return reading.Row
}

// playPerfectly finishes a game against the bot by its buttons.
func (c conversation) playPerfectly(user chat.UserID, board reply) reply {
	c.t.Helper()
	for board.has("Totals:") {
		label := "Take left"
		if left, right := oracle.Ends(board.row().Coins()); right > left {
			label = "Take right"
		}
		board = c.send(user, board.button(label))
	}
	return board
}

func TestReplicasAgreeOnThePuzzleAndCountOneAttempt(t *testing.T) {
	withReplicas(t, func(t *testing.T, pick func() conversation) {
		var boards [20]reply
		atOnce(len(boards), func(i int) {
			boards[i] = pick().in(chat.ChannelID(fmt.Sprint(i))).send(student(i/2), "daily")
		})
		for i, board := range boards {
			if board.row().String() != boards[0].row().String() ||
				board.button("Take") != boards[i^1].button("Take") || board.Audience != chat.Private {
				t.Fatalf("two puzzles:\n%s\n%s", boards[0].text(), board.text())
			}
		}
		pick().send(student(1), boards[0].button("Take")).says("don't know that game")
		pick().playPerfectly(student(0), boards[0]).says("Par!", "Streak: 1 day")
		pick().playPerfectly(student(0), pick().send(student(0), "daily")).says("Par!")
		pick().send(student(0), "top daily").says(": 3")
	})
}

func TestTheSolverDeclinesRowsThatAreAtStake(t *testing.T) {
	for start, refusal := range map[string]string{"daily": "today's puzzle", "play": "ranked game"} {
		c := newConversation(t, bot.Options{})
		board := c.send("ana", start)
		row := board.row()
		scaled := regexp.MustCompile(`\d+`).ReplaceAllString(row.String(), "${0}1")
		for _, coins := range []string{
			row.String(), row.Reverse().String(), scaled, row.Slice(1, row.Len()-1).String(), row.Slice(2, 5).String(),
			row.String() + " 0",
		} {
			for _, verb := range []string{"solve", "explain", "byhand", "table", "check answer:1", "play private:yes"} {
				c.in("other").send("ana", verb+" coins:["+coins+"]").says(refusal)
			}
			c.send("ana", "quiz save name:s rows:["+coins+"] | move").says(refusal)
		}
		c.send("ben", "solve private:yes "+row.String()).saysOnlyIf(start == "daily", refusal)

		c.playPerfectly("ana", board)
		c.send("ana", "solve private:yes ["+row.String()+"]").says("PLAYER 1 WINS")
		c.send("ana", "solve ["+row.String()+"]").saysOnlyIf(start == "daily", "yet to play")
		c.send("ana", "quiz save name:s rows:["+row.String()+"] | move").saysOnlyIf(start == "daily", "yet to play")
	}
}

func TestAHintCostsAGameItsRank(t *testing.T) {
	c := newConversation(t, bot.Options{})
	board := c.send("ana", "play")
	c.send("ana", "hint").says("no longer counts")
	c.send("ana", "solve ["+board.row().String()+"]").says("PLAYER 1 WINS")
	review := c.playPerfectly("ana", board).says("Par!").button("Review")
	again := c.send("ana", strings.Replace(review, "review", "retry", 1))
	if again.row().String() != board.row().String() {
		t.Errorf("another row:\n%s", again.text())
	}
	c.playPerfectly("ana", again).says("Par!")
	c.send("ana", "top games").says("nobody has scored")
	c.playPerfectly("ana", c.send("ana", "play"))
	c.send("ana", "top games").says("1. ana: 5")
}

func TestASharedResultSpoilsNothing(t *testing.T) {
	c := newConversation(t, bot.Options{})
	shared := c.send("ana", c.playPerfectly("ana", c.send("ana", "daily")).button("Share"))
	if !regexp.MustCompile(`^Daily puzzle #\d+: ana\n(✅)+ \d+ of a possible \d+ 🏆\nStreak: 1 day\.$`).
		MatchString(shared.text()) ||
		shared.Audience != chat.Public || shared.Picture != nil || shared.button("Play") != "daily" {
		t.Errorf("%+v", shared.Reply)
	}
}

func TestAResultIsSharedOnce(t *testing.T) {
	withReplicas(t, func(t *testing.T, pick func() conversation) {
		button := pick().playPerfectly("ana", pick().send("ana", "daily")).button("Share")
		var posts atomic.Int32
		atOnce(5, func(int) {
			if pick().send("ana", button).Audience == chat.Public {
				posts.Add(1)
			}
		})
		if posts.Load() != 1 {
			t.Errorf("the result was posted %d times", posts.Load())
		}
		pick().send("ana", "share").says("already shared")
		pick().send("ben", pick().playPerfectly("ben", pick().send("ben", "daily")).button("Share")).says("Streak")
	})
}

// attempts lets some days go by in which every post ends with failure, and returns the key of each attempt.
func (c conversation) attempts(days int, failure error) (keys []string) {
	before := len(c.wall.messages())
	c.wall.intercept(func(_ bool, send func()) error {
		send()
		return failure
	})
	time.Sleep(time.Duration(days) * 24 * time.Hour)
	for _, m := range c.wall.messages()[before:] {
		keys = append(keys, m.Key)
	}
	return keys
}

// withDailyPost runs a test on a simulated clock, with the puzzle posted each morning.
func withDailyPost(t *testing.T, test func(*testing.T, conversation)) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		c.sweep(t)
		c.send("admin", "daily at:09:00").says("The next puzzle")
		test(t, c)
	})
}

func TestAFailedPostIsTriedFourTimesUnderOneKey(t *testing.T) {
	withDailyPost(t, func(t *testing.T, c conversation) {
		keys := c.attempts(2, errors.New("timeout"))
		if len(keys) != 8 || len(slices.Compact(slices.Clone(keys))) != 2 || keys[3] == keys[4] {
			t.Errorf("in two days there were %d attempts: %.200q", len(keys), strings.Join(keys, ","))
		}
		c.send("admin", "daily").says("couldn't post")
		if keys := c.attempts(1, chat.ErrMessageGone); len(keys) != 1 {
			t.Errorf("a post that had been deleted was tried %d times", len(keys))
		}
	})
}

func TestARefusedPostIsSkippedReportedAndStoppedAfterAWeek(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	withDailyPost(t, func(t *testing.T, c conversation) {
		refusal := &chat.CannotPostError{Fix: "Invite me."}
		expectAttempts := func(want, days int, failure error) {
			t.Helper()
			if got := len(c.attempts(days, failure)); got != want {
				t.Fatalf("%d attempts in %d days, want %d", got, days, want)
			}
		}
		expectAttempts(6, 6, refusal)
		c.send("ana", "daily").saysOnlyIf(false, "Invite me.")
		c.send("admin", "daily").says("couldn't post", "Invite me.", "try again", "One attempt")
		c.send("admin", "daily").saysOnlyIf(false, "Invite me.")

		expectAttempts(1, 1, nil)
		expectAttempts(7, 10, refusal)
		c.send("admin", "daily timezone:UTC").says("Invite me.", "stopped", "daily at:09:00")
		expectAttempts(0, 1, nil)
		c.send("admin", "daily at:09:00").says("The next puzzle")
		expectAttempts(2, 2, refusal)
		expectAttempts(1, 1, nil)
		c.send("admin", "daily").saysOnlyIf(false, "Invite me.")
	})
}

func TestAScheduleWhoseTrialPostFailsIsNotSet(t *testing.T) {
	withDailyPost(t, func(t *testing.T, c conversation) {
		c.send("admin", "daily at:off")
		for _, failure := range []error{errors.New("timeout"), &chat.CannotPostError{Fix: "Invite me."}} {
			c.attempts(0, failure)
			c.send("admin", "daily at:10:00").says("nothing has changed")
		}
		if keys := c.attempts(2, nil); len(keys) > 0 {
			t.Errorf("there were %d posts", len(keys))
		}
	})
}

func TestThePuzzleIsPostedOnceADayUntilTheChannelIsGone(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		synctest.Test(t, func(t *testing.T) {
			replicas := []conversation{newConversation(t, bot.Options{Store: location})}
			if strings.HasPrefix(location, "postgres") {
				replicas = append(replicas, newConversation(t, bot.Options{Store: location}))
			}
			replicas[0].send("admin", "daily at:00:05").says("The next puzzle")
			time.Sleep(4*time.Minute + 50*time.Second)
			// Each day, the replicas run from just before the post's time, for a while.
			day := func(want int, failures ...error) {
				t.Helper()
				posts, stops := 0, []func(){}
				failing := make(chan error, len(failures))
				for _, err := range failures {
					failing <- err
				}
				close(failing)
				for _, c := range replicas {
					c.wall.intercept(func(_ bool, send func()) error {
						if err := <-failing; err != nil {
							return err
						}
						send()
						return nil
					})
					stops = append(stops, c.sweep(t))
				}
				time.Sleep(90 * time.Second)
				for i, c := range replicas {
					stops[i]()
					posts += c.wall.count("row is ready")
				}
				if posts != want {
					t.Fatalf("%d posts by %v, want %d", posts, time.Now(), want)
				}
				time.Sleep(24*time.Hour - 90*time.Second)
			}
			day(1)
			day(2, errors.New("busy"))
			time.Sleep(72 * time.Hour)
			day(3)
			day(3, &chat.CannotPostError{})
			day(4)
			day(4, &chat.CannotPostError{Gone: true})
			day(4)
		})
	})
}

func TestErasingOnesDataGivesNoSecondAttempt(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		synctest.Test(t, func(t *testing.T) {
			c := newConversation(t, bot.Options{Store: location})
			c.playPerfectly("ana", c.send("ana", "daily"))
			c.send("ben", "daily")
			for _, user := range []chat.UserID{"ana", "ben"} {
				c.send(user, c.send(user, "data forget").button("Erase")).says("are erased")
				c.send(user, "daily").says("there is only one")
			}
			c.send("cy", "daily").says("One attempt")
			time.Sleep(24 * time.Hour)
			c.send("ana", "daily").says("One attempt")
		})
	})
}

func TestThereIsAPuzzleToPlayAfterTheZoneMovesWest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		time.Sleep(20 * time.Hour)
		c.send("admin", "daily")
		c.send("admin", "daily timezone:America/Los_Angeles")
		time.Sleep(5 * time.Hour) // past midnight in UTC, but not there
		c.playPerfectly("ana", c.send("ana", "daily")).says("Par!")
		c.send("ana", "share").says("Streak: 1 day")
		c.send("ana", "stats").says("Streak: 1 day")
	})
}

func TestAnExportHidesTheRowOfAChallenge(t *testing.T) {
	c := newConversation(t, bot.Options{})
	offer := c.send("ana", "play anyone")
	showsRow := func() bool { return strings.Contains(c.send("ana", "data export").file("my-data.json"), `"coins"`) }
	if showsRow() {
		t.Error("the row can be studied before anyone accepts")
	}
	c.send("ben", offer.button("Accept"))
	if !showsRow() {
		t.Error("the row of a game is not exported")
	}
}
