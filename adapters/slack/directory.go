package slack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/wire"
	"github.com/coinbot/coinbot/bot"
)

// accountLifetime is how long a demoted admin may go on being taken for one.
const accountLifetime = time.Minute

// accounts remembers answers from users.info, which is rate limited.
type accounts struct {
	api   *slack.Client
	known *lru.Cache[bot.UserID, account]
}

type account struct {
	bot.Person
	administers []string // workspace ids
	fetched     time.Time
}

func newAccounts(api *slack.Client) *accounts {
	known, _ := lru.New[bot.UserID, account](1024) // fails only for a size below 1
	return &accounts{api, known}
}

func (as *accounts) get(ctx context.Context, id bot.UserID) (account, error) {
	if acc, ok := as.known.Get(id); ok && time.Since(acc.fetched) < accountLifetime {
		return acc, nil
	}
	user, err := as.api.GetUserInfoContext(wire.Repeatable(ctx), string(id))
	if err != nil {
		return account{}, fmt.Errorf("slack: looking up an account: %w", wire.Redact(err))
	}
	acc := account{fetched: time.Now(), Person: bot.Person{
		ID:   id,
		Name: cmp.Or(user.Profile.DisplayName, user.RealName, user.Name),
		Bot:  user.IsBot || id == "USLACKBOT", // Slackbot does not call itself one
	}}
	if user.IsAdmin || user.IsOwner || user.IsPrimaryOwner {
		acc.administers = append(acc.administers, user.TeamID)
	}
	if org := user.Enterprise; org.IsAdmin || org.IsOwner {
		acc.administers = append(acc.administers, org.Teams...)
	}
	as.known.Add(id, acc)
	return acc, nil
}

// A directory is the [bot.Directory] of one request.
type directory struct {
	accounts  *accounts
	workspace bot.WorkspaceID
	sender    bot.UserID
}

// IsAdmin is false for the admin of another workspace, who can press buttons
// in a shared channel.
func (d directory) IsAdmin(ctx context.Context) (bool, error) {
	acc, err := d.accounts.get(ctx, d.sender)
	return slices.Contains(acc.administers, string(d.workspace)), err
}

func (d directory) Lookup(ctx context.Context, id bot.UserID) (bot.Person, error) {
	acc, err := d.accounts.get(ctx, id)
	return acc.Person, err
}
