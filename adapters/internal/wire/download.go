package wire

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
)

// maxDownload is above the limit of every command, so that each explains its own.
const maxDownload = 10 << 20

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
