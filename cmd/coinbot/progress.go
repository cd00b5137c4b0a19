package main

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const progressEvery = 500 * time.Millisecond

// A progress is a reader that keeps one line of a terminal up to date with how
// much has been read. Quick work ends before the line first appears.
type progress struct {
	source io.Reader
	size   int64 // 0 if unknown
	read   atomic.Int64
	ended  atomic.Bool

	stopped chan struct{}
	drawing sync.WaitGroup
}

func showProgress(screen io.Writer, source io.Reader, size int64) *progress {
	p := &progress{source: source, size: size, stopped: make(chan struct{})}
	p.drawing.Go(func() { p.draw(screen) })
	return p
}

func (p *progress) Read(buf []byte) (int, error) {
	n, err := p.source.Read(buf)
	p.read.Add(int64(n))
	p.ended.Store(err != nil)
	return n, err
}

// stop erases the line.
func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}

func (p *progress) draw(screen io.Writer) {
	tick := time.Tick(progressEvery)
	for width, began := 0, time.Now(); ; {
		select {
		case now := <-tick:
			line := fmt.Sprintf("%s (%.0f s)", p.status(), now.Sub(began).Seconds())
			width = max(width, len(line))
			fmt.Fprintf(screen, "\r%-*s", width, line)
		case <-p.stopped:
			if width > 0 {
				fmt.Fprintf(screen, "\r%*s\r", width, "")
			}
			return
		}
	}
}

func (p *progress) status() string {
	switch read := p.read.Load(); {
	case p.ended.Load():
		return fmt.Sprintf("Read %d MB; working", read/1e6)
	case p.size > 0:
		return fmt.Sprintf("Read %d of %d MB", read/1e6, p.size/1e6)
	default:
		return fmt.Sprintf("Read %d MB", read/1e6)
	}
}
