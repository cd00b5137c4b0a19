package setfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

var (
	headingMark = lazy.Regexp(`^#{1,6} +`)
	// questionNumber would be wrong once homework has shuffled the questions.
	questionNumber = lazy.Regexp(
		`(?i)^(?:(?:q|question|pregunta|pergunta|domanda|frage|vraag|pytanie|вопрос|soal|câu) ?` +
			`(?:#?(\d{1,4})(?: ?[.):：]\s*|\s+[-–—]\s+|$)|:\s*)|(\d{1,4})\\?(?:\.\s+|\.$|\)\s*))`)
	// leadingLabel matches a start like "Item 3:", which may be no part of a question.
	leadingLabel = lazy.Regexp(`^\PL{0,4}\pL{1,15} ?(?:\d+[.):：]|[:：] *\S)`)
)

// bare returns a line without the marks of a heading or of bold type.
func bare(line string) string {
	text := headingMark().ReplaceAllString(strings.TrimSpace(line), "")
	if strings.HasPrefix(text, "**") && strings.Count(text, "**") == 2 {
		return unstarred(text)
	}
	return text
}

// An opening is how a line may begin a question: as a heading, with a label or a number, or both.
type opening struct {
	heading string
	counted bool
	plain   bool // by a number with no word before it, as in any list
}

func openingOf(l textLine) (_ opening, number int) {
	if l.kind != proseLine {
		return opening{}, 0
	}
	m := questionNumber().FindStringSubmatch(bare(l.raw))
	if m != nil {
		number, _ = strconv.Atoi(m[1] + m[2])
	}
	return opening{headingMark().FindString(l.raw), m != nil, m != nil && m[2] != ""}, number
}

// usualOpening returns the opening that most questions have, if there is one.
func usualOpening(lines []textLine) opening {
	var all, above []opening
	questions := 0
	for i, l := range lines {
		if o, _ := openingOf(l); o != (opening{}) && !slices.Contains(above, o) {
			above = append(above, o)
		}
		if l.choices != nil || l.kind == keyLine && (above != nil || i == 0) {
			all, questions, above = append(all, above...), questions+1, nil
		}
	}
	if o, n := commonest(filter(all, func(o opening) bool { return o.counted })); 2*n > questions {
		return o
	} else if o, n := commonest(all); 2*n > questions && n > 1 {
		return o
	}
	return opening{}
}

// A block is the lines of one question.
type block struct {
	number     int  // that the file gives it, or 0
	opened     bool // as most of the file's questions are
	stem, tail []textLine
	choices    textLine
}

// sections cuts lines before each that has the usual opening, unless it is in a list of its own.
func sections(lines []textLine, usual opening) []block {
	all, listed := []block{{}}, 0
	for i, l := range lines {
		o, number := openingOf(l)
		nextNumber := 0
		if number == 1 && i+1 < len(lines) {
			_, nextNumber = openingOf(lines[i+1])
		}
		isListed := nextNumber == 2 || listed > 0 && number == listed+1
		switch {
		case o == opening{plain: true, counted: true} && isListed:
			listed = number
		case o == usual && o != opening{}:
			all, listed = append(all, block{number: number, opened: true}), 0
		case l.indent() == 0:
			listed = 0
		}
		last := &all[len(all)-1]
		last.stem = append(last.stem, l)
	}
	return all
}

// cut divides a section's lines into its first question and the rest.
func (b block) cut() (first block, rest []textLine) {
	lines := b.stem
	next := func(from int, fits func(textLine) bool) int {
		if i := slices.IndexFunc(lines[min(from, len(lines)):], fits); i >= 0 {
			return from + i
		}
		return len(lines)
	}
	isKeyAt := func(i int) bool { return i < len(lines) && isKeyLine(lines[i]) }
	start := next(0, isAnchor)
	if start == len(lines) {
		return b, nil
	}
	b.stem = lines[:start]
	end := start + 1
	if lines[start].choices != nil {
		b.choices, start = lines[start], end
		if key := next(end, isAnchor); isKeyAt(key) {
			end = key + 1
		}
	}
	for i := next(end, isFilled); i < len(lines) && lines[i].kind >= keyLine; i = next(end, isFilled) {
		end = i + 1
	}
	anchor := next(end, isAnchor)
	gap := slices.IndexFunc(lines[end:anchor], func(l textLine) bool { return !isFilled(l) })
	isMarked := anchor < len(lines) && markedKey(lines[anchor].choices) != ""
	isAnotherKeyed := isMarked || isKeyAt(anchor) || isKeyAt(next(anchor+1, isAnchor))
	isAnother := !b.opened || isAnotherKeyed || slices.ContainsFunc(lines[end:anchor], asks)
	if anchor == len(lines) || !isAnother {
		end = len(lines)
	} else if gap >= 0 && next(end+gap, isFilled) < anchor {
		end += gap
	}
	b.tail = lines[start:end]
	return b, lines[end:]
}

func (b block) goesOnAfterKey() bool {
	key := slices.IndexFunc(b.tail, isKeyLine)
	return key >= 0 &&
		slices.ContainsFunc(b.tail[key+1:], func(l textLine) bool { return isFilled(l) && !isHeading(l) })
}

func asks(l textLine) bool { return l.kind == proseLine && strings.HasSuffix(unstarred(l.raw), "?") }

func isHeading(l textLine) bool { return l.kind == proseLine && headingMark().MatchString(l.raw) }

// readText reads Aiken text and Markdown: questions, their choices, and keys in one place throughout.
func (r *reader) readText(lines []textLine) error {
	findKeyLines(lines)
	mark, list, usual := settleMarks(lines), cutKeyList(lines), usualOpening(lines)
	blocks, uses := r.blocks(lines, usual), map[int]int{}
	for _, b := range blocks {
		uses[b.number]++
	}
	// Words after a key explain it if most keys have some. Otherwise they may belong to anything.
	explained := len(blocks) > 1 && 2*count(blocks, block.goesOnAfterKey) > len(blocks)
	var places []place
	for _, b := range blocks {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		if keys := list[b.number]; len(keys) == uses[b.number] { // numbers may start again in each part
			b.tail, list[b.number] = append(slices.Clip(b.tail), keys[0]), keys[1:]
			uses[b.number]--
		}
		places = append(places, r.readBlock(b, usual != opening{}, explained))
	}
	r.leave(slices.Concat(slices.Collect(maps.Values(list))...))
	where, n := commonest(filter(places, func(p place) bool { return p != "" }))
	if n == 0 && len(blocks) > 1 {
		return advice.Errorf("I found %d questions, but no keys. Put a line like ANSWER: B after each one's choices.",
			len(blocks))
	}
	r.Layout, r.Guessed = []string{fmt.Sprint("Keys: ", cmp.Or(where, "none"))}, mark != ""
	for i, p := range places {
		if p != where && p != "" {
			r.Doubt(r.drafts[i].line, fmt.Sprintf("I took the key from %s, unlike the others.", p))
		}
	}
	isNumbered := slices.ContainsFunc(lines, func(l textLine) bool { return l.style() == numbered })
	return r.settleKeys(r.withChoices(), "", isNumbered)
}

// blocks finds the questions, and accounts for the sections that hold none.
func (r *reader) blocks(lines []textLine, usual opening) (blocks []block) {
	for _, section := range sections(lines, usual) {
		for section.stem != nil && r.ctx.Err() == nil {
			b, rest := section.cut()
			if !usual.counted {
				b.number = len(blocks) + 1
			}
			isAsked := b.opened && (usual.counted || slices.ContainsFunc(b.stem, asks))
			if isAsked || b.choices.choices != nil || b.tail != nil {
				blocks = append(blocks, b)
			} else {
				r.leave(b.stem)
			}
			section = block{stem: rest}
		}
	}
	return blocks
}

// leave accounts for lines that are no part of a question. Only headings, and a title at the top, are understood.
func (r *reader) leave(lines []textLine) {
	for _, l := range lines {
		o, _ := openingOf(l)
		if (isHeading(l) || l.number == 1 && l.kind == proseLine) && !o.counted {
			r.leaveTitle(l.number, l.raw)
		} else if isFilled(l) {
			r.Doubt(l.number, notUnderstood)
		}
	}
}

// readBlock adds a block's draft, and returns where its key was.
func (r *reader) readBlock(b block, othersOpened, explained bool) place {
	stem := r.trimStem(b)
	all := slices.Concat(stem, []textLine{b.choices}, b.tail)
	d := Draft{Text: stemText(stem), Choices: texts(b.choices.choices)}.tidy()
	d.line = all[slices.IndexFunc(all, isFilled)].number
	if isUnclear(b, stem, d.Text) || othersOpened && !b.opened {
		r.Doubt(d.line, "I am not sure where the question's text begins and ends.")
	}
	where := r.readKey(&d, b)
	loose := b.tail[:max(slices.IndexFunc(b.tail, isKeyLine), 0)]
	if d.Choices == nil {
		loose = stem[min(len(stem), 1):]
	}
	if i := slices.IndexFunc(loose, func(l textLine) bool { return l.item.style >= boxed }); i >= 0 {
		d.flaw = Choices.errorf("I can't place the choice %s. Letter them in order, each on one line.",
			say.Quote(loose[i].raw))
	}
	isFolded := slices.ContainsFunc(b.tail, func(l textLine) bool { return l.raw == foldEnd })
	d.Explanation = strings.TrimSpace(d.Explanation + "\n" + r.explanation(b, b.opened && (explained || isFolded)))
	r.add(d.line, d)
	return where
}

// readKey gives a draft its block's key, and any words that explain it on the same line.
func (r *reader) readKey(d *Draft, b block) place {
	marked, i := markedKey(b.choices.choices), slices.IndexFunc(b.tail, isKeyLine)
	switch {
	case i < 0 && marked == "":
		return ""
	case i < 0:
		d.Correct, d.keys = "choice "+marked, byLetter
		return byAMark
	case count(b.tail, isKeyLine) > 1:
		d.flaw = Correct.errorf("It has two answers. Put several right choices on one line, as in ANSWER: A, C.")
	}
	d.Correct = tidyText(b.tail[i].keyText())
	if label := b.tail[i].label; isNumber(d.Correct) && !keyLabel().MatchString(label) {
		r.Doubt(b.tail[i].number, "I took the number for the key.")
	}
	m := keyAndMore().FindStringSubmatch(d.Correct)
	isUnread := d.Choices != nil && !d.isAnswered()
	if m != nil && isUnread && (Draft{Choices: d.Choices, Correct: m[2]}).named() == nil {
		d.Correct, d.Explanation = m[1], strings.TrimLeft(m[2], " -–—")
		if strings.HasSuffix(m[0], "("+m[2]) {
			d.Explanation = "(" + m[2]
		}
		if strings.Count(m[2], " ") < 4 || anotherLetter().MatchString(m[2]) {
			r.Doubt(b.tail[i].number, "I took the letter for the key, and the words after it for an explanation.")
		}
	}
	if b.choices.style() == lettered && d.fits(byLetter) {
		d.keys = byLetter
	}
	if right := d.rightChoices(""); marked != "" && (right == nil || b.choices.choices[right[0]].mark == "") {
		d.flaw = Correct.errorf("Choice %s is marked, but the answer is %s. Correct one.", marked, say.Quote(d.Correct))
	}
	if b.tail[i].label == string(inAList) {
		return inAList
	}
	return onALine
}

// trimStem returns a question's own text. If nothing shows where that begins, headings above it are left out.
func (r *reader) trimStem(b block) []textLine {
	stem := b.stem
	for len(stem) > 0 {
		isAboveAQuestion := stem[0].number == 1 && len(stem) > 2 && !isFilled(stem[1]) && asks(stem[2])
		standsAlone := isAboveAQuestion && strings.TrimRight(stem[0].raw, ".,:;)]`") == stem[0].raw
		looksLikeTitle := (isHeading(stem[0]) || standsAlone) && !asks(stem[0])
		isTitle := !b.opened && looksLikeTitle && slices.ContainsFunc(stem[1:], isProse)
		if isFilled(stem[0]) && !isTitle {
			break
		}
		r.leave(stem[:1])
		stem = stem[1:]
	}
	return stem
}

// isUnclear reports whether a question's text may have taken in something else: a label, a stray line, another
// question, or its own choices. Only an opening shows that several lines of prose belong together.
func isUnclear(b block, stem []textLine, text string) bool {
	isForeign := func(l textLine) bool {
		o, number := openingOf(l)
		isField := l.value != "" && !strings.Contains(l.label, " ") && !o.counted
		return isField || b.opened && number == b.number+1
	}
	prose := count(stem, isProse)
	isLoose := prose > 1 && !b.opened || prose > 2 && b.choices.choices == nil && b.tail != nil
	return isLoose || leadingLabel().MatchString(text) || slices.ContainsFunc(stem[min(len(stem), 1):], isForeign)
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

// explanation returns what follows the label of one, or with afterKey what follows the key, as far as a heading or
// a rule. Where nothing opens the questions, a blank line ends it too. It accounts for the tail's other lines.
func (r *reader) explanation(b block, afterKey bool) string {
	var lines []string
	open, isLabelled := false, false
	for _, l := range b.tail {
		o, _ := openingOf(l)
		isField := !isLabelled && (l.label != "" && len(strings.Fields(l.value)) < 3 || isKey(l.raw))
		mayAsk := asks(l) || o.heading != "" || o.counted && !o.plain
		switch {
		case l.kind == keyLine:
			open = afterKey
		case l.kind == explainingLine:
			lines, open, isLabelled = append(lines, l.value), true, true
		case !isFilled(l):
			open = open && l.raw == "" && (b.opened || cmp.Or(lines...) == "")
			lines = append(lines, "")
		case open && !mayAsk && !isField && l.choices == nil:
			lines = append(lines, l.raw)
		default:
			open = false
			r.leave([]textLine{l})
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
