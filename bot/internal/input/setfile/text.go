package setfile

import (
	"context"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/input/lazy"
)

var (
	// labelled matches a line like "**Answer:** B", or like "The answer is B."
	labelled = lazy.Regexp(`^[^\pL\pN]*(?:(\pL[\pL .'’]{0,30}?)[*_ ]*[:：][*_ ]*(.*?)(?:\*\*|__)?|` +
		`(\pL[\pL ]{1,30}?)[-–=>.* ]+\(?([A-E])[.)*]*)$`)
	// caption matches a line that only announces what is below it, or is only HTML round a paragraph or a list.
	caption = lazy.Regexp(`(?i)^\W*(?:(?:correct |right )?answers?(?: key)?|keys?|options|choices)[^\w(]*$|` +
		`^(?:</?(?:p|br ?/?|[ou]l|li)>\s*)+$`)
	keyLabel = lazy.Regexp(`(?i)^\W*(?:correct |right )?(?:answer|ans)\W*$`)
	// fold matches the HTML in which Markdown hides an answer.
	fold = lazy.Regexp(`(?i)</?details>|<summary>.*</summary>`)
	rule = lazy.Regexp(`^[-*_=]{3,}$`)
	// stars are those of bold type, and not of a power such as 2**3.
	stars       = lazy.Regexp(`\*\*\B|\B\*\*`)
	headingMark = lazy.Regexp(`^#{1,6} +`)
	// questionNumber would be wrong once homework has shuffled the questions.
	questionNumber = lazy.Regexp(
		`(?i)^(?:(?:m?c?q|question|problem|pregunta|pergunta|questão|domanda|frage|vraag|pytanie|вопрос|soal|câu) ?` +
			`(?:#?(\d{1,4})(?: ?[.):：]\s*|\s+[-–—]\s+|$)|:\s*)|(\d{1,4})\\?(?:\.\s+|\.$|[)、．]\s*))`)
)

const foldEnd = "</details>"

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

// An opening is how a line may begin a question: as a heading, with a label or a number, or both.
type opening struct {
	heading string
	counted bool
	plain   bool // by a number with no word before it, as in any list
}

// A textLine is a line, with each thing that it could be.
type textLine struct {
	opening
	line, number int // in the file, and in its opening
	kind         lineKind
	raw          string
	label, value string // in lower case, and what follows it
	item         item
	choices      []item
}

func (l textLine) indent() int { return len(l.raw) - len(strings.TrimLeft(l.raw, " \t")) }

func isFilled(l textLine) bool { return l.kind != blankLine }

func isBlank(l textLine) bool { return l.kind == blankLine }

func isProse(l textLine) bool { return l.kind == proseLine }

func isKeyLine(l textLine) bool { return l.kind == keyLine }

// isAnchor reports whether a line shows that there is a question above it.
func isAnchor(l textLine) bool { return l.kind == choicesLine || l.kind == keyLine }

func asks(l textLine) bool { return isProse(l) && strings.HasSuffix(unstarred(l.raw), "?") }

func isFence(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "```") }

func unstarred(text string) string { return strings.TrimSpace(stars().ReplaceAllString(text, "")) }

// bare returns a line without the marks of a heading or of bold type.
func bare(line string) string {
	text := headingMark().ReplaceAllString(strings.TrimSpace(line), "")
	if strings.HasPrefix(text, "**") && strings.Count(text, "**") == 2 {
		return unstarred(text)
	}
	return text
}

// classify reads each line. Of several blank ones it keeps the first.
func classify(ctx context.Context, lines []string) (all []textLine) {
	whole := strings.TrimSpace(strings.Join(lines, "\n"))
	isWrapped := count(lines, isFence) == 2 && isFence(whole) && strings.HasSuffix(whole, "\n```") // as in a chat
	inFence := false
	for i, raw := range lines {
		if ctx.Err() != nil {
			return nil
		}
		l := textLine{kind: codeLine, raw: raw}
		if isWrapped || !inFence && !isFence(raw) {
			l = classifyLine(unquote(strings.TrimRight(raw, " \t")))
		}
		inFence = inFence != (strings.Count(raw, "```")%2 == 1)
		l.line = i + 1
		if isFilled(l) || l.raw != "" || i == 0 || isFilled(all[len(all)-1]) {
			all = append(all, l)
		}
	}
	return all
}

func classifyLine(raw string) textLine {
	if strings.TrimSpace(raw) == foldEnd {
		return textLine{raw: foldEnd}
	} else if strings.HasPrefix(strings.TrimSpace(raw), "<") || strings.HasSuffix(raw, foldEnd) {
		raw = fold().ReplaceAllString(raw, "")
	}
	text := strings.TrimSpace(raw)
	if text == "" || isFence(text) || rule().MatchString(text) || caption().MatchString(text) {
		return textLine{raw: rule().FindString(text)}
	}
	l := textLine{kind: proseLine, raw: raw, item: readItem(text)}
	l.heading = headingMark().FindString(raw)
	if m := questionNumber().FindStringSubmatch(bare(raw)); m != nil {
		l.counted, l.plain = true, m[2] != ""
		l.number, _ = strconv.Atoi(m[1] + m[2])
	}
	if m := labelled().FindStringSubmatch(text); m != nil && !l.item.sure {
		l.label, l.value = strings.ToLower(m[1]+m[3]), m[2]+m[4]
	}
	if keyLabel().MatchString(l.label) {
		l.kind = keyLine
	} else if l.label == "explanation" || l.label == "feedback" {
		l.kind = explainingLine
	}
	return l
}
