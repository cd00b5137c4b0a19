package setfile

import (
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/input/lazy"
)

var (
	boldLabel = lazy.Regexp(`^([-*+•] +)?\*\*(\(?\w[.):]?)\*\*`)
	// listItem matches a bullet, and then a box, or else a sign, bold type and a label. A line may have any of them.
	listItem = lazy.Regexp(`^([-*+•] +)?(?:([\[(][ xX*]?[\])]) +|([*$+=✅✔✓]\x{FE0F}? ?)??(\*{2,3}|__)?` +
		`[(（]?([A-Za-z\d])(?:[)、．）]|->|[.:](?:\s|$)|([.:]| ?-\s)))?\s*(.*)`)
	// spelledOut matches a line like "Option A: Paris".
	spelledOut = lazy.Regexp(`^\s*(?:Option|Choice) ([A-Z][.):].*)`)
	bold       = lazy.Regexp(`^(?:\*{2,3}|__ )\s*([^*].*?)(?:\*{2,3}|__)(\s*[^\w\s*].*)?$`)
	// wrapped matches a text in code type, after a star, or underlined.
	wrapped = lazy.Regexp("^(?:`([^`]+)`|\\*([^*]+)\\*?|__(.+)__)$")
	tick    = lazy.Regexp(`^[✅✔✓❌✗✘]\x{FE0F}? *`)
	endMark = lazy.Regexp(`\s*(?:[✅✔✓☑❌✗✘]\x{FE0F}?[\pL ()]*|(?:<--+|←)[\pL ]*| \**[(\[][\pL !*]+[)\]]\**|` +
		` [-–—] \pL+(?i: answer)?|\*)$`)
	// rightMark and wrongMark match the marks that can mean nothing else.
	rightMark = lazy.Regexp(`(?i)[✅✔✓☑]|<--|← *$|^\W*correct(?: answer)?\W*$`)
	wrongMark = lazy.Regexp(`(?i)[❌✗✘]|^\W*(?:incorrect|wrong)\W*$`)
)

// A listStyle is how the items of a list begin.
type listStyle uint8

const (
	bulleted listStyle = iota + 1
	numbered
	boxed
	lettered
)

// A mark is something about a choice, such as a star or bold type, that may say that it is right.
type mark string

// codeType can give a key away, but is too common in choices to stand for one.
const codeType mark = "`"

// An item is a line of a list, and any that continue it.
type item struct {
	style listStyle // 0 if the line is none
	index int       // of its letter or digit, or -1
	sure  bool      // little but a choice begins like that
	right bool      // it has a mark that says so
	text  string
	marks map[mark]string // its text without each
	below []string
}

func (it item) isMarked() bool { return it.right || len(it.marks) > 0 }

func readItem(line string) item {
	m := listItem().FindStringSubmatch(boldLabel().ReplaceAllString(line, "$1$2"))
	bullet, box, sign, label, isTight := m[1], m[2], m[3], strings.ToUpper(m[5]), m[6] != ""
	it := item{index: -1, text: strings.TrimSpace(m[4] + " " + m[7])}
	// Without a space after its label, "a.x" may be code, and "A - B" may be a sum.
	isSure := !isTight || m[5] == label && len(m[6]) == 1 && !strings.HasPrefix(line, "E.g.")
	switch {
	case box != "":
		it.style, it.sure, it.right = boxed, true, strings.ContainsAny(box, "xX*")
	case label >= "A" && (isSure || bullet == ""):
		it.style, it.index, it.sure = lettered, int(label[0]-'A'), isSure
		if len(it.text) > 1 && !strings.HasSuffix(it.text, `:\`) {
			it.text = strings.TrimSpace(strings.TrimSuffix(it.text, `\`)) // Markdown's line break
		}
	case label != "" && !isTight:
		it.style, it.index = numbered, int(label[0])-'1'
	case bullet != "":
		it.style, it.text, sign = bulleted, line[len(bullet):], strings.Trim(bullet, "-*• ")
	default:
		return it
	}
	it.findMarks(strings.TrimSpace(sign))
	return it
}

// findMarks takes bold type and the plain marks out of the text. Other marks may prove to be part of it.
func (it *item) findMarks(sign string) {
	plain := bold().ReplaceAllString(it.text, "$1$2")
	isBold := plain != it.text
	if before := tick().FindString(plain); before != plain && before != "" {
		sign, plain = "", plain[len(before):]
		it.right = rightMark().MatchString(before)
	}
	end := endMark().FindString(plain)
	it.text, it.marks = plain, map[mark]string{}
	it.right = it.right || rightMark().MatchString(sign) || end != plain && rightMark().MatchString(end)
	switch rest := strings.TrimSuffix(plain, end); {
	case end == "" || rest == "" || strings.HasSuffix(rest, "*"):
	case rightMark().MatchString(end) || wrongMark().MatchString(end):
		it.text = rest
	default:
		it.marks[mark(strings.TrimSpace(end))] = rest
	}
	if m := wrapped().FindStringSubmatch(it.text); m != nil {
		it.marks[mark(it.text[:1])] = m[1] + m[2] + m[3]
	}
	if isBold {
		it.marks["**"] = it.text
	}
	if sign != "" && !it.right {
		it.marks[mark(sign)] = it.text
	}
}

// texts returns the choices, without the indentation that a list gives to its code.
func texts(choices []item) (all []string) {
	for _, c := range choices {
		text := strings.Join(append([]string{c.text}, c.below...), "\n")
		if c.below != nil && isFence(c.below[0]) {
			indent, _, _ := strings.Cut(c.below[0], "`")
			text = strings.ReplaceAll(text, "\n"+indent, "\n")
		}
		all = append(all, text)
	}
	return withoutLetters(all)
}

// gatherChoices puts one line in place of each list of choices. A style of list that has other uses holds
// choices only if the file has few lists that are sure to.
func gatherChoices(lines []textLine) []textLine {
	readSpelledOut(lines)
	best, most := gather(lines, 0), 0
	for _, style := range []listStyle{lettered, numbered, bulleted} {
		gathered := gather(lines, style)
		sure := count(gathered, func(l textLine) bool { return l.choices != nil && l.item.sure })
		if others := count(
			gathered,
			func(l textLine) bool { return l.choices != nil },
		) - sure; others > max(
			most,
			4*sure,
		) {
			best, most = gathered, others
		}
	}
	return best
}

// readSpelledOut takes lines like "Option A: Paris" for choices, if a text has no others.
// Beside other choices, such lines belong to a question or its explanation.
func readSpelledOut(lines []textLine) {
	if slices.ContainsFunc(lines, func(l textLine) bool { return l.item.sure }) {
		return
	}
	for i, l := range lines {
		if m := spelledOut().FindStringSubmatch(l.raw); m != nil && isProse(l) {
			lines[i].item = readItem(m[1])
		}
	}
}

func gather(lines []textLine, style listStyle) []textLine {
	gathered := make([]textLine, 0, len(lines))
	for len(lines) > 0 {
		l, items, used := lines[0], []item(nil), 1
		if isProse(l) && l.item.style != 0 && l.item.index <= 0 {
			items, used = cutList(lines)
		}
		for i := 0; i < used && len(items) > 1 && lines[1].item.index == 1; i++ {
			lines[i].opening = opening{} // the numbers of a close list are not those of questions
		}
		isLongEnough := len(items) > 2 || len(items) == 2 && (l.item.sure || style != lettered)
		if isLongEnough && (l.item.sure || l.item.style == style) {
			gathered = append(gathered, textLine{line: l.line, kind: choicesLine, item: l.item, choices: items})
		} else {
			gathered = append(gathered, lines[:used]...)
		}
		lines = lines[used:]
	}
	return gathered
}

// cutList returns the items of the list with which lines begin, and how many lines they take.
func cutList(lines []textLine) (items []item, used int) {
	first, spaced := lines[0], false
	for i, l := range lines {
		isInOrder := l.item.index < 0 || l.item.index == len(items)
		isNext := isProse(l) && l.item.style == first.item.style && isInOrder && (l.item.sure || !first.item.sure)
		spaced = spaced || len(items) == 1 && i > used
		isAligned := first.item.style >= boxed || l.indent() == first.indent() && (i == used || spaced)
		isPlain := l.item.style == 0 || l.item.style == lettered && !l.item.sure
		isIndented := isProse(l) && isPlain && i == used && l.indent() > first.indent()
		switch {
		case isNext && isAligned:
			items, used = append(items, l.item), i+1
		case isIndented || l.kind == codeLine:
			last := &items[len(items)-1]
			last.below, used = append(last.below, l.raw), i+1
		case isFilled(l):
			return items, used
		}
	}
	return items, used
}
