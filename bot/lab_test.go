package bot_test

import (
	"archive/zip"
	"database/sql"
	"fmt"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
	"github.com/coinbot/coinbot/engine"
)

// A labTest is one input from a tests.zip.
type labTest struct {
	name  string
	coins []int64
}

func (r reply) labTests() (tests []labTest) {
	r.t.Helper()
	data := r.file("tests.zip")
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	must(r.t, err)
	names, err := fs.Glob(archive, "*/*.in")
	must(r.t, err)
	for _, name := range names {
		input, err := fs.ReadFile(archive, name)
		must(r.t, err)
		tests = append(tests, labTest{name, quiz.Entry(input).Numbers()[1:]})
	}
	return tests
}

// groupEnds holds how many tests there are up to the end of each group.
var groupEnds = []int{5, 9, 13, 16, 19}

// passing returns what the statement's loop shows for a program that passes only the first few groups.
func passing(groups int, tests []labTest) (printed string) {
	for i, test := range tests {
		row, _ := engine.NewRow(test.coins...)
		total := engine.BestTotals(row).First
		if slices.Contains(groupEnds[groups:], i+1) {
			total++
		}
		printed += fmt.Sprintf("%s: %d\n", test.name, total)
	}
	return printed
}

func (c conversation) try(user chat.UserID, groups int) reply {
	c.t.Helper()
	return c.send(user, "homework enter "+passing(groups, c.send(user, "homework open lab").labTests()))
}

func newLab(tb testing.TB, o bot.Options) conversation {
	tb.Helper()
	c := newConversation(tb, o)
	c.script("admin: class create name:CS101", "admin: homework assign name:lab due:1h judge:cses")
	return c
}

func TestEachStudentAndEachTryHasTestsOfItsOwn(t *testing.T) {
	c := newLab(t, bot.Options{})
	first := c.send("ana", "homework open")
	tests := first.labTests()
	if again := c.send("ana", "homework open").labTests(); !reflect.DeepEqual(again, tests) {
		t.Error("opening it again changed the tests")
	}
	c.send("ben", "homework open")
	c.send("ben", "homework enter "+passing(5, tests)).says("for other tests")
	c.send("ana", "homework enter "+passing(0, tests)).says("Try 1: 0 of 5")
	c.send("ana", "homework enter "+passing(5, tests)).says("for other tests")

	// Without their labels, outputs go by the button that was pressed.
	bare := regexp.MustCompile(`\S+: `).ReplaceAllString(passing(5, tests), "")
	c.send("ana", strings.TrimPrefix(first.button("Enter"), "form ")+" printed:"+bare).says("for other tests")
	c.send("ana", "homework enter "+bare).says("Try 2: 0 of 5")
	c.upload("ana", "homework enter", []byte(passing(5, c.send("ana", "homework open").labTests()))).
		says("Try 3: 5 of 5")
}

func TestTheBestOfTwentyTriesCountsThroughAnExtension(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		c := newLab(t, bot.Options{Store: location})
		c.try("ana", 3).says("Try 1: 3 of 5")
		c.script("admin: homework close", "admin: homework extend student:<@ana> due:1d")
		for range 18 {
			c.try("ana", 1).says("Your best is 3 of 5")
		}
		last := c.send("ana", "homework open").labTests()
		c.send("ana", "homework enter "+passing(2, last)).says("after 20 of 20 tries")
		c.send("ana", "homework enter "+passing(5, last)).says("no tries left")
		if files := c.send("ana", "homework open").Files; len(files) > 0 {
			t.Errorf("there are more tests: %s", files[0].Name)
		}
		c.send("admin", "class student <@ana>").says("3 of 5")
	})
}

func TestATryThatWasSentInTimeCountsHoweverLongItQueues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newLab(t, bot.Options{})
		c.sweep(t)
		printed := passing(4, c.send("ana", "homework open").labTests())
		late := passing(5, c.send("ben", "homework open").labTests())
		due := time.Now().Add(time.Hour)
		time.AfterFunc(time.Hour+9*time.Minute, c.bot.HoldHeavySlots(t.Context()))
		time.Sleep(time.Until(due) - time.Second)
		c.send("ana", "homework enter "+printed).says("Try 1: 4 of 5")
		c.send("ben", "homework enter "+late).says("closed")
		c.send("ana", "marks").says("lab: 4 of 5")
	})
}

func TestALabsTestsAreNotStoredAndItsTriesAreErased(t *testing.T) {
	file := storetest.File(t)
	c := newLab(t, bot.Options{Store: file})
	tests := c.send("ana", "homework open").labTests()
	c.try("ana", 2).says("2 of 5")
	db, err := sql.Open("sqlite", file)
	must(t, err)
	defer db.Close()
	const stored = `SELECT state FROM papers UNION ALL SELECT state FROM assignments`
	huge := fmt.Sprint(slices.Max(tests[groupEnds[2]].coins))
	if all := strings.Join(texts(t, db, stored), " "); strings.Contains(all, huge) || !strings.Contains(all, "11000") {
		t.Errorf("the store holds %s", all)
	}
	c.send("admin", "class remove <@ana> confirm:yes").says("Removed")
	if all := strings.Join(texts(t, db, stored), " "); strings.Contains(all, "11000") {
		t.Errorf("the store still holds %s", all)
	}
}

// BenchmarkLabRush has 300 students send a try at once, under the rules that are slowest to solve.
func BenchmarkLabRush(b *testing.B) {
	const students = 300
	for b.Loop() {
		b.StopTimer()
		c := newLab(b, bot.Options{Store: storetest.File(b)})
		c.send("admin", "homework assign name:slow due:1h rules:doubling").says("Assigned")
		var printed [students]string
		for i := range students {
			printed[i] = passing(5, c.send(student(i), "homework open slow").labTests())
		}
		b.StartTimer()
		var sent sync.WaitGroup
		for i := range students {
			sent.Go(func() {
				if r := c.send(student(i), "homework enter name:slow printed:"+printed[i]); !r.has("Try 1:") {
					b.Error(r.text())
				}
			})
		}
		sent.Wait()
	}
}

func TestOutputsGoToTheLabThatWasOpenedLast(t *testing.T) {
	c := newLab(t, bot.Options{})
	c.send("admin", "homework assign name:other due:1h judge:cses").says("Assigned")
	c.send("ana", "homework open other")
	c.upload("ana", "homework enter", []byte(passing(4, c.send("ana", "homework open lab").labTests()))).says("4 of 5")
}

func TestRelinkingKeepsTheBetterLab(t *testing.T) {
	for _, groups := range [][2]int{{4, 1}, {1, 4}} {
		c := newLab(t, bot.Options{})
		codes := c.upload("admin", "class roster", []byte("Name,ID\nAna Silva,7\n")).file("codes.csv")
		c.send("old", "join "+lastCell(codes)).says("joined")
		c.try("old", groups[0])
		c.try("new", groups[1])
		c.send("admin", "class relink student:7 member:<@new> move:yes").says("now linked")
		c.send("admin", "class student 7").says("lab: 4 of 5")
	}
}
