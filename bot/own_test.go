package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// The harness checks every reply against the platforms' limits.
func TestTheLongestOwnQuestionsFitTheirMessages(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	c := newClass(t)
	long, name := strings.Repeat("é", 500), strings.Repeat("é", 40)
	var choices string
	for _, letter := range "vwxyz" {
		choices += strings.Repeat(string(letter), 100) + ","
	}
	lines := []string{
		fmt.Sprintf("%s,%sA B C D,%[1]s,,", long, choices),
		fmt.Sprintf("%s,%sA B C D E,%[1]s,,", long, choices),
		fmt.Sprintf("%s,,,,,,-999999999999.999999,%[1]s,,", long),
	}
	longest, widest := strings.Repeat("é", 1500), strings.Repeat("w", 300)
	lines = append(lines,
		fmt.Sprintf("%s,%.80s,x%.80[2]s,,,,A,%s,,", longest, widest, long+long),
		fmt.Sprintf("%s,,,,,,-999999999999.999999,%s,,", longest, long+long),
		fmt.Sprintf("%.140s,%s,a%.299[2]s,b%.299[2]s,c%.299[2]s,d%.299[2]s,A B C,%s,,", long, widest, long+long),
		fmt.Sprintf("\"%s\",`x`,y,,,,A,%s,,", strings.Repeat("`a*` _b_\n```\nc\n```\n", 55), long))
	for _, kind := range []string{"total", "move", "winner", "greedy", "parity", "cell 1-20"} {
		lines = append(lines, fmt.Sprintf("%s,,,,,,,%s,%s,%s",
			long[:400], long, strings.Trim(strings.ReplaceAll(randomRow(20, 1e15), ",", ""), "[]"), kind))
	}
	set := "Question,A,B,C,D,E,Correct,Explanation,Row,Kind"
	for i := range 50 {
		ownLetter := string(rune('а' + i)) // so that no two questions have the same text
		firstLetter := strings.NewReplacer("\né", "\n"+ownLetter, "\n\"`a", "\n\"`"+ownLetter)
		set += firstLetter.Replace("\n" + lines[i%len(lines)])
	}
	c.upload("lee", "quiz save name:"+name, []byte(set)).says("50 questions")
	c.send("lee", "quiz add name:one question:"+long+" choices:"+strings.ReplaceAll(choices, ",", ";")+
		" correct:A,B,C,D explanation:"+long).says("Started")

	c.send("lee", "quiz start pace:host set:"+name).says("is open")
	for range lines {
		for _, typed := range []string{"A", "E", "-999999999999"} { // the last that fits the question stands
			c.send("ana", "answer "+typed)
		}
		c.send("lee", "quiz revote")
		c.send("lee", "quiz next")
		c.send("ana", c.wall.last().says("at first, and then").button("Why?")).says("You answered").explains(c, long)
		c.send("lee", "quiz next")
	}
	c.send("lee", "quiz stop")
	c.send("ana", "quiz mine").says("You got")
	c.send("lee", "quiz results").says("14 questions")

	c.send("lee", "homework assign due:1d name:"+name+" set:"+name).says("Assigned")
	for question := range 50 {
		for _, typed := range []string{"A", "E", "-999999999999"} {
			c.send("ana", fmt.Sprintf("homework open name:%s question:%d", name, question+1)).says("of 50")
			c.send("ana", "answer "+typed)
		}
	}
	c.send("lee", "homework close "+name)
	for question := range 50 {
		c.send("ana", fmt.Sprintf("homework open name:%s question:%d", name, question+1)).
			says("You answered").
			explains(c, long)
	}
}

func TestAnExportedSetIsSavedAgainAsItWas(t *testing.T) {
	c := newConversation(t, bot.Options{})
	c.send("lee", "quiz add name:a question:=SUM(1,2) is? choices:'+'; -3; 1/2 correct:B,C explanation:@ is \"at\"")
	c.send("lee", "quiz add name:a question:5 10 25 10 | cell 2,4")
	before := c.send("lee", "quiz preview a").says("A: '+' · B: -3 · C: 1/2", "Q2: ").text()
	c.upload("lee", "quiz save name:a", []byte(c.send("lee", "quiz export a").file("a.xlsx"))).
		says("in place of the old one")
	if after := c.send("lee", "quiz preview a").text(); after != before {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
}

func TestQuestionsAddedTogetherAreAllKept(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		c := newConversation(t, bot.Options{Store: location})
		var adding sync.WaitGroup
		for i := range 10 {
			adding.Go(func() { c.send("lee", fmt.Sprintf("quiz add name:a question:What is %d? correct:%[1]d", i)) })
		}
		adding.Wait()
		c.send("lee", "quiz sets").says("a: 10 questions")
	})
}

func TestASetKeepsKeysThatAreHeldBack(t *testing.T) {
	c := newClass(t)
	for _, author := range []chat.UserID{"ana", "lee"} {
		c.send(author, "quiz add name:a question:Cells for 6 coins? correct:21 explanation:Half of 42")
	}
	c.send("lee", "homework assign name:own due:1d set:a").says("Assigned")
	c.send("lee", "quiz preview a").says("Half of 42")
	if preview := c.send("ana", "quiz preview a").says("held back").text(); strings.Contains(preview, "Half of 42") {
		t.Errorf("the explanation is shown:\n%s", preview)
	}
	c.send("ana", "quiz export a").says("would give away question 1")
}

// explains checks that ana can read the explanation, in the reply or behind its button.
func (r reply) explains(c conversation, explanation string) {
	r.t.Helper()
	if slices.ContainsFunc(slices.Concat(r.Buttons...), func(b chat.Button) bool { return b.Label == "Explanation" }) {
		r = c.send("ana", r.button("Explanation"))
	}
	if _, after, _ := strings.Cut(r.text(), "You answered"); !strings.Contains(after, explanation) {
		r.t.Fatalf("no explanation in:\n%s", r.text())
	}
}
