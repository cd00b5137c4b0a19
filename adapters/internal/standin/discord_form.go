package standin

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The types of component that the stand-in knows.
const (
	rowComponent    = 1
	buttonComponent = 2
	menuComponent   = 3
	textComponent   = 4
	personComponent = 5
	proseComponent  = 10
	labelComponent  = 18
	fileComponent   = 19
)

const paragraphStyle = 2

// A discordComponent is any part of a message's rows or of a modal.
type discordComponent struct {
	Type, Style                                     int
	CustomID                                        string `json:"custom_id"`
	Label, Description, Placeholder, Content, Value string
	Disabled                                        bool
	Required                                        *bool
	MinValues                                       *int                  `json:"min_values"`
	DefaultValues                                   []struct{ ID string } `json:"default_values"`
	Options                                         []discordItem
	Components                                      []discordComponent
	Component                                       *discordComponent
}

type discordItem struct {
	Label, Value string
	Default      bool
}

func (c discordComponent) checkMenu(broken *checklist) {
	broken.require(1 <= len(c.Options) && len(c.Options) <= 25, "a menu has 1 to 25 options")
	broken.require(within(c.Placeholder, 0, 150), "a menu's placeholder is limited to 150 characters")
	for i, o := range c.Options {
		broken.require(within(o.Label, 1, 100) && within(o.Value, 1, 100),
			"an option's label and value have 1 to 100 characters")
		broken.require(!slices.ContainsFunc(c.Options[:i], func(earlier discordItem) bool {
			return earlier.Value == o.Value
		}), "an option's value cannot repeat")
	}
}

type discordModal struct {
	Data struct {
		CustomID   string `json:"custom_id"`
		Title      string
		Components []discordComponent
	}
}

// readModal returns the form that a callback opens. It has the id of d, by
// which a submission finds the message that it came from.
func (s *Discord) readModal(d *Delivery, body []byte) (Message, error) {
	var broken checklist
	var callback discordModal
	broken.add(json.Unmarshal(body, &callback))
	broken.add(s.validate(discordSchemas+"ModalInteractionCallbackRequest", body))
	modal := callback.Data
	broken.require(d.Payload["type"] == commandInteraction || d.Payload["type"] == pressInteraction,
		"only a command or a press can open a modal")
	broken.require(within(modal.Title, 1, 45), "a title has 1 to 45 characters")
	broken.require(within(modal.CustomID, 1, 100), "a custom_id has 1 to 100 characters")
	broken.require(1 <= len(modal.Components) && len(modal.Components) <= 5, "a modal has 1 to 5 components")

	m := Message{
		ID:      d.id,
		Channel: d.in,
		OnlyFor: d.from.ID,
		Title:   modal.Title,
		Text:    modal.Title,
		Form:    &Form{},
		JSON:    body,
	}
	ids := map[string]bool{}
	for _, c := range modal.Components {
		switch {
		case c.Type == proseComponent:
			broken.require(within(c.Content, 1, 4000), "a text display has 1 to 4,000 characters")
			m.Text += "\n" + m.readMarkdown(c.Content)
		case c.Type == labelComponent && c.Component != nil:
			broken.require(!ids[c.Component.CustomID], "a custom_id cannot repeat")
			ids[c.Component.CustomID] = true
			m.Form.Fields = append(m.Form.Fields, c.field(&broken))
		default:
			broken.require(false, "a modal holds text displays, and inputs in labels")
		}
	}
	// A phone goes on showing what it first saw under a custom_id.
	key := d.from.ID + " " + modal.CustomID
	if first, seen := s.modals[key]; seen {
		first.ID, first.Channel = m.ID, m.Channel
		return first, broken.err()
	}
	s.modals[key] = m
	return m, broken.err()
}

// field reads a label and its input.
func (c discordComponent) field(broken *checklist) Field {
	input := c.Component
	f := Field{Label: c.Label, Value: input.Value, Required: input.Required == nil || *input.Required}
	broken.require(within(c.Label, 1, 45) && within(c.Description, 0, 100),
		"a label has 1 to 45 characters, and a description up to 100")
	broken.require(within(input.CustomID, 1, 100), "a custom_id has 1 to 100 characters")
	broken.require(input.Label == "" && !input.Disabled, "an input cannot be disabled, or have a label of its own")
	broken.require(!f.Required || input.MinValues == nil || *input.MinValues > 0,
		"a required input takes at least one value")
	switch input.Type {
	case textComponent:
		broken.require(input.Style == 1 || input.Style == paragraphStyle, "a text input has the style 1 or 2")
		broken.require(within(input.Value, 0, 4000), "a text input is limited to 4,000 characters")
	case menuComponent:
		input.checkMenu(broken)
		for _, o := range input.Options {
			f.Choices = append(f.Choices, o.Label)
			if o.Default {
				broken.require(f.Value == "", "a menu has one default")
				f.Value = o.Label
			}
		}
	case personComponent:
		for _, person := range input.DefaultValues {
			f.Value = person.ID
		}
	default:
		broken.require(input.Type == fileComponent, "an unknown type of input")
	}
	return f
}

// submit does the client's work, and refuses what the client would.
func (s *Discord) submit(d *Delivery, values map[string]string) (object, error) {
	var modal discordModal
	form := d.pressed
	if err := json.Unmarshal(form.JSON, &modal); err != nil {
		return nil, err
	}
	var components []object
	fields, unused, resolved := form.Form.Fields, maps.Clone(values), object{}
	for i, c := range modal.Data.Components {
		part := object{"type": c.Type, "id": i + 1}
		components = append(components, part)
		if c.Type != labelComponent {
			continue
		}
		f := fields[0]
		if value, given := values[f.Label]; given {
			f.Value = value
		}
		input, ok := s.fillIn(d, *c.Component, f, resolved)
		if !ok {
			return nil, fmt.Errorf("%s does not take %.80q", f.Label, f.Value)
		}
		part["component"], fields = input, fields[1:]
		delete(unused, f.Label)
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("there are no fields for %q", unused)
	}

	in := s.interaction(d, submitInteraction, object{
		"custom_id":  modal.Data.CustomID,
		"components": components,
		"resolved":   resolved,
	})
	opener := s.deliveries[form.ID]
	d.pressed = opener.pressed
	if d.pressed != nil {
		in["message"] = opener.Payload["message"]
	}
	return in, nil
}

func (s *Discord) fillIn(d *Delivery, input discordComponent, f Field, resolved object) (_ object, ok bool) {
	filled := object{"type": input.Type, "custom_id": input.CustomID}
	var picked any
	switch {
	case input.Type == textComponent:
		filled["value"] = f.Value
		linesFit := input.Style == paragraphStyle || !strings.Contains(f.Value, "\n")
		return filled, length(f.Value) <= 4000 && (f.Value != "" || !f.Required) && linesFit
	case input.Type == fileComponent && d.file != nil:
		picked, ok = s.value(d, registered{Type: attachmentOption}, "", resolved)
	case f.Value == "":
		filled["values"] = []any{}
		return filled, !f.Required
	case input.Type == personComponent:
		picked, ok = s.value(d, registered{Type: userOption}, f.Value, resolved)
	case slices.Contains(f.Choices, f.Value):
		picked, ok = input.Options[slices.Index(f.Choices, f.Value)].Value, true
	}
	filled["values"] = []any{picked}
	return filled, ok
}
