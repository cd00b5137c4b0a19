package paste

import (
	"regexp"
	"strings"
)

// A literal is a list in brackets, with the text around it.
type literal struct{ before, items, after string }

var (
	// size is a number in a type, as in arr[4], [4]int or array<int, 4>.
	size = regexp.MustCompile(`[\pL\d_]\[\d*\]|\[\d*\]\pL|<[^<>]*>|\[\w+; *\d+\]`)
	// assignment is a name with its value, as in N = 4 or dtype=np.int64.
	assignment = regexp.MustCompile(`(\pL\w*)["']?\s*(?:[=:]\s*(-?\d[\w.]*)|=\s*\pL[\w.]*)`)
	// caption is a numbered label, as in "Example 1:".
	caption = regexp.MustCompile(`\pL+ #?\d+\s*[:.]`)
)

// findLiteral looks for the one innermost pair of brackets that holds the row.
func findLiteral(text string) (l literal, found bool, err error) {
	var lists, singles int
	open := -1
	for i := range len(text) {
		switch text[i] {
		case '[', '(', '{':
			open = i
		case ']', ')', '}':
			if open < 0 {
				continue
			}
			group := literal{text[:open], text[open+1 : i], text[i+1:]}
			switch n := countNumbers(group.items); {
			case isSize(text, open, i):
			case n > 1:
				l = group
				lists++
			case n == 1 && lists == 0:
				l = group
				singles++
			case group.items == "" && lists+singles == 0:
				l = group
			}
			open = -1
		}
	}
	if lists > 1 {
		return l, false, errTwoRows
	}
	// Without a list, as in "Week (3)", brackets hold the row only if nothing else could.
	found = lists == 1 || open < 0 && singles <= 1 && l != literal{} && countNumbers(l.before)+countNumbers(l.after) == 0
	if singles == 1 && !found {
		found = !hasDigit(withoutLabels(head(l.before) + " " + tail(l.after)))
	}
	return l, found, nil
}

// isSize reports whether the brackets from open to end are part of a type.
func isSize(text string, open, end int) bool {
	const longest = 24 // bytes between the brackets
	if text[open] != '[' || end-open > longest {
		return false
	}
	around := text[max(0, open-1):min(len(text), end+2)]
	return size.MatchString(around)
}

func withoutLabels(text string) string {
	for _, label := range []*regexp.Regexp{caption, size, assignment} {
		text = label.ReplaceAllString(text, " ")
	}
	return text
}

// readLiteral reads the items, having checked that no coin is left outside.
func (r *reader) readLiteral(l literal) ([]int64, error) {
	if len(l.before) > margin || len(l.after) > margin {
		return nil, problem("There is a list in brackets, and much more besides. Give the row alone.")
	}
	if err := refuseOption(l.before, "before"); err != nil {
		return nil, err
	}
	if err := refuseOption(l.after, "after"); err != nil {
		return nil, err
	}
	for _, m := range assignment.FindAllStringSubmatch(caption.ReplaceAllString(l.before+" ] "+l.after, " "), -1) {
		if n, ok := parseDigits(strings.TrimSuffix(m[2], ".")); ok && countName.MatchString(m[1]) {
			r.count = promise{quote(m[0]), n.value}
		} else if m[2] != "" {
			r.notef(onlyBrackets)
		}
	}
	coins, err := r.coins(strings.ReplaceAll(l.items, "\n", " "))
	if err != nil {
		return nil, err
	}

	for word := range words(unbracket(withoutLabels(l.before))) {
		switch n, ok := parseNumber(word); {
		case ok && n.value == int64(len(coins)):
			r.notef("The %d before the brackets was read as the count of coins.", n.value)
		case ok || isDigit(word[0]):
			return nil, outside(word, "before")
		}
	}
	// What follows may be more code, but only once the statement has ended.
	after := withoutLabels(l.after)
	statement := after
	if end := strings.IndexAny(after, ";\n"); end >= 0 {
		statement = after[:end]
	}
	for word := range words(unbracket(statement)) {
		if hasLetter(word) || strings.Contains(word, "..") {
			return nil, outside(word, "after")
		}
	}
	for word := range words(unbracket(after)) {
		if isNumber(word) || isDigit(word[0]) {
			return nil, outside(word, "after")
		}
	}
	if hasLetter(after) {
		r.notef(onlyBrackets)
	}
	return coins, nil
}

const onlyBrackets = "Only the list in brackets was read."

var unbracket = strings.NewReplacer("[", " ", "]", " ", "(", " ", ")", " ", "{", " ", "}", " ").Replace

func outside(word, side string) error {
	return problemf("I couldn't place %s, which comes %s the brackets. Give one row, with every coin inside them.", quote(word), side)
}
