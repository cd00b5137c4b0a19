package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
)

// newHeld returns CS101 with homework that ana has open.
func newHeld(t *testing.T) conversation {
	t.Helper()
	c := newSchool(t)
	c.send("lee", "homework assign name:hw due:3d set:keyed").says("Assigned")
	c.send("ana", "solve "+otherRow).says("solver is off", "hw for CS101, due ")
	return c
}

// pressAll has ana press the buttons under a reply, and under what those lead to, and fails if the solver refuses any.
func (c conversation) pressAll(r reply, depth int) (pressed int) {
	c.t.Helper()
	for _, b := range slices.Concat(r.Buttons...) {
		verb, _, _ := strings.Cut(b.Command, " ")
		if depth == 0 ||
			!slices.Contains(strings.Fields("solve explain table byhand check play hint review retry"), verb) {
			continue
		}
		next := c.send("ana", b.Command).saysOnlyIf(false, "solver is off")
		pressed += 1 + c.pressAll(next, depth-1)
		if verb == "play" || verb == "retry" {
			c.send("ana", "resign")
		}
	}
	return pressed
}

func (c conversation) expectButtonsOpen(r reply) {
	c.t.Helper()
	if c.pressAll(r.saysOnlyIf(false, "solver is off"), 2) == 0 {
		c.t.Fatalf("no button about a row under:\n%s", r.text())
	}
}

// playOut finishes ana's game.
func (c conversation) playOut() (last reply) {
	for last = c.send("ana", "take left"); !last.has("was a best choice"); {
		last = c.send("ana", "take left").saysOnlyIf(false, "no game")
	}
	return last
}

func TestWhatStaysOpenToAStudentWithHomework(t *testing.T) {
	for name, use := range map[string]func(*testing.T, conversation){
		"the examples in help": func(_ *testing.T, c conversation) {
			for _, topic := range []string{"rules", "dp", "hand"} {
				c.expectButtonsOpen(c.send("ana", "help "+topic))
			}
			for _, verb := range []string{"solve", "explain", "table", "check", "play", "quiz save"} {
				for _, span := range c.send("ana", "help "+verb).Body[1:] {
					if span.Kind == chat.CommandSpan {
						c.send("ana", span.Text).saysOnlyIf(false, "solver is off")
					}
				}
			}
		},
		"practice": func(_ *testing.T, c conversation) {
			var r reply
			for !r.has("Streak: 0") {
				c.send("ana", "practice topic:dp")
				r = c.send("ana", "answer A").says("Streak")
			}
			c.expectButtonsOpen(r)
		},
		"a dealt game": func(_ *testing.T, c conversation) {
			c.send("ana", "play size:6")
			c.send("ana", "take right")
			c.send("ana", "hint").says("Hint:")
			c.expectButtonsOpen(c.playOut())
		},
		"the daily puzzle": func(_ *testing.T, c conversation) {
			c.send("ana", "daily")
			c.expectButtonsOpen(c.playOut())
		},
		"ended work": func(_ *testing.T, c conversation) {
			c.script("lee: homework assign name:old due:1d topic:dp", "ana: homework open old", "lee: homework close old")
			c.expectButtonsOpen(c.send("ana", "homework open old"))
			c.script("lee: quiz save name:one rows:"+otherRow+" | move", "lee: homework assign name:older due:1d set:one",
				"lee: homework close older", "ana: homework open older")
			c.send("ana", "solve "+otherRow).says("Best play")
		},
		"what staff show, even from elsewhere": func(_ *testing.T, c conversation) {
			for i, verb := range []string{"solve", "explain", "table step:1 coins:"} {
				shown := c.send("tia", fmt.Sprintf("%s %s %d", verb, otherRow, i))
				c.expectButtonsOpen(shown)
				c.inServer("W2").expectButtonsOpen(shown)
			}
		},
		"a quiz by staff": func(_ *testing.T, c conversation) {
			c.script("lee: quiz save name:class rows:"+otherRow, "lee: quiz start set:class pace:host", "lee: quiz next")
			c.send("ana", "solve "+otherRow).says("Best play")
			c.expectButtonsOpen(c.send("ana", c.wall.last().button("Why?")))
		},
	} {
		t.Run(name, func(t *testing.T) { use(t, newHeld(t)) })
	}
}

func TestOnlyStaffOpenARowAndOnlyByShowingItInTheirClass(t *testing.T) {
	c := newHeld(t)
	c.script("lee: solve private:yes "+otherRow, "lee: quiz save name:next rows:"+otherRow,
		"max: solve "+otherRow, "stranger: solve "+otherRow)
	c.in("dm").send("lee", "solve "+otherRow).says("Best play")
	c.send("ana", "solve "+otherRow).says("solver is off")

	// Nor does showing a row open it while the student's own work asks about it.
	c.send("lee", "solve "+askedRow).says("Best play")
	c.inServer("W2").send("ana", "solve "+askedRow).says("That row is in homework")
}

func TestWhatAStudentMadeEarlierGivesNothingAway(t *testing.T) {
	c := newSchool(t)
	own := c.in("dm")
	own.script("ana: quiz save name:mine rows:"+otherRow, "ana: quiz start set:mine pace:host", "ana: answer A",
		"ana: quiz next")
	why := c.wall.last().button("Why?")
	own.script("ana: quiz stop", "ana: play coins:"+otherRow)
	last := own.playOut()
	fromHere := own.send("ana", "review").button("Retry from here")
	c.send("lee", "homework assign name:hw due:3d set:keyed").says("Assigned")
	for _, text := range []string{"quiz preview mine", "quiz mine", why} {
		own.send("ana", text).says("held back while you have marked work open")
	}
	for _, text := range []string{
		"quiz export mine", "quiz results", "quiz start set:mine", "review", fromHere, last.button("Try again"),
	} {
		own.send("ana", text).says("solver is off")
	}
}

func TestWorkIsHandedInFromAnotherServer(t *testing.T) {
	c := newHeld(t)
	away := c.inServer("W2")
	asked := away.send("ana", away.send("ana", "solve "+otherRow).button("Hand in hw")).says("Hand in hw?")
	away.send("ana", "homework hand-in").says("Hand in hw?")
	away.send("stranger", asked.button("Hand it in")).says("nothing to hand in")
	away.send("ana", asked.button("Hand it in")).says("Handed in hw", "solver back")
	away.send("ana", "solve "+otherRow).says("Best play")
	c.send("ana", "homework answer question:1 value:52").says("your answers are final")
}

func TestAnIDThatMayBeSomebodyElsesIsHeldButToldNothing(t *testing.T) {
	c := newHeld(t)
	handIn := c.send("ana", "solve "+otherRow).button("Hand in")
	away := c.inServer("W2")
	away.hosted = true
	away.send("ana", "solve "+otherRow).says("work in another workspace").saysOnlyIf(false, "CS101")
	away.send("ana", handIn+" confirm:yes").says("nothing to hand in")
	c.send("ana", "solve "+otherRow).says("solver is off")
}

func TestAnAnswerMadeBeforeHandingInCountsHoweverLongItQueues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newHeld(t)
		c.send("ana", "homework open")
		queued := c.request("ana", "homework answer question:1 value:52")
		time.Sleep(time.Second)
		c.send("ana", "homework hand-in confirm:yes").says("Handed in")
		c.handle(queued).says("Saved")
		c.send("lee", "class student <@ana>").says("hw: 1 of 1; handed in")
	})
}

func TestNoOtherServerHoldsBackSomeoneWhoHasNoWorkThere(t *testing.T) {
	c := newSchool(t)
	trap := c.inServer("W9")
	trap.send("admin", "class create name:Trap").says("Created")
	code := lastCell(trap.upload("admin", "class roster", []byte("Name,ID\nAna Silva,7\n")).file("codes.csv"))
	trap.script("decoy: join "+code, "admin: quiz save name:set rows:"+askedRow+"; 1 9 2 8",
		"admin: homework assign name:hw due:30d set:set", "decoy: homework open",
		"admin: quiz start set:set graded:yes pace:host", "decoy: answer A")
	for _, text := range []string{
		"homework extend student:<@ana> due:60d name:hw", "class accommodate student:<@ana> extra:2d",
		"class override student:<@ana> mark:1 name:hw", "class relink student:7 member:<@ana> move:yes",
		"play opponent:<@ana>", "quiz next", "quiz next", "quiz stop",
		"homework extend student:<@ana> due:1d name:quiz1 set:set",
	} {
		trap.send("admin", text)
		c.send("ana", "solve private:yes "+otherRow).says("Best play")
	}
	trap.send("ana", "homework open hw").says("question 1")
	c.send("ana", "solve "+otherRow).says("solver is off")

	// Another platform's ids mean nothing here.
	c.place.Platform = chat.Discord
	c.send("ana", "solve "+otherRow).says("Best play")
}

func TestTheHoldOnAPlayersRowFollowsThem(t *testing.T) {
	for start, refusal := range map[string]string{"play": "ranked game", "daily": "today's puzzle"} {
		c := newConversation(t, bot.Options{})
		row, away := c.send("ana", start).block(), c.inServer("W2")
		away.send("ana", "solve private:yes "+row).says(refusal)
		away.send("ben", "solve "+row).says("Best play")
		c.playOut()
		away.send("ana", "solve "+row).says("Best play")
	}
}

func TestASpectatorsSolutionIsPrivate(t *testing.T) {
	c := newSchool(t)
	c.send("cy", "play opponent:<@dee>")
	row := c.send("dee", "accept").block()
	_, rest, _ := strings.Cut(row, " ")
	expect := func(want chat.Audience, r reply) {
		t.Helper()
		if r.says("Coins:").Audience != want {
			t.Errorf("the audience is %v for:\n%s", r.Audience, r.text())
		}
	}
	for _, command := range []string{"solve %s", "explain %s", "table %s step:1", "check %s judges:yes private:no"} {
		expect(chat.Private, c.send("eve", fmt.Sprintf(command, row)))
		expect(chat.Private, c.send("lee", fmt.Sprintf(command, rest)))
	}
	expect(chat.Private, c.upload("eve", "upload", []byte(row)))
	if c.send("eve", "play first:them coins:"+row).says("the bot took").Audience != chat.Private {
		t.Error("the channel saw the perfect bot's move")
	}
	c.send("cy", "resign")
	expect(chat.Public, c.send("eve", "solve "+row))

	// A student who plays the lecturer's own row does not take the lecture out of the channel.
	c.send("cy", "play coins:"+otherRow)
	expect(chat.Public, c.send("lee", "table step:2 coins:"+otherRow))
}

// newExtended returns CS101 a day after homework from a set was due. Dan is on its list with a day left, and
// has the code that is returned.
func newExtended(t *testing.T, before func(c conversation, code string)) (c conversation, code string) {
	t.Helper()
	c = newSchool(t)
	code = lastCell(c.upload("lee", "class roster", []byte("Name,ID\nAna Silva,7\nDan Roy,8\n")).file("codes.csv"))
	c.script("lee: class accommodate student:8 extra:2d", "lee: homework assign name:hw set:keyed due:1d")
	before(c, code)
	time.Sleep(48 * time.Hour)
	c.send("lee", "homework release confirm:yes").says("are out")
	return c, code
}

func TestReadingReleasedKeysBeforeJoiningMakesTheWorkWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, code := newExtended(t, func(conversation, string) {})
		c.send("dan", "homework open").says("52")
		c.send("dan", "join "+code).says("once the staff admit it")
		c.script("dan: homework open", "dan: answer 52")
		c.send("lee", "class student 8").says("no mark until staff admit")
	})
}

func TestANewCodeDoesNotSuspendAStudentsOwnDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, _ := newExtended(t, func(c conversation, code string) {
			c.script("dan: join "+code, "dan: homework open", "dan: answer 52")
		})
		code := c.send("lee", "class relink student:8 move:yes").Body[1].Text
		c.send("dan", "marks").says("1 of 1 answered")
		c.send("dan", "solve "+paddedRow).says("solver is off")
		c.send("dan", "join "+code).says("Any work that you did before counts")
		c.send("lee", "homework list").says("1 extension,")
	})
}

func TestAnExportDoesNotOpenHomework(t *testing.T) {
	c := newHeld(t)
	c.script("ana: homework open", "lee: class relink student:7 member:<@ana2> move:yes")
	if data := c.send("ana2", "data export").file("my-data.json"); strings.Contains(data, askedRow) {
		t.Errorf("the export has the row:\n%s", data)
	}
}
