package standin

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A block is a block of Block Kit, or an element within one.
type block struct {
	Type     string
	BlockID  string `json:"block_id"`
	ActionID string `json:"action_id"`
	Elements []block
	Element  *block
	Label    *textObject
	Text     textObject
	Value    string
	URL      string
	AltText  string               `json:"alt_text"`
	File     *struct{ ID string } `json:"slack_file"`
	UserID   string               `json:"user_id"`

	Timestamp        int64
	Format, Fallback string

	Hint, Placeholder   *textObject
	Optional, Multiline bool
	Verbatim            bool
	Focus               bool `json:"focus_on_load"`
	Options             []menuOption
	InitialOption       *menuOption `json:"initial_option"`
	InitialValue        string      `json:"initial_value"`
	InitialUser         string      `json:"initial_user"`
}

type menuOption struct {
	Text  textObject
	Value string
}

// picked returns o as Slack reports it.
func (o menuOption) picked() object {
	return object{"text": object{"type": "plain_text", "text": o.Text.Text}, "value": o.Value}
}

// A textObject is also read from a bare string, which is how rich text holds its own.
type textObject struct{ Type, Text string }

func (t *textObject) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &t.Text)
	}
	type fields textObject
	return json.Unmarshal(data, (*fields)(t))
}

func (t *textObject) isPlain(limit int) bool {
	return t != nil && t.Type == "plain_text" && within(t.Text, 1, limit)
}

func (s *Slack) readForm(c call) (_ Message, refused object) {
	var blocks []block
	if text := c.PostFormValue("blocks"); text != "" && json.Unmarshal([]byte(text), &blocks) != nil {
		s.complain("blocks must be a JSON array")
		return Message{}, object{"ok": false, "error": "invalid_blocks_format"}
	}
	if c.PostFormValue("link_names") != "" || c.PostFormValue("parse") == "full" {
		s.complain("the bot asked Slack to turn any @name into a mention")
	}
	return s.readMessage(c.PostFormValue("text"), blocks)
}

var (
	slackControl   = regexp.MustCompile(`<([^<>|]*)[^<>]*>`)
	slackUnescapes = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")
)

// readMessage returns what people would see, or else the body of Slack's refusal.
func (s *Slack) readMessage(text string, blocks []block) (_ Message, refused object) {
	r := blockReader{slack: s, checklist: new(checklist)}
	r.require(within(text, 1, 4000), "a message's text, which notifications show, has 1 to 4,000 characters")
	r.require(len(blocks) <= 50, "a message is limited to 50 blocks")
	r.blocks(blocks)
	r.require(within(r.Text+r.Caption, 0, 13000), "a message's blocks are limited to about 13,000 characters")
	if len(blocks) == 0 {
		r.Text = slackUnescapes.Replace(text)
	}
	for _, control := range slackControl.FindAllStringSubmatch(text, -1) {
		switch target := control[1]; {
		case strings.HasPrefix(target, "@"):
			r.ping(target[1:])
		case strings.HasPrefix(target, "!"):
			r.ping("everyone")
		default:
			r.Markup = append(r.Markup, control[0])
		}
	}
	if err := r.err(); err != nil {
		s.complain("Slack would refuse this message: %v", err)
		return Message{}, invalidBlocks(err.Error())
	}
	if r.unprocessed {
		return Message{}, invalidBlocks(invalidFile)
	}
	return r.Message, nil
}

// invalidFile is all that Slack says of an upload that it will not show.
const invalidFile = "invalid slack file [json-pointer:/blocks/0/slack_file.id/slack_file]"

func invalidBlocks(detail string) object {
	metadata := object{"messages": []string{"[ERROR] " + detail}}
	return object{"ok": false, "error": "invalid_blocks", "response_metadata": metadata}
}

// A blockReader turns blocks into the message that they show.
type blockReader struct {
	Message
	*checklist
	slack       *Slack
	inputs      []block
	unprocessed bool // a picture is not ready to be shown
}

func (r *blockReader) ping(who string) {
	if !slices.Contains(r.Pings, who) {
		r.Pings = append(r.Pings, who)
	}
}

func (r *blockReader) blocks(blocks []block) {
	for i, b := range blocks {
		repeated := slices.ContainsFunc(blocks[:i], func(other block) bool { return other.BlockID == b.BlockID })
		r.require(within(b.BlockID, 0, 255) && (b.BlockID == "" || !repeated),
			"a block_id is unique and of up to 255 characters")
		switch b.Type {
		case "rich_text":
			r.richText(b)
		case "section":
			r.require(b.Text.isPlain(3000), "the stand-in takes a section of plain text, up to 3,000 characters")
			r.Text = strings.TrimPrefix(r.Text+"\n"+b.Text.Text, "\n")
		case "header":
			r.require(i == 0 && b.Text.isPlain(150),
				"a header is plain text of up to 150 characters, which the stand-in takes only at the top")
			r.Title, r.Text = b.Text.Text, b.Text.Text
		case "context":
			r.context(b)
		case "actions":
			r.actions(b)
		case "image":
			r.image(b)
		case "input":
			r.input(b)
		default:
			r.require(false, "the stand-in knows no block "+b.Type)
		}
	}
}

func (r *blockReader) richText(b block) {
	r.require(len(b.Elements) > 0, "rich text cannot be empty")
	for _, part := range b.Elements {
		r.require(part.Type == "rich_text_section" || part.Type == "rich_text_preformatted",
			"the stand-in knows no "+part.Type)
		r.require(len(part.Elements) > 0, "a part of rich text cannot be empty")
		if r.Text != "" {
			r.Text += "\n"
		}
		for _, e := range part.Elements {
			switch e.Type {
			case "text":
				r.require(e.Text.Type == "" && e.Text.Text != "", "a run of text cannot be empty")
				r.Text += e.Text.Text
			case "user":
				r.require(e.UserID != "", "a mention needs a user")
				r.Text += "<@" + e.UserID + ">"
				r.ping(e.UserID)
			case "date":
				r.require(e.Timestamp > 0 && strings.Contains(e.Format, "{"), "a date needs a timestamp and a format")
				r.Text += e.Fallback
			case "link":
				r.require(strings.HasPrefix(e.URL, "http"), "a link needs an address")
				r.Text, r.Links = r.Text+e.URL, append(r.Links, e.URL)
			case "broadcast", "usergroup":
				r.ping("everyone")
			default:
				r.Markup = append(r.Markup, e.Type)
			}
		}
	}
}

func (r *blockReader) actions(b block) {
	r.require(1 <= len(b.Elements) && len(b.Elements) <= 25, "an actions block holds 1 to 25 elements")
	for i, e := range b.Elements {
		repeated := slices.ContainsFunc(b.Elements[:i], func(other block) bool { return other.ActionID == e.ActionID })
		r.require(within(e.ActionID, 1, 255) && !repeated,
			"an action_id is unique in its block and of up to 255 characters")
		if e.Type == "static_select" {
			r.menu(e)
			for _, o := range e.Options {
				r.Buttons = append(r.Buttons, Button{
					Label:    o.Text.Text,
					Value:    o.Value,
					InMenu:   true,
					actionID: e.ActionID,
				})
			}
			continue
		}
		r.require(e.Type == "button" && e.Text.isPlain(75), "a button's label is plain text of up to 75 characters")
		r.require(within(e.Value, 1, 2000), "a button's value has 1 to 2,000 characters")
		r.Buttons = append(r.Buttons, Button{Label: e.Text.Text, Value: e.Value, actionID: e.ActionID})
	}
}

func (r *blockReader) menu(e block) {
	r.require(1 <= len(e.Options) && len(e.Options) <= 100, "a menu holds 1 to 100 options")
	r.require(e.Placeholder == nil || e.Placeholder.isPlain(150), "a placeholder is plain text of up to 150 characters")
	r.require(e.InitialOption == nil || slices.Contains(e.Options, *e.InitialOption),
		"an initial option is one of the menu's")
	for i, o := range e.Options {
		repeated := slices.ContainsFunc(e.Options[:i], func(other menuOption) bool { return other.Value == o.Value })
		r.require(o.Text.isPlain(75) && within(o.Value, 1, 75) && !repeated,
			"an option has a plain label and a value of its own, each of 1 to 75 characters")
	}
}

func (r *blockReader) context(b block) {
	r.require(1 <= len(b.Elements) && len(b.Elements) <= 10, "a context holds 1 to 10 elements")
	for _, e := range b.Elements {
		text := e.Text.Text
		r.require((e.Type == "plain_text" || e.Type == "mrkdwn") && within(text, 1, 3000),
			"the stand-in takes a context of texts, each of 1 to 3,000 characters")
		if e.Type == "mrkdwn" {
			text = r.mrkdwn(text, e.Verbatim)
		}
		r.Caption = strings.TrimPrefix(r.Caption+"\n"+text, "\n")
	}
}

var (
	mrkdwnCode = regexp.MustCompile("`([^`\n]+)`")
	mrkdwnDate = regexp.MustCompile(`<!date\^\d+\^[^|<>]*\{[^|<>]*\|([^<>]+)>`)
	mrkdwnUser = regexp.MustCompile(`<@(\w+)>`)
	// mrkdwnMarks matches whatever else a client may act on.
	mrkdwnMarks = regexp.MustCompile("(?m)[*_~`]|<[^<>]*>|^&gt;|:[a-z][\\w+-]*:")
)

// mrkdwn returns what people see of text in Slack's markup.
func (r *blockReader) mrkdwn(text string, verbatim bool) string {
	if !verbatim && typedCrowd.MatchString(text) {
		r.ping("everyone")
	}
	text = mrkdwnDate.ReplaceAllString(mrkdwnCode.ReplaceAllString(text, "$1"), "$1")
	for _, mention := range mrkdwnUser.FindAllStringSubmatch(text, -1) {
		r.ping(mention[1])
	}
	r.Markup = append(r.Markup, mrkdwnMarks.FindAllString(mrkdwnUser.ReplaceAllString(text, ""), -1)...)
	return slackUnescapes.Replace(text)
}

func (r *blockReader) image(b block) {
	r.require(within(b.AltText, 1, 2000), "alt text has 1 to 2,000 characters")
	var f *upload
	if b.File != nil {
		f = r.slack.files[b.File.ID]
	}
	if f == nil || f.completed.IsZero() || !strings.HasPrefix(string(f.Data), "\x89PNG") {
		r.require(false, "an image must be a completed upload of a picture")
		return
	}
	r.unprocessed = r.unprocessed || time.Since(f.completed) < processing
	r.Files = append(r.Files, File{Name: f.Name, Alt: b.AltText, Data: f.Data})
}
