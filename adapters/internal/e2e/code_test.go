package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

// askAboutCode starts a quiz of one question. In its text and choices, ' stands for a backtick.
func (r *rig) askAboutCode(cells ...string) standin.Message {
	row := `"` + strings.ReplaceAll(strings.Join(cells, `","`), "'", "`") + `"`
	set := standin.File{Name: "set.csv", Data: []byte("Question,A,B,C,Correct\n" + row + ",A\n")}
	r.Say(r.teacher, r.room, "quiz save name:code", set)
	r.Say(r.teacher, r.room, "quiz start set:code pace:host")
	return r.AwaitMessage(r.room, saying("Question 1 of 1"))
}

func TestCodeKeepsItsLanguageAndItsBackticks(t *testing.T) {
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		question := r.askAboutCode(
			"What is shown?\n'''js\nlet s = '${a}''b'\n'''\nFor:\n'''18 20\n15\n'''",
			"x",
			"y",
			"z",
		)
		expect(t, question, everybody, "shown?\nlet s = `${a}``b`\nFor:\n18 20\n15")
		if r.discord != nil && !slices.Equal(question.Languages, []string{"js", ""}) || len(question.Markup) > 0 {
			t.Errorf("the languages are %q, and the markup %q", question.Languages, question.Markup)
		}
	})
}

func TestChoicesThatAreCodeAreSetApart(t *testing.T) {
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		question := r.askAboutCode("Which is right?",
			"'''python\nif a > b:\n    return a\n'''", "for c in row:\n    total += c", "Neither,\nsince it depends")
		expect(t, question, everybody,
			"right?\n\nA: \nif a > b:\n    return a\n\nB: \nfor c in row:\n    total += c\n\nC: Neither,\nsince")
		if r.discord != nil && !slices.Equal(question.Languages, []string{"python", ""}) {
			t.Errorf("the blocks have the languages %q", question.Languages)
		}
	})
}
