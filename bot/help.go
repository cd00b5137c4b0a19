package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/playing"
	"github.com/coinbot/coinbot/bot/internal/feature/quizzing"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/feature/solving"
	"github.com/coinbot/coinbot/bot/internal/feature/teaching"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

// The topics of help that are no command.
const (
	allTopic   grammar.Verb = "all"
	rulesTopic grammar.Verb = "rules"
)

// optionsTopic follows a command's name, in the topic that lists its options.
const optionsTopic = " options"

type helper struct {
	*command.Table
	classes *teaching.Feature
}

func (h helper) commands() []command.Command {
	return []command.Command{
		{Handler: command.Anyone(h.help), Light: true, Spec: grammar.Spec{
			Name:    grammar.Help,
			Summary: "List the commands, or explain one",
			Options: grammar.Options(
				grammar.HelpTopic,
			),
			Examples: []string{"help solve", "help all", "help dp", "help hand"},
		}},
		{Handler: command.Anyone(rules), Light: true, Spec: grammar.Spec{Name: rulesTopic, Hidden: true}},
	}
}

func (h helper) help(ctx context.Context, c command.Call) (r say.Reply, _ error) {
	topic := grammar.Verb(
		strings.ToLower(strings.Join(strings.Fields(say.Unmark(say.Clip(grammar.HelpTopic.Get(c.Args), 40))), " ")))
	if step, found := solving.FindProgramStep(topic); found {
		return step.Show(ctx, c)
	}
	name, wantsOptions := strings.CutSuffix(string(topic), optionsTopic)
	switch i := h.Specs.Index(grammar.Verb(name)); {
	case topic == "" || topic == allTopic:
		role, err := h.classes.RoleOf(ctx, c)
		r.Message = overview(role)
		if topic == allTopic {
			r.Message = h.list(role)
		}
		return r, err
	case topic == rulesTopic:
		return rules(ctx, c)
	case topic == solving.IdeaTopic || topic == "dynamic programming":
		r.Message = solving.Idea()
	case topic == solving.MarginTopic:
		r.Message = solving.MarginIdea()
	case topic == rows.HandTopic || topic == "by hand" || topic == rows.ByHand:
		r.Message = solving.HandMethod()
	case h.Specs.GroupSummary(topic) != "":
		r.Message = h.groupHelp(topic)
	case i >= 0 && wantsOptions:
		sayOptions(&r.Message, h.Commands[i])
	case i >= 0 && h.Specs[i].Summary != "":
		r.Message = manual(h.Commands[i])
	default:
		return r, h.UnknownTopic(ctx, c, topic)
	}
	return r, nil
}

func overview(role teaching.Role) (m say.Message) {
	m.Title("Coins in a line")
	m.Say("%s", wording.HowToPlay)
	m.Say("%v – who wins", say.Typed("solve 5 10 25 10"))
	m.Say("%v – and why", say.Typed("explain 5 10 25 10"))
	m.Say("%v – quiz this channel", say.Typed("quiz start"))
	m.Offer(rows.Solve.FormButton("Solve a row"), playing.NewGameButton)
	m.Offer(rows.TogetherButton, gate.PuzzleButton)
	switch role {
	case teaching.Outsider:
	case teaching.MayCreateClass:
		m.Offer(quizzing.NewQuizButton, teaching.NewClassButton)
	case teaching.Student:
		m.Offer(teaching.StudentButtons...)
	case teaching.Staff:
		m.Offer(quizzing.NewQuizButton, teaching.NewHomeworkButton,
			grammar.HelpButton("Class commands", teaching.ClassGroup))
	}
	m.Offer(quizzing.PracticeButton, rows.TestProgramButton)
	m.Offer(rulesTopic.Button("Rules"), grammar.HelpButton("Win by hand", rows.HandTopic),
		grammar.HelpButton("All commands", allTopic))
	return m
}

func rules(context.Context, command.Call) (r say.Reply, _ error) {
	r.Title("The rules")
	r.Say("Coins lie in a row. Two players take turns, and each turn takes the coin at the left end or the right. " +
		"When none is left, the higher total wins.")
	r.Say("%v", say.Block([]string{"5 10 25 10"}))
	r.Say("Here the 10 looks better than the 5, but it uncovers the 25. Take the 5, and the 25 will be yours.")
	r.Offer(playing.NewGameButton, rows.PrivateButton(rows.Solve, "Solve this row", "5 10 25 10"),
		grammar.HelpButton("The perfect strategy", solving.IdeaTopic))
	return r, nil
}

func (h helper) list(role teaching.Role) (m say.Message) {
	m.Title("Commands")
	ofClasses := h.classes.Commands()
	var verbs, groups grammar.Specs
	for _, s := range h.Specs {
		needsClass := slices.ContainsFunc(ofClasses, func(c command.Command) bool { return c.Name == s.Name })
		switch group := s.Name.Group(); {
		case s.Hidden, needsClass && role == teaching.Outsider, s.Name == grammar.Help:
		case group == "":
			verbs = append(verbs, s)
		case groups.GroupSummary(group) == "":
			groups = append(groups, s)
		}
	}
	sayIndex(&m, verbs)
	var buttons []chat.Button
	for _, s := range groups {
		m.Say("%v – %s", say.Code(string(s.Name.Group())+" …"), s.GroupSummary)
		buttons = append(buttons, grammar.HelpButton(string(s.Name.Group())+" …", s.Name.Group()))
	}
	m.Offer(buttons...)
	return m
}

// sayIndex lists commands under their sections, with a menu that says what each does.
func sayIndex(m *say.Message, specs grammar.Specs) {
	place := func(s *grammar.Spec) int {
		return slices.IndexFunc(specs, func(first *grammar.Spec) bool { return first.Section == s.Section })
	}
	sorted := slices.SortedStableFunc(slices.Values(specs), func(a, b *grammar.Spec) int { return place(a) - place(b) })
	var manuals []chat.Button
	for i, s := range sorted {
		word := say.Code(strings.TrimPrefix(string(s.Name), string(s.Name.Group())+" "))
		label := fmt.Sprint(word.Text, " – ", s.Summary)
		switch {
		case s.Section == "":
			m.Say("%v – %s", word, s.Summary)
			label = word.Text
		case i == 0 || s.Section != sorted[i-1].Section:
			m.Say("%v %v", say.Bold("%s:", s.Section), word)
		default:
			m.Add(", %v", word)
		}
		manuals = append(manuals, grammar.HelpButton(label, s.Name))
	}
	m.Choose("What each does", manuals...)
}

func (h helper) groupHelp(group grammar.Verb) (m say.Message) {
	m.Title("%s", h.Specs.GroupSummary(group))
	m.Say("Each follows %v.", say.Code(string(group)))
	sayIndex(&m, slices.DeleteFunc(slices.Clone(h.Specs), func(s *grammar.Spec) bool {
		return s.Name.Group() != group || s.Hidden
	}))
	return m
}

// manual describes a command. More than a few options are behind a button.
func manual(cmd command.Command) (m say.Message) {
	const fewOptions = 3
	m.Say("%v", say.Typed("%s", cmd.Name))
	m.Say("%s.", cmd.Summary)
	if cmd.Details != "" {
		m.Add(" %s", cmd.Details)
	}
	var buttons []chat.Button
	if len(cmd.Visible()) > fewOptions {
		buttons = append(buttons, grammar.HelpButton("Options", cmd.Name+optionsTopic))
	} else {
		sayOptions(&m, cmd)
	}
	if cmd.Who != "" {
		m.Aside("Who may: %s.", cmd.Who)
	}
	for _, example := range cmd.Examples {
		m.Aside("Example: %v", say.Typed("%s", example))
	}
	if len(cmd.Fields(grammar.Args{})) > 0 && !cmd.Hidden {
		buttons = append(buttons, cmd.Name.FormButton("Fill in"))
	}
	m.Offer(buttons...)
	return m
}

func sayOptions(m *say.Message, cmd command.Command) {
	for _, p := range cmd.Visible() {
		m.Say("%v %s", p.Span(), p.Summary)
		if p.Kind == chat.NumberOption || p.Choices != nil {
			m.Add(" (%s)", p.Values())
		}
	}
}
