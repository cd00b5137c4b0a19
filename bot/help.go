package bot

import (
	"context"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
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
	dpTopic    grammar.Verb = "dp"
)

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
	switch i := h.Specs.Index(topic); {
	case topic == "" || topic == allTopic:
		role, err := h.classes.RoleOf(ctx, c)
		r.Message = overview(role)
		if topic == allTopic {
			r.Message = h.list(role)
		}
		return r, err
	case topic == rulesTopic:
		return rules(ctx, c)
	case topic == dpTopic || topic == "dynamic programming":
		r.Message = solving.Idea()
	case topic == rows.HandTopic || topic == "by hand" || topic == rows.ByHand:
		r.Message = solving.HandMethod()
	case h.Specs.GroupSummary(topic) != "":
		r.Message = h.groupHelp(topic)
	case i >= 0 && h.Specs[i].Summary != "":
		r.Message = manual(h.Commands[i])
	default:
		return r, h.Specs.Unknown(topic)
	}
	return r, nil
}

func overview(role teaching.Role) (m say.Message) {
	m.Title("Coins in a line")
	m.Say("%s", wording.HowToPlay)
	m.Say("%v – who wins, and how", say.Typed("solve %s", embargo.Example))
	m.Say("%v – why greedy fails", say.Typed("explain 5 10 25 10"))
	m.Say("%v – the bot or a friend, or all together", say.Typed("play"))
	m.Say("%v – today's puzzle", say.Typed("daily"))
	m.Say("%v – quiz this channel", say.Typed("quiz start"))
	m.Offer(rows.Solve.FormButton("Solve a row"), playing.NewGameButton, playing.TogetherButton, gate.PuzzleButton,
		quizzing.PracticeButton)
	switch role {
	case teaching.Outsider:
	case teaching.MayCreateClass:
		m.Say("%v – set homework and keep marks", say.Typed("class create"))
		m.Offer(quizzing.NewQuizButton, teaching.NewClassButton)
	case teaching.Student:
		m.Say("%v – your homework", say.Typed("homework open"))
		m.Offer(teaching.StudentButtons...)
	case teaching.Staff:
		m.Say("%v – export the marks", say.Typed("class marks"))
		m.Offer(quizzing.NewQuizButton, teaching.NewHomeworkButton,
			grammar.HelpButton("Class commands", teaching.ClassGroup))
	}
	m.Offer(
		rulesTopic.Button("Rules"),
		grammar.HelpButton("Win by hand", rows.HandTopic),
		rows.TestProgramButton,
		grammar.HelpButton("All commands", allTopic),
	)
	return m
}

func rules(context.Context, command.Call) (r say.Reply, _ error) {
	r.Title("The rules")
	r.Say("Coins lie in a row. Two players take turns, and each turn takes the coin at the left end or the right. " +
		"When none is left, the higher total wins.")
	r.Say("%v", say.Block([]string{"5 10 25 10"}))
	r.Say("Here the 10 looks better than the 5, but it uncovers the 25. Take the 5, and the 25 will be yours.")
	r.Offer(playing.NewGameButton, rows.PrivateButton(rows.Solve, "Solve this row", "5 10 25 10"),
		grammar.HelpButton("The perfect strategy", dpTopic))
	return r, nil
}

func (h helper) list(role teaching.Role) (m say.Message) {
	m.Title("Commands")
	ofClasses := h.classes.Commands()
	var groups []chat.Button
	for _, s := range h.Specs {
		needsClass := slices.ContainsFunc(ofClasses, func(c command.Command) bool { return c.Name == s.Name })
		switch group := s.Name.Group(); {
		case s.Hidden, needsClass && role == teaching.Outsider:
		case group == "":
			m.Say("%v – %s", say.Code(string(s.Name)), s.Summary)
		case !slices.Contains(groups, groupButton(group)):
			m.Say("%v – %s", say.Code(string(group)+" …"), s.GroupSummary)
			groups = append(groups, groupButton(group))
		}
	}
	m.Aside("For more on one of these: %v", say.Typed("help VERB"))
	m.Offer(groups...)
	return m
}

func groupButton(group grammar.Verb) chat.Button {
	return grammar.HelpButton(string(group)+" …", group)
}

func (h helper) groupHelp(group grammar.Verb) (m say.Message) {
	m.Title("%s", h.Specs.GroupSummary(group))
	var manuals []chat.Button
	for _, s := range h.Specs {
		if s.Name.Group() == group && !s.Hidden {
			m.Say("%v – %s", say.Typed("%s", s.Name), s.Summary)
			manuals = append(manuals, grammar.HelpButton(string(s.Name), s.Name))
		}
	}
	m.Choose("More on a command", manuals...)
	return m
}

func manual(cmd command.Command) (m say.Message) {
	m.Say("%v", say.Typed("%s", cmd.Usage()))
	m.Say("%s.", cmd.Summary)
	if cmd.Details != "" {
		m.Add(" %s", cmd.Details)
	}
	for _, p := range cmd.Visible() {
		m.Say("%v %s", p.Span(), p.Summary)
		if p.Kind == chat.NumberOption {
			m.Add(" (%s)", p.Values())
		}
	}
	if cmd.Who != "" {
		m.Aside("Who may: %s.", cmd.Who)
	}
	for _, example := range cmd.Examples {
		m.Aside("Example: %v", say.Typed("%s", example))
	}
	if len(cmd.Fields(grammar.Args{})) > 0 && !cmd.Hidden {
		m.Offer(cmd.Name.FormButton("Fill in"))
	}
	return m
}
