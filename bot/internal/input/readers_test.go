package input_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/coinbot/coinbot/bot/internal/embargo/bypass"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/input/answers"
	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/dates"
	"github.com/coinbot/coinbot/bot/internal/input/gradebook"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/input/outputs"
	"github.com/coinbot/coinbot/bot/internal/input/setfile"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/input/statement"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/engine"
)

func FuzzRows(f *testing.F)       { readers["rows"].fuzz(f) }
func FuzzStatements(f *testing.F) { readers["statements"].fuzz(f) }
func FuzzSets(f *testing.F)       { readers["sets"].fuzz(f) }
func FuzzLists(f *testing.F)      { readers["lists"].fuzz(f) }
func FuzzWorkbooks(f *testing.F)  { readers["workbooks"].fuzz(f) }
func FuzzDates(f *testing.F)      { readers["dates"].fuzz(f) }
func FuzzNumbers(f *testing.F)    { readers["numbers"].fuzz(f) }

const aiken = "Which?\nA. x\nB. y\nANSWER: B\n"

var readers = map[string]reader{
	"rows": {
		readRow,
		[]seed{
			"«18 20 »",
			"coins = [«1, -2, »3];",
			"«[»1, 2«]»",
			"name,coin\n«Ana,18\n»",
			"| i |« 1 |»\n|---|\n| coin |« 5 |»",
			"4\n«\n»1 2 3 4",
			"«Row: »1,000 2,000« and so on»",
			"```go\nint[] a = {«1, /* x */ »2} // «y»\n```",
			"«1. 5\n»",
			"«\x83\x5b»: 1 2«\xa03»",
		},
	},
	"statements": {readStatement, []seed{
		"«Two players take turns. »\nExample 1:\nInput: nums = [1,5,2]\nOutput: false\n«Explanation: so.\n»",
		"«Input: piles = [5,3,4,5]\nOutput: true\n»", "Sample Input\n2\n«4\n1 2 3 4\n»Sample Output\n«6\n»",
		"Input 1: «1 2 »\n«Output 1: 5\n»", "Input 1: «x»\n«Output 1: 5\n»", "«1 2 output »", "«[1] => 1 »",
		"«<p>»n = 4, k = 2«</p>»\n«2 5 6 »0 Output: «1 »",
	}},
	"sets": {readSet, []seed{
		aiken + "«\n»", "«\n»" + aiken, "«Some prose.\n»" + aiken, aiken + "«So.\n»«ANSWER: A\n»",
		aiken + "EXPLANATION: So.\n«More prose.\n»",
		"Which?\n```\n«x := 1\n»```\nA. x\nB. y\nANSWER: B", "Which?\nA. x\n```\n«x := 1\n»```\nB. y\nANSWER: B",
		"Which?\nA. x\n«  more\n»B. y\nANSWER: B", "«Title\n\n»" + aiken, "«Q1.\n»" + aiken, "«" + aiken + "\n»",
		"# Week 1\n## 1. Which?\n«- [ ] x\n»- [x] y\n", "Sum?\n«1. x\n»ANSWER: 1", "«5 10 25 10 | cell 2,4 | Why?\n»",
		"Question,A,B,Correct\n«Odd?,5,6,A\n»«footer\n»", "Question,Choices,Correct\nOdd?,«“»;b,b", "«a,»b\n«1,»2\n",
		"Question,A,B,Correct\n\"«Odd?\n»\",5,6,«A »\n", "Row,Kind\n«\"1 2 3 4\",move\n»",
		"Question,A,B,Correct,«x»\n«Odd?,5,6,A,1\n»", "Question,Choices,Correct\nOdd?,«a;»b,«c »\nEven?,a;b,d",
		"Question,Choices,Correct\nOdd?,«(»a;b,b", "«1. Which?\n- x ✓\n- y\n»Key\n«1. A\n»", "«# 1. Why?\n»" + aiken,
		"«Which?\nA. x\nB. y\nLabel: A\n»", "1. Which?\n«- x\n»«Label: x\n»", "1. Sum?\n«A. x\nB. y\nSo.\n»",
	}},
	"lists": {readList, []seed{
		"Name,ID\n«Ana Diaz,1\n»", "Name,ID«,x»\n«Ana,1\n»", "«a,»b\n«1,»2\n«3,4\n»", "Name;Email\n«\"Ana;a@b.c\n»",
		"Student,ID,SIS Login ID,Section\nPoints Possible,,,\n«\"Diaz, Zoë\",7,zd,A\n»«,,,\n»",
		"Name,First name,Last name,ID\n«a »,«b »,,1\n", "«Name,ID\n»Ana,1", "«Ana Diaz\n»",
		"Name,ID\n«Zo\xeb,1\n»\xf0,2", "Name,ID\n«a»\xe9«\xe9»,1",
		"Name,ID\nAna,1«,»\n«ID,Name\nName,ID\n»", seed("«x»,y\n«" + strings.Repeat("a", 256) + ",1\n»"),
	}},
	"workbooks": {readWorkbook, []seed{
		`<row><c t="s"><v>0</v></c></row>«<row><c r="XFD2" s="1"/></row>»` +
			"\f" + `<si><t>n</t><r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r></si>`,
		`«<row><c s="1"><v>0.37</v></c><c s="2"><f>1+1</f><v>2</v></c></row>»` + "\f\f" +
			`<numFmts><numFmt numFmtId="164" formatCode="# ??/??"/></numFmts>` +
			`<cellXfs><xf/><xf numFmtId="164"/>«<xf numFmtId="14"/>»</cellXfs>`,
		`<row r="3">«<c t="b"><v>1</v></c>»<c t="inlineStr"><is>«<r><t>_x000A_a</t></r>»</is></c></row>`,
	}},
	"dates": {
		readDate,
		[]seed{
			"«Friday, »January 15th, 2027 at 5:00 p.m. UTC+01:00",
			"in a week« and 2 hours»",
			"2027-01-«1»T17:00",
			"«1d »",
			"5«:00»pm",
		},
	},
	"numbers": {
		readNumber,
		[]seed{"1«,000».5", "«9»/«7»", "«*»−３e«9»«*»", "«`»٣« »", "«3, 9; »1", "«try1-abcd/01.in: 5\n»^C"},
	},
}

func readRow(_ context.Context, input string) error {
	text, err := engine.DecodeText([]byte(input))
	if err == nil {
		_, err = engine.ReadRow(text, 100_000)
	}
	return err
}

func readStatement(_ context.Context, input string) error {
	_, err := statement.Read(input, 100_000)
	return err
}

// answering gives the first answer to each question that a reader asks.
func answering(read func(ask.Answers) error) error {
	var answers ask.Answers
	for {
		err := read(answers)
		q, asked := errors.AsType[*ask.Question](err)
		if !asked || len(q.Options) == 0 {
			return err
		}
		answers = answers.With(q.Answer(q.Options[0]))
	}
}

func readSet(ctx context.Context, input string) error {
	dealer := setfile.Dealer{
		Rand:  rand.New(rand.NewPCG(1, 2)),
		Clear: func(q quiz.Question) (cleared.Question, error) { return bypass.Question(q), nil },
	}
	return answering(func(answers ask.Answers) error {
		_, err := setfile.ReadFile(ctx, dealer, []byte(input), answers)
		return err
	})
}

// readList reads a list, and matches it with a class that already has it.
func readList(ctx context.Context, input string) error {
	return answering(func(answers ask.Answers) error {
		roster, err := gradebook.ReadRoster(ctx, []byte(input), answers)
		if err != nil {
			return err
		}
		var before []class.Student
		for _, s := range roster.Students {
			before = append(before, class.Student{Listing: s})
		}
		_, err = class.NewUpload(ctx, before, roster.Students, true)
		return err
	})
}

// readWorkbook packs a sheet's rows, the shared texts and the styles, which have form feeds between them.
func readWorkbook(ctx context.Context, input string) error {
	parts := strings.Split(input+"\f\f", "\f")
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"_rels/.rels":                `<Relationship Type="/officeDocument" Target="xl/workbook.xml"/>`,
		"xl/_rels/workbook.xml.rels": `<Relationship Id="r" Target="sheet.xml"/>`,
		"xl/workbook.xml":            `<workbook><sheets><sheet name="S" id="r"/></sheets></workbook>`,
		"xl/sheet.xml":               "<worksheet><sheetData>" + parts[0] + "</sheetData></worksheet>",
		"xl/sharedStrings.xml":       "<sst>" + parts[1] + "</sst>",
		"xl/styles.xml":              "<styleSheet>" + parts[2] + "</styleSheet>",
	} {
		w, _ := archive.CreateHeader(&zip.FileHeader{Name: name}) // writing to memory cannot fail
		_, _ = io.WriteString(w, content)
	}
	_ = archive.Close()
	_, err := sheet.Read(ctx, file.Bytes())
	return err
}

func readDate(_ context.Context, input string) error {
	now := time.Date(2027, time.January, 11, 10, 0, 0, 0, time.UTC)
	_, due := dates.ReadDue(input, time.UTC, dates.From{Now: now})
	_, opening := dates.ReadOpening(input, time.UTC, now)
	_, period := dates.ReadPeriod(input)
	_, clock := dates.ReadTimeOfDay(input)
	return errors.Join(due, opening, period, clock)
}

func readNumber(_ context.Context, input string) error {
	numbers.Whole(input)
	numbers.Decimal(input)
	_, _ = answers.ReadKeys(input)
	row, _ := engine.NewRow(3, 9, 1, 2, 8)
	answers.ReadPick(quiz.Question{Kind: quiz.Fill, Row: row}, input)
	answers.ReadPick(quiz.Question{Kind: quiz.Counter, Demand: &quiz.Demand{Length: 6, Start: row}}, input)
	_, _ = outputs.ReadTry(input, "try1-abcd", diagnosis.Total, 19)
	return nil
}

// An impatient context ends when it has been asked a number of times.
type impatient struct {
	context.Context
	left int
}

func (c *impatient) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestReadersStopWhenTheRequestEnds(t *testing.T) {
	for _, name := range []string{"sets", "lists", "workbooks"} {
		r := readers[name]
		for _, s := range r.seeds {
			const plenty = 1 << 30
			input, whole := s.grown(200), &impatient{t.Context(), plenty}
			_ = r.read(whole, input)
			asked := plenty - whole.left
			for _, left := range []int{0, asked / 4, asked / 2, asked * 3 / 4, asked - 1} {
				if err := r.read(&impatient{t.Context(), left}, input); !errors.Is(err, context.Canceled) {
					t.Errorf("%q, ended at step %d of %d: got %v", s, left, asked, err)
				}
			}
		}
	}
}

func TestReadersDoLittleAfterTheRequestEnds(t *testing.T) {
	for name, s := range map[string]seed{
		"sets": "«Some prose.\n»" + aiken, "lists": "Name,ID\n«Ana Diaz,1\n»", "workbooks": "«<row><c><v>1</v></c></row>»",
	} {
		r, input := readers[name], s.grown(200_000)
		whole, cut := r.allocated(t.Context(), input), r.allocated(&impatient{t.Context(), 10}, input)
		if cut > whole/2 {
			t.Errorf("%s took %d bytes when stopped early, and %d when not", name, cut, whole)
		}
	}
}

func TestOversizedListsAndSetsAreRefused(t *testing.T) {
	for _, tc := range []struct {
		reader string
		input  seed
		want   string // empty if it is read
	}{
		{"sets", aiken + "«\n»", ""},
		{"sets", "«Prose.\n»" + aiken, "Line 100001 is past the limit of 100,000 lines"},
		{"sets", "Question,A,B,Correct\n«,»?", "Line 2 is longer than the limit of 100 kB"},
		{"lists", "Name,ID\nAna,1\n«,\n»", ""},
		{"lists", "Name,ID«,»\nAna,1", "Line 1 is longer than the limit of 100 kB"},
		{"lists", "Name,ID\n\"Ana«\n,,»\",1", "past the limit of 100,000 lines"},
		{"lists", seed("Name,ID\n" + strings.Repeat("ﷺ", 200) + ",1"), "more than 255 characters"},
	} {
		err := readers[tc.reader].read(t.Context(), tc.input.grown(2<<20))
		if (err == nil) != (tc.want == "") || !strings.Contains(fmt.Sprint(err), tc.want) {
			t.Errorf("%q: got %.200v, want %q", tc.input, err, tc.want)
		}
	}
}

func BenchmarkMatchLongNames(b *testing.B) {
	for script, word := range map[string]string{"ASCII": "ab ", "accented": "éñ "} {
		var before []class.Student
		var list []class.Listing
		for i := range class.MaxStudents {
			s := class.Listing{
				Key:    class.Key(fmt.Sprint(i)),
				Name:   fmt.Sprint(strings.Repeat(word, 83), i),
				Number: fmt.Sprint(i),
			}
			before, list = append(before, class.Student{Listing: s}), append(list, s)
		}
		b.Run(script, func(b *testing.B) {
			for b.Loop() {
				if _, err := class.NewUpload(b.Context(), before, list, true); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
