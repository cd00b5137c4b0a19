package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/coinbot/coinbot/adapters/internal/wire"
	"github.com/coinbot/coinbot/bot"
)

// rest makes calls through discordgo, but leaves retries and rate limits to the
// HTTP client. The library's own limiter makes all interactions queue for one
// bucket, keeps a bucket for each for ever, and sleeps past any deadline.
type rest struct {
	token string
	asBot caller
	// byToken answers interactions, whose URLs carry their own token. Without
	// the bot's, these calls are exempt from the global rate limit.
	byToken     caller
	attachments wire.Downloader
}

func newREST(origin *url.URL, token string) *rest {
	client := wire.NewClient()
	session := func(authorization string) caller {
		const agent = "DiscordBot (https://github.com/coinbot/coinbot, " + discordgo.VERSION + ")"
		return caller{origin.String(), &discordgo.Session{Token: authorization, Client: client, UserAgent: agent}}
	}
	return &rest{
		token:       token,
		asBot:       session("Bot " + token),
		byToken:     session(""),
		attachments: wire.Downloader{Client: client, API: origin, Hosts: []string{"cdn.discordapp.com", "media.discordapp.net"}},
	}
}

type caller struct {
	origin  string
	session *discordgo.Session
}

// send calls one of discordgo's endpoints with a payload in JSON and any
// files, and returns the response's body.
func (c caller) send(ctx context.Context, method, endpoint string, payload any, files ...bot.File) ([]byte, error) {
	contentType, body, err := encode(payload, files)
	if err != nil {
		return nil, err
	}
	address := c.origin + strings.TrimPrefix(endpoint, discordgo.EndpointDiscord)
	unshared := discordgo.NewRatelimiter().LockBucket("")
	response, err := c.session.RequestWithLockedBucket(method, address, contentType, body, unshared, 0, discordgo.WithContext(ctx))
	if refused, ok := errors.AsType[*discordgo.RESTError](err); ok && refused.Message == nil {
		refused.ResponseBody = nil // not Discord's own: a proxy's page may repeat the URL, with its token
	}
	return response, wire.Redact(err)
}

func encode(payload any, files []bot.File) (contentType string, body []byte, err error) {
	if payload == nil {
		return "", nil, nil
	}
	if len(files) == 0 {
		body, err = json.Marshal(payload)
		return "application/json", body, err
	}
	parts := make([]*discordgo.File, len(files))
	for i, f := range files {
		parts[i] = &discordgo.File{Name: f.Name, ContentType: mime.TypeByExtension(path.Ext(f.Name)), Reader: bytes.NewReader(f.Data)}
	}
	return discordgo.MultipartBodyWithJSON(payload, parts)
}

// get fetches an endpoint as the bot.
func get[T any](ctx context.Context, r *rest, endpoint string) (T, error) {
	var result T
	body, err := r.asBot.send(ctx, http.MethodGet, endpoint, nil)
	if err == nil {
		err = json.Unmarshal(body, &result)
	}
	return result, err
}

// refusal returns the HTTP status and Discord's error code, or zeros if err is
// not an answer from Discord.
func refusal(err error) (status, code int) {
	refused, ok := errors.AsType[*discordgo.RESTError](err)
	if !ok {
		return 0, 0
	}
	if refused.Message != nil {
		code = refused.Message.Code
	}
	return refused.Response.StatusCode, code
}
