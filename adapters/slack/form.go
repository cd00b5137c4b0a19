package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/layout"
	"github.com/coinbot/coinbot/adapters/internal/wire"
)

const (
	maxFormTitle = 24
	maxFieldText = 2000 // a label, a hint or a problem
	maxMetadata  = 3000

	triggerLife = 3 * time.Second
)

// pending is a command that waits for its form. It travels in the modal's
// metadata, so any replica, of this version or a later one, can take it up.
type pending struct {
	Text        string           `json:"text"`
	Origin      chat.Origin      `json:"origin"`
	Workspace   chat.WorkspaceID `json:"workspace"`
	Channel     chat.ChannelID   `json:"channel"`
	ResponseURL string           `json:"response_url"` // a submission brings none of its own
	Diverted    bool             `json:"diverted,omitempty"`
}

// formFor returns the form that a reply asks for, if any. A slash command
// cannot carry a file, so one that lacks it gets a form of that one field.
func (a *Adapter) formFor(d delivery, reply chat.Reply) *chat.Form {
	switch {
	case d.Submitted:
		return nil
	case reply.Form == nil && reply.WantsFile:
		return &chat.Form{
			Title: "Choose a file", Text: unstyled(fit(reply.Message, a.slash).Body), Command: d.Text,
			Fields: []chat.Field{{Name: "file", Label: "File", Kind: chat.FileOption, Required: true}},
		}
	}
	return reply.Form
}

// openForm shows a form as a modal. It never waits for Slack's limit on those,
// which the trigger would not outlive.
func (w *workspace) openForm(ctx context.Context, d delivery, form *chat.Form) error {
	waiting := pending{form.Command, d.Origin, d.Place.Workspace, d.Place.Channel, d.responseURL, d.diverted}
	metadata, err := json.Marshal(waiting)
	if err != nil {
		return err
	}
	if len(metadata) > maxMetadata {
		return errors.New("the command is too long to carry")
	}
	var blocks []slack.Block
	if form.Text != "" {
		blocks = sections(fit(chat.Message{Body: []chat.Span{{Text: form.Text}}}, w.slash).Body)
	}
	for i, f := range form.Fields {
		blocks = append(blocks, input(f, i == 0))
	}

	ctx, cancel := context.WithTimeout(wire.Impatient(ctx, 0), triggerLife)
	defer cancel()
	_, err = w.api(ctx).OpenViewContext(ctx, d.triggerID, slack.ModalViewRequest{
		Type:            slack.VTModal,
		Title:           line(form.Title, maxFormTitle),
		Submit:          label("Send"),
		Close:           label("Cancel"),
		Blocks:          slack.Blocks{BlockSet: blocks},
		PrivateMetadata: string(metadata),
	})
	return err
}

// input renders a field. Its name is the id of both the block and its element.
func input(f chat.Field, first bool) *slack.InputBlock {
	block := slack.NewInputBlock(f.Name, line(f.Label, maxFieldText), nil, nil)
	block.Optional = !f.Required
	if f.Hint != "" {
		block.Hint = line(f.Hint, maxFieldText)
	}
	switch {
	case len(f.Choices) > 0:
		menu := slack.NewOptionsSelectBlockElement(slack.OptTypeStatic, nil, f.Name)
		for _, c := range f.Choices {
			item := option(c.Label, c.Value)
			menu.Options = append(menu.Options, item)
			if c.Value == f.Value {
				menu.InitialOption = item
			}
		}
		block.Element = menu
	case f.Kind == chat.PersonOption:
		block.Element = &slack.SelectBlockElement{
			Type:        slack.OptTypeUser,
			ActionID:    f.Name,
			InitialUser: strings.Trim(f.Value, "<@>"),
		}
	case f.Kind == chat.FileOption:
		block.Element = slack.NewFileInputBlockElement(f.Name).WithMaxFiles(1)
	default:
		text := slack.NewPlainTextInputBlockElement(nil, f.Name)
		text.InitialValue, text.Multiline, text.FocusOnLoad = f.Value, f.Lines, first
		block.Element = text
	}
	return block
}

// A view is a modal as it was submitted.
type view struct {
	Metadata string          `json:"private_metadata"`
	State    slack.ViewState `json:"state"`
}

// readForm completes a delivery from a submitted view. Fields left empty are left out.
//
// The workspace is the one in which the bot opened the form, which only the bot can write. The one that Slack
// names may be the other side of a shared channel, or the first in an organisation to have installed the app.
func (a *Adapter) readForm(d *delivery, v view) {
	var p pending
	if json.Unmarshal([]byte(v.Metadata), &p) != nil {
		d.declined = "I can't tell what this form is for, so nothing was saved. Copy what you wrote, and open it again."
	}
	d.fields = slices.Sorted(maps.Keys(v.State.Values))
	d.Submitted, d.Text, d.Origin, d.Options = true, p.Text, p.Origin, map[string]string{}
	d.Place.Workspace, d.Place.Channel, d.responseURL = p.Workspace, p.Channel, p.ResponseURL
	d.diverted = p.Diverted
	for name, block := range v.State.Values {
		switch field := block[name]; {
		case len(field.Files) > 0:
			d.File = a.in(p.Workspace).upload(sharedFileOf(field.Files[0]), errFileNotAllowed)
		case field.SelectedUser != "":
			d.Options[name] = "<@" + field.SelectedUser + ">"
		case field.SelectedOption.Value != "":
			d.Options[name] = field.SelectedOption.Value
		case strings.TrimSpace(field.Value) != "":
			d.Options[name] = keyboard.Replace(strings.TrimSpace(field.Value))
		}
	}
}

// objection is the acknowledgement that keeps a form open, with a problem under its field. A problem with
// the whole form goes under any field. It is nil if there is no problem, or no such field.
func (d *delivery) objection(p *chat.Problem) *slack.ViewSubmissionResponse {
	if p == nil || len(d.fields) == 0 {
		return nil
	}
	field := cmp.Or(p.Field, d.fields[0])
	if !slices.Contains(d.fields, field) {
		return nil
	}
	return slack.NewErrorsViewSubmissionResponse(map[string]string{field: layout.Line(p.Text, maxFieldText)})
}
