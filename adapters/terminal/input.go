package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
)

const (
	maxPipedLine = 8 << 20 // bytes
	maxTypedLine = 4096    // characters; the line editor drops any more without a word
)

// A lineTooLongError comes with the start of the line. The rest was skipped.
type lineTooLongError struct{ limit string }

func (e lineTooLongError) Error() string { return "the line is longer than " + e.limit }

// A lineReader blocks until it has a line, and fails with [io.EOF] at the end.
type lineReader func() (string, error)

// next returns a line without its surrounding space. Cancelling ends the input.
func (read lineReader) next(ctx context.Context) (string, error) {
	if ctx.Err() != nil {
		return "", io.EOF
	}
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")), err
	case <-ctx.Done():
		return "", io.EOF
	}
}

// openInput starts the line editor if a person is at a terminal.
func (a *Adapter) openInput() (read lineReader, restore func(), err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	in, _ := a.in.(*os.File)
	out, _ := a.screen.out.(*os.File)
	if a.screen.json || !isTerminal(in) || !isTerminal(out) || os.Getenv("TERM") == "dumb" {
		return piped(a.in), func() {}, nil
	}
	state, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, nil, fmt.Errorf("preparing the terminal: %w", err)
	}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "")
	// Writing through the editor keeps a half-typed line below announcements.
	a.screen.out, a.screen.colour = editor, os.Getenv("NO_COLOR") == ""
	fmt.Fprintf(editor, greeting, a.slash)

	read = func() (string, error) {
		editor.SetPrompt("#" + string(a.channel) + "> ")
		return edit(editor, out)
	}
	restore = func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.screen.out = out
		_ = term.Restore(int(in.Fd()), state) // fails only if the terminal is gone
		fmt.Fprintln(out)
	}
	return read, restore, nil
}

const greeting = `Try %[1]s solve 18 20 15 30 10 14, %[1]s play or %[1]s help.
A number presses that button. "ana: ..." speaks as ana. Ctrl-D leaves.
`

func isTerminal(f *os.File) bool { return f != nil && term.IsTerminal(int(f.Fd())) }

func edit(editor *term.Terminal, out *os.File) (string, error) {
	if width, height, err := term.GetSize(int(out.Fd())); err == nil && width > 0 {
		if err := editor.SetSize(width, height); err != nil {
			return "", err
		}
	}
	text, err := editor.ReadLine()
	if utf8.RuneCountInString(text) >= maxTypedLine {
		return text, lineTooLongError{"4,095 typed characters"}
	}
	return text, err
}

func piped(r io.Reader) lineReader {
	in := bufio.NewReader(r)
	return func() (string, error) {
		var text []byte
		for {
			part, err := in.ReadSlice('\n')
			if len(text) <= maxPipedLine {
				text = append(text, part...)
			}
			switch {
			case errors.Is(err, bufio.ErrBufferFull):
				continue
			case len(text) > maxPipedLine:
				return string(text), lineTooLongError{"8 MiB"}
			case errors.Is(err, io.EOF) && len(text) > 0:
				return string(text), nil
			}
			return string(text), err
		}
	}
}
