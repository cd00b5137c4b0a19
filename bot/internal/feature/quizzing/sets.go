package quizzing

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/input/ask"
	"github.com/coinbot/coinbot/bot/internal/input/setfile"
	"github.com/coinbot/coinbot/bot/internal/input/sheet"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

const (
	maxSets    = 100 // for each author
	maxSetFile = 8 << 20
)

func saveSet(ctx context.Context, c command.Call) (r say.Reply, err error) {
	set := quiz.Set{Author: c.User}
	set.Name, err = course.NewName(c, setNameOption.Get(c.Args))
	if err != nil {
		return r, err
	}
	read, file, err := readSet(ctx, c)
	if question, ok := errors.AsType[*ask.Question](err); ok {
		unconfirmed, _ := errors.AsType[setfile.UnconfirmedError](err)
		set.Questions = unconfirmed.Questions
		return askAboutSet(ctx, c, question, file, set)
	} else if mistake, ok := errors.AsType[advice.Error](err); ok {
		return r, rowsOption.Blame(say.Refuse("%s Nothing was saved.", mistake).
			Offering(grammar.HelpButton("Help", saveVerb)))
	} else if err != nil {
		return r, err
	}
	set.Questions = read.Questions
	replaces, err := checkSetLimit(ctx, c, set.Name)
	if err != nil {
		return r, err
	}
	shared, err := classForSet(ctx, c)
	if err != nil {
		return r, err
	}
	set.Class = shared.ID
	if err := c.DB.SaveSet(ctx, c.Room.Server, set); err != nil {
		return r, err
	}

	r.InPlace = c.Answers() != ""
	r.Say("%v with %s", say.Bold("Saved %s", set.Name), say.Count(len(set.Questions), "question"))
	if replaces {
		r.Add(", in place of the old one")
	}
	if shared.ID != "" {
		r.Add(". Only you and the staff of %s can use it.", shared.Name)
	} else {
		r.Add(". Only you can use it.")
	}
	offerSet(&r.Message, set)
	err = errors.Join(offerRegrades(ctx, c, &r.Message, set), saySet(ctx, c, &r.Message, set, read.Notes...))
	return r, err
}

// askAboutSet puts the reader's question, with a file of whatever questions the sender would be agreeing to.
func askAboutSet(ctx context.Context, c command.Call, q *ask.Question, file []byte, set quiz.Set) (say.Reply, error) {
	if len(set.Questions) == 0 {
		return c.AskAboutFile(ctx, q, file)
	}
	all, err := listQuestions(ctx, c, set, 0, len(set.Questions))
	if err != nil {
		return say.Reply{}, err
	}
	q.Details = slices.Insert(q.Details, 0, "Check the questions and keys in as-read.txt.")
	r, err := c.AskAboutFile(ctx, q, file)
	all.attach(&r.Message, "as-read.txt")
	return r, err
}

// newDealer makes questions on rows for the sender, who must be allowed to see each solved.
func newDealer(ctx context.Context, c command.Call) setfile.Dealer {
	return setfile.Dealer{
		Rand:  command.NewRand(),
		Clear: func(q quiz.Question) (cleared.Question, error) { return gate.NewQuestion(ctx, c, q) },
	}
}

// checkSetLimit refuses one set too many, and reports whether the sender has one of that name.
func checkSetLimit(ctx context.Context, c command.Call, name string) (exists bool, _ error) {
	own, err := c.DB.SetHeadings(ctx, c.Room.Server, c.User, nil)
	exists = slices.ContainsFunc(own, func(s quiz.SetHeading) bool { return id.SameName(s.Name, name) })
	if !exists && len(own) >= maxSets {
		return false, say.Refuse("You have %d sets, which is the limit. Delete one with %v.",
			maxSets, say.Typed("quiz delete NAME"))
	}
	return exists, err
}

// readSet reads the typed questions, or else the file, whose contents it also returns.
func readSet(ctx context.Context, c command.Call) (_ setfile.Reading, file []byte, err error) {
	typed := rowsOption.Get(c.Args)
	switch {
	case typed == "":
		file, err = c.Upload(ctx, "a file of questions, or type them in the option rows", maxSetFile)
		if err != nil {
			return setfile.Reading{}, nil, err
		}
		read, err := setfile.ReadFile(ctx, newDealer(ctx, c), file, c.Answers())
		return read, file, err
	case c.Request.File != nil:
		return setfile.Reading{}, nil, c.Misuse("Give either typed rows or a file, not both.")
	case !strings.Contains(typed, "\n"): // some command boxes take no line breaks
		typed = strings.ReplaceAll(typed, ";", "\n")
	case strings.Count(typed, "```") == 2 && strings.HasPrefix(typed, "`") && strings.HasSuffix(typed, "`"):
		typed = strings.Trim(typed, "`")
	}
	read, err := setfile.Read(ctx, newDealer(ctx, c), sheet.FromText(typed), c.Answers())
	return read, nil, err
}

// classForSet returns the class whose staff share a new set, if any: the
// channel's or else the author's only one, among those where they are staff.
func classForSet(ctx context.Context, c command.Call) (class.Class, error) {
	staffed, err := course.StaffedClasses(ctx, c)
	staffed = course.Current(staffed)
	if len(staffed) == 1 {
		return staffed[0], nil
	}
	here, _ := course.Here(c, staffed)
	return here, err
}

func listSets(ctx context.Context, c command.Call) (r say.Reply, err error) {
	sets, err := course.UsableSets(ctx, c)
	if err != nil {
		return r, err
	}
	if len(sets) == 0 {
		return r, say.Refuse("You have no sets yet.").
			Offering(addVerb.FormButton("Write a question"), grammar.HelpButton("How to save one", saveVerb))
	}
	var lines []string
	var previews []chat.Button
	for _, set := range sets {
		b := previewVerb.Button("See "+set.Name, setNameOption.Is(set.Name))
		if len(b.Command) <= say.MaxMenuCommand && !slices.Contains(previews, b) {
			previews = append(previews, b)
		}
		line := set.Name + ": " + say.Count(set.Questions, "question")
		if set.Author != c.User {
			line += ", shared by other staff"
		}
		lines = append(lines, line)
	}
	r.Title("Your sets")
	r.List("sets.txt", lines)
	r.Choose("See a set", previews...)
	return r, nil
}

func exportSet(ctx context.Context, c command.Call) (r say.Reply, err error) {
	set, err := course.FindSet(ctx, c, setNameOption.Get(c.Args))
	if err != nil {
		return r, err
	}
	keys, err := gate.RequireKeys(ctx, c, set)
	if err != nil {
		return r, err
	}
	file, err := setfile.Write(keys)
	r.Say("%s.xlsx has %s. To change the set, edit the file and send it with %v.",
		set.Name, say.Count(len(set.Questions), "question"), say.Typed("%s", saveVerb.With(setNameOption.Is(set.Name))))
	r.Attach(set.Name+".xlsx", file)
	return r, err
}

func offerSet(m *say.Message, set quiz.Set) {
	name := setNameOption.Is(set.Name)
	buttons := []chat.Button{
		startVerb.Button("Start it here", course.Set.Is(set.Name)), addVerb.FormButton("Add a question", name),
		exportVerb.Button("Export", name),
	}
	m.Offer(slices.DeleteFunc(buttons, func(b chat.Button) bool { return len(b.Command) > say.MaxButtonCommand })...)
}

func deleteSet(ctx context.Context, c command.Call) (r say.Reply, err error) {
	set, err := course.FindSet(ctx, c, setNameOption.Get(c.Args))
	if err == nil {
		err = c.DB.DeleteSet(ctx, c.Room.Server, set)
	}
	if err != nil {
		return r, err
	}
	r.Say("Deleted %s. Quizzes and homework that use it keep their questions. It was:", set.Name)
	all, err := listQuestions(ctx, c, set, 0, len(set.Questions))
	all.say(&r.Message, set.Name+".txt")
	return r, err
}

var (
	textOption        = grammar.Text("question", "Its text, or a row of coins").Required().Free()
	choicesOption     = grammar.Text("choices", "2 to 5, by line or with ; between").Free()
	correctOption     = grammar.Text("correct", "Letters, or a number to type")
	explanationOption = grammar.Text("explanation", "Shown with the answer").Free()

	pointsOption = grammar.Word[string]("points", "Its worth; 1 by default")
	optionFor    = map[setfile.Part]grammar.Option[string]{
		setfile.Text: textOption, setfile.Choices: choicesOption, setfile.Correct: correctOption,
		setfile.Explanation: explanationOption, setfile.Points: pointsOption,
	}
)

func addQuestion(ctx context.Context, c command.Call) (r say.Reply, err error) {
	set, err := setToAddTo(ctx, c)
	if err != nil {
		return r, err
	}
	read, err := setfile.Draft{
		Text: textOption.Get(c.Args), Choices: setfile.SplitChoices(choicesOption.Get(c.Args)),
		Correct: correctOption.Get(c.Args), Explanation: explanationOption.Get(c.Args),
		Points: pointsOption.Get(c.Args),
	}.Read(newDealer(ctx, c))
	if mistake, ok := errors.AsType[setfile.PartError](err); ok {
		return r, optionFor[mistake.Part].Blame(say.Refuse("%s Nothing was saved.", mistake))
	} else if mistake, ok := errors.AsType[advice.Error](err); ok {
		return r, textOption.Blame(say.Refuse("%s Nothing was saved.", mistake))
	} else if err != nil {
		return r, err
	}

	err = c.DB.UpdateSet(ctx, c.Room.Server, set, func(stored *quiz.Set) error {
		if len(stored.Questions) == quiz.MaxSetQuestions {
			return say.Refuse("%s has %s questions, which is the limit. Start another set.",
				stored.Name, say.Thousands(quiz.MaxSetQuestions))
		}
		stored.Questions = append(stored.Questions, read.Questions...)
		set = *stored
		return nil
	})
	if err != nil {
		return r, err
	}
	number := len(set.Questions)
	if number == 1 {
		r.Say("%v", say.Bold("Started the set %s.", set.Name))
	} else {
		r.Say("%v", say.Bold("Added to %s.", set.Name))
	}
	r.Notes(read.Notes)
	added, err := listQuestions(ctx, c, set, number-1, number)
	added.say(&r.Message, "question.txt")
	offerSet(&r.Message, set)
	return r, err
}

// setToAddTo returns the set that the call names, which is empty if it is new.
func setToAddTo(ctx context.Context, c command.Call) (quiz.Set, error) {
	name, err := course.NewName(c, setNameOption.Get(c.Args))
	if err != nil {
		return quiz.Set{}, err
	}
	usable, err := course.UsableSets(ctx, c)
	if err != nil {
		return quiz.Set{}, err
	}
	if slices.ContainsFunc(usable, func(s quiz.SetHeading) bool { return id.SameName(s.Name, name) }) {
		return course.FindSet(ctx, c, name)
	}
	if _, err := checkSetLimit(ctx, c, name); err != nil {
		return quiz.Set{}, err
	}
	shared, err := classForSet(ctx, c)
	return quiz.Set{Name: name, Author: c.User, Class: shared.ID}, err
}
