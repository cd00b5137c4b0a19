package slack

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"text/template"

	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/dispatch"
	"github.com/coinbot/coinbot/adapters/internal/layout"
	"github.com/coinbot/coinbot/adapters/internal/wire"
)

const (
	portal      = "https://api.slack.com/apps"
	botTokenFix = "set slack.bot_token to the Bot User OAuth Token (xoxb-) from the app's OAuth & " +
		"Permissions page at " + portal
	appTokenFix = "set slack.app_token to an App-Level Token (xapp-) with the scope connections:write, " +
		"from the app's Basic Information page"
)

// rotatingPrefix starts the tokens of an app that has token rotation turned on.
const rotatingPrefix = "xoxe."

const rotationWarning = "slack: the bot token rotates, so it expires within 12 hours, and the bot cannot renew it: " +
	"since rotation cannot be turned off, create a new app from the manifest that coinbot setup slack prints"

// scopes are the fewest with which every feature works.
var scopes = []string{
	"chat:write",        // quiz questions and reminders
	"chat:write.public", // the same, in public channels that the bot has not joined
	"commands",
	"files:read",  // files that people send
	"files:write", // files and pictures that the bot sends
	"im:write",    // private files
	"users:read",  // who is an admin, and who a bot
}

//go:embed manifest.json.tmpl
var manifestTemplate string

// Setup returns the steps that put the bot on Slack, ending with the app's
// manifest: for Socket Mode, or for HTTP mode if publicURL is the address at
// which Slack can reach it. No option is required. With Hosting.PublicURL the
// steps are for a bot that any workspace can add.
func Setup(opts Options, publicURL string) (string, error) {
	slash, err := layout.ParseSlash(opts.Command)
	if err != nil {
		return "", fmt.Errorf("slack: %w", err)
	}
	var hostedAt *url.URL
	if opts.Hosting.PublicURL != "" || opts.Hosting.IsSet() {
		hostedAt, err = parsePublicURL(opts.Hosting.PublicURL)
		if err != nil {
			return "", err
		}
	}
	app, err := manifest(slash, publicURL, hostedAt)
	if err != nil {
		return "", fmt.Errorf("slack: %w", err)
	}
	receive := "3. Under Basic Information, generate an App-Level Token with the scope\n" +
		"   connections:write, and set COINBOT_SLACK_APP_TOKEN to it (xapp-...).\n"
	if publicURL != "" {
		receive = "3. Set COINBOT_SLACK_SIGNING_SECRET to the Signing Secret under Basic\n" +
			"   Information, and set http.listen.\n"
	}
	create := "1. At " + portal + ", choose Create New App, then From a manifest,\n" +
		"   and paste the manifest below.\n"
	if hostedAt != nil {
		return create +
			"2. Set COINBOT_SLACK_CLIENT_ID and COINBOT_SLACK_CLIENT_SECRET from Basic\n" +
			"   Information, and set http.listen. Set COINBOT_SLACK_TOKEN_KEY to what\n" +
			"   \"openssl rand -base64 32\" prints, and keep a copy apart from the backups.\n" +
			"   Set no bot token, and leave token rotation off.\n" +
			receive +
			"4. Run: coinbot serve\n" +
			"   Then, under Manage Distribution, choose Activate Public Distribution. In\n" +
			"   HTTP mode, also have Slack verify the URL under Event Subscriptions.\n" +
			"5. Give people this link:\n   " + hostedAt.JoinPath(installPath).String() + "\n\n" + app, nil
	}
	return create +
		"2. Under OAuth & Permissions, install the app, and set COINBOT_SLACK_BOT_TOKEN\n" +
		"   to the Bot User OAuth Token (xoxb-...). Leave token rotation off. Install it\n" +
		"   from an account that will stay: Slack removes the app if its installer\n" +
		"   leaves or becomes a guest. An install for a whole organisation reaches no\n" +
		"   workspace until one of its admins adds the app to that workspace.\n" +
		receive +
		"4. Run: coinbot serve\n" +
		"5. In any channel, type: /" + string(slash) + " help\n\n" + app, nil
}

func manifest(slash layout.Slash, publicURL string, hostedAt *url.URL) (string, error) {
	fields := struct {
		Slash                                                layout.Slash
		Scopes                                               []string
		CommandsURL, InteractionsURL, EventsURL, CallbackURL string
		Shortcut, ShortcutID                                 string
	}{Slash: slash, Scopes: scopes, Shortcut: dispatch.SolveThis, ShortcutID: solveShortcut}
	if hostedAt != nil {
		fields.CallbackURL = hostedAt.JoinPath(callbackPath).String()
	}
	if publicURL != "" {
		base, err := wire.ParsePublicURL(publicURL)
		if err != nil {
			return "", err
		}
		fields.CommandsURL = base.JoinPath(commandsPath).String()
		fields.InteractionsURL = base.JoinPath(interactionsPath).String()
		fields.EventsURL = base.JoinPath(eventsPath).String()
	}
	var b strings.Builder
	err := template.Must(template.New("manifest").Parse(manifestTemplate)).Execute(&b, fields)
	return b.String(), err
}

// Check asks Slack about the tokens and their scopes, and changes nothing. Each
// fault says how to fix it. Slack lets no bot read its own slash command,
// request URLs or signing secret, so those go unchecked, as do a hosted bot's tokens.
func (a *Adapter) Check(ctx context.Context) (faults []error) {
	if a.only != nil {
		identity, err := a.only.identity(ctx)
		if err == nil {
			err = checkScopes(identity)
		}
		if err != nil {
			faults = append(faults, err)
		}
	}
	if a.socketMode() {
		if _, err := a.socketURL(ctx); err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

// Warnings describes the settings that work now but will stop working. Each
// warning says how to fix its cause.
func (a *Adapter) Warnings(context.Context) []string {
	if a.rotates {
		return []string{rotationWarning}
	}
	return nil
}

// signIn checks the bot's token. A missing scope spoils only some features.
func (a *Adapter) signIn(ctx context.Context) error {
	for _, warning := range a.Warnings(ctx) {
		a.log.Warn("the bot will stop working", "cause", warning)
	}
	if a.only == nil {
		return nil
	}
	identity, err := a.only.identity(ctx)
	if err != nil {
		return err
	}
	if err := checkScopes(identity); err != nil {
		a.log.Warn("some features will not work", "error", err)
	}
	return nil
}

func (w *workspace) identity(ctx context.Context) (*slack.AuthTestResponse, error) {
	identity, err := w.api(ctx).AuthTestContext(wire.Repeatable(ctx))
	if err != nil {
		return nil, diagnose("bot", botTokenFix, err)
	}
	return identity, nil
}

func checkScopes(identity *slack.AuthTestResponse) error {
	if identity.BotID == "" {
		return errors.New("slack: the bot token belongs to a person, not to the bot: " + botTokenFix)
	}
	granted := strings.Split(strings.ReplaceAll(identity.Header.Get("X-OAuth-Scopes"), " ", ""), ",")
	missing := slices.DeleteFunc(slices.Clone(scopes), func(scope string) bool {
		return slices.Contains(granted, scope)
	})
	if len(missing) > 0 {
		return fmt.Errorf("slack: the bot token lacks %s: add these Bot Token Scopes on the app's OAuth & "+
			"Permissions page, and reinstall it", strings.Join(missing, ", "))
	}
	return nil
}

// diagnose explains a failed call that was made to try a token.
func diagnose(token, fix string, err error) error {
	if reason := refusal(err); refusedToken(reason) {
		return wire.Fatalf("slack: the %s token was refused (%s): %s", token, reason, fix)
	}
	return fmt.Errorf("slack: trying the %s token: %w (if this lasts, check the network and slack.api_url)",
		token, wire.Redact(err))
}

func refusedToken(reason string) bool {
	return slices.Contains([]string{
		"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive", "missing_scope",
		"not_allowed_token_type",
	}, reason)
}
