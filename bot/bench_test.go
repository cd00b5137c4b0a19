package bot_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// A stopwatch collects the times of single operations.
type stopwatch []time.Duration

func (s *stopwatch) time(do func()) {
	began := time.Now()
	do()
	*s = append(*s, time.Since(began))
}

// micros returns a percentile, in microseconds.
func (s stopwatch) micros(percentile int) float64 {
	slices.Sort(s)
	return float64(s[(len(s)-1)*percentile/100]) / float64(time.Microsecond)
}

// A player moves in one game after another against the perfect bot.
type player struct {
	conversation
	user  chat.UserID
	board reply
	moves int
	types bool // rather than presses
}

const benchmarkGame = "play coins:18 20 15 30 10 14 7 22 9 13"

func (p *player) move(watch *stopwatch) {
	if !p.board.has("Turn: ") {
		p.board = p.send(p.user, benchmarkGame)
	}
	p.moves++
	req := p.request(p.user, p.board.button("Take left"))
	req.ID, req.Origin = chat.DeliveryID(fmt.Sprint(p.user, ":", p.moves)), chat.PublicPress
	if p.types {
		req.Text, req.Origin = "take left", chat.Typed
	}
	watch.time(func() { p.board.Reply = p.bot.Handle(context.Background(), req) })
	if !p.board.has("was a best choice") {
		p.board.says("Last: left")
	}
}

func BenchmarkMove(b *testing.B) {
	for _, how := range []string{"pressed", "typed"} {
		b.Run("memory/"+how, func(b *testing.B) {
			p := player{conversation: newConversation(b, bot.Options{}), user: "ana", types: how == "typed"}
			var moves stopwatch
			for b.Loop() {
				p.move(&moves)
			}
			b.ReportMetric(moves.micros(50), "p50-µs")
			b.ReportMetric(moves.micros(99), "p99-µs")
		})
		b.Run("file/"+how, func(b *testing.B) {
			p := player{
				conversation: newConversation(b, bot.Options{Store: storetest.File(b)}),
				user:         "ana",
				types:        how == "typed",
			}
			commit := bareCommit(b)
			var moves, commits stopwatch
			for b.Loop() {
				p.move(&moves)
				commits.time(commit)
			}
			b.ReportMetric(moves.micros(50), "p50-µs")
			b.ReportMetric(commits.micros(50), "commit-p50-µs")
			b.ReportMetric(moves.micros(50)/commits.micros(50), "move/commit")
		})
	}
}

// bareCommit returns a function that changes one small row as durably as the store would.
func bareCommit(b *testing.B) func() {
	b.Helper()
	db, err := sql.Open("sqlite", storetest.File(b)+"?_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)")
	must(b, err)
	b.Cleanup(func() { db.Close() })
	_, err = db.ExecContext(b.Context(), `CREATE TABLE t (n INTEGER); INSERT INTO t VALUES (0)`)
	must(b, err)
	update, err := db.PrepareContext(b.Context(), `UPDATE t SET n = n + 1`)
	must(b, err)
	b.Cleanup(func() { update.Close() })
	return func() {
		if _, err := update.ExecContext(context.Background()); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkOpenGames takes turns between a bot with 10,000 open games and one
// with 100,000, ten to a channel, with the store in memory too.
func BenchmarkOpenGames(b *testing.B) {
	fill := func(games int) (players []*player) {
		c := newConversation(b, bot.Options{})
		for i := range games {
			p := &player{conversation: c.in(chat.ChannelID(fmt.Sprint("c", i/10))), user: student(i)}
			p.board = p.send(p.user, benchmarkGame)
			if i%(games/1000) == 0 {
				players = append(players, p)
			}
		}
		return players
	}
	many := fill(100_000)
	resident := residentMB(b)
	few := fill(10_000)
	var atFew, atMany stopwatch
	for i := 0; b.Loop(); i++ {
		few[i%len(few)].move(&atFew)
		many[i%len(many)].move(&atMany)
	}
	b.ReportMetric(resident, "resident-MB")
	b.ReportMetric(atMany.micros(50), "p50-µs")
	b.ReportMetric(atMany.micros(50)/atFew.micros(50), "100k/10k")
}

// residentMB asks the system, since SQLite's memory is outside Go's heap.
func residentMB(b *testing.B) float64 {
	b.Helper()
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		b.Skip("resident memory is measured on Linux")
	}
	_, line, _ := strings.Cut(string(status), "VmRSS:")
	var kB float64
	_, err = fmt.Sscan(line, &kB)
	must(b, err)
	return kB * 1024 / 1e6
}

func BenchmarkTeach(b *testing.B) {
	c := newConversation(b, bot.Options{})
	for _, command := range []struct{ name, text string }{
		{"explain", "explain %s"}, {"answer", "check %s answer:1"}, {"moves", "check %s moves:%s"},
	} {
		for _, n := range []int{500, 5000} {
			text := strings.NewReplacer("moves:%s", "moves:"+strings.Repeat("LR", n/2), "%s", randomRow(n, 1e9)).
				Replace(command.text)
			b.Run(fmt.Sprint(command.name, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					c.send("ana", text).saysOnlyIf(false, "left out")
				}
			})
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	c := newConversation(b, bot.Options{})
	req := c.request("ana", "solve 18 20 15 30 10 14")
	c.handle(req).says("64 to 43")
	b.ReportAllocs()
	for b.Loop() {
		c.bot.Handle(context.Background(), req)
	}
}

// BenchmarkMarks exports 30 assignments from a file. Every student has joined,
// and has answered in each.
func BenchmarkMarks(b *testing.B) {
	for _, students := range []int{500, 5000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			c := newConversation(b, bot.Options{Store: storetest.File(b)})
			c.send("admin", "class create name:CS101")
			c.send("admin", "quiz save name:one rows:5 10 25 10 | move")
			roster := "Student,ID,Section\n"
			for i := range students {
				roster += fmt.Sprintf("Student %d,%[1]d,A\n", i+1)
			}
			codes := strings.Split(
				strings.TrimSpace(c.upload("admin", "class roster", []byte(roster)).file("codes.csv")), "\n")[1:]
			for i, line := range codes {
				c.send(student(i), "join "+lastCell(line)).says("You have joined")
			}
			for range 30 {
				c.send("admin", "quiz start set:one pace:host graded:yes")
				for i := range students {
					c.send(student(i), "answer A").says("your answer is")
				}
				c.send("admin", "quiz stop")
			}
			for b.Loop() {
				marks := c.send("admin", "class marks format:canvas").file("marks-canvas.csv")
				if marked := strings.Count(marks, ",A"+strings.Repeat(",1", 30)); marked != students {
					b.Fatalf("%d students have every mark", marked)
				}
			}
		})
	}
}
