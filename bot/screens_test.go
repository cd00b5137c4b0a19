package bot_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/cryptotest"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
)

// A phone says how many pixels each part of a message takes on one platform, at a width of 375. The figures were
// fitted to about 400 messages as outside renderers drew them, and are usually within 20 pixels.
type phone struct {
	columns, smallColumns, buttonColumns, buttonPadding int

	frame, line, smallLine, title, block, blockLine, buttons, private, file float64
	// A picture takes pictureFrame, and is pictureWidth wide.
	pictureFrame, pictureWidth float64
}

var (
	onDiscord = phone{
		columns: 42, smallColumns: 50, buttonColumns: 42, buttonPadding: 7,
		frame: 67, line: 22, smallLine: 16, title: 21, block: 6, blockLine: 19, buttons: 42, private: 25, file: 81,
		pictureWidth: 307,
	}
	onSlack = phone{
		columns: 48, smallColumns: 58, buttonColumns: 54, buttonPadding: 5,
		frame: 44, line: 22, smallLine: 21, title: 8, block: 39, blockLine: 17, buttons: 41,
		pictureFrame: 70, pictureWidth: 289,
	}
)

// The most screens that a message may take.
const (
	screenHeight = 520
	everyday     = 1.1
	forStaff     = 1.5
)

// wrapped returns how many lines text takes.
func wrapped(text string, columns int) (lines int) {
	for line := range strings.Lines(text) {
		used := -1
		for word := range strings.SplitSeq(strings.TrimSuffix(line, "\n"), " ") {
			length := utf8.RuneCountInString(word)
			if used > 0 && used+1+length > columns {
				lines, used = lines+1, -1
			}
			used += 1 + length
		}
		lines += max(1, (used+columns-1)/columns)
	}
	return lines
}

func (p phone) textHeight(body []chat.Span) (height float64) {
	var main, small strings.Builder
	text := &main
	for _, s := range body {
		switch s.Kind {
		case chat.SmallPrintSpan:
			text = &small
		case chat.BlockSpan:
			height += p.block + p.blockLine*float64(strings.Count(s.Text, "\n")+1) - p.line
			text.WriteString("x")
		case chat.CommandSpan:
			s.Text = "/coins " + s.Text
			fallthrough
		case chat.CodeSpan: // its letters are wider
			text.WriteString(s.Text + strings.Repeat("x", len(s.Text)/8))
		case chat.DateSpan:
			text.WriteString("Friday, 15 January 2027 17:00")
		case chat.TitleSpan:
			height += p.title
			fallthrough
		default:
			text.WriteString(s.Text)
		}
	}
	height += p.line * float64(wrapped(main.String(), p.columns))
	return height + p.smallLine*float64(wrapped(small.String(), p.smallColumns))
}

func (p phone) buttonLines(rows [][]chat.Button) (lines int) {
	menus := 0
	for _, row := range rows {
		used := p.buttonColumns
		for _, b := range row {
			width := utf8.RuneCountInString(b.Label) + p.buttonPadding
			switch {
			case b.Menu != "":
				menus = 1
			case used+width > p.buttonColumns:
				lines, used = lines+1, width
			default:
				used += width
			}
		}
	}
	return lines + menus
}

// screens estimates how many screens of a phone a reply takes.
func (p phone) screens(t tester, r chat.Reply) float64 {
	t.Helper()
	height := p.frame + p.textHeight(
		r.Body,
	) + p.buttons*float64(
		p.buttonLines(r.Buttons),
	) + p.file*float64(
		len(r.Files),
	)
	if r.Audience == chat.Private {
		height += p.private
	}
	if r.Picture != nil {
		drawn, err := r.Picture.Draw(context.Background())
		must(t, err)
		size, err := png.DecodeConfig(bytes.NewReader(drawn))
		must(t, err)
		height += p.pictureFrame + p.pictureWidth*float64(size.Height)/float64(size.Width)
	}
	return height / screenHeight
}

// screensOf returns the most that a reply takes on either platform, with its picture or without.
func screensOf(t tester, r chat.Reply) float64 {
	t.Helper()
	asText := r
	asText.Message = r.WithoutPicture()
	most := max(onDiscord.screens(t, r), onDiscord.screens(t, asText), onSlack.screens(t, asText))
	if r.Picture != nil && !r.Picture.Fleeting {
		most = max(most, onSlack.screens(t, r))
	}
	return most
}

func checkHeight(t tester, r chat.Reply, limit float64) {
	t.Helper()
	if r.ForStaff {
		limit = max(limit, forStaff)
	}
	if screens := screensOf(t, r); screens > limit {
		t.Errorf("%.2f screens, where the limit is %g:\n%s", screens, limit, textOf(r.Message))
	}
}

// measuring is a publisher that checks the height of a story's posts.
type measuring struct {
	chat.Publisher

	story *story
}

func (p measuring) Post(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageRef, error) {
	checkHeight(p.story.t, chat.Reply{Message: m, Audience: chat.Public}, p.story.limit())
	return p.Publisher.Post(ctx, to, m)
}

func (p measuring) Edit(ctx context.Context, in chat.Place, ref chat.MessageRef, m chat.Message) error {
	checkHeight(p.story.t, chat.Reply{Message: m, Audience: chat.Public}, p.story.limit())
	return p.Publisher.Edit(ctx, in, ref, m)
}

// simulated runs a test with a simulated clock, and with the same random numbers each time.
func simulated(t *testing.T, test func(*testing.T)) {
	t.Helper()
	cryptotest.SetGlobalRandom(t, 1)
	synctest.Test(t, test)
}

// see sends a command on a simulated clock, and holds its reply and any posts to their limits.
func (c conversation) see(user chat.UserID, text string) reply {
	c.t.Helper()
	time.Sleep(time.Second) // or pictures would be rationed, and go unmeasured
	posted := len(c.wall.messages())
	r := c.send(user, text)
	checkHeight(c.t, r.Reply, everyday)
	for _, m := range c.wall.messages()[posted:] {
		checkHeight(c.t, chat.Reply{Message: m, Audience: chat.Public}, everyday)
	}
	return r
}

// explore sees a reply, and what each of its buttons leads to.
func (c conversation) explore(user chat.UserID, text string) {
	c.t.Helper()
	for _, b := range slices.Concat(c.see(user, text).Buttons...) {
		if !strings.HasPrefix(b.Command, "form ") && !strings.HasPrefix(b.Command, "play") {
			c.see(user, b.Command)
		}
	}
}

func TestHelpFitsOneScreen(t *testing.T) {
	simulated(t, func(t *testing.T) {
		c := newClass(t)
		for _, user := range []chat.UserID{"ana", "lee", "max", "stranger"} {
			c.see(user, "help")
			c.see(user, "help all")
		}
		for _, topic := range []string{"rules", "dp", "dp margin", "dp memo", "dp table", "hand", "quiz", "class", "homework"} {
			c.explore("lee", "help "+topic)
		}
		for _, command := range bot.Commands() {
			c.explore("lee", "help "+command.Name)
		}
	})
}

func TestAnswersAboutEightCoinsFitOneScreen(t *testing.T) {
	simulated(t, func(t *testing.T) {
		c := newConversation(t, bot.Options{})
		for _, row := range []string{"17 4 2 20 6 10", "52 3 43 82 61 17 90", "75 28 47 32 11 54 14 61"} {
			for _, format := range []string{
				"solve %s", "explain %s", "table %s", "table %s of:margin", "table %s cell:1,6", "table %s step:20",
				"check %s answer:1", "check %s moves:LLLLLL", "check %s moves:RLRRLR",
			} {
				c.see("ana", fmt.Sprintf(format, row))
				c.explore("ana", fmt.Sprintf(format, row)+" private:yes")
			}
		}
		for i, start := range []string{"daily", "play", "play private:yes level:parity first:them size:8"} {
			for board := c.see(student(i), start); board.has("Totals:"); {
				board = c.see(student(i), board.button("Take left"))
			}
			c.explore(student(i), "review")
			c.see(student(i), "stats")
		}
		c.explore("ana", "top")
		if c.see("ana", "explain 5 10 25 10").Picture == nil {
			t.Error("pictures were left out")
		}
	})
}

func TestDealtQuestionsFitOneScreen(t *testing.T) {
	for _, level := range quiz.Levels {
		for _, topic := range []quiz.Topic{quiz.Mixed, quiz.Concepts, quiz.Working} {
			t.Run(fmt.Sprint(level, " ", topic), func(t *testing.T) {
				simulated(t, func(t *testing.T) { newConversation(t, bot.Options{}).seeQuestions(topic, level) })
			})
		}
	}
}

// seeQuestions goes through a quiz, practice and homework, and then the reports on them.
func (c conversation) seeQuestions(topic quiz.Topic, level quiz.Level) {
	const questions = 20
	options := fmt.Sprintf("topic:%s level:%s questions:%d", topic, level, questions)
	c.script("admin: class create name:CS101")
	c.see("admin", "quiz start pace:host "+options)
	for range questions {
		c.see("ana", "answer "+anyAnswer(c.wall.last()))
		c.see("admin", "quiz revote")
		c.see("admin", "quiz next")
		c.see("ana", c.wall.last().button("Why?"))
		c.see("admin", "quiz next")
		c.see("ben", "answer "+anyAnswer(c.see("ben", fmt.Sprintf("practice topic:%s level:%s", topic, level))))
	}
	c.see("admin", "homework assign name:hw1 due:1d "+options)
	for shown, n := c.see("ana", "homework open"), 0; n < questions; n++ {
		shown = c.see("ana", "answer "+anyAnswer(shown))
	}
	c.see("admin", "homework close")
	for n := range questions {
		c.see("ana", fmt.Sprint("homework open question:", n+1))
	}
	for _, report := range []string{"homework results hw1", "quiz results", "class student <@ana> name:hw1"} {
		checkHeight(c.t, c.send("admin", report).Reply, forStaff)
	}
}

// anyAnswer returns an answer that a question takes, and that is most likely wrong.
func anyAnswer(question reply) string {
	text := question.text()
	if pattern := regexp.MustCompile(`30: (\d+ \d+(?: \?)+)`).FindStringSubmatch(text); pattern != nil {
		return strings.ReplaceAll(pattern[1], "?", "21")
	} else if strings.Contains(text, "upper cells") {
		return strings.Repeat("30 ", strings.Count(text, "?"))
	} else if question.Buttons[0][0].Label == "Answer" {
		return "1"
	}
	return "A"
}
