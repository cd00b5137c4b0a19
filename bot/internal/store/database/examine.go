package database

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/store/migrate"
)

// A Condition is what [Examine] finds in a sound store.
type Condition struct {
	Missing    bool // Open would create it
	UpgradeDue bool // Open would upgrade it
	OpenGames  int  // counted only if neither is so
	// Tokens are the sealed tokens of hosted workspaces, also only if neither is so.
	Tokens map[id.Server]string
}

// Examine checks the store at location, and every page of it if it is a file.
// It neither creates, upgrades nor changes the store, which may be in use.
func Examine(ctx context.Context, location string) (Condition, error) {
	switch {
	case location == Memory:
		return Condition{}, nil
	case isPostgres(location):
		return examinePostgres(ctx, location)
	}
	return examineFile(ctx, location)
}

func examineFile(ctx context.Context, path string) (Condition, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		probe, err := os.CreateTemp(filepath.Dir(path), ".coinbot-")
		if err != nil {
			return Condition{}, fmt.Errorf("cannot create the store %s (%w); "+
				"set store to a file in a folder that exists and is writable", path, errors.Unwrap(err))
		}
		return Condition{Missing: true}, errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	var format int
	err := withFile(ctx, path, func(t *Tx) {
		format = sqliteFormat(t)
		checkPages(t)
	})
	if err != nil || format < migrate.Latest {
		return Condition{Missing: format == 0, UpgradeDue: format > 0}, err
	}
	s, err := connectSQLite(ctx, path, writeOptions, slog.New(slog.DiscardHandler))
	if err != nil {
		return Condition{}, err
	}
	defer s.release() //nolint:errcheck // nothing was written
	return examineCurrent(ctx, s)
}

func examinePostgres(ctx context.Context, url string) (Condition, error) {
	p, err := connectPostgres(ctx, url)
	if err != nil {
		return Condition{}, err
	}
	defer p.Close()
	format, err := p.format(ctx)
	switch {
	case err != nil:
		return Condition{}, openingPostgres(err)
	case format == migrate.Latest:
		return examineCurrent(ctx, p)
	}
	const mayCreate = `SELECT coalesce(has_schema_privilege(current_schema(), 'CREATE'), false)
		AND current_setting('transaction_read_only') = 'off'`
	allowed, err := get[bool](ctx, p, mayCreate)
	if err == nil && !allowed {
		err = errors.New("the store's user cannot create tables; " +
			"name a database that takes writes, and grant the user CREATE on its schema")
	}
	return Condition{Missing: format == 0, UpgradeDue: format > 0}, err
}

// examineCurrent tries a write that it rolls back. The write is larger than
// SQLite's cache, so that it reaches the disk all the same.
func examineCurrent(ctx context.Context, db DB) (c Condition, err error) {
	err = db.Write(ctx, func(t *Tx) error {
		t.Exec(`INSERT INTO secrets (name, value) VALUES ($1, $2)`, rand.Text(), strings.Repeat(" ", 3<<20))
		return errRolledBack
	})
	if !errors.Is(err, errRolledBack) {
		return c, fmt.Errorf("the store takes no writes (%w); check its free space and permissions", err)
	}
	c.OpenGames, err = get[int](ctx, db, `SELECT count(*) FROM open_games`)
	if err != nil {
		return c, err
	}
	c.Tokens = map[id.Server]string{}
	err = db.Read(ctx, func(t *Tx) error {
		t.Each(func(rows *sql.Rows) error {
			var server, sealed string
			err := rows.Scan(&server, &sealed)
			c.Tokens[id.Server(server)] = sealed
			return err
		}, `SELECT server, token FROM servers WHERE token <> ''`)
		return nil
	})
	return c, err
}
