package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

const (
	// sqlitePatience is how long a request waits for its turn to write.
	sqlitePatience = 5 * time.Second
	sqliteReaders  = 4

	writerOptions = "_pragma=busy_timeout(1000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)&_pragma=secure_delete(FAST)"
	readerOptions = "_pragma=busy_timeout(1000)&_pragma=query_only(ON)"
)

var errQueueTooLong = errors.New("store: timed out waiting for the database")

// sqlite writes through one connection, and reads a file through a few more.
// Statements are never interrupted: that can cost the connection, and with it
// a database in memory.
type sqlite struct {
	// turn queues users of the writer in order of arrival, which database/sql
	// does not, and which halves the slowest waits.
	turn    chan struct{}
	writer  *prepared
	readers *prepared // nil in memory, where the writer reads too
	closers []func() error
}

func openSQLite(ctx context.Context, path string) (_ *sqlite, err error) {
	name := "file::memory:?"
	if path != Memory {
		if err := prepareFile(ctx, path); err != nil {
			return nil, err
		}
		name = fileName(path)
	}
	s := &sqlite{turn: make(chan struct{}, 1)}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("opening the store %s: %w", path, err), s.close())
		}
	}()

	writer, err := s.pool(name+writerOptions, 1)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, writer, goose.DialectSQLite3); err != nil {
		return nil, err
	}
	conn, err := writer.Conn(ctx)
	if err != nil {
		return nil, err
	}
	s.writer = &prepared{prepare: conn.PrepareContext}
	s.closers = append(s.closers, conn.Close, s.writer.close)

	if path != Memory {
		readers, err := s.pool(name+readerOptions, sqliteReaders)
		if err != nil {
			return nil, err
		}
		s.readers = &prepared{prepare: readers.PrepareContext}
	}
	return s, nil
}

func (s *sqlite) pool(name string, size int) (*sql.DB, error) {
	db, err := sql.Open("sqlite", name)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	s.closers = append(s.closers, db.Close)
	return db, nil
}

func (s *sqlite) close() error {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	var errs []error
	for _, closer := range slices.Backward(s.closers) {
		errs = append(errs, closer())
	}
	s.closers = nil
	return errors.Join(errs...)
}

func (s *sqlite) read(ctx context.Context, fn func(*tx) error) error {
	if s.readers == nil {
		return s.inTurn(ctx, fn)
	}
	t := tx{ctx: context.WithoutCancel(ctx), run: s.readers}
	return t.do(fn)
}

func (s *sqlite) write(ctx context.Context, fn func(*tx) error) error {
	return s.inTurn(ctx, func(t *tx) error {
		committed := false
		defer func() {
			if !committed {
				// This fails only if SQLite has rolled back by itself.
				_, _ = t.run.ExecContext(t.ctx, `ROLLBACK`)
			}
		}()
		if t.exec(`BEGIN IMMEDIATE`); t.err != nil {
			return t.err
		}
		if err := fn(t); err != nil {
			return err
		}
		t.exec(`COMMIT`)
		committed = t.err == nil
		return nil
	})
}

func (s *sqlite) inTurn(ctx context.Context, fn func(*tx) error) error {
	select {
	case s.turn <- struct{}{}:
	default:
		select {
		case s.turn <- struct{}{}:
		case <-time.After(sqlitePatience):
			return errQueueTooLong
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer func() { <-s.turn }()
	t := tx{ctx: context.WithoutCancel(ctx), run: s.writer}
	return t.do(fn)
}

// prepared is a runner that compiles each statement only once, which the
// SQLite driver does not do by itself.
type prepared struct {
	prepare func(context.Context, string) (*sql.Stmt, error)

	mu         sync.Mutex
	statements map[string]*sql.Stmt
}

func (p *prepared) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if stmt, ok := p.statements[query]; ok {
		return stmt, nil
	}
	stmt, err := p.prepare(ctx, query) //nolint:sqlclosecheck // kept until close
	if err != nil {
		return nil, err
	}
	if p.statements == nil {
		p.statements = map[string]*sql.Stmt{}
	}
	p.statements[query] = stmt
	return stmt, nil
}

func (p *prepared) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	stmt, err := p.statement(ctx, query) //nolint:sqlclosecheck // kept until close
	if err != nil {
		return nil, err
	}
	return stmt.ExecContext(ctx, args...)
}

func (p *prepared) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	stmt, err := p.statement(ctx, query) //nolint:sqlclosecheck // kept until close
	if err != nil {
		return nil, err
	}
	return stmt.QueryContext(ctx, args...)
}

func (p *prepared) close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var errs []error
	for _, stmt := range p.statements {
		errs = append(errs, stmt.Close())
	}
	return errors.Join(errs...)
}
