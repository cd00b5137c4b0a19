package bot_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/oracle"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

// A creditBook is a third class in a term, whose answers earn part of their points.
type creditBook struct {
	*term

	rng   *rand.Rand
	room  conversation
	work  []*creditWork
	tries map[chat.UserID]int
}

// creditWork is the model of an assignment with one question.
type creditWork struct {
	name            string
	worth           float64
	due             time.Time
	granted, voided bool
	shares          map[chat.UserID]float64
}

// The table of 1 1 1 1 1. Its corner is the last cell to be filled, so a slip there spreads to no other.
const onesTable = "1 2 2 %d 1 2 2 1 2 1"

func newCreditBook(m *term, seed uint64) *creditBook {
	b := &creditBook{term: m, rng: rand.New(rand.NewPCG(seed, 3)), room: m.in("credit"), tries: map[chat.UserID]int{}}
	b.as("dean", "class create name:CS303").says("Created")
	b.as("dean", "quiz save name:table rows:1 1 1 1 1 | fill").says("Saved")
	b.room.upload("dean", "quiz save name:counter", []byte("Question,Kind\n,counter\n")).says("Saved")
	for _, w := range []struct {
		name, options string
		worth         float64
	}{{"lab", "judge:cses", 5}, {"table", "set:table", 1}, {"counter", "set:counter level:easy", 1}} {
		b.as("dean", "homework assign name:%s due:5h %s", w.name, w.options).says("Assigned")
		due := time.Now().Add(5 * time.Hour)
		b.work = append(b.work, &creditWork{name: w.name, worth: w.worth, due: due, shares: map[chat.UserID]float64{}})
	}
	return b
}

func (b *creditBook) as(user chat.UserID, format string, args ...any) reply {
	text := fmt.Sprintf(format, args...)
	b.history = append(b.history, fmt.Sprint(user, " in CS303: ", text))
	return b.room.send(user, text)
}

func (b *creditBook) step() {
	w, s := pickOne(b.rng, b.work), pickOne(b.rng, []chat.UserID{"c1", "c2"})
	switch b.rng.IntN(10) {
	case 0:
		w.voided = b.rng.IntN(3) == 0
		b.as("dean", "class void name:%s question:1 undo:%t", w.name, !w.voided).says("for everyone")
	case 1:
		b.regrade(w, "correct:"+map[bool]string{true: "clear", false: "all"}[w.granted])
		w.granted = !w.granted
	case 2:
		w.worth++
		b.regrade(w, fmt.Sprint("points:", w.worth))
	case 3:
		w.due = time.Now().Add(3 * time.Hour)
		b.as("dean", "homework extend name:%s due:%s confirm:yes", w.name, w.due.Format(time.RFC3339)).says("now due")
	default:
		b.answer(w, s)
	}
	b.check(w, s)
	b.walledUp = len(b.wall.messages())
}

func (b *creditBook) regrade(w *creditWork, change string) {
	asked := b.as("dean", "class regrade name:%s question:1 %s", w.name, change)
	b.as("dean", "%s", asked.button("Regrade")).says("Regraded")
}

func (b *creditBook) answer(w *creditWork, s chat.UserID) {
	opened := b.as(s, "homework open name:%s", w.name)
	if !time.Now().Before(w.due) || w.name == "lab" && b.tries[s] == 20 {
		b.as(s, "homework answer name:%s question:1 value:1", w.name).saysOnlyIf(!time.Now().Before(w.due), "closed")
		return
	}
	var typed string
	switch w.name {
	case "lab":
		groups := b.rng.IntN(5)
		b.tries[s]++
		typed, w.shares[s] = passing(groups, opened.labTests()), max(w.shares[s], float64(groups)/5)
	case "table":
		slips := b.rng.IntN(2)
		typed, w.shares[s] = fmt.Sprintf(onesTable, 3+slips), 1-float64(slips)/10
	default:
		typed, w.shares[s] = b.counterexample(opened.text())
	}
	b.as(s, "homework answer name:%s question:1 value:%s", w.name, typed).
		saysOnlyIf(w.name == "lab", "groups pass").saysOnlyIf(w.name != "lab", "Saved")
	b.as(s, "solve 1 2 4").says("solver is off")
}

// counterexample guesses an answer to an easy question, and marks it by plain search.
func (b *creditBook) counterexample(question string) (_ string, share float64) {
	asked := regexp.MustCompile(`(?s)(\d+) or \d+ less.*?(\d+ \d+) \? \?`).FindStringSubmatch(question)
	typed := quiz.Entry(fmt.Sprint(asked[2], " ", 1+b.rng.IntN(30), " ", 1+b.rng.IntN(30)))
	got := oracle.Greedy(typed.Numbers())
	if strings.Contains(question, "parity") {
		got = max(oracle.Parity(typed.Numbers()))
	}
	if over := oracle.Best(typed.Numbers()) - got - quiz.Entry(asked[1]).Numbers()[0]; over == 0 || over == 1 {
		b.reached["a counterexample found"]++
		share = 1
	}
	return string(typed), share
}

func (b *creditBook) check(w *creditWork, s chat.UserID) {
	share, answered := w.shares[s]
	if !answered {
		return
	}
	switch {
	case w.voided:
		share = 0
	case w.granted:
		share = 1
	case 0 < share && share < 1:
		b.reached["part of the points for "+w.name]++
	}
	want := fmt.Sprintf("slack:%s,%g,", s, math.Round(100*share*w.worth)/100)
	if got := b.as("dean", "class marks name:%s", w.name).file("marks-plain.csv"); !strings.Contains(got, want) {
		b.t.Fatalf("want %s for %s in:\n%s", want, w.name, got)
	}
}
