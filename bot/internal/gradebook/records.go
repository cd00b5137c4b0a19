package gradebook

import (
	"encoding/csv"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/coinbot/coinbot/bot/internal/advice"
)

// A record is a row of the file that is not blank.
type record struct {
	line  int
	cells []string // tidied
}

// records yields the rows of text, and stops after the first error.
func records(text string, separator rune) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		r := newReader(text, separator)
		r.LazyQuotes = true // for Robert "Bob" Diaz
		for {
			start := r.InputOffset()
			cells, err := r.Read()
			if err != nil { // with lazy quotes and ragged rows, only io.EOF
				return
			}
			line, _ := r.FieldPos(0)
			if slices.ContainsFunc(cells, spansLines) && !wellQuoted(text[start:r.InputOffset()], separator) {
				yield(record{}, advice.Errorf("Line %d opens a quotation mark that is not closed. Close or remove it.", line))
				return
			}
			blank := true
			for i, cell := range cells {
				cells[i] = tidy(cell)
				blank = blank && cells[i] == ""
			}
			if !blank && !yield(record{line, cells}, nil) {
				return
			}
		}
	}
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = separator
	r.FieldsPerRecord = -1
	r.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
	return r
}

func spansLines(cell string) bool { return strings.Contains(cell, "\n") }

// wellQuoted tells a cell with a line break in it from a stray quotation mark,
// which would silently swallow the students below it.
func wellQuoted(row string, separator rune) bool {
	_, err := newReader(row, separator).Read()
	return err == nil
}

// tidy drops invisible characters and surplus spaces.
func tidy(cell string) string {
	visible := strings.Map(func(r rune) rune {
		if r == '\uFEFF' || r == '\u200B' || unicode.In(r, unicode.Cc, unicode.Bidi_Control) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, cell)
	return strings.Join(strings.Fields(visible), " ")
}
