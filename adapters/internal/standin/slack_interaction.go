package standin

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	slackEscapes   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	escapedMention = regexp.MustCompile(`&lt;@(U\d+)&gt;`)
	escapedChannel = regexp.MustCompile(`&lt;(#\w+)&gt;`)
	// typedCrowd is what Slack makes of typing @channel, @here or @everyone.
	typedCrowd = regexp.MustCompile(`\B@(channel|here|everyone)\b`)
)

const responseURLLife = 30 * time.Minute

// ExpireResponseURLs ages every delivery so far until its response URL is refused.
func (s *Slack) ExpireResponseURLs() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.deliveries {
		d.sent = d.sent.Add(-responseURLLife)
	}
}

func (s *Slack) responseURL(d *Delivery) string { return s.origin + "/hooks/" + d.id + "/SECRET" }

func (s *Slack) command(d *Delivery, text string) (object, error) {
	if !s.need("commands") || d.in.Kind == Thread || d.from.Guest {
		return nil, errors.New("the command is not offered here")
	}
	text = escapedMention.ReplaceAllString(typedCrowd.ReplaceAllString(slackEscapes.Replace(text), "<!$1>"),
		"<@$1|someone>")
	return object{
		"command": s.slash, "text": text, "team_id": s.teamOf(d), "team_domain": "stand-in", "api_app_id": "ACOINBOT00",
		"channel_id": d.in.ID, "channel_name": "general", "user_id": d.from.ID, "user_name": d.from.Name,
		"response_url": s.responseURL(d), "trigger_id": d.id, "is_enterprise_install": strconv.FormatBool(s.OrgWide),
	}, nil
}

func (s *Slack) interaction(d *Delivery, kind string) object {
	user := object{"id": d.from.ID, "username": d.from.Name, "team_id": s.teamOf(d)}
	in := object{
		"type":                  kind,
		"api_app_id":            "ACOINBOT00",
		"trigger_id":            d.id,
		"team":                  object{"id": s.teamOf(d)},
		"enterprise":            nil,
		"user":                  user,
		"is_enterprise_install": s.OrgWide,
	}
	switch {
	case s.OrgWide:
		in["team"], in["enterprise"], user["team_id"] = nil, object{"id": "EORGANISATION"}, "TELSEWHERE"
	case kind == "view_submission" && d.in.Kind == Shared:
		in["team"] = object{"id": "TELSEWHERE"}
	}
	return in
}

func (s *Slack) teamOf(d *Delivery) string { return cmp.Or(d.in.workspace, s.TeamID) }

func (s *Slack) useMenu(d *Delivery, item string, target Message) (object, error) {
	if s.shortcuts[item] == "" || !s.need("commands") {
		return nil, errors.New("the manifest has no such shortcut")
	}
	message := s.describe(d, target)
	message["type"], message["ts"], message["team"] = "message", s.newID('M'), s.teamOf(d)
	if target.Thread != "" {
		message["thread_ts"] = target.Thread
	}
	in := s.interaction(d, "message_action")
	in["user"] = object{"id": d.from.ID, "name": d.from.Name}
	in["callback_id"], in["message"] = s.shortcuts[item], message
	in["channel"], in["response_url"] = object{"id": d.in.ID}, s.responseURL(d)
	return in, nil
}

// describe returns what a message shows, as Slack sends it when its menu is used.
func (s *Slack) describe(d *Delivery, m Message) object {
	text := escapedChannel.ReplaceAllString(slackEscapes.Replace(m.Text), "<$1>")
	message := object{"text": typedCrowd.ReplaceAllString(text, "<!$1>")}
	switch {
	case len(m.Files) > 0 && d.file.Stub:
		message["files"] = []object{{"id": d.id, "file_access": "check_file_info"}}
	case len(m.Files) > 0:
		message["files"] = []object{s.describeFile(d)}
	}
	if m.Forwarded != nil {
		forward := s.describe(d, *m.Forwarded)
		forward["is_share"], forward["from_url"] = true, "https://stand-in.example/archives/C1/p1700000000000100"
		forward["ts"], forward["fallback"] = "1700000000.000100", "[November 14th, 2023 10:13 PM] someone"
		message["attachments"] = []object{forward}
	}
	maps.Copy(message, m.Extra)
	return message
}

func (s *Slack) press(d *Delivery, b Button) object {
	in := s.interaction(d, "block_actions")
	in["channel"], in["response_url"] = object{"id": d.in.ID}, s.responseURL(d)
	in["container"] = object{
		"type":         "message",
		"message_ts":   d.pressed.ID,
		"channel_id":   d.in.ID,
		"is_ephemeral": d.pressed.ephemeral,
	}
	action := object{"block_id": "b", "action_id": b.actionID, "action_ts": SlackTime(time.Now())}
	in["actions"] = []object{action}
	if b.InMenu {
		action["type"] = "static_select"
		action["selected_option"] = menuOption{textObject{Text: b.Label}, b.Value}.picked()
	} else {
		action["type"], action["value"] = "button", b.Value
	}
	if !d.pressed.ephemeral {
		in["message"] = object{"type": "message", "ts": d.pressed.ID, "text": d.pressed.Text}
	}
	return in
}

// SlackTime writes a time as Slack does.
func SlackTime(t time.Time) string { return fmt.Sprintf("%d.%06d", t.Unix(), t.Nanosecond()/1e3) }

func isCommand(d *Delivery) bool { return d.Payload["command"] != nil }

func (s *Slack) sign(d *Delivery, origin string, at time.Time) *http.Request {
	path, form := "/slack/commands", url.Values{}
	if isCommand(d) {
		for key, value := range d.Payload {
			form.Set(key, fmt.Sprint(value))
		}
	} else {
		path, form["payload"] = "/slack/interactions", []string{string(encode(d.Payload))}
	}
	body, timestamp := form.Encode(), strconv.FormatInt(at.Unix(), 10)
	contentType := "application/x-www-form-urlencoded"
	if isEvent(d) {
		path, contentType, body = "/slack/events", "application/json", string(encode(d.Payload))
	}
	mac := hmac.New(sha256.New, []byte(s.SigningSecret))
	fmt.Fprintf(mac, "v0:%s:%s", timestamp, body)
	req := s.newRequest(origin+path, contentType, []byte(body))
	req.Header.Set("X-Slack-Request-Timestamp", timestamp)
	req.Header.Set("X-Slack-Signature", fmt.Sprintf("v0=%x", mac.Sum(nil)))
	return req
}

func (s *Slack) acknowledge(d *Delivery, resp *http.Response, body []byte) error {
	if resp.StatusCode != http.StatusOK || len(body) > 0 && resp.Header.Get("Content-Type") != "application/json" {
		return fmt.Errorf("the stand-in takes only a 200 that is empty or JSON, not %s %q", resp.Status, body)
	}
	s.settle(d, body)
	if !d.acknowledged {
		return ErrUnacknowledged
	}
	return nil
}

func (s *Slack) respond(c call) answer {
	refuse := func(name string) answer {
		return answer{status: http.StatusNotFound, body: object{"ok": false, "error": name}}
	}
	d := s.deliveries[c.PathValue("id")]
	if d == nil || time.Since(d.sent) > responseURLLife {
		return refuse("expired_url")
	}
	d.uses++
	if d.uses > 5 {
		s.complain("a response URL is good for five uses")
		return refuse("used_url")
	}
	var r struct {
		Text    string
		Blocks  []block
		Type    string `json:"response_type"`
		Replace *bool  `json:"replace_original"`
		Action  string `json:"response_action"`
	}
	if err := json.Unmarshal(c.body, &r); err != nil || c.Header.Get("Content-Type") != "application/json" {
		s.complain("a response must be JSON: %v", err)
		return refuse("invalid_payload")
	}
	if r.Action != "" {
		s.complain("a response_action travels only in an acknowledgement")
		return refuse("invalid_payload")
	}
	m, refused := s.readMessage(r.Text, r.Blocks)
	m.JSON = c.body
	asker := d
	if opened := s.modals[d.id]; opened != nil {
		asker = opened.waiting
	}
	switch {
	case refused != nil:
		return answer{status: http.StatusNotFound, body: refused}
	case len(m.Files) > 0 && s.HooksRefusePictures:
		return answer{status: http.StatusNotFound, body: invalidBlocks(invalidFile)}
	case d.pressed != nil && (r.Replace == nil || *r.Replace): // for all who see it, whatever its type
		s.edit(d.pressed, m)
		asker.replied(d.pressed)
	default:
		asker.replied(s.create(m, d.in, d.from.ID, r.Type != "in_channel"))
	}
	return slackOK(object{})
}
