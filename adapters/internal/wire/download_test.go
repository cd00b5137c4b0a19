package wire

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

func TestDownloadsComeOnlyFromThePlatform(t *testing.T) {
	s, client := scripted() // no request leaves the process
	d := Downloader{Client: client, API: &url.URL{Scheme: "http", Host: "api.test:9000"}, Hosts: []string{"files.test"}}
	for address, trusted := range map[string]bool{
		"https://files.test/a":            true,
		"http://api.test:9000/a":          true,
		"http://files.test/a":             false,
		"https://files.test:8443/a":       false,
		"https://files.test.other.test/a": false,
		"https://files.test@other.test/a": false,
		"http://api.test:9001/a":          false,
		"":                                false,
	} {
		s.arrived = nil
		_, err := d.Open(t.Context(), address)
		if (err == nil) != trusted || (s.arrived != nil) != trusted {
			t.Errorf("%q: got %v after %d calls", address, err, len(s.arrived))
		}
	}
}

func TestDownloadIsCappedAndFollowsNoRedirect(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/huge", http.StatusFound)
			return
		}
		_, _ = w.Write(make([]byte, maxDownload+1)) // the reader stops early
	}))
	defer server.Close()
	api, err := ParseAPIURL(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	d := Downloader{Client: NewClient(), API: api}

	if _, err := d.Open(t.Context(), server.URL+"/moved"); err == nil || !strings.Contains(err.Error(), "302") {
		t.Errorf("a redirect gave %v", err)
	}
	body, err := d.Open(t.Context(), server.URL+"/huge")
	if err != nil {
		t.Fatal(err)
	}
	defer body.Close()
	if n, err := io.Copy(io.Discard, body); err == nil || n != maxDownload {
		t.Errorf("read %d bytes with error %v, want %d and an error", n, err, maxDownload)
	}
}
