package discord

import (
	"context"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/coinbot/coinbot/adapters/internal/dispatch"
	"github.com/coinbot/coinbot/adapters/internal/layout"
	"github.com/coinbot/coinbot/adapters/internal/wire"
)

const (
	portal   = "https://discord.com/developers/applications"
	tokenFix = "set discord.token to the token from the application's Bot page at " + portal +
		" (not its public key or client secret)"
	publicKeyFix = "set discord.public_key to the Public Key from the application's General Information page"

	codeDailyCommandLimit = 30034 // which passes by itself

	// permissions are the fewest with which every feature works.
	permissions int64 = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
		discordgo.PermissionSendMessagesInThreads | discordgo.PermissionAttachFiles
)

// Setup returns the steps that put the bot on Discord: through the gateway, or
// in HTTP mode if publicURL is the address at which Discord can reach it. No
// option is required; with a token, the invite link comes ready to use.
func Setup(opts Options, publicURL string) (string, error) {
	slash, err := layout.ParseSlash(opts.Command)
	if err != nil {
		return "", fmt.Errorf("discord: %w", err)
	}
	id, known := applicationID(opts.token())
	var whereID string
	if !known {
		id, whereID = "APPLICATION_ID", "   APPLICATION_ID is on the General Information page.\n"
	}

	run := "3. Run: coinbot serve\n"
	if publicURL != "" {
		base, err := wire.ParsePublicURL(publicURL)
		if err != nil {
			return "", fmt.Errorf("discord: %w", err)
		}
		run = "3. Set COINBOT_DISCORD_PUBLIC_KEY to the Public Key on the General Information\n" +
			"   page, set http.listen, and run: coinbot serve\n" +
			"   While it runs, set Interactions Endpoint URL on the same page to\n" +
			"   " + base.JoinPath(endpointPath).String() + "\n"
	}
	accounts := "6. To let anyone add it to their own account and use it anywhere, set\n" +
		"   COINBOT_DISCORD_USER_INSTALL to true, and run this command again.\n"
	if opts.UserInstall {
		accounts = "6. Leave User Install on, on the Installation page, and discord.guild_id unset.\n" +
			"   Anyone can then add the bot to their own account:\n   " + userInstallURL(id) + "\n"
	}
	return "1. Choose New Application at " + portal + "\n" +
		"2. On its Bot page, choose Reset Token, and set COINBOT_DISCORD_TOKEN to the token.\n" +
		"   Leave every privileged intent off. On its Installation page, set Install Link\n" +
		"   to None: the link that Discord provides would add the command without the bot.\n" +
		"   Unless anyone may add the bot to a server, turn off Public Bot on the Bot page.\n" +
		run +
		"4. Once it is ready, and so has registered the command, add the bot to your server:\n" +
		"   " + inviteURL(id) + "\n" + whereID +
		"5. In any channel, type: /" + string(slash) + " help\n" +
		accounts, nil
}

// applicationID reads the id with which a token starts, in base 64.
func applicationID(token string) (string, bool) {
	head, _, _ := strings.Cut(token, ".")
	id, err := base64.RawStdEncoding.DecodeString(head)
	return string(id), err == nil && isSnowflake(string(id))
}

func inviteURL(appID string) string {
	return fmt.Sprintf(
		"https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		appID, permissions)
}

func userInstallURL(appID string) string {
	return "https://discord.com/oauth2/authorize?client_id=" + appID + "&integration_type=1&scope=applications.commands"
}

// Check asks Discord about the token, the endpoint, the registered commands, the
// allowance of logins and the install settings, and changes nothing. Each fault
// says how to fix it.
func (a *Adapter) Check(ctx context.Context) (faults []error) {
	app, err := a.application(ctx)
	if err != nil {
		return []error{err}
	}
	faults = []error{a.checkTransport(app), a.checkRegistration(ctx, app), a.checkAllowance(ctx)}
	faults = append(
		faults,
		app.checkGuildInstall(),
		app.checkCodeGrant(),
		app.checkInstallLink(),
		a.checkUserInstall(app),
	)
	return slices.DeleteFunc(faults, func(err error) bool { return err == nil })
}

type application struct {
	ID          string `json:"id"`
	PublicKey   string `json:"verify_key"`
	EndpointURL string `json:"interactions_endpoint_url"`
	installSettings
}

func (a *Adapter) application(ctx context.Context) (application, error) {
	app, err := get[application](ctx, a.rest, discordgo.EndpointApplication("@me"))
	if err != nil {
		return app, diagnose("checking the token", err)
	}
	return app, nil
}

// register creates or updates the bot's commands, and leaves the application's others alone.
func (a *Adapter) register(ctx context.Context) error {
	app, err := a.application(ctx)
	if status, _ := refusal(err); status == http.StatusNotFound { // a proxy may lack the route
		if id, known := applicationID(a.rest.token); known {
			app, err = application{ID: id}, nil
		} else if welcomed := a.welcomedAs.Load(); welcomed != nil {
			app, err = *welcomed, nil
		}
	} else if fault := a.checkTransport(app); err == nil && fault != nil {
		// Only a warning: Discord accepts an endpoint only once it is being served.
		a.log.Warn("no command will arrive", "error", fault)
	}
	if err != nil {
		return err
	}
	var failure error // a refusal of one does not keep the other from being registered
	for _, command := range []slashCommand{describe(a.slash, a.commands), solveThis()} {
		if a.guildID == "" {
			command = command.everywhere(app.installSettings, a.userInstall)
		}
		if _, err := a.rest.asBot.send(
			wire.Repeatable(ctx),
			http.MethodPost,
			a.commandsEndpoint(app),
			command,
		); err != nil {
			failure = a.diagnoseRegistration(app, command.Name, err)
		}
	}
	return failure
}

func (a *Adapter) commandsEndpoint(app application) string {
	if a.guildID != "" {
		return discordgo.EndpointApplicationGuildCommands(app.ID, a.guildID)
	}
	return discordgo.EndpointApplicationGlobalCommands(app.ID)
}

// checkTransport checks that Discord sends interactions where the bot listens.
func (a *Adapter) checkTransport(app application) error {
	switch gateway := a.publicKey == nil; {
	case gateway && app.EndpointURL != "":
		return errors.New("discord: the application has an Interactions Endpoint URL, so the gateway gets nothing: " +
			"clear it on the General Information page, or set discord.public_key")
	case gateway:
		return nil
	case !strings.EqualFold(app.PublicKey, hex.EncodeToString(a.publicKey)):
		return errors.New("discord: the public key is not this application's: " + publicKeyFix)
	case !strings.HasSuffix(app.EndpointURL, endpointPath):
		return errors.New("discord: the application does not send interactions here: while coinbot serve runs, " +
			"set Interactions Endpoint URL on the General Information page to https://YOUR_HOST" + endpointPath)
	}
	return nil
}

func (a *Adapter) checkRegistration(ctx context.Context, app application) error {
	registered, err := get[[]slashCommand](ctx, a.rest, a.commandsEndpoint(app))
	if err != nil {
		return a.diagnoseRegistration(app, string(a.slash), err)
	}
	want := describe(a.slash, a.commands)
	i := slices.IndexFunc(registered, func(c slashCommand) bool { return c.Name == want.Name })
	switch {
	case i < 0:
		return fmt.Errorf("discord: /%s is not registered yet: run coinbot serve, which registers it", a.slash)
	case !reflect.DeepEqual(registered[i].Options, want.Options):
		return fmt.Errorf("discord: /%s was registered by another version: restart coinbot serve, which updates it",
			a.slash)
	}
	isSolveThis := func(c slashCommand) bool {
		return c.Type == discordgo.MessageApplicationCommand && c.Name == dispatch.SolveThis
	}
	if !slices.ContainsFunc(registered, isSolveThis) {
		return fmt.Errorf("discord: %q is not registered: restart coinbot serve, which registers it or logs why not",
			dispatch.SolveThis)
	}
	offered := slices.Contains(registered[i].IntegrationTypes, userInstalled)
	wanted := slices.Contains(want.everywhere(app.installSettings, a.userInstall).IntegrationTypes, userInstalled)
	if a.guildID == "" && offered != wanted {
		return fmt.Errorf("discord: /%s is not registered as discord.user_install says: "+
			"restart coinbot serve, which updates it", a.slash)
	}
	return nil
}

// checkUserInstall checks that people can add the bot to their own accounts, if they are meant to.
func (a *Adapter) checkUserInstall(app application) error {
	switch _, allowed := app.Contexts[userInstalled]; {
	case !a.userInstall:
	case a.guildID != "":
		return errors.New("discord: discord.guild_id keeps the command to one server, " +
			"so discord.user_install does nothing: unset one of them")
	case !allowed:
		return errors.New("discord: discord.user_install is true, but no account can add the application: " +
			"turn on User Install on its Installation page, and restart coinbot serve")
	}
	return nil
}

func (a *Adapter) checkAllowance(ctx context.Context) error {
	if a.publicKey != nil {
		return nil
	}
	info, err := get[discordgo.GatewayBotResponse](ctx, a.rest, discordgo.EndpointGatewayBot)
	if err != nil {
		return diagnose("finding the gateway", err)
	}
	if limit := info.SessionStartLimit; allowanceSpent(limit) {
		return fmt.Errorf("discord: only %d of today's gateway logins are left, so the bot will wait for more: "+
			"find what keeps restarting it", limit.Remaining)
	}
	return nil
}

// diagnoseRegistration makes no refusal fatal: the command may be there from an earlier start.
func (a *Adapter) diagnoseRegistration(app application, name string, err error) error {
	switch status, code := refusal(err); {
	case a.guildID != "" && (status == http.StatusForbidden || status == http.StatusNotFound):
		return fmt.Errorf("discord: the bot is not in server %s: correct discord.guild_id, or add the bot with %s",
			a.guildID, inviteURL(app.ID))
	case status == http.StatusBadRequest && code != codeDailyCommandLimit:
		return fmt.Errorf("discord: the command %q was refused: upgrade coinbot: %w", name, err)
	}
	return diagnose("registering the command", err)
}

// diagnose explains a failed call that carried the bot's token.
func diagnose(doing string, err error) error {
	if errors.Is(err, errBadToken) {
		return err
	}
	return fmt.Errorf("discord: %s: %w (if this lasts, check the network and discord.api_url)", doing, err)
}
