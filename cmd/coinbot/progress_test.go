package main

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressAppearsOnlyForSlowWorkAndIsErased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		showProgress(&screen, strings.NewReader("1 2"), 0).stop()
		if screen.Len() > 0 {
			t.Errorf("quick work showed %q", screen.String())
		}

		const size = 3e6
		p := showProgress(&screen, strings.NewReader(strings.Repeat(" ", size)), size)
		for _, n := range []int64{1e6, size} {
			_, _ = io.CopyN(io.Discard, p, n) // the second meets the end
			time.Sleep(progressEvery)
			synctest.Wait()
		}
		p.stop()
		const last = "Read 3 MB; working (1 s)"
		want := "\rRead 1 of 3 MB (0 s)\r" + last + "\r" + strings.Repeat(" ", len(last)) + "\r"
		if got := screen.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
