package e2e

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/adapters/internal/standin"
	"github.com/coinbot/coinbot/bot"
)

// hostileTexts are short enough to be names, but for the last.
var hostileTexts = []string{
	"@everyone @here <@&1>",
	"<!channel> <!here> <#1>",
	"**a `b ```c ||d _e ~~f \\",
	"[x](https://a.example)",
	"\x1b[2J\u202eשלום\u2066\a\n# h\n> q",
	strings.Repeat("<🪙*", 1300),
}

// Each text is tried as every name, option and file that a command takes.
// The stand-ins check the limits.
func TestHostileTextIsOnlyEverText(t *testing.T) {
	for i, text := range hostileTexts {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			onRoutes(t, socketOnly, func(t *testing.T, r *rig) {
				r.teacher = r.Add(standin.User{Name: text, Admin: true})
				r.ben = r.User(text)
				bystander := r.User("bystander")
				r.storeHostile(text)
				for _, c := range bot.Commands() {
					for _, typed := range r.variants(c, text) {
						r.Say(r.teacher, r.room, typed, standin.File{Name: text, Data: []byte(text)})
					}
				}

				echoes := 0
				for _, m := range slices.Concat(r.Messages(r.room), r.Messages(r.DM(r.teacher))) {
					shown := m.Text + m.Caption
					for _, b := range m.Buttons {
						shown += b.Label
					}
					if len(m.Markup)+len(m.Links) > 0 || slices.Contains(m.Pings, "everyone") ||
						slices.Contains(m.Pings, bystander.ID) || strings.ContainsFunc(shown, actsOnScreen) {
						t.Errorf("markup %q and pings %v in %.300q", m.Markup, m.Pings, shown)
					}
					if strings.Contains(m.Text, []string{"@everyone", "!channel", "**a", "[x]", "שלום", "🪙"}[i]) {
						echoes++
					}
				}
				if echoes < 5 {
					t.Errorf("only %d replies show the text", echoes)
				}
			})
		})
	}
}

func actsOnScreen(r rune) bool {
	return r != '\n' && r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
}

// storeHostile puts text wherever the bot keeps what people write, so that
// later replies show it.
func (r *rig) storeHostile(text string) {
	name := string([]rune(text)[:min(len([]rune(text)), 30)])
	cell := `"` + name + `"`
	r.Say(r.teacher, r.room, "class create name:"+name)
	r.Say(r.teacher, r.room, "class roster", standin.File{
		Name: "class.csv",
		Data: []byte("Name,ID\n" + cell + "," + cell + "\n"),
	})
	r.Say(r.teacher, r.room,
		"quiz save name:set rows:5 10 25 10 | move | "+strings.NewReplacer("|", "", "\n", " ").Replace(name))
	r.Say(r.teacher, r.room, "quiz preview set")
	r.Say(r.teacher, r.room, "homework assign due:3d set:set name:"+name)
	r.Say(r.ben, r.room, "homework open")
	r.Say(r.teacher, r.room, "quiz start set:set pace:host")
	r.Say(r.ben, r.room, "answer A")
	r.Say(r.teacher, r.room, "play opponent:"+r.ben.Mention())
	r.Press(r.ben, r.AwaitMessage(r.room, func(m standin.Message) bool { return label(m, "Accept") != "" }), "Accept")
}

// variants returns a command with its required options alone, and then with
// text in each other option that takes any.
func (r *rig) variants(c chat.Command, text string) []string {
	variants := []string{c.Name}
	for _, o := range c.Options {
		value := map[chat.OptionKind]string{
			chat.NumberOption: strconv.Itoa(o.Min),
			chat.PersonOption: r.ben.Mention(),
		}[o.Kind]
		free := o.Kind == chat.TextOption || o.Kind == chat.WordOption && o.Choices == nil
		if free {
			value = text
		} else if o.Choices != nil {
			value = o.Choices[0]
		}
		switch {
		case o.Kind == chat.FileOption:
		case o.Required:
			variants[0] += " " + o.Name + ":" + value
		case free:
			variants = append(variants, variants[0]+" "+o.Name+":"+value)
		}
	}
	return variants
}
