package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

const solveThis = "Solve this"

func expectText(t *testing.T, m standin.Message, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(m.Text+m.Caption, part) {
			t.Errorf("%q is missing from:\n%s\n%s", part, m.Text, m.Caption)
		}
	}
}

func TestSolveThis(t *testing.T) {
	onRoutes(t, routes, func(t *testing.T, r *rig) {
		// Without its line break, the count would be a coin.
		private := r.UseMenu(r.ana, standin.Message{Channel: r.room, Text: "4\n4 5 1 3"}, solveThis)
		expectText(t, private, "PLAYER 1 WINS, 8 to 5")
		shared := r.Press(r.ana, private, "Share with the channel")
		expectText(t, shared, "8 to 5")
		if private.OnlyFor != r.ana.ID || shared.OnlyFor != "" {
			t.Errorf("the reply is only for %q, and the shared one for %q", private.OnlyFor, shared.OnlyFor)
		}

		file := []standin.File{{Name: "row.txt", Data: []byte(headlineRow)}}
		for want, target := range map[string]standin.Message{
			"64 to 43":   {Text: "Homework 2", Files: file},
			"5 to 1":     {Text: "<#123> 1 5 :100:"},
			"no coins":   {},
			"private:no": {Text: "1 5 private:no"},
		} {
			target.Channel = r.Channel(standin.Joined)
			reply := r.UseMenu(r.ben, target, solveThis)
			expectText(t, reply, want)
			if reply.OnlyFor != r.ben.ID {
				t.Errorf("the reply to %q is public", target.Text)
			}
		}
	})
}

func TestSolveThisKeepsTheEmbargo(t *testing.T) {
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		board := r.Say(r.ana, r.room, "daily")
		row := coinsPattern.FindString(board.Text)
		typed := r.Say(r.ana, r.room, "solve "+row)
		picked := r.UseMenu(r.ana, standin.Message{Channel: r.room, Text: row}, solveThis)
		if picked.Text != typed.Text || !strings.Contains(picked.Text, "puzzle") {
			t.Errorf("for %q, solve says %q, and the menu %q", row, typed.Text, picked.Text)
		}
	})
}

func TestHomeworkFollowsAStudentToADirectMessage(t *testing.T) {
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		r.Say(r.teacher, r.room, "class create name:CS101")
		r.Say(r.teacher, r.room, "homework assign name:hw1 due:1d topic:parity")
		padded := "0 0 " + coinsPattern.FindString(r.Say(r.ana, r.room, "homework open").Text)
		var refusal standin.Message
		for _, in := range []standin.Channel{r.room, r.DM(r.ana)} {
			expectText(t, r.UseMenu(r.ana, standin.Message{Channel: in, Text: padded}, solveThis), "solver is off")
			refusal = r.Say(r.ana, in, "solve "+padded)
			expectText(t, refusal, "solver is off", "hw1 for CS101")
		}
		asked := r.Press(r.ana, refusal, "Hand in hw1")
		expectText(t, r.Press(r.ana, asked, "Hand it in"), "You have the solver back")
		expectText(t, r.Say(r.ana, refusal.Channel, "solve "+padded), "Best first move")
	})
}

var coinsPattern = regexp.MustCompile(`(?m)^-?\d+(?:\s+-?\d+){3,}`)

func TestSolveThisAnswersInASlackThread(t *testing.T) {
	onRoutes(t, slackOnly, func(t *testing.T, r *rig) {
		const thread = "1700000000.000100"
		joined := r.Channel(standin.Joined)
		private := r.UseMenu(r.ana, standin.Message{Channel: joined, Text: headlineRow, Thread: thread}, solveThis)
		must(t, r.NewPress(r.ana, private, "Share with the channel").Send())
		shared := r.AwaitMessage(joined, func(m standin.Message) bool { return m.OnlyFor == "" })
		if private.Thread != thread || shared.Thread != thread {
			t.Errorf("the replies are in the threads %q and %q", private.Thread, shared.Thread)
		}
		// Where the bot is not a member, only the response URL can reach the person.
		expectText(t, r.UseMenu(r.ben, standin.Message{Channel: r.room, Text: headlineRow, Thread: thread}, solveThis),
			"64 to 43")
	})
}

func TestAnAdminIsOfferedTheirOwnZone(t *testing.T) {
	onRoutes(t, slackOnly[:1], func(t *testing.T, r *rig) {
		admin := r.Add(standin.User{Name: "lee", Admin: true, Zone: "Asia/Kolkata"})
		for _, command := range []string{"class create name:CS101", "daily at:09:00"} {
			expectText(t, r.Press(admin, r.Say(admin, r.room, command), "Use Asia/Kolkata"), "Asia/Kolkata")
		}
		for _, command := range []string{"class create name:CS102 timezone:UTC", "daily at:10:00"} {
			for _, b := range r.Say(admin, r.Channel(standin.Public), command).Buttons {
				if strings.HasPrefix(b.Label, "Use ") {
					t.Errorf("%s offers %s", command, b.Label)
				}
			}
		}
	})
}

func byUserInstall(r *rig) {
	r.discord.Application["integration_types_config"] = map[string]any{"0": struct{}{}, "1": struct{}{}}
	r.discord.UserInstalled, r.discord.CommandsOnly, r.userInstall = true, true, true
}

func TestNobodyMakesAChallengeThatOnlyTheyCanSee(t *testing.T) {
	t.Parallel()
	r := newRig(t, routes[0], bot.Options{}, byUserInstall)
	barred, news := r.Add(standin.User{Name: "cy", NoExternalApps: true}), r.Channel(standin.Public)
	r.discord.MakeReadOnly(news)
	challenge := "play opponent:" + r.ben.Mention()
	expect(t, r.Say(barred, r.room, challenge), barred, "Use External Apps", "only play the bot")
	expect(t, r.Say(r.ana, news, challenge), r.ana, "can't send messages", "only play the bot")
	expect(t, r.Say(barred, r.room, "solve "+headlineRow), barred, "Use External Apps", "64 to 43")
	board := r.Say(barred, r.room, "play")
	if moved := r.Press(barred, board, label(board, "Take left")); moved.ID != board.ID {
		t.Errorf("a move brought a new message: %s", moved.Text)
	}

	// The permission is not needed where the server has added the bot.
	r = newRig(t, routes[0], bot.Options{})
	barred = r.Add(standin.User{Name: "cy", NoExternalApps: true})
	expect(t, r.Say(barred, r.room, "play opponent:"+r.ben.Mention()), everybody)
}

func TestTheBotComesWithAnAccount(t *testing.T) {
	t.Parallel()
	r := newRig(t, routes[0], bot.Options{}, byUserInstall)
	group := r.discord.GroupDM()
	for _, in := range []standin.Channel{r.room, group} {
		expectText(t, r.Say(r.ana, in, "solve "+headlineRow), "64 to 43")
		expectText(
			t,
			r.UseMenu(r.ana, standin.Message{Channel: in, Text: "<@123> " + headlineRow}, solveThis),
			"64 to 43",
		)
		if question := r.Say(r.ana, in, "practice"); len(question.Buttons) == 0 {
			t.Errorf("practice says %q", question.Text)
		}
		challenge := r.Say(r.ana, in, "play opponent:"+r.ben.Mention()+" coins:5 10 25 10")
		if board := r.Press(r.ben, challenge, "Accept"); !strings.HasPrefix(board.Text, "Turn: ") {
			t.Errorf("accepting gave %q", board.Text)
		}
		for _, command := range []string{"quiz start", "class create name:CS101", "daily at:09:00"} {
			links := r.Say(r.teacher, in, command).Links
			if len(links) != 1 || !strings.Contains(links[0], "authorize?client_id="+r.discord.AppID+"&scope=bot") {
				t.Errorf("%s gave the links %q", command, links)
			}
		}
	}
	r.ExpectCalls(standin.DiscordPost, 0)
}
