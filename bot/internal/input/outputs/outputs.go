// Package outputs reads what a program printed for a batch of rows, as a terminal or a judge shows it.
package outputs

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/input/lazy"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
)

const (
	maxText   = 20_000 // bytes
	maxOutput = 30     // characters
)

var (
	fileLabel   = lazy.Regexp(`\b(\d\d)\.in:`)
	folderName  = lazy.Regexp(`try\d+-[0-9a-f]{4}`)
	judgeOutput = lazy.Regexp(`(?i)\b(expected\s+)?output\b:?\s*(\S+)`)
	judgeScreen = lazy.Regexp(`(?i)\b(input|expected)\b`)
	// decoration is a fence, a shell's line, or a label before an output.
	decoration = lazy.Regexp(`(?im)\x60{3}([a-z]+$)?|^(.*[$%>] )?for .*|^\S*\$( .*)?$|^\d+[.)] |` +
		`\b(test ?case|case|test|row) ?#?\d+:?|\b(your )?outputs?\b:?`)
	numeral = lazy.Regexp(`^-?\d+(\.\d+)?(e[-+]?\d+)?$`)
)

// Read returns the count outputs in text, in order. Its error is worded for people.
func Read(text string, answer diagnosis.Answer, count int) ([]diagnosis.Output, error) {
	if len(text) > maxText {
		return nil, advice.Errorf("That is over %d characters. Send only the %d outputs.", maxText, count)
	}
	words, err := split(strings.NewReplacer("−", "-", "\r\n", "\n", "\r", "\n").Replace(text))
	if err != nil {
		return nil, err
	}
	all := make([]diagnosis.Output, len(words))
	for i, word := range words {
		if all[i], err = readOne(word, answer); err != nil {
			return nil, err
		}
	}
	if len(all) != count {
		return nil, advice.Errorf("There are %d rows, but I count outputs for %d. Give one for each row, in order, "+
			"with the word error where your program gave none.", count, len(all))
	}
	return all, nil
}

// FileName names the file of the row at an index.
func FileName(index int) string { return fmt.Sprintf("%02d.in", index+1) }

// Folder names the folder of a try's tests. Its checksum tells them from anyone else's.
func Folder(try int, checksum uint16) string { return fmt.Sprintf("try%d-%04x", try, checksum) }

// ErrOtherTests reports outputs that are labelled with another folder.
var ErrOtherTests = errors.New("the outputs are of other tests")

// ReadTry is [Read] for the tests in a folder. Labelled outputs may stop short, as they do when a
// program is interrupted, and the rest then have no answer.
func ReadTry(text, folder string, answer diagnosis.Answer, count int) ([]diagnosis.Output, error) {
	if len(text) > maxText {
		return Read(text, answer, count)
	}
	if slices.ContainsFunc(folderName().FindAllString(text, -1), func(name string) bool { return name != folder }) {
		return nil, ErrOtherTests
	}
	text = strings.NewReplacer(folder+"/", "", folder+`\`, "", "^C", "").Replace(text)
	if labelled := len(fileLabel().FindAllString(text, -1)); labelled > 0 && labelled < count {
		all, err := Read(text, answer, labelled)
		return append(all, slices.Repeat([]diagnosis.Output{diagnosis.NoAnswer}, count-labelled)...), err
	}
	return Read(text, answer, count)
}

// split returns the text of each output.
func split(text string) (words []string, _ error) {
	if labels := fileLabel().FindAllStringSubmatch(text, -1); labels != nil {
		// Lines with no label are the shell's, or a crash's.
		for i, after := range fileLabel().Split(text, -1)[1:] {
			if n, _ := strconv.Atoi(labels[i][1]); n != i+1 {
				return nil, advice.Errorf("I found %s.in where %02d.in should be. Give each file once, in order.",
					labels[i][1], i+1)
			}
			line, _, _ := strings.Cut(after, "\n")
			words = append(words, strings.Trim(line, " \t\x60"))
		}
		return words, nil
	}
	if judgeScreen().MatchString(text) {
		for _, m := range judgeOutput().FindAllStringSubmatch(text, -1) {
			if m[1] == "" {
				words = append(words, m[2])
			}
		}
		return words, nil
	}
	return strings.FieldsFunc(decoration().ReplaceAllString(text, " "), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;[]\"'\x60", r)
	}), nil
}

func readOne(word string, answer diagnosis.Answer) (diagnosis.Output, error) {
	wanted := "a number"
	if answer.IsTruth() {
		wanted = "true or false"
	}
	switch lower := strings.ToLower(word); {
	case lower == "", lower == "error", lower == "none", lower == "null":
		return diagnosis.NoAnswer, nil
	case answer.IsTruth() && (lower == "true" || lower == "1"):
		return diagnosis.True, nil
	case answer.IsTruth() && (lower == "false" || lower == "0"):
		return diagnosis.False, nil
	case !answer.IsTruth() && len(lower) <= maxOutput && numeral().MatchString(lower):
		return diagnosis.Output(lower), nil
	}
	return "", advice.Errorf("I couldn't read \"%.*s\" as %s. Leave out all but the answers, "+
		"and write error where your program gave none.", maxOutput, word, wanted)
}
