package setfile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coinbot/coinbot/bot/internal/embargo/bypass"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

func seeded() Dealer { return dealerOf(rand.NewPCG(1, 2)) }

func dealerOf(source rand.Source) Dealer {
	return Dealer{rand.New(source), func(q quiz.Question) (cleared.Question, error) { return bypass.Question(q), nil }}
}

// describe reads text, and writes each question on a line.
func describe(text string) (questions, notes string, err error) {
	set, err := Read(context.Background(), seeded(), sheet.FromText(text), "")
	var lines []string
	for _, q := range set.Questions {
		lines = append(lines,
			strings.Join(append([]string{wording.Summary(q) + " → " + wording.Key(bypass.Question(q), false)},
				strings.Split(wording.Plain(q, ""), "\n")[1+strings.Count(q.Prompt, "\n"):]...), " / "))
	}
	return strings.Join(lines, "\n"), strings.Join(set.Notes, "\n"), err
}

func TestEveryFormOfOneQuestion(t *testing.T) {
	for _, text := range []string{
		"Question,A,B,C,D,Correct,Explanation\nWhich?,x,y,,,B,",
		"sep=;\n\n ANSWER ;question;b;a\nb);Which?;y;x;;\n;;;",
		"#\tQuestion text\tOption 1\tOption 2\tCorrect_answer\n1\tWhich?\tx\ty\t2",
		"| Question | Choice A | Choice B | Key |\n|---|:-:|---|---|\n| Which? | x | y | Y |",
		"Question,A,B,Correct\nWhich?,x,y,B. y",
		"Question,A,B,Correct,Answer\nWhich?,x,y,,2",
		"Question,A,B,Correct\nWhich?,x,y,Option B",
		"Which?\nA. x\nB. y\nANSWER: B",
		"\x1b[1;32mWhich?\x1b[0m\nA. x\n\x1b[32m\x1b[KB. y\x1b(B\x1b[m\nANSWER: B",
		"Question;A;B;Correct\n\x1b[1;32mWhich?\x1b[0m;x;y;B",
		"Question,Choices,Correct\nWhich?,a-> x || b-> y,b",
		"Question,Choices,Correct\n" + `Which?,"{""B"": ""y"", ""A"": ""x""}",B`,
		"Frage 1: Which?\n[ ] x\n[*] y",
		"<ol>\n<li>\n\n1)Which?\nA. x\nB. y\nANSWER: B\n</li>\n</ol>",
		"Question,Choices,Correct\nWhich?,a : x | b : y,b",
		"1. **Which?**\\\n   a) x\\\n   b) y\n   <details><summary>Show</summary>Answer: b) y</details>",
		"```\r\n1. Which?\r\n\r\n a) x\r\n\r\n (b) y\r\nAnswer:b\r\n```",
	} {
		if got, notes, err := describe(text); got != "Which? → y / A: x · B: y" || notes != "" || err != nil {
			t.Errorf("%q is read as %q, %q, %v", text, got, notes, err)
		}
	}
}

const (
	abc    = "Question,A,B,C,Correct\n"
	kahoot = ",Quiz template\n,\"Questions have 120 characters, and answers 75.\"\n\n" +
		",Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max 75 characters,Answer 3 - max 75 " +
		"characters,Answer 4 - max 75 characters," +
		"\"Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs\",Correct answer(s) - choose at least one\n"
)

func TestWhatIsReadAndNoted(t *testing.T) {
	for _, test := range []struct{ text, want, note string }{
		{
			kahoot + "1,Odd?,5,6,7,,20,\"1,3\"\n2,,,,,,20,\n3",
			"Odd? → A: 5 or C: 7 / A: 5 · B: 6 · C: 7 / Time: 20 seconds", "Lines 1 and 2: left out, as a title",
		},
		{
			kahoot + "1,Odd?,5,6,7,,,1.3", "Odd? → A: 5 or C: 7 / A: 5 · B: 6 · C: 7",
			"Line 5: several choices are right",
		},
		{kahoot + "1,Even?,2,1,,,,1", "Even? → 2 / A: 2 · B: 1", "as a title"},
		{"Row,A,B,C\n5,10,25,10", "5 10 25 10 | total → 30", "Line 1: left out, as a title"},
		{"Question max 120,Time （sec）,Answer\nSum?,２０,4", "Sum? → 4 / Time: 20 seconds", ""},
		{abc + "Even?,1,3,2,2\nOdd?,8,9,6,9", "Even? → 2 / A: 1 · B: 3 · C: 2\nOdd? → 9 / A: 8 · B: 9 · C: 6", ""},
		{abc + "Odd?,4,3,2,2\nOr?,x,y,z,3", "Odd? → 3 / A: 4 · B: 3 · C: 2\nOr? → z / A: x · B: y · C: z", ""},
		{abc + "Which?,x,y,A and B,A and B", "Which? → A and B / A: x · B: y · C: A and B", ""},
		{abc + "Which?,x,y,,A\n" + abc + "# Week 2", "Which? → x / A: x · B: y", "Line 3: left out, as it repeats"},
		{"Question #,Text,Options,Key\n1,Which?,x|y; z,y; z\n2,,,", "Which? → y; z / A: x · B: y; z", "Line 3: left out"},
		{"1. Least?\n\n5 10 25\n\nA)5\nB)10\nANSWER: A", "Least? 5 10 25 → 5 / A: 5 · B: 10", ""},
		{"# Week 3\n\n## Q1. Which?\n- [ ] x\n- [x] y", "Which? → y / A: x · B: y", "Line 1: left out, as a title"},
		{"### 1. Which?\n\n1. 5\n2. 1\n\n**Answer:** 2", "Which? → 1 / A: 5 · B: 1", ""},
		{abc + "Which?,x,,z,C", "Which? → z / A: x · B: z", "move up a letter"},
		{abc + "# of cells?,,,,\"0,5 or 21\"", "# of cells? → 0.5 or 21", ""},
		{
			abc + "5 10 25 10,,,,30\n5 10 25 10 | move,,,,left",
			"5 10 25 10 | total → 30\n5 10 25 10 | move → left (5)", "",
		},
		{
			"Row,Answer,Explanation,Time\n5 10 25 10,30,Look ahead.,45 s",
			"5 10 25 10 | total → 30 / Explanation: Look ahead. / Time: 45 seconds", "",
		},
		{
			"Row,Prompt\n5 10 25 10,Who wins?", "5 10 25 10 | total | Who wins? → 30",
			`only mine is marked: "What is player 1's total`,
		},
		{
			"5 10 25 10 | move | Who wins?", "5 10 25 10 | move | Who wins? → left (5)",
			`only mine is marked: "Which end`,
		},
		{"Row,Question,Kind,Answer\n5 10 25 10,Their sum?,number,50", "Coins: 5 10 25 10. Their sum? → 50", ""},
		{"Row,Question,A,B,Answer\n5 10 25 10,Even?,yes,no,A", "Coins: 5 10 25 10. Even? → yes / A: yes · B: no", ""},
		{
			"Question,Answer,Week\nSum?,4,2\nMore?,5,2", "Sum? → 4\nMore? → 5",
			`Lines 2 and 3: I left out column "Week"`,
		},
		{"Question,Answer,Type\nSum?,4,essay", "Sum? → 4", `left out the kind "essay"`},
		{
			"Week 3\n\nWhich?\nA) i++;\nB) y\nANSWER: A\nEXPLANATION: So.\n\nC. Darwin asks the sum?\nANSWER: 4",
			"Which? → i++; / A: i++; · B: y / Explanation: So.\nC. Darwin asks the sum? → 4", "Line 1: left out, as a title",
		},
	} {
		got, notes, err := describe(test.text)
		if got != test.want || !strings.Contains(notes, test.note) || test.note == "" && notes != "" || err != nil {
			t.Errorf("%q is read as %q, %q, %v", test.text, got, notes, err)
		}
	}
}

func TestWhatIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		abc + "Which?,x,y,,":                                            `Line 2: "Which?" has no answer`,
		abc + "Which?,x,y,,C":                                           `Line 2: The answer "C" is not one`,
		abc + "Which?,x,y,,A z":                                         "is not one",
		abc + "Which?,5,6,7,3":                                          "How should I read the answers?",
		abc + "Even?,1,3,2,2":                                           "How should I read the answers?",
		abc + "Which?,x,y,z,0\nOr?,x,y,z,1":                             "How should I read the answers?",
		"Question,Answer,Key\nSum?,4,5":                                 "Which column says what is right?",
		"Question,Answer,\nSum?,4,7":                                    "I left out column 3",
		abc + "Which?,x,y,,A\nMade by Lee":                              "Line 3: left out, as I found no place",
		"## Q1: Why?\nSo.\n## Q2: Which?\n- [ ] x\n- [x] y":             "I read 1 question, and left out 1.",
		"Question,Answer,Pick\nSum?,2,\"3,4\"":                          `the choices "3", "4"`,
		"5 10 25\n\nLeast?\nA. 5\nB. 10\nANSWER: A":                     "Line 1: left out, as I found no place",
		"Q1.\nQ:\nQ:\nQ:\nQ: Which?\nA. x\nB. y\nANSWER: A":             "I found 3 questions",
		"Which? {=x ~y}":                                                "GIFT",
		"<?xml version=\"1.0\"?>\n<quiz>":                               "Moodle XML",
		"<questestinterop>":                                             "QTI",
		abc + "Which?,x,,,A":                                            "2 to 5 choices",
		abc + "Which?,x,x,,A":                                           `both "x"`,
		abc + ",x,y,,A":                                                 "no text",
		abc + "Where?,,,,Paris":                                         "I can't mark typed words. Give a number, or add choices.",
		abc + "One?,B,A,z,A\nTwo?,x,y,z,C\nThree?,x,y,z,y":              "How should I read the answers?",
		abc + "Water?,,,,H2O":                                           "I can't mark typed words",
		abc + "Sum?,,,,1O":                                              "Write it like 1500",
		abc + `Sum?,,,,"1,500"`:                                         "could mean 1.5 or 1500",
		abc + "So, which?,x,y,z,A":                                      "Line 2 has more cells",
		abc + "5 10 25 10,,,,35":                                        `Line 2: Your answer is "35", but mine is 30`,
		abc + strings.Repeat("é", 1501) + ",x,y,,A":                     "1 over the limit of 1500",
		abc + "Which?,x," + strings.Repeat("é", 301) + ",,A":            "1 over the limit of 300",
		abc + strings.Repeat("*", 1000) + ",x,y,,A":                     "too long for one message",
		abc + strings.Repeat("Sum?,,,,4\n", 2001):                       "Line 2002 and all below: a set holds at most 2,000",
		"Question,Answer,Feedback\nSum?,4," + strings.Repeat("é", 1001): "The explanation",
		"Question,A,B,C,D,E,F,Correct\nWhich?,1,2,3,4,5,6,A":            "2 to 5 choices",
		"Frage,A,B,Lösung\nWelche?,1,2,A\nSumme?,1,2,3\nOder?,3,4,B":    `Answers: column "Lösung"`,
		"Question,A,B\nWhich?,x,y":                                      "has no answer",
		"Question,Answer,Time\nSum?,4,2":                                "from 5 to 3600",
		"Row,Kind,Answer\n5 10 25 10,move,right":                        "mine is left (5)",
		"Which?\nA. x\nB. y\n\nNext?\nA. x":                             `Line 1: "Which?" has no answer`,
		"Some notes.\n- Which?\nA. x\nB. y\nANSWER: A":                  "where the question's text begins",
		"Stufe;Frage;Lösung;Wahl\n100;Eins?;x;x|y\n200;Zwei?;7;\n300;Drei?;8;\n400;Vier?;ja;": `Answers: column "Lösung"`,
		"Which?\nA. x\nC. y\nANSWER: A":            "Letter them in order",
		"Which?\nA. x\nB. y":                       `Line 1: "Which?" has no answer`,
		"Which?\nA. x\nB. y\nANSWER: A\nANSWER: B": "It has two answers",
	} {
		if got, _, err := describe(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is read as %q, %v", text, got, err)
		}
	}
}

func TestPositionsAreAskedAboutUnlessTheFileShowsWhereTheyStart(t *testing.T) {
	for text, asks := range map[string]bool{
		abc + "One?,x,y,z,2\nTwo?,x,y,z,1":                                       true,
		"Question,Options,Answer\nOne?,x|y|z,2\nTwo?,x|y|z,2":                    true,
		abc + "One?,x,y,z,2\nTwo?,x,y,z,3":                                       false,
		"Question,Option 1,Option 2,Option 3,Answer\nOne?,x,y,z,2\nTwo?,x,y,z,1": false,
		"Question,choice1,choice2,choice3,Answer\nOne?,x,y,z,2\nTwo?,x,y,z,1":    true,
	} {
		_, _, err := describe(text)
		if asked := err != nil && strings.Contains(err.Error(), "Positions, from 0"); asked != asks {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestTheReadingThatIsOfferedIsRight(t *testing.T) {
	for text, want := range map[string][]string{
		"Question,Options,Answer\nOne?,\"x$y, or so$z\",C\nTwo?,x$y$z,A":                   {"x", "y, or so", "z", ""},
		"Question,Options,Answer\nOne?,\"$x$, $y$\",B":                                     {"$x$", "$y$", ""},
		"Name the capital;Oslo;Oslo;Bern;Riga\nName the river;Po;Ob;Inn;Po":                {"Oslo", "Bern", "Riga", ""},
		"1. Profit?\nA) 100\nB) 200\nANSWER: B (500 - 300)":                                {"100", "200", "(500 - 300)"},
		"Nr,Vraag,Goed,Een,Twee,Klaar\n" + strings.Repeat("1,Which one?,2,x,y,False\n", 5): {"x", "y", ""},
	} {
		_, _, err := describe(text)
		q, asked := errors.AsType[*ask.Question](err)
		if !asked {
			t.Fatalf("%q: %v", text, err)
		}
		set, err := Read(t.Context(), seeded(), sheet.FromText(text), q.Answer(q.Options[0]))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		first := set.Questions[0]
		if got := append(choiceTexts(first), first.Explanation); !slices.Equal(got, want) {
			t.Errorf("%q begins with %q", text, got)
		}
	}
}

func TestAMarkedQuestionThatOpensUnlikeTheOthersIsCounted(t *testing.T) {
	_, _, err := describe("1. One\n- **x**\n- y\n2. Two\n- x\n- **y**\n3. Three\n- x\n- **y**\nFour\n- **x**\n- y")
	if q, asked := errors.AsType[*ask.Question](err); !asked || !strings.HasPrefix(q.Text, "I read 4 questions") {
		t.Errorf("got %v", err)
	}
}

func TestALineThatWasNotUnderstoodIsNotCountedAsNone(t *testing.T) {
	_, _, err := describe("Question,Answer\n2*3,6\n81*6    486\n4*5,20")
	if q, asked := errors.AsType[*ask.Question](err); !asked || !strings.Contains(q.Text, "not sure of every line") {
		t.Errorf("got %v", err)
	}
}

func TestSplitChoices(t *testing.T) {
	for text, want := range map[string][]string{
		"x; y;":                            {"x", "y"},
		"A) i++;\n\nB) i--;\n":             {"i++;", "i--;"},
		"A. Turing; J. Nash":               {"A. Turing", "J. Nash"},
		`"for(i=0;i<n;i++)"; "while(i<n)"`: {"for(i=0;i<n;i++)", "while(i<n)"},
		"for(;;); `a; b`":                  {"for(;;)", "`a; b`"},
		"```\na\nb\n```\nc":                {"```\na\nb\n```", "c"},
	} {
		if got := SplitChoices(text); !slices.Equal(got, want) {
			t.Errorf("%q is split into %q", text, got)
		}
	}
}

// checkRoundTrip writes questions that were dealt by [seeded], and reads them again.
func checkRoundTrip(t *testing.T, questions []quiz.Question) {
	t.Helper()
	var keys []cleared.Question
	for _, q := range questions {
		keys = append(keys, bypass.Question(q))
	}
	file, writeErr := Write(keys)
	again, readErr := ReadFile(context.Background(), seeded(), file, "")
	want, _ := json.MarshalIndent(questions, "", " ")
	got, _ := json.MarshalIndent(again.Questions, "", " ")
	diff, err := cmp.Diff(string(want), string(got)), errors.Join(writeErr, readErr)
	if diff != "" || err != nil {
		t.Fatalf("%v\n%s", err, diff)
	}
}

func TestAWrittenSetReadsTheSame(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	pieces := []string{
		"=1+1", "'", "'+'", "-", "@x", `"`, ",", ";", "|", "\t", "\n", " ", "#", "A", "b", "1", "007", "1.50", "1e3",
		"1/2", "12:30", "TRUE", "5 10 25 10",
		"é", "😀", "\u202e", "_x0041_", "<b>&amp;", "ANSWER: B", "Question", "```", "1. ", "---",
		"B", "A, B", "A) b", "\n    x = 1\n", "`a  b`", "```go\n\tf()\n\n```", "50%", "(required)", "2ⁿ",
	}
	kinds := map[quiz.Kind]bool{}
	for seed := range uint64(40) {
		rng, dealing := rand.New(rand.NewPCG(seed, 0)), *rand.NewPCG(1, 2)
		pick := func(from ...string) string { return from[rng.IntN(len(from))] }
		words := func() string { return pick(pieces...) + pick("", pick(pieces...)) + pick("", pick(pieces...)) }
		var questions []quiz.Question
		for len(questions) < quiz.MaxQuestions {
			d := Draft{Text: words(), Explanation: pick("", words()), seconds: pick("", "5", "3600")}
			if slices.ContainsFunc(
				questions,
				func(q quiz.Question) bool { return q.Prompt == tidyText(d.Text) && q.IsOwn() },
			) {
				continue // it would contradict the other
			}
			d.Points = pick("", "0", "1", "2.5")
			switch rng.IntN(4) {
			case 3:
				d.Text, d.kind = pick("", d.Text), pick("total", "cell", "move")
			case 0:
				d.Correct = pick("0", "-1.5", "1.234", "1,234,567 or 0.000001; 100", "999999999999.999999", "-1 ± 0.5",
					"2.4e-6", "-6.02e230", "1/3", "1/3 ± 0", "-2 1/2", "33 1/3% or 75% +- 5%", "200 +- 5%", "12.0000")
			case 1:
				for range 2 + rng.IntN(4) {
					d.Choices = append(d.Choices, words())
				}
				d.Correct = pick("A", "B", "A,B", "A B E", "C")
			default:
				d.row = fmt.Sprintf("%s | %s |", pick("5 10 25 10", "-3 100 250 1000 7 40"),
					pick("winner", "move", "total", "greedy", "parity", "cell 1,3", "fill"))
				if rng.IntN(9) == 0 {
					d.row = "5 10 25 10 | fails"
				}
			}
			next := dealing // a refused draft must not use up what [seeded] deals
			if read, err := d.Read(dealerOf(&next)); err == nil {
				dealing = next
				questions, kinds[read.Questions[0].Kind] = append(questions, read.Questions...), true
			}
		}
		checkRoundTrip(t, questions)
	}
	if len(kinds) != len(quiz.Kinds)+2 {
		t.Errorf("tried only %v", kinds)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Week 3\n5 10 25 10 | cell 2,4 | Why?\n\"3, 2, 10, 4\",move,")
	f.Add("5 10 25 10 | total | 1.")
	f.Add(kahoot + "1,Odd?,5,6,7,,20,\"1,3\"")
	f.Add("Which?\nA. x\nB. y\nANSWER: B\nEXPLANATION: So.\n\nSum?\nANSWER: 4")
	f.Fuzz(func(t *testing.T, text string) {
		if set, err := Read(context.Background(), seeded(), sheet.FromText(say.Clean(text)), ""); err == nil {
			checkRoundTrip(t, set.Questions)
		}
	})
}
