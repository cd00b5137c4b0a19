package quiz

import "time"

// Next closes the open question, or ends the pause at a reveal. pressed is when
// the host asked for that, which may be well before now.
func (l *Live) Next(pressed, now time.Time) error {
	w, scored := l.Windows[l.Index]
	switch {
	case scored && !l.Over() && pressed.Before(w.Closed):
		return nil // the host meant to close the question, and its timer got there first
	case l.Together != nil && !l.Over() && pressed.Before(l.Asked):
		return nil // likewise
	case l.Together != nil && l.Phase == Open && len(l.Votes) == 0:
		return ErrNoVotes
	case l.Phase == Paused:
		l.advance(now)
		return nil
	}
	if err := l.mayCloseEarly(now); err != nil {
		return err
	}
	if l.Stalled && l.unanswered() {
		return l.Skip(now)
	}
	l.score(pressed, now)
	return nil
}

// Skip closes the open question without scoring it.
func (l *Live) Skip(now time.Time) error {
	if l.Together != nil {
		return ErrIsGame
	}
	if err := l.mayCloseEarly(now); err != nil {
		return err
	}
	l.enter(Revealing, now)
	return nil
}

func (l *Live) mayCloseEarly(now time.Time) error {
	if err := l.mustBeOpen(); err != nil {
		return err
	}
	// A press meant for the end of a pause must not cost the class a question.
	if l.AutoAsked && len(l.Votes) == 0 && now.Sub(l.Asked) < reaction {
		return ErrTooNew
	}
	return nil
}

// Extend gives the open question more time, up to an hour from now.
func (l *Live) Extend(extra time.Duration, now time.Time) error {
	if err := l.mustBeOpen(); err != nil {
		return err
	}
	if l.Time == 0 {
		return ErrNoClock
	}
	l.Grant = min(max(l.Deadline.Sub(now), 0)+extra, maxTime)
	l.Resumed, l.Stalled = false, false
	l.enter(Asking, now)
	return nil
}

// Revote keeps the votes so far, and gives the question its time again. An
// answer stands until it is changed.
func (l *Live) Revote(now time.Time) error {
	switch err := l.mustBeOpen(); {
	case err != nil:
		return err
	case l.Together != nil:
		return ErrIsGame
	case l.FirstVote != nil:
		return ErrRevoted
	case len(l.Votes) == 0:
		return ErrNoVotes
	}
	l.FirstVote, l.Revoted, l.VotedAgain = l.Votes, now, 0
	l.Grant, l.Resumed, l.Stalled = l.Time, false, false
	l.enter(Asking, now)
	return nil
}

// Stop ends the quiz. A question that students have seen is scored and
// revealed first, so that no confirmed answer is dropped. pressed is as for [Live.Next].
func (l *Live) Stop(pressed, now time.Time) error {
	if l.Over() {
		return ErrOver
	}
	l.Stopped = true
	if l.Together != nil {
		l.Together.Waited = false // it ends by the host's choice
	}
	switch {
	case l.Answerable() && l.Stalled && l.unanswered():
		l.advance(now)
	case l.seen():
		l.score(pressed, now)
	case l.Phase != Revealing || l.Failures > 0: // a reveal on its way ends the quiz once it is out
		l.advance(now)
	}
	return nil
}

// Abandon is [Live.Stop] without the host, so a graded question that nobody has answered does not count.
func (l *Live) Abandon(now time.Time) error {
	l.Stalled = l.unanswered()
	return l.Stop(now, now)
}

func (l *Live) mustBeOpen() error {
	switch l.Phase {
	case Open:
		return nil
	case Paused:
		return ErrNotOpen
	case Asking, Revealing:
		return ErrBusy
	default:
		return ErrOver
	}
}
