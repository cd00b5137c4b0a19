package standin

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"
)

// The names of Slack's calls that are not methods.
const (
	SlackResponse = "response URL"
	SlackUpload   = "upload"
	SlackDownload = "download"
	SlackPong     = "pong"
)

// Calls a minute in Slack's tiers.
const (
	tier3 = 50
	tier4 = 100
)

// SlackLimits says how a stand-in reads Slack's rate limits, whose bursts are not published.
type SlackLimits int

// The readings. Both that have limits allow a post a second in each channel, and three at once.
const (
	LongBursts  SlackLimits = iota // a method's calls for a minute may come at once
	ShortBursts                    // a tenth of them may
	NoLimits
)

// Slack stands in for Slack: one app, installed in one workspace, which any
// [Workspace] can add too. Its fields may be changed until the bot starts.
type Slack struct {
	*Chat
	*SocketMode
	BotToken, AppToken, SigningSecret string // for the adapter's options
	ClientID, ClientSecret            string
	TeamID                            string
	Scopes                            []string // that the bot's token has
	// OrgWide installs the app across an Enterprise Grid organisation, where
	// only commands name the workspace, and downloads are redirected.
	OrgWide bool
	// Grid makes the workspace one of several in an organisation, where
	// users.info lists a person's workspaces instead of naming one.
	Grid bool
	// HooksRefusePictures makes response URLs refuse an upload that is shared
	// with nobody. Slack does not say whether they do.
	HooksRefusePictures bool
	// Withholds says how a download is refused.
	Withholds Withholding

	slash         string
	validate      validator
	limits        limits
	reading       SlackLimits
	firstInstall  string          // the organisation's workspace that installed the app first
	signIn        string          // the address of the sign-in page
	needed        map[string]bool // scopes
	archived      map[string]bool // channels
	codes, tokens map[string]*grant
	shortcuts     map[string]string // callback ids, by name
	files         map[string]*upload
	modals        map[string]*modal // by the trigger that each has spent
}

// NewSlack starts a stand-in that stops when the test ends.
func NewSlack(tb testing.TB) *Slack {
	tb.Helper()
	s := &Slack{
		BotToken: "xoxb-stand-in-SECRET", AppToken: "xapp-stand-in-SECRET", SigningSecret: "stand-in-signing-SECRET",
		Scopes: []string{
			"chat:write", "chat:write.public", "commands", "files:read", "files:write", "im:write", "users:read",
		},
		slash: "/coins", validate: newValidator(tb), limits: limits{}, needed: map[string]bool{},
		files: map[string]*upload{}, modals: map[string]*modal{},
	}
	s.archived, s.codes, s.tokens = map[string]bool{}, map[string]*grant{}, map[string]*grant{}
	s.ClientID, s.ClientSecret = "1234.5678", "stand-in-client-SECRET"
	s.shortcuts = map[string]string{"Solve this": "solve_this"}
	s.Chat = newChat(tb, s)
	s.APIURL, s.TeamID = s.origin+"/api/", s.newID('T')
	s.SocketMode = newSocketMode(s)
	signIn := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		s.complain("the bot followed a redirect away from the file hosts")
	}))
	tb.Cleanup(signIn.Close)
	s.signIn = signIn.URL

	s.method("auth.test", "", tier4, s.authTest)
	s.method("apps.connections.open", "", tier3, s.openConnection)
	s.method("chat.postMessage", "chat:write", 300, s.postMessage)
	s.method("chat.postEphemeral", "chat:write", tier4, s.postEphemeral)
	s.method("chat.update", "chat:write", tier3, s.update)
	s.method("chat.delete", "chat:write", tier3, s.deleteMessage)
	s.method("conversations.open", "im:write", tier3, s.openConversation)
	s.method("users.info", "users:read", tier4, s.userInfo)
	s.method("views.open", "", tier4, s.openView)
	s.method("files.getUploadURLExternal", "files:write", tier4, s.startUpload)
	s.method("files.completeUploadExternal", "files:write", tier4, s.completeUpload)
	s.method("files.info", "files:read", tier4, s.fileInfo)
	s.method("files.delete", "files:write", tier3, s.deleteFile)
	s.handle("POST /api/oauth.v2.access", "oauth.v2.access", s.exchange)
	s.handle("POST /upload/{file}", SlackUpload, s.receiveUpload)
	s.handle("GET /files-pri/{id}/download", SlackDownload, s.download)
	s.handle("GET /files-origin/{id}/download", SlackDownload, s.download)
	s.handle("POST /hooks/{id}/SECRET", SlackResponse, s.respond)
	return s
}

func (*Slack) id(kind byte, n int64) string {
	if kind == 'M' {
		return fmt.Sprintf("%d.%06d", time.Now().Unix(), n%1e6)
	}
	return fmt.Sprintf("%c%010d", kind, n)
}

// Install creates the app from a manifest, whose command and scopes it takes.
func (s *Slack) Install(manifest []byte) {
	var app struct {
		Features struct {
			Home struct {
				Messages bool `json:"messages_tab_enabled"`
			} `json:"app_home"`
			Commands []struct {
				Command, URL string
				Escape       bool `json:"should_escape"`
			} `json:"slash_commands"`
			Shortcuts []struct {
				Name, Type string
				ID         string `json:"callback_id"`
			}
		}
		OAuth    struct{ Scopes struct{ Bot []string } } `json:"oauth_config"`
		Settings struct {
			Interactivity struct {
				Enabled bool   `json:"is_enabled"`
				URL     string `json:"request_url"`
			}
			SocketMode bool `json:"socket_mode_enabled"`
			OrgDeploy  bool `json:"org_deploy_enabled"`
		}
	}
	var broken checklist
	broken.add(json.Unmarshal(manifest, &app))
	broken.add(s.validate(manifestSchema, manifest))
	broken.require(len(app.Features.Commands) == 1, "the stand-in takes one command")
	broken.require(app.Settings.Interactivity.Enabled, "buttons need interactivity")
	broken.require(app.Features.Home.Messages, "direct messages need the messages tab")
	broken.require(app.Settings.OrgDeploy || !s.OrgWide, "an org-wide install needs org_deploy_enabled")
	clear(s.shortcuts)
	for _, shortcut := range app.Features.Shortcuts {
		broken.require(shortcut.Type == "message", "the stand-in takes only messages' shortcuts")
		s.shortcuts[shortcut.Name] = shortcut.ID
	}
	for _, c := range app.Features.Commands {
		s.slash, s.Scopes = c.Command, app.OAuth.Scopes.Bot
		broken.require(strings.HasPrefix(c.Command, "/") && within(c.Command, 2, 32),
			"a command is a slash and up to 31 characters")
		broken.require(c.Escape, "mentions arrive without ids unless should_escape is set")
		secure := strings.HasPrefix(c.URL, "https://") && strings.HasPrefix(app.Settings.Interactivity.URL, "https://")
		broken.require(app.Settings.SocketMode || secure,
			"without Socket Mode, commands and interactivity need https addresses")
	}
	if err := broken.err(); err != nil {
		s.complain("this manifest would not work: %v", err)
	}
}

// ScopesNeeded returns, in order, the scopes that the bot has relied on so far.
func (s *Slack) ScopesNeeded() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.needed))
}

// need reports whether the bot has a scope, and notes that it mattered.
func (s *Slack) need(scope string) bool {
	s.needed[scope] = true
	return slices.Contains(s.Scopes, scope)
}

// method serves a method of the Web API.
func (s *Slack) method(name, scope string, perMinute int, serve func(call) answer) {
	s.handle("POST /api/"+name, name, func(c call) answer {
		token, bearer := strings.CutPrefix(c.Header.Get("Authorization"), "Bearer ")
		if !bearer {
			token = c.PostFormValue("token")
		}
		var refusal string
		c.workspace, refusal = s.workspaceOf(token)
		switch {
		case token == "":
			return slackError("not_authed")
		case refusal != "":
			return slackError(refusal)
		case (token == s.AppToken) != (name == "apps.connections.open"):
			return slackError("not_allowed_token_type")
		case scope != "" && !s.need(scope):
			return slackError("missing_scope")
		}
		burst, period := perMinute, time.Minute
		if s.reading == ShortBursts {
			burst, period = burst/10, period/10
		}
		if wait := s.spend(c.workspace+name, burst, period); wait > 0 {
			return s.slowDown(wait)
		}
		s.checkReach(c)
		return serve(c)
	})
}

// SetSlackLimits changes the rate limits, at first [LongBursts], and forgets the calls so far.
func (s *Slack) SetSlackLimits(reading SlackLimits) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reading, s.limits = reading, limits{}
}

func (s *Slack) spend(key string, n int, period time.Duration) (wait time.Duration) {
	if s.reading == NoLimits {
		return 0
	}
	return s.limits.spend(key, n, period)
}

func (s *Slack) slowDown(wait time.Duration) answer {
	return s.tooMany(wait, object{"ok": false, "error": "ratelimited"})
}

func slackError(name string) answer { return answer{body: object{"ok": false, "error": name}} }

func slackOK(fields object) answer {
	fields["ok"] = true
	return answer{body: fields}
}

func (s *Slack) authTest(c call) answer {
	installedIn := c.workspace
	if s.OrgWide {
		installedIn = "EORGANISATION"
	}
	a := slackOK(object{"team_id": installedIn, "user_id": "UCOINBOT00", "bot_id": "BCOINBOT00"})
	a.header = http.Header{"X-Oauth-Scopes": {strings.Join(s.Scopes, ",")}}
	return a
}

func (s *Slack) userInfo(c call) answer {
	u, ok := s.users[c.PostFormValue("user")]
	if !ok {
		return slackError("user_not_found")
	}
	user := object{
		"id": u.ID, "name": u.Name, "profile": object{"display_name": u.Name}, "is_admin": u.Admin, "is_bot": u.Bot,
		"tz": u.Zone,
	}
	if s.Grid || s.OrgWide {
		// With an org-wide token, both roles are those in the organisation.
		user["enterprise_user"] = object{"is_admin": u.Admin && s.OrgWide, "teams": []string{"TELSEWHERE", s.TeamID}}
	} else {
		user["team_id"] = c.workspace
	}
	return slackOK(object{"user": user})
}

func (s *Slack) openConversation(c call) answer {
	u, ok := s.users[c.PostFormValue("users")]
	if !ok {
		return slackError("user_not_found")
	}
	return slackOK(object{"channel": object{"id": s.dm(u.ID).ID}})
}
