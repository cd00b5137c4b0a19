package setfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/spreadsheet"
)

var exportHeadings = strings.Fields("Question A B C D E Correct Explanation Seconds Points Row Kind")

// Write returns a workbook from which [Read] gets the same questions. It leaves
// out the choices and the key of a question on a row, which reading works out.
func Write(keys []cleared.Question) ([]byte, error) {
	table := [][]string{exportHeadings}
	for _, key := range keys {
		q := key.Question()
		var choices [maxChoices]string
		var correct, seconds, points string
		kind := string(q.Kind)
		if q.IsOwn() {
			correct = TypedKey(key)
			copy(choices[:], choiceTexts(q))
		}
		if q.Kind == quiz.Cell && q.OnRow() {
			kind = fmt.Sprintf("%s %d,%d", q.Kind, q.From, q.To)
		}
		if q.Time > 0 {
			seconds = fmt.Sprint(q.Time.Seconds())
		}
		if q.Points != nil {
			points = fmt.Sprint(q.Worth())
		}
		rest := []string{correct, q.Explanation, seconds, points, q.Row.String(), kind}
		table = append(table, slices.Concat([]string{q.Prompt}, choices[:], rest))
	}
	return spreadsheet.Workbook(table)
}
