package e2e

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

var rowFile = []standin.File{{Name: "row.txt", Data: []byte(headlineRow)}}

// having returns a message with fields of a platform's own, in which ROW stands for the headline row.
func having(t *testing.T, fields string) (m standin.Message) {
	t.Helper()
	must(t, json.Unmarshal([]byte(strings.ReplaceAll(fields, "ROW", headlineRow)), &m.Extra))
	return m
}

func (r *rig) expectHeadline(t *testing.T, targets ...standin.Message) {
	t.Helper()
	for _, target := range targets {
		target.Channel = r.Channel(standin.Joined)
		if got := r.UseMenu(
			r.User("reader"),
			target,
			solveThis,
		); !strings.Contains(
			got.Text,
			"Coins: "+headlineRow+"\n",
		) {
			t.Errorf("%q with %v and %v gave: %s", target.Text, target.Extra, target.Forwarded, got.Text)
		}
	}
}

func TestSolveThisReadsPastOrnaments(t *testing.T) {
	both := []string{
		"ROW 🤔", "ROW🤔", "🪙 ROW 👍🏽", "ROW ❤️‍🔥", "ROW 🇬🇧", "ROW ⁉️", "ROW:thinking_face:", "ROW :+1::skin-tone-2:",
		"@everyone ROW", "ROW @here", "ROW https://example.com/problems/486", "1️⃣8️⃣ 20 15 30 10 14", "*ROW*", "_ROW_",
	}
	onDiscord := []string{
		"ROW <t:1700000000:R>", "<t:1700000000> ROW", "-# ROW", "ROW\n-# good luck", "## ROW", "||ROW||", "__ROW__",
		"ROW <:coin:123456>", "</coins solve:123456> ROW", "[ROW](https://example.com/486)", ">>> ROW",
		"### Puzzle 12\nROW\n-# Closes in 2 days",
	}
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		texts := both
		if r.discord != nil {
			texts = slices.Concat(onDiscord, both)
		}
		for _, text := range texts {
			r.expectHeadline(t, standin.Message{Text: strings.ReplaceAll(text, "ROW", headlineRow)})
		}
	})
}

func TestSolveThisReadsAForward(t *testing.T) {
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		r.expectHeadline(t,
			standin.Message{Forwarded: &standin.Message{Text: headlineRow + " 🤔"}},
			standin.Message{Text: "Is this 3 or 4?", Forwarded: &standin.Message{Text: headlineRow}},
			standin.Message{Text: headlineRow, Forwarded: &standin.Message{Text: "Try question 2"}},
			standin.Message{Forwarded: &standin.Message{Text: "Homework 2", Files: rowFile}},
		)
	})
}

func TestSolveThisReadsEmbedsAndComponents(t *testing.T) {
	onRoutes(t, routes[:1], func(t *testing.T, r *rig) {
		embed := having(
			t,
			`{"embeds":[{"type":"rich","title":"Puzzle 12","description":"ROW","footer":{"text":"1 of 3"}}]}`,
		)
		r.expectHeadline(
			t,
			embed,
			standin.Message{Forwarded: &embed},
			having(
				t,
				`{"embeds":[{"type":"rich","fields":[{"name":"Coins","value":"ROW"},{"name":"Prize","value":"5"}]}]}`,
			),
			having(t, `{"content":"ROW","embeds":[{"type":"article","description":"1 2 3 4 5 6 7"}]}`),
			having(t, `{"components":[{"type":10,"content":"ROW"}]}`),
			having(t, `{"components":[{"type":17,"components":[{"type":10,"content":"# Puzzle"},
				{"type":9,"components":[{"type":10,"content":"ROW"}],"accessory":{"type":2,"label":"1"}}]}]}`),
		)
	})
}

func TestSolveThisReadsTablesAndBlocks(t *testing.T) {
	const rich = `{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[{"type":"text","text":"TEXT"}]}]}`
	table := func(rows string) standin.Message {
		return having(t, `{"text":"Rows 1 and 2?","attachments":[{"id":1,"fallback":"[no preview available]",
			"blocks":[{"type":"table","rows":[`+rows+`]}]}]}`)
	}
	var across, down []string
	for coin := range strings.FieldsSeq(headlineRow) {
		across = append(across, strings.Replace(rich, "TEXT", coin, 1))
		down = append(down, `[{"type":"raw_text","text":"Ana"},{"type":"raw_number","value":`+coin+`},null]`)
	}
	onRoutes(t, slackOnly[:1], func(t *testing.T, r *rig) {
		r.expectHeadline(t, table("["+strings.Join(across, ",")+"]"), table(strings.Join(down, ",")),
			having(t, `{"text":"A puzzle","blocks":[{"type":"section","text":{"type":"mrkdwn","text":"ROW"}},
				{"type":"new","elements":7}]}`),
			having(t, `{"attachments":[{"is_msg_unfurl":true,"from_url":"https://a.example",
				"message_blocks":[{"message":{"blocks":[`+strings.Replace(rich, "TEXT", "ROW", 1)+`]}}]}]}`),
			having(t, `{"attachments":[{"fields":[{"title":"Coins","value":"ROW"}]}]}`),
			having(t, `{"text":"ROW <https://a.example/486> <!date^1700000000^{date}|14 Nov 2023>",
				"attachments":[{"from_url":"https://a.example/486","text":"1 2 3 4 5 6 7"}]}`),
			standin.Message{Files: []standin.File{{Data: []byte(headlineRow), Stub: true}}},
		)
	})
}

func TestSolveThisSaysWhySlackWithholdsAFile(t *testing.T) {
	t.Parallel()
	for _, way := range []standin.Withholding{standin.ByRedirect, standin.BySignInPage, standin.ByStatus} {
		r := newRig(t, slackOnly[0], bot.Options{}, func(r *rig) { r.slack.Withholds = way })
		for _, files := range [][]standin.File{rowFile, {{Stub: true}}} {
			got := r.UseMenu(r.ana, standin.Message{Channel: r.room, Files: files}, solveThis)
			expectText(t, got, "conversations that I'm in", "/invite", "/coins upload")
		}
		expectText(t, r.Say(r.ana, r.room, "upload", rowFile...), "64 to 43")
	}
	r := newRig(t, slackOnly[0], bot.Options{})
	for mode, want := range map[string]string{
		"hidden_by_limit": "workspace's plan", "tombstone": "has been deleted", "external": "outside Slack",
	} {
		target := having(t, `{"files":[{"id":"F1","mode":"`+mode+`"}]}`)
		target.Channel = r.Channel(standin.Joined)
		expectText(t, r.UseMenu(r.ana, target, solveThis), want)
	}
}

func TestAFileThatIsWithheldIsNotBlamedOnTheMoment(t *testing.T) {
	onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
		download, fix := standin.SlackDownload, "files:read"
		if r.discord != nil {
			download, fix = standin.DiscordDownload, "Attach it again"
		}
		r.Inject(standin.Fault{Call: download, Status: http.StatusNotFound})
		expectText(t, r.Say(r.ana, r.room, "upload", rowFile...), fix)
	})
}
