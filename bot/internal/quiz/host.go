package quiz

import "time"

// Next closes the open question, or ends the pause at a reveal.
func (l *Live) Next(now time.Time) error {
	if l.Phase == Paused {
		l.advance(now)
		return nil
	}
	if err := l.mustBeOpen(); err != nil {
		return err
	}
	l.close(true, now)
	return nil
}

// Skip closes the open question without scoring it.
func (l *Live) Skip(now time.Time) error {
	if err := l.mustBeOpen(); err != nil {
		return err
	}
	l.close(false, now)
	return nil
}

// Extend gives the open question more time, up to [MaxTime] from now.
func (l *Live) Extend(extra time.Duration, now time.Time) error {
	if err := l.mustBeOpen(); err != nil {
		return err
	}
	if l.Time == 0 {
		return ErrNoClock
	}
	l.Grant = min(max(l.Deadline.Sub(now), 0)+extra, MaxTime)
	l.enter(Asking, now)
	return nil
}

// Stop ends the quiz. A question that students have seen is scored and
// revealed first, so that no confirmed answer is dropped.
func (l *Live) Stop(now time.Time) error {
	if l.Over() {
		return ErrOver
	}
	l.Stopped = true
	switch {
	case l.Answerable() && l.Shown:
		l.close(true, now)
	case l.Phase != Revealing: // a reveal on its way ends the quiz once it is out
		l.advance(now)
	}
	return nil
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
