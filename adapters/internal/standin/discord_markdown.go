package standin

import (
	"regexp"
	"strings"
)

var (
	// harmless captures what is shown of an escaped mark, code, a user or a time.
	harmless = regexp.MustCompile(`^(?:\\([[:punct:]])|` + "`([^`]+)`|" + `(<@\d+>|<t:\d+:[RF]>))`)
	// codeBlock captures a language and code. The first three backticks end it, wherever they are.
	codeBlock = regexp.MustCompile("(?s)^```([\\w+#.-]*)\n(.*?)\n?```")
	// quietLink captures a link that has no preview.
	quietLink = regexp.MustCompile(`^<(https?://[^\s<>]+)>`)
	// inlineMarkup matches emphasis, a spoiler, a link, a mention, an invitation or an emoji.
	inlineMarkup = regexp.MustCompile("^(?:[*_`]|" +
		`~~|\|\||\[[^\]]*\]\(|<[@#:/a-z]|://|@everyone|@here|(?i:discord(?:app)?\.(?:gg|com)/)|:[\w+-]+:)`)
	// lineMarkup matches the start of a heading, a quotation or a list item.
	lineMarkup = regexp.MustCompile(`^[ \t]*(?:#{1,3}|-#?|>|>>>|\d+\.) `)
)

// readContent takes a first line that is a heading as the title, and the last
// lines of small print as the caption. Anywhere else they count as markup.
func (m *Message) readContent(content string) {
	lines := strings.Split(content, "\n")
	end := len(lines)
	for ; end > 0 && strings.HasPrefix(lines[end-1], "-# "); end-- {
		lines[end-1] = strings.TrimPrefix(lines[end-1], "-# ")
	}
	heading, titled := strings.CutPrefix(lines[0], "### ")
	m.Title, m.Markup, m.Links, m.Languages = "", nil, nil, nil
	if titled {
		lines[0] = strings.TrimRight(heading, "# ")
		m.Title = new(Message).readMarkdown(lines[0])
	}
	m.Text = m.readMarkdown(strings.Join(lines[:end], "\n"))
	m.Caption = m.readMarkdown(strings.Join(lines[end:], "\n"))
}

// readMarkdown returns what a reader sees of content. It notes the links and languages in it, and
// any markup besides balanced bold, code, users and times.
func (m *Message) readMarkdown(content string) string {
	var shown strings.Builder
	bold := false
	for at := 0; at < len(content); {
		rest, step := content[at:], 1
		if (at == 0 || content[at-1] == '\n') && lineMarkup.MatchString(rest) {
			m.Markup = append(m.Markup, lineMarkup.FindString(rest))
		}
		if !strings.ContainsAny(rest[:1], "\\`<*_~|[:@dD") {
			shown.WriteByte(rest[0])
		} else if strings.HasPrefix(rest, "**") {
			bold, step = !bold, 2
		} else if code := codeBlock.FindStringSubmatch(rest); code != nil {
			shown.WriteString(code[2])
			m.Languages, step = append(m.Languages, code[1]), len(code[0])
		} else if link := quietLink.FindStringSubmatch(rest); link != nil {
			shown.WriteString(link[1])
			m.Links, step = append(m.Links, link[1]), len(link[0])
		} else if token := harmless.FindStringSubmatch(rest); token != nil {
			shown.WriteString(strings.Join(token[1:], ""))
			step = len(token[0])
		} else {
			if mark := inlineMarkup.FindString(rest); mark != "" {
				m.Markup = append(m.Markup, mark)
			}
			shown.WriteByte(rest[0])
		}
		at += step
	}
	if bold {
		m.Markup = append(m.Markup, "**")
	}
	return strings.ReplaceAll(shown.String(), "\u200b", "")
}
