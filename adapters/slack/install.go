package slack

import (
	"context"
	"crypto/rand"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/layout"
	"github.com/coinbot/coinbot/adapters/internal/wire"
)

const (
	installPath  = "/slack/install"
	callbackPath = "/slack/oauth"

	browserCookie = "coinbot_install"
	// installTimeout leaves time to write the page before the server's own limit.
	installTimeout = 10 * time.Second

	rememberedAttempts = 1000
	maxCode            = 1000 // bytes; Slack's have about a hundred
)

// startInstall sends a browser to Slack's page, with a state that only that browser can bring back.
func (h *host) startInstall(w http.ResponseWriter, r *http.Request) {
	browser := rand.Text()
	if earlier, err := r.Cookie(browserCookie); err == nil && len(earlier.Value) == len(browser) {
		browser = earlier.Value // so that a page in another tab stays good
	}
	http.SetCookie(w, &http.Cookie{
		Name: browserCookie, Value: browser, Path: "/", MaxAge: int(stateLifetime.Seconds()),
		Secure: h.public.Scheme == "https", HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
	to := h.apiURL.JoinPath("../oauth/v2/authorize")
	to.RawQuery = url.Values{
		"client_id":    {h.settings.ClientID},
		"scope":        {strings.Join(scopes, ",")},
		"redirect_uri": {h.public.JoinPath(callbackPath).String()},
		"state":        {h.keys.state(browser, time.Now().Add(stateLifetime))},
	}.Encode()
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, to.String(), http.StatusFound)
}

// An outcome is what a browser is told of an install.
type outcome struct {
	status      int
	title, text string
}

func failed(status int, text string) outcome { return outcome{status, "coinbot was not added", text} }

func declined(text string) outcome { return failed(http.StatusBadRequest, text) }

// stale is the outcome of a link that may have added the bot earlier, through another process.
func (h *host) stale(text string) outcome {
	text += fmt.Sprintf(" If you chose Allow, coinbot may be there already: type /%s help in Slack to see.", h.slash)
	return outcome{http.StatusBadRequest, "This link no longer works", text}
}

// An attempt identifies one return from Slack. Browsers repeat it, but its code works only once.
type attempt struct{ state, code string }

// outcomeOf installs the bot, or says again what came of the same attempt.
func (h *host) outcomeOf(r *http.Request) outcome {
	query := r.URL.Query()
	this := attempt{query.Get("state"), query.Get("code")}
	if query.Get("error") != "" {
		return declined("The install was cancelled or declined in Slack.")
	}
	if earlier, known := h.attempts.Get(this); known {
		return earlier()
	}
	cookie, err := r.Cookie(browserCookie)
	isCode := this.code != "" && len(this.code) <= maxCode
	if err != nil || !h.keys.accepts(this.state, cookie.Value, time.Now()) || !isCode {
		return h.stale("It has expired, or was not started in this browser. It lasts ten minutes, and needs cookies.")
	}
	ctx := context.WithoutCancel(r.Context()) // a code works once, so its token is stored even if the browser has gone
	install := sync.OnceValue(func() outcome { return h.install(ctx, this.code) })
	if first, raced, _ := h.attempts.PeekOrAdd(this, install); raced {
		return first()
	}
	result := install()
	if result.status == http.StatusBadGateway { // the code may still be good
		h.attempts.Remove(this)
	}
	return result
}

// finishInstall takes the browser back from Slack.
func (h *host) finishInstall(w http.ResponseWriter, r *http.Request) {
	result, again := h.outcomeOf(r), ""
	if result.status != http.StatusOK {
		start := h.public.JoinPath(installPath).String()
		again = fmt.Sprintf(`<p><a href="%s">Start again</a>`, html.EscapeString(start))
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(result.status)
	fmt.Fprintf(w, page, result.title, html.EscapeString(result.text), again)
}

const page = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>%[1]s</title>
<h1>%[1]s</h1>
<p>%[2]s
%[3]s
`

// install exchanges a code for a token, and stores that if the workspace may have the bot.
func (h *host) install(ctx context.Context, code string) outcome {
	ctx, cancel := context.WithTimeout(ctx, installTimeout)
	defer cancel()
	grant, err := slack.GetOAuthV2ResponseContext(ctx, h.client, h.settings.ClientID, h.settings.ClientSecret, code,
		h.public.JoinPath(callbackPath).String(), slack.OAuthOptionAPIURL(h.apiURL.String()))
	if err != nil {
		h.log.Warn("an install failed", "error", wire.Redact(err))
	}
	switch reason := refusal(err); {
	case strings.Contains(reason, "code"):
		return h.stale("Slack says that it has expired or has been used.")
	case reason != "":
		return declined("Slack refused the install (" + reason + "). Tell whoever runs this bot.")
	case err != nil:
		return failed(http.StatusBadGateway, "Slack could not be reached. Try again in a moment.")
	case grant.IsEnterpriseInstall || grant.Team.ID == "":
		return declined("This link can't add the bot to a whole organisation, since each workspace has its own " +
			"token and data. Remove the app in Slack, and then choose one workspace.")
	case len(h.settings.Workspaces) > 0 && !slices.Contains(h.settings.Workspaces, grant.Team.ID):
		return declined("This bot serves only some workspaces. Ask whoever runs it to add " + grant.Team.ID +
			" to its setting slack.workspaces. Until then it does nothing there, and you can remove the app in Slack.")
	case grant.ExpiresIn > 0 || grant.AccessToken == "":
		return declined("Slack gave no lasting bot token. Whoever runs this bot must create its app again " +
			"from the manifest, with token rotation off.")
	}
	const maxName = 80
	id, name := chat.WorkspaceID(grant.Team.ID), layout.Line(grant.Team.Name, maxName)
	if err := h.installs.Add(ctx, id, name, h.keys.seal(id, grant.AccessToken)); err != nil {
		h.log.Error("could not store an install", "workspace", id, "error", err)
		return failed(http.StatusServiceUnavailable, "The install could not be saved. Start again in a moment.")
	}
	h.log.Info("installed", "workspace", id)
	return outcome{
		http.StatusOK,
		"coinbot was added",
		fmt.Sprintf("In any channel of %s, type /%s help", name, h.slash),
	}
}
