package quizzing

import (
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// The commands that buttons send.
const (
	startVerb    grammar.Verb = "quiz start"
	nextVerb     grammar.Verb = "quiz next"
	extendVerb   grammar.Verb = "quiz extend"
	skipVerb     grammar.Verb = "quiz skip"
	revoteVerb   grammar.Verb = "quiz revote"
	panelVerb    grammar.Verb = "quiz panel"
	splitVerb    grammar.Verb = "quiz split"
	stopVerb     grammar.Verb = "quiz stop"
	resultsVerb  grammar.Verb = "quiz results"
	saveVerb     grammar.Verb = "quiz save"
	addVerb      grammar.Verb = "quiz add"
	exportVerb   grammar.Verb = "quiz export"
	previewVerb  grammar.Verb = "quiz preview"
	whyVerb      grammar.Verb = "quiz why"
	mineVerb     grammar.Verb = "quiz mine"
	answerVerb   grammar.Verb = "answer"
	workingVerb  grammar.Verb = "working"
	practiceVerb              = rows.Practice
)

var (
	timeOption    = grammar.Seconds("seconds", "For each; else as long as its work takes", time.Hour)
	extraOption   = grammar.Seconds("seconds", "How much; 30 by default", time.Hour).Bare()
	gradedOption  = grammar.Switch("graded", "Count it in the class's marks")
	columnOption  = grammar.Text("name", "Its gradebook column")
	setNameOption = grammar.Word[string]("name", "The set's name").Required()
	rowsOption    = grammar.Text("rows", "Questions, with ; between them").Bare().Free()
	choiceOption  = grammar.Text("choice", "A letter, or a number").Required().Labelled("Your answer")

	// These tie a button to its quiz, question, control panel or step of practice.
	quizOption     = grammar.Word[id.Quiz]("quiz", "A quiz").Hidden()
	questionOption = grammar.Number("question", "A question", 1, quiz.MaxQuestions).Hidden()
	controlOption  = grammar.Number("control", "A count of commands", 0, 1<<30).Hidden()
	letterOption   = grammar.Text("choice", "An answer").Hidden()
	numberOption   = grammar.Number("number", "A question", 1, 1<<30).Hidden()
)

// The buttons that help offers.
var (
	PracticeButton = practiceVerb.Button("Practice")
	NewQuizButton  = startVerb.FormButton("New quiz")
)

func resultsButton(l *quiz.Live) chat.Button {
	return resultsVerb.Button("Results for the host", quizOption.Is(l.ID))
}

func myResultButton(l *quiz.Live) chat.Button {
	return mineVerb.Button("My result", quizOption.Is(l.ID))
}

// Commands returns the feature's lines of the command table.
func (f *Feature) Commands() []command.Command {
	return command.Group("Host a live quiz", []command.Command{
		{Handler: command.Anyone(f.startQuiz), Spec: grammar.Spec{
			Name: startVerb, Summary: "Start a quiz in this channel",
			Section: "Start",
			Form: grammar.Form{
				Title: "New quiz",
				Fields: grammar.Options(course.Set, course.Topic, course.Level, course.Questions, gradedOption,
					rows.Pace, timeOption),
			},
			Options: grammar.Options(
				course.Questions.Bare(), timeOption, course.Topic, course.Level, course.Set.Bare(), course.Pick,
				rows.Pace, course.Seed, gradedOption, columnOption, course.ClassOption,
			),
			Details: "Anyone may host. " +
				"With pace:host each reveal waits for you, and so does each question unless you give seconds.",
			Examples: []string{
				"quiz start", "quiz start questions:8 topic:greedy pace:host", "quiz start set:week3 graded:yes",
				"quiz start set:bank pick:random questions:10",
			},
		}},
		{Handler: controllers.To(f.nextQuestion), Light: true, Spec: grammar.Spec{
			Name: nextVerb, Summary: "Close the question, or ask the next",
			Section: "While it runs",
			Options: grammar.Options(quizOption, controlOption),
		}},
		{Handler: controllers.To(f.extendQuestion), Light: true, Spec: grammar.Spec{
			Name: extendVerb, Summary: "Give the question more time",
			Section: "While it runs",
			Options: grammar.Options(extraOption, quizOption, controlOption),
		}},
		{Handler: controllers.To(f.revote), Light: true, Spec: grammar.Spec{
			Name: revoteVerb, Summary: "Show the votes, and ask again",
			Section: "While it runs",
			Options: grammar.Options(quizOption, controlOption),
			Details: "The answer stays hidden until the question closes, and the reveal compares both votes.",
		}},
		{
			Handler: controllers.To(showPanel), Light: true,
			Spec: grammar.Spec{Name: panelVerb, Hidden: true, Options: grammar.Options(quizOption)},
		},
		{
			Handler: controllers.To(showSplit), Light: true,
			Spec: grammar.Spec{Name: splitVerb, Hidden: true, Options: grammar.Options(quizOption)},
		},
		{Handler: controllers.To(f.skipQuestion), Light: true, Spec: grammar.Spec{
			Name: skipVerb, Summary: "Drop the question without scoring it",
			Section: "While it runs",
			Options: grammar.Options(quizOption, controlOption),
		}},
		{Handler: controllers.To(f.stopQuiz), Light: true, Spec: grammar.Spec{
			Name: stopVerb, Related: []grammar.Verb{"quiz quit", "quiz end", "quiz cancel"},
			Section: "While it runs",
			Summary: "End the quiz, keeping its results", Options: grammar.Options(quizOption, controlOption),
		}},
		{Handler: hosts.To(quizResults), Spec: grammar.Spec{
			Name: resultsVerb, Summary: "Get statistics and a CSV", Options: grammar.Options(quizOption, rows.Detail),
			Section: "Afterwards",
		}},
		{Handler: course.Staff.To(setHosts), Spec: grammar.Spec{
			Name: "quiz hosts", Summary: "Keep the class's channel for staff's quizzes",
			Section: "Start",
			Options: grammar.Options(hostingOption, course.ClassOption), Examples: []string{"quiz hosts who:staff"},
		}},
		{Handler: command.Anyone(saveSet), Spec: grammar.Spec{
			Name: saveVerb, Summary: "Save your own questions as a set",
			Section: "Your own questions",
			Options: append(grammar.Options(setNameOption, rowsOption, grammar.File("A table (CSV or .xlsx), or text")),
				command.AnswerOptions...),
			Details: "Send any table, Aiken text or Markdown; I ask about whatever is unclear. " +
				"Or give lines that the bot answers itself: a row of up to 20 coins, " +
				"then optionally a kind (winner, move, total, greedy, parity, " +
				"cell I,J, fails or fill) and a prompt, with | between them. A set holds up to 2,000 questions.",
			Examples: []string{
				"quiz save name:week3 rows:5 10 25 10 | move; 1 3 6 3 1 3 | parity | Is parity best here?",
			},
		}},
		{Handler: command.Anyone(addQuestion), Spec: grammar.Spec{
			Name: addVerb, Summary: "Add a question to a set, new or old",
			Section: "Your own questions",
			Form: grammar.Form{
				Title:  "Add a question",
				Fields: grammar.Options(textOption, choicesOption, correctOption, explanationOption),
			},
			Options: grammar.Options(setNameOption.Labelled("Set"), textOption, choicesOption, correctOption,
				explanationOption, pointsOption),
			Details: "With no choices, students type a number, and correct: can allow a margin, as in 3.14 +- 0.01. " +
				"If several choices are right, any one of them earns the point.",
			Examples: []string{
				"quiz add name:week3 question:How big is the table? choices:O(n); O(n²); O(2ⁿ) correct:B",
			},
		}},
		{Handler: command.Anyone(exportSet), Spec: grammar.Spec{
			Name: exportVerb, Summary: "Get a set as a file to edit",
			Section: "Your own questions",
			Options: grammar.Options(setNameOption.Naming(grammar.Set)), Examples: []string{"quiz export week3"},
		}},
		{Handler: command.Anyone(listSets), Spec: grammar.Spec{
			Name: course.ListSets, Summary: "List your sets",
			Section: "Your own questions",
		}},
		{Handler: command.Anyone(previewSet), Spec: grammar.Spec{
			Name: previewVerb, Summary: "See a set with its answers",
			Section:  "Your own questions",
			Options:  grammar.Options(setNameOption.Naming(grammar.Set), fromOption),
			Examples: []string{"quiz preview week3", "quiz preview bank from:120"},
		}},
		{Handler: command.Anyone(deleteSet), Spec: grammar.Spec{
			Name: "quiz delete", Summary: "Delete a set",
			Section: "Your own questions",
			Options: grammar.Options(setNameOption.Naming(grammar.Set)), Examples: []string{"quiz delete week3"},
		}},
		{
			Handler: command.Anyone(f.answerQuestion),
			Light:   true,
			Opening: command.Anyone(askForNumber),
			Spec: grammar.Spec{
				Name: answerVerb, Summary: "Answer the open question",
				Section: "Learn",
				Options: grammar.Options(choiceOption, quizOption, questionOption),
				Details: "It goes to this channel's live quiz, or else to the homework or practice question that you " +
					"were last shown. It is secret, and you can change it until the question closes.",
				Examples: []string{"answer B", "answer 47"},
				Claims:   isLetter,
			},
		},
		{Handler: command.Anyone(f.vote), Light: true, Spec: grammar.Spec{
			Name: rows.Vote, Hidden: true, Options: grammar.Options(rows.Side.Bare(), quizOption, questionOption),
		}},
		{Handler: command.Anyone(practise), Spec: grammar.Spec{
			Name: practiceVerb, Synonyms: []grammar.Verb{"practise"}, Summary: "Practise in private",
			Section:  "Learn",
			Options:  grammar.Options(course.Topic, course.Level, rows.Judge, letterOption, numberOption),
			Details:  "Each answer is explained at once, and your mistakes come round again.",
			Examples: []string{"practice", "practice topic:dp level:hard", "practice judge:cses"},
		}},
		{Handler: command.Anyone(practise), Opening: command.Anyone(askForWorking), Spec: grammar.Spec{
			Name: workingVerb, Hidden: true, Follows: practiceVerb,
			Form:    grammar.Form{Fields: grammar.Options(choiceOption)},
			Options: grammar.Options(choiceOption, numberOption.Required()),
		}},
		{Handler: audience.To(why), Light: true, Spec: grammar.Spec{
			Name:    whyVerb,
			Hidden:  true,
			Options: grammar.Options(quizOption.Required(), questionOption.Required(), rows.OnlyExplanation),
		}},
		{Handler: audience.To(myResult), Spec: grammar.Spec{
			Name: mineVerb, Hidden: true, Options: grammar.Options(quizOption),
		}},
	})
}

func isLetter(text string) bool {
	letter := strings.ToUpper(say.Unmark(width.Fold.String(say.Clip(text, 10))))
	return len(letter) == 1 && "A" <= letter && letter <= "E"
}
