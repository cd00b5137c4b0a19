package paste

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// margin is how far from either end of the text labels and headings are looked
// for, in bytes. It keeps regular expressions off the bulk of a long row.
const margin = 16 << 10

func head(text string) string { return text[:min(len(text), margin)] }
func tail(text string) string { return text[max(0, len(text)-margin):] }

// separators stand between words. Quotation marks count, since cells have them.
const separators = " \t\n\r,;|\"`"

var isSeparator = func() (table [256]bool) {
	for _, c := range []byte(separators) {
		table[c] = true
	}
	return table
}()

// words yields the words of text, except those that only join others.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && !isSeparator[text[i]] {
				i++
			}
			if word := text[start:i]; !isFiller(word) && !yield(word) {
				return
			}
		}
	}
}

func isFiller(word string) bool {
	switch word {
	case "", ".", "'", "and", "then", "&", "->", "→":
		return true
	}
	return false
}

func firstWord(text string) string {
	for word := range words(text) {
		return word
	}
	return ""
}

// measure counts the words at the head of text, and the lines that have any.
func measure(text string) (lineCount, wordCount int) {
	for line := range strings.Lines(head(text)) {
		before := wordCount
		for range words(line) {
			wordCount++
		}
		if wordCount > before {
			lineCount++
		}
	}
	return lineCount, wordCount
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func hasDigit(text string) bool  { return strings.ContainsAny(text, "0123456789") }
func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// noise is markup that says nothing about the row. Each pattern runs only on
// text that has its clue, and is replaced by its first group.
var noise = []struct {
	clue    string
	pattern *regexp.Regexp
}{
	{"```", regexp.MustCompile("```(?:[a-z][a-z+#]*\\r?(\n))?")},     // a code fence
	{"**", regexp.MustCompile(`\B\*\*([^*\n]+)\*\*\B`)},              // bold
	{">", regexp.MustCompile(`(?m)^>+ ()`)},                          // a quotation or a prompt
	{"//", regexp.MustCompile(`(?m)(^|[ \t;,])//[ \t]*\pL.*`)},       // a comment
	{"# ", regexp.MustCompile(`(?m)(^|[ \t])#+ \pL.*`)},              // a comment or a title
	{"np.", regexp.MustCompile(`np\.(?:int|float)\d+\(([^()]*)\)`)},  // an element of a NumPy array
	{"--", regexp.MustCompile(`(?m)^[ \t|+:=]*--[- \t|+:=]*\r?$()`)}, // the rule under a table's header
	{`\`, regexp.MustCompile(`(?m)\\(?:([\[\]{}])|\r?$)`)},           // an escaped bracket or line break
}

// tidy reduces the many ways of writing a character to one, and removes markup.
func (r *reader) tidy(text string) string {
	for _, space := range []string{"\u00a0", "\u202f", "\u2009"} {
		if s := surveyMark(text, space); s.groupsThousands() {
			text = r.ungroup(text, s)
		}
	}
	text = strings.Map(plainRune, text)
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	text = strings.ReplaceAll(text, "…", "...")
	for _, n := range noise {
		if strings.Contains(text, n.clue) {
			text = n.pattern.ReplaceAllString(text, "$1")
		}
	}
	return text
}

func plainRune(r rune) rune {
	switch {
	case ' ' <= r && r <= '~', r == '\n', r == '\r', r == '\t':
		return r
	case '！' <= r && r <= '～': // the full-width forms of ASCII
		return r - '！' + '!'
	case '٠' <= r && r <= '٩', '۰' <= r && r <= '۹': // each set starts at a multiple of 16
		return '0' + r%16
	case r == '−', unicode.Is(unicode.Pd, r):
		return '-'
	case r == '‘', r == '’':
		return '\''
	case unicode.Is(unicode.Quotation_Mark, r):
		return '"'
	case r == '、', r == '،':
		return ','
	case r == '。':
		return '.'
	case r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case unicode.IsSpace(r), r == '\x1a': // DOS ends a file with Ctrl-Z
		return ' '
	case unicode.Is(unicode.Cf, r): // invisible: byte order, direction and joining marks
		return -1
	}
	return r
}

// quote returns a person's words, fit to repeat in a message.
func quote(text string) string {
	const most = 24
	shown := make([]rune, 0, most+1)
	for _, r := range strings.TrimSpace(text) {
		if len(shown) == most {
			shown = append(shown, '…')
			break
		}
		switch {
		case unicode.IsSpace(r):
			r = ' '
		case !unicode.IsPrint(r):
			r = unicode.ReplacementChar
		}
		shown = append(shown, r)
	}
	return `"` + string(shown) + `"`
}

// grouped writes a number that is not negative with thousands separators.
func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func plural(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return grouped(n) + " " + noun + "s"
}
