package quiz

import (
	"encoding/csv"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// separators may stand between the parts of a line, typed or saved by a spreadsheet.
const separators = " \t|;,"

var (
	listMark = regexp.MustCompile(`^(?:[-*•]|[Qq]?\d\d?[.):])\s+`)
	// ignored matches a comment, a code fence, or a line with nothing to read.
	ignored = regexp.MustCompile("^(?:#+(?:\\s|$)|```|[^\\pL\\pN]*$)")

	// columns are the headings of a table of questions, in a line's own order.
	columns = [][]string{{"row", "rows", "coins"}, {"kind", "type"}, {"prompt", "question", "text"}}
)

// setLines yields the lines of a set that hold something, by their numbers. From
// a heading that names columns on, the text is a table, whose records it yields
// as the lines that they stand for.
func setLines(text string) iter.Seq2[int, string] {
	lines := strings.Split(strings.Map(tidy, strings.ReplaceAll(text, "\r\n", "\n")), "\n")
	return func(yield func(int, string) bool) {
		for i, line := range tabulate(lines) {
			if line = strings.Trim(line, separators); !ignored.MatchString(line) && !yield(i+1, listMark.ReplaceAllString(line, "")) {
				return
			}
		}
	}
}

func tidy(r rune) rune {
	switch {
	case r == '\r' || r == '\n':
		return '\n'
	case r != '\t' && (unicode.IsSpace(r) || unicode.IsControl(r)):
		return ' '
	}
	return r
}

// tabulate returns lines with their table, if they have one, rewritten.
func tabulate(lines []string) []string {
	const maxTitles = 10
	for top := range min(len(lines), maxTitles) {
		rest := strings.Join(lines[top:], "\n")
		for _, separator := range ",;\t|" {
			table := csv.NewReader(strings.NewReader(rest))
			table.Comma, table.FieldsPerRecord, table.LazyQuotes = separator, -1, true
			heading, _ := table.Read() // lazy quotes leave nothing to fail but the end
			places := make([]int, len(columns))
			for i, names := range columns {
				places[i] = slices.IndexFunc(heading, func(cell string) bool { return slices.Contains(names, strings.ToLower(strings.TrimSpace(cell))) })
			}
			if places[0] >= 0 && max(places[1], places[2]) >= 0 {
				return append(lines[:top:top], tableLines(table, len(heading), places, lines[top:])...)
			}
		}
	}
	return lines
}

func tableLines(table *csv.Reader, width int, places []int, original []string) []string {
	lines := make([]string, len(original))
	for record, err := table.Read(); err == nil; record, err = table.Read() {
		number, _ := table.FieldPos(0)
		if len(record) > width { // typed by hand, with no quotes round the row
			lines[number-1] = original[number-1]
			continue
		}
		cells := make([]string, len(places))
		for i, place := range places {
			if 0 <= place && place < len(record) {
				cells[i] = strings.Join(strings.Fields(record[place]), " ")
			}
		}
		if cells[1] == "" && cells[0] != "" {
			cells[1] = string(BestTotal)
		}
		lines[number-1] = strings.Join(cells, " | ")
	}
	return lines
}
