package quizzing

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

var fromOption = grammar.Number("from", "The first question to show", 1, quiz.MaxSetQuestions)

// previewSet shows a page of a set. Each page is a new message, so that the earlier ones stay above it.
func previewSet(ctx context.Context, c command.Call) (r say.Reply, err error) {
	set, err := course.FindSet(ctx, c, setNameOption.Get(c.Args))
	if err != nil {
		return r, err
	}
	if !fromOption.In(c.Args) {
		r.Say("%v, by %v", say.Bold("%s", set.Name), say.Mention(set.Author))
		offerSet(&r.Message, set)
		err = saySet(ctx, c, &r.Message, set)
		return r, err
	}
	first, count := fromOption.Get(c.Args)-1, len(set.Questions)
	if first >= count {
		return r, fromOption.Blame(say.Refuse("%s has only %s. Give a lower number.",
			set.Name, say.Count(count, "question")))
	}
	page, err := listQuestions(ctx, c, set, first, min(first+quiz.MaxQuestions, count))
	if err != nil {
		return r, err
	}
	r.Say("%v, from question %s of %s", say.Bold("%s", set.Name), say.Thousands(first+1), say.Thousands(count))
	shown := page.sayWhatFits(&r.Message)
	if shown == 0 {
		shown = 1
		r.Say("It is too long for a message, so it is in question.txt.")
		page[:shown].attach(&r.Message, "question.txt")
	}
	offerSet(&r.Message, set)
	offerNextPage(&r.Message, set, first+shown)
	return r, nil
}

// saySet shows the first page of a set with its keys, after any notes. If there is more, the whole is in a file.
func saySet(ctx context.Context, c command.Call, m *say.Message, set quiz.Set, notes ...string) error {
	questions, err := listQuestions(ctx, c, set, 0, len(set.Questions))
	if err != nil {
		return err
	}
	var all listing
	for _, note := range notes {
		all = append(all, entry{say.Private("%s", note).Message, note})
	}
	shown := slices.Concat(all, questions).say(m, set.Name+".txt")
	offerNextPage(m, set, max(shown-len(notes), 0))
	return nil
}

// offerNextPage offers the questions from an index on, if there are any.
func offerNextPage(m *say.Message, set quiz.Set, next int) {
	b := previewVerb.Button("Next page", setNameOption.Is(set.Name), fromOption.Is(next+1))
	if next < len(set.Questions) && len(b.Command) <= say.MaxButtonCommand {
		m.OfferFirst(b)
	}
}

// An entry is a question with its key, or a note, as a message and a file show it.
type entry struct {
	message say.Message
	plain   string
}

type listing []entry

// listQuestions words a set's questions from the index first up to end.
func listQuestions(ctx context.Context, c command.Call, set quiz.Set, first, end int) (listing, error) {
	set.Questions = set.Questions[first:end]
	keys, held, err := gate.Keys(ctx, c, set)
	if err != nil {
		return nil, err
	}
	l := make(listing, len(keys))
	for i, q := range set.Questions {
		answer := wording.Key(keys[i], false)
		switch {
		case q.IsSlot():
			answer = "different for each student"
		case held[i] != "":
			answer, q.Explanation = string(held[i]), ""
		case q.Kind == quiz.OwnChoice:
			answer = wording.RightLetters(keys[i])
		}
		wording.SayWritten(&l[i].message, first+i+1, q, answer)
		l[i].plain = fmt.Sprintf("Q%d: %s", first+i+1, wording.Plain(q, " → "+answer))
	}
	return l, nil
}

// say is sayWhatFits, but attaches the whole listing if some of it does not fit.
func (l listing) say(m *say.Message, file string) (shown int) {
	shown = l.sayWhatFits(m)
	if shown < len(l) {
		m.Say("…and %s more, in %s.", say.Thousands(len(l)-shown), file)
		l.attach(m, file)
	}
	return shown
}

// sayWhatFits leaves room for one more line.
func (l listing) sayWhatFits(m *say.Message) (shown int) {
	const lastLine = 100
	for shown < len(l) && m.Fits(l[shown].message.Size()+lastLine) {
		if shown > 0 && m.Lines()+l[shown].message.Lines() > say.ReportLines-2 {
			break
		}
		m.Append(l[shown].message)
		shown++
	}
	return shown
}

func (l listing) attach(m *say.Message, file string) {
	var text strings.Builder
	for _, e := range l {
		text.WriteString(e.plain + "\n")
	}
	m.Attach(file, []byte(text.String()))
}
