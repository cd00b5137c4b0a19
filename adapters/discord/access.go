package discord

import (
	"context"
	"slices"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/bwmarrin/discordgo"
)

// What to do when the bot may not post.
const (
	channelFix = "Ask an admin to give me the View Channel and Send Messages permissions here."
	threadFix  = "Ask an admin to give me the View Channel and Send Messages in Threads permissions in this " +
		"thread's channel."
	privateThreadFix = "Mention me in this private thread, which adds me to it. " +
		"I also need the View Channel and Send Messages in Threads permissions in its channel."
	voiceFix = "Ask an admin to give me the View Channel, Connect and Send Messages permissions in this voice channel."
	scopeFix = `If I'm not in the server's member list, it has only my commands: ` +
		`ask an admin to add me with the link that "coinbot setup discord" prints.`
	// anyAccessFix is for a channel of which nothing is known.
	anyAccessFix = channelFix + " A thread needs Send Messages in Threads, and a voice channel Connect. " +
		"In a private thread, mention me. " + scopeFix
)

// replyPermissions are the most that Discord reports for an application that
// was added without the bot scope.
const replyPermissions = discordgo.PermissionAttachFiles | discordgo.PermissionEmbedLinks |
	discordgo.PermissionMentionEveryone | discordgo.PermissionUseExternalEmojis

// accessFix says what to do if the bot may not post where in was made.
func (in *interaction) accessFix() string {
	fix := channelFix
	switch kind := in.Channel.Type; {
	case kind == discordgo.ChannelTypeGuildPrivateThread:
		fix = privateThreadFix
	case in.inThread():
		fix = threadFix
	case kind == discordgo.ChannelTypeGuildVoice, kind == discordgo.ChannelTypeGuildStageVoice:
		fix = voiceFix
	}
	if in.AppPermissions != nil && *in.AppPermissions&^replyPermissions == 0 {
		return scopeFix + " Otherwise: " + fix
	}
	return fix
}

// cannotPost returns an error if the bot's permissions show that a post would be refused. In a private
// thread or voice chat they show nothing, and it returns nil.
func (in *interaction) cannotPost() *chat.CannotPostError {
	if in.cameWithSender() {
		fix := "I'm here only through someone's own account. An admin can add me to a server:"
		return &chat.CannotPostError{Fix: fix, Absent: true, Invite: inviteURL(in.AppID)}
	}
	if in.GuildID == "" || in.AppPermissions == nil || in.allowsSending(*in.AppPermissions) {
		return nil
	}
	return &chat.CannotPostError{Fix: in.accessFix()}
}

// onlyByUserInstall reports whether in could have come only because someone added the bot to their own account.
func (in *interaction) onlyByUserInstall() bool {
	_, byUser := in.Owners[userInstalled]
	_, byServer := in.Owners[serverInstalled]
	return in.Context == inOtherDM || byUser && !byServer
}

// cameWithSender reports whether the bot is not in the server or conversation, but was added to an account.
func (in *interaction) cameWithSender() bool {
	withTheBot := in.GuildID == "" && in.Context != inOtherDM
	return in.onlyByUserInstall() && !withTheBot
}

// refuseUserInstall stands in for the bot, for a request that it is not to serve. Such a request can come
// from an old button or an earlier registration.
func refuseUserInstall(context.Context, chat.Request) chat.Reply {
	const text = "I work only in servers that have added me. " +
		"Whoever runs this bot can change that with its setting discord.user_install."
	return chat.Reply{Message: chat.Message{Body: []chat.Span{{Text: text}}}}
}

// permissionUseExternalApps is newer than the library.
const permissionUseExternalApps = 1 << 50

// readOnly says why the channel is not to see a reply to this member, if it is not. Discord would post the reply to
// a press where they may not send messages. Through a user install, it would make the reply private unasked.
func (in *interaction) readOnly() string {
	granted, external := in.Member.Permissions, in.cameWithSender()
	switch {
	case in.GuildID == "":
	case (in.Message != nil || external) && !in.allowsSending(granted):
		return "You can't send messages in this channel"
	case external && !grants(granted, permissionUseExternalApps):
		return "You can't Use External Apps in this channel"
	}
	return ""
}

// allowsSending reports whether the permissions are enough to send a message where in was made.
func (in *interaction) allowsSending(granted int64) bool {
	needed := int64(discordgo.PermissionViewChannel | discordgo.PermissionSendMessages)
	if in.inThread() {
		needed = discordgo.PermissionViewChannel | discordgo.PermissionSendMessagesInThreads
	}
	return grants(granted, needed)
}

func grants(granted, needed int64) bool {
	return granted&needed == needed || granted&discordgo.PermissionAdministrator != 0
}

// withinRights turns a new public message into a private one if the channel is read-only for its sender.
func withinRights(req chat.Request, reply chat.Reply) chat.Reply {
	if req.ReadOnly == "" || reply.Audience != chat.Public || reply.Replaces(req.Origin) {
		return reply
	}
	reply.Audience = chat.Private
	note := chat.Span{Text: req.ReadOnly + ", so only you see this.\n"}
	reply.Body = slices.Concat([]chat.Span{note}, reply.Body)
	return reply
}
