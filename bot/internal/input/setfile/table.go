package setfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
)

// helpWords are what a template's line of help says in several of its cells.
var helpWords = lazy.Regexp(`(?i)\b(?:required|optional|leave (?:it )?(?:blank|empty))\b`)

func (r *reader) readTable(t table) (err error) {
	if t, err = r.settle(t); err != nil {
		return err
	}
	for _, row := range t.Above() {
		if text := strings.Join(row.Cells, " "); row.Filled() > 3 {
			r.Doubt(row.Line, notUnderstood)
		} else if !strings.HasPrefix(text, "sep=") && !isFence(text) {
			r.leaveTitle(row.Line, text)
		}
	}
	for row, err := range t.Rows {
		mayBeHelp := r.drafts == nil && count(row.Cells[:min(len(row.Cells), maxColumns)], helpWords().MatchString) > 2
		switch {
		case err != nil:
			r.LeaveOut(row.Line, 1, err.Error())
		case strings.Trim(strings.Join(row.Cells, ""), "-:`") == "": // a rule or a code fence
		case slices.EqualFunc(row.Cells, t.Heading.Cells, strings.EqualFold):
			r.Note(row.Line, "left out, as it repeats the headings.")
		case mayBeHelp && !t.draft(row).isAnswered():
			r.Note(row.Line, "left out, as the template's line of help.")
		default:
			r.readRow(t, row)
		}
	}
	return r.settleChoices(t)
}

func (t table) draft(row sheet.Row) Draft {
	cell := func(p part) string { return cellOf(row, t.columns(p)...) }
	d := Draft{
		Text: cell(textPart), Correct: cell(correctPart), Explanation: cell(explanationPart), Points: cell(pointsPart),
		row: cell(rowPart), kind: cell(kindPart), seconds: cell(secondsPart),
	}
	for _, i := range t.choiceColumns() {
		d.Choices = append(d.Choices, cellOf(row, i))
	}
	return d.tidy()
}

// cellOf returns the first of some columns' cells that is not empty, as it was written.
func cellOf(row sheet.Row, columns ...int) string {
	for _, i := range columns {
		if i < len(row.Cells) && row.Cells[i] != "" {
			return row.Raw[i]
		}
	}
	return ""
}

func (r *reader) readRow(t table, row sheet.Row) {
	d := t.draft(row)
	rest := d.row + d.Correct + d.Explanation + strings.Join(d.Choices, "")
	surplus := row.Cells[min(len(row.Cells), len(t.Heading.Cells)):]
	dates := slices.DeleteFunc(t.usedColumns(), func(i int) bool { return !t.IsDate(cellOf(row, i)) })
	isEmpty := d.Text+rest == "" && !d.isSlot() && (row.Filled() > 1 || d.kind == "")
	isStray := row.Filled() == 1 && t.isKeyed() && d.kind == "" && !d.mayBeQuestion()
	switch {
	case len(surplus) > 0 && !t.isKeyed(): // typed by hand, with no quotes round the row
		r.add(row.Line, Draft{row: bareLine(strings.Join(row.Raw, string(t.Separator)))})
	case row.Filled() == 1 && strings.HasPrefix(row.Cells[0], "# "):
		r.leaveTitle(row.Line, row.Cells[0])
	case cmp.Or(surplus...) != "":
		r.LeaveOut(row.Line, 1, fmt.Sprintf("Line %d has more cells than there are headings. "+
			"Put quotation marks round any cell that holds %q.", row.Line, string(t.Separator)))
	case len(dates) > 0:
		r.LeaveOut(row.Line, 1, t.DateError(row, dates...).Error())
	case isEmpty && !slices.ContainsFunc(row.Cells, isNotCount): // a template's unused rows have only numbers
		r.Note(row.Line, "left out, as it has no question.")
	case isEmpty, isStray:
		r.Doubt(row.Line, notUnderstood)
	default:
		r.add(row.Line, d)
		r.noteUnused(t, row)
	}
}

func (d Draft) mayBeQuestion() bool {
	return d.row != "" || strings.ContainsAny(d.Text, "?？") || onlyRow().MatchString(d.Text)
}

// noteUnused accounts for each of a row's cells that goes into no part of its question.
func (r *reader) noteUnused(t table, row sheet.Row) {
	for i, cell := range row.Cells {
		switch {
		case strings.Trim(cell, "-:`") == "":
		case i >= maxColumns:
			r.Doubt(row.Line, fmt.Sprintf("I left out what is past the first %d columns.", maxColumns))
			return
		case t.isFree(i) && i == 0 && !isNotCount(cell):
		case t.parts[i] == remarkPart:
			r.Note(row.Line, "I left out "+t.name(i)+", which I have no use for.")
		case t.isFree(i), t.parts[i] < choicePart && oneLine(cellOf(row, t.columns(t.parts[i])...)) != cell:
			r.Doubt(row.Line, "I left out "+t.name(i)+".")
		}
	}
}
