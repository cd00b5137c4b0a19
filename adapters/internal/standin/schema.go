package standin

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// specsVariable names the environment variable that points to a folder with the
// platforms' own schemas: discord-openapi.json, from discord/discord-api-spec,
// and slack-manifest.schema.json, from slackapi/manifest-schema.
const specsVariable = "COINBOT_TEST_SPECS"

const (
	discordSchemas = "discord-openapi.json#/components/schemas/"
	manifestSchema = "slack-manifest.schema.json"
)

// A validator checks a JSON document against the schema at a location.
type validator func(location string, document []byte) error

// newValidator returns one that passes everything if the schemas are not to be
// had, or would distort a benchmark.
func newValidator(tb testing.TB) validator {
	tb.Helper()
	_, benchmark := tb.(*testing.B)
	folder := os.Getenv(specsVariable)
	if folder == "" || benchmark {
		if !benchmark {
			tb.Logf("skipping validation against the platform's own schemas: %s is not set", specsVariable)
		}
		return func(string, []byte) error { return nil }
	}
	return func(location string, document []byte) error {
		schema, err := compile(filepath.Join(folder, location))
		if err != nil {
			return err
		}
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(document))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

// The compiler keeps what it has compiled, which is worth sharing between tests.
var (
	compiling sync.Mutex
	compiler  = sync.OnceValue(func() *jsonschema.Compiler {
		c := jsonschema.NewCompiler()
		c.UseRegexpEngine(func(pattern string) (jsonschema.Regexp, error) {
			if strings.Contains(pattern, "(?!") {
				pattern = "" // Go has no look-ahead; Slack uses it only for lists of domains
			}
			return regexp.Compile(pattern)
		})
		return c
	})
)

func compile(location string) (*jsonschema.Schema, error) {
	compiling.Lock()
	defer compiling.Unlock()
	return compiler().Compile(location)
}

// A checklist gathers the rules that a payload breaks.
type checklist struct{ broken []error }

func (l *checklist) require(holds bool, rule string) {
	if !holds {
		l.broken = append(l.broken, errors.New(rule))
	}
}

func (l *checklist) add(err error) { l.broken = append(l.broken, err) }

func (l *checklist) err() error { return errors.Join(l.broken...) }
