package teaching

import (
	"slices"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/input/gradebook"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
)

// The commands that buttons send.
const (
	createVerb  grammar.Verb = "class create"
	assignVerb  grammar.Verb = "homework assign"
	rosterVerb  grammar.Verb = "class roster"
	statusVerb  grammar.Verb = "class status"
	ownVerb     grammar.Verb = "marks"
	marksVerb   grammar.Verb = "class marks"
	archiveVerb grammar.Verb = "class archive"
	voidVerb    grammar.Verb = "class void"
	closeVerb   grammar.Verb = "homework close"
	openVerb    grammar.Verb = "homework open"
	listVerb    grammar.Verb = "homework list"
	releaseVerb grammar.Verb = "homework release"
	studentVerb grammar.Verb = "class student"
	admitVerb   grammar.Verb = "class admit"
	enterVerb   grammar.Verb = "homework enter"
	resultsVerb grammar.Verb = "homework results"
	postVerb    grammar.Verb = "homework post"
)

var (
	classNameOption = grammar.Text("name", "Such as CS101").Required()
	timezoneOption  = grammar.Word[string]("timezone", "Such as Europe/Berlin").Spaced().Labelled("Time zone")
	studentOption   = grammar.Text("student", "A mention, an id, or part of a name").OrMention().
			Naming(grammar.Student)
	memberOption     = grammar.Person("member", "Who").Required()
	newAccountOption = grammar.Person("member", "The new account; else a new code")
	moveOption       = grammar.Switch("move", "Move the work").Hidden()
	samePeopleOption = grammar.Switch("same", "Doubtful students are the same").Hidden()
	doubtsOption     = grammar.Word[string]("doubts", "What was asked").Hidden()
	codeOption       = grammar.Text("code", "From your teacher").Required()
	formatOption     = grammar.Choice("format", "Where they are going", gradebook.Plain, gradebook.Canvas,
		gradebook.Moodle, gradebook.Brightspace, gradebook.Blackboard)
	missingOption = grammar.Choice("missing", "The mark for no work", missingBlank, missingZero)
	undoOption    = grammar.Switch("undo", "Count it again")
	reasonOption  = grammar.Text("reason", "Why; the student sees it")
	markOption    = grammar.Word[string]("mark", "Points, +1 to add one, excused or clear").Required()

	newNameOption = grammar.Text("name", "Such as hw1").Required()
	opensOption   = grammar.Text("opens", "When it starts; now by default")
	solverOption  = grammar.Choice("solver", "Off by default; on is for exercise", solverOn, "off")
	shuffleOption = grammar.Switch("shuffle", "A set's questions; yes by default")
	extraOption   = grammar.Word[string]("extra", "Such as 2d, or off").Required().Spaced()
	dealtOption   = grammar.Switch("dealt", "A make-up of dealt questions alone").Hidden()
	rightsOption  = grammar.Choice("rights", "All by default", allRights, markingRights)
)

const solverOn = "on"

// ClassGroup is the group of commands that run a class.
const ClassGroup grammar.Verb = "class"

// The buttons that help offers.
var (
	NewClassButton    = createVerb.FormButton("New class")
	NewHomeworkButton = assignVerb.FormButton("New homework")
	StudentButtons    = []chat.Button{listVerb.Button("My homework"), ownVerb.Button("My marks"), course.JoinButton}
)

// about returns args, and then those that name an assignment in a button.
func about(a *class.Assignment, args ...grammar.Arg) []grammar.Arg {
	return append(args, course.Assignment.Is(string(a.ID)), course.In(a.Class))
}

func openButton(label string, a *class.Assignment) chat.Button {
	return openVerb.Button(label, about(a)...)
}

func listButton(k class.Class) chat.Button {
	return listVerb.Button("List the homework", course.In(k.ID))
}

func exportButton(label string, classID id.Class) chat.Button {
	return marksVerb.Button(label, course.In(classID))
}

// Commands returns the feature's lines of the command table.
func (f *Feature) Commands() []command.Command {
	return slices.Concat(
		command.Group("Run a class and export its marks", f.classCommands()),
		command.Group("Set or do homework", f.homeworkCommands()))
}

func (f *Feature) classCommands() []command.Command {
	return []command.Command{
		{Handler: f.teachers().To(createClass), Spec: grammar.Spec{
			Name: createVerb, Summary: "Make this channel a class", Form: grammar.Form{Title: "New class"},
			Section:  "Set up",
			Options:  grammar.Options(classNameOption, timezoneOption),
			Details:  "Run it again with the same name to change the time zone.",
			Examples: []string{"class create name:CS101 timezone:Europe/Berlin"},
		}},
		{Handler: course.Managers.To(uploadRoster), Spec: grammar.Spec{
			Name:    rosterVerb,
			Section: "Set up",
			Summary: "Upload the class list",
			Options: append(
				grammar.Options(grammar.File("A gradebook export, or names and ids, as CSV or .xlsx").Required(),
					course.ClassOption, samePeopleOption, doubtsOption),
				command.AnswerOptions...),
			Details: "Up to 5,000 students. " +
				"Uploading again keeps links and marks, says what changed, and asks about anything doubtful.",
			Examples: []string{"class roster"},
		}},
		{Handler: course.StaffEvenIfArchived.To(classStatus), Spec: grammar.Spec{
			Name: statusVerb, Summary: "See who hasn't joined, with their codes",
			Section: "Students",
			Options: grammar.Options(course.ClassOption),
		}},
		{Handler: course.Managers.To(relink), Spec: grammar.Spec{
			Name: "class relink", Summary: "Change a student's account",
			Section:  "Students",
			Options:  grammar.Options(studentOption.Required(), newAccountOption, course.ClassOption, moveOption),
			Examples: []string{"class relink student:00123 member:@ben"},
		}},
		{Handler: f.staffOrListedAdmin().To(addAssistant), Spec: grammar.Spec{
			Name: "class add-assistant", Summary: "Add to the staff",
			Section: "Set up",
			Options: grammar.Options(memberOption, rightsOption, course.ClassOption),
			Details: "With rights:marking they cannot delete or archive anything, remove or relink a student, " +
				"or change the list or the staff. Use it again to change their rights.",
			Examples: []string{"class add-assistant @ben", "class add-assistant @ben rights:marking"},
		}},
		{Handler: course.ManagersEvenIfArchived.To(removeAssistant), Spec: grammar.Spec{
			Name: "class remove-assistant", Summary: "Remove from the staff",
			Section:  "Set up",
			Options:  grammar.Options(memberOption, course.ClassOption),
			Examples: []string{"class remove-assistant @ben"},
		}},
		{Handler: course.StaffEvenIfArchived.To(exportMarks), Spec: grammar.Spec{
			Name: marksVerb, Summary: "Export the marks",
			Section: "Marks",
			Options: grammar.Options(formatOption, missingOption, course.Assignment, course.ClassOption),
			Details: "A file for a gradebook leaves out whoever has no mark, so assignments may come as several. " +
				"missing:blank gives one file, whose empty marks erase any that were entered there by hand.",
			Examples: []string{"class marks format:canvas", "class marks format:moodle missing:zero name:hw1"},
		}},
		{Handler: course.StaffEvenIfArchived.To(showStudent), Spec: grammar.Spec{
			Name: studentVerb, Summary: "See a student's marks or answers",
			Section:  "Students",
			Options:  grammar.Options(studentOption.Required(), course.Assignment, course.ClassOption),
			Examples: []string{"class student student:@ben name:hw1"},
		}},
		{Handler: course.Staff.To(voidQuestion), Spec: grammar.Spec{
			Name: voidVerb, Summary: "Stop a question counting",
			Section:  "Marks",
			Options:  grammar.Options(course.Question.Required(), course.Assignment, undoOption, course.ClassOption),
			Details:  "Questions are numbered as in the set or the quiz, not as they were shuffled for a student.",
			Examples: []string{"class void question:2 name:hw1"},
		}},
		{Handler: course.Staff.To(f.regrade), Spec: grammar.Spec{
			Name: course.Regrade, Summary: "Correct a key or points",
			Section: "Marks",
			Options: grammar.Options(course.Question, correctOption, course.Assignment, course.ClassOption,
				pointsOption, explanationOption, course.Set, command.Confirmed),
			Details: "It says how many gain and lose, and asks first. correct:all gives the points to everyone " +
				"who took part, and correct:clear undoes that. set: copies keys, explanations and points from a set.",
			Examples: []string{"class regrade question:2 correct:B name:hw1", "class regrade question:2 correct:all",
				"class regrade set:week3 name:hw1"},
		}},
		{Handler: course.Staff.To(f.accommodate), Spec: grammar.Spec{
			Name: "class accommodate", Summary: "Give a student longer for all homework",
			Section:  "Students",
			Options:  grammar.Options(studentOption.Required(), extraOption, course.ClassOption),
			Details:  "It applies to homework that is open or still to come, until extra:off. The limit is 90 days.",
			Examples: []string{"class accommodate student:@cara extra:2d"},
		}},
		{Handler: course.Staff.To(overrideMark), Spec: grammar.Spec{
			Name: "class override", Summary: "Set a mark by hand",
			Section: "Marks",
			Options: grammar.Options(studentOption.Required(), markOption, course.Assignment, course.ClassOption,
				reasonOption),
			Examples: []string{
				"class override student:@ben mark:4.5 name:hw1",
				`class override student:@ben mark:excused name:hw1 reason:"Was ill"`,
			},
		}},
		{Handler: course.Staff.To(admitWork), Spec: grammar.Spec{
			Name: admitVerb, Summary: "Count work that joined late",
			Section: "Students",
			Options: grammar.Options(studentOption, course.ClassOption, command.Confirmed),
			Details: "Work waits if its account joined after the marks were out. With no student, it lists what waits.",
		}},
		{Handler: course.Staff.To(moveClass), Spec: grammar.Spec{
			Name: "class move", Summary: "Make this the class's channel", Options: grammar.Options(course.ClassOption),
			Section: "Set up",
		}},
		{Handler: course.StaffEvenIfArchived.To(classLog), Spec: grammar.Spec{
			Name: "class log", Summary: "See what staff changed", Options: grammar.Options(course.ClassOption),
			Section: "Marks",
		}},
		{Handler: course.ManagersEvenIfArchived.To(removeStudent), Spec: grammar.Spec{
			Name: "class remove", Summary: "Erase a student from the class",
			Section:  "Students",
			Options:  grammar.Options(studentOption.Required(), course.ClassOption, command.Confirmed),
			Examples: []string{"class remove @ben"},
		}},
		{Handler: course.ManagersEvenIfArchived.To(archiveClass), Spec: grammar.Spec{
			Name: archiveVerb, Summary: "End the term, keeping the marks",
			Section: "End of term",
			Options: grammar.Options(course.ClassOption, restoreOption, command.Confirmed),
			Details: "It frees the channel and the name, once all homework has ended. " +
				"Marks can then be read, exported or erased, but not changed.",
		}},
		{Handler: course.ManagersEvenIfArchived.To(deleteClass), Spec: grammar.Spec{
			Name: "class delete", Summary: "Erase the class and its marks",
			Section: "End of term",
			Options: grammar.Options(course.ClassOption, command.Confirmed),
		}},
		{Handler: command.Anyone(join), Light: true, Spec: grammar.Spec{
			Name: course.Join, Summary: "Join your class with your code", Form: grammar.Form{Title: "Join your class"},
			Section: "Learn",
			Options: grammar.Options(codeOption), Examples: []string{"join ABCD-EFGH-JKLM"},
		}},
	}
}

func (f *Feature) homeworkCommands() []command.Command {
	return []command.Command{
		{Handler: course.Staff.To(f.assignHomework), Spec: grammar.Spec{
			Name: assignVerb, Summary: "Set homework",
			Section: "For staff",
			Form: grammar.Form{
				Title: "New homework",
				Fields: grammar.Options(newNameOption, course.Due, course.Set, course.Topic, course.Level,
					course.Questions),
			},
			Options: grammar.Options(
				newNameOption,
				course.Due,
				course.Questions,
				course.Topic,
				course.Level,
				course.Set,
				course.Pick,
				judgeOption,
				rows.Rules,
				opensOption,
				solverOption,
				shuffleOption,
				course.ClassOption,
			),
			Details: "Each student gets rows of their own, unless you give a set. " +
				"With judge: or rules:, they write a program instead. " +
				"With opens:, students see nothing until then, and a period or a weekday in due: counts from then. " +
				"While they work on it I solve no row of their choosing, unless you give solver:on.",
			Examples: []string{
				`homework assign name:hw1 due:"2027-01-15 17:00"`,
				"homework assign name:hw2 due:3d questions:8 topic:dp",
				"homework assign name:hw3 opens:2d due:1w",
				"homework assign name:hw4 due:1w set:bank pick:11-20",
				"homework assign name:lab1 due:1w judge:cses",
			},
		}},
		{Handler: course.Members.To(openHomework), Light: true, Spec: grammar.Spec{
			Name:    openVerb,
			Section: "For students",
			Summary: "Do your homework, or see its solutions",
			Options: grammar.Options(
				course.Assignment.Bare(),
				course.Question,
				course.ClassOption,
				rows.OnlyExplanation,
			),
			Examples: []string{"homework open", "homework open name:hw1"},
		}},
		{
			Handler: course.Members.To(answerHomework),
			Light:   true,
			Opening: course.Members.To(askForAnswer),
			Spec: grammar.Spec{
				Name:    course.AnswerHomework,
				Section: "For students",
				Summary: "Answer a homework question",
				Form:    grammar.Form{Fields: grammar.Options(course.Value)},
				Options: grammar.Options(
					course.Question.Required(),
					course.Value,
					course.Assignment,
					course.ClassOption,
				),
				Details:  "Only you see it, and you can change it until your deadline, or until you hand it in.",
				Examples: []string{"homework answer question:2 value:47"},
			},
		},
		{Handler: course.Members.To(enterOutputs), Light: true, Spec: grammar.Spec{
			Name: enterVerb, Summary: "Send what your program prints",
			Section: "For students",
			Form:    grammar.Form{Title: "Your program's outputs", Fields: grammar.Options(printedOption, printedFile)},
			Options: grammar.Options(printedOption, printedFile, course.Assignment, course.ClassOption, testsOption),
			Details: "For a programming assignment. Each try is marked at once, and the next has new tests.",
		}},
		{Handler: workers.To(handIn), Light: true, Spec: grammar.Spec{
			Name: gate.HandIn, Synonyms: []grammar.Verb{"homework handin", "homework submit"},
			Section: "For students",
			Summary: "Make your answers final",
			Options: grammar.Options(course.Assignment.Bare(), course.ClassOption, gate.WorkOption, command.Confirmed),
			Details: "It asks first, and gives you the solver back. Marks still come at the deadline, " +
				"when answers count whether or not you have handed them in.",
		}},
		{Handler: course.Members.To(listHomework), Spec: grammar.Spec{
			Name: listVerb, Summary: "List the class's assignments",
			Section: "For students",
			Options: grammar.Options(course.ClassOption),
		}},
		{Handler: course.Staff.To(f.extendHomework), Spec: grammar.Spec{
			Name: course.Extend, Summary: "Change the deadline, for a student or for everyone",
			Section: "For staff",
			Options: grammar.Options(course.Due, studentOption, course.Assignment, course.ClassOption, course.Set,
				course.Pick, makeUpCount, command.Confirmed, dealtOption, course.ForExtraTime),
			Details: "A period such as 2d counts from the class's deadline, or from now if that has passed. " +
				"An earlier date corrects the deadline, once you confirm it. " +
				"For one student, it reopens work that they have handed in. " +
				"On a graded quiz, it gives one student a private make-up sitting, of dealt questions or of set:.",
			Examples: []string{"homework extend student:@ben due:2d name:hw1"},
		}},
		{Handler: course.Staff.To(f.closeHomework), Spec: grammar.Spec{
			Name: closeVerb, Summary: "End homework early",
			Section:  "For staff",
			Options:  grammar.Options(course.Assignment.Bare(), course.ClassOption, command.Confirmed),
			Details:  "Extensions go on running until you end them too.",
			Examples: []string{"homework close name:hw1"},
		}},
		{Handler: course.StaffEvenIfArchived.To(homeworkResults), Spec: grammar.Spec{
			Name: resultsVerb, Summary: "See what the class got wrong",
			Section:  "For staff",
			Options:  grammar.Options(course.Assignment.Bare(), course.ClassOption, rows.Detail),
			Details:  "For homework, open or closed, or a graded quiz. It comes with a CSV of every answer.",
			Examples: []string{"homework results hw1"},
		}},
		{Handler: course.Staff.To(f.releaseHomework), Spec: grammar.Spec{
			Name: releaseVerb, Summary: "Give out marks before extensions end",
			Section:  "For staff",
			Options:  grammar.Options(course.Assignment.Bare(), course.ClassOption, command.Confirmed),
			Details:  "Only homework from a set waits for the last extension.",
			Examples: []string{"homework release name:hw1"},
		}},
		{Handler: course.Managers.To(deleteHomework), Spec: grammar.Spec{
			Name: "homework delete", Summary: "Erase an assignment and its marks",
			Section:  "For staff",
			Options:  grammar.Options(course.Assignment.Required(), course.ClassOption, command.Confirmed),
			Examples: []string{"homework delete hw1"},
		}},
		{Handler: course.Staff.To(postHomework), Spec: grammar.Spec{
			Name: postVerb, Hidden: true, Options: grammar.Options(course.Assignment, course.ClassOption),
		}},
		{Handler: course.Members.To(ownMarks), Spec: grammar.Spec{
			Name: ownVerb, Summary: "See your own marks", Options: grammar.Options(course.ClassOption),
			Section: "Learn",
		}},
	}
}
