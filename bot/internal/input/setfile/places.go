package setfile

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/text/say"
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
	keyAndMore    = lazy.Regexp(`^\(?([A-Ea-e])(?:[.):]? *$|[.):] +|\)| *[-–—|] | \B)(.*)`)
	anotherLetter = lazy.Regexp(`^\W*(?:(?:and|or) )?[A-E]\b|\b[A-E][.)]`)
	// listedKey matches a number and its key. shortKey is one of several on a line, as in "1-B, 2-C".
	listedKey = lazy.Regexp(`(?i)^[-|#> ]*(?:q|question)? ?(\d{1,4})[-–—.):|= ]+(?:answer: *)?` +
		`(\(?[a-e](?:[.):]| *[-–—|] | \().*?|(?:true|false|[a-ft](?:[, ]+[a-e])*)\.?)[| ]*$`)
	shortKey = lazy.Regexp(`(?i)(\d{1,4})[-.():= ]*([a-e])\b[),; ]*`)
)

func isKey(text string) bool { return keyAndMore().MatchString(unstarred(text)) }

func (b *block) place() place {
	switch i := slices.IndexFunc(b.tail, isKeyLine); {
	case i >= 0 && b.tail[i].label == string(inAList):
		return inAList
	case i >= 0:
		return onALine
	case b.draft.Correct != "":
		return byAMark
	}
	return ""
}

// findKeyLines finds the label, which may be none, under which most questions name a choice just below their choices.
func findKeyLines(lines []textLine) {
	const reach = 8
	var found []*textLine
	for i, l := range lines {
		below := lines[i+1 : min(len(lines), i+1+reach)]
		if next := slices.IndexFunc(below, isAnchor); l.choices == nil || next >= 0 && isKeyLine(below[next]) {
			continue
		}
		d := Draft{Choices: texts(l.choices)}
		for j, b := range below {
			if b.counted || b.choices != nil {
				break
			}
			d.Correct = b.keyText()
			standsOut := b.label != "" || j == slices.IndexFunc(below, isFilled)
			isLettered := isKey(d.Correct) && b.item.index < len(l.choices) // and is not one more choice
			isPosition := b.label != "" && l.item.style == numbered && d.fits(byPosition)
			namesOne := isLettered || isPosition || d.fits(byLetter, byText)
			repeatsOne := strings.Contains(b.raw, "**") && d.labelledText() != nil
			if isProse(b) && (standsOut && namesOne || repeatsOne) {
				found = append(found, &below[j])
			}
		}
	}
	label, n := commonest(found, func(l *textLine) string { return l.label })
	for _, l := range filter(found, func(l *textLine) bool { return l.label == label }) {
		l.kind = keyLine
	}
	isUsual := 2*n > count(lines, func(l textLine) bool { return l.choices != nil })
	for i, l := range lines { // questions with no choices, or none that we can read, use the same label
		if label != "" && l.label == label && (isUsual || isTruth(l.value) || isNumber(l.value)) {
			lines[i].kind = keyLine
		}
	}
}

func (l textLine) keyText() string {
	if l.label != "" {
		return unstarred(l.value)
	}
	return unstarred(strings.TrimPrefix(strings.TrimLeft(l.raw, " \t>=✅"), "- "))
}

// readKeyLine gives a block's draft the key that a line has, and any words that explain it there.
func (r *reader) readKeyLine(b *block) {
	d, i := b.draft, slices.IndexFunc(b.tail, isKeyLine)
	loose := b.tail[:max(i, 0)]
	if d.Choices == nil {
		loose = b.stem[min(len(b.stem), 1):]
	}
	if stray := slices.IndexFunc(loose, func(l textLine) bool { return l.item.sure }); stray >= 0 {
		d.flaw = Choices.errorf("I can't place the choice %s. Letter them in order, each on one line.",
			say.Quote(loose[stray].raw))
	} else if count(b.tail, isKeyLine) > 1 {
		d.flaw = Correct.errorf("It has two answers. Put several right choices on one line, as in ANSWER: A, C.")
	}
	if i < 0 {
		return
	}
	d.Correct = tidyText(b.tail[i].keyText())
	_, typed, _ := strings.Cut(strings.Replace(b.tail[i].raw, ":**", ":", 1), ": ")
	if typed != "" && slices.Contains(d.Choices, typed) { // its stars are those of a choice such as *p
		d.Correct = typed
	}
	if isNumber(d.Correct) && !keyLabel().MatchString(b.tail[i].label) {
		r.Doubt(b.tail[i].line, "I took the number for the key.")
	}
	m := keyAndMore().FindStringSubmatch(d.Correct)
	isUnread := d.Choices != nil && !d.isAnswered()
	if m != nil && isUnread && (Draft{Choices: d.Choices, Correct: m[2]}).named() == nil {
		d.Correct, d.Explanation = m[1], strings.TrimLeft(m[2], " -–—|")
		if rest := classifyLine(m[2]); rest.kind == explainingLine {
			d.Explanation = rest.value
		}
		if b.tail[i].label == "" || strings.Count(m[2], " ") < 4 || anotherLetter().MatchString(m[2]) {
			r.Doubt(b.tail[i].line, "I took the letter for the key, and the words after it for an explanation.")
		}
	}
	if b.choices.item.style == lettered && d.fits(byLetter) {
		d.keys = byLetter
	}
}

// settleMarks finds the mark that in most questions singles out a choice, which no other key contradicts.
// It takes that mark for their key, and out of their texts. It returns the mark, if there is one.
func settleMarks(blocks []*block) mark {
	blocks = filter(blocks, func(b *block) bool { return b.choices.choices != nil })
	var singling []mark
	singled := map[mark][]string{}
	for _, b := range blocks {
		choices, right := b.choices.choices, b.draft.rightChoices("")
		for i, c := range choices[:min(len(choices), maxChoices)] {
			for m := range c.marks {
				isAlone := count(choices, func(other item) bool { return other.marks[m] != "" }) == 1
				isInKey := strings.HasSuffix(strings.Trim(b.draft.Correct, "`"), string(m))
				agrees := slices.Contains(right, i) || right == nil && m != codeType
				if isAlone && agrees && !isInKey {
					singling, singled[m] = append(singling, m), append(singled[m], c.text)
				}
			}
		}
	}
	slices.Sort(singling) // so that a tie is settled in the same way each time
	usual, n := commonest(singling, func(m mark) mark { return m })
	isNeeded := slices.ContainsFunc(blocks, func(b *block) bool { return b.draft.Correct == "" })
	mayBeChance := n == 1 || n == 2 && usual != codeType
	isStockChoice := n > 1 && len(usual) > 2 && distinct(singled[usual]) == 1 // such as "Other (specify)"
	if 2*n <= len(blocks) || mayBeChance && !isNeeded || isStockChoice && isNeeded {
		return ""
	}
	for _, b := range blocks {
		b.readMarks(func(c item) bool { return c.marks[usual] != "" && usual != codeType })
		for i, c := range b.choices.choices {
			b.choices.choices[i].text = cmp.Or(c.marks[usual], c.text)
		}
		b.draft.Choices = Draft{Choices: texts(b.choices.choices)}.tidy().Choices
	}
	return usual
}

// readMarks makes the marked choices the key, unless there is one. Then they must agree with it.
func (b *block) readMarks(isMarked func(item) bool) {
	var letters []string
	for i, c := range b.choices.choices[:min(len(b.choices.choices), maxChoices)] {
		if isMarked(c) {
			letters = append(letters, wording.Letter(i))
		}
	}
	d, marked := b.draft, strings.Join(letters, ", ")
	switch right := d.rightChoices(""); {
	case marked == "":
	case d.Correct == "":
		d.Correct, d.keys = "choice "+marked, byLetter
	case right == nil || !isMarked(b.choices.choices[right[0]]):
		d.flaw = Correct.errorf(
			"Choice %s is marked, but the answer is %s. Correct one.",
			marked,
			say.Quote(d.answer()),
		)
	}
}

// A keyList has the keys at the end of a text, by their questions' numbers, which may start again in each part.
type keyList map[int][]textLine

// cutKeyList takes such keys out of lines.
func cutKeyList(lines []textLine) keyList {
	keys, start := keyList{}, len(lines)
	for start > 0 && !isAnchor(lines[start-1]) {
		start--
	}
	for i := start; i < len(lines); i++ {
		pattern, text := listedKey(), unstarred(lines[i].raw)
		if shortKey().ReplaceAllString(text, "") == "" {
			pattern = shortKey()
		}
		found := pattern.FindAllStringSubmatch(text, -1)
		if !isProse(lines[i]) || found == nil {
			continue
		} else if len(keys) == 0 && i > 0 && asks(lines[i-1]) { // the list is that question's choices
			break
		}
		for _, m := range found {
			number, _ := strconv.Atoi(m[1])
			keys[number] = append(
				keys[number],
				textLine{line: lines[i].line, kind: keyLine, label: string(inAList), value: m[2]},
			)
		}
		lines[i] = textLine{}
	}
	return keys
}

// handOut puts each key in its block's tail, if its number has as many keys as blocks. It returns the others.
// Blocks that the file has not counted go by their order, with or without the open ones, if that ends where the keys do.
func (keys keyList) handOut(blocks []*block, areCounted bool) (left []textLine) {
	last, anchored := slices.Max(append(slices.Collect(maps.Keys(keys)), 0)), filter(blocks, (*block).isAnchored)
	isInOrder := last == len(blocks) || last == len(anchored) || last < len(blocks) && len(anchored) == len(blocks)
	if !areCounted && last != len(blocks) {
		blocks = anchored
	}
	numbered := map[int][]*block{}
	for i, b := range blocks {
		if !areCounted && isInOrder {
			b.number = i + 1
		}
		numbered[b.number] = append(numbered[b.number], b)
	}
	for number, lines := range keys {
		if len(lines) != len(numbered[number]) {
			left = append(left, lines...)
			continue
		}
		for i, b := range numbered[number] {
			b.tail = append(b.tail, lines[i])
		}
	}
	return left
}
