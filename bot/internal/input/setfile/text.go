package setfile

import (
	"cmp"
	"context"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/input/lazy"
)

var (
	letteredLine = lazy.Regexp(
		`(?s)^(?:[-*+] +)?(?:\*\*)?\(?([A-Za-z])(?:(?:\.| ?:|->)(?:\*\*)?\s+|\)(?:\*\*)?\s*)(\S.*|$)`,
	)
	// listItem matches a bullet, a box, a star or tick, and a letter or digit, of which a line may have any.
	listItem = lazy.Regexp(`^([-*+•] +)?([\[(][ xX*]?[\])] +)?(\*\*|[*✅✔✓]\x{FE0F}? ?)?` +
		`(?:\(?([A-Za-z\d])(?:\)(?:\*\*)?|(?:[.:]|->)(?:\*\*|\s|$))|([A-Z])[.:、])?\s*(.*)`)
	// endMark matches what may mark a choice at its end.
	endMark = lazy.Regexp(`\s*(?:[✅✔✓☑❌✗✘]\x{FE0F}?[\pL ()]*|(?:<--+|←)[\pL ]*| [(\[][\pL ]+[)\]]| [-–—] \pL+|\*)$`)
	// labelled matches a line like "**Answer:** B".
	labelled = lazy.Regexp(`^[^\pL\pN]*(\pL[\pL .'’]{0,30}?)[*_ ]*[:：][*_ ]*(.*?)(?:\*\*|__)?$`)
	// spoken matches a line like "The answer is B."
	spoken = lazy.Regexp(`^[^\pL\pN]*(\pL[\pL ]{1,30}?)[-–=>.* ]+\(?([A-E])[.)*]*$`)
	// caption matches a line that only announces what is below it.
	caption  = lazy.Regexp(`(?i)^\W*(?:(?:correct |right )?answers?(?: key)?|keys?|options|choices)\W*$`)
	keyLabel = lazy.Regexp(`(?i)^\W*(?:correct |right )?(?:answer|ans)\W*$`)
	// fold matches the HTML in which Markdown hides an answer.
	fold = lazy.Regexp(`(?i)</?details>|<summary>.*</summary>|^\s*(?:</?(?:p|br ?/?|[ou]l|li)>\s*)+$`)
	rule = lazy.Regexp(`^[-*_=]{3,}$`)
)

const foldEnd = "</details>"

// cutLetter takes the letter off a line like "B) Paris", and returns its index.
func cutLetter(line string) (index int, text string, ok bool) {
	m := letteredLine().FindStringSubmatch(line)
	if m == nil {
		return 0, line, false
	}
	return int(strings.ToUpper(m[1])[0] - 'A'), m[2], true
}

// A lineKind says what a line of Aiken text or Markdown is.
type lineKind uint8

const (
	blankLine lineKind = iota
	proseLine
	codeLine    // within a fence, or the fence itself
	choicesLine // stands for all the lines of a question's choices
	keyLine
	explainingLine
)

// A listStyle is how the items of a list begin. Those from boxed on are used for little but choices.
type listStyle uint8

const (
	bulleted listStyle = iota + 1
	numbered
	boxed
	lettered
)

// An item is a line of a list.
type item struct {
	style listStyle // 0 if the line is none
	index int       // of its letter or digit, or -1
	text  string
	mark  string // what may say that it is the right choice
	end   string // the mark as it ended the text, to put back if it proves to be none
}

// A textLine is a line, with each thing that it could be.
type textLine struct {
	number       int
	kind         lineKind
	raw          string
	label, value string // in lower case, and what follows it
	item         item
	choices      []item
}

func (l textLine) style() listStyle {
	if l.choices == nil {
		return 0
	}
	return l.item.style
}

func (l textLine) indent() int { return len(l.raw) - len(strings.TrimLeft(l.raw, " \t")) }

func isFilled(l textLine) bool { return l.kind != blankLine }

func isProse(l textLine) bool { return l.kind == proseLine }

func isKeyLine(l textLine) bool { return l.kind == keyLine }

// isAnchor reports whether a line shows that there is a question above it.
func isAnchor(l textLine) bool { return l.kind == choicesLine || l.kind == keyLine }

// classify reads each line, and gathers the choices. Plain lists are choices only if the file has few others.
func classify(ctx context.Context, lines []string) []textLine {
	all := make([]textLine, 0, len(lines))
	fences := count(lines, isFence)
	whole := strings.TrimSpace(strings.Join(lines, "\n"))
	wrapped := fences == 2 && isFence(whole) && strings.HasSuffix(whole, "\n```") // as in a chat message
	inFence := false
	for i, raw := range lines {
		if ctx.Err() != nil {
			return nil
		}
		var l textLine
		if !wrapped && (inFence || isFence(raw)) {
			l = textLine{kind: codeLine, raw: raw}
		} else if !isFence(raw) {
			l = classifyLine(unquote(strings.TrimRight(raw, " \t")))
		}
		inFence = inFence != (strings.Count(raw, "```")%2 == 1)
		l.number = i + 1
		if isFilled(l) || l.raw != "" || i == 0 || isFilled(all[len(all)-1]) {
			all = append(all, l)
		}
	}
	best, most := gather(all, lettered), 0
	for _, style := range []listStyle{lettered, numbered, bulleted} {
		gathered := gather(all, style)
		sure := count(gathered, func(l textLine) bool { return l.style() >= boxed })
		if plain := count(gathered, func(l textLine) bool { return l.style() == style }); plain > max(most, 4*sure) {
			best, most = gathered, plain
		}
	}
	return best
}

func isFence(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "```") }

func classifyLine(raw string) textLine {
	if strings.TrimSpace(raw) == foldEnd {
		return textLine{raw: foldEnd}
	} else if strings.Contains(raw, "<") {
		raw = fold().ReplaceAllString(raw, "")
	}
	text := strings.TrimSpace(raw)
	if text == "" || rule().MatchString(text) || caption().MatchString(text) {
		return textLine{raw: rule().FindString(text)}
	}
	l := textLine{kind: proseLine, raw: raw, item: readItem(text)}
	if m := labelled().FindStringSubmatch(text); m != nil && l.item.style < boxed {
		l.label, l.value = strings.ToLower(m[1]), m[2]
	} else if m := spoken().FindStringSubmatch(text); m != nil && l.item.style == 0 {
		l.label, l.value = strings.ToLower(m[1]), m[2]
	}
	if keyLabel().MatchString(l.label) {
		l.kind = keyLine
	} else if l.label == "explanation" || l.label == "feedback" {
		l.kind = explainingLine
	}
	return l
}

func readItem(line string) item {
	if strings.HasPrefix(line, "***") && strings.HasSuffix(line, "***") { // bold, and also italic
		line = line[1 : len(line)-1]
	}
	m := listItem().FindStringSubmatch(line)
	box, before, label := m[2], m[3], strings.ToUpper(m[4]+m[5])
	it := item{index: -1, text: m[6]}
	switch {
	case box != "":
		it.style, it.text, before = boxed, line[len(m[1]+box):], ""
	case label == "" && m[1] != "":
		it.style, it.text, before = bulleted, line[len(m[1]):], ""
	case label == "":
		return it
	case label[0] <= '9':
		it.style, it.index = numbered, int(label[0])-'1'
	default:
		it.style, it.index = lettered, int(label[0]-'A')
	}
	if strings.HasSuffix(it.text, `\`) && len(it.text) > 1 && it.style == lettered { // Markdown's line break
		it.text = strings.TrimSpace(strings.TrimSuffix(it.text, `\`))
	}
	if end := endMark().FindString(it.text); end != it.text && !strings.HasSuffix(it.text, "**") {
		it.text, it.end = strings.TrimSuffix(it.text, end), end
	}
	if bold := strings.TrimPrefix(it.text, "**"); strings.HasSuffix(bold, "**") && (bold != it.text || before == "**") {
		it.text, it.mark = strings.TrimSuffix(bold, "**"), "bold type"
	}
	it.mark = cmp.Or(strings.TrimSpace(it.end), strings.TrimSpace(strings.TrimPrefix(before, "**")), it.mark)
	if strings.ContainsAny(box, "xX*") {
		it.mark = "[x]"
	} else if strings.ContainsAny(it.mark, "❌✗✘") {
		it.mark, it.end = "", ""
	}
	return it
}

// gather puts one line in place of each list of choices: those with letters or boxes, and those in a style.
func gather(lines []textLine, style listStyle) []textLine {
	gathered := make([]textLine, 0, len(lines))
	for len(lines) > 0 {
		l, used := lines[0], 1
		mayBegin := l.kind == proseLine && l.item.index <= 0
		mayBeChoices := l.item.style == style || l.item.style >= boxed
		if mayBegin && mayBeChoices {
			if choices, n := cutList(lines); len(choices) > 1 {
				l.kind, l.choices, used = choicesLine, choices, n
			}
		}
		gathered, lines = append(gathered, l), lines[used:]
	}
	return gathered
}

// cutList returns the items of the list with which lines begin, and how many lines they take.
func cutList(lines []textLine) (items []item, used int) {
	first, spaced := lines[0], false
	var texts [][]string // the lines of each item
	for i, l := range lines {
		isInOrder := l.item.index < 0 || l.item.index == len(items)
		isNext := l.kind == proseLine && l.item.style == first.item.style && isInOrder
		spaced = spaced || len(items) == 1 && i > used
		isAligned := first.item.style >= boxed || l.indent() == first.indent() && (i == used || spaced)
		isIndented := l.kind == proseLine && l.item.style == 0 && i == used && l.indent() > first.indent()
		if isNext && isAligned {
			items, texts, used = append(items, l.item), append(texts, []string{l.item.text}), i+1
			continue
		}
		if isIndented || l.kind == codeLine {
			texts[len(items)-1], used = append(texts[len(items)-1], l.raw), i+1
		} else if isFilled(l) {
			break
		}
	}
	for i := range items {
		items[i].text = strings.Join(texts[i], "\n")
	}
	return items, used
}

// dedent removes the indentation that a list item gives to its code.
func dedent(choice string) string {
	first, rest, _ := strings.Cut(choice, "\n")
	indent := rest[:len(rest)-len(strings.TrimLeft(rest, " \t"))]
	if !isFence(rest) {
		return choice
	}
	return first + strings.ReplaceAll("\n"+rest, "\n"+indent, "\n")
}
