package say

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/coinbot/coinbot/bot/chat"
)

// fence captures a block's language, if its first line has one, and its code, or else inline code.
var fence = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)[ ]*```(?:(?:([A-Za-z][\\w+#.-]*)[ \\d]*|[ ]*)\n)?(.*?)\n?[ ]*```[ ]*|`([^`\n]+)`")
})

// Written continues the line with what a teacher wrote. Its fenced and inline code
// is shown as code, and all else stays plain text.
func (m *Message) Written(text string) {
	for {
		at := fence().FindStringSubmatchIndex(text)
		if at == nil {
			m.Add("%s", text)
			return
		}
		m.Add("%s", text[:at[0]])
		rest := text[at[1]:]
		if at[6] >= 0 {
			m.Add("%v", Code(text[at[6]:at[7]]))
		} else if code := text[at[4]:at[5]]; strings.TrimSpace(code) != "" {
			if !strings.HasSuffix("\n"+m.Text(), "\n") {
				m.Gap()
			}
			block := Block([]string{code})
			if at[2] >= 0 {
				block.Language = text[at[2]:at[3]]
			}
			m.Add("%v", block)
			if rest != "" && rest[0] != '\n' {
				m.Gap()
			}
		}
		text = rest
	}
}

// MaxSize is the most that every platform shows in one message, as [Message.Size] counts.
const MaxSize = 2000

// Size is at least the length of the message in Discord's markup. It is more if that would understate the
// share that it takes of Slack's larger limit, where some characters count several times.
func (m *Message) Size() (size int) {
	overhead := map[chat.SpanKind]int{
		chat.BoldSpan: 4, chat.TitleSpan: 5, chat.CodeSpan: 4, chat.BlockSpan: 9, chat.CommandSpan: 40,
		chat.MentionSpan: 64, chat.PingSpan: 24, chat.CountdownSpan: 8, chat.SmallPrintSpan: 30,
	}
	const slackLimit = 3800
	entities := 0
	for _, s := range m.Body {
		entities += 4*strings.Count(s.Text, "&") + 3*strings.Count(s.Text, "<") + 3*strings.Count(s.Text, ">")
		size += len(utf16.Encode([]rune(s.Text))) + len(s.Language) + overhead[s.Kind]
		if s.Kind != chat.CodeSpan && s.Kind != chat.BlockSpan {
			size += escapes(s.Text)
		}
	}
	return max(size, (size+entities)*MaxSize/slackLimit)
}

// escapes counts the characters of plain text that may need another in front of them.
func escapes(text string) (n int) {
	for _, r := range text {
		if strings.ContainsRune("\\*_~|`[<:@\n", r) {
			n++
		}
	}
	return n + strings.Count(strings.ToLower(text), "discord")
}

// Fits reports whether the message fits on every platform, with spare characters left over.
func (m *Message) Fits(spare int) bool { return m.Size()+spare <= MaxSize }

// Append adds another message's lines.
func (m *Message) Append(other Message) {
	m.Gap()
	for _, span := range other.Body {
		m.Add("%v", span)
	}
}
