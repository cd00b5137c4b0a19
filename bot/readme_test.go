package bot_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/chat"

	"golang.org/x/tools/txtar"

	"github.com/coinbot/coinbot/bot"
)

// TestTheREADMEShowsARealExchange plays a short story, and keeps what the channel sees of its end.
func TestTheREADMEShowsARealExchange(t *testing.T) {
	const path, script = "../README.md", `> ana: daily
> ana: right
> ana: left
> ana: right
> prof: quiz save name:one rows:20 6 18 1 3
> prof: quiz start set:one pace:host
> ana: answer 27
> ben: answer 27
> cy: answer 21
# shown
> /coins solve 18 20 15 30 10 14
> ana: /coins share
> prof: /coins quiz next
`
	readme, err := os.ReadFile(path)
	must(t, err)
	_, shown, _ := strings.Cut(string(readme), "```console\n")
	shown, _, _ = strings.Cut(shown, "```")
	_, got, _ := strings.Cut(tell(t, &txtar.Archive{Files: []txtar.File{{Data: []byte(script)}}}, "memory"),
		"# shown\n")
	got = regexp.MustCompile(`(?s)<picture: .*?\n|only prof sees: .*?updated in #general: `).ReplaceAllString(got, "")
	got = strings.ReplaceAll(got, "\n> ", "\n\n> ")
	if *bot.Update {
		must(t, os.WriteFile(path, bytes.Replace(readme, []byte(shown), []byte(got), 1), 0o600))
	} else if got != shown || got == "" {
		t.Errorf("the exchange is now as follows; go test ./bot -update accepts it:\n%s", got)
	}
}

func TestTheREADMEShowsRealPictures(t *testing.T) {
	c := newConversation(t, bot.Options{})
	c.place.Platform = chat.Terminal // where drawing is not rationed
	for _, verb := range []string{"solve", "table show:picture"} {
		picture := c.send("ana", verb+" 18 20 15 30 10 14").Picture
		drawn, err := picture.Draw(t.Context())
		must(t, err)
		path := "../docs/" + picture.Name
		if *bot.Update {
			must(t, os.WriteFile(path, drawn, 0o600))
		}
		shown, err := os.ReadFile(path)
		must(t, err)
		if !alike(decode(t, drawn), decode(t, shown)) {
			t.Errorf("%s is out of date; go test ./bot -update redraws it", path)
		}
	}
}

func decode(t *testing.T, data []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	must(t, err)
	return img
}

// alike allows for the slight differences in rounding between processors.
func alike(a, b image.Image) bool {
	size, different := a.Bounds().Size(), 0
	for i := range size.X * size.Y {
		_, first, _, _ := a.At(i%size.X, i/size.X).RGBA()
		_, second, _, _ := b.At(i%size.X, i/size.X).RGBA()
		if max(first, second)-min(first, second) > 0x4000 {
			different++
		}
	}
	return a.Bounds() == b.Bounds() && different < 50
}
