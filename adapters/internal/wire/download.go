package wire

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

const (
	maxDownload  = 10 << 20 // above the limit of every command, so that each explains its own
	maxRedirects = 3
)

// ErrWithheld reports that a platform will not give out a file, however often it is asked.
var ErrWithheld = errors.New("download: the platform withholds the file")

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
	if err := d.authorize(req, d.API); err != nil {
		return nil, fmt.Errorf("download: %w", err)
	}
	client := *d.Client
	client.CheckRedirect = func(next *http.Request, via []*http.Request) error {
		if len(via) > maxRedirects {
			return errors.New("too many redirects")
		}
		// A file host may not lead back to the API's, which serves the sign-in page.
		if d.authorize(next, via[len(via)-1].URL) != nil {
			return http.ErrUseLastResponse
		}
		return nil
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, fmt.Errorf("download: %w", Redact(err))
	}
	if isWithheld(resp, req.URL) {
		resp.Body.Close()
		return nil, ErrWithheld
	}
	if resp.StatusCode != http.StatusOK {
		resp.Body.Close()
		return nil, fmt.Errorf("download: %s", resp.Status)
	}
	return http.MaxBytesReader(nil, resp.Body, maxDownload), nil
}

// isWithheld reports whether resp is a refusal of the file at address, a redirect to a sign-in page, or that page.
func isWithheld(resp *http.Response, address *url.URL) bool {
	switch resp.StatusCode {
	case http.StatusOK:
		isPage := strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html")
		return isPage && !strings.HasPrefix(strings.ToLower(path.Ext(address.Path)), ".htm")
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusGone:
		return true
	}
	return resp.StatusCode >= http.StatusMultipleChoices && resp.StatusCode < http.StatusBadRequest
}

// authorize gives req the token, or fails unless it is for a file host or for origin.
func (d Downloader) authorize(req *http.Request, origin *url.URL) error {
	u := req.URL
	isOrigin := u.Scheme == origin.Scheme && u.Host == origin.Host
	isFileHost := u.Scheme == "https" && slices.Contains(d.Hosts, u.Host)
	if !isOrigin && !isFileHost {
		return fmt.Errorf("%s://%s is not one of the platform's file hosts", u.Scheme, u.Host)
	}
	if d.Authorization != "" {
		req.Header.Set("Authorization", d.Authorization)
	}
	return nil
}
