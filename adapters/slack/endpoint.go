package slack

import (
	"bytes"
	"io"
	"net/http"

	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/wire"
)

const (
	commandsPath     = "/slack/commands"
	interactionsPath = "/slack/interactions"
)

// Mount adds POST /slack/commands and /slack/interactions to mux, if the adapter
// has a signing secret. Requests are served while [Adapter.Run] runs.
func (a *Adapter) Mount(mux *http.ServeMux) {
	if a.signingSecret == "" {
		return
	}
	mux.Handle("POST "+commandsPath, a.endpoint(func(r *http.Request) error {
		command, err := slack.SlashCommandParse(r)
		if err == nil {
			a.accept(commanded(command))
		}
		return err
	}))
	mux.Handle("POST "+interactionsPath, a.endpoint(func(r *http.Request) error {
		return a.acceptInteraction([]byte(r.PostForm.Get("payload")))
	}))
}

// endpoint passes signed forms to accept, and acknowledges them with an empty 200.
func (a *Adapter) endpoint(accept func(*http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, ok := wire.ReadBody(w, r)
		if !ok {
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		unreadable := r.ParseForm()
		switch {
		case r.PostForm.Get("ssl_check") == "1": // Slack testing the certificate, unsigned
		case !a.signed(r.Header, body):
			http.Error(w, "bad signature", http.StatusUnauthorized)
		case unreadable != nil || accept(r) != nil:
			http.Error(w, "unreadable request", http.StatusBadRequest)
		}
	}
}

// signed reports whether Slack signed the body within the last five minutes.
func (a *Adapter) signed(h http.Header, body []byte) bool {
	verifier, err := slack.NewSecretsVerifier(h, a.signingSecret)
	if err != nil {
		return false
	}
	_, err = verifier.Write(body)
	return err == nil && verifier.Ensure() == nil
}
