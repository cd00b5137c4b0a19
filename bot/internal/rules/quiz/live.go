package quiz

import (
	"errors"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/internal/id"
)

// The timing of a live quiz.
const (
	// SendTimeout is how long an attempt at a public message may take.
	SendTimeout = 10 * time.Second

	lease       = SendTimeout + 2*time.Second // how long an attempt to send keeps other processes from sending
	idleLimit   = 2 * time.Hour               // how long a quiz waits for its host
	maxTime     = time.Hour                   // the most time that a question can have left
	reaction    = 3 * time.Second             // a host's press sooner than this was not meant for a new question
	grace       = time.Second                 // for answers made in time to arrive
	pause       = 10 * time.Second            // at a reveal
	shortPause  = 3 * time.Second             // after a skip
	maxFailures = 20                          // in a row, about six minutes' worth
)

// The reasons for which a host's command is refused.
var (
	ErrOver    = errors.New("the quiz is over")
	ErrBusy    = errors.New("a message is on its way")
	ErrNotOpen = errors.New("no question is open")
	ErrTooNew  = errors.New("the question has only just been asked")
	ErrNoVotes = errors.New("nobody has answered")
	ErrRevoted = errors.New("the question has been asked again already")
	ErrNoClock = errors.New("the question has no deadline")
	ErrIsGame  = errors.New("a game has no such step")
)

// A Phase is where a live quiz stands.
type Phase string

// The phases. In Asking, Revealing and Ending a public message is waiting to be sent.
const (
	Asking    Phase = "asking"
	Open      Phase = "open"
	Revealing Phase = "revealing"
	Paused    Phase = "paused"
	Ending    Phase = "ending"
	Done      Phase = "done"
)

// A Live is a quiz run in a channel. It is stored as JSON. It sends nothing itself: when Due comes, a
// caller uses [Live.Claim], sends the pending message, and reports back with [Live.Sent] or [Live.Failed].
type Live struct {
	ID   id.Quiz `json:"id"`
	Room id.Room `json:"room"`
	Host id.User `json:"host"`
	// Class is the one whose staff may run the quiz too. If Graded is set, it
	// is that class's assignment for the marks.
	Class     id.Class      `json:"class,omitempty"`
	Graded    id.Assignment `json:"graded,omitempty"`
	Questions []Question    `json:"-"`                // stored apart
	Dealt     bool          `json:"dealt,omitempty"`  // the bot chose every question
	Time      time.Duration `json:"time,omitempty"`   // for each question; 0 is until the host closes it
	Fitted    bool          `json:"fitted,omitempty"` // each question gets its allowance instead of Time
	Manual    bool          `json:"manual,omitempty"` // a reveal waits for the host
	Started   time.Time     `json:"started"`
	Together  *Together     `json:"together,omitempty"` // set if it is a channel's game

	Phase  Phase     `json:"phase"`
	Due    time.Time `json:"due,omitzero"`
	Index  int       `json:"index"`            // of the current question
	Scored []int     `json:"scored,omitempty"` // the questions closed and not skipped
	// Windows says, by index, when each scored question took answers.
	Windows map[int]Window `json:"windows,omitempty"`
	Stopped bool           `json:"stopped,omitempty"`
	Ended   time.Time      `json:"ended,omitzero"`
	// Controls counts the host's commands, so that a doubled press acts once.
	Controls int `json:"controls,omitempty"`

	// These are about the current question.
	Asked     time.Time     `json:"asked"`                       // when it began to take answers
	Shown     bool          `json:"shown,omitempty"`             // it is known to have been posted
	AutoAsked bool          `json:"auto_asked,omitempty"`        // the clock asked it, not the host
	Votes     Votes         `json:"-"                    db:"-"` // the store fills this in
	FirstVote Votes         `json:"first_vote,omitempty"`        // as they stood when it was asked again
	Deadline  time.Time     `json:"deadline,omitzero"`
	Uptimes   []Uptime      `json:"-"                    db:"-"` // since it was shown; the store fills this in
	Grant     time.Duration `json:"grant,omitempty"`             // the time it gets once it is shown
	Resumed   bool          `json:"resumed,omitempty"`           // after an outage
	Stalled   bool          `json:"stalled,omitempty"`           // it is graded, and its time ran out with no answer
	Message   string        `json:"message,omitempty"`           // the platform's reference
	// Revoted is when the question was asked again, and VotedAgain how many have pressed
	// since then. The store fills in the count.
	Revoted    time.Time `json:"revoted,omitzero"`
	VotedAgain int       `json:"-"                db:"-"`
	// Recount is set if answers have been stored since the reveal was last claimed.
	Recount bool `json:"recount,omitempty"`

	// Attempt numbers the claims, so that a late report changes nothing.
	Attempt  int `json:"attempt"`
	Failures int `json:"failures,omitempty"`
}

// Begin readies the first question.
func (l *Live) Begin(now time.Time) {
	l.Started = now
	l.ask(0, now)
}

// Over reports whether the scores are final.
func (l *Live) Over() bool { return l.Phase == Ending || l.Phase == Done }

// Answerable reports whether the current question takes answers. It does from
// just before it is sent, since a crash may hide that the sending worked.
func (l *Live) Answerable() bool { return l.Phase == Asking || l.Phase == Open }

// Counts reports whether the question at index has closed and is scored.
func (l *Live) Counts(index int) bool { return slices.Contains(l.Scored, index) }

// Claim moves the quiz on if it is due, and reports whether the caller must now send its message. own is
// the calling process's latest uptime. A question does not close until own reaches its closing time, since
// presses may still be on their way.
func (l *Live) Claim(now time.Time, own Uptime) bool {
	answersMayBeOnTheirWay := l.Phase == Open && own.Until.Before(l.Due)
	if l.Phase == Done || now.Before(l.Due) || answersMayBeOnTheirWay {
		return false
	}
	switch lost := l.lostTime(now, own); {
	case lost > 0:
		l.Resumed, l.Grant = true, lost
		l.enter(Asking, now)
	case l.Phase == Open && (l.Stalled || l.unanswered() && l.Time == 0):
		l.Stopped = true // the host has gone
		l.advance(now)
	case l.Phase == Open && l.unanswered():
		l.Stalled, l.Resumed = true, false
		l.enter(Asking, now)
	case l.Phase == Open:
		l.Stopped = l.Time == 0 // the host has gone
		l.score(now, now)
	case l.Phase == Paused:
		l.Stopped = l.Stopped || l.Manual // the host has gone
		l.advance(now)
		l.AutoAsked = true
	}
	l.Attempt++
	l.Recount = false
	l.Due = now.Add(lease)
	return true
}

// Sent records that the message of the given attempt is out.
func (l *Live) Sent(attempt int, message string, now time.Time) {
	if attempt != l.Attempt {
		return
	}
	l.Failures = 0
	switch l.Phase {
	case Asking:
		l.Phase, l.Shown, l.Message, l.Due = Open, true, message, now.Add(idleLimit)
		if l.Time > 0 && !l.Stalled {
			l.Deadline = now.Add(l.Grant)
			l.Due = l.Deadline.Add(grace)
		}
	case Revealing:
		l.Message = message
		if l.Recount {
			l.enter(Revealing, now)
		} else {
			l.Phase, l.Due = Paused, now.Add(l.pause())
		}
	default:
		l.finish(now)
	}
}

// Failed records that an attempt failed. A permanent fault, or too many in a
// row, ends the quiz with its results kept.
func (l *Live) Failed(attempt int, permanent bool, now time.Time) {
	if attempt != l.Attempt {
		return
	}
	l.Failures++
	switch {
	case permanent || l.Failures >= maxFailures:
		if l.seen() && !l.Stalled && !l.unanswered() {
			l.score(now, now)
		}
		l.finish(now)
	case l.Stopped && l.Phase == Revealing: // the channel need not wait for it
		l.advance(now)
	default:
		l.Due = now.Add(min(time.Duration(l.Failures)*2*time.Second, 30*time.Second))
	}
}

// seen reports whether a question is open that students have had before them.
func (l *Live) seen() bool { return l.Answerable() && (l.Shown || len(l.Votes) > 0) }

// unanswered reports whether the current question is graded and has no answer. Presses may be failing on
// their way to the bot, so only the host can make such a question count.
func (l *Live) unanswered() bool { return l.Graded != "" && len(l.Votes) == 0 }

func (l *Live) pause() time.Duration {
	switch {
	case l.Stopped && l.Windows[l.Index].heldUp():
		return catchUp
	case l.Stopped:
		return 0
	case l.Manual && l.Index < len(l.Questions)-1:
		return idleLimit
	case l.Counts(l.Index):
		return pause
	}
	return shortPause
}

func (l *Live) enter(phase Phase, now time.Time) {
	l.Phase, l.Due, l.Deadline = phase, now, time.Time{}
	l.Attempt++
}

func (l *Live) ask(index int, now time.Time) {
	l.Index = index
	if l.Fitted {
		l.Time = l.Questions[index].allowance()
	}
	l.Grant, l.Votes, l.FirstVote = l.Time, nil, nil
	l.Asked, l.Revoted = now, time.Time{}
	l.Shown, l.AutoAsked, l.Resumed, l.Stalled = false, false, false, false
	l.enter(Asking, now)
}

func (l *Live) advance(now time.Time) {
	if l.Together == nil { // a game keeps its one message
		l.Message = ""
	}
	if !l.Stopped && l.Index < len(l.Questions)-1 {
		l.ask(l.Index+1, now)
		return
	}
	l.Ended = now
	l.enter(Ending, now)
}

func (l *Live) finish(now time.Time) {
	if l.Ended.IsZero() {
		l.Ended = now
	}
	l.enter(Done, time.Time{})
}
