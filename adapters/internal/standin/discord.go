package standin

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// The names of Discord's calls.
const (
	DiscordApplication  = "get application"
	DiscordRegister     = "post command"
	DiscordListCommands = "get commands"
	DiscordFindGateway  = "get gateway"
	DiscordServers      = "get servers"
	DiscordUser         = "get user"
	DiscordCallback     = "callback"
	DiscordEditOriginal = "edit original"
	DiscordFollowUp     = "follow up"
	DiscordPost         = "post message"
	DiscordEdit         = "edit message"
	DiscordDelete       = "delete message"
	DiscordMember       = "get member"
	DiscordDialMain     = "dial gateway"
	DiscordDialResume   = "dial resume address"
	DiscordDownload     = "get attachment"
	DiscordIdentify     = "identify"
	DiscordResume       = "resume"
	DiscordHeartbeat    = "heartbeat"
)

// Discord's permission bits.
const (
	permitManageServer  = 1 << 5
	permitView          = 1 << 10
	permitSend          = 1 << 11
	permitAttach        = 1 << 15
	permitConnect       = 1 << 20
	permitUseCommands   = 1 << 31
	permitSendInThreads = 1 << 38
	permitExternalApps  = 1 << 50
)

// Discord stands in for Discord: one application, in one server. Its fields
// may be changed until the bot starts.
type Discord struct {
	*Chat
	*Gateway
	Token, PublicKey string // for the adapter's options
	AppID, GuildID   string
	Permissions      int64  // that the bot was invited with
	EndpointURL      string // the application's Interactions Endpoint URL
	// CommandsOnly has the application added without the bot scope, so that it is no member.
	CommandsOnly bool
	// UserInstalled has it added to people's accounts instead of the server. Set CommandsOnly too.
	UserInstalled bool
	// OtherServers is how many more servers the bot is a member of.
	OtherServers int
	Skew         time.Duration // how far Discord's clock is ahead of the bot's
	Limits       Limits
	// Application holds the install settings, as Discord reports them.
	Application map[string]any

	key      ed25519.PrivateKey
	validate validator
	limits   limits
	windows  map[string]window
	types    map[string]int          // of the channels that [ChannelKind] cannot describe
	commands map[string][]registered // by server, or "" for everywhere
	nonces   map[string]*Message
	modals   map[string]Message // the first that each user saw under each custom_id
	picks    map[pick]string    // the value that a menu still shows as picked
	readOnly map[string]bool    // the channels in which only admins may send messages
	revoked  bool
}

// NewDiscord starts a stand-in that stops when the test ends.
func NewDiscord(tb testing.TB) *Discord {
	tb.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		tb.Fatal(err)
	}
	s := &Discord{
		PublicKey: hex.EncodeToString(public), key: private, validate: newValidator(tb),
		Permissions: permitView | permitSend | permitSendInThreads | permitAttach,
		limits:      limits{}, windows: map[string]window{}, types: map[string]int{},
		commands: map[string][]registered{}, nonces: map[string]*Message{},
		modals: map[string]Message{}, picks: map[pick]string{}, readOnly: map[string]bool{},
		Application: object{"bot_public": true, "integration_types_config": object{"0": object{}}},
	}
	s.Chat = newChat(tb, s)
	s.APIURL, s.AppID, s.GuildID = s.origin, s.newID('A'), s.newID('T')
	s.Token = base64.RawStdEncoding.EncodeToString([]byte(s.AppID)) + ".stand.in-SECRET"
	s.Gateway = newGateway(s)

	s.handleBot("GET /applications/@me", DiscordApplication, func(call) answer {
		app := object{"id": s.AppID, "verify_key": s.PublicKey, "interactions_endpoint_url": nullable(s.EndpointURL)}
		maps.Copy(app, s.Application)
		return answer{body: app}
	})
	for _, scope := range []string{"", "/guilds/{guild}"} {
		s.handleBot("POST /applications/{app}"+scope+"/commands", DiscordRegister, s.register)
		s.handleBot("GET /applications/{app}"+scope+"/commands", DiscordListCommands, s.listCommands)
	}
	s.handleBot("GET /gateway/bot", DiscordFindGateway, s.locate)
	s.handleAPI("GET /gateway", "get plain gateway", s.locate)
	s.handleBot("GET /users/@me/guilds", DiscordServers, s.listServers)
	s.handleBot("GET /users/{user}", DiscordUser, s.getUser)
	s.handleBot("GET /guilds/{guild}/members/{user}", DiscordMember, s.getMember)
	s.handleBot("DELETE /channels/{channel}/messages/{message}", DiscordDelete, s.inChannel(s.delete))
	s.handleBot("POST /channels/{channel}/messages", DiscordPost, s.inChannel(s.post))
	s.handleBot("PATCH /channels/{channel}/messages/{message}", DiscordEdit, s.inChannel(s.patch))
	s.handleToken("POST /interactions/{id}/{token}/callback", DiscordCallback, s.callBack)
	s.handleToken("PATCH /webhooks/{app}/{token}/messages/@original", DiscordEditOriginal, s.editOriginal)
	s.handleToken("POST /webhooks/{app}/{token}", DiscordFollowUp, s.followUp)
	s.handle("GET /attachments/{id}/file", DiscordDownload, s.download)
	return s
}

// id returns a snowflake, which holds the time at which it was made.
func (s *Discord) id(_ byte, n int64) string {
	const epoch = 1420070400000
	return strconv.FormatInt((time.Now().Add(s.Skew).UnixMilli()-epoch)<<22|n%(1<<22), 10)
}

func (s *Discord) handleAPI(pattern, name string, serve func(call) answer) {
	s.handle(strings.Replace(pattern, " ", " /api/v9", 1), name, func(c call) answer {
		if !strings.HasPrefix(c.UserAgent(), "DiscordBot (") {
			s.complain("%s has the user agent %q", name, c.UserAgent())
		}
		a := s.limitGlobally(c, serve)
		return a.with("Date", time.Now().Add(s.Skew).UTC().Format(http.TimeFormat))
	})
}

// handleBot serves calls that need the bot's token.
func (s *Discord) handleBot(pattern, name string, serve func(call) answer) {
	s.handleAPI(pattern, name, func(c call) answer {
		if c.Header.Get("Authorization") != "Bot "+s.Token || s.revoked {
			return discordError(http.StatusUnauthorized, 0, "401: Unauthorized")
		}
		return serve(c)
	})
}

func discordError(status, code int, message string) answer {
	return answer{status: status, body: object{"code": code, "message": message}}
}

// invalid refuses a malformed body.
func (s *Discord) invalid(what string, err error) answer {
	s.complain("Discord would refuse this %s: %v", what, err)
	return discordError(http.StatusBadRequest, 50035, "Invalid Form Body")
}

func (s *Discord) getUser(c call) answer {
	u, ok := s.users[c.PathValue("user")]
	if !ok {
		return discordError(http.StatusNotFound, 10013, "Unknown User")
	}
	return answer{body: discordUser(u)}
}

// listServers returns a page of the servers of which the bot is a member, in order of id.
func (s *Discord) listServers(c call) answer {
	after, _ := strconv.Atoi(c.FormValue("after"))
	limit, _ := strconv.Atoi(c.FormValue("limit"))
	if limit < 1 || limit > 200 {
		return s.invalid("page", errors.New("its limit is from 1 to 200"))
	}
	page := []object{}
	for id := after + 1; id <= s.OtherServers; id++ {
		page = append(page, object{"id": strconv.Itoa(id), "name": "Another"})
	}
	if !s.CommandsOnly && c.FormValue("after") != s.GuildID {
		page = append(page, object{"id": s.GuildID, "name": "Stand-in"})
	}
	return answer{body: page[:min(len(page), limit)]}
}

// GroupDM adds a conversation among people, without the bot.
func (s *Discord) GroupDM() Channel { return s.typed(s.Channel(Closed), groupDM) }

func (s *Discord) getMember(c call) answer {
	u, ok := s.users[c.PathValue("user")]
	if !ok || s.CommandsOnly || c.PathValue("guild") != s.GuildID {
		return discordError(http.StatusNotFound, 10007, "Unknown Member")
	}
	member := discordMember(u)
	member["user"] = discordUser(u)
	return answer{body: member}
}

// Revoke resets the bot's token. Connections that are open stay so.
func (s *Discord) Revoke() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.revoked = true
}

// The types of channel that need more than the bot's usual permissions.
const (
	voiceChannel  = 2
	groupDM       = 3
	privateThread = 12
)

// VoiceChat adds a voice channel's chat, where posting needs the Connect permission.
func (s *Discord) VoiceChat() Channel { return s.typed(s.Channel(Public), voiceChannel) }

// PrivateThread adds a private thread, to which the bot has not been added.
func (s *Discord) PrivateThread() Channel { return s.typed(s.Channel(Thread), privateThread) }

func (s *Discord) typed(in Channel, channelType int) Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.types[in.ID] = channelType
	return in
}

// MakeReadOnly leaves only admins, and the bot, able to send messages in a channel.
func (s *Discord) MakeReadOnly(in Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.readOnly[in.ID] = true
}

// permissions returns what the bot may do in a channel.
func (s *Discord) permissions(in Channel) int64 {
	switch {
	case in.Kind == Direct:
		return permitView | permitSend | permitAttach
	case s.CommandsOnly:
		return permitAttach // only what a reply can use
	case in.Kind == Closed:
		return s.Permissions &^ (permitView | permitSend)
	default:
		return s.Permissions
	}
}

// inChannel applies a channel's permissions and its rate limit.
func (s *Discord) inChannel(serve func(call, Channel) answer) func(call) answer {
	return func(c call) answer {
		in, ok := s.channels[c.PathValue("channel")]
		send := int64(permitSend)
		if in.Kind == Thread {
			send = permitSendInThreads
		}
		switch {
		case !ok:
			return discordError(http.StatusNotFound, 10003, "Unknown Channel")
		case s.permissions(in)&permitView == 0, s.types[in.ID] == privateThread,
			s.types[in.ID] == voiceChannel && s.permissions(in)&permitConnect == 0:
			return discordError(http.StatusForbidden, 50001, "Missing Access")
		case s.permissions(in)&send == 0, c.uploads() && s.permissions(in)&permitAttach == 0:
			return discordError(http.StatusForbidden, 50013, "Missing Permissions")
		}
		return s.limitChannel(c, in, serve)
	}
}

func (s *Discord) post(c call, in Channel) answer {
	m, draft, err := s.readMessage(c, "MessageCreateRequest", Message{})
	if draft.Flags&ephemeralFlag != 0 {
		err = errors.New("a channel message cannot be ephemeral")
	}
	if err != nil {
		return s.invalid("message", err)
	}
	if !draft.EnforceNonce || s.nonces[draft.Nonce] == nil {
		s.nonces[draft.Nonce] = s.create(m, in, "", false)
	}
	posted := s.nonces[draft.Nonce]
	if s.find(posted.Channel.ID, posted.ID) == nil {
		return discordError(http.StatusNotFound, 10008, "Unknown Message")
	}
	return answer{body: object{"id": posted.ID, "channel_id": posted.Channel.ID}}
}

func (s *Discord) patch(c call, in Channel) answer {
	old := s.find(in.ID, c.PathValue("message"))
	if old == nil || old.ephemeral {
		return discordError(http.StatusNotFound, 10008, "Unknown Message")
	}
	m, _, err := s.readMessage(c, "MessageEditRequestPartial", *old)
	if err != nil {
		return s.invalid("edit", err)
	}
	s.edit(old, m)
	return answer{body: object{"id": old.ID, "channel_id": in.ID}}
}

func (s *Discord) delete(c call, in Channel) answer {
	old := s.find(in.ID, c.PathValue("message"))
	if old == nil || old.ephemeral {
		return discordError(http.StatusNotFound, 10008, "Unknown Message")
	}
	s.messages = slices.DeleteFunc(s.messages, func(m *Message) bool { return m == old })
	return answer{status: http.StatusNoContent}
}

func (s *Discord) download(c call) answer {
	if c.Header.Get("Authorization") != "" {
		s.complain("the bot sent its token with a download")
	}
	if d := s.deliveries[c.PathValue("id")]; d != nil && d.file != nil {
		return answer{body: d.file.Data}
	}
	return answer{status: http.StatusNotFound}
}

func nullable(s string) any {
	if s == "" {
		return nil
	}
	return s
}
