package store

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/store/database"
	"github.com/coinbot/coinbot/bot/internal/store/migrate"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

func isPostgres(location string) bool { return strings.HasPrefix(location, "postgres") }

func says(err error, words string) bool { return err != nil && strings.Contains(err.Error(), words) }

// connect is another program's connection to location.
func connect(tb testing.TB, location string) *sql.DB {
	tb.Helper()
	driver := "pgx"
	if !isPostgres(location) {
		driver, location = "sqlite", location+"?_pragma=journal_mode(WAL)"
	}
	db, err := sql.Open(driver, location)
	must(tb, err)
	tb.Cleanup(func() { must(tb, db.Close()) })
	return db
}

// withFormat1 makes a store of the first format at location, and runs a statement in it.
func withFormat1(tb testing.TB, location, statement string, args ...any) {
	tb.Helper()
	db := connect(tb, location)
	defer db.Close()
	dialect := migrate.SQLite
	if isPostgres(location) {
		dialect = migrate.PostgreSQL
	}
	must(tb, migrate.Run(tb.Context(), db, dialect, 0, 1))
	must(tb, done(db.ExecContext(tb.Context(), statement, args...)))
}

const oldRecord = `INSERT INTO deliveries (id, expires) VALUES ('old', 1)`

func expectFormat(t *testing.T, location string, want int) {
	t.Helper()
	db := connect(t, location)
	defer db.Close()
	var got int
	err := db.QueryRowContext(t.Context(), `SELECT max(version_id) FROM `+migrate.VersionTable).Scan(&got)
	if err != nil || got != want {
		t.Errorf("the format is %d, want %d: %v", got, want, err)
	}
}

// folderOf returns the name and contents of each file beside path.
func folderOf(t *testing.T, path string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))
		must(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func expectRefusal(t *testing.T, location string) {
	t.Helper()
	if _, err := Open(t.Context(), location, quiet); err == nil || !strings.Contains(err.Error(), "is in use by") {
		t.Errorf("Open: %v", err)
	}
}

// runOld acts as an idle release does, until stop is called.
func runOld(t *testing.T, location string) (stop func()) {
	t.Helper()
	db := connect(t, location)
	must(t, db.PingContext(t.Context()))
	ctx, cancel := context.WithCancel(t.Context())
	var polling sync.WaitGroup
	polling.Go(func() {
		for ticks := time.Tick(time.Second); isPostgres(location); {
			select {
			case <-ticks:
				_, _ = db.ExecContext(ctx, `SELECT due FROM open_games`)
			case <-ctx.Done():
				return
			}
		}
	})
	return func() {
		cancel()
		polling.Wait()
		must(t, db.Close())
	}
}

func TestAnUpgradeWaitsForTheOldProcessToBeStopped(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		t.Parallel()
		withFormat1(t, location, oldRecord)
		stop := runOld(t, location)
		expectRefusal(t, location)
		stop()
		expectFormat(t, location, 1)
		open(t, location)
		expectFormat(t, location, migrate.Latest)
	})
}

func TestAnUpgradeIgnoresTheDatabasesOtherUsers(t *testing.T) {
	t.Parallel()
	location, neighbour := storetest.Postgres(t), storetest.Postgres(t)
	withFormat1(t, location, oldRecord)
	withFormat1(t, neighbour, oldRecord)
	defer runOld(t, neighbour)()
	must(t, done(connect(t, location).ExecContext(t.Context(), `SELECT * FROM open_games`))) // as an idle psql has
	open(t, location)
	expectFormat(t, neighbour, 1)
}

func TestAnUpgradeNamesADumpThatIsInItsWay(t *testing.T) {
	t.Parallel()
	location := storetest.Postgres(t)
	withFormat1(t, location, oldRecord)
	dump, err := connect(t, location+"&application_name=pg_dump").BeginTx(t.Context(), nil)
	must(t, err)
	must(t, done(dump.ExecContext(t.Context(), `LOCK TABLE open_games IN ACCESS SHARE MODE`)))
	if _, err := Open(t.Context(), location, quiet); err == nil || !strings.Contains(err.Error(), "(pg_dump)") {
		t.Errorf("Open: %v", err)
	}
	must(t, dump.Rollback())
}

func TestProcessesThatStartTogetherUpgradeOnce(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		t.Parallel()
		withFormat1(t, location, oldRecord)
		var logged bytes.Buffer
		log := slog.New(slog.NewTextHandler(&logged, nil))
		var replicas errgroup.Group
		for range 5 {
			replicas.Go(func() error {
				s, err := Open(t.Context(), location, log)
				if err != nil {
					return err
				}
				t.Cleanup(func() { must(t, s.Close()) })
				return done(s.CountOpenGames(t.Context()))
			})
		}
		must(t, replicas.Wait())
		for _, line := range []string{`"upgrading the store" from=1`, `"upgraded the store"`} {
			if strings.Count(logged.String(), line) != 1 {
				t.Errorf("%s is not once in:\n%s", line, &logged)
			}
		}
	})
}

func TestAnUpgradeKeepsOnePrivateBackupForTwoWeeks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock starts on 2000-01-01
		path := storetest.File(t)
		withFormat1(t, path, oldRecord)
		others := []string{".format1.bak", ".format1-2.bak", ".format1.bak.partial-1", "2.format1.until-1999-01-01.bak"}
		killed := []string{".format1.until-2000-01-15.bak", ".format1.until-2000-01-09.bak.partial-1"}
		for _, suffix := range slices.Concat(others, killed) {
			write(t, path+suffix, []byte("earlier"))
		}
		expectLeft := func(ours ...string) {
			t.Helper()
			left, err := filepath.Glob(path + "*.bak*")
			must(t, err)
			for _, suffix := range others {
				ours = append(ours, path+suffix)
			}
			if slices.Sort(ours); !slices.Equal(left, ours) {
				t.Errorf("the backups are %v; want %v", left, ours)
			}
		}
		var logged bytes.Buffer
		s, err := Open(t.Context(), path, slog.New(slog.NewTextHandler(&logged, nil)))
		must(t, err)
		defer s.Close()

		backup := path + ".format1-2.until-2000-01-15.bak"
		expectLeft(backup)
		if !strings.Contains(logged.String(), "deleted_after=2000-01-15") {
			t.Errorf("the log has no date:\n%s", &logged)
		}
		info, err := os.Stat(backup)
		must(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("the backup's mode is %v", info.Mode())
		}
		expectFormat(t, backup, 1)
		restored := storetest.File(t)
		must(t, database.Backup(t.Context(), backup, restored))
		if got := tablesWith(t, open(t, restored), "old"); got != "deliveries" {
			t.Errorf("the backup has the record in %q", got)
		}

		const day = 24 * time.Hour
		s.ExpireBackups(t.Context(), time.Now().Add(15*day-time.Second))
		expectLeft(backup)
		write(t, backup+".partial-2", nil)
		s.ExpireBackups(t.Context(), time.Now().Add(15*day))
		expectLeft()
	})
}

func TestAFailedUpgradeChangesNothing(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		withFormat1(t, location, `CREATE TABLE schedules (name TEXT)`) // which format 2 makes near its end
		if _, err := Open(t.Context(), location, quiet); !says(err, "format 1 failed") {
			t.Errorf("Open: %v", err)
		}
		expectFormat(t, location, 1)
		if !isPostgres(location) && len(folderOf(t, location)) != 1 {
			t.Error("a backup was left")
		}
		must(t, done(connect(t, location).ExecContext(t.Context(), `SELECT asking FROM quizzes`)))
	})
}

func TestExaminingAndCopyingChangeNothing(t *testing.T) {
	old, current := storetest.File(t), storetest.File(t)
	withFormat1(t, old, oldRecord)
	s := open(t, current)
	fill(t, s)
	must(t, s.Close())
	filled := database.Condition{OpenGames: 1, Tokens: map[id.Server]string{"slack:W1": "sealed"}}
	for path, want := range map[string]database.Condition{old: {UpgradeDue: true}, current: filled} {
		before := fmt.Sprint(folderOf(t, path))
		if got, err := database.Examine(t.Context(), path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("Examine: %+v, %v", got, err)
		}
		storetest.Each(t, func(t *testing.T, to string) {
			must(t, done(database.Copy(t.Context(), path, to)))
			if !slices.Contains(strings.Fields(tablesWith(t, open(t, to), "")), "deliveries") {
				t.Error("the copy lacks a record")
			}
		})
		if fmt.Sprint(folderOf(t, path)) != before {
			t.Errorf("%+v: the file or its folder has changed", want)
		}
	}
}

func TestOnlyOpeningCreatesOrUpgrades(t *testing.T) {
	from := storetest.File(t)
	open(t, from)
	storetest.Each(t, func(t *testing.T, location string) {
		for range 2 {
			if got, err := database.Examine(t.Context(), location); err != nil || !got.Missing {
				t.Errorf("Examine: %+v, %v", got, err)
			}
		}
		withFormat1(t, location, oldRecord)
		if got, err := database.Examine(t.Context(), location); err != nil || !got.UpgradeDue {
			t.Errorf("Examine: %+v, %v", got, err)
		}
		if _, err := database.Copy(t.Context(), from, location); !says(err, "already holds data") {
			t.Errorf("Copy: %v", err)
		}
		expectFormat(t, location, 1)
	})
}

func TestNothingIsWrittenOnceTheFormatHasMoved(t *testing.T) {
	storetest.Each(t, func(t *testing.T, location string) {
		s := open(t, location)
		execute(
			t,
			s,
			`INSERT INTO `+migrate.VersionTable+` (version_id, is_applied) VALUES ($1, true)`,
			migrate.Latest+1,
		)
		if err := s.SaveGame(t.Context(), room, 0, newGame(t), now); !says(err, "format has changed") {
			t.Errorf("SaveGame: %v", err)
		}
		if got := tablesWith(t, s, ""); got != "" {
			t.Errorf("there are rows in %s", got)
		}
	})
}
