package command

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// A Call is a parsed request, with what its handler needs. Handlers do not change it.
type Call struct {
	Request chat.Request
	Room    id.Room
	User    id.User
	Name    string // the sender's display name, cleaned and shortened
	Now     time.Time

	Spec *grammar.Spec
	Args grammar.Args
	// DB records the request's delivery id with its first write, so a repeated delivery has no effect.
	DB *store.Store
	// Heavy is held already, unless the command is light.
	Heavy *Slot
}

// Embargo returns what the call's server is holding back.
func (c Call) Embargo() embargo.List {
	return embargo.List{DB: c.DB, Server: c.Room.Server, Now: c.Now}
}

// IsAdmin reports whether the sender administers the server.
func (c Call) IsAdmin(ctx context.Context) (bool, error) {
	if c.Request.Directory == nil {
		return false, nil
	}
	var admin bool
	err := c.Heavy.aside(ctx, func() (err error) {
		admin, err = c.Request.Directory.IsAdmin(ctx)
		return err
	})
	if err != nil {
		return false, fmt.Errorf("asking whether the sender is an admin: %w", err)
	}
	return admin, nil
}

// Lookup describes a mentioned account. Its name has been through [StoredName].
func (c Call) Lookup(ctx context.Context, user id.User) (who chat.Person, err error) {
	who.ID = chat.UserID(user)
	if c.Request.Directory != nil {
		err = c.Heavy.aside(ctx, func() (err error) {
			who, err = c.Request.Directory.Lookup(ctx, who.ID)
			return err
		})
		if err != nil {
			return who, fmt.Errorf("looking up a mentioned account: %w", err)
		}
	}
	who.Name = StoredName(who)
	return who, nil
}

// StoredName returns a person's display name, cleaned and shortened for storing.
func StoredName(p chat.Person) string {
	const maxName = 80
	return cmp.Or(say.Clip(strings.Join(strings.Fields(say.Clean(p.Name)), " "), maxName), string(p.ID))
}

// Misuse refuses the call and points to the command's proper use.
func (c Call) Misuse(format string, args ...any) *say.Refusal { return c.Spec.Misuse(format, args...) }

// SeededRand returns a generator that is the same each time for one sender and
// seed. It draws on the store's secret, so nobody can work its numbers out.
func (c Call) SeededRand(seed string) *rand.Rand {
	mac := hmac.New(sha256.New, []byte(c.DB.Secret()))
	fmt.Fprintf(mac, "%q %q %q", c.Room.Server, c.User, seed)
	return rand.New(rand.NewChaCha8([32]byte(mac.Sum(nil))))
}

// NeedsMembership refuses the call if the bot came only with the sender's account. what starts a sentence.
func (c Call) NeedsMembership(what string) error {
	if cannot := c.Request.CannotPost; cannot != nil && cannot.Absent {
		return say.Refuse("%s needs me in a server.", what).Remedying(cannot)
	}
	return nil
}

// OwnZone returns the sender's time zone if the platform tells it, and it is not the one in use. It is only
// for a suggestion, so a failure counts as not knowing. It ends the call's turn at heavy work.
func (c Call) OwnZone(ctx context.Context, inUse *time.Location) (zone string, differs bool) {
	if c.Request.Directory == nil {
		return "", false
	}
	c.Heavy.Release()
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	zone, _ = c.Request.Directory.Zone(ctx)
	_, err := time.LoadLocation(zone)
	return zone, err == nil && zone != "" && zone != inUse.String()
}
