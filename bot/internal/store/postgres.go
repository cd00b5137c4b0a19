package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const postgresConnections = 10

type postgres struct{ db *sql.DB }

func openPostgres(ctx context.Context, url string) (*postgres, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		// The library's message quotes the URL, and may miss a password in a malformed one.
		return nil, errors.New("the store's URL is malformed; write postgres://USER:PASSWORD@HOST:5432/DATABASE, with special characters percent-encoded")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)

	if err := migrateInTurn(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the PostgreSQL store: %w", err), db.Close())
	}
	return &postgres{db}, nil
}

// migrateInTurn has replicas that start together take turns, by a lock that is
// their schema's own.
func migrateInTurn(ctx context.Context, db *sql.DB) error {
	var lockID int64
	if err := db.QueryRowContext(ctx, `SELECT hashtext(concat('coinbot ', current_schema()))`).Scan(&lockID); err != nil {
		return err
	}
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockID(lockID), lock.WithLockTimeout(1, 300))
	if err != nil {
		return err
	}
	return migrate(ctx, db, goose.DialectPostgres, goose.WithSessionLocker(locker))
}

func (p *postgres) close() error { return p.db.Close() }

func (p *postgres) read(ctx context.Context, fn func(*tx) error) error {
	t := tx{ctx: ctx, run: p.db}
	return t.do(fn)
}

func (p *postgres) write(ctx context.Context, fn func(*tx) error) error {
	txn, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("store: %w", err)
	}
	defer txn.Rollback() //nolint:errcheck // it does nothing after a commit
	// Unlike FOR UPDATE, this lets others add rows that refer to the locked one.
	t := tx{ctx: ctx, run: txn, forUpdate: " FOR NO KEY UPDATE", forShare: " FOR SHARE"}
	if err := t.do(fn); err != nil {
		return err
	}
	return txn.Commit()
}
