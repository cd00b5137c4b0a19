package teaching

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/feature/course"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/class"
	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/spreadsheet"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

// A markedPaper is a student's paper with its answers judged.
type markedPaper struct {
	student  class.Student
	finished bool
	tries    tries    // of a lab
	answers  []answer // in the assignment's order
}

// An answer is a response that has been judged and put into words.
type answer struct {
	class.Response
	index                           int
	share                           float64 // of the points
	asked, text, key, misconception string
}

func homeworkResults(ctx context.Context, c command.Call, k class.Class) (r say.Reply, err error) {
	a, err := findAssignment(ctx, c, k)
	if err != nil {
		return r, err
	}
	keys, err := gate.Marking(ctx, c, k, a)
	if err != nil {
		return r, err
	}
	students, err := listStudents(ctx, c, k)
	if err != nil {
		return r, err
	}
	if a.IsMakeUp() {
		students = slices.DeleteFunc(students, func(s class.Student) bool { return !a.HasSitting(s) })
	}
	papers, err := markPapers(ctx, c, a, keys, students)
	if err != nil {
		return r, err
	}

	r.Title("Results of %s", a.Name)
	if rows.Detail.Get(c.Args) {
		showings := showingsOf(a, papers)
		sayKinds(&r.Message, a, showings)
		r.Say("%v, of those who answered", say.Bold("Correct by question"))
		wording.SayEveryShowing(&r.Message, showings)
		return r, nil
	}
	sayTurnout(&r.Message, students, papers)
	if c.Now.Before(a.Ends()) {
		r.Aside("Answers can change until %s.", say.Stamp(a.Ends(), k.Location()))
	}
	if !slices.ContainsFunc(papers, func(s markedPaper) bool { return len(s.answers) > 0 }) {
		r.Say("There are no answers.")
		r.Offer(listButton(k))
		return r, nil
	}
	if a.Lab {
		sayLabResults(&r.Message, papers)
	} else {
		wording.SayWorst(&r.Message, showingsOf(a, papers))
		sayMisconceptions(&r.Message, a, papers)
		r.Offer(resultsVerb.Button("Every question", about(a, rows.Detail.Is(true))...))
	}
	if !k.Archived() {
		if err := offerRegrades(ctx, c, &r.Message, a, papers); err != nil {
			return r, err
		}
	}
	return r, attachAnswers(c, &r.Message, k, a, papers)
}

// markPapers returns the marked paper of each student who has one.
func markPapers(
	ctx context.Context,
	c command.Call,
	a *class.Assignment,
	keys embargo.Marking,
	students []class.Student,
) (papers []markedPaper, _ error) {
	byUser := map[id.User]markedPaper{}
	err := c.DB.EachPaper(ctx, a.ID, func(user id.User, p class.Paper) {
		byUser[user] = markedPaper{
			finished: len(a.Unanswered(p)) == 0,
			tries:    triesOn(a, p),
			answers:  judge(a, keys, p),
		}
	})
	for _, student := range students {
		if s, started := byUser[student.User]; started {
			s.student = student
			papers = append(papers, s)
		}
	}
	return papers, err
}

func judge(a *class.Assignment, keys embargo.Marking, p class.Paper) []answer {
	const maxAsked = 200 // characters, since the file repeats it for each student
	answers := make([]answer, 0, len(p.Answers))
	for index := range a.Len() {
		if given, answered := a.Given(p, index); answered {
			q := a.Question(p, index)
			key := wording.Key(keys.Question(p, index), false)
			if q.KeyWithdrawn() {
				key = ""
			}
			misconception := wording.MistakeName(given.Mistake)
			if a.Lab {
				misconception = diagnosis.ParseTry(string(given.Typed)).Idea
			}
			if q.Ruling == quiz.Granted {
				given.Right = true
			}
			answers = append(answers, answer{
				Response: p.Answers[index], index: index, share: given.Share(),
				asked: say.Clip(wording.Summary(q), maxAsked),
				text:  wording.Choice(q, given), key: key,
				misconception: misconception,
			})
		}
	}
	return answers
}

// sayTurnout counts the class's list apart from other accounts, since one of those may be a listed student
// who has not joined.
func sayTurnout(m *say.Message, students []class.Student, papers []markedPaper) {
	isListed := func(s class.Student) bool { return s.OnRoster() && !s.Dropped }
	listed := count(students, isListed)
	if listed == 0 {
		finished := count(papers, func(p markedPaper) bool { return p.finished })
		m.Say("%s started, and %s finished.", say.Count(len(papers), "student"), say.Thousands(finished))
		return
	}
	started := count(papers, func(p markedPaper) bool { return isListed(p.student) })
	finished := count(papers, func(p markedPaper) bool { return isListed(p.student) && p.finished })
	unjoined := count(students, func(s class.Student) bool { return isListed(s) && s.User == "" })
	m.Say("Of %s on the list, %s started and %s finished.",
		say.Count(listed, "student"), say.Thousands(started), say.Thousands(finished))
	if absent := listed - started - unjoined; absent > 0 {
		m.Add(" Not started: %s.", say.Thousands(absent))
	}
	if unjoined > 0 {
		m.Add(" Not joined: %s.", say.Thousands(unjoined))
	}
	if others := len(papers) - started; others > 0 {
		m.Say("Also counted below: the work of %s not on the list.", say.Count(others, "account"))
	}
}

func count[T any](items []T, fits func(T) bool) (n int) {
	for _, item := range items {
		if fits(item) {
			n++
		}
	}
	return n
}

// sayMisconceptions counts a student once for each, however often they show it.
func sayMisconceptions(m *say.Message, a *class.Assignment, papers []markedPaper) {
	const shown = 3
	holders := map[string]int{}
	for _, s := range papers {
		var seen []string
		for _, given := range s.answers {
			if name := given.misconception; name != "" && !a.Voided.Has(given.index) && !slices.Contains(seen, name) {
				seen = append(seen, name)
				holders[name]++
			}
		}
	}
	if len(holders) > 0 {
		m.Say("%v", say.Bold("Commonest misconceptions"))
	}
	for _, name := range commonestFirst(holders)[:min(len(holders), shown)] {
		m.Say("%s: %s", name, say.Count(holders[name], "student"))
	}
}

func commonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
}

// showingsOf says how each question went.
func showingsOf(a *class.Assignment, papers []markedPaper) (all []wording.Showing) {
	tallies, wrongs := tallyQuestions(a, papers)
	for index, q := range a.Shared {
		s := wording.Showing{Label: fmt.Sprint("Q", index+1), About: wording.About(q), Tally: tallies[index]}
		sameForAll, wrong := a.Live || !a.Dealt.Has(index), wrongs[index]
		switch partly := partlyRight(papers, index); {
		case a.Ruling(index) != 0:
			s.Ruling, s.Tally = rulingNames[a.Ruling(index)], quiz.Tally{}
		case partly > 0:
			s.Note = say.Thousands(partly) + " partly correct"
		case a.HasShared() && len(wrong) > 0 && sameForAll && !q.Kind.IsWorking():
			text := commonestFirst(wrong)[0]
			s.Note = fmt.Sprintf("%s said %s", say.Thousands(wrong[text]), say.Clip(text, 30))
		}
		all = append(all, s)
	}
	return all
}

// sayKinds says how each kind of question went, unless that would only repeat the questions.
func sayKinds(m *say.Message, a *class.Assignment, showings []wording.Showing) {
	var kinds []wording.Showing
	for index, s := range showings {
		kind := string(a.Shared[index].Kind)
		i := slices.IndexFunc(kinds, func(k wording.Showing) bool { return k.About == kind })
		if i < 0 {
			i, kinds = len(kinds), append(kinds, wording.Showing{About: kind})
		}
		kinds[i].Answered += s.Answered
		kinds[i].Right += s.Right
	}
	if len(kinds) < len(showings) {
		m.Say("%v", say.Bold("Correct by kind"))
		wording.SayBars(m, kinds)
	}
}

func partlyRight(papers []markedPaper, index int) int {
	isPartly := func(a answer) bool { return a.index == index && 0 < a.share && a.share < 1 }
	return count(papers, func(p markedPaper) bool { return slices.ContainsFunc(p.answers, isPartly) })
}

// tallyQuestions also counts, for each question, each wrong answer.
func tallyQuestions(a *class.Assignment, papers []markedPaper) (tallies []quiz.Tally, wrong []map[string]int) {
	tallies, wrong = make([]quiz.Tally, a.Len()), make([]map[string]int, a.Len())
	for i := range wrong {
		wrong[i] = map[string]int{}
	}
	for _, s := range papers {
		for _, given := range s.answers {
			tallies[given.index].Answered++
			if given.share == 1 {
				tallies[given.index].Right++
			} else {
				wrong[given.index][given.text]++
			}
		}
	}
	return tallies, wrong
}

// offerRegrades offers to change the key of each of a teacher's own questions on which most answers are one wrong one.
func offerRegrades(
	ctx context.Context,
	c command.Call,
	m *say.Message,
	a *class.Assignment,
	papers []markedPaper,
) error {
	votes := map[int]quiz.Votes{}
	for _, p := range papers {
		for _, given := range p.answers {
			if votes[given.index] == nil {
				votes[given.index] = quiz.Votes{}
			}
			votes[given.index][quiz.Pick(given.Value)]++ // an own question's entries are its picks
		}
	}
	var buttons []chat.Button
	for index, q := range a.Shared {
		if !q.IsOwn() || a.Ruling(index) != 0 || len(buttons) == maxRegradeButtons {
			continue
		}
		wrong, found := votes[index].Misconception(q)
		if !found || 2*votes[index][wrong] <= votes[index].Tally(q).Answered {
			continue
		}
		key := wording.Letter(wrong.Index())
		if q.Kind == quiz.OwnNumber {
			key = wording.Picked(q, wrong)
		}
		button, err := regradeButton(ctx, c, fmt.Sprintf("Regrade Q%d as %s", index+1, key), a,
			course.Question.Is(index+1), correctOption.Is(key))
		if err != nil {
			return err
		}
		buttons = append(buttons, button)
	}
	if len(buttons) > 0 {
		m.Aside("Where most chose one wrong answer, check your key. Regrade asks before it changes anything.")
	}
	m.Offer(buttons...)
	return nil
}

// attachAnswers adds a file with a line for each answer.
func attachAnswers(
	c command.Call,
	m *say.Message,
	k class.Class,
	a *class.Assignment,
	papers []markedPaper,
) error {
	name, err := m.AttachOrZip("answers.csv", spreadsheet.CSV(answerCells(c, a, papers, k.Location())), c.Now)
	m.Aside("Every answer is in %s.", name)
	return err
}

func answerCells(c command.Call, a *class.Assignment, papers []markedPaper, zone *time.Location) [][]string {
	yesNo := map[bool]string{true: "yes", false: "no"}
	cells := [][]string{
		{
			"Name", "ID", "Question", "Kind", "Asked", "Answer", "Key", "Right", "Voided", "Misconception",
			"Time", "Changes", "Share",
		},
	}
	for _, s := range papers {
		id := studentID(c, s.student)
		for _, given := range s.answers {
			var at, changes string
			if !given.Received.IsZero() {
				at, changes = given.Received.In(zone).Format(time.RFC3339), strconv.Itoa(given.Changes)
			}
			kind := a.Shared[given.index].Kind
			cells = append(cells, []string{
				s.student.Name, id, strconv.Itoa(given.index + 1), string(kind), given.asked,
				given.text, given.key, yesNo[given.share == 1], yesNo[a.Voided.Has(given.index)], given.misconception,
				at, changes, fmt.Sprintf("%.3g", given.share),
			})
		}
	}
	return cells
}
