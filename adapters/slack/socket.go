package slack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"
	"golang.org/x/sync/errgroup"

	"github.com/coinbot/coinbot/adapters/internal/wire"
)

// sockets is how many connections are kept, so that one that Slack closes
// without warning leaves no gap.
const sockets = 2

// pongPatience is how long a pinged socket may stay silent. Pongs often take over five seconds.
const pongPatience = 30 * time.Second

var errSocketModeOff = wire.Fatalf("slack: Socket Mode is off: turn it on in the app's settings, " +
	"or replace slack.app_token with slack.signing_secret")

var errTooManySockets = errors.New("too_many_websockets: Slack allows an app ten sockets, " +
	"and each running bot keeps two: " +
	"stop other copies of the bot, or use HTTP mode; sockets left by a crash close by themselves")

// listen receives in Socket Mode until ctx ends or a fault is fatal.
//
// It stands in for [socketmode.Client], which closes a connection at Slack's
// first warning, before it has another, and so loses what is sent meanwhile.
func (a *Adapter) listen(ctx context.Context) error {
	var readers sync.WaitGroup
	defer readers.Wait()

	keepers, ctx := errgroup.WithContext(ctx)
	connect := func(ctx context.Context) (bool, error) {
		address, err := a.socketURL(ctx)
		if err != nil {
			return false, err
		}
		socket, err := wire.Dial(ctx, address, a.timing.silence)
		if err != nil {
			return false, err
		}
		retired := make(chan retirement, 1)
		readers.Go(func() { a.read(socket, retired) })
		r := <-retired
		return r.delivered, r.cause
	}
	for range sockets {
		keepers.Go(func() error { return wire.Keep(ctx, a.log, a.onReconnect, connect) })
	}
	return keepers.Wait()
}

func (a *Adapter) socketURL(ctx context.Context) (string, error) {
	opened, err := a.post(ctx, a.openURL, a.appToken, nil)
	switch {
	case err != nil:
		return "", diagnose("app", appTokenFix, err)
	case strings.Contains(strings.Join(opened.ResponseMetadata.Messages, " "), "Socket Mode is not turned on"):
		return "", errSocketModeOff // the socket would open, and stay silent
	}
	return opened.URL, nil
}

// A retirement says that a connection needs replacing.
type retirement struct {
	delivered bool
	cause     error
}

// read serves a connection for as long as Slack keeps it open, which may be well after it has asked to be
// replaced. Only its first such request counts.
func (a *Adapter) read(socket *wire.Socket, retired chan<- retirement) {
	defer socket.Drop()
	var greeted, delivered bool
	var writing sync.Mutex // submissions are acknowledged from goroutines of their own
	retire := func(cause error) {
		if retired != nil {
			retired <- retirement{delivered, cause}
			retired = nil
		}
	}
	for {
		var envelope socketmode.Request
		if err := socket.Read(&envelope); err != nil {
			retire(err)
			return
		}
		switch {
		case envelope.Type == socketmode.RequestTypeHello && !greeted:
			greeted = true
			first := !a.link.Up()
			conn := a.link.AddSocket(socket, socket.Ping, pongPatience)
			defer conn.Close()
			socket.OnPong(conn.Answered)
			if first {
				a.log.Info("ready", "transport", "socket")
			}
		case envelope.Type == socketmode.RequestTypeDisconnect && envelope.Reason == "link_disabled":
			retire(errSocketModeOff)
		case envelope.Reason == "too_many_websockets":
			retire(errTooManySockets)
		case envelope.Type == socketmode.RequestTypeDisconnect:
			retire(fmt.Errorf("slack is closing the connection: %s", envelope.Reason))
		case envelope.EnvelopeID != "":
			delivered = true
			d, err := a.open(envelope)
			if err != nil {
				a.log.Warn("ignoring an unreadable envelope", "type", envelope.Type, "error", err)
			}
			if err != nil && envelope.Type == socketmode.RequestTypeInteractive {
				continue // unacknowledged, so that Slack shows a failure and does not close a form
			}
			a.accept(d, func(payload *slack.ViewSubmissionResponse) bool {
				writing.Lock()
				defer writing.Unlock()
				err := socket.Write(acknowledgement{envelope.EnvelopeID, payload})
				if err != nil {
					socket.Drop() // which ends the reading too
				}
				return err == nil
			})
		}
	}
}

type acknowledgement struct {
	EnvelopeID string                        `json:"envelope_id"`
	Payload    *slack.ViewSubmissionResponse `json:"payload,omitempty"`
}

// open returns the delivery in an envelope, or nil if there is nothing to answer.
func (a *Adapter) open(envelope socketmode.Request) (d *delivery, err error) {
	switch envelope.Type {
	case socketmode.RequestTypeSlashCommands:
		var command slack.SlashCommand
		err = json.Unmarshal(envelope.Payload, &command)
		if err == nil {
			d = commanded(command)
		}
	case socketmode.RequestTypeInteractive:
		d, err = a.interacted(envelope.Payload)
	case socketmode.RequestTypeEventsAPI:
		if a.host != nil {
			_, err = a.host.notice(envelope.Payload)
		}
	}
	return d, err
}
