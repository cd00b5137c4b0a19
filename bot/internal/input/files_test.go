package input_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/internal/embargo/bypass"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/gradebook"
	"github.com/coinbot/coinbot/bot/internal/input/setfile"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

// A fileCase is a file, the buttons that its sender presses, what is then read, and something that they are told.
type fileCase struct{ file, presses, want, told string }

// check takes file for a name in testdata, unless it has several lines.
func (tc fileCase) check(t *testing.T, read func([]byte, ask.Answers) (items, notes []string, _ error)) {
	t.Helper()
	data := []byte(tc.file)
	if !strings.Contains(tc.file, "\n") {
		var err error
		if data, err = os.ReadFile("testdata/" + tc.file); err != nil {
			t.Fatal(err)
		}
	}
	var answers ask.Answers
	items, notes, err := read(data, answers)
	told := fmt.Sprintln(err)
	for label := range strings.FieldsFuncSeq(tc.presses, func(r rune) bool { return r == '>' }) {
		i := -1
		q, asked := errors.AsType[*ask.Question](err)
		if asked {
			i = slices.IndexFunc(q.Options, func(o ask.Option) bool { return strings.HasPrefix(o.Label, label) })
		}
		if i < 0 {
			t.Errorf("%q: no button %q, but %q, %v", tc.file, label, items, err)
			return
		}
		answers = answers.With(q.Answer(q.Options[i]))
		items, notes, err = read(data, answers)
		told += fmt.Sprintln(err)
	}
	told += strings.Join(notes, "\n")
	if got := strings.Join(items, " / "); got != tc.want || !strings.Contains(told, tc.told) {
		t.Errorf("%q is read as\n%s\nand the sender is told\n%s", tc.file, got, told)
	}
}

func TestFilesOfQuestions(t *testing.T) {
	dealer := setfile.Dealer{
		Clear: func(q quiz.Question) (cleared.Question, error) { return bypass.Question(q), nil },
	}
	// Each question is the end of its text, and its choices with a star on the right one.
	read := func(data []byte, answers ask.Answers) (items, notes []string, _ error) {
		dealer.Rand = rand.New(rand.NewPCG(1, 2))
		set, err := setfile.ReadFile(t.Context(), dealer, data, answers)
		for _, q := range set.Questions {
			parts := []string{q.Prompt[strings.LastIndex(q.Prompt, " ")+1:]}
			for _, c := range q.Choices {
				if q.Kind == quiz.OwnChoice {
					parts = append(parts, map[bool]string{true: "*"}[c.Right]+c.Text[:min(len(c.Text), 40)])
				}
			}
			if q.Kind != quiz.OwnChoice {
				parts = append(parts, wording.Key(bypass.Question(q), false))
			}
			items, notes = append(items, strings.Join(parts, "|")), append(notes, q.Prompt, "because "+q.Explanation)
		}
		return items, append(notes, set.Notes...), err
	}
	const two = "One?|*x|y / Two?|x|*y"
	for _, tc := range []fileCase{
		{"key-convention.csv", "", "3?|6|*8|12|16 / nodes?|3|*4|5|6 / out?|Queue|*Stack|Heap|Trie", ""},
		{"choices-in-one-cell.csv", "Positions, from 1>Save", "items?|3|6|*8|9 / first?|Stack|*Queue|Heap", ""},
		{
			"question-number.csv", "",
			"keep?|Inputs only|*Results of subproblems|Source code / back?|*Greedy|Backtracking", "",
		},
		{"question-heading.csv", "", "search?|Stack|*Queue|Heap", ""},
		{"wrong-answer-columns.csv", "", "pivot?|Merge sort|Heapsort|*Quicksort", ""},
		{"help-row.xlsx", "", "cycle?|A ring|*A tree|A clique", "line of help"},
		{"second-sheet.xlsx", "", "tree?|*Yes|No", "and left out the sheet"},
		{"superscript.xlsx", "", "make?|O(n)|O(n²)|*O(2ⁿ)", ""},
		{"code-flattened.csv", "", "k\nprint(x)|*1|3|0 / print(x)|1|*3|0", "    x = k\n    print(x)"},
		{"aiken-code-cut.txt", "", "n\n\nprint(twice(7))\n```|7|*14|49", "What does this print?\n```python\ndef"},
		{"aiken-no-space.txt", "", "search?|O(n)|*O(log n)", ""},
		{"long-choice.txt", "", "lose?|*Taking the larger end may uncover a far |It cannot lose.", ""},
		{"markdown.md", "", "save?|Memory|*Repeated work", ""},
		{"other-format.gift", "", "", "GIFT format"},
		{"date-choice.xlsx", "Save the other 1", "first?|*Player 1|Player 2|Either", "Line 2 has what a spreadsheet turned"},
		{
			"one-odd-cell.csv", "Save the other 3",
			"at?|*the two ends|the left, the middle, and the right|nothing / first?|*player one|player two / " +
				"need?|its row, its column, its sum|*two shorter rows|nothing",
			"Lines 4 and 6: 2 questions left out",
		},
		{"space-before-quote.csv", "", "taken?|left|right|*either / minimised?|time|*the rival's total|space", ""},
		{"key-at-end.md", "", "lose?|*Greedy|The table|Neither / row?|One|*Two|Four", ""},
		{
			"key-unlabelled.md", "", "memoised?|Each coin|*Each stretch / parity?|*The first player|The second player",
			"because There are about",
		},
		{"key-marked.txt", "", "taken?|Any|*One at an end|The largest / case?|*One coin|The whole row", ""},
		{"bare-tick.md", "", "starts?|*Player 1|Player 2 / taken?|Any coin|*An end coin", ""},
		{"not-coins.csv", "Save 3", "6+7|13 / 9+4|13 / 2+9|11", "Answers: column 2"},
		{"true-false.csv", "", "starts?|*Player 1|Player 2 / wins.|True|*False / drawn.|*True|False", ""},
		{"letters-in-cell.csv", "", "free?|left|right|*both / second?|host|*guest|nobody", ""},
		{"markup.csv", "", "safe?</p>|*Greedy|Table|Search / 5?</p>|*Yes|No|Unknown", "Lines 2 and 3: HTML is shown as typed"},

		// Where the keys are.
		{"One?\nOptions:\nA. x\nB. y\nThe answer is A.\n\nTwo?\nA. x\nB. y\nThe answer is B.", "", two, ""},
		{"Question 1\nQuestion: One?\nOption A: x\nOption B: y\nAnswer: A\nQuestion 2\nQuestion: Two?\nOption A: x\nOption B: y\nAnswer: B", "", two, ""},
		{"One?\nA. x\nB. y\nRespuesta: A\n\nTwo?\nA. x\nB. y\nRespuesta: B", "", two, ""},
		{"One?\nA. x\nB. y\n正确答案：A\nTwo?\nA. x\nB. y\n正确答案：B", "", two, ""},
		{"### Q1: One?\n- A: x\n- B: y\n---\nA\n\n### Q2: Two?\n- A: x\n- B: y\nB", "", two, ""},
		{"1. One?\n- x\n- y\n\n**Answer:**\nx\n\n2. Two?\n- x\n- y\n\n#### Answer\ny", "", two, ""},
		{"1. One?\n   1. x\n   2. y\n   Answer: 1\n2. Two?\n   1. x\n   2. y\n   Answer: 2", "", two, ""},
		{"One?\na) x (correct)\nb) y\n\nTwo?\na) x\nb) y (correct)", "", two, ""},
		{"One?\nA) x ✅\nB) y ❌\n\nTwo?\nA) x ❌\nB) y ✅", "", two, ""},
		{"1. One?\n*a. x\nb. y\n\n2. Two?\na. x\n*b. y", "Save 2", two, "a mark on the right choice"},
		{"1. One?\n- **A) x**\n- B) y\n\n2. Two?\n- A) x\n- B) **y**", "Save 2", two, ""},
		{"1. One?\n***a) x***\nb) y\n\n2. Two?\na) x\n***b) y***", "Save 2", two, ""},
		{"Q1：One?\nA. x\nB. y\nANSWER: A\nQ2：Two?\nA. x\nB. y\nANSWER: B", "", two, ""},
		{"1. One?\n- x (richtig)\n- y\n\n2. Two?\n- x\n- y (richtig)", "Save 2", two, ""},
		{"One?\nA. x (fast)\nB. int*\nANSWER: B", "", "One?|x (fast)|*int*", ""},
		{"1. One?\nA. x\nB. y\n2. Two?\nA. x\nB. y\n\nKey\n1-A, 2-B", "", two, ""},
		{"1. One?\nA. x\nB. y\n2. Two?\nA. x\nB. y\n\n| 2 | B |\n| 1 | A |", "", two, ""},
		{"1. One?\nA. x\nB. y\n2. Two?\nA. x\nB. y\n\n1. A - as it is\n2. B - so", "Save 2", two, "words after it"},
		{"One?\nA. x\nB. y\n\nTwo?\nA. x\nB. y\n\nAnswers:\n1. A\n2. B", "", two, ""},
		{"1. One?\nA. x\nB. y\n1. Two?\nA. x\nB. y\n\nKey\n1. B", "", "", "but no keys"},
		{"One?\nA. x\nB. y\nANSWER: A\n\nTwo?\nA. x\nB. y ✓", "Save 2", two, "Line 6: I took the key from a mark"},
		{"One?\nA. x ✓\nB. y\nANSWER: B", "", "", "Choice A is marked"},
		{"1. One?\nA. **x**\nB. y\n\n2. Two?\nA. x\nB. **y**", "Save 2", two, ""},
		{"1. One?\n\n   1. **x**\n   2. y\n\n2. Two?\n\n   1. A\n   2. **B**", "Save 2", "One?|*x|y / Two?|A|*B", ""},
		{"1. One?\nA. x\nB. y\n2. Two?\n1. A\n2. B", "", "", "but no keys"},
		{"1. One?\nA. x\nB. y\n2. Two?\nA. x\nB. y\n\nKey:\n1.(a) 2.(b)", "", two, ""},
		{"2,Loops,It is the first.,T\n2,Loops,It is the second.,F", "Save 2", "first.|*True|False / second.|True|*False", ""},
		{"One?\nA. x\nB. y\nANSWER: A) y", "", "", "is not one of the choices"},
		{"One?\n- [x] x\n- [x] y", "Save 1", "One?|*x|*y", "Students pick one"},

		{"One?\nA. x\nB. y\nAnswer: **B** - it is the last of them", "", "One?|x|*y", "because it is the last"},

		{"1. One?\nA. x\n$B. y\n2. Two?\n$A. x (so)\nB. y", "Save 2", "One?|x|*y / Two?|*x (so)|y", `I took "$" for the mark`},
		{"One?\nA. x\nB. y\n\n**A.** It is the first.\n\nTwo?\nA. x\nB. y\n\n**B.** It is the last.", "Save 2", two, "because It is the first."},

		{"One?\n+ x\n- y\n\nTwo?\n- x\n+ y", "Save 2", two, `I took "+" for the mark`},
		{"One?\na) x\nb) y\n= a\n\nTwo?\na) x\nb) y\n= b", "", two, ""},

		{"1．One?\nA．x\nB．y\n答案：A\n2．Two?\n（A）x\n（B）y\n答案：B", "", two, ""},
		{"One?\nA. x\nB. y\nRespuesta: A\n\nSo?\nRespuesta: Falso", "", "One?|*x|y / So?|True|*False", ""},

		{"### One?\nA. x\nB. y\n### Answer: A\n### Two?\nA. x\nB. y\n### Answer: B", "", two, ""},

		// A mark must not give the key away, and what only looks like one must stay.
		{"One?\nA. `x`\nB. y\nANSWER: A\nTwo?\nA. x\nB. `y`\nANSWER: B", "Save 2", two, "I took \"`\" for the mark"},
		{"One?\n- [x] `x`\n- [ ] y\n\nTwo?\n- [ ] x\n- [x] `y`", "Save 2", two, ""},
		{"One?\nA. `x`\nB. y\n\nTwo?\nA. x\nB. `y`", "", "", "but no keys"},
		{"One?\nA. x (Correct: see above)\nB. y\nANSWER: A", "Save 1", "One?|*x (Correct: see above)|y", "where each choice"},
		{"One?\n- __A. x__\n- B. y\nAnswer: A\nTwo?\n- A. x\n- __B. y__\nAnswer: B", "", two, ""},
		{"One?\nA. **x ✅**\nB. y (incorrect)\n\nTwo?\nA. x (wrong)\n**B. y** ✅", "", two, ""},
		{"One?\nA. x\nB. `y`\nANSWER: A\nTwo?\nA. `x`\nB. y\nANSWER: B", "", "One?|*x|`y` / Two?|`x`|*y", ""},
		{"One?\nA. __init__\nB. **a, **b\nC. *p\nD. 2**3**2\nANSWER: A", "", "One?|*__init__|**a, **b|*p|2**3**2", ""},

		{"One?\nA. ✅ x\nB. y\nANSWER: A\nTwo?\nA. x\nB. y **(Correct!)**\nANSWER: B", "", two, ""},
		{"One?\nA. *x*\nB. y\n\nTwo?\nA. x\nB. *y*", "Save 2", two, ""},
		{"One?\nA. `x`\n**B. y**\n\nTwo?\nA. `x`\n**B. y**", "Save 2", "One?|`x`|*y / Two?|`x`|*y", ""},
		{"Odd?\nA. x ✓\n*B. y\n\nOne?\n*A. x\nB. y\n\nTwo?\nA. x\n*B. y", "Save the other 2", two, "Choice B is marked"},
		{"One?\nA. char*\nB. int\nANSWER: A\nTwo?\nA. BFS\nB. A*\nANSWER: B", "", "One?|*char*|int / Two?|BFS|*A*", ""},
		{"One?\nA. x ← y\nB. `<details>`\nC. C:\\\nANSWER: B", "", "One?|x ← y|*`<details>`|C:\\", ""},
		{"One?\nA. p\nB. *p\n**Answer:** *p\nTwo?\nA. 23\nB. 2**3\nAnswer: 2**3", "", "One?|p|**p / Two?|23|*2**3", ""},
		{"Cube?\nAnswer: 2**3", "", "", `"2**3"`},
		{"One?\n- [x] x\n  > Yes!\n- [ ] y", "Save 1", "One?|*x\n  > Yes!|y", "Line 2: I am not sure where each choice"},

		// What looks like a label may be code.
		{"One?\na.x\nb.y\nc.z\na\nTwo?\nA- x\nB- y\nC- z\nb", "Save 2", "One?|*x|y|z / Two?|x|*y|z", "where each choice"},
		{"1. One?\na.pop()\nb.pop()\nAnswer: 2", "Save 1", "One?\na.pop()\nb.pop()|2", ""},
		{"1. One?\n- a.pop()\n- b.pop()\n- c.pop()\nAnswer: A", "", "One?|*a.pop()|b.pop()|c.pop()", ""},
		{"1. One?\na) x\nb) y\nc.f. the notes\nAnswer: a", "Save 1", "One?|*x|y", "Line 4: left out"},

		// Lines that are not understood.
		{"## Aims\nRead on.\n## One?\n- [x] x\n- [ ] y\n## Define a stack\n## Part 2\n## Two?\n- [ ] x\n- [x] y\n## Prove it all.\nBriefly.\n## Scoring\nAdd up.", "Save the other 2", two, "left out 2."},
		{"## One?\nA. x\nB. y\n## The harder ones\n## Two?\nA. x\nB. y\n## Key\n1. A\n2. B", "Save the other 2", two, ""},
		{"## One?\nA. x\nB. y\n## Define a stack\n## Two?\nA. x\nB. y\n## Key\n1. A\n3. B", "Save the other 2", two, ""},
		{"One?\nA. x\nB. y\n\nTwo?\nA. x\nB. y\n\nKey\n1. A\n2. A\n3. B", "", "", "but no keys"},
		{"1. One?\nA. x\nB. y\nAnswer: A\n\nRead this first.\n2. Two?\nA. x\nB. y\nAnswer: B", "Save 2", two, "Line 6: left"},
		{"1. One?\nA. x\nB. y\nAnswer: A\nB\n2. Two?\nA. x\nB. y\nAnswer: B\nA", "Save 2", two, "Lines 5 and 10: left"},
		{"1. One?\n1. x\n2. y\nPoints: 1", "Save 1", "One?|*x|y", "I took the number for the key"},
		{"1. One?\nA. x\nB. y\nAnswer: A\n2. Discuss.\n3. Prove it.\n4. Two?\nA. x\nB. y\nAnswer: B", "Save the other 2", two, "left out 2."},
		{"1. Prints?\n\n1 2 3\n\nA. x\nB. y\nAnswer: A", "", "3|*x|y", ""},
		{"One?\nA. x\nB. y\nANSWER: A\nLevel: easy\n\nTwo?\nA. x\nB. y\nANSWER: B", "Save 2", two, "Line 5: left out"},
		{"One?\nA. x\nB. y\nwhich wraps\nC. z\nANSWER: A", "", "", `place the choice "C. z"`},
		{"Which?\nten\nsix\nANSWER: 2", "Save 1", "Which?\nten\nsix|2", "not sure where"},
		{"Question,A,B,Third,Correct\nOne?,x,y,z,A\nTwo?,x,y,,B", "Save 2", two, `left out column "Third"`},

		// Unknown headings.
		{"a,b,sum\n1,2,3\n4,5,9", "", "", "I took the lines below for rows of coins"},
		{"Test,,,,\nNr;Frage,Eins,Zwei,Lösung,Warum\nOne?,x,y,A,It is so and so\nTwo?,x,y,B,", "Save 2", two, "because It is"},
		{"One?;x;y;x\nTwo?;x;y;y", "Save 2", two, "Choices: column 2 to column 3"},
		{"id,pytanie,klucz,p,q\n1,One?,a,x,y\n2,Two?,b,x,y", "Save 2", two, ""},
		{"Soru,Şıklar,Cevap\nOne?,x|y,x\nTwo?,x|y,y", "Save 2", two, ""},
		{
			"p,q,r,s,t\nOne?,x,y,B,A\nTwo?,x,y,A,B", "Column 4>Change>Line 1>Column 1>Column 5>Column 2>Column 3>Save", two,
			"Which line has the headings?",
		},
		{
			"Вариант;Вопрос;Первый;Второй;Ответ\n1;One?;x;y;1\n1;Two?;x;y;2", "Column 5>Save 2", two,
			"Which column says what is right?",
		},
		{"enonce,un,deux,bonne\nOne?,4,5,un\nTwo?,7,8,deux", "", "", "Which column says what is right?"},
		{"enonce,r1,r2,bonne\nOne?,4,5,un\nTwo?,7,8,deux", "", "", "Which line has the headings?"},
		{"Soal,Gambar,Pilihan A,Pilihan B,Kunci\nOne?,null,x,y,A\nTwo?,null,x,y,B", "Save 2", two, `left out column "Gambar"`},
		{"Frage,Tipp1,Tipp2,Lösung\nOne?,p,q,40\nTwo?,p,q,50", "Save 2", "One?|40 / Two?|50", `left out column "Tipp1"`},
		{"Column1,Column2,Column3,Column4\nOne?,x,y,A\nTwo?,x,y,B", "Save 2", two, ""},
		{"1;One?;x;y;z;w;1\n2;One?;x;y;z;w;1\n3;One?;x;y;z;w;1\n4;One?;x;y;z;w;1\n5;One?;x;y;z;w;1", "", "", "Answers: column 7"},
		{"Question,Answers\nOne?,4\nTwo?,5", "Save 2", "One?|4 / Two?|5", ""},
		{"question,answer,praise,hint\nOne?,x,Good,Look\nTwo?,o,Fine,Think\nThree?,x,Nice,Count", "", "", "can use none"},
		{"Frage,A,B,Lösung,Fach\nOne?,x,y,A,Games and their values\nTwo?,x,y,B,Games and their values", "Save 2", two, `left out column "Fach"`},
		{"Frage,Eins,Zwei,Lösung,Stufe\nOne?,x,y,A,2\nTwo?,x,y,B,2", "Save 2", two, `Answers: column "Lösung"`},

		// Readings that are likely to be wrong.
		{
			"One?\nA) x\nB) y\nResposta: A\n\nOdd?\nA-p\nB-q\nResposta: B\n\nTwo?\nA) x\nB) y\nResposta: B",
			"Save the other 2", two, "left out 1.",
		},
		{"1. One?\n| A) x |\n| B) y |\nRăspuns: B\n- ❌ not x\n- ✅ it is y", "", "", "can't tell its choices from its text"},
		{"One?;x (ja);y;z\nTwo?;x;y (ja);z", "None>Column 1>None", "", "Add one, headed Correct"},
		{
			"Frage,p,q\nOne?,x,y\nTwo?,x,z\nSix?,v,y\nTen?,w,z", "Line 1>Column 1>Column 2>Column 3>None>Yes>Save 4",
			"One?|*x|y / Two?|*x|z / Six?|*v|y / Ten?|*w|z", "only the wrong ones",
		},
		{"One?\nA. x\nB. y\nANSWER: B |Explanation: It is the last of them", "", "One?|x|*y", "because It is the last"},
		{
			"Question,Answer,Score\nOne?,true,100\nOne?,false,0\nTwo?,4,1\nThree?,5,1", "Save the other 2", "Two?|4 / Three?|5",
			`Line 3: "One?" is asked more than once`,
		},
		{"One?\nA. x\nB. y\nANSWER: A\nOne?\nA. y\nB. x\nANSWER: B", "", "One?|*x|y / One?|y|*x", ""},
		{"One?\nA. x\nB. y\nANSWER: A\nOne?\nA. y\nB. x\nANSWER: A", "", "", "with different answers"},
		{"Question,Answer\nOne?,Paris\nTwo?,Rome\nThree?,4", "", "", "can use only 1, so I may have misread"},
		{
			"Question,Answer,Unit\nOne?,Paris,\nTwo?,Rome,\nThree?,4,m", "Change>Line 1>Column 1>Column 2>None>Save the other 1",
			"Three?|4", "",
		},
		{
			"Frage,p,q,r\nOne?,5,6,7\nTwo?,x,y,z", "Line 1>Column 1>Column 4>Column 2>Column 3>Yes>Save 2",
			"One?|5|6|*7 / Two?|x|*z|y", "Which column says what is right?",
		},
		{"Question,A,B,Correct\nOne?,x,y,1\nTwo?,x,y,1", "Positions, from 0>Save 2", "One?|x|*y / Two?|x|*y", ""},
		{"Question,A,B,C,Answer\nOne?,x,y,z,\"A,C\"", "Save 1", "One?|*x|y|*z", "Students pick one"},
		{"Question,Options,Key\nOne?,\"x, y\",x\nTwo?,\"x, y\",y", "Save 2", two, ""},
		{"One?\nA. x\nB. y\nANSWER: A\nPart two\nSo, Two?\nA. x\nB. y\nANSWER: B", "Save 2", two, "Line 5: I am not sure"},
		{"Item 1: One?\nA. x\nB. y\nANSWER: A", "Save 1", "One?|*x|y", "Line 1: I am not sure"},
		{"1. Level: easy\nA. x\nB. y\nANSWER: A\n2. Which\nTopic: sums\nA. x\nB. y\nANSWER: A", "Save 2", "easy|*x|y / sums|*x|y", "Lines 1 and 5"},

		// Lines that only look like choices, keys, marks or a question's text.
		{"1. One?\nOption A: p\nOption B: q\nA. x\nB. y\nANSWER: A\n2. Two?\nA. x\nB. y\nANSWER: B", "", "q|*x|y / Two?|x|*y", "Option A: p"},
		{"1. One?\nA. x\nB. y\nANSWER: A\nExplanation: So.\nOption A: yes\nOption B: no", "", "One?|*x|y", "Option B: no"},
		{"1. See patient A. Pale.\nSee patient B. Not.\nBlood group: A\nOne?\nA. x\nB. y\nANSWER: A", "", "A\nOne?|*x|y", "See patient B"},
		{"---\ntitle: Week 3\nlevel: easy\n---\n\nOne?\nA. x\nB. y\nANSWER: A", "Save 1", "One?|*x|y", "Lines 2 and 3: left out"},
		{"1. One?\nA. x\nB. Other (specify)\n2. Two?\nA. y\nB. Other (specify)", "", "", "but no keys"},
		{
			"Frage,p,q\nOne?,x,y\nTwo?,x,z\nSix?,x,y\nTen?,w,z", "Line 1>Column 1>Column 2>Column 3>None>Yes>Save 4",
			"One?|*x|y / Two?|*x|z / Six?|*x|y / Ten?|*w|z", "only the wrong ones",
		},

		// Cells.
		{"Question,A,B,Correct\nHalf?,2-Jan,1,A\nOne?,x,y,A", "Save the other 1", "One?|*x|y", "date under A (2-Jan)"},
		{"Question,A,B,Correct\n\"a_x000D_\nb\",-0 1/2,y_x000D_,A", "", "a\nb|*-1/2|y", ""},
		{"Question,Options,Key\nOne?,\"['x', 'y']\",x\nTwo?,\"[\"\"x\"\",\"\"y\"\"]\",y", "", two, ""},
		{"Question;Answer\nOne?;WAHR\nTwo?;FALSCH", "", "One?|*True|False / Two?|True|*False", ""},
		{"Question,Answer\nIs $x^2$ even?,true", "", "even?|*True|False", "LaTeX is shown as typed"},
		{"Sum?\n```\n" + strings.Repeat("x", 35) + " y\n```\nANSWER: 4", "", "y\n```|4", "too wide for a phone"},
	} {
		tc.check(t, read)
	}
}

func TestFilesOfStudents(t *testing.T) {
	read := func(data []byte, answers ask.Answers) (items, notes []string, _ error) {
		roster, err := gradebook.ReadRoster(t.Context(), data, answers)
		for _, s := range roster.Students {
			items = append(items, s.Name+"|"+s.ID())
		}
		return items, roster.Notes, err
	}
	for _, tc := range []fileCase{
		{"second-heading.csv", "", "Tove Arnby|tove@example.edu / Remy Okafo|remy@example.edu", ""},
		{"footer-number.csv", "", "Tove Arnby|tove@example.edu / Remy Okafo|remy@example.edu", "line 5"},
		{"list-heading.csv", "Column 1", "Ysé Marlot|60051 / Bao Quenel|60052", ""},
		{"names-only.xlsx", "None", "Tove Arnby| / Remy Okafo|", ""},
		{"title-unknown-heads.csv", "Line 3>Column 3>Column 2", "Prufa Eitt|5001 / Prufa Tvö|5002", ""},
		{"date-id.xlsx", "Save the other 1", "Ilse Drumm|13-40", "Line 3 has what a spreadsheet turned into a date under ID"},
		{"Name,ID\nAna,3-Feb\nBen,1/2/2026\nCy,7", "Save the other 1", "Cy|7", "couldn't use 2 lines"},
		{"Ana,1\nBen,2", "None>Column 1>Column 2", "Ana|1 / Ben|2", ""},
	} {
		tc.check(t, read)
	}
}
