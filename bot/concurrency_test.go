package bot_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// withReplicas runs test on a bot with a file, and on two that share PostgreSQL. Every
// call of pick chooses one at random.
func withReplicas(t *testing.T, test func(t *testing.T, pick func() conversation)) {
	t.Helper()
	storetest.Each(t, func(t *testing.T, location string) {
		replicas := []conversation{newConversation(t, bot.Options{Store: location})}
		if strings.HasPrefix(location, "postgres") { // a file is for one process
			replicas = append(replicas, newConversation(t, bot.Options{Store: location}))
		}
		for _, replica := range replicas {
			replica.sweep(t)
		}
		test(t, func() conversation { return replicas[rand.IntN(len(replicas))] })
	})
}

func atOnce(n int, do func(i int)) {
	var all sync.WaitGroup
	start := make(chan struct{})
	for i := range n {
		all.Go(func() {
			<-start
			do(i)
		})
	}
	close(start)
	all.Wait()
}

func student(i int) chat.UserID { return chat.UserID(fmt.Sprint("s", i)) }

func TestAHundredPeoplePressAtOnce(t *testing.T) {
	withReplicas(t, func(t *testing.T, pick func() conversation) {
		// Each coin is a power of two, so the totals say exactly who took what.
		const coins = 12
		var row []int64
		for i := range coins {
			row = append(row, 1<<i)
		}
		accept := pick().send("host", "play anyone "+typedRow(row)).button("Accept")
		var seated atomic.Int32
		var guest chat.UserID
		atOnce(100, func(i int) {
			if pick().send(student(i), accept).Audience == chat.Public {
				seated.Add(1)
				guest = student(i)
			}
		})
		if seated.Load() != 1 {
			t.Fatalf("%d people were seated", seated.Load())
		}

		board := pick().send("host", "board")
		for turn := range coins - 1 {
			buttons := []string{board.button("Take left"), board.button("Take right")}
			atOnce(100, func(i int) {
				user := []chat.UserID{"host", guest, chat.UserID(fmt.Sprint("onlooker", i))}[i%3]
				if r := pick().send(user, buttons[i%2]); i%3 == 2 && r.Audience != chat.Private {
					t.Errorf("an onlooker got: %s", r.text())
				}
			})
			board = pick().send("host", buttons[0])
			if turn == coins-2 {
				break
			}
			totals := board.numbers(`Totals: host #, \w+ #`)
			taken := strings.Count(fmt.Sprintf("%b", totals[0]|totals[1]), "1")
			if totals[0]&totals[1] != 0 || taken != turn+1 {
				t.Fatalf("after turn %d:\n%s", turn+1, board.text())
			}
		}
		if totals := board.numbers(`, # to #`); totals[0]+totals[1] != 1<<coins-1 {
			t.Errorf("the totals do not add up:\n%s", board.text())
		}
		pick().send("host", "stats").says("1 game,")
	})
}

func TestOnePersonGetsOneGameAndAChannelOneQuiz(t *testing.T) {
	withReplicas(t, func(t *testing.T, pick func() conversation) {
		var games, quizzes atomic.Int32
		atOnce(20, func(i int) {
			if !pick().send("ana", "play coins:3 4 5").has("already") {
				games.Add(1)
			}
			if !pick().send(student(i), "quiz start").has("already") {
				quizzes.Add(1)
			}
		})
		if games.Load() != 1 || quizzes.Load() != 1 {
			t.Errorf("%d games and %d quizzes began", games.Load(), quizzes.Load())
		}
	})
}

// An answer that loses its race with the host's Next still counts, and the reveal is then sent again.
func TestTheTallyEndsUpWithEveryConfirmedAnswer(t *testing.T) {
	withReplicas(t, func(t *testing.T, pick func() conversation) {
		const students, quizzes = 30, 10
		for n := range quizzes {
			channel := chat.ChannelID(fmt.Sprint(n))
			pick().in(channel).send("host", fmt.Sprintf("quiz start pace:host questions:%d", n+2))
			pick().in(channel).send("early", "answer A").says("your answer is")
			var confirmed atomic.Int64
			atOnce(students+1, func(i int) {
				if c := pick().in(channel); i == students/2 {
					c.send("host", "quiz next")
				} else if c.send(student(i), "answer A").has("your answer is") {
					confirmed.Add(1)
				}
			})
			reveal := fmt.Sprintf("1 of %d is closed: %d answered", n+2, confirmed.Load()+1)
			giveUp := time.Now().Add(30 * time.Second)
			await(func() bool {
				if time.Now().After(giveUp) {
					t.Fatalf("the channel never saw %q", reveal)
				}
				return pick().wall.count(reveal) > 0
			})
		}
	})
}

func TestARepeatedDeliveryActsOnce(t *testing.T) {
	withReplicas(t, func(t *testing.T, pick func() conversation) {
		pick().send("ana", "play coins:1 2 4 8 16 32 64 128")
		req := pick().request("ana", "take left")
		req.ID = "delivery"
		var moves atomic.Int32
		atOnce(10, func(int) {
			if !pick().handle(req).has("reached me twice") {
				moves.Add(1)
			}
		})
		if moves.Load() != 1 {
			t.Errorf("%d deliveries were answered with a board", moves.Load())
		}
		pick().send("ana", "board").says("Totals: ana 1,")
	})
}

func TestACodeLinksOneAccount(t *testing.T) {
	withReplicas(t, func(t *testing.T, pick func() conversation) {
		pick().send("admin", "class create name:CS101")
		codes := pick().upload("admin", "class roster", []byte("Name,ID\nAna,7\n")).file("codes.csv")
		var joined atomic.Int32
		atOnce(20, func(i int) {
			if pick().send(student(i), "join "+lastCell(codes)).has("You have joined") {
				joined.Add(1)
			}
		})
		if joined.Load() != 1 {
			t.Errorf("%d accounts joined with one code", joined.Load())
		}
	})
}

func TestHomeworkOpenedTwiceAtOnceIsOnePaper(t *testing.T) {
	withReplicas(t, func(t *testing.T, pick func() conversation) {
		pick().send("admin", "class create name:CS101")
		pick().send("admin", "homework assign name:hw1 due:1d topic:concepts questions:10")
		seen := make([]string, 10)
		atOnce(10, func(i int) { seen[i] = pick().send("ana", "homework open").text() })
		atOnce(10, func(i int) {
			pick().send("ana", fmt.Sprintf("homework answer question:%d value:A", i+1))
			if seen[i] != seen[0] {
				t.Errorf("two papers:\n%s\n%s", seen[0], seen[i])
			}
		})
		pick().send("ana", "marks").says("10 of 10 answered")
	})
}

func TestARematchIsPlayedOnce(t *testing.T) {
	withReplicas(t, func(_ *testing.T, pick func() conversation) {
		for range 20 {
			pick().send("ben", pick().send("ana", "play <@ben> coins:3 4").button("Accept"))
			rematch := pick().send("ana", "take right").button("Rematch")
			pick().send("ana", rematch)
			pick().send("ben", rematch).says("Turn: ben")
			atOnce(4, func(i int) { pick().send("ben", []string{"take right", rematch}[min(i, 1)]) })
			pick().send("ben", "board").says("no game open")
		}
	})
}

// Any deadlock is logged, which fails the test.
func TestStaffCanWorkAtOnce(t *testing.T) {
	withReplicas(t, func(_ *testing.T, pick func() conversation) {
		commands := []string{
			"class remove 1 confirm:yes", "class relink student:2 member:<@ben> move:yes",
			"class override student:3 mark:1 name:hw1",
			"homework extend student:<@cy> due:1d", "class void question:1 name:hw1", "quiz stop",
			"class add-assistant <@tia>",
		}
		for range 10 {
			pick().send("admin", "class create name:CS101").says("Created")
			pick().upload("admin", "class roster", []byte("Name,ID\nAna,1\nBen,2\nCy,3\n"))
			pick().send("admin", "class relink student:2 member:<@old>")
			pick().send("admin", "homework assign name:hw1 due:1d")
			pick().send("admin", "quiz start graded:yes")
			pick().send("old", "answer A").says("your answer is")
			atOnce(len(commands), func(i int) { pick().send("admin", commands[i]) })
			pick().send("ben", "marks").says("quiz1: ", " of 1")
			pick().send("admin", "class delete confirm:yes").says("Deleted")
		}
	})
}
