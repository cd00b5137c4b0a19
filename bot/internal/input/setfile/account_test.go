package setfile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

// A made file has a word of its own, such as w12w, in every text.
type madeFile struct {
	*rand.Rand
	lines  []string
	words  int
	keys   map[string]string // the right choice of each sound question, by its text
	faulty int
	strays int
}

func (f *madeFile) word() string {
	f.words++
	return fmt.Sprintf("w%dw", f.words)
}

func (f *madeFile) pick(from ...string) string { return from[f.IntN(len(from))] }

func (f *madeFile) add(format string, args ...any) {
	f.lines = append(f.lines, fmt.Sprintf(format, args...))
}

// question returns a new question. One in a few has no key.
func (f *madeFile) question(first bool) (text string, choices []string, key int) {
	text = f.word() + "?"
	for range 2 + f.IntN(3) {
		choices = append(choices, f.word())
	}
	if !first && f.IntN(12) == 0 {
		f.faulty++
		return text, choices, -1
	}
	key = f.IntN(len(choices))
	f.keys[text] = choices[key]
	return text, choices, key
}

func (f *madeFile) stray() {
	if f.IntN(15) == 0 {
		f.strays++
		f.add(f.pick("%s", "Hint: %s", "1 2 3 %s", "%s?", "    %s", "- %s"), f.word())
	}
}

func (f *madeFile) text() {
	opening := f.pick("%.0s", "%s. ", "## Question %s\n", "**Q%s.** ", "### %s) ")
	item := f.pick("%c. ", "- %c) ", "  (%c) ")
	where := f.pick("ANSWER: %c", "**Antwort:** %c", "%c", "mark", "list")
	gap := f.pick("\n", "", "\n---\n")
	var list []string
	for n := 1; n <= 6; n++ {
		text, choices, key := f.question(n == 1)
		f.add(opening+"%s", fmt.Sprint(n), text)
		for i, choice := range choices {
			if where == "mark" && i == key {
				choice += " ✓"
			}
			f.add(item+"%s", 'A'+i, choice)
		}
		if key >= 0 && where == "list" {
			list = append(list, fmt.Sprintf("%d. %c", n, 'A'+key))
		} else if key >= 0 && where != "mark" {
			f.add(where, 'A'+key)
		}
		f.stray()
		f.lines[len(f.lines)-1] += gap
	}
	if list != nil {
		f.add("\nKey\n%s", strings.Join(list, "\n"))
	}
}

func (f *madeFile) table() {
	separator := f.pick(",", ";", "\t")
	f.add(
		"%s",
		strings.ReplaceAll(
			f.pick("Question,A,B,C,D,Correct", "Frage,Erste,Zweite,Dritte,Vierte,Lösung"),
			",",
			separator,
		),
	)
	for n := range 6 {
		text, choices, key := f.question(n == 0)
		cells := slices.Concat([]string{text}, choices, make([]string, 5-len(choices)))
		if key >= 0 {
			cells[5] = string(rune('A' + key))
		}
		f.add("%s", strings.Join(cells, separator))
		f.stray()
	}
}

func TestEveryLineIsAccountedFor(t *testing.T) {
	word, counts := regexp.MustCompile(`w\d+w`), regexp.MustCompile(`^I read (\d+) questions?, and left out (\w+)`)
	outcomes := map[bool]int{}
	for seed := range uint64(600) {
		f := madeFile{Rand: rand.New(rand.NewPCG(seed, 0)), keys: map[string]string{}}
		[]func(){f.text, f.text, f.table}[seed%3]()
		text := strings.Join(f.lines, "\n")
		if 2*len(f.keys) <= len(f.keys)+f.faulty {
			continue // a reading that fits no more than half is not proposed
		}
		set, err := Read(t.Context(), seeded(), sheet.FromText(text), "")
		q, asked := errors.AsType[*ask.Question](err)
		if asked {
			set, err = Read(t.Context(), seeded(), sheet.FromText(text), q.Answer(q.Options[0]))
		}
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text)
		}
		outcomes[asked]++
		keys, saved := map[string]string{}, ""
		for _, q := range set.Questions {
			saved += q.Prompt + q.Explanation
			for _, c := range q.Choices {
				saved += c.Text
				if c.Right {
					keys[q.Prompt] = c.Text
				}
			}
		}
		for prompt, key := range keys {
			own := func(w string) bool { return f.keys[w+"?"] != "" && strings.HasPrefix(key, f.keys[w+"?"]) }
			if !slices.ContainsFunc(word.FindAllString(prompt, -1), own) {
				t.Errorf("seed %d: %q has the key %q\n%s", seed, prompt, key, text)
			}
		}
		if lost := f.words - len(word.FindAllString(saved, -1)); !asked && (lost > 0 || f.faulty > 0) {
			t.Errorf("seed %d: saved at once without %d texts\n%s", seed, lost, text)
		}
		if f.strays > 0 {
			continue
		}
		want := []string{fmt.Sprint(len(f.keys)), strings.Replace(fmt.Sprint(f.faulty), "0", "none", 1)}
		if fmt.Sprint(keys) != fmt.Sprint(f.keys) ||
			asked && !slices.Equal(counts.FindStringSubmatch(q.Text)[1:], want) {
			t.Errorf("seed %d: read %v, and asked %v\n%s", seed, keys, q, text)
		}
	}
	if outcomes[true] < 100 || outcomes[false] < 100 {
		t.Errorf("asked, or not: %v", outcomes)
	}
}

func TestQuestionsPastTheLimitAreCounted(t *testing.T) {
	for _, text := range []string{
		"Question,Answer\n" + strings.Repeat("Sum?,4\n", quiz.MaxSetQuestions+700) + strings.Repeat("Odd?,x\n", 5),
		strings.Repeat("Odd?\nANSWER: x\n", 305) + strings.Repeat("Sum?\nANSWER: 4\n", quiz.MaxSetQuestions+400),
	} {
		_, _, err := describe(text)
		if q, asked := errors.AsType[*ask.Question](err); !asked || !strings.Contains(q.Text, "left out 705.") ||
			len(q.Options) == 0 {
			t.Errorf("got %.200v", err)
		}
	}
}
