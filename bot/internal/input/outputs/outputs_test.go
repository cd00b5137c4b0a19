package outputs

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
)

func TestRead(t *testing.T) {
	const truth, total = diagnosis.AtLeastDraws, diagnosis.Total
	for _, c := range []struct {
		answer     diagnosis.Answer
		text, want string
	}{
		{truth, "True\r\nfalse\r\n", "[true false]"},
		{truth, "[1, 0]", "[true false]"},
		{truth, "\x60\x60\x60text\ntrue\nerror\n\x60\x60\x60", "[true no answer]"},
		{truth, "Input\nnums =\n[1,5,2]\nOutput\ntrue\nExpected\nfalse\nOutput\nfalse\nExpected\ntrue", "[true false]"},
		{total, "Your Output: 5\nExpected Output: 6\nYour Output: 7\nExpected Output: 7", "[5 7]"},
		{total, "Case #1: 5\nCase #2: −7", "[5 -7]"},
		{total, "1. 5\n2. 7.5", "[5 7.5]"},
		{total, "me@pc:~$ ./run\n5\n7\nme@pc:~$", "[5 7]"},
		{total, "$ for f in ??.in; do\nTraceback, line 3\n01.in: \n02.in: 7\n$", "[no answer 7]"},
		{total, "5\r7\r", "[5 7]"},
		{total, "01.in: 5 02.in: 7", "[5 7]"},
		{total, "02.in: 5 01.in: 7", "02.in where 01.in should be"},
		{total, "5 6 7", "There are 2 rows, but I count outputs for 3"},
		{total, "5 true", "\"true\" as a number"},
		{truth, "true 17", "\"17\" as true or false"},
		{total, strings.Repeat("1 ", maxText), "Send only the 2 outputs"},
	} {
		got, err := Read(c.text, c.answer, 2)
		if fmt.Sprint(got) != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("Read(%.80q) = %v, %v; want %s", c.text, got, err, c.want)
		}
	}
}

func TestReadTry(t *testing.T) {
	for text, want := range map[string]string{
		"try2-00ff/01.in: 5\ntry2-00ff/02.in: 7\n": "[5 7] <nil>",
		"try2-00ff\\01.in: 5\r\n^C\r\n":            "[5 no answer] <nil>",
		"5 7":                                      "[5 7] <nil>",
		"try1-00ff/01.in: 5\ntry1-00ff/02.in: 7\n": "[] " + ErrOtherTests.Error(),
	} {
		got, err := ReadTry(text, Folder(2, 255), diagnosis.Total, 2)
		if fmt.Sprint(got, err) != want {
			t.Errorf("%q gives %v and %v, want %s", text, got, err, want)
		}
	}
}
