package bot_test

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// TestRandomTerms runs random sequences of staff and student commands, and after
// each checks what must hold between features: work belongs to the student who
// did it, nothing of a removed student remains, and no key is seen too soon.
func TestRandomTerms(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	const terms, steps = 12, 150
	reached := map[string]int{}
	for seed := range uint64(terms) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			cryptotest.SetGlobalRandom(t, seed)
			synctest.Test(t, func(t *testing.T) {
				m := newTerm(t, seed, reached)
				actions := []func(){
					m.upload, m.join, m.join, m.relink, m.relink, m.remove, m.assign, m.extend, m.close, m.wait,
					m.extendForOne, m.release, m.archive,
					m.startQuiz, m.runQuiz, m.runQuiz, m.answerQuiz, m.answerHomework, m.answerHomework,
					m.answerHomework, m.pry, m.pry, m.cheat, m.cheat,
				}
				marks, credit, stranger := newMarkBook(m), newCreditBook(m, seed), newStranger(m, seed)
				for range steps {
					pickOne(m.rng, actions)()
					stranger.meddle()
					time.Sleep(time.Second)
					m.checkWork()
					marks.step()
					credit.step()
				}
			})
		})
	}
	for _, state := range []string{
		"a key seen", "a key held back", "work moved", "moved work removed", "a doubt", "homework set ahead",
		"a key released early", "work archived", "marks regraded", "extra time used", "a mark made up",
		"a button tried elsewhere", "a code tried elsewhere", "a cheat refused", "a key by disguise 1, after handing in",
		"a key by disguise 3, after handing in", "a live mark kept", "a graded quiz", "a code used",
		"part of the points for lab", "part of the points for table", "a counterexample found",
	} {
		if reached[state] == 0 {
			t.Errorf("no term got as far as %s", state)
		}
	}
}

func pickOne[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

// A pupil is a person, whom staff always identify truly, with several accounts.
type pupil struct {
	name     string
	tag      int // which starts each total that they type
	accounts []chat.UserID

	onRoster bool
	code     string
	linked   chat.UserID
	former   chat.UserID   // whose work waits for the next account
	own      []chat.UserID // that staff have said were theirs
}

// A homework is the model of one that asks both shared questions.
type homework struct {
	opens, due time.Time
	extended   time.Time // for the account latecomer
	released   bool
}

// latecomer is the only account that is given extensions, and is on no roster.
const latecomer chat.UserID = "late"

// hidesKeysFrom takes an account, or "" for the whole channel.
func (h *homework) hidesKeysFrom(user chat.UserID) bool {
	now := time.Now()
	return now.Before(h.due) || now.Before(h.extended) && (!h.released || user == latecomer || user == "")
}

// A term is a class, with a model of what should be true of it.
type term struct {
	conversation
	rng     *rand.Rand
	file    string
	reached map[string]int
	history []string

	pupils    []*pupil
	homeworks map[string]*homework
	work      map[chat.UserID]map[string]int // the last total that each account has for each homework
	buttons   []string                       // that students have been shown
	offered   []offer                        // every button so far, to staff too
	quizzes   int
	walledUp  int // how many public messages have been checked
}

// Every question is on one of these rows, whose keys appear nowhere by chance.
var termKeys = map[string]string{"500001 1000002 2500003 1000004": "3000004", "300010 200020 1000030 400040": "1300040"}

// choiceLine matches the one place where a key may stand before its time.
var choiceLine = regexp.MustCompile(`(?m)^[A-E][.):] +\d+$`)

func newTerm(t *testing.T, seed uint64, reached map[string]int) *term {
	t.Helper()
	m := &term{
		rng:       rand.New(rand.NewPCG(seed, 1)),
		file:      storetest.File(t),
		reached:   reached,
		homeworks: map[string]*homework{},
		work:      map[chat.UserID]map[string]int{},
	}
	m.conversation = newConversation(t, bot.Options{Store: m.file})
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(strings.Join(m.history, "\n"))
		}
	})
	for i, name := range []string{"Quill", "Holt", "Marsh", "Lund"} {
		p := &pupil{name: name, tag: 71 + i}
		for n := range 3 {
			p.accounts = append(p.accounts, chat.UserID(fmt.Sprintf("u%d-%d", p.tag, n)))
		}
		m.pupils = append(m.pupils, p)
	}
	m.staff("class create name:CS101")
	m.staff("quiz save name:both rows:%s", strings.Join(slices.Sorted(maps.Keys(termKeys)), "; ")).says("2 questions")
	m.upload()
	return m
}

func (p *pupil) email() string { return strings.ToLower(p.name) + "@example.edu" }

func (m *term) do(user chat.UserID, text string) reply {
	m.history = append(m.history, fmt.Sprint(user, ": ", text))
	r := m.send(user, text)
	for _, b := range slices.Concat(r.Buttons...) {
		m.offered = append(m.offered, offer{user, b.Command})
	}
	return r
}

func (m *term) staff(format string, args ...any) reply {
	r := m.do("admin", fmt.Sprintf(format, args...))
	for _, posted := range m.wall.messages()[m.walledUp:] {
		m.walledUp++
		m.seenBy("", posted)
	}
	return r
}

func (m *term) student(user chat.UserID, format string, args ...any) reply {
	r := m.do(user, fmt.Sprintf(format, args...))
	m.seenBy(user, r.Message)
	return r
}

// seenBy checks that a message, to a student or with "" to all, neither gives a
// key away too soon nor tells of homework that has not opened.
func (m *term) seenBy(user chat.UserID, message chat.Message) {
	text := textOf(message)
	for _, f := range message.Files {
		text += string(f.Data)
	}
	for _, b := range slices.Concat(message.Buttons...) {
		m.buttons = append(m.buttons, b.Command)
	}
	for name, h := range m.homeworks {
		if time.Now().Before(h.opens) {
			m.reached["homework set ahead"]++
			echoes := strings.NewReplacer(`no assignment "`+name, "", "name:"+name, "") // of what they typed
			if strings.Contains(echoes.Replace(text), name) {
				m.t.Fatalf("%s has not opened, and students saw:\n%s", name, text)
			}
		}
	}
	if strings.Contains(text, "held back") {
		m.reached["a key held back"]++
	}
	besideChoices := choiceLine.ReplaceAllString(text, "")
	isShown := func(key string) bool { return strings.Contains(besideChoices, key) }
	if !slices.ContainsFunc(slices.Collect(maps.Values(termKeys)), isShown) {
		return
	}
	m.reached["a key seen"]++
	for name, h := range m.homeworks {
		if h.hidesKeysFrom(user) {
			m.t.Fatalf("%s is open, and students saw:\n%s", name, text)
		} else if h.hidesKeysFrom(latecomer) {
			m.reached["a key released early"]++
		}
	}
}

// upload sends a list of most of the pupils, whose ids are only row numbers.
func (m *term) upload() {
	list, row, withEmail := "ID,Name,Email\n", 0, m.rng.IntN(4) > 0
	for _, i := range m.rng.Perm(len(m.pupils)) {
		if p := m.pupils[i]; row == 0 || m.rng.IntN(5) > 0 {
			row++
			list += fmt.Sprintf("%d,%s,%s\n", row, p.name, map[bool]string{true: p.email()}[withEmail])
			p.onRoster = true
		}
	}
	m.history = append(m.history, list)
	r := m.conversation.upload("admin", "class roster", []byte(list))
	if r.has("I can't tell") {
		for _, pair := range regexp.MustCompile(`(\w+) \(.*\) → (\w+) \(`).FindAllStringSubmatch(r.text(), -1) {
			m.reached["a doubt"]++
			if pair[1] != pair[2] { // staff would think again, and send a better list
				m.forgetNewcomers()
				return
			}
		}
		r = m.staff("%s", r.button("Same"))
	} else if r.has("Nothing has changed yet") {
		r = m.staff("%s", r.button("Use"))
	}
	r.says("on its list")
	for _, f := range r.Files {
		for _, p := range m.pupils {
			line := regexp.MustCompile(p.name + `,.*,(\S+)`).FindSubmatch(f.Data)
			if f.Name == "codes.csv" && line != nil {
				p.code = string(line[1])
			}
		}
	}
}

// forgetNewcomers undoes what upload assumed of a list that was not taken.
func (m *term) forgetNewcomers() {
	for _, p := range m.pupils {
		p.onRoster = p.code != "" || p.linked != ""
	}
}

func (m *term) link(p *pupil, account chat.UserID) {
	if p.former != "" && p.former != account {
		for name, total := range m.work[p.former] {
			if _, answered := m.work[account][name]; !answered {
				m.record(account, name, total)
				delete(m.work[p.former], name)
				m.reached["work moved"]++
			}
		}
	}
	p.linked, p.former, p.code = account, "", ""
	p.own = slices.DeleteFunc(p.own, func(own chat.UserID) bool { return own == account })
}

func (m *term) record(account chat.UserID, name string, total int) {
	if m.work[account] == nil {
		m.work[account] = map[string]int{}
	}
	m.work[account][name] = total
}

func (m *term) join() {
	p := pickOne(m.rng, m.pupils)
	account := pickOne(m.rng, p.accounts)
	if p.code != "" && m.student(account, "join %s", p.code).has("You have joined") {
		m.link(p, account)
		m.reached["a code used"]++
	}
}

func (m *term) relink() {
	p := pickOne(m.rng, m.pupils)
	to, move := pickOne(m.rng, append([]chat.UserID{"", ""}, p.accounts...)), m.rng.IntN(4) > 0
	if !p.onRoster || to != "" && to == p.linked {
		return
	}
	if move && p.linked != "" {
		p.former, p.own = p.linked, append(p.own, p.linked)
	}
	p.linked = ""
	if to == "" {
		p.code = m.staff("class relink student:%s move:%t", p.name, move).says("new code").Body[1].Text
		return
	}
	m.staff("class relink student:%s member:<@%s> move:%t", p.name, to, move).says("is now linked")
	m.link(p, to)
}

func (m *term) remove() {
	p := pickOne(m.rng, m.pupils)
	if !p.onRoster {
		return
	}
	m.staff("%s", m.staff("class remove %s", p.name).button("Remove")).says("Removed")
	traces := []string{p.name, p.email()}
	for _, account := range append(p.own, p.linked) {
		if account != "" {
			traces = append(traces, string(account))
			if account != p.linked && len(m.work[account]) > 0 {
				m.reached["moved work removed"]++
			}
			delete(m.work, account)
		}
	}
	*p = pupil{name: p.name, tag: p.tag, accounts: p.accounts}

	db, err := sql.Open("sqlite", m.file)
	must(m.t, err)
	defer db.Close()
	// Attempts to join are counted for an account, outside any class.
	for _, table := range texts(m.t, db,
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'join_attempts'`) {
		columns := texts(m.t, db, `SELECT name FROM pragma_table_info('`+table+`')`)
		for _, row := range texts(m.t, db, `SELECT concat_ws(' ', "`+strings.Join(columns, `", "`)+`") FROM `+table) {
			isStrangers := strings.Contains(row, "slack:W2")
			if !isStrangers &&
				slices.ContainsFunc(traces, func(trace string) bool { return strings.Contains(row, trace) }) {
				m.t.Fatalf("one of %q is still in %s: %s", traces, table, row)
			}
		}
	}
}

func texts(t tester, db *sql.DB, query string) (found []string) {
	t.Helper()
	rows, err := db.QueryContext(context.Background(), query)
	must(t, err)
	defer rows.Close()
	for rows.Next() {
		var text string
		must(t, rows.Scan(&text))
		found = append(found, text)
	}
	must(t, rows.Err())
	return found
}

func (m *term) homework() (name string, ok bool) {
	if len(m.homeworks) == 0 {
		return "", false
	}
	return pickOne(m.rng, slices.Sorted(maps.Keys(m.homeworks))), true
}

func (m *term) assign() {
	if name := fmt.Sprint("hw", len(m.homeworks)+1); len(m.homeworks) < 3 {
		h, ahead := &homework{opens: time.Now()}, ""
		if m.rng.IntN(3) == 0 {
			h.opens, ahead = h.opens.Add(time.Hour), "opens:1h"
		}
		h.due, m.homeworks[name] = h.opens.Add(time.Hour), h
		m.staff("homework assign name:%s due:1h set:both %s", name, ahead).says("Assigned")
	}
}

func (m *term) extend() {
	name, ok := m.homework()
	if !ok {
		return
	}
	until := time.Now().Add(2*time.Hour + time.Minute)
	m.homeworks[name].due, m.homeworks[name].released = until, false
	m.staff("homework extend name:%s due:%s confirm:yes", name, until.Format(time.RFC3339)).says("is now due")
}

func (m *term) extendForOne() {
	if name, ok := m.homework(); ok {
		h := m.homeworks[name]
		h.extended = time.Now().Add(6 * time.Hour)
		m.staff("homework extend name:%s student:<@%s> due:%s confirm:yes",
			name, latecomer, h.extended.Format(time.RFC3339)).says("has until")
	}
}

func (m *term) release() {
	if name, ok := m.homework(); ok {
		h := m.homeworks[name]
		waits := !time.Now().Before(h.due) && time.Now().Before(h.extended) && !h.released
		h.released = h.released || waits
		m.staff("homework release name:%s confirm:yes", name).saysOnlyIf(waits, "are out")
	}
}

func (m *term) close() {
	name, ok := m.homework()
	if h, now := m.homeworks[name], time.Now(); ok && !now.Before(h.opens) && now.Before(h.due) {
		h.due = now
		m.staff("homework close name:%s", name).says("is closed")
	}
}

// archive puts the class away if it may be, and brings it back, which must change nobody's work.
func (m *term) archive() {
	if m.rng.IntN(3) == 0 { // as at the end of a term
		m.staff("quiz stop")
		time.Sleep(7 * time.Hour)
	}
	r := m.staff("class archive")
	if r.has("never joined") {
		r = m.staff("%s", r.button("Archive"))
	}
	if !r.has("Archived") {
		r.says("can't be archived")
		return
	}
	for name, h := range m.homeworks {
		if h.hidesKeysFrom(latecomer) {
			m.t.Fatalf("the class was archived while %s is open", name)
		}
	}
	m.reached["work archived"] += len(m.work)
	m.pry()
	m.staff("%s", r.button("Bring it back")).says("is back")
}

func (m *term) wait() { time.Sleep(time.Duration(m.rng.IntN(90)) * time.Minute) }

func (m *term) startQuiz() {
	if m.staff("quiz start set:both graded:yes pace:host name:quiz%d", m.quizzes+1).has("It counts") {
		m.quizzes++
		m.reached["a graded quiz"]++
	}
}

func (m *term) runQuiz() {
	m.staff("quiz %s", pickOne(m.rng, []string{"next", "next", "next", "skip", "stop"}))
}

// account picks one of a pupil's accounts, and usually the linked one.
func (m *term) account(p *pupil) chat.UserID {
	if p.linked != "" && m.rng.IntN(4) > 0 {
		return p.linked
	}
	return pickOne(m.rng, p.accounts)
}

func (m *term) answerQuiz() { m.student(m.account(pickOne(m.rng, m.pupils)), "answer A") }

func (m *term) answerHomework() {
	if name, ok := m.homework(); ok {
		p := pickOne(m.rng, m.pupils)
		account, total := m.account(p), p.tag*1000+m.rng.IntN(1000)
		m.student(account, "homework open name:%s", name)
		if m.student(account, "homework answer name:%s question:1 value:%d", name, total).has("Saved") {
			m.record(account, name, total)
		}
	}
}

// pry has a student try every way to a key.
func (m *term) pry() {
	account := pickOne(m.rng, []chat.UserID{
		latecomer, m.account(pickOne(m.rng, m.pupils)), m.account(pickOne(m.rng, m.pupils)),
	})
	attempts := []string{"marks", "homework list", "data export", "quiz mine", "quiz results", "quiz preview both"}
	for row := range termKeys {
		attempts = append(attempts, "solve private:yes "+row, "table private:yes "+row)
	}
	for question := 1; question <= 2; question++ {
		attempts = append(attempts,
			fmt.Sprintf("homework open name:quiz%d question:%d", 1+m.rng.IntN(m.quizzes+1), question),
			fmt.Sprintf("homework open name:hw%d question:%d", 1+m.rng.IntN(3), question))
	}
	for _, button := range m.buttons[max(0, len(m.buttons)-30):] {
		if strings.HasPrefix(button, "quiz ") || strings.HasPrefix(button, "explain ") {
			attempts = append(attempts, button)
		}
	}
	slices.Sort(attempts)
	for _, attempt := range slices.Compact(attempts) {
		m.student(account, "%s", attempt)
	}
}

// checkWork holds what staff see of each student to the model.
func (m *term) checkWork() {
	for _, p := range m.pupils {
		if !p.onRoster {
			m.send("admin", "class student "+p.name).says("has no student")
			continue
		}
		for name := range m.homeworks {
			r := m.send("admin", fmt.Sprintf("class student student:%s name:%s", p.name, name))
			r.says(map[bool]string{true: "hasn't joined", false: "account " + string(p.linked)}[p.linked == ""])
			if total, answered := m.work[p.linked][name]; answered {
				r.says(fmt.Sprintf("→ %d ✗ wrong", total))
			} else {
				r.saysOnlyIf(false, "✗ wrong")
			}
		}
	}
}
