package standin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// A modal is a view that the bot has opened. Its id is "V" and its trigger.
type modal struct {
	shown    Message // with what was last typed
	inputs   []block // in step with the form's fields
	metadata string
	waiting  *Delivery // takes what is said through the opener's response URL
	closed   bool
}

// openView shows a modal, which counts as the reply. But if the command came
// with a file and the modal asks for one, the person picks it and submits.
func (s *Slack) openView(c call) answer {
	var r struct {
		TriggerID string `json:"trigger_id"`
		View      struct {
			Type                 string
			Title, Submit, Close *textObject
			Blocks               []block
			Metadata             string `json:"private_metadata"`
		}
	}
	var broken checklist
	broken.add(json.Unmarshal(c.body, &r))
	view := r.View
	plainButtons := view.Submit.isPlain(24) && (view.Close == nil || view.Close.isPlain(24))
	broken.require(view.Type == "modal" && view.Title.isPlain(24) && plainButtons,
		"a modal's title and buttons are plain text of up to 24 characters")
	broken.require(within(view.Metadata, 0, 3000), "a modal's metadata is limited to 3,000 characters")
	broken.require(len(view.Blocks) <= 100 && len(c.body) <= 250_000, "a modal is limited to 100 blocks and 250 kB")
	reader := blockReader{slack: s, checklist: &broken, Message: Message{Form: new(Form), JSON: c.body}}
	reader.blocks(view.Blocks)
	if err := broken.err(); err != nil {
		s.complain("Slack would refuse this modal: %v", err)
		return slackError("invalid_arguments")
	}

	d := s.deliveries[r.TriggerID]
	wantsFile := slices.ContainsFunc(reader.inputs, func(b block) bool { return b.Element.Type == "file_input" })
	switch {
	case d == nil || time.Since(d.sent) > s.deadline:
		return slackError("expired_trigger_id")
	case s.modals[d.id] != nil:
		return slackError("exchanged_trigger_id")
	case wantsFile && !s.need("files:read"):
		return slackError("missing_scope")
	}
	shown := reader.Message
	shown.ID, shown.Channel, shown.OnlyFor = "V"+d.id, d.in, d.from.ID
	shown.Title, shown.Text = view.Title.Text, strings.TrimSuffix(view.Title.Text+"\n"+shown.Text, "\n")
	m := &modal{shown: shown, inputs: reader.inputs, metadata: view.Metadata, waiting: d}
	s.modals[d.id] = m
	if wantsFile && d.file != nil {
		s.pickFile(d, m)
	} else {
		d.replied(&shown)
	}
	return slackOK(object{"view": object{"id": shown.ID}})
}

// input reads an input block as a field.
func (r *blockReader) input(b block) {
	if r.Form == nil || b.Element == nil || !b.Label.isPlain(2000) || b.Hint != nil && !b.Hint.isPlain(2000) {
		r.require(false,
			"an input belongs in a modal, and has an element, and a label and hint of up to 2,000 plain characters")
		return
	}
	e, f := *b.Element, Field{Label: b.Label.Text, Required: !b.Optional}
	r.require(b.BlockID != "" && within(e.ActionID, 1, 255), "an input needs ids by which to be read")
	r.require(!e.Focus || !slices.ContainsFunc(r.inputs, func(other block) bool { return other.Element.Focus }),
		"only one element has the focus")
	switch e.Type {
	case "plain_text_input":
		r.require(within(e.InitialValue, 0, 3000), "a text input holds up to 3,000 characters")
		f.Value = e.InitialValue
	case "static_select":
		r.menu(e)
		for _, o := range e.Options {
			f.Choices = append(f.Choices, o.Text.Text)
		}
		if e.InitialOption != nil {
			f.Value = e.InitialOption.Text.Text
		}
	case "users_select":
		_, known := r.slack.users[e.InitialUser]
		r.require(known || e.InitialUser == "", "an initial user is an account's id")
		f.Value = e.InitialUser
	default:
		r.require(e.Type == "file_input", "the stand-in knows no input "+e.Type)
	}
	r.inputs, r.Form.Fields = append(r.inputs, b), append(r.Form.Fields, f)
}

// pickFile submits a modal with the command's file, by the route that the command took.
func (s *Slack) pickFile(command *Delivery, m *modal) {
	d, origin, shown := s.newDelivery(command.from, command.in), command.origin, m.shown
	d.pressed, d.file = &shown, command.file
	var err error
	d.Payload, err = s.submit(d, nil)
	if err != nil {
		s.complain("a file is not enough for this modal: %v", err)
		return
	}
	m.waiting = command
	s.background.Go(func() {
		if err := d.sendTo(origin); err != nil {
			s.t.Logf("stand-in: submitting a file: %v", err)
		}
	})
}

func (s *Slack) modalOf(submission *Delivery) *modal {
	if submission.pressed == nil || submission.pressed.Form == nil {
		return nil
	}
	return s.modals[strings.TrimPrefix(submission.pressed.ID, "V")]
}

func (s *Slack) submit(d *Delivery, values map[string]string) (object, error) {
	m := s.modalOf(d)
	if m == nil || m.closed {
		return nil, errors.New("it has closed")
	}
	fields, state, unused := slices.Clone(m.shown.Form.Fields), object{}, maps.Clone(values)
	for i, b := range m.inputs {
		f := &fields[i]
		if value, given := values[f.Label]; given {
			f.Value = value
		}
		delete(unused, f.Label)
		entry, err := s.fill(d, *b.Element, *f)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Label, err)
		}
		f.Problem, state[b.BlockID] = "", object{b.Element.ActionID: entry}
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("it has no field for %q", unused)
	}
	m.shown.Form, m.waiting = &Form{Fields: fields}, d
	in := s.interaction(d, "view_submission")
	in["view"] = object{
		"id":                    m.shown.ID,
		"type":                  "modal",
		"private_metadata":      m.metadata,
		"app_installed_team_id": cmp.Or(s.firstInstall, s.teamOf(d)),
		"state":                 object{"values": state},
	}
	return in, nil
}

// fill returns an element's state, or why Slack's client would not send it.
func (s *Slack) fill(d *Delivery, e block, f Field) (object, error) {
	state, chosen := object{"type": e.Type}, slices.Index(f.Choices, f.Value)
	switch {
	case e.Type == "file_input" && d.file != nil:
		state["files"] = []object{s.describeFile(d)}
	case f.Value == "" && f.Required:
		return nil, errors.New("it is required")
	case f.Value == "":
		state["value"] = nil
	case chosen >= 0:
		state["selected_option"] = e.Options[chosen].picked()
	case e.Type == "users_select":
		state["selected_user"] = f.Value
	case e.Type == "plain_text_input" && within(f.Value, 1, 3000) && (e.Multiline || !strings.Contains(f.Value, "\n")):
		state["value"] = f.Value
	default:
		return nil, fmt.Errorf("it does not take %.80q", f.Value)
	}
	return state, nil
}

// settle takes an acknowledgement and its payload. That of a submission closes
// the modal if it is empty, and otherwise shows problems in it.
func (s *Slack) settle(d *Delivery, payload []byte) {
	var ack struct {
		Action string `json:"response_action"`
		Errors map[string]string
	}
	m := s.modalOf(d)
	hasErrors := m != nil && json.Unmarshal(payload, &ack) == nil && ack.Action == "errors" && len(ack.Errors) > 0
	if len(payload) > 0 && !hasErrors {
		s.complain("the stand-in takes an empty acknowledgement, or errors for a submission, and not %.200s", payload)
	}
	if repeat := d.acknowledged; !d.acknowledge() || repeat || m == nil {
		return
	}
	m.closed = len(ack.Errors) == 0
	if m.closed {
		return
	}
	fields := slices.Clone(m.shown.Form.Fields)
	for id, problem := range ack.Errors {
		i := slices.IndexFunc(m.inputs, func(b block) bool { return b.BlockID == id })
		if i < 0 || problem == "" {
			s.complain("an error has text, and is keyed by an input's block_id, unlike %q: %q", id, problem)
			continue
		}
		fields[i].Problem = problem
	}
	m.shown.Form = &Form{Fields: fields}
	m.waiting.replied(&m.shown)
}
