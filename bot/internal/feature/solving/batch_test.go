package solving

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/coinbot/coinbot/bot/internal/input/outputs"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
)

func TestWhatTheLoopShowsIsReadInOrder(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	// It prints the first coin with no newline, and crashes on a row of one.
	const program = "#!/bin/sh\nread n; read first rest\n[ $n = 1 ] && echo 'crash in line 3' >&2 && exit 1\nprintf %s $first\n"
	dir := t.TempDir()
	for name, text := range map[string]string{
		"program": program, outputs.FileName(0): "2\n-4 5\n", outputs.FileName(1): "1\n6\n", outputs.FileName(2): "2\n7 8\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	loop := exec.CommandContext(t.Context(), "sh", "-c", runAll)
	loop.Dir = dir
	shown, err := loop.CombinedOutput()
	if err != nil {
		t.Fatal(err)
	}
	got, err := outputs.Read(string(shown), diagnosis.Total, 3)
	if want := []diagnosis.Output{"-4", diagnosis.NoAnswer, "7"}; !slices.Equal(got, want) {
		t.Errorf("read %q as %q, %v; want %q", shown, got, err, want)
	}
}
