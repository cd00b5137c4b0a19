package discord

import (
	"errors"
	"flag"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/chat"

	"pgregory.net/rapid"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

// TestMain fixes the properties' seed. Pass -rapid.seed to try another.
func TestMain(m *testing.M) {
	err := errors.Join(flag.Set("rapid.seed", "7586353622498732457"), flag.Set("rapid.nofailfile", "true"))
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// Whatever marks the spans hold, and however they meet, a reader sees the text itself.
func TestTextNeverActsAsMarkup(t *testing.T) {
	r := newRig(t)
	r.Serve()
	marks := []string{
		"*", "**", "_", "~~", "||", "`", "```", `\`, "[a](b)", "<", "@", "#", "1>", ">", "-", "1.", " ", "\n",
		"https:", "//", "a", "@everyone", "here", ":", ":100:", "discord.", "gg/a", "Discord.com/invite/a",
	}
	span := rapid.Custom(func(t *rapid.T) chat.Span {
		kind := rapid.SampledFrom([]chat.SpanKind{chat.TextSpan, chat.BoldSpan, chat.CodeSpan, chat.BlockSpan}).
			Draw(t, "kind")
		return chat.Span{
			Kind:     kind,
			Language: rapid.SampledFrom([]string{"", "c++", "a b", "```", "@everyone"}).Draw(t, "language"),
			Text:     strings.Join(rapid.SliceOfN(rapid.SampledFrom(marks), 1, 6).Draw(t, "marks"), ""),
		}
	})
	inLine := span.Filter(func(s chat.Span) bool { return s.Kind != chat.BlockSpan })
	plain := func(body []chat.Span) (text string) {
		for _, s := range body {
			text += s.Text
		}
		return text
	}
	visible := strings.NewReplacer("ˋ", "`", "\u200b", "", "\n", "", " ", "")
	rapid.Check(t, func(t *rapid.T) {
		body := append(rapid.SliceOfN(span, 1, 5).Draw(t, "body"), chat.Span{Text: "."})
		var title, caption string
		if rapid.Bool().Draw(t, "titled") {
			title = span.Draw(t, "title").Text
			body = slices.Insert(body, 0, chat.Span{Kind: chat.TitleSpan, Text: title}, chat.Span{Text: "\n"})
		}
		text := plain(body)
		if small := rapid.SliceOfN(inLine, 0, 3).Draw(t, "small print"); len(small) > 0 {
			caption = plain(small)
			body = slices.Concat(body, []chat.Span{{Kind: chat.SmallPrintSpan, Text: "\n"}}, small)
		}
		r.Room = r.Channel(standin.Public)
		got := r.Exchange(r.Command(), chat.Reply{Message: chat.Message{Body: body}})
		if len(got.Markup)+len(got.Pings)+len(got.Links) > 0 ||
			visible.Replace(got.Title+"¶"+got.Text+"¶"+got.Caption) != visible.Replace(title+"¶"+text+"¶"+caption) {
			t.Fatalf("%s reads as %q, with the markup %q and the pings %v", got.JSON, got.Text, got.Markup, got.Pings)
		}
	})
}

// Five rows of buttons leave the menu no row, unless they are closed up.
func TestPickingFromAMenuIsAPress(t *testing.T) {
	onBothTransports(t, func(t *testing.T, r *rig) {
		r.Serve()
		reply := chat.Reply{Message: chat.Message{Body: []chat.Span{{Text: "Which?"}}}, InPlace: true}
		for n := range strings.FieldsSeq("1 2 3 4 5") {
			reply.Buttons = append(reply.Buttons, []chat.Button{
				{Label: "hw" + n, Command: "open " + n, Menu: "Choose"}, {Label: "Page " + n, Command: "page " + n},
			})
		}
		m := r.Exchange(r.Command(), reply)
		if len(m.Buttons) != 10 || !m.Buttons[4].InMenu || m.Buttons[5].InMenu {
			t.Fatalf("the buttons are %+v", m.Buttons)
		}
		pick := r.NewPress(r.Ana, m, "hw3")
		turn := r.Receive(pick)
		turn.Answer(reply)
		if turn.Text != "open 3" || turn.Origin != chat.PrivatePress || pick.Replies(1)[0].ID != m.ID {
			t.Errorf("the pick arrived as %+v", turn.Request)
		}
	})
}
