package wire

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	maxDelivery = 1 << 20 // bytes in one command or press
	maxDownload = 8 << 20 // above the limit of every command, so that the command explains its own
	readTimeout = 5 * time.Second
)

// ParseAPIURL checks a configured API address. Its error does not quote the
// address, which may hold a password.
func ParseAPIURL(address string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(address, "/") + "/")
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("api_url is not an http:// or https:// address")
	}
	return u, nil
}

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

// A Downloader fetches the files that people attach, from a platform's own
// hosts and no others.
type Downloader struct {
	Client        *http.Client
	API           *url.URL // its origin is trusted
	Hosts         []string // trusted over HTTPS
	Authorization string   // the header's value, if the platform wants one
}

// Open starts a download. Reading fails once it passes the size cap.
func (d Downloader) Open(ctx context.Context, address string) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, fmt.Errorf("download: %w", Redact(err))
	}
	if !d.trusts(req.URL) {
		return nil, fmt.Errorf("download: %s://%s is not the platform's", req.URL.Scheme, req.URL.Host)
	}
	if d.Authorization != "" {
		req.Header.Set("Authorization", d.Authorization)
	}
	resp, err := d.Client.Do(req)
	if err != nil {
		return nil, fmt.Errorf("download: %w", Redact(err))
	}
	if resp.StatusCode != http.StatusOK {
		resp.Body.Close()
		return nil, fmt.Errorf("download: %s", resp.Status)
	}
	return http.MaxBytesReader(nil, resp.Body, maxDownload), nil
}

func (d Downloader) trusts(u *url.URL) bool {
	return u.Scheme == d.API.Scheme && u.Host == d.API.Host ||
		u.Scheme == "https" && slices.Contains(d.Hosts, u.Host)
}
