package discord

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"github.com/coinbot/coinbot/adapters/internal/layout"
)

const (
	maxContent = 2000
	maxAltText = 1024
	maxPings   = 100
)

// A message is the body of every call that creates or edits one. An edit keeps
// whatever it omits, so render leaves no list nil. The library's types cannot
// say that, nor carry alt text or a nonce.
type message struct {
	Content         string                            `json:"content,omitempty"`
	Components      []component                       `json:"components,omitzero"`
	Attachments     []attachment                      `json:"attachments,omitzero"`
	AllowedMentions *discordgo.MessageAllowedMentions `json:"allowed_mentions,omitempty"`
	Flags           discordgo.MessageFlags            `json:"flags,omitempty"`
	Nonce           string                            `json:"nonce,omitempty"`
	EnforceNonce    bool                              `json:"enforce_nonce,omitempty"`

	uploads []chat.File // in step with Attachments
}

type attachment struct {
	ID       string `json:"id"`
	Filename string `json:"filename"`
	AltText  string `json:"description,omitempty"` // a picture has it; a file does not
}

// adapt words m for a workspace on Discord, ready for [render].
func (a *Adapter) adapt(ctx context.Context, in chat.WorkspaceID, m chat.Message) chat.Message {
	return reword(a.names.spell(ctx, in, m, a.timing.naming), a.commands)
}

// render turns m into Discord's terms. png is its picture, or nil to go without.
func render(m chat.Message, slash layout.Slash, png []byte) message {
	m = layout.Fit(m, slash, maxContent, markdown)
	out := message{
		Content:         markdown(m.Body),
		Components:      rows(m.Buttons),
		Attachments:     []attachment{},
		AllowedMentions: pings(m.Body),
	}
	if png != nil {
		out.attach(chat.File{Name: m.Picture.Name, Data: png}, layout.Line(m.Picture.Alt, maxAltText))
	}
	for _, f := range m.Files {
		out.attach(f, "")
	}
	return out
}

func (m *message) attach(f chat.File, altText string) {
	f.Name = layout.Line(f.Name, 255)
	m.Attachments = append(m.Attachments, attachment{strconv.Itoa(len(m.uploads)), f.Name, altText})
	m.uploads = append(m.uploads, f)
}

// hasFiles reports whether anything but a picture is attached.
func (m message) hasFiles() bool {
	return slices.ContainsFunc(m.Attachments, func(a attachment) bool { return a.AltText == "" })
}

func (m message) withoutUploads() message {
	m.Attachments, m.uploads = []attachment{}, nil
	return m
}

// pings allows the notifications that body asks for, and no others.
func pings(body []chat.Span) *discordgo.MessageAllowedMentions {
	allowed := &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}
	for _, s := range body {
		id := string(s.User)
		isNewPing := s.Kind == chat.PingSpan && isSnowflake(id) && !slices.Contains(allowed.Users, id)
		if isNewPing && len(allowed.Users) < maxPings {
			allowed.Users = append(allowed.Users, id)
		}
	}
	return allowed
}

// markdown renders a tidy body.
func markdown(body []chat.Span) string {
	var lines []string
	title, main, small := layout.Parts(body)
	title = strings.TrimSpace(title)
	if title != "" {
		if strings.HasSuffix(title, "#") {
			title += "\u200b" // or it would be read as the heading's closing mark
		}
		lines = append(lines, "### "+escape(title))
	}
	if len(main) > 0 {
		lines = append(lines, spans(main))
	}
	for line := range strings.Lines(spans(small)) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, "-# "+line)
		}
	}
	return strings.Join(lines, "\n")
}

func spans(body []chat.Span) string {
	var b strings.Builder
	for _, s := range body {
		switch {
		case s.Kind == chat.BoldSpan, s.Kind == chat.TitleSpan: // a title that something has been put above
			b.WriteString("**" + escape(s.Text) + "**")
		case s.Kind == chat.CodeSpan:
			b.WriteString("`" + defuseCode(s.Text) + "`")
		case s.Kind == chat.BlockSpan:
			code := defuseBlock(strings.TrimSuffix(s.Text, "\n"))
			b.WriteString("```" + language.FindString(s.Language) + "\n" + code + "\n```")
		case s.Kind == chat.LinkSpan:
			b.WriteString("<" + s.Text + ">") // the brackets keep a preview from showing
		case s.Kind == chat.PingSpan && isSnowflake(string(s.User)):
			b.WriteString("<@" + string(s.User) + ">")
		case s.Kind == chat.CountdownSpan:
			fmt.Fprintf(&b, "<t:%d:R>", s.Time.Unix())
		case s.Kind == chat.DateSpan:
			fmt.Fprintf(&b, "<t:%d:F>", s.Time.Unix())
		default:
			b.WriteString(escape(s.Text))
		}
	}
	return b.String()
}

var (
	// A backslash does not stop a link or a mention, but a zero-width space does.
	inlineMarkup = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "|", `\|`,
		"`", "\\`", "[", `\[`, "<", `\<`, "://", ":\u200b//", "@everyone", "@\u200beveryone", "@here", "@\u200bhere")
	// invitation matches Discord's own hosts, which are links even without a scheme.
	invitation = regexp.MustCompile(`(?i)discord(?:app)?\.\b`)
	emojiName  = regexp.MustCompile(`:([^\s:]+):`)
	// lineMarkup matches the start of a heading, a quotation or a list item,
	// and captures what comes before its mark.
	lineMarkup = regexp.MustCompile(`^[ \t]*(?:()(?:[#>]|-[ #])|(\d+)\. )`)
)

func escape(text string) string {
	var b strings.Builder
	text = emojiName.ReplaceAllString(defuseInvitations(inlineMarkup.Replace(text)), `\:${1}\:`)
	for line := range strings.Lines(text) {
		if at := lineMarkup.FindStringSubmatchIndex(line); at != nil {
			mark := max(at[3], at[5])
			line = line[:mark] + `\` + line[mark:]
		}
		b.WriteString(line)
	}
	return b.String()
}

// defuseCode swaps backticks for a look-alike, as nothing can be escaped in code.
func defuseCode(text string) string { return defuseInvitations(strings.ReplaceAll(text, "`", "ˋ")) }

var (
	// language matches what Discord takes for one after a fence. It would show anything else as code.
	language = regexp.MustCompile(`^[A-Za-z][\w+#.-]{0,19}$`)
	fence    = regexp.MustCompile("`{3,}")
)

// defuseBlock is like [defuseCode], but only three backticks together can end a block.
func defuseBlock(text string) string {
	return defuseInvitations(fence.ReplaceAllStringFunc(text, defuseCode))
}

func defuseInvitations(text string) string {
	if !strings.Contains(strings.ToLower(text), "discord") { // far quicker than the pattern
		return text
	}
	return invitation.ReplaceAllString(text, "${0}\u200b")
}
