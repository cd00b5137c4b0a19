package command

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/coinbot/coinbot/bot/internal/id"
)

// The limits on the queues for heavy work. Past any of them the sender is told that the bot is busy.
const (
	heavyWait       = 12 * time.Second // leaves the work time to finish within its request
	patientWait     = 10 * time.Minute // a platform takes a reply for 15
	accountsBacklog = 50
	serversBacklog  = 1000
)

// An account is a person on a platform, wherever they type.
type account struct {
	platform string
	user     id.User
}

func accountOf(server id.Server, user id.User) account {
	platform, _ := server.Split()
	return account{platform, user}
}

// A stage is one of the queues that heavy work passes through, in this order. So an account cannot fill its
// server's queue, a server's members cannot crowd out its staff, and a server cannot fill the queue that all share.
type stage uint8

const (
	ofAccount stage = iota
	ofMembers
	ofStaff
	ofServer
	ofEveryone
)

// width returns how many jobs of a queue may run at once. One server gets at most half of the processors, and
// few enough to bound its memory. There is always room for another server beside it.
func (s stage) width() int {
	half := max(1, runtime.GOMAXPROCS(0)/2)
	switch s {
	case ofAccount, ofStaff:
		return 1
	case ofEveryone:
		return half + 1
	default:
		return min(half, 2)
	}
}

// backlog returns how many jobs may be in a queue.
func (s stage) backlog() int {
	switch s {
	case ofAccount:
		return accountsBacklog
	case ofEveryone:
		return math.MaxInt
	default:
		return serversBacklog
	}
}

// A lane names a queue. It has only the fields that its stage needs.
type lane struct {
	stage   stage
	account account
	server  id.Server
}

// lanes holds the queues that are in use.
type lanes struct {
	mu     sync.Mutex
	queues map[lane]*queue
}

type queue struct {
	*semaphore.Weighted
	users int
}

func newLanes() *lanes { return &lanes{queues: map[lane]*queue{}} }

// use adds change to the number of a lane's users, and returns its queue and that number. A queue with no
// users is dropped.
func (ls *lanes) use(l lane, change int) (_ *queue, users int) {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	q := ls.queues[l]
	if q == nil {
		q = &queue{Weighted: semaphore.NewWeighted(int64(l.stage.width()))}
		ls.queues[l] = q
	}
	q.users += change
	if q.users == 0 {
		delete(ls.queues, l)
	}
	return q, q.users
}

// A Slot is a call's place in the queues for heavy work. It is not safe for concurrent use.
type Slot struct {
	lanes   *lanes
	account account
	server  id.Server
	staff   bool
	wait    time.Duration
	held    []lane
}

type slotKey struct{}

// NewSlot returns a slot that is not held, and the context for the call that may hold it.
func (l *Limits) NewSlot(ctx context.Context, server id.Server, user id.User) (context.Context, *Slot) {
	s := &Slot{lanes: l.heavy, account: accountOf(server, user), server: server, wait: heavyWait}
	return context.WithValue(ctx, slotKey{}, s), s
}

// ErrBusy reports that a call had no turn at heavy work.
var ErrBusy = errors.New("no turn at heavy work")

// Acquire waits for the call's turn, unless it has it. The table does that for every command that is not
// light. A light one must do so itself before any work that is not.
func (s *Slot) Acquire(ctx context.Context) error {
	if len(s.held) > 0 {
		return nil
	}
	role := ofMembers
	if s.staff {
		role = ofStaff
	}
	return s.enter(ctx, s.wait, lane{stage: ofAccount, account: s.account}, lane{stage: role, server: s.server},
		lane{stage: ofServer, server: s.server}, lane{stage: ofEveryone})
}

// Patiently lets the call queue for far longer than a request lasts, and returns the context for that. It is
// for work that was sent before a deadline, and could not be sent again after it.
func (s *Slot) Patiently(ctx context.Context) (context.Context, context.CancelFunc) {
	s.wait = patientWait
	return context.WithTimeout(context.WithoutCancel(ctx), patientWait+time.Minute)
}

// enter acquires a place in every lane of path. If it cannot, the slot holds none at all.
func (s *Slot) enter(ctx context.Context, wait time.Duration, path ...lane) error {
	ctx, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	for _, l := range path {
		if q, users := s.lanes.use(l, 1); users > l.stage.backlog() || q.Acquire(ctx, 1) != nil {
			s.lanes.use(l, -1)
			s.Release()
			return ErrBusy
		}
		s.held = append(s.held, l)
	}
	return nil
}

// Release ends the turn, if it was taken.
func (s *Slot) Release() { s.leave(0) }

// leave gives up all but the first few lanes.
func (s *Slot) leave(keep int) {
	for _, l := range s.held[keep:] {
		q, _ := s.lanes.use(l, -1)
		q.Release(1)
	}
	s.held = s.held[:keep]
}

// aside calls wait, which waits for a platform. Meanwhile the slot keeps its account's and its role's turns,
// which bound the memory that it may fill, but lets others have the processors.
func (s *Slot) aside(ctx context.Context, wait func() error) error {
	const own = 2
	if len(s.held) == 0 {
		return wait()
	}
	shared := slices.Clone(s.held[own:])
	s.leave(own)
	failure := wait()
	return cmp.Or(failure, s.enter(ctx, s.wait, shared...))
}

// endTurn releases the slot of the call that ctx belongs to, if it is a call's.
func endTurn(ctx context.Context) {
	if s, isCall := ctx.Value(slotKey{}).(*Slot); isCall {
		s.Release()
	}
}
