package bot_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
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
	"github.com/coinbot/coinbot/engine"
)

// playBadly finishes a game against the bot with the worse end at every choice.
func (c conversation) playBadly(user chat.UserID, board reply) reply {
	c.t.Helper()
	for board.says("Totals:"); board.has("Totals:"); {
		label := "Take right"
		if left, right := oracle.Ends(board.row().Coins()); right > left {
			label = "Take left"
		}
		board = c.send(user, board.says("Par is").button(label))
	}
	return board
}

func TestOnlyThreeGamesADayCanEarnPoints(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		c.send("ana", "play size:6").says("Unranked: a game needs 8 coins")
		c.send("ana", "resign")
		c.send("ana", "play").says("game 1 of your 3")
		c.send("ana", "play").says("already have")
		c.send("ana", "resign")
		aided := c.send("ana", "play").says("game 2 of your 3")
		c.send("ana", "hint")
		c.playPerfectly("ana", aided)
		c.playPerfectly("ana", c.send("ana", "play")).says("5 points")
		c.playPerfectly("ana", c.send("ana", "play").says("Unranked")).says("Unranked").saysOnlyIf(false, "5 points")
		c.send("ana", "top games").says("ana: 5")

		time.Sleep(24 * time.Hour)
		c.playPerfectly("ana", c.send("ana", "play").says("game 1 of your 3"))
		c.send("ana", "top games all").says("ana: 10")
	})
}

func TestGamesBegunAtOnceInManyChannelsShareTheThreePlaces(t *testing.T) {
	withReplicas(t, func(t *testing.T, pick func() conversation) {
		var ranked atomic.Int32
		atOnce(8, func(i int) {
			if !pick().in(chat.ChannelID(fmt.Sprint(i))).send("ana", "play").says("Par is").has("Unranked") {
				ranked.Add(1)
			}
		})
		if ranked.Load() != 3 {
			t.Errorf("%d games are ranked", ranked.Load())
		}
	})
}

func TestMondaysPostNamesLastWeeksLeaders(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		time.Sleep(2*24*time.Hour + time.Hour) // the clock starts on a Saturday
		c.playPerfectly("ana", c.send("ana", "daily"))
		c.playPerfectly("ben", c.send("ben", "play"))
		time.Sleep(7 * 24 * time.Hour)
		stop := c.sweep(t)
		c.send("admin", "daily at:01:30")
		time.Sleep(time.Hour)
		c.wall.last().says("Monday's", "leaders on the puzzle: ana (3 points)", "leaders in games: ben (5 points)")
		stop()
		time.Sleep(6 * 24 * time.Hour)
		c.sweep(t) // which first removes what has expired
		synctest.Wait()
		c.send("cy", "top period:last").says("last week", "1. ana: 3", "1. ben: 5")
		c.send("cy", "top").saysOnlyIf(false, "ana")
	})
}

func TestAnAttemptHasAnHoursGrace(t *testing.T) {
	withDailyPost(t, func(_ *testing.T, c conversation) {
		c.send("admin", "daily at:midnight").says("00:00")
		time.Sleep(23*time.Hour + 58*time.Minute)
		board := c.send("ana", "daily")
		late := c.send("ben", "daily")
		c.playBadly("cy", c.send("cy", "daily")).says("short of par", "0 of the 3 who began")
		solve := "solve private:yes [" + board.row().String() + "]"

		time.Sleep(30 * time.Minute)
		c.wall.last().saysOnlyIf(false, "Par was")
		solution := c.wall.last().button("Yesterday's solution")
		c.send("dee", solution).says("still be playing")
		c.send("dee", solve).says("yesterday's puzzle")
		c.send("ana", "daily").says("still open")
		c.playPerfectly("ana", board).says("Par!", "Streak: 1 day", "1 of the 3 who began")
		c.playPerfectly("ana", c.send("ana", "daily")).says("Streak: 2 days")

		time.Sleep(33 * time.Minute)
		c.send("ben", late.button("Take")).says("its day ended")
		c.send("dee", solution).says("Par was")
		c.send("dee", solve).says("PLAYER 1 WINS")
	})
}

func TestAZoneIsNamedWithItsOffsetAndRefusedInOneWay(t *testing.T) {
	withDailyPost(t, func(_ *testing.T, c conversation) {
		c.send("admin", "daily at 9am Europe/Berlin").says("09:00 CET", "Europe/Berlin (UTC+01:00)")
		c.send("admin", "daily at midnight in america/new york").says("00:00 EST")
		c.send("admin", "daily timezone:Etc/GMT+8").says("(UTC-08:00)")
		c.send("admin", "class create name:CS101 timezone:Etc/GMT+8").says("(UTC-08:00)")
		refusal := c.send("admin", "daily at 9am CET").says("Give an area and a city").text()
		c.in("other").send("admin", "class create name:CS102 timezone:CET").says(refusal)
	})
}

// Ana comes every 24 hours, whenever the bot is up. At the end she stays away for some ordinary days.
func TestAStreakSurvivesADayOnWhichTheBotWasDownButNotOneThatWasMissed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		play := func() reply { return c.playPerfectly("ana", c.send("ana", "daily")) }
		time.Sleep(12 * time.Hour)
		stop := c.sweep(t)
		play()
		synctest.Wait()
		stop()
		time.Sleep(48 * time.Hour)
		c.sweep(t)
		play().says("Streak: 2 days")
		c.send("admin", "daily timezone:Pacific/Kiritimati")
		time.Sleep(24 * time.Hour)
		play().says("Streak: 3 days")
		time.Sleep(48 * time.Hour)
		c.send("ana", "stats").says("Streak: 0 days; best 3")
	})
}

func TestAfterAMoveWestThePostOpensItsOwnPuzzle(t *testing.T) {
	withDailyPost(t, func(_ *testing.T, c conversation) {
		time.Sleep(25 * time.Hour)
		title, _, _ := strings.Cut(c.send("ana", "daily").text(), "\n")
		c.send("admin", "daily at:23:00 timezone:Etc/GMT+8")
		time.Sleep(30*time.Hour + time.Minute)
		c.send("ben", c.wall.last().says(title).button("Play")).says(title)
	})
}

func TestAReviewLeadsToARetryFromTheChoiceThatLostPar(t *testing.T) {
	for _, start := range []string{"daily", "play"} {
		c := newConversation(t, bot.Options{})
		last := c.playBadly("ana", c.send("ana", start))
		if !regexp.MustCompile(`^\d+ short of par \(\d+\)\n(The bot|ana) `).MatchString(last.text()) {
			t.Fatalf("the last board is:\n%s", last.text())
		}
		review := c.send("ana", last.button("Review")).says("Player 1 was ana", "Par was lost at move")
		c.send("ana", review.button("Why?")).says("Before move", "Take ")
		again := c.send("ana", review.button("Retry from here"))
		if private := again.Audience == chat.Private; private != (start == "daily") {
			t.Errorf("the retry of %s has the audience %v", start, again.Audience)
		}
		c.playPerfectly("ana", again).says("Par!").saysOnlyIf(false, "on the table")
		c.send("ana", "top games").says("nobody has scored")
	}
}

func TestByHandFindsABestMoveAndAlwaysFits(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	rng, c := rand.New(rand.NewPCG(1, 2)), newConversation(t, bot.Options{})
	for i := range 150 {
		coins := make([]int64, 2+rng.IntN(39))
		highest := pickOne(rng, []int64{4, 30, 9999, engine.MaxCoin})
		for i := range coins {
			coins[i] = rng.Int64N(highest+highest/2) - highest/2
		}
		user, row := student(i), fmt.Sprint(coins)
		if len(coins) <= 24 {
			shown := c.send(user, c.send(user, "explain "+row).button("By hand"))
			left, right := oracle.Ends(coins)
			isBest := map[string]bool{"Take left": left >= right, "Take right": right >= left, "will do": left == right}
			maps.DeleteFunc(isBest, func(advice string, _ bool) bool { return !shown.has(advice) })
			if !slices.Equal(slices.Collect(maps.Values(isBest)), []bool{true}) {
				t.Fatalf("left gets %d and right %d:\n%s", left, right, shown.text())
			}
		}
		board := c.send(user, "play coins:"+row)
		for board.has("Totals:") {
			board = c.send(user, board.button(pickOne(rng, []string{"Take left", "Take right"})))
		}
		c.send(user, "review").says("Player 1 was")
	}
}
