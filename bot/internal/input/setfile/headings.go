package setfile

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

const maxColumns = 100

// A part says what a column's cells hold.
type part uint8

const (
	unknownPart part = iota
	remarkPart       // a question's number, topic or the like
	rowPart
	kindPart
	textPart
	correctPart
	explanationPart
	secondsPart
	pointsPart
	choicePart
	wrongChoicePart // then the column of answers holds the right choice itself
)

var (
	// headings are in lower case, with only their letters and digits, and with "no" for "#".
	headings = map[part]string{
		remarkPart: "no nr number id questionno questionnumber questionid topic category difficulty level week tags",
		rowPart:    "row rows coins",
		kindPart:   "kind type questiontype",
		textPart:   "prompt question text questions questiontext",
		correctPart: "correct answer key correctanswer correctanswers correctoption correctchoice rightanswer " +
			"answerkey",
		explanationPart: "explanation feedback answerexplanation",
		secondsPart:     "seconds time timelimit timeinseconds",
		pointsPart:      "points marks",
		choicePart:      "choices options answers",
	}
	choiceHeading = lazy.Regexp(`^(?:answer|option|choice)?([a-i0-9])$`)
	endsInLabel   = lazy.Regexp(`[A-Ia-i\d]$`)
	wrongHeading  = lazy.Regexp(`^(?:(?:incorrect|wrong)(?:answer|option|choice)?|distractor)s?[a-i1-9]?$`)
	// remark is the end of a heading like Kahoot's "Answer 1 - max 75 characters".
	remark = lazy.Regexp(`(?i) (?:[-–—]|max|choose) .*|\s*[(（].*`)
)

// A table is a layout, with what each of its columns holds.
type table struct {
	sheet.Layout
	parts  []part
	labels []byte // of each column of choices, such as 'b' or '2', if its heading has one
}

func newTable(layout sheet.Layout) table {
	t := table{Layout: layout}
	for _, heading := range layout.Heading.Cells[:min(len(layout.Heading.Cells), maxColumns)] {
		p, label := readHeading(heading)
		t.parts, t.labels = append(t.parts, p), append(t.labels, label)
	}
	return t
}

func readHeading(heading string) (_ part, label byte) {
	bare := strings.ReplaceAll(remark().ReplaceAllString(say.Clip(heading, 100), ""), "#", "no")
	name := strings.Join(id.Words(bare), "")
	if m := choiceHeading().FindStringSubmatch(name); m != nil {
		return choicePart, m[1][0]
	}
	if wrongHeading().MatchString(name) {
		return wrongChoicePart, 0
	}
	for p, names := range headings {
		if slices.Contains(strings.Fields(names), name) {
			return p, 0
		}
	}
	return unknownPart, 0
}

// knownTable returns the first layout whose headings are enough for a set, or else the one with most that are known.
func knownTable(ctx context.Context, s sheet.Sheet) table {
	// A line above the headings with a stray quotation mark is accounted for with the other titles.
	layout, _ := s.FindHeading(ctx, s.LikelyQuoting(), func(l sheet.Layout) (int, bool) {
		t := newTable(l)
		return t.known(), t.isComplete()
	})
	return newTable(layout)
}

// known counts the headings that are words we know. A lone letter or digit may as well be a question's cell.
func (t table) known() (n int) {
	for i, p := range t.parts {
		if p != unknownPart && len(t.Heading.Cells[i]) > 1 {
			n++
		}
	}
	return n
}

func (t table) columns(parts ...part) (columns []int) {
	for i, other := range t.parts {
		if slices.Contains(parts, other) {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t table) has(parts ...part) bool { return t.columns(parts...) != nil }

// isKeyed reports whether the table has a teacher's own answers.
func (t table) isKeyed() bool { return t.has(correctPart) || len(t.columns(choicePart)) > 1 }

// isOfRows reports whether the headings are those of questions that the bot marks itself.
func (t table) isOfRows() bool {
	// Beside Row alone, the headings A, B, C may be those of its coins.
	givesRows := t.has(rowPart) && t.has(kindPart, textPart, correctPart, explanationPart, secondsPart, pointsPart)
	givesKinds := t.has(kindPart) && t.has(textPart, pointsPart) && !t.has(unknownPart)
	return givesRows || givesKinds
}

func (t table) isComplete() bool { return t.isOfRows() || t.has(textPart) && t.isKeyed() }

// choiceColumns returns the columns of choices, in the order of their labels.
func (t table) choiceColumns() []int {
	columns := t.columns(choicePart, wrongChoicePart)
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(t.labels[a], t.labels[b]) })
	return columns
}

// hasColumnsOfWords reports whether a layout is clearly a table, and not of coins: its top rows
// are equally wide, and have more cells than a row with a kind and a prompt would.
func hasColumnsOfWords(l sheet.Layout) bool {
	if l.Rows == nil {
		return false
	}
	isWords := func(cell string) bool { return strings.Trim(cell, "0123456789-−[]() ") != "" }
	rows := l.WithoutHeading().Top(sheet.TopRows)
	wordy := count(rows, func(row sheet.Row) bool {
		first, width := slices.IndexFunc(row.Cells, isWords), len(row.Cells)
		isWide := width == len(l.Heading.Cells) && first >= 0 && width > max(3, first+2)
		return isWide && !onlyRow().MatchString(row.Cells[0])
	})
	return 2*wordy > len(rows)
}
