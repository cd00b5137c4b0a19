package course

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// The options that say which questions to ask.
var (
	Questions = grammar.Number("questions", "How many; 5 by default", 1, quiz.MaxQuestions)
	Topic     = grammar.Choice("topic", "What to ask about", quiz.Topics...)
	Level     = grammar.Choice("level", "How hard", quiz.Levels...)
	Set       = grammar.Text("set", "Your own saved questions").Naming(grammar.Set)
	Seed      = grammar.Word[string]("seed", "Gives you the same quiz again")
)

// ListSets is the command that lists the sets that its sender may use.
const ListSets grammar.Verb = "quiz sets"

// UsableSets lists the sender's sets, and then those of their classes' other
// staff, in this term or an archived one.
func UsableSets(ctx context.Context, c command.Call) ([]quiz.SetHeading, error) {
	classes, err := c.DB.Classes(ctx, c.Room.Server)
	if err != nil {
		return nil, err
	}
	var sharing []id.Class
	for _, k := range classes {
		inherited := func(later class.Class) bool { return later.Follows(k) && later.IsStaff(c.User) }
		if k.IsStaff(c.User) || slices.ContainsFunc(classes, inherited) {
			sharing = append(sharing, k.ID)
		}
	}
	return c.DB.SetHeadings(ctx, c.Room.Server, c.User, sharing)
}

// ListUsableSets autocompletes sets.
func ListUsableSets(ctx context.Context, c command.Call, typed string) ([]chat.Suggestion, error) {
	sets, err := UsableSets(ctx, c)
	return command.Named(sets, typed, func(s quiz.SetHeading) string { return s.Name }), err
}

// FindSet returns a set that the sender may use. Another person's set is refused in the same words as one
// that does not exist, so its name does not leak.
func FindSet(ctx context.Context, c command.Call, name string) (quiz.Set, error) {
	sets, err := UsableSets(ctx, c)
	if err != nil {
		return quiz.Set{}, err
	}
	sets = slices.DeleteFunc(sets, func(s quiz.SetHeading) bool { return !id.SameName(s.Name, name) })
	switch {
	case len(sets) == 0:
		return quiz.Set{}, noSet(name)
	case len(sets) > 1 && sets[0].Author != c.User:
		return quiz.Set{}, say.Refuse("%v and %v each have a set called %s. "+
			"Ask one of them to save theirs under another name.",
			say.Mention(sets[0].Author), say.Mention(sets[1].Author), sets[0].Name)
	}
	set, err := c.DB.Set(ctx, c.Room.Server, sets[0])
	if errors.Is(err, store.ErrNotFound) {
		return set, noSet(name)
	}
	return set, err
}

func noSet(name string) *say.Refusal {
	return say.Refuse("You have no set called %s.", say.Quote(name)).Offering(ListSets.Button("List my sets"))
}

// Plan returns the kinds of question that the call asks for.
func Plan(c command.Call, rng *rand.Rand) []quiz.Kind {
	return quiz.Plan(rng, Topic.Or(c.Args, quiz.Mixed), Questions.Or(c.Args, defaultQuestions))
}

// HomeworkPlan is [Plan] for homework, with its level. Unless the call gives a topic, shortcuts earn little.
func HomeworkPlan(c command.Call, rng *rand.Rand) ([]quiz.Kind, quiz.Level) {
	if Topic.In(c.Args) {
		return Plan(c, rng), Level.Or(c.Args, quiz.Medium)
	}
	return quiz.HomeworkPlan(rng, Questions.Or(c.Args, defaultQuestions)), Level.Or(c.Args, quiz.Hard)
}

const defaultQuestions = 5

// Regrade is the command that changes how questions are marked. With [Set], it copies that from a set.
const Regrade grammar.Verb = "class regrade"

// WithQuestions gives the assignment of a quiz that is still running that quiz's questions, and returns the
// quiz. For any other assignment it returns nil.
func WithQuestions(ctx context.Context, c command.Call, a *class.Assignment) (*quiz.Live, error) {
	if !a.Running() {
		return nil, nil
	}
	live, err := c.DB.GradedQuiz(ctx, a.ID)
	if err == nil {
		a.Shared = live.Questions
	}
	return live, err
}

// Corrections is [class.Assignment.Corrections], without the questions whose keys are held back from the
// sender. Otherwise they could test a guess by seeing whether it is a change.
func Corrections(
	ctx context.Context,
	c command.Call,
	a *class.Assignment,
	set quiz.Index,
) (allowed []class.Regrade, _ error) {
	for _, r := range a.Corrections(set) {
		_, held, err := gate.Key(ctx, c, embargo.Written(r.Question))
		if err != nil {
			return nil, err
		}
		if held == "" {
			allowed = append(allowed, r)
		}
	}
	return allowed, nil
}
