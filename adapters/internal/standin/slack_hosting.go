package standin

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// A Workspace is one that can add the app by its link, besides the stand-in's own.
type Workspace struct {
	ID, Name string
	// OrgWide makes its installs those of a whole organisation.
	OrgWide bool
	// Grid puts it in an organisation, where every form names the first such workspace to have installed the app.
	Grid bool

	slack *Slack
}

// A grant is a bot token, or a code that can be exchanged for one.
type grant struct {
	workspace *Workspace
	redirect  string
	revoked   bool
}

// NewWorkspace adds a workspace, which has not installed the app.
func (s *Slack) NewWorkspace(name string) *Workspace {
	return &Workspace{ID: s.newID('T'), Name: name, slack: s}
}

// Add adds an account to the workspace.
func (w *Workspace) Add(u User) User {
	u.Workspace = w.ID
	return w.slack.Add(u)
}

// Channel adds a public channel to the workspace.
func (w *Workspace) Channel() Channel { return w.slack.open(Channel{Kind: Public, workspace: w.ID}) }

// Allow is someone choosing Allow on the page at address. It returns where Slack then sends their browser.
func (w *Workspace) Allow(address string) *url.URL {
	s := w.slack
	page, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(address, s.origin+"/oauth/v2/authorize?") {
		s.t.Fatalf("%s is not Slack's page", address)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	query := page.Query()
	back, err := url.Parse(query.Get("redirect_uri"))
	sameScopes := slices.Equal(strings.Split(query.Get("scope"), ","), s.Scopes)
	if err != nil || back.Scheme != "https" || query.Get("client_id") != s.ClientID || !sameScopes {
		s.t.Fatalf("Slack would refuse %s", address)
	}
	code := "SECRET-" + s.newID('K')
	s.codes[code] = &grant{workspace: w, redirect: back.String()}
	back.RawQuery = url.Values{"code": {code}, "state": {query.Get("state")}}.Encode()
	return back
}

func (s *Slack) exchange(c call) answer {
	g := s.codes[c.PostFormValue("code")]
	delete(s.codes, c.PostFormValue("code"))
	switch {
	case c.PostFormValue("client_id") != s.ClientID || c.PostFormValue("client_secret") != s.ClientSecret:
		return slackError("bad_client_secret")
	case g == nil:
		return slackError("invalid_code")
	case c.PostFormValue("redirect_uri") != g.redirect:
		return slackError("bad_redirect_uri")
	}
	token := "xoxb-SECRET-" + s.newID('B')
	s.tokens[token] = g
	if g.workspace.Grid {
		s.firstInstall = cmp.Or(s.firstInstall, g.workspace.ID)
	}
	granted := object{
		"access_token": token, "token_type": "bot", "scope": strings.Join(s.Scopes, ","), "enterprise": nil,
		"team": object{"id": g.workspace.ID, "name": g.workspace.Name}, "is_enterprise_install": g.workspace.OrgWide,
	}
	if g.workspace.OrgWide {
		granted["team"], granted["enterprise"] = nil, object{"id": "EORGANISATION"}
	}
	return slackOK(granted)
}

// Revoke revokes the workspace's tokens, and sends no event.
func (w *Workspace) Revoke() {
	w.slack.mu.Lock()
	defer w.slack.mu.Unlock()
	for _, g := range w.slack.tokens {
		g.revoked = g.revoked || g.workspace == w
	}
}

// Token returns a token of the workspace that works, or "".
func (w *Workspace) Token() string {
	w.slack.mu.Lock()
	defer w.slack.mu.Unlock()
	for token, g := range w.slack.tokens {
		if g.workspace == w && !g.revoked {
			return token
		}
	}
	return ""
}

// NewEvent prepares an event of the workspace, such as app_uninstalled.
func (w *Workspace) NewEvent(kind string) *Delivery {
	w.slack.mu.Lock()
	defer w.slack.mu.Unlock()
	d := w.slack.newDelivery(User{}, Channel{})
	d.Payload = object{"type": "event_callback", "team_id": w.ID, "event_id": d.id, "event": object{"type": kind}}
	return d
}

func isEvent(d *Delivery) bool { return d.Payload["event"] != nil }

// workspaceOf returns the workspace of a bot token, or else Slack's reason for refusing it.
func (s *Slack) workspaceOf(token string) (id, refusal string) {
	switch g := s.tokens[token]; {
	case token == s.BotToken, token == s.AppToken:
		return s.TeamID, ""
	case g == nil:
		return "", "invalid_auth"
	case g.revoked:
		return "", "account_inactive"
	default:
		return g.workspace.ID, ""
	}
}

// checkReach fails the test if a call names a channel or a person of another workspace than its token's.
func (s *Slack) checkReach(c call) {
	for _, field := range []string{"channel", "user", "users"} {
		id := c.PostFormValue(field)
		in, isChannel := s.channels[id]
		who, isUser := s.users[id]
		if owner := cmp.Or(in.workspace, who.Workspace, s.TeamID); (isChannel || isUser) && owner != c.workspace {
			s.complain("the token of %s was used for %s, of %s", c.workspace, id, owner)
		}
	}
}
