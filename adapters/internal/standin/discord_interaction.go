package standin

import (
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// tokenPrefix starts every interaction's token.
const tokenPrefix = "SECRET-"

// The types of interaction that people cause.
const (
	commandInteraction = 2
	pressInteraction   = 3
	typingInteraction  = 4
	submitInteraction  = 5
)

// The types of callback that the stand-in knows.
const (
	newMessage    = 4
	placeholder   = 5
	silentDefer   = 6
	updateMessage = 7
	suggestions   = 8
	openModal     = 9
)

func discordUser(u User) object {
	return object{
		"id":            u.ID,
		"username":      "user" + u.ID,
		"global_name":   nullable(u.Name),
		"discriminator": "0",
		"avatar":        nil,
		"bot":           u.Bot,
	}
}

func discordMember(u User) object {
	return object{
		"nick": nil, "roles": []string{}, "joined_at": "2024-01-01T00:00:00+00:00",
		"permissions": memberPermissions(u, false),
	}
}

func memberPermissions(u User, readOnly bool) string {
	permissions := int64(permitView | permitUseCommands)
	if u.Admin {
		permissions |= permitManageServer
	}
	if u.Admin || !readOnly {
		permissions |= permitSend | permitSendInThreads
	}
	if !u.NoExternalApps {
		permissions |= permitExternalApps
	}
	return strconv.FormatInt(permissions, 10)
}

// isPrivate reports whether a reply with those flags is ephemeral. Through a user install it may be so unasked.
func (s *Discord) isPrivate(d *Delivery, flags int) bool {
	mayNotPost := d.from.NoExternalApps || s.readOnly[d.in.ID] && !d.from.Admin
	return flags&ephemeralFlag != 0 || s.UserInstalled && s.contextOf(d.in) == 0 && mayNotPost
}

// categoryID is the parent of every channel that is not in another.
const categoryID = "900000000000000001"

func (s *Discord) interaction(d *Delivery, kind int, data object) object {
	in := object{
		"id": d.id, "application_id": s.AppID, "type": kind, "token": tokenPrefix + d.id, "version": 1, "data": data,
		"channel_id": d.in.ID, "channel": object{
			"id":   d.in.ID,
			"type": cmp.Or(s.types[d.in.ID], map[ChannelKind]int{Direct: 1, Thread: 11}[d.in.Kind]),
		},
		"app_permissions": strconv.FormatInt(s.permissions(d.in), 10), "attachment_size_limit": maxUpload,
		"locale": "en-GB",
	}
	in["authorizing_integration_owners"] = object{"0": s.GuildID}
	if s.UserInstalled {
		in["authorizing_integration_owners"] = object{"1": d.from.ID}
	}
	if context := s.contextOf(d.in); context != 0 {
		in["user"], in["context"] = discordUser(d.from), context
		return in
	}
	in["channel"].(object)["parent_id"] = cmp.Or(d.in.parent, categoryID)
	member := discordMember(d.from)
	member["user"], member["permissions"] = discordUser(d.from), memberPermissions(d.from, s.readOnly[d.in.ID])
	in["member"], in["guild_id"], in["context"] = member, s.GuildID, 0
	return in
}

// contextOf returns Discord's number for a kind of place: a server, the bot's conversation, or another.
func (s *Discord) contextOf(in Channel) int {
	switch {
	case in.Kind == Direct:
		return 1
	case s.types[in.ID] == groupDM:
		return 2
	}
	return 0
}

// A pick names the menu of one message on one user's screen.
type pick struct{ user, message string }

// keepPick leaves a menu showing the item that d picked, unless the callback updates its message.
func (s *Discord) keepPick(d *Delivery, callbackType int) {
	data, _ := d.Payload["data"].(object)
	values, picked := data["values"].([]string)
	switch {
	case d.pressed == nil:
	case callbackType == updateMessage:
		delete(s.picks, pick{d.from.ID, d.pressed.ID})
	case picked:
		s.picks[pick{d.from.ID, d.pressed.ID}] = values[0]
	}
}

func (s *Discord) press(d *Delivery, b Button) object {
	flags := 0
	if d.pressed.ephemeral {
		flags = ephemeralFlag
	}
	data := object{"custom_id": b.Value, "component_type": buttonComponent}
	if b.InMenu {
		if s.picks[pick{d.from.ID, d.pressed.ID}] == b.Value {
			s.complain("%q is still picked, so the client would send nothing", b.Label)
		}
		data = object{"custom_id": b.actionID, "component_type": menuComponent, "values": []string{b.Value}}
	}
	in := s.interaction(d, pressInteraction, data)
	in["message"] = object{
		"id": d.pressed.ID, "channel_id": d.in.ID, "flags": flags, "content": d.pressed.Text,
		"components": []object{
			{"type": 1, "components": []object{{"type": 2, "style": 2, "label": b.Label, "custom_id": b.Value}}},
		},
	}
	return in
}

// NewPing prepares the interaction with which Discord tries an endpoint. Its
// pong counts as an acknowledgement.
func (s *Discord) NewPing() *Delivery {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := s.newDelivery(User{}, Channel{})
	d.Payload = object{"id": d.id, "application_id": s.AppID, "type": 1, "token": tokenPrefix + d.id, "version": 1}
	return d
}

func (s *Discord) sign(d *Delivery, origin string, at time.Time) *http.Request {
	body, timestamp := encode(d.Payload), strconv.FormatInt(at.Unix(), 10)
	req := s.newRequest(origin+"/discord/interactions", "application/json", body)
	req.Header.Set("X-Signature-Timestamp", timestamp)
	req.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(s.key, append([]byte(timestamp), body...))))
	return req
}

func (s *Discord) acknowledge(d *Delivery, resp *http.Response, body []byte) error {
	switch {
	case resp.StatusCode == http.StatusAccepted && len(body) == 0:
		return nil // the callback goes by its own route
	case resp.Header.Get("Content-Type") != "application/json":
		return errors.New("the answer is not marked as JSON")
	case d.Payload["type"] == 1:
		var pong struct{ Type int }
		if json.Unmarshal(body, &pong) != nil || pong.Type != 1 || !d.acknowledge() {
			return fmt.Errorf("%s is not a timely pong", body)
		}
		return s.validate(discordSchemas+"PongInteractionCallbackRequest", body)
	case d.acknowledged:
		return nil // the answer to a replay goes to nobody
	}
	if a := s.takeCallback(d, body, nil); a.status != http.StatusNoContent {
		return fmt.Errorf("the answer was refused: %v", a.body)
	}
	return nil
}

// handleToken serves calls that an interaction's token authorises.
func (s *Discord) handleToken(pattern, name string, serve func(call, *Delivery) answer) {
	s.handleAPI(pattern, name, func(c call) answer {
		d := s.deliveries[strings.TrimPrefix(c.PathValue("token"), tokenPrefix)]
		switch {
		case d == nil || time.Since(d.sent) > 15*time.Minute:
			return discordError(http.StatusUnauthorized, 50027, "Invalid Webhook Token")
		case name != DiscordCallback && (d.original == nil || c.PathValue("app") != s.AppID):
			return discordError(http.StatusNotFound, 10015, "Unknown Webhook")
		case c.uploads() && s.permissions(d.in)&permitAttach == 0:
			// Whether replies to interactions need this is not documented.
			return discordError(http.StatusForbidden, 50013, "Missing Permissions")
		}
		return serve(c, d)
	})
}

func (s *Discord) callBack(c call, d *Delivery) answer {
	body, uploads, err := readBody(c)
	if err != nil || c.PathValue("id") != d.id {
		return s.invalid("callback", err)
	}
	return s.takeCallback(d, body, uploads)
}

func (s *Discord) takeCallback(d *Delivery, body []byte, uploads []File) answer {
	var callback struct {
		Type int
		Data discordMessage
	}
	err := json.Unmarshal(body, &callback)
	switch {
	case callback.Type == suggestions || d.Payload["type"] == typingInteraction:
		return s.popUp(d, body, s.readSuggestions)
	case callback.Type == openModal:
		return s.popUp(d, body, s.readModal)
	}
	updates := callback.Type == silentDefer || callback.Type == updateMessage
	schema, old := "CreateMessageInteractionCallbackRequest", Message{}
	if updates && d.pressed != nil {
		schema, old = "UpdateMessageInteractionCallbackRequest", *d.pressed
	}
	m, broken := callback.Data.apply(old, uploads, callback.Type == newMessage || callback.Type == updateMessage)
	broken.add(err)
	broken.add(s.validate(discordSchemas+schema, body))
	broken.require(newMessage <= callback.Type && callback.Type <= updateMessage, "an unknown type of callback")
	broken.require(!updates || d.pressed != nil, "only a press has a message to update")
	outcome := s.admitCallback(d, broken.err())
	if outcome.status != http.StatusNoContent {
		return outcome
	}

	s.keepPick(d, callback.Type)
	d.original = d.pressed
	if !updates {
		d.original = s.create(m, d.in, d.from.ID, s.isPrivate(d, callback.Data.Flags))
	}
	switch callback.Type {
	case placeholder:
		d.loading = true
	case newMessage:
		d.replied(d.original)
	case updateMessage:
		if callback.Data.changesMessage() {
			s.edit(d.original, m)
			d.replied(d.original)
		}
	}
	return outcome
}

// popUp takes a callback that makes no message.
func (s *Discord) popUp(d *Delivery, body []byte, read func(*Delivery, []byte) (Message, error)) answer {
	m, err := read(d, body)
	outcome := s.admitCallback(d, err)
	if outcome.status == http.StatusNoContent {
		d.replied(&m)
	}
	return outcome
}

// admitCallback accepts one that is well formed, the first, and in time.
func (s *Discord) admitCallback(d *Delivery, malformed error) answer {
	switch {
	case malformed != nil:
		return s.invalid("callback", malformed)
	case d.acknowledged:
		return discordError(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
	case !d.acknowledge():
		return discordError(http.StatusNotFound, 10062, "Unknown interaction")
	}
	return answer{status: http.StatusNoContent}
}

func (s *Discord) editOriginal(c call, d *Delivery) answer {
	m, _, err := s.readMessage(c, "IncomingWebhookUpdateRequestPartial", *d.original)
	if err != nil {
		return s.invalid("edit", err)
	}
	return s.fill(d, m)
}

// answerFollows is what the adapter puts in a private placeholder before a late public reply. People read
// past it, so it does not count as a reply.
const answerFollows = "Done. The answer follows."

func (s *Discord) fill(d *Delivery, m Message) answer {
	s.edit(d.original, m)
	if d.loading {
		d.loading, d.original.Edits = false, 0
	}
	if m.Text != answerFollows {
		d.replied(d.original)
	}
	return answer{body: object{"id": d.original.ID}}
}

func (s *Discord) followUp(c call, d *Delivery) answer {
	m, draft, err := s.readMessage(c, "IncomingWebhookRequestPartial", Message{})
	if err != nil {
		return s.invalid("follow-up", err)
	}
	if d.loading {
		return s.fill(d, m) // whatever its flags say
	}
	created := s.create(m, d.in, d.from.ID, s.isPrivate(d, draft.Flags))
	d.replied(created)
	return answer{body: object{"id": created.ID}}
}
