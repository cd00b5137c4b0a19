package slack

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/slack-go/slack"
)

// A workspace makes the calls that need one bot token. It has its own rate limits and cache of accounts.
type workspace struct {
	*Adapter
	id       chat.WorkspaceID // empty unless the bot is hosted
	token    func(context.Context) (string, error)
	calls    *http.Client
	accounts *accounts
	posting  atomic.Int32 // posts in flight

	mu        sync.Mutex
	installed time.Time // requests that came before this need no look for its token
}

func (a *Adapter) newWorkspace(id chat.WorkspaceID, token func(context.Context) (string, error)) *workspace {
	w := &workspace{Adapter: a, id: id, token: token, calls: a.pool.NewClient()}
	w.accounts = newAccounts(w.api)
	return w
}

// in returns the workspace that serves id.
func (a *Adapter) in(id chat.WorkspaceID) *workspace {
	if a.host == nil {
		return a.only
	}
	return a.host.workspace(id)
}

// api returns a client for the next call. The token is fetched each time, since another replica may have
// replaced it. If that fails, so does the call.
func (w *workspace) api(ctx context.Context) *slack.Client {
	token, err := w.token(ctx)
	if err != nil {
		return slack.New(
			"",
			slack.OptionHTTPClient(doer(func(*http.Request) (*http.Response, error) { return nil, err })),
		)
	}
	return w.apiWith(token)
}

func (w *workspace) apiWith(token string) *slack.Client {
	// The library puts the token only in the form. Slack prefers the header, and emulators need it.
	withHeader := doer(func(req *http.Request) (*http.Response, error) {
		if w.host != nil {
			req.Header.Set("Authorization", "Bearer "+token)
		}
		return w.calls.Do(req)
	})
	return slack.New(token, slack.OptionAPIURL(w.apiURL.String()), slack.OptionHTTPClient(withHeader))
}

// A doer is a function that serves as the library's HTTP client.
type doer func(*http.Request) (*http.Response, error)

func (do doer) Do(req *http.Request) (*http.Response, error) { return do(req) }
