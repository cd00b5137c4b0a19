package slack

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/slackutilsx"

	"github.com/coinbot/coinbot/adapters/internal/layout"
)

const (
	maxBody    = 3800 // leaves room for a note within the 4,000 characters of a message's text
	maxPreview = 4000 // bytes; Slack refuses an edit whose text has more, even beside blocks
	maxSection = 3000
	maxLine    = 150 // a title, a caption or a menu's prompt
	maxLabel   = 75
	maxAltText = 2000
)

// timeFormats say how Slack writes each kind of time, in its reader's zone.
var timeFormats = map[chat.SpanKind]string{chat.CountdownSpan: "at {time_secs}", chat.DateSpan: "{date_long} at {time}"}

// A message is rich or plain text, in which nothing that people write can act as markup;
// Slack's mrkdwn has no way to escape its own.
type message struct {
	Text   string        `json:"text"` // for notifications and screen readers
	Blocks []slack.Block `json:"blocks,omitempty"`
	Thread string        `json:"thread_ts,omitempty"`
}

func (m message) options() slack.MsgOption {
	options := []slack.MsgOption{
		slack.MsgOptionText(m.Text, false), slack.MsgOptionBlocks(m.Blocks...),
		slack.MsgOptionDisableLinkUnfurl(), slack.MsgOptionDisableMediaUnfurl(),
	}
	if m.Thread != "" {
		options = append(options, slack.MsgOptionTS(m.Thread))
	}
	return slack.MsgOptionCompose(options...)
}

func fit(m chat.Message, slash layout.Slash) chat.Message {
	return layout.Fit(m, slash, maxBody, plain)
}

// layouts turns the body and buttons of a fitted message into Slack's terms:
// rich text, and then plain sections in case Slack refuses that. Blocks get no
// ids, so Slack gives each version of a message fresh ones.
func layouts(m chat.Message, in home, caption string) []message {
	title, main, small := layout.Parts(m.Body)
	var head, rich []slack.Block
	if title != "" {
		head = append(head, slack.NewHeaderBlock(line(title, maxLine)))
	}
	if block := richText(main); len(block.Elements) > 0 {
		rich = append(rich, block)
	}
	foot := actions(m.Buttons, in)
	if caption != "" {
		foot = append(foot, slack.NewContextBlock("", line(caption, maxLine)))
	}
	text := preview(plain(m.Body))
	return []message{
		{text, slices.Concat(head, rich, smallPrint(small), foot), in.thread},
		{text, slices.Concat(head, sections(main), plainSmallPrint(small), foot), in.thread},
	}
}

// brokenMarkup matches what a cut has left of a mention or an escape.
var brokenMarkup = regexp.MustCompile(`(<[^>]*|&[a-z]*)$`)

// preview shortens the text that goes beside blocks, which hold the whole message.
func preview(text string) string {
	const ellipsis = "…"
	if len(text) <= maxPreview {
		return text
	}
	head := strings.ToValidUTF8(text[:maxPreview-len(ellipsis)], "")
	return brokenMarkup.ReplaceAllString(head, "") + ellipsis
}

// actions renders a message's menu, if it has one, and then its rows of buttons.
func actions(all [][]chat.Button, in home) (blocks []slack.Block) {
	items, rows := layout.Menu(all)
	if len(items) > 0 {
		menu := slack.NewOptionsSelectBlockElement(slack.OptTypeStatic, line(items[0].Menu, maxLine), in.actionID(0))
		for _, item := range items {
			menu.Options = append(menu.Options, option(item.Label, item.Command))
		}
		blocks = append(blocks, slack.NewActionBlock("", menu))
	}
	for _, row := range rows {
		var buttons []slack.BlockElement
		for i, b := range row {
			button := slack.NewButtonBlockElement(in.actionID(i), b.Command, line(b.Label, maxLabel))
			if b.Primary {
				button.Style = slack.StylePrimary
			}
			buttons = append(buttons, button)
		}
		blocks = append(blocks, slack.NewActionBlock("", buttons...))
	}
	return blocks
}

func sections(body []chat.Span) (blocks []slack.Block) {
	for _, text := range pieces(unstyled(body)) {
		blocks = append(blocks, slack.NewSectionBlock(label(text), nil, nil))
	}
	return blocks
}

func unstyled(body []chat.Span) string {
	var text strings.Builder
	for _, s := range body {
		text.WriteString(s.Text)
	}
	return text.String()
}

// pieces splits text into what a block holds, between lines where it can.
func pieces(text string) (parts []string) {
	for text != "" {
		part := text
		if len(part) > maxSection {
			part = strings.ToValidUTF8(part[:maxSection], "")
			if end := strings.LastIndexByte(part, '\n'); end > 0 {
				part = part[:end]
			}
		}
		parts, text = append(parts, part), strings.TrimPrefix(text[len(part):], "\n")
	}
	return parts
}

// illustration is the message that shows an uploaded picture.
func illustration(fileID, alt string) message {
	image := slack.NewImageBlockSlackFile(&slack.SlackFileObject{ID: fileID}, layout.Line(alt, maxAltText), "", nil)
	return message{Text: slackutilsx.EscapeMessage(layout.Line(alt, 200)), Blocks: []slack.Block{image}}
}

func label(text string) *slack.TextBlockObject {
	return slack.NewTextBlockObject(slack.PlainTextType, text, false, false)
}

func line(text string, limit int) *slack.TextBlockObject { return label(layout.Line(text, limit)) }

func option(text, value string) *slack.OptionBlockObject {
	return slack.NewOptionBlockObject(value, line(text, maxLabel), nil)
}

// plain renders a body as a notification's text.
func plain(body []chat.Span) string {
	var b strings.Builder
	for _, s := range body {
		if mentions(s) {
			b.WriteString("<@" + slackutilsx.EscapeMessage(string(s.User)) + ">")
		} else {
			b.WriteString(slackutilsx.EscapeMessage(s.Text))
		}
	}
	return b.String()
}

func richText(body []chat.Span) *slack.RichTextBlock {
	block := slack.NewRichTextBlock("")
	var paragraph *slack.RichTextSection
	for i, s := range body {
		if s.Kind == chat.BlockSpan {
			code := slack.NewRichTextSectionTextElement(cmp.Or(strings.TrimSuffix(s.Text, "\n"), " "), nil)
			block.Elements = append(block.Elements, &slack.RichTextPreformatted{
				Type:     slack.RTEPreformatted,
				Elements: []slack.RichTextSectionElement{code},
			})
			paragraph = nil
			continue
		}
		// A code block brings its own line breaks.
		if i > 0 && body[i-1].Kind == chat.BlockSpan {
			s.Text = strings.TrimPrefix(s.Text, "\n")
		}
		if i+1 < len(body) && body[i+1].Kind == chat.BlockSpan {
			s.Text = strings.TrimSuffix(s.Text, "\n")
		}
		if s.Kind == chat.TextSpan && s.Text == "" {
			continue
		}
		if paragraph == nil {
			paragraph = slack.NewRichTextSection()
			block.Elements = append(block.Elements, paragraph)
		}
		paragraph.Elements = append(paragraph.Elements, inline(s))
	}
	return block
}

func inline(s chat.Span) slack.RichTextSectionElement {
	text := cmp.Or(s.Text, " ") // Slack refuses empty text
	if mentions(s) {
		return slack.NewRichTextSectionUserElement(string(s.User), nil)
	}
	switch s.Kind {
	case chat.BoldSpan:
		return slack.NewRichTextSectionTextElement(text, &slack.RichTextSectionTextStyle{Bold: true})
	case chat.CodeSpan:
		return slack.NewRichTextSectionTextElement(text, &slack.RichTextSectionTextStyle{Code: true})
	case chat.LinkSpan:
		return slack.NewRichTextSectionLinkElement(s.Text, "", nil)
	case chat.CountdownSpan, chat.DateSpan:
		return slack.NewRichTextSectionDateElement(s.Time.Unix(), timeFormats[s.Kind], nil, &text)
	default:
		return slack.NewRichTextSectionTextElement(text, nil)
	}
}

// mentions reports whether s is shown as a mention. Slack has no silent kind,
// so one that should not notify is shown as a name, if it comes with one.
func mentions(s chat.Span) bool {
	nameless := s.Text == "" || s.Text == string(s.User)
	return s.User != "" && (s.Kind == chat.PingSpan || s.Kind == chat.MentionSpan && nameless)
}

// active matches what mrkdwn would take for a style, a quotation, a link or an emoji.
var active = regexp.MustCompile("[*_~`>]|://|:[\\w+'-]+:")

// smallPrint renders spans as a context block, which cannot hold rich text. So
// code, times and mentions need mrkdwn, and are shown as their plain text if
// anything beside them could act as markup.
func smallPrint(spans []chat.Span) []slack.Block {
	var marked, written strings.Builder
	for _, s := range spans {
		text := slackutilsx.EscapeMessage(s.Text)
		switch format := timeFormats[s.Kind]; {
		case mentions(s):
			marked.WriteString(plain([]chat.Span{s}))
		case format != "":
			fmt.Fprintf(&marked, "<!date^%d^%s|%s>", s.Time.Unix(), format, text)
		case s.Kind == chat.CodeSpan:
			text = "`" + text + "`"
			fallthrough
		default:
			marked.WriteString(text)
			written.WriteString(s.Text)
		}
	}
	if marked.String() == written.String() || marked.Len() > maxSection || active.MatchString(written.String()) {
		return plainSmallPrint(spans)
	}
	// Unless it is verbatim, Slack makes a mention of a bare @here.
	return []slack.Block{
		slack.NewContextBlock("", &slack.TextBlockObject{
			Type:     slack.MarkdownType,
			Text:     marked.String(),
			Verbatim: true,
		}),
	}
}

func plainSmallPrint(spans []chat.Span) (blocks []slack.Block) {
	for _, text := range pieces(unstyled(spans)) {
		blocks = append(blocks, slack.NewContextBlock("", label(text)))
	}
	return blocks
}
