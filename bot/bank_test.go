package bot_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// bank returns a file of questions that are worded "Item 1?" and so on.
func bank(size int, explanation string) []byte {
	file := []byte("Question,A,B,Correct,Explanation\n")
	for n := range size {
		file = fmt.Appendf(file, "Item %d?,this,that,B,%s\n", n+1, explanation)
	}
	return file
}

var item = regexp.MustCompile(`Item \d+\?`)

// paperOf returns the first questions of a student's homework, sorted.
func (c conversation) paperOf(student chat.UserID, name string, count int) (items []string) {
	c.t.Helper()
	for n := range count {
		shown := c.send(student, fmt.Sprintf("homework open name:%s question:%d", name, n+1))
		items = append(items, item.FindString(shown.says(fmt.Sprint("of ", count)).text()))
	}
	slices.Sort(items)
	return items
}

func TestAFullSetIsSavedPagedAndExportedWhole(t *testing.T) {
	c := newSchool(t)
	c.upload("lee", "quiz save bank", bank(1999, "")).says("1,999 questions")
	const add = "quiz add name:bank question:Item 2000? choices:this; that correct:B"
	c.send("lee", add).says("Q2000: Item 2000?")
	c.send("lee", add).says("has 2,000 questions, which is the limit")
	c.send("lee", "quiz sets").says("bank: 2,000 questions")
	exported := c.send("lee", "quiz export bank").file("bank.xlsx")
	whole := c.upload("lee", "quiz save copy", []byte(exported)).says("2,000 questions").file("copy.txt")
	if c.send("lee", "quiz delete bank").file("bank.txt") != whole {
		t.Error("the exported set differs")
	}

	page := c.send("lee", "quiz preview copy")
	shown := item.FindAllString(page.text(), -1)
	for len(shown) < 2000 {
		page = c.send("lee", page.button("Next page"))
		shown = append(shown, item.FindAllString(page.says("Item").text(), -1)...)
	}
	if !slices.Equal(shown, item.FindAllString(whole, -1)) || page.Buttons[0][0].Label == "Next page" {
		t.Errorf("the pages show %d questions, and end with %v", len(shown), page.Buttons)
	}
}

func TestLargeSetsAreZippedInTheirAuthorsData(t *testing.T) {
	if testing.Short() {
		t.Skip("megabytes of text")
	}
	synctest.Test(t, func(t *testing.T) { // where no request runs out of time
		c := newConversation(t, bot.Options{})
		for _, name := range []string{"a", "b", "c"} {
			c.upload("ana", "quiz save "+name, bank(1000, strings.Repeat("硬", 1000))).says("1,000 questions")
		}
		c.send("ana", "data export").says("my-data.zip").file("my-data.zip")
	})
}

func TestALargeSetHoldsBackOnlyTheKeysThatAreInUse(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		c := newConversation(t, bot.Options{Store: location})
		c.send("admin", "class create CS101")
		c.upload("admin", "quiz save bank", bank(60, ""))
		c.upload("ben", "quiz save mine", bank(60, ""))
		c.send("admin", "homework assign name:hw due:1d set:bank pick:57").says("1 question")
		c.send("ben", "quiz preview mine from:56").says("Item 56? → B", "Item 57? → held back", "Item 58? → B")
		c.send("ben", "quiz export mine").says("give away question 57")
		c.send("admin", "quiz export bank").file("bank.xlsx")
	})
}

func TestARandomPickIsTheSameForTheWholeClass(t *testing.T) {
	c := newSchool(t)
	c.upload("lee", "quiz save bank", bank(500, ""))
	var papers [][]string
	for _, name := range []string{"one", "two"} {
		c.send("lee", "homework assign due:1d set:bank pick:random questions:8 name:"+name).says("8 questions")
		ana, ben := c.paperOf("ana", name, 8), c.paperOf("ben", name, 8)
		if !slices.Equal(ana, ben) || len(slices.Compact(ben)) != 8 {
			t.Errorf("ana has %q, and ben %q", ana, ben)
		}
		papers = append(papers, ana)
	}
	if slices.Equal(papers[0], papers[1]) {
		t.Errorf("both drew %q", papers[0])
	}
}

func TestAMakeUpDrawsQuestionsThatTheClassHasNotSeen(t *testing.T) {
	c := newSchool(t)
	c.upload("lee", "quiz save bank", bank(53, ""))
	c.script("lee: homework assign name:hw due:1d set:bank pick:1-49", "lee: homework close hw confirm:yes",
		"lee: quiz start graded:yes pace:host set:bank pick:50", "ana: answer A", "lee: quiz stop")
	const extend = "homework extend due:1d name:quiz1 set:bank "
	for _, student := range []chat.UserID{"ana", "ben"} {
		asked := c.send("lee", extend+"questions:3 student:<@"+string(student)+">").says("Which should everyone get?")
		c.send("lee", asked.button("3 at random")).says("quiz1-makeup is").saysOnlyIf(false, "it repeats")
		if got := strings.Join(c.paperOf(student, "quiz1", 3), " "); got != "Item 51? Item 52? Item 53?" {
			t.Errorf("%s has %s", student, got)
		}
	}
	c.send("lee", extend+"pick:49-52 student:<@cy>").says("it repeats 1 question from quiz1")
}

func TestAListInACodePageWaitsForThePick(t *testing.T) {
	c := newConversation(t, bot.Options{})
	c.send("admin", "class create Algorithms")
	asked := c.upload("admin", "class roster", []byte("Name,ID\r\n\xa3ukasz Wa\xb3\xeasa,7001\r\n"))
	c.send("admin", "class codes").saysOnlyIf(false, "1 student")
	c.send("admin", asked.button("Łukasz Wałęsa,7001")).says("1 student", "Łukasz Wałęsa")

	asked = c.upload("admin", "quiz save pl", []byte("Question;A;B;Correct\nKto mo\xbfe?;ja;ty;A\n"))
	c.send("admin", "quiz sets").says("no sets")
	c.send("admin", asked.button("Kto może?;ja;ty;A")).says("Saved", "Kto może?")
}

// BenchmarkFullSet has 2,000 questions of 1 kB, which is three times the usual size.
func BenchmarkFullSet(b *testing.B) {
	c := newConversation(b, bot.Options{})
	file := bank(2000, strings.Repeat("So it is. ", 99))
	c.upload("ana", "quiz save bank", file).says("2,000 questions")
	b.Run("quiz save", func(b *testing.B) {
		for b.Loop() {
			c.upload("ana", "quiz save bank", file).says("2,000 questions")
		}
	})
	for _, text := range []string{"quiz sets", "quiz preview bank", "quiz preview bank from:999", "quiz export bank"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				c.send("ana", text).says("bank")
			}
		})
	}
}

func TestAConfirmationComesWithEveryQuestionAsItWasRead(t *testing.T) {
	c := newConversation(t, bot.Options{})
	asked := c.upload("ana", "quiz save week1", []byte("Frage,p,q,Lösung\nOne?,x,y,A\nTwo?,v,w,B\n"))
	if got, want := asked.file("as-read.txt"), "Q1: One? → A\nA: x · B: y\nQ2: Two? → B\nA: v · B: w\n"; got != want {
		t.Errorf("the file has %q, not %q", got, want)
	}
	c.send("ana", "quiz sets").says("no sets")
}
