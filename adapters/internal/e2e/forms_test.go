package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

type values = map[string]string

// homeworkForm makes the room's class, and opens the form for new homework from the help.
func (r *rig) homeworkForm() standin.Message {
	create := r.Press(r.teacher, r.Say(r.teacher, r.room, "help"), "New class")
	created := r.Submit(r.teacher, create, values{"Name": "CS101"})
	return r.Press(r.teacher, created, "New homework")
}

func field(tb testing.TB, form standin.Message, label string) standin.Field {
	tb.Helper()
	if form.Form == nil {
		tb.Fatalf("this is no form: %s", form.Text)
	}
	i := slices.IndexFunc(form.Form.Fields, func(f standin.Field) bool { return f.Label == label })
	if i < 0 {
		tb.Fatalf("there is no %q among %+v", label, form.Form.Fields)
	}
	return form.Form.Fields[i]
}

func TestTeacherSetsHomeworkWithoutNamingAnOption(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		assigned := r.Submit(r.teacher, r.homeworkForm(), values{
			"Name":      "week 1",
			"Due":       "tomorrow 5pm",
			"Topic":     "parity",
			"Level":     "hard",
			"Questions": "3",
		})
		expect(t, assigned, r.teacher, "Assigned week 1 to CS101: 3 questions")
		post := r.AwaitMessage(r.room, saying("Homework week 1"))
		expect(t, r.Press(r.ana, post, "Start"), r.ana, "question 1 of 3")
	})
}

func TestStudentJoinsAndAnswersWithPressesAndDigits(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		r.Submit(r.teacher, r.homeworkForm(), values{"Name": "hw1", "Due": "3d", "Topic": "dp"})
		listed := r.Say(r.teacher, r.room, "class roster", standin.File{
			Name: "class.csv",
			Data: []byte("Name,ID\nZoë Müller,123\n"),
		})
		code := regexp.MustCompile(`\w{4}-\w{4}-\w{4}`).Find(r.fileOf(t, listed, r.teacher).Data)

		zoe := r.Add(standin.User{Name: "zoe", Guest: true})
		post := r.AwaitMessage(r.room, saying("Homework hw1"))
		expect(t, r.Submit(zoe, r.Press(zoe, post, "Join"), values{"Code": string(code)}), zoe,
			"joined CS101 as Zoë Müller")

		first := r.Press(zoe, post, "Start")
		question := first
		for n := 1; n <= 5; n++ {
			expect(t, question, zoe, fmt.Sprintf("question %d of 5", n))
			saved := fmt.Sprintf("for question %d", n)
			if label(question, "Answer") == "" { // it offers choices
				question = r.Press(zoe, question, question.Buttons[0].Label)
			} else {
				form, digits := r.Press(zoe, question, "Answer"), strconv.Itoa(40+n)
				expect(t, form, zoe, fmt.Sprintf("Question %d of 5", n))
				question, saved = r.Submit(zoe, form, values{"Your answer": digits}), digits+", "+saved
			}
			expect(t, question, zoe, saved)
			if question.ID != first.ID {
				t.Fatalf("answer %d brought a new message: %s", n, question.Text)
			}
		}
		expect(t, question, zoe, "All answered")
	})
}

func TestBadValueKeepsWhatWasTyped(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		typed := values{"Name": "hw1", "Due": "someday", "Level": "easy", "Questions": "3"}
		form := r.Submit(r.teacher, r.homeworkForm(), typed)
		problem := form.Text
		if r.platform == chat.Slack {
			problem = field(t, form, "Due").Problem
		} else {
			form = r.Press(r.teacher, form, "Back to the form")
		}
		if !strings.Contains(problem, "can't read that as a date") {
			t.Errorf("the problem is %q", problem)
		}
		for label, want := range typed {
			if got := field(t, form, label).Value; got != want {
				t.Errorf("%s is now %q, want %q", label, got, want)
			}
		}
		expect(t, r.Submit(r.teacher, form, values{"Due": "3d"}), r.teacher, "Assigned hw1 to CS101: 3 questions")
	})
}

func TestAccessIsCheckedAgainOnSubmit(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		r.Say(r.teacher, r.room, "class create name:CS101")
		r.Say(r.teacher, r.room, "class add-assistant "+r.ben.Mention())
		form := r.Press(r.ben, r.Say(r.ben, r.room, "help"), "New homework")
		r.Say(r.teacher, r.room, "class remove-assistant "+r.ben.Mention())
		expect(t, r.Submit(r.ben, form, values{"Name": "hw1", "Due": "3d"}), r.ben, "Only the staff of CS101")
		if list := r.Say(r.teacher, r.room, "homework list"); strings.Contains(list.Text, "hw1") {
			t.Errorf("the homework was set: %s", list.Text)
		}
	})
}

func TestManyThingsAreChosenFromAMenu(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		for i := range 6 {
			r.Say(r.teacher, r.room, fmt.Sprintf("quiz save name:set%d rows:5 10 25 1%d", i, i))
		}
		sets := r.Say(r.teacher, r.room, "quiz sets")
		if !slices.ContainsFunc(sets.Buttons, func(b standin.Button) bool {
			return b.InMenu && b.Label == "See set4"
		}) {
			t.Fatalf("the buttons are %+v", sets.Buttons)
		}
		expect(t, r.Press(r.teacher, sets, "See set4"), r.teacher, "5 10 25 14")
	})
}

func TestHomeworkGoesOnAfterAFormWasLeftOpenTooLong(t *testing.T) {
	onRoutes(t, slackOnly[:1], func(t *testing.T, r *rig) {
		r.Say(r.teacher, r.room, "quiz save name:set rows:5 10 25 10 | total\n1 2 9 4 | total\n3 1 7 4 | total")
		r.Submit(r.teacher, r.homeworkForm(), values{"Name": "hw1", "Due": "3d", "Set": "set"})
		form := r.Press(r.ana, r.Press(r.ana, r.AwaitMessage(r.room, saying("Homework hw1")), "Start"), "Answer")
		r.Inject(standin.Fault{Call: standin.SlackResponse, Matching: "Saved", Times: 1, Body: "expired_url"})
		must(t, r.NewSubmit(r.ana, form, values{"Your answer": "30"}).Send())
		next := r.AwaitMessage(r.DM(r.ana), func(m standin.Message) bool {
			return strings.Contains(m.Text, "question 2 of 3")
		})
		expect(t, r.Submit(r.ana, r.Press(r.ana, next, "Answer"), values{"Your answer": "10"}), r.ana,
			"10, for question 2")
	})
}

func TestATypoLosesNoOtherOption(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		r.Say(r.teacher, r.room, "class create name:CS101")
		r.Say(r.teacher, r.room, "quiz save name:set rows:5 10 25 10") // with which the form has a sixth field

		form := r.Press(r.ana, r.Say(r.ana, r.room, "play coins:5 1O 25 10 private:yes"), "Fill in")
		expect(t, r.Submit(r.ana, form, values{"Coins": "5 10 25 10"}), r.ana, "Par is 30")

		refused := r.Say(r.teacher, r.room, "homework assign name:hw1 due:someday questions:12")
		form = r.Press(r.teacher, refused, "Fill in")
		expect(t, r.Submit(r.teacher, form, values{"Due": "3d"}), r.teacher, "12 questions")
	})
}

func TestTheFieldAtFaultIsShown(t *testing.T) {
	onRoutes(t, discordOnly, func(t *testing.T, r *rig) {
		r.Say(r.teacher, r.room, "class create name:CS101")
		const typed = "homework assign name:!hw due:3d topic:dp level:easy questions:12 opens:never"
		form := r.Press(r.teacher, r.Say(r.teacher, r.room, typed), "Fill in")
		form = r.Press(r.teacher, r.Submit(r.teacher, form, values{"Name": "hw1"}), "Back to the form")
		if got := field(t, form, "Opens").Value; got != "never" {
			t.Errorf("Opens is now %q", got)
		}
		expect(t, r.Submit(r.teacher, form, values{"Opens": ""}), r.teacher, "Assigned hw1", "12 questions")
	})
}
