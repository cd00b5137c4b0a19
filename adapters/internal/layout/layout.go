// Package layout prepares a message's body for any platform's renderer.
package layout

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/coinbot/coinbot/bot/chat"
)

const ellipsis = "…"

// A Slash is the slash command's name, without the slash.
type Slash string

var slashName = regexp.MustCompile(`^[a-z0-9_-]{1,31}$`)

// ParseSlash checks that both platforms would accept a name. The default is "coins".
func ParseSlash(name string) (Slash, error) {
	name = cmp.Or(strings.TrimPrefix(name, "/"), "coins")
	if !slashName.MatchString(name) {
		return "", fmt.Errorf("the command name %q is not 1 to 31 lower-case letters, digits, - or _", name)
	}
	return Slash(name), nil
}

// clean removes what could act on a reader's screen: control characters other
// than line breaks and tabs, and marks that reorder text.
func clean(s string) string {
	return strings.Map(func(r rune) rune {
		isControl := r != '\n' && r != '\t' && unicode.IsControl(r)
		reorders := r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r)
		if isControl || reorders {
			return -1
		}
		return r
	}, s)
}

// length counts UTF-16 units, the strictest reading of "characters" in the
// platforms' limits.
func length(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// Line makes s one clean line, never empty, whose length is within limit.
func Line(s string, limit int) string {
	s = cmp.Or(strings.Join(strings.Fields(clean(s)), " "), ellipsis)
	if length(s) <= limit {
		return s
	}
	head, _ := clip(s, limit-1)
	return head + ellipsis
}

// clip returns the longest prefix of s within limit, and whether it is all of s.
func clip(s string, limit int) (string, bool) {
	for i, r := range s {
		limit -= utf16.RuneLen(r)
		if limit < 0 {
			return s[:i], false
		}
	}
	return s, true
}

// webAddress matches what either platform's brackets can hold as a link.
var webAddress = regexp.MustCompile(`^https?://[^\s<>|]+$`)

// tidy cleans every span, spells commands out as code, drops empty spans, and
// joins neighbours of one style, which might otherwise form markup together.
// The result is never empty.
func tidy(body []chat.Span, slash Slash) []chat.Span {
	out := make([]chat.Span, 0, len(body))
	for _, s := range body {
		s.Text = clean(s.Text)
		if s.Kind == chat.CommandSpan {
			s.Kind, s.Text = chat.CodeSpan, strings.TrimSpace("/"+string(slash)+" "+s.Text)
		}
		if s.Kind == chat.LinkSpan && !webAddress.MatchString(s.Text) {
			s.Kind = chat.TextSpan
		}
		if s.Kind == chat.BoldSpan || s.Kind == chat.CodeSpan || s.Kind == chat.TitleSpan {
			s.Text = strings.ReplaceAll(s.Text, "\n", " ")
		}
		switch last := len(out) - 1; {
		case isText(s) && s.Text == "":
		case isText(s) && s.Kind != chat.BlockSpan && last >= 0 && out[last].Kind == s.Kind:
			out[last].Text += s.Text
		default:
			out = append(out, s)
		}
	}
	if len(out) == 0 {
		return []chat.Span{{Text: ellipsis}}
	}
	return out
}

// isText reports whether s is shown as its text, and so can be joined or cut.
func isText(s chat.Span) bool {
	isFixedWidth := s.Kind == chat.CodeSpan || s.Kind == chat.BlockSpan
	return s.Kind == chat.TextSpan || s.Kind == chat.BoldSpan || s.Kind == chat.TitleSpan || isFixedWidth
}

// Fit tidies m's body. If that renders to more than limit, Fit cuts it short
// and attaches the whole as a text file. Cutting spans rather than rendered
// text keeps markup balanced.
func Fit(m chat.Message, slash Slash, limit int, render func([]chat.Span) string) chat.Message {
	whole := tidy(m.Body, slash)
	m.Body = whole
	if length(render(whole)) <= limit {
		return m
	}
	tooLong := sort.Search(limit, func(n int) bool { return length(render(cut(whole, n))) > limit })
	m.Body = cut(whole, tooLong-1)

	var text []byte
	for _, s := range whole {
		text = append(text, s.Text...)
	}
	m.Files = append([]chat.File{{Name: "message.txt", Data: text}}, m.Files...)
	return m
}

// cut returns the first n characters of body, and an ellipsis. A mention, a
// time or a link counts as one character.
func cut(body []chat.Span, n int) []chat.Span {
	var head []chat.Span
	for _, s := range body {
		if n <= 0 {
			break
		}
		if !isText(s) {
			head, n = append(head, s), n-1
			continue
		}
		text, all := clip(s.Text, n)
		s.Text = text
		if text != "" {
			head, n = append(head, s), n-length(text)
		}
		if !all {
			break
		}
	}
	return append(head, chat.Span{Text: ellipsis})
}

// Parts splits a body into its title, its main text and its small print, without
// the line breaks between them. Any may be empty.
func Parts(body []chat.Span) (title string, main, small []chat.Span) {
	main = slices.Clone(body)
	if i := slices.IndexFunc(main, func(s chat.Span) bool { return s.Kind == chat.SmallPrintSpan }); i >= 0 {
		main, small = main[:i:i], main[i+1:]
	}
	if len(main) > 0 && main[0].Kind == chat.TitleSpan {
		title, main = main[0].Text, main[1:]
		if len(main) > 0 {
			main[0].Text = strings.TrimPrefix(main[0].Text, "\n")
		}
	}
	return title, slices.DeleteFunc(main, func(s chat.Span) bool { return isText(s) && s.Text == "" }), small
}

// Menu takes the items of a message's menu, if it has one, out of its rows of buttons.
func Menu(buttons [][]chat.Button) (items []chat.Button, rows [][]chat.Button) {
	for _, row := range buttons {
		var rest []chat.Button
		for _, b := range row {
			if b.Menu != "" {
				items = append(items, b)
			} else {
				rest = append(rest, b)
			}
		}
		if rest != nil {
			rows = append(rows, rest)
		}
	}
	return items, rows
}
