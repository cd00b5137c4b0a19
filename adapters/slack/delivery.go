package slack

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/slack-go/slack"
)

// oldestPress bounds how far back a press may be dated.
const oldestPress = 15 * time.Minute

// A delivery is a request, with the means to answer it.
type delivery struct {
	chat.Request
	responseURL string   // good for five messages in thirty minutes; empty once it is of no use
	triggerID   string   // opens one modal within three seconds
	fields      []string // of the form that was submitted, sorted
	// diverted is set if the response URL leads to a direct message, and not to the request's channel.
	diverted bool
	declined string // why the bot is not to get the request, if it is not
	thread   string // the timestamp of the thread to answer in, if any
}

// commanded translates a slash command. Its trigger is the only thing that
// tells it from an identical command, so that is its id.
func commanded(c slack.SlashCommand) *delivery {
	return &delivery{
		Request: chat.Request{
			ID: chat.DeliveryID(c.TriggerID),
			Place: chat.Place{
				Platform:  chat.Slack,
				Workspace: chat.WorkspaceID(c.TeamID),
				Channel:   chat.ChannelID(c.ChannelID),
			},
			From: chat.Person{ID: chat.UserID(c.UserID), Name: cmp.Or(c.UserName, c.UserID)},
			Text: unwrap(c.Text),

			Received: time.Now(),
		},
		responseURL: c.ResponseURL,
		triggerID:   c.TriggerID,
	}
}

// An interaction is the part of a press or a modal's submission that the bot
// reads. [slack.InteractionCallback] cannot be decoded if the pressed message
// holds an element newer than the library.
type interaction struct {
	Type        slack.InteractionType `json:"type"`
	TriggerID   string                `json:"trigger_id"`
	ResponseURL string                `json:"response_url"`
	Team        struct {
		ID chat.WorkspaceID `json:"id"`
	} `json:"team"`
	Channel struct {
		ID chat.ChannelID `json:"id"`
	} `json:"channel"`
	User struct {
		ID     chat.UserID      `json:"id"`
		Name   string           `json:"username"`
		Handle string           `json:"name"` // a shortcut may have only this
		TeamID chat.WorkspaceID `json:"team_id"`
	} `json:"user"`
	Container struct {
		ChannelID chat.ChannelID `json:"channel_id"`
		Ephemeral bool           `json:"is_ephemeral"`
	} `json:"container"`
	Actions []struct {
		ID    string                 `json:"action_id"`
		Value string                 `json:"value"`
		Made  string                 `json:"action_ts"`
		Item  struct{ Value string } `json:"selected_option"`
	} `json:"actions"`
	View view `json:"view"`

	CallbackID string          `json:"callback_id"`
	Message    json.RawMessage `json:"message"` // read only for a shortcut
}

// interacted translates a press, a menu's choice, a shortcut or a submission. For anything else it returns nil.
func (a *Adapter) interacted(payload []byte) (*delivery, error) {
	var in interaction
	if err := json.Unmarshal(payload, &in); err != nil {
		return nil, err
	}
	d := &delivery{Request: chat.Request{
		ID:       chat.DeliveryID(in.TriggerID), // a corrected form has the same view, but a trigger of its own
		Place:    chat.Place{Platform: chat.Slack},
		Received: time.Now(),
		From:     chat.Person{ID: in.User.ID, Name: cmp.Or(in.User.Name, in.User.Handle, string(in.User.ID))},
	}}

	switch {
	case in.Type == slack.InteractionTypeBlockActions && len(in.Actions) > 0:
		press := in.Actions[0]
		d.Text, d.Origin = cmp.Or(press.Value, press.Item.Value), chat.PublicPress
		d.Received = pressTime(press.Made, d.Received)
		belongs := homeOf(press.ID)
		d.diverted = belongs.channel != ""
		if in.Container.Ephemeral || d.diverted && belongs.audience == chat.Private {
			d.Origin = chat.PrivatePress
		}
		d.Place.Workspace, d.thread = belongs.workspace, belongs.thread
		if a.host != nil { // Slack names the workspace whose install the press came through
			if belongs.workspace != "" && belongs.workspace != in.Team.ID {
				d.declined = "That button belongs to another workspace."
			}
			d.Place.Workspace = in.Team.ID
		}
		d.Place.Channel = cmp.Or(belongs.channel, in.Channel.ID, in.Container.ChannelID)
		d.responseURL, d.triggerID = in.ResponseURL, in.TriggerID

	case in.Type == slack.InteractionTypeViewSubmission:
		a.readForm(d, in.View)

	case in.Type == slack.InteractionTypeMessageAction && in.CallbackID == solveShortcut:
		a.readShortcut(d, in)

	default:
		return nil, nil //nolint:nilnil // there is nothing to answer, and nothing wrong
	}
	// Buttons, menus and forms carry their command's workspace, since Slack names none
	// in an org-wide install, and may name the other side's in a shared channel.
	// What an earlier version sent carries none, and is looked up as it was then.
	d.Place.Workspace = cmp.Or(d.Place.Workspace, in.Team.ID, in.User.TeamID)
	return d, nil
}

// pressTime reads a stamp such as 1548426417.840180, if it can be believed.
func pressTime(stamp string, arrived time.Time) time.Time {
	sinceEpoch, err := time.ParseDuration(stamp + "s")
	made := time.Unix(0, 0).Add(sinceEpoch)
	if err != nil || made.After(arrived) || arrived.Sub(made) > oldestPress {
		return arrived
	}
	return made
}

var (
	// wrapped matches what Slack makes of a mention, a channel or a link, and
	// not a row that someone typed in angle brackets.
	wrapped = regexp.MustCompile(`<((?:[@#!]|[a-z]+:)[^<>|]+)(?:\|([^<>]*))?>`)
	// escapes undoes Slack's, which a command has and a form's fields have not.
	escapes = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")
	// keyboard undoes a phone's substitutions.
	keyboard = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "\u00a0", " ")
)

// unwrap recovers what a person typed, keeping mentions as <@ID>. Some clients
// take a run of coins for a telephone number, and link it.
func unwrap(text string) string {
	return escapes.Replace(wrapped.ReplaceAllStringFunc(keyboard.Replace(text), func(match string) string {
		parts := wrapped.FindStringSubmatch(match)
		switch target, label := parts[1], parts[2]; target[0] {
		case '@':
			return "<" + target + ">"
		case '#':
			return "#" + cmp.Or(label, target[1:])
		case '!':
			return cmp.Or(label, "@"+target[1:])
		default:
			return cmp.Or(label, strings.TrimPrefix(target, "tel:"))
		}
	}))
}
