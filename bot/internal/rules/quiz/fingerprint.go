package quiz

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/engine"
)

// A Fingerprint is the same for two rows or questions if the solution of one gives away that of the other.
// It is stored, so a change to it needs a migration.
type Fingerprint string

// AnyRow stands for every row at once.
const AnyRow Fingerprint = "*"

// FingerprintOf is the same for a row however it is scaled up or down, shifted
// or reversed, none of which changes the best moves. Rows of one or two coins
// may only be reversed, or they would all be the same.
func FingerprintOf(row engine.Row) Fingerprint {
	coins := row.Coins()
	if len(coins) > 2 {
		least, step := slices.Min(coins), int64(0)
		for _, coin := range coins {
			step = gcd(step, coin-least) // within twice engine.MaxCoin
		}
		for i, coin := range coins {
			coins[i] = (coin - least) / max(step, 1)
		}
	}
	words := make([]string, len(coins))
	for i, coin := range coins {
		words[i] = strconv.FormatInt(coin, 10)
	}
	forwards := strings.Join(words, " ")
	slices.Reverse(words)
	return Fingerprint(min(forwards, strings.Join(words, " ")))
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// Fingerprints returns the fingerprints of the question's rows or, for a teacher's own question, of its
// words. A counterexample has that of its demand.
func (q Question) Fingerprints() (prints []Fingerprint) {
	if q.IsOwn() {
		return []Fingerprint{q.wordsFingerprint()}
	}
	if d := q.Demand; d != nil {
		return []Fingerprint{Fingerprint(fmt.Sprintf("counter %s %d %s", d.Method, d.Length, d.Start))}
	}
	for _, row := range q.Rows() {
		prints = append(prints, FingerprintOf(row))
	}
	return prints
}

// FingerprintsOf returns the [Question.Fingerprints] of all the questions.
func FingerprintsOf(questions []Question) (prints []Fingerprint) {
	for _, q := range questions {
		prints = append(prints, q.Fingerprints()...)
	}
	return prints
}

// Seen is a collection of questions, by their fingerprints.
type Seen map[Fingerprint]bool

// Add adds questions.
func (s Seen) Add(questions []Question) {
	for _, f := range FingerprintsOf(questions) {
		s[f] = true
	}
}

// Has reports whether the solution of a question that was added gives q's away.
func (s Seen) Has(q Question) bool {
	return slices.ContainsFunc(q.Fingerprints(), func(f Fingerprint) bool { return s[f] })
}

// wordsFingerprint ignores case, spacing and the order of the choices. It does not depend on the key;
// otherwise a student could test a guess by seeing whether it is held back.
func (q Question) wordsFingerprint() Fingerprint {
	var choices []string
	if q.Kind == OwnChoice {
		for _, c := range q.Choices {
			choices = append(choices, plain(c.Text))
		}
		slices.Sort(choices)
	}
	sum := sha256.Sum256([]byte(plain(q.Prompt) + "\n" + strings.Join(choices, "\n")))
	return Fingerprint("words " + hex.EncodeToString(sum[:16]))
}

func plain(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }
