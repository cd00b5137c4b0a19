package slack

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/coinbot/coinbot/adapters/internal/dispatch"
	"github.com/coinbot/coinbot/bot/chat"
)

// solveShortcut is the callback id of the shortcut [dispatch.SolveThis].
const solveShortcut = "solve_this"

// A target is the message whose menu was used.
type target struct {
	content
	Timestamp string           `json:"ts"`
	Thread    string           `json:"thread_ts"`
	Team      chat.WorkspaceID `json:"team"`
}

// content is what a message shows, or one of its attachments, such as a forward or a pasted table.
type content struct {
	Text        string       `json:"text"`
	Blocks      []element    `json:"blocks"`
	Files       []sharedFile `json:"files"`
	Attachments []content    `json:"attachments"`

	// The rest are an attachment's.
	Fields []struct {
		Value string `json:"value"`
	} `json:"fields"`
	Forwarded []struct {
		Message content `json:"message"`
	} `json:"message_blocks"`
	Source   string `json:"from_url"`
	IsShare  bool   `json:"is_share"`
	IsQuoted bool   `json:"is_msg_unfurl"`
}

// An element is a block, or anything within one.
type element struct {
	Type     string          `json:"type"`
	Text     json.RawMessage `json:"text"`  // a string, or another element
	Value    json.RawMessage `json:"value"` // of a cell that holds a number
	Elements []element       `json:"elements"`
	Fields   []element       `json:"fields"`
	Rows     [][]element     `json:"rows"`
}

// readShortcut makes d the command that solves the message whose menu was used.
func (a *Adapter) readShortcut(d *delivery, in interaction) {
	var m target
	_ = json.Unmarshal(in.Message, &m) // this skips what has an unknown shape, and reads the rest

	d.Place.Workspace, d.Place.Channel = cmp.Or(in.Team.ID, m.Team, in.User.TeamID), in.Channel.ID
	d.responseURL, d.triggerID = in.ResponseURL, in.TriggerID
	// The first message of a thread is also in the channel, where the person most likely is.
	if m.Thread != m.Timestamp {
		d.thread = m.Thread
	}
	parts, files := m.shown()
	for i, part := range parts {
		parts[i] = unwrap(dispatch.WithoutMarkup(part))
	}
	var file *chat.Upload
	if len(files) > 0 {
		outsider := "I can't open that file, since Slack shows me only the files of conversations that I'm in. " +
			"Add me here with /invite, or download it and send it with /" + string(a.slash) + " upload."
		file = a.in(d.Place.Workspace).upload(files[0], chat.WithheldError(outsider))
	}
	dispatch.Solve(&d.Request, parts, file)
}

// shown returns the texts and files that people see in c. It leaves out the previews of links, which nobody wrote.
func (c content) shown() (parts []string, files []sharedFile) {
	if isPreview := c.Source != "" && !c.IsShare && !c.IsQuoted; isPreview {
		return nil, nil
	}
	parts, files = []string{c.Text}, c.Files
	for _, f := range c.Fields {
		parts = append(parts, f.Value)
	}
	for _, block := range c.Blocks {
		parts = append(parts, block.text())
	}
	inner := c.Attachments
	for _, forward := range c.Forwarded {
		inner = append(inner, forward.Message)
	}
	for _, attachment := range inner {
		moreParts, moreFiles := attachment.shown()
		parts, files = append(parts, moreParts...), append(files, moreFiles...)
	}
	return parts, files
}

// text returns what people read in e. A table has tabs between its cells, as if it were pasted as text.
func (e element) text() string {
	switch e.Type {
	case "actions":
		return ""
	case "raw_number":
		return strings.Trim(string(e.Value), `"`)
	case "rich_text_section", "rich_text_preformatted", "rich_text_quote":
		return joinTexts(e.Elements, "")
	case "table":
		var lines []string
		for _, row := range e.Rows {
			lines = append(lines, joinTexts(row, "\t"))
		}
		return strings.Join(lines, "\n")
	case "emoji", "user", "channel", "date":
		return " "
	}
	var own string
	if json.Unmarshal(e.Text, &own) == nil {
		return own
	}
	var inner element
	if json.Unmarshal(e.Text, &inner) == nil {
		own = inner.text()
	}
	return strings.TrimSpace(own + "\n" + joinTexts(e.Fields, "\n") + joinTexts(e.Elements, "\n"))
}

func joinTexts(elements []element, separator string) string {
	texts := make([]string, len(elements))
	for i, e := range elements {
		texts[i] = e.text()
	}
	return strings.Join(texts, separator)
}
