package quiz

import "time"

const (
	// longWait is a delay in closing a question that is too long to be only the probe of the link.
	longWait = 2 * time.Second
	// catchUp is how long a stopped quiz stays at a reveal that was held up, so
	// that answers which were held up with it are shown too.
	catchUp = 3 * time.Second
)

// A Window is the time in which a scored question took answers. It is kept
// because a timely press may wait for the store until after the question has closed.
type Window struct {
	Opened time.Time `json:"opened"`
	// Cutoff is the deadline, or the moment at which the host closed the question.
	Cutoff time.Time `json:"cutoff"`
	// Closed is when the close was stored. The key may be on show from then on.
	Closed time.Time `json:"closed"`
}

func (w Window) heldUp() bool { return w.Closed.Sub(w.Cutoff) > longWait }

// score closes the open question to presses made from cutoff on, and makes its reveal pending.
func (l *Live) score(cutoff, now time.Time) {
	if l.Together != nil {
		l.closeVote(now)
		return
	}
	if !l.Deadline.IsZero() && l.Deadline.Before(cutoff) {
		cutoff = l.Deadline
	}
	if l.Windows == nil {
		l.Windows = map[int]Window{}
	}
	l.Windows[l.Index] = Window{Opened: l.Asked, Cutoff: cutoff, Closed: now}
	l.Scored = append(l.Scored, l.Index)
	l.enter(Revealing, now)
}

// Takes reports whether a press counts for the question at index. That depends
// on when it was made and when it arrived, never on how long it then queued.
func (l *Live) Takes(index int, made, arrived time.Time, own Uptime) bool {
	if index == l.Index && l.Answerable() {
		own.Until = arrived // a link that is only quiet has lost nothing
		return l.Deadline.IsZero() || !made.After(l.Deadline) || l.lostTime(arrived, own) > 0
	}
	// A press is dated by the platform's clock. In case that runs behind ours,
	// the press must also have arrived before anyone could have read the key.
	w, scored := l.Windows[index]
	return scored && made.Before(w.Cutoff) && arrived.Before(w.Closed.Add(grace))
}

// OpenAt returns the index of the question that was open at a moment. If none
// was, it returns that of the current question.
func (l *Live) OpenAt(moment time.Time) (index int, open bool) {
	for i, w := range l.Windows {
		if !moment.Before(w.Opened) && moment.Before(w.Cutoff) {
			return i, true
		}
	}
	return l.Index, l.Answerable() && !moment.Before(l.Asked)
}

// CountLate records that an answer to the question at index was stored after it had closed. It reports
// whether the reveal must be sent again, which it must unless the quiz has moved on.
func (l *Live) CountLate(index int, now time.Time) bool {
	switch {
	case index != l.Index:
		return false
	case l.Phase == Revealing:
		l.Recount = true
	case l.Phase == Paused:
		l.enter(Revealing, now)
	}
	return l.Phase == Revealing
}
