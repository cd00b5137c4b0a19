package quizzing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

func questionMessage(l *quiz.Live, now time.Time) say.Message {
	var m say.Message
	q := l.Questions[l.Index]
	m.Title("Question %d of %d", l.Index+1, len(l.Questions))
	if l.Graded != "" {
		m.Body[0].Text += " (graded)"
	}
	if q.Worth() != 1 {
		m.Body[0].Text += ", for " + wording.Points(q.Worth())
	}
	wording.SayQuestion(&m, q)
	if q.Kind.IsTyped() {
		m.Offer(say.Primary(answerVerb.FormButton("Answer", quizOption.Is(l.ID), questionOption.Is(l.Index+1))))
		m.Aside("Press Answer, or type %v", wording.ToType(q))
	} else {
		wording.SayChoices(&m, q, func(label, letter string) chat.Button {
			return answerVerb.Button(label, choiceOption.Just(letter), quizOption.Is(l.ID),
				questionOption.Is(l.Index+1))
		})
	}
	if l.FirstVote != nil {
		sayFirstVote(&m, l)
	}
	if l.Resumed && m.Fits(closingLines) {
		m.Say("Answers couldn't reach me for a while, so you have another %s. Earlier answers stand.",
			say.Period(l.Grant))
	}
	switch {
	case l.Stalled:
		m.Say("No answer has reached me, so this is open until the host uses %v.", say.Typed("quiz next"))
	case l.Time > 0:
		m.Say("Closes %v.", say.Countdown(now.Add(l.Grant)))
	default:
		m.Say("Open until the host closes it.")
	}
	if l.FirstVote == nil {
		m.Aside("Answers are secret, and you can change yours.")
	}
	return m
}

// closingLines is the room that a message keeps for what it says last.
const closingLines = 250

func sayFirstVote(m *say.Message, l *quiz.Live) {
	q := l.Questions[l.Index]
	var whole say.Message
	whole.Say("%v Yours stands unless you change it.", say.Bold("Talk it over, and vote again."))
	saySplit(&whole, q, l.FirstVote)
	const roomyLines = 18
	if m.Fits(whole.Size()+closingLines) && (q.IsOwn() || m.Lines()+whole.Lines() <= roomyLines) {
		m.Append(whole)
		return
	}
	var counts []string
	for _, pick := range picksToShow(q, l.FirstVote) {
		counts = append(counts, fmt.Sprintf("%s %d", say.Clip(pickName(q, pick), 8), l.FirstVote[pick]))
	}
	if q.Kind.IsWorking() {
		m.Say("%v", say.Bold("Talk it over, and answer again."))
	} else {
		m.Say("%v So far: %s.", say.Bold("Vote again."), strings.Join(counts, ", "))
	}
}

// saySplit shows how some votes are split, and nothing of which are right.
func saySplit(m *say.Message, q quiz.Question, votes quiz.Votes) {
	if q.Kind.IsWorking() {
		m.Say("There are %s, and %s gave the commonest.",
			say.Count(len(votes), "different answer"), say.Thousands(votes[votes.Ranked()[0]]))
		return
	}
	m.Say("%v", say.Block(histogram(q, nil, votes, cleared.Question{})))
}

// sayWorkingRight counts the right answers to a question that asks for working, and the partly right ones.
func sayWorkingRight(m *say.Message, q quiz.Question, votes quiz.Votes) {
	m.Say("%s got it", say.Thousands(votes.Tally(q).Right))
	partly := 0
	for pick, count := range votes {
		if q.Picked(pick).Part > 0 {
			partly += count
		}
	}
	if partly > 0 {
		m.Add(", and %s part of it", say.Thousands(partly))
	}
	m.Add(".")
}

// revealMessage takes the place of the question, and begins with its answer.
func revealMessage(l *quiz.Live, key cleared.Question, held gate.Held) (m say.Message) {
	q := l.Questions[l.Index]
	tally := l.Votes.Tally(q)
	title := fmt.Sprintf("Question %d of %d", l.Index+1, len(l.Questions))
	if !l.Counts(l.Index) {
		m.Say("%v was skipped, and doesn't count.", say.Bold("%s", title))
		return m
	}
	m.Offer(whyVerb.Button("Why?", quizOption.Is(l.ID), questionOption.Is(l.Index+1)))
	byLetter := q.Kind == quiz.OwnChoice && hasOnlyLetters(q, l.FirstVote)
	switch {
	case held != "":
		m.Say("The answer is %s. Afterwards, this button shows it.", held)
	case q.Kind == quiz.Fill:
		wording.SayWorking(&m, key)
	case q.Kind == quiz.Counter:
		m.Say("%v", say.Bold("Answer: %s", wording.Key(key, false)))
	case byLetter:
		m.Say("%v", say.Bold("Answer %s", wording.RightLetters(key)))
	default:
		m.Say("%v", say.Bold("Answer %s", wording.Key(key, true)))
	}
	m.Say("%s is closed: %s answered.", title, say.Thousands(tally.Answered))
	const results = 350 // the room that the histogram and its lines need, beyond what any message has
	brief := wording.Excess(q)+results > 0
	switch {
	case brief:
		m.Say("%s", say.Clip(wording.Summary(q), 200))
	case q.IsOwn():
		wording.SayQuestion(&m, q)
	case q.OnRow() && q.Kind != quiz.GreedyFails:
		m.Aside("On %s: %s", q.Row, wording.Question(q))
	default:
		m.Aside("%s", cmp.Or(wording.Question(q), wording.Summary(q)))
	}
	if held != "" {
		return m
	}
	if byLetter && !brief {
		wording.SayChoiceList(&m, q)
	} else if !q.IsOwn() && hasLongChoices(q, l.FirstVote) && tally.Answered > 0 { // the bars have only letters
		m.Aside("%s", wording.WrongChoices(key))
	}
	sayHowItWent(&m, l, key)
	if whole := q.Kind == quiz.Fill || wording.SayWorking(&m, key); !whole || brief {
		m.Aside("Press Why? for the whole question and its explanation.")
	}
	return m
}

// sayHowItWent shows a closed question's votes, and the commonest misconception.
func sayHowItWent(m *say.Message, l *quiz.Live, key cleared.Question) {
	q := key.Question()
	tally := l.Votes.Tally(q)
	if q.Kind.IsWorking() {
		sayWorkingRight(m, q, l.Votes)
	} else if tally.Answered > 0 {
		m.Say("%v", say.Block(histogram(q, l.FirstVote, l.Votes, key)))
	}
	if first := l.FirstVote.Tally(q); first.Answered > 0 {
		m.Say("Correct: %d%% at first, and then %d%%.",
			say.Percent(first.Right, first.Answered), say.Percent(tally.Right, tally.Answered))
	}
	wrong, found := l.Votes.Misconception(q)
	if !found {
		return
	}
	name := wording.Choice(q, q.Picked(wrong))
	if hasOnlyLetters(q, l.FirstVote) {
		name = pickName(q, wrong)
	}
	m.Say("%d%% chose %s", say.Percent(l.Votes[wrong], tally.Answered), name)
	if why := wording.Misconception(key, q.Picked(wrong)); why != "" {
		m.Add(", which is %s", why)
	}
	m.Add(".")
}

func closingMessage(l *quiz.Live, answers []quiz.Answer) say.Message {
	const topFew = 5
	var m say.Message
	scores := l.Scores(answers)
	m.Title("The quiz is over: %s, %s.", say.Count(len(l.Scored), "question"), say.Count(len(scores), "player"))
	if len(scores) == 0 {
		return m
	}
	if l.Graded == "" {
		rank := 0
		for i, s := range scores {
			if i == 0 || s.Points != scores[i-1].Points {
				rank = i + 1
			}
			if s.Points == 0 || i >= topFew {
				if tied := countTied(scores[i:]); s.Points > 0 && rank <= topFew {
					m.Say("…and %s more with %g.", say.Thousands(tied), s.Points)
				}
				break
			}
			m.Say("%d. %v: %g of %g", rank, say.Mention(s.User), s.Points, l.Possible())
		}
	}
	switch weakest, found := l.Weakest(answers); {
	case !found:
		m.Say("Every answer was right.")
	case weakest.Topic == "":
		m.Say("The hardest was question %d, with %d%% right.",
			weakest.Number, say.Percent(weakest.Right, weakest.Answered))
	default:
		m.Say("Weakest topic: %s, with %d%% right. To work on it: %v", weakest.Topic,
			say.Percent(weakest.Right, weakest.Answered), say.Typed("practice topic:%s", weakest.Topic))
	}
	m.Offer(say.Primary(myResultButton(l)), resultsButton(l))
	return m
}

// countTied returns how many scores equal the first.
func countTied(scores []quiz.Score) int {
	n := 0
	for n < len(scores) && scores[n].Points == scores[0].Points {
		n++
	}
	return n
}

// histogram draws votes, beside an earlier vote's counts if there was one.
// It ticks the right answers of key. With the zero key, nothing in it depends on which those are.
func histogram(q quiz.Question, earlier, votes quiz.Votes, key cleared.Question) []string {
	barWidth := 8
	if earlier != nil {
		barWidth = 6
	}
	most := votes[votes.Ranked()[0]]
	var cells [][]string
	for _, pick := range picksToShow(q, votes) {
		row := []string{
			say.Clip(wording.Choice(q, q.Picked(pick)), labelWidth(earlier)),
			say.Bar(votes[pick], most, barWidth), say.Thousands(votes[pick]), "",
		}
		if earlier != nil {
			row[2] = say.Thousands(earlier[pick]) + "→" + row[2]
		}
		if key.IsRight(pick) {
			row[3] = "✓"
		}
		if hasOnlyLetters(q, earlier) {
			row[0] = wording.Letter(pick.Index())
		} else if !q.Kind.IsTyped() {
			row = slices.Insert(row, 0, wording.Letter(pick.Index()))
		}
		cells = append(cells, row)
	}
	lines, _ := say.Grid(cells, 1)
	return lines
}

func labelWidth(earlier quiz.Votes) int {
	if earlier != nil {
		return 7
	}
	return 12
}

// hasOnlyLetters reports whether the histogram names q's choices by their letters alone.
func hasOnlyLetters(q quiz.Question, earlier quiz.Votes) bool {
	return hasLongChoices(q, earlier) || wording.GoesByLetter(q)
}

// hasLongChoices reports whether q's choices are too long for the histogram.
func hasLongChoices(q quiz.Question, earlier quiz.Votes) bool {
	return !q.Kind.IsTyped() && slices.ContainsFunc(q.Choices, func(c quiz.Choice) bool {
		return utf8.RuneCountInString(wording.Choice(q, c)) > labelWidth(earlier)
	})
}

// picksToShow returns every choice, or of typed numbers the commonest few.
func picksToShow(q quiz.Question, votes quiz.Votes) (picks []quiz.Pick) {
	if q.Kind.IsTyped() {
		return votes.Ranked()[:min(len(votes), 5)]
	}
	for i := range q.Choices {
		picks = append(picks, quiz.PickOf(i))
	}
	return picks
}

// pickName is an answer at its shortest: its letter, or the number typed.
func pickName(q quiz.Question, pick quiz.Pick) string {
	if q.Kind.IsTyped() {
		return wording.Picked(q, pick)
	}
	return wording.Letter(pick.Index())
}
