package bot_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/jackc/pgx/v5"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// newClass sets up CS101 in #general, with homework that ana has opened. Its
// staff are lee and the assistant tia, and once included ex. The teacher max
// has a class of his own elsewhere, and dean is both a teacher and an admin.
func newClass(tb testing.TB) conversation {
	tb.Helper()
	c := newConversation(tb, bot.Options{
		Teachers: []string{"lee", "slack:W1:max", "slack:dean", "discord:ana", "slack:W2:ana"},
	})
	c.send("lee", "class create name:CS101").says("Created")
	c.in("other").send("max", "class create name:CS102").says("Created")
	for _, text := range []string{
		"class add-assistant <@tia>", "class add-assistant <@ex>", "class remove-assistant <@ex>",
	} {
		c.send("lee", text).says("assistant in CS101")
	}
	codes := c.upload("lee", "class roster", []byte("Name,ID\nAna Silva,7\n")).file("codes.csv")
	c.send("ana", "join "+lastCell(codes)).says("joined")
	c.send("lee", "homework assign name:hw1 due:3d").says("Assigned")
	c.send("ana", "homework open").says("question 1")
	return c
}

// TestWhoMayDoWhat tries every command that is not for everyone, as everyone,
// both typed and as a button would send it.
func TestWhoMayDoWhat(t *testing.T) {
	everyone := []chat.UserID{"ana", "stranger", "ex", "max", "admin", "dean", "host", "tia", "lee"}
	const staff, hosts = "lee tia", "lee tia host"
	const casual, graded = "host: quiz start pace:host", "lee: quiz start pace:host graded:yes"
	cases := []struct{ command, args, allowed, quiz string }{
		{"class create", "name:New", "lee max admin dean", ""},
		{"class roster", "", staff, ""},
		{"class status", "", staff, ""},
		{"class relink", "student:7", staff, ""},
		{"class add-assistant", "<@ana>", staff + " dean", ""},
		{"class remove-assistant", "<@ex>", staff, ""},
		{"class marks", "", staff, ""},
		{"class student", "7 name:hw1", staff, ""},
		{"class void", "question:1", staff, ""},
		{"class override", "student:7 mark:5", staff, ""},
		{"class regrade", "question:1 correct:all", staff, ""},
		{"class accommodate", "student:7 extra:1d", staff, ""},
		{"class admit", "", staff, ""},
		{"class move", "", staff, ""},
		{"class log", "", staff, ""},
		{"class remove", "7 confirm:yes", staff, ""},
		{"class archive", "", staff, ""},
		{"class delete", "confirm:yes", staff, ""},
		{"homework assign", "name:hw2 due:1d", staff, ""},
		{"homework extend", "student:7 due:1d", staff, ""},
		{"homework close", "", staff, ""},
		{"homework release", "", staff, ""},
		{"homework delete", "hw1 confirm:yes", staff, ""},
		{"homework results", "", staff, ""},
		{"homework post", "", staff, ""},
		{"quiz start", "graded:yes", staff, ""},
		{"quiz next", "", hosts + " admin dean", casual},
		{"quiz extend", "", hosts + " admin dean", casual},
		{"quiz revote", "", hosts + " admin dean", casual},
		{"quiz split", "", hosts + " admin dean", casual},
		{"quiz hosts", "staff", staff, ""},
		{"quiz skip", "", hosts + " admin dean", casual},
		{"quiz stop", "", hosts + " admin dean", casual},
		{"quiz results", "", hosts, casual},
		{"quiz stop", "", staff + " admin dean", graded},
		{"quiz results", "", staff, graded},
	}
	// What these do depends on the sender alone.
	covered := []string{
		"homework open",
		"homework answer",
		"homework enter",
		"homework hand-in",
		"homework list",
		"quiz save",
		"quiz add",
		"quiz export",
		"quiz sets",
		"quiz preview",
		"quiz delete",
		"data export",
		"data forget",
	}

	for _, tc := range cases {
		covered = append(covered, tc.command)
		t.Run(tc.command, func(t *testing.T) {
			t.Parallel()
			var c conversation
			for _, user := range everyone {
				allowed := slices.Contains(strings.Fields(tc.allowed), string(user))
				if c.bot == nil {
					c = newClass(t)
					if host, start, ok := strings.Cut(tc.quiz, ": "); ok {
						c.send(chat.UserID(host), start).says("is open")
					}
				}
				for _, origin := range []chat.Origin{chat.PublicPress, chat.PrivatePress, chat.Typed} {
					req := c.request(user, tc.command+" "+tc.args)
					req.Origin = origin
					r := c.handle(req)
					refused := strings.HasPrefix(r.text(), "Only ")
					if refused == allowed || refused && (r.Audience != chat.Private || r.InPlace || len(r.Files) > 0) {
						t.Errorf("%s, allowed: %t, got %+v", user, allowed, r.Reply)
					}
					if allowed {
						c = conversation{} // the command may have changed anything
						break
					}
				}
			}
		})
	}
	for _, command := range bot.Commands() {
		if strings.Contains(command.Name, " ") && !slices.Contains(covered, command.Name) {
			t.Errorf("%s is missing from the table", command.Name)
		}
	}
}

// TestAnArchivedClassIsNotChanged tries every command of staff, bar those that read or erase.
func TestAnArchivedClassIsNotChanged(t *testing.T) {
	c := newClass(t)
	c.send("lee", "homework close").says("is closed")
	c.send("lee", "class archive").says("Archived")
	log := c.send("lee", "class log").text()
	for _, text := range []string{
		"class roster", "class relink student:7", "class add-assistant <@ana>", "class void question:1",
		"class override student:7 mark:5", "class move", "class admit",
		"homework assign name:hw2 due:1d", "homework extend due:1d confirm:yes", "homework close",
		"homework delete hw1 confirm:yes", "homework post", "homework release",
		"quiz start graded:yes",
	} {
		c.send("lee", text).says("is archived, so it can't be changed")
	}
	c.send("ana", "homework answer question:1 value:A").says("closed")
	if after := c.send("lee", "class log").text(); after != log {
		t.Errorf("the log has changed:\n%s", after)
	}
	// If its staff have gone, there is still a way in.
	c.send("max", "class add-assistant <@max> class:CS101").says("You are in no class")
	c.send("dean", "class add-assistant <@dean> class:CS101").says("is now an assistant")
}

func TestAnArchivedClassOwesItsChannelNothing(t *testing.T) {
	for last, notices := range map[string]int{"class log": 1, "class archive": 0} {
		synctest.Test(t, func(t *testing.T) {
			c := newClass(t)
			time.Sleep(4 * 24 * time.Hour)
			c.send("lee", last)
			c.sweep(t)
			time.Sleep(time.Hour)
			if got := c.wall.count("Marks and solutions are out"); got != notices {
				t.Errorf("after %s, %d notices", last, got)
			}
		})
	}
}

func TestAClassIsOutOfReachFromElsewhere(t *testing.T) {
	c := newClass(t)
	export := c.send("lee", "marks").button("Export")
	c.in("other").send("max", "class marks class:CS101").says("You are in no class")
	c.in("other").send("max", export).says("You are in no class")
	c.in("dm").send("stranger", "homework open class:CS101").says("You are in no class")
	c.in("other").send("lee", "class marks").says("Only the staff of CS102")
	c.in("dm").send("lee", export).file("marks-plain.csv")
}

func TestServersSeeNothingOfEachOther(t *testing.T) {
	here := newClass(t)
	here.send("ana", "homework hand-in confirm:yes").says("Handed in")
	board := here.send("ana", "play coins:3 4 5 6")
	here.send("ben", "play coins:3 4")
	review := here.send("ben", "take right").button("Review")
	here.playPerfectly("ben", here.send("ben", "play")).says("on the table")
	here.send("lee", "quiz save name:mine rows:5 10 25 10").says("Saved")
	here.send("lee", "quiz start set:mine").says("is open")
	answer := here.wall.last().button("A")
	long := here.send("ana", "solve "+strings.Repeat("1000 ", 50)).button("Explain")
	export := here.send("lee", "marks").button("Export")
	code := here.send("lee", "class relink student:7 move:no").Body[1].Text

	for _, place := range []chat.Place{
		{Platform: chat.Slack, Workspace: "W2", Channel: "general"},
		{Platform: chat.Discord, Workspace: "W1", Channel: "general"},
	} {
		there := here
		there.place = place
		there.send("ana", board.button("Take left")).says("don't know that game")
		there.send("ana", "board").says("no game open")
		there.send("ben", review).says("don't know that game")
		there.send("ben", "stats").says("no finished games")
		there.send("ben", "top games").says("nobody")
		there.send("ana", answer).says("don't have that quiz")
		there.send("ana", "solve 5 10 25 10").says("PLAYER 1 WINS")
		there.send("ana", long).says("no longer have that row")
		there.send("lee", "quiz sets").says("no sets")
		there.send("lee", "quiz export mine").says("no set called")
		there.send("lee", export).says("You are in no class")
		there.send("ana", "join "+code).says("That code is wrong")
	}
	here.send("ana", "join "+code).says("You have joined")
}

func TestAGradedQuizStaysWithItsClassWhenItsHostLeaves(t *testing.T) {
	c := newClass(t)
	c.script("tia: quiz start graded:yes pace:host", "ana: answer A", "tia: quiz next")
	c.send("tia", "quiz results").file("quiz-results.csv")
	c.send("lee", "class remove-assistant <@tia>").says("no longer")
	c.send("tia", "quiz results").says("Only ")
	c.send("tia", "quiz stop").says("Only ")
}

func TestLastTermsSetsPassOnlyToThisTermsStaff(t *testing.T) {
	c := newClass(t)
	c.script("lee: quiz save name:old rows:5 10 25 10", "lee: homework close", "lee: class archive")
	c.script("lee: class create name:CS101", "lee: class add-assistant <@new>")
	c.send("new", "quiz preview old").says("5 10 25 10")
	for _, user := range []chat.UserID{"ana", "max"} {
		c.send(user, "quiz preview old").says("no set called")
	}
}

func TestAnAnswerAboutDoubtfulStudentsHoldsOnlyForThoseStudents(t *testing.T) {
	c := newClass(t)
	same := c.upload("lee", "class roster", []byte("Name,ID\nAna Silva,8\n")).says("Nothing has changed").button("Same")
	c.send("tia", c.upload("tia", "class roster", []byte("Name,ID\nAna Silva,9\n")).button("Same")).says("New id")
	c.send("lee", same).says("Nothing has changed", "Ana Silva (9) → Ana Silva (8)")
}

func TestAnAnswerThatACloseOvertookIsRefused(t *testing.T) {
	location := storetest.Postgres(t)
	c := newConversation(t, bot.Options{Store: location})
	c.script("admin: class create name:CS101", "admin: quiz save name:one rows:5 10 25 10")
	c.script("admin: homework assign name:hw set:one due:3d", "ana: homework open")

	// The answer finds the homework open, and then waits for its paper while the homework closes.
	holder, err := pgx.Connect(t.Context(), location)
	must(t, err)
	_, err = holder.Exec(t.Context(), `BEGIN; SELECT FROM papers FOR UPDATE`)
	must(t, err)
	late := c.request("ana", "homework answer question:1 value:30")
	late.Received = late.Received.Add(time.Hour)
	replies := make(chan reply)
	go func() { replies <- c.handle(late) }()
	await(func() bool { return blockedBy(t, holder) > 0 })
	c.send("admin", "homework close").says("is closed")
	must(t, holder.Close(t.Context()))
	(<-replies).says("Sorry, hw closed")
}

func TestJoinAttemptsAreLimited(t *testing.T) {
	c := newClass(t)
	code := c.send("lee", "class relink student:7 move:no").Body[1].Text
	for range 10 {
		c.send("guesser", "join AAAA-AAAA-AAAA").says("That code is wrong")
	}
	c.send("guesser", "join "+code).says("more than 10 attempts")
	c.send("ana", "join "+strings.ToLower(strings.ReplaceAll(code, "-", " "))).says("You have joined")
}

func TestASeedRepeatsAQuizForItsHostAlone(t *testing.T) {
	c := newConversation(t, bot.Options{})
	questions := func(host chat.UserID, options string) (rows string) {
		c.send(host, "quiz start pace:host topic:dp "+options)
		for range 5 {
			rows += textOf(c.wall.last().Message)
			c.send(host, "quiz next")
			c.send(host, "quiz next")
		}
		c.wall.last().says("The quiz is over")
		return rows
	}
	seeded, unseeded := questions("lee", "seed:1"), questions("lee", "")
	if questions("lee", "seed:1") != seeded {
		t.Error("the same host and seed got other questions")
	}
	if questions("ana", "seed:1") == seeded || questions("lee", "seed:2") == seeded ||
		questions("lee", "") == unseeded {
		t.Error("questions could be predicted")
	}
}

// Slack notifies whoever is mentioned by id, so games and tables carry names.
func TestOnlyAChallengeOrAReminderNeedsAMention(t *testing.T) {
	c := newConversation(t, bot.Options{})
	for _, line := range []string{
		"U1 play <@U2> coins:3 9 4", "U2 decline", "U1 play <@U2> coins:3 9 4", "U2 accept", "U1 hint", "U1 play",
		"U1 take left",
		"U2 take left", "U3 top",
	} {
		user, text, _ := strings.Cut(line, " ")
		req := c.request(chat.UserID(user), text)
		req.From.Name = "Name of " + user
		r := c.handle(req)
		for _, span := range r.Body {
			if r.Audience != chat.Public || span.Kind == chat.MentionSpan && span.Text != "Name of "+string(span.User) {
				t.Fatalf("want names in a public reply, not %+v", r.Reply)
			}
		}
	}
}

func TestAThreadBelongsToItsParentsClass(t *testing.T) {
	c := newClass(t)
	inThread := func(user chat.UserID, text string) reply {
		req := c.in("thread").request(user, text)
		req.Parent = "general"
		return c.handle(req)
	}
	c.in("thread").send("stranger", "homework open").says("This channel has no class")
	inThread("stranger", "homework list").says("Assignments of CS101")
	inThread("max", "class marks").says("Only the staff of CS101")
	inThread("max", "class create name:CS103").says("already has the class CS101")
	inThread("host", "quiz start").says("is open")
	inThread("tia", "quiz stop").says("The quiz is over")
}

func TestAButtonTooLongForItsCommandWorksForItsOwnerAlone(t *testing.T) {
	c := newClass(t)
	const account = "123456789012345678901234567890"
	c.send(account, "homework open")
	c.send("lee", "homework close")
	confirm := c.send("lee", "homework extend student:<@"+account+"> due:2d").button("Reopen")
	c.send("tia", confirm).says("has expired")
	c.send("lee", confirm).says(account, "has until")
}
