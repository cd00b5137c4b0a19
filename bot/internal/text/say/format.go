package say

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// PhoneWidth is the most columns that a code block shows unbroken on a phone.
const PhoneWidth = 34

// Clip cuts text to at most limit characters, marking the cut.
func Clip(text string, limit int) string {
	count, cut := 0, 0
	for i := range text {
		count++
		if count == limit {
			cut = i
		} else if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

// Quote repeats a little of what someone typed.
func Quote(text string) string {
	return `"` + strings.Join(strings.Fields(Clip(text, 40)), " ") + `"`
}

// Itoa writes a coin or a total, with no separators.
func Itoa(n int64) string { return strconv.FormatInt(n, 10) }

// Count returns "1 coin" or "5,000 coins".
func Count(n int, noun string) string { return english.Plural(n, noun, "") }

// Thousands writes a count, as in "5,000".
func Thousands(n int) string { return humanize.Comma(int64(n)) }

// Percent rounds to the nearest, but never to 0 or 100 unless it is exact.
func Percent(part, whole int) int {
	if part == 0 || part == whole {
		return 100 * min(part, 1)
	}
	return min(max((200*part+whole)/(2*whole), 1), 99)
}

// Either joins words as "a, b or c".
func Either(words []string) string { return english.WordSeries(words, "or") }

// Period names a period in the largest unit that it is a whole number of.
func Period(d time.Duration) string {
	switch seconds := int(d / time.Second); {
	case seconds > 0 && seconds%3600 == 0:
		return Count(seconds/3600, "hour")
	case seconds > 0 && seconds%60 == 0:
		return Count(seconds/60, "minute")
	default:
		return Count(seconds, "second")
	}
}

// Stamp writes a date and a time of day in zone.
func Stamp(t time.Time, zone *time.Location) string {
	return t.In(zone).Format("Mon 2 Jan 2006, 15:04 MST")
}

// Zone names a time zone with its offset at a moment, since a name like Etc/GMT+8 suggests the opposite one.
func Zone(zone *time.Location, now time.Time) string {
	if zone == time.UTC {
		return "UTC"
	}
	return fmt.Sprintf("%s (UTC%s)", zone, now.In(zone).Format("-07:00"))
}

// Wrap breaks words into lines that fit a phone.
func Wrap(words string) []string {
	var lines []string
	for word := range strings.FieldsSeq(words) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= PhoneWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Grid right-aligns cells in columns gap apart, and reports whether they fit a phone.
func Grid(cells [][]string, gap int) (lines []string, fits bool) {
	widths := make([]int, len(cells[0]))
	for _, row := range cells {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	fits = true
	for _, row := range cells {
		padded := make([]string, len(row))
		for i, cell := range row {
			padded[i] = fmt.Sprintf("%*s", widths[i], cell)
		}
		line := strings.TrimRight(strings.Join(padded, strings.Repeat(" ", gap)), " ")
		lines, fits = append(lines, line), fits && utf8.RuneCountInString(line) <= PhoneWidth
	}
	return lines, fits
}

// Bar draws a share in eighths of a character, and pads it to width. Any share above none is visible.
func Bar(part, whole, width int) string {
	whole = max(whole, 1)
	eighths := (8*width*part + whole - 1) / whole
	bar := strings.Repeat("█", eighths/8) + [...]string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
	return bar + strings.Repeat("·", width-utf8.RuneCountInString(bar))
}

// Clean removes what a database or a JSON document would refuse or alter.
func Clean(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// Unmark removes the bold, italic or code marks that a pasted word can come in.
func Unmark(word string) string { return strings.Trim(word, "*_`") }
