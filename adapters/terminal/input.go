package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
)

const maxPipedLine = 8 << 20 // bytes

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
	in, typed := asTerminal(a.in)
	out, watched := asTerminal(a.screen.out)
	if a.screen.json || !typed || !watched {
		return piped(a.in), func() {}, nil
	}
	state, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return nil, nil, fmt.Errorf("preparing the terminal: %w", err)
	}
	editor := newEditor(in, out, a.slash)
	// Writing through the editor keeps a half-typed line below announcements.
	a.screen.out = editor
	fmt.Fprintf(editor, greeting, a.slash)

	read = func() (string, error) {
		if width, height, err := term.GetSize(int(out.Fd())); err == nil && width > 0 {
			if err := editor.SetSize(width, height); err != nil {
				return "", err
			}
		}
		return editor.read("#" + string(a.channel) + "> ")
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

// asTerminal reports whether stream is a terminal that knows escape sequences.
func asTerminal(stream any) (*os.File, bool) {
	f, ok := stream.(*os.File)
	return f, ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// piped reads lines that end in LF, CRLF or CR, in UTF-8 or marked UTF-16.
func piped(r io.Reader) lineReader {
	open := sync.OnceValue(func() *bufio.Reader {
		in := bufio.NewReader(r)
		// One byte tells, and waiting for more would stall a program that sent a short line.
		if first, err := in.Peek(1); err == nil && first[0] >= 0xfe {
			return bufio.NewReader(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(in))
		}
		return in
	})
	return func() (string, error) {
		var text []byte
		for in := open(); ; {
			switch b, err := in.ReadByte(); {
			case err == nil && b != '\n' && b != '\r':
				if len(text) <= maxPipedLine {
					text = append(text, b)
				}
			case len(text) > maxPipedLine:
				return string(text), lineTooLongError{"8 MiB"}
			case errors.Is(err, io.EOF) && len(text) > 0:
				return string(text), nil
			default:
				return string(text), err
			}
		}
	}
}
