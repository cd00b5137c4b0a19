package wire

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

// A Socket is a WebSocket of JSON frames on which nothing waits for ever. One
// goroutine may read while another writes.
type Socket struct {
	conn    *websocket.Conn
	silence time.Duration
	detach  func() bool
}

// Dial opens a socket, which says goodbye and closes when ctx ends. A read
// fails if the server sends nothing, not even a ping, for the given time.
func Dial(ctx context.Context, address string, silence time.Duration) (*Socket, error) {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: callTimeout}
	conn, _, err := dialer.DialContext(ctx, address, nil) //nolint:bodyclose // the dialer owns the handshake's body
	if err != nil {
		return nil, fmt.Errorf("dial: %w", Redact(err))
	}
	s := &Socket{conn: conn, silence: silence}
	conn.SetReadLimit(maxDelivery)
	pong := conn.PingHandler()
	conn.SetPingHandler(func(data string) error {
		if err := s.extend(); err != nil {
			return err
		}
		return pong(data)
	})
	s.detach = context.AfterFunc(ctx, func() {
		goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
		_ = conn.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second)) // a courtesy
		conn.Close()
	})
	return s, nil
}

// Tolerate changes how long the server may be silent. Only the reader may call it.
func (s *Socket) Tolerate(silence time.Duration) { s.silence = silence }

func (s *Socket) extend() error { return s.conn.SetReadDeadline(time.Now().Add(s.silence)) }

// Read decodes the next frame. A closing frame is a [*websocket.CloseError].
func (s *Socket) Read(frame any) error {
	if err := s.extend(); err != nil {
		return err
	}
	return s.conn.ReadJSON(frame)
}

// Write sends a frame.
func (s *Socket) Write(frame any) error {
	if err := s.conn.SetWriteDeadline(time.Now().Add(callTimeout)); err != nil {
		return err
	}
	return s.conn.WriteJSON(frame)
}

// Drop closes the socket without a goodbye, which would end a Discord session.
func (s *Socket) Drop() {
	if s.detach() {
		s.conn.Close()
	}
}
