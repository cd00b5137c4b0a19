package discord

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/coinbot/coinbot/adapters/internal/dispatch"
	"github.com/coinbot/coinbot/bot/chat"
)

// A target is the message whose menu was used.
type target struct {
	Content     string                         `json:"content"`
	Attachments []*discordgo.MessageAttachment `json:"attachments"`
	Embeds      []embed                        `json:"embeds"`
	Components  []textComponent                `json:"components"`
	Forwards    []struct {
		Message target `json:"message"`
	} `json:"message_snapshots"`
}

type embed struct {
	Type        discordgo.EmbedType `json:"type"`
	Title       string              `json:"title"`
	Description string              `json:"description"`
	Fields      []struct {
		Value string `json:"value"`
	} `json:"fields"`
}

// A textComponent is a text, or a section or container that may hold some.
type textComponent struct {
	Content    string          `json:"content"`
	Components []textComponent `json:"components"`
}

// readMessage makes req the command that solves the message whose menu was used.
func (in *interaction) readMessage(req *chat.Request, r *rest) {
	parts, files := in.Data.Resolved.Messages[in.Data.TargetID].shown()
	for i, part := range parts {
		parts[i] = dispatch.WithoutMarkup(part)
	}
	var file *chat.Upload
	if len(files) > 0 {
		file = upload(files[0], r)
	}
	dispatch.Solve(req, parts, file)
}

// shown returns the texts and files that people see in t. It leaves out the previews of links, which nobody wrote.
func (t target) shown() (parts []string, files []*discordgo.MessageAttachment) {
	parts, files = append(splitSmallPrint(t.Content), textsOf(t.Components)...), t.Attachments
	for _, e := range t.Embeds {
		if e.Type != "" && e.Type != discordgo.EmbedTypeRich {
			continue
		}
		parts = append(append(parts, splitSmallPrint(e.Description)...), e.Title)
		for _, f := range e.Fields {
			parts = append(parts, f.Value)
		}
	}
	for _, forward := range t.Forwards {
		moreParts, moreFiles := forward.Message.shown()
		parts, files = append(parts, moreParts...), append(files, moreFiles...)
	}
	return parts, files
}

func textsOf(components []textComponent) (parts []string) {
	for _, c := range components {
		parts = slices.Concat(parts, splitSmallPrint(c.Content), textsOf(c.Components))
	}
	return parts
}

// splitSmallPrint returns a text's ordinary lines, and then its small print.
func splitSmallPrint(text string) []string {
	var main, small strings.Builder
	for line := range strings.Lines(text) {
		if rest, isSmall := strings.CutPrefix(line, "-# "); isSmall {
			small.WriteString(rest)
		} else {
			main.WriteString(line)
		}
	}
	return []string{main.String(), small.String()}
}
