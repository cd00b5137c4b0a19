package wording

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/text/picture"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine"
)

// MaxByHand is the longest row whose fusions are shown one by one.
const MaxByHand = picture.MaxFusions

// SayByHand works out a best move, after some moves on a row, by fusing. A coin must be left.
func SayByHand(m *say.Message, allowed cleared.Row, played engine.Line) {
	const largestDrawn = 9999 // a larger coin cannot be read in the picture
	at := engine.Start(allowed.Row()).After(played)
	steps, left := lesson.Fuse(at.Remaining())
	first, last := left[0], left[len(left)-1]
	fused := "After " + say.Count(len(steps), "fusion")
	if len(steps) == 0 {
		fused = "With nothing to fuse"
	}
	switch {
	case len(left) == 1:
		m.Say("%v %s, one coin is left.", say.Bold("Either end will do."), fused)
	case first == last:
		m.Say("%v %s, the ends are equal.", say.Bold("Either end will do."), fused)
	default:
		end := engine.Left
		if last > first {
			end = engine.Right
		}
		m.Say("%v %s, that end is larger: %d against %d.",
			say.Bold("Take %s.", Move(at.Peek(end))), fused, max(first, last), min(first, last))
	}
	var shown say.Message
	coins, _ := Row(at.Remaining())
	shown.Say("Coins: %s", coins)
	sayFusions(&shown, steps, 1400-len(m.Text()))
	isLarge := func(coin int64) bool { return max(coin, -coin) > largestDrawn }
	if at.Remaining().Len() > MaxByHand || slices.ContainsFunc(at.Remaining().Coins(), isLarge) {
		m.Append(shown)
		return
	}
	draw := func(context.Context) ([]byte, error) { return picture.Fusions(allowed, played) }
	m.Illustrate(chat.Picture{Name: "by-hand.png", Draw: draw}, shown)
}

// sayFusions gives each fusion with the row that it leaves. If the message lacks
// the room, it gives only the last of those rows, and then fewer of the fusions.
func sayFusions(m *say.Message, steps []lesson.Fusion, room int) {
	if len(steps) == 0 {
		return
	}
	const blockMarkup = 10
	sums, rows, length := make([]string, len(steps)), make([]string, len(steps)), 0
	for i, step := range steps {
		a, middle, b := step.Three()
		sums[i] = fmt.Sprintf("%d. Fuse: %d − %s + %s = %d",
			i+1, a, operand(middle), operand(b), step.Coin())
		rows[i] = strings.Trim(fmt.Sprint(step.After()), "[]")
		length += len(sums[i]) + len(rows[i]) + blockMarkup
	}
	last := len(steps) - 1
	room -= len(m.Text())
	withRows := length <= room
	room -= len(rows[last])
	for i, sum := range sums {
		room -= len(sum)
		if room < 0 {
			m.Say("That takes %s in all.", say.Count(len(steps), "fusion"))
			break
		}
		m.Say("%s", sum)
		if withRows && i < last {
			m.Say("%v", say.Block(say.Wrap(rows[i])))
		}
	}
	if room >= 0 || len(rows[last]) < 150 {
		m.Say("%v", say.Block(say.Wrap(rows[last])))
	}
}

// operand writes a number that follows a plus or minus sign.
func operand(n int64) string {
	if n < 0 {
		return fmt.Sprintf("(%d)", n)
	}
	return say.Itoa(n)
}
