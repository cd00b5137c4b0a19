package grammar

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// A Guess is what may have been meant by text that is no command.
type Guess struct {
	// Verb is a command or a group. It is empty if there is no guess.
	Verb Verb
	// Rest is the text after the words that were taken for the verb.
	Rest string
	// Typo holds those words, if they are only a slip of the fingers.
	Typo string
}

// Guess reads text that does not begin with a command's name. The name may be mistyped, or come later,
// as in "my stats".
func (t Specs) Guess(text string) Guess {
	if guesses := t.slips(text); len(guesses) == 1 {
		return guesses[0]
	}
	const longestPhrase = 8 // words
	var before []string
	for range longestPhrase {
		var word string
		word, text = cutWord(text)
		before = append(before, word)
		name, rest := t.cutName(text)
		if i := t.Index(name); i >= 0 && !t[i].Hidden {
			return Guess{Verb: t[i].Name, Rest: t[i].switchesAmong(before) + rest}
		}
		if group, _ := cutVerb(text); t.GroupSummary(group) != "" {
			return Guess{Verb: group}
		}
	}
	return Guess{}
}

// switchesAmong returns those words that are the command's switches, so that "private play" stays private.
func (s *Spec) switchesAmong(words []string) (text string) {
	for _, word := range words {
		if o, ok := s.Option(word); ok && o.Kind == chat.SwitchOption {
			text += word + " "
		}
	}
	return text
}

// slips returns the commands whose names are closest to the beginning of text, if any is close.
func (t Specs) slips(text string) (guesses []Guess) {
	name, rest := t.cutName(text)
	if i := slices.IndexFunc(t, func(s *Spec) bool { return slices.Contains(s.Related, name) }); i >= 0 {
		return []Guess{{Verb: t[i].Name, Rest: rest}}
	}
	names := t.listedNames()
	first, afterFirst := cutVerb(text)
	second, afterSecond := cutVerb(afterFirst)
	if swapped := second + " " + first; slices.Contains(names, string(swapped)) {
		return []Guess{{Verb: t.proper(swapped), Rest: afterSecond, Typo: string(first + " " + second)}}
	}
	for _, n := range names {
		if strings.HasSuffix(n, " "+string(name)) { // it lacks its group
			guesses = append(guesses, Guess{Verb: t.proper(Verb(n)), Rest: rest})
		}
	}
	if guesses != nil {
		return guesses
	}
	meant, ok := misspelt(string(name), names)
	if !ok {
		return nil
	}
	if whole := meant + " " + string(second); slices.Contains(names, whole) { // only its group is misspelt
		meant, rest = whole, afterSecond
	}
	return []Guess{{Verb: t.proper(Verb(meant)), Rest: rest, Typo: string(name)}}
}

// listedNames returns the names and synonyms of the commands that help lists, and their groups.
func (t Specs) listedNames() (names []string) {
	for _, s := range t {
		for _, name := range slices.Concat([]Verb{s.Name, s.Name.Group()}, s.Synonyms) {
			if !s.Hidden && name != "" {
				names = append(names, string(name))
			}
		}
	}
	return names
}

// proper returns the name that a synonym stands for. Any other name is returned as it is.
func (t Specs) proper(name Verb) Verb {
	if i := t.Index(name); i >= 0 {
		return t[i].Name
	}
	return name
}

// cutName takes one word off the front of text, or two if the first is a group.
func (t Specs) cutName(text string) (name Verb, rest string) {
	name, rest = cutVerb(text)
	if t.GroupSummary(name) != "" && rest != "" {
		verb, rest := cutVerb(rest)
		return name + " " + verb, rest
	}
	return name, rest
}

// cutVerb takes a word off the front of text, without the capitals and marks of a sentence.
func cutVerb(text string) (_ Verb, rest string) {
	word, rest := cutWord(text)
	return Verb(strings.ToLower(strings.TrimRight(say.Unmark(word), "?!"))), rest
}

// misspelt returns the name of which word is a misspelling, or else the beginning.
func misspelt(word string, names []string) (name string, ok bool) {
	if near, ok := nearest(word, names); ok {
		return near, true
	}
	i := slices.IndexFunc(names, func(n string) bool { return len(word) > 2 && strings.HasPrefix(n, word) })
	if i < 0 {
		return "", false
	}
	return names[i], true
}

// nearest returns the candidate of which word is most likely a misspelling.
func nearest(word string, candidates []string) (best string, ok bool) {
	const longest = 40
	if len(word) > longest {
		return "", false
	}
	least := 3
	for _, candidate := range candidates {
		distance := levenshtein.ComputeDistance(word, candidate)
		if distance == 2 && len(candidate) <= 5 && !sameLetters(word, candidate) {
			continue // two edits turn most short words into others
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best, best != ""
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
