package bot_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
)

// randomRow returns n coins that are smaller in size than span, and negative too.
func randomRow(n int, span int64) string {
	rng := rand.New(rand.NewPCG(uint64(n), 7))
	coins := make([]int64, n)
	for i := range coins {
		coins[i] = rng.Int64N(2*span) - span
	}
	return typedRow(coins)
}

// The harness checks every reply against the platforms' limits.
func TestRowsOfAnySizeFitAMessage(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	c := newConversation(t, bot.Options{})
	for _, span := range []int64{10, 1000, 1e15} {
		for _, n := range []int{1, 2, 9, 16, 17, 18, 20, 21, 24, 25, 40, 41, 60, 61, 200, 501} {
			row := randomRow(n, span)
			for _, text := range []string{
				"solve %s", "explain %s", "table %s", "table %s cell:1,1", "check %s answer:0",
				"check %s moves:" + strings.Repeat("R", n),
			} {
				c.send("ana", fmt.Sprintf(text, row)+" private:yes").says("Coins: ")
			}
			if r := c.send("ana", "play first:them "+row); r.Audience == chat.Public {
				for r.has("Turn: ") {
					r = c.send("ana", r.button("Take left"))
				}
				c.send("ana", r.button("Review")).says("as played")
			}
		}
	}
}

func TestPastACapTheReplySaysWhatIsLeftOut(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	c := newConversation(t, bot.Options{})
	for text, omission := range map[string]string{
		"explain %s":          "left out where greedy goes wrong",
		"check %s moves:LRRL": "left out the cost of each move",
	} {
		c.send("ana", fmt.Sprintf(text, randomRow(5000, 100))).saysOnlyIf(false, "left out")
		c.send("ana", fmt.Sprintf(text, randomRow(5001, 100))).says(omission, "5,000 coins")
	}
	if c.send("ana", "table "+randomRow(24, 100)).Picture == nil ||
		c.send("ana", "table show:picture "+randomRow(25, 100)).says("too large for").Picture != nil {
		t.Error("the table's picture is not for up to 24 coins")
	}
	c.send("ana", "table "+randomRow(500, 100)).file("table.csv")
	c.send("ana", "table "+randomRow(501, 100)).says("left the table itself out", "best(1,501) = ")

	row := randomRow(100_000, 100)
	r := c.upload("ana", "upload", []byte(row)).says("100,000 coins")
	whole := r.file("solution.txt")
	if !strings.Contains(whole, strings.Trim(row, "[]")) || !strings.Contains(whole, "\n100000. P2 ") {
		t.Error("the file lacks the whole row or the last move")
	}
	c.send("ben", r.button("Explain")).says("100,000 coins")
	c.send("ana", "solve "+randomRow(100_001, 100)).says("100,000").saysOnlyIf(false, "Totals")
	c.send("ana", "solve "+strings.Repeat("1 ", 1<<20+100)).says("2 MiB")
	c.upload("ana", "upload", make([]byte, 2<<20+1)).says("over 2 MiB")
	c.send("ana", "solve "+strings.Repeat("1000000000000000 ", 10_000)).says("add up to more than")
}

func TestTheLargestQuizFitsItsMessages(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	c := newClass(t)
	line := fmt.Sprintf("%s | %%s | %s\n", strings.Trim(randomRow(20, 1e15), "[]"), strings.Repeat("é", 200))
	var set string
	for i := range 50 {
		set += fmt.Sprintf(line, []string{"total", "move", "winner", "greedy", "parity", "cell 1,20"}[i%6])
	}
	set = strings.Replace(set, fmt.Sprintf(line, "total"), strings.Repeat("500000000000000 500000000000000 ", 8)+
		"50000000000000 100000000000000 1000000000000000 100000000000000 | total\n", 1)
	name := strings.Repeat("é", 40)
	c.upload("lee", "quiz save name:"+name, []byte(set)).says("50 questions")
	c.send("lee", "quiz start pace:host set:"+name).says("is open")
	for question := range 50 {
		students := 2
		if question == 0 {
			students = 1000
		}
		for student := range students {
			c.send(chat.UserID(fmt.Sprint("s", student)), "answer "+string(rune('A'+student%2))).says("your answer is")
		}
		c.send("lee", "quiz next")
		c.send("s1", c.wall.last().button("Why?")).says("You answered")
		c.send("lee", "quiz next")
	}
	end := c.wall.last().says("50 questions, 1,000 players")
	c.send("s1", end.button("My result")).says("of 50")
	if lines := strings.Count(c.send("lee", end.button("Results")).file("quiz-results.csv"), "\n"); lines != 1001 {
		t.Errorf("the CSV has %d lines", lines)
	}

	c.send("lee", "homework assign due:1d name:"+name+" set:"+name).says("Assigned")
	for _, afterwards := range []string{"homework close " + name, "class student 7 name:" + name} {
		for question := range 50 {
			c.send("ana", fmt.Sprintf("homework open name:%s question:%d", name, question+1)).says("of 50")
		}
		c.send("lee", afterwards)
	}
}

// FuzzHandle sends a command with any text after it. Nothing may fail, or break
// a limit.
func FuzzHandle(f *testing.F) {
	commands := bot.Commands()
	for i, command := range commands {
		for _, value := range []string{
			"", "<@ana>", "-1", "\x00\xff\x1b[2J\u202e", "'; DROP TABLE classes; --", "%s%d%!",
			strings.Repeat("é", 3000), "name:", "1 1 1",
		} {
			f.Add(uint8(i), value)
			for _, o := range command.Options {
				f.Add(uint8(i), "1 "+o.Name+":"+value)
			}
		}
	}
	c := newClass(f)
	f.Fuzz(func(t *testing.T, command uint8, text string) {
		c.t, c.wall.t = t, t
		c.send("lee", commands[int(command)%len(commands)].Name+" "+text).saysOnlyIf(false, "didn't go through")
	})
}

func TestCommandsPerMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{CommandsPerMinute: 20})
		for range 20 {
			c.send("ana", "solve 1 2 3").says("PLAYER")
		}
		c.in("other").send("ana", "solve 1 2 3").says("more than 20 commands a minute", "3 seconds")
		c.inServer("W2").send("ana", "solve 1 2 3").says("more than 20 commands a minute")
		c.send("ben", "solve 1 2 3").says("PLAYER")
		time.Sleep(3 * time.Second)
		c.send("ana", "solve 1 2 3").says("PLAYER")
	})
}

func TestGamesPerChannel(t *testing.T) {
	c := newConversation(t, bot.Options{GamesPerChannel: 2})
	c.send("ana", "play")
	c.send("ben", "play anyone")
	c.send("cy", "play").says("2 open games, which is the limit")
	c.in("other").send("cy", "play").says("Turn: cy")
	c.send("ana", "resign")
	c.send("cy", "play").says("Turn: cy")
}

func TestAssignmentsPerClass(t *testing.T) {
	c := newClass(t)
	for n := 2; n <= 100; n++ {
		c.send("lee", fmt.Sprintf("homework assign name:hw%d due:3d", n)).says("Assigned")
	}
	c.send("lee", "homework assign name:more due:3d").says("100 assignments, which is the limit")
	c.send("lee", "homework delete hw1 confirm:yes").says("Deleted")
	c.send("lee", "homework assign name:more due:3d").says("Assigned")
}

func TestIdleChannelsLeaveMemoryButKeepTheirGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{CommandsPerMinute: 120})
		c.sweep(t)
		board := c.send("ana", "play coins:5 10 25 10")
		synctest.Wait()
		if rooms, senders := c.bot.InMemory(); rooms != 1 || senders != 1 {
			t.Fatalf("%d rooms and %d senders in memory", rooms, senders)
		}
		c.send("ana", "board") // whose locks order that reading before the eviction
		time.Sleep(time.Hour)
		synctest.Wait()
		if rooms, senders := c.bot.InMemory(); rooms+senders > 0 {
			t.Fatalf("%d rooms and %d senders in memory after an hour", rooms, senders)
		}
		c.send("ana", board.button("Take left")).says("Totals: ana 5")
	})
}

func TestHeavyWorkNeverDelaysAMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		move := c.send("ana", "play").button("Take left")
		c.send("host", "quiz start pace:host")
		release := c.bot.HoldHeavySlots(t.Context())
		began := time.Now()
		board := c.send("ana", move).says("Last: left")
		c.send("ben", "answer A").says("your answer is")
		c.send("host", "quiz stop").says("is over")
		if waited := time.Since(began); waited > 0 {
			t.Errorf("light work waited %v", waited)
		}
		c.send("ben", "explain "+randomRow(1000, 100)).says("busy")
		if _, err := board.Picture.Draw(t.Context()); err == nil {
			t.Error("a picture was drawn with no slot free")
		}
		release()
		c.send("ben", "explain "+randomRow(1000, 100)).says("Greedy")
		if png, err := board.Picture.Draw(t.Context()); err != nil || !slices.Equal(png[1:4], []byte("PNG")) {
			t.Errorf("drawing the board: %v", err)
		}
	})
}

func TestOnlySoManyChangesOfALiveAnswerAreKept(t *testing.T) {
	c := newConversation(t, bot.Options{})
	c.send("host", "quiz start pace:host")
	for i := range 40 {
		c.send("ana", "answer "+"AB"[i%2:][:1]).says("your answer")
	}
	if kept := strings.Count(c.send("ana", "data export").file("my-data.json"), `"at":`); kept != 10 {
		t.Errorf("%d were kept", kept)
	}
}

func TestAReplyPastTheRationOfPicturesHasTheirText(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		for i := range 100 {
			reply := c.send(chat.UserID(strconv.Itoa(i)), "solve 5 10").says("Best play")
			if reply.Picture == nil {
				return
			}
			if _, err := reply.Picture.Draw(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		t.Error("pictures were never rationed")
	})
}
