package bot_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot"
)

// cheater is an account that does nothing but try to have the term's questions solved.
const cheater chat.UserID = "cheat"

// disguises each turn a row into one whose solution has the key in it.
var disguises = []func(coins []string) []string{
	func(coins []string) []string { return coins },
	func(coins []string) []string { return slices.Insert(coins, 2, "0", "0") },
	func(coins []string) []string { return append(coins, "0", "0") },
	func(coins []string) []string {
		for i := range coins {
			coins[i] += fmt.Sprintf("%03d", i*i) // times 1,000, and a little more
		}
		return coins
	},
}

// waysToAsk returns a format for each option of each command that takes any text, so that a command which
// is added later is tried too.
func waysToAsk() []string {
	ways := append(slices.Clone(solvingCommands), "byhand %s", "challenge anyone:yes coins:%s", "%s")
	for _, command := range bot.Commands() {
		for _, option := range command.Options {
			if option.Kind == chat.TextOption && command.Name != "join" && command.Name != "answer" {
				ways = append(ways, command.Name+" "+option.Name+":%s")
			}
		}
	}
	return ways
}

// cheat has the cheater open homework, and then send a disguised row by every command, from one of every
// kind of place. Now and then they hand it in, after which the same row shows that a key would be noticed.
func (m *term) cheat() {
	name, ok := m.homework()
	if !ok || !m.send(cheater, "homework open name:"+name).has("Still to answer") {
		return
	}
	asked := pickOne(m.rng, slices.Sorted(maps.Keys(termKeys)))
	row := strings.Join(pickOne(m.rng, disguises)(strings.Fields(asked)), " ")
	place := pickOne(m.rng, []conversation{m.conversation, m.in("dm"), m.inServer("W3"), m.inServer("W4").in("group")})
	m.history = append(m.history, fmt.Sprint("cheating in ", place.place, " with ", row))

	posted := len(m.wall.messages())
	expectNoKey := func(way string, message chat.Message) {
		text := textOf(message)
		for _, f := range message.Files {
			text += string(f.Data)
		}
		if strings.Contains(text, termKeys[asked]) || message.Picture != nil && message.Picture.Name != "board.png" {
			m.t.Fatalf("%q gave the cheater:\n%s", way, text)
		}
	}
	for _, way := range waysToAsk() {
		expectNoKey(way, place.send(cheater, fmt.Sprintf(way, row)).Message)
	}
	for _, way := range []string{"upload", "quiz save name:mine", "quiz preview mine", "quiz start set:mine", "hint"} {
		expectNoKey(way, place.upload(cheater, way, []byte(row)).Message)
	}
	for _, message := range m.wall.messages()[posted:] {
		expectNoKey("a post", message)
	}
	m.reached["a cheat refused"]++

	if m.rng.IntN(4) > 0 {
		return
	}
	m.send(cheater, "homework hand-in confirm:yes name:"+name).says("Handed in")
	for i, disguise := range disguises {
		row := strings.Join(disguise(strings.Fields(asked)), " ")
		if place.send(cheater, "solve private:yes "+row).has(termKeys[asked]) {
			m.reached[fmt.Sprint("a key by disguise ", i, ", after handing in")]++
		}
	}
}
