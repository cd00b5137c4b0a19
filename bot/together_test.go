package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

func TestAChannelsGameTakesTheMajoritysCoinAndNamesTheFlawless(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		c := newConversation(t, bot.Options{Store: location})
		c.send("host", "play together:yes pace:host coins:5 10 25 10")
		for i := range 12 {
			c.send(student(i), "vote left").says("left (5)")
		}
		c.send("slipped", "vote right")
		c.send("host", "quiz next")
		c.wall.last().says("left (5), by 12 votes to 1")
		first := reply{chat.Reply{Message: c.wall.messages()[0]}, t}
		c.send("late", first.button("Vote right")).says("had closed")
		for i := range 12 {
			c.send(student(i), "vote left")
		}
		c.script("slipped: vote left", "late: vote left", "host: quiz next")
		last := c.wall.last().says("Par!", "30 to 20", "and 2 more")
		last.saysOnlyIf(false, "slipped").saysOnlyIf(false, "late")
		if slices.ContainsFunc(last.Body, func(s chat.Span) bool { return s.Kind == chat.PingSpan }) {
			t.Error("the last board notifies somebody")
		}
		c.send("host", "top").saysOnlyIf(false, "point")
	})
}

func TestATieGoesEitherWay(t *testing.T) {
	cryptotest.SetGlobalRandom(t, 1)
	c := newConversation(t, bot.Options{})
	for i := range 20 {
		c.send(student(i), "play together:yes pace:host coins:1 2")
		c.script("ana"+fmt.Sprint(i)+": vote left", "ben"+fmt.Sprint(i)+": vote right")
		c.send(student(i), "quiz next")
	}
	if left, right := c.wall.count("left (1), by chance"), c.wall.count("right (2), by chance"); left < 5 || right < 5 {
		t.Errorf("%d ties went left, and %d right", left, right)
	}
}

func TestAChannelsRowIsSolvedForNobodyInItsServer(t *testing.T) {
	const row = "18 20 15 30 10 14 9"
	c := newClass(t)
	c.send("lee", "play together:yes pace:host coins:"+row)
	for _, way := range []string{"solve %s private:yes", "table %s", "explain %s", "play coins:%s", "check %s answer:1"} {
		for _, asked := range []string{row, "14 10 30 15"} {
			c.in("dm").send("lee", fmt.Sprintf(way, asked)).says("playing together")
		}
	}
	c.inServer("W2").send("ben", "solve "+row).says("WINS")
	c.send("lee", "quiz stop")
	c.send("ben", "solve "+row).says("WINS")
}

func TestAGameGetsBackTheTimeOfAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		c.sweep(t)
		c.send("host", "play together:yes coins:5 10 25 10")
		c.send("ana", "vote right")
		time.Sleep(5 * second)
		c.wall.cutOff(time.Minute)
		time.Sleep(5 * second)
		c.wall.last().says("couldn't reach me", "Vote 1 of 2")
		c.script("ben: vote left", "cy: vote left")
		time.Sleep(30 * second)
		c.wall.last().says("left (5), by 2 votes to 1")
	})
}

func TestAGameLeavesTheChannelsQuizAndHomeworkAsTheyWere(t *testing.T) {
	c := newClass(t)
	c.script("lee: quiz start questions:1 pace:host", "ben: answer A", "lee: quiz stop", "ben: play together:yes")
	c.send("ana", "homework open")
	c.send("ana", "answer x").saysOnlyIf(false, "left").says("Nothing was saved")
	c.script("ana: vote left", "lee: quiz stop")
	c.send("lee", "quiz results").says("1 question, 1 player")
	if data := c.send("ana", "data export").file("my-data.json"); !strings.Contains(data, `"left"`) {
		t.Errorf("the vote is not in %s", data)
	}
}

func TestTheMorningsPostNamesTenAtParAndNobodyWhoMissed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2027, time.January, 12, 2, 0, 0, 0, time.UTC)))
		c := newConversation(t, bot.Options{})
		c.sweep(t)
		c.send("admin", "daily at:09:00")
		for range 2 {
			for i := range 23 {
				c.playPerfectly(student(i), c.send(student(i), "daily")).says("The server's streak")
			}
			c.send("quitter", "daily")
			time.Sleep(24 * time.Hour)
		}
		time.Sleep(10 * time.Hour)
		c.wall.last().says("Yesterday 24 tried, and 23 reached par", "and 13 more", "streak: 2 days").
			saysOnlyIf(false, "quitter")
		c.send("quitter", "stats").says("0 at par, of 2 begun")
		c.send(student(9), "top period:all of:daily").says(string(student(9)), "and 19 more: 6 points")
	})
}
