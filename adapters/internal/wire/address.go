package wire

import (
	"errors"
	"net/url"
	"strings"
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

// ParsePublicURL checks the address at which a platform is to reach the bot.
func ParsePublicURL(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" || u.Host == "" {
		return nil, errors.New("the public address must start with https://")
	}
	return u, nil
}
