package bot

import (
	"context"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/embargo/bypass"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/solving"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/input/statement"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
	"github.com/coinbot/coinbot/engine/relative"
)

// DescribeSolution words the answer to "solve" for a row that is not empty, outside any chat. It has no buttons
// or files. In the usual game a row may be of any length; under other rules it fails as [relative.Rules.Solve] does.
func DescribeSolution(r engine.Reading, rules relative.Rules) (chat.Message, error) {
	if rules == relative.Ends {
		m, _ := solving.Solution(outsideChat(r), engine.Solve(r.Row))
		return chat.Message(m), nil
	}
	solution, err := rules.Solve(r.Row)
	if err != nil {
		return chat.Message{}, err
	}
	m, _ := solving.Relative(outsideChat(r), rules, solution)
	return chat.Message(m), nil
}

// DescribeStrategies words the answer to "explain" for a row that is not
// empty, outside any chat. It has no buttons or files.
func DescribeStrategies(r engine.Reading) chat.Message {
	return chat.Message(solving.Explanation(outsideChat(r)))
}

// TableOptions say how [DescribeTable] shows a table.
type TableOptions struct {
	Margins bool // a cell holds a margin, and not a total
	Width   int  // the table is shown as text if it fits in this many columns
}

// DescribeTable words the answer to "table" for a row that is not empty, outside any chat. It has a
// picture for up to 24 coins, and the table as its one file, in CSV, for up to 500.
func DescribeTable(r engine.Reading, o TableOptions) chat.Message {
	quantity := lesson.Totals
	if o.Margins {
		quantity = lesson.Margins
	}
	return chat.Message(solving.Table(outsideChat(r), quantity, o.Width))
}

func outsideChat(r engine.Reading) cleared.Row { return bypass.Row(r.Row).WithNotes(r.Notes) }

// ReadProblem is [engine.ReadRow] for text that may be a whole problem statement.
// It holds the text's words and expected outputs against rules. If they may belong
// to another game, doubt says so in whole sentences, to be shown before the answer.
func ReadProblem(text string, rules relative.Rules, limit int) (r engine.Reading, doubt string, err error) {
	s, err := statement.Read(text, limit)
	if err != nil {
		return engine.Reading{}, "", err
	}
	f := s.Compare(bypass.Rows(s.Rows()), rules)
	return f.Reading, f.Doubt, nil
}

// FileText returns the text of a file as the bot reads an upload: a text file
// however it was saved, or an .xlsx workbook as CSV. An error is in sentences
// that name the cause and the fix.
func FileText(data []byte) (string, error) { return sheet.Text(context.Background(), data) }
