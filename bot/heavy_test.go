package bot_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/store/storetest"
)

// examples holds what to send after each command's name on the store of [fillToTheLimits], where the name alone
// would do no work.
var examples = map[string]string{
	"solve": randomRow(200, 1e15), "explain": randomRow(5000, 1e9), "byhand": randomRow(24, 99),
	"table": randomRow(500, 1e9), "check": randomRow(5000, 1e9) + " answer:1", "take": "left", "answer": "A",
	"challenge": "anyone:yes", "pastpuzzle": "day:1", "retry": "game:x", "join": "AAAA-AAAA-AAAA",
	"quiz start": "questions:50 level:hard", "quiz hosts": "anyone", "quiz save": "name:set0",
	"quiz add": "name:new question:Which? choices:x; y correct:A", "quiz export": "set1", "quiz preview": "set1",
	"quiz delete": "new", "quiz why": "quiz:x question:1", "practice": "choice:A",
	"vote": "left", "working": "choice:1 number:1", "homework enter": "1",
	"class create": "name:class0 timezone:UTC", "class relink": "student:104999",
	"class add-assistant": "<@0000000000000000001> rights:marking", "class remove-assistant": "<@nobody>",
	"class student": "104999 name:hw1", "class void": "question:1 name:hw1",
	"class regrade": "question:1 correct:all name:hw1", "class accommodate": "student:104999 extra:1d",
	"class override": "student:104999 mark:1 name:hw1", "class remove": "104998",
	"homework assign": "name:hw1 due:1d set:set1", "homework open": "hw1",
	"homework answer": "question:1 value:A name:hw1", "homework hand-in": "hw1",
	"homework extend": "student:104999 due:2d name:hw1", "homework close": "hw99", "homework results": "hw1",
	"homework release": "hw99", "homework delete": "hw98", "homework post": "name:hw1",
	"batch": "judge:cses harder:yes", "outputs": "judge:cses harder:yes batch:x printed:1",
}

// ask sends a command with its example, and with a file if it takes one.
func (c conversation) ask(ctx context.Context, user chat.UserID, command string) {
	req := c.request(user, command+" "+examples[command])
	if file := map[string]func() []byte{
		"upload": longestRow, "quiz save": largestSetOnce, "class roster": longestNames,
	}[command]; file != nil {
		req.File = &chat.Upload{Name: "file.csv", Open: func(context.Context) (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(file())), nil
		}}
	}
	c.bot.Handle(ctx, req)
}

var (
	longestRow     = sync.OnceValue(func() []byte { return []byte(randomRow(100_000, 1e12)) })
	largestSetOnce = sync.OnceValue(largestSet)
	longestNames   = sync.OnceValue(func() []byte {
		list := []byte("Name,ID,Email\n")
		for i := range 5000 {
			list = fmt.Appendf(list, "%s%d,%d,student%[2]d@example.edu\n", strings.Repeat("Ä ", 90), i, 100_000+i)
		}
		return list
	})
)

var (
	isLight      = bot.LightCommands()
	commandNames = slices.Sorted(maps.Keys(isLight))
)

func TestEveryCommandThatIsNotLightWaitsItsTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		c.send("admin", "class create name:class0").says("Created")
		defer c.bot.HoldHeavySlots(t.Context())()
		for _, command := range commandNames {
			req := c.request("admin", command+" "+examples[command])
			req.File = &chat.Upload{Open: func(context.Context) (io.ReadCloser, error) {
				t.Errorf("%s fetched its file before its turn", command)
				return nil, io.ErrUnexpectedEOF
			}}
			c.handle(req).saysOnlyIf(!isLight[command], "I'm busy")
		}
	})
}

func TestALightCommandQueuesForWhatIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClass(t)
		unclear := c.upload("lee", "class roster", []byte("X,Y\n"+strings.Repeat("Ana Silva,7\n", 1000)))
		c.send("cy", "practice")
		defer c.bot.HoldHeavySlots(t.Context())()
		for user, text := range map[chat.UserID]string{
			"new": "homework open", "cy": "answer A", "lee": unclear.Buttons[0][0].Command,
		} {
			c.send(user, text).says("I'm busy")
		}
		if got := c.suggest("lee", "class student", "student", "a"); got != nil {
			t.Errorf("suggested %v", got)
		}
		c.send("ana", "homework open").says("question 1")
	})
}

// A hangingDirectory is that of a workspace whose platform answers nothing.
type hangingDirectory struct{ chat.Directory }

func (hangingDirectory) Lookup(ctx context.Context, _ chat.UserID) (chat.Person, error) {
	<-ctx.Done()
	return chat.Person{}, ctx.Err()
}

func TestWaitingForAPlatformTakesNobodysTurn(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{Log: slog.New(slog.DiscardHandler)})
		c.wall.intercept(func(bool, func()) error {
			time.Sleep(5 * time.Second)
			return io.ErrUnexpectedEOF
		})
		var hanging sync.WaitGroup
		defer hanging.Wait()
		for i, text := range slices.Repeat([]string{"quiz start", "play <@ben>", "upload"}, 3) {
			req := c.inServer(chat.WorkspaceID(fmt.Sprint("slow", i))).request(student(i), text)
			req.Directory = hangingDirectory{}
			req.File = &chat.Upload{Open: func(ctx context.Context) (io.ReadCloser, error) {
				<-ctx.Done()
				return nil, ctx.Err()
			}}
			hanging.Go(func() { c.bot.Handle(t.Context(), req) })
		}
		synctest.Wait()
		began := time.Now()
		c.send("ana", "explain 1 2 3").says("Greedy")
		if waited := time.Since(began); waited > 0 {
			t.Errorf("waited %v", waited)
		}
	})
}

// A partlyHangingWall takes as long as it may over every edit in one workspace.
type partlyHangingWall struct {
	*wall
	slow chat.WorkspaceID
}

func (w partlyHangingWall) Edit(ctx context.Context, in chat.Place, ref chat.MessageRef, m chat.Message) error {
	if in.Workspace != w.slow {
		return w.wall.Edit(ctx, in, ref, m)
	}
	<-ctx.Done()
	return ctx.Err()
}

func TestAWorkspaceWhosePostsHangDelaysNoOthersReveal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		var err error
		c.bot, err = bot.Open(t.Context(), bot.Options{
			Publishers: map[chat.Platform]chat.Publisher{chat.Slack: partlyHangingWall{c.wall, "slow"}},
		})
		must(t, err)
		defer c.bot.Close()
		defer c.sweep(t)()
		for i := range 400 {
			c.inServer("slow").
				inChannel(i).
				send(student(i), "quiz start questions:1 level:easy seconds:5").
				says("is open")
		}
		c.send("ana", "quiz start questions:1 seconds:7").says("is open")
		time.Sleep(8*time.Second + time.Millisecond)
		synctest.Wait()
		if reveals := c.wall.count("is closed"); reveals != 1 {
			t.Errorf("%d reveals are out", reveals)
		}
	})
}

// fillWithWork adds to [fillToTheLimits] a crowd that has opened homework, is playing, and has a quiz to answer.
func fillWithWork(c conversation, crowd int) {
	fillToTheLimits(c)
	for i := range crowd {
		c.send(student(i), "homework open hw1").says("question 1")
		c.send(student(i), "play size:24").says("Turn: ")
	}
	c.send("admin", "quiz start set:set1 pace:host").says("is open")
}

// prepareFor gives a command something to act on, and returns who is to send it.
func (c conversation) prepareFor(command string, user chat.UserID) chat.UserID {
	if strings.HasPrefix(command, "quiz ") {
		c.send("admin", "quiz start set:set1 pace:host")
		c.send(user, "answer A")
		return "admin"
	}
	c.send(user, "play size:24")
	return user
}

// BenchmarkLight times each light command on the largest store, and fails if one is not cheap.
func BenchmarkLight(b *testing.B) {
	const crowd, most = 100, 10 * time.Millisecond
	c := newConversation(b, bot.Options{Store: storetest.File(b)})
	fillWithWork(c, crowd)
	for _, command := range commandNames {
		if !isLight[command] {
			continue
		}
		b.Run(command, func(b *testing.B) {
			var times stopwatch
			for i := 0; b.Loop(); i++ {
				user := c.prepareFor(command, student(i%crowd))
				times.time(func() { c.ask(b.Context(), user, command) })
			}
			b.ReportMetric(times.micros(50), "p50-µs")
			if median := time.Duration(times.micros(50)) * time.Microsecond; median > most {
				b.Errorf("%s takes %v, so it must not be light", command, median)
			}
		})
	}
}

// flood has a crowd of students, and as many assistants, each send a command as often as they may.
func (c conversation) flood(ctx context.Context, command string, crowd int) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var sent atomic.Int64
	wait := repeat(time.Second/time.Duration(2*crowd*commandsPerSecond), func() {
		turn := int(sent.Add(1))
		n := turn / 2 % crowd
		c.ask(ctx, []chat.UserID{student(n), chat.UserID(fmt.Sprintf("%019d", n))}[turn%2], command)
	})
	return func() {
		cancel()
		wait()
	}
}

// BenchmarkFlood goes through the whole table. For each command, a server with the largest store has 50
// assistants and 50 students send it as often as they may. Meanwhile another server plays, answers and
// asks for heavy work. It fails if one of those requests does, or if a target is missed.
func BenchmarkFlood(b *testing.B) {
	const crowd, mostSlowdown, mostMB = 50, 2, 500
	c := newConversation(b, bot.Options{Store: storetest.File(b), Log: slog.New(slog.DiscardHandler)})
	fillWithWork(c, crowd)
	other := c.inServer("W2")
	other.send("host", "quiz start pace:host").says("is open")
	ana := player{conversation: other, user: "ana"}
	visit := func(light, heavy *stopwatch) {
		for began := time.Now(); time.Since(began) < time.Second; time.Sleep(10 * time.Millisecond) {
			ana.move(light)
			light.time(func() { other.send("ben", "answer A").says("your answer is") })
			heavy.time(func() { other.send("cy", "explain "+embargo.Example).says("Greedy") })
		}
	}
	for _, command := range commandNames {
		b.Run(command, func(b *testing.B) {
			var idle, loaded, idleHeavy, loadedHeavy stopwatch
			var resident float64
			for b.Loop() {
				visit(&idle, &idleHeavy)
				stop := c.flood(b.Context(), command, crowd)
				visit(&loaded, &loadedHeavy)
				visit(&loaded, &loadedHeavy)
				resident = max(resident, residentMB(b))
				stop()
			}
			light, heavy := loaded.micros(50)/idle.micros(50), loadedHeavy.micros(50)/idleHeavy.micros(50)
			b.ReportMetric(light, "light/idle")
			b.ReportMetric(heavy, "heavy/idle")
			b.ReportMetric(resident, "resident-MB")
			if max(light, heavy) > mostSlowdown || resident > mostMB {
				b.Errorf(
					"beside %s, others take %.1f and %.1f times as long, in %.0f MB",
					command,
					light,
					heavy,
					resident,
				)
			}
		})
	}
}
