package setfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// settle completes a table's parts by a guess, for the sender to confirm. They name the parts instead if they
// choose to, or if the guess at the column of answers does not fit most rows.
func (r *reader) settle(t table) (_ table, err error) {
	t.forgetDoubtful()
	onlyOfRows := t.isOfRows() && !t.has(unknownPart)
	if onlyOfRows || t.has(rowPart) && !t.isKeyed() {
		return t, nil
	}
	keyIsKnown, mayGuess := t.has(correctPart), len(t.unknownColumns()) > 0
	r.Guessed = mayGuess && t.guess()
	r.Named = r.answers.Changed() || r.Guessed && !keyIsKnown && !t.fitsMostRows()
	r.MayChange = mayGuess && !r.Named
	if r.Named {
		t, err = askForParts(r.answers, t)
	}
	show := func(what string, columns []int) {
		if n := len(columns); n == 1 {
			r.Layout = append(r.Layout, what+": "+t.name(columns[0]))
		} else if n > 1 {
			r.Layout = append(r.Layout, what+": "+t.name(columns[0])+" to "+t.name(columns[n-1]))
		}
	}
	show("Questions", t.columns(textPart))
	show("Choices", t.choiceColumns())
	show("Answers", t.columns(correctPart))
	show("Explanations", t.columns(explanationPart))
	return t, err
}

func (t table) name(column int) string {
	if t.Heading.Cells[column] == "" {
		return fmt.Sprint("column ", column+1)
	}
	return "column " + say.Quote(t.Heading.Cells[column])
}

// likelyTable takes a layout's heading for one, unless it reads as a question.
func likelyTable(l sheet.Layout) table {
	t := newTable(l.WithoutHeading())
	t.set(unknownPart, t.usedColumns()...)
	t.guess()
	if d := t.draft(l.Heading); t.fit(l.Heading) > 0 || d.mayBeQuestion() || len(l.Top(1)) == 0 {
		l = l.WithoutHeading()
	}
	return newTable(l)
}

// guess gives unknown columns the parts that fit most of the top rows, and reports whether it gave any.
func (t *table) guess() bool {
	if flags := filter(t.unknownColumns(), t.isFlag); len(flags) == 1 { // two may be the choices
		t.set(remarkPart, flags...)
	}
	before := slices.Clone(t.parts)
	if !t.has(textPart, rowPart) && len(t.unknownColumns()) > 0 {
		t.set(textPart, slices.MaxFunc(t.unknownColumns(), func(a, b int) int { return t.asks(a) - t.asks(b) }))
	}
	best, most := t.parts, -1
	for _, parts := range t.alternatives() {
		t.parts = parts
		score := 0
		for _, row := range t.Top(sheet.TopRows) {
			score += t.fit(row)
		}
		if score > most {
			best, most = parts, score
		}
	}
	t.parts = best
	guessed := !slices.Equal(t.parts, before)
	if i := slices.IndexFunc(t.unknownColumns(), t.hasSentences); guessed && i >= 0 && !t.has(explanationPart) {
		t.set(explanationPart, t.unknownColumns()[i])
	}
	return guessed
}

func (t table) fitsMostRows() bool {
	rows := filter(t.Top(sheet.TopRows), func(row sheet.Row) bool { return row.Filled() > 1 })
	return 2*count(rows, func(row sheet.Row) bool { return t.fit(row) > 0 }) > len(rows)
}

// asks says how much a column's cells look like questions: long, different, and with question marks.
func (t table) asks(column int) (score int) {
	const long = 25
	for _, cell := range slices.Compact(slices.Sorted(slices.Values(t.Sample(column, sheet.TopRows)))) {
		score += min(len(cell), long)
		if strings.ContainsAny(cell, "?？") {
			score += long
		}
	}
	return score * 8 / (8 + column) // explanations come later, and may be as long
}

// alternatives returns the parts with each likely column for the answers, with choices beside it and without.
func (t table) alternatives() (all [][]part) {
	text, keys := slices.Index(t.parts, textPart), t.columns(correctPart)
	if keys == nil {
		keys = t.unknownColumns()
		keys = keys[:min(len(keys), 3*maxChoices)]
		if i := slices.Index(keys, text+1); i >= 0 { // a first choice that is a small number can pass for a key
			keys = append(slices.Delete(keys, i, i+1), text+1)
		}
	}
	for _, key := range keys {
		keyed := t
		keyed.parts = slices.Clone(t.parts)
		keyed.set(correctPart, key)
		typed := slices.Clone(keyed.parts)
		choices := slices.DeleteFunc(keyed.unknownColumns(), func(i int) bool { return i < text })
		if between := count(choices, func(i int) bool { return i < key }); between > 0 {
			choices = choices[:between]
		} else if len(choices) > 2 && !t.hasSentences(choices[0]) {
			choices = slices.DeleteFunc(choices, t.hasSentences)
		}
		if !t.has(choicePart, wrongChoicePart) {
			keyed.set(choicePart, choices...)
		}
		all = append(all, keyed.parts)
		if key > text || t.has(correctPart) { // a number before the question is more likely its level
			all = append(all, typed)
		}
	}
	return all
}

// fit says how well a row's answer suits its choices. A letter or a text is better evidence than a number.
func (t table) fit(row sheet.Row) int {
	d := t.draft(row)
	if len(d.Choices) == 1 {
		splitCells([]*Draft{&d}, false)
	}
	several := len(d.Choices) > 1
	isBare := cmp.Or(d.Choices...) == ""
	switch {
	case several && d.fits(byLetter, byText):
		return 3
	case several && d.isAnswered() && d.isInWords(), isBare && isTruth(d.Correct):
		return 2
	case several && d.isAnswered(), isBare && isNumber(d.Correct):
		return 1
	}
	return 0
}

func (t table) set(p part, columns ...int) {
	for _, i := range columns {
		t.parts[i], t.labels[i] = p, 0
	}
}

// forgetDoubtful makes a part unknown if its headings cannot all be right.
func (t *table) forgetDoubtful() {
	isExported := slices.Equal(t.Heading.Cells, exportHeadings)
	for _, i := range t.columns(textPart) { // under the heading Question there may be only its number
		if values := t.Sample(i, 5); !isExported && len(values) > 0 && !slices.ContainsFunc(values, isNotCount) {
			t.set(unknownPart, i)
		}
	}
	for _, p := range []part{textPart, correctPart} {
		filled := filter(t.columns(p), t.hasCells)
		differs := func(i int) bool { return !slices.Equal(t.Sample(i, 5), t.Sample(filled[0], 5)) }
		if slices.ContainsFunc(filled, differs) {
			t.set(unknownPart, t.columns(p)...)
		}
	}
	// Labels must run from A or 1, or else the keys would be counted from the wrong column.
	choices := t.choiceColumns()
	for n, i := range choices {
		label := t.labels[i]
		inOrder := label == 'a'+byte(n) || label == '1'+byte(n)
		isMislabelled := inOrder != (len(choices) > 1) // one column alone holds all the choices, and has no label
		if t.parts[i] == choicePart && (t.has(wrongChoicePart) || isMislabelled) {
			t.set(unknownPart, choices...)
		}
	}
}

func isNotCount(cell string) bool { return strings.Trim(cell, "Qq#.0123456789") != "" }

func (t table) hasCells(column int) bool { return t.Sample(column, 1) != nil }

func (t table) unknownColumns() []int { return filter(t.columns(unknownPart), t.hasCells) }

func (t table) hasSentences(column int) bool {
	return slices.ContainsFunc(t.Sample(column, 5), func(cell string) bool { return strings.Count(cell, " ") > 2 })
}

// isFlag reports whether a column says the same true or false on every row, as a status does and keys do not.
func (t table) isFlag(column int) bool {
	cells := t.Sample(column, sheet.TopRows)
	return len(cells) > 4 && isTruth(cells[0]) && len(slices.Compact(cells)) == 1
}

func (t table) isFree(column int) bool { return column < len(t.parts) && t.parts[column] <= remarkPart }

func (t table) usedColumns() (columns []int) {
	for i := range t.parts {
		if !t.isFree(i) {
			columns = append(columns, i)
		}
	}
	return columns
}

// askForParts has the sender name the line of headings, and the columns of the main parts.
func askForParts(answers ask.Answers, t table) (table, error) {
	layout, err := answers.Heading(t.Layout)
	t = newTable(layout)
	t.set(unknownPart, t.columns(textPart, correctPart, choicePart, wrongChoicePart)...)
	column := func(p part, topic ask.Topic, text, none string, first int) (i int) {
		if err == nil {
			i, err = answers.Column(topic, text, layout, func(i int) bool { return i >= first && t.isFree(i) }, none)
		}
		if err != nil || i == ask.None {
			return ask.None
		}
		t.set(p, i)
		return i
	}
	column(textPart, "text", "Which column has the questions?", "", 0)
	column(correctPart, "key", "Which column says what is right?", "", 0)
	first := column(choicePart, "from", "Which is the first column of choices?", "None: students type a number", 0)
	if first != ask.None {
		last := column(choicePart, "to", "And which is the last?", "None: that is the only one", first)
		t.set(choicePart, slices.DeleteFunc(t.unknownColumns(), func(i int) bool { return i < first || i > last })...)
	}
	if !t.has(explanationPart) && slices.ContainsFunc(t.unknownColumns(), t.hasSentences) {
		column(explanationPart, "why", "Which column has explanations?", "None", 0)
	}
	return t, err
}
