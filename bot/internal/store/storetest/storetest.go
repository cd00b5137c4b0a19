// Package storetest gives tests a fresh store of each kind.
package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Each runs test on an empty SQLite file and on an empty PostgreSQL schema.
func Each(t *testing.T, test func(t *testing.T, location string)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, File(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// File returns the location of a SQLite store that does not exist yet.
func File(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(tb.TempDir(), "coinbot.db")
}

// Postgres returns the location of an empty schema, which lasts as long as the
// test, on the server that COINBOT_TEST_POSTGRES names. Without one it skips.
func Postgres(tb testing.TB) string {
	tb.Helper()
	server := os.Getenv("COINBOT_TEST_POSTGRES")
	if server == "" {
		tb.Skip("skipped: set COINBOT_TEST_POSTGRES to a postgres:// URL to test on PostgreSQL")
	}
	location, err := url.Parse(server)
	if err != nil {
		tb.Fatal("COINBOT_TEST_POSTGRES is not a URL")
	}
	exec := func(statement string) {
		ctx := context.WithoutCancel(tb.Context())
		conn, err := pgx.Connect(ctx, server)
		if err == nil {
			defer conn.Close(ctx)
			_, err = conn.Exec(ctx, statement)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	schema := "test_" + strings.ToLower(rand.Text())
	exec("CREATE SCHEMA " + schema)
	tb.Cleanup(func() { exec("DROP SCHEMA " + schema + " CASCADE") })

	query := location.Query()
	query.Set("search_path", schema)
	location.RawQuery = query.Encode()
	return location.String()
}
