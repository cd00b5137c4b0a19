package bot_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/oracle"
	"github.com/coinbot/coinbot/engine"
)

var programTopics = []string{"dp recursion", "dp memo", "dp table", "dp row"}

// spansOf returns the text of the reply's spans of one kind.
func (r reply) spansOf(kind chat.SpanKind) (texts []string) {
	for _, span := range r.Body {
		if span.Kind == kind {
			texts = append(texts, span.Text)
		}
	}
	return texts
}

func TestThePythonInHelpAgreesWithTheEngine(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is missing")
	}
	rows := slices.Collect(oracle.Rows(200))
	input, err := json.Marshal(rows)
	must(t, err)
	var want strings.Builder
	for _, coins := range rows {
		row, err := engine.NewRow(coins...)
		must(t, err)
		best := engine.BestTotals(row)
		fmt.Fprintln(&want, best.Margin(), best.First)
	}
	c := newConversation(t, bot.Options{})
	r := c.send("ana", "help dp margin")
	for _, topic := range programTopics {
		r = c.send("ana", r.button("Next")).says("count from 0", "Time O(", "space O(")
		program := fmt.Sprintf("%s\nimport json, sys\nfor c in json.load(sys.stdin): print(margin(c), %s)",
			r.spansOf(chat.BlockSpan)[0], r.spansOf(chat.CodeSpan)[0])
		python := exec.CommandContext(t.Context(), "python3", "-c", program)
		python.Stdin = strings.NewReader(string(input))
		if got, err := python.CombinedOutput(); err != nil || string(got) != want.String() {
			t.Errorf("%s: %v, and it printed:\n%s", topic, err, got)
		}
	}
}

func TestThePythonIsHeldBackDuringMarkedWork(t *testing.T) {
	c := newHeld(t)
	for _, topic := range programTopics {
		c.send("ana", "help "+topic).says("held back while you have marked work open").saysOnlyIf(false, "def ")
		c.send("lee", "help "+topic).says("def margin")
	}
}

func TestAJudgesScreenIsACheck(t *testing.T) {
	c := newConversation(t, bot.Options{})
	for screen, want := range map[string]string{
		"Wrong Answer\n45 / 62 testcases passed\nInput\nnums =\n[1,5,2]\nUse Testcase\nOutput\ntrue\nExpected\nfalse": `expects false, not "true"`,

		"Input nums = [1,5,2] Stdout 3 7 Output true Expected false":                `expects false, not "true"`,
		"Input: [1,1] Output: false Expected: true":                                 "counts a draw as true",
		"Input: [1,5,2] Output: None Expected: false":                               `expects false, not "None"`,
		"Input: [1,5,2] Output: false Expected: false":                              "Right:",
		"Input: 6 18 20 15 30 10 14 Your Output: 47 Expected Output: 64":            "47 is what player 1 gets if both",
		"For Input: 4 5 3 7 10 Your Code's output is: 5 It's Correct output is: 15": "5 is the margin",
		"Input 4 4 5 1 3 Correct output 8 User output 7":                            `expects 8, not "7"`,
		"Input 4 10 80 90 30 Output 110 Expected 10":                                "110 is player 1's best total",
	} {
		for _, verb := range []string{"solve ", "check "} {
			r := c.send("ana", verb+screen).says(want).saysOnlyIf(false, "another question")
			r.saysOnlyIf(want != "Right:", "Wrong:")
			if r.Audience != chat.Private || r.button("Test my program") == "" {
				t.Errorf("%q got %+v", verb+screen, r.Reply)
			}
		}
	}
	c.send("ana", "solve Input: [5,3,7,10] Output: 15 Expected Time Complexity: O(N*N)").says("agrees with mine")
}

func TestPastedCodeIsOfferedATest(t *testing.T) {
	c := newConversation(t, bot.Options{})
	for _, code := range []string{
		"class Solution:\n  def predictTheWinner(self, coins: List[int]) -> bool:\n    return len(coins) % 2 == 0",
		"class Solution {\nprivate:\n  int go(int i, int j) { return 0; }\n};",
		"```\n#include <iostream>\nint a[] = {8, 15, 3, 7};\n```",
		"var predictTheWinner = function(nums) { return true; };",
		"for i in range(1, 5): d[i] = 0",
	} {
		for _, verb := range []string{"solve ", "check "} {
			c.send("ana", verb+code).says("I don't read code").button("Test my program")
		}
	}
	c.send("ana", "solve Input: [5,3,7,10] Output: 15 Complete long maximumAmount(int arr[])").says("agrees with mine")
}
