//go:build unix

package process

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

// An outcome is what a person learns of one attempt.
type outcome int

const (
	confirmed outcome = iota
	apologised
	unanswered
)

// A crowd is people who play on Slack and answer a quiz on Discord, all at once.
// It deals their requests at random among the servers, as a load balancer would.
type crowd struct {
	*site
	outcomes chan outcome // of the current round, or nil between rounds

	mu      sync.Mutex
	rng     *rand.Rand
	servers []server
}

func newCrowd(s *site, servers int) *crowd {
	s.tb.Helper()
	s.set("LIMITS_COMMANDS_PER_MINUTE", "0")
	c := &crowd{site: s, rng: rand.New(rand.NewPCG(1, 2))}
	for range servers {
		c.servers = append(c.servers, s.launch()) // together, so that they race to create the tables
	}
	for _, p := range c.servers {
		p.awaitReady("discord")
		p.awaitReady("slack")
	}
	return c
}

// replace kills the first server, and starts another with the present settings.
func (c *crowd) replace(meanwhile ...func()) {
	c.tb.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.servers[0].kill()
	for _, do := range meanwhile {
		do()
	}
	c.servers[0] = c.serve()
}

func (c *crowd) try(d *standin.Delivery) (standin.Message, outcome) {
	c.mu.Lock()
	to := c.servers[c.rng.IntN(len(c.servers))]
	c.mu.Unlock()
	if d.PostTo(to.origin) != nil {
		return standin.Message{}, unanswered
	}
	switch reply, err := d.Await(to.alive); {
	case err != nil:
		return reply, unanswered
	case strings.Contains(reply.Text, "didn't go through"):
		return reply, apologised
	default:
		return reply, confirmed
	}
}

// insist presses a button until that is confirmed, as a person would. It
// reports false if the test has ended or failed first.
func (c *crowd) insist(chat *standin.Chat, from standin.User, m standin.Message, label string) (standin.Message, bool) {
	for began := time.Now(); c.tb.Context().Err() == nil && !c.tb.Failed(); {
		reply, got := c.try(chat.NewPress(from, m, label))
		if c.outcomes != nil {
			select {
			case c.outcomes <- got:
			case <-c.tb.Context().Done():
			}
		}
		if got == confirmed {
			return reply, true
		}
		if time.Since(began) > waitLimit {
			c.tb.Errorf("%q never went through; the last reply was %q", label, reply.Text)
		}
		time.Sleep(20 * time.Millisecond) // spares a server that is down
	}
	return standin.Message{}, false
}

// once is for when nothing is going wrong.
func (c *crowd) once(d *standin.Delivery) standin.Message {
	c.tb.Helper()
	reply, got := c.try(d)
	if got != confirmed {
		c.tb.Fatalf("%v did not go through: %q", d.Payload, reply.Text)
	}
	return reply
}

// round runs the jobs at once, and returns when all are done. Each of their
// attempts waits to be counted by [crowd.await], so that whatever mishaps does
// strikes in the middle of the work however fast or slow the machine is.
func (c *crowd) round(jobs []func(), mishaps func()) {
	c.tb.Helper()
	outcomes := make(chan outcome)
	c.outcomes = outcomes
	var people sync.WaitGroup
	c.tb.Cleanup(people.Wait)
	for _, job := range jobs {
		people.Go(job)
	}
	go func() {
		people.Wait()
		close(outcomes)
	}()
	mishaps()
	for range outcomes { // the rest need no counting
	}
	c.outcomes = nil
	if c.tb.Failed() {
		c.tb.FailNow()
	}
}

func noMishaps() {}

// await waits for n more attempts to end that way.
func (c *crowd) await(n int, want outcome) {
	c.tb.Helper()
	for got := range c.outcomes {
		if got == want {
			n--
			if n == 0 {
				return
			}
		}
	}
	c.tb.Fatalf("the round ended while waiting for %d more of outcome %d", n, want)
}

// A game is played on the coins 1 to 40, always from the left, so that a
// board's button tells exactly how many coins have been taken.
type game struct {
	players [2]standin.User
	board   standin.Message // the last that was confirmed
	taken   int
}

const lastMove = 39 // the last coin is taken automatically

func (c *crowd) newGames(n int) []*game {
	c.tb.Helper()
	var row []string
	for coin := 1; coin <= lastMove+1; coin++ {
		row = append(row, fmt.Sprint(coin))
	}
	games, room := make([]*game, n), c.slack.Channel(standin.Public)
	for i := range games {
		ana, ben := c.slack.User("ana"), c.slack.User("ben")
		offer := c.once(c.slack.NewCommand(ana, room, "play "+ben.Mention()+" first:me coins:"+strings.Join(row, " ")))
		games[i] = &game{players: [2]standin.User{ana, ben}, board: c.once(c.slack.NewPress(ben, offer, "Accept"))}
	}
	return games
}

// playing returns a job for each game that plays it up to the given move.
func (c *crowd) playing(games []*game, until int) (jobs []func()) {
	for _, g := range games {
		jobs = append(jobs, func() {
			for g.taken < until && c.move(g) {
				g.taken++
			}
		})
	}
	return jobs
}

// move taps twice at once. Whichever tap counted, and however often each was
// repeated, both must end on the board after exactly one more coin: a lost move
// would show fewer, and a doubled one more.
func (c *crowd) move(g *game) bool {
	var boards [2]standin.Message
	var taps sync.WaitGroup
	for i := range boards {
		taps.Go(func() {
			board, ok := c.insist(c.slack.Chat, g.players[g.taken%2], g.board, takeLeft(g.taken))
			wrong := !strings.Contains(board.Text, "ben beat ana, 420 to 400")
			if g.taken+1 < lastMove {
				wrong = !hasButton(takeLeft(g.taken + 1))(board)
			}
			if ok && wrong {
				c.tb.Errorf("move %d led to %q, with the buttons %v", g.taken+1, board.Text, board.Buttons)
			}
			boards[i] = board
		})
	}
	taps.Wait()
	g.board = boards[0]
	return !c.tb.Failed() && c.tb.Context().Err() == nil
}

func takeLeft(taken int) string { return fmt.Sprint("Take left: ", taken+1) }

func hasButton(label string) func(standin.Message) bool {
	return func(m standin.Message) bool {
		return slices.ContainsFunc(m.Buttons, func(b standin.Button) bool { return b.Label == label })
	}
}

// A quiz keeps its own record of the answers that the bot confirmed.
type quiz struct {
	*crowd
	room     standin.Channel
	host     standin.User
	controls standin.Message
	students []standin.User
	answers  [][]string // by question and student
}

func (c *crowd) newQuiz(students int, options string) *quiz {
	c.tb.Helper()
	q := &quiz{crowd: c, room: c.discord.Channel(standin.Public), host: c.discord.User("host")}
	for i := range students {
		q.students = append(q.students, c.discord.User(fmt.Sprint("student", i)))
	}
	q.controls = c.once(c.discord.NewCommand(q.host, q.room, "quiz start "+options))
	return q
}

// question waits for the next question, which is open while it has answers to press.
func (q *quiz) question() standin.Message {
	q.tb.Helper()
	q.answers = append(q.answers, make([]string, len(q.students)))
	return q.discord.AwaitMessage(q.room, q.isOpen)
}

func (q *quiz) isOpen(m standin.Message) bool {
	return m.OnlyFor == "" && len(m.Buttons) > 1 && strings.Contains(m.Text, fmt.Sprint("Question ", len(q.answers)))
}

// answer has a student press one of the question's buttons, and records it.
func (q *quiz) answer(question standin.Message, student int) {
	choice := (student + len(q.answers)) % len(question.Buttons)
	q.insist(q.discord.Chat, q.students[student], question, question.Buttons[choice].Label)
	q.answers[len(q.answers)-1][student] = string(rune('A' + choice))
}

// answering returns a few jobs that between them answer the next question once
// for each student.
func (q *quiz) answering() (jobs []func()) {
	q.tb.Helper()
	const atOnce = 3
	question := q.question()
	for first := range atOnce {
		jobs = append(jobs, func() {
			for student := first; student < len(q.students); student += atOnce {
				q.answer(question, student)
			}
		})
	}
	return jobs
}

func (q *quiz) control(label string) {
	q.controls, _ = q.insist(q.discord.Chat, q.host, q.controls, label)
}

// finish stops the quiz, and compares its results with the confirmed answers.
func (q *quiz) finish() {
	q.tb.Helper()
	q.control("Stop")
	closing := q.discord.AwaitMessage(q.room, hasButton("My result"))
	q.discord.AwaitMessage(q.room, saying(fmt.Sprint(len(q.students), " answered")))
	results, _ := q.insist(q.discord.Chat, q.host, closing, closing.Buttons[len(closing.Buttons)-1].Label)
	if len(results.Files) != 1 {
		q.tb.Fatalf("the results are %+v, want one file", results)
	}
	rows, err := csv.NewReader(bytes.NewReader(results.Files[0].Data)).ReadAll()
	must(q.tb, err)
	if len(rows) != 1+len(q.students) {
		q.tb.Fatalf("the results list %d students, want %d", len(rows)-1, len(q.students))
	}
	for _, row := range rows[1:] {
		student := slices.IndexFunc(q.students, func(u standin.User) bool { return u.Name == row[0] })
		for i, want := range q.answers {
			if got := row[slices.Index(rows[0], fmt.Sprintf("Q%d answer", i+1))]; got != want[student] {
				q.tb.Errorf("%s's answer to question %d is %q, but %s was confirmed", row[0], i+1, got, want[student])
			}
		}
	}
}
