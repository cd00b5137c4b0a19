package wire

import (
	"errors"
	"io"
	"net/http"
	"time"
)

const (
	maxDelivery = 1 << 20 // bytes in one command or press
	readTimeout = 5 * time.Second
)

// ReadBody reads a delivery's body within limits of size and time. If it
// cannot, it answers the request and reports false.
func ReadBody(w http.ResponseWriter, r *http.Request) ([]byte, bool) {
	// A writer that has no deadlines is not a network connection.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(readTimeout))
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxDelivery))
	if err == nil {
		return body, true
	}
	status := http.StatusBadRequest
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status = http.StatusRequestEntityTooLarge
	}
	http.Error(w, http.StatusText(status), status)
	return nil, false
}
