package bot

import (
	"slices"

	"github.com/coinbot/coinbot/bot/internal/game"
	"github.com/coinbot/coinbot/bot/internal/quiz"
)

// groups describes the first words of two-word commands.
var groups = map[string]string{
	"quiz":     "Host a live quiz",
	"class":    "Run a class and export its marks",
	"homework": "Set or do homework",
	"data":     "See or erase your data",
}

// commandTable returns the one table from which the parser, help, the
// platforms' registration and the command reference all come.
func commandTable() []command {
	return slices.Concat(rowCommands(), gameCommands(), quizCommands(), classCommands(), homeworkCommands(), personalCommands())
}

func rowCommands() []command {
	coins, onlyMe := required(text("coins", "A row, such as 5 10 25 10")), toggle("private", "Show only me")
	return []command{{
		name: "solve", summary: "Who wins a row, and how", run: (*call).solve,
		options:  []Option{coins, onlyMe},
		details:  "Paste the row in any ordinary form, up to 100,000 coins.",
		examples: []string{"solve " + exampleRow, "solve [5, 10, 25, 10] private:yes"},
	}, {
		name: "upload", summary: "Solve a row from a file", run: (*call).solveUpload,
		options:  []Option{required(file("Text or CSV, up to 2 MiB")), onlyMe},
		examples: []string{"upload"},
	}, {
		name: "explain", summary: "Compare greedy, parity and perfect play", run: (*call).explain,
		options:  []Option{coins, onlyMe},
		examples: []string{"explain " + exampleRow},
	}, {
		name: "table", summary: "Show the dynamic-programming table", run: (*call).table,
		options:  []Option{coins, brief(text("cell", "Work out one cell, such as 2,4")), onlyMe},
		details:  "There is a picture for up to 24 coins and a CSV for up to 500.",
		examples: []string{"table " + exampleRow, "table 5 10 25 10 cell:2,4"},
	}, {
		name: "check", summary: "Check your answer or your moves", run: (*call).check,
		options: []Option{
			coins, brief(text("answer", "Player 1's best total")), brief(text("moves", "A game, such as LRRL")),
			toggle("private", "Show only me, as it does by default"),
		},
		examples: []string{"check " + exampleRow + " answer:47", "check 5 10 25 10 moves:RRLL"},
	}}
}

func gameCommands() []command {
	// A button names its game, and its turn if it must not act on a later one.
	inGame, onTurn := hidden(word("game", "A game")), hidden(number("turn", "A turn", 0, 1<<30))
	return []command{{
		name: "play", summary: "Play the bot, or challenge someone", run: (*call).play,
		options: []Option{
			person("opponent", "Whom to challenge"), toggle("anyone", "Let anyone accept"),
			choice("level", "How the bot plays", game.Levels...), bare(text("coins", "Your own row")),
			number("size", "Coins to deal", game.MinCoins, game.MaxCoins), choice("first", "Who starts", "me", "them"),
		},
		details:  "With no options you move first against the perfect bot, on a row that you can win but that greedy play loses.",
		examples: []string{"play", "play opponent:@ben", "play anyone:yes size:10", "play level:greedy coins:5 10 25 10"},
	}, {
		name: "take", summary: "Take a coin in your game", run: (*call).take,
		options:  []Option{required(choice("side", "Which end", "left", "right")), inGame, onTurn},
		examples: []string{"take left"},
	}, {
		name: "board", summary: "Bring your board back down", run: (*call).showBoard,
	}, {
		name: "hint", summary: "Get the best move", run: (*call).hint, options: []Option{inGame},
		details: "Against the bot it is private. Against a person both see it, and it is counted.",
	}, {
		name: "undo", summary: "Take back a move against the bot", run: (*call).undo, options: []Option{inGame, onTurn},
	}, {
		name: "resign", summary: "Give up your game or challenge", run: (*call).resign,
		options: []Option{inGame, hidden(number("seat", "A seat", 0, 1))},
	}, {
		name: "claim", summary: "Win if your opponent has walked away", run: (*call).claim, options: []Option{inGame, onTurn},
	}, {
		name: "review", summary: "Review your last game", run: (*call).review, options: []Option{inGame},
	}, {
		name: "stats", summary: "See someone's results", run: (*call).stats,
		options:  []Option{person("member", "Whose; yours by default")},
		examples: []string{"stats", "stats member:@ben"},
	}, {
		name: "top", summary: "See this server's top players", run: (*call).top,
	},
		{name: "accept", hidden: true, run: (*call).accept, options: []Option{inGame}},
		{name: "decline", hidden: true, run: (*call).decline, options: []Option{inGame}},
		{name: "rematch", hidden: true, run: (*call).rematch, options: []Option{required(inGame)}},
	}
}

// Options that quizzes, homework and practice share.
var (
	questionsOption = number("questions", "How many; 5 by default", 1, quiz.MaxQuestions)
	topicOption     = choice("topic", "What to ask about", quiz.Topics...)
	levelOption     = choice("level", "How hard", quiz.Levels...)
	setOption       = text("set", "Your own saved questions")
	classOption     = text("class", "Which class")
)

func quizCommands() []command {
	inQuiz := hidden(word("quiz", "A quiz"))
	question := hidden(number("question", "A question", 1, quiz.MaxQuestions))
	control := []Option{inQuiz, hidden(number("control", "A count of commands", 0, 1<<30))}
	setName := required(word("name", "The set's name"))
	return []command{{
		name: "quiz start", summary: "Start a quiz in this channel", run: (*call).startQuiz,
		options: []Option{
			bare(questionsOption), number("seconds", "For each; 30 by default, 60 if hard", 1, 3600), topicOption, levelOption, bare(setOption),
			choice("pace", "Who moves the quiz on", "auto", "host"), word("seed", "Gives you the same quiz again"),
			toggle("graded", "Count it in the class's marks"), text("name", "Its gradebook column"), classOption,
		},
		details:  "Anyone may host. With pace:host each reveal waits for you, and so does each question unless you give seconds.",
		examples: []string{"quiz start", "quiz start questions:8 topic:greedy pace:host", "quiz start set:week3 graded:yes"},
	}, {
		name: "quiz next", summary: "Close the question, or ask the next", access: quizControl, run: (*call).nextQuestion, options: control,
	}, {
		name: "quiz extend", summary: "Give the question more time", access: quizControl, run: (*call).extendQuestion,
		options: append([]Option{bare(number("seconds", "How much; 30 by default", 1, 3600))}, control...),
	}, {
		name: "quiz skip", summary: "Drop the question without scoring it", access: quizControl, run: (*call).skipQuestion, options: control,
	}, {
		name: "quiz stop", summary: "End the quiz, keeping its results", access: quizControl, run: (*call).stopQuiz, options: control,
	}, {
		name: "quiz results", summary: "Get statistics and a CSV", access: quizResults, run: (*call).quizResults, options: []Option{inQuiz},
	}, {
		name: "quiz save", summary: "Save your own questions as a set", run: (*call).saveSet,
		options: []Option{setName, bare(text("rows", "Questions, with ; between them")), file("One question a line")},
		details: "A question is a row, then optionally a kind (winner, move, total, greedy, parity, cell I,J or fails), then optionally " +
			"a prompt, with | between them. The bot works out the answers. A set holds up to 50 questions of up to 20 coins.",
		examples: []string{"quiz save name:week3 rows:5 10 25 10 | move; 1 3 6 3 1 3 | parity | Is parity best here?"},
	}, {
		name: "quiz sets", summary: "List your sets", run: (*call).listSets,
	}, {
		name: "quiz preview", summary: "See a set with its answers", run: (*call).previewSet,
		options: []Option{setName}, examples: []string{"quiz preview week3"},
	}, {
		name: "quiz delete", summary: "Delete a set", run: (*call).deleteSet,
		options: []Option{setName}, examples: []string{"quiz delete week3"},
	}, {
		name: "answer", summary: "Answer the open question", run: (*call).answer,
		options:  []Option{required(text("choice", "A letter")), inQuiz, question},
		details:  "Your answer is secret, and you can change it until the question closes.",
		examples: []string{"answer B"},
	}, {
		name: "practice", summary: "Practise in private", run: (*call).practice,
		options:  []Option{topicOption, levelOption, hidden(word("choice", "A letter")), hidden(number("number", "A question", 1, 1<<30))},
		details:  "Each answer is explained at once, and your mistakes come round again.",
		examples: []string{"practice", "practice topic:dp level:hard"},
	},
		{name: "quiz why", hidden: true, run: (*call).why, options: []Option{required(inQuiz), required(question)}},
		{name: "quiz mine", hidden: true, run: (*call).myResult, options: []Option{inQuiz}},
	}
}

// Options that class and homework commands share.
var (
	studentOption    = Option{Name: "student", Summary: "A mention, id or name", mentions: true}
	assignmentOption = text("name", "Which assignment")
	// confirmOption is on the button that confirms what cannot be undone.
	confirmOption = hidden(toggle("confirm", "A confirmation"))
)

func classCommands() []command {
	member := required(person("member", "Who"))
	return []command{{
		name: "class create", summary: "Make this channel a class", access: teachers, run: (*call).createClass,
		options:  []Option{required(text("name", "Such as CS101")), word("timezone", "Such as Europe/Berlin")},
		details:  "Run it again with the same name to change the time zone.",
		examples: []string{"class create name:CS101 timezone:Europe/Berlin"},
	}, {
		name: "class roster", summary: "Upload the class list", access: classStaff, run: (*call).uploadRoster,
		options:  []Option{required(file("A gradebook export, or names and ids")), classOption},
		details:  "Up to 5,000 students. Uploading again updates the list and keeps links and marks.",
		examples: []string{"class roster"},
	}, {
		name: "class status", summary: "See who hasn't joined, with their codes", access: classStaff, run: (*call).classStatus,
		options: []Option{classOption},
	}, {
		name: "class relink", summary: "Change a student's account", access: classStaff, run: (*call).relink,
		options: []Option{
			required(studentOption), person("member", "The new account; else a new code"), classOption, hidden(toggle("move", "Move the work")),
		},
		examples: []string{"class relink student:00123 member:@ben"},
	}, {
		name: "class add-assistant", summary: "Add to the staff", access: classStewards, run: (*call).addAssistant,
		options: []Option{member, classOption}, examples: []string{"class add-assistant @ben"},
	}, {
		name: "class remove-assistant", summary: "Remove from the staff", access: classStaff, run: (*call).removeAssistant,
		options: []Option{member, classOption}, examples: []string{"class remove-assistant @ben"},
	}, {
		name: "class marks", summary: "Export the marks", access: classStaff, run: (*call).exportMarks,
		options:  []Option{choice("format", "Where they are going", "plain", "canvas", "moodle"), classOption},
		examples: []string{"class marks format:canvas"},
	}, {
		name: "class student", summary: "See a student's marks or answers", access: classStaff, run: (*call).showStudent,
		options:  []Option{required(studentOption), assignmentOption, classOption},
		examples: []string{"class student student:@ben name:hw1"},
	}, {
		name: "class void", summary: "Stop a question counting", access: classStaff, run: (*call).voidQuestion,
		options: []Option{
			required(number("question", "Its number", 1, quiz.MaxQuestions)), assignmentOption, toggle("undo", "Count it again"), classOption,
		},
		details:  "Questions are numbered as in the set or the quiz, not as they were shuffled for a student.",
		examples: []string{"class void question:2 name:hw1"},
	}, {
		name: "class override", summary: "Set a mark by hand", access: classStaff, run: (*call).overrideMark,
		options:  []Option{required(studentOption), required(word("mark", "Points, excused or clear")), assignmentOption, classOption},
		examples: []string{"class override student:@ben mark:4.5 name:hw1"},
	}, {
		name: "class log", summary: "See what staff changed", access: classStaff, run: (*call).classLog, options: []Option{classOption},
	}, {
		name: "class remove", summary: "Erase a student from the class", access: classStaff, run: (*call).removeStudent,
		options: []Option{required(studentOption), classOption, confirmOption}, examples: []string{"class remove @ben"},
	}, {
		name: "class delete", summary: "Erase the class and its marks", access: classStaff, run: (*call).deleteClass,
		options: []Option{classOption, confirmOption},
	}, {
		name: "join", summary: "Join your class with your code", run: (*call).join,
		options: []Option{required(text("code", "From your teacher"))}, examples: []string{"join ABCD-EFGH-JKLM"},
	}}
}

func homeworkCommands() []command {
	due := required(text("due", "Such as 2027-01-15 17:00, or 3d"))
	question := number("question", "Its number", 1, quiz.MaxQuestions)
	return []command{{
		name: "homework assign", summary: "Set homework", access: classStaff, run: (*call).assignHomework,
		options:  []Option{required(text("name", "Such as hw1")), due, questionsOption, topicOption, levelOption, setOption, classOption},
		details:  "Each student gets rows of their own, unless you give a set.",
		examples: []string{`homework assign name:hw1 due:"2027-01-15 17:00"`, "homework assign name:hw2 due:3d questions:8 topic:dp"},
	}, {
		name: "homework open", summary: "Do your homework, or see its solutions", access: classMembers, run: (*call).openHomework,
		options: []Option{bare(assignmentOption), question, classOption}, examples: []string{"homework open", "homework open name:hw1"},
	}, {
		name: "homework answer", summary: "Answer a homework question", access: classMembers, run: (*call).answerHomework,
		options:  []Option{required(question), required(text("value", "A total, or a letter")), assignmentOption, classOption},
		details:  "Only you see it, and you can change it until your deadline.",
		examples: []string{"homework answer question:2 value:47"},
	}, {
		name: "homework list", summary: "List the class's assignments", access: classMembers, run: (*call).listHomework,
		options: []Option{classOption},
	}, {
		name: "homework extend", summary: "Give a student, or everyone, longer", access: classStaff, run: (*call).extendHomework,
		options:  []Option{due, studentOption, assignmentOption, classOption, confirmOption},
		details:  "A period such as 2d counts from the class's deadline, or from now if that has passed.",
		examples: []string{"homework extend student:@ben due:2d name:hw1"},
	}, {
		name: "homework close", summary: "End homework early", access: classStaff, run: (*call).closeHomework,
		options:  []Option{bare(assignmentOption), classOption, confirmOption},
		details:  "Extensions go on running until you end them too.",
		examples: []string{"homework close name:hw1"},
	}, {
		name: "homework delete", summary: "Erase an assignment and its marks", access: classStaff, run: (*call).deleteHomework,
		options: []Option{required(assignmentOption), classOption, confirmOption}, examples: []string{"homework delete hw1"},
	}, {
		name: "homework post", hidden: true, access: classStaff, run: (*call).postHomework, options: []Option{assignmentOption, classOption},
	}}
}

func personalCommands() []command {
	return []command{{
		name: "marks", summary: "See your own marks", access: classMembers, run: (*call).ownMarks, options: []Option{classOption},
	}, {
		name: "data export", summary: "Get all that is stored about you", run: (*call).exportData,
	}, {
		name: "data forget", summary: "Erase your games, practice and casual quizzes", run: (*call).forget, options: []Option{confirmOption},
	}, {
		name: "help", summary: "List the commands, or explain one", run: (*call).help,
		options: []Option{bare(text("verb", "A command"))}, examples: []string{"help solve"},
	}}
}
