package discord

import (
	"strconv"
	"testing"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/standin"
)

func TestResumeLosesNothing(t *testing.T) {
	for name, interrupt := range map[string]func(*rig){
		"dropped link":              func(r *rig) { r.Disconnect() },
		"reconnect":                 func(r *rig) { r.AskReconnect() },
		"resumable invalid session": func(r *rig) { r.Invalidate(true) },
		"close code 4000":           func(r *rig) { r.CloseWith(4000) },
		"close code 4008":           func(r *rig) { r.CloseWith(4008) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.start()
			r.works()
			interrupt(r)
			r.works() // sent while the bot is away
			r.AwaitCalls(standin.DiscordResume, 1)
			r.expectCalls(map[string]int{standin.DiscordIdentify: 1, standin.DiscordCallback: 2, standin.DiscordFindGateway: 1})
			if n := r.reconnects.Load(); n != 1 {
				t.Errorf("%d reconnects were reported, want 1", n)
			}
		})
	}
}

func TestEndedSessionIsReplaced(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"invalid session": func(r *rig) { r.Invalidate(false) },
		"close code 4007": func(r *rig) { r.CloseWith(4007) },
		"close code 4009": func(r *rig) { r.CloseWith(4009) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.start()
			end(r)
			r.AwaitCalls(standin.DiscordIdentify, 2)
			r.works()
			r.expectCalls(map[string]int{standin.DiscordResume: 0})
		})
	}
}

func TestSessionThatWillNotResumeIsReplaced(t *testing.T) {
	r := newRig(t)
	r.start()
	r.works()
	for range maxResumes {
		r.Spoil(standin.Mishap{CloseCode: 4000})
	}
	r.Disconnect()
	r.AwaitCalls(standin.DiscordIdentify, 2)
	r.works()
	r.expectCalls(map[string]int{standin.DiscordResume: maxResumes})
}

func TestFatalCloseEndsTheRun(t *testing.T) {
	for code, cause := range map[int]string{4004: "token", 4010: "too many servers", 4011: "too many servers", 4012: "retired", 4013: "intents", 4014: "intents"} {
		t.Run(strconv.Itoa(code), func(t *testing.T) {
			r := newRig(t)
			var run *standin.Run
			if code%2 == 0 {
				r.Spoil(standin.Mishap{CloseCode: code})
				run = r.launch()
			} else {
				run = r.start()
				r.CloseWith(code)
			}
			expectError(t, run.Wait(), cause)
			r.expectCalls(map[string]int{standin.Connect: 1})
		})
	}
}

func TestSpoiltHandshakeIsTriedAgain(t *testing.T) {
	for name, mishap := range map[string]standin.Mishap{
		"silence":                    {Mute: true},
		"reconnect instead of hello": {Reconnect: true},
		"no welcome":                 {Unwelcome: true},
		"invalid session":            {Invalidate: true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.adapter.timing.handshake = 300 * time.Millisecond
			r.Spoil(mishap)
			r.start()
			r.works()
			r.AwaitCalls(standin.Connect, 2)
		})
	}
}

func TestAckBeforeReadyIsHarmless(t *testing.T) {
	r := newRig(t)
	r.Spoil(standin.Mishap{EarlyAck: true})
	r.start()
	r.works()
	r.expectCalls(map[string]int{standin.Connect: 1})
}

func TestStopDuringAHandshake(t *testing.T) {
	r := newRig(t)
	r.adapter.timing.handshake = time.Hour
	r.Spoil(standin.Mishap{Mute: true})
	run := r.launch()
	r.AwaitCalls(standin.Connect, 1)
	if r.adapter.Ready() {
		t.Error("ready before any welcome")
	}
	if run.Stop(); run.Wait() != nil {
		t.Error(run.Wait())
	}
}

func TestHeartbeatIsSentOnRequest(t *testing.T) {
	r := newRig(t)
	r.Heartbeat = 1000 * time.Hour
	r.start()
	r.AskHeartbeat()
	r.AwaitCalls(standin.DiscordHeartbeat, 1)
}

func TestDeadLinkIsResumed(t *testing.T) {
	r := newRig(t)
	r.Heartbeat = 200 * time.Millisecond
	r.start()
	r.AwaitCalls(standin.DiscordHeartbeat, 2)
	resumes := r.Calls()[standin.DiscordResume]
	r.Deafen()
	r.AwaitCalls(standin.DiscordResume, resumes+1)
	r.works()
	r.expectCalls(map[string]int{standin.DiscordIdentify: 1})
}

func TestIdentifiesAreSpacedOut(t *testing.T) {
	const gap = 400 * time.Millisecond // more than the first pauses between connections
	r := newRig(t)
	r.adapter.timing.identify = gap
	r.Spoil(standin.Mishap{Invalidate: true}, standin.Mishap{Invalidate: true})
	began := time.Now()
	r.start()
	if took := time.Since(began); took < 2*gap {
		t.Errorf("three Identifies took %v, want at least %v", took, 2*gap)
	}
}

func TestLastLoginsAreNeverSpent(t *testing.T) {
	r := newRig(t)
	r.Logins = identifyReserve + 2
	r.Spoil(standin.Mishap{Invalidate: true}, standin.Mishap{Invalidate: true})
	run := r.launch()
	r.AwaitLog("nearly spent")
	if run.Stop(); run.Wait() != nil {
		t.Error(run.Wait())
	}
	r.expectCalls(map[string]int{standin.DiscordIdentify: 2})
}
