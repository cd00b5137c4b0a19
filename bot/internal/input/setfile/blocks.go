package setfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
)

var (
	// leadingLabel matches a start like "Item 3:", which may be no part of a question.
	leadingLabel = lazy.Regexp(`^\PL{0,4}\pL{1,15} ?(?:\d+[.):：]|[:：] *\S)`)
	// verdict matches a remark like "(Correct: it is the last)", which may be no part of a choice.
	verdict = lazy.Regexp(`(?i)[(\[*–—-] ?(?:in)?correct\b`)
)

// A block is the lines of one question: its stem, any choices, and a tail that has any key and explanation.
type block struct {
	number     int  // that the file gives it, or 0
	opened     bool // as most of the file's questions are
	stem, tail []textLine
	choices    textLine
	draft      *Draft
}

func (b *block) isAnchored() bool { return b.choices.choices != nil || b.tail != nil }

// isOnlyANumber reports whether a block has just a line like "Question 1", with its text still to come.
func (b *block) isOnlyANumber() bool {
	isShort := len(b.stem) <= 2 // that line, and a blank one
	return b.number > 0 && isShort && !b.isAnchored() && stemText(b.stem) == ""
}

// readText reads Aiken text and Markdown: questions, their choices, and keys in one place throughout.
func (r *reader) readText(lines []textLine) error {
	findKeyLines(lines)
	list, usual := cutKeyList(lines), usualOpening(lines)
	blocks := r.keepQuestions(cutBlocks(lines, usual))
	r.leave(list.handOut(blocks, usual.counted))
	// Words after a key explain it if most keys have some. Otherwise they may belong to anything.
	explained := len(blocks) > 1 && 2*count(blocks, (*block).goesOnAfterKey) > len(blocks)
	for _, b := range blocks {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		r.readStem(b, usual)
		r.readKeyLine(b)
		b.readMarks(func(c item) bool { return c.right })
		r.readExplanation(b, explained)
	}
	guessed := settleMarks(blocks)
	keyed := filter(blocks, func(b *block) bool { return b.place() != "" })
	where, n := commonest(keyed, (*block).place)
	if n == 0 && len(blocks) > 1 {
		return advice.Errorf("I found %d questions, but no keys. Put a line like ANSWER: B after each one's choices.",
			len(blocks))
	}
	r.Layout = []string{fmt.Sprint("Keys: ", cmp.Or(where, "none"))}
	if guessed != "" {
		r.Layout, r.Guessed = append(r.Layout, fmt.Sprintf("I took %q for the mark of a right choice.", guessed)), true
	}
	for _, b := range filter(keyed, func(b *block) bool { return b.place() != where }) {
		r.Doubt(b.draft.line, fmt.Sprintf("I took the key from %s, unlike the others.", b.place()))
	}
	isNumbered := slices.ContainsFunc(blocks, func(b *block) bool { return b.choices.item.style == numbered })
	return r.settleKeys(r.withChoices(), "", isNumbered)
}

// usualOpening returns the opening that most questions have, if there is one.
func usualOpening(lines []textLine) opening {
	var all, above []opening
	questions := 0
	for i, l := range lines {
		if isProse(l) && l.opening != (opening{}) && !slices.Contains(above, l.opening) {
			above = append(above, l.opening)
		}
		if l.choices != nil || l.kind == keyLine && (above != nil || i == 0) {
			all, questions, above = append(all, above...), questions+1, nil
		}
	}
	itself := func(o opening) opening { return o }
	if o, n := commonest(filter(all, func(o opening) bool { return o.counted }), itself); 2*n > questions {
		return o
	} else if o, n := commonest(all, itself); 2*n > questions && n > 1 {
		return o
	}
	return opening{}
}

// cutBlocks begins a block at each usual opening, and wherever choices or a key show that another question has begun.
func cutBlocks(lines []textLine, usual opening) []*block {
	b := &block{}
	all := []*block{b}
	for i, l := range lines {
		opens := isProse(l) && l.opening == usual && usual != (opening{})
		if opens && (l.number > 0 || !b.isOnlyANumber()) {
			b = &block{number: l.number, opened: true}
			all = append(all, b)
		} else if stem, isAnother := b.cutNextStem(l, lines[i+1:]); isAnother {
			b = &block{stem: stem}
			all = append(all, b)
		}
		switch {
		case b.isAnchored() || isKeyLine(l):
			b.tail = append(b.tail, l)
		case l.choices != nil:
			b.choices = l
		default:
			b.stem = append(b.stem, l)
		}
	}
	return all
}

// cutNextStem reports whether a line shows another question, and if so takes that question's text off the tail.
func (b *block) cutNextStem(l textLine, below []textLine) (stem []textLine, isAnother bool) {
	if !isAnchor(l) || !b.isAnchored() {
		return nil, false
	}
	end := len(b.tail)
	for end > 0 && b.tail[end-1].kind < choicesLine {
		end--
	}
	stem = b.tail[end:]
	if isKeyLine(l) {
		isAnother = slices.ContainsFunc(stem, isFilled) && slices.ContainsFunc(b.tail, isKeyLine)
	} else { // an explanation may have a list of its own
		next := slices.IndexFunc(below, isAnchor)
		isKeyed := next >= 0 && isKeyLine(below[next]) || slices.ContainsFunc(l.choices, item.isMarked)
		isAnother = !b.opened || isKeyed && l.item.style == b.choices.item.style || slices.ContainsFunc(stem, asks)
	}
	if !isAnother {
		return nil, false
	}
	if gap := slices.IndexFunc(stem, isBlank); gap >= 0 && slices.ContainsFunc(stem[gap:], isFilled) {
		end += gap
	}
	stem, b.tail = b.tail[end:], slices.Clip(b.tail[:end])
	return stem, true
}

// keepQuestions returns the blocks that are questions, even with no key, and accounts for the others.
func (r *reader) keepQuestions(all []*block) (blocks []*block) {
	for _, b := range all {
		switch {
		case b.isAnchored(), b.opened && isOpenQuestion(b.stem, blocks != nil):
			blocks = append(blocks, b)
		case b.opened && blocks != nil: // it may yet be a question
			r.Doubt(b.stem[0].line, notUnderstood)
			r.leave(b.stem[1:])
		default:
			r.leave(b.stem)
		}
	}
	return blocks
}

// isOpenQuestion tells a question that has neither choices nor a key from a title that opens in the same way.
// Above the other questions, even a long title is common.
func isOpenQuestion(stem []textLine, isBelowOthers bool) bool {
	isLong := len(strings.Fields(bare(stem[0].raw))) > 2
	isSentence := isLong && (isBelowOthers || strings.HasSuffix(stem[0].raw, "."))
	return stem[0].counted || isSentence || slices.ContainsFunc(stem, asks)
}

func (b *block) goesOnAfterKey() bool {
	key := slices.IndexFunc(b.tail, isKeyLine)
	return key >= 0 &&
		slices.ContainsFunc(b.tail[key+1:], func(l textLine) bool { return isFilled(l) && l.heading == "" })
}

// leave accounts for lines that are no part of a question. Only headings, and a title at the top, are understood.
func (r *reader) leave(lines []textLine) {
	for _, l := range lines {
		if isProse(l) && (l.heading != "" || l.line == 1) && !l.counted {
			r.leaveTitle(l.line, l.raw)
		} else if isFilled(l) {
			r.Doubt(l.line, notUnderstood)
		}
	}
}

// readStem adds a block's draft, with its text and choices. If nothing shows where the text begins, titles
// above it are left out.
func (r *reader) readStem(b *block, usual opening) {
	header := frontMatter(b.stem)
	r.leave(header)
	b.stem = b.stem[len(header):]
	for len(b.stem) > 0 && (isBlank(b.stem[0]) || !b.opened && beginsWithTitle(b.stem)) {
		r.leave(b.stem[:1])
		b.stem = b.stem[1:]
	}
	all := slices.Concat(b.stem, []textLine{b.choices}, b.tail)
	d := Draft{Text: stemText(b.stem), Choices: texts(b.choices.choices)}.tidy()
	b.draft = r.add(all[slices.IndexFunc(all, isFilled)].line, d)
	if b.hasOwnKeyInStem() {
		b.draft.flaw = Choices.errorf("I can't tell its choices from its text. Put each on a line, as in A. Paris.")
	} else if b.isUnclear() || usual != (opening{}) && !b.opened {
		r.Doubt(b.draft.line, "I am not sure where the question's text begins and ends.")
	}
	goesOn := func(c item) bool { return c.below != nil && !isFence(c.below[0]) || verdict().MatchString(c.text) }
	if first := b.choices.item; first.style == lettered && !first.sure ||
		slices.ContainsFunc(b.choices.choices, goesOn) {
		r.Doubt(b.choices.line, "I am not sure where each choice begins and ends.")
	}
}

// frontMatter returns the fields between two rules with which a Markdown file may begin.
func frontMatter(stem []textLine) []textLine {
	isRule := func(l textLine) bool { return l.raw == "---" }
	if len(stem) < 2 || stem[0].line > 1 || !isRule(stem[0]) || stem[1].label == "" {
		return nil
	}
	return stem[:1+slices.IndexFunc(stem[1:], isRule)]
}

func beginsWithTitle(stem []textLine) bool {
	isAboveAQuestion := stem[0].line == 1 && len(stem) > 2 && isBlank(stem[1]) && asks(stem[2])
	standsAlone := isAboveAQuestion && strings.TrimRight(stem[0].raw, ".,:;)]`") == stem[0].raw
	return (stem[0].heading != "" || standsAlone) && !asks(stem[0]) && slices.ContainsFunc(stem[1:], isProse)
}

// hasOwnKeyInStem reports whether a question's text holds lettered choices and then a key, so that
// any list below them belongs to an explanation.
func (b *block) hasOwnKeyInStem() bool {
	key := slices.IndexFunc(b.stem, func(l textLine) bool { return l.label != "" && isKey(l.value) })
	isLettered := func(l textLine) bool {
		return isProse(l) && letteredLine().MatchString(strings.TrimLeft(l.raw, "|> "))
	}
	return key > 0 && count(b.stem[:key], isLettered) > 1
}

// isUnclear reports whether a question's text may have taken in something else: a label, a stray line, another
// question, or its own choices. Only an opening shows that several lines of prose belong together.
func (b *block) isUnclear() bool {
	isForeign := func(l textLine) bool {
		isField := l.value != "" && !strings.Contains(l.label, " ") && !l.counted
		return isField || b.opened && l.counted && l.number == b.number+1
	}
	prose := count(b.stem, isProse)
	isLoose := prose > 1 && !b.opened || prose > 2 && b.choices.choices == nil && b.tail != nil
	return isLoose || leadingLabel().MatchString(b.draft.Text) ||
		prose > 1 && slices.ContainsFunc(b.stem[1:], isForeign)
}

// stemText joins a question's lines, without its number and the marks round its first words.
func stemText(stem []textLine) string {
	var lines []string
	for _, l := range stem {
		if lines == nil && l.kind != codeLine {
			l.raw = bare(questionNumber().ReplaceAllString(bare(l.raw), ""))
		}
		if lines != nil || l.raw != "" {
			lines = append(lines, l.raw)
		}
	}
	return strings.TrimSuffix(strings.Join(lines, "\n"), `\`)
}

// readExplanation takes what follows the label of one, or else perhaps the key, as far as a heading or a rule.
// Where nothing opens the questions, a blank line ends it too. It accounts for the tail's other lines.
func (r *reader) readExplanation(b *block, explained bool) {
	lines := []string{b.draft.Explanation}
	isFolded := slices.ContainsFunc(b.tail, func(l textLine) bool { return l.raw == foldEnd })
	open, isLabelled := false, false
	for _, l := range b.tail {
		isField := !isLabelled && (l.label != "" && len(strings.Fields(l.value)) < 3 || isKey(l.raw))
		mayAsk := asks(l) || l.heading != "" || l.counted && !l.plain
		switch {
		case l.kind == keyLine:
			open = b.opened && (explained || isFolded)
		case l.kind == explainingLine:
			lines, open, isLabelled = append(lines, l.value), true, true
		case isBlank(l):
			open = open && l.raw == "" && (b.opened || cmp.Or(lines[1:]...) == "")
			lines = append(lines, "")
		case open && !mayAsk && !isField && l.choices == nil:
			lines = append(lines, l.raw)
		default:
			open = false
			r.leave([]textLine{l})
		}
	}
	b.draft.Explanation = strings.TrimSpace(strings.Join(lines, "\n"))
}
