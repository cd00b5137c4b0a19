package bot

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Update is shared with the package's external tests.
var Update = flag.Bool("update", false, "rewrite the stories' output and the command reference")

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	const path, marker = "../docs/commands.md", "<!-- The rest is written from the command table by: go test ./bot -update -->\n"
	doc, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	head, _, _ := strings.Cut(string(doc), marker)
	want := head + marker +
		reference("Rows", rowCommands()) + reference("Games", gameCommands()) + reference("Quizzes and practice", quizCommands()) +
		reference("Classes", classCommands()) + reference("Homework", homeworkCommands()) + reference("Your own", personalCommands())
	if *Update {
		err = os.WriteFile(path, []byte(want), 0o600)
	} else if diff := cmp.Diff(want, string(doc)); diff != "" {
		t.Errorf("%s (-want +got); go test ./bot -update rewrites it:\n%s", path, diff)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func reference(title string, commands []command) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n## %s\n", title)
	for _, c := range commands {
		if c.hidden {
			continue
		}
		fmt.Fprintf(&b, "\n### %s\n\n%s\n", c.name, strings.TrimSpace(c.summary+". "+c.details))
		if c.access != anyone {
			fmt.Fprintf(&b, "For %s.\n", c.access)
		}
		for i, o := range c.visibleOptions() {
			if i == 0 {
				b.WriteByte('\n')
			}
			var notes []string
			if o.Required {
				notes = append(notes, "required")
			}
			if values := o.values(); values != "" {
				notes = append(notes, values)
			}
			fmt.Fprintf(&b, "- `%s:` %s", o.Name, o.Summary)
			if len(notes) > 0 {
				fmt.Fprintf(&b, " (%s)", strings.Join(notes, "; "))
			}
			b.WriteByte('\n')
		}
		if len(c.examples) > 0 {
			fmt.Fprintf(&b, "\n```\n/coins %s\n```\n", strings.Join(c.examples, "\n/coins "))
		}
	}
	return b.String()
}
