package bot_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/coinbot/coinbot/adapters/terminal"
	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// TestStories plays each conversation in testdata through the terminal adapter,
// on each kind of store. An archive's file "chat" is the transcript, and its
// other files are there to be uploaded, except that "store.sql" is what the
// store holds at the start. In the transcript:
//
//	> ana: play @ben    is typed, as in "coinbot chat"; "prof" is the admin
//	> join {00123}      has the code that the last codes.csv gave that student
//	! wait 30s          lets time pass
//	! restart 2h        stops the bot for that long
//	! show marks.csv    prints the last file of that name
//	# a comment
//
// Every other line is output. Time and randomness are the same in every run.
func TestStories(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no stories: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			must(t, err)
			storetest.Each(t, func(t *testing.T, location string) {
				chat := &archive.Files[0]
				got := tell(t, archive, location)
				if *bot.Update && filepath.IsAbs(location) {
					chat.Data = []byte(got)
					must(t, os.WriteFile(path, txtar.Format(archive), 0o600))
				}
				if diff := cmp.Diff(string(chat.Data), got); diff != "" {
					t.Errorf("transcript (-want +got); go test ./bot -update accepts it:\n%s", diff)
				}
			})
		})
	}
}

// A story is a conversation while it is being played.
type story struct {
	t        *testing.T
	location string
	folder   string
	keyboard io.Writer
	adapter  *terminal.Adapter // outlives restarts, as a chat's history does
	bot      *bot.Bot
	stop     func()
	files    map[string][]byte // the last of each name that the bot sent

	mu         sync.Mutex
	transcript bytes.Buffer
}

func tell(t *testing.T, archive *txtar.Archive, location string) string {
	t.Helper()
	s := &story{location: location, folder: t.TempDir(), files: map[string][]byte{}}
	for _, f := range archive.Files[1:] {
		must(t, os.WriteFile(filepath.Join(s.folder, f.Name), f.Data, 0o600))
	}
	if dump, err := os.ReadFile(filepath.Join(s.folder, "store.sql")); err == nil {
		restore(t, string(dump), location)
	}
	cryptotest.SetGlobalRandom(t, 1)
	synctest.Test(t, func(t *testing.T) {
		s.t = t
		time.Sleep(time.Until(time.Date(2027, time.January, 11, 9, 0, 0, 0, time.UTC)))
		in, keyboard := io.Pipe()
		defer keyboard.Close()
		s.keyboard, s.adapter = keyboard, terminal.New(terminal.Options{In: in, Out: s, Admins: []string{"prof"}})
		s.start()
		defer func() { s.stop() }()
		go func() {
			if err := s.adapter.Run(t.Context(), s.handle); err != nil {
				t.Error(err)
			}
		}()
		for line := range strings.Lines(string(archive.Files[0].Data)) {
			if mark, _, _ := strings.Cut(line, " "); mark == ">" || mark == "!" || mark == "#" {
				s.play(line)
				time.Sleep(time.Millisecond) // so that no two things happen at one instant
				synctest.Wait()
			}
		}
	})
	return s.transcript.String()
}

// restore loads the dump of a SQLite store, and moves it to location.
func restore(t *testing.T, dump, location string) {
	t.Helper()
	file := storetest.File(t)
	db, err := sql.Open("sqlite", file)
	must(t, err)
	_, err = db.ExecContext(t.Context(), dump)
	must(t, errors.Join(err, db.Close()))
	_, err = bot.Migrate(t.Context(), file, location)
	must(t, err)
}

func (s *story) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.transcript.Write(p)
}

var codePattern = regexp.MustCompile(`\{\w+\}`)

func (s *story) play(line string) {
	mark, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	if mark == "#" && s.transcript.Len() > 0 && !s.afterComment() {
		fmt.Fprintln(s)
	}
	fmt.Fprint(s, line)
	verb, argument, _ := strings.Cut(rest, " ")
	period, _ := time.ParseDuration(argument)
	switch {
	case mark == "#":
	case mark == ">":
		rest = strings.ReplaceAll(codePattern.ReplaceAllStringFunc(rest, s.code), "file:", "file:"+s.folder+string(filepath.Separator))
		_, err := fmt.Fprintln(s.keyboard, rest)
		must(s.t, err)
	case verb == "wait" && period > 0:
		time.Sleep(period)
	case verb == "restart":
		s.stop()
		time.Sleep(period)
		s.start()
	case verb == "show" && s.files[argument] != nil:
		fmt.Fprint(s, strings.NewReplacer("\uFEFF", "", "\r", "").Replace(string(s.files[argument])))
	default:
		s.t.Fatalf("cannot do %q", line)
	}
}

func (s *story) afterComment() bool {
	text := bytes.TrimSpace(s.transcript.Bytes())
	return bytes.HasPrefix(text[bytes.LastIndexByte(text, '\n')+1:], []byte("# "))
}

func (s *story) code(braced string) string {
	m := regexp.MustCompile(`\b` + strings.Trim(braced, "{}") + `\b.*,(\S+)`).FindSubmatch(s.files["codes.csv"])
	if m == nil {
		s.t.Fatalf("codes.csv has no student %s", braced)
	}
	return string(m[1])
}

func (s *story) start() {
	var err error
	s.bot, err = bot.Open(s.t.Context(), bot.Options{
		Store:        s.location,
		Publishers:   map[bot.Platform]bot.Publisher{bot.Terminal: s.adapter},
		Teachers:     []string{"terminal:lee"},
		RemindAfter:  time.Minute,
		ClaimAfter:   2 * time.Minute,
		AbandonAfter: time.Hour,
		Retention:    90 * 24 * time.Hour,
		Log:          failOnError(s.t),
	})
	must(s.t, err)
	ctx, cancel := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	running.Go(func() { s.bot.Run(ctx) })
	s.stop = func() {
		cancel()
		running.Wait()
		must(s.t, s.bot.Close())
	}
}

// handle checks every reply against the platforms' limits, and names its
// attachments in the transcript instead of having them saved.
func (s *story) handle(ctx context.Context, req bot.Request) bot.Reply {
	r := s.bot.Handle(ctx, req)
	checkLimits(s.t, r.Message)
	for _, f := range r.Files {
		s.files[f.Name] = f.Data
		r.Body = append(r.Body, bot.Span{Text: "\n<file " + f.Name + ">"})
	}
	if r.Picture != nil && !r.Picture.Fleeting {
		r.Body = append(r.Body, bot.Span{Text: "\n<picture: " + r.Picture.Alt + ">"})
	}
	r.Files, r.Picture = nil, nil
	return r
}
