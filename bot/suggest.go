package bot

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// unknownCommand refuses a name, and suggests what may have been meant.
func unknownCommand(table []command, name string) *refusal {
	if strings.ContainsFunc(name, unicode.IsDigit) && !strings.Contains(name, " ") {
		return refuse("A row needs a verb in front of it. Try: %v", typed("solve %s", exampleRow))
	}
	r := refuse("There is no command %s.", quote(name))
	var names []string
	for _, cmd := range table {
		if !cmd.hidden {
			names = append(names, cmd.name, cmd.group())
		}
	}
	names = slices.DeleteFunc(names, func(n string) bool { return n == "" })
	near, ok := nearest(name, names)
	// A verb may also lack its group, or have been cut short.
	if i := slices.IndexFunc(names, func(n string) bool {
		return strings.HasSuffix(n, " "+name) || len(name) > 2 && strings.HasPrefix(n, name)
	}); !ok && i >= 0 {
		near, ok = names[i], true
	}
	switch {
	case name == "left" || name == "right":
		near, ok = "take "+name, true
	case len(name) == 1 && "a" <= name && name <= "d":
		near, ok = "answer "+strings.ToUpper(name), true
	}
	if ok {
		r.add(" Did you mean %v?", typed("%s", near))
	}
	if group, _, grouped := strings.Cut(name, " "); grouped && groups[group] != "" {
		return r.offering(button("List "+group+" commands", "help %s", group))
	}
	return r.offering(button("List commands", "help"))
}

// nearest returns the candidate that word is most likely a slip for.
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
