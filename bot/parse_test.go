package bot

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

var specs = idleTable().Specs

func parse(text string, options map[string]string) (*grammar.Spec, grammar.Args, error) {
	i, rest, err := specs.Find(text)
	if err != nil {
		return nil, grammar.Args{}, err
	}
	typed, err := specs[i].Read(rest, options)
	if err != nil {
		return nil, grammar.Args{}, err
	}
	args, err := specs[i].Check(typed)
	return specs[i], args, err
}

// parsed returns the command and arguments that text is read as, or its refusal.
func parsed(text string, options map[string]string) string {
	spec, args, err := parse(strings.ReplaceAll(text, "@ben", "<@ben>"), options)
	if r, refused := errors.AsType[*say.Refusal](err); refused {
		return fmt.Sprint("refused: ", r.Body)
	} else if err != nil {
		return err.Error()
	}
	return string(spec.Name) + strings.TrimSuffix(strings.TrimPrefix(fmt.Sprint(args), "{map"), "}")
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"":                                          "help[]",
		"  Solve   1 2 3  PRIVATE:Yes ":             "solve[coins:1 2 3 private:yes]",
		"solve private: yes 1 2 3":                  "solve[coins:1 2 3 private:yes]",
		"daily Off":                                 "daily[at:Off]",
		"daily at 9:30 pm timezone:UTC":             "daily[at:9:30 pm timezone:UTC]",
		"solve 1 2 3 private":                       "solve[coins:1 2 3 private:yes]",
		"solve coins:“1 2 3”":                       "solve[coins:1 2 3]",
		"solve Input: nums = [1,5,2]":               "solve[coins:Input: nums = [1,5,2]]",
		"solve coins=[1,5,2]":                       "solve[coins:coins=[1,5,2]]",
		"check 1 2 3 answer:1 000":                  "check[answer:1 000 coins:1 2 3]",
		"check answer:21 18 20 15":                  "check[answer:21 coins:18 20 15]",
		"check 1 2 3 answer=4":                      "check[answer:4 coins:1 2 3]",
		"check 1 2 3 answer 4 private no":           "check[answer:4 coins:1 2 3 private:no]",
		"table cell:2,4 5 10 25 10":                 "table[cell:2,4 coins:5 10 25 10]",
		"play @ben 5 10 25 10":                      "play[coins:5 10 25 10 opponent:ben]",
		"play greedy size 10":                       "play[level:greedy size:10]",
		"play with @ben":                            "play[opponent:ben]",
		"play a game against the greedy bot":        "play[level:greedy]",
		"play @ben with 5 10":                       "play[coins:5 10 opponent:ben]",
		"check [8,15,3,7] 15":                       "check[answer:15 coins:[8,15,3,7]]",
		"check (1, 5, 2) = false private:no":        "check[answer:false coins:(1, 5, 2) private:no]",
		"check 8 15 3 7 is -2":                      "check[answer:-2 coins:8 15 3 7]",
		"check 8 15 3 7 22":                         "check[coins:8 15 3 7 22]",
		"take R":                                    "take[side:right]",
		"quiz start 8 hard":                         "quiz start[level:hard questions:8]",
		"quiz start week3 graded":                   "quiz start[graded:yes set:week3]",
		"quiz extend 60s":                           "quiz extend[seconds:60]",
		"homework answer 2 47":                      "homework answer[question:2 value:47]",
		"homework extend @ben 2d":                   "homework extend[due:2d student:<@ben>]",
		"homework assign hw 1 due:2027-01-15 17:00": "homework assign[due:2027-01-15 17:00 name:hw 1]",
		"class override @ben 3":                     "class override[mark:3 student:<@ben>]",
		"class relink 007 @ben":                     "class relink[member:ben student:007]",
	} {
		if got := parsed(text, nil); got != want {
			t.Errorf("%q is read as %s, not %s", text, got, want)
		}
	}
}

func TestQuotesHoldAValueTogether(t *testing.T) {
	for text, want := range map[string]string{
		`class create CS101 timezone:"America/Los Angeles"`:    "class create[name:CS101 timezone:America/Los Angeles]",
		`class create timezone:America/Los Angeles name:CS101`: "class create[name:CS101 timezone:America/Los Angeles]",
		`class create CS101 timezone:America/Los Angeles`:      "class create[name:CS101 timezone:America/Los Angeles]",
		`class create timezone:Europe/Berlin CS101`:            "class create[name:CS101 timezone:Europe/Berlin]",
		`class create timezone:"America/Los Angeles" CS101`:    "class create[name:CS101 timezone:America/Los Angeles]",
		`quiz start seed:“week 3” 8`:                           "quiz start[questions:8 seed:week 3]",
		`quiz save 'week 3' 1 2 3`:                             "quiz save[name:week 3 rows:1 2 3]",
		`class student student:"Ng name: x points:1"`:          "class student[student:Ng name: x points:1]",
		`class student 't Hart name:Ana's`:                     "class student[name:Ana's student:t Hart]",
	} {
		if got := parsed(text, nil); got != want {
			t.Errorf("%q is read as %s, not %s", text, got, want)
		}
	}
}

func TestAButtonKeepsAWordWithSpaces(t *testing.T) {
	spec, args, err := parse("quiz start", map[string]string{"seed": `"week 3"`})
	if got := parsed(spec.Button("Again", args).Command, nil); err != nil || got != "quiz start[seed:week 3]" {
		t.Error(got, err)
	}
}

func TestAnUnknownOptionIsNamed(t *testing.T) {
	for text, name := range map[string]string{
		"homework assign name:hw1 due:3d points:10":   "points",
		"homework assign hw1 points: 10 due:3d":       "points",
		"homework assign name:hw1 max_points:1 due:1": "max_points",
		`class override @ben 3 remark:"wrong name:"`:  "remark",
		"class override student:007 points:10":        "points",
		"quiz save name:a points:10 rows:1 2 3":       "points",
		"quiz start questions:3 time:30":              "time",
		"check 1 2 3 answer:4 points:10":              "points",
		"solve 1 2 3 points:10":                       "points",
		"solve coins:1 2 3 privat:yes":                "privat",
	} {
		got := parsed(text, nil)
		if !strings.Contains(got, "There is no option") || !strings.Contains(got, `"`+name+`"`) {
			t.Errorf("%q is read as %s", text, got)
		}
	}
}

func TestOtherColonsStayInTheirValue(t *testing.T) {
	for text, want := range map[string]string{
		"solve private:yes Input: nums = [1,5]":       "coins:Input: nums = [1,5]",
		"solve input:1 2 3 output:4":                  "coins:input:1 2 3 output:4",
		"check answer:21 Input: nums = [1,5]":         "coins:Input: nums = [1,5]",
		"homework extend due:2027-01-15 T17:00":       "due:2027-01-15 T17:00",
		"class student student:slack:U1":              "student:slack:U1",
		"class student slack:U1":                      "student:slack:U1",
		"class student see https://example.org":       "student:see https://example.org",
		"homework answer 2 A: left (5)":               "value:A: left (5)",
		"quiz save name:a rows:1 2 | move | Hint:odd": "rows:1 2 | move | Hint:odd",
		"quiz save a 1 2 | move | Think: which end?":  "rows:1 2 | move | Think: which end?",
	} {
		if got := parsed(text, nil); !strings.HasSuffix(got, want+"]") && !strings.Contains(got, want+" private") {
			t.Errorf("%q is read as %s, without %s", text, got, want)
		}
	}
}

func TestAPlatformsOwnOptionsLoseOnlyTheirQuotes(t *testing.T) {
	options := map[string]string{"name": ` "set"`, "rows": "1 9 2 | move | Your name: file:x"}
	if got := parsed("quiz save", options); got != "quiz save[name:set rows:1 9 2 | move | Your name: file:x]" {
		t.Error(got)
	}
}

func TestEveryExampleParsesAsItsCommand(t *testing.T) {
	for _, c := range specs {
		for _, example := range c.Examples {
			if got := parsed(example, nil); !strings.HasPrefix(got, string(c.Name)+"[") {
				t.Errorf("%q is read as %s", example, got)
			}
		}
	}
}
