package bot

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/engine"
)

// phoneWidth is the most columns that a code block shows unbroken on a phone.
const phoneWidth = 34

// clip cuts text to at most limit characters, marking the cut.
func clip(text string, limit int) string {
	count, cut := 0, 0
	for i := range text {
		if count++; count == limit {
			cut = i
		} else if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}

// quote repeats a little of what someone typed.
func quote(text string) string {
	return `"` + strings.Join(strings.Fields(clip(text, 40)), " ") + `"`
}

func itoa(n int64) string { return strconv.FormatInt(n, 10) }

// count returns "1 coin" or "5,000 coins".
func count(n int, noun string) string { return english.Plural(n, noun, "") }

func thousands(n int) string { return humanize.Comma(int64(n)) }

// percent rounds to the nearest, but never to 0 or 100 unless it is exact.
func percent(part, whole int) int {
	if part == 0 || part == whole {
		return 100 * min(part, 1)
	}
	return min(max((200*part+whole)/(2*whole), 1), 99)
}

// either joins words as "a, b or c".
func either(words []string) string { return english.WordSeries(words, "or") }

// spell names a period in the largest unit that it is a whole number of.
func spell(d time.Duration) string {
	switch seconds := int(d / time.Second); {
	case seconds > 0 && seconds%3600 == 0:
		return count(seconds/3600, "hour")
	case seconds > 0 && seconds%60 == 0:
		return count(seconds/60, "minute")
	default:
		return count(seconds, "second")
	}
}

func stamp(t time.Time, zone *time.Location) string {
	return t.In(zone).Format("Mon 2 Jan 2006, 15:04 MST")
}

// rowText returns a row, with its middle left out if it is too long to read.
func rowText(row engine.Row) (text string, whole bool) {
	const maxCoins, maxText, endText = 60, 300, 60
	n := row.Len()
	if n <= maxCoins {
		if text = row.String(); len(text) <= maxText {
			return text, true
		}
	}
	shown := 1
	for shown < 8 && len(row.Slice(0, shown+1).String())+len(row.Slice(n-shown-1, n).String()) <= 2*endText {
		shown++
	}
	return fmt.Sprintf("%s … %s (%s)", row.Slice(0, shown), row.Slice(n-shown, n), count(n, "coin")), false
}

// sayRow echoes the row that was read, and reports whether it fitted whole.
func (m *Message) sayRow(r engine.Reading) bool {
	text, whole := rowText(r.Row)
	m.say("Coins: %s", text)
	m.notes(r.Notes)
	return whole
}

// lineText tells a game turn by turn, or its first turns up to about limit characters.
func lineText(row engine.Row, line engine.Line, limit int) (text string, whole bool) {
	var b strings.Builder
	for p, move := range engine.Start(row).Moves(line) {
		switch {
		case p.Taken() == 0:
			fmt.Fprintf(&b, "%s takes %d", move.Player, move.Coin)
		case b.Len() > limit:
			return b.String() + " and so on", false
		default:
			fmt.Fprintf(&b, ", %s %d", move.Player, move.Coin)
		}
	}
	return b.String(), true
}

// headline gives a result with the winner's total first: "PLAYER 2 WINS, 56 to 47".
func headline(t engine.Totals) string {
	return fmt.Sprintf("%s, %d to %d", t.Verdict(), max(t.First, t.Second), min(t.First, t.Second))
}

func totalsText(t engine.Totals) string { return fmt.Sprintf("P1 %d, P2 %d", t.First, t.Second) }

// endText names a move by its end and its coin: "right (14)".
func endText(m engine.Move) string { return fmt.Sprintf("%s (%d)", m.End, m.Coin) }

// wrap breaks words into lines that fit a phone.
func wrap(words string) []string {
	var lines []string
	for word := range strings.FieldsSeq(words) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= phoneWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// grid right-aligns cells in columns gap apart, and reports whether they fit a phone.
func grid(cells [][]string, gap int) (lines []string, fits bool) {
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
		lines, fits = append(lines, line), fits && utf8.RuneCountInString(line) <= phoneWidth
	}
	return lines, fits
}

// accountText names an account in a file. The platform in front also keeps a
// spreadsheet from rounding a long numeric id.
func accountText(server id.Server, user id.User) string {
	platform, _ := server.Split()
	return platform + ":" + string(user)
}
