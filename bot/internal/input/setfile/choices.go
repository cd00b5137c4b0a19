package setfile

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// SplitChoices reads typed choices: one on each line, or else with semicolons between them.
// A semicolon within quotation marks, brackets or code does not count.
func SplitChoices(text string) []string {
	if strings.Contains(text, "\n") {
		return splitAt(text, '\n')
	}
	return splitAt(text, ';')
}

// byLetters stands for a separator where only their letters part the choices, as in "A.left B.right".
const byLetters = 'A'

// splitCells splits each draft's one cell of choices at the first separator that most of the cells have. Failing
// that it guesses at a comma or another sign, and reports so. With mayBeOne, as under a heading for a wrong answer,
// such a sign outside a list is part of a choice.
func splitCells(drafts []*Draft, mayBeOne bool) (guessed bool) {
	separators, signs := []byte{'\n', '|', ';', byLetters}, []byte(",$#~^@/")
	splits := func(d *Draft, separator byte) bool { return len(splitAt(d.Choices[0], separator)) > 1 }
	splitsMost := func(separator byte) bool {
		return 2*count(drafts, func(d *Draft) bool { return splits(d, separator) }) > len(drafts)
	}
	best := slices.IndexFunc(separators, splitsMost)
	sign := signs[max(slices.IndexFunc(signs, splitsMost), 0)]
	for _, d := range drafts {
		cell := d.Choices[0]
		mixed := slices.ContainsFunc(separators[:3], func(other byte) bool { return splits(d, other) })
		var lettered map[string]string
		switch {
		case json.Unmarshal([]byte(cell), &lettered) == nil && len(lettered) > 1:
			d.Choices = nil
			for _, letter := range slices.Sorted(maps.Keys(lettered)) {
				d.Choices = append(d.Choices, letter+") "+lettered[letter])
			}
			d.Choices = withoutLetters(d.Choices)
		case strings.HasPrefix(cell, "[") && strings.HasSuffix(cell, "]") && best < 0:
			d.Choices = splitAt(cell[1:len(cell)-1], ',')
		case best >= 0:
			d.Choices = splitAt(cell, separators[best])
		case mixed:
			d.flaw = Choices.errorf("The choices in %s are not separated like the others.", say.Quote(cell))
		case !mayBeOne:
			d.Choices, guessed = splitAt(cell, sign), true
		}
	}
	return guessed
}

// withoutLetters takes the letters off choices, if all are lettered in order.
func withoutLetters(choices []string) (bare []string) {
	for i, choice := range choices {
		index, text, ok := cutLetter(choice)
		if !ok || index != i {
			return choices
		}
		bare = append(bare, text)
	}
	return bare
}

// splitAt drops empty choices, their letters, and quotation marks round each.
func splitAt(text string, separator byte) (typed []string) {
	for _, choice := range fields(text, separator) {
		if choice = strings.TrimSpace(choice); choice != "" && len(typed) < maxColumns { // more are refused anyway
			typed = append(typed, choice)
		}
	}
	typed = withoutLetters(typed)
	// Quotation marks round only some of the choices are part of them, unless they protect a separator.
	all := !slices.ContainsFunc(typed, func(choice string) bool { return !quoted().MatchString(choice) })
	for i, choice := range typed {
		if quoted().MatchString(choice) && (all || strings.ContainsRune(choice, rune(separator))) {
			runes := []rune(choice)
			typed[i] = string(runes[1 : len(runes)-1])
		}
	}
	return typed
}

var (
	quoted = lazy.Regexp(`(?s)^(?:["“].+["”]|'.+')$`)
	// quotation matches code, or text in quotation marks. An apostrophe opens one only at the start of a choice.
	quotation    = lazy.Regexp("(?s:```.*?```)|`[^`\n]*`|[\"“][^\"“”\n]*[\"”]|(?:^|[,;|]) *('[^'\n]*')")
	letteredLine = lazy.Regexp(
		`(?s)^(?:[-*+] +)?(?:\*\*)?\(?([A-Za-z])(?:(?:\.| ?:|->)(?:\*\*)?\s+|\)(?:\*\*)?\s*)(\S.*|$)`,
	)
	inlineLetter = lazy.Regexp(`(?:^|,?\s+)\(?([A-Za-z])[.):]`)
)

// fields splits text at each separator that is not within code, quotation marks or brackets.
func fields(text string, separator byte) (pieces []string) {
	const longest = 10_000 // bytes: more than the longest choices
	if len(text) > longest || separator != byLetters && strings.IndexByte(text, separator) < 0 {
		return []string{text}
	}
	start := 0
	if separator == byLetters {
		for _, m := range inlineLetter().FindAllStringSubmatchIndex(text, maxColumns) {
			if int(text[m[2]]|' ') == 'a'+len(pieces) && (pieces != nil || m[0] == 0) {
				pieces, start = append(pieces, text[start:m[0]]), m[1]
			}
		}
		return append(pieces, text[start:])
	}
	var cuts, opened []int // for each open bracket, how many cuts came before it
	quotes := quotation().FindAllStringSubmatchIndex(text, -1)
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case len(quotes) > 0 && i == max(quotes[0][0], quotes[0][2]):
			i, quotes = quotes[0][1]-1, quotes[1:]
		case c == separator:
			cuts = append(cuts, i)
		case separator == '\n': // brackets do not span lines
		case c == '(' || c == '[' || c == '{':
			opened = append(opened, len(cuts))
		case (c == ')' || c == ']' || c == '}') && len(opened) > 0:
			cuts, opened = cuts[:opened[len(opened)-1]], opened[:len(opened)-1]
		}
	}
	for _, cut := range cuts {
		pieces, start = append(pieces, text[start:cut]), cut+1
	}
	return append(pieces, text[start:])
}

// cutLetter takes the letter off a choice like "B) Paris", and returns its index.
func cutLetter(line string) (index int, text string, ok bool) {
	m := letteredLine().FindStringSubmatch(line)
	if m == nil {
		return 0, line, false
	}
	return int(strings.ToUpper(m[1])[0] - 'A'), m[2], true
}
