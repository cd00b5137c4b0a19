package config

import (
	"errors"
	"net/url"
	"regexp"
	"strings"
)

// A Store says where state is kept: [Memory], a PostgreSQL URL, or the path of
// a SQLite file. It prints without a password.
type Store string

// Memory is the store that lasts only as long as the process.
const Memory Store = "memory"

var notAPath = regexp.MustCompile(`(?i)://|password=|[\r\n]|^(postgres(ql)?|sqlite3?|file|:memory):`)

// ParseStore refuses what looks like some other way to name a database, which
// would otherwise become a file, perhaps with a password in its name. Its error
// completes a sentence that begins with the value's name.
func ParseStore(text string) (Store, error) {
	s := Store(text)
	if text == "" || s.IsFile() && notAPath.MatchString(text) {
		return "", errors.New("must be a file's path, postgres://USER:PASSWORD@HOST:5432/DATABASE, or memory")
	}
	return s, nil
}

func store(into *Store) parser {
	return func(s string) (err error) {
		*into, err = ParseStore(s)
		return err
	}
}

// IsFile reports whether s is the path of a SQLite file.
func (s Store) IsFile() bool {
	return s != Memory && !strings.HasPrefix(string(s), "postgres://") && !strings.HasPrefix(string(s), "postgresql://")
}

// String leaves out a URL's user and query, since either may hold a password.
func (s Store) String() string {
	if s == Memory || s.IsFile() {
		return string(s)
	}
	u, err := url.Parse(string(s))
	// An unescaped / ? or # in a password makes part of it look like the host.
	if err != nil || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return "PostgreSQL"
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}
