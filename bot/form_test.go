package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"

	"github.com/coinbot/coinbot/bot"
)

func (c conversation) submit(user chat.UserID, form *chat.Form, values map[string]string) reply {
	c.t.Helper()
	req := c.request(user, form.Command)
	req.Options, req.Submitted, req.Origin = values, true, chat.PrivatePress
	return c.handle(req)
}

func TestEveryCommandsFormKeepsToTheContract(t *testing.T) {
	c := newClass(t)
	c.send("lee", "quiz save name:week1 rows:5 10 25 10")
	c.send("lee", "homework open")
	c.send("lee", "quiz start pace:host")
	for _, cmd := range bot.Commands() {
		r := c.send("lee", "form "+cmd.Name)
		if r.Form == nil {
			r.says("nothing to fill in")
			continue
		}
		longer := func(text string, limit int) bool { return text == "" || utf8.RuneCountInString(text) > limit }
		r.says("You can type it instead")
		if longer(r.Form.Title, 24) || longer(r.Form.Command, 90) {
			t.Errorf("%s: %+v", cmd.Name, r.Form)
		}
		for i, f := range r.Form.Fields {
			if longer(f.Label, 45) || longer(f.Hint, 100) || len(f.Choices) > 25 || f.Required && i >= 5 {
				t.Errorf("%s: %+v", cmd.Name, f)
			}
		}
		for _, o := range cmd.Options {
			if o.Required &&
				!slices.ContainsFunc(r.Form.Fields, func(f chat.Field) bool { return f.Name == o.Name && f.Required }) {
				t.Errorf("the form of %s does not require %s", cmd.Name, o.Name)
			}
		}
	}
}

func TestASubmissionIsCheckedAgainAndKeepsWhatWasTyped(t *testing.T) {
	c := newClass(t)
	form := c.send("tia", c.send("tia", "help").button("New homework")).Form
	for field, values := range map[string]map[string]string{
		"due":       {"name": "week two", "due": "some day", "level": "hard"},
		"name":      {"name": "hw1", "due": "3d"},
		"questions": {"name": "hw2", "due": "3d", "questions": "lots"},
	} {
		r := c.submit("tia", form, values)
		if r.Problem == nil || r.Problem.Field != field || strings.Contains(r.Problem.Text, "Try:") || r.Form != nil {
			t.Fatalf("%v: %+v", values, r.Problem)
		}
		for _, f := range c.send("tia", r.button("Back to the form")).Form.Fields {
			if f.Value != values[f.Name] {
				t.Errorf("%s came back as %q", f.Name, f.Value)
			}
		}
		c.send("lee", r.button("Back to the form")).says("expired")
	}
	c.send("lee", "class remove-assistant <@tia>")
	c.submit("tia", form, map[string]string{"name": "hw2", "due": "3d"}).says("Only the staff")
}

func TestSuggestionsShowOnlyWhatThePersonMaySee(t *testing.T) {
	c := newClass(t)
	c.send("lee", "quiz save name:secret rows:5 10 25 10")
	for _, tc := range []struct {
		user                        chat.UserID
		channel                     chat.ChannelID
		command, focus, typed, want string
	}{
		{"lee", "general", "class student", "student", "silv", "Ana Silva (7)"},
		{"lee", "general", "class student", "student", "7", "Ana Silva (7)"},
		{"lee", "general", "class student", "student", "bob", ""},
		{"ana", "general", "class student", "student", "", ""},
		{"max", "general", "class student", "student", "", ""},
		{"ana", "random", "homework open", "name", "H", "hw1"},
		{"ben", "random", "homework open", "name", "", ""},
		{"ana", "random", "marks", "class", "", "CS101"},
		{"ben", "random", "marks", "class", "", ""},
		{"tia", "general", "quiz start", "set", "", "secret"},
		{"ana", "general", "quiz start", "set", "", ""},
		{"lee", "general", "quiz delete", "name", "secret", "secret"},
		{"lee", "general", "quiz delete", "name", "secret", "secret"}, // it was not run
	} {
		req := c.in(tc.channel).request(tc.user, tc.command)
		req.Focus, req.Options = tc.focus, map[string]string{tc.focus: tc.typed}
		var labels []string
		for _, s := range c.bot.Handle(t.Context(), req).Suggestions {
			labels = append(labels, s.Label)
		}
		if strings.Join(labels, ",") != tc.want {
			t.Errorf("%+v: got %q", tc, labels)
		}
	}
}

func TestMoreThanFiveAlternativesAreAMenu(t *testing.T) {
	c := newClass(t)
	for n := 2; n <= 6; n++ {
		c.send("lee", fmt.Sprintf("homework assign name:hw%d due:3d", n))
		for _, text := range []string{"homework list", "homework open", "class void question:1"} {
			buttons := slices.Concat(c.send("lee", text).Buttons...)
			if len(buttons) != n || (buttons[0].Menu != "") != (n > 5) {
				t.Errorf("%s with %d: %+v", text, n, buttons)
			}
		}
	}
}

func TestAValueTooLongForAFormIsKeptOrAskedFor(t *testing.T) {
	c := newConversation(t, bot.Options{})
	row := strings.Repeat("1 ", 2000)
	form := c.send("ana", c.send("ana", "solve private:ys coins:"+row).button("Fill in")).Form
	c.submit("ana", form, map[string]string{"private": "yes"}).says("2,000 coins")

	form = c.send("ana", c.send("ana", "play coins:2O "+row).button("Fill in")).Form
	i := slices.IndexFunc(form.Fields, func(f chat.Field) bool { return f.Name == "coins" })
	if i < 0 || !form.Fields[i].Required || !strings.Contains(form.Fields[i].Hint, "too long") {
		t.Errorf("the fields are %+v", form.Fields)
	}
}

func TestAMistypedChoiceMustBePickedAgain(t *testing.T) {
	c := newConversation(t, bot.Options{})
	form := c.send("ana", c.send("ana", "play size:many private:ys").button("Fill in")).Form
	for _, f := range form.Fields {
		if f.Required != (f.Name == "private") {
			t.Errorf("%+v", f)
		}
	}
}

func TestAButtonThatCannotBeReadOffersItsCommand(t *testing.T) {
	c := newConversation(t, bot.Options{})
	const outOfDate = "That button is out of date"
	for command, offered := range map[string]string{
		"check coins:[90 65 34] among:ff answer:212": "help check",
		string(grammar.FormPrefix) + "top week:3":    "help top",
		"top week:3":  "help top",
		"accept id:7": "help",
		"wager 10":    "help",
	} {
		press := c.request("ana", command)
		press.Origin = chat.PublicPress
		r := c.handle(press).says(outOfDate)
		if r.Audience != chat.Private || r.button("") != offered {
			t.Errorf("%q got %+v, and not a private offer of %q", command, r.Reply, offered)
		}
		if c.send("ana", command).has(outOfDate) {
			t.Errorf("%q is called a button when it is typed", command)
		}
	}
}

func TestACorrectionsButtonHoldsNoArgument(t *testing.T) {
	c := newClass(t)
	run := c.send("lee", "quiz ad name:week1 question:How many? correct:4711").button("Run quiz add")
	if strings.Contains(run, "4711") {
		t.Errorf("the key is in %q", run)
	}
	c.send("lee", run)
	c.send("lee", "quiz preview week1").says("4711")

	run = c.send("zoe", "slove "+strings.Repeat("7 ", 300)).button("Run solve")
	c.send("zoe", run).says("DRAW")
}
