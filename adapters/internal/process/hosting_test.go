//go:build unix

package process

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

const (
	tokenKey = "SECRETAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="
	otherKey = "SECRETBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBA="
)

// newHostedSite is a site at which Slack workspaces add the bot by its link.
func newHostedSite(tb testing.TB, via mode) (s *site, store string) {
	tb.Helper()
	s, store = newSite(tb, via), filepath.Join(tb.TempDir(), "coinbot.db")
	s.set("STORE", store)
	s.set("SLACK_BOT_TOKEN", "")
	s.set("SLACK_CLIENT_ID", s.slack.ClientID)
	s.set("SLACK_CLIENT_SECRET", s.slack.ClientSecret)
	s.set("SLACK_TOKEN_KEY", tokenKey)
	public := httptest.NewUnstartedServer(http.NotFoundHandler()) // in HTTP mode the bot tries it
	public.Config.ErrorLog = log.New(io.Discard, "", 0)
	public.StartTLS()
	tb.Cleanup(public.Close)
	s.publicURL = public.URL
	s.set("HTTP_PUBLIC_URL", s.publicURL)
	return s, store
}

func (s *site) serveHosted(via mode) server {
	s.tb.Helper()
	p := s.serve()
	if via == byHTTP {
		s.slack.UseEndpoint(p.origin)
	}
	return p
}

// A page is what a browser gets.
type page struct {
	status         int
	text, redirect string
	cookies        []*http.Cookie
}

func (p server) visit(path string, cookies ...*http.Cookie) page {
	p.tb.Helper()
	req, err := http.NewRequestWithContext(p.tb.Context(), http.MethodGet, p.origin+path, nil)
	must(p.tb, err)
	for _, cookie := range cookies {
		req.AddCookie(cookie)
	}
	resp, err := http.DefaultTransport.RoundTrip(req)
	must(p.tb, err)
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	must(p.tb, err)
	return page{resp.StatusCode, string(text), resp.Header.Get("Location"), resp.Cookies()}
}

func (p server) tryInstall(w *standin.Workspace) page {
	p.tb.Helper()
	start := p.visit("/slack/install")
	return p.visit(w.Allow(start.redirect).RequestURI(), start.cookies...)
}

func (p server) install(w *standin.Workspace) {
	p.tb.Helper()
	if got := p.tryInstall(w); got.status != http.StatusOK || !strings.Contains(got.text, "/coins help") {
		p.tb.Fatalf("installing gave %+v", got)
	}
}

// output runs a command to its end, with the given input.
func (s *site) output(input string, status int, args ...string) string {
	s.tb.Helper()
	cmd := coinbot(s.tb, slices.Clone(s.settings), args...)
	cmd.Stdin = strings.NewReader(input)
	p := start(s.tb, cmd)
	p.mustExit(status)
	return p.log()
}

// A school is a workspace with a class.
type school struct {
	*standin.Workspace
	slack            *standin.Slack
	room             standin.Channel
	teacher, student standin.User
}

func (s *site) newSchool(name string) school {
	w := s.slack.NewWorkspace(name)
	return school{
		w, s.slack, w.Channel(),
		w.Add(standin.User{Name: "lee", Admin: true}), w.Add(standin.User{Name: "pupil-of-" + name}),
	}
}

func (k school) say(text string) string { return k.slack.Say(k.teacher, k.room, text).Text }

// await returns the channel's public message that has the text.
func (k school) await(text string) standin.Message {
	return k.slack.AwaitMessage(k.room, func(m standin.Message) bool {
		return m.OnlyFor == "" && strings.Contains(m.Text, text)
	})
}

// sendEvent returns once the bot has tried the workspace's token, if it should.
func (k school) sendEvent(tb testing.TB, kind string, tries int) {
	tb.Helper()
	before := k.slack.Calls()["auth.test"]
	d := k.NewEvent(kind)
	must(tb, d.Send())
	must(tb, d.Acknowledged(tb.Context()))
	k.slack.AwaitCalls("auth.test", before+tries)
}

func TestTwoWorkspacesAndOneThatComesBack(t *testing.T) {
	t.Parallel()
	for _, via := range []mode{bySocket, byHTTP} {
		t.Run(string(via), func(t *testing.T) {
			t.Parallel()
			s, store := newHostedSite(t, via)
			p := s.serveHosted(via)
			north, south := s.newSchool("north"), s.newSchool("south")
			unadded := s.slack.Say(north.teacher, north.room, "help")
			if !slices.Equal(unadded.Links, []string{s.publicURL + "/slack/install"}) {
				t.Errorf("%q has the links %q", unadded.Text, unadded.Links)
			}

			var questions []standin.Message
			for _, k := range []school{north, south} {
				p.install(k.Workspace)
				mustHave(t, k.say("class create name:CS101"), "Created CS101")
				k.say("quiz start questions:2 pace:host graded:yes name:quiz1")
				questions = append(questions, k.await("Question 1"))
			}
			for i, k := range []school{north, south} {
				s.slack.Press(k.student, questions[i], questions[i].Buttons[0].Label)
				k.say("quiz next")
				k.await("1 answered")
			}

			// A press that names the other workspace reaches neither.
			crossing := s.slack.NewPress(south.student, questions[0], questions[0].Buttons[0].Label)
			crossing.Payload["team"] = map[string]any{"id": south.ID}
			mustHave(t, crossing.Reply().Text, "another workspace")

			north.say("quiz stop")
			north.Revoke()
			north.sendEvent(t, "tokens_revoked", 1)
			p.awaitLog(`msg=removed platform=slack workspace=` + north.ID)
			north.sendEvent(t, "app_uninstalled", 0)
			mustHave(t, s.output("", 0, "servers"), "removed "+time.Now().UTC().Format("2006"), `"north"`, "installed")
			south.say("quiz next")
			south.await("Question 2")

			p.install(north.Workspace)
			north.sendEvent(t, "app_uninstalled", 1) // a late repeat
			mustHave(t, north.say("class student student:"+north.student.Mention()), "quiz1")
			north.say("quiz start questions:3 pace:host")
			north.await("Question 1 of 3")

			files, err := filepath.Glob(store + "*")
			must(t, err)
			for _, file := range files {
				if data, err := os.ReadFile(file); err != nil || bytes.Contains(data, []byte(secretMark)) {
					t.Errorf("%s holds a token, or can't be read: %v", file, err)
				}
			}

			file := standin.File{Name: "row.txt", Data: []byte("4 5 1 3")}
			mustHave(t, s.slack.Say(north.student, north.room, "upload", file).Text, "8 to 5")

			mustHave(t, s.output("no\n", 1, "erase", "slack:"+south.ID), `"south"`, "nothing was erased")
			mustHave(t, s.output("yes\n", 0, "erase", "slack:"+south.ID), "marks", "Erased")
			mustHave(t, south.say("class create name:Again"), "haven't been added")
			south.Revoke()
			south.sendEvent(t, "app_uninstalled", 0)
			if listed := s.output("", 0, "servers"); strings.Contains(listed, south.ID) {
				t.Errorf("the servers are still:\n%s", listed)
			}
			mustHave(t, north.say("class student student:"+north.student.Mention()), "quiz1")
		})
	}
}

func TestAWrongKeyStopsTheStart(t *testing.T) {
	t.Parallel()
	s, _ := newHostedSite(t, byHTTP)
	k, p := s.newSchool("north"), s.serve()
	p.install(k.Workspace)
	p.kill()
	s.set("SLACK_TOKEN_KEY", otherKey)
	mustHave(t, s.output("", 1, "serve"), "slack.token_key is not the key")
	mustHave(t, s.output("", 1, "doctor"), "FAULT slack: slack.token_key is not the key")
	s.set("SLACK_TOKEN_KEY", tokenKey)
	mustHave(t, s.output("", 0, "doctor"), "slack.token_key opens")
	s.serveHosted(byHTTP)
	k.say("quiz start")
	k.await("Question 1")
}

func TestAFormBelongsToTheWorkspaceThatOpenedIt(t *testing.T) {
	t.Parallel()
	s, _ := newHostedSite(t, bySocket)
	p, first, second := s.serve(), s.newSchool("first"), s.newSchool("second")
	for _, k := range []school{first, second} {
		k.Grid = true
		p.install(k.Workspace)
	}
	form := s.slack.Say(second.student, second.room, "form solve")
	mustHave(t, s.slack.NewSubmit(second.student, form, map[string]string{"Coins": "4 5 1 3"}).Reply().Text, "8 to 5")
}

func TestAReloadNeverDeniesAnInstall(t *testing.T) {
	t.Parallel()
	s, _ := newHostedSite(t, byHTTP)
	p := s.serve()
	start := p.visit("/slack/install")
	back := s.slack.NewWorkspace("north").Allow(start.redirect).RequestURI()
	var prefetches sync.WaitGroup
	for range 3 {
		prefetches.Go(func() { mustHave(t, p.visit(back, start.cookies...).text, "coinbot was added", "north") })
	}
	prefetches.Wait()
	mustHave(t, p.visit(back).text, "coinbot was added") // once the cookie has expired
	s.slack.ExpectCalls("oauth.v2.access", 1)

	p.kill()
	p = s.serve()
	for _, got := range []page{p.visit(back, start.cookies...), p.visit(back)} {
		if strings.Contains(got.text, "not added") || !strings.Contains(got.text, "may be there already") {
			t.Errorf("after a restart, the page is %s", got.text)
		}
	}
}

func TestBadCallbacksStoreNothing(t *testing.T) {
	t.Parallel()
	s, _ := newHostedSite(t, byHTTP)
	welcome, stranger, org := s.slack.NewWorkspace("<b>"), s.slack.NewWorkspace("stranger"), s.slack.NewWorkspace("org")
	org.OrgWide = true
	s.set("SLACK_WORKSPACES", welcome.ID+","+org.ID)
	p := s.serve()

	start, another := p.visit("/slack/install"), p.visit("/slack/install")
	if c := start.cookies[0]; !c.Secure || !c.HttpOnly || c.SameSite != http.SameSiteLaxMode {
		t.Errorf("the cookie is %v", c)
	}
	back := welcome.Allow(start.redirect)
	with := func(name, value string) string {
		query := back.Query()
		query.Set(name, value)
		return (&url.URL{Path: back.Path, RawQuery: query.Encode()}).String()
	}
	for i, bad := range []struct {
		got  page
		want string
	}{
		{p.visit(back.RequestURI()), "not started in this browser"},
		{p.visit(back.RequestURI(), another.cookies...), "not started in this browser"},
		{p.visit(with("state", "9"+back.Query().Get("state")), start.cookies...), "not started in this browser"},
		{p.visit(with("error", "access_denied"), start.cookies...), "declined"},
		{p.visit(with("code", "guessed"), start.cookies...), "has been used"},
		{p.tryInstall(stranger), "only some workspaces"},
		{p.tryInstall(org), "whole organisation"},
	} {
		if bad.got.status != http.StatusBadRequest || !strings.Contains(bad.got.text, bad.want) {
			t.Errorf("callback %d gave %+v", i, bad.got)
		}
	}
	if listed := s.output("", 0, "servers"); strings.Contains(listed, "slack:") {
		t.Errorf("the servers are:\n%s", listed)
	}
	mustHave(t, p.visit(back.RequestURI(), start.cookies...).text, "&lt;b&gt;, type /coins help")
}

func TestOneWorkspacesFaultsAreItsOwn(t *testing.T) {
	t.Parallel()
	s, _ := newHostedSite(t, byHTTP)
	limited, revoked, sound := s.newSchool("limited"), s.newSchool("revoked"), s.newSchool("sound")
	// Two entries name the same person, and only the one with the workspace counts.
	s.set("TEACHERS", "slack:"+limited.student.ID+",slack:"+sound.ID+":"+sound.student.ID)
	p := s.serveHosted(byHTTP)
	p.awaitLog("names no workspace")
	for _, k := range []school{limited, revoked, sound} {
		p.install(k.Workspace)
	}
	mustHave(t, s.slack.Say(limited.student, limited.room, "class create name:A").Text,
		"slack:"+limited.ID+":"+limited.student.ID)
	mustHave(t, s.slack.Say(sound.student, sound.room, "class create name:A").Text, "Created")

	s.slack.Inject(standin.Fault{
		Call: "chat.postMessage", Matching: limited.room.ID,
		Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"600"}},
	})
	revoked.Revoke() // and its events are lost
	limited.say("quiz start")
	revoked.say("quiz start")
	p.awaitLog(`msg=removed platform=slack workspace=` + revoked.ID)
	sound.say("quiz start")
	sound.await("Question 1")

	p.install(revoked.Workspace)
	revoked.await("The quiz is over")
}

func TestAnInstallReachesEveryReplica(t *testing.T) {
	t.Parallel()
	s, _ := newHostedSite(t, byHTTP)
	s.set("STORE", newPostgres(t).url())
	first, second := s.serve(), s.serveHosted(byHTTP)
	k := s.newSchool("north")
	for _, command := range []string{"quiz start questions:2", "quiz start questions:3"} {
		start := first.visit("/slack/install")
		mustHave(t, second.visit(k.Allow(start.redirect).RequestURI(), start.cookies...).text, "was added")
		k.room = k.Channel()
		k.say(command)
		k.await("Question 1")
		k.Revoke()
		first.install(k.Workspace)
	}
	mustHave(t, s.output("", 0, "servers"), k.ID, "installed")
	mustHave(t, s.output("", 0, "erase", "--yes", k.ID), "Erased")
}

func TestServersListsDiscords(t *testing.T) {
	t.Parallel()
	s := newSite(t, byHTTP)
	s.discord.OtherServers = 450
	s.discord.Calls() // its lock orders that write for the race detector
	mustHave(t, s.output("", 1, "servers"), "there is no store")
	s.serve()
	s.discord.AwaitCalls(standin.DiscordServers, 3)
	for began := time.Now(); strings.Count(s.output("", 0, "servers"), "installed") != 451; {
		if time.Since(began) > waitLimit {
			t.Fatal("the servers were never listed")
		}
	}
}
