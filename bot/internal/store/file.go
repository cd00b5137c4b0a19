package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// fileName returns the driver's name for path, ready for options.
func fileName(path string) string {
	return "file:" + strings.NewReplacer("%", "%25", "?", "%3f", "#", "%23").Replace(filepath.ToSlash(filepath.Clean(path))) + "?"
}

// createPrivate makes an empty file that only its owner can read. SQLite gives
// the files that it puts beside it the same permissions.
func createPrivate(path string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// prepareFile creates the file at path, or checks the one that is there.
func prepareFile(ctx context.Context, path string) error {
	switch err := createPrivate(path); {
	case errors.Is(err, fs.ErrExist):
		return withFile(ctx, path, func(*tx) {})
	case err != nil:
		return fmt.Errorf("cannot create the store; set store to a file in a folder that exists and is writable: %w", err)
	}
	return nil
}

// withFile opens an existing file read-only, makes sure that it is a sound
// store that this version understands, and then calls fn.
func withFile(ctx context.Context, path string, fn func(*tx)) error {
	if info, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is no store to read; check the setting store: %w", err)
	} else if info.IsDir() {
		return fmt.Errorf("the store %s is a folder; name a file in it, such as %s", path, filepath.Join(path, "coinbot.db"))
	}
	db, err := sql.Open("sqlite", fileName(path)+"mode=ro&_pragma=busy_timeout(5000)")
	if err != nil {
		return err
	}
	defer db.Close()

	t := &tx{ctx: ctx, run: db}
	health, _ := one(t, column[string], `PRAGMA quick_check(1)`)
	tables := all(t, column[string], `SELECT name FROM sqlite_schema WHERE type = 'table'`)
	var version int64
	if slices.Contains(tables, versionTable) {
		version, _ = one(t, column[int64], `SELECT coalesce(max(version_id), 0) FROM `+versionTable)
	}
	switch {
	case isDamage(t.err) || t.err == nil && health != "ok":
		return fmt.Errorf("the store %s is damaged or is not a database, and was left untouched; restore a backup, or move it away to start afresh", path)
	case t.err != nil:
		return fmt.Errorf("cannot read the store %s: %w", path, t.err)
	case len(tables) > 0 && !slices.Contains(tables, versionTable):
		return fmt.Errorf("%s is another program's database, and was left untouched; set store to a different file", path)
	case version > schemaVersion:
		return fmt.Errorf("%s: %w", path, tooNew(version))
	}
	fn(t)
	return t.err
}

func isDamage(err error) bool {
	e, ok := errors.AsType[*driver.Error](err)
	return ok && (e.Code()&0xff == codes.SQLITE_CORRUPT || e.Code()&0xff == codes.SQLITE_NOTADB)
}

// Backup writes a consistent copy of the SQLite store at location to a new
// file. The store may be in use.
func Backup(ctx context.Context, location, path string) error {
	switch {
	case location == Memory:
		return errors.New("a store in memory has nothing to back up; set store to the bot's file")
	case isPostgres(location):
		return errors.New("back up a PostgreSQL store with pg_dump")
	}
	switch err := createPrivate(path); {
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s exists and was left untouched; give the backup a new name", path)
	case err != nil:
		return fmt.Errorf("cannot create the backup: %w", err)
	}
	err := withFile(ctx, location, func(t *tx) { t.exec(`VACUUM INTO $1`, path) })
	if err == nil {
		err = flush(path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func flush(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
