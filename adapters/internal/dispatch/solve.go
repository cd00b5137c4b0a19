package dispatch

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
)

// SolveThis is the name of the item in a message's menu.
const SolveThis = "Solve this"

var (
	// link captures the label of a link, if it has one, as Slack or Discord writes it.
	link = regexp.MustCompile(`<https?://[^<>|]*(?:\|([^<>]*))?>|\[([^\[\]]*)\]\(<?https?://[^()]*\)|https?://\S+`)
	// ornament matches what is no part of a row on either platform, though it may have digits.
	ornament = regexp.MustCompile(strings.Join([]string{
		`<(?:[@#!/]|a?:\w+:|t:|id:)[^<>]+>`,      // a mention, a channel, a command, a custom emoji or a time
		`\B@(?:everyone|here)\b`,                 // a crowd
		`\B:[\w+-]+:\B|:[a-z+][\w+-]*:\B`,        // an emoji by its name
		`[\p{So}\x{1F3FB}-\x{1F3FF}\x{200D}‼⁉ℹ]`, // an emoji as a character, a skin tone or a joiner
		`(?m:^#{1,3} )`,                          // the mark of a heading
		`\|\|`,                                   // that of a spoiler
	}, "|"))
	// modifier matches what draws a character as an emoji, or puts a digit on a key.
	modifier = regexp.MustCompile(`[\x{FE0F}\x{20E3}\x{E0020}-\x{E007F}]`)
	number   = regexp.MustCompile(`\d+`)
)

// WithoutMarkup returns the text of a message, as a platform sends it, without its mentions, times, emoji
// and addresses.
func WithoutMarkup(text string) string {
	text = modifier.ReplaceAllString(text, "")
	text = link.ReplaceAllString(text, "$1$2")
	return strings.TrimSpace(ornament.ReplaceAllString(text, " "))
}

// Solve makes req the command that privately solves a message. Its parts are its own text, and then whatever
// else it shows, such as a forward or a table. The part with the most numbers is solved or, if none has two,
// the file.
func Solve(req *chat.Request, parts []string, file *chat.Upload) {
	text, most := "", 0
	for _, part := range parts {
		if n := len(number.FindAllStringIndex(part, -1)); n > most || text == "" {
			text, most = part, n
		}
	}
	req.Options = map[string]string{"private": "yes"}
	if file != nil && most < 2 {
		req.Text, req.File = "upload", file
		return
	}
	const emptyRow = "[]" // which is refused for having no coins, and not for a missing option
	req.Text, req.Options["coins"] = "solve", cmp.Or(text, emptyRow)
}
