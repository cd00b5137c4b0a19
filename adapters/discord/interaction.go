package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"github.com/coinbot/coinbot/adapters/internal/dispatch"
	"github.com/coinbot/coinbot/adapters/internal/layout"
	"github.com/coinbot/coinbot/adapters/internal/wire"
)

// An interaction is the part of Discord's payload that the bot reads.
// [discordgo.Interaction] lacks the channel's type, and cannot be decoded if
// the pressed message holds a component newer than the library.
type interaction struct {
	ID        string                    `json:"id"`
	AppID     string                    `json:"application_id"`
	Type      discordgo.InteractionType `json:"type"`
	Token     string                    `json:"token"`
	GuildID   string                    `json:"guild_id"`
	ChannelID string                    `json:"channel_id"`
	Context   int                       `json:"context"`
	// Owners has an entry for each kind of install through which the interaction could have come.
	Owners         map[int]string   `json:"authorizing_integration_owners"`
	AppPermissions *int64           `json:"app_permissions,string"`
	Member         discordgo.Member `json:"member"` // in a server
	User           *discordgo.User  `json:"user"`   // in a direct message
	Channel        struct {
		Type     discordgo.ChannelType `json:"type"`
		ParentID string                `json:"parent_id"` // a thread's channel, or a channel's category
	} `json:"channel"`
	Message *struct {
		Flags discordgo.MessageFlags `json:"flags"`
	} `json:"message"` // that was pressed, or whose button opened the form
	Data struct {
		Name       string                                              `json:"name"`
		Type       discordgo.ApplicationCommandType                    `json:"type"`
		CustomID   string                                              `json:"custom_id"`
		Options    []discordgo.ApplicationCommandInteractionDataOption `json:"options"`
		Resolved   resolved                                            `json:"resolved"`
		TargetID   string                                              `json:"target_id"` // the message whose menu was used
		Values     []string                                            `json:"values"`    // picked from a menu
		Components []struct {
			Component filledField `json:"component"`
		} `json:"components"` // a form's labels
	} `json:"data"`
}

// resolved holds what an interaction's ids stand for.
type resolved struct {
	Users       map[string]*discordgo.User              `json:"users"`
	Members     map[string]*discordgo.Member            `json:"members"`
	Attachments map[string]*discordgo.MessageAttachment `json:"attachments"`
	Messages    map[string]target                       `json:"messages"`
}

// isFor reports false for the application's other commands, which another
// program may be answering.
func (in *interaction) isFor(slash layout.Slash) bool {
	sent := in.Type == discordgo.InteractionApplicationCommand
	beingTyped := in.Type == discordgo.InteractionApplicationCommandAutocomplete
	isOurSlash := in.Data.Name == string(slash) && in.Data.Type <= discordgo.ChatApplicationCommand
	return !sent && !beingTyped || in.isSolveThis() || isOurSlash
}

func (in *interaction) isSolveThis() bool {
	return in.Data.Type == discordgo.MessageApplicationCommand && in.Data.Name == dispatch.SolveThis
}

// groupPrefix starts the workspace of a conversation that the bot is not in.
const groupPrefix = "group-"

// workspace returns whose data the interaction is about. A conversation is in no server, and must not share
// one with everybody else's. One with the bot belongs to its person, and any other to all who are in it.
func (in *interaction) workspace(sender *discordgo.User) chat.WorkspaceID {
	switch {
	case in.GuildID != "":
		return chat.WorkspaceID(in.GuildID)
	case in.Context == inOtherDM:
		return chat.WorkspaceID(groupPrefix + in.ChannelID)
	}
	return chat.WorkspaceID("dm-" + sender.ID)
}

// request translates a command, whole or half typed, a press or a submitted form.
// It reports false for anything else.
func (in *interaction) request(r *rest) (chat.Request, bool) {
	sender := cmp.Or(in.Member.User, in.User)
	if sender == nil {
		return chat.Request{}, false
	}
	req := chat.Request{
		ID: chat.DeliveryID(in.ID),
		Place: chat.Place{
			Platform:  chat.Discord,
			Workspace: in.workspace(sender),
			Channel:   chat.ChannelID(in.ChannelID),
		},
		Origin:     in.origin(),
		Text:       in.Data.CustomID,
		From:       person(sender, &in.Member),
		Directory:  directory{in, r},
		CannotPost: in.cannotPost(),
		ReadOnly:   in.readOnly(),
		MaxFields:  maxFormParts,
	}
	if in.inThread() {
		req.Parent = chat.ChannelID(in.Channel.ParentID)
	}
	switch in.Type {
	case discordgo.InteractionApplicationCommand:
		if in.isSolveThis() {
			in.readMessage(&req, r)
		} else {
			in.readCommand(&req, r)
		}
		return req, true
	case discordgo.InteractionApplicationCommandAutocomplete:
		in.readCommand(&req, r)
		return req, req.Focus != "" // without which the command would be run
	case discordgo.InteractionMessageComponent:
		if in.isPick() {
			req.Text = in.Data.Values[0]
		}
		return req, true
	case discordgo.InteractionModalSubmit:
		in.readForm(&req, r)
		return req, req.Text != ""
	default:
		return chat.Request{}, false
	}
}

// isPick reports whether an item was picked from a message's menu.
func (in *interaction) isPick() bool { return len(in.Data.Values) > 0 }

func (in *interaction) origin() chat.Origin {
	switch {
	case in.Message == nil:
		return chat.Typed
	case in.Message.Flags&discordgo.MessageFlagsEphemeral != 0:
		return chat.PrivatePress
	default:
		return chat.PublicPress
	}
}

// readCommand fills in the command's name, options, file and focus.
func (in *interaction) readCommand(req *chat.Request, r *rest) {
	var name []string
	req.Options = make(map[string]string)
	var read func(discordgo.ApplicationCommandInteractionDataOption)
	read = func(o discordgo.ApplicationCommandInteractionDataOption) {
		switch o.Type {
		case discordgo.ApplicationCommandOptionSubCommandGroup, discordgo.ApplicationCommandOptionSubCommand:
			name = append(name, o.Name)
			for _, inner := range o.Options {
				if inner != nil {
					read(*inner)
				}
			}
		case discordgo.ApplicationCommandOptionAttachment:
			req.File = in.upload(asTyped(o.Value), r)
		case discordgo.ApplicationCommandOptionUser:
			req.Options[o.Name] = "<@" + asTyped(o.Value) + ">"
		default:
			req.Options[o.Name] = asTyped(o.Value)
		}
		if o.Focused {
			req.Focus = o.Name
		}
	}
	for _, o := range in.Data.Options {
		read(o)
	}
	req.Text = strings.Join(name, " ")
}

// upload returns the attachment with that id, or nil.
func (in *interaction) upload(id string, r *rest) *chat.Upload {
	return upload(in.Data.Resolved.Attachments[id], r)
}

func upload(file *discordgo.MessageAttachment, r *rest) *chat.Upload {
	if file == nil {
		return nil
	}
	open := func(ctx context.Context) (io.ReadCloser, error) {
		body, err := r.attachments.Open(ctx, file.URL)
		if errors.Is(err, wire.ErrWithheld) {
			return nil, chat.WithheldError("Discord no longer has that file. Attach it again.")
		}
		return body, err
	}
	return &chat.Upload{Name: file.Filename, Size: int64(file.Size), Open: open}
}

// asTyped writes a value from JSON as a person would type it.
func asTyped(value any) string {
	switch v := value.(type) {
	case string:
		return strings.ReplaceAll(v, "<@!", "<@") // the older way to write a mention
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		if v {
			return "yes"
		}
		return "no"
	}
	return ""
}

func (in *interaction) inThread() bool { return (&discordgo.Channel{Type: in.Channel.Type}).IsThread() }

func person(user *discordgo.User, member *discordgo.Member) chat.Person {
	p := chat.Person{ID: chat.UserID(user.ID), Name: cmp.Or(user.GlobalName, user.Username), Bot: user.Bot}
	if member != nil && member.Nick != "" {
		p.Name = member.Nick
	}
	return p
}

// A directory answers from what came with the interaction, where it can.
type directory struct {
	in   *interaction
	rest *rest
}

func (d directory) IsAdmin(context.Context) (bool, error) {
	return d.in.Member.Permissions&(discordgo.PermissionAdministrator|discordgo.PermissionManageServer) != 0, nil
}

// Zone is empty, since Discord tells no bot a time zone.
func (directory) Zone(context.Context) (string, error) { return "", nil }

func (d directory) Lookup(ctx context.Context, id chat.UserID) (chat.Person, error) {
	resolved := d.in.Data.Resolved
	if user := resolved.Users[string(id)]; user != nil {
		return person(user, resolved.Members[string(id)]), nil
	}
	if !isSnowflake(string(id)) {
		return chat.Person{}, fmt.Errorf("discord: %q is not an account's id", id)
	}
	user, err := get[discordgo.User](ctx, d.rest, discordgo.EndpointUser(string(id)))
	if err != nil {
		return chat.Person{}, fmt.Errorf("discord: looking up an account: %w", err)
	}
	return person(&user, nil), nil
}
