package setfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// settle completes a table's parts by a guess, for the sender to confirm. They name the parts instead if they
// choose to, or if the guess at the column of answers does not fit most rows. If several columns fit, they pick one.
func (r *reader) settle(t table) (_ table, err error) {
	t.forgetDoubtful()
	onlyOfRows := t.isOfRows() && !t.has(unknownPart)
	if onlyOfRows || t.has(rowPart) && !t.isKeyed() {
		return t, nil
	}
	likely, keyIsUnclear := t, false
	if len(t.unknownColumns()) > 0 {
		likely, keyIsUnclear = t.guess()
		r.Guessed = !slices.Equal(likely.usedColumns(), t.usedColumns())
	}
	r.Named = r.answers.Changed() || r.Guessed && !t.has(correctPart) && !likely.fitsMostRows()
	r.MayChange = len(t.unknownColumns()) > 0 && !r.Named
	switch {
	case r.Named:
		t, err = askForParts(r.answers, t)
	case keyIsUnclear:
		t, err = askForKey(r.answers, "which", t)
		t, _ = t.guess()
	default:
		t = likely
	}
	r.showLayout(t)
	return t, err
}

func (r *reader) showLayout(t table) {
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
	t, _ = t.with(unknownPart, t.usedColumns()...).guess()
	if d := t.draft(l.Heading); t.fit(l.Heading) > 0 || d.mayBeQuestion() || len(l.Top(1)) == 0 {
		l = l.WithoutHeading()
	}
	return newTable(l)
}

// guess gives unknown columns the parts that fit the top rows best. It reports whether
// the answers would fit nearly as well in another column.
func (t table) guess() (best table, keyIsUnclear bool) {
	given := t.usedColumns()
	if flags := filter(t.unknownColumns(), t.isFlag); len(flags) == 1 { // two may be the choices
		t = t.with(remarkPart, flags...)
	}
	if !t.has(textPart, rowPart) && len(t.unknownColumns()) > 0 {
		t = t.with(textPart, slices.MaxFunc(t.unknownColumns(), func(a, b int) int { return t.asks(a) - t.asks(b) }))
	}
	best, most, byKey := t, -1, map[int]int{}
	for _, other := range t.alternatives() {
		score, key := 0, slices.Index(other.parts, correctPart)
		for _, row := range t.Top(sheet.TopRows) {
			score += other.fit(row)
		}
		byKey[key] = max(byKey[key], score)
		if score > most {
			best, most = other, score
		}
	}
	wordy := filter(best.unknownColumns(), func(i int) bool { return t.hasSentences(i) && !t.repeats(i) })
	if len(wordy) > 0 && !t.has(explanationPart) && !slices.Equal(best.usedColumns(), given) {
		best = best.with(explanationPart, wordy[0])
	}
	contenders := count(slices.Collect(maps.Values(byKey)), func(score int) bool { return 2*score > most })
	return best, contenders > 1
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

// alternatives returns the table with each likely column for the answers, with choices beside it and without.
func (t table) alternatives() (all []table) {
	text, keys, series := slices.Index(t.parts, textPart), t.columns(correctPart), t.series()
	if keys == nil {
		keys = slices.DeleteFunc(t.with(choicePart, series...).unknownColumns(), t.countsRows)
		keys = keys[:min(len(keys), 3*maxChoices)]
		if i := slices.Index(keys, text+1); i >= 0 { // a first choice that is a small number can pass for a key
			keys = append(slices.Delete(keys, i, i+1), text+1)
		}
	}
	for _, key := range keys {
		keyed := t.with(correctPart, key)
		choices := slices.DeleteFunc(keyed.unknownColumns(), func(i int) bool { return i < text })
		if series != nil {
			choices = series
		} else if between := count(choices, func(i int) bool { return i < key }); between > 0 {
			choices = choices[:between]
		} else if len(choices) > 2 && !t.hasSentences(choices[0]) {
			choices = slices.DeleteFunc(choices, t.hasSentences)
		}
		if !t.has(choicePart, wrongChoicePart) {
			all = append(all, keyed.with(choicePart, choices...))
		}
		// A number to type is not likely before the question, where its level would be.
		if key > text || t.has(correctPart, choicePart, wrongChoicePart) {
			all = append(all, keyed)
		}
	}
	return all
}

// series returns the unknown columns whose headings differ only in their last letter or digit, as choices' do.
func (t table) series() []int {
	prefix := func(i int) string { return t.Heading.Cells[i][:len(t.Heading.Cells[i])-1] }
	named := filter(t.unknownColumns(), func(i int) bool { return endsInLabel().MatchString(t.Heading.Cells[i]) })
	usual, n := commonest(named, prefix)
	// If the questions' heading begins in the same way, as with Column1 and Column2, that says nothing.
	hasPrefix := func(i int) bool { return usual != "" && strings.HasPrefix(t.Heading.Cells[i], usual) }
	if n > 1 && !slices.ContainsFunc(t.columns(textPart), hasPrefix) {
		return filter(named, func(i int) bool { return prefix(i) == usual })
	}
	return nil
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
		return 4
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

// with returns a copy in which some columns have a part.
func (t table) with(p part, columns ...int) table {
	t.parts, t.labels = slices.Clone(t.parts), slices.Clone(t.labels)
	t.set(p, columns...)
	return t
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
		mayBeKeys := len(choices) == 1 && !t.has(correctPart) && slices.ContainsFunc(t.Sample(i, 1), isNumber)
		if t.parts[i] == choicePart && (t.has(wrongChoicePart) || isMislabelled || mayBeKeys) {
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

// repeats reports whether two of a column's top cells are the same, as topics are and explanations are not.
func (t table) repeats(column int) bool {
	return distinct(t.Sample(column, 5)) < len(t.Sample(column, 5))
}

func (t table) countsRows(column int) bool {
	return column == 0 && slices.Equal(t.Sample(0, 5), []string{"1", "2", "3", "4", "5"})
}

// isFlag reports whether a column says the same true or false on every row, as a status does and keys do not.
func (t table) isFlag(column int) bool {
	cells := t.Sample(column, sheet.TopRows)
	return len(cells) > 4 && isTruth(cells[0]) && distinct(cells) == 1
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
	if err == nil {
		t, err = askForKey(answers, "key", t)
	}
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

// askForKey has the sender name the column of answers. Each caller has its own topic,
// so that a sender who goes on to change the columns is asked afresh.
func askForKey(answers ask.Answers, topic ask.Topic, t table) (table, error) {
	key, err := answers.Column(topic, "Which column says what is right?", t.Layout, t.isFree, "None")
	if err != nil {
		return t, err
	} else if key == ask.None {
		return t, advice.Errorf("A table needs a column with each right choice's letter, or the number to type. " +
			"Add one, headed Correct, and send the file again.")
	}
	return t.with(correctPart, key), nil
}
