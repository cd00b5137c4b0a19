package slack

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/coinbot/coinbot/adapters/internal/wire"
	"github.com/coinbot/coinbot/bot"
)

// Hosting lets any number of workspaces add the bot by a link. All but Workspaces are required.
type Hosting struct {
	ClientID, ClientSecret string // from the app's Basic Information page
	TokenKey               string // 32 bytes in base64, which seal the workspaces' tokens
	PublicURL              string // at which browsers reach [Adapter.Mount]
	// Workspaces, if there are any, are the ids of the only ones that may add the bot.
	Workspaces []string
}

// IsSet reports whether the bot is to be hosted.
func (h Hosting) IsSet() bool { return h.ClientID != "" || h.ClientSecret != "" || h.TokenKey != "" }

const (
	// cachedWorkspaces bounds the workspaces whose rate limits and accounts are remembered. More can be installed.
	cachedWorkspaces = 10_000
	// lookAgainAfter is how long a workspace's requests go on without waiting for a store that has just failed.
	lookAgainAfter = 5 * time.Second
)

var errNotInstalled = errors.New("slack: the workspace has not added the bot")

// A host serves the workspaces that have added the bot by its link.
type host struct {
	*Adapter
	settings   Hosting
	public     *url.URL
	keys       keys
	installs   *bot.Installs // nil until [Adapter.UseInstalls]
	workspaces *lru.Cache[chat.WorkspaceID, *workspace]
	attempts   *lru.Cache[attempt, func() outcome]
}

func newHost(a *Adapter, settings Hosting) (*host, error) {
	if settings.ClientID == "" || settings.ClientSecret == "" {
		return nil, errors.New("slack: set both slack.client_id and slack.client_secret, " +
			"from the app's Basic Information page at " + portal)
	}
	keys, keyErr := newKeys(settings.TokenKey)
	public, urlErr := parsePublicURL(settings.PublicURL)
	workspaces, _ := lru.New[chat.WorkspaceID, *workspace](cachedWorkspaces) // fails only for a size below 1
	attempts, _ := lru.New[attempt, func() outcome](rememberedAttempts)
	h := &host{Adapter: a, settings: settings, public: public, keys: keys, workspaces: workspaces, attempts: attempts}
	return h, errors.Join(keyErr, urlErr)
}

// parsePublicURL also takes http:// on this machine, for trying the bot against an emulator.
func parsePublicURL(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err == nil && u.Scheme == "http" && (u.Hostname() == "localhost" || u.Hostname() == "127.0.0.1") {
		return u, nil
	}
	u, err = wire.ParsePublicURL(address)
	if err != nil {
		return nil, errors.New("slack: set http.public_url to the https:// address at which browsers reach the bot")
	}
	return u, nil
}

// UseInstalls tells a hosted adapter where the workspaces' tokens are, and must come before any other method.
// It fails if the key is not the one that sealed them.
func (a *Adapter) UseInstalls(ctx context.Context, installs *bot.Installs) error {
	if a.host == nil {
		return nil
	}
	a.host.installs = installs
	installed, err := installs.WithTokens(ctx)
	if err != nil {
		return err
	}
	for _, id := range installed {
		if _, _, err = a.host.token(ctx, id); !errors.Is(err, errWrongKey) && !errors.Is(err, errNotInstalled) {
			break
		}
	}
	if err != nil && !errors.Is(err, errNotInstalled) { // which means that it has just been removed
		return err
	}
	return installs.StopTokenless(ctx)
}

// CheckKey fails if the bot would not start with its TokenKey, given the sealed tokens in its store.
func (h Hosting) CheckKey(sealed map[chat.WorkspaceID]string) error {
	keys, err := newKeys(h.TokenKey)
	if err != nil {
		return err
	}
	for id, token := range sealed {
		if _, err = keys.unseal(id, token); err == nil { // the others are damaged, if they do not open
			break
		}
	}
	return err
}

// token returns a workspace's token, both open and as it is stored.
func (h *host) token(ctx context.Context, id chat.WorkspaceID) (token, sealed string, err error) {
	sealed, err = h.installs.Token(ctx, id)
	switch {
	case err != nil:
		return "", "", fmt.Errorf("slack: reading a workspace's token: %w", err)
	case sealed == "":
		return "", "", errNotInstalled
	}
	token, err = h.keys.unseal(id, sealed)
	return token, sealed, err
}

func (h *host) workspace(id chat.WorkspaceID) *workspace {
	if w, known := h.workspaces.Get(id); known {
		return w
	}
	w := h.newWorkspace(id, func(ctx context.Context) (string, error) {
		token, _, err := h.token(ctx, id)
		return token, err
	})
	if first, raced, _ := h.workspaces.PeekOrAdd(id, w); raced {
		return first
	}
	return w
}

// admit returns why a hosted bot does not serve a workspace, or nil if it does.
func (h *host) admit(ctx context.Context, w *workspace) (why []chat.Span) {
	switch err := w.checkInstalled(ctx); {
	case errors.Is(err, errNotInstalled):
		return []chat.Span{
			{Text: "I haven't been added to this workspace. An admin can add me at "},
			{Kind: chat.LinkSpan, Text: h.public.JoinPath(installPath).String()},
		}
	case err != nil:
		h.log.Error("could not tell whether a workspace has added the bot", "workspace", w.id, "error", err)
		return []chat.Span{{Text: "Sorry, that didn't go through, try again in a moment."}}
	}
	return nil
}

// checkInstalled looks for the workspace's token for every request, since another process may have erased it.
// A class presses all at once, so one look serves all the requests that came before it began.
func (w *workspace) checkInstalled(ctx context.Context) error {
	arrived := time.Now()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.installed.After(arrived) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	began := time.Now()
	switch _, err := w.token(ctx); {
	case err == nil:
		w.installed = began
	case errors.Is(err, errNotInstalled), w.installed.IsZero():
		w.installed = time.Time{}
		return err
	default: // while the store fails, a workspace that was installed still counts as such
		w.installed = time.Now().Add(lookAgainAfter)
	}
	return nil
}
