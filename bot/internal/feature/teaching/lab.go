package teaching

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/input/outputs"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine/relative"
)

var (
	judgeOption   = grammar.Choice("judge", "Set a program, in this format", diagnosis.CSES, diagnosis.AtCoder)
	printedOption = grammar.Text("printed", "Every output, in order").Bare().Free().Labelled("What it prints")
	printedFile   = grammar.File("Or those, as a file")
	// testsOption holds the folder of the tests that a button came with.
	testsOption = grammar.Word[string]("tests", "A try's tests").Hidden()
)

// These run a program on each test in a folder, and label its outputs.
const (
	bashLoop       = `for f in %s/*.in; do echo "$f: $(./program < $f)"; done`
	powerShellLoop = `foreach ($f in Get-ChildItem -Name %[1]s) { "%[1]s/${f}: $(Get-Content %[1]s/$f | ./program)" }`
)

// readLab returns the programming assignment that a call sets.
func readLab(c command.Call) (lab diagnosis.Lab, _ error) {
	asksQuestions := course.Set.In(c.Args) || course.Pick.In(c.Args) || shuffleOption.In(c.Args) ||
		course.Topic.In(c.Args) || course.Level.In(c.Args) || course.Questions.In(c.Args)
	if asksQuestions {
		return lab, c.Misuse(
			"%v and %v set a program, which has no questions. Leave out either those, or %v and the like.",
			judgeOption.Span(),
			rows.Rules.Span(),
			course.Topic.Span(),
		)
	}
	lab = diagnosis.Lab{Judge: judgeOption.Or(c.Args, diagnosis.CSES), Rules: rows.Rules.Or(c.Args, relative.Ends)}
	if lab.Rules == relative.Remainder {
		lab.Judge = judgeOption.Or(c.Args, diagnosis.AtCoder)
	}
	if lab.Rules == relative.Remainder && lab.Judge == diagnosis.CSES {
		return lab, judgeOption.Blame(say.Refuse("Under %v, best play fixes the margin but not the totals. Use %v.",
			rows.Rules.Is(lab.Rules).Span(), judgeOption.Is(diagnosis.AtCoder).Span()))
	}
	return lab, nil
}

// nextTests deals the tests of the student's next try, which are never stored, and names their folder.
func (s attempt) nextTests(c command.Call) (_ diagnosis.Tests, folder string) {
	try := s.paper.Tries() + 1
	tests := s.Shared[0].Lab.Deal(c.SeededRand(fmt.Sprintf("\x00lab %s %d", s.ID, try)))
	checksum := crc32.ChecksumIEEE(fmt.Append(nil, tests.Rows()))
	return tests, outputs.Folder(try, uint16(checksum))
}

// bestTry says in a sentence how far a student has got. It needs only the assignment's outline.
func (s attempt) bestTry() string {
	if s.paper.Tries() == 0 {
		return "You have sent no outputs."
	}
	best := 0
	for _, try := range triesOn(s.Assignment, s.paper) {
		best = max(best, try.Count())
	}
	return fmt.Sprintf("Your best is %d of %d groups, after %d of %d tries.",
		best, diagnosis.Groups, s.paper.Tries(), diagnosis.MaxTries)
}

// showLab gives the statement and, while the student may try, their next tests.
func showLab(ctx context.Context, c command.Call, k class.Class, m *say.Message, s attempt) error {
	m.Say("%v", say.Bold("%s: write a program", s.Name))
	if ruling := wording.Ruling(s.Question(s.paper, 0)); ruling != "" {
		m.Say("%v", say.Bold("This %s.", ruling))
	}
	wording.SayQuestion(m, s.Shared[0])
	due, mayTry := say.Date(s.DueFor(s.student), k.Location()), s.isOpen(c) && s.paper.Tries() < diagnosis.MaxTries
	if mayTry {
		if err := giveTests(ctx, c, m, s); err != nil {
			return err
		}
	} else {
		m.Say("%s", s.bestTry())
	}
	switch {
	case s.MarksVisibleTo(s.student, c.Now):
		m.Say("Your mark: %s.", wording.Mark(s.Assignment, s.SittingMark(s.student, s.paper.Work)))
	case mayTry:
		m.Aside("Try %d of %d; the best counts. Due %v.", s.paper.Tries()+1, diagnosis.MaxTries, due)
	case s.isOpen(c):
		m.Offer(gate.HandIn.Button("Hand in", about(s.Assignment)...))
	default:
		m.Say("You have handed it in. Marks come after %v.", due)
	}
	if err := remindToJoin(ctx, c, m, k, s.student); err != nil || !mayTry {
		return err
	}
	return c.DB.Show(ctx, c.User, store.Shown{Class: k.ID, Assignment: s.ID, Number: 1, At: c.Now})
}

func giveTests(ctx context.Context, c command.Call, m *say.Message, s attempt) error {
	if err := c.Heavy.Acquire(ctx); err != nil {
		return err
	}
	tests, folder := s.nextTests(c)
	files := []chat.File{{Name: folder + ".txt", Data: instructions(s.Shared[0], tests, folder)}}
	for i, row := range tests.Rows() {
		files = append(files, chat.File{Name: folder + "/" + outputs.FileName(i), Data: []byte(tests.Input(row))})
	}
	archive, err := say.Zip(c.Now, files...)
	m.Attach("tests.zip", archive)
	m.Say("Unzip, and run this with your %v:", say.Code("./program"))
	m.Say("%v", say.Code(fmt.Sprintf(bashLoop, folder)))
	m.Aside("For Windows, see %s.txt.", folder)
	m.Offer(say.Primary(enterVerb.FormButton("Enter what it prints", about(s.Assignment, testsOption.Is(folder))...)))
	return err
}

// instructions returns the text that comes with a try's tests.
func instructions(q quiz.Question, tests diagnosis.Tests, folder string) []byte {
	var m say.Message
	wording.SayQuestion(&m, q)
	m.Gap()
	m.Say("A group of tests counts if all of it is right:")
	for g := range diagnosis.Groups {
		from, to := tests.Span(g)
		m.Say("  %s to %s: %s", outputs.FileName(from), outputs.FileName(to-1), wording.Group(g))
	}
	m.Gap()
	m.Say("Run one of these, with what runs your program in place of ./program, such as python3 main.py.")
	m.Say("In bash or zsh:\n  %s", fmt.Sprintf(bashLoop, folder))
	m.Say("In PowerShell:\n  %s", fmt.Sprintf(powerShellLoop, folder))
	m.Gap()
	m.Say("Send all that it prints. If the long rows take too long, press Ctrl-C, and send what you have.\n")
	return []byte(m.Text())
}

// enterOutputs marks a try. It is light until it knows that the try is in time, and then waits for as long as it must.
func enterOutputs(ctx context.Context, c command.Call, k class.Class) (r say.Reply, _ error) {
	shown, err := c.DB.LastShown(ctx, c.Room.Server, c.User)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return r, err
	}
	isOpenLab := func(a *class.Assignment) bool { return a.Lab && !a.Ended(c.Request.Received) }
	isLastShown := func(a *class.Assignment) bool { return isOpenLab(a) && a.ID == shown.Assignment }
	s, err := findOpenPaper(ctx, c, k, isLastShown, isOpenLab)
	switch {
	case err != nil:
		return r, err
	case !s.Lab:
		return r, say.Refuse("%s asks for no program.", s.Name).Offering(openButton("Open it", s.Assignment))
	case s.paper.Tries() >= diagnosis.MaxTries:
		return r, say.Refuse("You have no tries left. %s", s.bestTry())
	}
	ctx, cancel := c.Heavy.Patiently(ctx)
	defer cancel()
	text, err := printedText(ctx, c)
	if err != nil {
		return r, err
	}
	tests, folder := s.nextTests(c)
	printed, err := outputs.ReadTry(text, folder, tests.Answer, len(tests.Rows()))
	otherTests := say.Refuse("Those outputs are for other tests, so they cost you no try. "+
		"Each try has new ones, and yours for %s are in the folder %s.", s.Name, folder).Offering(openButton("Get them", s.Assignment))
	isOldButton := testsOption.Or(c.Args, folder) != folder && !strings.Contains(text, folder)
	if isOldButton || errors.Is(err, outputs.ErrOtherTests) {
		return r, otherTests
	} else if err != nil {
		return r, printedOption.Blame(say.Refuse("%s That cost you no try.", err))
	}
	try, shortest := tests.Mark(printed)
	earlier := s.paper.Tries()
	s.paper, err = c.DB.UpdatePaper(ctx, s.ID, c.User, func(a *class.Assignment, p *class.Paper) error {
		s.Assignment, s.paper = a, *p
		if !s.isOpen(c) {
			return closedFor(k, s)
		} else if p.Tries() != earlier {
			return say.Refuse("I have just marked those tests. %s", s.bestTry())
		}
		a.Answer(p, 0, class.Response{Value: quiz.Entry(try.String()), Received: c.Request.Received})
		return nil
	})
	if err != nil {
		return r, err
	}
	sayTry(&r.Message, s, try)
	if shortest >= 0 {
		sayFailure(ctx, c, &r.Message, tests, shortest, printed[shortest])
	}
	sayNextStep(&r.Message, s, try)
	return r, nil
}

// printedText waits for the call's turn, and returns the outputs that it has, pasted or as a file.
func printedText(ctx context.Context, c command.Call) (string, error) {
	switch {
	case c.Request.File != nil && printedOption.In(c.Args):
		return "", printedOption.Blame(
			say.Refuse("Send the outputs pasted or as a file, not both. That cost you no try."),
		)
	case c.Request.File != nil:
		return c.UploadText(ctx, "the outputs")
	case !printedOption.In(c.Args):
		return "", printedOption.Blame(c.Misuse("Paste what your program prints, or attach it as a file."))
	}
	return printedOption.Get(c.Args), c.Heavy.Acquire(ctx)
}

func sayTry(m *say.Message, s attempt, try diagnosis.Try) {
	m.Title("Try %d: %s pass", s.paper.Tries(), wording.Try(try))
	for g := range diagnosis.Groups {
		m.Say("%s %s", map[bool]string{true: "✓ Passes", false: "✗ Fails"}[try.Passed[g]], wording.Group(g))
	}
}

// sayFailure leaves out the right answer if the embargo holds the row back, or cannot be asked. The try is stored
// by now, and must be reported.
func sayFailure(
	ctx context.Context, c command.Call, m *say.Message, tests diagnosis.Tests, index int, printed diagnosis.Output,
) {
	dealt := embargo.OfBatch(tests.Batch)[index]
	coins, _ := wording.Row(dealt.Coins())
	m.Say("The shortest that fails is %s: %v", outputs.FileName(index), say.Code(coins))
	m.Say("It printed %s.", printed)
	if allowed, err := gate.Row(ctx, c, embargo.InPrivate, dealt); err == nil {
		m.Add(" The right answer is %s.", tests.Right(allowed.Row()))
	}
}

func sayNextStep(m *say.Message, s attempt, try diagnosis.Try) {
	if try.Idea != "" {
		m.Say("It %s.", try.Idea)
	}
	m.Aside("%s", s.bestTry())
	handIn := gate.HandIn.Button("Hand in", about(s.Assignment)...)
	if s.paper.Work.Right.Has(0) || s.paper.Tries() == diagnosis.MaxTries {
		m.Offer(handIn)
	} else {
		m.Offer(say.Primary(openButton("New tests", s.Assignment)), handIn)
	}
}

// tries are a student's tries at a lab, oldest first.
type tries []diagnosis.Try

func triesOn(a *class.Assignment, p class.Paper) (all tries) {
	if !a.Lab {
		return nil
	}
	for _, r := range p.History(0) {
		all = append(all, diagnosis.ParseTry(string(r.Value)))
	}
	return all
}

// sayLabResults goes by each student's best try, but counts a wrong idea that any of their tries showed.
func sayLabResults(m *say.Message, papers []markedPaper) {
	const shown = 3
	var passing [diagnosis.Groups]int
	var counts []int
	holders := map[string]int{}
	for _, p := range papers {
		if len(p.tries) == 0 {
			continue
		}
		counts = append(counts, len(p.tries))
		ideas, best := map[string]bool{}, p.tries[0]
		for _, try := range p.tries {
			ideas[try.Idea] = true
			if try.Count() >= best.Count() {
				best = try
			}
		}
		delete(ideas, "")
		for idea := range ideas {
			holders[idea]++
		}
		for g, passes := range best.Passed {
			if passes {
				passing[g]++
			}
		}
	}
	m.Say("%v, in each student's best try", say.Bold("Passed by group"))
	var groups []wording.Showing
	for g := range diagnosis.Groups {
		tally := quiz.Tally{Answered: len(counts), Right: passing[g]}
		groups = append(groups, wording.Showing{About: wording.Group(g), Tally: tally})
	}
	wording.SayBars(m, groups)
	slices.Sort(counts)
	median := float64(counts[(len(counts)-1)/2]+counts[len(counts)/2]) / 2
	m.Say("%v %g is the median, and %d the most.", say.Bold("Tries:"), median, slices.Max(counts))
	if len(holders) > 0 {
		m.Say("%v, in any try", say.Bold("Commonest wrong ideas"))
	}
	for _, idea := range commonestFirst(holders)[:min(len(holders), shown)] {
		m.Say("%s: it %s", say.Count(holders[idea], "student"), idea)
	}
}
