package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

func TestLongRevealInChineseIsShownWhole(t *testing.T) {
	onRoutes(t, slackOnly[:1], func(t *testing.T, r *rig) {
		explanation := strings.Repeat("解", 500)
		set := "Question,A,B,C,D,E,Correct,Explanation\n" + strings.Repeat("问", 500)
		for _, choice := range "甲乙丙丁戊" {
			set += "," + strings.Repeat(string(choice), 100)
		}
		file := standin.File{Name: "set.csv", Data: fmt.Appendf(nil, "%s,B,%s\n", set, explanation)}
		r.Say(r.teacher, r.room, "quiz save name:long", file)
		r.Say(r.teacher, r.room, "quiz start set:long pace:host")
		question := r.AwaitMessage(r.room, saying("Question 1 of 1"))
		r.Press(r.ana, question, question.Buttons[1].Label)
		r.Say(r.teacher, r.room, "quiz next")
		reveal := r.AwaitMessage(r.room, saying("1 answered"))
		expect(t, reveal, everybody, explanation)
		if reveal.ID != question.ID || len(reveal.Text) <= 4000 {
			t.Errorf("the question %s was followed by %s, of %d bytes", question.ID, reveal.ID, len(reveal.Text))
		}
	})
}

func TestQuizGoesOnWhenSlackRefusesAnEdit(t *testing.T) {
	onRoutes(t, slackOnly[:1], func(t *testing.T, r *rig) {
		question := r.openQuestion()
		r.Press(r.ana, question, question.Buttons[0].Label)
		r.Inject(standin.Fault{Call: "chat.update", Body: `{"ok":false,"error":"msg_too_long"}`})
		if answered := r.closeQuestion(t); answered != 1 {
			t.Errorf("the reveal counts %d answers", answered)
		}
	})
}

func TestGameFromAFormLeftOpenTooLongCanBePlayed(t *testing.T) {
	onRoutes(t, slackOnly, func(t *testing.T, r *rig) {
		for _, room := range []standin.Channel{r.room, r.Channel(standin.Closed)} {
			form := r.Say(r.ana, room, "form play")
			r.slack.ExpireResponseURLs()
			must(t, r.NewSubmit(r.ana, form, values{"Coins": headlineRow}).Send())
			if room.Kind == standin.Closed {
				room = r.DM(r.ana)
			}
			board := r.AwaitMessage(room, func(m standin.Message) bool { return label(m, "Take left") != "" })
			for first := board.ID; label(board, "Take left") != ""; {
				board = r.Press(r.ana, board, label(board, "Take left"))
				if board.ID != first {
					t.Fatalf("a move brought a new message instead of an edit: %s", board.Text)
				}
			}
			if !strings.Contains(board.Text, "short of par") {
				t.Errorf("the game ended with %s", board.Text)
			}
		}
	})
}

func TestTopShowsARenamedMembersNewName(t *testing.T) {
	onRoutes(t, slackOnly[:1], func(t *testing.T, r *rig) {
		for board := r.Say(r.ana, r.room, "daily"); label(board, "Take left") != ""; {
			board = r.Press(r.ana, board, label(board, "Take left"))
		}
		expect(t, r.Say(r.ben, r.room, "top"), everybody, "1. ana: ")
		r.ana.Name = "anna"
		expect(t, r.Say(r.ana, r.room, "top"), everybody, "1. anna: ", "Asked by anna")
		expect(t, r.Say(r.ben, r.room, "top period:all"), everybody, "1. anna: ")
	})
}
