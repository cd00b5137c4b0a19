package paste

import (
	"regexp"
	"strconv"
	"strings"
)

const (
	countNames = `(?:n|size|len|length|count)`
	rowNames   = `(?:coins?|values?|row|nums|numbers|array|arr|piles|input)`
)

var (
	countName = regexp.MustCompile(`(?i)^` + countNames + `$`)
	rowName   = regexp.MustCompile(`(?i)^\W*` + rowNames + `\W*$`)

	// answer starts the rest of a judge's example; total is a sheet's last line.
	answer = regexp.MustCompile(`(?im)\b(?:sample |expected )?(?:(?:output|explanation|constraints)(?: ?\d)?\s*(?:[:=]|$)|(?:answer|result|expected) ?[:=] )`)
	total  = regexp.MustCompile(`(?i)\n[ \t,;|"]*((?:grand |sub)?total|sum)\b.*[\s,;]*$`)
	input  = regexp.MustCompile(`(?i)\binput\b(?: ?\d)?\s*[:\n]`)

	countLabel = regexp.MustCompile(`(?i)^[\s,;]*(?:input:?\s*)?(?:int )?(` + countNames + `\s*[=:]\s*(\d{1,18}))\b`)
	lastCount  = regexp.MustCompile(`(?i)[\s,;](` + countNames + `\s*[=:]\s*(\d{1,18}))[\s.;]*$`)
	// label is words, perhaps numbered, up to a colon or an equals sign.
	label = regexp.MustCompile(`^([^\d\pL]*\pL\D*(?:\d+\]? ?)?[:=])(?:\PL|$)`)
	// bareLabel needs no colon, because it can only be the row's name.
	bareLabel = regexp.MustCompile(`(?i)^([\s,;|"]*(?:the )?` + rowNames + `(?: are| is)?)(?:[\s,;|"]|$)`)
	// option looks like a command's option, which may have been misspelt.
	option = regexp.MustCompile(`(?:^|[\s\])}])(\pL+:\pL+)(?:\s*$|\s+[^=\s])`)
)

// cutAnswer removes what follows the row in a worked example or a spreadsheet.
func (r *reader) cutAnswer(text string) (string, error) {
	end := tail(text)
	offset := len(text) - len(end)
	for _, m := range answer.FindAllStringIndex(end, -1) {
		if before, after := text[:offset+m[0]], end[m[1]:]; hasDigit(before) {
			if input.MatchString(after) {
				return "", errTwoRows
			}
			return before, refuseOption(after, "after")
		}
	}
	if m := total.FindStringSubmatchIndex(end); m != nil && countNumbers(text[:offset+m[0]]) > 1 {
		r.notef("The last line, %s, was not read as a coin.", quote(end[m[2]:m[3]]))
		return text[:offset+m[0]], nil
	}
	return text, nil
}

// refuseOption keeps a word such as privat:yes from being skipped as a label.
func refuseOption(skipped, side string) error {
	if m := option.FindStringSubmatch(skipped); m != nil {
		return problemf("I couldn't read %s, %s the row, as a number or an option. Correct it or leave it out.", quote(m[1]), side)
	}
	return nil
}

// cutHeadings removes the lines above the coins, and returns the last of them.
func (r *reader) cutHeadings(text string) (header, rest string, err error) {
	var skipped string // the first heading that is more than the row's name
	for rest = text; len(text)-len(rest) < margin; {
		line, below, more := strings.Cut(rest, "\n")
		if blank := firstWord(line) == ""; !more || len(line) > margin || !blank && !isHeading(line, below) {
			break
		} else if !blank {
			header = line
			if skipped == "" && !rowName.MatchString(line) {
				skipped = strings.Trim(line, separators)
			}
		}
		rest = below
	}
	if skipped != "" {
		r.notef("The heading %s was skipped.", quote(skipped))
	}
	return header, rest, refuseOption(text[:len(text)-len(rest)], "before")
}

var (
	// mistyped is a number with a letter in place of a digit.
	mistyped = regexp.MustCompile(`^[-+]?(?:\d\S*|[OoIl]+\d[\dOoIl]*)$`)
	// namedCoin is a line such as "Penny 1", which a title can be too.
	namedCoin = regexp.MustCompile(`^\s*\pL[^,;|\t\n]* \S?\d+\s*(?:\n|$)`)
)

// isHeading reports whether a line that is not blank holds no coins.
func isHeading(line, below string) bool {
	below = strings.TrimLeft(head(below), separators)
	var previous string
	for word := range words(line) {
		if previous == "" && mistyped.MatchString(word) && !strings.Contains(strings.TrimSpace(line), " ") {
			return false
		}
		if isNumber(word) && (isNumber(previous) || rowName.MatchString(previous) && countNumbers(line) == 1 && !strings.EqualFold(previous, "input")) {
			return false
		}
		previous = word
	}
	for cell := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(delimiters, r) }) {
		if isNumeric(cell) {
			return false
		}
	}
	first := firstWord(line)
	return hasLetter(line) && hasDigit(below) && !isNumber(first) && !isBullet(first) &&
		!countLabel.MatchString(line) && (!namedCoin.MatchString(line) || !namedCoin.MatchString(below))
}

// cutLabels removes the row's names, and records a count given as N = 4.
func (r *reader) cutLabels(text string) (string, error) {
	if m := lastCount.FindStringSubmatch(tail(text)); m != nil {
		text = text[:len(text)-len(m[0])]
		r.promise(quote(m[1]), m[2])
	}
	rest := text
	for len(text)-len(rest) < margin {
		start := head(text)[len(text)-len(rest):]
		if m := countLabel.FindStringSubmatch(start); m != nil {
			rest = rest[len(m[0]):]
			r.promise(quote(m[1]), m[2])
		} else if m := label.FindStringSubmatch(start); m != nil {
			rest = rest[len(m[1]):]
		} else if m := bareLabel.FindStringSubmatch(start); m != nil {
			rest = rest[len(m[1]):]
		} else {
			break
		}
	}
	return rest, refuseOption(text[:len(text)-len(rest)], "before")
}

func (r *reader) promise(by, digits string) {
	n, _ := parseDigits(digits)
	r.count = promise{by, n.value}
}

// cutCountLine removes a number that has the first line to itself when the rest
// is not a column. That is how contests give the count of coins.
func (r *reader) cutCountLine(text string) (rest string, found bool) {
	line, rest, _ := strings.Cut(strings.TrimLeft(text, separators), "\n")
	line = strings.Trim(line, separators)
	if n, ok := parseDigits(line); !ok || n.value < 0 || r.count.by != "" {
		return text, false
	}
	var trial reader
	if lines, words := measure(trial.resolveMarks(head(rest))); words == lines {
		return text, false
	}
	r.promise("The first line", line)
	r.notef("The first line, %s, was read as the count of coins.", line)
	return rest, true
}

func isBullet(word string) bool {
	return len(word) <= 3 && strings.Contains("- * + • ◦ · ▪", word)
}

// cutMarkers returns the items of a bulleted or numbered list, or else text.
// It goes by words, not lines, because chat boxes turn line breaks into spaces.
func (r *reader) cutMarkers(text string) string {
	first := firstWord(text)
	marker := func(int) string { return first }
	switch {
	case first == "1." || first == "1)" || first == "1:":
		marker = func(item int) string { return strconv.Itoa(item) + first[1:] }
	case first == "" || !isBullet(first):
		return text
	}
	var items []string
	for word := range strings.FieldsSeq(text) {
		switch last := len(items) - 1; {
		case word == marker(len(items)+1) && (last < 0 || items[last] != ""):
			items = append(items, "")
		case last < 0 || items[last] != "":
			return text
		default:
			items[last] = word
		}
	}
	if len(items) < 2 || items[len(items)-1] == "" {
		return text
	}
	r.notef("%s and the like were read as a list's markers.", quote(first))
	return strings.Join(items, "\n")
}
