package setfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

// A place is where a text gives a question's key.
type place string

const (
	onALine place = "a line after the choices"
	byAMark place = "a mark on the right choice"
	inAList place = "the list at the end"
)

var (
	// keyAndMore matches a letter and any words after it, as in "B - it is the largest".
	keyAndMore    = lazy.Regexp(`^\(?([A-Ea-e])(?:[.):]? *$|[.):] +|\)| *[-–—|] | \()(.*)`)
	anotherLetter = lazy.Regexp(`^\W*(?:(?:and|or) )?[A-E]\b|\b[A-E][.)]`)
	listedKey     = lazy.Regexp(`(?i)^[-|#> ]*(?:q|question)? ?(\d{1,4})[-–—.):|= ]+(?:answer: *)?(.+?)[| ]*$`)
	onlyLetters   = lazy.Regexp(`^[A-E, ]{1,9}$`)
	// shortKey is one of several keys on a line, as in "1-B, 2-C".
	shortKey = lazy.Regexp(`(?i)(\d{1,4})[-.():= ]*([a-e])\b[),; ]*`)
	// plainMark matches the marks that can mean nothing else.
	plainMark = lazy.Regexp(`(?i)^(?:\[x\]|[✅✔✓☑←].*|<--.*|\W*correct(?: answer)?\W*)$`)
)

func isKey(text string) bool { return keyAndMore().MatchString(unstarred(text)) }

func unstarred(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "**", "")) }

func texts(choices []item) (all []string) {
	for _, c := range choices {
		all = append(all, dedent(c.text))
	}
	return withoutLetters(all)
}

// settleMarks keeps the marks that are plain, and the one that singles out a choice in most questions.
// The others are part of their choices. It returns that mark, if it is not plain.
func settleMarks(lines []textLine) (guessed string) {
	var singling []string
	for _, l := range lines {
		for _, c := range l.choices[:min(len(l.choices), maxChoices)] {
			if c.mark != "" && count(l.choices, func(other item) bool { return other.mark == c.mark }) == 1 {
				singling = append(singling, c.mark)
			}
		}
	}
	usual, n := commonest(singling)
	questions := count(lines, func(l textLine) bool { return l.choices != nil })
	keyed := count(lines, isKeyLine)
	isUsual := 2*n > questions && (n > keyed || n > 2)
	if isUsual && !plainMark().MatchString(usual) {
		guessed = usual
	}
	for _, l := range lines {
		for i, c := range l.choices {
			if c.mark != guessed && !plainMark().MatchString(c.mark) {
				first, rest, _ := strings.Cut(c.text, "\n")
				l.choices[i].mark, l.choices[i].text = "", strings.TrimSpace(first+c.end+"\n"+rest)
			}
		}
	}
	return guessed
}

func markedKey(choices []item) string {
	var letters []string
	for i, c := range choices[:min(len(choices), maxChoices)] {
		if c.mark != "" {
			letters = append(letters, wording.Letter(i))
		}
	}
	return strings.Join(letters, ", ")
}

// findKeyLines finds the label, which may be none, under which most questions name a choice just below their choices.
func findKeyLines(lines []textLine) {
	const reach = 8
	var labels []string
	found := map[string][]int{}
	for i, l := range lines {
		below := lines[i+1 : min(len(lines), i+1+reach)]
		next := slices.IndexFunc(below, isAnchor)
		if l.choices == nil || next >= 0 && below[next].kind == keyLine {
			continue
		}
		for j, b := range below {
			if o, _ := openingOf(b); o.counted || b.choices != nil {
				break
			}
			d := Draft{Choices: texts(l.choices), Correct: b.keyText()}
			isBold := strings.Contains(b.raw, "**")
			mayBeKey := b.label != "" || j == slices.IndexFunc(below, isFilled) || isBold && d.labelledText() != nil
			isLabelled := b.label != "" && (isKey(b.value) || l.style() == numbered && d.fits(byPosition))
			isNamed := mayBeKey && d.fits(byLetter, byText)
			if b.kind == proseLine && (isLabelled || isNamed) {
				labels, found[b.label] = append(labels, b.label), append(found[b.label], i+1+j)
			}
		}
	}
	label, _ := commonest(labels)
	for _, i := range found[label] {
		lines[i].kind = keyLine
	}
}

func (l textLine) keyText() string {
	if l.label != "" {
		return unstarred(l.value)
	}
	return unstarred(strings.TrimPrefix(strings.TrimLeft(l.raw, " \t>✅"), "- "))
}

// listedKeys returns the matches of a number and its key on a line of a list of keys.
func listedKeys(line string) [][]string {
	if shortKey().ReplaceAllString(line, "") == "" {
		return shortKey().FindAllStringSubmatch(line, -1)
	}
	m := listedKey().FindStringSubmatch(line)
	if m != nil && (isKey(m[2]) || isTruth(m[2]) || onlyLetters().MatchString(m[2])) {
		return [][]string{m}
	}
	return nil
}

// cutKeyList takes the keys of a list at the end out of lines, and returns them by their questions' numbers.
func cutKeyList(lines []textLine) map[int][]textLine {
	keys, start := map[int][]textLine{}, len(lines)
	for start > 0 && !isAnchor(lines[start-1]) {
		start--
	}
	for i := start; i < len(lines); i++ {
		l, found := lines[i], listedKeys(unstarred(lines[i].raw))
		if l.kind != proseLine || found == nil {
			continue
		} else if len(keys) == 0 && i > 0 && asks(lines[i-1]) { // the list is that question's choices
			break
		}
		for _, m := range found {
			number, _ := strconv.Atoi(m[1])
			key := textLine{number: l.number, kind: keyLine, label: string(inAList), value: m[2]}
			keys[number] = append(keys[number], key)
		}
		lines[i] = textLine{}
	}
	return keys
}
