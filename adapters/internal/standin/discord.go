package standin

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"
)

// The names of Discord's calls.
const (
	DiscordApplication  = "get application"
	DiscordRegister     = "put commands"
	DiscordListCommands = "get commands"
	DiscordFindGateway  = "get gateway"
	DiscordUser         = "get user"
	DiscordCallback     = "callback"
	DiscordEditOriginal = "edit original"
	DiscordFollowUp     = "follow up"
	DiscordPost         = "post message"
	DiscordEdit         = "edit message"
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
	permitUseCommands   = 1 << 31
	permitSendInThreads = 1 << 38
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

	key      ed25519.PrivateKey
	validate validator
	limits   limits
	commands map[string][]registered // by server, or "" for everywhere
	nonces   map[string]*Message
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
		limits:      limits{}, commands: map[string][]registered{}, nonces: map[string]*Message{},
	}
	s.Chat = newChat(tb, s)
	s.APIURL, s.AppID, s.GuildID = s.origin, s.newID('A'), s.newID('T')
	s.Token = base64.RawStdEncoding.EncodeToString([]byte(s.AppID)) + ".stand.in-SECRET"
	s.Gateway = newGateway(s)

	s.handleBot("GET /applications/@me", DiscordApplication, func(call) answer {
		return answer{body: object{"id": s.AppID, "verify_key": s.PublicKey, "interactions_endpoint_url": nullable(s.EndpointURL)}}
	})
	for _, scope := range []string{"", "/guilds/{guild}"} {
		s.handleBot("PUT /applications/{app}"+scope+"/commands", DiscordRegister, s.register)
		s.handleBot("GET /applications/{app}"+scope+"/commands", DiscordListCommands, s.listCommands)
	}
	s.handleBot("GET /gateway/bot", DiscordFindGateway, s.locate)
	s.handleAPI("GET /gateway", "get plain gateway", s.locate)
	s.handleBot("GET /users/{user}", DiscordUser, s.getUser)
	s.handleBot("POST /channels/{channel}/messages", DiscordPost, s.inChannel(s.post))
	s.handleBot("PATCH /channels/{channel}/messages/{message}", DiscordEdit, s.inChannel(s.patch))
	s.handleToken("POST /interactions/{id}/{token}/callback", DiscordCallback, s.callBack)
	s.handleToken("PATCH /webhooks/{app}/{token}/messages/@original", DiscordEditOriginal, s.editOriginal)
	s.handleToken("POST /webhooks/{app}/{token}", DiscordFollowUp, s.followUp)
	s.handle("GET /attachments/{id}/file", DiscordDownload, s.download)
	return s
}

func (*Discord) id(_ byte, n int64) string {
	const epoch = 1420070400000
	return strconv.FormatInt((time.Now().UnixMilli()-epoch)<<22|n%(1<<22), 10)
}

func (s *Discord) handleAPI(pattern, name string, serve func(call) answer) {
	s.handle(strings.Replace(pattern, " ", " /api/v9", 1), name, func(c call) answer {
		if !strings.HasPrefix(c.UserAgent(), "DiscordBot (") {
			s.complain("%s has the user agent %q", name, c.UserAgent())
		}
		if c.Header.Get("Authorization") != "" {
			if wait := s.limits.spend("global", 50, time.Second); wait > 0 {
				return s.slowDown(wait, true)
			}
		}
		return serve(c)
	})
}

// handleBot serves calls that need the bot's token.
func (s *Discord) handleBot(pattern, name string, serve func(call) answer) {
	s.handleAPI(pattern, name, func(c call) answer {
		if c.Header.Get("Authorization") != "Bot "+s.Token {
			return discordError(http.StatusUnauthorized, 0, "401: Unauthorized")
		}
		return serve(c)
	})
}

func (s *Discord) slowDown(wait time.Duration, global bool) answer {
	a := s.tooMany(wait, object{"message": "You are being rate limited.", "retry_after": wait.Seconds(), "global": global})
	if global {
		a.header.Set("X-RateLimit-Global", "true")
	}
	return a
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

// permissions returns what the bot may do in a channel.
func (s *Discord) permissions(in Channel) int64 {
	switch in.Kind {
	case Direct:
		return permitView | permitSend | permitAttach
	case Closed:
		return s.Permissions &^ (permitView | permitSend)
	default:
		return s.Permissions
	}
}

// inChannel applies a channel's permissions, and its limit of five calls in five seconds.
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
		case s.permissions(in)&permitView == 0:
			return discordError(http.StatusForbidden, 50001, "Missing Access")
		case s.permissions(in)&send == 0:
			return discordError(http.StatusForbidden, 50013, "Missing Permissions")
		}
		bucket := c.Method + in.ID
		if wait := s.limits.spend(bucket, 5, 5*time.Second); wait > 0 {
			return s.slowDown(wait, false)
		}
		a := serve(c, in)
		a.header = http.Header{}
		a.header.Set("X-RateLimit-Limit", "5")
		a.header.Set("X-RateLimit-Remaining", strconv.Itoa(int(s.limits[bucket].Tokens())))
		a.header.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", (s.limits.untilNext(bucket)+time.Millisecond).Seconds()))
		return a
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
	return answer{body: object{"id": s.nonces[draft.Nonce].ID, "channel_id": in.ID}}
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
